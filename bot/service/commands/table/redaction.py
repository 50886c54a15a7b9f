"""What is left of a table's stored values once one person is taken out of them. Nothing here is saved."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import TypeVar

from bot.rules.game.fight import Fight, Table
from bot.rules.game.open_rolls import OpenRoll, Swing
from bot.rules.model.cards import Deck
from bot.rules.model.characters import Character, Party
from bot.rules.model.encounter import Encounter
from bot.rules.model.events import Event, event, without_note
from bot.rules.model.foes import FoeTemplate
from bot.rules.names import key
from bot.rules.play import seating, turns
from bot.rules.play.attacks import without_swings_of_the_gone
from bot.rules.play.marking import without_marks_of_the_gone
from bot.service.questions import CANCEL, QUESTION, Answer, Question
from bot.storage import journal
from bot.storage.documents import Snapshot

R = TypeVar("R", bound=OpenRoll)

SOMEONE = "someone"
NOTHING_LEFT = Event("What happened here was about someone whose data has been erased.")


class Redactor:
    """Takes one person, and the characters that were last theirs, out of one table's values."""

    def __init__(self, user: int, table: Table, versions: Iterable[Character]) -> None:
        """Learns whose each character is from `versions`: undo's, oldest first, and then the party."""
        self.user = user
        self.table = replace(table, gms=self._without_them(table.gms))
        self._last: dict[int, Character] = {}
        self._names: defaultdict[int, set[str]] = defaultdict(set)
        for character in versions:
            self._last[character.id] = character
            self._names[character.id].add(character.name)
        self.erased = {id_ for id_, character in self._last.items() if character.player == user}

    def party(self, party: Party) -> Party:
        return {id_: self._character(each) for id_, each in party.items() if id_ not in self.erased}

    def sent_away(self, party: Party) -> list[Character]:
        """Returns the characters that must sit out, as the person covered for a player who is still away."""
        return [each for each in party.values() if each.id not in self.erased and self._is_sent_away(each)]

    def prepared(self, foe: FoeTemplate) -> FoeTemplate:
        """Returns a prepared foe. An ally that the person was to run is left to the GM."""
        is_theirs = any(key(foe.friend) == key(name) for id_ in self.erased for name in self._names[id_])
        is_taken = any(key(foe.friend) == key(c.name) for c in self._last.values() if c.id not in self.erased)
        return replace(foe, friend="") if is_theirs and not is_taken else foe

    def scene(self, before: Fight) -> Fight:
        """Returns a fight, or what is owed between fights, as it goes on without the person."""
        leaving = {*self.erased, *(character.id for character in self.sent_away(before.party))}
        fight = seating.unseat_characters(replace(before, table=self.table), leaving)
        encounter = replace(
            fight.encounter,
            gm=None if fight.encounter.gm == self.user else fight.encounter.gm,
            totals={id_: totals for id_, totals in fight.encounter.totals.items() if id_ not in self.erased},
        )
        fight = fight.without_owed(
            *(o.id for o in fight.owed if self.erased & {o.target.character, o.asker.character})
        )
        rolls = tuple(filter(None, map(self.roll, fight.rolls)))
        fight = replace(fight, party=self.party(before.party), encounter=encounter, rolls=rolls)
        if fight.seats == before.seats:
            return fight
        fight = without_marks_of_the_gone(without_swings_of_the_gone(fight))
        fight = turns.advance(fight) if encounter.is_in_play else fight
        is_new_turn = fight.encounter.turn != before.encounter.turn
        return fight.without_rolls(
            lambda each: is_new_turn and isinstance(each, Swing) and not each.is_waiting
        )

    def snapshot(self, snapshot: Snapshot, party: Party) -> Snapshot:
        """Returns what undoing a step will now restore. `party` is what it would have restored."""
        encounter = snapshot.encounter or Encounter(Deck(()))
        # It may seat characters that another channel has since removed, even for good.
        gone = {
            id_: self._last.get(id_) or Character(id_, journal.NOBODY, "") for id_ in encounter.characters
        }
        scene = self.scene(Fight(self.table, {**gone, **party}, encounter, snapshot.owed, snapshot.rolls))
        pairs = (
            (before and self._character(before), after and self._character(after))
            for before, after in snapshot.characters
            if not any(each and each.id in self.erased for each in (before, after))
        )
        if settings := snapshot.settings:
            old, new = (replace(each, gms=self._without_them(each.gms)) for each in settings)
            settings = (old, new)
        return replace(
            snapshot,
            encounter=snapshot.encounter and scene.encounter,
            owed=scene.owed,
            characters=tuple((before, after) for before, after in pairs if before != after),
            settings=settings,
            rolls=scene.rolls,
        )

    def roll(self, kept: R) -> R | None:
        """Returns a roll without the person, or None if it was theirs.

        One in their name for a character who is now someone else's passes to that player.
        """
        roll = kept.roll
        if roll.character in self.erased:
            return None
        if roll.player != self.user:
            return kept
        if roll.character is None or roll.private:
            return None
        roller = self._last.get(roll.character)
        return replace(kept, roll=replace(roll, player=roller.player if roller else journal.NOBODY))

    def question(self, question: Question) -> Question | None:
        """Returns someone else's question without the person, or None if it is about them."""
        names = {name for id_ in self.erased for name in self._names[id_]}
        spared = [each.name for each in self._last.values() if each.id not in self.erased]

        def hide(text: str) -> str:
            return _hidden(text, names, spared)

        def relabel(answer: Answer) -> Answer:
            return (
                replace(answer, label=hide(answer.label), detail="")
                if hide(answer.label) != answer.label
                else answer
            )

        # Answers keep their places, which is all that a posted button or menu knows of them.
        answers = tuple(CANCEL if self.user in each.arguments.values() else each for each in question.answers)
        # A form's title says whom it is about. Other questions may quote a step, and are never shown again.
        text = question.text if question.fields else hide(without_note(question.text))
        fields = tuple(replace(line, answers=tuple(map(relabel, line.answers))) for line in question.fields)
        left = replace(question, text=text, answers=tuple(map(relabel, answers)), fields=fields)
        shown = [left.text, *(words for line in left.fields for words in (line.label, line.hint, line.note))]
        is_about_them = any(hide(words) != words for words in shown) or any(
            isinstance(value, str) and value in names and value not in spared
            for value in left.arguments.values()
        )
        return None if is_about_them or str(self.user) in QUESTION.dump(left) else left

    def entry(self, entry: journal.Entry, *, can_be_undone: bool) -> journal.Entry | None:
        """Returns a step without the person, or None if it was theirs and nobody else has a part in it.

        Give it the newest first, so that it learns characters' former names before it meets them.
        """
        is_own = entry.user == self.user
        for told in entry.events:
            for change in told.changes:
                if change.what == "name" and change.before and told.characters[0] in self._last:
                    self._names[told.characters[0]].add(change.before)
        events = tuple(filter(None, (self._event(told, is_own=is_own) for told in entry.events)))
        if is_own and not events and not can_be_undone:
            return None
        return replace(entry, user=journal.ERASED if is_own else entry.user, events=events or (NOTHING_LEFT,))

    def _event(self, told: Event, *, is_own: bool) -> Event | None:
        if is_own and not told.is_quote:
            told = replace(told, text=without_note(told.text))
        erased = self.erased.intersection(told.characters)
        if not erased and self.user not in told.players:
            return told
        others = tuple(id_ for id_ in told.characters if id_ not in erased)
        is_their_change = bool(told.changes) and told.characters[0] in erased
        is_their_sheet = is_their_change and any(change.kind == "sheet" for change in told.changes)
        if (is_own and not others) or is_their_sheet or not self._can_hide_names_in(told):
            return self._bare_change(told)
        names = {f"<@{self.user}>", *(name for id_ in erased for name in self._names[id_])}
        spared = [name for id_ in others for name in self._names[id_]]
        return replace(
            told,
            text=_hidden(told.text, names, spared),
            working=_hidden(told.working, names, spared),
            characters=others,
            players=self._without_them(told.players),
            mentions=self._without_them(told.mentions),
            how=None if is_their_change else told.how,
            changes=() if is_their_change else told.changes,
        )

    def _can_hide_names_in(self, told: Event) -> bool:
        """Finds out whether all that a sentence may call the person or their characters is known."""
        may_hold_display_name = not told.characters and self.user not in told.mentions
        may_be_theirs = self.user in told.players and not self._last.keys() >= set(told.characters)
        if told.is_quote or may_hold_display_name or may_be_theirs:
            return False
        erased = self.erased.intersection(told.characters)
        return all(_hidden(told.text, self._names[id_], ()) != told.text for id_ in erased)

    def _bare_change(self, told: Event) -> Event | None:
        """Returns just the numbers of a change to someone else's character."""
        subject = self._last.get(told.characters[0]) if told.changes else None
        if subject is None or subject.id in self.erased:
            return None
        spent = ", spent" if told.how == "spent" else ""
        text = f"{subject.name}: {', '.join(map(str, told.changes))}{spent}."
        return replace(event(text, subject), how=told.how, changes=told.changes, round=told.round)

    def _character(self, character: Character) -> Character:
        if self._is_sent_away(character):
            character = replace(character, benched=True, is_away=True)
        if character.player == self.user:  # before they handed it on
            character = replace(character, player=self._last[character.id].player)
        return replace(character, cover=None) if character.cover == self.user else character

    def _is_sent_away(self, character: Character) -> bool:
        return character.cover == self.user and not (character.benched or self.table.game.is_dead(character))

    def _without_them(self, people: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(person for person in people if person != self.user)


def _hidden(text: str, names: Collection[str], spared: Iterable[str]) -> str:
    """Puts "someone" for each of the names, except within a spared one: hiding Al leaves Big Al."""
    hidden = {name.casefold() for name in names}
    if not any(name in text.casefold() for name in hidden):
        return text

    def replacement(found: re.Match[str]) -> str:
        if found[0].casefold() not in hidden:
            return found[0]
        return SOMEONE if found.start() else SOMEONE.capitalize()

    longest_first = sorted({*names, *spared}, key=len, reverse=True)
    pattern = rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first))})(?!\w)"
    return re.sub(pattern, replacement, text, flags=re.IGNORECASE)
