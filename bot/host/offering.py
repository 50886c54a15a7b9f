"""The setting GAMES: which games this host offers, and leaving the others out of what Discord lists."""

import logging
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from typing import Any

from bot.cogs.options import OWNERS
from bot.games import GAMES
from bot.rules.game.game import Game
from bot.service.commands.table.help import topics_of
from bot.service.service import Service
from bot.storage.tables import games_played

log = logging.getLogger(__name__)
Listing = list[dict[str, Any]]


async def offer(service: Service, keys: Collection[str]) -> None:
    played = await service.database.read(games_played)
    for key in sorted(played - set(keys)):
        log.info("GAMES leaves out %s, but a stored table plays it, so it is offered too", key)
    games = tuple(game for key, game in GAMES.items() if key in keys or key in played)
    service.world = replace(service.world, games=games)


def only_for(games: Sequence[Game], listing: Listing) -> Listing:
    """Returns the commands or options, less those and the choices that only other games have."""
    kept = []
    for entry in listing:
        owners = OWNERS.get(entry["description"])
        if owners and not any(game in games for game in owners):
            continue
        if choices := entry.get("choices"):
            foreign = _choices_of(entry["name"], tuple(GAMES.values())) - _choices_of(entry["name"], games)
            entry = {**entry, "choices": [each for each in choices if each["value"] not in foreign]}
        if "options" in entry:
            entry = {**entry, "options": only_for(games, entry["options"])}
        if entry.get("choices") or not choices:
            kept.append(entry)
    return kept


def _choices_of(option: str, games: Sequence[Game]) -> set[str]:
    choices: dict[str, Callable[[Game], Iterable[str]]] = {
        "game": lambda game: [game.key],
        "track": lambda game: (*game.track_names, *game.score_tracks),
        "topic": topics_of,
    }
    return {choice for game in games for choice in choices[option](game)} if option in choices else set()
