"""What a command leaves for the views to show."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from bot.rules.game.fight import Fight, Table
from bot.rules.game.game import Game
from bot.rules.game.parts import Button
from bot.rules.game.verdicts import word_roll
from bot.rules.model.cards import Card
from bot.rules.model.characters import Character
from bot.rules.model.events import Event, sentence, with_note
from bot.rules.model.foes import Foe
from bot.rules.model.rolls import Roll
from bot.rules.refusal import Refusal
from bot.service.questions import Question
from bot.storage.journal import Entry
from bot.storage.tables import PreparedFoes

BECOME_GM = Button("Become the GM", "become-gm")
MENU = Button("Menu", "menu", lasts="step")


class NoGm(Refusal):
    """Refuses a GM's deed at a table that has none. It is shown with the button that takes the role."""


class NotOpen(Refusal):
    """Refuses play in a place that the host has not opened the bot to."""

    def __init__(self) -> None:
        super().__init__(
            "Highcard works in servers that have added it. To play here, ask whoever runs this bot to put "
            "you or your GM in USER_INSTALL. Your data can still be erased, with /forget-me or under Menu."
        )


class Unknown(Refusal):
    """Refuses a button or a form that the bot does not know. The live board comes with it."""

    def __init__(self) -> None:
        super().__init__(
            "I don't know that button or form any more, so nothing was changed. Use the newest board."
        )


@dataclass(frozen=True, slots=True)
class Board:
    fight: Fight
    turn: int
    undo_step: int | None
    is_new_turn: bool
    since: int | None = None  # when the table began to wait
    is_by_gm: bool = False  # the step that drew it
    steps: int = 0  # the channel's count, which a button that spends carries
    is_first_fight: bool = False
    has_menu: bool = False  # as the players have no commands
    names: Mapping[int, str] = field(default_factory=dict)  # of people, where a seat is shared


@dataclass(frozen=True, slots=True)
class Awaited:
    """What a fight is waiting for, and where it is."""

    guild: int
    channel: int
    board: int | None
    what: str
    since: int | None


@dataclass(frozen=True, slots=True)
class Reminder:
    awaited: Awaited
    pings: tuple[int, ...]
    earlier: int  # the channel's count of reminders before this one
    is_for_gm: bool
    offers_skip: bool
    nudge: str


@dataclass(frozen=True, slots=True)
class OldBoard:
    message: int | None  # None if it was never noted
    stays: bool  # a round's opening layout does; the others shrink


@dataclass(frozen=True, slots=True)
class Rolled:
    id: int
    name: str
    rolls: tuple[Roll, ...]  # more than one only for repeats, which nothing can be added to
    game: Game | None
    note: str
    remarks: tuple[str, ...] = ()
    buttons: tuple[Button, ...] = ()

    @property
    def is_private(self) -> bool:
        return self.rolls[0].private

    @property
    def events(self) -> tuple[Event, ...]:
        """The roll's sentence for the journal, unless it is private."""
        first = self.rolls[0]
        total, verdict, working = word_roll(first, self.game)
        result = f"{working} = {total} {verdict}"
        if len(self.rolls) > 1:
            totals = ", ".join(word_roll(roll, self.game).result for roll in self.rolls)
            result = f"{len(self.rolls)} times: {totals}"
        text = with_note(sentence(f"{self.name} rolled {result}"), self.note)
        characters = () if first.character is None else (first.character,)
        return () if self.is_private else (Event(text, characters, (first.player,), is_roll=True),)


@dataclass(frozen=True, slots=True)
class SheetPage:
    character: Character
    game: Game
    changes: tuple[Entry, ...]
    buttons: tuple[Button, ...] = ()


@dataclass(frozen=True, slots=True)
class PartyPage:
    characters: tuple[Character, ...]
    game: Game
    buttons: tuple[Button, ...] = ()
    table_counters: str = ""


@dataclass(frozen=True, slots=True)
class FoesPage:
    foes: tuple[Foe, ...]
    game: Game
    buttons: tuple[Button, ...] = ()
    prepared: tuple[PreparedFoes, ...] = ()


