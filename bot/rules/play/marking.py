"""Putting marks on, and what they do as turns begin and end."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.rules import dice, names
from bot.rules.dice import Die
from bot.rules.game import adjustments, fighters
from bot.rules.game.combat import Blow
from bot.rules.game.fight import Fight
from bot.rules.model.characters import Character
from bot.rules.model.encounter import Seat
from bot.rules.model.events import Event, event
from bot.rules.model.marks import MAX_IN_A_FIGHT, MAX_MARK, MAX_MARKS, Mark, Ref
from bot.rules.play import wounds
from bot.rules.refusal import Refusal


def all_marks(fight: Fight) -> list[Mark]:
    """Returns the fight's marks, and those that outlast it."""
    return [*fight.encounter.marks, *(mark for c in fight.party.values() for mark in c.marks)]


def on_seat(fight: Fight, seat: Seat) -> list[Mark]:
    lasting = (mark for member in fight.members(seat) for mark in member.marks)
    return [*(mark for mark in fight.encounter.marks if _is_on(mark, seat)), *lasting]


def shown_on(fight: Fight, seat: Seat) -> list[Mark]:
    """Returns a seat's marks, less those of the fallen, which do nothing."""
    return [mark for mark in on_seat(fight, seat) if fighters.standing(fight, mark.bearer)]


def check_text(typed: str) -> str:
    if not 1 <= len(text := names.tidy(typed)) <= MAX_MARK:
        raise Refusal(f"A mark is a word or phrase of 1 to {MAX_MARK} characters. Try stunned, or Bless +1.")
    return text


def read(fight: Fight, mark: Mark) -> Mark:
    """Returns a new mark with all that the table's game makes of its words."""
    game = fight.game
    known = adjustments.find_known(mark.text, game.known_marks)
    labels = (each.label for each in game.fields)
    return replace(
        mark,
        meaning=game.read_mark(mark.text),
        adjustments=adjustments.read_mark(mark.text, game.subjects, game.known_marks, labels),
        ends_as_turn_begins=bool(known and known.ends_as_turn_begins) and mark.rounds is None,
        condition=known.name if known else "",
    )


def worsened(fight: Fight, bearer: Ref, text: str) -> str:
    """Returns the words for a mark, or those of its worse kind for someone who has either already."""
    known = adjustments.find_known(text, fight.game.known_marks)
    worse = next((each for each in fight.game.known_marks if known and each.worsens == known.name), None)
    has_one = worse and (_marks_of(fight, bearer, worse.worsens) or _marks_of(fight, bearer, worse.name))
    return worse.name if worse and has_one else text


def is_boon(fight: Fight, text: str) -> bool:
    """Whether a mark's words give their bearer bonuses, and do nothing else."""
    mark = read(fight, Mark(Ref(), text))
    is_plain = not mark.meaning and not mark.condition
    return is_plain and bool(mark.adjustments) and all(each.amount > 0 for each in mark.adjustments)


def describe_effect(fight: Fight, text: str) -> str:
    """Returns a sentence, to follow another, on what a mark's words will do to the dice."""
    name, found = adjustments.name_in(text), read(fight, Mark(Ref(), text)).adjustments
    if found:
        effect = adjustments.describe(found, fight.game.subjects)
        is_named = names.key(name) not in ("", *names.key(effect).split())  # "AC +4" has no name of its own
        return f" {names.capitalised(name)}: {effect}." if is_named else f" That is {effect}."
    return " Its number is only a reminder, and goes on no roll." if adjustments.has_modifier(text) else ""


def add_mark(fight: Fight, mark: Mark) -> Fight:
    """Reads a mark's words, and puts it on its bearer. The same words again take the old mark's place."""
    mark = read(fight, mark)
    if (known := adjustments.find_known(mark.text, fight.game.known_marks)) and known.worsens:
        fight = remove_marks(fight, _marks_of(fight, mark.bearer, known.worsens))
    same = mark.bearer, names.key(mark.text)
    others = [other for other in fight.encounter.marks if (other.bearer, names.key(other.text)) != same]
    if character := fight.party.get(mark.bearer.character):
        if mark.until != "fight":
            return fight.changed(marks=tuple(others)).with_character(character.with_mark(mark))
        fight = fight.with_character(character.without_mark(mark.text))
    if sum(other.bearer == mark.bearer for other in others) >= MAX_MARKS or len(others) >= MAX_IN_A_FIGHT:
        raise Refusal(
            f"Anyone can have at most {MAX_MARKS} marks, and a fight {MAX_IN_A_FIGHT}. Use /unmark first."
        )
    return fight.changed(marks=(*others, replace(mark, until="fight")))  # a foe goes with its fight


def lift_marks(fight: Fight, marks: Sequence[Mark], how: str) -> Fight:
    if not marks:
        return fight
    return remove_marks(fight, marks).with_events(
        *(mark_event(fight, [m.bearer], f": {m.text} {how}.") for m in marks)
    )


