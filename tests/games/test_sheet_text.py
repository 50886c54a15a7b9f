"""A sheet's text: it reads back equal, and what is typed over it changes only that."""

import random
from contextlib import suppress
from dataclasses import replace

import pytest

from bot.games import GAMES, apply_edit
from bot.rules.game import sheet_text
from bot.rules.game.edits import Edit, kept_fields, put_values
from bot.rules.game.fields import Shape
from bot.rules.model.characters import Character
from bot.rules.model.foes import Foe, FoeTemplate, check_template
from bot.rules.refusal import Refusal
from tests.games.test_fields import TYPED

BLANK = Character(1, 1, "")
DCC = GAMES["dcc"]
ROUNDS = 20
WORDS = (
    "Rope",
    "HP: 3",
    "Name: x",
    "- dash",
    "Note:",
    "a, b",
    "Sword (old)",
    "none",
    "Éowyn's 剣",
    "Level 2",
    "{x}",
    "7",
)
SHAPES = (
    *("{n}", "{n}/{m}", "+{n}", "-{n}", "d{d}", "d{d}+{n}", "{w}", "{w} {n}", "{w} +{n}", "{w} d{d}"),
    *("{w} {n}/{m} (each rest)", "{w} +{n} (1d{d} plus {w})", '"{w}" +{n} (1d{d})', "{w} d{d} (d{d}+d6)"),
    *("{w} (until cured)", "{w}\n\n{w}", "{n}, {m}", "2d{d}"),
)


def anything(dice):
    numbers = {"n": dice.randint(0, 6), "m": dice.randint(6, 20), "d": dice.choice((4, 6, 8, 12))}
    return dice.choice(SHAPES).format(w=dice.choice(WORDS), **numbers)


def filled(holder, fields, dice):
    """Throws text at each field, and keeps what it takes."""
    for key, field in kept_fields(fields).items():
        if key == "sheet_luck" or dice.random() < 0.2:  # an import's own record, which no text shows
            continue
        for _ in range(dice.choice((1, 12))):
            usual = [TYPED[key][0]] if key in TYPED else []
            text = dice.choice([*usual, anything(dice), anything(dice)])
            if field.shape is Shape.LIST and field.get(holder) and dice.random() < 0.7:
                text = f"{field.get(holder)}, {text}"
            with suppress(Refusal):
                changed = field.put(holder, text)
                holder = check_template(changed) if isinstance(changed, FoeTemplate) else changed
    return holder


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_any_character_reads_back_equal_from_its_text(game):
    dice, fields = random.Random(1), game.character_fields
    blank = put_values(BLANK, sheet_text.edit_of(BLANK, fields).values, fields)
    for _ in range(ROUNDS):
        character = filled(replace(blank, name=dice.choice(WORDS)), fields, dice)
        text = sheet_text.write_text(sheet_text.edit_of(character, fields), fields)
        edit = sheet_text.read_text(text, fields)
        assert replace(put_values(blank, edit.values, fields), name=edit.name) == character, text


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_any_foes_read_back_equal_from_their_text(game):
    dice = random.Random(2)
    prepared, seated = (sheet_text.foe_fields(game, is_seated=each) for each in (False, True))
    for _ in range(ROUNDS // 2):
        foes = tuple(filled(FoeTemplate(name), prepared, dice) for name in dice.sample(WORDS, 2))
        assert sheet_text.read_foes(text := sheet_text.write_foes(foes, game), game) == foes, text
        foe = filled(Foe("Orc"), seated, dice)
        text = sheet_text.write_text(sheet_text.edit_of(foe, seated), seated)
        assert put_values(Foe("Orc"), sheet_text.read_text(text, seated).values, seated) == foe, text


def mira(**values):
    return apply_edit(BLANK, Edit("Mira", {"class": "thief", **values}), DCC)


@pytest.mark.parametrize(
    ("key", "shown", "typed", "meanwhile", "kept"),
    [
        ("hp", "9/12", "11/14", "5/12", "7/14"),
        ("hp", "9/12", "14", "5/12", "7/14"),
        ("hp", "9/12", "9/12", "5/12", "5/12"),
        ("luck", "12", "13", "9/12", "10/13"),
        ("strength", "12", "13", "9/12", "10/13"),
        ("ac", "12", "14", "13", "14"),
        ("spells", "Sleep 1, Fly 3", "Fly 3", "Sleep 1, Fly 3", "Fly 3"),
        ("counters", "gp 10, XP 1, Oil 2", "gp 30, XP 1", "gp 5, XP 4, Oil 2, sp 1", "gp 25, XP 4, sp 1"),
        (
            "lasting_marks",
            "a (until rest)",
            "b (until rest)",
            "a (until rest), c (until rest)",
            "c (until rest), b (until rest)",
        ),
    ],
)
def test_what_happened_while_the_text_was_open_is_kept(key, shown, typed, meanwhile, kept):
    fields, now = DCC.character_fields, mira(**{key: meanwhile})
    texts = (sheet_text.write_text(Edit(values={key: each}), fields) for each in (shown, typed))
    after = apply_edit(now, sheet_text.changes_typed(now, *texts, fields), DCC)
    assert kept_fields(fields)[key].get(after) == kept


@pytest.mark.parametrize(
    ("text", "refusal"),
    [
        ("Levle: 3", "can't place “Levle: 3”"),
        ("Attacks:\n- Club +1 (1d4)\nArrows: 20", "go under Counters"),
        ("AC: 12\nAC: 13", "AC is given twice"),
        ("AC: 12\n- 13", "can't place"),
        ("Counters:\n- Arrows 30/20", "Arrows"),
        ("Note:\n" + "x" * 1501, "Keep it to 1,500"),
    ],
    ids=range(6),
)
def test_a_fault_is_refused_by_name(text, refusal):
    with pytest.raises(Refusal, match=refusal):
        sheet_text.read_text(text, DCC.character_fields)
