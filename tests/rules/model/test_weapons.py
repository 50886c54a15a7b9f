import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.games.dcc.weapons import MAX_AC, Weapon, checked_ac, read_weapons
from bot.rules.refusal import Refusal

SPEAR = Weapon("Spear", 2, "1d8")


@pytest.mark.parametrize(
    ("text", "weapon"),
    [
        ("Spear +2 (1d8+1)", Weapon("Spear", 2, "1d8+1")),
        ("Longsword d3+1 (1d8+deed)", Weapon("Longsword", 1, "1d8", deed="d3")),
        ("bite +3 (1d4 plus poison)", Weapon("bite", 3, "1d4", "plus poison")),
        ("Axe d10+1 (1d8+deed)", Weapon("Axe", 0, "1d8", deed="d10+1")),
        ("Axe d10+2-1 (1d8-1+deed)", Weapon("Axe", -1, "1d8-1", deed="d10+2")),
        ("net +0", Weapon("net")),
        ("web +4 (stuck for 1d6 rounds)", Weapon("web", 4, effect="stuck for 1d6 rounds")),
        ("2 claws +3 (1d4)", Weapon("2 claws", 3, "1d4")),
        ("+1 Sling +4 (1d4)", Weapon("+1 Sling", 4, "1d4")),
        ("Ladle (as club) -1 (1d4-1)", Weapon("Ladle (as club)", -1, "1d4-1")),
        ("ball and chain +2 (1d8)", Weapon("ball and chain", 2, "1d8")),
        ("magic missile +4 (1d4)", Weapon("magic missile", 4, "1d4")),
        ('"Sword, long" +2 (1d8)', Weapon("Sword, long", 2, "1d8")),
    ],
)
def test_a_weapon_is_written_as_it_is_read(text, weapon):
    assert read_weapons(text) == (weapon,)
    assert str(weapon) == text


@pytest.mark.parametrize(
    "text",
    [
        "Spear +2 1d8",
        "Spear+2(d8)",
        "Spear +2 melee (1D8)",
        "Spear melee +2 (dmg 1d8)",
        "Spear +2 melee or missile fire (1d8, range 30’)",
        "Spear: +2 to hit, 1d8 damage.",
        "Spear (+2, 1d8)",
        "Spear (1d8) +2",
        "Spear +2 melee; Dmg 1d8",
        "Spear - +2 - 1d8",
        "Spear 1d20+2 (1d8)",
        "+2 Spear [1d8]",
    ],
)
def test_one_weapon_has_many_spellings(text):
    assert read_weapons(text) == (SPEAR,)


@pytest.mark.parametrize(
    ("text", "weapon"),
    [
        ("Club (1d4)", Weapon("Club", 0, "1d4")),
        ("Club d4", Weapon("Club", 0, "1d4")),
        ("Spear +2 missile fire (range 30/60/90, 1d8)", Weapon("Spear", 2, "1d8", kind="missile")),
        ("peck –1 melee (1 point)", Weapon("peck", -1, "1")),
        ("touch +2 (1d4 Stamina)", Weapon("touch", 2, effect="1d4 Stamina")),
        ("Pike melee d4-1 (dmg 1d10+2+deed)", Weapon("Pike", -1, "1d10+2", deed="d4")),
        ("Pike +1d4+1 melee (1d10+1d4+1)", Weapon("Pike", 1, "1d10+1", deed="d4")),
        ("brand +1 (1d6 + 1d4 fire)", Weapon("brand", 1, "1d6+1d4", "fire")),
    ],
)
def test_damage_is_told_from_the_deed_die_and_the_effect(text, weapon):
    assert read_weapons(text) == (weapon,)


@pytest.mark.parametrize("between", [", ", "; ", " or ", " and ", ", or ", "\n", " "])
def test_a_list_is_parted_only_outside_brackets(between):
    bite = Weapon("bite", 1, "1d4", "and sleep, or worse")
    assert read_weapons(f"bite +1 (1d4 and sleep, or worse){between}Spear +2 (1d8)") == (bite, SPEAR)


def test_none_clears_the_list():
    assert read_weapons(" None ") == ()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *((text, "like Spear +2") for text in ("1d8", "Pike +2 (1d)", "Pike +2 (1d8", "Pike 2 (1d8)", "?")),
        ("Pike +2 (1d8+deed)", "which deed die"),
        ("Pike +100", "-99 to 99"),
        ("Pike +1 (1d0)", "sides"),
        ("a" * 33 + " +1", "32 characters"),
        (f"Pike +1 (1d8 {'a' * 101})", "100 characters"),
        ("Pike +1, " * 11, "Keep it to 10"),
        ("a" * 2001, "too long"),
    ],
    ids=lambda value: value[:20],
)
def test_what_cannot_be_read_is_refused_with_its_cause(text, cause):
    with pytest.raises(Refusal) as refusal:
        read_weapons(text)
    assert cause in str(refusal.value)


@settings(derandomize=True, database=None, deadline=None, max_examples=100)
@given(
    st.builds(
        Weapon,
        st.sampled_from(["Spear", "Claw 2", "Hook or crook", "Bow (long)", "Sword +1", "鎌", "thrown"]),
        st.integers(-5, 5),
        st.sampled_from(["", "1", "1d4", "2d6-1", "1d8+1d3"]),
        st.sampled_from(["", "fire", "plus poison (DC 12)", "Strength drain"]),
        st.sampled_from(["", "d3", "d10", "d10+1"]),
    )
)
def test_any_weapon_reads_back_the_same(weapon):
    assert read_weapons(f"{weapon}, {weapon}") == (weapon, weapon)


def test_an_armor_class_has_limits():
    assert checked_ac(MAX_AC) == MAX_AC
    with pytest.raises(Refusal, match="AC runs from 0"):
        checked_ac(MAX_AC + 1)
