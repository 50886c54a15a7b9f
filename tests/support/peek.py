"""What the tests want to know of a character, a foe or a sheet. Only this knows where each is stored."""


def luck(who):
    return who.luck


def base_luck(who):
    return who.base_luck


def hero_points(who):
    return who.hero_points


def bennies(who):
    return who.points.get("Bennies", 3)


def wounds(who):
    return who.points.get("Wounds", 0)


def track(who, name):
    """Returns the current value and the maximum of HP, Kung-Fu, Brains or Cool."""
    return who.tracks[name]


def tracks(who):
    return who.tracks


def hit_points(who):
    return track(who, "HP").current


def members(foe):
    """Returns each member's current and maximum hit points."""
    return foe.members


def abilities(who):
    """Returns the sizes of the dice of Kung-Fu, Brains and Cool."""
    return who.abilities


def qualities(who):
    return who.qualities


def trait(who, key):
    """Returns one of a game's own values as text, or None."""
    return who.traits.get(key)


def traits(who):
    """Returns all of the games' own values that are set, as text."""
    return {key: text for key, text in who.traits.items() if text}


def owed(step):
    """Returns the answers that a channel waits for."""
    return step.owed


def open_attacks(fight):
    return fight.swings
