"""DCC's customs on a sheet and in a stat block: classes, levels, funnels, Luck and a foe's numbers."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from bot.games.dcc import scores
from bot.games.dcc.fields import AC, ATTACKS, BASE_LUCK, CLASS, LEVEL, LUCK_SCORE
from bot.games.dcc.numbers import MAX_SPECIAL, checked_action_dice, checked_luck_die
from bot.games.dcc.sheet import MAX_SCORE, DccSheet, Save
from bot.games.dcc.weapons import (
    MAX_BONUS,
    MAX_EFFECT,
    MAX_WEAPON_NAME,
    MAX_WEAPONS,
    Weapon,
    checked_ac,
    checked_weapons,
    read_weapon,
)
from bot.importers.values import (
    Caveats,
    FoeCaveats,
    Values,
    is_blank,
    join_with_slash,
    normalise,
    read_current_and_max,
    read_number,
    word_set,
)
from bot.rules.game.belongings import ALIGNMENT
from bot.rules.game.edits import Edit
from bot.rules.game.fields import Shape, Written
from bot.rules.model.holders import HP, Dice, Track
from bot.rules.names import listed, quoted, shortened, split_outside
from bot.rules.refusal import Refusal, within

FUNNEL = "Taken as level 0, for having an occupation and no class or level: {}."
TWO_LEVELS = "The class gives another level, which I left out: {}."
# Foes and pets have these too, so they never mark a header or a sheet's start. weapons.py reads them.
READ_APART = frozenset((AC.key, ATTACKS.key))
# Known so that they end the value before them, and aren't taken for names. A game's field comes first.
PASSED_OVER = {
    "strength": (Shape.NUMBER, "strength, str"),
    "race": (Shape.WORDS, "race, species, ancestry"),
    "other number": (
        Shape.NUMBER,
        "stamina, sta, stam, stm, personality, per, pers, prs, intelligence, int, intel, "
        "xp, exp, experience, init, initiative, speed, spd, move, mv, age, fort, fortitude, ref, reflex, "
        "will, willpower, cp, sp, gp, hd, caster level, spell level, max spell level, next level, "
        "next lvl, xp next level, xp next lvl, xp to next level, "
        "luck mod, luck modifier, agility mod, agility modifier, agi mod, dex, dexterity, con, wis, cha",
    ),
    "other words": (
        Shape.WORDS,
        "alignment, align, gender, sex, pronouns, title, player, player name, played by, deity, patron",
    ),
    "other list": (
        Shape.LIST,
        "equipment, gear, items, item, inventory, possessions, trade good, trade goods, money, funds, "
        "starting funds, wealth, treasure, coins, armor, armour, languages, attack, atk, sv, saves, "
        "saving throws, lucky sign, luck sign, lucky roll, luck roll, birth augur, birth auger, birth sign, "
        "augur, auger, skills, thief skills, class abilities, class features",
    ),
    "other prose": (
        Shape.PROSE,
        "notes, note, background, backstory, description, appearance, spells, spells known, special, "
        "traits, familiar, pet, mount, animal, companion, henchman, hireling",
    ),
}
# The first line of Purple Sorcerer's text.
GENERATED = re.compile(
    r"""
    (?P<funnel> 0.?level ) \s++ (?=occupation\s*+:)  # 0-level Occupation: Cooper
    | (?P<alignment>lawful|neutral|chaotic) \s++ (?P<class> [^():]{1,40} )  # Neutral Thief (3rd level)
      \( (?P<level>[0-9]{1,3}) (?:st|nd|rd|th)? [\s-]level \) \.?$
    """,
    re.VERBOSE | re.IGNORECASE,
)
# A birth augur with its roll in front, as in "Luck Score: 12 - The bull".
NUMBERED_AUGUR = re.compile(r"luck score\W*+[0-9]++[ .:)–—-]++[a-z]{3}", re.IGNORECASE)
TELLING_SCORES = frozenset(("strength", "agility", "luck"))  # a sheet has each once, and near its top
GENERATED_SCORES = {"agility": "Agility", "luck": "Luck"}  # which Purple Sorcerer never leaves out
SELF_CONTAINED = ("level", "agility", "luck", "hp")  # each can be checked with no other value
FOES_ACTION_DICE = (20,)  # unless others are given
_SPECIAL_ATTACK = re.compile(
    r"""
    (?! immun | no\  | hold | resist )
    (?P<name> (?:[a-z]{2,12}\ )? (?P<what> breath|gaze ) (?:\ weapon|\ attack)? ) (?: \ ?[(:] | $ )
    """,
    re.VERBOSE | re.IGNORECASE,
)
_AGILITY_BY_INIT = {-3: 3, -2: 5, -1: 8, 0: 10, 1: 13, 2: 16, 3: 18}
CLASSES = word_set(
    """cleric thief warrior wizard dwarf elf halfling fighter rogue mage paladin ranger bard druid monk
    barbarian"""
)
DEMI_HUMANS = frozenset(("dwarf", "elf", "halfling"))
_PEOPLES = DEMI_HUMANS | {"dwarven", "dwarvish", "elven", "elvish", "human"}
# The last word of each, since "parsnip farmer" and "guild beggar" come in many kinds.
_TRADES = word_set(
    """alchemist apothecarist apprentice armorer armourer artisan artist assistant astrologer baker barber
    barrister beadle beekeeper beggar blacksmith butcher cheesemaker chest-maker cobbler collector
    cooper costermonger cutpurse digger dyer falconer farmer fisherman forester fortune-teller
    fortuneteller gambler glassblower glovemaker gongfarmer gravedigger guard haberdasher healer
    herbalist herder hunter jester jeweler jeweller locksmith maker mariner mendicant mercenary merchant
    miller miner minstrel moneylender mushroom-farmer navigator noble orphan ostler outlaw peasant
    rat-catcher ratcatcher ropemaker sage scribe servant shaman shepherd slave smuggler soldier
    squire stonemason teller tinker trader trainer trapper urchin vagrant wainwright weaver woodcutter"""
)
_KINDS = word_set(
    """animal caravan chicken confidence corn ditch fortune grave guild indentured mushroom onion parsnip
    potato radish rice rope rutabaga tax turnip wheat wizard's wizard’s"""
)
_WORDS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_ORDINALS = ["zeroth", "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"]
_NUMBER = rf"[0-9]{{1,3}}|{'|'.join(_WORDS)}"
_ORDINAL = "|".join(_ORDINALS)
_LABEL = r"(?:level|lvl|lev|lv)\.?"
_LEVEL = re.compile(
    rf"""
    (?<![\w+-])
    (?: (?P<ordinal> [0-9]{{1,3}}(?:st|nd|rd|th) | {_ORDINAL} | 0 | zero ) [ -]? {_LABEL}  # 3rd-level
      | {_LABEL} [ :-]{{0,2}} (?P<after> {_NUMBER} )  # level 3
      | (?P<before> {_NUMBER} ) [ -]? {_LABEL} (?!\ ?[0-9])  # 3 lvl
    ) (?! [\w+] | [.,/-][0-9] )
    """,
    re.VERBOSE | re.IGNORECASE,
)
_BARE = rf"([0-9]{{1,2}}(?:st|nd|rd|th)?|{'|'.join(_WORDS + _ORDINALS)})"
_NUMBER_LAST = re.compile(r"[^\d]{1,40}?[ /,(:-]{1,3}(l?[0-9]{1,2})(?:st|nd|rd|th)?\)?", re.IGNORECASE)
_NUMBER_FIRST = re.compile(rf"l?{_BARE}(?=$|[ /,(]{{1,3}}(?:[^\W\d]|[0-9]++ ?xp))", re.IGNORECASE)


