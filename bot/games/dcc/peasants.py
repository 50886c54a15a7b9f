"""Rolling up a level-0 character for a funnel."""

from collections.abc import Callable
from typing import NamedTuple

from bot.games.dcc.sheet import SAVE_NAMES, SAVE_OF, SCORES, modifier
from bot.games.dcc.weapons import Weapon
from bot.rules.dice import Die
from bot.rules.game.edits import Edit


class Trade(NamedTuple):
    occupation: str
    weapon: str
    damage: int  # the sides of its die


class Peasant(NamedTuple):
    sheet: Edit
    copper: int


TRADES = (
    Trade("Bell ringer", "Clapper", 4),
    Trade("Charcoal burner", "Hatchet", 6),
    Trade("Crow scarer", "Sling", 4),
    Trade("Drover", "Goad", 4),
    Trade("Eel catcher", "Eel fork", 6),
    Trade("Ferry hand", "Boathook", 6),
    Trade("Goose keeper", "Crook", 4),
    Trade("Hedge layer", "Billhook", 6),
    Trade("Lamplighter", "Pole", 4),
    Trade("Mole catcher", "Spade", 4),
    Trade("Peat cutter", "Peat iron", 6),
    Trade("Pie seller", "Rolling pin", 4),
    Trade("Poacher", "Shortbow", 6),
    Trade("Quarry hand", "Sledge", 8),
    Trade("Reaper", "Scythe", 8),
    Trade("Salt boiler", "Rake", 4),
    Trade("Thatcher", "Knife", 4),
    Trade("Toll keeper", "Cudgel", 4),
    Trade("Washer", "Paddle", 4),
    Trade("Well digger", "Mattock", 6),
)
_NAMES = (
    "Aldith Baldo Bett Cuddy Dob Edda Elric Fulk Gib Godith Hamo Hawis Ibb Ivo Jory Joss Kenna Lambert "
    "Lettice Mabs Maud Nib Noll Odo Osanna Perkin Piers Quenna Rafe Rohese Sib Sim Tibby Tolly Udo Una "
    "Wat Wilmot Wymark Ysolt"
)


def roll_peasant(die: Die, is_free: Callable[[str], bool]) -> Peasant:
    """Rolls six scores in order, hit points, a trade and a purse. The name is a free one, while any is."""
    scores = {name: sum(die(6) for _ in range(3)) for name in (*SCORES, "Luck")}
    bonus = {name: modifier(score) for name, score in scores.items()}
    hit_points = max(1, die(4) + bonus["Stamina"])
    copper = sum(die(12) for _ in range(5))
    trade = TRADES[die(len(TRADES)) - 1]
    names = list(filter(is_free, _NAMES.split())) or [trade.occupation]
    values = {
        "class": trade.occupation,
        "level": "0",
        **{name.lower(): str(score) for name, score in scores.items()},
        "hp": str(hit_points),
        "ac": str(10 + bonus["Agility"]),
        **{SAVE_NAMES[save].lower(): f"{bonus[score]:+}" for score, save in SAVE_OF.items()},
        "attacks": _attack(trade, bonus["Strength"], bonus["Agility"]),
    }
    return Peasant(Edit(names[die(len(names)) - 1 if len(names) > 1 else 0], values), copper)


def _attack(trade: Trade, strength: int, agility: int) -> str:
    weapon = Weapon(trade.weapon, damage=f"1d{trade.damage}")
    return str(weapon.raised(agility) if weapon.is_missile else weapon.raised(strength, strength))
