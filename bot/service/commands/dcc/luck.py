"""Luck's commands: burning it on a roll, awarding it and checking it."""

import math
from dataclasses import replace
from typing import Literal

from bot.games.dcc import burning, luck, saves
from bot.games.dcc.burning import LUCK
from bot.games.dcc.fields import LUCK_SCORE
from bot.games.dcc.luck import FLEETING
from bot.games.dcc.saves import SavingThrow
from bot.games.dcc.sheet import MAX_SCORE, sheet_of
from bot.games.dcc.spells import SpellCheck
from bot.rules.game import verdicts
from bot.rules.game.edits import Edit
from bot.rules.game.open_rolls import LoneRoll, OpenRoll, Swing
from bot.rules.model.characters import Character
from bot.rules.model.events import change, event, sentence, with_note
from bot.rules.model.marks import Ref
from bot.rules.model.rolls import Roll
from bot.rules.names import clean_note, listed
from bot.rules.play import attacks
from bot.rules.refusal import Refusal, check_award
from bot.service.commands.attacks.hit_points import offer_to_fell
from bot.service.commands.common import characters, missing, who
from bot.service.commands.common.characters import free_name, make_character
from bot.service.commands.common.missing import Missing
from bot.service.commands.common.tables import ensure_table, require_part
from bot.service.commands.dcc import luck_rolls
from bot.service.commands.dcc.luck_rolls import RollRef
from bot.service.commands.rolls import lone_rolls
from bot.service.questions import MAX_ANSWERS, Answer, Ask, Field, Question, too_many
from bot.service.registry import OWNER, button, command, gm, in_menu
from bot.service.step import Step


@in_menu("Burn Luck", "play", LUCK)
@button("burn-as", read=lambda id_: {"character": id_} if id_ else {"on": "board"})
@button("burn", read=lambda step: {"on": RollRef(step) if step else "board"})
@command(may=OWNER)
def burn(
    step: Step,
    *,
    on: RollRef | Literal["latest", "board", "own dice"] = "latest",
    points: int | None = None,
    permanent: bool | None = None,
    character: str | int | None = None,
    ally: str | int | None = None,
    note: str | None = None,
    game: str | None = None,
) -> None:
    """Burns Luck on a roll. Without `points` it asks for them.

    With no roll named, it is for the latest of the burner's or their ally's, or else for dice at the table.
    The board's button first works out whose Luck that is.
    """
    ensure_table(step, game)
    require_part(step, LUCK)
    target = None
    if isinstance(on, RollRef):
        character, target = luck_rolls.find(step, on, character)
    elif on == "board":
        character, target = luck_rolls.for_the_board(step, character)
    burner = who.require_able(step, _burner(step, character, target.roll if target else None))
    helped = _ally_helped(step, burner, ally, target.roll if target else None)
    if target is None and on != "own dice" and (target := luck_rolls.latest(step, burner, helped or burner)):
        helped = _ally_helped(step, burner, None, target.roll)

    # A form is for this character and roll, whatever has happened by the time that it comes back.
    settled: dict[str, object] = {"on": RollRef.to(target) if target else "latest" if on == "board" else on}
    settled |= {"character": burner.id} if burner.id in step.party_before else {}
    if sheet_of(burner).luck is None:
        wanted = Missing(Ref(burner.id), LUCK_SCORE, "Luck score, before this burn")
        also = [Field("points", "Points to burn", "number", value="1")] if points is None else []
        missing.fill_in(step, [wanted], settled, title=f"{burner.name}'s Luck", also=also)
        burner = step.party[burner.id]
    if points is None:
        raise Ask(_points_form(step, burner, target, helped), settled)

    burned = luck.burn(burner, points, permanent, step.die, luck.fleeting(burner, step.table.rules))
    _spend(step, burner, burned, points, target, helped, clean_note(note))


