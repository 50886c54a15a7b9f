"""Scores that are hurt, burned or lost for good, and the rest that brings them back."""

from dataclasses import replace
from functools import partial

from bot.games.dcc import luck
from bot.games.dcc.fields import NUMBERS, SAVE_FIELDS, SCORE_FIELDS
from bot.games.dcc.sheet import SAVE_NAMES, SAVE_OF, SCORES, Score, modifier, sheet_of
from bot.rules.game.combat import ScoreTrack
from bot.rules.game.edits import Edit
from bot.rules.game.parts import Part
from bot.rules.model.characters import Character
from bot.rules.model.events import Event, change, changes
from bot.rules.model.holders import HP, Track
from bot.rules.model.house_rules import HouseRules


class Scores(Part):
    fields = NUMBERS

    def sheet(self, character: Character) -> list[tuple[str, ...]]:
        sheet = sheet_of(character)
        if not sheet.scores.keys() - {"Agility"} and not _hurt_scores(character):
            return []
        given = {name: track for name in SCORES if (track := sheet.score(name))}
        return [("Scores", *(f"{name} {t.brief} ({modifier(t.current):+})" for name, t in given.items()))]

    def is_implied_by(self, edit: Edit) -> bool:
        return any(edit.values.get(field.key) for field in self.fields)

    def after_edit(self, before: Character, edit: Edit, after: Character) -> Character:
        """Keeps what was lost where a lone number gives a new maximum. A save that is not given follows."""
        sheet = sheet_of(after)
        for name, field in SCORE_FIELDS.items():
            if (text := edit.values.get(field.key)) and (written := sheet.score(name)):
                old = sheet_of(before).score(name)
                lost = old.max - old.current if old and "/" not in text else 0
                new = Track(max(0, written.current - lost), written.max)
                has_save = name in SAVE_OF and SAVE_FIELDS[SAVE_OF[name]].key in edit.values
                basis = written if has_save else old or new
                sheet = sheet.with_score(name, new).with_save_moved(name, basis.current, new.current)
        return after.with_sheet(sheet)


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
    return after, words if track.changed(by).current else f"{words}; the book says what 0 means"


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


def _move_score(before: Character, name: Score, old: Track, new: Track) -> tuple[Character, str]:
    """Sets a score and moves its save, with words such as "Agility 13 → 11/13, Reflex +2 → +1"."""
    was = sheet_of(before)
    now = was.with_score(name, new).with_save_moved(name, old.current, new.current)
    words = f"{name} {old.current} → {new.brief}"
    if now.saves != was.saves:
        kind = SAVE_OF[name]
        words += f", {SAVE_NAMES[kind]} {was.saves[kind]:+} → {now.saves[kind]:+}"
    return before.with_sheet(now), words


SCORE_TRACKS: dict[str, ScoreTrack] = {
    name: ScoreTrack(name, field, partial(_score_of, name), partial(change_score, name))
    for name, field in SCORE_FIELDS.items()
}
