"""The manual's recipes for adding a game, a command and a field are followed, on a copy of the project."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow
ROOT = Path(__file__).parents[1]
MANUAL = (ROOT / "docs" / "architecture.md").read_text("utf-8")
COMMAND_TRIAL = """
async def test_taunt(dcc):
    taunted = await dcc.type(dcc.ann, "/taunt")
    await dcc.restart()
    assert "not your character" in (await dcc.press(dcc.bob, "Taunt again", taunted.last)).private
    assert "Mira taunts" in (await dcc.press(dcc.ann, "Taunt again", taunted.last)).public
"""
FIELD_TRIAL = """
from bot.games import GAMES, apply_edit
from bot.games.ten_cards.fields import TenCardSheet
from bot.importers.reading import read_characters
from bot.importers.exports import as_csv
from bot.importers.exports import as_json
from bot.importers.reading import read_foes
from bot.rules.model.characters import Character
from bot.rules.model.foes import foes_from
from bot.rules.model.house_rules import HouseRules

game = GAMES["dragonbane"]
for text in ("Name: Al\\nHP: 9  Val: 12", "Name,Courage\\nAl,12", '{"name": "Al", "valor": 12}'):
    hero = apply_edit(Character(1, 1, ""), read_characters(text, game).sheets[0], game)
    assert ("Valor", "12") in game.sheet(hero), text
for data in (as_csv([hero], game), as_json(game, HouseRules(), [hero])):
    assert TenCardSheet.of(apply_edit(Character(1, 1, ""), read_characters(data).sheets[0], game)).valor == 12
for text in ("Orc (hp 9, courage 12)", "Name,Valor\\nOrc,12"):
    (foe,) = foes_from(read_foes(text, game).sheets, None)
    assert "Valor 12" in game.foe_sheet(foe), text
assert "Valor 31" in read_characters("Name,Valor\\nAl,31", game).notes[0]
"""


@pytest.fixture
def copy(tmp_path):
    for name in ("bot", "migrations", "tests"):
        shutil.copytree(ROOT / name, tmp_path / name)
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    return tmp_path


def recipe(title):
    return MANUAL.partition(f"## {title}\n")[2].partition("\n## ")[0]


def code_in(text):
    return re.search(r"```python\n(.*?)```", text, re.DOTALL)[1]


def follow(text, copy):
    """Writes any new file that it names, and patches the last."""
    *earlier, old_file = (copy / name for name in re.findall(r"`(bot/\S+\.py)`", text))
    for new_file in (file for file in earlier if not file.exists()):
        new_file.write_text(code_in(text), "utf-8")
    for diff in re.findall(r"```diff\n(.*?)```", text, re.DOTALL):
        old, new = (
            "".join(line[1:] for line in diff.splitlines(True) if line[0] in (" ", sign)) for sign in "-+"
        )
        before = old_file.read_text("utf-8")
        assert old in before
        old_file.write_text(before.replace(old, new), "utf-8")


def run(copy, *arguments, code=0):
    done = subprocess.run([sys.executable, *arguments], cwd=copy, capture_output=True, text=True)
    assert done.returncode == code, done.stdout + done.stderr
    return done.stdout


def test_a_game_passes_the_contract_and_plays_in_the_demo(copy):
    follow(recipe("Adding a game"), copy)
    contract = run(copy, "-m", "pytest", "-q", "tests/games/test_contract.py", "-k", "duel")
    assert int(re.search(r"(\d+) passed", contract)[1]) >= 11
    played = run(copy, "-m", "bot", "demo", "--print", "--game", "duel")
    assert re.search(r"Fencer · ready.*\[Riposte: Fencer\].*The fight is over", played, re.DOTALL)


def test_a_command_plays_and_is_missed_by_the_test_of_rights(copy):
    follow(recipe("Adding a command"), copy)
    (copy / "tests/cogs/test_taunt.py").write_text(COMMAND_TRIAL, "utf-8")
    tests = (
        "tests/cogs/test_taunt.py",
        "tests/cogs/test_who_gets_in.py::test_every_command_and_button_is_tried",
    )
    told = run(copy, "-m", "pytest", "-q", *tests, code=1)
    assert ("1 failed, 1 passed" in told, f"FAILED {tests[1]}" in told) == (True, True)


def test_a_field_is_read_shown_and_exported(copy):
    follow(recipe("Adding a field"), copy)
    run(copy, "-c", FIELD_TRIAL)
