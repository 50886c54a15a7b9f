"""Whatever a game stores comes back as it was, from the document that really holds it."""

import dataclasses
import json
from collections.abc import Mapping
from types import UnionType
from typing import Literal, Union, get_args, get_origin, get_type_hints

import pytest
from pydantic import ValidationError

from bot.rules import dice
from bot.rules.game.open_rolls import LoneRoll, OpenRoll, Owed
from bot.rules.model.cards import Deck
from bot.rules.model.characters import Character
from bot.rules.model.encounter import Encounter, Seat, SeatState
from bot.rules.model.holders import Sheet
from bot.rules.model.marks import Mark, Meaning, Ref
from bot.rules.model.payloads import Payload
from bot.rules.model.rolls import Roll, Style
from bot.storage.documents import CHARACTER, ENCOUNTER, OWED, ROLLS
from tests.support.stacked import Stacked

THROW = dice.throw(dice.read_pool("2d6!kh1+3"), Stacked(dice=[4, 2]).die)
HOMES = {
    Sheet: (CHARACTER, lambda sheet: Character(1, 1, "Mira", sheets={sheet.key: sheet})),
    Meaning: (CHARACTER, lambda m: Character(1, 1, "Mira", marks=(Mark(Ref(1), "odd", meaning=m),))),
    SeatState: (ENCOUNTER, lambda state: Encounter(Deck(()), seats=(Seat(1, state=state),))),
    Style: (ROLLS, lambda style: (LoneRoll(step=1, at=1, roll=Roll(1, 1, THROW, style=style)),)),
    OpenRoll: (ROLLS, lambda roll: (roll,)),
    Owed: (OWED, lambda owed: (owed,)),
}


def kinds(base):
    """Returns the classes of a family that can be stored."""
    return ([base] if "key" in vars(base) else []) + [k for sub in base.__subclasses__() for k in kinds(sub)]


def example(hint, default=None):
    """Returns a value of this type in which nothing is at its default, as those are not written."""
    origin, args = get_origin(hint), get_args(hint)
    if origin in (Union, UnionType):
        return example(args[0])
    if origin is Literal:
        return next(each for each in args if each != default)
    if origin is tuple:
        return tuple(example(each) for each in args if each is not ...)
    if origin is Mapping:
        return {example(args[0]): example(args[1])}
    if hint in (
        plain := {bool: not default, int: 7, str: "é “7”", dice.Throw: THROW, dice.Term: THROW.parts[0].term}
    ):
        return plain[hint]
    if hint is Style:
        return example(kinds(Style)[0])
    hints = get_type_hints(hint)
    if dataclasses.is_dataclass(hint):
        return hint(**{f.name: example(hints[f.name], f.default) for f in dataclasses.fields(hint)})
    return hint(*map(example, hints.values()))


def stored(kind):
    codec, holding = next(home for base, home in HOMES.items() if issubclass(kind, base))
    return codec, holding(example(kind))


@pytest.mark.parametrize("kind", kinds(Payload))
def test_a_payload_comes_back_whole(kind):
    codec, document = stored(kind)
    assert repr(codec.load(codec.dump(document))) == repr(document)  # == passes over some fields and types


@pytest.mark.parametrize("kind", kinds(Payload))
@pytest.mark.parametrize("where", ["in it", "beside it"])
def test_a_stray_key_is_refused(kind, where):
    def spoil(read):
        if isinstance(read.get(kind.key), dict):
            (read[kind.key] if where == "in it" else read)["stray"] = {}
        return read

    codec, document = stored(kind)
    with pytest.raises(ValidationError, match="stray"):
        codec.load(json.dumps(json.loads(codec.dump(document), object_hook=spoil)))
