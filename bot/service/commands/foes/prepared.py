"""Foes prepared under a name. Nothing of them is posted or journalled until they are brought in."""

from collections.abc import Sequence
from dataclasses import replace

from bot.importers.foes import FoeRoster
from bot.importers.reading import read_foes
from bot.rules import names
from bot.rules.model.foes import FoeTemplate, check_headcount
from bot.rules.refusal import Refusal
from bot.service.commands.common import previews, who
from bot.service.commands.common.tables import ensure_table
from bot.service.questions import Ask, Field, Question, cut_off
from bot.service.registry import command, gm
from bot.service.step import Step
from bot.storage import journal, pending, people, tables
from bot.storage.documents import PREPARED_BEFORE
from bot.storage.tables import PreparedFoes

MAX_PREPARED = 200


@command(may=gm("prepare foes"))
def prepare(
    step: Step,
    *,
    name: str,
    text: str | None = None,
    roster: FoeRoster | None = None,
    game: str | None = None,
) -> None:
    ensure_table(step, game)
    step.require_gm("prepare foes")
    name = names.clean_name(name)
    if text is None and roster is None:
        box = Field("text", "Foes, or stat blocks", "paste", hint=step.game.sample_foes[:100])
        raise Ask(Question(f"Prepare: {name}", fields=(box,)))
    roster = roster or read_foes(text or "", step.game)
    check_headcount(sum(sheet.count for sheet in roster.sheets))
    check_seats(PreparedFoes(name, roster.sheets), step.game.max_seats)
    roster = replace(roster, notes=(*roster.notes, *cut_off(text or "")))
    previews.check_first(step, roster, prepare, name=name, game=game)
    was_there = save(step, [PreparedFoes(name, roster.sheets)])
    foes = names.listed(each.title for each in roster.sheets)
    verb = "Replaced" if was_there else "Prepared"
    step.reply.private_lines += [
        f"{verb} {name}, unseen: {foes}. Pick it under Add foes, or in /deal.",
        *roster.notes,
    ]
    step.reply.is_discreet = True


@command(may=gm("forget prepared foes", makes_gm=False))
def forget(step: Step, *, name: str) -> None:
    step.require_table()
    known = [(each, each) for each in list_names(step)]
    if not (found := names.exact_matches(name, known)):
        there = names.listed(list_names(step), "or")
        advice = f"Pick {there}." if there else "This table has no prepared foes."
        raise Refusal(f"Nothing is prepared as {names.quoted(name)}. {advice}")
    save(step, [PreparedFoes(found[0][1], ())])
    step.reply.private_lines.append(f"Forgot {found[0][1]}. /undo takes that back.")


def check_seats(foes: PreparedFoes, seats: int) -> None:
    if sum(sheet.cards for sheet in foes.sheets) > seats:
        raise Refusal(f"{foes.name} needs more than the {seats} seats of a fight. Split it up.")


def save(step: Step, new: Sequence[PreparedFoes]) -> bool:
    """Saves the sets as the step ends, and returns whether any takes another's place."""
    old = [_stored(step, each.name) for each in new]
    if len(list_names(step)) + sum(not each.sheets for each in old) > MAX_PREPARED:
        raise Refusal(f"A table holds {MAX_PREPARED} sets of prepared foes. Make room with /foe forget.")
    step.prepared_changed = tuple(new)
    step.undo.prepared_before = PREPARED_BEFORE.dump(tuple(old))
    return any(each.sheets for each in old)


def take_back(step: Step) -> bool:
    """Quietly undoes the caller's change to the prepared foes, if it is this channel's latest step."""
    latest = pending.load_latest(step.connection, step.key("lots", 0), step.now, user=step.call.user)
    if not latest or latest[0][0] <= step.channel.last_step or not who.is_gm(step):
        return False
    changed = names.listed(swap_back(step, latest[0][0]))
    pending.remove(step.connection, step.key("lots", latest[0][0]))
    step.reply.private_lines.append(f"Undone, unseen: the change to the prepared {changed}.")
    return True


def swap_back(step: Step, id_: int) -> list[str]:
    """Puts back the sets that a step replaced, if any, and returns their names. A second call redoes it."""
    connection, table, key = step.connection, step.table.id, step.key("lots", id_)
    if (document := pending.get(connection, key, step.now)) is None:
        return []
    before = [PreparedFoes(*pair) for pair in PREPARED_BEFORE.load(document)]
    changed_since = {
        names.key(name)
        for row in people.pending_at(connection, table, "lots")
        if row.id > id_ and not journal.is_undone(connection, table, row.id)
        for name, _ in PREPARED_BEFORE.load(row.document)
    }
    pending.rewrite(connection, key, PREPARED_BEFORE.dump(tuple(_stored(step, each.name) for each in before)))
    for each in before:
        if names.key(each.name) in changed_since:
            raise Refusal(f"The prepared {each.name} has since been changed again, so nothing was put back.")
        tables.save_prepared(connection, table, each)
    return [each.name for each in before]


def list_names(step: Step) -> list[str]:
    return tables.prepared_names(step.connection, step.table.id) if step.found and who.is_gm(step) else []


def roster_of(step: Step, typed: str) -> FoeRoster:
    """Reads the text as foes. A prepared set's name, alone or bare in a list, stands for its foes."""
    named = [(name, name) for name in list_names(step)]
    if whole := _brought_in(step, typed[:200], named):
        return whole
    read = read_foes(typed, step.game)
    parts = [
        (sheet == FoeTemplate(sheet.name) and _brought_in(step, sheet.name, named)) or FoeRoster((sheet,))
        for sheet in read.sheets
    ]
    sheets = tuple(sheet for part in parts for sheet in part.sheets)
    return replace(read, sheets=sheets, notes=(*read.notes, *(note for p in parts for note in p.notes)))


def _brought_in(step: Step, typed: str, named: Sequence[tuple[str, str]]) -> FoeRoster | None:
    """Returns the foes prepared under just that name, and keeps the name from the players."""
    if not (found := names.exact_matches(typed, named)):
        return None
    step.reply.is_discreet = True
    name, sheets = _stored(step, found[0][1])
    return FoeRoster(sheets, (f"Brought in {name}. It stays prepared.",))


def _stored(step: Step, name: str) -> PreparedFoes:
    """Returns the set of that name, which is empty if there is none."""
    return next(iter(tables.load_prepared(step.connection, step.table.id, name)), PreparedFoes(name, ()))
