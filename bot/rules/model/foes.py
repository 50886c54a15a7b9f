"""A foe or a group of foes, as the GM wrote it down and as it stands in a fight."""

import collections
import itertools
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, Self

from bot.rules.dice import Die, read_pool, throw
from bot.rules.model.holders import HP, MAX_HIT_POINTS, Condition, Holder, Track
from bot.rules.names import clean_name
from bot.rules.refusal import Refusal, within

MAX_GROUP = 100
MAX_CARDS = 4
MAX_HIT_DICE = 10_000  # in one step
MAX_FOES_IN_A_FIGHT = 2000
_CONDITIONS: tuple[Condition, ...] = ("hurt", "badly hurt", "down", "gone")  # from best to worst
_FALLEN: tuple[Condition, ...] = ("down", "gone")

Out = Literal["", "down", "gone"]


@dataclass(frozen=True, slots=True)
class Plight:
    """What has befallen one member, besides its hit points."""

    tracks: Mapping[str, Track] = field(default_factory=dict)  # those that its sheets give, once wounded
    taken: int = 0  # damage added up, while it has no hit points
    out: Out = ""  # by the GM's word


@dataclass(frozen=True, slots=True)
class Foe(Holder):
    name: str
    members: tuple[Track | None, ...] = (None,)  # None where no hit points were given
    # The step that seated it, since undo and later fights use a seat's number again.
    arrival: int = field(default=0, compare=False)
    cards: int = 1
    plights: Mapping[int, Plight] = field(default_factory=dict)  # by member
    is_ally: bool = False  # it fights on the party's side
    friend: int = 0  # the character whose player runs this ally; with none, a GM does

    @property
    def standing(self) -> list[int]:
        return [index for index in range(len(self.members)) if self.condition_of(index) not in _FALLEN]

    @property
    def is_down(self) -> bool:
        return all(self.condition_of(index) in _FALLEN for index in range(len(self.members)))

    @property
    def title(self) -> str:
        return self.name if len(self.members) == 1 else f"{self.name} ×{len(self.members)}"

    @property
    def condition(self) -> str:
        """What players are told: "hurt", or "1 hurt, 2 down"; empty while all are unhurt."""
        words = collections.Counter(map(self.condition_of, range(len(self.members))))
        counts = [
            f"{words[word]} {word}" if len(self.members) > 1 else word for word in _CONDITIONS if words[word]
        ]
        return ", ".join(counts)

    def present(self, member: int | None = None) -> list[int]:
        """Returns the members that have not left: all of them, or just that one."""
        everyone = range(len(self.members))
        meant = everyone if member is None else [member]
        return [index for index in meant if index in everyone and self.plight(index).out != "gone"]

    def plight(self, index: int) -> Plight:
        return self.plights.get(index, _WHOLE)

    def tracks(self, index: int) -> dict[str, Track]:
        tracks, hit_points = {**self._full_tracks(), **self.plight(index).tracks}, self.members[index]
        return {**tracks, HP: hit_points} if hit_points else tracks

    def _full_tracks(self) -> dict[str, Track]:
        return {name: track for sheet in self.sheets.values() for name, track in sheet.tracks().items()}

    def condition_of(self, index: int) -> Condition:
        """Returns all that players may know of one member's hit points."""
        if index not in self.plights:
            hit_points = self.members[index]
            return hit_points.condition if hit_points else "unhurt"
        plight, words = self.plights[index], [track.condition for track in self.tracks(index).values()]
        return plight.out or next(
            (w for w in reversed(_CONDITIONS) if w in words), "hurt" if plight.taken else "unhurt"
        )

    def member_name(self, index: int) -> str:
        return self.name if len(self.members) == 1 else f"{self.name} #{index + 1}"

    def with_track(self, index: int, name: str, track: Track) -> Self:
        if name == HP:
            return replace(self, members=(*self.members[:index], track, *self.members[index + 1 :]))
        plight = self.plight(index)
        return self.with_plight(index, replace(plight, tracks={**plight.tracks, name: track}))

    def with_plight(self, index: int, plight: Plight) -> Self:
        plights = {**self.plights, index: plight}
        if plight == _WHOLE:
            del plights[index]
        return replace(self, plights=plights)

    def with_tracks_resized(self, before: "Foe") -> Self:
        """Returns the foe with its wounds on tracks that are as long as its sheets now say.

        A track goes only with the sheet that gave it `before`, as a game's `Harm` may keep one of its own.
        """
        foe, full = self, self._full_tracks()
        gone = before._full_tracks().keys() - full.keys()
        for index, plight in self.plights.items():
            kept = {name: old for name, old in plight.tracks.items() if name not in gone}
            tracks = {name: old.resized(full.get(name, old).max) for name, old in kept.items()}
            foe = foe.with_plight(index, replace(plight, tracks=tracks))
        return foe

    def with_hit_points(self, index: int, maximum: int) -> Self:
        """Sets a member's maximum. Its wounds stay, as does damage that was added up while it had none."""
        within("HP", maximum, 1, MAX_HIT_POINTS)
        old, plight = self.members[index], self.plight(index)
        track = old.resized(maximum) if old else Track(maximum, maximum).changed(-plight.taken)
        return self.with_track(index, HP, track).with_plight(index, replace(plight, taken=0))


