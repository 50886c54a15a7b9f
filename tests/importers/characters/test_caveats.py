"""Whatever an import assumes, shortens or leaves out, it says."""

import json

import pytest

from bot.importers.reading import read_characters
from tests.support.fights import make_sheet

LONG = "Bartholomew Quickfinger of the Seven Hills"


@pytest.mark.parametrize("name", ["funnel.txt", "veterans.txt", "actor.json", "knights.csv"])
def test_a_clean_file_has_nothing_to_say(sample, name):
    assert read_characters(sample(name)).notes == ()


def test_what_a_sheet_does_not_give_is_left_for_the_table_to_settle():
    assert read_characters("Wat: STR 9, AGI 15 (+1), LUCK 10").sheets == (
        make_sheet(name="Wat", agility=15, luck=10, traits={"strength": "9"}),
    )


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("Name: Al\nLuck: 6\nLuck Score: The bull", "Left out: line 3 (“Luck Score: The bull”)."),
        ("Name: Al\nLuck 6\nAgility +1", "Left out: line 3 (“Agility +1”)."),
        ("Name: Al\nLuck 6\nStarting Luck: 9", "Left out: line 3 (“Starting Luck: 9”)."),
        ("Name: Al\nLuck 6\nPet: dog, HP 4", "Left out: line 3 (“Pet: dog, HP 4”)."),
        ("Name: Al\nLuck 6\nHis agility is 14", "Left out: line 3 (“His agility is 14”)."),
        ("Name: Al\nLuck: 6 (2 burned)", "I read only the first number of “Luck 6 (2 burned)”."),
        ("Name,Job\nAl,Cooper", "Taken as level 0, for having an occupation and no class or level: “Al”."),
        ("Name,Class,Level\nAl,Thief 2,3", "The class gives another level, which I left out: “Al”."),
        ("Name,HP\nAl,-2/6", "HP below 0 was read as 0: “Al”."),
        ("Name,Luck,Str\nAl,3,\n,,9\nTotal,3,9", "Left out: line 3 (“9”) and line 4 (“Total, 3, 9”)."),
        ("Level 2 party\nName,Luck\nAl,3", "Left out: line 1 (“Level 2 party”)."),
        ('{"name": "Al", "pony": {"hp": 8}}', "Left out: “pony” (“hp”)."),
        ('# saved today\n{"name": "Al", "luck": 5}', "Left out: the text above the JSON (“# saved today”)."),
        ('{"luck": 5, "lck": 6}', "Left out: “lck” (“6”)."),
    ],
)
def test_a_guess_or_an_omission_is_named(text, note):
    assert read_characters(text).notes == (note,)


@pytest.mark.parametrize("hp", ["0", "-1", "0/0"])
def test_a_row_with_no_hit_points_does_not_stop_the_rest(hp):
    roster = read_characters(f"Name,HP\nAl,4\nBo,{hp}")
    assert roster.sheets == (make_sheet(name="Al", hp=4), make_sheet(name="Bo"))
    assert roster.notes == ("HP of 0 or less was left out, as it has no maximum (write it like 0/6): “Bo”.",)


def test_a_long_name_is_shortened_in_any_format(sample):
    actor = json.dumps({**json.loads(sample("actor.json")), "name": LONG})
    for text in (actor, f"Name,Luck\n{LONG},3", f"Name: {LONG}\nLuck: 3"):
        roster = read_characters(text)
        assert roster.sheets[0].name == "Bartholomew Quickfinger"
        assert roster.notes[0].endswith("to “Bartholomew Quickfinger”.")


def test_names_that_shorten_alike_are_numbered():
    sheets = read_characters(f"Name,Luck\n{LONG},3\n{LONG} Jr,4").sheets
    assert [sheet.name for sheet in sheets] == ["Bartholomew Quickfinger", "Bartholomew Quickfinger 2"]


def test_a_full_table_gets_one_short_sentence_for_each_kind_of_note():
    notes = read_characters("Name,Job,HP\n" + "".join(f"Al {n},Cooper,0\n" for n in range(200))).notes
    assert [note.endswith("“Al 4” and 195 more.") for note in notes] == [True, True]


@pytest.mark.parametrize(
    ("encoding", "locale", "names"),
    [
        ("cp1252", "en-US", "O’Hara"),
        ("cp1252", "en-GB", "Órla Siobhán Pádraig"),
        ("cp1252", "fr", "François Müller Søren Iñigo Ægir Þórður Määttä"),
        ("cp1250", "pl", "Mścisław Łucja"),
        ("cp1251", "uk", "Іван"),
        ("cp1253", "el", "Νίκος"),
        ("cp1254", "tr", "Işık"),
        ("cp1257", "lt", "Žydrūnas"),
        ("cp932", "ja", "太郎 さくら"),
        ("cp950", "zh-TW", "李明"),
    ],
)
def test_an_old_windows_file_is_read_in_the_users_language(encoding, locale, names):
    text = "Name,Luck\n" + "".join(f"{name},3\n" for name in names.split())
    roster = read_characters(text.encode(encoding), locale=locale)
    assert [sheet.name for sheet in roster.sheets] == names.split()
    assert "save it as UTF-8" in roster.notes[0]
    assert read_characters(text.encode(), locale=locale).notes == ()