@dataclass(frozen=True, slots=True)
class MorePage:
    buttons: tuple[Button, ...]


@dataclass(frozen=True, slots=True)
class TablePage:
    table: Table


@dataclass(frozen=True, slots=True)
class HistoryPage:
    entries: tuple[Entry, ...]
    character: Character | None
    number: int
    newer: int | None  # the entry with which the page before starts, if there is one
    older: int | None
    is_cut: bool  # the table's oldest steps are no longer kept


@dataclass(frozen=True, slots=True)
class StepPage:
    entry: Entry


@dataclass(frozen=True, slots=True)
class DeckPage:
    table: Table
    usual: tuple[Card, ...]  # the whole deck that `ranks` were drawn from
    deck: tuple[Card, ...]
    gone: tuple[Card, ...]
    odds: tuple[str, ...]
    ranks: Mapping[int, int]  # how often each has been drawn
    d20s: Mapping[int, int]


@dataclass(frozen=True, slots=True)
class Course:
    """One character's points at the start of a fight, and after each round."""

    what: str
    name: str
    values: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class TurnsPage:
    fights: tuple[Awaited, ...]


@dataclass(frozen=True, slots=True)
class HelpPage:
    game: Game | None  # as its table sees it
    topic: str | None
    offered: tuple[Game, ...]
    cards_only: bool
    house_rules: tuple[str, ...] = ()  # as plain sentences


@dataclass(frozen=True, slots=True)
class Export:
    filename: str
    data: bytes
    text: str = "Here is the export. /character import reads it back."


@dataclass(frozen=True, slots=True)
class LogPage:
    """The whole history as a channel sees it. `logs.log_files` makes the files, outside the transaction."""

    table: Table
    seen_from: int
    character: Character | None = None
    files: tuple[Export, ...] = ()


@dataclass(frozen=True, slots=True)
class ExportPage:
    files: tuple[Export, ...]


@dataclass(frozen=True, slots=True)
class Handover:
    """The files that must be delivered before a table is erased."""

    private: tuple[Export, ...]
    log: LogPage
    public: tuple[Export, ...]
    fingerprint: str  # of the table that they were made from


Page = (
    SheetPage
    | PartyPage
    | FoesPage
    | MorePage
    | TablePage
    | HistoryPage
    | StepPage
    | DeckPage
    | TurnsPage
    | HelpPage
    | ExportPage
    | LogPage
)


@dataclass(frozen=True, slots=True)
class Receipt:
    """What to note once the table has seen an outcome."""

    table: int
    channel: int
    step: int
    shown: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Outcome:
    # For the channel
    missed: tuple[Event, ...] = ()  # of earlier steps, whose replies were lost
    was_lost: bool = False  # or else they never had a reply here, and are simply news
    events: tuple[Event, ...] = ()
    rolled: Rolled | None = None
    after_roll: tuple[Event, ...] = ()
    buttons: tuple[Button, ...] = ()  # the step's own; between fights, those for what is owed too
    is_play: bool = False  # and not bookkeeping, so its message carries the turn's buttons
    built_on: frozenset[int] = frozenset()  # rolls and attacks whose older buttons no longer apply
    turn: int = 0
    steps: int = 0
    recap: tuple[Course, ...] = ()
    pings: tuple[int, ...] = ()  # people whom the step has left something to answer
    board: Board | None = None  # where the fight now stands
    posts_board: bool = False
    updates: int | None = None  # the live board's message, to be brought up to date where it stands
    old_board: OldBoard | None = None
    reminder: Reminder | None = None
    # For the caller alone
    private_lines: tuple[str, ...] = ()
    page: Page | None = None
    names: Mapping[int, str] = field(default_factory=dict)  # of the people whom a page may mention
    refusal: Refusal | None = None
    question: Question | None = None  # beside a refusal, the form to try again
    follow_up: Question | None = None  # an offer, which can be left unanswered
    question_id: int = 0
    answer: str = ""  # the label of the button that answered a question
    # For the cog
    receipt: Receipt | None = None
    handover: Handover | None = None
    is_discreet: bool = False  # Discord shows a public answer's options to anyone
    is_repeat: bool = False
    has_erased: bool = False
