"""Bringing a whole party in, as one step."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, Literal

from bot.games import GAMES, fields_for, implied_game
from bot.importers import reimport
from bot.importers.characters import Roster
from bot.importers.reading import read_characters
from bot.rules import names
from bot.rules.game.belongings import format_counters, with_counters
from bot.rules.game.edits import Edit, describe_edit
from bot.rules.game.fields import items_of
from bot.rules.game.fight import MAX_GMS
from bot.rules.game.game import Game
from bot.rules.model.characters import MAX_CHARACTERS, Character
from bot.rules.model.events import Event, event
from bot.rules.model.house_rules import as_typed, setting
from bot.rules.play import counting
from bot.rules.refusal import Refusal
from bot.service.commands.common import previews, who
from bot.service.commands.common.characters import change_character, free_name, make_character
from bot.service.commands.common.seats import give_up_seats
from bot.service.commands.common.tables import ensure_table
from bot.service.commands.foes import prepared
from bot.service.commands.party.characters import welcome
from bot.service.commands.party.owners import whose_are_they
from bot.service.commands.table.tables import set_rules
from bot.service.questions import CANCEL, Answer, Ask, Field, Question, cut_off
from bot.service.registry import ANYONE, command, gm, name_of
from bot.service.step import Step
from bot.storage import tables
from bot.storage.tables import PreparedFoes

Clash = Literal["update", "add"]


@command(may=ANYONE)
def paste(
    step: Step,
    *,
    text: str | None = None,
    player: int | None = None,
    game: str | None = None,
    on_clash: Clash | None = None,
    trusts_sheets: bool | None = None,
) -> None:
    if text is not None:
        roster = read_characters(text, step.maybe_game or GAMES.get(game or ""))
        roster = replace(roster, notes=(*roster.notes, *cut_off(text)))
        bring_in(
            step, roster=roster, player=player, game=game, on_clash=on_clash, trusts_sheets=trusts_sheets
        )
        return
    if step.maybe_table:
        _check_player(step, player)
    source = step.game.sheet_source if step.maybe_table else Game.sheet_source
    hint = f"{source}, or cells from a spreadsheet with their header row"
    raise Ask(Question("Import characters", fields=(Field("text", "Paste them here", "paste", hint=hint),)))


@command(may=ANYONE)
def bring_in(
    step: Step,
    *,
    roster: Roster,
    player: int | None = None,
    game: str | None = None,
    on_clash: Clash | None = None,
    trusts_sheets: bool | None = None,
) -> None:
    is_new_table = step.needs_game
    ensure_table(step, game, roster.game or implied_game(roster.sheets))
    if is_new_table:
        _set_up_as_exported(step, roster)
    if roster.lots and not step.table.has_had_gm:
        step.require_gm("import prepared foes")
    _check_player(step, player)
    previews.check_first(step, roster, bring_in, player=player, game=step.game.key if is_new_table else game)
    sheets = _with_players(step, roster.sheets, player)
    existing = {names.key(character.name): character for character in step.party.values()}
    clashes = [existing[names.key(s.name)] for s in sheets if s.name and names.key(s.name) in existing]
    prepared_clashes = _prepared_clashes(step, roster)
    if (clashes or prepared_clashes) and on_clash is None:
        raise Ask(_clash_question(step, clashes, prepared_clashes))
    updated = {names.key(c.name): c for c in clashes} if on_clash == "update" else {}
    if len(step.party) + len(sheets) - len(updated) > MAX_CHARACTERS:
        raise Refusal(
            f"That would pass the table's limit of {MAX_CHARACTERS} characters, so nothing was imported. "
            "Import fewer, or make room with /character remove."
        )

    if roster.is_from_elsewhere:
        sheets = _as_played(step, sheets, updated, trusts_sheets)
    else:
        sheets = [replace(sheet, replaces_lists=True) for sheet in sheets]
    step.tell(Event(f"Read {names.counted(len(sheets), 'character')} from {roster.source}."))
    added, fresh = [], []
    is_exact = roster.gms is not None and roster.game == step.game.key
    for sheet in sheets:
        if sheet.name and names.key(sheet.name) in updated:
            _update(step, updated[names.key(sheet.name)], sheet)
        else:
            named = replace(sheet, name=_name(step, sheet, sheets))
            added.append(make_character(step, named, step.call.user, announce=True, is_exact=is_exact))
            fresh.append((added[-1], sheet))
    step.reply.private_lines += [*roster.notes, *_notes_on_defaults(step, fresh)]
    welcome(step, added)
    step.reply.follow_up = _other_settings(step, roster) or _party_to_share(step, added)
    if roster.lots:
        _prepare(step, roster, renamed=() if on_clash == "update" else prepared_clashes)
    if step.encounter is None:
        step.reply.buttons += [each for part in step.scene.shown.parts for each in part.offers(step.scene)]
    if roster.game not in (None, step.game.key):
        step.reply.private_lines.append(
            f"The file is from another game. This table still plays {step.game.title}."
        )


@command(may=gm("take a file's house rules and GMs"))
def take_settings(
    step: Step, *, changes: dict[str, Any], gms: Sequence[int], points: Mapping[str, int], counters: str = ""
) -> None:
    if changes:
        set_rules(step, changes=changes)
    _add_gms_and_points(step, gms, points)
    if (counted := with_counters(step.table, counters)) != step.table:
        step.apply(counting.with_counted(step.scene, step.table, counted, "imported"))
    if not step.events:
        raise Refusal("The table has all of those already, so nothing was changed.")


def _set_up_as_exported(step: Step, roster: Roster) -> None:
    """Gives a new table the file's settings. Its GMs are followed only by someone who was at that table."""
    step.table = replace(step.table, rules=roster.house_rules or step.table.rules, counters=roster.gm_points)
    step.table = with_counters(step.table, roster.table_counters)
    if roster.gms and step.call.user in (*roster.gms, *(sheet.player for sheet in roster.sheets)):
        step.require_gm("import a table's GMs")  # or it might have none who can be reached
        _add_gms_and_points(step, roster.gms, {})


