"""Whose turn it is, the actions and moves within it, and ending or handing it on."""

from collections.abc import Sequence
from dataclasses import replace

from bot.rules.dice import Die
from bot.rules.game import fighters
from bot.rules.game.combat import Action
from bot.rules.game.fight import Fight
from bot.rules.game.fighters import Fighter
from bot.rules.game.parts import Move
from bot.rules.model.cards import Chance, Dealer
from bot.rules.model.characters import Character
from bot.rules.model.encounter import Seat
from bot.rules.model.events import with_note
from bot.rules.play import marking
from bot.rules.refusal import Refusal


def advance(fight: Fight) -> Fight:
    """Puts the turn on a seat that can take it, or on whoever must pick one, or ends the round."""
    acting = fight.acting
    if acting and fight.is_down(acting):
        fight = _end(fight, acting).changed(picker=None)
    encounter = fight.encounter
    if encounter.acting is not None and (encounter.has_begun or encounter.is_opener_set):
        return fight
    if not (waiting := fight.waiting()):
        return fight if encounter.is_picking and fight.could_open() else _end_round(fight)
    held = [seat_id for seat_id in encounter.held if any(seat.id == seat_id for seat in waiting)]
    if held:
        return _give(fight.changed(held=tuple(held)), held[-1])
    picked = [seat for seat in waiting if seat.head == encounter.opener]
    if picked and not encounter.has_begun and fight.last_picks_opener:
        return _give(fight, picked[0].id)
    if not fight.game.hands_off or not encounter.has_begun or len(waiting) == 1:
        return _give(fight.changed(held=()), waiting[0].id)
    picker = encounter.seat(encounter.picker)
    return fight if picker and not fight.is_down(picker) else fight.changed(picker=None)


def after_deed(fight: Fight, doers: Sequence[Character | None]) -> Fight:
    """Fixes the opener once they have done something. A doer of None is the GM, acting for the foes."""
    seat = fight.acting
    is_openers = seat and any(doer.id in seat.characters if doer else seat.foe for doer in doers)
    return fight.changed(is_opener_set=True) if is_openers and fight.encounter.is_opening else fight


def check_in_play(fight: Fight) -> None:
    if fight.encounter.is_lobby:
        raise Refusal("No cards are out yet. The GM starts the first round with /deal.")
    if fight.encounter.is_round_over:
        raise Refusal(f"Round {fight.encounter.round} is over. The GM deals the next with /deal.")


def acting_seat(fight: Fight) -> Seat:
    check_in_play(fight)
    if fight.acting is None:
        seat = fight.on_turn
        picker = f"{fight.name(seat)} now {fight.verb(seat, 'picks')}" if seat else "The GM now picks"
        raise Refusal(f"That turn has ended. {picker} who is next, on the board or with /pass-to.")
    return fight.acting


def end_turn(fight: Fight, note: str = "") -> Fight:
    seat = acting_seat(fight)
    return advance(_end(fight.tell(with_note(f"{fight.name(seat)} acted.", note), seat), seat))


def cut_short(fight: Fight) -> Fight:
    """Ends the turn without saying that anyone acted."""
    return advance(_end(fight, fight.acting)) if fight.acting else fight


def pass_to(fight: Fight, seat: Seat, note: str = "") -> Fight:
    """Gives the turn to a seat. In a hand-off the giver's turn ends; in a countdown they keep it."""
    check_in_play(fight)
    if fight.on_turn and fight.could_open():
        return _pick_opener(fight, fight.on_turn, seat, note)
    _check_can_go(fight, seat)
    name, giver = fight.name(seat), fight.on_turn
    if giver is None:
        fight = fight.tell(with_note(f"The GM picked {name}.", note), seat)
    elif not fight.game.hands_off:
        text = f"The GM lets {name} go before {fight.name(giver)}."
        fight = fight.tell(with_note(text, note), seat, giver).changed(held=(*fight.encounter.held, giver.id))
    else:
        text = f"{fight.name(giver)} {'acted and ' if fight.acting else ''}picked {name}."
        fight = fight.tell(with_note(text, note), giver, seat)
        fight = _end(fight, giver) if fight.acting else fight
    return _give(fight.changed(has_begun=True), seat.id)


def make_move(fight: Fight, seat: Seat, move: Move, chance: Chance, payer: Fighter | None = None) -> Fight:
    if fight.is_down(seat):
        raise Refusal(f"{fight.name_and_verb(seat, 'is')} down. Use /heal first.")
    if not move.is_open(fight, seat):
        raise Refusal(f"{fight.name_and_verb(seat, 'has')} no {move.name}: {move.when}. See /board.")
    dealer = Dealer(fight.encounter.deck, chance, fight.encounter.round)
    doers: list[Character | None] = [*fight.members(seat)] or ([None] if seat == fight.acting else [])
    if move.cost:
        fight = move.cost.pay(fight, payer or move.cost.payers(fight, seat)[0])
    fight = move.make(fight, fight.current(seat), dealer)
    fight = fight.changed(deck=dealer.deck)
    return after_deed(fight, doers) if move.is_deed else fight


def put_off(fight: Fight) -> Fight:
    """Moves play on without ending the acting seat's turn."""
    return fight.changed(acting=None, picker=None, has_begun=True)


def cut_in(fight: Fight, seat_id: int, *, at_once: bool) -> Fight:
    """Lets a seat go before whoever is up, who keeps their turn, or straight after. It reopens a round."""
    acting, held = fight.encounter.acting, fight.encounter.held
    fight = fight.changed(is_round_over=False, has_begun=True)
    if acting is None or at_once:
        return _give(fight.changed(held=held if acting is None else (*held, acting)), seat_id)
    return fight.changed(held=(*held, seat_id))


