"""Characters, foes and fights for the tests, which build none by hand."""

from dataclasses import replace

from bot.games import GAMES, apply_edit
from bot.games.boogie_knights.fields import format_qualities
from bot.games.dcc.weapons import format_weapons
from bot.importers.exports import FoeRecord, read_foe_record
from bot.rules.game.edits import Edit
from bot.rules.game.fight import Fight, Table
from bot.rules.model.cards import Deck
from bot.rules.model.characters import Character
from bot.rules.model.encounter import Encounter
from bot.rules.model.foes import Foe, foes_from
from bot.rules.model.holders import HP, Track, dice_text
from bot.rules.model.house_rules import HouseRules
from bot.rules.play import dealing, seating
from tests.support.stacked import Stacked

_KEYS = {"class_name": "class", "base_luck": "max luck", "luck_die": "luck die", "hero_points": "hero points"}
_FORMATS = {
    "qualities": format_qualities,
    "attacks": format_weapons,
    "luck_die": lambda n: f"d{n}" if n else "",
}


def make_sheet(*, abilities=None, tracks=None, traits=None, points=None, **said):
    """Returns an edit. It also takes a game's fields, as in `luck=12` or `class_name="Thief"`."""
    own = {name: said.pop(name) for name in Edit.__dataclass_fields__ if name in said}
    values = {
        **{_KEYS.get(name, name): _FORMATS.get(name, str)(v) for name, v in said.items() if v is not None},
        **{name: dice_text(dice) for name, dice in (abilities or {}).items()},
        **{
            "hp" if name == HP else f"{name} hp": str(Track(*track)) for name, track in (tracks or {}).items()
        },
        **{key: str(value) for key, value in {**(traits or {}), **(points or {})}.items()},
    }
    return Edit(**own).with_values(values)


def make_foe_sheet(*values, **more):
    """Returns a foe's template, from the values that an export would give it."""
    return read_foe_record(FoeRecord(*values, **more))


def blank_character(name, *, id=1, player=1, **values):
    """Returns a character with exactly these values, and nothing that a game would work out from them."""
    own = {each: values.pop(each) for each in Character.__dataclass_fields__ if each in values}
    return replace(apply_edit(Character(id, player, name), make_sheet(**values), None, is_exact=True), **own)


def hero(name="Mira", player=None, **sheet):
    number = int.from_bytes(name.encode())
    return apply_edit(Character(number, player or number, name), make_sheet(**sheet), None)


def lobby(game, *entrants, **rules):
    table = Table(1, 1, GAMES[game], HouseRules(**rules), gms=(99,))
    return arrive(Fight(table, {}, Encounter(Deck(table.game.deck))), *entrants)


def arrive(fight, *entrants):
    for entrant in entrants:
        if isinstance(entrant, Foe):
            fight = seating.seat_foe(fight, entrant)
        else:
            character = hero(entrant) if isinstance(entrant, str) else entrant
            fight = seating.seat_characters(with_character(fight, character), [character])
    return fight


def with_character(fight, character):
    return Fight(fight.table, {**fight.party, character.id: character}, fight.encounter)


def deal(fight, cards, dice=(), surprised=()):
    chance = Stacked(cards, dice)
    fight = dealing.deal_round(fight, chance, [seat(fight, name).id for name in surprised])
    assert chance.is_used_up
    return fight


def settle(fight, cards="", dice=()):
    chance = Stacked(cards, dice)
    fight = dealing.settle(fight, chance)
    assert chance.is_used_up
    return fight


def seat(fight, name):
    return next(seat for seat in fight.seats if fight.name(seat) == name)


def character(fight, name="Mira"):
    return next(character for character in fight.party.values() if character.name == name)


def up(fight):
    return fight.acting and fight.name(fight.acting)


def order(fight):
    return [fight.name(seat) for seat in fight.in_card_order()]


def told(fight):
    return "\n".join(event.text for event in fight.events)


def every_card(fight):
    deck = fight.encounter.deck
    return sorted([*deck.cards, *deck.discards, *(card for seat in fight.seats for card in seat.cards)])


def make_foe(name, count=1, agility=10, hit_points=(), **more):
    return foes_from([make_foe_sheet(name, count, agility, tuple(hit_points), **more)], die=None)[0]


def fallen_foe(name):
    return replace(make_foe(name), members=(Track(0, 4),))
