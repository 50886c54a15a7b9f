"""The Roll form, with a menu of the numbers on the caller's sheet."""

from bot.rules import dice
from bot.rules.game.open_rolls import LoneRoll
from bot.service.commands.common import who
from bot.service.commands.rolls.kept import recent
from bot.service.commands.rolls.rolls import is_for_the_foes
from bot.service.questions import MAX_ANSWERS, Answer, Ask, Field, Question
from bot.service.registry import ANYONE, button, command
from bot.service.step import Step


@button("roll")
@command("rolls.by_form", may=ANYONE)
def by_form(step: Step) -> None:
    """The board's button."""
    usual = step.game.notation.usual
    is_readable = who.at_hand(step) or step.game.notation.has_own_dice or not dice.has_names(usual)
    dice_field = Field("pool", "Dice", hint="/help dice has the notation", value=usual if is_readable else "")
    fields = (
        *(_from_the_sheet(step, usual) or [dice_field]),
        Field("vs", "Against", hint="A number, dice, or a foe", is_required=False),
        Field("private", "Only I see it", "yes or no"),
    )
    raise Ask(Question("Roll", fields=fields, command="rolls.roll"))


def _from_the_sheet(step: Step, usual: str) -> list[Field]:
    """A menu of the caller's own numbers, if they have any, which opens on the last that they rolled."""
    own = [obvious] if (obvious := who.obvious_character(step)) else who.fittest(step, who.at_hand(step))
    pools = {name: pool for each in own for name, pool in step.game.notation.menu(each).items()}
    if not pools or is_for_the_foes(step):
        return []
    by_label = {pool[-1].label: name for name, pool in pools.items() if pool[-1].label.startswith(name)}
    plain = (each.roll for each in recent(step, own[0].player) if type(each) is LoneRoll)
    ends = (part.term.label for roll in plain for part in roll.throw.parts[1:2])
    last = next((by_label[label] for label in ends if label in by_label), None)
    listed = [name for at, name in enumerate(pools) if at < MAX_ANSWERS - 2 or name == last]
    answers = (
        Answer(f"Just a {usual}", {"picked": usual}),
        *(Answer(name, {"picked": name}, _bonus_of(pools[name]) if len(own) == 1 else "") for name in listed),
    )
    note = "Not all of them fit here. Any can be typed below." if len(listed) < len(pools) else ""
    return [
        Field("picked", "Roll", value=str(listed.index(last) + 1 if last else 0), answers=answers, note=note),
        Field("pool", "Dice instead, or a bonus", hint="2d6, or +2", is_required=False),
    ]


def _bonus_of(pool: dice.Pool) -> str:
    low, high = dice.bounds(pool)
    return f"{low:+}" if low == high else ""