def begin_turn(fight: Fight, seat: Seat, die: Die) -> Fight:
    """Begins a turn. Each begins here once, however often the seat is put off and given the turn again."""
    fight = fight.with_seat(replace(seat, has_started=True))
    if marking.on_seat(fight, seat):
        fight = marking.turn_begins(fight, seat, die)
    up = fighters.standing(fight, *fighters.refs_of(seat))
    if up and all(marking.why_cannot_act(fight, each.ref) for each in up):
        return _end(fight.tell(f"{fight.name(seat)}: the turn is lost.", seat), fight.current(seat))
    return fight


def actions_left(fight: Fight, fighter: Fighter) -> list[Action]:
    seat = _on_turn(fight, fighter)
    return _all_actions(fight, fighter, seat)[seat.actions.get(fighter.ref.place, 0) if seat else 0 :]


def next_actions(fight: Fight, fighter: Fighter, *, at_once: bool) -> list[Action]:
    """Returns the next action, or all that are left. With none left it is one more, like the first."""
    return actions_left(fight, fighter)[: None if at_once else 1] or _all_actions(fight, fighter, None)[:1]


def use_actions(fight: Fight, counts: list[tuple[Fighter, int]]) -> Fight:
    """Uses up that many actions of each fighter. All must be members of one seat."""
    if not counts or (seat := _on_turn(fight, counts[0][0])) is None:
        return fight
    now = {each.ref.place: seat.actions.get(each.ref.place, 0) + count for each, count in counts}
    left = {place: blow for place, blow in seat.blows_left.items() if place not in now}
    return fight.with_seat(replace(seat, actions={**seat.actions, **now}, blows_left=left))


def has_turn(fight: Fight, fighter: Fighter) -> bool:
    return _on_turn(fight, fighter) is not None and bool(actions_left(fight, fighter))


def keep_blow(fight: Fight, fighter: Fighter, weapon: str) -> Fight:
    """Leaves the fighter's next action with only this weapon's blow."""
    seat = acting_seat(fight)
    return fight.with_seat(replace(seat, blows_left={**seat.blows_left, fighter.ref.place: weapon}))


def blow_left(fight: Fight, fighter: Fighter) -> str:
    seat = _on_turn(fight, fighter)
    return seat.blows_left.get(fighter.ref.place, "") if seat else ""


def hindrance(fight: Fight, fighter: Fighter) -> str:
    """Returns the condition that keeps the fighter from attacking, if any does."""
    return fight.game.harm.hindrance(fight, fighter) if fight.game.harm else ""


def can_attack(fight: Fight, fighter: Fighter) -> bool:
    is_free = not hindrance(fight, fighter) and not marking.why_cannot_act(fight, fighter.ref)
    return is_free and bool(actions_left(fight, fighter))


def has_action_left(fight: Fight) -> bool:
    """Whether someone in the acting seat has an action left, and is free to use it."""
    return fight.acting is not None and any(
        can_attack(fight, each) for each in fighters.standing(fight, *fighters.refs_of(fight.acting))
    )


def _all_actions(fight: Fight, fighter: Fighter, seat: Seat | None) -> list[Action]:
    return [Action(number, sides) for number, sides in enumerate(fight.game.action_dice(fighter, seat))]


def _on_turn(fight: Fight, fighter: Fighter) -> Seat | None:
    seat, ref = fight.acting, fighter.ref
    return seat if seat and (ref.character in seat.characters or ref.seat == seat.head) else None


def _pick_opener(fight: Fight, giver: Seat, seat: Seat, note: str) -> Fight:
    """Ends the round's last turn, and notes who opens the next."""
    if fight.is_down(seat):
        raise Refusal(f"{fight.name_and_verb(seat, 'is')} down. Pick someone else to open the next round.")
    pick = "chose" if seat.head == giver.head else f"picked {fight.name(seat)}"
    text = f"{fight.name(giver)} {'acted and ' if fight.acting else ''}{pick} to open the next round."
    fight = fight.tell(with_note(text, note), giver, seat)
    return _end_round(_end(fight, giver) if fight.acting else fight).changed(opener=seat.head)


def _end_round(fight: Fight) -> Fight:
    return marking.round_ends(fight).changed(acting=None, picker=None, held=(), is_round_over=True)


def _give(fight: Fight, seat_id: int) -> Fight:
    held = tuple(other for other in fight.encounter.held if other != seat_id)
    return fight.changed(acting=seat_id, picker=None, held=held)


def _end(fight: Fight, seat: Seat) -> Fight:
    """Ends a turn, as nothing else does."""
    fight = marking.turn_ends(fight.with_seat(replace(seat, has_acted=True)), seat)
    for part in fight.game.parts:
        fight = part.turn_ends(fight, fight.current(seat))
    return fight.changed(acting=None, picker=seat.id, has_begun=True, opener=None)


def _check_can_go(fight: Fight, seat: Seat) -> None:
    if seat.id == fight.encounter.acting:
        verb, cause = "is", "already up"
    elif seat.has_acted:
        verb, cause = "has", "already acted this round"
    elif fight.is_down(seat):
        verb, cause = "is", "down"
    elif seat.is_holding:
        verb, cause = "is", "holding, to act when they choose"
    elif not fight.is_waiting(seat):
        verb, cause = "has", "no card this round"
    else:
        return
    advice = "Pick someone whose card is face up." if fight.could_go_next() else "Nobody is left: use /act."
    raise Refusal(f"{fight.name_and_verb(seat, verb)} {cause}. {advice}")
