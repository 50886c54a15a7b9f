"""What people look up (sheets, the party, the foes, the table, their turns), and reminders.

These are text and not embeds, in which a mention may show as a bare id.
"""

from collections.abc import Sequence
from dataclasses import asdict
from typing import assert_never

from bot.games import idle_rules
from bot.rules.game.game import Game
from bot.rules.game.parts import Button
from bot.rules.model.characters import Character
from bot.rules.model.foes import Foe
from bot.rules.model.holders import HP
from bot.rules.model.house_rules import setting
from bot.rules.names import listed
from bot.service import outcome
from bot.service.outcome import Awaited, Reminder, TurnsPage
from bot.service.step import is_dm
from bot.views.charts import deck_post
from bot.views.controls import buttons_of, view_of
from bot.views.help import help_post
from bot.views.history import history_post, sentence_of, step_posts, undone_mark
from bot.views.post import File, Post
from bot.views.questions import more_post
from bot.views.text import mention, pack_lines, plain, plain_lines

_MOST_LISTED = 30
_MOST_FOLDED = 25  # names, which must fit one message even when escaped


def page_posts(page: outcome.Page) -> list[Post]:
    match page:
        case outcome.SheetPage():
            return _sheet(page)
        case outcome.PartyPage():
            lines = _party_lines(page)
            lines += plain_lines(f"The table: {page.table_counters}") if page.table_counters else []
            return _titled_posts("The party", lines, page.buttons)
        case outcome.FoesPage():
            lines = [line for foe in page.foes for line in _foe_lines(foe, page.game)]
            lines += _prepared_lines(page)
            return _titled_posts("Foes, for the GM's eyes", lines or ["None yet."], page.buttons)
        case outcome.MorePage():
            return [more_post(page)]
        case outcome.TablePage():
            return _table(page)
        case outcome.HistoryPage():
            return [history_post(page)]
        case outcome.StepPage():
            return step_posts(page)
        case outcome.DeckPage():
            return [deck_post(page)]
        case outcome.TurnsPage():
            return _turns_posts(page)
        case outcome.HelpPage():
            return [help_post(page)]
        case outcome.ExportPage() | outcome.LogPage():
            return list(map(file_post, page.files))
        case _:
            assert_never(page)


def file_post(export: outcome.Export) -> Post:
    return Post(plain(export.text), file=File(export.filename, export.data))


def _titled_posts(title: str, lines: list[str], buttons: Sequence[Button] = ()) -> list[Post]:
    *before, last = pack_lines([f"**{plain(title)}**", *lines])
    return [*map(Post, before), Post(last, view=view_of(buttons_of(buttons)) if buttons else None)]


def _state(page: outcome.SheetPage | outcome.PartyPage, character: Character) -> list[str]:
    states = (
        (page.game.plight(character), page.game.is_down(character)),
        ("benched", character.benched),
        ("on offer", character.is_offered),
        (f"covered by {mention(character.cover or 0)}", character.cover),
    )
    return [word for word, is_so in states if is_so]


def _party_lines(page: outcome.PartyPage) -> list[str]:
    """Spells out those who play or are on offer, and only names the benched and the dead."""
    lines, benched, dead = [], [], []
    for character in page.characters:
        if page.game.is_dead(character):
            dead.append(character.name)
        elif character.benched and not character.is_offered:
            benched.append(character.name)
        else:
            lines.append(_party_line(page, character))
    folded = (("Benched", benched), ("Dead", dead))
    return lines + [
        f"-# {word}: {plain(listed(names, most=_MOST_FOLDED))}" for word, names in folded if names
    ]


def _party_line(page: outcome.PartyPage, character: Character) -> str:
    parts = [mention(character.player), plain(page.game.outline(character)), *_state(page, character)]
    return " · ".join([f"**{plain(character.name)}**", *filter(None, parts)])


