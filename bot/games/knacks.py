"""Named knacks, such as Edges. Those that the bot plays are known by name, and the rest are kept as words."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from bot.rules.game.actors import Actor
from bot.rules.game.fields import Known, OnSheet, Shape, SheetField, Written, items_of
from bot.rules.game.fight import Fight
from bot.rules.model.encounter import Seat
from bot.rules.model.holders import Holder, Sheet
from bot.rules.names import listed, quoted, tidy
from bot.rules.refusal import Refusal

MAX_OTHERS = 40
MAX_OTHER = 60  # characters


@dataclass(frozen=True, slots=True)
class Knacks:
    sheet: type[Sheet]
    key: str  # the sheet's field for the known ones; the rest are in `other_` and this
    label: str
    known: tuple[str, ...]
    also: Mapping[str, str] = field(default_factory=dict, hash=False)  # other spellings of known ones

    @property
    def others_key(self) -> str:
        return f"other_{self.key}"

    def known_name(self, text: str) -> str | None:
        """Returns the known knack that this is, as in "Quick", "Hesitant (minor)" or "Hardy: tough"."""
        by_spelling = {_bare(name): name for name in self.known} | {_bare(a): b for a, b in self.also.items()}
        starts = (text, re.split(":| [-–—] ", text)[0], text.partition("(")[0])
        return next(filter(None, (by_spelling.get(_bare(start)) for start in starts)), None)

    def read(self, text: str) -> str:
        """Checks a list of known knacks, and returns it in its plain form."""
        names = {each: self.known_name(each) for each in _items(text)}
        if unknown := [each for each, name in names.items() if name is None]:
            raise Refusal(
                f"{quoted(unknown[0])} changes nothing that I keep. Give only {listed(self.known, 'or')}."
            )
        return ", ".join(dict.fromkeys(filter(None, names.values())))

    def sort_out(self, text: str, known: Known) -> Iterator[Written]:
        """Yields both lists, so that new knacks take the place of all the old. "none" clears them."""
        items = [piece for item in _items(text) for piece in self._split_pair(item)]
        yield self.key, "\n".join(item for item in items if self.known_name(item))
        yield self.others_key, "\n".join(item for item in items if not self.known_name(item))

    def held_by(self, holder: Holder) -> list[str]:
        """Returns the known ones that the holder has."""
        return list(getattr(self.sheet.of(holder), self.key))

    def held_in_seat(self, fight: Fight, seat: Seat) -> set[str]:
        holders: Sequence[Holder] = [seat.foe] if seat.foe else fight.standing(seat)
        return {name for holder in holders for name in self.held_by(holder)}

    def fields(self, spellings: str, foundry: Callable[[Actor], str]) -> tuple[SheetField, SheetField]:
        names = (re.sub(r"\\[- ]", "[- ]?", re.escape(name)) for name in (*self.known, *self.also))
        return (
            SheetField(
                self.key,
                self.label,
                self.read,
                spellings,
                Shape.LIST,
                of="both",
                place=OnSheet(self.sheet, self.key, _parse, ", ".join),
                bare="|".join(names),
                takes_words=True,
                gives=self.sort_out,
                foundry=foundry,
                heading=None,
                option="edges",
                is_for_cards=True,
                hint=listed(self.known[:3], "or"),
            ),
            SheetField(
                self.others_key,
                f"Other {self.label}",
                self._checked_others,
                shape=Shape.LIST,
                of="both",
                place=OnSheet(self.sheet, self.others_key, _parse, ", ".join),
                remark="Kept only as words, since they change nothing that I play: {}.",
            ),
        )

    def _split_pair(self, item: str) -> list[str]:
        """Finds two knacks in "Quick and Tactician", but one in "Rock and Roll"."""
        pieces = item.split(" and ")
        return pieces if any(map(self.known_name, pieces)) else [item]

    def _checked_others(self, text: str) -> str:
        items = list(dict.fromkeys(_items(text)))
        if len(items) > MAX_OTHERS:
            raise Refusal(f"That is {len(items)} other {self.label}. Keep it to {MAX_OTHERS}.")
        if long := [item for item in items if len(item) > MAX_OTHER]:
            raise Refusal(f"{quoted(long[0])} is too long. Keep each to {MAX_OTHER} characters.")
        return ", ".join(items)


def _parse(text: str) -> tuple[str, ...]:
    return tuple(items_of(text))


def _items(text: str) -> list[str]:
    items = (tidy(item).strip(" .") for item in items_of(text))
    return [item for item in items if _bare(item) not in ("", "none")]


def _bare(text: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text[:200]).casefold())
