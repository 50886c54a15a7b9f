"""Making text from a forum, a browser or a book plain: no decoration, no cut lines, no columns."""

import re
from collections.abc import Iterator

from bot.importers.labels import COMMON_LISTS, Labels, label_for
from bot.importers.lines import Line, split_line
from bot.importers.text import has_open_bracket
from bot.importers.values import squeeze
from bot.rules.game.fields import MAX_ITEMS, Shape
from bot.rules.names import MINUS_SIGNS
from bot.rules.refusal import Refusal

MAX_LINE = 6000  # characters: the most that Discord lets anyone type in an option
MAX_LINES = 20_000  # a generated character has up to about 70
MAX_WORDS = 100_000  # and up to about 300 words and numbers
_TAG = r"b|i|u|s|url|colou?r|size|font|center|quote|code|list|table|tr|h[1-6]|ooc|img|sblock|spoiler"
_TITLED = re.compile(r"\[(?:sblock|spoiler)=\"?([^\]\"]{1,100})\"?\]", re.IGNORECASE)
_TAGS = re.compile(
    rf"\[/?(?:{_TAG}|\*)(?:=[^\]]{{0,200}})?\]|</?(?:b|i|u|p|strong|em|br ?/?)>", re.IGNORECASE
)
_WALLS = re.compile(r"[│┃║]|\[/?t[dh]\]", re.IGNORECASE)
_EMPHASIS = re.compile(r"\*++|`++|~~|__++|(?<!\w)_|_(?!\w)|[─-╿]++|[\u200b\u200e\u200f]")
_LEADERS = re.compile(r"(?<![. ]) ?\.{3,}+ ?(?=[0-9])")
_SPACES = re.compile(r"[^\S\t ]")
_EDGES = " \t>#•·◦▪‣=+~|–—-"
_BULLETS = re.compile(r"^[\u2190-\u2bff\ue000-\uf8ff\ufe0f\u200d\U0001f000-\U0001faff ]++")  # emoji too
_SLASHED = re.compile(r"((?:\w{2,12}/){1,7}\w{2,12}):? ((?:[0-9]{1,3}/){1,7}[0-9]{1,3})")
_RUNS_ON = re.compile(
    r"(?:score|value|current|max) ?:? ?[0-9]{1,4}|(.{1,60} \(?d[0-9]{1,2}\)?,?)", re.IGNORECASE
)
_NUMBERED = re.compile(
    r"""
    (?:character|char|pc|peasant|no\.) \ ?[#]? [0-9]{1,3} (?![\w-]) [ .:)–—-]*+  # Character 2:
    | [0-9]{1,3} [.):] \ ++ (?=[^\W\d])  # 2. Will
    | [0-9]{1,3} \ (?= (?-i:[A-Z][a-z]++) ,\  )  # 2 Will, Cooper
    """,
    re.VERBOSE | re.IGNORECASE,
)
_CELLS = re.compile(r" *+[\t|][ \t|]*+| {2,}")
_VALUES = re.compile(
    r"""
    [+-]?[0-9]{1,4} (?:/[0-9]{1,4})? (?:\ ?\([+-]?[0-9]\))?  # +2, 4/6, or 15 (+1)
    | d[0-9]{1,2} (?:[+-][0-9]{1,2})?  # d12+1
    """,
    re.VERBOSE,
)
_FIGURE = re.compile(r"\S*(?:[0-9]|Str)\S*(?: ?\+ ?\S+)?")
_NOW, _MOST = ("score", "value", "current", "cur", "now"), ("max", "maximum", "base", "original")
_SETTINGS = re.compile(r"source: ?[^|]{0,60}\| ?roll mode:", re.IGNORECASE)  # which include "HP: normal"
_MOST_JOINED = 2000  # characters
_FULL_LINE = 20  # a shorter one has not been wrapped
_BULLETED = re.compile(r"\s*[•▪●■\ue000-\uf8ff]")
_LABELLED = re.compile(r"[^:,()0-9]{1,30}:")
_CUT_WORD = re.compile(r"[A-Za-z]{2}[-\xad]\n[a-z]{2}")
_CUT_SUM = re.compile(r"(?:Str|d[0-9]{1,2}) ?(?:\+\n|\n\+)d?[0-9]", re.IGNORECASE)
_WITH_A_DIE = re.compile(r"(?:[^()]|\([^()]*\))*\bd[0-9]")