def without_level(text: str, filler: str = " ") -> tuple[str, str | None]:
    """Returns the rest of the text, and the level that it spells out as "3rd level", "Lvl 3" or the like."""
    match = _LEVEL.search(text)
    if not match:
        return text, None
    return text[: match.start()] + filler + text[match.end() :], _digits(match[match.lastindex or 0])


def class_and_level(text: str) -> tuple[str, str | None]:
    """Splits text into a class and a level. A bare number counts as the level."""
    rest, level = without_level(text)
    if level is None:
        if match := _NUMBER_LAST.fullmatch(text):
            rest, level = text[: match.start(1)], match[1].lstrip("Ll")
        elif (match := _NUMBER_FIRST.match(text)) and _is_level(match[1], text[match.end() :]):
            rest, level = text[match.end() :], _digits(match[1])
        else:
            return text, None
    return " ".join(re.sub(r"[(\[] *[)\]]", " ", rest).split()).strip(" /,(:;-–—"), level


def is_class(text: str) -> bool:
    *kinds, last = text.lower().split() or [""]
    return last in CLASSES and set(kinds) <= _PEOPLES


def is_occupation(text: str) -> bool:
    """Whether the text is a trade, such as "Elven forester", and not a name such as "Tom Miller"."""
    *kinds, last = text.lower().split() or [""]
    if kinds and kinds[0] in _PEOPLES:
        return not is_class(text) and len(kinds) <= 2 and "the" not in kinds
    return last in _TRADES and set(kinds) <= _KINDS


