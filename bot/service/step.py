"""A call, and the working copy of a table and channel that its command changes."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from bot.games import GAMES
from bot.rules.dice import Die
from bot.rules.game.fight import Fight, Table
from bot.rules.game.game import Game
from bot.rules.game.open_rolls import LoneRoll
from bot.rules.game.parts import Button
from bot.rules.model.cards import Card, Chance, Deck
from bot.rules.model.characters import Character
from bot.rules.model.encounter import Encounter
from bot.rules.model.events import Event
from bot.rules.model.holders import HasCounters
from bot.rules.model.rolls import Roll
from bot.rules.play.calls import CalledRoll
from bot.rules.play.reports import add_to_totals
from bot.rules.refusal import Refusal
from bot.service.chance import SeededChance, Watched, new_seed, system_die
from bot.service.outcome import Course, Handover, NoGm, Page, Reminder, Rolled
from bot.service.questions import Question
from bot.storage import channels, pending, people, tables
from bot.storage.channels import Channel
from bot.storage.database import Connection
from bot.storage.documents import CLOSED_ROLL, Settings, Snapshot
from bot.storage.schema import PendingKind
from bot.storage.tables import PreparedFoes

Given = Mapping[str, str | int]
Installers = Literal["anyone"] | frozenset[int]  # who may play from an install on their own account


def guild_for_dm(channel: int) -> int:
    """Returns what stands in for a DM's server, so that each DM has its own lock, limits and retention."""
    return -channel


def is_dm(guild: int) -> bool:
    return guild < 0


def manager_of(guild: int) -> str:
    return "the group's owner" if is_dm(guild) else "someone with Manage Server"


def who_may_become_gm(guild: int) -> str:
    return f"Anyone with a character here, or {manager_of(guild)}, can take the role."


@dataclass(frozen=True, slots=True)
class Call:
    id: int  # of the interaction; it also names the step that the call makes
    guild: int  # or `guild_for_dm`
    channel: int
    user: int
    user_name: str = "Player"
    parent: int | None = None  # of a thread; a forum post has none, as it has its own table
    manages_server: bool = False  # or owns the group DM
    needs_user_install: bool = False  # a DM, or a server that has added neither the bot nor its commands
    is_unseen: bool = False  # Discord makes every reply to it private
    is_private: bool = False  # a private thread
    may_post: bool = True  # the bot could post here with no interaction to answer
    message: int = 0  # whose button was pressed
    is_tap: bool = False  # on a button of its own, and not in answer to a question
    turn: int | None = None  # the turn that a button was drawn for


@dataclass(frozen=True, slots=True)
class World:
    """The clock, the sources of chance, the games that the host offers, and who may install them."""

    now: Callable[[], float]
    deals: Callable[[str, int], Chance] = SeededChance
    die: Die = system_die
    games: tuple[Game, ...] = tuple(GAMES.values())
    installers: Installers = frozenset()


@dataclass(slots=True)
class Reply:
    """What a step shows, besides its events."""

    private_lines: list[str] = field(default_factory=list)
    page: Page | None = None
    handover: Handover | None = None
    rolled: Rolled | None = None
    after_roll: list[Event] = field(default_factory=list)  # what follows from it, and so is shown below it
    buttons: list[Button] = field(default_factory=list)
    built_on: set[int] = field(default_factory=set)  # rolls and attacks whose buttons move to its message
    follow_up: Question | None = None
    recap: tuple[Course, ...] = ()
    calls_on: list[int] = field(default_factory=list)  # to be pinged, besides those who are newly waited for
    reminder: Reminder | None = None
    shows_board: bool = False
    is_discreet: bool = False  # what was typed is a secret


