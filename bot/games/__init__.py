"""The games. Listing one here offers it everywhere, and puts it through the contract test."""

from collections.abc import Sequence
from dataclasses import replace

from bot.games.any_game import ANY
from bot.games.boogie_knights import BOOGIE
from bot.games.dcc import DCC
from bot.games.savage_worlds import SAVAGE_WORLDS
from bot.games.ten_cards.dragonbane import DRAGONBANE
from bot.games.ten_cards.year_zero import YEAR_ZERO
from bot.rules.game.adjustments import find_known
from bot.rules.game.edits import Edit, kept_fields, put_edit
from bot.rules.game.fields import Known, SheetField, read_fields
from bot.rules.game.game import Game, Typed
from bot.rules.game.parts import Part
from bot.rules.model.characters import Character

# One table that uses everything: DCC's cards, and Boogie Knights' way of passing the turn.
BOTH = replace(
    DCC,
    key="both",
    title="Boogie Knights + DCC",
    parts=(*DCC.parts, *BOOGIE.parts),
    order=f"{DCC.order} The high card goes first.",
    hands_off=True,
    sample_party={
        name: {**typed, **BOOGIE.sample_party.get(name, {})} for name, typed in DCC.sample_party.items()
    },
)

GAMES = {game.key: game for game in (BOOGIE, DCC, BOTH, SAVAGE_WORLDS, DRAGONBANE, YEAR_ZERO, ANY)}

MOVES = {key: move for game in GAMES.values() for key, move in game.moves.items()}
PARTS = tuple(dict.fromkeys(part for game in GAMES.values() for part in game.parts))
FIELDS = tuple(dict.fromkeys(field for game in GAMES.values() for field in game.fields))
USUAL = BOTH  # what a file is read as where neither it nor a table says otherwise


def idle_rules(game: Game) -> set[str]:
    """Returns the house rules that only other games have."""
    return {name for each in GAMES.values() for name in each.house_rules} - game.house_rules


def fields_for(game: Game | None) -> tuple[SheetField, ...]:
    """Returns the game's fields and then every other game's, whose values a character keeps too."""
    return (*game.fields, *FIELDS) if game else FIELDS


def apply_edit(before: Character, edit: Edit, game: Game | None, *, is_exact: bool = False) -> Character:
    """Returns the character with all that the edit says, or refuses a bad value.

    The game works out what follows from it, unless it `is_exact`, as the export of a whole table is.
    """
    after = put_edit(before, edit, fields_for(game))
    if after.marks != before.marks:
        after = with_meanings(after, game)
    for part in () if is_exact else game.parts if game else PARTS:
        after = part.after_edit(before, edit, after)
    return after


def with_meanings(character: Character, game: Game | None) -> Character:
    """Gives each lasting mark this game's condition, and the meaning that any game reads in its words."""
    games, marks = (game, *GAMES.values()) if game else tuple(GAMES.values()), []
    for mark in character.marks:
        meaning = next(filter(None, (each.read_mark(mark.text) for each in games)), None)
        known = find_known(mark.text, game.known_marks) if game else None
        marks.append(replace(mark, meaning=meaning, condition=known.name if known else ""))
    return replace(character, marks=tuple(marks))


def with_typed(edit: Edit, typed: Typed, game: Game | None, known: Known | None = None) -> Edit:
    """Adds options to the edit, each as this game reads it, or else as the first with a use for it does."""
    fields = fields_for(game)
    chosen = [next(field for field in fields if field.option == option) for option in typed]
    written = [(field.key, str(value)) for field, value in zip(chosen, typed.values(), strict=True)]
    readable = (*kept_fields(fields).values(), *chosen)
    return edit.with_values(read_fields(readable, written, {**(known or {}), **edit.values}))


def implied_game(edits: Sequence[Edit]) -> str | None:
    return game_with({part for part in PARTS if any(map(part.is_implied_by, edits))})


def game_with(needed: set[Part]) -> str | None:
    """Returns the key of the smallest game that has all these parts."""
    fitting = [game for game in GAMES.values() if needed and needed <= set(game.parts)]
    return min(fitting, key=lambda game: len(game.parts)).key if fitting else None
