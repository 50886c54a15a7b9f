"""What every game's fields must do: keep what they are given, and let it go again."""

import pytest

from bot.games import FIELDS, GAMES, apply_edit
from bot.importers.values import squeeze
from bot.rules.game.edits import Edit, kept_fields, put_values, values_of
from bot.rules.game.fields import InCounter
from bot.rules.model.characters import Character
from bot.rules.model.foes import Foe, FoeTemplate
from bot.rules.model.holders import Track
from bot.storage.documents import CHARACTER
from tests.support.peek import STORED_FIELDS

BLANK = Character(1, 1, "Mira")
# For each field that is kept: something that a person might type, and its plain form.
TYPED = {
    "class_attack": ("2", "+2"),
    "class_hit_die": ("1d8", "d8"),
    "hero points": ("+5", "5"),
    "Kung-Fu": ("D12 + d4", "d12+d4"),
    "Brains": ("8", "d8"),
    "Cool": ("1d10", "d10"),
    "Kung-Fu hp": ("2 / 6", "2/6"),
    "Brains hp": ("0/6", "0/6"),
    "Cool hp": ("5/6", "5/6"),
    "qualities": ("Rodeo Clown (d4); Disco King d8", "Rodeo Clown d4, Disco King d8"),
    "lasting_marks": ("sick  (until cured, 1d4 damage)", "sick (until cured, 1d4 damage)"),
    "counters": ("XP: 12; Rage 2 / 3 (rest)", "XP 12, Rage 2/3 (each rest)"),
    "note": (" Rope\n\nOwes  Pip ", "Rope\n\nOwes Pip"),
    "class": (" Neutral  Thief", "Neutral Thief"),
    "level": ("0", "0"),
    "agility": ("11/13", "11/13"),
    "luck": ("0", "0"),
    "max luck": ("14", "14"),
    "sheet_luck": ("9/12", "9/12"),
    "luck die": ("1D5", "d5"),
    "hp": ("0/12", "0/12"),
    "ac": ("0", "0"),
    "attacks": ("Spear +2 melee (1d8+1) or bite +0 (1d4)", "Spear +2 (1d8+1), bite +0 (1d4)"),
    "strength": ("13", "13"),
    "stamina": ("0/9", "0/9"),
    "personality": ("10", "10"),
    "intelligence": ("18", "18"),
    "fortitude": ("0", "+0"),
    "reflex": ("2", "+2"),
    "will": ("-1", "-1"),
    "action_dice": ("1d20+1d14", "d20+d14"),
    "crit_die": ("1d14", "d14"),
    "crit_table": ("iii", "III"),
    "threat_range": ("19-20", "19"),
    "fumble_die": ("1d8", "d8"),
    "spell_check": ("0", "+0"),
    "spells": ("Sleep 1; Fly", "Sleep 1, Fly"),
    "bonuses": ("Find Trap +4; Backstab +0", "Find Trap +4, Backstab +0"),
    "Fleeting Luck": ("2", "2"),
    "edges": ("quick", "Quick"),
    "other_edges": ("Brave; Alertness", "Brave, Alertness"),
    "parry": ("6.0", "6"),
    "toughness": ("8", "8"),
    "toughness_armor": ("0", "0"),
    "savage_attacks": ("Bow d6+1 ranged (2d6, AP 2)", "Bow d6+1 ranged (2d6, AP 2)"),
    "strength_die": ("d12+2", "d12+2"),
    "vigor": ("8", "d8"),
    "spirit": ("D6", "d6"),
    "fighting": ("d10", "d10"),
    "shooting": ("d4-2", "d4-2"),
    "athletics": ("d8", "d8"),
    "special_abilities": ("hardy", "Hardy"),
    "other_special_abilities": ("Fear (-2, at night); Infravision", "Fear (-2, at night), Infravision"),
    "wild_card": ("wc", "yes"),
    "Bennies": ("1/3", "1"),
    "Wounds": ("2", "2"),
    "heroic_abilities": ("veteran", "Veteran"),
    "other_heroic_abilities": ("Berserker", "Berserker"),
    "ferocity": ("2", "2"),
    "armor": ("Leather (1), open helmet (+1)", "2"),
    "talents": ("Fast Reflexes", "Draw Two"),
    "other_talents": ("Nerves of Steel", "Nerves of Steel"),
    "speed": ("3", "3"),
}
CASES = [
    pytest.param(field, holder, id=f"{field.key} of {kind}")
    for field in FIELDS
    for kind, holder in (("characters", BLANK), ("foes", FoeTemplate("Orc")))
    if field.place and field.of in (kind, "both") and (field.key, kind) != ("hp", "foes")
]


@pytest.mark.parametrize(("field", "blank"), CASES)
def test_a_field_gives_back_its_checked_text(field, blank):
    typed, plain = TYPED[field.key]
    assert field.check(typed) == field.check(plain) == plain
    assert field.get(field.put(blank, typed)) == plain != field.get(blank)


@pytest.mark.parametrize(("field", "blank"), CASES)
def test_empty_text_clears_a_field_and_leaves_no_blank_sheet(field, blank):
    cleared = field.put(field.put(blank, TYPED[field.key][0]), "")
    none_left = {field.key: "0"} if isinstance(field.place, InCounter) else {}
    assert values_of(cleared, FIELDS) == values_of(blank, FIELDS) | none_left
    assert cleared.sheets == {}


def test_a_groups_hit_points_are_each_members_and_keep_its_wounds():
    hit_points, orcs = kept_fields(FIELDS)["hp"], Foe("Orcs", (Track(2, 5), None))
    assert hit_points.put(orcs, "8").members == ((5, 8), (8, 8))
    assert hit_points.put(orcs, "").members == (None, None)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_character_keeps_every_games_values_through_an_edit_in_any_one(game):
    keys = {field.key for field in FIELDS if field.place and field.of != "foes"}
    tracks = {"Kung-Fu hp": "2/16", "Brains hp": "0/8", "Cool hp": "5/10"}
    values = {key: TYPED[key][1] for key in keys} | tracks | {"level": "2", "luck": "9"}
    made = CHARACTER.load(CHARACTER.dump(put_values(BLANK, values, FIELDS)))
    assert values_of(made, FIELDS) == values | {"luck": "9/14"}

    for key, field in kept_fields(game.character_fields).items():
        assert apply_edit(made, Edit(values={key: values[key]}), game) == made, field.label


def test_fields_that_share_a_key_keep_one_value():
    kept = kept_fields(FIELDS)
    assert [field.key for field in FIELDS if field.place and field.place != kept[field.key].place] == []


def test_no_two_fields_would_share_a_column_of_an_export():
    assert len({squeeze(key) for key in STORED_FIELDS}) == len([f for f in FIELDS if f.is_stored])
