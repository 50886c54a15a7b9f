import textwrap

import pytest

from bot.games.dcc.weapons import Weapon
from bot.importers.foes import FoeRoster
from bot.importers.reading import MAX_CAVEAT, MAX_CAVEATS, read_foes
from tests.support import peek
from tests.support.fights import make_foe, make_foe_sheet

RAT = "Rat: Init +1; Atk bite; AC 9; hp 2; AL N."
NIP = Weapon("nip", 2, "1d6")


def seated(text):
    return tuple(make_foe(s.name, s.count, peek.agility(s), s.hit_points) for s in read_foes(text).sheets)


def test_a_stat_block_keeps_what_a_fight_needs():
    text = (
        "Kiln imps (2): Init +2; Atk nip +2 melee (1d6) or coal +3 missile fire (1d4 plus burn,\nrange 20’); "
        "AC 14; HD 2d6+1; hp 8, 9; MV 30’ or fly 10’; Act 1d20+1d14; SP glows (DC 9; see below); "
        "SV Fort +1, Ref +3, Will –1; AL C."
    )
    attacks, saves = (
        (NIP, Weapon("coal", 3, "1d4", "plus burn", kind="missile")),
        {"Fort": 1, "Ref": 3, "Will": -1},
    )
    imps = make_foe_sheet(
        "Kiln imps", 2, 16, (8, 9), "2d6+1", 14, attacks, (20, 14), saves, "glows (DC 9; see below)"
    )
    assert read_foes(text) == FoeRoster((imps,), is_doubtful=True)


def test_stat_blocks_are_found_among_prose_and_wrapped_lines(sample):
    assert seated(sample("monsters.txt")) == (
        make_foe("Cellar gnawers", 3, 8, [5, 7, 2]),
        make_foe("Brûlée, the cook (ogre)", 1, 16, [26]),
        make_foe("Pantry ghost", 1, 13),
    )


@pytest.mark.parametrize(
    "text",
    [
        "Rats (2): Init +1; Atk bite; AC 9; HD 1d8; hp 4 each; AL N.",
        "Rats (2): Init +1; Atk bite; AC 9; HD 1d8 (4 hp each)",
        "Rats (2): Init +1; Atk bite; AC 9; HD 1d8, hp 4",
        "Rats (2): Init +1, Atk bite (1d4, hp 9 drained), AC 9, HP 4.",
        "Rats (2, hp 4 each): Init +1; Atk bite; AC 9",
        "Rats: Init: + 1; Atk: bite; AC: 9; HP: 4 and 4",
        "**Rats (2):** Init +1; SP swallow (gut: AC 12, hp 10); 4 hp",
        "VERMIN\nRats x2\nInit +1; Atk bite; AC 9; SP aura: init bonus; hp 4",
        "They attack. Rats\n(2): Init\n+1; Atk bite; hp\n4",
    ],
)
def test_a_stat_block_can_be_laid_out_in_many_ways(text):
    assert seated(text) == (make_foe("Rats", 2, 13, [4]),)


@pytest.mark.parametrize("rest", ["hp 2d6", "SP web (AC 12, hp 10)", "AL N.\nThe door has 10 hp."])
def test_hit_points_that_are_not_the_foes_own_number_are_left_unset(rest):
    assert seated(f"Rat: Init +0; Atk bite; HD 1d8; {rest}") == (make_foe("Rat"),)


@pytest.mark.parametrize(("init", "agility"), [("Init -5;", 3), ("Init always last;", 3), ("", 10)])
def test_agility_comes_from_init(init, agility):
    assert peek.agility(seated(f"Rat: {init} Atk bite; AC 9")[0]) == agility


@pytest.mark.parametrize(
    ("heading", "name"),
    [
        ("Dr. Ooze", "Dr. Ooze"),
        ("Gold ﬁend", "Gold fiend"),
        ("Warden of the\nGate", "Warden of the Gate"),
        ("Ulfheonar (when roused from his long sleep)", "Ulfheonar"),
        ("Sezrekan, mad wizard of the ninth tower", "Sezrekan"),
        ("The dread high priest of the Sunken City", "The dread high priest"),
        ("X" * 40, "X" * 32),
    ],
)
def test_a_name_is_kept_whole_or_shortened_sensibly(heading, name):
    assert seated(f"{RAT} {heading}: Init +0; Atk bite")[1].name == name


