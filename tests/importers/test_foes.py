import pytest

from bot.importers.foes import read_foe_list, read_foes, read_stat_blocks
from bot.rules.foes import make_foe

RAT = "Rat: Init +1; Atk bite; AC 9; hp 2; AL N."


def test_a_list_gives_each_foe_in_order():
    foes = (make_foe("Orcs", 3), make_foe("Ogre", 1, 8, [22]), make_foe("The Man"))
    assert read_foe_list("Orcs x3, Ogre (agi 8, hp 22), The Man") == foes
    assert read_foe_list("3 Orcs; Ogre, hp 22, agi 8\r\n\nThe Man,") == foes
    assert read_foe_list("- Orcs ×3\n- Ogre: init −1; AC 15; 22 hp\n- The Man") == foes


@pytest.mark.parametrize(
    "text", ["3x Orcs", "3 x Orcs", "Orcs (3)", "Orcs X 3", "Orcs 3x", "Orcs [x3]", "Orcs, x3", "Orcs x3."]
)
def test_a_count_can_be_written_in_many_ways(text):
    assert read_foe_list(text) == (make_foe("Orcs", 3),)


@pytest.mark.parametrize(
    ("text", "foe"),
    [
        ("Orcs x3 (hp 5, 6, 7)", make_foe("Orcs", 3, 10, [5, 6, 7])),
        ("Orcs hp 5, 6 and 7", make_foe("Orcs", 3, 10, [5, 6, 7])),
        ("Orcs (HP: 5 each; Init +2) x3", make_foe("Orcs", 3, 16, [5])),
        ("Orcs x3 (archers) (agi 4)", make_foe("Orcs (archers)", 3, 4)),
        ("Ogre (init +3, agility 7)", make_foe("Ogre", 1, 7)),
        ("Dragon (hp 1,200)", make_foe("Dragon", 1, 10, [1200])),
        ("7 Sins x1", make_foe("7 Sins")),
        ('"Grak, the Bold" x2', make_foe("Grak, the Bold", 2)),
    ],
)
def test_stats_and_counts_go_with_their_foe(text, foe):
    assert read_foe_list(text) == (foe,)


def test_and_parts_foes_only_beside_a_count_or_comma():
    foes = read_foe_list("Orcs x3 and Ogre and 2 Rats, and Salt and Pepper")
    assert [foe.title for foe in foes] == ["Orcs ×3", "Ogre", "Rats ×2", "Salt and Pepper"]


def test_names_stay_as_typed():
    names = [
        "Goblin 2",
        "Rex 3",
        "**Boss** (big, angry)",
        "@everyone",
        "Sad :(",
        "007",
        "R2(D2)",
        "- a -",
        "鬼",
    ]
    assert read_foe_list(", ".join(names)) == tuple(map(make_foe, names))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" , ", "names no foes"),
        ("Orcs\n\nOgre (hp lots)", "Line 3, “Ogre (hp lots)”: I can't read “hp lots”"),
        ("Ogre (hp 2d6)", "I can't read “hp 2d6”"),
        ("Ogre (agi 8, hp 22", "closed bracket"),
        ("Orcs x3 Ogre", "a comma before the next foe"),
        ("Ogre (hp 3, hp 4)", "given twice"),
        ("Orcs x0", "size runs from 1 to 100"),
        ("Orcs x3 (hp 5, 6)", "2 hit-point values for a group of 3"),
        ("a" * 33, "too long for a name"),
        ("a," * 3001, "list of foes is too long"),
    ],
    ids=lambda value: value[:30],
)
def test_a_faulty_list_is_refused_with_its_cause(refusal, text, cause):
    assert cause in refusal(read_foe_list, text)


def test_stat_blocks_are_found_among_prose_and_wrapped_lines(sample):
    assert read_stat_blocks(sample("monsters.txt")) == (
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
    assert read_stat_blocks(text) == (make_foe("Rats", 2, 13, [4]),)


@pytest.mark.parametrize("rest", ["hp 2d6", "SP web (AC 12, hp 10)", "AL N.\nA door; hp 10"])
def test_hit_points_that_are_not_the_foes_own_number_are_left_unset(rest):
    assert read_stat_blocks(f"Rat: Init +0; Atk bite; HD 1d8; {rest}") == (make_foe("Rat"),)


@pytest.mark.parametrize(("init", "agility"), [("Init -5;", 3), ("Init always last;", 3), ("", 10)])
def test_agility_comes_from_init(init, agility):
    assert read_stat_blocks(f"Rat: {init} Atk bite; AC 9")[0].agility == agility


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
    assert read_stat_blocks(f"{RAT} {heading}: Init +0; Atk bite")[1].name == name


@pytest.mark.parametrize(
    ("text", "start"),
    [
        ("Orcs x3", "I can't find a stat block"),
        (f"{RAT}\nBat: lnit +1; Atk bite; AC 9; hp 2", "Line 2: I can't find where this stat block starts"),
        (f"{RAT}\n\nInit +1; Atk bite; AC 9", "Line 3: This stat block has no name"),
        ("\nRat: Init 1d6; Atk bite", "Line 2: I can't read “1d6” as Init"),
        ("Rat: Init +1; hp 5-8", "Line 1: I can't read “5-8” as hit points"),
        ("Rats (2): Init +1; hp 3, 4, 5", "Line 1: Rats has 3 hit-point values"),
        (f"{RAT}\n" * 201, "That has more than 200 stat blocks"),
    ],
    ids=lambda value: value[:30],
)
def test_a_faulty_stat_block_is_refused_with_its_line_and_cause(refusal, text, start):
    assert refusal(read_stat_blocks, text).startswith(start)


def test_the_form_takes_stat_blocks_or_a_list_but_not_both(refusal):
    assert read_foes(RAT) == (make_foe("Rat", 1, 13, [2]),)
    assert read_foes("Rat: init +1, hp 2, Orcs x3") == (make_foe("Rat", 1, 13, [2]), make_foe("Orcs", 3))
    assert "Add them separately" in refusal(read_foes, f"Orcs x3, Ogre\n{RAT}")


@pytest.mark.parametrize(
    "text",
    ["Ogre (22 hit points)", "Ogre - 22 hit points", "Ogre, 22 hitpoints", "Ogre (health 22)", "Ogre 22hps"],
)
def test_hit_points_however_they_are_spelt_stay_out_of_the_public_name(text):
    assert [(foe.name, foe.members) for foe in read_foe_list(text)] == [("Ogre", ((22, 22),))]
