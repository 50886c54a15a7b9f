"""Who spends a Benny, and the dice that they are asked for once."""

from bot.games.savage_worlds.fields import ATTRIBUTES
from bot.games.savage_worlds.sheet import sheet_of
from bot.rules.game import fighters
from bot.rules.game.fighters import Fighter
from bot.rules.model.marks import Ref
from bot.rules.refusal import Refusal
from bot.service.commands.common import missing, targets, who
from bot.service.commands.common.missing import Missing
from bot.service.questions import Question
from bot.service.step import Step


def named(step: Step, whom: str | int | Ref | None) -> Fighter | None:
    """None is the GM, spending from the pool."""
    if whom is None and who.is_gm(step) and not who.at_hand(step):
        return None
    refs = (
        targets.refs_of(step, whom)
        if isinstance(whom, str | Ref)
        else [Ref(who.meant_character(step, whom).id)]
    )
    spender, *others = [each for ref in refs for each in fighters.named_by(step.scene, ref)]
    if others:
        raise Refusal(
            f"A Benny is for one at a time, so nothing was spent. Name one, such as {spender.name}."
        )
    if spender.character:
        who.require_owner(step, spender.character)
    else:
        step.require_gm("spend the foes' Bennies")
    return spender


def fighter(step: Step, ref: Ref) -> Fighter:
    spender = named(step, ref)
    assert spender
    return spender


def require_die(step: Step, whose: Fighter, attribute: str, *, turn: int | None = None) -> None:
    """Asks for an attribute's die, unless it is on the sheet."""
    if attribute in sheet_of(whose.holder).traits:
        return
    command, wanted = (
        "/foe edit" if whose.foe else "/character edit",
        Missing(whose.ref, ATTRIBUTES[attribute]),
    )
    text = (
        f"What is {whose.holder.name}'s {attribute}? It is asked only once. "
        f"A slip is mended with {command} sheet:{attribute} d8."
    )
    dice = {die: die for die in ("d4", "d6", "d8", "d10", "d12")}
    missing.keep(step, wanted, missing.pick(step, wanted, Question(text, turn=turn), dice))
