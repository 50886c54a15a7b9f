"""What people might type and tap, at random. It reads Discord's own JSON, so a new command is played too."""

from collections import Counter

TEXT, NUMBER, YES_OR_NO, PERSON, FILE = 3, 4, 5, 6, 11
TEXT_BOX, PERSON_MENU, CHECKBOX = 4, 5, 23

_ODD = ["0", "-1", "99999999999", "*_`~|", "@everyone", "🎲" * 32, "é" * 33, "z," * 400, "#", "d0", "<@1>"]
_DICE = ["1", "3", "7", "30", "d6", "2d6+1"]
_ROLLS = ["d20", "d20+3", "2d6", "d8+d6", "d8!", "3#d20", "cool", "kung-fu + d6", "5d6", "d6!+2"]
_ROLLS += ["s8", "s6+2", "3e6", "2d6!t4", "12 boon", "3", "3a 2s 1g", "ref", "d20+str", "crit"]
_ROLLS += ["s8+d6 vs 6", "2d8t7", "12 adv", "4 + 2 stress", "3 skill d10", "d66", "4dF+1"]
_NEW_NAMES = ["Tom", "Mira", "Zed", "Room 3", "Orcs", "party", "Mira 2", "A, B", "🎲" * 32, "*Star*"]
_FOES = ["Rat", "Bats x4 (hp 2)", "Ogre (hp 9, ac 10)", "Imps x2", "Room 3", "Horde x30 (hp 1)"]
_FOES += [", ".join(f"Rat {letter}" for letter in "ABCDEFGHIJK")]  # too many for a button each
_FOES += ["Wyrm (hp 30, atk bite +9 (1d4 plus poison) or fiery breath (2d6, DC 14 Ref save for half))"] * 2
_FOES += ["Wolf (ally, hp 5)", "Porter (ally of Mira)"]
_SHEETS = ["name,hp,luck\nUna,4,9\nVic,3,12", "name,hp\nMira,7"]
# By a word of an option's name, or of a form's field. Any other gets some of everything.
_BY_WORD = {
    "amount": [*_DICE, "full"],
    "damage": [*_DICE, "1d4 Stamina"],
    "mark": ["prone", "asleep for 2 rounds, loses turns", "poisoned until cured"],
    "spell": ["Sleep", "Magic Missile", "Lay on hands", "Fly"],
    "burn": ["Str 1", "Str 2, Sta 1", "Agi 9"],
    "dc": ["5", "12", "25"],
    **dict.fromkeys(("strength", "stamina", "personality", "intelligence"), ("3", "12")),
    **dict.fromkeys(("fortitude", "reflex", "will"), ("+1", "-2")),
    "dice": _ROLLS,
    "pool": [*_ROLLS, "cool", "d8+d6", "kung-fu + d4", "brains"],
    "vs": ["Mira", "Pip", "Rat", "4", "12", "d6+d6", "under 45"],
    "bonus": ["2", "-2", "+1d", "d4", "10", "+1 charge", "backstab", "wild attack", "damage +1d4"],
    "what": [
        "stunned",
        "Bless +1",
        "Shaken",
        "Distracted",
        "Bound",
        "prone",
        "XP",
        "Arrows",
        "AC -2",
        "Defend",
        "Fatigue",
        "Bane -d4, damage +2",
    ],
    **dict.fromkeys(("by", "to"), ("1", "-1", "12", "60", "2d6", "-d4")),
    "part": [
        "Name: Zed\nHP: 3/9",
        "AC: 12",
        "Counters:\n- XP 60",
        "Wild Card: yes",
        "Attacks:\n- Axe +9 (1d8)",
    ],
    "note": ["for the king", "*" * 200],
    "nudge": ["1m", "2m", "off"],
    "suits": ["CDHS", "hearts, spades, clubs, diamonds", "♦♣♥♠"],
    "name": _NEW_NAMES,
    "class": ["thief", "halfling", "warrior", "wizard", "cleric"],
    "attacks": ["Axe +9 (1d8)", "Sword d8 (d8+d6)", "bite +3 (1d4 plus poison)"],
    "sheet": ["Str 13, Ref +2, Find Trap +4", "Spell check +3; Spells: Sleep 1", "Agi 9/12", "Vigor d8"],
    "qualities": ["Rodeo Clown d4", "none"],
    "edges": [
        "Quick",
        "Level Headed",
        "Tactician",
        "Hesitant",
        "Lightning Fast",
        "Veteran",
        "Draw Two",
        "Luck",
    ],
    **dict.fromkeys(("kung", "brains", "cool", "die"), ("d4", "d8", "d12")),
    **dict.fromkeys(("hp", "ac", "luck", "level", "agility", "points", "rounds"), ("1", "2", "8")),
    **dict.fromkeys(("parry", "toughness", "bennies"), ("2", "5")),
}
_OF_SOMEONE = ("who", "character", "target", "for", "players", "surprised")