_WHOLE = Plight()


@dataclass(frozen=True, slots=True)
class FoeTemplate(Holder):
    """A foe or a group before it is seated, while its hit points may still be dice."""

    name: str
    count: int = 1
    hit_points: tuple[int, ...] = ()  # none, one for all, or one for each member
    hit_dice: str = ""
    cards: int = 1
    is_ally: bool = False
    friend: str = ""  # the name of the character whose player is to run this ally

    @property
    def title(self) -> str:
        return self.name if self.count == 1 else f"{self.name} ×{self.count}"


def check_template(template: FoeTemplate) -> FoeTemplate:
    """Returns the template with a clean name, or refuses a number that is out of range."""
    name = clean_name(template.name)
    within("A group's size", template.count, 1, MAX_GROUP)
    within("A foe's number of cards", template.cards, 1, MAX_CARDS)
    for hp in template.hit_points:
        within("HP", hp, 1, MAX_HIT_POINTS)
    if len(template.hit_points) not in (0, 1, template.count):
        raise Refusal(
            f"{name} has {len(template.hit_points)} hit-point values for a group of {template.count}. "
            "Give one, or one each."
        )
    if template.hit_dice:
        read_pool(template.hit_dice)
    return replace(template, name=name)


def foes_from(templates: Iterable[FoeTemplate], die: Die) -> list[Foe]:
    """Makes the foes, rolling any hit dice. Those are counted as they fall, since some explode."""
    rolled = itertools.count(1)

    def counted_die(sides: int) -> int:
        if next(rolled) > MAX_HIT_DICE:
            raise Refusal(
                f"That is over {MAX_HIT_DICE:,} hit dice to roll. Give hp instead, or add fewer at once."
            )
        return die(sides)

    return [
        Foe(
            each.name, _members(each, counted_die), cards=each.cards, is_ally=each.is_ally, sheets=each.sheets
        )
        for each in templates
    ]


def check_headcount(foes: int) -> None:
    if foes > MAX_FOES_IN_A_FIGHT:
        raise Refusal(
            f"That makes {foes:,} foes, and a fight holds {MAX_FOES_IN_A_FIGHT:,}. "
            "Bring in fewer, or take some out with /leave."
        )


def _members(template: FoeTemplate, die: Die) -> tuple[Track | None, ...]:
    """Returns each member's hit points: as stated, or else rolled, or else None."""
    if template.hit_points:
        numbers = template.hit_points * (template.count // len(template.hit_points))
    elif template.hit_dice:
        pool = read_pool(template.hit_dice)
        numbers = tuple(max(1, min(MAX_HIT_POINTS, throw(pool, die).total)) for _ in range(template.count))
    else:
        return (None,) * template.count
    return tuple(Track(hp, hp) for hp in numbers)
