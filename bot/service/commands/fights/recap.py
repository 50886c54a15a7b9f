"""How each character's points rose and fell, for the chart that ends a fight."""

from collections.abc import Mapping, Sequence

from bot.rules.model.events import Change
from bot.service.outcome import Course
from bot.service.step import Step
from bot.storage import journal

MAX_LINES = 8
MAX_KINDS = 2


def courses(step: Step) -> tuple[Course, ...]:
    """From the facts in the journal. Of each kind of points, those who moved the most."""
    encounter = step.fight.encounter
    if not step.table.rules.pictures or not encounter.since or not encounter.totals:
        return ()
    moves: dict[str, dict[int, list[tuple[int, Change]]]] = {}
    for entry in journal.standing_since(step.connection, step.table.id, step.call.channel, encounter.since):
        for told in (told for told in entry.events if told.how not in ("undone", "redone")):
            for change in (change for change in told.changes if change.kind == "points" and change.by):
                if told.characters[0] in step.party and change.before[:1].isdecimal():
                    moves.setdefault(change.what, {}).setdefault(told.characters[0], []).append(
                        (told.round, change)
                    )
    kinds = [what for part in step.game.parts for what in part.points if what in moves][:MAX_KINDS]
    return tuple(
        Course(what, step.party[character].name, _by_round(moves[what][character], encounter.round))
        for what in kinds
        for character in _most_moved(moves[what])
    )


def _most_moved(moves: Mapping[int, Sequence[tuple[int, Change]]]) -> list[int]:
    return sorted(moves, key=lambda id_: -sum(abs(change.by) for _, change in moves[id_]))[:MAX_LINES]


def _by_round(moves: Sequence[tuple[int, Change]], rounds: int) -> tuple[int, ...]:
    """At the start, and after each round."""
    values, latest = [moves[0][1].now - moves[0][1].by], {number: change.now for number, change in moves}
    values[0] = latest.get(0, values[0])
    for number in range(1, rounds + 1):
        values.append(latest.get(number, values[-1]))
    return tuple(values)
