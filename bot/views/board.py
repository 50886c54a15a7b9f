"""The board: a line a seat, whose turn it is, and its picture with alt text."""

import logging
from collections.abc import Callable, Iterator, Mapping
from itertools import groupby

import discord

from bot.rules.game.fight import Fight
from bot.rules.game.open_rolls import Owed
from bot.rules.model import house_rules
from bot.rules.model.characters import Character
from bot.rules.model.encounter import Seat
from bot.rules.model.foes import Foe
from bot.rules.model.marks import Ref
from bot.rules.names import counted, listed
from bot.rules.play import marking, owing, waits
from bot.service.outcome import Board
from bot.service.taps import asks_who_is_next
from bot.views import picture
from bot.views.post import FELT, File
from bot.views.text import MAX_DESCRIPTION, length, mention, plain, truncate

log = logging.getLogger(__name__)

_SUITS = {"♣": "clubs", "♦": "diamonds", "♠": "spades", "♥": "hearts"}
_RANKS = {1: "Ace", 11: "Jack", 12: "Queen", 13: "King"}
_SIDELINED = {"down": "down", "surprised": "surprised", "holding": "on Hold", "late": "in from the next deal"}
_STATES = _SIDELINED | {"acted": "face down", "picking": "face down"}
_MAX_ALT = 1024
PICTURE = "table.png"


def board_embed(
    fight: Fight, since: int | None = None, people: Mapping[int, str] | None = None
) -> discord.Embed:
    encounter = fight.encounter
    title = "Lobby" if encounter.is_lobby else f"Round {encounter.round}"
    embed = discord.Embed(title=f"{title} is over" if encounter.is_round_over else title, colour=FELT)
    embed.description = _seat_lines(fight, since, people or {}) or "Nobody is seated yet."
    if encounter.is_lobby:
        chores = owing.in_words(fight, owing.chores(fight))
        return embed.set_footer(text=f"Still to do: {chores}") if chores else embed
    # The footer is what stands next to the buttons.
    legends = filter(None, (part.legend(fight) for part in fight.shown.parts))
    deck = f"{counted(len(encounter.deck.cards), 'card')} left in the deck"
    owed = owing.in_words(fight, owing.still_open(fight))
    now = [f"Waiting: {owed}", _status_line(fight)] if owed else [_status_line(fight)]
    return embed.set_footer(text=" · ".join([*now, deck, *legends]))


def _status_line(fight: Fight, style: Callable[[str], str] = str) -> str:
    if waits.holding_up_the_deal(fight):
        return f"Waiting for {style(waits.in_words(fight, waits.on_turn(fight)))}"
    if fight.encounter.is_round_over:
        return "The GM deals next"
    seat = fight.on_turn
    name = style(fight.name(seat)) if seat else "The GM"
    pick = "who opens the next round" if fight.could_open() else "who is next"
    verb, rest = ("picks", pick) if fight.encounter.is_picking else ("is", "up")
    return f"{name} {fight.verb(seat, verb) if seat else verb} {rest}"


def turn_line(board: Board) -> tuple[str, tuple[int, ...]]:
    """Returns what the table is waiting for, and whom to ping for it."""
    fight, encounter = board.fight, board.fight.encounter
    if encounter.is_lobby:
        rules = "check the **House rules**, " if board.is_first_fight and fight.game.build else ""
        return f"Players: press **Join**. GM: {rules}**Add foes**, then **Deal**.", ()
    untold = [wait for wait in waits.on_turn(fight) if not (wait.kind == "deal" and board.is_by_gm)]
    pings = waits.waited_for(untold) if board.is_new_turn and fight.table.rules.pings else ()
    line = _status_line(fight, lambda name: f"**{plain(name)}**")
    line = f"{line}, {listed(map(mention, pings), most=50)}." if pings else f"{line}."
    if encounter.is_round_over:
        over = f"Round {encounter.round} is over."
        line = f"{over} {line}" if pings or waits.holding_up_the_deal(fight) else over
    return line, pings


