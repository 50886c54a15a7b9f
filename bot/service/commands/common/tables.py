"""Opening a table where there is none, and saying what its game lacks."""

from dataclasses import replace

from bot.games import GAMES, with_meanings
from bot.rules.game.fight import Table
from bot.rules.game.game import Game
from bot.rules.game.parts import Part
from bot.rules.model.events import Event
from bot.rules.model.house_rules import HouseRules
from bot.rules.names import listed
from bot.rules.refusal import Refusal
from bot.service.questions import Answer, Ask, Question
from bot.service.step import Step
from bot.storage import channels, tables

MAX_TABLES = 1000  # in one server


def ensure_table(step: Step, game: str | None, implied: str | None = None) -> None:
    """Sets a table up if there is none, asking for the game unless it is given or implied."""
    if step.needs_game:
        offered = [each.key for each in step.games_offered]
        key = game or (implied if implied in offered else None) or (offered[0] if len(offered) == 1 else None)
        if key is None:
            # By name, as its module imports this one.
            sample = Answer("Try a sample fight", instead="bot.service.commands.fights.fights.deal_sample")
            raise Ask(Question("Which game does this table play?", (*game_answers(step), sample)))
        home = step.table.id if step.maybe_table else step.call.parent or step.call.channel
        open_table(step, home, key)
    elif game and game != step.game.key:
        raise Refusal(
            f"This table already plays {step.game.title}. Leave out the game, or change it with /table setup."
        )


def game_answers(step: Step) -> tuple[Answer, ...]:
    return tuple(Answer(game.title, {"game": game.key}) for game in step.games_offered)


def offered_game(step: Step, key: str) -> Game:
    if GAMES[key] not in step.games_offered:
        offered = listed((game.title for game in step.games_offered), "or")
        raise Refusal(f"Whoever runs this bot does not offer {GAMES[key].title}. Pick {offered}.")
    return GAMES[key]


def open_table(step: Step, home: int, game: str) -> None:
    """Opens a table. One that undo has left as good as new keeps its seed, so there is no free redraw."""
    if step.maybe_table and step.table.id == home:
        change_game(step, game)
        step.table = replace(step.table, rules=HouseRules(), is_sample=False)
    elif tables.count_in_guild(step.connection, step.call.guild) >= MAX_TABLES:
        raise Refusal(f"This server has {MAX_TABLES:,} tables, the most it can. Free one with /table delete.")
    else:
        step.start_afresh(Table(home, step.call.guild, offered_game(step, game)))
    step.needs_game = False
    step.tell(Event(f"New table: {step.game.title}. /help explains it.", is_about_table=True))


def change_game(step: Step, game: str) -> None:
    if game != step.game.key:
        step.table = replace(step.table, rule_set=offered_game(step, game))
        channels.clear_undo(step.connection, step.table.id)  # undo could bring back the other game's deck
        step.undo.stack = (None, None)
        step.close_rolls()
        step.party.update({id_: with_meanings(each, step.game) for id_, each in step.party.items()})


def require_part(step: Step, part: Part, what: str = "") -> None:
    if part not in step.game.parts:
        raise not_in_this_game(step, what or part.name)


def not_in_this_game(step: Step, what: str) -> Refusal:
    advice = "/help says what it has, and /table setup changes games."
    return Refusal(f"{step.game.title} has no {what}. {advice}")
