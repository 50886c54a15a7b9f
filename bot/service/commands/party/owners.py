"""Getting characters that one person made or imported to those who will play them."""

from collections.abc import Sequence
from dataclasses import replace

from bot.rules.game.edits import describe_edit
from bot.rules.game.parts import Button
from bot.rules.model.characters import Character
from bot.rules.model.events import event
from bot.rules.names import listed
from bot.rules.refusal import Refusal
from bot.service.commands.common import who
from bot.service.commands.common.characters import cover_of
from bot.service.questions import MAX_ANSWERS, Answer, Ask, Field, Question, too_many
from bot.service.registry import ANYONE, button, command, gm
from bot.service.step import Step

_TAKE = Button("Take a character", "take")


def whose_are_they(characters: Sequence[Character]) -> Question:
    """For whoever has just imported a party."""
    ids = [character.id for character in characters]
    answers = (
        Answer("Offer them to the players", {"characters": ids}, instead="handing_out.offer"),
        Answer("Hand them out", instead="handing_out.hand_out"),
    )
    return Question("They are all yours for now. /character list has these buttons too.", answers)


def on_offer(step: Step) -> list[Character]:
    return [c for c in step.party.values() if c.is_offered and c.player != step.call.user]


@button("offer")
@command("handing_out.offer", may=ANYONE)
def offer(step: Step, *, characters: Sequence[int] = (), is_filled_in: bool = False) -> None:
    own = _own(step)
    if not characters and not is_filled_in:
        ticked = [at for at, c in enumerate(own[:MAX_ANSWERS]) if c.is_offered]
        field = replace(
            _menu("Anyone may take these", own), value=",".join(map(str, ticked)), is_required=False
        )
        raise Ask(Question("Offer characters", fields=(field,)), {"is_filled_in": True})
    shown = own[:MAX_ANSWERS] if is_filled_in else [c for c in own if c.id in characters]
    for is_offered, words in ((True, "Anyone may take"), (False, "No longer on offer:")):
        if changed := [c for c in shown if c.is_offered != is_offered and (c.id in characters) == is_offered]:
            step.party |= {c.id: replace(c, is_offered=is_offered) for c in changed}
            step.tell(event(f"{words} {listed(c.name for c in changed)}.", *changed))
    if not step.events:
        raise Refusal("That leaves the offer as it is. Pick other characters, or use Hand out.")
    if any(character.is_offered for character in step.party.values()):
        step.reply.buttons.append(_TAKE)


@button("hand-out", gives_way=True)
@command("handing_out.hand_out", may=gm("give a character to someone else"))
def hand_out(step: Step, *, characters: Sequence[int] = (), player: int | None = None) -> None:
    own = _own(step)
    if player is None:
        fields = (_menu("Characters", own), Field("player", "To", "person"))
        raise Ask(Question("Hand out characters", fields=fields))
    if player == step.call.user:
        raise Refusal("They are yours already. Pick one of your players.")
    for id_ in characters:
        give(step, who.find_character(step, id_), player)
    if rest := who.characters_of(step, step.call.user):
        more = Answer("Hand out more", instead="handing_out.hand_out")
        step.reply.follow_up = Question(f"Still yours: {listed(c.name for c in rest)}.", (more,))


@button("take", gives_way=True)
@command("handing_out.take", may=ANYONE)
def take(step: Step, *, character: int | None = None) -> None:
    if character is None:
        step.require_table()
        if not on_offer(step):
            raise Refusal("No character is on offer to you. Make your own with /character add.")
        raise who.which_character(on_offer(step), text="Whom will you play?")
    taken = who.find_character(step, character)
    if taken not in on_offer(step):
        raise Refusal(f"{taken.name} is no longer on offer. Take another, or use /character add.")
    give(step, taken, step.call.user)
    if any(other.is_offered for other in step.party.values()):
        step.reply.buttons.append(_TAKE)


def give(step: Step, character: Character, player: int) -> Character:
    given = replace(character, player=player, is_offered=False, cover=cover_of(step, player))
    step.update(given, *describe_edit(character, given, "set", ()))
    return given


def _own(step: Step) -> list[Character]:
    step.require_table()
    if not (own := who.characters_of(step, step.call.user)):
        raise Refusal("You have no characters here to give. /character import brings a party in.")
    return own


def _menu(label: str, characters: Sequence[Character]) -> Field:
    answers = tuple(Answer(c.name, {"characters": c.id}) for c in characters[:MAX_ANSWERS])
    note = too_many(characters, "/character edit player: gives any of them away.")
    return Field("characters", label, answers=answers, takes_several=True, note=note)
