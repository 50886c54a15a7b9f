"""Reading a whole roll as it was typed, with any label before it and comment after."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

from bot.rules.dice.modifiers import COMPARISON
from bot.rules.dice.pools import check_pool, with_advantage
from bot.rules.dice.reading import (
    ADVANTAGE,
    DIE,
    EXAMPLE,
    HYPHEN,
    LETTER,
    Reading,
    check_for_dice,
    check_for_names,
    spelling,
    whole_name,
)
from bot.rules.dice.sums import USE_VS, read_sum
from bot.rules.dice.terms import MAX_REMARKS, MAX_REPEATED_DICE, MAX_REPEATS, MAX_TEXT, Pool, dice_in
from bot.rules.names import quoted
from bot.rules.refusal import Refusal

_ROLL_AHEAD = rf"(?=\(*+{DIE}|[+-]d20|[0-9]+(?: ?[x#*] ?| )\(*{DIE})"
_NOT_A_SUM = rf"(?!{DIE}|[0-9]+ ?[-+*/d])(?=[^()]*{LETTER})"
_LABEL_IN_BRACKETS = rf"\({_NOT_A_SUM}([^()]+)\)(?: | ?(?![+-])){_ROLL_AHEAD}"
_MARKED_LABEL = rf"\[(?!\[)([^\[\]]+)\] ?(?=.)|(?!{DIE})({LETTER}(?:[^-:+*/#!()\[\]]|{HYPHEN})*): ?(?=.)"
_LOOSE_LABEL = rf"((?:(?!{DIE}){LETTER}[\w'’]*+(?>(?:-{LETTER}{{2,}}+)*)[,.]? )+?)(?![+-]){_ROLL_AHEAD}"
# Dice Maiden's flags, and rolls of Savage Worlds. Taken as a label, "p 4d6" would show a private roll.
_NOT_A_LABEL = re.compile(r"(?:^(?:p|s|ul|nr|wng|dh|gm|gr|gmroll)|\b[se][0-9]+\w*)(?: |$)")

_MARK = r" ?(?:#|//|\\|!(?= ?[^-+*/<>=! 0-9]| [0-9]))"
_LOOSE = rf"(?: |[,:;.] | ?(?=\())(?=[(\"“'‘]?(?:{LETTER}|[0-9]+(?:st|nd|rd|th)\b)|[^\x00-\x7f\d])"
_NOTATION = rf"\(?(?!dc|ac|hp|lv)(?:[a-z]{{1,3}}(?:[0-9]|{COMPARISON})|[xd] [0-9])"
_SECOND_ROLL = rf"(?:[,;] ?| |(?: and| or) )\(?({DIE})"
_UNREAD = re.compile(
    r"""
    (?: [+*] | (?<!\w)[-/] ) \ ?[0-9]+  # +2
    | \b (?:plus|minus|times|keep|drop|vs\.?) \ [0-9]+  # plus 2
    | \b (?:reroll|explod) \w*
    | \b (?:keep|drop) \ (?:the\ )? (?:[0-9]+\ )? (?:highest|lowest|best|worst) \b  # keep the 3 highest
    """,
    re.VERBOSE,
)
# "Advantage" is an ordinary word too, so in full it counts only at the end.
_ADVANTAGE_IN_WORDS = re.compile(
    rf"(?<!\w)(?<!\bno )(?<!\bwithout )"
    rf"(?=(?:with )?(?:adv|dis|disadv|(?:dis)?advantage\W*$)(?![\w'’-])){ADVANTAGE}"
)

_COMMAND = r"[/!](?:roll|rr?) "
_REPEATS = (
    rf"([0-9]+)(?: ?[x#](?: |(?=d[0-9%]|[-+({{\[0-9]))"
    rf"| (?=[0-9]+ ?d ?[0-9%]|\(+{DIE}|[(\[]{LETTER}[^()\[\]]*[)\]] ?{DIE}))"
)
_SIGNED_DIE = r"([+-]) ?(?=d([0-9]++|%)(?! ?k[hl]?[0-9]*(?!\w)))"


@dataclass(frozen=True, slots=True)
class Request:
    pool: Pool
    times: int = 1
    comment: str = ""
    remarks: tuple[str, ...] = ()  # sentences for the reply, on how something was taken


def read_request(text: str, named: Mapping[str, Pool] | None = None) -> Request:
    """Reads dice, numbers and, from `named`, a character's abilities and qualities."""
    return _read(Reading(text, named))


def read_pool(text: str, named: Mapping[str, Pool] | None = None) -> Pool:
    """Reads one amount. With nowhere to show a comment, words that it does not know are refused."""
    return _plain_pool(text) if named is None else _pool(Reading(text, named))


def has_names(text: str, named: Mapping[str, Pool] | None = None) -> bool:
    """Whether the text needs a character to be read.

    Given the names of every character who might roll, it also finds those that pass for a comment: "d8 cool".
    """
    text = text[:MAX_TEXT]
    reading = Reading(text, None)
    pool = _pool_if_any(reading)
    # With no dice, "9 lives" is more likely a quality than a number and a comment.
    if reading.needs_names or (reading.loose_words and not reading.has_met_dice):
        return True
    return bool(named) and _pool_if_any(Reading(text, named)) != pool


