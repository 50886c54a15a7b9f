"""Characters, foes and fights for the tests, which build none by hand."""

from dataclasses import replace

from bot.games import GAMES
from bot.rules.game.fight import Fight, Table
from bot.rules.model.characters import Character
from bot.rules.model.deck import Deck
from bot.rules.model.encounter import Encounter
from bot.rules.model.foe_sheets import FoeSheet, checked_sheet, foe_from
from bot.rules.model.foes import Foe
from bot.rules.model.house_rules import HouseRules
from bot.rules.model.sheets import Sheet, filled_in
from bot.rules.model.tracks import Track
from bot.rules.play import dealing, seating
from tests.support.stacked import Stacked


def make_sheet(**values):
    return Sheet(**values)


def make_foe_sheet(*values, **more):
    return FoeSheet(*values, **more)


def blank_character(name, **values):
    return Character(**{"id": 1, "player": 1, "name": name} | values)


def hero(name="Mira", player=None, **sheet):
    number = int.from_bytes(name.encode())
    return filled_in(Character(number, player or number, name), make_sheet(**sheet))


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
    return foe_from(checked_sheet(FoeSheet(name, count, agility, tuple(hit_points), **more)), die=None)


def fallen_foe(name):
    return replace(make_foe(name), members=(Track(0, 4),))