def _is_level(number: str, rest: str) -> bool:
    """Whether a leading number is a level. That of a "Second storey man" is not."""
    return number[0].isdigit() or not rest or is_class(rest)


def _digits(number: str) -> str:
    for words in (_WORDS, _ORDINALS):
        if number.lower() in words:
            return str(words.index(number.lower()))
    return number.lower().rstrip("stndrh")


def is_augur(key: str, text: str) -> bool:
    """Whether a value for Luck is a birth augur. The rulebook heads their table "Luck Score"."""
    return key == "luck" and bool(re.match(r"(?i)[a-z'’]++[ -][a-z]{2}|hawkeye|birdsong", text.strip()))


def generated_heading(first_line: re.Match[str]) -> dict[str, str]:
    """Returns the level, and any class, in a match of `GENERATED`."""
    return {"level": "0"} if first_line["funnel"] else {key: first_line[key] for key in ("class", "level")}


def generated_alignment(first_line: str) -> list[Written]:
    found = GENERATED.match(first_line)
    return [(ALIGNMENT.key, found["alignment"])] if found and found["alignment"] else []


def check_generated(values: Values) -> None:
    """Refuses a generated character that lacks something which the generator always prints."""
    if missing := [label for key, label in {**GENERATED_SCORES, "hp": HP}.items() if not values.get(key)]:
        raise Refusal(
            f"This character has no {listed(missing, 'or')}, so it may have been cut off. "
            "Copy all of it, or send a long party as a file."
        )


def use_race_as_class(race: str, values: dict[str, str]) -> None:
    """Gives a demi-human with a level and no class its race's class. A halfling's Luck has its own rules."""
    has_level = class_and_level(values.get("level", ""))[1] not in (None, "0")
    if race.lower() in DEMI_HUMANS and has_level and is_blank(values.get("class", "")):
        values["class"] = race


def fill_gaps(values: dict[str, str], who: str, caveats: Caveats, *, may_be_funnel: bool) -> None:
    """Tidies the class, and works out the level."""
    if not is_blank(written := values.pop("class", "")):
        values["class"] = unicodedata.normalize("NFKC", written)  # the rules look for "thief"
    settle_level(values, who, caveats)
    if may_be_funnel and "occupation" in values and not values.get("class") and "level" not in values:
        values["level"] = "0"
        caveats.add(FUNNEL, who)


def settle_level(values: dict[str, str], who: str, caveats: Caveats) -> None:
    """Separates the class and the level, either of which may be written with the other."""
    if "level" in values:
        rest, level = class_and_level(normalise(values["level"]))
        if level is not None and not re.search(r"(?<![0-9])[0-9]++(?! ?xp)", rest):
            class_name = class_and_level(values["level"])[0].partition("/")[0].strip()
            if is_class(class_name) or is_occupation(class_name):
                values.setdefault("class", class_name)
            values["level"] = level
    if "class" in values:
        values["class"], level = class_and_level(values["class"])
        if level is not None and values.setdefault("level", level).lstrip("0") != level.lstrip("0"):
            caveats.add(TWO_LEVELS, who)


def read_values(values: Values) -> dict[str, str | int | None]:
    """Returns the class, level, Agility, Luck and Luck die by field key, with None for any not given."""
    luck, base_luck = read_current_and_max("luck", "Luck", values)
    return {
        CLASS.key: values.get("class"),
        LEVEL.key: read_number("a level", values["level"]) if "level" in values else None,
        "agility": join_with_slash(read_current_and_max("agility", "Agility", values)),
        LUCK_SCORE.key: luck,
        BASE_LUCK.key: base_luck,
        "luck die": checked_luck_die(values["luck die"]) if "luck die" in values else None,
    }