def _spend(
    step: Step,
    burner: Character,
    burned: luck.Burn,
    points: int,
    on: OpenRoll | None,
    helped: Character | None,
    note: str,
) -> None:
    """Takes the Luck off the sheet, says so, and amends the roll with what it bought."""
    roll = burning.with_luck(on.roll, burner, burned.bonus.total) if on else None
    text = burning.describe_burn(burner, burned, points, helped)
    if on is None or roll is None:
        text += f". Add it to {f'the dice that {helped.name} rolls' if helped else 'your own dice'}."
    elif isinstance(on, LoneRoll):  # which has no consequence to say how it now stands
        result = sentence(f"The roll: {on.roll.total} → {roll.total} {verdicts.verdict(roll, step.game)}")
        step.reply.private_lines += [result] if roll.private else []
        text += "" if roll.private else f". {result}"
    before, others = FLEETING.filled(burner) if burned.fleeting else burner, [helped] if helped else []
    step.update(burned.character, change(with_note(text, note), before, burned.character, "spent", *others))
    step.doers.append(burner)
    if on and roll:
        step.apply(on.amended(step.scene, roll, step.die))
        if isinstance(on, LoneRoll):
            lone_rolls.restate_winner(step, on)
        _offer_what_is_next(step, on)


def _offer_what_is_next(step: Step, on: OpenRoll) -> None:
    step.reply.built_on.add(on.step)
    if isinstance(on, Swing):
        offer_to_fell(step, [on.target])
    elif isinstance(on, SavingThrow):
        step.reply.buttons += saves.luck_buttons(step.scene, on.step)
    elif not on.roll.private:
        for lone in lone_rolls.made_by(step, on.step):
            step.reply.buttons += lone_rolls.buttons_under(step, lone)


def _burner(step: Step, typed: str | int | None, roll: Roll | None) -> Character:
    own = who.at_hand(step)
    is_roller = roll is None or (roll.player == step.call.user and roll.character is None)
    if typed is None and not own and is_roller and not (who.is_gm(step) and step.party):
        name = free_name(step, step.call.user_name)
        return make_character(step, Edit(name), step.call.user, announce=True)
    if roll is None:
        return who.own_character(step, typed)
    burner = _burner_on(step, roll) if typed is None else who.own_character(step, typed)
    burning.check_open_to(roll, burner)
    return burner


def _burner_on(step: Step, roll: Roll) -> Character:
    living = who.alive(step, list(step.party.values()))
    usable = [c for c in living if who.may_use(step, c) and (not c.benched or c.id == roll.character)]
    entitled = [c for c in usable if roll.is_own(c) or luck.is_halfling(c)]
    if not entitled:
        raise Refusal("Only the roller or a halfling ally can burn Luck on a roll. Roll your own with /roll.")
    choices = [c for c in entitled if burning.is_open_to(roll, c) and burning.can_burn(step.scene, c)]
    # A GM's tap never spends a player's halfling on someone else unasked.
    if len(choices) > 1 or any(c.player != step.call.user and not roll.is_own(c) for c in choices):
        raise who.which_character(choices, text="Whose Luck?")
    return (choices or entitled)[0]


def _ally_helped(
    step: Step, burner: Character, ally: str | int | None, roll: Roll | None
) -> Character | None:
    if roll is not None:
        return step.party.get(roll.character or 0) if roll.character != burner.id else None
    if ally is None or (helped := who.find_character(step, ally)).id == burner.id:
        return None
    luck.check_may_help(burner)
    return helped


def _points_form(step: Step, burner: Character, on: OpenRoll | None, helped: Character | None) -> Question:
    """Builds the form that asks how many points to burn."""
    fleeting = luck.fleeting(burner, step.table.rules)
    luck.check_has_luck(burner, fleeting)
    score, enough = luck.score(burner).current, _points_needed(burner, on)
    amounts = tuple(
        _amount(burner, points, min(score, score + fleeting - points))
        for points in range(1, min(score + fleeting, MAX_ANSWERS) + 1)
    )
    rolled, more = f" on {on.roll.total}" if on else "", f" +{fleeting}" if fleeting else ""
    label = f"Points to burn{rolled}, of Luck {sheet_of(burner).luck_text}{more}"
    place = enough - 1 if enough <= len(amounts) else 0
    fields = [Field("points", label, value=str(place), answers=amounts, note=_what_for(step, on, helped))]
    if luck.regenerates(burner):
        small, large = _worth(burner, 1, False), _worth(burner, 1, True)
        kinds = (
            Answer(f"Regenerating: {small} a point", {"permanent": False}, "Returns with rest"),
            Answer(f"Permanent: {large} a point", {"permanent": True}, "Lowers base Luck too"),
        )
        fields.append(Field("permanent", "Kind of burn", value="0", answers=kinds))
    allies = [c for c in who.active_party(step) if c.id != burner.id]
    if luck.is_halfling(burner) and allies and on is None:
        choices = tuple(Answer(ally.name, {"ally": ally.id}) for ally in allies[:MAX_ANSWERS])
        note = too_many(allies, "/burn-luck for: names anyone.")
        fields.append(
            Field("ally", "For an ally", hint="Or leave empty", is_required=False, answers=choices, note=note)
        )
    return Question(f"Burn Luck: {burner.name}", fields=tuple(fields))


