"""Marking and unmarking. Whoever may hurt someone may mark them, and whoever may heal them give a bonus."""

from collections.abc import Sequence

from bot.rules import dice, names
from bot.rules.game import adjustments, fighters
from bot.rules.model.holders import HP
from bot.rules.model.marks import MAX_ROUNDS, Mark, Ref, Until
from bot.rules.play import marking
from bot.rules.refusal import Refusal, within
from bot.service.commands.common import targets, who
from bot.service.commands.common.targets import Named
from bot.service.commands.foes import foe_panel
from bot.service.questions import CANCEL, Answer, Ask, Field, Question
from bot.service.registry import OWNER, button, command, gm
from bot.service.step import Step

_MAX_DICE_TEXT = 20


@command(may=OWNER)
def mark(
    step: Step,
    *,
    name: Named,
    what: str,
    rounds: int | None = None,
    damage: str | None = None,
    skips: bool = False,
    track: str | None = None,
    until: Until | None = None,
) -> None:
    text, lasts = marking.check_text(what), until in ("rest", "cured")
    if lasts and rounds:
        raise Refusal(f"A mark lasts for some rounds or until {until}, not both. Leave one out.")
    is_boon = not damage and not skips and marking.is_boon(step.scene, text)
    bearers = _bearers(step, name, needs_seats=not lasts, is_boon=is_boon)
    if not lasts:
        _check_seated(step, bearers, may_ask=until is None and rounds is None)
    if len(damage := names.tidy(damage or "")) > _MAX_DICE_TEXT:
        raise Refusal(f"Keep a mark's damage to {_MAX_DICE_TEXT} characters, such as 1d6+1.")
    if damage:
        dice.read_pool(damage)
    if damage and track is None and len(step.game.track_names) > 1:
        answers = tuple(Answer(each, {"track": each}) for each in step.game.track_names)
        raise Ask(Question("Which track does it hurt?", answers), {"name": bearers})
    known = adjustments.find_known(text, step.game.known_marks)
    if known and names.key(text) == names.key(known.name):
        text = known.name
    if lasts and known and (known.ends_as_turn_begins or not known.may_last):
        raise Refusal(f"{text} ends by this game's own rules, within the fight. Leave out until.")
    if (rounds := rounds or (known.rounds if known else None)) is not None:
        within("A mark's number of rounds", rounds, 1, MAX_ROUNDS)
    alike: dict[str, list[Ref]] = {}
    for bearer in bearers:
        words = marking.worsened(step.scene, bearer, text)
        new = Mark(bearer, words, rounds, damage, track or HP, skips, until=until or "fight")
        step.apply(marking.add_mark(step.scene, new))
        alike.setdefault(words, []).append(bearer)
    details = [
        f"for {names.counted(rounds, 'round')}" if rounds else "",
        "until their next turn" if known and known.ends_as_turn_begins and not rounds else "",
        _how_long(step, until) if lasts and any(bearer.character for bearer in bearers) else "",
        f"{damage} damage as each turn begins" if damage else "",
        "losing those turns" if skips else "",
    ]
    for words, refs in alike.items():
        said, effect = ", ".join(filter(None, [words, *details])), marking.describe_effect(step.scene, words)
        step.tell(marking.mark_event(step.scene, refs, f" marked: {said}.{effect}"))
    if harm := step.game.harm:
        step.apply(harm.after_mark(step.scene))


@command(may=OWNER)
def unmark(step: Step, *, name: Named, what: str | None = None) -> None:
    """Lifts marks: without `what`, all of the fight's, or else all that last.

    A group's name lifts its members' marks too.
    """
    bearers = _bearers(step, name, needs_seats=False)
    named, every = set(bearers), marking.all_marks(step.scene)
    marks = [m for m in every if m.bearer.is_among(named)]
    if not marks:
        shared = {m.bearer for m in every} & {bearer.group for bearer in bearers}
        raise Refusal(
            "That mark is on the whole group. Name the group to remove it."
            if shared
            else "They have no marks to remove. /board shows who has some."
        )
    if what is not None:
        texts = {names.key(m.text): m.text for m in marks}.values()
        meant = names.find(what, [(text, text) for text in texts], "mark on them")
        marks = [m for m in marks if names.key(m.text) == names.key(meant)]
    elif passing := [m for m in marks if m.until == "fight"]:
        if lasting := dict.fromkeys(m.text for m in marks if m.until != "fight"):
            step.reply.private_lines.append(
                f"Left on, as they last: {names.listed(lasting)}. /unmark again lifts them."
            )
        marks = passing
    step.apply(marking.lift_marks(step.scene, marks, "is lifted"))


@button("foe-mark")
@command(may=gm("use the foes' panel", makes_gm=False))
def from_panel(
    step: Step,
    *,
    name: list[Ref] | None = None,
    what: str = "",
    rounds: int | None = None,
    damage: str | None = None,
    skips: bool = False,
    track: str | None = None,
) -> None:
    """Marks through the panel's form. With no words, it lifts their marks."""
    if name is None:
        fields = (
            foe_panel.foe_menu(step, "name", with_characters=True),
            Field("what", "Mark", hint="stunned, Bless +1; or empty, to lift their marks", is_required=False),
            Field("rounds", "Rounds", "number", hint="Empty: until it is lifted", is_required=False),
            Field("damage", "Damage as each turn begins", hint="1d4", is_required=False),
            Field("skips", "They lose those turns", "yes or no"),
        )
        raise Ask(Question("Mark", fields=fields))
    if what:
        mark(step, name=name, what=what, rounds=rounds, damage=damage, skips=skips, track=track)
    else:
        unmark(step, name=name)
    foe_panel.show_panel(step)


def _bearers(step: Step, name: Named, *, needs_seats: bool, is_boon: bool = False) -> list[Ref]:
    refs = targets.refs_of(step, name)
    if needs_seats and who.is_keyword(step, name if isinstance(name, str) else None, who.PARTY):
        refs = [ref for ref in refs if fighters.seat_of(step.scene, ref)] or refs
    for each in targets.fighters_of(step, refs):
        who.check_may_change(step, each, heals=is_boon and not each.is_hostile)
    return _whole_groups(step, refs)


def _check_seated(step: Step, bearers: list[Ref], *, may_ask: bool) -> None:
    if not (absent := [ref for ref in bearers if not fighters.seat_of(step.scene, ref)]):
        return
    cause = f"{fighters.name_of(step.scene, absent[0])} has no seat in a fight here."
    if not may_ask:
        raise Refusal(f"{cause} Use /join first, or give until:rest or until:cured, and no rounds.")
    answers = (Answer("Until rest", {"until": "rest"}), Answer("Until cured", {"until": "cured"}), CANCEL)
    raise Ask(Question(f"{cause} How long does the mark last?", answers), {"name": bearers})


def _how_long(step: Step, until: Until | None) -> str:
    is_for_the_night = until == "rest" and not step.game.has_rest
    return "until /table refresh" if is_for_the_night else f"until {until}"


def _whole_groups(step: Step, refs: Sequence[Ref]) -> list[Ref]:
    """Puts a group in place of its members where all of them are named, so that it gets one mark."""
    named, groups = set(refs), {ref.group for ref in refs}
    whole = {g for g in groups if named.issuperset(fighters.members(step.scene, g))}
    return list(dict.fromkeys(ref.group if ref.group in whole else ref for ref in refs))