def _add_gms_and_points(step: Step, gms: Sequence[int], points: Mapping[str, int]) -> None:
    here, points_before = step.table.gms, step.table.counters
    new = [user for user in gms if user not in here]
    if left_out := new[MAX_GMS - len(here) :]:
        step.reply.private_lines.append(
            f"Left out, as a table has at most {MAX_GMS}: {names.counted(len(left_out), 'GM')}."
        )
    everyone = tuple(user for user in dict.fromkeys((*gms, *here)) if user not in left_out)
    step.change_settings(replace(step.settings, gms=everyone, counters={**step.table.counters, **points}))
    for user in (user for user in new if user not in left_out):
        step.tell(Event(f"<@{user}> is now a GM.", players=(user,), mentions=(user,)))
    for name, number in points.items():
        if number != points_before.get(name):
            step.tell(Event(f"{names.capitalised(name)}: {number}."))


def _prepared_clashes(step: Step, roster: Roster) -> list[str]:
    """Returns the names under which the file and the table have different foes prepared."""
    if not (roster.lots and who.is_gm(step)):
        return []
    return [
        name
        for name, sheets in roster.lots
        if any(here.sheets != sheets for here in tables.load_prepared(step.connection, step.table.id, name))
    ]


def _prepare(step: Step, roster: Roster, renamed: Sequence[str]) -> None:
    step.reply.is_discreet = True  # or anyone could open the file from the command
    if not who.is_gm(step):
        step.reply.private_lines.append(
            "The file's prepared foes were left out, as only a GM can import those."
        )
        return
    taken, new = [*prepared.list_names(step), *(name for name, _ in roster.lots)], []
    for name, sheets in roster.lots:
        new.append(PreparedFoes(names.numbered(name, taken) if name in renamed else name, sheets))
        taken.append(new[-1].name)
        prepared.check_seats(new[-1], Game.max_seats)  # not this game's, as they may be from before a change
    prepared.save(step, new)
    step.reply.private_lines.append(f"Prepared, unseen: {names.listed(each.name for each in new)}.")


def _as_played(
    step: Step, sheets: Sequence[Edit], updated: Mapping[str, Character], trusts_sheets: bool | None
) -> list[Edit]:
    pairs = [(updated.get(names.key(sheet.name or "")), sheet) for sheet in sheets]
    doubts = [
        doubt
        for before, sheet in pairs
        if before
        for doubt in reimport.find_conflicts(step.game, who.require_keeper(step, before), sheet)
    ]
    if doubts and trusts_sheets is None:
        keep = Answer("Keep as played", {"trusts_sheets": False})
        take = Answer("Take the sheet's", {"trusts_sheets": True}, is_grave=True)
        raise Ask(Question(f"{names.listed(doubts, most=8)}. Which is right?", (keep, take, CANCEL)))
    return [reimport.preserve_play(step.game, *pair, trusts_sheet=bool(trusts_sheets)) for pair in pairs]


