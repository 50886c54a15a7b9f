"""Reading a number or an answer as people write it, and noting what an import assumed or left out."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple, TypeVar

from bot.importers.text import MONTH
from bot.rules.game.edits import Edit
from bot.rules.model.characters import MAX_CHARACTERS
from bot.rules.names import MINUS_SIGNS, listed, quoted
from bot.rules.refusal import Refusal

T = TypeVar("T")

MAX_LISTED = 6
MAX_VALUE = 2000
MAX_LABEL = 40
# Each kind is one sentence, however many characters it is true of.
LEFT_OUT = "Left out: {}."
UNUSED = "Left out, as nothing here uses them: {}."
REMARK = "I read only the first number of {}."
SIDEWAYS = "The labels seem to run down the side. Put them along the top, with a row for each {}."
BLANK = ("", "-", "--", "–", "—", "?", "n/a")
NO_VALUE = (*BLANK, "na", "none", "null", "not set")
_WHOLE = r"(-?[0-9]{1,9})(?:[.,]0{1,9}(?![0-9]))?(?![0-9]|d[0-9])"
_SIGNED = r"[+±-][ ]?[0-9](?![0-9])"
_DICE = r"[0-9]{0,2}d[0-9]{1,2}(?:[ ]?[+-][ ]?[0-9]{1,2})?"
_MOD = r"(?:mod(?:ifier)?|bonus)[.:=]?[ ]?"
# A number is a modifier only if it is signed or small: "12 (14)" could be anything.
_MODIFIER = rf"""(?x:
    # (+1)
    (?: \ ? [(\[{{] \ ? (?:{_MOD})? (?: {_SIGNED} | [0-4] | -{{0,2}} | n/a | none ) (?:\ mod)? \ ? [)\]}}]
    # mod 1
      | (?: [ ,/|:]{{1,3}} (?:{_MOD})? (?:{_SIGNED}|0) | [ ,/|]{{1,3}} {_MOD} [0-4] | \+[0-4] ) (?![\w/])
    )?
)"""
_MOST = r"(?:max(?:imum)?|base|orig(?:inal(?:ly)?)?|starting|out[ ]of|of|was|from)[.:]?[ ]?"
_SCORE = re.compile(
    rf"""
    {_WHOLE} (?: \ ? (?:hp|cur(?:rent)?)\b | \ \(cur(?:rent)?\) )? {_MODIFIER}  # 9 (+0)
    (?: \ ?/\ ? {_WHOLE}  # /12
      | ,? \ ? [(\[]? {_MOST} {_WHOLE} [)\]]?  # (max 12)
      | ,? \ [(\[]? {_WHOLE} \ (?:max|base) [)\]]?  # (12 max)
    )? {_MODIFIER}
    """,
    re.VERBOSE,
)
_SAME_TWICE = re.compile(r"([0-9]{2}|[5-9]) (?:\1|\(\1\))(?![0-9])")
_BEFORE = re.compile(
    rf"""
    {_DICE} [^=→]{{0,20}} [=→] \ ? (?P<rolled>[0-9]{{1,3}})  # 1d4+1 = 3
    | (?: \(?{_SIGNED}\)? | \(?{_DICE}\)? ) (?: \ ?=\ ? | \  | \ ?(?=[(\[]) )  # +1 (15), or (1d8+1) 6
      [(\[]? (?P<second>[0-9]{{1,3}}) (?![0-9d]) [)\]]?
    | (?:score|value|current) [: ]{{1,3}} (?P<labelled>[0-9]{{1,4}})  # score: 12
    | [(\[] \ ? (?P<bracketed>[0-9]{{1,4}}) \ ? [)\]]  # (12)
    """,
    re.VERBOSE,
)
_MOST_FIRST = re.compile(
    rf"""
    (?: (?:max|base|score) [: ]{{1,3}} )? (?P<most>[0-9]{{1,4}}) {_MODIFIER}  # max 12
    [ ,/(]{{1,3}} current [: ]{{1,3}} (?P<now>[0-9]{{1,4}}) \)?  # (current 9)
    """,
    re.VERBOSE,
)
_ANOTHER_NUMBER = re.compile(rf"[^\s,;.(\[/|:]|\W*+(?:[0-9]++(?!d[0-9]| [a-z])|(?:{MONTH})\b[ 0-9]*+$)")
_SIGNED_FIRST = re.compile(r" ?[(\[]?[+-][0-9] ?[a-z(]")
_LOOSE_NUMBER = re.compile(r"(?<![\w+-])[0-9]++(?!d[0-9])")
Values = Mapping[str, str]
"""The text given for each key of labels.py."""

YES_NO = {
    **dict.fromkeys(("yes", "y", "true", "1", "x"), True),
    **dict.fromkeys(("no", "n", "false", "0"), False),
}


class Caveats:
    """What an import of characters assumed or left out, gathered into a few sentences for the reply."""

    def __init__(self) -> None:
        self._items: dict[str, dict[str, None]] = {}

    def add(self, kind: str, item: str) -> None:
        self._items.setdefault(kind, {})[item] = None

    def leave_out(self, place: str, text: str) -> None:
        self.add(LEFT_OUT, f"{place} ({quoted(text)})")

    @property
    def has_omissions(self) -> bool:
        return not self._items.keys().isdisjoint((LEFT_OUT, REMARK))

    def sentences(self) -> tuple[str, ...]:
        return tuple(kind.format(listed(items, most=MAX_LISTED)) for kind, items in self._items.items())


class Caveat(NamedTuple):
    """A sentence for the GM about imported foes."""

    text: str
    is_omission: bool = False  # these are shown first when there are too many


class FoeCaveats(list[Caveat]):
    """What the GM should be told about one foe."""

    def note(self, text: str) -> None:
        self.append(Caveat(text))

    def note_omission(self, text: str) -> None:
        self.append(Caveat(f"left out {text}", is_omission=True))

    def leave_out(self, text: str) -> None:
        self.note_omission(f"{quoted(text)}.")

    @contextmanager
    def or_left_out(self, text: str) -> Iterator[None]:
        """Turns a refusal into a note that this text was left out."""
        try:
            yield
        except Refusal as refusal:
            cause = str(refusal)
            self.note_omission(f"{'an attack' if quoted(text) in cause else quoted(text)}. {cause}")


class Score(NamedTuple):
    number: int
    out_of: int | None
    is_doubtful: bool  # a remark after it has a number of its own


def read_score(what: str, text: str) -> Score:
    """Reads "12", "12 (+0)", "9/12", "9 (max 12)" or "7 [-1] applies to damage"."""
    written = " ".join(normalise(text).split())
    if turned := _MOST_FIRST.match(written):
        written = f"{turned['now']}/{turned['most']}{written[turned.end() :]}"
    elif start := _BEFORE.match(written) or _SAME_TWICE.match(written):
        written = start[start.lastindex or 0] + written[start.end() :]
    match = _SCORE.match(written)
    remark = written[match.end() :] if match else ""
    if not match or (_ANOTHER_NUMBER.match(remark) and not _SIGNED_FIRST.match(remark)):
        raise _not_a_number(what, text)
    number, *most = (int(group) for group in match.groups() if group)
    return Score(number, most[0] if most else None, bool(_LOOSE_NUMBER.search(remark)))


def read_number(what: str, text: str) -> int:
    score = read_score(what, text)
    if score.out_of is not None or score.is_doubtful:
        raise _not_a_number(what, text)
    return score.number


def read_current_and_max(key: str, what: str, values: Values) -> tuple[int | None, int | None]:
    """Returns a score's value and maximum. A plain "HP" is the maximum only beside "Current HP"."""
    current, maximum = f"current {key}", f"max {key}"
    scores = {each: read_score(what, values[each]) for each in (key, current, maximum) if each in values}
    now, most = set(), set()
    for each, (number, out_of, _) in scores.items():
        if out_of is not None:
            now.add(number)
            most.add(out_of)
        elif each == maximum or (each == key and current in scores):
            most.add(number)
        else:
            now.add(number)
    if len(now) > 1 or len(most) > 1:
        raise Refusal(f"{what} is given more than once, and the numbers disagree. Keep one.")
    return next(iter(now), None), next(iter(most), None)


def is_blank(text: str) -> bool:
    return text.strip().lower() in NO_VALUE


def normalise(text: str) -> str:
    return unicodedata.normalize("NFKC", check_length(text)).translate(MINUS_SIGNS).strip().lower()


def check_length(text: str) -> str:
    """Refuses an overlong value, as Unicode normalisation is slow on a long run of accents."""
    if len(text) > MAX_VALUE:
        raise Refusal(f"{quoted(text)} is far too long. Shorten it, or look for a missing quotation mark.")
    return text


def _not_a_number(what: str, text: str) -> Refusal:
    if normalise(text).startswith("+"):
        return Refusal(f"{quoted(text)} looks like a modifier. Give the number itself for {what}.")
    return Refusal(f"I can't read {quoted(text)} as {what}. Give a whole number.")


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


def squeeze(label: str) -> str:
    """Returns a label's letters and digits, so that "Max HP", "max_hp" and "MAX-HP:" agree."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", label[:MAX_LABEL]).lower()))


def join_with_slash(numbers: Iterable[int | None]) -> str | None:
    return "/".join(str(n) for n in numbers if n is not None) or None


def only_once(what: str, old: object, new: T) -> T:
    """Returns the new value, or refuses it if there is one already."""
    if old is not None:
        raise Refusal(f"The {what} is given twice. Keep one.")
    return new


def name_in_notes(edit: Edit) -> str:
    return quoted(edit.name or edit.occupation or edit.values.get("class") or "no name")


def too_many_characters() -> Refusal:
    return Refusal(f"That has more than {MAX_CHARACTERS} characters, which is all a table holds. Send fewer.")
