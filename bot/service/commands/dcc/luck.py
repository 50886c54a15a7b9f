"""Awarding and checking Luck."""

from dataclasses import replace

from bot.games.dcc import luck
from bot.games.dcc.burning import LUCK
from bot.games.dcc.luck import FLEETING
from bot.games.dcc.sheet import MAX_SCORE, sheet_of
from bot.rules.model.characters import Character
from bot.rules.model.events import event
from bot.rules.names import listed
from bot.rules.refusal import Refusal, check_award
from bot.service.commands.common import awards, who
from bot.service.commands.common.tables import require_part
from bot.service.registry import OWNER, command, gm
from bot.service.step import Step


@command("luck.award", may=gm("award Luck"))
def award(step: Step, *, amount: int, character: str | int | None = None, fleeting: bool = False) -> None:
    require_part(step, LUCK)
    check_award(amount, MAX_SCORE)
    chosen = who.character_or_party(step, character)
    if not fleeting:
        awards.give(step, "Luck", amount, _with_luck(step, chosen), luck.awarded)
    elif step.table.rules.fleeting_luck:
        awards.give_counter(step, FLEETING, amount, chosen)
    else:
        raise Refusal("This table has no Fleeting Luck. Turn it on with /table rules fleeting-luck:on.")


@command("luck.check", may=OWNER)
def check(step: Step, *, character: str | int | None = None, party: bool = False) -> None:
    require_part(step, LUCK)
    if party or who.is_keyword(step, character, who.PARTY):
        step.require_gm("call a Luck check for the whole party")
        everyone = who.active_party(step)
        checkers = _with_luck(
            step, [c for c in everyone if not step.game.is_down(c)] or who.character_or_party(step, who.PARTY)
        )
    else:
        checkers = [who.living(step, who.own_character(step, character))]
    rolls = [(checker, luck.score(checker).current, step.die(20)) for checker in checkers]
    step.d20s += [d20 for _, _, d20 in rolls]
    # Unluckiest first: by how far the die fell above Luck.
    for checker, score, d20 in sorted(rolls, key=lambda roll: (roll[1] - roll[2], roll[1])):
        result = "success" if luck.passes_check(checker, d20) else "failure"
        told = event(f"{checker.name}'s Luck check: rolled {d20} against Luck {score}, {result}.", checker)
        step.tell(replace(told, is_roll=True))
    step.doers += checkers


def _with_luck(step: Step, chosen: list[Character]) -> list[Character]:
    if unset := [character.name for character in chosen if sheet_of(character).luck is None]:
        step.reply.private_lines.append(f"Left out, as their Luck is not set: {listed(unset)}.")
    return [character for character in chosen if sheet_of(character).luck is not None] or chosen
