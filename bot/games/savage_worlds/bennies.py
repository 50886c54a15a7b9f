"""Bennies: each hero's, each enemy Wild Card's, and the GM's pool."""

from dataclasses import replace
from typing import ClassVar

from bot.games.savage_worlds.sheet import EDGES, sheet_of
from bot.rules.game.edits import Edit
from bot.rules.game.fight import Fight
from bot.rules.game.fighters import Fighter
from bot.rules.game.parts import BETWEEN_FIGHTS, Button, Occasion, Part, offer
from bot.rules.model.cards import Dealer
from bot.rules.model.characters import Character
from bot.rules.model.encounter import Encounter, Seat
from bot.rules.model.events import How, counter_change
from bot.rules.model.foes import Foe
from bot.rules.model.holders import Counter, Holder
from bot.rules.model.house_rules import HouseRules
from bot.rules.refusal import Refusal

BENNY = Counter("Bennies", start=3)
_GMS = "the GM's Bennies"
_OF_A_WILD_CARD = 2
_MORE = {"Luck": 1, "Great Luck": 2, "Bad Luck": -1}


def pool(fight: Fight) -> int:
    """Returns the GM's Bennies. Until they are first used or dealt with, there is one for each hero."""
    return Counter(_GMS, _heroes(fight)).of(fight.table)


def with_pool(fight: Fight, number: int, opening: str = "") -> Fight:
    after = replace(fight, table=Counter(_GMS).set(fight.table, number))
    was, now = pool(fight), pool(after)
    return after.tell(f"{opening}The GM's Bennies {was} → {now}") if now != was else after


def _foes_own(foe: Foe) -> int:
    return (
        replace(BENNY, start=_OF_A_WILD_CARD + _extra_for_luck(foe)).of(foe)
        if sheet_of(foe).is_wild_card
        else 0
    )


def give_to_foe(fight: Fight, head: int, foe: Foe, more: int, opening: str = "") -> Fight:
    after = BENNY.set(foe, _foes_own(foe) + more)
    return fight.with_foe(head, after).tell(
        f"{opening or f'{foe.name}: '}Bennies {_foes_own(foe)} → {_foes_own(after)}"
    )


def _give_to_hero(fight: Fight, hero: Character, more: int, opening: str, how: How) -> Fight:
    after = BENNY.add(hero, more)
    return fight.with_character(after, counter_change(BENNY, opening, hero, after, how))


def available(fight: Fight, who: Fighter | None) -> int:
    """Returns how many Bennies someone can spend. None is the GM."""
    if who and who.character:
        return BENNY.of(who.character)
    return pool(fight) + (_foes_own(who.foe) if who and who.foe else 0)


def spend(fight: Fight, who: Fighter | None, what_for: str = "") -> Fight:
    """Spends a Benny. A Wild Card's own go before the GM's."""
    name = who.name if who else "The GM"
    if not available(fight, who):
        raise Refusal(f"{name} has no Bennies. The GM gives more with /benny award.")
    opening = f"{name} spent a Benny{what_for}. "
    if who and who.character:
        return _give_to_hero(fight, who.character, -1, opening, "spent")
    if who and who.foe and _foes_own(who.foe):
        return give_to_foe(fight, who.ref.seat, who.foe, -1, opening)
    return with_pool(fight, pool(fight) - 1, opening)


def jokers_wild(fight: Fight, seat: Seat) -> Fight:
    side = "the GM and each enemy Wild Card" if seat.is_hostile else "every hero"
    fight = fight.tell(f"Joker's Wild! {fight.name_and_verb(seat, 'wins')} a Benny for {side}.", seat)
    if seat.is_hostile:
        fight = with_pool(fight, pool(fight) + 1)
        for other in fight.foe_seats:
            if other.foe and other.is_hostile and sheet_of(other.foe).is_wild_card:
                fight = give_to_foe(fight, other.id, other.foe, 1)
        return fight
    for hero in [character for character in fight.party.values() if not character.benched]:
        fight = _give_to_hero(fight, hero, 1, f"{hero.name}, for the Joker: ", "dealt")
    return fight


class Bennies(Part):
    helps_the_fallen = True
    name = "Bennies"
    points = (BENNY.name,)
    help: ClassVar = {
        "bennies": "A button appears wherever you can spend a Benny, or you can type `/benny spend`. A "
        "Benny buys:\n"
        "- a **new card**, before the round's first turn\n"
        "- a **reroll** of a Trait roll, an attack, its damage or a Soak, where the better result counts\n"
        "- a **Soak** roll, after you take Wounds\n"
        "- the end of being Shaken\n\n"
        "The GM starts with one Benny for each hero, and each enemy Wild Card with two. `/benny award` "
        "gives more, and `/table refresh` resets them for a new game night.",
    }

    def before_deal(self, fight: Fight, last: Encounter, dealer: Dealer) -> Fight:
        return with_pool(fight, pool(fight))

    def offers_for(self, characters: list[Character], occasion: Occasion) -> list[Button]:
        heroes = [each for each in characters if occasion in BETWEEN_FIGHTS and BENNY.of(each)]
        return [offer("Benny", "benny-as", heroes, occasion)] if heroes else []

    def character_tags(self, character: Character, rules: HouseRules) -> list[str]:
        return [_count_text(BENNY.of(character))]

    def card_tags(self, seat: Seat) -> list[str]:
        return [_count_text(_foes_own(seat.foe))] if seat.foe and sheet_of(seat.foe).is_wild_card else []

    def legend(self, fight: Fight) -> str:
        return f"GM: {_count_text(pool(fight))}"

    def outline(self, character: Character) -> list[str]:
        return [_count_text(BENNY.of(character))]

    def sheet(self, character: Character) -> list[tuple[str, ...]]:
        return [(_count_text(BENNY.of(character)),)]

    def after_edit(self, before: Character, edit: Edit, after: Character) -> Character:
        """Gives Luck's Bennies as soon as it is taken, unless the sheet says how many there are."""
        more = _extra_for_luck(after) - _extra_for_luck(before)
        return BENNY.add(after, more) if more and BENNY.name not in edit.values else after

    def start_game_night(self, fight: Fight) -> Fight:
        for hero in fight.party.values():
            if more := BENNY.start + _extra_for_luck(hero) - BENNY.of(hero):
                fight = _give_to_hero(fight, hero, more, f"{hero.name}: ", "refreshed")
        return with_pool(fight, _heroes(fight)) if pool(fight) != _heroes(fight) else fight


BENNIES = Bennies()


def _extra_for_luck(holder: Holder) -> int:
    """Returns the Bennies that Edges add or take. Great Luck takes the place of Luck."""
    more = [0, *(_MORE.get(edge, 0) for edge in EDGES.held_by(holder))]
    return max(more) + min(more)


def _heroes(fight: Fight) -> int:
    return sum(not character.benched for character in fight.party.values())


def _count_text(number: int) -> str:
    return "1 Benny" if number == 1 else f"{number} Bennies"
