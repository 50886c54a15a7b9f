"""Which buttons a message carries: the few that matter most just now, and one of them blue."""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from bot.rules.game.fight import Fight
from bot.rules.game.parts import Button, Move, Occasion, offer
from bot.rules.model.characters import Character
from bot.rules.model.encounter import Seat
from bot.rules.play import owing, turns, usual_attack
from bot.rules.play.calls import CalledRoll
from bot.rules.play.waits import holding_up_the_deal, on_turn, waited_for
from bot.service.outcome import BECOME_GM, MENU, Board
from bot.service.registry import CLICKS

ON_A_BOARD, UNDER_A_STEP = 8, 5  # besides the picks
PICK = "pass"
Rows = list[list[Button]]


class _Need(IntEnum):
    """How much a button matters. Where there are too many, the last go behind More."""

    ONWARD = 0  # play can't go on without it
    OWN = 1  # it belongs to this message; on a board, the game's own points
    NOW = 2  # it applies only just now
    USUAL = 3
    OTHERS = 4  # a move of someone who is not up
    SELDOM = 5
    GMS = 6  # a move of a foe that is not up, which is always behind More


class _Row(IntEnum):
    OWED = 0
    TURN = 1
    PICKS = 2
    CARDS = 3
    REST = 4


class _Wanted(NamedTuple):
    button: Button
    need: _Need
    row: _Row


def on_board(board: Board, own: Sequence[Button] = ()) -> Rows:
    """Lays out a board's buttons. Where the message has its own for some action, the board's is left out."""
    taken = {each.action for each in own if each.action != "undo"}
    usual = (
        each for each in _of_the_board(board) if each.row != _Row.REST or each.button.action not in taken
    )
    wanted = [*_answers(board), *_own(own), *usual]
    return _lay_out(wanted, ON_A_BOARD, board.steps, _more(own))


def under_step(board: Board, own: Sequence[Button], *, is_play: bool) -> Rows:
    """Lays out a step's own buttons and what comes next, so that nobody scrolls. More has the rest."""
    fight, wanted = board.fight, [*_answers(board), *_own(own)]
    if fight.encounter.is_lobby:
        return _lay_out([*wanted, *_of_the_board(board)], UNDER_A_STEP, board.steps, _more(own))
    if is_play:
        wanted += [each for each in _of_the_turn(board) if each.need <= _Need.NOW] + _undo(board)
    wanted = [each if each.row == _Row.PICKS else each._replace(row=_Row.TURN) for each in wanted]
    pressing = {each.button for each in wanted if each.need <= _Need.NOW and each.row != _Row.PICKS}
    more = _Wanted(_more(own), _Need.SELDOM if len(pressing) == UNDER_A_STEP else _Need.ONWARD, _Row.TURN)
    return _lay_out([*wanted, more], UNDER_A_STEP, board.steps)


def between_fights(own: Sequence[Button], steps: int) -> Rows:
    return _lay_out(_own(own), UNDER_A_STEP, steps)


def for_a_scene(scene: Fight, characters: list[Character], occasion: Occasion) -> list[Button]:
    """Returns the buttons of a recap or a sheet, with which play goes on outside a fight."""
    offers = scene.shown.offers_for(characters, occasion)
    able = [each for each in characters if not scene.game.is_down(each)]
    if able and not scene.table.rules.cards_only:
        offers.insert(0, offer("Roll", "roll-as", able, occasion))
    return sorted(offers, key=lambda button: button.is_spare)


def all_buttons(board: Board, own: Sequence[Button]) -> list[Button]:
    """Returns every button, for More, which has room for them all."""
    wanted = [*_answers(board), *_own(own), *_of_the_board(board)]
    return list(dict.fromkeys(each.button for each in wanted))


