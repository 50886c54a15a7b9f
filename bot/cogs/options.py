"""What several commands' options share: choices, suggestions, mentions and files."""

import logging
from collections.abc import Callable, Coroutine, Iterable
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

import discord
from discord import app_commands

from bot.delivery.patience import FAILURES
from bot.delivery.service_bot import Interaction, ServiceBot, call_from, has_bot, name_of
from bot.games import GAMES, PARTS
from bot.importers.text import MAX_BYTES, TOO_LARGE
from bot.rules.game.game import Game
from bot.rules.names import listed
from bot.rules.refusal import Refusal
from bot.service import registry
from bot.service.commands.common import suggestions
from bot.service.commands.common.who import MENTION
from bot.service.outcome import NotOpen
from bot.service.step import Step
from bot.storage.database import Unavailable
from bot.uploads.reading import read_upload

log = logging.getLogger(__name__)

T = TypeVar("T")

_NO_SUCH_PERSON = (10007, 10013, 50035)  # no member, no user, no id at all


class _OneOf(app_commands.Transformer[ServiceBot]):
    """Choices that follow from the games."""

    def __init__(self, values: Iterable[str]) -> None:
        self._values = list(dict.fromkeys(values))

    @property
    def choices(self) -> list[app_commands.Choice[int | float | str]]:
        return [app_commands.Choice(name=value, value=value) for value in self._values]

    async def transform(self, interaction: Interaction, value: str, /) -> str:
        if value not in self._values:
            raise app_commands.TransformerError(value, self.type, self)
        return value


_TRACKS = (
    *(name for part in PARTS for name in part.tracks),
    *(name for game in GAMES.values() for name in game.score_tracks),
)

if TYPE_CHECKING:
    GameKey = str
    TrackName = str
else:
    GameKey = app_commands.Transform[str, _OneOf(GAMES)]
    TrackName = app_commands.Transform[str, _OneOf(_TRACKS)]
Agility = app_commands.Range[int, 1, 24]
ArmorClass = app_commands.Range[int, 0, 50]
HitPoints = app_commands.Range[int, 1, 9999]
Note = app_commands.Range[str, 1, 200]

OWNERS: dict[str, list[Game]] = {}  # of each description that `only` has written
MAX_SEATS = max(game.max_seats for game in GAMES.values())

GAME = "Which game you play, if none has been chosen in this channel yet"
MINE = "Which character, if you have several; by default the one whose turn it is"
NOTE = "A few words on what you did, for everyone to read"
FOES = "Such as Orcs x3, Ogre; or a name from /foe prepare. The Add foes button keeps numbers secret"
WHO = "One or more, such as Mira, Pip; Orcs 2; Orcs 1-3; all Orcs; party"
VS = "What to roll against: a number, other dice, a foe, a character, or under 45"


def only(text: str, *keys: str) -> str:
    """Describes a command or option that only these games have, and notes whose it is."""
    named = [GAMES[key] for key in keys]
    description = f"{listed(game.short_title or game.title for game in named)}: {text}"
    # A game that has all of another's parts has its commands too.
    OWNERS[description] = [
        game for game in GAMES.values() if any({*each.parts} <= {*game.parts} for each in named)
    ]
    return description


def suggest(
    source: suggestions.Source,
) -> Callable[[Any, str], Coroutine[Any, Any, list[app_commands.Choice[str]]]]:
    async def autocomplete(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        service = interaction.client.service
        try:
            names = await service.look(
                call_from(interaction),
                lambda step: suggestions.suggest(step, source, typed) if step.is_open_here else [],
            )
        except Unavailable as error:
            log.error("%s", error)
            return []
        return [app_commands.Choice(name=name, value=name) for name in names]

    return autocomplete


def person(user: discord.User | discord.Member | None) -> int | None:
    """Returns the id of whoever was picked, and refuses a bot."""
    if user and user.bot:
        raise Refusal(f"{name_of(user)} is a bot. Pick a person.")
    return user.id if user else None


async def mentioned_in(interaction: Interaction, *texts: str | None) -> dict[int, str]:
    """Returns the names of the people mentioned. A mention in text may come as a bare id."""
    ids = list(dict.fromkeys(int(id_) for text in texts for id_ in MENTION.findall(text or "")))
    if len(ids) > MAX_SEATS:
        raise Refusal(f"That is more than {MAX_SEATS} people, the most that a fight seats. Mention fewer.")
    call, service = call_from(interaction), interaction.client.service
    if ids and call.needs_user_install and not await service.look(call, lambda step: step.is_open_here):
        raise NotOpen  # before a stranger costs any call to Discord
    found = {id_: await _member_name(interaction, id_) for id_ in ids}
    return {id_: name for id_, name in found.items() if name}


async def read_file(
    interaction: Interaction, file: discord.Attachment, reader: Callable[..., T], command: Callable[..., None]
) -> T:
    """Reads an upload in the table's game, if the caller may run the command that it is for."""

    def game_if_allowed(step: Step) -> Game | None:
        registry.check_may_run(step, registry.name_of(command))
        return step.maybe_game

    game = await interaction.client.service.look(call_from(interaction), game_if_allowed)
    if file.size > MAX_BYTES:
        raise Refusal(TOO_LARGE)
    in_language = partial(reader, locale=interaction.locale.value)
    return await read_upload(interaction.user.id, lambda: _download(file), in_language, game)


async def _download(file: discord.Attachment) -> bytes:
    try:
        return await file.read()
    except FAILURES:
        raise Refusal("I could not download that file from Discord. Attach it again.") from None


async def _member_name(interaction: Interaction, user: int) -> str | None:
    if user == interaction.user.id:
        return name_of(interaction.user)
    try:
        if (guild := interaction.guild) and has_bot(interaction):  # only a member may ask who else is one
            found: discord.abc.User = guild.get_member(user) or await guild.fetch_member(user)
        else:
            found = await interaction.client.fetch_user(user)
    except FAILURES as error:
        if isinstance(error, discord.HTTPException) and error.code in _NO_SUCH_PERSON:
            return None
        raise Refusal(
            "Discord would not tell me who was mentioned. Try again, or let them press Join."
        ) from None
    return None if found.bot else name_of(found)
