"""Reading the lists of people and names that /deal takes."""

import re
from collections.abc import Mapping, Sequence
from typing import TypeVar

from bot.rules import names
from bot.rules.game.edits import Edit
from bot.rules.model.characters import MAX_CHARACTERS, Character
from bot.rules.model.encounter import Seat
from bot.rules.refusal import Refusal
from bot.service.commands.common import who
from bot.service.commands.common.characters import free_name, make_character
from bot.service.commands.common.who import MENTION
from bot.service.questions import CANCEL, Answer
from bot.service.step import Step

T = TypeVar("T")

MAX_LIST = 3000
MAX_UNKNOWN = 50  # names that are new or shortened: each is held against every name at the table


def named_players(
    step: Step, text: str, mentioned: Mapping[int, str], meant: Mapping[str, int]
) -> list[Character]:
    """Makes a default character for each person or name that has none. In `meant`, 0 is a new one."""
    known = who.by_name(step)
    index = names.Index(known)
    items = _items(text, index)
    spelt_out = {name for item in items if isinstance(item, str) for name, _ in index.matches(item)}
    # "Daniel, Dan" means two people, even if only Daniel has played before.
    others = [pair for pair in known if pair[0] not in spelt_out]
    chosen: list[Character] = []
    for item in items:
        if isinstance(item, int):
            chosen += _characters_for(step, item, mentioned)
        elif exact := index.matches(item):
            chosen.append(names.find(item, exact, "character"))
        elif who.is_keyword(step, item, who.PARTY):
            chosen += who.active_party(step)
        elif names.exact_matches(item, who.by_name(step)):  # made by this very list
            chosen.append(who.find_character(step, item))
        elif meant.get(item):
            chosen.append(who.find_character(step, meant[item]))
        elif item not in meant and (found := _find_near_name(item, others, meant)):
            chosen.append(found)
        else:
            chosen.append(make_character(step, Edit(name=item), step.call.user))
    return list({character.id: character for character in chosen}.values())


def surprised_seats(step: Step, text: str, mentioned: Mapping[int, str]) -> list[int]:
    fight = step.fight
    seats = []
    index = names.Index(who.seats_by_name(fight, _is_head))
    for item in _items(text, index):
        if isinstance(item, int):
            theirs = [seat for seat in fight.seats if any(c.player == item for c in fight.members(seat))]
            if not theirs:
                name = mentioned.get(item, "That player")
                raise Refusal(f"{name} has no seat. Leave them out of surprised.")
            seats += theirs
        elif who.is_keyword(step, item, who.PARTY):
            seats += [seat for seat in fight.seats if not seat.is_hostile]
        elif who.is_keyword(step, item, "foes"):
            seats += [seat for seat in fight.seats if seat.is_hostile]
        elif exact := index.matches(item):
            seats.append(names.find(item, exact, "seat"))
        else:
            seats.append(who.find_seat(step, item, _is_head))
    return list(dict.fromkeys(seat.id for seat in seats))


def _is_head(seat: Seat) -> bool:
    return not seat.twin_of


def _find_near_name(
    item: str, known: Sequence[tuple[str, Character]], meant: Mapping[str, int]
) -> Character | None:
    """Finds a shortened name, or asks about a slip, which must not make a character. None if plainly new."""
    partial = names.partial_matches(item, known)
    if len(partial) == 1 and not names.is_namesake(item, partial[0][0]):
        return partial[0][1]
    if not (near := partial or names.near_matches(item, known)):
        return None
    answers = [Answer(name, {"meant": {**meant, item: character.id}}) for name, character in near[:8]]
    new = Answer(f"A new character: {item}", {"meant": {**meant, item: 0}})
    raise who.which([*answers, new, CANCEL], f"Nobody is called {names.quoted(item)}. Whom do you mean?")


def _characters_for(step: Step, player: int, mentioned: Mapping[int, str]) -> list[Character]:
    if theirs := who.characters_of(step, player):
        return who.likeliest(step, theirs)
    if player not in mentioned:
        raise Refusal("One of those mentions is not a person in this server. Pick people from the @ list.")
    return [make_character(step, Edit(name=free_name(step, mentioned[player])), player)]


def _items(text: str, known: names.Index[T]) -> list[int | str]:
    """Splits a list into people's ids and typed names, in order, and each once."""
    if len(text) > MAX_LIST:
        raise Refusal(f"That list is over {MAX_LIST:,} characters long. Name fewer.")
    if known.matches(text):
        return [text]
    if re.search(r"<@&[0-9]+>|@(?:everyone|here)\b", text):
        raise Refusal("I can't see who is in a role or a channel. Mention the players one by one.")
    items: list[int | str] = []
    for at, part in enumerate(MENTION.split(text)):
        items += [int(part)] if at % 2 else _names(part, known)
    if not items:
        raise Refusal("That list names nobody. Mention the players, or give names with commas between.")
    items = list(dict.fromkeys(items))
    if len(items) > MAX_CHARACTERS:
        raise Refusal(f"That list has over {MAX_CHARACTERS} names. Name fewer, or say party.")
    if sum(isinstance(item, str) and not known.matches(item) for item in items) > MAX_UNKNOWN:
        raise Refusal(
            f"Over {MAX_UNKNOWN} of those names are new or shortened. "
            "Spell them out, or bring new characters with /character import."
        )
    return items


def _names(text: str, known: names.Index[T]) -> list[str]:
    pieces, found, at = text.split(","), [], 0
    while at < len(pieces):
        # A name may itself hold commas.
        sizes = range(min(len(pieces) - at, 6), 1, -1)
        size = next((n for n in sizes if known.has(",".join(pieces[at : at + n]))), 1)
        name, at = names.tidy(",".join(pieces[at : at + size])), at + size
        if known.has(name) or not all(map(known.has, name.split())):
            found.append(name)
        else:
            found += name.split()
    return [name for name in found if known.has(name) or name not in ("and", "&", "+", ";")]