def _seat_lines(fight: Fight, since: int | None, people: Mapping[int, str]) -> str:
    """Lists every seat. Short of room it sheds numbers, then moves and marks, then all notes."""
    seats = fight.in_card_order()
    pick = "opens the next round" if fight.could_open() else "goes next"
    hint = ["", f"*Done? Tap who {pick}.*"] if fight.acting and asks_who_is_next(fight) else []
    if since and fight.table.rules.nudge != house_rules.OFF and not fight.encounter.is_lobby:
        hint += ["", f"Waiting since <t:{since}:R>"]  # a footer would not show the time
    for detail in (3, 2, 1, 0):
        text = "\n".join([_seat_line(fight, seat, detail, people) for seat in seats] + hint)
        if length(text) <= MAX_DESCRIPTION:
            break
    return text


def _seat_line(fight: Fight, seat: Seat, detail: int, people: Mapping[int, str]) -> str:
    """Writes one seat. What is true of only some members gets lines of its own, which a phone won't wrap."""
    name = plain(seat.foe.title if seat.foe else fight.name(seat))
    notes = [note for kind in (_state, _moves, _numbers)[:detail] for note in kind(fight, seat)]
    notes = list(map(plain, notes))
    members = _members(fight, seat, detail) if detail > 1 and _size(seat) > 1 else []
    if seat.foe and len(members) == 1 and not notes:
        notes, members = list(map(plain, members)), []
    if detail and len(seat.characters) > 1:  # its name changes as its members fall
        player = fight.members(seat)[0].player
        notes.insert(0, f"{plain(people[player]) if player in people else mention(player)}'s")
    if detail and seat.foe and seat.foe.is_ally:
        notes.insert(0, plain(f"{friend.name}'s ally") if (friend := fight.friend_of(seat.foe)) else "ally")
    lines = [" · ".join([_head(fight, seat, name), *notes])]
    return "\n".join(lines + [f"↳ {plain(line)}" for line in members])


def _size(seat: Seat) -> int:
    return len(seat.foe.members if seat.foe else seat.characters)


def _head(fight: Fight, seat: Seat, name: str) -> str:
    card, state = plain(str(seat.card)), fight.state(seat)
    if seat.card is None:
        return {"acting": f"▶ **{name}**", "acted": f"✓ ~~{name}~~"}.get(state, f"– {name}")
    if state in ("acting", "picking"):
        return f"▶ **{card} {name}**" if state == "acting" else f"▶ ~~{card}~~ **{name}**"
    return f"✓ ~~{card} {name}~~" if state == "acted" or seat.has_acted else f"**{card}** {name}"


def _state(fight: Fight, seat: Seat) -> list[str]:
    state = fight.state(seat)
    if state == "down" and len(seat.characters) == 1:
        return [fight.game.plight(fight.members(seat)[0])]
    owed = (each for each in owing.still_open(fight) if _is_on(each.target, seat))
    notes = [_SIDELINED[state]] if state in _SIDELINED else []
    if fight.encounter.is_round_over and fight.encounter.opener == seat.id and fight.last_picks_opener:
        notes.append("opens the next round")
    return [*notes, *dict.fromkeys(map(_owed_note, owed))]


def _is_on(ref: Ref, seat: Seat) -> bool:
    return ref.character in seat.characters or ref.seat == seat.id


def _owed_note(owed: Owed) -> str:
    return f"⏳ GM {owed.deed}" if owed.is_gms else f"⏳ {owed.deed}"


def _moves(fight: Fight, seat: Seat) -> list[str]:
    """Returns what the card allows, and the whole seat's marks."""
    if fight.is_down(seat):
        return []
    marks = [
        m for m in marking.shown_on(fight, seat) if _size(seat) == 1 or (seat.foe and m.bearer.member is None)
    ]
    return [*(tag for part in fight.game.parts for tag in part.card_tags(seat)), *map(str, marks)]


def _numbers(fight: Fight, seat: Seat) -> list[str]:
    if fight.is_down(seat):
        return _points(fight, fight.members(seat)[0]) if len(seat.characters) == 1 else []
    if seat.foe:
        return [seat.foe.condition] if _size(seat) == 1 and seat.foe.condition else []
    if _size(seat) > 1:
        dead = sum(map(fight.game.is_dead, fight.members(seat)))
        return [f"{len(fight.standing(seat))} standing" + (f", {dead} dead" if dead else "")]
    return _own_numbers(fight, fight.members(seat)[0])


