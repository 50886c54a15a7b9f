"""Foes as a GM lists them: "Orcs x3, Ogre (agi 8, hp 22), The Man"."""

import re

from bot.importers import boogie_knights
from bot.importers.dcc.stats import find_stats, first_label, mask_of, read_attacks, read_stat
from bot.importers.foes import (
    EXAMPLE,
    SECRET,
    Draft,
    FoeRead,
    check_how_many,
    count_in_words,
    looks_like_numbers,
    without_count_in_words,
)
from bot.importers.labels import HP_LABEL, Labels, label_for
from bot.importers.text import at, has_open_bracket
from bot.importers.values import only_once
from bot.rules.names import BRACKET, MAX_NAME, masked, quoted, split_outside, tidy
from bot.rules.refusal import Refusal

MAX_LIST = 6000  # the most that Discord lets anyone type in an option
MAX_ENTRY = 700  # room for a hundred members' hit points
BULLET = re.compile(r"(?:[-*•]|[0-9]{1,2}[.)]) ")
_MORE_HP = re.compile(r"[0-9]++(?: and [0-9]++)?(?: each)?(?: \(.*\)| [x×][0-9]++)?\.? ?")
_ENTRY = re.compile(r'(?: *+["“][^"“”]*+["”])?[^,;]*+')
_AND = re.compile(r"(?<=[x×][0-9]) and |(?<=[,;]) and | and (?=[0-9]{1,3}x? )")
_LAST_BRACKET = re.compile(rf"{BRACKET}(?=\.?$)")
_COUNT_AFTER = re.compile(r"(?:(?<=[ ,])x|×) ?([0-9]{1,9})\.?$|(?<= )([0-9]{1,9})[x×]$", re.I)
_ONLY_COUNT = re.compile(rf"(?:[x×] ?[0-9]++|[0-9]++[x×])(?: ?{BRACKET})?[ .:-]*+", re.I)
_COUNT_WITHIN = re.compile(r" [x×][0-9]++ ")
_COUNT_BEFORE = re.compile(r"([0-9]{1,9})(?: ?[x×] | ?×| )(?=.)", re.I)
_QUOTED_NAME = re.compile(r'["“]([^,;]*+[,;].*)["”]')
_LOST_LINE_END = re.compile(
    rf"""
    (?: (?<=\S) \ [x×][0-9]++ | (?P<bracket>{BRACKET}) )  # a count or stats, as in "Orcs x3 Ogre"
    \.? \ (?:and\ )? (?=[^\W_]) (?! [xX×]\ ?[0-9] )
    """,
    re.VERBOSE,
)
_BRACKETED_COUNT = re.compile(r"(?:[x×] ?)?([0-9]{1,9})|([0-9]{1,9}) ?[x×]", re.I)
_ONLY_DICE = r"[0-9]++d[0-9]++(?: ?[+-] ?[0-9]++)?"
_LOOKS_LIKE_STATS = re.compile(
    rf"""
    (?:^|[,;]) \ ? (?:agility|ag[il]|init|ac|hd|cards|{HP_LABEL}) (?:[ :]|$)  # hp, whatever follows
    | ^\ ? (?: (?:[x×]\ ?)? [0-9]++\ ? | {boogie_knights.ABILITY_DICE} )$  # x3, or d6
    | (?: \w[ :]{{1,2}}[0-9]*+ | ^[0-9]++ ) d[0-9]++\b  # Lawyer d8
    """,
    re.VERBOSE | re.IGNORECASE,
)
_COUNT = re.compile(
    r"""
    \w ,? \ ?[x×]\ ? [0-9]{1,3} (?![\w’']) (?<!\ x\ [0-9]) (?<![a-z]x[0-9])  # Orcs x3, but not 10 x 5’
    | ^ [0-9]{1,3} \ ?[x×] \ [^\W\d]  # 3x Orcs
    """,
    re.VERBOSE | re.IGNORECASE,
)
_PROSE = re.compile(
    r"""
    \b (?: is|are|was|were|has|have|takes?|deals?|gains?|can|may|if|when|they|it|you|there|for|from|see ) \b
    | :\  | :$
    | (?:\S++\ ){7}  # too many words for a name
    """,
    re.VERBOSE | re.IGNORECASE,
)
TITLE = re.compile(r"#|(?:area|room|page|level|encounter|chapter|table|tactics|treasure|notes?)\b", re.I)


