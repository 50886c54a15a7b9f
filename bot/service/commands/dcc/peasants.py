"""Rolling level-0 characters in the open."""

from dataclasses import replace

from bot.games import game_with
from bot.games.dcc.burning import LUCK
from bot.games.dcc.peasants import roll_peasant
from bot.games.dcc.sheet import SCORES, sheet_of
from bot.rules.model.characters import Character
from bot.rules.model.events import event
from bot.rules.model.holders import HP, MAX_COUNT, Counter
from bot.rules.names import listed
from bot.rules.refusal import within
from bot.service.commands.common import who
from bot.service.commands.common.characters import free_name, make_character
from bot.service.commands.common.tables import ensure_table, require_part
from bot.service.commands.party.characters import welcome
from bot.service.questions import CANCEL, Answer, Ask, Question
from bot.service.registry import ANYONE, button, command, in_menu
from bot.service.step import Step

USUAL, MOST = 4, 10
COPPER = Counter("cp", most=MAX_COUNT)


@in_menu("Roll peasants", "characters", LUCK)
@button("peasants")
@command(may=ANYONE)
def roll(step: Step, *, count: int = USUAL, game: str | None = None) -> None:
    ensure_table(step, game, game_with({LUCK}))
    require_part(step, LUCK, "level-0 characters")
    # The lobby is redrawn at once, so only the characters show that this is a second tap.
    if step.call.is_tap and (own := who.alive(step, who.characters_of(step, step.call.user))):
        text = f"You have {listed(each.name for each in own)} already."
        raise Ask(Question(text, (Answer(f"Roll {count} more"), CANCEL)))
    welcome(step, [_roll_one(step) for _ in range(within("The number of peasants", count, 1, MOST))])


def _roll_one(step: Step) -> Character:
    edit, copper = roll_peasant(step.die, lambda name: free_name(step, name) == name)
    made = make_character(step, replace(edit, name=free_name(step, edit.name or "")), step.call.user)
    made = made.with_counter(COPPER, copper)
    sheet = sheet_of(made)
    scores = [f"{name[:3]} {track.max}" for name in SCORES if (track := sheet.score(name))]
    numbers = f"HP {made.tracks[HP].max}, AC {sheet.ac}, {sheet.attacks_text}"
    text = f"{made.name}, {sheet.class_name.lower()}: {numbers}."
    working = f"{', '.join(scores)}, Luck {sheet.luck_text} · {copper} cp"
    step.update(made, replace(event(text, made), working=working, is_roll=True))
    return made
