"""Changing the counters that people made up, on a character or on the table, and refilling them."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from bot.rules.game.fight import Fight, Table
from bot.rules.model.characters import Character
from bot.rules.model.events import (
    Event,
    How,
    change,
    compare_facts,
    counter_change,
    own_counter_facts,
    sentence,
)
from bot.rules.model.holders import Fact, HasCounters, Refill

THE_TABLE = "The table"

Keeper = Character | Table


def name_of(keeper: Keeper) -> str:
    return keeper.name if isinstance(keeper, Character) else THE_TABLE


def moves(before: HasCounters, after: HasCounters) -> str:
    """Returns words such as "XP 8 → 12, gp 30 → 5" for all the counters that differ."""
    alike = [each for each in before.own_counters if each in after.own_counters]  # so no word of refills
    old, new = (own_counter_facts(k) | {c.name: Fact(c.amount(k)) for c in alike} for k in (before, after))
    return ", ".join(map(str, compare_facts(old, new)))


def with_counted(scene: Fight, before: Keeper, after: Keeper, how: How, remark: str = "") -> Fight:
    """Returns the scene with this change to someone's counters, and a sentence that says so."""
    text = sentence(f"{name_of(before)}: {moves(before, after)}{remark}")
    if isinstance(after, Table):
        return replace(scene, table=after, events=(*scene.events, Event(text)))
    assert isinstance(before, Character)
    return scene.with_character(after, change(text, before, after, how))


def refill(scene: Fight, occasion: Refill, but: Collection[int] = ()) -> Fight:
    """Fills the counters that refill at this time. The dead, and those in `but`, regain nothing."""
    ids = [id_ for id_, each in scene.party.items() if id_ not in but and not scene.game.is_dead(each)]
    keepers: list[Keeper] = [scene.party[id_] for id_ in ids]
    for before in (*keepers, scene.table):
        after = before
        for counter in (each for each in before.own_counters if each.refills == occasion):
            after = counter.set(after, counter.most)
        if after.counters != before.counters:
            scene = with_counted(scene, before, after, "refreshed", ", refilled")
    return _top_up(scene, ids) if scene.table.rules.points_refill == occasion else scene


def _top_up(scene: Fight, characters: Sequence[int]) -> Fight:
    """Brings the house rules' points back up to their start. Whoever has more keeps them."""
    for each in [scene.party[id_] for id_ in characters]:
        for counter in (c for part in scene.game.parts for c in part.house_points(each, scene.table.rules)):
            if counter.of(before := scene.party[each.id]) < counter.start:
                after = counter.set(before, counter.start)
                told = counter_change(counter, f"{each.name}: ", before, after, "refreshed")
                scene = scene.with_character(after, told)
    return scene
