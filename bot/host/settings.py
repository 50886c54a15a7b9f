"""Settings, from the environment or .env, and logging that cannot leak their secrets."""

import logging
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Literal, Self
from urllib.parse import unquote

import discord
from pydantic import AfterValidator, BeforeValidator, Field, SecretStr, ValidationError, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from bot.games import GAMES
from bot.service.step import Installers

ENV_FILE = Path(".env")
GET_A_TOKEN = (
    "Open your application at https://discord.com/developers/applications, press Bot, then Reset Token, "
    "and put it in .env as DISCORD_TOKEN=... To try Highcard without one, run: highcard demo"
)

_TOO_LATE = 10062
_PASSWORDS = re.compile(r"://[^:/]*:(.+)@|[?&]password=([^&]+)")
_INTERACTION_TOKEN = re.compile(r"(/(?:webhooks|interactions)/[0-9]+/)[^/\s?'\"]+")


class SetupError(Exception):
    """Something that whoever runs the bot must put right; the text says how."""


def _split(value: object) -> object:
    return value.strip("[]").replace(",", " ").split() if isinstance(value, str) else value


def _known_games(keys: list[str]) -> list[str]:
    keys = [key.strip("\"'").lower() for key in keys]
    if not keys or not set(keys) <= GAMES.keys():
        raise ValueError(f"list one or more of {', '.join(GAMES)}, with commas between")
    return keys


def _read_installers(value: object) -> object:
    if not isinstance(value, str):
        return value
    match [word.strip("\"'") for word in value.lower().strip("[]").replace(",", " ").split()]:
        case ["anyone"]:
            return "anyone"
        case ["off"]:
            return frozenset()
        case ids if all(re.fullmatch(r"[1-9][0-9]{0,18}", id_) and int(id_) < 2**63 for id_ in ids):
            return frozenset(map(int, ids))
    raise ValueError("give off, anyone, or users' ids with commas between")


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=ENV_FILE, env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore"
    )

    discord_token: SecretStr | None = None
    database_url: SecretStr = SecretStr("sqlite:///data/highcard.db")
    games: Annotated[list[str], NoDecode, BeforeValidator(_split), AfterValidator(_known_games)] = list(GAMES)
    guild_id: int | None = Field(default=None, gt=0, lt=2**63)
    user_install: Annotated[Installers, NoDecode, BeforeValidator(_read_installers)] = frozenset()
    shard_count: int | None = Field(default=None, gt=0, le=2**15)
    shard_ids: Annotated[list[int] | None, NoDecode, BeforeValidator(_split)] = None
    health_port: int | None = Field(default=None, gt=0, lt=65536)
    backup_hours: int = Field(default=24, ge=0, le=24 * 366)  # 0 is off
    backup_keep: int = Field(default=7, gt=0, le=10_000)
    backup_folder: Path | None = None
    log_level: Annotated[Literal["DEBUG", "INFO", "WARNING", "ERROR"], BeforeValidator(str.upper)] = "INFO"

    @model_validator(mode="after")
    def _check_shards(self) -> Self:
        ids = self.shard_ids
        if ids is not None and not (
            ids and len(set(ids)) == len(ids) and set(ids) <= set(range(self.shard_count or 0))
        ):
            raise ValueError(
                "SHARD_IDS needs SHARD_COUNT, and lists different numbers from 0 to SHARD_COUNT - 1"
            )
        return self

    def token(self) -> str:
        given = self.discord_token.get_secret_value() if self.discord_token else ""
        token = given.strip().removeprefix("Bot ")
        if not token:
            raise SetupError(f"DISCORD_TOKEN is not set. {GET_A_TOKEN}")
        if not token.isascii() or not token.isprintable() or " " in token:
            raise SetupError(f"DISCORD_TOKEN has characters that no token has. {GET_A_TOKEN}")
        return token


def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        # The values are left out: one of them may be a secret.
        problems = [
            f"{str(e['loc'][0]).upper()}: {e['msg']}" if e["loc"] else e["msg"] for e in error.errors()
        ]
        raise SetupError(f"Fix these settings, in the environment or .env. {'. '.join(problems)}.") from None
    except UnicodeDecodeError:
        raise SetupError(".env is not UTF-8 text. Save it again as UTF-8.") from None


class _Redacting(logging.Formatter):
    def __init__(self, secrets: Iterable[str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._secrets = sorted(filter(None, secrets), key=len, reverse=True)

    def format(self, record: logging.LogRecord) -> str:
        text = _INTERACTION_TOKEN.sub(r"\1***", super().format(record))
        for secret in self._secrets:
            text = text.replace(secret, "***")
        return text


def _shorten_late_suggestions(record: logging.LogRecord) -> bool:
    """Logs a late autocomplete in one line, where discord.py gives a traceback and the user's id."""
    error = record.exc_info[1] if record.exc_info else None
    if isinstance(error, discord.NotFound) and error.code == _TOO_LATE:
        logging.getLogger(__name__).info("Suggestions came too late for Discord to show them")
        return False
    return True


def start_logging(level: str, token: str, database_url: str) -> None:
    passwords = [password for found in _PASSWORDS.findall(database_url) for password in found]
    handler = logging.StreamHandler()
    handler.setFormatter(_Redacting([token, *passwords, *map(unquote, passwords)]))
    # The libraries' debug lines hold seeds, notes and tokens, so the level is for Highcard's own.
    logging.basicConfig(
        level=max(logging.INFO, logging.getLevelNamesMapping()[level]), handlers=[handler], force=True
    )
    logging.getLogger("bot").setLevel(level)
    logging.getLogger("alembic").setLevel(logging.WARNING)
    logging.getLogger("discord.app_commands.tree").addFilter(_shorten_late_suggestions)