def read_lines(text: str, labels: Labels) -> list[Line]:
    """Returns the lines that say anything, made plain and cut into their entries."""
    cut = [line[:MAX_LINE] for line in text.split("\n")]
    if sum(map(bool, cut)) > MAX_LINES or len(re.findall(r"[^\W\d_]++|[0-9]++", text)) > MAX_WORDS:
        raise Refusal("That is too much text. Send only the sheets or stat blocks that you need.")
    written = _unwrap_lines(cut, labels)
    plain = ["", *_plain_lines([line for _, line in written], labels), ""]
    return [
        Line(*each, line, *split_line(line, labels), gap_above=not above, gap_below=not below)
        for each, above, line, below in zip(written, plain, plain[1:], plain[2:], strict=False)
        if line
    ]


def _plain_lines(written: list[str], labels: Labels) -> list[str]:
    """Returns a plain line for each written one, so that they keep their numbers."""
    lines = [line and _strip_markup(line) for line in written]
    filled = [index for index, line in enumerate(lines) if line]
    columns: list[str] = []
    for above, index, below in zip([None, *filled], filled, [*filled[1:], None], strict=False):
        _pull_up_values(lines, index)
        _table_as_list(lines, "" if above is None else lines[above], index, labels)
        if _heads_list(lines[index], labels):
            lines[index] += ":"
        line = lines[index]
        cells = _CELLS.split(line)
        if len(cells) >= 2 and any(squeeze(cell) in _NOW + _MOST for cell in cells[:6]):
            columns = [squeeze(cell) for cell in cells]
        elif len(cells) >= 3 and (row := _label_row(cells, columns)):
            lines[index] = row
        elif line and below is not None and (joined := "; ".join(_pair_with_labels(line, lines[below]))):
            lines[index], lines[below] = joined, ""
    return lines


def _strip_markup(line: str) -> str:
    line = _TAGS.sub("", _WALLS.sub("|", _TITLED.sub(r" \1  ", _SPACES.sub(" ", line))))
    line = _LEADERS.sub(": ", _EMPHASIS.sub("", line)).replace("：", ":").strip(_EDGES)
    line = _BULLETS.sub("", line)
    if (slashed := _SLASHED.fullmatch(line)) and not label_for(slashed[1]):  # "Str/Agi/Sta: 9/15/8"
        line = "; ".join(_pair_with_labels(slashed[1], slashed[2].replace("/", " "))) or line
    if numbered := _NUMBERED.match(line):
        line = line[numbered.end() :]
    return "" if _SETTINGS.match(line) or not line.strip(" :|-") else line


def _pull_up_values(lines: list[str], index: int) -> None:
    """Brings up the lines under a lone label: "Score: 9" and "Max: 12", or a list of qualities."""
    label = label_for(lines[index])
    if label is None or not label.is_kept:
        return
    is_list, parts = label.key in COMMON_LISTS, []
    for below in range(index + 1, min(index + 20, len(lines))):
        match = _RUNS_ON.fullmatch(lines[below])
        if not match or bool(match[1]) != is_list or label_for(match[0].rpartition(" ")[0]):
            break
        parts.append(lines[below].rstrip(","))
        lines[below] = ""
    if parts:
        lines[index] = f"{lines[index].rstrip(': ')}: {', '.join(parts)}"


def _table_as_list(lines: list[str], title: str, index: int, labels: Labels) -> None:
    """Turns a table of Edges, weapons or the like, whose header is at the index, into a labelled list."""
    first, *columns = _CELLS.split(lines[index])
    if not columns or re.search("[0-9:]", lines[index]):
        return
    name = title.rstrip(":") if squeeze(first) == "name" else first
    if not (label := labels.find(name)) or label.shape not in (Shape.LIST, Shape.PROSE):
        return
    lines[index] = " | ".join((name, *columns))
    if not label.is_games_own:  # DCC's weapons are put together from their columns
        return
    is_of_weapons = any(squeeze(column) in ("damage", "dmg") for column in columns)
    lines[index] = ""
    for row in (row for row in range(index + 1, min(index + MAX_ITEMS, len(lines))) if lines[row]):
        item, *cells = _CELLS.split(lines[row])
        if not cells or (row > index + 2 and not lines[row - 1]):
            return
        figures = [pair for pair in zip(columns, cells, strict=False) if _FIGURE.fullmatch(pair[1])]
        details = (
            f"({', '.join(map(' '.join, figures))})" if is_of_weapons else "".join(c for _, c in figures[:1])
        )
        lines[row] = f"{name}: {item} {details}".strip()


