"""Starting a fight or a sample of one, dealing its rounds, and ending it with a recap."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Literal

from bot.importers.foes import FoeRoster
from bot.rules.game.edits import Edit
from bot.rules.game.parts import Button
from bot.rules.model.characters import Character
from bot.rules.model.events import Change, Event
from bot.rules.names import listed
from bot.rules.play import dealing, marking, owing
from bot.rules.play.reports import summary
from bot.rules.refusal import Refusal
from bot.service import taps
from bot.service.commands.common import owed, previews, who
from bot.service.commands.common.characters import make_character
from bot.service.commands.common.seats import give_seats, give_up_seats, open_encounter
from bot.service.commands.common.tables import ensure_table, game_answers, open_table
from bot.service.commands.fights import lineup
from bot.service.commands.foes.foes import seat_roster
from bot.service.commands.foes.prepared import list_names, roster_of
from bot.service.commands.party.characters import as_typed
from bot.service.outcome import Course
from bot.service.questions import CANCEL, Answer, Ask, Question
from bot.service.registry import ANYONE, button, command, gm
from bot.service.step import Step
from bot.storage import channels, journal

Intent = Literal["reinforce", "reinforce and deal", "new fight", "redeal"]

MAX_LINES = 8
MAX_KINDS = 2


@button("deal", "turn")
@command(may=gm("deal"))
def deal(
    step: Step,
    *,
    foes: str | None = None,
    players: str | None = None,
    surprised: str | None = None,
    game: str | None = None,
    mentioned: Mapping[int, str] | None = None,
    intent: Intent | None = None,
    asked_in: tuple[int, int] | None = None,
    meant: Mapping[str, int] | None = None,
    roster: FoeRoster | None = None,
) -> None:
    """Starts a fight, or deals its next round.

    `mentioned` names the people in `players`. The last four are answers to its questions.
    """
    ensure_table(step, game)
    step.require_gm("deal")
    new_foes = roster_of(step, foes) if foes else roster
    if new_foes:
        previews.check_first(
            step, new_foes, deal, players=players, surprised=surprised, game=game, mentioned=mentioned
        )
    if asked_in is not None and asked_in != _fight_and_round(step):
        raise Refusal("The fight has moved on since that question, so nothing was changed. Use /deal again.")
    if intent is None:
        _ask_if_under_way(step, has_foes=bool(new_foes))
    if intent == "new fight":
        _close(step)

    chosen = lineup.named_players(step, players, mentioned or {}, meant or {}) if players else None
    seats_before = step.encounter.seats_made if step.encounter else 0
    if step.encounter is None:
        open_encounter(step, chosen)
    elif chosen is not None:
        _seat_only(step, chosen)
    if new_foes:
        seat_roster(step, new_foes, announce=not step.fight.encounter.is_lobby)

    caught = lineup.surprised_seats(step, surprised, mentioned or {}) if surprised else []
    if intent == "reinforce":
        _surprise_newcomers(step, caught, seats_before, everyone=who.is_keyword(step, surprised, "foes"))
    elif step.fight.seats or step.channel.encounter:
        step.apply(dealing.deal_round(step.fight.changed(gm=step.call.user), step.chance, caught))
    else:
        step.tell(Event("The lobby is open."))


@command(may=ANYONE)
def deal_sample(step: Step, *, game: str | None = None) -> None:
    if not step.needs_game:
        raise Refusal("This channel now has a table of its own. Try the sample in another, with /deal.")
    if game is None:
        raise Ask(Question("A sample of which game?", game_answers(step)))
    open_table(step, step.call.channel, game)
    step.table = replace(step.table, is_sample=True)
    for name, typed in step.game.sample_party.items():
        options = {option: value for option, value in typed.items() if option != "sheet"}
        sheet = as_typed(step, Edit(name), options, str(typed.get("sheet", "")), {})
        make_character(step, sheet, step.call.user)
    text = "A sample fight: you run everyone. Ending it clears this table away."
    step.tell(Event(text, is_about_table=True))
    deal(step, foes=step.game.sample_foes)


@button("start")
@command(may=gm("deal"))
def start(step: Step) -> None:
    """Opens a lobby, where undo has left no fight."""
    if step.encounter:
        raise Refusal("There is a fight here again. Use the newest board, or /board.")
    open_encounter(step)
    step.tell(Event("The lobby is open."))


@command(may=ANYONE)
def show_board(step: Step) -> None:
    step.require_encounter()
    step.reply.shows_board = True


@button("end", "turn")
@command(may=gm("end the fight"))
def end(step: Step, *, everywhere: bool = False, is_sure: bool = False) -> None:
    others = step.fights_elsewhere if everywhere else []
    if not others:
        step.require_encounter()
    for other in others:
        channels.forget(step.connection, other.id)
    if others:
        text = f"Fights ended in this table's other channels: {len(others)}. That can't be undone."
        step.tell(Event(text, is_about_table=True))
    if step.encounter:
        seated = [step.party[id_] for id_ in step.encounter.characters if not step.encounter.is_lobby]
        step.reply.recap = _recap(step)
        step.reply.buttons += taps.for_a_scene(step.fight, seated, "fight over")
        _close(step)
    if not is_sure:
        owed.ask_before_dropping(step, "End the fight")
    if step.table.is_sample and step.table.id == step.call.channel:
        _clear_sample(step)
    if step.maybe_table and step.channel.encounter:
        step.reply.buttons.append(Button("Undo", "undo", (step.call.id,), lasts="step"))


def _fight_and_round(step: Step) -> tuple[int, int]:
    return step.encounters_ended, step.encounter.round if step.encounter else 0


def _ask_if_under_way(step: Step, *, has_foes: bool) -> None:
    def answer(label: str, intent: Intent) -> Answer:
        arguments = {"intent": intent, "asked_in": _fight_and_round(step)}
        return Answer(label, arguments, is_grave=intent in ("new fight", "redeal"))

    if step.encounter and not step.encounter.is_lobby and has_foes:
        # Settled now, so that a late answer does not deal a round that nobody asked for.
        reinforce: Intent = "reinforce" if step.encounter.is_in_play else "reinforce and deal"
        answers = (answer("Reinforcements", reinforce), answer("New fight", "new fight"), CANCEL)
        text = f"A fight is going on. {owed.describe_unanswered(step)}"
        text += "Are these foes reinforcements, or a new fight?"
        raise Ask(Question(text, answers))
    if step.encounter and step.encounter.is_in_play:
        waiting = listed(map(step.fight.name, step.fight.waiting()), most=5)
        text = f"Round {step.encounter.round} is not over. To act: {waiting}. "
        text += f"{owed.describe_unanswered(step)}Throw it away and deal?"
        raise Ask(Question(text, (answer("Deal anyway", "redeal"), CANCEL)))
    if step.encounter and not step.encounter.is_lobby and (unanswered := owed.describe_unanswered(step)):
        text = f"{unanswered}That stays open in the next round. Deal it now?"
        raise Ask(Question(text, (answer("Deal anyway", "redeal"), CANCEL)))


def _seat_only(step: Step, chosen: Sequence[Character]) -> None:
    staying = {character.id for character in chosen}
    leaving = [step.party[id_] for id_ in step.fight.encounter.characters if id_ not in staying]
    give_up_seats(step, leaving)
    give_seats(step, chosen)


def _surprise_newcomers(step: Step, caught: Sequence[int], seats_before: int, *, everyone: bool) -> None:
    newcomers = [seat_id for seat_id in caught if seat_id > seats_before]
    if len(newcomers) < len(caught) and not everyone:
        raise Refusal(
            "In mid-round only the newcomers can be surprised. Surprise the others at the next /deal."
        )
    step.apply(dealing.surprise(step.fight, newcomers))


def _close(step: Step) -> None:
    over, *events = [*summary(step.fight), *marking.describe_lifted(step.fight)]
    step.tell(over)  # first, as an undo quotes it
    step.apply(owing.drop_all(step.fight))
    step.encounter = None
    step.encounters_ended += 1
    step.tell(*events)


def _clear_sample(step: Step) -> None:
    is_in_real_use = (
        step.table.characters_made > len(step.game.sample_party)
        or step.encounters_ended > 1
        or step.fights_elsewhere
        or list_names(step)
        or any(character.player != step.call.user for character in step.party.values())
    )
    if is_in_real_use:
        step.table = replace(step.table, is_sample=False)
        step.tell(Event("You have played on past the sample, so this table stays. /table delete removes it."))
    else:
        step.erase_table()
        step.reply.buttons.clear()
        step.tell(Event("The sample table is cleared away. Use /deal to start your own game."))


def _recap(step: Step) -> tuple[Course, ...]:
    """Returns from the journal how each kind of points went, for those whose points moved the most."""
    encounter = step.fight.encounter
    if not step.table.rules.pictures or not encounter.since or not encounter.totals:
        return ()
    moves: dict[str, dict[int, list[tuple[int, Change]]]] = {}
    for entry in journal.point_changes_since(
        step.connection, step.table.id, step.call.channel, encounter.since
    ):
        for told in (told for told in entry.events if told.how not in ("undone", "redone")):
            for change in (change for change in told.changes if change.kind == "points" and change.by):
                if told.characters[0] in step.party and change.before[:1].isdecimal():
                    by_character = moves.setdefault(change.what, {})
                    by_character.setdefault(told.characters[0], []).append((told.round, change))
    kinds = [what for part in step.game.parts for what in part.points if what in moves][:MAX_KINDS]
    return tuple(
        Course(what, step.party[character].name, _by_round(moves[what][character], encounter.round))
        for what in kinds
        for character in _most_moved(moves[what])
    )


def _most_moved(moves: Mapping[int, Sequence[tuple[int, Change]]]) -> list[int]:
    return sorted(moves, key=lambda id_: -sum(abs(change.by) for _, change in moves[id_]))[:MAX_LINES]


def _by_round(moves: Sequence[tuple[int, Change]], rounds: int) -> tuple[int, ...]:
    """Returns the points at the start, and after each round."""
    values, latest = [moves[0][1].now - moves[0][1].by], {number: change.now for number, change in moves}
    values[0] = latest.get(0, values[0])
    for number in range(1, rounds + 1):
        values.append(latest.get(number, values[-1]))
    return tuple(values)
