"""Scores that are hurt, burned or lost for good, and the rest that brings them back."""

from collections.abc import Collection
from dataclasses import replace
from functools import partial

from bot.games.dcc import conditions, luck
from bot.games.dcc.fields import AC, ATTACKS, CLASS, LEVEL, NUMBERS, SAVE_FIELDS, SCORE_FIELDS, SPELL_CHECK
from bot.games.dcc.sheet import SAVE_NAMES, SAVE_OF, SCORES, DccSheet, Score, modifier, sheet_of
from bot.games.dcc.weapons import MAX_AC, bounded
from bot.rules.game.combat import ScoreTrack
from bot.rules.game.edits import Edit, put_values, values_of
from bot.rules.game.fields import SheetField
from bot.rules.game.parts import Part
from bot.rules.model.characters import Character
from bot.rules.model.events import Event, change, changes
from bot.rules.model.holders import HP, Track
from bot.rules.model.house_rules import HouseRules

TOTALS = (AC, ATTACKS, *SAVE_FIELDS.values(), SPELL_CHECK)  # which have a score's modifier in them


class Scores(Part):
    fields = NUMBERS

    def sheet(self, character: Character) -> list[tuple[str, ...]]:
        sheet = sheet_of(character)
        if not sheet.scores.keys() - {"Agility"} and not _hurt_scores(character):
            return []
        given = {name: track for name in SCORES if (track := sheet.score(name))}
        lines = [("Scores", *(f"{name} {t.brief} ({modifier(t.current):+})" for name, t in given.items()))]
        hurt = [(s, sheet.shift(name)) for name in SCORES for s in conditions.subjects_using(sheet, name)]
        shifts = [f"{each.key} {shift:+}" for each, shift in hurt if shift]
        return [*lines, ("Until healed", *shifts)] if shifts else lines

    def is_implied_by(self, edit: Edit) -> bool:
        return any(edit.values.get(field.key) for field in self.fields)

    def after_edit(self, before: Character, edit: Edit, after: Character) -> Character:
        """Keeps what was lost where a lone number gives a new maximum. Totals not given follow it."""
        was, sheet = sheet_of(before), sheet_of(after)
        for name, field in SCORE_FIELDS.items():
            if (text := edit.values.get(field.key)) and (written := sheet.score(name)):
                # An Agility of 10 is only assumed, unless the sheet has all the other scores.
                old = was.score(name) if len(was.scores) >= len(SCORES) - 1 else was.scores.get(name)
                lost = old.max - old.current if old and "/" not in text else 0
                sheet = sheet.with_score(name, Track(max(0, written.current - lost), written.max))
                sheet = _move_totals(sheet, name, modifier(written.max) - modifier((old or written).max))
        given = {each.key: each.get(after) for each in TOTALS if each.key in edit.values}
        return put_values(after.with_sheet(sheet), given, TOTALS)


class HurtScores(Part):
    def character_tags(self, character: Character, rules: HouseRules) -> list[str]:
        return [f"{name[:3]} {track}" for name, track in _hurt_scores(character).items()]


def _score_of(name: Score, character: Character) -> Track | None:
    return sheet_of(character).score(name)


def _hurt_scores(character: Character) -> dict[Score, Track]:
    scores = sheet_of(character).scores
    return {name: scores[name] for name in SCORES if name in scores and not scores[name].is_full}


def change_score(name: Score, before: Character, by: int) -> tuple[Character, str]:
    """Hurts or heals a score, and says how it now stands."""
    track = _score_of(name, before)
    assert track
    after, words = _move_score(before, name, track, track.changed(by))
    return after, words if track.changed(by).current else f"{words}; helpless, and can't act"


def lose_point(before: Character, name: Score) -> tuple[Character, str]:
    """Takes one point off a score and its maximum. The words are empty if the sheet has no such score."""
    if (track := _score_of(name, before)) is None:
        return before, ""
    after, words = _move_score(before, name, track, Track(max(0, track.current - 1), max(1, track.max - 1)))
    return after, f" ({words})"


