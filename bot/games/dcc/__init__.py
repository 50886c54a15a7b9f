"""Dungeon Crawl Classics with Luck cards: play counts down from Kings, and the cards give Luck."""

from collections.abc import Sequence

from bot.games.dcc.adventurers import Adventurers, Funnels, is_peasant
from bot.games.dcc.burning import LUCK, FleetingLuck, lowest_luck
from bot.games.dcc.conditions import from_hurt_scores, why_helpless
from bot.games.dcc.court_cards import CourtCards
from bot.games.dcc.dying import Dying, plight
from bot.games.dcc.levels import Levels
from bot.games.dcc.luck_cards import LuckCards
from bot.games.dcc.morale import Morale
from bot.games.dcc.named_rolls import NamedRolls, RollsByName
from bot.games.dcc.odds import odds_for
from bot.games.dcc.saves import SAVING_THROWS
from bot.games.dcc.scores import SCORE_TRACKS, HurtScores, Scores
from bot.games.dcc.sheet import sheet_of
from bot.games.dcc.spells import SPELLS, read_mark
from bot.games.dcc.weapon_attacks import Crits, dice_for_actions
from bot.rules.game.game import Game
from bot.rules.model.cards import JOKERS, PLAIN_DECK, SUITS, Card
from bot.rules.model.holders import Holder


def kings_high(card: Card, holders: Sequence[Holder] = ()) -> tuple[int, ...]:
    return (card.rank, max((sheet_of(each).agility for each in holders), default=10), -SUITS.index(card.suit))


DCC = Game(
    key="dcc",
    title="DCC Luck cards",
    short_title="DCC",
    deck=PLAIN_DECK + JOKERS,
    ranking=kings_high,
    order="Everyone gets a card each round. King is high and Ace low; ties go to the higher Agility.",
    sheet_source="Purple Sorcerer text or JSON",
    max_seats=48,  # with two Jokers and four bonus cards, the whole deck
    notation=RollsByName(),
    score_tracks=SCORE_TRACKS,
    action_dice=dice_for_actions,
    aims={"lowest Luck": lowest_luck},
    read_mark=read_mark,
    worse_than_down=plight,
    adjustments=from_hurt_scores,
    why_helpless=why_helpless,
    has_rest=True,
    odds=odds_for,
    shows_full_tracks=is_peasant,
    parts=(
        Adventurers(),
        Scores(),
        NamedRolls(),
        LuckCards(),
        CourtCards(),
        LUCK,
        FleetingLuck(),
        Crits(),
        SPELLS,
        SAVING_THROWS,
        HurtScores(),
        Dying(),
        Morale(),
        Funnels(),
        Levels(),
    ),
    sample_party={
        "Mira": {
            "class": "thief",
            "level": 3,
            "agility": 15,
            "luck": 12,
            "hp": 14,
            "ac": 13,
            "attacks": "Dagger +3 (1d4+1), Sling +3 (1d4)",
            "sheet": "Str 10, Fort +1, Ref +3, Will +1, Crit d14/II, Fumble d8, Find Trap +5",
        },
        "Pip": {
            "class": "halfling",
            "level": 2,
            "agility": 13,
            "luck": 14,
            "hp": 11,
            "ac": 12,
            "attacks": "Short sword d16+2 (1d6), Dagger d16+2 (1d4)",
            "sheet": "Str 9, Fort +1, Ref +2, Will +1, Crit d8/III, Fumble d4",
        },
        "Brom": {
            "class": "warrior",
            "level": 3,
            "agility": 9,
            "luck": 9,
            "hp": 24,
            "ac": 15,
            "attacks": "Longsword d5+1 (1d8+1+deed)",
            "sheet": "Str 15, Fort +2, Ref +1, Will +1, Crit d16/IV, Fumble d12",
        },
        "Zed": {
            "class": "wizard",
            "level": 3,
            "agility": 11,
            "luck": 11,
            "hp": 10,
            "ac": 10,
            "attacks": "Staff +1 (1d4)",
            "sheet": "Str 11, Sta 12, Fort +1, Ref +1, Will +2, Crit d8/I, Fumble d4, Spell check +5; "
            "Spells: Sleep 1, Magic Missile 1, Scorching Ray 2",
        },
    },
    sample_foes="Goons x3 (ac 12, hp 4, atk club +1 (1d4)), Ogre (agi 8, ac 16, hp 22, atk slam +4 (1d6+2))",
)