def _foe_lines(foe: Foe, game: Game) -> list[str]:
    details = [*game.foe_sheet(foe), *(["ally"] if foe.is_ally else [])]
    tracks = dict.fromkeys(name for index in range(len(foe.members)) for name in foe.tracks(index)) or (
        [HP] if not game.harm else []
    )
    numbers = [
        f"{name} {_members(foe, name)}"
        for name in tracks
        if name == HP or len(foe.members) == 1 or _is_hurt_on(foe, name)  # a group's dice say the rest
    ]
    first, *rest = plain_lines(" · ".join([*numbers, *details]))
    return [f"**{plain(foe.title)}** · {first}", *rest]


def _prepared_lines(page: outcome.FoesPage) -> list[str]:
    lines = []
    for name, foes in page.prepared:
        titles = listed((foe.title for foe in foes), most=4)
        lines.append(f"**{plain(name)}** · {plain(titles)}")
    return ["-# Prepared, and unseen", *lines] if lines else []


def _is_hurt_on(foe: Foe, track: str) -> bool:
    return any(plight.out or track in plight.tracks for plight in foe.plights.values())


def _members(foe: Foe, track: str) -> str:
    each = [_member(foe, index, track) for index in range(len(foe.members))]
    return ", ".join(each) if foe.plights or any(foe.members) else each[0]  # with no numbers, all are alike


def _member(foe: Foe, index: int, track: str) -> str:
    plight = foe.plight(index)
    if known := plight.out or foe.tracks(index).get(track):
        return str(known)
    if plight.taken:
        return f"took {plight.taken}"
    return "not set" if track == HP else "unhurt"


def _sheet(page: outcome.SheetPage) -> list[Post]:
    character = page.character
    lines = [" · ".join([f"Played by {mention(character.player)}", *_state(page, character)])]
    for heading, *details in page.game.sheet(character):
        first, *rest = plain_lines(" · ".join(details))
        lines += [" · ".join(filter(None, (f"**{plain(heading)}**", first))), *rest]
    if character.note:
        lines += ["**Note**", *(part for line in character.note.splitlines() for part in plain_lines(line))]
    if page.changes:
        lines += ["", "**Latest changes**"]
        lines += [
            f"<t:{c.at}:R> {sentence_of(c, e, 180)}{undone_mark(c)}"
            for c in page.changes
            for e in c.events[-2:]
        ]
    return _titled_posts(character.name, lines, page.buttons)


def _table(page: outcome.TablePage) -> list[Post]:
    is_vacant = page.table.has_lost_its_gm
    nobody = "none now" if is_vacant else "none yet; the first to deal becomes one"
    gms = ", ".join(map(mention, page.table.gms)) or nobody
    rules = [
        f"`{name.replace('_', '-')}` {setting(value)}"
        for name, value in asdict(page.table.rules).items()
        if name not in idle_rules(page.table.game)
    ]
    lines = [f"Table of <#{page.table.id}>", f"GM: {gms}", "", "**House rules**", *rules]
    return _titled_posts(page.table.game.title, lines, [outcome.BECOME_GM] if is_vacant else [])


def reminder_text(reminder: Reminder) -> str:
    whom = listed(map(mention, reminder.pings), most=50) or ("GM" if reminder.is_for_gm else "Reminder")
    still = "still " if reminder.is_for_gm else ""
    return (
        f"{whom}: the table is {still}waiting for {_wait_text(reminder.awaited)}. {_link(reminder.awaited)}"
    )


def _turns_posts(page: TurnsPage) -> list[Post]:
    lines = [f"<#{each.channel}>: {_wait_text(each)}. {_link(each)}" for each in page.fights[:_MOST_LISTED]]
    lines += [f"And {len(page.fights) - len(lines)} more."] if len(page.fights) > len(lines) else []
    none = ["No fight here is waiting for you."]
    return list(map(Post, pack_lines(["**Your turns**", *(lines or none)])))


def _wait_text(awaited: Awaited) -> str:
    return plain(awaited.what) + (f", since <t:{awaited.since}:R>" if awaited.since else "")


def _link(awaited: Awaited) -> str:
    place = "@me" if is_dm(awaited.guild) else awaited.guild
    path = "/".join(str(id_) for id_ in (place, awaited.channel, awaited.board) if id_)
    return f"[{'Board' if awaited.board else 'Channel'}](<https://discord.com/channels/{path}>)"
