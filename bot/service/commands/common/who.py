"""Who may do a thing, and which character or seat is meant."""

import re
from collections.abc import Callable, Sequence

from bot.rules import names
from bot.rules.game.fight import Fight
from bot.rules.game.fighters import Fighter
from bot.rules.model.characters import Character
from bot.rules.model.encounter import Seat
from bot.rules.model.rolls import Roll
from bot.rules.refusal import Refusal
from bot.service.questions import CANCEL, MAX_ANSWERS, Answer, Ask, Question
from bot.service.step import Step

PARTY, DEAD = "party", "dead"  # words that stand for several characters
MENTION = re.compile(r"<@!?([0-9]{1,19})>")
NO_CHARACTER = "You have no character at this table. Make one with /character add, or Join on the board."
_WHO = "Who is this for?"


def is_gm(step: Step) -> bool:
    return step.call.user in step.table.gms


def check_is_meant(typed: str, name: str, deed: str, sure: Answer) -> None:
    """Asks about a shortened name, so that a removal sent twice can't fall on a similar one."""
    if not names.exact_matches(typed, [(name, None)]):
        raise Ask(Question(f"Nobody is called just {names.quoted(typed)}. {deed} {name}?", (sure, CANCEL)))


def require_owner(step: Step, character: Character) -> Character:
    if not may_use(step, character):
        raise Refusal(f"{character.name} is not your character. Ask their player or the GM to do it.")
    return character


def require_control(step: Step, fighter: Fighter, deed: str) -> None:
    """Refuses all but whoever may play the character, or for a foe all but a GM."""
    if fighter.character:
        require_owner(step, fighter.character)
    elif not runs_ally(step, fighter):
        step.require_gm(deed)


def runs_ally(step: Step, fighter: Fighter) -> bool:
    friend = step.scene.friend_of(fighter.foe)
    return friend is not None and step.call.user in (friend.player, friend.cover)


def require_seat(step: Step, seat: Seat, refusal: str) -> None:
    if not step.fight.players(seat) and not step.table.gms:
        step.require_gm("play the foes")
    if not may_play(step, seat):
        raise Refusal(refusal)


def require_keeper(step: Step, character: Character) -> Character:
    if character.cover == step.call.user and not may_keep(step, character):
        raise Refusal(
            f"You only cover for {character.name} in fights. Ask their player or the GM to do that."
        )
    return require_owner(step, character)


def may_use(step: Step, character: Character) -> bool:
    """Whether the caller may play the character, as a cover may too."""
    return may_keep(step, character) or covers(step, character)


def is_roller(step: Step, roll: Roll) -> bool:
    """Whether the caller made the roll, or covers for the character that it was made for."""
    character = step.party.get(roll.character or 0)
    return roll.player == step.call.user or bool(character and covers(step, character))


def may_keep(step: Step, character: Character) -> bool:
    """Whether the caller may edit, seat or remove the character."""
    return character.player == step.call.user or is_gm(step)


def covers(step: Step, character: Character) -> bool:
    """Whether the caller covers for the character, which counts only where they are seated or awaited."""
    if character.cover != step.call.user:
        return False
    is_awaited = any(each.is_pressing and each.target.character == character.id for each in step.owed)
    return is_awaited or bool(step.encounter and step.encounter.seat_of(character.id))


def may_play(step: Step, seat: Seat) -> bool:
    return is_gm(step) or step.call.user in step.fight.players(seat)


def may_change(step: Step, target: Fighter, *, heals: bool) -> bool:
    """Whether the caller may hurt or heal them. With `player-damage`, players hurt foes and heal allies."""
    if is_gm(step) or runs_ally(step, target) or (target.character and may_use(step, target.character)):
        return True
    is_player = bool(at_hand(step))
    return step.table.rules.player_damage and is_player and heals != target.is_hostile


def may_hurt_or_heal(step: Step, target: Fighter) -> bool:
    return may_change(step, target, heals=False) or may_change(step, target, heals=True)


def check_may_change(step: Step, target: Fighter, *, heals: bool) -> None:
    if not may_change(step, target, heals=heals):
        require_control(step, target, "heal a foe" if heals else "change a foe's hit points at this table")


def characters_of(step: Step, player: int) -> list[Character]:
    return [character for character in step.party.values() if character.player == player]


def own_first(step: Step) -> list[Character]:
    """Returns the party, with the caller's own characters first."""
    return sorted(step.party.values(), key=lambda character: character.player != step.call.user)


def at_hand(step: Step) -> list[Character]:
    """Returns the caller's own characters and those that they cover.

    A GM rolls for much else, so those that a GM covers count only in their turn.
    """
    acting = step.fight.acting if step.encounter else None
    return [
        c
        for c in step.party.values()
        if c.player == step.call.user
        or (covers(step, c) and (not is_gm(step) or (acting and c.id in acting.characters)))
    ]


def active(characters: Sequence[Character]) -> list[Character]:
    return [character for character in characters if not character.benched]


def alive(step: Step, characters: Sequence[Character]) -> list[Character]:
    return [character for character in characters if not step.game.is_dead(character)]


def require_living(step: Step, character: Character) -> Character:
    if step.game.is_dead(character):
        raise Refusal(f"{character.name} is dead. A GM can bring them back with /heal.")
    return character


def likeliest(step: Step, characters: Sequence[Character]) -> list[Character]:
    """Returns who can be meant with no name given: the living who are not benched, with the fallen last."""
    if not characters:  # perhaps there is no table, and so no game to ask
        return []
    living = alive(step, characters) or characters
    return sorted(active(living) or living, key=step.game.is_down)