def apply_rest(before: Character, nights: int, *, in_bed: bool) -> tuple[Character, list[Event]]:
    """Gives back the Luck, hit points and scores that rest does, and lifts the marks that last until it."""
    after, points = luck.regenerate(before, nights), nights * (2 if in_bed else 1)
    if HP in after.tracks:
        after = after.with_track(HP, after.tracks[HP].changed(points))
    gains = list(map(str, changes(before, after)))
    for name in _hurt_scores(after):
        after, words = change_score(name, after, points)
        gains.append(words)
    ended = [mark.text for mark in after.marks if mark.until == "rest"]
    after = replace(after, marks=tuple(mark for mark in after.marks if mark.until != "rest"))
    if not gains and not ended:
        return after, []
    clauses = filter(None, (", ".join(gains), *(f"“{text}” is lifted" for text in ended)))
    return after, [change(f"{after.name}: {'; '.join(clauses)}.", before, after, "rested")]


def as_rolled(sheet: DccSheet) -> DccSheet:
    """Returns the sheet with its hurt scores worked into its totals."""
    for name in SCORES:
        sheet = _move_totals(sheet, name, sheet.shift(name))
    return sheet


def with_saves_as_rolled(character: Character) -> Character:
    """Works hurt scores into the saves and no other total, as an export has them."""
    sheet = sheet_of(character)
    return character.with_sheet(replace(sheet, saves=as_rolled(sheet).saves))


def at_full_scores(edit: Edit, totals: Collection[SheetField]) -> Edit:
    """Takes hurt scores out of these totals, for a file that has worked them in."""
    fields = (CLASS, LEVEL, *SCORE_FIELDS.values(), *totals)
    given = {each.key: text for each in fields if (text := edit.values.get(each.key))}
    if not any("/" in given.get(each.key, "") for each in SCORE_FIELDS.values()):
        return edit
    written = put_values(Character(0, 0, ""), given, fields)
    sheet = sheet_of(written)
    for name in SCORES:
        sheet = _move_totals(sheet, name, -sheet.shift(name))
    return edit.with_values(values_of(written.with_sheet(sheet), totals))


def _move_score(before: Character, name: Score, old: Track, new: Track) -> tuple[Character, str]:
    """Sets a score, with words such as "Agility 13 → 11/13, AC 11 → 10". A new maximum moves the totals."""
    was = sheet_of(before)
    now = _move_totals(was.with_score(name, new), name, modifier(new.max) - modifier(old.max))
    earlier, later = (_totals(as_rolled(each)) for each in (was, now))
    moved = [f"{label} {earlier[label]} → {text}" for label, text in later.items() if text != earlier[label]]
    if as_rolled(was).attacks != as_rolled(now).attacks:
        weapons = "missile attacks" if name == "Agility" else "melee attacks and damage"
        moved.append(f"{weapons} {modifier(new.current) - modifier(old.current):+}")
    return before.with_sheet(now), ", ".join([f"{name} {old.current} → {new.brief}", *moved])


def _totals(sheet: DccSheet) -> dict[str, str]:
    saves = {SAVE_NAMES[kind]: f"{bonus:+}" for kind, bonus in sheet.saves.items()}
    return {"AC": str(sheet.ac), **saves, "spell check": str(sheet.spell_check)}


def _move_totals(sheet: DccSheet, name: Score, by: int) -> DccSheet:
    """Moves all that has a score's modifier in it."""
    if not by:
        return sheet
    if (kind := SAVE_OF.get(name)) and kind in sheet.saves:
        sheet = replace(sheet, saves={**sheet.saves, kind: bounded(sheet.saves[kind] + by)})
    if (check := sheet.spell_check) and sheet.casts_with(name):
        sheet = replace(sheet, spell_check=check._replace(number=bounded(check.number + by)))
    if name == "Strength":
        return replace(sheet, attacks=tuple(w if w.is_missile else w.raised(by, by) for w in sheet.attacks))
    if name == "Agility":
        ac = None if sheet.ac is None else max(0, min(MAX_AC, sheet.ac + by))
        return replace(
            sheet, ac=ac, attacks=tuple(w.raised(by) if w.is_missile else w for w in sheet.attacks)
        )
    return sheet


SCORE_TRACKS: dict[str, ScoreTrack] = {
    name: ScoreTrack(name, field, partial(_score_of, name), partial(change_score, name))
    for name, field in SCORE_FIELDS.items()
}
