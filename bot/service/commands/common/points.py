"""The points that a table names for itself: giving them out, and spending one."""

from bot.rules.game.belongings import counter_named
from bot.rules.model.characters import Character
from bot.rules.model.events import counter_change, event
from bot.rules.model.house_rules import Points
from bot.rules.names import listed
from bot.rules.play import counting
from bot.rules.refusal import Refusal
from bot.service.commands.common import who
from bot.service.registry import OWNER, button, command
from bot.service.step import Step


def points_of(step: Step) -> Points | None:
    return step.table.rules.points if "points" in step.game.house_rules else None


def with_points(character: Character, points: Points | None) -> Character:
    """Returns the character with a counter for the table's points, unless they have one."""
    if points is None or character.own_counter(points.name):
        return character
    return character.with_counter(counter_named(character, points.name), points.start)


def give_out(step: Step, old: Points | None = None) -> None:
    """Gives everyone the table's points, in place of old ones that stand at their starting number."""
    kept = []
    for before in list(step.party.values()):
        after = before
        if old and (counter := before.own_counter(old.name)):
            if counter.of(before) == old.start and not counter.has_maximum:
                after = before.without_counter(counter)
            else:
                kept.append(before)
        after = with_points(after, points_of(step))
        if counting.moves(before, after):
            step.apply(counting.with_counted(step.scene, before, after, "set"))
    if old and kept:
        text = f"{old.name} stays as it is for {listed(each.name for each in kept)}. /count changes it."
        step.tell(event(text, *kept))


@button("spend-point", "character", "checksum", spends="once for each person")
@command(may=OWNER)
def spend(step: Step, *, character: int, checksum: int) -> None:
    if (points := points_of(step)) is None:
        raise Refusal("This table has no points of its own now. A GM sets them with /table rules points.")
    if checksum != points.checksum:
        raise Refusal(
            f"This table's points are now {points.name}, so nothing was spent. Use the newest board."
        )
    payer = character or who.choose_payer(step, f"Whose {points.name}?").id
    before = who.require_living(step, who.own_character(step, payer))
    if not (counter := before.own_counter(points.name)) or not counter.of(before):
        raise Refusal(f"{before.name} has no {points.name} to spend. /count gives more.")
    after = counter.add(before, -1)
    step.update(
        after, counter_change(counter, f"{before.name} spent 1 {counter.name}. ", before, after, "spent")
    )
    step.doers.append(after)
