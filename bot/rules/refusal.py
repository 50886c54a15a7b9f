"""The one way to say no."""

import re

_SECOND_STOP = re.compile(
    r"""
    (?P<typed> “[^”]*” )  # someone's own words stay as they are
    | (?<=\w\.) \. (?=\ |$)  # It passes to Ada & co..
    """,
    re.VERBOSE,
)


def with_one_stop(text: str) -> str:
    """Drops the second full stop where a sentence ends in a name that has its own."""
    return _SECOND_STOP.sub(lambda found: found["typed"] or "", text) if ".." in text else text


class Refusal(Exception):
    """A plain-text sentence for the player: the cause, then what to do instead."""

    def __init__(self, sentence: str, *, channel: int | None = None) -> None:
        super().__init__(with_one_stop(sentence))
        self.channel = channel  # where the player has to go, if not here


def within(what: str, value: int, low: int, high: int) -> int:
    if not low <= value <= high:
        raise Refusal(
            f"{what} runs from {low} to {high:,}, so {value} won't do. Give a number in that range."
        )
    return value


def check_award(amount: int, most: int) -> None:
    if within("An award", amount, -most, most) == 0:
        raise Refusal("An award of 0 changes nothing. Give a number above or below 0.")


def one_to(most: int) -> str:
    return "1" if most == 1 else f"1 to {most}"
