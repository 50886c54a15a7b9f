"""What a character keeps in any game: counters of their own, such as XP or arrows, and one note."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from bot.rules.game.actors import Actor
from bot.rules.game.fields import NONE, Known, Place, Shape, SheetField, Written, items_of
from bot.rules.model.characters import MAX_NOTE, Character
from bot.rules.model.events import counter_fact
from bot.rules.model.holders import MAX_COUNT, REFILLS, C, Counter, H, HasCounters, Holder
from bot.rules.names import clean_name, quoted, tidy
from bot.rules.refusal import Refusal, within

XP = "XP"

_COINS = {"gp": "gold", "sp": "silver", "cp": "copper"}
_LEADING_NUMBER = re.compile(
    r"[0-9]{1,3}(?:,[0-9]{3}){1,2}|[0-9]{1,9}+(?![.,][0-9]*[1-9])"
)  # of 1,200, or of 12/50
_PRICE = re.compile(
    rf"(?P<number>{_LEADING_NUMBER.pattern}) ?(?P<coin>[csg]p|gold|silver|copper)\b(?: pieces?)?",
    re.IGNORECASE,
)
_COUNTER = re.compile(
    r"""
    (?P<name> .{1,60}? ) :? \  # Rage
    (?: none | (?P<number> [0-9]{1,9} ) (?: \ ?/\ ? (?P<most> [0-9]{1,9} ) )? )  # 2/3
    (?: \ \( (?:refills\ )? (?:each\ )? (?:game\ )? (?P<refills> fight|rest|night ) \) )?  # (each rest)
    """,
    re.VERBOSE | re.IGNORECASE,
)


def counter_named(holder: HasCounters, name: str) -> Counter:
    """Returns the holder's own counter of that name, or a new one."""
    name = clean_name(name)
    if re.search(r"[,;:()\[\]]", name):
        raise Refusal(f"A counter's name has no commas, colons or brackets. Reword {quoted(name)}.")
    return holder.own_counter(name) or Counter(name, most=MAX_COUNT)


def with_limits(counter: Counter, most: int | None, refills: str | None) -> Counter:
    """Returns the counter with whichever of these is given. A maximum of 0, or "never", takes one away."""
    if most is not None:
        counter = replace(counter, most=within("A counter's maximum", most, 0, MAX_COUNT) or MAX_COUNT)
        counter = counter if counter.has_maximum else replace(counter, refills=None)
    if refills is not None:
        counter = replace(counter, refills=next((each for each in REFILLS if each == refills.lower()), None))
    if counter.refills and not counter.has_maximum:
        raise Refusal(f"{counter.name} needs a maximum to refill to. Give it one.")
    return counter


def counter_text(counter: Counter, holder: HasCounters) -> str:
    return f"{counter.name} {counter_fact(counter, holder).text}"


def format_counters(holder: HasCounters) -> str:
    return ", ".join(counter_text(each, holder) for each in holder.own_counters)


def with_counters(holder: C, text: str) -> C:
    """Sets the counters that the text lists, and leaves the others. One that is "none" goes."""
    for item in map(tidy, items_of(text)):
        if not (match := _COUNTER.fullmatch(item)):
            raise Refusal(f"I can't read {quoted(item)} as a counter. Write it like XP 12, or Arrows 8/20.")
        counter = counter_named(holder, match["name"])
        if match["number"] is None:
            holder = holder.without_counter(counter)
            continue
        counter = with_limits(counter, int(match["most"]) if match["most"] else None, match["refills"])
        holder = holder.with_counter(counter, within(counter.name, int(match["number"]), 0, counter.most))
    return holder


class _Counters(Place):
    def get(self, holder: Holder) -> str:
        return format_counters(holder)

    def put(self, holder: H, text: str) -> H:
        for counter in () if text else holder.own_counters:
            holder = holder.without_counter(counter)
        return with_counters(holder, text)

    def rebased(self, shown: str, typed: str, now: str) -> str:
        """Moves each counter by as much as was typed, from where it stands now."""
        old, new, holder = (with_counters(HasCounters(), text) for text in (shown, typed, now))
        for counter in old.own_counters:
            holder = holder if new.own_counter(counter.name) else holder.without_counter(counter)
        for counter in new.own_counters:
            was, current = old.own_counter(counter.name), holder.own_counter(counter.name)
            if was != counter or counter.of(old) != counter.of(new):
                since = current.of(holder) - was.of(old) if was and current else 0
                holder = holder.with_counter(counter, counter.of(new) + since)
        return format_counters(holder)


def _check_counters(text: str) -> str:
    items = [] if text.strip().lower() in NONE else [tidy(item) for item in items_of(text)]
    checked = format_counters(with_counters(HasCounters(), text)) if items else ""
    removals = [item for item in items if item.lower().endswith(" none")]
    return ", ".join(filter(None, (*removals, checked)))


