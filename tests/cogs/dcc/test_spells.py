"""Spell checks, and what a failure costs."""

import pytest

from tests.cogs.armed import rolled, tap
from tests.cogs.dcc.veterans import fighting, sheet_of
from tests.support import peek
from tests.support.server import labels


async def marks(server, name):
    return [mark.text for mark in (await sheet_of(server, name)).marks]


async def test_luck_saves_a_spellburned_spell_and_two_nights_bring_the_strength_back(party):
    assert "11, which fails" in (await rolled(party, party.zed, "/cast spell:sleep burn:Str 2", 4)).public
    assert await marks(party, "Zed") == ["Sleep lost"]
    await party.restart()
    await party.type(party.zed, "/burn-luck points:1")
    zed = await sheet_of(party, "Zed")
    assert (await marks(party, "Zed"), peek.dcc(zed).score("Strength"), peek.luck(zed)) == ([], (11, 13), 9)
    await party.type(party.gm, "/rest nights:2")
    assert peek.dcc(await sheet_of(party, "Zed")).score("Strength") == (13, 13)


async def test_a_natural_roll_within_disapproval_fails_whatever_the_total(party):
    await party.type(party.gm, "/mark who:Oda what:disapproval 3 until:rest")
    seen = await rolled(party, party.oda, "/cast spell:Blessing bonus:+20", 2, 3, 4)
    assert "6 on the disapproval table" in seen.public
    assert (party.chance.sizes[-2:], await marks(party, "Oda")) == ([4, 4], ["Disapproval 4"])
    assert labels(seen.last) == []
    assert not (await party.type(party.oda, "/burn-luck points:1")).public
    await party.type(party.gm, "/rest")
    assert await marks(party, "Oda") == []


async def test_luck_keeps_disapproval_from_rising_and_turning_adds_its_modifier(party):
    assert "= 11 against 12" in (await rolled(party, party.oda, "/cast spell:turn", 6)).public
    assert await marks(party, "Oda") == ["Disapproval 2"]
    await tap(party, party.oda, "Burn Luck")
    assert await marks(party, "Oda") == []


async def test_the_price_of_a_lost_spell_gives_no_bonus(party):
    await rolled(party, party.zed, "/cast spell:Sleep", 2)
    seen = await rolled(party, party.zed, "/cast spell:Sleep burn:Str 3", 4)
    assert "spellburns 3, 1 of it for the lost spell" in seen.public
    assert "spellburn 2 = 11 against 12" in seen.public


async def test_a_lost_spell_costs_its_level_and_stays_lost(party):
    await rolled(party, party.zed, "/cast spell:Scorching Ray", 8)
    assert not (await party.type(party.zed, "/cast spell:Scorching Ray burn:Str 1")).public
    seen = await rolled(party, party.zed, "/cast spell:Scorching Ray burn:2 Str, agi 1", 7)
    assert "spellburn 1 = 13 against 14" in seen.public
    await tap(party, party.zed, "Burn Luck")
    assert await marks(party, "Zed") == ["Scorching Ray lost"]
    await party.type(party.zed, "/unmark who:Zed what:scorching")
    assert await marks(party, "Zed") == []


async def test_a_natural_20_adds_the_level_and_a_natural_1_loses_the_spell(party):
    assert "28, a success" in (await rolled(party, party.zed, "/cast spell:Sleep", 20)).public
    await rolled(party, party.zed, "/cast spell:Sleep bonus:30", 1)
    assert await marks(party, "Zed") == ["Sleep lost"]


async def test_an_undone_spell_gives_back_its_cost_and_takes_no_luck(party):
    before = await sheet_of(party, "Zed")
    seen = await rolled(party, party.zed, "/cast spell:Sleep burn:Sta 1", 2)
    assert not (await party.type(party.zed, "/undo")).public
    await party.type(party.gm, "/undo")
    assert "undone" in (await party.press(party.zed, "Burn Luck", seen.last)).private
    assert await sheet_of(party, "Zed") == before