@lru_cache(maxsize=256)  # a mob rolls the same dice for every blow
def _plain_pool(text: str) -> Pool:
    return _pool(Reading(text, None))


def _pool(reading: Reading) -> Pool:
    request = _read(reading)
    if request.times > 1:
        raise Refusal(f"This takes one roll, not {request.times}. Leave out the repeats, or multiply with *.")
    if request.comment or any(not _is_advantage(words) for words in reading.loose_words):
        raise reading.unreadable(f"Leave out the words. {EXAMPLE}")
    return request.pool


def _pool_if_any(reading: Reading) -> Pool | None:
    with suppress(Refusal):
        return _read(reading).pool
    return None


def _is_advantage(words: str) -> bool:
    return bool(Reading(words, None).sees(f"{ADVANTAGE}$"))


def _read(reading: Reading) -> Request:
    times, label = _read_opening(reading)
    pool = read_sum(reading)
    comment = _read_comment(reading)
    for words in reading.loose_words:
        if not _is_advantage(words):
            check_for_names(reading, words)
            check_for_dice(words)
            _remark_on_notation(reading, words)
    if reading.advantage:
        pool, remark = with_advantage(pool, reading.advantage)
        reading.remarks.append(remark)
    dice = dice_in(check_pool(pool))
    if times > 1 and not dice:
        raise reading.unreadable("Only dice can be repeated, as in 6x3d6. To multiply, use *.")
    if times * dice > MAX_REPEATED_DICE:
        raise Refusal(f"Repeats take at most {MAX_REPEATED_DICE} dice in all. Roll fewer.")
    remarks = tuple(dict.fromkeys(reading.remarks))[-MAX_REMARKS:]
    return Request(pool, times, ": ".join(filter(None, (label, comment))), remarks)


def _read_opening(reading: Reading) -> tuple[int, str]:
    """Reads the repeats and the label, in either order."""
    times: int | None = None
    label: str | None = None
    reading.takes(_COMMAND)
    while not whole_name(reading):
        if times is None and (match := reading.takes(_REPEATS)):
            times = int(match[1])
            if not 1 <= times <= MAX_REPEATS:
                raise Refusal(
                    f"A roll can be repeated 1 to {MAX_REPEATS} times. Give a number in that range."
                )
        elif label is not None or (label := _read_label(reading)) is None:
            _read_signed_die(reading)
            break
    return times or 1, label or ""


def _read_signed_die(reading: Reading) -> None:
    """Reads Dice Maiden's +d20 and -d20. On any other die the sign is only a sign, as in -d4+10."""
    if not (match := reading.sees(_SIGNED_DIE)):
        return
    sign, sides = match.groups()
    if sides == "20":
        reading.at = match.end()
        reading.give_advantage(is_up=sign == "+")
        if sign == "-":
            reading.remarks.append("To take a d20 away instead, write -1d20.")
    else:
        taken, word = ("added", "adv") if sign == "+" else ("taken away", "dis")
        reading.remarks.append(f"One d{sides} is {taken}. To roll two and keep one, write d{sides} {word}.")


def _read_label(reading: Reading) -> str | None:
    if match := reading.takes(_LABEL_IN_BRACKETS):
        return _take_loose_words(reading, reading.as_typed(match, 1))
    if match := reading.takes(_MARKED_LABEL):
        return reading.as_typed(match, 1 if match[1] else 2)
    if match := reading.takes(_LOOSE_LABEL):
        if flag := _NOT_A_LABEL.search(match[1]):
            raise reading.unreadable(f"{quoted(flag[0])} is another bot's word. Leave it out.")
        return _take_loose_words(reading, reading.as_typed(match, 1))
    return None


def _read_comment(reading: Reading) -> str:
    """Returns all that is left as the comment, or refuses it if it looks like more of the roll."""
    if not reading.rest or reading.takes(_MARK):
        return reading.rest.strip()
    if second := reading.sees(_SECOND_ROLL):
        raise Refusal(
            f"{quoted(reading.typed)} looks like two rolls. To add the {second[1][:12]}, put + before it. "
            "Or roll it on its own."
        )
    if reading.sees(f" ?(?:{COMPARISON}|!=)"):
        raise reading.unreadable(USE_VS)
    has_the_only_dice = not reading.has_met_dice and reading.sees(rf".*\b{DIE}")
    if has_the_only_dice or not reading.takes(_LOOSE) or reading.sees(_NOTATION):
        raise reading.unreadable()
    words = reading.sees(r"\(([^()]*)\)$")
    return _take_loose_words(reading, reading.as_typed(words, 1) if words else reading.rest)


def _remark_on_notation(reading: Reading, words: str) -> None:
    if unread := _UNREAD.search(spelling(words)):
        reading.remarks.append(f"{quoted(unread[0])} was taken as a comment, so it changed nothing.")


def _take_loose_words(reading: Reading, words: str) -> str:
    """Notes words that nothing marks as a comment, and returns them less any advantage that they give."""
    reading.loose_words.append(words)
    while match := _ADVANTAGE_IN_WORDS.search(spelling(words)):
        reading.give_advantage(is_up=bool(match["up"]))
        words = f"{words[: match.start()].rstrip()}{words[match.end() :]}".replace("()", "").strip(" ,")
    return words
