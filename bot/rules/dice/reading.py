"""A place in the text of a roll, and the names of a character's dice that may stand there."""

import difflib
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import lru_cache

from bot.rules.dice.terms import MAX_NUMBER, MAX_TEXT, Pool, dice_in
from bot.rules.names import find, listed, partial_matches, quoted, tidy
from bot.rules.refusal import Refusal

EXAMPLE = "Write dice like d8, 2d6+1 or 4d6kh3."
LETTER = r"[^\W\d_]"
HYPHEN = r"(?<=[^\W\d])-(?=[^\W\d]{2})"  # between letters, it is spelling
DIE = r"[0-9]*+d(?:[0-9]++|%|f\b)"
ADVANTAGE = rf"(?:with )?(?:(?P<up>adv(?:antage)?)|dis(?:adv(?:antage)?)?)(?!{LETTER})"

_SIGNS = str.maketrans("−–—×÷", "---*/")

_END = r"(?= ?(?:[+-]|$))"
_UP_TO_A_SIGN = rf"(?:[^+-]|{HYPHEN})*"
_UP_TO_NOTATION = rf"(?:(?! {ADVANTAGE})[^-+*/,()\[\]{{}}#!\\<>=]|{HYPHEN})*"
_PLAIN = rf"(?:[0-9]* ?d ?(?:[0-9]+|%)(?: ?k[hl]?[0-9]*)?|[0-9]+){_END}"
_TWO_LETTERS = re.compile(f"{LETTER}{{2}}")
_WORD = re.compile(r"\w+")
_NEAR = 0.8
_OTHER_DIE = re.compile(
    r"""
    (?: (?: ^ | [-−+*/(\[{:] | [0-9]x ) \ ? [0-9]*+  # where a die may stand: W20, or d6+2T8
      | \ [0-9]++  # after a space it needs its count, as 4d6 k3 keeps three
      | ^ [^0-9]* \   # unless it is the first: attack W20
    ) (?P<letter> [wtk] ) (?= [0-9%] )
    """,
    re.VERBOSE | re.IGNORECASE,
)
_LIKE_DICE = re.compile(rf"(?<!\w)(?:[0-9]*+[dwtk]|[0-9]++(?!x){LETTER})(?:[0-9]++|%)", re.IGNORECASE)


def spelling(text: str) -> str:
    """Returns the text in lower case with plain signs, letter for letter, so that places in both agree."""
    return "".join(c.lower()[0] for c in text).translate(_SIGNS)


def with_usual_dice(text: str, names: Iterable[str] = ()) -> str:
    """Returns the text with d for the German W, Nordic T or Polish k of a die. A name such as K9 stays."""
    roll, mark, comment = text[:MAX_TEXT].partition("#")
    words = {word for name in names for word in _WORD.findall(spelling(name))}

    def usual(die: re.Match[str]) -> str:
        word = _WORD.findall(spelling(roll[die.start("letter") :]))[0]
        return die[0] if word in words else f"{die[0][:-1]}d"

    return _OTHER_DIE.sub(usual, roll) + mark + comment + text[MAX_TEXT:]


def check_for_dice(words: str) -> None:
    """Refuses words that nothing marks as a comment, if one of them looks like dice."""
    if die := _LIKE_DICE.search(words):
        raise Refusal(
            f"{quoted(die[0])} looks like dice, and would not be rolled. Join dice on with +, as in d20+2d6. "
            "If it is only a comment, put it last, after #."
        )


def number(digits: str) -> int:
    if int(digits) > MAX_NUMBER:
        raise Refusal(f"Numbers in a roll go up to {MAX_NUMBER:,}. Use a smaller one.")
    return int(digits)


class Reading:
    """A cursor in a roll's text. The text is tidied first, so patterns meet one space at most."""

    def __init__(self, text: str, named: Mapping[str, Pool] | None) -> None:
        if len(text) > MAX_TEXT:
            raise Refusal(f"That roll is over {MAX_TEXT} characters long. Shorten it.")
        self.named = named or {}
        self.typed = tidy(text)
        self.text = spelling(with_usual_dice(self.typed, self.named))
        self.at = 0
        self.remarks: list[str] = []
        self.loose_words: list[str] = []  # taken as a label or comment, though nothing marked them as one
        self.advantage = 0  # for the whole roll: 1, or -1 for disadvantage
        self.has_met_dice = False
        self.spaces_its_dice = False  # as in "2 d6"
        self.needs_names = False

    @property
    def rest(self) -> str:
        return self.typed[self.at :]

    def sees(self, pattern: str) -> re.Match[str] | None:
        return re.compile(pattern).match(self.text, self.at)

    def takes(self, pattern: str) -> re.Match[str] | None:
        if match := self.sees(pattern):
            self.at = match.end()
        return match

    def as_typed(self, match: re.Match[str], group: int | str = 0) -> str:
        return self.typed[match.start(group) : match.end(group)].strip()

    def give_advantage(self, *, is_up: bool) -> None:
        keep = 1 if is_up else -1
        if self.advantage == -keep:
            raise Refusal(
                "That roll has both advantage and disadvantage. Give one, or neither if they cancel."
            )
        self.advantage = keep

    def unreadable(self, advice: str = EXAMPLE) -> Refusal:
        return Refusal(f"I can't read {quoted(self.typed)} as dice. {advice}")


