"""What a process remembers of Discord to save calls. All of it is bounded, and none is needed to play.

After a restart, old buttons are forgotten and stay on their messages, and each then refuses kindly.
"""

from collections.abc import Awaitable, Callable
from typing import NamedTuple, TypeVar

from bot.rules.game.parts import Button
from bot.service.outcome import Outcome

T = TypeVar("T")

MAX_CHANNELS = 2000
TOKEN_LIFE = 14 * 60  # seconds; Discord gives 15 minutes from when it made the interaction
_BOARDS = 3  # a channel's; an old one is retired after the next is posted, and again after a late edit
_MOST_MESSAGES = 6  # a channel's


class Token(NamedTuple):
    """A way to edit a message with no permission, and outside the bot's rate."""

    edit: Callable[..., Awaitable[object]]
    expires_at: float


class Tokens:
    def __init__(self, most: int = _BOARDS) -> None:
        self._most = most
        self._by_channel: dict[int, dict[int, Token]] = {}

    def add(self, channel: int, message: int, token: Token) -> None:
        messages = self._by_channel.get(channel, {})
        remember(messages, message, token, self._most)
        remember(self._by_channel, channel, messages)

    def get(self, channel: int, message: int, now: float) -> Token | None:
        token = self._by_channel.get(channel, {}).get(message)
        return token if token and now < token.expires_at else None

    def drop_expired(self, now: float) -> None:
        self._by_channel = {
            channel: messages
            for channel, messages in self._by_channel.items()
            if any(now < token.expires_at for token in messages.values())
        }

    def forget(self, channel: int, message: int) -> None:
        self._by_channel.get(channel, {}).pop(message, None)


def remember(known: dict[int, T], key: int, value: T, most: int = MAX_CHANNELS) -> None:
    """Stores a value as the newest, and drops the oldest if there are too many."""
    known.pop(key, None)
    known[key] = value
    if len(known) > most:
        del known[next(iter(known))]


class _Carried(NamedTuple):
    turn: int
    buttons: tuple[Button, ...]


class OldButtons:
    """Tracks the buttons on each channel's recent messages, to take off those that no longer apply."""

    def __init__(self) -> None:
        self.tokens = Tokens(_MOST_MESSAGES)
        self._by_channel: dict[int, dict[int, _Carried]] = {}

    def note_message(
        self, channel: int, message: int, buttons: tuple[Button, ...], outcome: Outcome
    ) -> dict[int, tuple[Button, ...]]:
        """Notes a new message. Returns what is left on each older one that has now lost some."""
        messages = self._by_channel.pop(channel, {})
        if buttons:
            remember(messages, message, _Carried(outcome.turn, buttons), _MOST_MESSAGES)
        newest = max([message, *messages])
        turn = max([outcome.turn, *(each.turn for each in messages.values())])
        trimmed = {}
        for older, carried in [pair for pair in messages.items() if pair[0] < newest]:
            built_on = outcome.built_on if older < message else frozenset()
            left = tuple(each for each in carried.buttons if _applies(each, carried.turn == turn, built_on))
            if left != carried.buttons:
                trimmed[older] = left
            if left and carried.turn == turn:
                messages[older] = carried._replace(buttons=left)
            else:
                del messages[older]
        if messages:
            remember(self._by_channel, channel, messages)
        return trimmed


def _applies(button: Button, is_same_turn: bool, built_on: frozenset[int]) -> bool:
    lasts = button.lasts == "always" or (button.lasts == "turn" and is_same_turn)
    return lasts and built_on.isdisjoint(button.numbers[:1])