@pytest.mark.parametrize(
    ("text", "start"),
    [
        (f"{RAT}\n\nInit +1; Atk bite; AC 9", "Line 3: This stat block has no name"),
        ("\nRat: Init 1d6; Atk bite", "Line 2: I can't read “1d6” as Init"),
        ("Rat: Init +1; hp 5-8", "Line 1: I can't read “5-8” as hit points"),
        ("Rats (2): Init +1; hp 3, 4, 5", "Line 1: Rats has 3 hit-point values"),
        (f"{RAT}\n" * 201, "That has more than 200 stat blocks"),
    ],
    ids=lambda value: value[:30],
)
def test_a_faulty_stat_block_is_refused_with_its_line_and_cause(refusal, text, start):
    assert refusal(read_foes, text).startswith(start)


@pytest.mark.parametrize(
    "text",
    [
        "Silt newt: Init +1; Atk nip +2 melee; Dmg 1d6; AC 13; HD 3d8 14hp",
        "Silt newt\nInit: +1\nAtk: nip +2 melee (1d6)\nAC: 13\nHit Points: 14 (3d8)\nMV: 20’\nAL: N",
        "Silt newt\n\nSmall, Neutral; Spd 20; Init +1\n\nAC 13; HD 3d8 (14 hp); Attack nip +2 (1d6)",
        "Name: Silt newt\nArmor Class: 13\nHit Dice: 3d8\nHP: 14\nInitiative: +1\nAttacks: nip +2 (1d6)",
        "## Silt newt\n**Init** +1\n**Atk** nip +2 (1d6)\n**AC** 13\n**HD** 3d8\n**hp** 14",
        "Silt newt - Init +1, Atk nip +2 melee (1d6), AC 13, HD 3d8, hp 14, MV 20'",
        "Silt newt\nInit +1 | AC 13 | HD 3d8/14 | Atk nip +2 (1d6)",
    ],
)
@pytest.mark.parametrize("line_end", ["\n", " "])
def test_every_layout_gives_the_same_foes_with_or_without_its_line_ends(text, line_end):
    newt = make_foe_sheet("Silt newt", 1, 13, (14,), "3d8", 13, (NIP,))
    assert read_foes(f"{text}\n{text}".replace("\n", line_end)).sheets == (newt, newt)


@pytest.mark.parametrize(
    "above", ["It hides in the cracks of wet rocks.", "Size: Small", "Small river beast, Neutral", "- "]
)
def test_a_description_under_the_name_is_not_the_name(above):
    assert seated(f"Silt newt\n{above}\nInit +0\nAC 13") == (make_foe("Silt newt"),)


@pytest.mark.parametrize(
    ("written", "hit_points"),
    [
        *(
            (f"HD 2d8{hp}", (9,))
            for hp in (" 9hp each", " - 9 hp", ": 9 hp", " (9)", " = 9", " (hp 9); hp 9")
        ),
        *((f"HD 2d8 {hp}", (5, 7, 9)) for hp in ("5, 7, 9 hp", "(5, 7, 9)", "hp 5, 7 and 9")),
        *(
            (f"hp 5 each{leader}", (5, 5, 12))
            for leader in (
                " (leader 12)",
                ", leader 12",
                "; chief hp 12",
                " (the chief has 12 hp)",
            )
        ),
    ],
)
def test_hit_points_are_found_wherever_they_are_written(written, hit_points):
    (sheet,) = read_foes(f"Rats (3): Init +1; Atk bite; AC 9; {written}; MV 30’").sheets
    assert (sheet.count, sheet.hit_points) == (3, hit_points)


@pytest.mark.parametrize(
    ("heading", "name", "count"),
    [
        ("Six tin guards", "tin guards", 6),
        ("Twenty-four Kobolds", "Kobolds", 24),
        ("A dozen rats", "rats", 12),
        ("A pair of wolves", "wolves", 2),
        ("Wolves (three)", "Wolves", 3),
        ("Three headed dog", "Three headed dog", 1),
        ("Two-Fingered Jacks", "Two-Fingered Jacks", 1),
        ("Ten Ton Troll", "Ten Ton Troll", 1),
        ("Seven Sins (1)", "Seven Sins", 1),
    ],
)
def test_a_count_may_be_in_words(heading, name, count):
    assert seated(f"{heading}: Init +0; Atk bite") == (make_foe(name, count),)


