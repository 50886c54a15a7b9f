"""Taking turns and making a game's moves."""

from bot.games import MOVES
from bot.rules.game.fighters import Fighter
from bot.rules.game.parts import Move
from bot.rules.model.encounter import Seat
from bot.rules.model.marks import Ref
from bot.rules.names import clean_note, exact_matches
from bot.rules.play import turns
from bot.rules.refusal import Refusal
from bot.service.commands.common import who
from bot.service.commands.common.tables import not_in_this_game
from bot.service.questions import Answer
from bot.service.registry import OWNER, Spends, button, command
from bot.service.step import Step


@button("act", "turn")
@command(may=OWNER)
def act(step: Step, *, name: str | None = None, note: str | None = None) -> None:
    if step.fight.encounter.is_picking and not turns.advance(step.fight).encounter.is_picking:
        step.reply.shows_board = True  # another channel left nothing to pick, so the board catches up
        return
    seat = turns.acting_seat(step.fight)
    if name is not None and (named := who.find_seat(step, name)).head != seat.head:
        verb, why = ("has", "already acted") if named.has_acted else ("is", "not up")
        raise Refusal(
            f"{step.fight.name_and_verb(named, verb)} {why}: "
            f"the table is waiting for {step.fight.name(seat)}. See /board."
        )
    _require_turn(step, seat)
    step.apply(turns.end_turn(step.fight, clean_note(note)))


@button("pass", "turn", "name")
@button("pass-menu", read=lambda turn, menu, seat: {"name": seat})
@command(may=OWNER)
def pass_to(step: Step, *, name: str | int, note: str | None = None) -> None:
    fight = step.fight
    turns.check_in_play(fight)
    if not fight.game.hands_off and not step.table.gms:
        step.require_gm("let a seat go first")
    if not fight.game.hands_off and not who.is_gm(step):
        raise Refusal("In this game the cards decide who is next. End your turn with /act.")
    if fight.on_turn:
        _require_turn(step, fight.on_turn)
    else:
        step.require_gm("pick who is next just now")
    seat = who.find_seat(step, name, fight.could_go_next().__contains__)
    step.apply(turns.pass_to(step.fight, seat, clean_note(note)))


@command(may=OWNER)
def make_move(
    step: Step, *, move: str, name: str | int | None = None, card: int | None = None, payer: Ref | None = None
) -> None:
    """Makes one of the game's moves. `card` is the one that the button named, by its place in the deck."""
    if move not in step.game.moves:
        raise not_in_this_game(step, MOVES[move].name)
    chosen = MOVES[move]
    seat = _holder(step, name, chosen)
    if chosen.card and chosen.is_open(step.fight, seat) and step.game.deck.index(chosen.card(seat)) != card:
        raise Refusal(
            "That card is no longer the one on offer, so nothing was changed. Use the newest board."
        )
    paying = _payer(step, seat, chosen, payer or name)
    if paying and paying.foe:  # a player may run an ally, but its points are the GM's
        step.require_gm("spend the GM's points")
    step.apply(turns.make_move(step.fight, seat, chosen, step.chance, paying))


def _payer(step: Step, seat: Seat, move: Move, named: Ref | str | int | None) -> Fighter | None:
    """Returns the member of a seat who pays for a move. It asks if several could, and none was named."""
    payers = move.cost.payers(step.fight, seat) if move.cost and move.is_open(step.fight, seat) else []
    meant = [each for each in payers if each.ref == named or exact_matches(str(named), [(each.name, None)])]
    if isinstance(named, Ref) and not meant:
        raise Refusal("They can no longer pay for that, so nothing was spent.")
    if len(choices := meant or payers) > 1:
        answers = [Answer(each.name, {"name": seat.id, "payer": each.ref}) for each in choices]
        raise who.which(answers, "Who pays?", turn=step.channel.turn)
    return choices[0] if choices else None


def _require_turn(step: Step, seat: Seat) -> None:
    cause = f"It is not your turn: the table is waiting for {step.fight.name(seat)}."
    who.require_seat(step, seat, f"{cause} Wait for yours, or ask the GM.")


def _holder(step: Step, name: str | int | None, move: Move) -> Seat:
    fight = step.fight
    holders = fight.holders_of(move)
    if name is not None:
        seat = who.find_seat(step, name, holders.__contains__)
        who.require_seat(step, seat, f"That card is {fight.name(seat)}'s. Ask their player or the GM.")
        return seat
    # A foe with several cards is one choice, and gives up its last.
    choices = list({seat.head: seat for seat in holders if who.may_play(step, seat)}.values())
    # A GM may play any of them, so only their own goes without asking.
    own = [seat for seat in choices if seat.foe or step.call.user in fight.players(seat)]
    if len(choices) == 1 and own:
        return own[0]
    if fight.acting and fight.acting in own and not move.cost:
        return fight.acting
    if not choices:
        raise Refusal(f"You have no {move.name} in this round. /board shows who has one.")
    raise who.which([Answer(fight.name(s), {"name": s.id}) for s in choices], turn=step.channel.turn)


def _declare_button(move: Move) -> None:
    """Registers a move's button, whose id is the move's key. Seat 0 stands for the presser's own."""
    key = move.key
    if move.card:
        button(key, read=lambda turn, seat, card: {"move": key, "name": seat, "card": card})(make_move)
    else:
        spends: Spends | None = "once for each person" if move.cost else None
        button(key, read=lambda turn, seat: {"move": key, "name": seat or None}, spends=spends)(make_move)


for _move in MOVES.values():
    _declare_button(_move)
