"""Which characters and foes are meant: from typed lists and ranges, or from a form's menu."""

import re
from collections.abc import Collection, Sequence

from bot.rules import names
from bot.rules.game import fighters
from bot.rules.game.fight import Fight
from bot.rules.game.fighters import Fighter, foe_ref
from bot.rules.model.marks import Ref
from bot.rules.refusal import Refusal
from bot.service.commands.common import who
from bot.service.questions import MAX_ANSWERS, Answer, Field, too_many
from bot.service.step import Step

Named = str | Ref | list[Ref]
"""As typed, or as a question carries it. A bare group is one `Ref`; "all Orcs" is its members."""

MAX_ITEMS = 50
MAX_AT_ONCE = 500
_NUMBERS = re.compile(
    r"""
    (?: (?P<group> .*? ) [\ #]+ | \# )??  # Orcs, or nothing after a name that came before
    (?P<first> [0-9]{1,3} )
    (?: \ ?(?:[-–]|to) \ ?\#? (?P<last> [0-9]{1,3} ) )?  # 1-3, or #1 to #3
    """,
    re.VERBOSE,
)


def refs_of(step: Step, named: Named) -> list[Ref]:
    if isinstance(named, str):
        named = _read(step, named)
    refs = [named] if isinstance(named, Ref) else list(dict.fromkeys(named))
    scene = step.scene
    for ref in refs:
        if ref.character:
            who.find_character(step, ref.character)
        elif not fighters.members(scene, ref):
            raise Refusal("That foe's fight is over, or it has left, so nothing was changed.")
    return refs


def fighters_of(step: Step, refs: Sequence[Ref]) -> list[Fighter]:
    scene = step.scene
    return list({each.ref: each for ref in refs for each in fighters.named_by(scene, ref)}.values())


def foes_of(step: Step, named: Named) -> list[Ref]:
    refs = refs_of(step, named)
    if character := next((step.party[ref.character] for ref in refs if ref.character), None):
        raise Refusal(f"{character.name} is a character, and this is for foes. Name a foe.")
    return refs


def party(step: Step) -> list[Ref]:
    """Returns the seated characters and allies or, with none, the active party."""
    return fighters.side(step.scene, of_foes=False) or [Ref(each.id) for each in who.active_party(step)]


def check_at_once(changing: Collection[object]) -> None:
    """Refuses too many changes. Each takes a sentence and some work, while every other table waits."""
    if len(changing) > MAX_AT_ONCE:
        raise Refusal(
            f"That would change {len(changing):,} at once, and the most is {MAX_AT_ONCE}. "
            "Name a few groups at a time, such as: all Orcs."
        )


def by_name(step: Step) -> list[tuple[str, Ref]]:
    foes = [(seat.foe.name, foe_ref(seat)) for seat in step.scene.foe_seats if seat.foe]
    return [*((name, Ref(character.id)) for name, character in who.by_name(step)), *foes]


def menu(
    fight: Fight,
    name: str,
    label: str,
    offered: Sequence[Fighter],
    chosen: Sequence[Ref | str] = (),
    *,
    first: Sequence[Answer] = (),
    several: bool = True,
) -> Field:
    """Builds a menu of fighters. With too many, each group keeps its first few, and the rest can be typed."""
    groups: dict[Ref, list[Fighter]] = {}
    for each in offered:
        groups.setdefault(each.ref.group, []).append(each)
    entries = []  # by how soon each is cut
    for ref, members in groups.items():
        if several and len(members) > 1:
            entries.append((0, ref, f"All {fighters.name_of(fight, ref)}", ""))
        entries += [
            (0 if m.ref in chosen else at + 1, m.ref, m.name, _condition(m)) for at, m in enumerate(members)
        ]
    kept = sorted(sorted(range(len(entries)), key=lambda at: entries[at][0])[: MAX_ANSWERS - len(first)])
    answers = (*first, *(Answer(entries[at][2], {name: entries[at][1]}, entries[at][3]) for at in kept))
    places = [str(at) for at, answer in enumerate(answers) if answer.arguments[name] in chosen]
    return Field(
        name,
        label,
        value=",".join(places if several else places[:1]),
        answers=answers,
        takes_several=True,
        takes_one=not several,
        note=too_many([*first, *entries], "For the rest, type their names in the command."),
    )


def _condition(fighter: Fighter) -> str:
    if fighter.foe:
        condition = fighter.foe.condition_of(fighter.ref.member or 0)
        return "" if condition == "unhurt" else condition
    return ", ".join(f"{name} {track}" for name, track in fighter.tracks.items() if not track.is_full)


def _read(step: Step, text: str) -> list[Ref]:
    known = by_name(step)
    items = [text] if names.exact_matches(text[:200], known) else re.split(r",|;| and | & ", text)
    if len(items) > MAX_ITEMS:
        raise Refusal(f"That is over {MAX_ITEMS} names. Use party, foes, or a range such as Orcs 1-9.")
    refs: list[Ref] = []
    read: dict[str, list[Ref]] = {}  # "foes" may be thousands, so it is worked out once
    last: list[Ref] = []
    for item in filter(None, (names.tidy(item[:200]) for item in items)):
        said = names.key(item)
        if said not in read or _NUMBERS.fullmatch(item):  # a bare number depends on what came last
            read[said] = _item(step, item, known, last[-1] if last else None)
            refs += read[said]
        last = read[said] or last
    if not refs:
        raise Refusal("That names nobody. Give a character, a foe, Orcs 1-3, all Orcs, or party.")
    return refs


def _item(step: Step, item: str, known: Sequence[tuple[str, Ref]], last: Ref | None) -> list[Ref]:
    if "#" in item or not names.exact_matches(item, known):
        if who.is_keyword(step, item, who.PARTY):
            return [Ref(character.id) for character in who.character_or_party(step, item)]
        rest = re.sub(r"^(?:all|every)(?: of)?(?: the)? ", "", item, flags=re.IGNORECASE)
        if who.is_keyword(step, rest, "foes"):
            return fighters.members(step.fight, *fighters.side(step.fight, of_foes=True))
        if rest != item and not names.partial_matches(item, known):
            return fighters.members(step.scene, names.find(rest, known, "character or foe"))
        if (match := _NUMBERS.fullmatch(item)) and (members := _members(step, match, last)):
            return members
    return [names.find(item, known, "character or foe")]


def _members(step: Step, match: re.Match[str], last: Ref | None) -> list[Ref]:
    """Reads "Orcs 2", "Orcs 1-3", or a bare number after one of those."""
    groups = [(s.foe.name, s) for s in step.scene.foe_seats if s.foe and len(s.foe.members) > 1]
    if not match["group"]:
        seat = next((seat for _, seat in groups if last and seat.id == last.seat), None)
    elif names.exact_matches(match["group"], groups) or names.partial_matches(match["group"], groups):
        seat = names.find(match["group"], groups, "group")
    else:
        seat = None
    if seat is None or (foe := seat.foe) is None:
        return []
    low, high = int(match["first"]), int(match["last"] or match["first"])
    if not 1 <= low <= high <= len(foe.members):
        span = f"from {foe.member_name(0)} to {foe.name} #{len(foe.members)}"
        raise Refusal(f"That group runs {span}. Pick from those.")
    there = [index for index in range(low - 1, high) if foe.plight(index).out != "gone"]
    return [foe_ref(seat, index) for index in there or [low - 1]]
