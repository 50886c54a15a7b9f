"""Counting whatever a table likes: XP, coins, arrows or a doom clock."""

import re
from collections.abc import Sequence

from bot.rules import dice
from bot.rules.game.belongings import counter_named, counter_text, with_limits
from bot.rules.model.characters import Character
from bot.rules.model.events import Event, How
from bot.rules.model.holders import Counter
from bot.rules.names import MINUS_SIGNS, listed, quoted
from bot.rules.play import counting
from bot.rules.play.counting import THE_TABLE, Keeper
from bot.rules.refusal import Refusal
from bot.service.commands.common import suggestions
from bot.service.commands.common import who as whom
from bot.service.commands.common.characters import check_counter_name, find_several, say_milestones
from bot.service.questions import CANCEL, Answer, Ask, Question
from bot.service.registry import OWNER, command, name_of
from bot.service.step import Step

TABLE = "table"
_MOST_SHOWN = 10


@command(may=OWNER)
def count(
    step: Step,
    *,
    what: str,
    who: str | int | None = None,
    by: str | None = None,
    to: str | None = None,
    most: int | None = None,
    refills: str | None = None,
) -> None:
    """Changes a counter, making it if need be. With nothing to change, it shows it."""
    if by is not None and to is not None:
        raise Refusal("Give by to add or take away, or to for a new number, but not both.")
    check_counter_name(step, counter_named(step.table, what).name)
    keepers = _keepers(step, what, who)
    if all(each is None for each in (by, to, most, refills)):
        _show(step, what, keepers)
        return
    for keeper in keepers:
        _check_may_count(step, keeper)
    number, is_rolled = _read_number(step, by or to or "0")
    unmoved = []
    for before in keepers:
        counter = with_limits(counter_named(before, what), most, refills)
        now = counter.of(before) if before.own_counter(what) else counter.most if counter.refills else 0
        wanted = number if to else now + number
        if wanted < 0 and len(keepers) == 1 and not is_rolled:  # a price that can't be paid
            name = counting.name_of(before)
            raise Refusal(f"{name} has {counter.name} {now}, and it can't go below 0. Nothing was changed.")
        after = before.with_counter(counter, wanted)
        if after == before:
            unmoved.append(f"{counting.name_of(before)} has {counter_text(counter, before)}")
            continue
        how: How = "set" if not by else "spent" if number < 0 else "dealt"
        step.apply(counting.with_counted(step.scene, before, after, how, _overflow(counter, wanted)))
    if len(unmoved) == len(keepers):
        raise Refusal(f"That changes nothing: {listed(unmoved)}.")
    step.reply.private_lines += [f"Unchanged: {listed(unmoved)}."] if unmoved else []
    say_milestones(step, [(each, step.party[each.id]) for each in keepers if isinstance(each, Character)])


@command(may=OWNER)
def remove(step: Step, *, what: str, characters: Sequence[int]) -> None:
    """Takes a counter off these characters or, with none, off the table."""
    keepers: list[Keeper] = [whom.kept_character(step, id_) for id_ in characters]
    for before in keepers or [step.table]:
        _check_may_count(step, before)
        if counter := before.own_counter(what):
            step.apply(counting.with_counted(step.scene, before, before.without_counter(counter), "set"))
    if not step.events:
        raise Refusal(f"{quoted(what)} has been removed already, so nothing was changed.")


def names_in_use(step: Step) -> list[str]:
    keepers: list[Keeper] = [each for each in whom.own_first(step) if whom.may_use(step, each)]
    keepers.append(step.table)
    return [each.name for keeper in keepers for each in keeper.own_counters]


def keepers_offered(step: Step) -> list[str]:
    own = suggestions.usable(step)
    return [whom.PARTY, TABLE, *own] if whom.is_gm(step) else own


def _keepers(step: Step, what: str, who: str | int | None) -> Sequence[Keeper]:
    """Returns whose counter is meant, or asks."""
    if whom.is_keyword(step, who, TABLE):
        return [step.table]
    if whom.is_keyword(step, who, whom.PARTY):
        party = whom.character_or_party(step, who)
        if benched := [each.name for each in whom.alive(step, list(step.party.values())) if each.benched]:
            step.reply.private_lines.append(f"Passed over, as they are benched: {listed(benched)}.")
        return party
    if who is not None:
        return find_several(step, who) if isinstance(who, str) else [whom.find_character(step, who)]
    is_gm, is_tables = whom.is_gm(step), step.table.own_counter(what)
    choices = whom.likeliest(step, whom.own_first(step) if is_gm else whom.at_hand(step))
    if is_tables and not any(each.own_counter(what) for each in choices):
        return [step.table]
    obvious = whom.obvious_character(step)
    if obvious and (not is_gm or (obvious.own_counter(what) and not is_tables)):
        return [obvious]
    answers = [Answer("The whole party", {"who": whom.PARTY})] if is_gm and choices else []
    answers += [Answer(THE_TABLE, {"who": TABLE})] if is_gm else []
    answers += [Answer(each.name, {"who": each.id}) for each in choices]
    raise whom.which(answers, f"Whose {quoted(what)}?") if answers else Refusal(whom.NO_CHARACTER)


def _check_may_count(step: Step, keeper: Keeper) -> None:
    if isinstance(keeper, Character):
        whom.require_owner(step, keeper)
    else:
        step.require_gm("change the table's counters", makes_gm=False)


def _show(step: Step, what: str, keepers: Sequence[Keeper]) -> None:
    held = [(each, counter) for each in keepers if (counter := each.own_counter(what))]
    if not held:
        them = listed(map(counting.name_of, keepers), "or")
        raise Refusal(f"There is no {quoted(what)} for {them} yet. Start it with to, as in to:10.")
    text = " ".join(
        f"{counting.name_of(each)}: {counter_text(counter, each)}." for each, counter in held[:_MOST_SHOWN]
    )
    text += f" And {len(held) - _MOST_SHOWN} more." if len(held) > _MOST_SHOWN else ""
    characters = [each for each, _ in held if isinstance(each, Character)]
    if not (all(whom.may_keep(step, each) for each in characters) if characters else whom.is_gm(step)):
        step.reply.private_lines.append(text)
        return
    arguments = {"what": held[0][1].name, "characters": [each.id for each in characters]}
    removal = Answer("Remove it", arguments, instead=name_of(remove), is_grave=True)
    raise Ask(Question(text, (removal, CANCEL)))


def _read_number(step: Step, text: str) -> tuple[int, bool]:
    """Returns a number or what some dice came to, and whether it was rolled. One roll serves everyone."""
    text = text.strip().translate(MINUS_SIGNS)
    if re.fullmatch(r"[+-]? ?(?:[0-9]{1,9}|[0-9]{1,3}(?:,[0-9]{3}){1,2})", text):
        return int(re.sub("[ ,]", "", text)), False
    thrown = dice.throw(dice.read_pool(text.lstrip("+-")), step.die)
    if not thrown.has_dice:  # a sum such as -10-5, whose first sign is the first number's alone
        return dice.throw(dice.read_pool(text), step.die).total, False
    step.tell(Event(f"Rolled {thrown.total}.", working=thrown.described(200)))
    return -thrown.total if text.startswith("-") else thrown.total, True


def _overflow(counter: Counter, wanted: int) -> str:
    if wanted < 0:
        return f", {-wanted} short"
    return f", with no room for {wanted - counter.most} more" if wanted > counter.most else ""
