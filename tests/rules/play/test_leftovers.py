"""Play goes on when something that it once counted is gone."""

from dataclasses import replace

from bot.rules.game import fighters
from bot.rules.model.house_rules import Points
from bot.rules.model.marks import Ref
from bot.rules.play import reports, wounds
from tests.support.fights import character, deal, hero, lobby, told


def test_the_summary_has_points_that_were_spent_and_then_removed():
    fight = deal(lobby("any", "Mira", points=Points("Grit", 3)), "A♠")
    totals = {character(fight).id: {"Grit": {"spent": 1}}}
    fight = replace(fight, encounter=replace(fight.encounter, totals=totals))
    assert reports.summary(fight)[-1].text == "Mira: Grit spent 1."


def test_a_mark_from_another_game_can_hurt_a_dragonbane_hero_with_no_hit_points():
    fight = lobby("dragonbane", hero(tracks={"Cool": (5, 6)}))
    mira = fighters.one(fight, Ref(character(fight).id))
    assert told(wounds.wound(fight, mira, -1, "Cool", "")) == "Cool 5 → 4/6."
