"""An actor exported from Foundry VTT, or one of its items, for a field to look its value up in."""

import re
from dataclasses import dataclass
from typing import Any

MAX_ITEMS = 500
_ADDS = ("2", "add")  # an effect's mode, in older and newer exports


@dataclass(frozen=True, slots=True)
class Actor:
    record: Any  # JSON, with keys in lower case

    @property
    def name(self) -> str:
        return _text(dig(self.record, "name"))

    @property
    def kind(self) -> str:
        return _text(dig(self.record, "type")).lower()

    @property
    def system(self) -> Any:
        return dig(self.record, "system") or dig(self.record, "data")  # "data" in older exports

    def at(self, *paths: str) -> str:
        """Returns the text at the first path that has any, such as "abilities.str.value"."""
        texts = (_text(dig(self.system, *path.lower().split("."))) for path in paths)
        return next(filter(None, texts), "")

    def is_so(self, path: str) -> bool:
        return self.at(path).lower() == "true"

    def score(self, path: str) -> str:
        """Returns a score as 9/12, or 12 if full. Foundry's `max` may be stale, so its `base` comes first."""
        now, most = self.at(f"{path}.value"), self.at(f"{path}.base", f"{path}.max")
        return f"{now}/{most}" if now and most not in ("", "0", now) else now or most

    def added(self, path: str) -> int:
        """Returns what the actor's active effects add at the path. An export has the number without them."""
        changes = (
            change
            for effect in _listed(self.record, "effects")
            if dig(effect, "disabled") is not True and not _is_passing(effect)
            # Older exports have a copy of an item's effect on the actor, which names the item.
            if "Item." not in _text(dig(effect, "origin")) or dig(effect, "transfer") is True
            for change in _listed(effect, "changes") or _listed(effect, "system", "changes")
            if _text(dig(change, "key")).lower() == f"system.{path.lower()}"
            and _text(dig(change, "mode") or dig(change, "type")) in _ADDS
        )
        values = (_text(dig(change, "value")) for change in changes)
        return sum(int(value) for value in values if re.fullmatch("[-+]?[0-9]{1,3}", value))

    @property
    def unreadable(self) -> list[str]:
        """The items that no field can look into."""
        listed = dig(self.record, "items")
        items = map(Actor, listed if isinstance(listed, list) else [])
        return [
            item.name or f"item {number}"
            for number, item in enumerate(items, 1)
            if number > MAX_ITEMS or not (item.name and item.kind)
        ]

    @property
    def words(self) -> set[str]:
        """The names of its numbers, and of its kinds of item."""
        groups = (self.system, dig(self.system, "attributes"), dig(self.system, "stats"))
        kinds = {f"{Actor(item).kind}s" for item in self._items}
        return kinds.union(*(group for group in groups if isinstance(group, dict))) - {"attributes"}

    @property
    def _items(self) -> list[Any]:
        return _listed(self.record, "items")

    def items(self, *kinds: str) -> list["Actor"]:
        return [item for item in map(Actor, self._items) if item.kind in kinds and item.name]


def dig(value: Any, *keys: str) -> Any:
    """Returns the value under these keys, or None if they lead nowhere."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def _listed(value: Any, *keys: str) -> list[Any]:
    listed = dig(value, *keys)
    return listed[:MAX_ITEMS] if isinstance(listed, list) else []


def _is_passing(effect: Any) -> bool:
    """Whether the effect runs out, as a power's does, and so is no part of the sheet."""
    return any(dig(effect, "duration", unit) for unit in ("rounds", "turns", "seconds", "value"))


def _text(value: Any) -> str:
    text = "" if value is None or isinstance(value, dict | list) else str(value)[:2000].strip()
    return re.sub(r"^(-?[0-9]+)\.0+$", r"\1", text)
