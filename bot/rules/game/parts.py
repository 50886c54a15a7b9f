"""All that a game can add to the shared rules. Shared code asks the parts, never which game it is."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar, Literal, NamedTuple

if TYPE_CHECKING:
    from bot.rules.dice import Die, Pool
    from bot.rules.game.adjustments import KnownMark, Subject
    from bot.rules.game.combat import AttackRules
    from bot.rules.game.edits import Edit
    from bot.rules.game.fields import Prompt, SheetField
    from bot.rules.game.fight import Fight
    from bot.rules.game.fighters import Fighter
    from bot.rules.game.open_rolls import OpenRoll, Owed
    from bot.rules.model.cards import Card, Dealer
    from bot.rules.model.characters import Character, Party
    from bot.rules.model.encounter import Encounter, Seat
    from bot.rules.model.events import Event
    from bot.rules.model.foes import Foe
    from bot.rules.model.holders import Counter, Holder, Track
    from bot.rules.model.house_rules import HouseRules
    from bot.rules.model.rolls import Roll


Occasion = Literal["fight over", "level-up", "sheet", "foes"]  # the last is the GM's panel
BETWEEN_FIGHTS: tuple[Occasion, ...] = ("fight over", "sheet")


class Cost(NamedTuple):
    """What a move takes, and which of a seat's members could pay it."""

    payers: Callable[[Fight, Seat], list[Fighter]]
    pay: Callable[[Fight, Fighter], Fight]


@dataclass(frozen=True, slots=True)
class Move:
    """Something that a seat may do besides taking its turn. The board has a button for each that is open."""

    key: str  # its button's action
    name: str  # as in "Mira has no spare move"
    when: str  # who gets it, for whoever has not
    is_open: Callable[[Fight, Seat], bool]
    make: Callable[[Fight, Seat, Dealer], Fight]
    label: Callable[[Fight, Seat], str] = lambda fight, seat: ""  # of the seat's button, if it has one now
    # The card that the label names, if it does. The button is then good for that card alone.
    card: Callable[[Seat], Card] | None = None
    shared_label: str = ""  # of one button for all who have the move
    most_named: int = 0  # up to this many holders get a button each instead
    cost: Cost | None = None
    is_deed: bool = True  # unlike a change of card, it fixes the opener
    let_go: Callable[[Seat], Seat] | None = None  # gives it up unmade; for one that outlasts the turns

    @property
    def outlasts_turns(self) -> bool:
        """Whether it can be made after the round's last turn, so that `auto-deal` waits."""
        return self.let_go is not None


class Button(NamedTuple):
    label: str
    action: str  # as it is declared beside its command
    numbers: tuple[int, ...] = ()
    is_likely: bool = False  # the first such in a message is blue
    seat: int = 0  # whose it is, where it is one seat's
    lasts: Literal["step", "turn", "always"] = "always"  # under a message that is no longer the newest
    is_spare: bool = False  # the first to go, where there are too many


def offer(label: str, action: str, characters: Sequence[Character], occasion: Occasion) -> Button:
    """Returns a button that on a sheet is for its character, and elsewhere, with 0, for the presser's."""
    return Button(label, action, (characters[0].id if occasion == "sheet" else 0,), is_spare=True)


class Example(NamedTuple):
    """A command that one of the sample party types in the printed demo."""

    character: str
    command: str
    options: Mapping[str, str | int]


