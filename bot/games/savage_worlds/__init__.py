"""Savage Worlds: Aces first and Jokers wild, with Edges, Hold, Bennies, acing dice and Wounds."""

from bot.games.savage_worlds.action_cards import ActionCards, Hold, ranking
from bot.games.savage_worlds.bennies import BENNIES
from bot.games.savage_worlds.conditions import bearing_on
from bot.games.savage_worlds.recovery import Shaken, Soaking
from bot.games.savage_worlds.sheet import sheet_of
from bot.games.savage_worlds.trait_rolls import SavageNotation, TraitRolls
from bot.games.savage_worlds.wild_cards import WildCards, plight
from bot.games.savage_worlds.wounds import Toughness
from bot.rules.game.game import Game
from bot.rules.model.cards import JOKERS, PLAIN_DECK

SAVAGE_WORLDS = Game(
    key="savage-worlds",
    title="Savage Worlds",
    deck=PLAIN_DECK + JOKERS,
    ranking=ranking,
    order=(
        "Everyone gets a card each round. Jokers go first, then Aces; ties go by "
        "suit: spades, hearts, diamonds, clubs."
    ),
    parts=(WildCards(), Soaking(), Shaken(), ActionCards(), Hold(), BENNIES, TraitRolls()),
    notation=SavageNotation(),
    worse_than_down=plight,
    adjustments=bearing_on,
    harm=Toughness(),
    armor=lambda holder: sheet_of(holder).armor or 0,
    sample_party={
        "Mira": {
            "edges": "Quick",
            "parry": 6,
            "toughness": 5,
            "attacks": "Rapier d8 (d6+d4), Pistol d8 ranged (2d6)",
        },
        "Pip": {"edges": "Level Headed", "parry": 5, "toughness": 4, "attacks": "Sling d10 ranged (d4+d4)"},
        "Brom": {"parry": 7, "toughness": 8, "attacks": "Axe d10 (d10+d8, AP 1)"},
    },
    sample_foes=(
        "Thugs x3 (parry 5, toughness 5, Club d6 (d6+d4)), Baron (wild card, parry "
        "7, toughness 7 (1), Sabre d10 (d8+d6))"
    ),
)