def answers(fight: Fight) -> list[Button]:
    """Returns one button for all that is owed or, where one person has a choice to make, the choices."""
    if not (owed := owing.still_open(fight)):
        return []
    first, *others = owed[0].answers(fight)
    if not others or len({owing.decider(fight, each) for each in owed}) > 1:
        labels = {each.label for each in owed}
        label, newest = labels.pop() if len(labels) == 1 else "Answer", max(each.step for each in owed)
        first, others = Button(label, "owed", (newest,)), []
    return [each._replace(lasts="step", is_likely=each is first) for each in (first, *others)]


def chores(fight: Fight) -> list[Button]:
    """Returns one button for each kind of thing that is owed and can wait."""
    kinds = {each.key: each.label for each in owing.chores(fight)}
    return [Button(label, "chore") for label in kinds.values()]


def asks_who_is_next(fight: Fight) -> bool:
    return fight.game.hands_off and len(fight.could_go_next() or fight.could_open()) > 1


def finalise(buttons: Sequence[Button], steps: int) -> list[Button]:
    """Leaves only the first likely button blue, or all the picks, and dates each one that spends."""
    blue = next((each for each in buttons if each.is_likely), None)
    return [
        each._replace(
            is_likely=each is blue or (blue is not None and each.action == blue.action == PICK),
            numbers=(*each.numbers, steps) if CLICKS[each.action].spends else each.numbers,
        )
        for each in buttons
    ]


def _lay_out(wanted: Sequence[_Wanted], most: int, steps: int, more: Button | None = None) -> Rows:
    """Puts buttons in rows. The first likely one is blue, so `wanted` comes most pressing first."""
    wanted = list({(each.button.action, each.button.numbers): each for each in wanted}.values())
    counted = [each for each in wanted if each.row != _Row.PICKS]
    room = min(most - bool(more), sum(each.need < _Need.GMS for each in counted))
    if len(counted) > most or any(each.need == _Need.GMS for each in counted):
        blue = next((each for each in wanted if each.button.is_likely), None)
        cut = sorted(counted, key=lambda each: (each is not blue, each.need))[room:]
        wanted = [each for each in wanted if each not in cut]
        wanted += [_Wanted(more, _Need.SELDOM, _Row.REST)] if more else []
    rows: dict[_Row, list[Button]] = {row: [] for row in _Row}
    for each, button in zip(wanted, finalise([each.button for each in wanted], steps), strict=True):
        rows[each.row].append(button)
    return [row for row in rows.values() if row]


def _more(own: Sequence[Button]) -> Button:
    """Returns More. It names the message's roll, whose buttons may be among those that don't fit."""
    return Button("More", "more", (next((each.numbers[0] for each in own if each.lasts == "turn"), 0),))


def _answers(board: Board) -> list[_Wanted]:
    """Returns the answers. They are not blue once a new turn has pinged someone who owes none of them."""
    fight, owed = board.fight, owing.still_open(board.fight)
    is_blue = not owed or not fight.on_turn or any(each.step >= board.turn or not each.step for each in owed)
    is_blue = is_blue or any(owing.decider(fight, each) in waited_for(on_turn(fight)) for each in owed)
    buttons = (each._replace(is_likely=each.is_likely and is_blue) for each in answers(fight))
    return [_Wanted(each, _Need.ONWARD, _Row.OWED) for each in buttons]


def _own(own: Sequence[Button]) -> list[_Wanted]:
    return [_Wanted(each, _need_of_own(each), _Row.OWED) for each in own]


def _need_of_own(button: Button) -> _Need:
    """Ranks a message's own button. More can't find a Redo or a Skip again, and play needs a GM."""
    if button.action in ("redo", "skip", BECOME_GM.action, MENU.action):
        return _Need.ONWARD
    return _Need.SELDOM if button.is_spare else _Need.OWN


