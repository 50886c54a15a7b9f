"""Reading DATABASE_URL. Hosts hand out libpq's spelling, which is not the driver's."""

import ipaddress
import logging
import os
import re
import ssl
from typing import Any
from urllib.parse import parse_qs, unquote, urlencode, urlsplit

from sqlalchemy import URL, exc, make_url

from bot.storage.errors import StorageError

log = logging.getLogger(__name__)

_DRIVERS = {
    "sqlite": "sqlite+aiosqlite",
    "postgresql": "postgresql+asyncpg",
    "postgres": "postgresql+asyncpg",
}
_AS_THEY_ARE = {
    *("host", "port", "user", "password", "database", "passfile", "service", "servicefile", "dsn"),
    *("ssl", "target_session_attrs", "krbsrvname", "gsslib", "prepared_statement_cache_size"),
}
_TLS_FILES = ("sslrootcert", "sslcert", "sslkey", "sslcrl")
_FOR_THE_SERVER = ("application_name", "options")
_TRANSLATED = {"connect_timeout", "direct_tls", *_TLS_FILES, *_FOR_THE_SERVER}
_YES_OR_NO = dict.fromkeys(("true", "on", "yes", "1"), True) | dict.fromkeys(
    ("false", "off", "no", "0"), False
)
_DROPPED = {
    "channel_binding": "the driver has none; sslrootcert=system checks the server instead",
    "pgbouncer": "Highcard notices a pooler by itself",
    "timeout": "use connect_timeout",
    "command_timeout": "Highcard sets its own",
}


def parse(text: str) -> URL:
    advice = "Set DATABASE_URL like sqlite:///data/highcard.db or postgresql://user:password@host/highcard."
    try:
        url = make_url(text)
        url = url.set(drivername=_DRIVERS[url.get_backend_name()])
    except (exc.ArgumentError, KeyError, ValueError):
        raise StorageError(f"DATABASE_URL is not a SQLite or PostgreSQL address. {advice}") from None
    if url.get_backend_name() != "sqlite":
        return _with_known_options(url)
    if url.database in (None, "", ":memory:"):
        raise StorageError(f"A SQLite database needs a file, or a restart would lose the game. {advice}")
    return url


def for_asyncpg(url: URL) -> tuple[URL, dict[str, Any]]:
    """Splits an address into what the driver reads from it, and what it takes as arguments."""
    given = {name: values[-1] for name, values in url.normalized_query.items()}
    arguments: dict[str, Any] = {"server_settings": {n: given[n] for n in _FOR_THE_SERVER if n in given}}
    seconds = given.get("connect_timeout", "0")
    if not (seconds.isdecimal() and len(seconds) < 6):
        raise StorageError("connect_timeout in DATABASE_URL must be a number of seconds, such as 10.")
    if int(seconds):
        arguments["timeout"] = int(seconds)
    if "direct_tls" in given:  # as text, even "false" would mean yes
        arguments["direct_tls"] = _YES_OR_NO.get(given["direct_tls"].lower())
        if arguments["direct_tls"] is None:
            raise StorageError("direct_tls in DATABASE_URL must be true or false.")
    if (wants_tls := _YES_OR_NO.get(given.get("ssl", "").lower())) is not None:
        arguments["ssl"] = "require" if wants_tls else "disable"  # as libpq reads ssl=true
    if given.get("sslrootcert") == "system":  # libpq's word for a full check by the system's authorities
        arguments["ssl"] = _system_context(given)
    elif files := {name: given[name] for name in _TLS_FILES if name in given}:
        arguments["dsn"] = f"postgresql://?{urlencode(files)}"  # it reads them from nowhere else
    if "ssl" not in arguments and _needs_tls(url, arguments.get("dsn") or given.get("dsn")):
        arguments["ssl"] = "require"  # the driver would fall back to plain text, and say nothing
    return url.difference_update_query(_TRANSLATED), arguments


def _needs_tls(url: URL, dsn: str | None) -> bool:
    """Returns whether the server is on another machine, and the host has chosen no sslmode anywhere."""
    inner = urlsplit(dsn or "")
    options = parse_qs(inner.query) | {name: list(values) for name, values in url.normalized_query.items()}
    reads_service_file = dsn and "service" in options  # which has its own host and sslmode
    if options.keys() & {"ssl", "sslmode"} or os.environ.get("PGSSLMODE") or reads_service_file:
        return False
    named = [host for host in (url.host, inner.netloc.rpartition("@")[2], *options.get("host", ())) if host]
    hosts = ",".join(named) or os.environ.get("PGHOST", "")
    return not all(_is_local(host) for host in hosts.split(","))


def _is_local(host: str) -> bool:
    """Returns whether a host, with or without a port, is a socket or loopback."""
    name = re.sub(r"^\[(.*)\](:[0-9]*)?$|^([^:]*):[0-9]*$", r"\1\3", unquote(host))
    try:
        return ipaddress.ip_address(name).is_loopback
    except ValueError:
        return name.lower() in ("", "localhost") or name.startswith("/")


def _system_context(given: dict[str, str]) -> ssl.SSLContext:
    """Returns TLS settings that trust the system's authorities, with the address's other files."""
    context = ssl.create_default_context()
    context.set_alpn_protocols(["postgresql"])  # which direct_tls needs
    try:
        if "sslcert" in given:
            context.load_cert_chain(given["sslcert"], given.get("sslkey"), password="")  # never prompts
        if "sslcrl" in given:
            context.load_verify_locations(given["sslcrl"])
            context.verify_flags |= ssl.VERIFY_CRL_CHECK_CHAIN
    except OSError as error:
        raise StorageError(f"Could not load sslcert, sslkey or sslcrl in DATABASE_URL ({error}).") from None
    return context


def _with_known_options(url: URL) -> URL:
    if unknown := sorted(set(url.query) - {"sslmode", *_AS_THEY_ARE, *_TRANSLATED, *_DROPPED}):
        raise StorageError(f"Highcard does not know {', '.join(unknown)} in DATABASE_URL. Take that out.")
    for name in sorted(_DROPPED.keys() & url.query):
        log.warning("Ignoring %s in DATABASE_URL: %s", name, _DROPPED[name])
    if "sslmode" in url.query:
        url = url.update_query_dict({"ssl": url.normalized_query["sslmode"][-1]})
    return url.difference_update_query(["sslmode", *_DROPPED])