@pytest.mark.parametrize("line_end", ["\n", " ", ", "])
@pytest.mark.parametrize("last", ["AL N.", "AL N", "MV 30’", "SP bites hard", "Atk claw +1 (1d4)"])
def test_lists_and_stat_blocks_mix(last, line_end):
    text = line_end.join(["Orcs x3", f"Rat: Init +0; Atk bite; hp 2; {last}", "Wolf (hp 5)", "Bats x2"])
    assert seated(text) == seated("Orcs x3, Rat (hp 2), Wolf (hp 5), Bats x2")


@pytest.mark.parametrize(
    "heading", ["Grak (AC 15, hp 22)", "Grak (22 hp)", "Grak (axe +3 melee)", "Grak (2d6)"]
)
def test_numbers_in_a_heading_stay_out_of_the_public_name(heading):
    assert seated(f"{heading}: Init +0; Atk bite")[0].name == "Grak"


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("Bat: Init +1; Atk nip +1 (1d); AC 9; hp 2", "Bat: left out an attack. I can't read “nip +1 (1d)”"),
        ("Bat: lnit +1; Atk bite; AC 9; hp 2", "Bat: no Init, so Agility is 10."),
        ("Bat: Init +1; Atk bite", "Bat: found no AC or hit points."),
        ("Bat: Init +1; Atk bite; HD ½d8", "Bat: took HD ½d8 as 1d4."),
        ("Bat: Init +1; Atk bite; hp 9 (4 when wet)", "Bat: left out “4 when wet”."),
        ("Bats (3): Init +1; Atk bite; hp 5 (one has 12)", "Bats: left out “one has 12”."),
        ("Bats (3): Init +1; Atk bite; HD 1d8 (9 hp for the king)", "Bats: left out “9 hp for the king”."),
        ("Bat: Init +1; Atk bite; AC 12 (shell 5 hp)", "Bat: left out “shell 5 hp”."),
        ("Bat: Init +1; Atk bite; Act 1d20+3", "Bat: left out “+3”."),
        (f"Bat: Init +1; Atk nip +1 (1d4 {'a' * 200})", "Bat: shortened the text of the attack “nip”."),
        (f"Bat: Init +1; SP {'a' * 400}", "Bat: the special text was cut to 300 characters."),
        ("Bats (3): Init +1; Atk bite; hp 5 (leader 12)", "Bats: the leader, with 12 hp, is #3 of the 3."),
        (f"{RAT}\nThe door has AC 15 and 20 hp.", "Left out as prose: “The door has AC 15 and 20 hp”."),
        (f"Ogre\n{RAT}", "Left out as prose: “Ogre”. To add a foe, put x1 after its name."),
    ],
    ids=lambda value: value[:30],
)
def test_the_gm_is_told_what_was_assumed_shortened_or_left_out(text, note):
    roster = read_foes(text)
    assert len(roster.sheets) == 1
    assert any(told.startswith(note) for told in roster.notes)


def test_a_block_reads_the_same_wherever_its_lines_wrap():
    text = (
        "Kiln imps (2): Init +2; Atk Hot Tongs +2 melee (1d6) or coal +3 missile fire (1d4); AC 14; "
        "HD 2d6 +1; hp 8, 9; Act 2d20; SP regains 2 hp a round, burns all foes, attack bonus +2; "
        "SV Fort +1, Ref +3, Will -1; Lair Kiln."
    )
    for width in range(25, 80):
        assert read_foes(textwrap.fill(text, width)).sheets == read_foes(text).sheets, width


def test_the_notes_are_few_and_short():
    notes = read_foes("\n".join(f"Bat {n}: Init +1; Atk {'nip ' * 30}+1 (1d)" for n in range(20))).notes
    assert len(notes) == MAX_CAVEATS
    assert max(map(len, notes)) <= MAX_CAVEAT
    assert "33 more notes" in notes[-1]
