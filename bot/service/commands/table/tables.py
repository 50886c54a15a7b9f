"""A table's game and house rules: setting them, showing them and explaining them."""

from contextlib import suppress
from dataclasses import asdict, replace
from typing import Any

from bot.games import GAMES, PARTS, idle_rules
from bot.rules.game.game import Game
from bot.rules.model import house_rules
from bot.rules.model.events import Event
from bot.rules.model.house_rules import HouseRules, setting
from bot.rules.names import listed
from bot.rules.play import counting, marking
from bot.rules.play.seating import regroup
from bot.rules.refusal import Refusal
from bot.service.commands.common import owed, points
from bot.service.commands.common.characters import check_counter_name
from bot.service.commands.common.seats import give_seats
from bot.service.commands.common.tables import change_game, ensure_table, open_table
from bot.service.commands.common.who import active_party
from bot.service.outcome import HelpPage, TablePage
from bot.service.questions import Answer, Ask, Field, Question
from bot.service.registry import ANYONE, OWNER, button, command, gm
from bot.service.step import Step

_OF_EVERY_GAME = ("turns", "dice", "characters", "gm")
TOPICS = tuple(dict.fromkeys((*_OF_EVERY_GAME, *(topic for part in PARTS for topic in part.help))))
_PASSING = (
    (
        "Hand-off",
        {"order": "hand-off", "opener": "high-card"},
        "The best card opens, and each picks who is next",
    ),
    (
        "Popcorn",
        {"order": "hand-off", "opener": "last-pick"},
        "A hand-off where the last to act picks who opens",
    ),
    ("Countdown", {"order": "countdown"}, "Everyone goes in the order of their cards"),
)
_REFILLS = (
    Answer("Never", {"points_refill": "never"}),
    Answer("As each fight starts", {"points_refill": "fight"}),
    Answer("Each game night", {"points_refill": "night"}, "When a GM types /table refresh"),
)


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
    points.give_out(step)
    step.reply.shows_board = True


@command(may=gm("start a new game night"))
def refresh(step: Step) -> None:
    step.tell(Event("A new game night."))
    step.void_rolls()
    for part in step.game.parts:
        step.apply(part.start_game_night(step.scene))
    step.apply(counting.refill(step.scene, "night"))
    if not step.game.has_rest:
        step.apply(counting.refill(step.scene, "rest"))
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
    new = house_rules.changed(old, changes)
    step.change_settings(replace(step.settings, rules=new))
    for name in changes:
        was, now = (setting(getattr(rules, name)) for rules in (old, new))
        step.tell(Event(f"House rule {_option(name)}: {was} → {now}."))
    if new.points != old.points and step.game.build:
        if new.points:
            check_counter_name(step, new.points.name)
        points.give_out(step, old.points)
    if idle := [_option(name) for name in changes if name in idle_rules(step.game)]:
        step.reply.private_lines.append(f"Kept, but of no use in this table's game: {listed(idle)}.")
    fights = (step.encounter, *(channel.encounter for channel in step.fights_elsewhere))
    if new.deck != old.deck and step.game.build and any(each and not each.is_lobby for each in fights):
        step.tell(Event("The deck and its order change with the next fight."))
    if changes.get("auto_skip") and new.nudge == house_rules.OFF:
        step.reply.private_lines.append(
            "Nobody is skipped until nudge is set too, such as /table rules nudge:1d."
        )
    if step.encounter and new.cards != old.cards:
        _follow_cards_rule(step)


@button("house-rules")
@command(may=gm("set house rules"))
def set_rules_by_form(step: Step, *, filled: dict[str, Any] | None = None) -> None:
    """Opens the one form that sets up a game made of house rules, and takes its answers."""
    if step.game.build is None:
        raise Refusal(f"This table now plays {step.game.title}. /table rules has its house rules.")
    old = step.table.rules
    if filled is None:
        raise Ask(_rules_form(old))
    filled = {"points": house_rules.OFF} | filled  # a box that was emptied does not come back
    new = house_rules.changed(old, filled)
    if changes := {name: filled[name] for name in filled if getattr(new, name) != getattr(old, name)}:
        set_rules(step, changes=changes)
    else:
        step.reply.private_lines.append("The house rules stay as they are.")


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
@command(may=ANYONE, only_looks=True, works_anywhere=True)
def explain(step: Step, *, topic: str | None = None) -> None:
    game, cards_only = (step.scene.shown, step.table.rules.cards_only) if step.maybe_table else (None, False)
    house = _in_words(step) if step.maybe_table else ()
    step.reply.page = HelpPage(game, topic, step.games_offered, cards_only, house)


def _in_words(step: Step) -> tuple[str, ...]:
    """Returns sentences for the house rules that players need, and that the game's own words leave out."""
    rules, own, said = step.table.rules, points.points_of(step), []
    if step.scene.last_picks_opener:
        said.append(
            "The last to act picks anyone, even themselves, to open the next round, whatever their card."
        )
    if own:
        said.append(
            f"Everyone starts with {own}. Press Spend {own.name} to use one; /count makes any other change."
        )
    if rules.points_refill != "never" and (own or "hero_points" in step.game.house_rules):
        when = "as each fight starts" if rules.points_refill == "fight" else "each game night"
        said.append(f"Points refill to {own.start if own else rules.hero_points} {when}.")
    return tuple(said)


def _option(rule: str) -> str:
    return rule.replace("_", "-")


def _rules_form(rules: HouseRules) -> Question:
    """Builds the form. It holds only five lines, so its menus each settle several rules."""
    turns = (
        Answer(f"{passing}; {deal}", {**how, "redeal": redeal}, detail)
        for passing, how, detail in _PASSING
        for redeal, deal in (("round", "deal each round"), ("fight", "deal once a fight"))
    )
    cards = (
        Answer(
            f"{first.capitalize()} first, Ace {ace}, {words}", {"first": first, "ace": ace, "jokers": jokers}
        )
        for jokers, words in ((False, "no Jokers"), (True, "Jokers"))
        for first in ("highest", "lowest")
        for ace in ("high", "low")
    )
    fields = (
        _menu("turns", "Turns", tuple(turns), rules),
        _menu("cards", "Cards", tuple(cards), rules, note="A Joker goes before any other card."),
        Field("suits", "Suits, in the order that ties go", value=house_rules.suits_in_words(rules.suits)),
        Field(
            "points",
            "Points to spend, if any",
            hint="Grit 3",
            value=str(rules.points or ""),
            is_required=False,
        ),
        _menu("refill", "They refill", _REFILLS, rules),
    )
    return Question("House rules", fields=tuple(replace(each, into="filled") for each in fields))


def _menu(name: str, label: str, answers: tuple[Answer, ...], rules: HouseRules, note: str = "") -> Field:
    """Returns a menu that opens on the answer which the rules already follow."""
    now = asdict(rules).items()
    chosen = next(at for at, each in enumerate(answers) if each.arguments.items() <= now)
    return Field(name, label, value=str(chosen), answers=answers, note=note)


def _follow_cards_rule(step: Step) -> None:
    if not step.fight.encounter.is_lobby:
        step.tell(Event("The seats follow from the next deal."))
        return
    step.apply(regroup(step.fight))
    with suppress(Refusal):  # those for whom there was no seat may fit now
        staying = [c for c in active_party(step) if c.id not in step.fight.encounter.left]
        give_seats(step, staying, announce=False)
