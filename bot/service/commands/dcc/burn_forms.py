"""The forms that ask how much Luck to burn, and show what it is worth."""

import math
from collections.abc import Sequence

from bot.games.dcc import luck
from bot.games.dcc.saves import SavingThrow
from bot.games.dcc.sheet import sheet_of
from bot.games.dcc.spells import SpellCheck
from bot.rules.game.open_rolls import OpenRoll, Swing
from bot.rules.model.characters import Character
from bot.rules.play import attacks
from bot.service.commands.common import who
from bot.service.questions import MAX_ANSWERS, Answer, Field, Question, too_many
from bot.service.step import Step


def points_form(step: Step, burner: Character, on: OpenRoll | None, helped: Character | None) -> Question:
    """Builds the form that asks how many points to burn."""
    fleeting = luck.fleeting(burner, step.table.rules)
    luck.check_has_luck(burner, fleeting)
    allies = [c for c in who.active_party(step) if c.id != burner.id and on is None]
    rolled = on.roll.total if on else None
    return _burn_form(burner, allies, _what_for(step, on, helped), rolled, fleeting, _enough(burner, on))


def _enough(burner: Character, on: OpenRoll | None) -> int:
    """Returns the points that surely turn a failed save or spell. A thief's dice are never sure."""
    if not (isinstance(on, SavingThrow | SpellCheck) and on.has_failed) or luck.luck_die(burner):
        return 1
    return math.ceil(-(on.roll.margin or 0) / luck.worth(burner, 1, permanent=False)[0].count)


def _what_for(step: Step, on: OpenRoll | None, helped: Character | None) -> str:
    if on is None:
        return "There is no roll here to add it to, so add the bonus to your own dice."
    whose = f"{helped.name}'s" if helped else "the"
    if not isinstance(on, Swing):
        short = f", which is {-(on.roll.margin or 0)} short" if on.has_failed and not on.roll.foe else ""
        what = "save" if isinstance(on, SavingThrow) else "roll"
        return f"It is added to {whose} {what} of {on.roll.total}{short}."
    target = attacks.both_of(step.fight, on)[1].name
    if on.is_hit:
        return f"It is added to {whose} damage to {target}."
    return f"It is added to {whose} attack on {target}."


def _burn_form(
    burner: Character,
    allies: Sequence[Character],
    what_for: str,
    rolled: int | None,
    fleeting: int,
    enough: int,
) -> Question:
    score = luck.score(burner).current
    amounts = tuple(
        _amount(burner, points, min(score, score + fleeting - points))
        for points in range(1, min(score + fleeting, MAX_ANSWERS) + 1)
    )
    more = f" +{fleeting}" if fleeting else ""
    on = "" if rolled is None else f" on {rolled}"
    fields = [
        Field(
            "points",
            f"Points to burn{on}, of Luck {sheet_of(burner).luck_text}{more}",
            value=str(enough - 1 if enough <= len(amounts) else 0),
            answers=amounts,
            note=what_for,
        )
    ]
    if luck.regenerates(burner):
        kinds = (
            Answer(
                f"Regenerating: {_worth(burner, 1, False)} a point", {"permanent": False}, "Returns with rest"
            ),
            Answer(
                f"Permanent: {_worth(burner, 1, True)} a point", {"permanent": True}, "Lowers base Luck too"
            ),
        )
        fields.append(Field("permanent", "Kind of burn", value="0", answers=kinds))
    if luck.is_halfling(burner) and allies:
        choices = tuple(Answer(ally.name, {"ally": ally.id}) for ally in allies[:MAX_ANSWERS])
        note = too_many(allies, "/burn-luck for: names anyone.")
        fields.append(
            Field("ally", "For an ally", hint="Or leave empty", is_required=False, answers=choices, note=note)
        )
    return Question(f"Burn Luck: {burner.name}", fields=tuple(fields))


def _amount(burner: Character, points: int, left: int) -> Answer:
    label = f"{points} for {_worth(burner, points, False)}"
    if luck.regenerates(burner):
        return Answer(
            f"{label}, or {_worth(burner, points, True)} if permanent",
            {"points": points},
            f"Leaves Luck {left}",
        )
    return Answer(label, {"points": points}, f"Leaves Luck {left}, for good")


def _worth(burner: Character, points: int, permanent: bool) -> str:
    return f"+{luck.worth(burner, points, permanent)[0]}"
