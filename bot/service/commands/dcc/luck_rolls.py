"""Which open roll a burn of Luck goes on. Where that is in doubt, it asks."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.games.dcc import burning, luck
from bot.games.dcc.saves import SavingThrow, waiting_saves
from bot.rules.game.open_rolls import LoneRoll, OpenRoll, Swing
from bot.rules.model.characters import Character
from bot.rules.play import attacks, owing
from bot.rules.refusal import Refusal
from bot.service.commands.common import who
from bot.service.commands.rolls import lone_rolls
from bot.service.questions import CANCEL, Answer, Ask, Question
from bot.service.step import Step


class RollRef(NamedTuple):
    """Points at a roll, or at all of one step's until someone has said which."""

    step: int
    number: int | None = None
    roller: int | None = None  # whose plain dice they were, once that has been asked

    @classmethod
    def to(cls, on: OpenRoll) -> "RollRef":
        return cls(on.step, on.number, on.roll.character)


Meant = str | int | None
"""Whose Luck it is: a typed name, an id, or nobody yet."""


def find(step: Step, ref: RollRef, meant: Meant) -> tuple[Meant, OpenRoll]:
    """Returns the roll that a button points at, and whose Luck it takes if that settles it."""
    rolls = [r for r in owing.open_rolls(step.scene) if r.step == ref.step and ref.number in (None, r.number)]
    if held := [each for each in rolls if isinstance(each, SavingThrow)]:
        return _among_saves(step, held, meant)
    if ref.number is None and (
        saves := _burns_on_saves(step, meant)
    ):  # whose Apply stands beside this button
        pairs = [*saves, *_burns_open(step, rolls, meant)]
        if len(pairs) > 1 or pairs[0][0].player != step.call.user:
            raise who.which([_for_roll(step, *pair, says_which=True) for pair in pairs], "On which roll?")
        return pairs[0][0].id, pairs[0][1]
    if swings := [each for each in rolls if isinstance(each, Swing) and not each.roll.is_foes]:
        return meant, _among_attacks(step, swings, meant)
    if len(rolls) > 1 and isinstance(rolls[0], LoneRoll):
        return _among_called(step, rolls, meant)
    if (lone := step.lone_roll(ref.step, ref.number or 0)) is None:
        raise Refusal(
            "That roll's turn is over, or it has been applied or undone, so nothing was spent. "
            "The GM can go back with /undo."
        )
    lone_rolls.check_is_open(lone)
    if lone.is_applied:
        raise Refusal("That roll has been applied, so Luck would change nothing. Undo that first.")
    if why_not := lone.why_final(step.scene):
        raise Refusal(f"{why_not} Nothing was spent.")
    return meant, _with_roller(step, lone, ref.roller, meant)


def for_the_board(step: Step, meant: Meant) -> tuple[Meant, OpenRoll | None]:
    """Returns whose Luck the board's button burns, and the save or the ally's roll that it would help."""
    message, channel = step.call.message, step.channel
    if meant is None and message and message != channel.board_message and message < channel.turn:
        raise Refusal(
            "That button is from an earlier turn, so nothing was spent. Use the newest board, or /burn-luck."
        )
    payers = [c for c in who.payers(step) if burning.can_burn(step.scene, c)]
    able = [who.own_character(step, meant)] if meant else payers
    helping = {each.id: on for each in able if (on := _would_help(step, each))}
    choices = [each for each in able if each.id in helping] or able
    if who.is_gm(step):  # who may be pressing for anyone's real dice
        choices += [each for each in able if each not in choices]
    if len(choices) > 1 or (not meant and any(who.is_anothers(step, each) for each in choices)):
        raise who.which_character(choices, text="Whose Luck?")
    if not choices:
        return meant, None
    burner, on = choices[0], helping.get(choices[0].id)
    if on is None or (on.roll.is_own(burner) and not isinstance(on, SavingThrow)):
        return burner.id, None  # `latest` finds their own, and asks whose it is where that matters
    return (burner.id, on) if isinstance(on, LoneRoll) else find(step, RollRef(on.step), burner.id)


def latest(step: Step, burner: Character, owner: Character) -> OpenRoll | None:
    """Returns what the owner has just rolled, which a burn with no roll named is surely for."""
    if (on := next((each for each in _newest_first(step) if each.roll.is_own(owner)), None)) is None:
        return None
    saves = [
        save for _, save in _burns_on_saves(step, burner.id) if save.roll.is_own(owner) and save.id != on.id
    ]
    if pairs := saves and _burns_open(step, [*saves, on], burner.id):
        raise who.which([_for_roll(step, *pair, says_which=True) for pair in pairs], "On which roll?")
    if burner is owner and luck.is_halfling(burner):
        on = _with_roller(step, on, None, burner.id)
    on = replace(on, roll=replace(on.roll, character=on.roll.character or owner.id))
    why_not = burning.why_no_luck(step.scene, on)
    if not why_not and burning.is_open_to(on.roll, burner):
        return on
    why_not = why_not or f"{owner.name}'s last roll has had that Luck, and it is once per roll."
    another = Answer("Another roll", {"on": "own dice", "character": burner.id})
    raise Ask(Question(f"{why_not} Is this for another roll?", (another, CANCEL)))


def _burns_on_saves(step: Step, meant: Meant) -> list[tuple[Character, OpenRoll]]:
    return _burns_open(step, waiting_saves(step.scene), meant)


