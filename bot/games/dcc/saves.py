"""Saving throws, for any number at once. The characters' wait for Apply while Luck could still turn one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import ClassVar

from bot.games.dcc import burning, conditions, effects
from bot.games.dcc.named_rolls import able_between_fights
from bot.games.dcc.sheet import SAVE_NAMES, SAVE_OF, Save, modifier, sheet_of
from bot.games.dcc.weapons import Weapon
from bot.rules import dice
from bot.rules.dice import Die, Term
from bot.rules.dice.terms import bonus_term
from bot.rules.game import fighters
from bot.rules.game.fight import Fight
from bot.rules.game.fighters import Fighter
from bot.rules.game.open_rolls import OpenRoll, Owed
from bot.rules.game.parts import Button, Example, Occasion, Part
from bot.rules.model.characters import Character
from bot.rules.model.events import event
from bot.rules.model.holders import HP
from bot.rules.model.marks import Mark, Ref, Until
from bot.rules.model.rolls import Roll
from bot.rules.names import counted, listed
from bot.rules.play import attacks, marking, owing, turns, wounds

MAX_SAVERS = 100  # in one step, and waiting at once
MAX_DC = 99

_HELP = """\
`/save` rolls Fortitude, Reflex or Will for any characters and foes at once, with damage or a condition for \
those who fail. Whoever failed may **Burn Luck** until the GM presses **Apply**."""


@dataclass(frozen=True, slots=True)
class Stakes:
    """What comes of a save."""

    damage: int = 0
    track: str = HP
    halves: bool = True  # on a success; otherwise that spares them
    mark: str = ""  # for those who fail
    rounds: int = 0
    until: Until = "fight"
    skips: bool = False  # the mark makes them lose their turns

    def __str__(self) -> str:
        damage = f"{self.damage} {'' if self.track == HP else f'{self.track} '}damage"
        clauses = (
            f"{damage}, {'half' if self.halves else 'none'} on a success" if self.damage else "",
            f"{self.mark} on a failure" if self.mark else "",
        )
        return "; ".join(filter(None, clauses))


@dataclass(frozen=True, kw_only=True)
class SavingThrow(OpenRoll):
    """A character's save, which waits to be applied while Luck could still turn one of its step's."""

    key: ClassVar[str] = "save"

    saver: Ref
    name: str  # such as "Reflex save, DC 12"
    stakes: Stakes

    @property
    def is_waiting(self) -> bool:
        return True

    def why_final(self, fight: Fight) -> str:
        return "" if self.has_failed else "That save has succeeded."

    def amended(self, fight: Fight, roll: Roll, die: Die) -> Fight:
        """Says whether the save still fails, and applies its step's saves once Luck can turn no more."""
        saver, rise = fight.party[self.saver.character], f"{self.roll.total} → {roll.total}"
        if roll.falls_short:
            text = f"The save: {rise}, and {saver.name} still fails."
        else:
            text = f"✨ {rise}: Luck turns it, and {saver.name} saves!"
        fight = fight.with_roll(replace(self, roll=roll)).with_events(event(text, saver))
        return fight if luck_buttons(fight, self.step) else apply_saves(fight, self.step)


@dataclass(frozen=True, kw_only=True)
class SaveToApply(Owed):
    """The word that the saving throw with the same id is final."""

    key, deed, label = "save", "to apply the save", "Apply"

    is_own: bool = False  # the player called for it, and so may apply it

    @property
    def is_gms(self) -> bool:
        return not self.is_own

    @property
    def together(self) -> object:
        return self.step

    def answers(self, fight: Fight) -> list[Button]:
        name = next(each.name for each in fight.rolls if isinstance(each, SavingThrow) and each.id == self.id)
        return [Button(f"Apply {name}", "apply-save", (self.step,))]

    def why_lapsed(self, fight: Fight) -> str:
        saver = fight.party.get(self.target.character)
        is_alive = saver and not fight.game.is_dead(saver)
        return "" if is_alive else "A save is dropped: its roller is dead or gone."


class Saves(Part):
    beyond_cards = True
    name = "saving throws"
    owed = (SaveToApply, effects.Effect)
    help: ClassVar = {"spells-and-saves": _HELP}
    examples = (Example("Mira", "save", {"who": "Mira", "kind": "reflex", "dc": 12}),)

    def offers(self, fight: Fight) -> list[Button]:
        seat = fight.acting
        if seat is None or not special_attacks(fight) or not turns.has_action_left(fight):
            return []
        assert seat.foe
        is_all_it_has = len(special_attacks(fight)) == len(sheet_of(seat.foe).attacks)
        return [Button("Special attack", "save-attack", (seat.id, seat.foe.arrival), is_all_it_has, seat.id)]

    def offers_for(self, characters: list[Character], occasion: Occasion) -> list[Button]:
        savers = characters if occasion == "foes" else able_between_fights(characters, occasion)
        is_wanted = occasion != "sheet" and any(sheet_of(each).has_numbers for each in savers)
        return [Button("Save", "save", is_spare=True)] if is_wanted else []


SAVING_THROWS = Saves()


def special_attacks(fight: Fight) -> list[Weapon]:
    """Returns the acting foe's attacks that roll nothing to hit, such as a breath."""
    foe = fight.acting.foe if fight.acting else None
    return [weapon for weapon in sheet_of(foe).attacks if not weapon.rolls_to_hit] if foe else []


