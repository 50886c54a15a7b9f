"""A character, with what every game needs to know of it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from bot.rules.model.holders import HP, Holder, Track
from bot.rules.model.marks import MAX_LASTING, Mark, Ref
from bot.rules.names import key
from bot.rules.refusal import Refusal

MAX_CHARACTERS = 200
MAX_NOTE = 1500


@dataclass(frozen=True, slots=True)
class Character(Holder):
    id: int
    player: int
    name: str
    tracks: Mapping[str, Track] = field(default_factory=dict)  # `Game.tracks` adds those not yet hurt
    marks: tuple[Mark, ...] = ()  # those that outlast a fight
    is_dead: bool = False
    is_lost: bool = False  # dead, and the body has been turned over
    rounds_left: int | None = None  # while bleeding out
    benched: bool = False
    is_away: bool = False  # benched by /away, and so brought back by it
    is_offered: bool = False  # to any player who wants it
    cover: int | None = None  # who runs them in fights while their player is away
    note: str = ""  # gear, alignment and the like

    @property
    def runner(self) -> int:
        """The person whom a fight waits for."""
        return self.cover or self.player

    def with_track(self, name: str, track: Track) -> "Character":
        """Returns the character with this track. Whoever has hit points is alive, in any game."""
        changed = replace(self, tracks={**self.tracks, name: track})
        return changed.revived() if name == HP and track.current else changed

    def revived(self) -> "Character":
        return replace(self, is_dead=False, is_lost=False, rounds_left=None)

    def with_mark(self, mark: Mark) -> "Character":
        """Returns the character with one more lasting mark. The same words again replace the old one."""
        if "(until" in mark.text:  # an export could not be read back
            raise Refusal("Leave “(until” out of the mark's words. The option until says how long it lasts.")
        marks = (*self.without_mark(mark.text).marks, replace(mark, bearer=Ref(self.id), is_running=True))
        if len(marks) > MAX_LASTING:
            raise Refusal(f"A character has at most {MAX_LASTING} marks that last. Use /unmark first.")
        return replace(self, marks=marks)

    def without_mark(self, text: str) -> "Character":
        return replace(self, marks=tuple(mark for mark in self.marks if key(mark.text) != key(text)))


Party = Mapping[int, Character]
"""A table's characters by id, oldest first."""