def _heads_list(line: str, labels: Labels) -> bool:
    """Whether the line is just the label of one of the game's lists, with no colon."""
    label = None if ":" in line else labels.find(line)
    return bool(label and label.is_games_own and label.is_kept and label.shape in (Shape.LIST, Shape.PROSE))


def _label_row(cells: list[str], columns: list[str]) -> str | None:
    """Turns a row such as "Agility 12 9 +0", under "Ability Max Current Mod", into a label and a value."""
    fits = len(columns) - len(cells) in (0, -1)  # the corner may be empty
    are_values = all(_VALUES.fullmatch(cell.translate(MINUS_SIGNS)) for cell in cells[1:])
    if not (fits and are_values and label_for(cells[0])):
        return None
    row = dict(zip(reversed(columns), reversed(cells[1:]), strict=False))
    now = next((row[name] for name in reversed(_NOW) if name in row), None)
    most = next((row[name] for name in (*_MOST, "score") if name in row), now)
    return now and f"{cells[0].rstrip(':')}: {now}" + (f"/{most}" if most != now else "")


def _pair_with_labels(line: str, below: str) -> Iterator[str]:
    """Pairs a line of nothing but labels with the line of values under it."""
    if len(line) > 200:
        return
    names = [line] if label_for(line) else _CELLS.split(line)
    if not all(map(label_for, names)):
        names = re.split(r"[\s,;/|]+", line)
    if not all(map(label_for, names)) or any(map(str.isdigit, line)):
        return
    shapes = [label.shape for label in map(label_for, names) if label]
    if len(names) == 1 and (label := label_for(line)) and label.field and label.field.bare:
        return  # "Wild Card" says it all
    if set(shapes) <= {Shape.NUMBER, Shape.DIE}:
        numbers = below.translate(MINUS_SIGNS)
        values = [] if _VALUES.sub("", numbers).strip(" \t,;/|") else _VALUES.findall(numbers)
    else:
        values = _CELLS.split(below) if len(names) > 1 else [below]
        is_labelled = (
            re.search(r":|[+-][0-9]", below) or label_for(values[0]) or label_for(below.partition(" ")[0])
        )
        if is_labelled or shapes[0] in (Shape.LIST, Shape.PROSE) or squeeze(line) == "character":
            return
    if len(values) == len(names):
        yield from (f"{name.rstrip(': ')}: {value}" for name, value in zip(names, values, strict=True))


def _unwrap_lines(lines: list[str], labels: Labels) -> list[tuple[int, str]]:
    """Joins the lines that a book's column has cut, and gives each the number that it starts on."""
    joined: list[tuple[int, str]] = []
    for number, line in enumerate(lines, 1):
        above = joined[-1][1].rstrip() if joined else ""
        may_go_on = ":" in above and line.strip() and len(above) < _MOST_JOINED
        if may_go_on and (whole := _join_if_wrapped(above, line.strip(), labels)):
            joined[-1] = joined[-1][0], whole
        else:
            joined.append((number, line))
    return joined


def _join_if_wrapped(above: str, below: str, labels: Labels) -> str | None:
    first, _, rest = above.partition(":")
    label, rest = labels.find(first), rest.strip("*_ ")  # without Markdown's emphasis
    is_own = label is not None and label.is_games_own
    if not rest or not (is_own or _BULLETED.match(above)):
        return None
    if _CUT_WORD.search(f"{above[-3:]}\n{below[:2]}"):
        return above[:-1] + below
    if _CUT_SUM.search(f"{above[-5:]}\n{below[:3]}"):
        return above + below
    plain = _strip_markup(below)
    if _LABELLED.match(plain) or plain[:1] != below.lstrip("*_")[:1]:  # a label, or a bullet
        return None
    is_full = len(above) >= _FULL_LINE and not above.endswith(".")
    is_mid_phrase = above[-1].isalpha() or bool(re.search(", [0-9]+$", above))  # "rope, 2" and "torches"
    holds_others = label is not None and label.shape is Shape.LIST and not label.is_kept  # such as Skills
    goes_on = (
        has_open_bracket(rest)
        or (is_own and rest.endswith(":") and plain[:1].isdigit())
        or (is_own and above.endswith((",", ";")))
        or (is_full and (plain.startswith("(") or (plain[:1].islower() and is_mid_phrase)))
        or (holds_others and _WITH_A_DIE.match(plain[:200]))
        or re.fullmatch(r"\(\w{1,2}\)", plain)
    )
    return f"{above} {below}" if goes_on else None