def _of_the_board(board: Board) -> list[_Wanted]:
    fight = board.fight
    vacancy = _own([BECOME_GM] if fight.table.has_lost_its_gm else [])
    menu = [_Wanted(MENU, _Need.ONWARD, _Row.REST)] if board.has_menu else []
    if fight.encounter.is_lobby:
        return [*vacancy, *_lobby(board), *_of_cards(board), *_undo(board), *menu]
    usual = (each for part in fight.shown.parts for each in part.buttons)
    is_called = any(isinstance(each, CalledRoll) for each in fight.owed)  # which has a Roll of its own
    roll = () if is_called else (Button("Roll", "roll"),)
    beyond_cards = () if fight.table.rules.cards_only else (*roll, Button("Foes", "panel"))
    seldom = (*beyond_cards, Button("Join", "join"), *chores(fight))
    return [
        *vacancy,
        *_of_the_turn(board),
        *(_Wanted(each, _Need.OWN, _Row.REST) for each in usual),
        *(_Wanted(each, _Need.SELDOM, _Row.REST) for each in seldom),
        *_undo(board),
        *menu,
    ]


def _of_the_turn(board: Board) -> list[_Wanted]:
    """Returns the turn's buttons. What a part thinks likely comes before the attack."""
    cards = _of_cards(board)
    return [*(each for each in cards if each.button.is_likely), *_turn(board), *cards]


def _lobby(board: Board) -> list[_Wanted]:
    seats = board.fight.seats
    buttons = (
        Button("Join", "join", is_likely=not any(seat.characters for seat in seats)),
        Button("Add foes", "foes", is_likely=not any(seat.is_hostile for seat in seats)),
        Button("Deal", "deal", (board.turn,), is_likely=True),
    )
    wanted = [_Wanted(each, _Need.ONWARD, _Row.TURN) for each in buttons]
    if board.is_first_fight and board.fight.game.build:
        wanted.append(_Wanted(Button("House rules", "house-rules"), _Need.NOW, _Row.CARDS))
    wanted += [_Wanted(each, _Need.NOW, _Row.CARDS) for each in chores(board.fight)]
    if board.is_first_fight and not board.fight.table.rules.cards_only:
        wanted.append(_Wanted(Button("Only cards", "cards-only"), _Need.USUAL, _Row.CARDS))
    return wanted


def _turn(board: Board) -> list[_Wanted]:
    fight, turn, is_won = board.fight, (board.turn,), board.fight.are_foes_beaten
    heroes = [seat for seat in fight.seats if seat.characters]
    is_lost = bool(heroes) and all(map(fight.is_down, heroes))
    end = _Wanted(Button("End fight", "end", turn, is_won or is_lost), _Need.ONWARD, _Row.TURN)
    if fight.encounter.is_round_over:
        deal = _Wanted(Button("Next round", "deal", turn, not end.button.is_likely), _Need.ONWARD, _Row.TURN)
        foes = [Button("Add foes", "foes")]
        if fight.table.rules.cards_only and fight.foe_seats:  # which hides the GM's panel
            foes.append(Button("Remove foes", "foe-remove"))
        return [deal, *(_Wanted(each, _Need.USUAL, _Row.TURN) for each in foes), end]
    first, seat = [end] if is_won or is_lost else _attack(board), fight.on_turn.id if fight.on_turn else 0
    if not asks_who_is_next(fight):
        return [*first, _Wanted(Button("End turn", "act", turn, True, seat), _Need.ONWARD, _Row.TURN)]
    soonest: dict[int, Seat] = {}  # of a foe's several cards
    for each in fight.could_go_next() or fight.could_open():
        soonest.setdefault(each.head, each)
    picks = (Button(fight.name(each), PICK, (*turn, each.id), True, seat) for each in soonest.values())
    return [*first, *(_Wanted(each, _Need.ONWARD, _Row.PICKS) for each in picks)]