def read_list(text: str, labels: Labels) -> list[FoeRead]:
    if len(text) > MAX_LIST:
        raise Refusal(f"That list of foes is too long. Keep it to {MAX_LIST:,} characters.")
    lines = [(number, line) for number, line in enumerate(map(tidy, text.splitlines()), 1) if line]
    if len(lines) == 1 and lines[0][1].startswith(("- ", "• ", "* ")):  # Discord has run the lines together
        number, line = lines[0]
        lines = [(number, item) for item in re.split(rf" (?={re.escape(line[:2])}\w)", line)]
    if len(lines) > 1 and all(BULLET.match(line) for _, line in lines):
        lines = [(number, line.partition(" ")[2]) for number, line in lines]
    numbered: list[tuple[int, str]] = []
    for number, line in lines:
        for index, entry in enumerate(split_entries(line)):
            if numbered and index == 0 and first_label(entry) == 0:  # stats under the name
                numbered[-1] = numbered[-1][0], f"{numbered[-1][1]}, {entry}"
            else:
                numbered.append((number, entry))
        check_how_many(len(numbered))
    if header := next((line for _, line in lines[:-1] if _is_header(line)), None):
        raise Refusal(
            f"{quoted(header)} looks like a table's header, and I can't tell its columns apart. "
            "Put commas or tabs between the cells, with each foe's name first."
        )
    foes = []
    for number, entry in numbered:
        with at(f"line {number}, {quoted(entry)}" if lines[-1][0] > lines[0][0] else quoted(entry)):
            foes.append(read_entry(entry, labels))
    if not foes:
        raise Refusal(f"That names no foes. Write them like {EXAMPLE}.")
    return foes


def split_entries(line: str) -> list[str]:
    """Splits a line into foes at commas and semicolons, but keeps "Orcs x2, hp 5, 6" together."""
    mask = _AND.sub(lambda word: ",".ljust(len(word[0])), masked(line))
    found: list[str] = []
    for match in _ENTRY.finditer(mask):
        piece = line[match.end() - len(match[0].lstrip()) : match.end()].strip()
        if piece and found and _continues(found[-1], piece):
            found[-1] += f", {piece}" if match[0][0] == " " or not piece[0].isdigit() else f",{piece}"
        elif piece:
            found.append(piece)
            check_how_many(len(found))
    return [part for entry in found for part in _split_at_lost_line_ends(entry)]


def _continues(entry: str, piece: str) -> bool:
    label = first_label(piece[:MAX_ENTRY])
    if label != 0 and _MORE_HP.fullmatch(piece[:label]):
        return entry[-1].isdigit() and first_label(entry[:MAX_ENTRY]) is not None
    return label == 0 or bool(_ONLY_COUNT.fullmatch(masked(piece[:label])))


def _split_at_lost_line_ends(entry: str) -> list[str]:
    """Splits "Orcs x3 Ogre (hp 22) The Man" wherever a count or stats must have ended a line."""
    parts, start = [], 0
    for end in _LOST_LINE_END.finditer(masked(entry)):
        inside = entry[end.start("bracket") + 1 : end.end("bracket") - 1]
        rest = entry[end.end() :][:MAX_ENTRY]
        is_end = _are_stats(inside) and not inside.isdigit() if end["bracket"] else not rest[0].islower()
        if is_end and first_label(rest) != 0 and not re.fullmatch("[0-9]++[x×]", rest):
            parts.append(entry[start : end.end()].rstrip().removesuffix(" and"))
            start = end.end()
            check_how_many(len(parts))
    return [*parts, entry[start:]]


def _is_header(line: str) -> bool:
    """Whether the line is a table's header as a PDF gives it, with only spaces between its labels."""
    found = [label_for(word) for word in line[:MAX_ENTRY].split()]
    figures = [label for label in found if label and label.shape.is_figure]
    return len(found) > 2 and len(figures) > 1 and found.count(None) < 2 and "," not in line


