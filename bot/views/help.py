"""/help: this table's game, a phone screen a topic."""

import discord

from bot.rules.names import listed
from bot.service.commands.table.tables import TOPICS
from bot.service.outcome import HelpPage
from bot.views.controls import button, view_of
from bot.views.post import FELT, Post
from bot.views.text import plain

_TITLES = {topic: "For the GM" if topic == "gm" else topic.replace("-", " ").capitalize() for topic in TOPICS}

_NO_TABLE = """\
Highcard deals cards for turn order, and runs the fight. It plays {games}.

Type `/deal` in your game's channel to begin. After that, `/help` explains that table's game."""

_HAND_OFF = "When your turn is done, **tap who goes next** (or `/pass-to`)."
_COUNTDOWN = "When your turn is done, press **End turn** (or `/act`)."
_UNUSED = "That is not part of this table's game. Pick one of the topics below."
_IN_EVERY_GAME = "`/board` posts the cards again, and `/undo` takes back a mistake."

_TEXTS = {
    "dice": """\
Press **Roll**, or type `/roll`:
`d20+3`, `d14`, `d%`, `(d6+2)*2`
`d20+2 bite`: with a comment
`d20 adv`, `d20 dis`: best or worst of two
`4d6kh3`: keep the highest 3
`3d6rr1`: reroll 1s
`2d6!`: exploding dice
`8d6>=6`: count successes
`6x3d6`: roll six times
`4dF`: Fate dice

Put the number to beat in `vs`, or `under 45`. `private` hides the roll.""",
    "attacks": """\
On your turn, press **Attack** to roll to hit and deal the damage. At other times, type `/attack`.

For other damage or healing, press **Roll**, then **Damage** or **Heal** under the result.""",
    "characters": """\
Press **Join** on the board to make a character, or type `/character add`. \
`/character import` reads a sheet or a spreadsheet.

`/character show` shows your sheet, and **Edit** there changes it. `/count` keeps XP, coins or arrows. \
`/damage` and `/heal` hurt and mend, and `/mark` adds a condition.

`/away` keeps you out of fights until you type it again, or lets another player stand in.

`/forget-me` erases all that is stored about you.""",
    "gm": """\
`/deal foes:Orcs x3, Ogre` starts a fight, and `/end` ends it. \
Whoever deals first becomes the GM, and `/table gm` adds another.

Press **Foes** to see their numbers in private, and to add, hurt or remove them. \
`/foe prepare` saves foes for later.

You may press any button for a player, and `/undo` what they did.

`/table rules` sets house rules. Its `nudge` reminds slow players.""",
}


# What these topics say instead at a table that wants only cards.
_BEYOND_CARDS = {
    "dice": "",
    "attacks": "",
    "characters": """\
Press **Join** on the board to be dealt in. `/leave` takes you out of the fight, and \
`/character edit` changes your character.

`/forget-me` erases all that is stored about you.""",
    "gm": """\
`/deal foes:Orcs x3, Ogre` starts a fight with the whole party. \
`/foe add` brings more foes, `/leave` takes them out, and `/end` ends it.

You may press any button for a player.

`/table rules cards-only:off` brings back attacks, dice and hit points.""",
}


def help_post(page: HelpPage) -> Post:
    topic = page.topic if page.topic in TOPICS else "turns"
    title, text = page.game.title if page.game else "Highcard", _text(topic, page)
    title, text = (f"{title}: {_TITLES[topic]}", text) if text else (title, _UNUSED)
    others = [
        button(label, "help", at)
        for at, (other, label) in enumerate(_TITLES.items())
        if other != topic and _text(other, page)
    ]
    return Post(embed=discord.Embed(title=title, description=text, colour=FELT), view=view_of(others))


def _text(topic: str, page: HelpPage) -> str:
    game = page.game
    if page.cards_only and topic in _BEYOND_CARDS:
        return _BEYOND_CARDS[topic]
    if topic == "attacks" and not any(each.attack_rules for each in ([game] if game else page.offered)):
        return ""
    added = "\n".join(part.help[topic] for part in (game.parts if game else ()) if topic in part.help)
    if topic != "turns":
        paragraphs = [_TEXTS.get(topic, ""), added]
    elif game:
        passing = _HAND_OFF if game.hands_off else _COUNTDOWN
        paragraphs = [f"{game.order} {passing}", plain(" ".join(page.house_rules)), added, _IN_EVERY_GAME]
    else:
        paragraphs = [_NO_TABLE.format(games=listed(each.title for each in page.offered))]
    return "\n\n".join(filter(None, paragraphs))
