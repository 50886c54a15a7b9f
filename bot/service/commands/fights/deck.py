"""/deck: what is gone, what may come, and whether the table's luck has been fair."""

from bot.rules.play.dealing import every_card
from bot.service.outcome import DeckPage
from bot.service.registry import ANYONE, command
from bot.service.step import Step
from bot.storage import tallies


@command("deck.show", may=ANYONE, only_looks=True)
def show(step: Step) -> None:
    scene = step.scene
    in_play = step.encounter is not None and not step.encounter.is_lobby
    left = scene.encounter.deck.cards if in_play else step.game.deck
    own = [seat for seat in scene.seats if step.call.user in scene.players(seat) and not scene.is_down(seat)]
    odds = [line for seat in own[:5] for line in step.game.odds(scene, seat)]
    ranks, d20s = (
        tallies.load(step.connection, step.table.id, source, seen_from=step.call.channel)
        for source in (step.game.key, tallies.D20)
    )
    deck = tuple(sorted(every_card(scene)))
    step.reply.page = DeckPage(
        step.table, deck, tuple(card for card in deck if card not in left), tuple(odds), ranks, d20s
    )