def remove_marks(fight: Fight, marks: Sequence[Mark]) -> Fight:
    for mark in (mark for mark in marks if mark.until != "fight"):
        fight = fight.with_character(fight.party[mark.bearer.character].without_mark(mark.text))
    return fight.changed(marks=tuple(m for m in fight.encounter.marks if m not in marks))


def describe_lifted(fight: Fight) -> list[Event]:
    """Names the characters' marks that end with the fight."""
    whose: dict[str, list[Character]] = {}
    for mark in fight.encounter.marks:
        if (bearer := fight.party.get(mark.bearer.character)) and not fight.game.is_dead(bearer):
            whose.setdefault(mark.text, []).append(bearer)
    each = [f"{text} ({names.listed(c.name for c in bearers)})" for text, bearers in whose.items()]
    everyone = (bearer for bearers in whose.values() for bearer in bearers)
    return [event(f"Lifted with the fight: {names.listed(each, most=30)}.", *everyone)] if each else []


def why_cannot_act(fight: Fight, ref: Ref) -> str:
    """Returns what follows the name of someone who is up but can do nothing, or else nothing."""
    if any(mark.skips and mark.is_running for mark in fight.marks_on(ref)):
        return "has lost this turn to a mark. Lift it with /unmark."
    character = fight.party.get(ref.character)
    return fight.game.why_helpless(character) if character else ""


def turn_begins(fight: Fight, seat: Seat, die: Die) -> Fight:
    ended = [mark for mark in on_seat(fight, seat) if mark.ends_as_turn_begins]
    fight = lift_marks(fight, ended, "has ended")
    fight = _change_marks(
        fight, lambda mark: _is_on(mark, seat), lambda mark: replace(_count_down(mark), is_running=True)
    )
    # The board is reminder enough of one that lasts and does nothing.
    recalled = [mark for mark in on_seat(fight, seat) if mark.until == "fight" or mark.damage or mark.skips]
    for bearer in dict.fromkeys(mark.bearer for mark in recalled):
        marks = [mark for mark in recalled if mark.bearer == bearer]
        if fighters.standing(fight, bearer):
            fight = fight.with_events(mark_event(fight, [bearer], f": {', '.join(map(_reminder, marks))}."))
        for mark in (mark for mark in marks if mark.damage):
            points = max(1, dice.throw(dice.read_pool(mark.damage), die).total)
            for each in fighters.standing(fight, bearer):
                opening = f"{each.name} took {points} damage ({mark.text}): "
                fight = wounds.wound(fight, each, -points, mark.track, opening, blow=Blow(ignores_armor=True))
    return fight


def turn_ends(fight: Fight, seat: Seat) -> Fight:
    fight = lift_marks(fight, [mark for mark in on_seat(fight, seat) if mark.rounds == 0], "has ended")
    return _change_marks(fight, lambda mark: _is_on(mark, seat), lambda mark: replace(mark, is_running=False))


def round_ends(fight: Fight) -> Fight:
    """Counts a round off the marks of those who had no turn in it."""
    started = [seat for seat in fight.seats if seat.has_started]
    fight = _change_marks(fight, lambda mark: not any(_is_on(mark, seat) for seat in started), _count_down)
    return lift_marks(fight, [mark for mark in fight.encounter.marks if mark.rounds == 0], "has ended")


def without_marks_of_the_gone(fight: Fight) -> Fight:
    marks = tuple(mark for mark in fight.encounter.marks if fighters.is_there(fight, mark.bearer))
    return fight if marks == fight.encounter.marks else fight.changed(marks=marks)


def mark_event(fight: Fight, bearers: Sequence[Ref], rest: str) -> Event:
    characters = [fight.party[ref.character] for ref in bearers if ref.character]
    return event(f"{names.listed(fighters.name_of(fight, ref) for ref in bearers)}{rest}", *characters)


def _marks_of(fight: Fight, bearer: Ref, condition: str) -> list[Mark]:
    return [mark for mark in fight.marks_on(bearer) if (mark.bearer, mark.condition) == (bearer, condition)]


def _is_on(mark: Mark, seat: Seat) -> bool:
    bearer = mark.bearer
    return bearer.character in seat.characters if bearer.character else bearer.seat == seat.head


def _change_marks(fight: Fight, is_wanted: Callable[[Mark], bool], change: Callable[[Mark], Mark]) -> Fight:
    marks = tuple(change(mark) if is_wanted(mark) else mark for mark in fight.encounter.marks)
    return fight.changed(marks=marks) if marks else fight


def _count_down(mark: Mark) -> Mark:
    return replace(mark, rounds=mark.rounds - 1) if mark.rounds else mark


def _reminder(mark: Mark) -> str:
    if mark.rounds is None:
        return mark.text
    return f"{mark.text} ({f'{mark.rounds} more after this turn' if mark.rounds else 'last turn'})"
