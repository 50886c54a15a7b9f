"""An outcome as the messages for the channel and those for the caller."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import discord

from bot.rules.game import verdicts
from bot.rules.game.parts import Button
from bot.rules.model.rolls import Roll
from bot.rules.names import listed
from bot.service import taps
from bot.service.outcome import BECOME_GM, MENU, Board, NoGm, Outcome, Rolled, Unknown
from bot.views.board import board_embed, turn_line
from bot.views.charts import recap_picture
from bot.views.controls import view_for
from bot.views.pages import page_posts, reminder_text
from bot.views.post import File, Post
from bot.views.questions import question_post, try_again
from bot.views.text import event_lines, mention, pack_lines, plain, plain_lines, with_names

_ONE_LINE = 60  # characters of working and note that still go beside the result
_ALL_REPEATS = 700  # escaping can double it


def public_posts(outcome: Outcome) -> list[Post]:
    """Returns the channel's messages. The last is the board or has the next buttons, so nobody scrolls."""
    if outcome.reminder:
        skip = [Button("Skip", "skip", (outcome.turn,), lasts="step")] if outcome.reminder.offers_skip else []
        (post,) = _with_next_taps([reminder_text(outcome.reminder)], outcome, [*outcome.buttons, *skip])
        return [replace(post, pings=outcome.reminder.pings)]
    lines = [line for event in outcome.missed for line in event_lines(event)]
    if lines and outcome.was_lost:
        lines = ["*Saved earlier, but not shown:*", *lines, *(["*And now:*"] if outcome.events else [])]
    lines += [line for event in outcome.events for line in event_lines(event)]
    buttons = outcome.buttons
    if outcome.rolled and not outcome.rolled.is_private:
        lines, buttons = lines + _roll_lines(outcome.rolled), outcome.rolled.buttons + buttons
    lines += [line for event in outcome.after_roll for line in event_lines(event)]
    lines += [f"Over to {listed(map(mention, outcome.pings), most=50)}."] if outcome.pings else []
    if outcome.board and outcome.posts_board:
        posts = board_posts(outcome.board, lines, board_view(outcome.board, buttons))
    else:
        posts = _with_next_taps(pack_lines(lines), outcome, buttons)
    if outcome.recap and not outcome.posts_board:
        posts[-1] = replace(posts[-1], drawing=partial(recap_picture, outcome.recap))
    return [replace(post, pings=post.pings + outcome.pings) for post in posts] if outcome.pings else posts


def private_posts(outcome: Outcome, *, has_menu: bool = False) -> list[Post]:
    if refusal := outcome.refusal:
        where = f" <#{refusal.channel}>" if refusal.channel else ""
        view = try_again(outcome.question_id) if outcome.question else None
        view = view_for([[BECOME_GM]]) if isinstance(refusal, NoGm) else view
        if isinstance(refusal, Unknown) and outcome.buttons:  # for what is owed, where there is no board
            view = view_for(taps.between_fights(outcome.buttons, outcome.steps))
        view = view or (view_for([[MENU]]) if has_menu else None)
        return [Post(plain_lines(str(refusal))[0] + where, view=view)]
    if outcome.question:
        return [question_post(outcome.question, outcome.question_id)]
    lines = [piece for line in outcome.private_lines for piece in plain_lines(line)]
    posts = list(map(Post, pack_lines(lines)))
    if outcome.rolled and outcome.rolled.is_private:
        rows = taps.between_fights(outcome.rolled.buttons, outcome.steps)
        posts += _ending_with(pack_lines(_roll_lines(outcome.rolled)), rows)
    posts += with_names(page_posts(outcome.page), outcome.names) if outcome.page else []
    return posts + ([question_post(outcome.follow_up, outcome.question_id)] if outcome.follow_up else [])


def board_posts(board: Board, lines: list[str], view: discord.ui.View) -> list[Post]:
    """Returns the lines, ending with the board. Its text is what stays when it shrinks."""
    line, pings = turn_line(board)
    is_short = len(lines) == 1 and lines[0].endswith((".", "”")) and len(lines[0]) < 400
    *before, last = pack_lines([f"{lines[0]} {line}"] if is_short else [*lines, line])
    return [
        *map(Post, before),
        Post(last, board_embed(board.fight, board.since, board.names), view, pings=pings),
    ]


def with_picture(board: Post, picture: File | None) -> Post:
    if picture is None or board.embed is None:
        return board
    # An embed's image has alt text of its own, which `set_image` cannot give.
    image = {"url": f"attachment://{picture.name}", "description": picture.description}
    embed = discord.Embed.from_dict({**board.embed.to_dict(), "image": image})
    return replace(board, embed=embed, file=picture)


def board_view(board: Board, own: Sequence[Button] = ()) -> discord.ui.View:
    return view_for(taps.on_board(board, own))


def _with_next_taps(texts: list[str], outcome: Outcome, own: Sequence[Button]) -> list[Post]:
    if outcome.board:
        rows = taps.under_step(outcome.board, own, is_play=outcome.is_play)
    else:
        rows = taps.between_fights(own, outcome.steps)
    return _ending_with(texts, rows, own, outcome.steps)


def _ending_with(texts: list[str], rows: taps.Rows, own: Sequence[Button] = (), steps: int = 0) -> list[Post]:
    posts = list(map(Post, texts))
    if not posts or not rows:
        return posts
    shown = tuple(each for row in rows for each in row)
    theirs = {(each.action, each.numbers) for each in taps.finalise(own, steps)}
    buttons = tuple(
        each if (each.action, each.numbers) in theirs else each._replace(lasts="step") for each in shown
    )
    return [*posts[:-1], replace(posts[-1], view=view_for(rows), buttons=buttons)]


def _roll_lines(rolled: Rolled) -> list[str]:
    first, who = rolled.rolls[0], f"🎲 {plain(rolled.name)} rolled"
    note = [f"“{rolled.note}”"] if rolled.note else []
    against = (
        f", against {first.against}" if first.against and first.against.has_dice and not first.foe else ""
    )
    remarks = [f"-# {plain(remark)}" for remark in rolled.remarks]
    if len(rolled.rolls) > 1:
        width = _ALL_REPEATS // len(rolled.rolls)
        each = [
            f"{_result(rolled, roll)} · {plain(verdicts.word_roll(roll, rolled.game, width).working)}"
            for roll in rolled.rolls
        ]
        return [" ".join([f"{who} {len(each)} times{plain(against)}:", *map(plain, note)]), *each, *remarks]
    head = f"{who} {_result(rolled, first)}"
    details = [f"{verdicts.word_roll(first, rolled.game).working}{against}", *note]
    if len(" ".join(details)) <= _ONE_LINE:
        return [f"{head} · {plain(' '.join(details))}", *remarks]
    return [head, *(line for detail in details for line in plain_lines(detail)), *remarks]


def _result(rolled: Rolled, roll: Roll) -> str:
    result, verdict, _ = verdicts.word_roll(roll, rolled.game)
    return f"**{result}** {plain(verdict)}".rstrip()