def _notes_on_defaults(step: Step, made: Sequence[tuple[Character, Edit]]) -> list[str]:
    whose: dict[str, list[str]] = {}
    for character, sheet in made:
        for assumed in (each for part in step.scene.shown.parts for each in part.assumptions(sheet)):
            whose.setdefault(assumed, []).append(character.name)
    return [f"Not given, so {assumed}: {names.listed(them, most=6)}." for assumed, them in whose.items()]


def _other_settings(step: Step, roster: Roster) -> Question | None:
    """Offers the file's house rules, GMs and GM's points, as a table that is set up keeps its own."""
    here, theirs = as_typed(step.table.rules), as_typed(roster.house_rules or step.table.rules)
    changes = {name: value for name, value in theirs.items() if value != here[name]}
    is_gm, table = who.is_gm(step), step.table
    gms = [user for user in roster.gms or () if is_gm and user not in table.gms]
    points = {name: n for name, n in roster.gm_points.items() if is_gm and n != table.counters.get(name)}
    counters = roster.table_counters if is_gm and roster.table_counters != format_counters(table) else ""
    found = [
        *items_of(counters),
        *(f"{name.replace('_', '-')} {setting(value)}" for name, value in changes.items()),
        *(f"{name} {number}" for name, number in points.items()),
        *([names.counted(len(gms), "more GM")] if gms else []),
    ]
    if not found:
        return None
    arguments = {"changes": changes, "gms": roster.gms if gms else (), "points": points, "counters": counters}
    take = Answer("Use them (GM)", arguments, instead=name_of(take_settings))
    what = "settings" if gms or points or counters else "house rules"
    return Question(f"The file has other {what}, which were left out: {names.listed(found)}.", (take,))


def _party_to_share(step: Step, added: Sequence[Character]) -> Question | None:
    own = [character for character in added if character.player == step.call.user]
    return whose_are_they(own) if len(own) > 1 and (who.is_gm(step) or not step.table.has_had_gm) else None


def _check_player(step: Step, player: int | None) -> None:
    if player not in (None, step.call.user):
        step.require_gm("import characters for someone else")


def _with_players(step: Step, sheets: Sequence[Edit], player: int | None) -> list[Edit]:
    """Gives each sheet its player. An export names them, which only a GM's import may follow."""
    if player is not None:
        return [_given_to(sheet, player) for sheet in sheets]
    if all(sheet.player in (None, step.call.user) for sheet in sheets):
        return list(sheets)
    if who.is_gm(step) or not step.table.has_had_gm:
        step.require_gm("import characters for others")
        return list(sheets)
    step.reply.private_lines.append(
        "The file names other players. Only a GM can import for them, so new characters are yours."
    )
    return [_given_to(sheet, None) for sheet in sheets]


def _given_to(sheet: Edit, player: int | None) -> Edit:
    """Returns the sheet for another player, who is bound by no cover or offer of the old one's."""
    if sheet.player == player:
        return sheet
    return replace(sheet, player=player, is_away=None, is_offered=None, cover=None)


def _clash_question(step: Step, clashes: Sequence[Character], prepared_names: Sequence[str]) -> Question:
    there = [*(character.name for character in clashes), *(f"the prepared {name}" for name in prepared_names)]
    text = f"Already at this table: {names.listed(there)}."
    add = Answer("Add as new", {"on_clash": "add"})
    if not all(who.may_keep(step, character) for character in clashes):
        text += " Not all are yours to update. Add the new ones under numbered names?"
        return Question(text, (add, CANCEL))
    update = Answer("Update them", {"on_clash": "update"})
    return Question(f"{text} Update them, or add the new ones under numbered names?", (update, add, CANCEL))


def _update(step: Step, before: Character, sheet: Edit) -> None:
    after = change_character(step, who.require_keeper(step, before), sheet, "imported")
    if not describe_edit(before, after, "imported", fields_for(step.game)):
        step.tell(event(f"{before.name}: no change.", before))
    elif after.benched:
        give_up_seats(step, [after])
    elif before.benched:
        welcome(step, [after])


def _name(step: Step, sheet: Edit, sheets: Sequence[Edit]) -> str:
    """Returns a free name. One that the file spells out is kept for its owner, wherever that comes."""
    reserved = [other.name for other in sheets if other.name and other is not sheet]
    name = sheet.name or sheet.occupation or sheet.values.get("class") or "Adventurer"
    return free_name(step, name, reserved)
