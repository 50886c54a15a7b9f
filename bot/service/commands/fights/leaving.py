"""Giving up a seat, and taking foes out."""

from bot.rules import names
from bot.rules.game import fighters
from bot.rules.model.marks import Ref
from bot.rules.refusal import Refusal
from bot.service.commands.common import owed, targets, who
from bot.service.commands.common.seats import give_up_seats
from bot.service.commands.common.targets import Named
from bot.service.commands.foes.foe_panel import take_out
from bot.service.questions import Answer
from bot.service.registry import OWNER, command
from bot.service.step import Step


@command("seats.leave", may=OWNER)
def leave(step: Step, *, name: Named | None = None, is_sure: bool = False) -> None:
    fight = step.fight
    whole_seats = (
        names.exact_matches(name, [(fight.name(s), s) for s in fight.seats]) if isinstance(name, str) else []
    )
    if whole_seats and not names.exact_matches(str(name), who.by_name(step)):  # such as "Mira & co."
        refs = fighters.refs_of(whole_seats[0][1])
    else:
        refs = [_own(step)] if name is None else targets.refs_of(step, name)
    characters = [who.kept_character(step, ref.character) for ref in refs if ref.character]
    if foes := [ref for ref in refs if not ref.character]:
        step.require_gm("remove foes")
        if isinstance(name, str) and refs == [foes[0].group]:
            meant = fighters.name_of(fight, foes[0])
            who.check_is_meant(
                name, meant, "Take out", Answer(f"Take {meant} out", {"name": foes}, is_grave=True)
            )
        take_out(step, foes)
    give_up_seats(step, characters)
    if not is_sure:
        owed.ask_before_dropping(step, "Leave")
    if not step.events:
        raise Refusal(
            f"{names.listed(c.name for c in characters)} has no seat here. They can take one with /join."
        )


def _own(step: Step) -> Ref:
    own = [c for c in who.characters_of(step, step.call.user) if step.fight.encounter.seat_of(c.id)]
    if not own:
        raise Refusal("You have no seat in this fight. To remove someone else, a GM names them in who.")
    if len(own) > 1 and who.obvious_character(step) not in own:
        raise who.which([Answer(character.name, {"name": Ref(character.id)}) for character in own])
    return Ref((own[0] if len(own) == 1 else who.kept_character(step, None)).id)
