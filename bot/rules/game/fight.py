"""A table, and an encounter together with its table and party: what the rules of play take and return."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, TypedDict, Unpack

from bot.rules.game.game import Game
from bot.rules.game.open_rolls import Id, OpenRoll, Owed, Swing
from bot.rules.game.parts import Move
from bot.rules.model.cards import Deck
from bot.rules.model.characters import Character, Party
from bot.rules.model.encounter import Encounter, Seat
from bot.rules.model.events import Event, event
from bot.rules.model.foes import Foe
from bot.rules.model.holders import HasCounters, Holder
from bot.rules.model.house_rules import DeckRules, HouseRules
from bot.rules.model.marks import Mark, Ref
from bot.rules.names import MAX_NAME, is_plural, possessive, shortened

MAX_GMS = 25
_PLURALS = {"is": "are", "has": "have", "goes": "go"}


State = Literal["waiting", "acting", "picking", "acted", "down", "surprised", "late", "holding"]


@dataclass(frozen=True, slots=True)
class Table(HasCounters):
    """A group's game, which lasts across encounters. Its counters are the GM's."""

    id: int  # of the channel, thread or forum post where it was set up
    guild: int
    rule_set: Game  # as it is listed, before the house rules have their say
    rules: HouseRules = field(default_factory=HouseRules)
    gms: tuple[int, ...] = ()
    characters_made: int = 0  # numbers the next character, so that no id is used twice
    is_sample: bool = False
    has_had_gm: bool = False
    is_gm_on_trial: bool = False  # they took the role among others' characters, and nobody has played since

    @property
    def game(self) -> Game:
        return self.rule_set.under(self.rules)

    @property
    def has_lost_its_gm(self) -> bool:
        return self.has_had_gm and not self.gms


class _Changes(TypedDict, total=False):
    deck: Deck
    gm: int | None
    round: int
    seats: tuple[Seat, ...]
    seats_made: int
    acting: int | None
    picker: int | None
    held: tuple[int, ...]
    has_begun: bool
    is_opener_set: bool
    is_round_over: bool
    opener: int | None
    deck_rules: DeckRules
    left: tuple[int, ...]
    marks: tuple[Mark, ...]


@dataclass(frozen=True, slots=True)
class Fight:
    table: Table
    party: Party
    encounter: Encounter
    owed: tuple[Owed, ...] = ()  # oldest first
    rolls: tuple[OpenRoll, ...] = ()  # oldest first
    events: tuple[Event, ...] = ()

    @property
    def game(self) -> Game:
        """The table's game, with the deck that this fight began with."""
        table = self.table
        if table.rule_set.build is None or self.deck_rules == table.rules.deck:
            return table.game
        return table.rule_set.under(replace(table.rules, **self.deck_rules._asdict()))

    @property
    def deck_rules(self) -> DeckRules:
        return self.table.rules.deck if self.encounter.is_lobby else self.encounter.deck_rules

    @property
    def shown(self) -> Game:
        return self.game.as_shown(self.table.rules, self.party)

    @property
    def seats(self) -> tuple[Seat, ...]:
        return self.encounter.seats

    @property
    def swings(self) -> list[Swing]:
        """The attacks among the open rolls."""
        return [each for each in self.rolls if isinstance(each, Swing)]

    @property
    def foe_seats(self) -> list[Seat]:
        """One seat for each foe or ally, however many cards it has."""
        return [seat for seat in self.seats if seat.foe and not seat.twin_of]

    @property
    def acting(self) -> Seat | None:
        return self.encounter.seat(self.encounter.acting)

    @property
    def on_turn(self) -> Seat | None:
        """The seat that the table is waiting for, to act or to pick who is next."""
        return self.acting or self.encounter.seat(self.encounter.picker)

    @property
    def gm(self) -> int | None:
        return self.encounter.gm if self.encounter.gm in self.table.gms else next(iter(self.table.gms), None)

    @property
    def are_foes_beaten(self) -> bool:
        foes = [seat.foe for seat in self.seats if seat.foe and seat.is_hostile]
        return bool(foes) and all(foe.is_down for foe in foes)

    def current(self, seat: Seat) -> Seat:
        """Returns the same seat, with what has been done to it since it was looked up."""
        return self.encounter.seat(seat.id) or seat

    def members(self, seat: Seat) -> list[Character]:
        return [self.party[character] for character in seat.characters]

    def standing(self, seat: Seat) -> list[Character]:
        return [member for member in self.members(seat) if not self.game.is_down(member)]

    def _named(self, seat: Seat) -> list[Character]:
        """Returns the members who give the seat its name and rank: those who stand, or else all."""
        members = self.members(seat)
        return members if len(members) == 1 else self.standing(seat) or members

    def players(self, seat: Seat) -> list[int]:
        """Returns the seat's players, and anyone who covers for them."""
        played = [friend] if (friend := self.friend_of(seat.foe)) else self.members(seat)
        return [person for member in played for person in (member.player, member.cover) if person]

    def friend_of(self, foe: Foe | None) -> Character | None:
        """Returns the character whose player runs this ally, unless they have gone or are benched."""
        friend = self.party.get(foe.friend) if foe else None
        return None if friend is None or friend.benched else friend

    def name(self, seat: Seat) -> str:
        if seat.foe:
            return seat.foe.name
        first, *others = self._named(seat)
        more = " & co." if others else ""
        return shortened(first.name, MAX_NAME - len(more)) + more

    def whose(self, seat: Seat) -> str:
        """Returns the seat's name as a possessive: Brom's, but Orcs'."""
        return possessive(seat.foe.name) if seat.foe else f"{self.name(seat)}'s"

    def verb(self, seat: Seat, singular: str) -> str:
        """Returns the verb to suit the seat's name: Brom goes, but Brom & co. go, and so do Orcs."""
        named = seat.foe.members if seat.foe else self._named(seat)
        is_many = len(named) > 1 or bool(seat.foe and is_plural(seat.foe.name))
        return _PLURALS.get(singular, singular.removesuffix("s")) if is_many else singular

    def name_and_verb(self, seat: Seat, singular: str) -> str:
        return f"{self.name(seat)} {self.verb(seat, singular)}"

    def is_down(self, seat: Seat) -> bool:
        return seat.foe.is_down if seat.foe else all(map(self.game.is_down, self.members(seat)))

    @property
    def is_before_first_turn(self) -> bool:
        return self.encounter.is_in_play and self.encounter.is_opening and not self.encounter.is_opener_set

    def is_waiting(self, seat: Seat) -> bool:
        """Whether the seat, face up or back from holding, can take a turn. The acting seat can too."""
        encounter = self.encounter
        has_turn = seat.card is not None or seat.id == encounter.acting or seat.id in encounter.held
        is_ready = encounter.is_in_play and has_turn and not (seat.has_acted or seat.is_holding)
        return is_ready and not self.is_down(seat)

    def state(self, seat: Seat) -> State:
        if self.is_down(seat):
            return "down"
        if seat.is_surprised or seat.is_holding:
            return "holding" if seat.is_holding else "surprised"
        if self.is_waiting(seat):
            return "acting" if seat.id == self.encounter.acting else "waiting"
        if seat.card is None and not seat.has_acted:
            return "waiting" if self.encounter.is_lobby else "late"
        return "picking" if seat.id == self.encounter.picker and self.encounter.is_picking else "acted"

    def marks_on(self, ref: Ref) -> list[Mark]:
        """Returns someone's marks. A member bears its group's too."""
        lasting = self.party[ref.character].marks if ref.character in self.party else ()
        bearers = {ref, ref.group}
        return [*(mark for mark in self.encounter.marks if mark.bearer in bearers), *lasting]

    def in_card_order(self) -> list[Seat]:
        return sorted(self.seats, key=self._ranking, reverse=True)

    def waiting(self) -> list[Seat]:
        return sorted(filter(self.is_waiting, self.seats), key=self._ranking, reverse=True)

    def could_go_next(self) -> list[Seat]:
        return [seat for seat in self.waiting() if seat.id != self.encounter.acting]

    @property
    def last_picks_opener(self) -> bool:
        return self.table.rules.opener == "last-pick" and self.game.hands_off

    def could_open(self) -> list[Seat]:
        """Returns those whom the round's last actor may pick to open the next, if there is a choice now."""
        if not (self.last_picks_opener and self.encounter.is_in_play) or self.could_go_next():
            return []
        up = [seat for seat in self.in_card_order() if not self.is_down(seat)]
        return up if self.on_turn in up and len({seat.head for seat in up}) > 1 else []

    def holders_of(self, move: Move) -> list[Seat]:
        return [seat for seat in self.seats if not self.is_down(seat) and move.is_open(self, seat)]

    def holders_of_late_moves(self) -> list[Seat]:
        """Returns the seats that could still do something after the round's last turn."""
        late = [move for move in self.game.moves.values() if move.outlasts_turns]
        return list({seat.id: seat for move in late for seat in self.holders_of(move)}.values())

    def _ranking(self, seat: Seat) -> tuple[int, ...]:
        if seat.card is None:
            return ()
        holders: Sequence[Holder] = [seat.foe] if seat.foe else self._named(seat)
        return self.game.ranking(seat.card, holders)

    def changed(self, **fields: Unpack[_Changes]) -> "Fight":
        """Returns the fight with these fields of its encounter changed."""
        return replace(self, encounter=replace(self.encounter, **fields))

    def with_seat(self, seat: Seat) -> "Fight":
        return self.changed(seats=tuple(seat if other.id == seat.id else other for other in self.seats))

    def with_foe(self, head: int, foe: Foe) -> "Fight":
        return self.changed(
            seats=tuple(replace(seat, foe=foe) if seat.head == head else seat for seat in self.seats)
        )

    def free_id(self) -> Id:
        """Returns an id for a question that is about no roll. All such are numbered under step 0."""
        return 0, max((owed.number + 1 for owed in self.owed if owed.step == 0), default=0)

    def with_owed(self, owed: Owed) -> "Fight":
        """Keeps a question, in place of any with the same id."""
        return replace(self, owed=tuple(({each.id: each for each in self.owed} | {owed.id: owed}).values()))

    def without_owed(self, *ids: Id) -> "Fight":
        """Drops these questions, and the rolls that wait for them."""
        owed = tuple(each for each in self.owed if each.id not in ids)
        return replace(self, owed=owed).without_rolls(lambda each: each.is_waiting and each.id in ids)

    def with_roll(self, roll: OpenRoll) -> "Fight":
        """Keeps a roll, in place of any with the same id."""
        by_id = {each.id: each for each in self.rolls} | {roll.id: roll}
        return replace(self, rolls=tuple(by_id[id_] for id_ in sorted(by_id)))

    def without_rolls(self, is_unwanted: Callable[[OpenRoll], bool]) -> "Fight":
        rolls = tuple(each for each in self.rolls if not is_unwanted(each))
        return self if len(rolls) == len(self.rolls) else replace(self, rolls=rolls)

    def with_events(self, *events: Event) -> "Fight":
        return replace(self, events=self.events + events)

    def with_character(self, character: Character, *events: Event) -> "Fight":
        return replace(self, party={**self.party, character.id: character}, events=self.events + events)

    def tell(self, text: str, *seats: Seat) -> "Fight":
        about = [member for seat in seats for member in self.members(seat)]
        return self.with_events(event(text, *about))