def by_full_name(listing):
    """Each command's options, from the commands as they are registered."""
    found = {}
    for top in listing:
        children = [option for option in top["options"] if option["type"] == 1]
        found |= {f"{top['name']} {c['name']}": c["options"] for c in children} or {
            top["name"]: top["options"]
        }
    return found


def house_rules_for(game, rng):
    """Some way of setting each of the house rules that shape the game's turns, as /table rules takes it."""
    ways = {
        "order": ["hand-off", "hand-off", "countdown"],
        "opener": ["high-card", "last-pick"],
        "ace": ["high", "low"],
        "first": ["highest", "lowest"],
        "suits": _BY_WORD["suits"],
        "jokers": ["on", "off"],
        "redeal": ["round", "fight"],
        "points": ["Grit 3", "Grit 1", "*Fate* 2", "off"],
        "points-refill": ["never", "fight", "night"],
    }
    return {name: rng.choice(ways[name]) for name in ways if name.replace("-", "_") in game.house_rules}


def action_of(control):
    return control["custom_id"].split(":")[1]


class Whims:
    def __init__(self, rng, game, people):
        self.rng, self.game, self.people = rng, game, people
        self.names = list(game.sample_party)  # of those at the table, as far as is known
        self.tried = Counter()

    def least_tried(self, choices, key=str):
        """Or a rare button would hardly ever be pressed."""
        chosen = min(choices, key=lambda each: (self.tried[key(each)] + 1) * self.rng.random())
        self.tried[key(chosen)] += 1
        return chosen

    def options(self, offered):
        share = min(0.4, 1.5 / max(len(offered), 1))
        given = [option for option in offered if option.get("required") or self.rng.random() < share]
        return {option["name"]: self._value(option) for option in given}

    def form(self, modal):
        return {
            line["component"]["custom_id"]: self._input(line["component"]) for line in modal["components"]
        }

    def _value(self, option):
        rng, kind = self.rng, option["type"]
        if option.get("choices"):
            return rng.choice(option["choices"])["value"]
        if kind == NUMBER:
            low, high = option.get("min_value", -(2**53)), option.get("max_value", 2**53)
            return rng.choice([low, high, *(min(max(n, low), high) for n in (1, 1, 2, 3, 8))])
        if kind == FILE:
            return "notes.txt", rng.choice([*_SHEETS, self.game.sample_foes, "\0"]).encode()
        if kind == PERSON:
            return rng.choice(self.people)
        return (
            rng.random() < 0.5
            if kind == YES_OR_NO
            else self._text(option["name"])[: option.get("max_length")]
        )

    def _input(self, control):
        rng = self.rng
        if control["type"] == CHECKBOX:
            return rng.random() < 0.3
        if control["type"] == PERSON_MENU:
            return [rng.choice(self.people)]
        is_left = rng.random() < 0.7
        if control["type"] == TEXT_BOX:
            as_it_is = control.get("value") or ""
            may_stay = as_it_is or not control.get("required")
            return as_it_is if is_left and may_stay else self._text(control["custom_id"])
        values = [option["value"] for option in control["options"]]
        as_it_is = [option["value"] for option in control["options"] if option.get("default")]
        if is_left and (as_it_is or not control.get("required")):
            return as_it_is
        return rng.sample(values, rng.randint(1, min(3, control.get("max_values", 1))))

    def _text(self, name):
        rng, words = self.rng, name.replace("_", "-").split("-")
        if rng.random() < 0.04:
            return rng.choice(_ODD)
        one, other = rng.choice(self.names), rng.choice(self.names)
        if name in _OF_SOMEONE:
            many = [f"{one}, {other}", f"all {one}", f"{one} 2", f"{one} 1-2", "party", "foes", "dead", "gm"]
            return one if rng.random() < 0.75 else rng.choice(many)
        special = {
            "foes": [*_FOES, *[self.game.sample_foes] * 3],
            "weapon": ["Club +1 (1d4)", "Club d8 (2d6)"],
            "with": [one, one, "Club +1 (1d4)", "kung-fu", "Club d8 (2d6)"],
            "text": [*_SHEETS, *_FOES],
        }
        known = next(filter(None, map((_BY_WORD | special).get, words)), None)
        return rng.choice(known or [one, *_DICE, *_ROLLS[:3], *_FOES[:2], *_SHEETS])