def active_party(step: Step) -> list[Character]:
    return active(alive(step, list(step.party.values())))


def by_name(step: Step) -> list[tuple[str, Character]]:
    step.require_table()
    return [(character.name, character) for character in step.party.values()]


def find_character(step: Step, who: str | int) -> Character:
    """Finds a character by typed name, or by the id that a question or button carries."""
    if isinstance(who, str):
        return names.find(who, by_name(step), "character")
    if who not in step.party:
        raise Refusal("That character has since been removed, so nothing was changed. See /character list.")
    return step.party[who]


def is_keyword(step: Step, typed: str | int | None, word: str) -> bool:
    """Whether the text is this word. A character that really has the name comes first."""
    if not isinstance(typed, str):
        return False
    said = names.key(names.tidy(typed)).removeprefix("the ")
    return said == word and not names.exact_matches(typed, by_name(step))


def obvious_character(step: Step) -> Character | None:
    """Returns the caller's only character, or else their only one that is acting."""
    own = likeliest(step, at_hand(step))
    if own and is_gm(step):  # who may well mean a player's
        own = active(alive(step, own))
    if len(own) > 1 and step.encounter:
        acting = step.fight.standing(step.fight.acting) if step.fight.acting else []
        own = [c for c in acting if c in own] or [c for c in own if c.player == step.call.user]
    return own[0] if len(own) == 1 else None


def meant_character(step: Step, typed: str | int | None) -> Character:
    if typed is not None:
        return find_character(step, typed)
    if obvious := obvious_character(step):
        return obvious
    if not (choices := own_first(step) if is_gm(step) else at_hand(step)):
        raise Refusal(NO_CHARACTER)
    raise which_character(likeliest(step, choices))


def payers(step: Step) -> list[Character]:
    """Returns those whose points the caller's tap could spend: their own, any they cover, or a GM's party."""
    return likeliest(step, [each for each in own_first(step) if may_use(step, each)])


def is_anothers(step: Step, character: Character) -> bool:
    return character.player != step.call.user and not covers(step, character)


def choose_payer(step: Step, text: str) -> Character:
    """Returns whose points a tap spends. With several it asks, whoever is up."""
    choices = payers(step)
    if len(choices) > 1 or any(is_anothers(step, each) for each in choices):
        raise which_character(choices, text=text)
    return choices[0] if choices else own_character(step, None)


def require_able(step: Step, character: Character) -> Character:
    if step.game.is_down(require_living(step, character)):
        plight = step.game.plight(character)
        raise Refusal(f"{character.name} is {plight}, and can't do that. Nothing was spent.")
    return character


def own_character(step: Step, typed: str | int | None) -> Character:
    return require_owner(step, meant_character(step, typed))


def kept_character(step: Step, typed: str | int | None) -> Character:
    return require_keeper(step, meant_character(step, typed))


def character_or_party(step: Step, typed: str | int | None) -> list[Character]:
    party = active_party(step)
    if typed is not None and not is_keyword(step, typed, PARTY):
        return [require_living(step, find_character(step, typed))]
    if not party:
        raise Refusal("There is nobody in the party. Add someone with /character add.")
    if typed is not None or len(party) == 1:
        return party
    raise which_character(party, Answer("The whole party", {"character": PARTY}))


def pick_by_name(
    step: Step, id_: int | None, is_fit: Callable[[Character], bool], question: str, refusal: str
) -> Character:
    """Returns the character for a deed that is for good, and so asks even if only one is fit."""
    fit = [character for character in own_first(step) if is_fit(character) and may_keep(step, character)]
    if id_ is None and fit:
        raise which_character(fit, text=question)
    if (found := next((character for character in fit if character.id == id_), None)) is None:
        raise Refusal(f"{refusal} /character list shows the party.")
    return found


def which_character(choices: Sequence[Character], *also: Answer, text: str = _WHO) -> Ask:
    return which([*also, *(Answer(choice.name, {"character": choice.id}) for choice in choices)], text)


def which(answers: Sequence[Answer], text: str = _WHO, *, turn: int | None = None) -> Ask:
    """Builds a question about whom. Answers hold ids, as a name may be another's by the time of the pick."""
    more = " If the name is not here, type it in the command." if len(answers) > MAX_ANSWERS else ""
    return Ask(Question(f"{text}{more}", tuple(answers[:MAX_ANSWERS]), turn=turn))


def seats_by_name(fight: Fight, prefer: Callable[[Seat], bool] | None = None) -> list[tuple[str, Seat]]:
    """Pairs each seat with all of its names. Of a foe's several seats, a preferred one answers."""
    named: dict[str, Seat] = {}
    for seat in fight.in_card_order():
        for name in (fight.name(seat), *(member.name for member in fight.members(seat))):
            if name not in named or (prefer and prefer(seat) and not prefer(named[name])):
                named[name] = seat
    return list(named.items())


def find_seat(step: Step, who: str | int, prefer: Callable[[Seat], bool] | None = None) -> Seat:
    """Finds a seat by typed name, or by the id that a button carries."""
    if isinstance(who, int):
        seat = step.fight.encounter.seat(who)
        if seat is None:
            raise Refusal("That seat has left the fight. Use the newest board, or /board.")
        return seat
    named = seats_by_name(step.fight, prefer)
    if not names.exact_matches(who, named) and (unseated := names.exact_matches(who, by_name(step))):
        raise Refusal(f"{unseated[0][0]} has no seat in this fight. They can take one with /join.")
    return names.find(who, named, "seat")