def read_typed_weapons(typed: Values) -> dict[str, str]:
    """Returns the AC and attacks of the `sheet` option, or refuses them."""
    ac = {AC.key: str(read_number("AC", typed[AC.key]))} if AC.key in typed else {}
    return ac | ({ATTACKS.key: ATTACKS.check(typed[ATTACKS.key])} if ATTACKS.key in typed else {})


def without_class_at_level_0(edit: Edit) -> Edit:
    """Turns a level-0 character's class into its occupation. "Halfling trader" is not the halfling class."""
    if edit.values.get(LEVEL.key) != "0":
        return edit
    occupation = edit.occupation or edit.values.get(CLASS.key) or None
    return replace(edit, occupation=occupation).with_values({CLASS.key: ""})


@dataclass(slots=True)
class FoeNumbers:
    """A foe's DCC numbers while they are being read. None means that one was not given."""

    agility: int | None = None
    init: int | None = None
    ac: int | None = None
    attacks: list[str] | None = None  # as written
    action_dice: Dice | None = None
    saves: dict[Save, int] = field(default_factory=dict)
    special: str = ""

    def sheet(self, caveats: FoeCaveats, *, is_copied: bool) -> DccSheet:
        """Returns the checked sheet. An attack that can't be read is refused, unless it was copied."""
        texts = self.attacks or []
        attacks = _readable_attacks(texts, caveats) if is_copied else tuple(map(read_weapon, texts))
        attacks += _special_attacks(self.special, attacks)[: MAX_WEAPONS - len(attacks)]
        if len(self.special) > MAX_SPECIAL:
            caveats.note(f"the special text was cut to {MAX_SPECIAL} characters.")
        sheet = DccSheet(
            ac=self.ac,
            attacks=attacks,
            action_dice=self.action_dice or FOES_ACTION_DICE,
            saves=self.saves,
            special=shortened(self.special, MAX_SPECIAL),
        )
        from_init = _AGILITY_BY_INIT[max(-3, min(3, self.init or 0))]
        return check_foe_sheet(sheet, from_init if self.agility is None else self.agility)


def _special_attacks(special: str, given: Sequence[Weapon]) -> tuple[Weapon, ...]:
    """Returns a breath or a gaze that only the special text has."""
    said = " ".join(map(str, given)).lower()
    found = (_SPECIAL_ATTACK.match(each.strip()) for each in split_outside("[,;]", special[:MAX_SPECIAL]))
    names = {
        each["what"].lower(): each["name"] for each in found if each and each["what"].lower() not in said
    }
    return tuple(Weapon(name, rolls_to_hit=False) for name in names.values())


def check_foe_sheet(sheet: DccSheet, agility: int) -> DccSheet:
    """Returns a foe's sheet with this Agility, or refuses a number that is out of range."""
    within("Agility", agility, 1, MAX_SCORE)
    if sheet.ac is not None:
        checked_ac(sheet.ac)
    checked_weapons(sheet.attacks)
    for save, bonus in sheet.saves.items():
        within(f"A {save} save", bonus, -MAX_BONUS, MAX_BONUS)
    dice = () if sheet.action_dice == FOES_ACTION_DICE else checked_action_dice(sheet.action_dice)
    return replace(sheet, action_dice=dice).with_score("Agility", Track(agility, agility))


def _readable_attacks(texts: list[str], caveats: FoeCaveats) -> tuple[Weapon, ...]:
    weapons = []
    for text in texts[:MAX_WEAPONS]:
        with caveats.or_left_out(text):
            whole = read_weapon(text)
            weapons.append(cut_weapon(whole))
            if weapons[-1] != whole:
                caveats.note(f"shortened the text of the attack {quoted(weapons[-1].name)}.")
    if len(texts) > MAX_WEAPONS:
        caveats.note_omission(f"the attacks after the first {MAX_WEAPONS}.")
    return tuple(weapons)


def cut_weapon(weapon: Weapon) -> Weapon:
    """Returns the weapon with its name and its effect shortened to their limits."""

    def cut(text: str, limit: int) -> str:  # half a bracket would not read back
        return text if len(text) <= limit else shortened(re.sub(r"[()\[\]]", "", text), limit)

    return replace(weapon, name=cut(weapon.name, MAX_WEAPON_NAME), effect=cut(weapon.effect, MAX_EFFECT))


def from_foundry(sheet: Edit) -> Edit:
    """Takes out of an actor's totals what Foundry has worked into them for a hurt score."""
    return scores.at_full_scores(sheet, scores.TOTALS)