def read_entry(entry: str, labels: Labels) -> FoeRead:
    if len(entry) > MAX_ENTRY:
        raise Refusal(f"That is too long for one foe. Put commas between foes: {EXAMPLE}.")
    draft = Draft(labels)
    entry = take_own_fields(entry, draft)
    name = draft.without_marks(_strip_to_name(entry, draft))
    if draft.count is None and _COUNT_WITHIN.search(name):
        raise Refusal(f"A count comes after the name, then a comma before the next foe: {EXAMPLE}.")
    if draft.written and re.search(BRACKET, masked(name)):
        raise Refusal(f"I can't read all of that bracket, and players would see the rest: {quoted(name)}.")
    if SECRET.search(name):
        raise Refusal(f"Players would see those numbers. Put them in one closed bracket: {EXAMPLE}.")
    if looks_like_numbers(name):
        raise Refusal(
            "That looks like a foe's numbers, which players would see as a name. "
            "Put them in brackets after the name, or check that they are of the game that this table plays."
        )
    if draft.count is None and (match := _COUNT_BEFORE.match(name)):
        name, draft.count = name[match.end() :], int(match[1])
    is_short_block = entry.startswith(f"{name}:") and None not in (draft.dcc.init, draft.dcc.ac)
    if is_short_block:
        name = without_count_in_words(draft, name)
    elif draft.count is None and (group := count_in_words(name)) and group[0] > 1:
        draft.caveats.note(f"taken as a name. For a group, write {group[1]} x{group[0]}.")
    draft.name = match[1] if (match := _QUOTED_NAME.fullmatch(name)) else name
    return draft.finish()


def _strip_to_name(entry: str, draft: Draft) -> str:
    """Moves the count and the stats into the draft, and returns what is left."""
    name, brackets = entry, ""
    while True:
        if (rest := _peel(name, draft)) is not None:
            name = rest.rstrip()
        elif bracket := _LAST_BRACKET.search(masked(name)):  # "Orcs x3 (archers)"
            rest = name[: bracket.start()].rstrip()
            name, brackets = rest, name[len(rest) :] + brackets
        else:
            return name + brackets


def _peel(text: str, draft: Draft) -> str | None:
    """Takes a count or stats off the end of the text, if it ends with any."""
    label = first_label(text)
    if bracket := _LAST_BRACKET.search(masked(text)):
        inside = text[bracket.start() + 1 : bracket.end() - 1]
        follows_bonus = re.search(r" [+-][0-9]++(?: [a-z]++)? ?$", text[: bracket.start()])
        if follows_bonus and re.match("[0-9]*+d[0-9]", inside):
            return None  # an attack, with no telling where the foe's name ends
        if _are_stats(inside) and not (draft.count is not None and inside.isdigit()):
            read_bracket(draft, inside)
            return text[: bracket.start()]
        if label is None or not re.search("[0-9]", inside):  # but "hp 5 (leader 12)" goes together
            return None
    elif draft.count is None and (count := _COUNT_AFTER.search(text)):
        draft.count = int(count[1] or count[2])
        return text[: count.start()].rstrip(", ")
    if label is None:
        return None
    name = text[:label]
    if has_open_bracket(name):
        raise Refusal(f"Stats go in a closed bracket, then a comma before the next foe: {EXAMPLE}.")
    read_bracket(draft, text[label:])
    return name.rstrip(",: ").removesuffix(" -")


def _are_stats(text: str) -> bool:
    """Whether a bracket's text is stats, and not part of a name as in "Orcs (archers)"."""
    if _LOOKS_LIKE_STATS.search(text) or SECRET.search(text):
        return True
    stats = find_stats(text, mask_of(text))
    return any(found.stat.read and re.search("[0-9]", text[found.value : found.end]) for found in stats)