def _members(fight: Fight, seat: Seat, detail: int) -> list[str]:
    """Returns a line for each member of the seat that is up, and elsewhere for the fallen and the marked."""
    marks: dict[int, list[str]] = {}
    for mark in marking.shown_on(fight, seat):
        if mark.bearer.character or mark.bearer.member is not None:
            marks.setdefault(mark.bearer.place, []).append(str(mark))
    if seat.foe:
        return [] if seat.foe.is_down else _group_lines(seat.foe, marks, shows_wounds=detail > 2)
    lines, is_spelt_out = [], detail > 2 and seat == fight.acting
    for each in (each for each in fight.members(seat) if not fight.game.is_dead(each)):
        numbers = _own_numbers(fight, each) if is_spelt_out else []
        plight = fight.game.plight(each) if detail > 2 else ""
        notes = [*([plight, *_points(fight, each)] if plight else numbers), *marks.get(each.id, [])]
        lines += [" · ".join([each.name, *notes])] if notes or is_spelt_out else []
    return lines


def _group_lines(foe: Foe, marks: dict[int, list[str]], *, shows_wounds: bool) -> list[str]:
    """Returns a line for each set of members who stand alike: "#1–3, #5 hurt"."""
    alike: dict[str, list[int]] = {}
    for index in range(len(foe.members)):
        word = foe.condition_of(index) if shows_wounds else "unhurt"
        if notes := [*([] if word == "unhurt" else [word]), *marks.get(index, [])]:
            alike.setdefault(", ".join(notes), []).append(index + 1)
    return [f"{', '.join(_ranges(numbers))} {notes}" for notes, numbers in alike.items()]


def _ranges(numbers: list[int]) -> Iterator[str]:
    for _, run in groupby(enumerate(numbers), key=lambda pair: pair[1] - pair[0]):
        first, *rest = (number for _, number in run)
        yield f"#{first}–{rest[-1]}" if rest else f"#{first}"


def _points(fight: Fight, fallen: Character) -> list[str]:
    """Returns the points that someone who is down could still spend."""
    parts = (
        [] if fight.game.is_dead(fallen) else [each for each in fight.shown.parts if each.helps_the_fallen]
    )
    return [tag for part in parts for tag in part.character_tags(fallen, fight.table.rules)]


def _own_numbers(fight: Fight, character: Character) -> list[str]:
    parts, tracks = fight.shown.parts, fight.game.tracks(character)
    shows_all = not fight.table.rules.cards_only and fight.game.shows_full_tracks(character)
    return [
        *(tag for part in parts for tag in part.character_tags(character, fight.table.rules)),
        *(f"{name} {track}" for name, track in tracks.items() if shows_all or not track.is_full),
    ]


def board_picture(fight: Fight) -> File | None:
    """Draws the board. Returns None if it has no picture or drawing fails: the text is enough to play."""
    if not fight.table.rules.pictures or fight.encounter.is_lobby or not (places := _places(fight)):
        return None
    try:
        data = picture.draw_table(places, "" if fight.on_turn else _status_line(fight))
    except Exception:
        log.exception("Could not draw the table; the board goes out without its picture")
        return None
    return File(PICTURE, data, _alt_text(fight, places))


def _alt_text(fight: Fight, places: list[picture.Place]) -> str:
    cards = "; ".join(map(_describe_place, places))
    alt = f"The cards of round {fight.encounter.round}. {_status_line(fight)}. {cards}."
    return truncate(alt, _MAX_ALT)


def _places(fight: Fight) -> list[picture.Place]:
    return [
        picture.Place(
            fight.name(seat),
            seat.card,
            seat.tucked,
            fight.state(seat),
            is_foe=seat.is_hostile,
            marks=tuple(dict.fromkeys(mark.text for mark in marking.shown_on(fight, seat))),
        )
        for seat in fight.in_card_order()
    ]


def _describe_place(place: picture.Place) -> str:
    if place.card is None or place.state not in ("waiting", "acting"):
        return f"{place.name}: {_STATES.get(place.state, place.state)}"
    rank, suit = place.card
    card = f"{_RANKS.get(rank, rank)} of {_SUITS[suit]}" if suit in _SUITS else str(place.card)
    return f"{place.name}: {card}{', acting' if place.state == 'acting' else ''}"
