"""Rolls that someone is asked for: by a GM's call, or to oppose another's roll."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.rules.dice import every_term
from bot.rules.game import verdicts
from bot.rules.game.fight import Fight
from bot.rules.game.open_rolls import Id, LoneRoll, Owed
from bot.rules.game.parts import Button
from bot.rules.model.characters import Character
from bot.rules.model.events import Event, event, sentence, with_note
from bot.rules.model.marks import Ref
from bot.rules.model.rolls import Roll
from bot.rules.names import listed
from bot.rules.refusal import Refusal

MAX_CALLS = 10  # open at once in a channel


@dataclass(frozen=True, kw_only=True)
class CalledRoll(Owed):
    """One character's part in a call. All of a call's have the same step."""

    key, deed, label, asks_whom = "called roll", "to roll", "Roll", True

    game: str
    dice: str
    vs: str = ""
    is_loose: bool = False  # the dice are only a suggestion, as no sheet says what this character rolls
    is_opposed: bool = False  # to the first of `rolled`
    rolled: tuple[Id, ...] = ()  # the call's rolls so far

    @property
    def together(self) -> object:
        return self.step

    @property
    def title(self) -> str:
        return f"{self.dice} vs {self.vs}" if self.vs else self.dice

    def answers(self, fight: Fight) -> list[Button]:
        return [Button(f"Roll {self.title}", "called", (self.step,))]

    def why_lapsed(self, fight: Fight) -> str:
        if self.game != fight.game.key:
            return "The roll that was called for is dropped, as the table has changed its game."
        if (roller := fight.party.get(self.target.character)) is None:
            return "A roll that was called for is dropped, as the character is gone."
        why = fight.game.plight(roller) or ("benched" if roller.benched else "")
        return why and f"{roller.name} is {why}, and no longer has to roll {self.dice}."


def call(fight: Fight, step: int, rollers: Sequence[Character], dice: str, vs: str, note: str) -> Fight:
    is_loose = fight.game.notation.has_own_dice
    blank = CalledRoll(step, 0, Ref(), game=fight.game.key, dice=dice, vs=vs, is_loose=is_loose)
    text = sentence(f"The GM calls on {listed(each.name for each in rollers)} to roll {blank.title}")
    return _ask(fight, blank, rollers).with_events(event(with_note(text, note), *rollers))


def challenge(fight: Fight, lone: LoneRoll, opponent: Character, rolled: str) -> Fight:
    """Asks the opponent to roll the same ability or skill, or else whatever dice are theirs.

    Where the game has no usual dice to suggest, it suggests those that were `rolled`.
    """
    shared = [name for name in _names_rolled(fight, lone.roll) if name in fight.game.named_pools(opponent)]
    dice = shared[0] if shared else fight.game.notation.usual or rolled
    asker = Ref(lone.roll.character or 0)
    blank = CalledRoll(lone.step, 0, Ref(), asker, game=fight.game.key, dice=dice, is_loose=not shared)
    return _ask(fight, replace(blank, is_opposed=True, rolled=(lone.id,)), [opponent]).with_events(
        event(f"An opposed roll, which {opponent.name} is to answer.", opponent)
    )


def results(fight: Fight, called: CalledRoll, rolls: Sequence[Roll]) -> list[Event]:
    """Gathers a call's rolls as they now stand, with any Luck or reroll that has gone on them."""
    if called.is_opposed and len(rolls) == 2:
        return [who_wins(fight, rolls)]
    rollers = [fight.party.get(roll.character or 0) for roll in rolls]
    worded = [verdicts.word_roll(roll, fight.game) for roll in rolls]
    lines = (
        event(f"• {roller.name}: {said.result} {said.verdict}".rstrip(), roller)
        for roller, said in zip(rollers, worded, strict=True)
        if roller
    )
    return [Event("The results:" if called.is_loose else f"The results of {called.dice}:"), *lines]


def who_wins(fight: Fight, rolls: Sequence[Roll]) -> Event:
    """Compares the two sides of an opposed roll."""
    rollers = [fight.party.get(roll.character or 0) for roll in rolls]
    names = [roller.name if roller else "The GM" for roller in rollers]
    said = [verdicts.word_roll(roll, fight.game).result for roll in rolls]
    first, second = (roll.style.standing(roll) if roll.style else roll.total for roll in rolls)
    winner = "It is a tie" if first == second else f"{names[first < second]} wins"
    return event(f"{names[0]} {said[0]}, {names[1]} {said[1]}. {winner}.", *filter(None, rollers))


def _ask(fight: Fight, blank: CalledRoll, rollers: Sequence[Character]) -> Fight:
    if len({each.step for each in fight.owed if isinstance(each, CalledRoll)}) >= MAX_CALLS:
        raise Refusal(f"{MAX_CALLS} calls still wait for rolls. The GM can press Roll, to roll or drop them.")
    for number, roller in enumerate(rollers):
        fight = fight.with_owed(replace(blank, number=number, target=Ref(roller.id)))
    return fight


def _names_rolled(fight: Fight, roll: Roll) -> list[str]:
    """Returns the names of the roller's own numbers that went into the roll."""
    roller = fight.party.get(roll.character or 0)
    pools = fight.game.named_pools(roller) if roller else {}
    by_label = {term.label: name for name, pool in pools.items() for term in pool if term.label}
    return [by_label[term.label] for term in every_term(roll.throw.pool) if term.label in by_label]
