"""Who plays each character: offering and handing them out, being away, and covering."""

from collections.abc import Sequence
from dataclasses import replace

from bot.rules.game.edits import describe_edit
from bot.rules.game.parts import Button
from bot.rules.model.characters import Character
from bot.rules.model.events import cover_event, event
from bot.rules.names import listed
from bot.rules.refusal import Refusal
from bot.service.commands.common import owed, who
from bot.service.commands.common.characters import cover_of
from bot.service.commands.common.seats import give_seats, give_up_seats
from bot.service.questions import MAX_ANSWERS, Answer, Ask, Field, Question, too_many
from bot.service.registry import ANYONE, OWNER, button, command, gm, name_of
from bot.service.step import Step

_TAKE = Button("Take a character", "take")


def whose_are_they(characters: Sequence[Character]) -> Question:
    """Builds the offer to share out a party that has just been imported."""
    ids = [character.id for character in characters]
    answers = (
        Answer("Offer them to the players", {"characters": ids}, instead=name_of(offer)),
        Answer("Hand them out", instead=name_of(hand_out)),
    )
    whose = f"{listed(each.name for each in characters)} are yours for now."
    return Question(f"{whose} /character list has these buttons too.", answers)


def on_offer(step: Step) -> list[Character]:
    return [c for c in step.party.values() if c.is_offered and c.player != step.call.user]


@button("offer")
@command(may=ANYONE)
def offer(step: Step, *, characters: Sequence[int] = (), is_filled_in: bool = False) -> None:
    own = _own_characters(step)
    if not characters and not is_filled_in:
        ticked = ",".join(str(at) for at, c in enumerate(own[:MAX_ANSWERS]) if c.is_offered)
        field = replace(_menu("Anyone may take these", own), value=ticked, is_required=False)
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
@command(may=gm("give a character to someone else"))
def hand_out(step: Step, *, characters: Sequence[int] = (), player: int | None = None) -> None:
    own = _own_characters(step)
    if player is None:
        fields = (_menu("Characters", own), Field("player", "To", "person"))
        raise Ask(Question("Hand out characters", fields=fields))
    if player == step.call.user:
        raise Refusal("They are yours already. Pick one of your players.")
    for id_ in characters:
        give(step, who.find_character(step, id_), player)
    if rest := who.characters_of(step, step.call.user):
        more = Answer("Hand out more", instead=name_of(hand_out))
        step.reply.follow_up = Question(f"Still yours: {listed(c.name for c in rest)}.", (more,))


@button("take", gives_way=True)
@command(may=ANYONE)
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


def _own_characters(step: Step) -> list[Character]:
    step.require_table()
    if not (own := who.characters_of(step, step.call.user)):
        raise Refusal("You have no characters here to give. /character import brings a party in.")
    return own


def _menu(label: str, characters: Sequence[Character]) -> Field:
    answers = tuple(Answer(c.name, {"characters": c.id}) for c in characters[:MAX_ANSWERS])
    note = too_many(characters, "/character edit player: gives any of them away.")
    return Field("characters", label, answers=answers, takes_several=True, note=note)


@command(may=OWNER)
def away(step: Step, *, player: int | None = None, cover: int | None = None, is_sure: bool = False) -> None:
    step.require_table()
    player = player or step.call.user
    if player != step.call.user:
        step.require_gm("bench another player" if cover is None else "name another player's cover")
    everyone = who.characters_of(step, player)
    theirs = who.alive(step, everyone)
    if cover is None and any(character.cover for character in everyone):
        _set_cover(step, everyone, None)
    elif not theirs:
        if cover is not None or not _stop_covering(step, player):
            own = player == step.call.user
            raise Refusal(who.NO_CHARACTER if own else "They have no character here to bench.")
    elif cover is not None:
        _name_cover(step, player, cover)
    elif who.active(theirs):
        _bench(step, who.active(theirs))
        _stop_covering(step, player)
    else:  # those benched on purpose stay so
        _bring_back(step, [character for character in theirs if character.is_away] or theirs)
    if not is_sure:
        owed.ask_before_dropping(step, "Go away")


def _name_cover(step: Step, player: int, cover: int) -> None:
    everyone = who.characters_of(step, player)
    if cover == player:
        raise Refusal("Nobody can cover for themselves. Name someone else, or leave cover out.")
    if any(c.cover or c.is_away for c in who.alive(step, who.characters_of(step, cover))):
        raise Refusal("They are away too. Name someone else, or leave cover out.")
    if all(character.cover == cover for character in everyone):
        raise Refusal("They are covering already. /away with no cover ends that.")
    _set_cover(step, everyone, cover)  # the dead too, who may be raised meanwhile
    if benched := [c for c in who.alive(step, who.characters_of(step, player)) if c.is_away]:
        _bring_back(step, benched)
    _stop_covering(step, player)


def _stop_covering(step: Step, person: int) -> bool:
    """Benches those whom a person covers, as a cover can't pass the job on. Returns whether any were."""
    if charges := [character for character in step.party.values() if character.cover == person]:
        _set_cover(step, charges, None)
        if up := who.active(who.alive(step, [step.party[character.id] for character in charges])):
            _bench(step, up)
    return bool(charges)


def _set_cover(step: Step, characters: Sequence[Character], cover: int | None) -> None:
    step.party |= {character.id: replace(character, cover=cover) for character in characters}
    step.tell(cover_event(who.alive(step, characters) or characters, cover))


def _bench(step: Step, characters: Sequence[Character]) -> None:
    step.party |= {c.id: replace(c, benched=True, is_away=True) for c in characters}
    step.tell(event(f"Benched until the next /away: {listed(c.name for c in characters)}.", *characters))
    give_up_seats(step, characters)


def _bring_back(step: Step, characters: Sequence[Character]) -> None:
    step.party |= {c.id: replace(c, benched=False, is_away=False) for c in characters}
    step.tell(event(f"Back: {listed(c.name for c in characters)}.", *characters))
    if step.encounter:
        give_seats(step, characters)