async def test_a_spell_takes_an_action_die_and_is_applied_once(party):
    await party.type(party.zed, "/character edit character:Zed sheet:Action dice d20+d14")
    await fighting(party)
    first = await tap(party, party.zed, "Cast", dice=[15])
    await tap(party, party.zed, "Damage", {"Who": "Cultists #1", "Damage": "9"})
    assert not (await party.press(party.zed, "Save", first.last)).result.modal
    await tap(party, party.zed, "Cast", dice=[9])
    assert (party.chance.sizes[-2:], "Cast" in labels(party.board())) == ([20, 14], False)
    assert "One more" in (await rolled(party, party.zed, "/cast spell:Sleep", 15)).public


@pytest.mark.parametrize(
    ("who", "options"),
    [("zed", "burn:Str 14"), ("zed", "burn:Luck 2"), ("zed", "bonus:x2"), ("oda", "level:1 burn:Str 1")],
)
async def test_a_bad_cast_burns_nothing(party, who, options):
    before = await party.stored()
    assert (await party.type(getattr(party, who), f"/cast spell:Sleep {options}")).private
    assert await party.stored() == before


async def test_what_the_sheet_lacks_is_asked_for_once_in_both_games(both):
    await both.type(both.ann, "/character edit character:Mira class:elf")
    form = await both.type(both.ann, "/cast spell:Ward burn:Str 1")
    asked = await both.fill(both.ann, form, {"Spell check": "+3", "Strength": "10"})
    both.chance.stack(dice=[10])
    assert "14, a success" in (await both.press(both.ann, "Level 2", asked.last)).public
    assert "against 14" in (await rolled(both, both.ann, "/cast spell:ward", 12)).public


async def test_a_table_with_only_cards_sees_no_cast_though_it_can_be_typed(party):
    await party.type(party.gm, "/table rules cards-only:on")
    await fighting(party)
    shown = set(labels(party.board()))
    await rolled(party, party.zed, "/cast spell:Sleep", 15)
    shown |= set(labels((await party.type(party.gm, "/end")).last))
    assert shown.isdisjoint({"Cast", "Roll", "Save"})


async def test_a_spell_that_is_put_back_has_its_buttons_again_and_its_save_the_turns(party):
    await fighting(party)
    await tap(party, party.zed, "Cast", dice=[15])
    await party.type(party.gm, "/undo")
    assert {"Save", "Damage"} <= set(labels((await tap(party, party.gm, "Redo")).last))
    assert "End turn" in labels((await tap(party, party.zed, "Save", {"Who": "Drake"})).last)


async def test_the_cleric_can_cast_from_the_recap_for_someone_dying(party):
    await fighting(party)
    await party.type(party.gm, "/damage who:Zed amount:50")
    recap = (await party.type(party.gm, "/end")).last
    assert labels(recap) == ["Cast", "Heal", "Let them die", "Roll", "Undo"]
    await tap(party, party.oda, "Cast", dice=[15])
    assert "HP 0 → 3/12" in (await tap(party, party.oda, "Heal", {"Hit points": "3"})).public


async def test_a_spell_given_back_and_a_cover_who_is_called_on_have_the_turns_buttons(party):
    await fighting(party)
    await party.type(party.gm, "/mark who:Zed what:Sleep lost until:rest")
    assert "Cast" in labels((await party.type(party.zed, "/unmark who:Zed what:Sleep")).last)
    assert "Cast" in labels((await party.type(party.zed, "/away cover:@brom")).last)


async def test_a_mark_from_another_game_has_its_meaning_here(server):
    await server.type(server.gm, "/table setup game:boogie")
    await server.type(server.ann, "/character add name:Oda class:cleric")
    await server.type(server.gm, "/mark who:Oda what:Disapproval 5 until:rest")
    await server.type(server.gm, "/table setup game:dcc")
    await server.type(server.ann, "/character edit character:Oda sheet:Spell check +9")
    assert (
        "Disapproval 5 → 6"
        in (await rolled(server, server.ann, "/cast spell:Lay on hands", 4, 1, 1, 1, 1)).public
    )