def roll_for(fight: Fight, saver: Fighter, kind: Save, dc: int, die: Die) -> Roll:
    """Rolls a save. Where the sheet is silent it takes the score's modifier, or nothing, and says so."""
    sheet, character = sheet_of(saver.holder), saver.character
    bonus, label = sheet.saves.get(kind), SAVE_NAMES[kind]
    if bonus is None:
        score = next(sheet.score(name) for name, its_save in SAVE_OF.items() if its_save == kind)
        bonus, label = modifier(score.max) if character and score else 0, f"assumed {label}"
    return Roll(
        character.player if character else 0,
        character.id if character else None,
        dice.throw(
            conditions.on_save(fight, saver, kind).added_to((Term(1, 20), bonus_term(bonus, label))), die
        ),
        dice.throw((Term(dc),), die),
        is_foes=not character,
        is_amount=False,
    )


def resolve_saves(
    fight: Fight,
    step: int,
    name: str,
    rolls: Sequence[tuple[Ref, Roll]],
    stakes: Stakes,
    *,
    is_own: bool,
    dealer: Character | None,
) -> Fight:
    """Reports each save, and applies those that Luck can't turn. Nothing can change a foe's."""
    is_held = bool(stakes.damage or stakes.mark) and any(_can_be_turned(fight, roll) for _, roll in rolls)
    now = []
    for number, (ref, roll) in enumerate(rolls):
        saver = fighters.named_by(fight, ref)[0]
        if is_held and saver.character:
            told = event(f"{_describe_result(saver, roll)}.", saver.character)
            save = SavingThrow(step=step, number=number, roll=roll, saver=ref, name=name, stakes=stakes)
            fight = fight.with_roll(save).with_owed(SaveToApply(step, number, ref, is_own=is_own))
            fight = fight.with_events(replace(told, working=str(roll.throw), is_roll=True))
        else:
            suffered = _deal_damage(fight, saver, roll, stakes, dealer)
            fight = attacks.with_working(fight, suffered, "" if saver.foe else str(roll.throw))
            now.append((ref, roll))
    return _mark_failures(fight, now, stakes)


def waiting_saves(fight: Fight, step: int | None = None) -> list[SavingThrow]:
    """Returns the saves that have yet to be applied: all of them, or one step's."""
    saves = (each for each in owing.open_rolls(fight) if isinstance(each, SavingThrow))
    return [each for each in saves if step in (None, each.step)]


def _can_be_turned(fight: Fight, roll: Roll) -> bool:
    """Whether the save failed, and someone whose Luck is known could burn some on it."""
    return roll.falls_short and any(sheet_of(each).luck for each in burning.burners_for(fight, roll))


def luck_buttons(fight: Fight, step: int) -> list[Button]:
    is_open = any(_can_be_turned(fight, each.roll) for each in waiting_saves(fight, step))
    return [Button("Burn Luck", "burn", (step,))] if is_open else []


def apply_saves(fight: Fight, step: int) -> Fight:
    """Deals out what one step's waiting saves have earned."""
    held = waiting_saves(fight, step)
    stakes, fight = held[0].stakes, fight.without_owed(*(each.id for each in held))
    if stakes.damage:
        for each in held:
            fight = _deal_damage(fight, fighters.named_by(fight, each.saver)[0], each.roll, stakes, None)
    else:
        failed = [fight.party[each.saver.character] for each in held if each.has_failed]
        text = f"{held[0].name}, is settled: {listed(c.name for c in failed) or 'nobody'} failed."
        fight = fight.with_events(event(text, *failed))
    return _mark_failures(fight, [(each.saver, each.roll) for each in held], stakes)


def _describe_result(saver: Fighter, roll: Roll) -> str:
    face = roll.throw.natural
    if face in (1, 20):  # a foe's total beside its die would give its bonus away
        shown = f"natural {face}!" if saver.foe else f"{roll.total}, natural {face}!"
    else:
        shown = f"total {roll.total}" if roll.total in (1, 20) else str(roll.total)
    return f"{saver.name} {'fails' if roll.falls_short else 'saves'} ({shown})"


def _deal_damage(fight: Fight, saver: Fighter, roll: Roll, stakes: Stakes, dealer: Character | None) -> Fight:
    spared = stakes.damage // 2 if stakes.halves else 0
    points, opening = stakes.damage if roll.falls_short else spared, _describe_result(saver, roll)
    if not points:
        text = f"{opening}: no damage." if stakes.damage else f"{opening}."
        return fight.with_events(event(text, *saver.characters))
    if stakes.track != HP and saver.foe:
        return fight.tell(f"{opening}: {points} {stakes.track} damage, for the GM to note.")
    return wounds.wound(fight, saver, -points, stakes.track, f"{opening}: {points} damage, ", dealer)


def _mark_failures(fight: Fight, rolls: Sequence[tuple[Ref, Roll]], stakes: Stakes) -> Fight:
    """Marks those who failed. With no seat, a mark that would end with the fight lasts until rest."""
    bearers: dict[str, list[Ref]] = {}
    effect = marking.describe_effect(fight, stakes.mark)
    losing = ", losing their turns" if stakes.skips else ""
    for ref in (ref for ref, roll in rolls if stakes.mark and roll.falls_short):
        saver = fighters.named_by(fight, ref)[0]
        if saver.character.is_dead if saver.character else saver.is_down:
            continue
        until = "rest" if stakes.until == "fight" and not fighters.seat_of(fight, ref) else stakes.until
        rounds = stakes.rounds if until == "fight" else 0
        fight = marking.add_mark(
            fight, Mark(ref, stakes.mark, rounds or None, skips=stakes.skips, until=until)
        )
        how_long = f", until {until}" if until != "fight" and saver.character else ""
        bearers.setdefault(f", for {counted(rounds, 'round')}" if rounds else how_long, []).append(ref)
    for how_long, refs in bearers.items():
        fight = fight.with_events(
            marking.mark_event(fight, refs, f" marked: {stakes.mark}{how_long}{losing}.{effect}")
        )
    return fight
