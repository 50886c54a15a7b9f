"""Hold: giving up the card, to act at any later moment. A Joker waits the same way, and keeps its card."""

from dataclasses import replace
from typing import ClassVar

from bot.games.savage_worlds import states
from bot.games.savage_worlds.action_cards import has_joker
from bot.rules.game.fight import Fight
from bot.rules.game.parts import Move, Part
from bot.rules.model.cards import Dealer
from bot.rules.model.encounter import Seat
from bot.rules.play import turns


def _hold(fight: Fight, seat: Seat, dealer: Dealer) -> Fight:
    holder = replace(seat, is_holding=True)
    if not has_joker(seat):
        holder = replace(holder, card=None, tucked=(), aside=(), is_late=True)
        dealer.deck = replace(dealer.deck, discards=(*dealer.deck.discards, *seat.cards))
    return turns.put_off(fight.with_seat(holder).told(f"{fight.name_and_verb(seat, 'goes')} on Hold.", seat))


def _act_now(fight: Fight, seat: Seat, dealer: Dealer) -> Fight:
    before = f", before {fight.name(fight.acting)}" if fight.acting else ""
    fight = fight.told(f"{fight.name_and_verb(seat, 'acts')} from Hold{before}.", seat)
    return turns.cut_in(fight.with_seat(replace(seat, is_holding=False)), seat.id, at_once=True)


def _act_next(fight: Fight, seat: Seat, dealer: Dealer) -> Fight:
    fight = fight.told(f"{fight.name_and_verb(seat, 'leaves')} Hold, to act next.", seat)
    return turns.cut_in(fight.with_seat(replace(seat, is_holding=False)), seat.id, at_once=False)


HOLD = Move(
    "hold",
    "turn to Hold",
    when="that is for whoever is up, has not attacked, and is not Shaken or Stunned",
    is_open=lambda fight, seat: (
        seat.id == fight.encounter.acting and not seat.actions and not states.cannot_hold(fight, seat)
    ),
    label=lambda fight, seat: "Hold",
    make=_hold,
)
ACT_NOW = Move(
    "act-now",
    "Hold to act from",
    when="it begins on their own turn",
    is_open=lambda fight, seat: seat.is_holding,
    label=lambda fight, seat: f"{fight.name(seat)}: act now",
    make=_act_now,
)
ACT_NEXT = replace(
    ACT_NOW,
    key="act-next",
    label=lambda fight, seat: f"{fight.name(seat)}: act next" if fight.acting else "",
    make=_act_next,
)


class Hold(Part):
    moves = (HOLD, ACT_NOW, ACT_NEXT)
    help: ClassVar = {
        "turns": "Press **Hold** (`/hold`) to act later. To interrupt someone, roll Athletics against "
        "them, and press **act now** if you win or **act next** if you lose. A Joker needs no roll.",
    }
