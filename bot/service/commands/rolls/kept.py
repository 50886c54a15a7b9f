"""Lone rolls: keeping one, finding it again, changing it, and the buttons under it."""

from collections.abc import Iterator
from dataclasses import replace

from bot.rules.game import fighters, verdicts
from bot.rules.game.open_rolls import LoneRoll, OpenRoll
from bot.rules.game.parts import Button
from bot.rules.model.events import Event, sentence
from bot.rules.model.marks import Ref
from bot.rules.model.rolls import Roll
from bot.rules.play import owing
from bot.rules.refusal import Refusal
from bot.service.commands.attacks import hit_points
from bot.service.commands.common import targets, who
from bot.service.step import Step
from bot.storage import pending
from bot.storage.documents import CLOSED_ROLL

MAX_OPEN = 50  # in a channel; past it the oldest closes
JUST_AFTER = 10 * 60  # seconds


def keep(step: Step, lone: LoneRoll) -> None:
    """Adds the step's roll to its channel's open ones."""
    step.replace_roll(None, lone)
    for oldest in _open(step)[:-MAX_OPEN]:
        step.replace_roll(oldest, replace(oldest, is_closed=True))


def require(step: Step, id_: int) -> LoneRoll:
    if (lone := step.lone_roll(id_)) is None:
        raise Refusal(
            "That roll is too old to use, or was undone, so nothing was changed. "
            "Roll again, or type the command."
        )
    return lone


def require_open(step: Step, id_: int) -> LoneRoll:
    """Returns the caller's roll for a command that would change it, which is of no use once it has closed."""
    lone = require(step, id_)
    if not who.is_roller(step, lone.roll):
        step.require_gm("change someone else's roll", makes_gm=False)
    check_is_open(lone)
    return lone


def check_is_open(lone: LoneRoll) -> None:
    if lone.is_closed:
        raise Refusal(
            "That roll's turn is over, so nothing was spent or changed. Roll again, if the GM says so."
        )


def fresh(step: Step) -> list[OpenRoll]:
    """Returns the open rolls that a command may be taken to mean, oldest first.

    With no round going on, a lone roll counts only for a few minutes.
    """
    since = 0 if step.encounter and step.encounter.is_in_play else step.now - JUST_AFTER
    return [
        each for each in owing.open_rolls(step.scene) if not isinstance(each, LoneRoll) or each.at > since
    ]


def recent(step: Step, player: int) -> Iterator[LoneRoll]:
    """Yields a player's last few lone rolls here, open or closed, newest first."""
    yield from (each for each in reversed(_open(step)) if each.roll.player == player)
    closed = pending.latest(step.connection, step.key("roll", 0), step.now, user=player)
    yield from (CLOSED_ROLL.load(document) for _, document in closed)


def mark_applied(step: Step, lone: LoneRoll) -> None:
    step.replace_roll(lone, replace(lone, is_applied=True))
    step.reply.built_on.add(lone.step)


def reroll(step: Step, lone: LoneRoll, roll: Roll, deed: str, remark: str = "") -> None:
    """Amends a lone roll with dice that were thrown again, and announces the result."""
    step.apply(lone.amended(step.scene, roll, step.die))
    step.reply.built_on.add(lone.step)
    roller = step.party.get(roll.character or 0)
    result, verdict, working = verdicts.worded(roll, step.game)
    name = roller.name if roller else step.call.user_name
    text = f"{name} {deed} {sentence(f'{result} {verdict}')} {remark}".rstrip()
    if roll.private:
        step.reply.private_lines.append(f"{text} ({working})")
        return
    players = tuple(dict.fromkeys((roll.player, step.call.user)))
    step.tell(Event(text, (roller.id,) if roller else (), players, is_roll=True, working=working))
    step.doers += [roller] if roller or roll.is_foes else who.characters_of(step, roll.player)
    step.reply.buttons += buttons_under(step, require(step, lone.step))


def buttons_under(step: Step, lone: LoneRoll) -> tuple[Button, ...]:
    """Returns the buttons that could do something with the roll."""
    if step.maybe_table is None or lone.is_applied:
        return ()
    scene, roll, parts = step.scene, lone.roll, step.game.parts
    buttons = [each._replace(lasts="turn") for part in parts for each in part.under_rolls(scene, [lone])]
    has_own = any(part.amount_of(roll) is not None for part in parts)
    if verdicts.amount(roll, step.game)[0] and (has_own or not verdicts.is_check(roll)):
        everyone = targets.fighters_of(step, [*fighters.side(scene, of_foes=True), *map(Ref, step.party)])
        if any(hit_points.can_change(step, each, heals=False) for each in everyone):
            buttons.append(Button("Damage", "damage", (lone.step,)))
        if not has_own and any(hit_points.can_change(step, each, heals=True) for each in everyone):
            buttons.append(Button("Heal", "heal", (lone.step,)))
    return tuple(buttons)


def _open(step: Step) -> list[LoneRoll]:
    return [each for each in step.rolls if isinstance(each, LoneRoll)]
