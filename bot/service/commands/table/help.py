"""Finding which game /help should explain."""

from bot.games import PARTS
from bot.rules.game.game import Game
from bot.service.outcome import HelpPage
from bot.service.registry import ANYONE, button, command
from bot.service.step import Step

_OF_EVERY_GAME = ("turns", "dice", "characters", "gm")
TOPICS = tuple(dict.fromkeys((*_OF_EVERY_GAME, *(topic for part in PARTS for topic in part.help))))


def topics_of(game: Game) -> set[str]:
    return {*_OF_EVERY_GAME, *(topic for part in game.parts for topic in part.help)}


@button("help", lambda topic: {"topic": dict(enumerate(TOPICS)).get(topic)}, gives_way=True)
@command("help.explain", may=ANYONE, only_looks=True, works_in_dms=True)
def explain(step: Step, *, topic: str | None = None) -> None:
    game, cards_only = (step.scene.shown, step.table.rules.cards_only) if step.maybe_table else (None, False)
    step.reply.page = HelpPage(game, topic, step.games_offered, cards_only)
