"""/help: this table's game, a phone screen a topic."""

import discord

from bot.rules.games import Game
from bot.service.outcome import HelpPage
from bot.views.controls import Action, button, view_of
from bot.views.post import FELT, Post

# A button carries a topic's place in this list, so new topics go at the end.
TOPICS = {
    "turns": "Turns",
    "luck": "Luck",
    "hero-points": "Hero points",
    "dice": "Dice",
    "characters": "Characters",
    "gm": "For the GM",
}

_NO_TABLE = """\
Highcard deals playing cards for turn order, in *Boogie Knights of the Round Table* or with Luck cards in \
*Dungeon Crawl Classics*.

Type `/deal` in your game's channel. It asks which game you play, or offers a sample fight to try alone."""

_ACES_HIGH = "Everyone gets a card each round. Ace is high; ties go by suit: clubs, diamonds, spades, hearts."
_KINGS_HIGH = "Everyone gets a card each round. King is high and Ace low; ties go to the higher Agility."
_HAND_OFF = "The high card opens. When your turn is done, **tap who goes next** (or `/pass-to`)."
_COUNTDOWN = "Play counts down. When your turn is done, press **End turn** (or `/act`)."
_COURT = """\
**King**: a second card adds to your Luck.
**Queen**: move twice, or stay put for an extra d20 (`/queen`).
**Jack**: a spare move, any time this round (`/move`).
**Joker**: reroll Luck on 3d6, and draw again.
**At or under your level**: +1d6 Luck."""
_ANY_GAME = "`/join` takes a seat, `/board` brings the board back down, and `/undo` takes back a slip."

_TEXTS = {
    "luck": """\
Press **Burn Luck** on the board, or under a `/roll` to have it added up for you. `/burn-luck` works too.

**Most characters**: +1 a point, gone for good.
**Thief**: a Luck die a point, or its maximum if permanent.
**Halfling**: +2 a point, or +3 if permanent; may burn for an ally.

Thieves and halflings regain their level each night (`/rest`). `Luck 9/12` means that 3 will come back. \
The cards raise Luck to at most 18, and not at level 0.

`/luck check` rolls a d20 at or under Luck. `/character show` says where your Luck went.""",
    "hero-points": """\
Press **Hero point** on the board, or use `/hero-point`.

**Roll**: each point adds a die of the biggest size in your pool: d8+d6 becomes 2d8+d6.
**Heal**: a point restores half of an ability's die: 3 for Kung-Fu d6.
**Spend**: for when you roll real dice.

Meet or beat the target. A hit deals 1 damage, plus 1 for every full 4 over. \
With Kung-Fu, Brains or Cool at 0 you are down.""",
    "dice": """\
`/roll` takes `d20+3`, `1d8 + 1d6`, `d%`, `d14`, `4d6kh3` (keep the highest 3) and `2d20kl1`.

It knows your character: `cool + rodeo clown` with hero points, `d20 + agility` with Luck.

`vs` is a number or a pool to beat. `private` hides the roll.""",
    "characters": """\
Press **Join** on a board to make one in a moment, or use `/character add`.

`/character import` takes Purple Sorcerer text, Foundry actors and spreadsheets, as a file or pasted.

`/character show`, `edit`, `level-up` and `remove` do the rest. \
`/damage` and `/heal` track hit points, and `/away` benches you for a session.

`/forget-me` erases all that is stored about you.""",
    "gm": """\
`/deal foes:Orcs x3, Ogre (agi 8, hp 22)` starts a fight with the whole party. \
Add `surprised` or `players` if need be.

`/foe add` and `/foe import` bring more; `/foe list` shows their numbers, to you alone. \
`/damage` hurts, `/leave` removes, and `/end` sums up.

You may press any button for anyone, and `/undo` anything.

`/table rules` sets house rules and `/table gm` adds a GM. The first to deal is the GM.""",
}


def help_post(page: HelpPage) -> Post:
    topic = page.topic if page.topic in TOPICS else "turns"
    title = f"{page.game.title}: {TOPICS[topic]}" if page.game else f"Highcard: {TOPICS[topic]}"
    text = _turns(page.game) if topic == "turns" else _TEXTS[topic]
    if not _applies(topic, page.game):
        text = f"*This table's game does not use this.*\n\n{text}"
    others = [
        button(label, Action.HELP, at)
        for at, (other, label) in enumerate(TOPICS.items())
        if other != topic and _applies(other, page.game)
    ]
    return Post(embed=discord.Embed(title=title, description=text, colour=FELT), view=view_of(others))


def _applies(topic: str, game: Game | None) -> bool:
    return game is None or {"luck": game.has_luck, "hero-points": game.has_hero_points}.get(topic, True)


def _turns(game: Game | None) -> str:
    if game is None:
        return _NO_TABLE
    order = f"{_KINGS_HIGH if game.has_luck else _ACES_HIGH} {_HAND_OFF if game.hands_off else _COUNTDOWN}"
    return "\n\n".join([order, *([_COURT] if game.has_luck else []), _ANY_GAME])
