"""A ready-made fight in which one person can try everything."""

from dataclasses import replace

from bot.rules.game.edits import Edit
from bot.rules.model.events import Event
from bot.rules.refusal import Refusal
from bot.service.commands.common.characters import make_character
from bot.service.commands.common.tables import game_answers, open_table
from bot.service.commands.fights import fights
from bot.service.commands.party.characters import as_typed
from bot.service.questions import Ask, Question
from bot.service.registry import ANYONE, command
from bot.service.step import Step


@command("sample.deal_sample", may=ANYONE)
def deal_sample(step: Step, *, game: str | None = None) -> None:
    if not step.needs_game:
        raise Refusal("This channel now has a table of its own. Try the sample in another, with /deal.")
    if game is None:
        raise Ask(Question("A sample of which game?", game_answers(step)))
    open_table(step, step.call.channel, game)
    step.table = replace(step.table, is_sample=True)
    for name, typed in step.game.sample_party.items():
        options = {option: value for option, value in typed.items() if option != "sheet"}
        make_character(
            step, as_typed(step, Edit(name), options, str(typed.get("sheet", "")), {}), step.call.user
        )
    step.tell(
        Event("A sample fight: you run everyone. Ending it clears this table away.", is_about_table=True)
    )
    fights.deal(step, foes=step.game.sample_foes)