def whole_name(reading: Reading) -> tuple[Pool, int] | None:
    """Returns the pool whose name runs from here to a + or -, and where the name ends.

    This is tried before the notation, as a name may look like some: "9 Lives", "Guns (Big)".
    """
    if not reading.named or reading.sees(_PLAIN):
        return None
    for name in sorted(reading.named, key=len, reverse=True):
        if (spelt := _spelt(name)) and (match := reading.sees(spelt + _END)):
            return reading.named[name], match.end()
    words = reading.sees(_UP_TO_A_SIGN)
    if words and _TWO_LETTERS.search(words[0]) and partial_matches(words[0], list(reading.named.items())):
        with suppress(Refusal):
            return _find(reading, words[0]), words.end()
    return None


def read_name(reading: Reading) -> Pool:
    """Reads what is not notation as a name. Only one spelt in full may have a bare comment after it."""
    words = reading.sees(_UP_TO_NOTATION)
    assert words  # it matches nothing too
    looks_like_dice = reading.sees(rf"{DIE}|[0-9]+df|[0-9]*d[(\[]")
    reading.needs_names = bool(re.search(LETTER, words[0])) and not looks_like_dice
    for name in sorted(reading.named, key=len, reverse=True):
        spelt = _spelt(name)
        match = reading.sees(rf"{spelt}(?![\w'’]|{HYPHEN})") if spelt else None
        if match and (match.end() >= len(words[0].rstrip()) + words.start() or _ends_there(reading, name)):
            reading.at = match.end()
            return reading.named[name]
    if not reading.named or looks_like_dice or not _TWO_LETTERS.search(words[0]):
        raise reading.unreadable()
    reading.at = words.start() + len(words[0].rstrip())
    return _find(reading, words[0])


def _ends_there(reading: Reading, name: str) -> bool:
    """Whether words after the name are a comment, and not the rest of a name that the character lacks."""
    if reading.has_met_dice and " " not in name and dice_in(reading.named[name]):
        return False  # "brains + kung-fu master"
    return len(partial_matches(name, list(reading.named.items()))) < 2  # "rodeo clwn", beside Rodeo Clown


def check_for_names(reading: Reading, words: str) -> None:
    """Refuses, or remarks on, a comment that may have been meant to add a named pool."""
    text = spelling(words).strip(" ()[]")
    names = {spelling(name): name for name in reading.named}
    meant = [names[near] for near in difflib.get_close_matches(text, names, n=1, cutoff=_NEAR)]
    if len(text) > 2:
        meant += [name for name, _ in partial_matches(text, list(reading.named.items()))]
    if with_dice := [name for name in meant if dice_in(reading.named[name])]:
        raise Refusal(
            f"{quoted(words)} has no + before it. To roll {with_dice[0]} too, join it on with +. "
            "If it is only a comment, put it last, after #."
        )
    said = _WORD.findall(text)
    meant += [name for spelt, name in names.items() if _mentions(said, _WORD.findall(spelt))]
    if meant:
        reading.remarks.append(
            f"A comment adds nothing. To add {listed(dict.fromkeys(meant), 'or', most=3)}, put + before it."
        )


def _mentions(said: list[str], name: list[str]) -> bool:
    """Whether the name is among the words, or nearly, or one long word of it is."""
    runs = [" ".join(said[at : at + len(name)]) for at in range(len(said))]
    return bool(name) and bool(
        difflib.get_close_matches(" ".join(name), runs, cutoff=_NEAR)
        or any(difflib.get_close_matches(word, said, cutoff=_NEAR) for word in name if len(word) > 4)
    )


def _find(reading: Reading, words: str) -> Pool:
    return find(words, list(reading.named.items()), "ability or quality")


@lru_cache(maxsize=256)
def _spelt(name: str) -> str:
    # Possessive, or a name full of hyphens would take for ever to fail.
    return "[- ]*+".join(map(re.escape, spelling(tidy(name)).replace("-", " ").split()))
