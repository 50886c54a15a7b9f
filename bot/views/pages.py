"""What people look up: sheets, the party, the foes, the table and its history."""

from dataclasses import asdict
from typing import assert_never

import discord

from bot.rules import luck
from bot.rules.characters import Character, dice_text
from bot.rules.describing import outline, setting
from bot.rules.foes import Foe
from bot.rules.names import shortened
from bot.rules.tracks import HP
from bot.service import outcome
from bot.storage.journal import Entry
from bot.views.controls import Action, button, view_of
from bot.views.help import help_post
from bot.views.post import FELT, File, Post
from bot.views.text import MAX_DESCRIPTION, length, mention, packed, plain


def page_posts(page: outcome.Page) -> list[Post]:
    match page:
        case outcome.SheetPage():
            return [_sheet(page)]
        case outcome.PartyPage():
            return _embeds("The party", [_party_line(page, character) for character in page.characters])
        case outcome.FoesPage():
            return _embeds("Foes, for the GM's eyes", [_foe_line(foe) for foe in page.foes])
        case outcome.TablePage():
            return [_table(page)]
        case outcome.HistoryPage():
            return [_history(page)]
        case outcome.HelpPage():
            return [help_post(page)]
        case outcome.Export():
            return [
                Post(
                    "Here is the table. /character import reads it back.", file=File(page.filename, page.data)
                )
            ]
        case _:
            assert_never(page)


def _embeds(title: str, lines: list[str]) -> list[Post]:
    texts = packed(lines, MAX_DESCRIPTION)
    return [Post(embed=discord.Embed(title=title, description=text, colour=FELT)) for text in texts]


def _state(page: outcome.SheetPage | outcome.PartyPage, character: Character) -> list[str]:
    return [
        word
        for word, is_so in (("down", page.game.is_down(character)), ("benched", character.benched))
        if is_so
    ]


def _party_line(page: outcome.PartyPage, character: Character) -> str:
    parts = [mention(character.player), plain(outline(character, page.game)), *_state(page, character)]
    return " · ".join([f"**{plain(character.name)}**", *parts])


def _foe_line(foe: Foe) -> str:
    points = "not set" if None in foe.members else ", ".join(map(str, foe.members))
    return f"**{plain(foe.title)}** · Agility {foe.agility} · HP {points}"


def _sheet(page: outcome.SheetPage) -> Post:
    character = page.character
    lines = [" · ".join([f"Played by {mention(character.player)}", *_state(page, character)])]
    if page.game.has_luck:
        lines += _luck_lines(character)
    if page.game.has_hero_points:
        lines.append(f"**Hero points {character.hero_points}**")
        lines += [f"{n} {dice_text(dice)} · {character.tracks[n]}" for n, dice in character.abilities.items()]
        lines += [plain(character.qualities_text)] if character.qualities else []
    if page.changes:
        lines += ["", "**Latest changes**"]
        lines += [
            f"<t:{c.at}:R> {plain(shortened(e.text, 180))}" for c in page.changes for e in c.events[-2:]
        ]
    return _embeds(plain(character.name), lines)[0]


def _luck_lines(character: Character) -> list[str]:
    lines = [
        plain(f"Level {character.level} {character.class_name}".rstrip()) + f" · Agility {character.agility}"
    ]
    if character.luck is None:
        lines.append("Luck not set")
    else:
        kind = "regenerates" if luck.regenerates(character) else "burns for good"
        each = luck.worth(character, 1, permanent=False)[0]
        lines.append(
            f"**Luck {character.luck_text}** ({luck.modifier(character.luck):+}) · +{each} a point, {kind}"
        )
    return lines + ([f"HP {character.tracks[HP]}"] if HP in character.tracks else [])


def _table(page: outcome.TablePage) -> Post:
    gms = ", ".join(map(mention, page.table.gms)) or "none yet; the first to deal becomes one"
    rules = [
        f"`{name.replace('_', '-')}` {setting(value)}" for name, value in asdict(page.table.rules).items()
    ]
    lines = [f"Table of <#{page.table.id}>", f"GM: {gms}", "", "**House rules**", *rules]
    return _embeds(page.table.game.title, lines)[0]


def _history(page: outcome.HistoryPage) -> Post:
    title = f"History of {plain(page.character.name)}" if page.character else "History"
    for most in (12, 6, 3, 1):  # sentences from one step: a deal or an import can have hundreds
        text = "\n".join(_entry(entry, most) for entry in page.entries)
        if length(text) <= MAX_DESCRIPTION:
            break
    embed = discord.Embed(title=title, description=text or "Nothing yet.", colour=FELT)
    subject = page.character.id if page.character else 0
    buttons = [button("Newer", Action.HISTORY, page.number - 1, subject)] if page.number else []
    buttons += [button("Older", Action.HISTORY, page.number + 1, subject)] if page.has_older else []
    return Post(embed=embed.set_footer(text=f"Newest first · page {page.number + 1}"), view=view_of(buttons))


def _entry(entry: Entry, most: int) -> str:
    lines = [plain(shortened(event.text, 160 if most == 1 else 320)) for event in entry.events[:most]]
    more = f" (and {len(entry.events) - most} more)" if len(entry.events) > most else ""
    return f"<t:{entry.at}:R> {mention(entry.user)}\n" + "\n".join(lines) + more
