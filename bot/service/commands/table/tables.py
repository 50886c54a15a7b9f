"""A table's game and house rules: setting them, showing them and explaining them."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from bot.games import GAMES, PARTS
from bot.rules.game.game import Game
from bot.rules.model import house_rules
from bot.rules.model.events import Event
from bot.rules.model.house_rules import MAX_STARTING_HERO_POINTS, setting
from bot.rules.play import marking
from bot.rules.play.seating import regroup
from bot.rules.refusal import Refusal, within
from bot.service.commands.common import owed
from bot.service.commands.common.seats import give_seats
from bot.service.commands.common.tables import change_game, ensure_table, open_table
from bot.service.commands.common.who import active_party
from bot.service.outcome import HelpPage, TablePage
from bot.service.registry import ANYONE, OWNER, button, command, gm
from bot.service.step import Step

_OF_EVERY_GAME = ("turns", "dice", "characters", "gm")
TOPICS = tuple(dict.fromkeys((*_OF_EVERY_GAME, *(topic for part in PARTS for topic in part.help))))


@command(may=OWNER)
def set_up(step: Step, *, game: str) -> None:
    is_new = step.needs_game or step.table.id != step.call.channel
    if step.maybe_table and (step.table.gms or not is_new):
        step.require_gm("choose the game")
    if step.encounter and (is_new or not step.encounter.is_lobby):
        raise Refusal("A fight is going on here. Finish it with /end, then choose the game.")
    if is_new:
        open_table(step, step.call.channel, game)
        step.require_gm("choose the game")
        return
    if game == step.game.key:
        raise Refusal(f"This table already plays {step.game.title}. Start a fight with /deal.")
    if others := [c for c in step.fights_elsewhere if c.encounter and not c.encounter.is_lobby]:
        cause = "A fight is going on in another of this table's channels."
        raise Refusal(f"{cause} Finish it there, or use /end everywhere:True.", channel=others[0].id)
    if unanswered := owed.describe_unanswered(step):
        raise Refusal(f"{unanswered}Settle that, then choose the game.")
    step.tell(Event(f"Game: {step.game.title} → {GAMES[game].title}. Every character is kept."))
    change_game(step, game)
    step.reply.shows_board = True


@command(may=gm("start a new game night"))
def refresh(step: Step) -> None:
    step.tell(Event("A new game night."))
    step.close_rolls()
    for part in step.game.parts:
        step.apply(part.start_game_night(step.scene))
    if not step.game.has_rest:
        over = [mark for mark in marking.all_marks(step.scene) if mark.until == "rest"]
        step.apply(marking.lift_marks(step.scene, over, "has ended"))
    if not step.has_changed_play and not step.undo.settings_before:
        raise Refusal(
            "Nothing at this table needs to go back to its starting number, so nothing was changed."
        )


@command(may=ANYONE, only_looks=True)
def show(step: Step) -> None:
    step.reply.page = TablePage(step.table)


@command(may=gm("set house rules"))
def set_rules(step: Step, *, changes: dict[str, Any], game: str | None = None) -> None:
    ensure_table(step, game)
    step.require_gm("set house rules")
    old = step.table.rules
    if "nudge" in changes:
        changes = changes | {"nudge": house_rules.read_nudge(changes["nudge"])}
    new = replace(old, **changes)
    within("A new hero's store of hero points", new.hero_points, 0, MAX_STARTING_HERO_POINTS)
    step.change_settings(replace(step.settings, rules=new))
    for name, value in changes.items():
        option = name.replace("_", "-")
        step.tell(Event(f"House rule {option}: {setting(getattr(old, name))} → {setting(value)}."))
    if changes.get("auto_skip") and new.nudge == house_rules.OFF:
        step.reply.private_lines.append(
            "Nobody is skipped until nudge is set too, such as /table rules nudge:1d."
        )
    if step.encounter and new.cards != old.cards:
        _follow_cards_rule(step)


@button("cards-only")
@command(may=gm("set house rules"))
def only_cards(step: Step) -> None:
    if step.table.rules.cards_only:
        raise Refusal("This table has only cards already. /table rules cards-only:off brings the rest back.")
    set_rules(step, changes={"cards_only": True})
    step.tell(Event("This table shows only cards and turns. /table rules brings back attacks and rolls."))


def topics_of(game: Game) -> set[str]:
    return {*_OF_EVERY_GAME, *(topic for part in game.parts for topic in part.help)}


@button("help", read=lambda topic: {"topic": dict(enumerate(TOPICS)).get(topic)}, gives_way=True)
@command(may=ANYONE, only_looks=True, works_in_dms=True)
def explain(step: Step, *, topic: str | None = None) -> None:
    game, cards_only = (step.scene.shown, step.table.rules.cards_only) if step.maybe_table else (None, False)
    step.reply.page = HelpPage(game, topic, step.games_offered, cards_only)


def _follow_cards_rule(step: Step) -> None:
    if not step.fight.encounter.is_lobby:
        step.tell(Event("The seats follow from the next deal."))
        return
    step.apply(regroup(step.fight))
    with suppress(Refusal):  # those for whom there was no seat may fit now
        staying = [c for c in active_party(step) if c.id not in step.fight.encounter.left]
        give_seats(step, staying, announce=False)