class Part:
    """One piece of a game, such as its points or its court cards. It overrides only what it adds."""

    name: ClassVar[str] = ""  # as in "This game has no spell checks"
    fields: ClassVar[tuple[SheetField, ...]] = ()
    stat_fields: ClassVar[tuple[SheetField, ...]] = ()  # in a foe's text too; a stat block's reader sets them
    tracks: ClassVar[Mapping[str, Track | None]] = {}  # each as a new character has it, if they do
    points: tuple[str, ...] = ()  # the facts that a fight's summary adds up
    moves: ClassVar[tuple[Move, ...]] = ()
    attack_rules: ClassVar[tuple[AttackRules, ...]] = ()
    owed: ClassVar[tuple[type[Owed], ...]] = ()  # its own kinds of question
    buttons: tuple[Button, ...] = ()  # on every board
    subjects: ClassVar[tuple[Subject, ...]] = ()  # what a mark's numbers can go on
    known_marks: ClassVar[tuple[KnownMark, ...]] = ()
    helps_the_fallen: ClassVar[bool] = False  # so its tags stay on the board for someone who is down
    beyond_cards: ClassVar[bool] = False  # so the house rule `cards-only` hides it
    house_rules: ClassVar[tuple[str, ...]] = ()  # those that only mean something with this part
    help: ClassVar[Mapping[str, str]] = {}  # a paragraph for each topic that it adds to, or brings
    examples: ClassVar[tuple[Example, ...]] = ()

    # What happens in play

    def before_deal(self, fight: Fight, last: Encounter, dealer: Dealer) -> Fight:
        """Runs once the last round's cards are discarded. Seats that get no card here draw afterwards."""
        return fight

    def after_draw(self, fight: Fight, seat: Seat, dealer: Dealer) -> Fight:
        """Runs once the seat holds the card that it drew. More cards and dice come from the dealer."""
        return fight

    def turn_ends(self, fight: Fight, seat: Seat) -> Fight:
        return fight

    def after_throw(self, fight: Fight, roll: Roll) -> Fight:
        """Runs when a player has rolled in the open, for an attack or anything else."""
        return fight

    def after_wound(self, before: Character, after: Character, rules: HouseRules) -> tuple[Character, str]:
        """Runs after damage or healing, and returns the character with anything to add to the sentence."""
        return after, ""

    def start_game_night(self, fight: Fight) -> Fight:
        """Resets whatever a new game night does."""
        return fight

    def house_points(self, character: Character, rules: HouseRules) -> list[Counter]:
        """Returns the character's counters that `points-refill` tops up to their start."""
        return []

    # Sheets

    def outline(self, character: Character) -> list[str]:
        """Returns the character's main numbers, for a list of the party."""
        return []

    def sheet(self, character: Character) -> list[tuple[str, ...]]:
        """Returns lines for /character show, each a heading and its details. Fields follow by themselves."""
        return []

    def foe_sheet(self, foe: Foe) -> list[str]:
        """Returns a foe's numbers, for the GM's eyes."""
        return []

    def is_implied_by(self, edit: Edit) -> bool:
        """Whether whoever wrote this plays with this part."""
        return False

    def assumptions(self, edit: Edit) -> list[str]:
        """Says what a new character gets where the edit is silent."""
        return []

    def after_edit(self, before: Character, edit: Edit, after: Character) -> Character:
        """Settles the fields that bear on each other, whatever game the table plays just now."""
        return after

    def advice(self, before: Character, after: Character) -> list[str]:
        """Returns private words for whoever has just edited the character."""
        return []

    def milestone(self, changed: Sequence[tuple[Character, Character]]) -> tuple[Event, Button] | None:
        """Returns what characters have just earned, and the tap for it. Each pair is before and after."""
        return None

    # Rolls

    def named_pools(self, character: Character) -> dict[str, Pool]:
        """Returns what the character's rolls may call by name."""
        return {}

    def roll_prompts(self, roller: Fighter, pool: Pool) -> list[Prompt]:
        """Returns what a character who is called on to roll this pool may first add to it."""
        return []

    def add_to_roll(
        self, fight: Fight, roller: Fighter, pool: Pool, options: Mapping[str, str | int]
    ) -> tuple[Fight, Pool]:
        """Adds the answers to `roll_prompts` to the pool, and takes what they cost."""
        return fight, pool

    def subjects_of(self, pool: Pool, roller: Holder, *, has_target: bool) -> tuple[Subject, ...]:
        """Returns what someone's roll of this pool counts as. Plain dice count as nothing."""
        return ()

    def amount_of(self, roll: Roll) -> tuple[int, str] | None:
        """Returns the damage and any track, for a roll that deals something other than its total."""
        return None

    def after_roll(self, roll: Roll, verdict: str) -> str:
        """Returns the verdict, with what this part makes of the roll."""
        return verdict

    # Words and buttons

    def is_shown(self, rules: HouseRules, party: Party) -> bool:
        """Whether the table sees its words and buttons. Its typed commands work either way."""
        return not (self.beyond_cards and rules.cards_only)

    def legend(self, fight: Fight) -> str:
        """Returns words for the board's footer."""
        return ""

    def card_tags(self, seat: Seat) -> list[str]:
        """Says what the seat's card lets it do, for its line on the board."""
        return []

    def character_tags(self, character: Character, rules: HouseRules) -> list[str]:
        """Returns the numbers of someone who is up, for their seat's line on the board."""
        return []

    def offers(self, fight: Fight) -> list[Button]:
        """Returns buttons for the board that apply only just now."""
        return []

    def offers_for(self, characters: list[Character], occasion: Occasion) -> list[Button]:
        """Returns buttons for a message about these characters."""
        return []

    def under_rolls(self, fight: Fight, rolls: Sequence[OpenRoll]) -> list[Button]:
        """Returns buttons for the message of a step that made or changed these rolls."""
        return []


class Notation:
    """What /roll takes in a game, besides the common notation. This base adds nothing."""

    usual: ClassVar[str] = ""  # what the Roll form opens with
    has_own_dice: ClassVar[bool] = False  # which `throw` reads

    def menu(self, character: Character) -> dict[str, Pool]:
        """Returns the character's rolls that the Roll form lists, by name."""
        return {}

    def spelt_out(self, text: str, character: Character) -> str:
        """Returns the roll with any die that goes without saying."""
        return text

    def lacking(self, text: str, character: Character) -> list[SheetField]:
        """Returns the fields that a roll names and the sheet does not have."""
        return []

    def needs_roller(self, text: str) -> bool:
        """Whether it matters to this roll who makes it."""
        return False

    def throw(
        self, text: str, blank: Roll, roller: Fighter | None, fight: Fight, die: Die
    ) -> tuple[list[Roll], str]:
        """Throws text that is in the game's own notation, and returns the rolls with any comment."""
        return [], ""