def _attack(board: Board) -> list[_Wanted]:
    """Returns Attack, which is blue if the table has given numbers to attack with and an action is left."""
    fight, seat = board.fight, board.fight.acting
    if fight.table.rules.cards_only or not fight.game.attack_rules:
        return []
    if seat is None or not _is_anyone_up(fight, of_foes=not seat.is_hostile):
        return []
    has_numbers = any(s.foe.is_armed or s.foe.members[0] for s in fight.seats if s.foe)
    is_left = turns.has_action_left(fight)
    buttons = [Button("Attack", "attack", (board.turn,), has_numbers and is_left, seat.id)]
    if usual := usual_attack.find(fight):
        numbers = (board.turn, usual.after, *usual.only.numbers)
        buttons.insert(0, Button(f"Attack {usual.whom}", "strike", numbers, True, seat.id))
    return [_Wanted(each, _Need.NOW if is_left else _Need.USUAL, _Row.TURN) for each in buttons]


def _is_anyone_up(fight: Fight, *, of_foes: bool) -> bool:
    return any(seat.is_hostile == of_foes and not fight.is_down(seat) for seat in fight.seats)


def _of_cards(board: Board) -> list[_Wanted]:
    fight = board.fight
    wanted = [(each, _Need.NOW) for part in fight.shown.parts for each in part.offers(fight)]
    wanted += [] if fight.encounter.is_lobby else _moves(fight, board.turn)
    for seat in holding_up_the_deal(fight):
        let_go = Button(f"Let it go: {fight.name(seat)}", "let-go", (board.turn, seat.id), seat=seat.id)
        wanted.append((let_go, _Need.NOW))
    return [_Wanted(button, need, _Row.CARDS) for button, need in wanted]


def _moves(fight: Fight, turn: int) -> list[tuple[Button, _Need]]:
    """Returns the buttons for moves. A foe's are for the GM's menu, unless the table waits for that foe."""
    awaited = {seat.head for seat in (fight.acting, *holding_up_the_deal(fight)) if seat}
    up = [seat for seat in fight.seats if not fight.is_down(seat)]
    shown = dict(_moves_of(fight, turn, [seat for seat in up if fight.players(seat) or seat.head in awaited]))
    every = _moves_of(fight, turn, up) if fight.foe_seats else []
    return [*shown.items(), *((each, _Need.GMS) for each, _ in every if each not in shown)]


def _moves_of(fight: Fight, turn: int, seats: Sequence[Seat]) -> list[tuple[Button, _Need]]:
    """Returns a button for each of these seats' moves, and one for each move that many share."""
    own, shared = [], []
    for move in fight.game.moves.values():
        holders = [seat for seat in seats if move.is_open(fight, seat)]
        if _is_shared(fight, move, holders):
            shared.append((Button(move.shared_label, move.key, (turn, 0)), _need(fight, move, None)))
            holders = [seat for seat in holders if move.most_named and seat == fight.acting]
        for seat in holders:
            if label := move.label(fight, seat):
                card = [fight.game.deck.index(move.card(seat))] if move.card else []
                numbers = (turn, seat.id, *card)
                own.append((Button(label, move.key, numbers, seat=seat.id), _need(fight, move, seat)))
    return sorted(own, key=lambda pair: (pair[0].seat != fight.encounter.acting, pair[0].seat)) + shared


def _need(fight: Fight, move: Move, seat: Seat | None) -> _Need:
    """Ranks a move's button. Another seat's move can wait, unless this is its moment."""
    is_its_moment = fight.encounter.is_round_over or (fight.is_before_first_turn and not move.is_deed)
    is_in_play = (seat == fight.acting or seat.is_holding) if seat else not move.most_named
    return _Need.NOW if is_its_moment or is_in_play else _Need.OTHERS


def _is_shared(fight: Fight, move: Move, holders: Sequence[Seat]) -> bool:
    """Whether the holders share one button. Whoever is up keeps a named one, where the move has any."""
    others = sum(not move.most_named or seat != fight.acting for seat in holders)
    return bool(move.shared_label) and others > move.most_named


def _undo(board: Board) -> list[_Wanted]:
    step = board.undo_step
    return [_Wanted(Button("Undo", "undo", (step,)), _Need.USUAL, _Row.REST)] if step else []