def _points_needed(burner: Character, on: OpenRoll | None) -> int:
    """Returns the points that surely turn a failed save or spell. A thief's dice are never sure."""
    if not (isinstance(on, SavingThrow | SpellCheck) and on.has_failed) or luck.luck_die(burner):
        return 1
    return math.ceil(-(on.roll.margin or 0) / luck.bonus_pool(burner, 1, permanent=False)[0].count)


def _what_for(step: Step, on: OpenRoll | None, helped: Character | None) -> str:
    if on is None:
        return "There is no roll here to add it to, so add the bonus to your own dice."
    whose = f"{helped.name}'s" if helped else "the"
    if not isinstance(on, Swing):
        short = f", which is {-(on.roll.margin or 0)} short" if on.has_failed and not on.roll.foe else ""
        what = "save" if isinstance(on, SavingThrow) else "roll"
        return f"It is added to {whose} {what} of {on.roll.total}{short}."
    target = attacks.sides_of(step.fight, on)[1].name
    return f"It is added to {whose} {'damage to' if on.is_hit else 'attack on'} {target}."


def _amount(burner: Character, points: int, left: int) -> Answer:
    label = f"{points} for {_worth(burner, points, False)}"
    if luck.regenerates(burner):
        label += f", or {_worth(burner, points, True)} if permanent"
        return Answer(label, {"points": points}, f"Leaves Luck {left}")
    return Answer(label, {"points": points}, f"Leaves Luck {left}, for good")


def _worth(burner: Character, points: int, permanent: bool) -> str:
    return f"+{luck.bonus_pool(burner, points, permanent)[0]}"


@command(may=gm("award Luck"))
def award(step: Step, *, amount: int, character: str | int | None = None, fleeting: bool = False) -> None:
    require_part(step, LUCK)
    check_award(amount, MAX_SCORE)
    chosen = who.character_or_party(step, character)
    if not fleeting:
        characters.give(step, "Luck", amount, _having_luck(step, chosen), luck.award)
    elif step.table.rules.fleeting_luck:
        characters.give_counter(step, FLEETING, amount, chosen)
    else:
        raise Refusal("This table has no Fleeting Luck. Turn it on with /table rules fleeting-luck:on.")


@in_menu("Luck check", "play", LUCK)
@command(may=OWNER)
def check(step: Step, *, character: str | int | None = None, party: bool = False) -> None:
    require_part(step, LUCK)
    if party or who.is_keyword(step, character, who.PARTY):
        step.require_gm("call a Luck check for the whole party")
        up = [c for c in who.active_party(step) if not step.game.is_down(c)]
        checkers = _having_luck(step, up or who.character_or_party(step, who.PARTY))
    else:
        checkers = [who.require_living(step, who.own_character(step, character))]
    rolls = [(checker, luck.score(checker).current, step.die(20)) for checker in checkers]
    step.d20s += [d20 for _, _, d20 in rolls]
    # Unluckiest first: by how far the die fell above Luck.
    for checker, score, d20 in sorted(rolls, key=lambda roll: (roll[1] - roll[2], roll[1])):
        result = "success" if luck.passes_check(checker, d20) else "failure"
        told = event(f"{checker.name}'s Luck check: rolled {d20} against Luck {score}, {result}.", checker)
        step.tell(replace(told, is_roll=True))
    step.doers += checkers


def _having_luck(step: Step, chosen: list[Character]) -> list[Character]:
    if unset := [character.name for character in chosen if sheet_of(character).luck is None]:
        step.reply.private_lines.append(f"Left out, as their Luck is not set: {listed(unset)}.")
    return [character for character in chosen if sheet_of(character).luck is not None] or chosen
