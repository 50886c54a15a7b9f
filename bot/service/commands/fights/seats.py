"""Joining a fight, giving up a seat, and taking foes out."""

from bot.games import with_typed
from bot.rules import names
from bot.rules.game import fighters
from bot.rules.game.edits import Edit
from bot.rules.game.game import Typed
from bot.rules.model.marks import Ref
from bot.rules.refusal import Refusal
from bot.service.commands.common import owed, targets, who
from bot.service.commands.common.characters import free_name, make_character
from bot.service.commands.common.seats import give_seats, give_up_seats
from bot.service.commands.common.targets import Named
from bot.service.commands.foes.foe_panel import take_out
from bot.service.commands.party.owners import give, on_offer
from bot.service.questions import MAX_ANSWERS, MAX_FIELDS, Answer, Ask, Field, Question, field_for
from bot.service.registry import ANYONE, OWNER, button, command, name_of
from bot.service.step import Step


@button("join")
@command(may=ANYONE)
def join(step: Step, *, character: str | int | None = None, all_of_mine: bool = False) -> None:
    encounter = step.fight.encounter
    own = who.alive(step, who.characters_of(step, step.call.user))
    if character is not None and (named := who.find_character(step, character)) in on_offer(step):
        give_seats(step, [give(step, named, step.call.user)])
        return
    if character is not None:
        own = [who.kept_character(step, character)]
    unseated = [c for c in own if not encounter.seat_of(c.id)]
    if character is None and not unseated and on_offer(step):
        takes = [Answer(c.name, {"character": c.id}) for c in on_offer(step)[: MAX_ANSWERS - 1]]
        raise who.which([*takes, Answer("Make my own", instead=name_of(join_with))], "Whom will you play?")
    if not own:
        raise Ask(_newcomer_form(step))
    if not unseated:
        them = names.listed(c.name for c in own)
        raise Refusal(f"Already in the fight: {them}. Make another with /character add.")
    if len(unseated) > 1 and not all_of_mine:
        raise who.which_character(unseated, Answer("All of them", {"all_of_mine": True}))
    give_seats(step, unseated)


@command(may=ANYONE)
def join_with(step: Step, *, name: str | None = None, typed: Typed | None = None) -> None:
    if name is None:
        raise Ask(_newcomer_form(step))
    there = next((c for c in step.party.values() if names.key(c.name) == names.key(names.tidy(name))), None)
    if there and there in on_offer(step):
        character = give(step, there, step.call.user)
        step.reply.private_lines.append(f"{there.name} was on offer, and keeps the numbers on that sheet.")
    elif there and (there.player in step.table.gms or not step.table.gms):
        advice = (
            "Pick another, or ask whoever brought them to offer them, with the button under /character list."
        )
        raise Refusal(f"The name {there.name} is taken at this table. {advice}")
    else:
        sheet = with_typed(Edit(name), typed or {}, step.game)
        character = make_character(step, sheet, step.call.user, announce=True)
    if step.encounter:  # it may have ended while the form was open
        give_seats(step, [character])


def _newcomer_form(step: Step) -> Question:
    name = Field("name", "Name", value=free_name(step, step.call.user_name))
    prompts = step.game.join_prompts(cards_only=step.table.rules.cards_only)[: MAX_FIELDS - 1]
    fields = (name, *(field_for(each, into="typed") for each in prompts))
    return Question("Your character", fields=fields, command=name_of(join_with))


@command(may=OWNER)
def leave(step: Step, *, name: Named | None = None, is_sure: bool = False) -> None:
    fight = step.fight
    seats = [(fight.name(seat), seat) for seat in fight.seats]
    whole_seats = names.exact_matches(name, seats) if isinstance(name, str) else []
    if whole_seats and not names.exact_matches(str(name), who.by_name(step)):  # such as "Mira & co."
        refs = fighters.refs_of(whole_seats[0][1])
    else:
        refs = [_own_seated_character(step)] if name is None else targets.refs_of(step, name)
    characters = [who.kept_character(step, ref.character) for ref in refs if ref.character]
    if foes := [ref for ref in refs if not ref.character]:
        step.require_gm("remove foes")
        if isinstance(name, str) and refs == [foes[0].group]:
            meant = fighters.name_of(fight, foes[0])
            sure = Answer(f"Take {meant} out", {"name": foes}, is_grave=True)
            who.check_is_meant(name, meant, "Take out", sure)
        take_out(step, foes)
    give_up_seats(step, characters)
    if not is_sure:
        owed.ask_before_dropping(step, "Leave")
    if not step.events:
        them = names.listed(c.name for c in characters)
        raise Refusal(f"{them} has no seat here. They can take one with /join.")


def _own_seated_character(step: Step) -> Ref:
    own = [c for c in who.characters_of(step, step.call.user) if step.fight.encounter.seat_of(c.id)]
    if not own:
        raise Refusal("You have no seat in this fight. To remove someone else, a GM names them in who.")
    if len(own) > 1 and who.obvious_character(step) not in own:
        raise who.which([Answer(character.name, {"name": Ref(character.id)}) for character in own])
    return Ref((own[0] if len(own) == 1 else who.kept_character(step, None)).id)
