"""The board's text: a line a seat, and whose turn it is."""

import discord

from bot.rules.characters import Character
from bot.rules.encounter import Seat
from bot.rules.fight import Fight
from bot.rules.names import counted
from bot.service.outcome import Board
from bot.views.board_controls import asks_who_is_next
from bot.views.post import FELT
from bot.views.text import MAX_DESCRIPTION, length, mention, plain


def board_embed(fight: Fight) -> discord.Embed:
    encounter = fight.encounter
    title = "Lobby" if encounter.is_lobby else f"Round {encounter.round}"
    embed = discord.Embed(title=f"{title} is over" if encounter.is_round_over else title, colour=FELT)
    embed.description = _seat_lines(fight) or "Nobody is seated yet."
    footer = [fight.game.title, f"{counted(len(encounter.deck.cards), 'card')} left in the deck"]
    return embed.set_footer(
        text=" · ".join(footer + (["★ hero points"] if fight.game.has_hero_points else []))
    )


def turn_line(board: Board) -> tuple[str, int | None]:
    """What the table is waiting for, and whom to ping for it."""
    fight, encounter = board.fight, board.fight.encounter
    if encounter.is_lobby:
        return "Players: press **Join**. GM: **Add foes**, then **Deal**.", None
    if encounter.is_round_over:
        return f"Round {encounter.round} is over.", None
    seat = fight.on_turn
    player = _player(fight, seat) if board.is_new_turn and fight.table.rules.pings else None
    name = f"**{plain(fight.name(seat))}**" if seat else "The GM"
    line = f"{name} {'picks who is next' if encounter.is_picking else 'is up'}"
    return (f"{line}, {mention(player)}." if player else f"{line}."), player


def _player(fight: Fight, seat: Seat | None) -> int | None:
    if seat is None or seat.foe:
        return fight.gm
    return next((member.player for member in fight.standing(seat)), None)


def _seat_lines(fight: Fight) -> str:
    """Sheds numbers, then court cards' moves, then all notes; never a seat."""
    seats = fight.in_card_order()
    heads = [_head(fight, seat) for seat in seats]
    notes = [(_state(fight, seat), _moves(fight, seat), _numbers(fight, seat)) for seat in seats]
    hint = (
        ["", "When your turn is done, tap who goes next."] if fight.acting and asks_who_is_next(fight) else []
    )
    for kept in (3, 2, 1, 0):
        lines = [
            " · ".join([head, *(note for kind in kinds[:kept] for note in kind)])
            for head, kinds in zip(heads, notes, strict=True)
        ]
        text = "\n".join(lines + hint)
        if length(text) <= MAX_DESCRIPTION:
            break
    return text


def _head(fight: Fight, seat: Seat) -> str:
    name = plain(seat.foe.title if seat.foe else fight.name(seat))
    if seat.card is None:
        return f"– {name}"
    card = plain(str(seat.card))
    if seat.id == fight.encounter.acting:
        return f"▶ **{card} {name}**"
    return f"✓ ~~{card} {name}~~" if seat.has_acted else f"**{card}** {name}"


def _state(fight: Fight, seat: Seat) -> list[str]:
    if fight.is_down(seat):
        return ["down"]
    if seat.is_surprised or seat.is_late:
        return ["surprised" if seat.is_surprised else "in from the next deal"]
    return []


def _moves(fight: Fight, seat: Seat) -> list[str]:
    if fight.is_down(seat):
        return []
    if seat.has_queens_choice:
        return ["Queen's choice"]
    return ["spare move"] if seat.has_spare_move else ["extra d20"] if seat.has_extra_d20 else []


def _numbers(fight: Fight, seat: Seat) -> list[str]:
    if seat.foe:
        return [seat.foe.condition] if seat.foe.condition and not seat.foe.is_down else []
    standing, members = fight.standing(seat), fight.members(seat)
    if len(members) == 1:
        return [note for member in standing for note in _character_numbers(fight, member)]
    fallen = [f"{len(members) - len(standing)} down"] if 0 < len(standing) < len(members) else []
    return [
        " ".join([plain(member.name), *_character_numbers(fight, member)]) for member in standing
    ] + fallen


def _character_numbers(fight: Fight, character: Character) -> list[str]:
    notes = [f"Luck {character.luck_text}"] if fight.game.has_luck and character.luck is not None else []
    notes += [f"★{character.hero_points}"] if fight.game.has_hero_points else []
    return notes + [
        f"{name} {track}" for name, track in fight.game.tracks(character).items() if not track.is_full
    ]