@dataclass(slots=True)
class Undo:
    """What taking a step back needs, besides the party and encounter as they were loaded."""

    stack: tuple[int | None, int | None]  # the step on top, and a later one that can't be undone
    settings_before: Settings | None = None
    settings_before_gm: Settings | None = None  # of a first GM, who is undone only with the rest of the step
    closed_rolls_before: dict[int, LoneRoll] = field(default_factory=dict)  # of those that it changed
    voids_rolls: bool = False
    prepared_before: str = ""  # the sets that it replaced
    rolled_a_die: bool = False
    is_restoring: bool = False  # this step is itself an undo or a redo
    undone: tuple[int, Snapshot] | None = None  # for its redo


@dataclass(frozen=True, slots=True)
class Sequel:
    """The rest of a command that is too long to hold the writer for. Each part is a transaction."""

    parts: Sequence[Callable[[Connection], None]]
    end: Callable[["Step"], None]
    if_cut_short: str  # the reply


class Step:
    """The working copy. What to show goes in `reply`, and what undo needs in `undo`."""

    def __init__(self, connection: Connection, call: Call, world: World) -> None:
        self.connection = connection
        self.call = call
        self.now = int(world.now())
        self._world = world
        self._elsewhere: list[Channel] | None = None

        self.found = channels.find(connection, call.guild, call.channel, call.parent, call.id, call.user)
        self.maybe_table = self.found.table if self.found else None
        self.channel = (self.found and self.found.channel) or Channel(call.channel, new_seed())
        self.party_before = tables.load_party(connection, self.found.table.id) if self.found else {}
        self.party = dict(self.party_before)
        # There is no table, or undo has left it as good as new.
        self.needs_game = self.found is None or not (self.found.table.has_had_gm or self.party)
        self.encounter: Encounter | None = self.channel.encounter
        self.encounters_ended = self.channel.encounters_ended
        self.owed = self.channel.owed
        self.rolls = self.channel.rolls
        self.given: Given | None = None  # what has been answered of the numbers that sheets lack

        self.prepared_changed: tuple[PreparedFoes, ...] = ()
        self.has_erased = False
        self.sequel: Sequel | None = None

        self.events: list[Event] = []
        self.doers: list[Character | None] = []  # who did something themselves; None is the GM, for the foes
        self.drawn: list[Card] = []
        self.d20s: list[int] = []
        self.is_overdue = False  # the clock made this step
        self.is_skip = False  # by `auto-skip`

        self.reply = Reply()
        self.undo = Undo((self.channel.undo_step, self.channel.barrier))

    @property
    def is_open_here(self) -> bool:
        """Whether the host allows play here. An installer's guests may press the buttons of their tables."""
        call, installers = self.call, self._world.installers
        if not call.needs_user_install or installers == "anyone" or call.user in installers:
            return True
        is_guest = bool(call.message and self.maybe_table)
        return is_guest and people.knows_any(self.connection, self.table.id, installers)

    def require_table(self) -> Table:
        if self.maybe_table is None:
            raise Refusal("There is no game in this channel yet. Start one with /deal.")
        return self.maybe_table

    def require_encounter(self) -> Encounter:
        if self.encounter is None:
            raise Refusal("There is no fight in this channel. The GM starts one with /deal.")
        return self.encounter

    def require_gm(self, deed: str, *, makes_gm: bool = True) -> None:
        """Refuses anyone but a GM.

        At a table that has never had one, a typed command makes its caller the GM, unless it only looks
        or erases.
        """
        if makes_gm and not self.table.has_had_gm and not self.call.is_tap:
            self.undo.settings_before_gm = self.settings
            self._take_settings(replace(self.settings, gms=(self.call.user,)))
            self.announce_caller_as_gm()
        if self.table.has_lost_its_gm:
            advice = who_may_become_gm(self.call.guild)
            raise NoGm(f"Only a GM can {deed}, and this table has none now. {advice}")
        if not self.table.gms:
            raise NoGm(f"Only a GM can {deed}, and this table has none yet.")
        if self.call.user not in self.table.gms:
            raise Refusal(f"Only a GM can {deed}. Ask yours, or have them add you with /table gm.")

    def announce_caller_as_gm(self) -> None:
        text = f"{self.call.user_name} is now the GM."
        self.tell(Event(text, players=(self.call.user,), is_about_table=True))

    @property
    def table(self) -> Table:
        return self.require_table()

    @table.setter
    def table(self, table: Table) -> None:
        self.maybe_table = table

    @property
    def game(self) -> Game:
        return self.table.game

    @property
    def games_offered(self) -> tuple[Game, ...]:
        return self._world.games

    @property
    def maybe_game(self) -> Game | None:
        return self.maybe_table.game if self.maybe_table else None

    @property
    def fight(self) -> Fight:
        return Fight(self.table, self.party, self.require_encounter(), self.owed, self.rolls)

    @property
    def scene_before(self) -> Fight | None:
        return self.channel.scene(self.found.table, self.party_before) if self.found else None

    @property
    def scene(self) -> Fight:
        """The fight, or between fights just the party and what is owed."""
        return Fight(self.table, self.party, self.encounter or Encounter(Deck(())), self.owed, self.rolls)

    def apply(self, scene: Fight) -> None:
        """Takes over what a rule made of `fight` or `scene`: all of its state, and its events."""
        self.party, self.encounter = dict(scene.party), self.encounter and scene.encounter
        self.owed, self.rolls = scene.owed, scene.rolls
        self.take_counters(scene.table)
        self.tell(*scene.events)

    def take_counters(self, holder: HasCounters) -> None:
        """Gives the table these counters in place of its own, as a change that undo can take back."""
        if (holder.counters, holder.own_counters) != (self.table.counters, self.table.own_counters):
            self.change_settings(
                replace(self.settings, counters=holder.counters, own_counters=holder.own_counters)
            )

    @property
    def settings(self) -> Settings:
        table = self.table
        return Settings(table.rules, table.gms, table.counters, table.has_had_gm, table.own_counters)

    @property
    def chance(self) -> Chance:
        return Watched(self._world.deals(self.channel.seed, self.encounters_ended), self.drawn)

    @property
    def fights_elsewhere(self) -> list[Channel]:
        """This table's other channels that have an encounter."""
        if self.found is None:
            return []
        if self._elsewhere is None:
            fighting = channels.load_with_encounters(self.connection, self.table.id)
            self._elsewhere = [channel for channel in fighting if channel.id != self.call.channel]
        return self._elsewhere

    @property
    def has_changed_play(self) -> bool:
        before = (self.party_before, self.channel.encounter, self.channel.encounters_ended, self.channel.owed)
        return before != (self.party, self.encounter, self.encounters_ended, self.owed)

    def die(self, sides: int) -> int:
        self.undo.rolled_a_die = True
        return self._world.die(sides)

    def note_roll(self, roll: Roll) -> None:
        """Tallies a player's open roll and lets the game's parts act on it, whatever it was rolled for."""
        if self.maybe_table is None or roll.private or roll.is_foes:
            return
        plain = (part for part in roll.throw.parts if part.term.sides == 20 and not part.term.rules)
        self.d20s += [face for part in plain for face in part.kept + part.dropped]
        for part in self.game.parts:
            self.apply(part.after_throw(self.scene, roll))

    def tell(self, *events: Event) -> None:
        number = self.encounter.round if self.encounter else 0
        self.events += (replace(told, round=number) if told.changes else told for told in events)
        if self.encounter and any(event.changes for event in events):
            self.encounter = add_to_totals(self.encounter, events)

    def update(self, character: Character, *events: Event) -> None:
        self.party[character.id] = character
        self.tell(*events)

    def change_settings(self, settings: Settings) -> None:
        """Changes the house rules, the GMs or their points, as a step that undo can take back."""
        self.undo.settings_before = self.undo.settings_before or self.settings
        self.reply.shows_board |= settings.rules.pictures != self.table.rules.pictures
        self._take_settings(settings)

    def _take_settings(self, settings: Settings) -> None:
        is_on_trial = self.table.is_gm_on_trial
        if not (self.table.gms and settings.gms):
            has_others = any(character.player != self.call.user for character in self.party.values())
            is_on_trial = bool(settings.gms) and has_others and not self.call.manages_server
        self.table = replace(
            self.table,
            rules=settings.rules,
            gms=settings.gms,
            counters=settings.counters,
            own_counters=settings.own_counters,
            has_had_gm=settings.has_had_gm or bool(settings.gms),
            is_gm_on_trial=is_on_trial,
        )

    @property
    def has_new_turn(self) -> bool:
        """Whether a turn, a round or a fight has begun or ended."""
        before = (self.channel.encounters_ended, self.channel.encounter and self.channel.encounter.turn)
        return before != (self.encounters_ended, self.encounter and self.encounter.turn)

    def lone_roll(self, id_: int, number: int = 0) -> LoneRoll | None:
        """Finds a lone roll by its step. Of several from one step, only the first is kept once closed."""
        found = next((r for r in self.rolls if isinstance(r, LoneRoll) and r.id == (id_, number)), None)
        document = None if found or number else pending.get(self.connection, self.key("roll", id_), self.now)
        return CLOSED_ROLL.load(document) if document else found

    def replace_roll(self, before: LoneRoll | None, after: LoneRoll | None) -> None:
        """Adds, changes or drops a lone roll. Only an open one is in the channel's list."""
        if before and before.is_closed:
            self.undo.closed_rolls_before.setdefault(before.step, before)
            pending.remove(self.connection, self.key("roll", before.step))
        elif before:
            self.rolls = tuple(each for each in self.rolls if each.id != before.id)
        if after and after.is_closed and not after.number:
            key, document = self.key("roll", after.step), CLOSED_ROLL.dump(after)
            pending.add(self.connection, key, after.roll.player, self.now, document)
        elif after and not after.is_closed:
            self.rolls = self.scene.with_roll(after).rolls

    def close_rolls(self) -> None:
        """Closes every roll but those that wait for an answer, or for the rest of their call."""
        called = {id_ for each in self.owed if isinstance(each, CalledRoll) for id_ in each.rolled}
        for each in self.rolls:
            if isinstance(each, LoneRoll) and each.id not in called:
                self.replace_roll(each, replace(each, is_closed=True))
        self.rolls = tuple(each for each in self.rolls if each.is_waiting or each.id in called)

    def void_rolls(self) -> None:
        """Closes the rolls for a new day. No lone roll at the table, in any channel, can be applied after.

        Undo brings back this channel's: the open ones, and the latest that had closed.
        """
        self.undo.voids_rolls = True
        for id_, document in pending.load_latest(self.connection, self.key("roll", 0), self.now):
            self.undo.closed_rolls_before.setdefault(id_, CLOSED_ROLL.load(document))
        self.rolls = tuple(each for each in self.rolls if each.is_waiting)
        pending.remove_all(self.connection, self.table.id, "roll")
        channels.void_rolls(self.connection, self.table.id, but=self.call.channel)

    def start_afresh(self, table: Table | None) -> None:
        """Moves this step to a new table or none, as when a thread leaves its parent's."""
        self.found, self.maybe_table, self.party_before, self.party = None, table, {}, {}
        self.channel = Channel(self.call.channel, new_seed())
        self.encounter, self.encounters_ended, self.undo.stack = None, 0, (None, None)
        self.owed, self.rolls = (), ()

    def erase_table(self) -> None:
        tables.delete_table(self.connection, self.table.id)
        self.maybe_table, self.encounter, self.owed, self.has_erased = None, None, (), True

    def key(self, kind: PendingKind, id_: int) -> pending.Key:
        table = self.table.id if self.maybe_table else None
        return pending.Key(kind, id_, self.call.guild, self.call.channel, table)

    def add_pending(self, kind: PendingKind, document: str) -> None:
        """Saves a document under this step's id, for its caller to come back to."""
        pending.add(self.connection, self.key(kind, self.call.id), self.call.user, self.now, document)