def take_own_fields(entry: str, draft: Draft) -> str:
    """Moves a game's own fields out of the brackets. The rest is read as for any game."""
    for bracket in reversed(list(re.finditer(BRACKET, masked(entry)))):
        pieces = split_outside("[,;]", entry[bracket.start() + 1 : bracket.end() - 1])
        rest = [piece for piece in pieces if not (draft.take_ally(piece) or draft.take(piece))]
        if spoilt := next((piece for piece in rest if _is_spoilt(piece, draft.labels)), None):
            raise Refusal(f"I can't read {quoted(spoilt)}. Put a number after the label.")
        if rest != pieces or _are_stats(", ".join(rest)):
            rest = [piece for piece in rest if not draft.take_words(piece)]
        if rest != pieces:
            left = f"({', '.join(rest)})" if rest else ""
            entry = tidy(f"{entry[: bracket.start()]}{left}{entry[bracket.end() :]}")
    return entry


def _is_spoilt(piece: str, labels: Labels) -> bool:
    """Whether it is the label of one of the game's numbers and one word, as in "parry banana"."""
    label = labels.find(piece.partition(" ")[0]) if re.fullmatch("[A-Za-z]+ [a-z]+", piece) else None
    return bool(label and label.is_games_own and label.is_kept and label.shape.is_figure)


def read_bracket(draft: Draft, text: str) -> None:
    """Reads stats such as "hp 22, club +1 (1d4)" into the draft."""
    stats = list(find_stats(text, mask_of(text)))
    unlabelled = [text[: stats[0].start if stats else len(text)]]
    for stat, _, value, end, limit in stats:
        if stat.value is None and not _BRACKETED_COUNT.fullmatch(text[end:limit].strip(" ,;")):
            end = limit
        read_stat(draft, stat, text[value:end])
        unlabelled.append(re.sub(rf"^ {stat.key}\b", "", text[end:limit], flags=re.I))  # "2 cards"
    only_dice = _ONLY_DICE if boogie_knights.is_played(draft.labels) else f"{_ONLY_DICE}|d[0-9]++"
    if not stats and re.fullmatch(only_dice, text):
        draft.caveats.note_omission(f"{quoted(text)}. Put hp or atk in front of dice.")
        return
    pieces = [piece.rstrip(". ") for part in unlabelled for piece in split_outside("[,;]", part)]
    attacks = [piece for piece in filter(None, pieces) if not _read_unlabelled(draft, piece)]
    if not attacks:
        return
    text = ", ".join(attacks)
    if not draft.labels.reads_weapons:
        draft.caveats.leave_out(text)
    elif re.search(r"[+-][0-9]|d[0-9]", attacks[-1], re.I) and not re.match(rf"{HP_LABEL}\b|agi|init", text):
        read_attacks(draft, text)
    else:
        raise Refusal(f"I can't read {quoted(attacks[-1])}. Give agi, init, hp, ac, atk or cards: {EXAMPLE}.")


def _read_unlabelled(draft: Draft, piece: str) -> bool:
    """Reads a count or a knight's dice, and says whether the text was either."""
    if count := _BRACKETED_COUNT.fullmatch(piece):
        draft.count = only_once("count", draft.count, int(count[1] or count[2]))
        return True
    has_d20_stats = draft.dcc.ac is not None or draft.dcc.attacks is not None or bool(draft.hit_dice)
    return boogie_knights.is_played(draft.labels) and draft.knight.take(piece, has_d20_stats=has_d20_stats)


def is_marked(entry: str) -> bool:
    """Whether an entry has a count or stats that only a foe would have."""
    entry = entry[:MAX_LIST]
    mask = masked(entry)
    insides = (entry[bracket.start() + 1 : bracket.end() - 1] for bracket in re.finditer(BRACKET, mask))
    has_stats = any(_are_stats(inside) and not inside.isdigit() for inside in insides)
    return has_stats or bool(_COUNT.search(mask) or first_label(entry))


def is_foe_name(text: str) -> bool:
    plain = re.sub(BRACKET, "", masked(text[:200])).strip()
    return 0 < len(plain) <= 2 * MAX_NAME and not _PROSE.search(plain) and not plain.endswith((".", "!", "?"))
