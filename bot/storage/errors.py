"""What can be wrong with a database, in words for its host."""

from pathlib import Path

_NO_RIGHTS = ("42501", "3F000")  # the second is what a role gets that may use no schema


class StorageError(Exception):
    """Something that whoever runs the bot must put right; the text says how."""


class Unavailable(StorageError):
    """The database is locked, read-only, full or out of reach."""

    def __init__(self, cause: BaseException | str, *, may_have_saved: bool = False) -> None:
        super().__init__(cause if isinstance(cause, str) else _explain(cause))
        self.may_have_saved = may_have_saved


class Damaged(Unavailable):
    def __init__(self, file: Path, reason: object) -> None:
        super().__init__(
            f"{file} is damaged ({reason}). Stop the bot, and load a sound backup with: "
            "highcard restore FILE --overwrite"
        )


class NoRights(Unavailable):
    def __init__(self, role: str | None, reason: object) -> None:
        name = f'"{role}"' if role else "its role"
        super().__init__(
            f"The database's role lacks a right ({reason}). As the database's owner, run: "
            f"GRANT USAGE, CREATE ON SCHEMA public TO {name}; and if another role made Highcard's tables, "
            f"connect as that one, or run: GRANT that_role TO {name};"
        )


def from_driver(error: BaseException) -> BaseException:
    return getattr(error, "orig", None) or error


def sqlite_name(error: BaseException) -> str:
    return getattr(from_driver(error), "sqlite_errorname", "")


def is_damage(error: BaseException) -> bool:
    return sqlite_name(error).startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))


def is_lack_of_rights(error: BaseException) -> bool:
    return getattr(from_driver(error), "sqlstate", None) in _NO_RIGHTS


def _explain(cause: BaseException) -> str:
    reason = str(from_driver(cause)) or (
        "it does not answer" if isinstance(cause, TimeoutError) else type(cause).__name__
    )
    if isinstance(cause, ConnectionError) and "rejected SSL" in reason:  # the driver has no class for it
        return (
            f"The database does not offer TLS ({reason}). Highcard requires TLS of a server on another "
            "machine, unless DATABASE_URL says otherwise. Turn TLS on there, or if you trust the network "
            "between them, put sslmode=disable in DATABASE_URL, as in postgresql://host/name?sslmode=disable"
        )
    return f"The database is not available ({reason}). Check DATABASE_URL, the disk and its rights."