def _burns_open(step: Step, rolls: Sequence[OpenRoll], meant: Meant) -> list[tuple[Character, OpenRoll]]:
    """Pairs each roll that Luck could still change with each of the caller's characters who could burn it."""
    named = who.own_character(step, meant) if meant else None
    return [
        (burner, each)
        for each in rolls
        if not burning.why_no_luck(step.scene, each)
        for burner in burning.burners_for(step.scene, each.roll)
        if who.may_use(step, burner) and named in (None, burner)
    ]


def _newest_first(step: Step) -> list[OpenRoll]:
    return sorted(
        (each for each in lone_rolls.fresh_rolls(step) if not each.roll.is_foes), key=lambda each: -each.step
    )


def _would_help(step: Step, burner: Character) -> OpenRoll | None:
    """Returns the burner's own latest roll or, for a halfling, an ally's latest miss or failure."""
    rolls = _newest_first(step)
    own = next((each for each in rolls if each.roll.is_own(burner)), None)
    for each in rolls:
        is_allys_failure = each.has_failed and not each.roll.is_own(burner)
        can_take_luck = burning.is_open_to(each.roll, burner) and not burning.why_no_luck(step.scene, each)
        if (each is own or is_allys_failure) and can_take_luck:
            return each
    return None


def _among_attacks(step: Step, swings: list[Swing], meant: Meant) -> Swing:
    usable = [character for character in step.party.values() if who.may_use(step, character)]
    if not (live := [swing for swing in swings if not burning.why_no_luck(step.fight, swing)]):
        raise Refusal(f"{burning.why_no_luck(step.fight, swings[0])} Nothing was spent.")
    choices = [swing for swing in live if any(burning.is_open_to(swing.roll, c) for c in usable)] or live[:1]
    if len(choices) > 1:
        answers = [_answer(_attack_label(step, each, choices), RollRef.to(each), meant) for each in choices]
        raise who.which(answers, "On which attack?")
    return choices[0]


def _attack_label(step: Step, swing: Swing, among: list[Swing]) -> str:
    """Names an attack by its attacker or, where they made several, by weapon and target."""
    attacker, target = attacks.sides_of(step.fight, swing)
    has_several = sum(each.attacker == swing.attacker for each in among) > 1
    which = f"{swing.means} on {target.name}, which" if has_several else f"{attacker.name}, who"
    state = {"missed": "missed with", "to judge": "rolled"}.get(swing.state, "hit with")
    return f"{which} {state} {swing.roll.total}"


def _among_saves(step: Step, held: list[SavingThrow], meant: Meant) -> tuple[int, OpenRoll]:
    if not (pairs := _burns_open(step, held, meant)):
        raise Refusal(
            "You have no failed save here that could still take Luck, so nothing was spent. "
            "Only its roller and a halfling can burn on one, once each."
        )
    pairs.sort(key=lambda pair: not pair[1].roll.is_own(pair[0]))
    burner, save = pairs[0]
    # A GM's tap never spends a player's halfling on someone else unasked.
    if len(pairs) > 1 or (not meant and burner.player != step.call.user and not save.roll.is_own(burner)):
        raise who.which([_for_roll(step, *pair) for pair in pairs], "Whose Luck, on which save?")
    return burner.id, save


def _among_called(step: Step, rolls: list[OpenRoll], meant: Meant) -> tuple[int, OpenRoll]:
    """Picks among the rolls that one tap made for several characters. Those that failed come first."""
    if not (pairs := _burns_open(step, sorted(rolls, key=lambda each: not each.has_failed), meant)):
        raise Refusal("None of those rolls can take your Luck, so nothing was spent.")
    if len(pairs) > 1 or pairs[0][0].player != step.call.user:
        raise who.which([_for_roll(step, *pair) for pair in pairs], "Whose Luck, on which roll?")
    return pairs[0][0].id, pairs[0][1]


def _for_roll(step: Step, burner: Character, on: OpenRoll, *, says_which: bool = False) -> Answer:
    roller = step.party.get(on.roll.character or 0)
    whose = f" for {roller.name}" if roller and roller.id != burner.id else ""
    is_short = on.roll.falls_short and not on.roll.foe and not isinstance(on, Swing)
    stands = f"{-(on.roll.margin or 0)} short" if is_short else f"rolled {on.roll.total}"
    if isinstance(on, Swing):
        stands = f"{on.means}, {'for more damage' if on.is_hit else stands}"
    elif says_which and isinstance(on, SavingThrow):
        stands = f"{on.name}, {stands}"
    return _answer(f"{burner.name}{whose}: {stands}", RollRef.to(on), burner.id)


def _with_roller(step: Step, on: OpenRoll, roller: int | None, meant: Meant) -> OpenRoll:
    """Ties plain dice to one of their player's characters. A halfling may be roller or helper."""
    roll = on.roll
    theirs = who.active(who.alive(step, who.characters_of(step, roll.player)))
    is_gms_own = roll.character is None and not theirs and step.party and roll.player in step.table.gms
    if roll.is_foes or is_gms_own:
        raise Refusal("No Luck is burned on a foe's roll. To roll for a character, name them in /roll.")
    if roll.character is None and any(c.id == roller for c in theirs):
        return replace(on, roll=replace(roll, character=roller))
    if roll.character is not None or len(theirs) < 2 or not all(who.may_use(step, c) for c in theirs):
        return on
    answers = [_answer(c.name, RollRef(on.step, on.number, c.id), meant) for c in theirs]
    raise who.which(answers, "Whose roll was that?")


def _answer(label: str, ref: RollRef, meant: Meant) -> Answer:
    return Answer(label, {"on": ref} if meant is None else {"on": ref, "character": meant})
