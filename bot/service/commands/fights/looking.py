"""Private looks at a fight: the buttons behind More, and /deck."""

from bot.rules.game import fighters
from bot.rules.game.open_rolls import LoneRoll
from bot.rules.game.parts import Button
from bot.rules.play import owing
from bot.rules.play.dealing import every_card
from bot.service import taps
from bot.service.commands.attacks import hit_points
from bot.service.commands.common import owed, who
from bot.service.commands.rolls import lone_rolls
from bot.service.outcome import BECOME_GM, DeckPage, MorePage
from bot.service.registry import ANYONE, CLICKS, button, command
from bot.service.showing import board_of
from bot.service.step import Step
from bot.storage import tallies


@button("more", "on_roll")
@command(may=ANYONE, only_looks=True)
def show_more(step: Step, *, on_roll: int) -> None:
    """Shows all of the caller's buttons. `on_roll` is the roll or attack of the message pressed, or 0."""
    fight = step.fight
    swings = [swing for swing in owing.live_swings(fight) if swing.step == on_roll]
    own = [each for part in step.game.parts if swings for each in part.under_rolls(fight, swings)]
    lone = [r for r in lone_rolls.fresh_rolls(step) if isinstance(r, LoneRoll) and r.step == on_roll]
    own += [each for roll in lone for each in lone_rolls.buttons_under(step, roll)]
    wanted = taps.all_buttons(board_of(step, step.channel, is_new_turn=False), own)
    wanted += hit_points.down_buttons(step, fighters.groups(fight))
    theirs = [each for each in wanted if _is_for_the_caller(step, each)]
    taken = {each.action for each in theirs if each in own}  # the roll's button stands for the board's
    theirs = [each for each in theirs if each in own or each.action not in taken]
    step.reply.page = MorePage(tuple(taps.finalise(theirs, step.channel.steps)))


def _is_for_the_caller(step: Step, wanted: Button) -> bool:
    fight, own = step.fight, who.alive(step, who.characters_of(step, step.call.user))
    if wanted.action == "join":
        return not own or not all(fight.encounter.seat_of(each.id) for each in own)
    if who.is_gm(step) or wanted == BECOME_GM:
        return True
    if wanted in taps.answers(fight):
        return any(owed.may_answer(step, each) for each in owing.still_open(fight))
    if seat := fight.encounter.seat(wanted.seat):
        return who.may_play(step, seat)
    may = CLICKS[wanted.action].command.may.who
    return may == "anyone" or (may == "owner" and bool(who.at_hand(step)))


@command(may=ANYONE, only_looks=True)
def show_deck(step: Step) -> None:
    scene = step.scene
    in_play = step.encounter is not None and not step.encounter.is_lobby
    left = scene.encounter.deck.cards if in_play else step.game.deck
    own = [seat for seat in scene.seats if step.call.user in scene.players(seat) and not scene.is_down(seat)]
    odds = [line for seat in own[:5] for line in step.game.odds(scene, seat)]
    ranks, d20s = (
        tallies.load(step.connection, step.table.id, source, seen_from=step.call.channel)
        for source in (scene.game.deck_key, tallies.D20)
    )
    deck = tuple(sorted(every_card(scene)))
    drawn = tuple(card for card in deck if card not in left)
    step.reply.page = DeckPage(step.table, scene.game.deck, deck, drawn, tuple(odds), ranks, d20s)
