"""What the tests want to know of a character, a foe or a sheet. Only this knows where each is stored."""

from bot.games import FIELDS
from bot.games.boogie_knights.sheet import ABILITIES, HERO_POINTS, KnightSheet, track_of
from bot.games.dcc.sheet import DccSheet
from bot.rules.game.edits import Edit, put_values, values_of
from bot.rules.model.characters import Character
from bot.rules.model.holders import HP

STORED_FIELDS = {field.key: field for field in FIELDS if field.is_stored}


def _holder(who):
    """Returns a character or a foe as it is, and an edit as a character that has only what it says."""
    return put_values(Character(0, 0, ""), who.values, FIELDS) if isinstance(who, Edit) else who


def _if_said(who, key, value):
    return None if isinstance(who, Edit) and key not in who.values else value


def dcc(who):
    return DccSheet.of(_holder(who))


def class_name(who):
    return _if_said(who, "class", dcc(who).class_name)


def level(who):
    return _if_said(who, "level", dcc(who).level)


def agility(who):
    return _if_said(who, "agility", dcc(who).agility)


def ac(who):
    return dcc(who).ac


def attacks(who):
    return _if_said(who, "attacks", dcc(who).attacks)


def luck(who):
    return _if_said(who, "luck", dcc(who).luck and dcc(who).luck.current)


def base_luck(who):
    return _if_said(who, "max luck", dcc(who).luck and dcc(who).luck.max)


def luck_die(who):
    return dcc(who).luck_die


def hero_points(who):
    return _if_said(who, HERO_POINTS.name, HERO_POINTS.of(_holder(who)))


def bennies(who):
    return _holder(who).counters.get("Bennies", 3)


def wounds(who):
    return _holder(who).counters.get("Wounds", 0)


def track(who, name):
    """Returns the current value and the maximum of HP, Kung-Fu, Brains or Cool."""
    return tracks(who)[name]


def tracks(who):
    if isinstance(who, Edit):
        return _holder(who).tracks
    return {name: track_of(who, name) for name in ABILITIES} | dict(who.tracks)


def hit_points(who):
    return track(who, HP).current


def max_hit_points(who):
    return track(who, HP).max if HP in tracks(who) else None


def members(foe):
    """Returns each member's current and maximum hit points."""
    return foe.members


def abilities(who):
    """Returns the sizes of the dice of Kung-Fu, Brains and Cool. Only a character has those not given."""
    sheet = KnightSheet.of(_holder(who))
    return sheet.abilities if isinstance(who, Character) else sheet.given


def qualities(who):
    return _if_said(who, "qualities", KnightSheet.of(_holder(who)).qualities)


def trait(who, key):
    """Returns one of a game's own values as text, or None."""
    return traits(who).get(key)


def traits(who):
    """Returns all of the games' own values that are set, as text. Points and the note are not among them."""
    own = (each for each in STORED_FIELDS.values() if each.key != "note")
    fields = [each for each in own if each.kind != "points" and not each.is_fixed]
    return values_of(_holder(who), fields)


def owed(step):
    """Returns the answers that a channel waits for."""
    return step.owed


def open_attacks(fight):
    return fight.swings