class _Note(Place):
    """Adds lines to the note, so that neither an option nor a file can wipe it unasked."""

    def get(self, holder: Holder) -> str:
        return holder.note if isinstance(holder, Character) else ""

    def put(self, holder: H, text: str) -> H:
        assert isinstance(holder, Character)
        old = holder.note.splitlines() if text else []
        return replace(
            holder, note=_note_of([*old, *(line for line in text.splitlines() if line not in old)])
        )


def _note_of(lines: Iterable[str]) -> str:
    if len(note := "\n".join(map(tidy, lines)).strip()) > MAX_NOTE:
        raise Refusal(f"That makes a note of {len(note):,} characters. Keep it to {MAX_NOTE:,}.")
    return note


def _check_note(text: str) -> str:
    return "" if text.strip().lower() in NONE else _note_of(text.splitlines())


COUNTERS = SheetField(
    "counters", "Counters", _check_counters, "counter", Shape.LIST, place=_Counters(), said_as=None
)
NOTE = SheetField("note", "Note", _check_note, shape=Shape.PROSE, place=_Note(), said_as=None, heading=None)
BELONGINGS = (COUNTERS, NOTE)


def _counted(name: str, spellings: str, foundry: Callable[[Actor], str]) -> SheetField:
    """Declares a label whose number is kept as a counter."""

    def gives(text: str, known: Known) -> list[Written]:
        number = _LEADING_NUMBER.match(text)
        if number is None:
            return [(COUNTERS.key, f"{name} {text}")]
        _, _, rest = text[number.end() :].partition(", ")  # as in "rope, 5 gp, 3 torches"
        return [(COUNTERS.key, f"{name} {number[0].replace(',', '')}"), *noted("Also", rest)]

    return SheetField(name.lower(), name, spellings=spellings, gives=gives, foundry=foundry)


def _coin(name: str) -> SheetField:
    return _counted(name, f"{_COINS[name]} pieces", lambda actor: actor.at(f"currency.{name}").lstrip("0"))


def _funds(text: str, known: Known) -> Iterator[Written]:
    """Yields the coins as counters, and anything else for the note."""
    text, totals = _as_priced(text), dict[str, int]()
    for found in _PRICE.finditer(text):
        coin = next(name for name, metal in _COINS.items() if found["coin"].lower() in (name, metal))
        totals[coin] = totals.get(coin, 0) + int(found["number"].replace(",", ""))
    if re.search(r"\w", _PRICE.sub("", text).replace(" and ", "")):
        yield NOTE.key, f"Funds: {text}"
    else:
        yield from ((COUNTERS.key, f"{coin} {number}") for coin, number in totals.items())


def noted(label: str, text: str) -> list[Written]:
    """Returns a labelled line for the note, if there is anything to say."""
    words = ", ".join(filter(None, (tidy(line).strip(",;") for line in _as_priced(text).splitlines())))
    return [(NOTE.key, f"{label}: {words}")] if words and words.lower() not in NONE else []


def _as_priced(text: str) -> str:
    """Turns "gp 10" back into "10 gp", as the reader of a line puts every label before its number."""
    return re.sub(r"\b(?<![0-9] )([csg]p) ([0-9]+)\b", r"\2 \1", text, flags=re.IGNORECASE)


def _in_note(
    key: str, label: str, spellings: str, foundry: Callable[[Actor], str] | None, shape: Shape = Shape.LIST
) -> SheetField:
    """Declares a label whose words are kept in the note."""
    return SheetField(
        key,
        label,
        spellings=spellings,
        shape=shape,
        gives=lambda text, _: noted(label, text),
        foundry=foundry,
    )


def _alignment(actor: Actor) -> str:
    return {"l": "Lawful", "n": "Neutral", "c": "Chaotic"}.get(actor.at("details.alignment"), "")


def _equipment(actor: Actor) -> str:
    counted = (
        (item.name, item.at("quantity")) for item in actor.items("equipment", "gear", "ammunition", "armor")
    )
    return "\n".join(name if number in ("", "1") else f"{name} ×{number}" for name, number in counted)


ALIGNMENT = _in_note("alignment", "Alignment", "align", _alignment, Shape.WORDS)
EQUIPMENT = _in_note(
    "equipment",
    "Equipment",
    "gear, inventory, items, possessions, trade good, trade goods, equipment 2, equipment 3",
    _equipment,
)
# What other people's sheets call the things that go into counters and the note.
ON_OTHER_SHEETS = (
    _counted(
        XP, "exp, experience, experience points", lambda actor: actor.at("details.xp.value").lstrip("0")
    ),
    *map(_coin, _COINS),
    SheetField(
        "funds",
        "Funds",
        spellings="starting funds, money, coins, wealth, current wealth, treasure",
        shape=Shape.LIST,
        gives=_funds,
    ),
    ALIGNMENT,
    EQUIPMENT,
    _in_note("spoken", "Languages", "languages known", lambda actor: actor.at("details.languages")),
    _in_note(
        "lucky sign",
        "Lucky sign",
        "luck sign, lucky roll, birth augur, birth sign, augur",
        lambda actor: actor.at("details.birthaugur"),
    ),
)
