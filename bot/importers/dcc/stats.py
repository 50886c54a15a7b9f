"""Finding and reading the parts of a d20 stat block, which a list's brackets take too."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from bot.games.dcc.numbers import checked_action_dice
from bot.games.dcc.sheet import SAVE_NAMES
from bot.games.dcc.weapons import checked_ac, weapon_texts
from bot.importers import boogie_knights
from bot.importers.foes import EXAMPLE, Draft
from bot.importers.labels import HP_LABEL, label_pattern
from bot.importers.values import MAX_VALUE, only_once
from bot.rules.dice import read_pool
from bot.rules.names import BRACKET, MINUS_SIGNS, masked, quoted, split_outside, tidy
from bot.rules.refusal import Refusal

_EACH = r"(?:each|ea\b\.?|apiece|per[ ](?:member|creature)|respectively)"
_THEN_HP = rf"\s?{HP_LABEL}\b(?![\s:=]*+d?[0-9])"
_PLUS = rf"(?![ ]-[ ][0-9]++{_THEN_HP})\s?[+-]\s?"
DICE_SUM = rf"[0-9]{{0,3}}d[0-9]{{1,4}}+(?>(?:{_PLUS}(?:[0-9]{{0,3}}d)?[0-9]{{1,4}}+){{0,9}})"
_WHOLE = r"[0-9]{1,9}+(?![’']|d[0-9])"
_NUMBERS = rf"""(?x:
    {_WHOLE}
    (?> (?: (?: ,?\s(?:and|&)\s | ,\s? | \s ) {_WHOLE}  # 5, 6 and 7
            (?! \ (?! {_EACH} | {HP_LABEL} | and\b | x\ ?[0-9] ) [a-z] )  # but not "5, 2 wolves"
    ){{0,199}} )
)"""
_LEADER = r"(?:leader|chief(?:tain)?|boss|captain|sergeant|champion|alpha|king|queen|elder|shaman)"
_SAVE = r"(?:fort(?:itude)?|frt|ref(?:lex)?|will?(?:power)?)\b\.?[\s:=]{0,3}?[+-]?\s?[0-9]{1,3}+(?!-(?!\w))"
_FRACTION = r"(?:[½⅓¼]|1/[2-4])"
_STATED = re.compile(
    rf"(?:{HP_LABEL}[ :=]*+)?({_NUMBERS})(?: ?{HP_LABEL})?(?: {_EACH})?(?: {HP_LABEL})?", re.I
)
_ROLLED = re.compile(rf"({DICE_SUM})(?: ?(?:{HP_LABEL}|hd))?(?: {_EACH})?", re.I)
_HIT_DICE = re.compile(
    rf"""
    (?: (?P<part> {_FRACTION} ) \ ? (?: d(?P<sides>[0-9]{{1,3}}) )?  # ½d8
      | (?P<dice> {DICE_SUM} )  # 2d8+2
      | (?P<count> [0-9]{{1,3}} ) (?P<plus> \ ?[+-]\ ?[0-9]{{1,3}} )?  # 2+1
    ) (?:\ ?hd\b)? (?:\ {_EACH})?
    """,
    re.VERBOSE | re.IGNORECASE,
)
_ACTION_DIE = re.compile(r"(?: ?[+,&] ?| and | )?(?P<count>[0-9]{0,2})d(?P<sides>[0-9]{1,3}+)", re.I)
_LEADERS = re.compile(
    rf"{_LEADER}(?: has)?[ :]++(?:{HP_LABEL} )?({_WHOLE})(?: ?{HP_LABEL})?(?=[,;)]|$)", re.I
)
_IS = r"\.?[\s:=]{0,3}"
_DIGIT = rf"{_IS}(?=[+-]?\s?[0-9])"
_DIE = rf"{_IS}(?=[0-9]{{0,3}}d[0-9])"
_ANY = r"\b\.?\s?[:=]?\s?"
_COLON = r"\s?:\s?"
_TOKEN = r"(?:[0-9]++-(?!\w)|[+-]?\s?[0-9][0-9a-z]*+(?>(?:[-/+.][0-9]++)*))"
_THEN_HD = r" ?hd\b(?![\s:=]*+[0-9])"
_REACH = r"(?:(?:melee|ranged|missile) )"
_ABILITY = r"1?d[0-9]++(?:\s?\+\s?1?d[0-9]++)?"
# Or "Attack dog, init +2" would be one.
_AN_ATTACK = r"(?:[a-z]{1,20}+ ){0,4}(?<!init )(?<!initiative )[+-][0-9]"
_PACE = (
    r"(?:[0-9]++(?![0-9x])(?:\s?(?:[’'′]|feet|ft\b\.?))?|(?:fl(?:y|ight|ying)|swim|climb|burrow|leap|jump|dig"
    r"|crawl|hover|walk|glide|none|special)(?:m?ing)?\b)"
)
SENTENCE_END = r"""(?x:
    # not an abbreviation's stop
    (?<!\b[A-Z]) (?<! \b(?:Mr|Dr|St|Ms|Lt|Jr|Sr|vs|ft) ) (?<! Mrs|Sgt|apt|e\.g|i\.e )
    [.!?] [”’\"]? (?=\s|$)
)"""
_WORD_START = r"(?<![^\s(\[,;:|.)/-])(?<![0-9][-/])(?<![a-z]-)(?=\w)"
_BEGINS = r"(?:^|(?<=[;,:|\n])|(?<=[;,:|\n] ))"
_FIRST_NUMBER = re.compile(r"[+-]?\s?[0-9d]*+(?: [+-] ?[0-9]++)?", re.I)
_ODD_VALUE = re.compile(r"[^;,.\n|]*+")
_TEXT_END = re.compile(rf"[;|]|\n\n|{SENTENCE_END}")
_LINE_END = re.compile(
    r"""
    (?<![,:]) (?<!\bor) (?<!\band) (?<!plus)  # the line is not plainly unfinished
    \n
    (?! [-+(] | (?:or|and|plus|melee|missile|ranged)\b  # nor does the next carry it on
      | [a-z][^:(\n]*+\n | [a-z][^:(\n]*+\Z
      | [^:\n]{1,40}? \ [+-][0-9]  # as another attack does: "claw +2"
    )
    """,
    re.VERBOSE,
)
_AFTER_ATTACKS = re.compile(
    r"""
    (?: (?<=\)) | , ) \ (?= [A-Z0-9] | [a-z]++\ x[0-9] )  # the space in "bite +1 (1d4) Ogre"
    (?! OR\  | AND\  | PLUS\  | MELEE )
    """,
    re.VERBOSE,
)
_LISTED_FOE = re.compile(
    r"""
    (?<=[a-z),]) \ (?: [A-Z][\w’'-]{0,20}+\  ){1,3} (?: [a-z]{1,20}+\  )?  # Mud Crab
    (?: x[0-9]++ (?!\ [-+(]) | (?:x[0-9]++\ )? \( (?:hp|agi) \ [0-9] )  # x3, or (hp 4
    """,
    re.VERBOSE,
)
_UNKNOWN_LABEL = re.compile(r"(?:^|[,;] ?)(?:[A-Z]{2}|[A-Z][a-z]?[A-Z]|[a-z]{2}(?<!ax))[ :]{1,3}[0-9]")
_ATTACK_SIGN = re.compile(r"(?<!init )[+-][0-9]|(?<!hp |hd )\b[0-9]*+d[0-9]|melee", re.I)
_HP_ALONE = re.compile(r"\S++ ?[a-z]*+(?: each)?(?:[,;.\n]|$)", re.I)
# Labels that even a special power's text would not hold.
_BREAKS_IN = re.compile(
    r"""
    (?-i:SV|AL|MV|Act)\b
    | (?<=:\ ) init  # Mud crab: Init
    | (?<=,\ ) (?:hp|ac|hd) \ [0-9d+]++ (?:[,;.]|$)  # flies, hp 4.
    """,
    re.VERBOSE | re.IGNORECASE,
)


def _whole_number(what: str, text: str) -> int:
    if not (number := re.fullmatch(r"([0-9]{1,9})(?: ?\(.*\))?", text)):
        raise Refusal(f"I can't read {quoted(text)} as {what}. Give a whole number: {EXAMPLE}.")
    return int(number[1])


def _read_agility(draft: Draft, text: str) -> None:
    draft.dcc.agility = only_once("agility", draft.dcc.agility, _whole_number("agility", text))


def _read_cards(draft: Draft, text: str) -> None:
    draft.cards = only_once("cards", draft.cards, _whole_number("cards", text))


def _read_count(draft: Draft, text: str) -> None:
    draft.count = only_once("count", draft.count, _whole_number("count", text))


def read_attacks(draft: Draft, text: str) -> None:
    """Reads attacks, up to any label that we don't know, such as a French block's "DV 1d6"."""
    unknown = _UNKNOWN_LABEL.search(masked(text))
    if attacks := text[: unknown.start()] if unknown else text:
        draft.dcc.attacks = [*(draft.dcc.attacks or ()), *weapon_texts(attacks)]
    if unknown:
        draft.caveats.leave_out(text[unknown.start() :].strip(",; "))


def _read_damage(draft: Draft, text: str) -> None:
    """Reads damage that is given apart, as in early modules: "Atk bite +2 or claw +1; Dmg 1d6 or 1d4"."""
    attacks = draft.dcc.attacks or []
    bare = [index for index, attack in enumerate(attacks) if not re.search(r"[0-9]d[0-9]", attack)]
    each = split_outside(r"(?: or | and |[,/] ?)(?=[0-9]*+d[0-9])", text)
    for index, damage in zip(bare, each if len(each) == len(bare) else [text] * len(bare), strict=True):
        attacks[index] += f" ({damage})"
    if not bare:
        draft.caveats.leave_out(f"Dmg {text}")


def _read_init(draft: Draft, text: str) -> None:
    if draft.dcc.init is not None:
        raise Refusal("The init is given twice. Keep one.")
    if number := re.match(r"([+-]?) ?([0-9]{1,9}+)(?!d|-$)", text, re.I):
        draft.dcc.init = int(number[1] + number[2])
        _note_remark(draft, text[number.end() :])
    elif draft.is_copied and not re.match(r"[^(0-9]*+[0-9]", text):
        draft.dcc.init = -3 if "last" in text.lower() else 3 if "first" in text.lower() else 0
        draft.caveats.note(f"took Init {quoted(text)} as {draft.dcc.init:+}.")
    else:
        raise Refusal(f"I can't read {quoted(text)} as Init. Give a modifier, such as +2.")


def _read_ac(draft: Draft, text: str) -> None:
    with draft.caveats.or_left_out(f"AC {text}"):
        number = re.match(r"-?[0-9]{1,9}+(?!d)", text)
        ac = checked_ac(int(number[0]) if number else _whole_number("AC", text))
        draft.dcc.ac = only_once("ac", draft.dcc.ac, ac)
        _note_remark(draft, text[number.end() if number else 0 :])


def _read_hit_points(draft: Draft, text: str) -> None:
    if rolled := _ROLLED.match(text):
        draft.hit_dice = _dice_text(rolled[1])
        _read_hit_point_remark(draft, text[rolled.end() :])
    elif (stated := _STATED.match(text)) and not re.match(r" ?[-/+.] ?[0-9]|\w", text[stated.end() :]):
        if not draft.is_copied or draft.hit_points != _numbers(stated[1]):
            draft.hit_points = only_once("hp", draft.hit_points, _numbers(stated[1]))
        _read_hit_point_remark(draft, text[stated.end() :])
    elif draft.is_copied and not re.match(r"[0-9]", text):
        draft.caveats.leave_out(f"hp {text}")
    else:
        raise Refusal(f"I can't read {quoted(text)} as hit points. Give one number, one for each, or dice.")


def _read_leader(draft: Draft, text: str) -> None:
    draft.leader = int(re.findall("[0-9]+", text)[0])


def _read_hit_dice(draft: Draft, text: str) -> None:
    if not (found := _HIT_DICE.match(text)):
        draft.caveats.leave_out(f"HD {text}")
        return
    if found["part"]:
        share = {"½": 2, "⅓": 3, "¼": 4}.get(found["part"]) or int(found["part"][-1])
        dice = f"1d{max(1, int(found['sides'] or 8) // share)}"
    else:
        dice = found["dice"] or f"{found['count']}d8{found['plus'] or ''}"
    with draft.caveats.or_left_out(f"HD {found[0]}"):
        dice = _dice_text(dice)
        draft.hit_dice = draft.hit_dice or dice
        if not found["dice"]:
            draft.caveats.note(f"took HD {found[0]} as {dice}.")
    _read_hit_point_remark(draft, text[found.end() :])


def _read_action_dice(draft: Draft, text: str) -> None:
    # "attacks 3d20, spells 1d20": the first are those that it attacks with.
    position, dice = len(text) - len(re.sub(r"^attacks?:? ", "", text, flags=re.I)), list[int]()
    while die := _ACTION_DIE.match(text, position):
        position, dice = die.end(), dice + [int(die["sides"])] * int(die["count"] or 1)
    with draft.caveats.or_left_out(f"Act {text}"):
        if not dice:
            raise Refusal("It acts with one d20.")
        draft.dcc.action_dice = only_once("Act", draft.dcc.action_dice, checked_action_dice(tuple(dice)))
        _note_remark(draft, text[position:])


def _read_saves(draft: Draft, text: str) -> None:
    written = reversed(re.findall(_SAVE, text, re.I))  # a remark may name a save again
    saves = {save[0].upper(): re.sub(r"[^-0-9]", "", save) for save in written}
    bonuses = re.findall(r"[+-][0-9]{1,2}+", text)
    if not saves and len(bonuses) in (1, 3) and not re.search(r"[^\W\d]\W{0,3}[+-][0-9]", text):
        saves = dict(zip("FRW", bonuses * 3, strict=False))
    if not saves:
        draft.caveats.leave_out(f"SV {text}")
    found = {save: int(saves[save[0]]) for save in SAVE_NAMES if save[0] in saves}
    draft.dcc.saves = found | draft.dcc.saves


def _read_special(draft: Draft, text: str) -> None:
    if text.lower() not in ("none", "nil", "n/a", "-", ""):
        draft.dcc.special = "; ".join(filter(None, (draft.dcc.special, text)))


def _numbers(text: str) -> tuple[int, ...]:
    """Returns the numbers in "5, 6 and 7". "1,200" is one number."""
    if re.fullmatch(r"[0-9],[0-9]{3}", text):
        return (int(text.replace(",", "")),)
    return tuple(map(int, re.findall(r"[0-9]+", text)))


def _dice_text(text: str) -> str:
    dice = re.sub(r"(?<![0-9])d", "1d", text.lower().replace(" ", ""))
    read_pool(dice)
    return dice


def _read_hit_point_remark(draft: Draft, text: str) -> None:
    """Reads what follows hit points or Hit Dice, such as "(3d8)", "(9 hp each)" or "(leader 12)"."""
    text = text.strip(" ,;:/=-()[]")
    if leader := _LEADERS.search(text):
        draft.leader = int(leader[1])
        text = (text[: leader.start()] + text[leader.end() :]).strip(" ,;()")
    if rolled := _ROLLED.fullmatch(text.removeprefix("HD ")):
        draft.hit_dice = draft.hit_dice or _dice_text(rolled[1])
    elif draft.hit_points is None and (stated := _STATED.match(text)) and _is_hp(stated, text):
        draft.hit_points = _numbers(stated[1])
        _note_remark(draft, text[stated.end() :])
    else:
        _note_remark(draft, text)


def _is_hp(stated: re.Match[str], text: str) -> bool:
    """Whether the numbers are every member's hit points. Words after them may say whose, or when."""
    is_labelled = re.search(HP_LABEL, stated[0], re.I)
    return stated[0] == text or bool(is_labelled and not re.match(r" \w", text[stated.end() :]))


def _note_remark(draft: Draft, text: str) -> None:
    if re.search("[0-9]", text):
        draft.caveats.leave_out(text.strip(" ,;()"))


@dataclass(frozen=True, slots=True)
class Stat:
    """One part of a stat block, and its reader. Its patterns are for text whose brackets are masked."""

    key: str
    label: str  # so plain that it counts wherever it stands
    value: str | None  # None for free text
    read: Callable[[Draft, str], None] | None = None  # None where it is of no use to us
    lead: str = "(?!)"  # a label that counts only where a stat would begin
    follows: tuple[str, ...] = ()  # it counts only straight after one of these
    repeats: bool = False
    in_blocks: bool = False  # a sign of a stat block; in a list it needs brackets


def _ability_stat(name: str) -> Stat:
    label = label_pattern(name) + _DIE
    return Stat(name, label, _ABILITY, lambda draft, text: draft.knight.add_ability(name, text))


STATS = (
    Stat("agility", label_pattern("agility") + _DIGIT, _TOKEN, _read_agility),
    Stat("cards", rf"(?<!of )cards{_DIGIT}", _TOKEN, _read_cards, lead=r"(?=[0-9] cards?\s?(?:[,;]|$))"),
    Stat(
        "count",
        rf"(?:count|quantity|qty|(?:number|no\.?)(?: appearing)?){_COLON}(?=[0-9]++(?![-d]))",
        _TOKEN,
        _read_count,
    ),
    *map(_ability_stat, boogie_knights.ABILITY_KEYS),
    Stat(
        "init",
        rf"init(?:iative)?(?: (?:bonus|mod(?:ifier)?))?{_DIGIT}",
        _TOKEN,
        _read_init,
        lead=rf"init(?:iative)?{_ANY}(?=(?:always|acts?|goes|last|first|special|none|varies|as|see|n/a)\b|-)",
    ),
    Stat(
        "ac",
        label_pattern("ac") + _DIGIT,
        _TOKEN,
        _read_ac,
        lead=rf"(?:armou?r|defen[cs]e){_DIGIT}|ac{_ANY}(?=special|varies|as )",
    ),
    Stat(
        "hd",
        rf"(?:hd(?: ?/ ?hp)?|hit di(?:ce|e)){_IS}(?=d?[0-9]|{_FRACTION})|(?={DICE_SUM}{_THEN_HD})",
        rf"(?:{_FRACTION}\s?(?:d[0-9]++)?|{DICE_SUM}(?:{_THEN_HD})?|{_TOKEN})(?:\s{_EACH})?"
        rf"(?:(?:[-\s,:]{{1,3}}{_NUMBERS}{_THEN_HP}|\s?[/=]\s?{_NUMBERS}(?:{_THEN_HP})?)(?:\s{_EACH})?)?",
        _read_hit_dice,
        lead=rf"hd{_ANY}(?=special|varies|as )",
    ),
    Stat(
        "hp",
        rf"(?:(?:max|total) )?{HP_LABEL}{_IS}(?=[+-]?\s?d?[0-9])"
        rf"|(?<![-+/.])(?=(?:{DICE_SUM}|{_WHOLE}){_THEN_HP})"
        rf"|(?<=; )(?={_NUMBERS}{_THEN_HP})",
        rf"(?:{DICE_SUM}|{_NUMBERS}(?>(?:\s?[-/+.]\s?[0-9]++)*))(?:\s?{HP_LABEL}\b)?(?:\s{_EACH})?",
        _read_hit_points,
        lead=rf"{HP_LABEL}{_ANY}(?=special|varies|as |see )",
    ),
    Stat(
        "leader",
        rf"(?<!\n)(?:(?:and|but|the) ){{0,2}}(?:leader|(?-i:{_LEADER}))(?: has)?"
        rf"[ :]{{1,2}}(?:{HP_LABEL} )?(?=[0-9])",
        rf"{_WHOLE}(?: ?{HP_LABEL}\b)?",
        _read_leader,
        follows=("hp", "hd"),
    ),
    Stat(
        "atk",
        rf"{_REACH}?(?:(?:atks?|attk){_ANY}|attacks?(?:\(#\))?{_COLON})",
        None,
        read_attacks,
        lead=rf"(?:melee|ranged|weapons?)(?:{_COLON}|\n)|{_REACH}?(?:attacks?|att)\s(?={_AN_ATTACK})",
        repeats=True,
        in_blocks=True,
    ),
    Stat(
        "dmg",
        rf"(?:dmg|damage){_COLON}",
        None,
        _read_damage,
        lead=rf"(?:dmg|damage|dam){_ANY}",
        follows=("atk", "crit"),
        repeats=True,
        in_blocks=True,
    ),
    Stat(
        "act",
        rf"act(?:ion di(?:ce|e)|ions?)?{_DIE}",
        rf"{DICE_SUM}(?>(?:(?:,\s?|\s(?:and|or)\s){DICE_SUM})*)",
        _read_action_dice,
        lead=rf"act{_ANY}(?=special|varies|none|[0-9]++;|attacks?:? [0-9]*d[0-9])",
        in_blocks=True,
    ),
    Stat(
        "sv",
        rf"(?:svs?|saves?|saving throws?){_IS}(?={_SAVE}|[+-][0-9])"
        r"|(?=(?:fort|ref|will)[a-z]{0,5}:?\s[+-][0-9])",
        rf"(?>(?:[,;/\s]{{0,3}}(?:and\s)?(?:{_SAVE}|[+-][0-9]++)(?:\s?{BRACKET})?){{1,3}})",
        _read_saves,
        lead=rf"sv{_ANY}",
        repeats=True,
        in_blocks=True,
    ),
    Stat(
        "sp",
        rf"(?-i:SP){_ANY}(?=\S)|special(?: [a-z]{{6,10}})?{_COLON}",
        None,
        _read_special,
        lead=rf"sp{_ANY}|(?<=; )special\s",
        repeats=True,
        in_blocks=True,
    ),
    Stat(
        "mv",
        rf"(?:mv|spd){_IS}(?={_PACE})|(?:move(?:ment)?|speed)(?:{_COLON}|\s(?=[0-9]++\s?(?:[’']|f)))",
        rf"{_PACE}(?>(?:(?:,?\s(?:or|and)\s|[-/,]\s?|\s){_PACE}(?!(?<=[0-9]) [a-z]))*)",
        lead=rf"mv{_ANY}|(?:move(?:ment)?|speed)\s(?=[0-9]{{1,2}}[05]\b)",
        in_blocks=True,
    ),
    Stat(
        "crit",
        rf"crit{_IS}(?=[0-9]{{2}}-|[a-z]{{1,3}}/)",
        r"(?:[0-9-]++\s)?[a-z0-9]++/[a-z0-9]++",
        lead=rf"(?<=; )crit{_ANY}|crit{_COLON}",
    ),
    Stat(
        "al",
        rf"(?:al|alignment)\b{_IS}(?=(?:[lnc][gne]?|law(?:ful)?|neutral|chao(?:s|tic))\b(?![’']))",
        r"[a-z]++(?: (?:good|evil|neutral)\b| or [lnc]\b)?",
        lead=rf"(?<=; )al{_ANY}(?=any|varies)",
        in_blocks=True,
    ),
)
_LABEL = re.compile(
    _WORD_START
    + "(?:{})".format("|".join(f"(?P<f{n}>{f.label}|{_BEGINS}(?:{f.lead}))" for n, f in enumerate(STATS))),
    re.I,
)
_PLAIN_LABEL = re.compile(
    _WORD_START + "(?:{})".format("|".join(f.label for f in STATS if not f.in_blocks and not f.follows)),
    re.I,
)
_VALUES = {f.key: re.compile(rf"(?:{f.value})(?:\s?{BRACKET})?", re.I) for f in STATS if f.value}


class Found(NamedTuple):
    """A stat, and where it stands in the text."""

    stat: Stat
    start: int  # of the label
    value: int
    end: int
    limit: int  # where the next label starts


def mask_of(text: str) -> str:
    return masked(text.translate(MINUS_SIGNS))


def first_label(text: str) -> int | None:
    """Returns where the stats begin that need no brackets, as in "Ogre hp 22"."""
    label = _PLAIN_LABEL.search(mask_of(text))
    return label.start() if label else None


def find_stats(text: str, mask: str) -> Iterator[Found]:
    label = _next_label(mask, 0, None)
    while label:
        stat, value = _stat_of(label), label.end()
        # A value's own numbers begin no stat, though "9 hp" may.
        is_whole = stat.value and (stat.key in ("hd", "sv") or not label[0])
        first = (_VALUES[stat.key] if is_whole else _FIRST_NUMBER).match(mask, value) if stat.value else None
        following = _next_label(mask, max(first.end() if first else value, label.start() + 1), label)
        limit = following.start() if following else len(mask)
        yield Found(stat, label.start(), value, _value_end(stat, text, mask, value, limit), limit)
        label = following


def read_stat(draft: Draft, stat: Stat, text: str) -> None:
    if stat.read:
        text = text.translate(MINUS_SIGNS) if stat.value else text
        # A line that ends an attack parts it from the next.
        text = re.sub(r"(?<=\))\n(?=[^\W\d])(?!or\b|and\b|plus\b)", ", ", text, flags=re.I)
        stat.read(draft, tidy(text[:MAX_VALUE]).strip(" ,;.|"))


def _stat_of(label: re.Match[str]) -> Stat:
    return STATS[int((label.lastgroup or "")[1:])]


def _next_label(mask: str, position: int, last: re.Match[str] | None) -> re.Match[str] | None:
    before = _stat_of(last) if last else None
    is_in_text = before is not None and before.value is None
    for label in _LABEL.finditer(mask, position):
        stat = _stat_of(label)
        if stat.follows and not (before and before.key in stat.follows):
            continue
        is_in_text = is_in_text and not _TEXT_END.search(mask, position, label.start())
        position = label.start()
        if not (last and is_in_text and position < last.end() + MAX_VALUE and _is_mention(mask, label, last)):
            return label
    return None


def _is_mention(mask: str, label: re.Match[str], within: re.Match[str]) -> bool:
    """Whether a label is only part of free text: "SP regains 2 hp a round"."""
    before = mask[max(0, label.start() - 2) : label.start()]
    if not label[0] and _stat_of(label).key == "hp":
        return not (_HP_ALONE.match(mask, label.start()) and before.endswith((", ", "\n")))
    is_parted = mask[max(0, within.start() - 2) : within.start()].endswith(("; ", ";", "\n"))
    is_own_field = (before.endswith("\n") and before != ",\n") or _BREAKS_IN.match(mask, label.start())
    return _stat_of(within).key == "sp" and is_parted and not is_own_field


def _value_end(stat: Stat, text: str, mask: str, start: int, limit: int) -> int:
    limit = min(limit, start + MAX_VALUE)
    if stat.value:
        value = _VALUES[stat.key].match(mask, start, limit) or _ODD_VALUE.match(mask, start, limit)
        return value.end() if value else start
    stop = _TEXT_END.search(mask, start, limit)
    end = stop.start() if stop else limit
    is_closed = stop and stop[0] == ";" and ":" not in mask[mask.find("\n", start, end) + 1 or end : end]
    if not is_closed:  # then what follows may be the next foe
        line_end = _LINE_END.search(mask, start, min(end + 1, limit))
        end = line_end.start() if line_end else end
        foe = _LISTED_FOE.search(text, start, end)
        end = foe.start() if foe else end
    if stat.key != "sp":
        cuts = (cut.start() for cut in _AFTER_ATTACKS.finditer(mask, start, end))
        return next((cut for cut in cuts if not _ATTACK_SIGN.search(text, cut, end)), end)
    return end
