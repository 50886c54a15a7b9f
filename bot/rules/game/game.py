"""A game: a deck, a ranking, a way of passing the turn, and its parts. `bot.games` has the games."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING

from bot.rules.dice import Pool
from bot.rules.game.adjustments import KnownMark, Subject
from bot.rules.game.belongings import BELONGINGS, ON_OTHER_SHEETS
from bot.rules.game.combat import AttackRules, Harm, ScoreTrack
from bot.rules.game.edits import LASTING_MARKS
from bot.rules.game.fields import Prompt, SheetField, sheet_lines
from bot.rules.game.open_rolls import Owed
from bot.rules.game.parts import Button, Move, Notation, Occasion, Part
from bot.rules.model.cards import Card
from bot.rules.model.characters import Character, Party
from bot.rules.model.encounter import Seat
from bot.rules.model.foes import Foe
from bot.rules.model.holders import Dice, Holder, Track
from bot.rules.model.house_rules import HouseRules
from bot.rules.model.marks import Adjustment, Meaning

if TYPE_CHECKING:
    from bot.rules.game.fight import Fight
    from bot.rules.game.fighters import Fighter

DEAD = "dead"

Typed = Mapping[str, str | int]
"""A character as it would be typed: values by the options of a game's fields."""


@dataclass(frozen=True)
class Game:
    key: str  # stored, and typed in `game`
    title: str
    deck: tuple[Card, ...]
    ranking: Callable[[Card, Sequence[Holder]], tuple[int, ...]]  # of a card and its holders; greatest first
    order: str  # the deal and its ranking in words, for /help
    sample_party: Mapping[str, Typed]  # by name
    sample_foes: str
    parts: tuple[Part, ...] = ()
    short_title: str = ""  # in the descriptions of its commands, where the title is long
    hands_off: bool = False  # the last actor picks who is next; otherwise play counts down
    more_cards: Callable[[int], Card] | None = None  # the card of that number, where the deck can grow
    sheet_source: str = "A typed sheet"  # what its players paste, for the import box
    max_seats: int = 48  # so few that no deal can use up the deck
    notation: Notation = field(default_factory=Notation)
    harm: Harm | None = None  # instead of tracks
    armor: Callable[[Holder], int] | None = None  # comes off each blow, unless `harm` has its own use for it
    score_tracks: Mapping[str, ScoreTrack] = field(default_factory=dict)
    # The sides of a die for each of a fighter's actions. The seat is None out of turn.
    action_dice: Callable[[Fighter, Seat | None], Dice] = lambda fighter, seat: (0,)
    aims: Mapping[str, Callable[[Fighter], int]] = field(default_factory=dict)  # orders for foes' targets
    read_mark: Callable[[str], Meaning | None] = lambda text: None
    worse_than_down: Callable[[Character], str] = lambda character: ""  # a word, such as "dead"
    # What bears on someone besides their marks, such as a hurt score, by the name of its cause.
    adjustments: Callable[[Fight, Fighter], Iterable[tuple[str, tuple[Adjustment, ...]]]] = lambda *_: ()
    why_helpless: Callable[[Character], str] = lambda character: ""  # so that they are up, but can't act
    has_rest: bool = False  # without one, a new game night ends the marks that last until rest
    odds: Callable[[Fight, Seat], list[str]] = lambda fight, seat: []  # on the next deal, for /deck
    shows_full_tracks: Callable[[Character], bool] = lambda character: False  # on the board
    build: Callable[[HouseRules], Game] | None = None  # for a game that is made of house rules
    built_from: HouseRules | None = None

    def under(self, rules: HouseRules) -> Game:
        """Returns the game as a table with these house rules plays it."""
        return self.build(rules) if self.build else self

    @property
    def deck_key(self) -> str:
        """What its cards are tallied under. A deck with Jokers added has other odds, so it is kept apart."""
        return f"{self.key} with jokers" if self.built_from and self.built_from.jokers else self.key

    @cached_property
    def house_rules(self) -> frozenset[str]:
        """Those of its house rules that not every game has."""
        own = (name for part in self.parts for name in part.house_rules)
        return frozenset((*own, *(["opener"] if self.hands_off else [])))

    @cached_property
    def starting_tracks(self) -> dict[str, Track | None]:
        return {name: track for part in self.parts for name, track in part.tracks.items()}

    @cached_property
    def track_names(self) -> tuple[str, ...]:
        return tuple(self.starting_tracks)

    @cached_property
    def moves(self) -> dict[str, Move]:
        return {move.key: move for part in self.parts for move in part.moves}

    @cached_property
    def fields(self) -> tuple[SheetField, ...]:
        own = [each for part in self.parts for each in part.fields]
        shared = (each for each in ON_OTHER_SHEETS if each.key not in {theirs.key for theirs in own})
        return (*own, LASTING_MARKS, *BELONGINGS, *shared)

    @cached_property
    def character_fields(self) -> tuple[SheetField, ...]:
        return tuple(each for each in self.fields if each.of != "foes")

    @cached_property
    def foe_fields(self) -> tuple[SheetField, ...]:
        return tuple(each for each in self.fields if each.of != "characters")

    @cached_property
    def attack_rules(self) -> tuple[AttackRules, ...]:
        return tuple(rules for part in self.parts for rules in part.attack_rules)

    @cached_property
    def owed(self) -> tuple[type[Owed], ...]:
        return tuple(kind for part in self.parts for kind in part.owed)

    @cached_property
    def subjects(self) -> tuple[Subject, ...]:
        """Of two with one key, the first part's counts."""
        every = [each for part in self.parts for each in part.subjects]
        return tuple({each.key: each for each in reversed(every)}.values())

    @cached_property
    def known_marks(self) -> tuple[KnownMark, ...]:
        return tuple(each for part in self.parts for each in part.known_marks)

    def tracks(self, character: Character) -> dict[str, Track]:
        """Returns the tracks that count here. Other games' are kept, for when a table switches back."""
        return {
            name: track
            for name, start in self.starting_tracks.items()
            if (track := character.tracks.get(name, start))
        }

    def is_down(self, character: Character) -> bool:
        return bool(self.plight(character))

    def is_dead(self, character: Character) -> bool:
        return self.plight(character) == DEAD

    def plight(self, character: Character) -> str:
        """Returns a word such as "down" or "dead", or nothing while the character is up."""
        if word := self.worse_than_down(character):
            return word
        return "down" if any(track.current == 0 for track in self.tracks(character).values()) else ""

    def outline(self, character: Character) -> str:
        """Returns the character's numbers that this game uses, on one line."""
        return ", ".join(fact for part in self.parts for fact in part.outline(character))

    def sheet(self, character: Character) -> list[tuple[str, ...]]:
        shown = [line for part in self.parts for line in part.sheet(character)]
        return [*shown, *sheet_lines(self.character_fields, character)]

    def foe_sheet(self, foe: Foe) -> list[str]:
        shown = [detail for part in self.parts for detail in part.foe_sheet(foe)]
        lines = sheet_lines(self.foe_fields, foe)
        return shown + [f"{heading} {', '.join(rest)}" for heading, *rest in lines]

    def as_shown(self, rules: HouseRules, party: Party) -> Game:
        """Returns the game with only the parts that the table sees."""
        parts = tuple(part for part in self.parts if part.is_shown(rules, party))
        return self if parts == self.parts else replace(self, parts=parts)

    def join_prompts(self, *, cards_only: bool = False) -> list[Prompt]:
        asked = (each for each in self.character_fields if each.is_for_cards or not cards_only)
        return [each.prompt for each in asked if each.option]

    def named_pools(self, character: Character) -> dict[str, Pool]:
        return {name: pool for part in self.parts for name, pool in part.named_pools(character).items()}

    def offers_for(self, characters: list[Character], occasion: Occasion) -> list[Button]:
        offers = (button for part in self.parts for button in part.offers_for(characters, occasion))
        return sorted(offers, key=lambda button: button.is_spare)
