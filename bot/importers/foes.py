"""Turning labelled values, from any format, into a foe. Players see its name, so no numbers stay in that."""

import re
from dataclasses import dataclass, field

from bot.importers import boogie_knights
from bot.importers.dcc import customs
from bot.importers.labels import HP_LABEL, OF_ANY_GAME, Labels, read_own_values, unused_labels
from bot.importers.lines import split_line
from bot.importers.text import has_open_bracket, short_name, without_emphasis
from bot.importers.values import Caveat, FoeCaveats, is_blank, only_once, read_score
from bot.rules.game.edits import kept_fields, put_values
from bot.rules.game.fields import Shape, Written
from bot.rules.game.sheet_text import ALLY
from bot.rules.model.foes import MAX_GROUP, FoeTemplate, check_template
from bot.rules.names import listed, quoted, tidy
from bot.rules.refusal import Refusal

MAX_FOES = 200  # far more than a fight seats; reading thousands would hold up every channel
MAX_HEADING = 300
FoeRead = tuple[FoeTemplate, list[Caveat]]
"""A foe, and the caveats on it."""

EXAMPLE = "Orcs x3, Ogre (hp 22)"
SECRET = re.compile(
    rf"""
    (?<![^\W_])
    (?: (?: {HP_LABEL} | ac | hd | armou?r\ class | hit\ dice | atk | dmg )
        [ :=~.]{{0,3}} [+-]?d?[0-9]  # hp 5
      | [0-9]++ \ ? (?: {HP_LABEL} | (?:ac|hd)(?!\ [a-z]) | dmg | damage )\b  # 5 hp
      | atk\b
    )
    | [+-][0-9]++ \ ? (?: melee | ranged | missile | to\ hit | [(,]?\ ?[0-9]*+d[0-9] )  # +2 (1d6
    | (?<=[ (]) [0-9]++d[0-9] | ^[0-9]++d[0-9]++ (?:[+-][0-9]++)? $  # 2d6
    """,
    re.VERBOSE | re.IGNORECASE,
)
_FIGURE = re.compile(
    r"""
    ^(?!00)[-+0-9\ ./()]+$  # 7 (1), but not 007
    | [^\W\d]\ ?[:=]\ ?[+-]?[0-9]  # Pace: 6
    | (?<![^\ (:+])(?-i:d)(?:4|6|8|10|12|20)\b  # Fighting d8
    | [^\W\d]\ [a-z]?[0-9]{1,2} (?: \ +[a-z]?|\ ?/\ ?[a-z]? ) [0-9]{1,2}\b  # Wolf 5 4, Wolf P5/T4
    | \( [a-z]{1,3} \ ?[0-9]{1,2} [,;/]?\ ? [a-z]{1,3} \ ?[0-9]  # (P 5, T 4)
    | (?: [^\W\d]\ [0-9]{1,2}\b [^0-9]{0,30}? ){3}  # Might 8 Magic 9 Fear 2
    """,
    re.VERBOSE | re.IGNORECASE,
)
NUMBERED = re.compile(r"(?<=[^\W\d] )(?:Armou?r|Speed) [0-9]{1,2}(?=$|,| x[0-9]| \()")  # Animated Armor 2
_ONES = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_WORDS = {
    **{word: n for n, word in enumerate(f"{_ONES} seventeen eighteen nineteen".split(), 1)},
    **{word: n * 10 for n, word in enumerate(_TENS.split(), 2)},
    **{"half a dozen": 6, "two dozen": 24, "dozen": 12, "pair of": 2, "trio of": 3, "hundred": 100},
}
_WORD = "|".join(sorted(_WORDS, key=len, reverse=True))
_IN_WORDS = rf"(?:an? |the )?({_WORD})(?:(?<=ty)[- ]({_WORD}))?"
_WORDS_BEFORE = re.compile(rf"{_IN_WORDS}(?: \([0-9]{{1,3}}\))? (?=\w)(?!of )", re.I | re.A)
_WORDS_AFTER = re.compile(rf" ?\({_IN_WORDS}\)", re.I | re.A)
_PLURAL = re.compile(r"(?:[^\Wsu]s|men|mice|folk|kin|children|people|dead|i|ae)\b(?![’'])", re.I)
_COUNT = re.compile(
    r"""
    \ ? [(\[] \ ?[x×]?\ ? (?P<bracketed>[0-9]{1,9}) (?: \ ?x | \ total | \ of\ them )? \ ?[)\]]  # Rats (3)
    | ,? \ [x×]\ ? (?P<after>[0-9]{1,9}) (?= \ \( | $ )  # Rats x3
    | ^ (?P<before>[0-9]{1,3}) (?:\ ?[x×])? [ ]  # 3 rats
    """,
    re.VERBOSE | re.IGNORECASE,
)
_VAGUE_COUNT = re.compile(
    r"""
    \ ?\( (?: up\ to\ [0-9]++ | [0-9]*+d[0-9]++ (?:[+-][0-9]++)?  # (up to 6), (1d6+1)
            | [0-9]++ (?: [-–][0-9]++ | \+ | \ (?:or|per|to)\ [^()]*+ )  # (2-4), (1 per PC)
    ) \)
    | ^ [0-9]*+d[0-9]++ (?:\+[0-9]++)? [ ]  # 1d6 rats
    """,
    re.VERBOSE | re.IGNORECASE,
)
_ALLY = re.compile(r"all(?:y|ies)(?: (?P<whose>of [^()]+))?", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class FoeRoster:
    """The foes that an import found."""

    sheets: tuple[FoeTemplate, ...]
    notes: tuple[str, ...] = ()  # for the GM alone: what was assumed, shortened or left out
    is_doubtful: bool = False  # so the GM sees it before it is saved


@dataclass(slots=True)
class Draft:
    """A foe while it is being read, with what the GM should be told about it."""

    labels: Labels
    name: str = ""
    is_copied: bool = False  # from a stat block, whose faults are not the GM's to retype
    count: int | None = None
    cards: int | None = None
    hit_points: tuple[int, ...] | None = None
    hit_dice: str = ""
    leader: int | None = None  # one member's own hit points
    ally: str = ""  # as the field has it
    dcc: customs.FoeNumbers = field(default_factory=customs.FoeNumbers)
    knight: boogie_knights.FoeDice = field(default_factory=boogie_knights.FoeDice)
    written: list[Written] = field(default_factory=list)  # of the game's own fields
    caveats: FoeCaveats = field(default_factory=FoeCaveats)

    def take(self, text: str) -> bool:
        """Takes the text if it is one of the game's own fields, labelled or not, and says whether it did."""
        lead, entries = split_line(text, self.labels)
        label = entries[0].label if entries and not lead else None
        if label and label.is_games_own and label.shape is not Shape.WORDS:
            self.written += [(entry.label.key, entry.value) for entry in entries]
        elif taker := self.labels.field_taking(text):
            self.written.append((taker.key, taker.check(text) if taker.shape is Shape.WORDS else text))
        else:
            return False
        return True

    def take_ally(self, text: str) -> bool:
        """Takes the text if it is "ally" or "ally of Mira", and says whether it did."""
        if match := _ALLY.fullmatch(text.strip()):
            self.ally = match["whose"] or "yes"
        return bool(match)

    def take_words(self, text: str) -> bool:
        """Takes text with no number if the game has a list for such words, and says whether it did."""
        takers = [] if re.search("[0-9]", text) else [each for each in self.labels.fields if each.takes_words]
        self.written += [(each.key, text) for each in takers[:1]]
        return bool(takers)

    def without_marks(self, title: str) -> str:
        """Takes a word such as "Wild Card" off either end of a block's name."""
        for each in (each for each in self.labels.fields if each.bare and each.shape is Shape.WORDS):
            title = without_emphasis(title)  # whose stars are no mark
            ends = rf"^(?P<first>{each.bare})(?:[:,] |(?<!\w)| )|(?:[ ,-]+|(?!\w))(?P<last>{each.bare})$"
            if (mark := re.search(ends, title, re.I)) and each.check(mark["first"] or mark["last"]):
                self.take(mark["first"] or mark["last"])
                title = title.replace(mark[0], "").strip()
        return title

    def finish(self) -> FoeRead:
        """Returns the checked foe and the notes on it."""
        own = self._read_own_values()
        if not boogie_knights.is_played(self.labels) and self.knight.abilities:
            self.knight = boogie_knights.FoeDice()
            self.caveats.note_omission("the ability dice, which this game does not have.")
        numbers = self.dcc.sheet(self.caveats, is_copied=self.is_copied)
        hit_points = self.hit_points or ()
        count = max(1, len(hit_points) + (self.leader is not None)) if self.count is None else self.count
        if self.leader is not None:
            hit_points = self._with_leader(hit_points, self.leader, count)
        cards = 1 if self.cards is None else self.cards
        foe = check_template(FoeTemplate(self.name, count, hit_points, self.hit_dice, cards))
        foe = put_values(foe.with_sheet(numbers).with_sheet(self.knight.sheet()), own, self.labels.fields)
        foe = ALLY.put(foe, self.ally)
        if missing := self.knight.missing_abilities:
            self.caveats.note(f"d6 for {listed(missing)}.")
        if self.is_copied:
            self._note_what_it_lacks(foe, own)
        return foe, [each._replace(text=f"{foe.name}: {each.text}") for each in self.caveats]

    def _read_own_values(self) -> dict[str, str]:
        """Returns the checked text of the game's own fields, by key. Hit points go into the draft."""
        leave_out = self.caveats.leave_out if self.is_copied else None
        read = read_own_values(self.labels, self.written, leave_out, {})
        fields = {key: each for key, each in kept_fields(self.labels.fields).items() if read.get(key)}
        own = {key: read[key] for key, each in fields.items() if each.is_stored}
        for key in (each.key for each in self.labels.fields if each.is_stored and each.is_fixed):
            if key in own:  # such as Ferocity
                self.cards = only_once("cards", self.cards, int(own[key]))
            elif any(given == key and not is_blank(text) for given, text in self.written):
                own[key] = str(self.cards or 1)  # its number was left out, but it is still a monster
        if unused := unused_labels(self.labels, self.written):
            self.caveats.note(f"left out {listed(unused)}, which nothing here uses.")
        if hit_points := read.pop("hp", "") or read.pop("max hp", ""):
            with self.caveats.or_left_out(f"HP {hit_points}"):
                score = read_score("hit points", hit_points)
                self.hit_points = only_once("hp", self.hit_points, (score.out_of or score.number,))
                if not re.fullmatch("[0-9/]+", hit_points):
                    self.caveats.note(f"took HP {quoted(hit_points)} as {score.out_of or score.number}.")
        for key in filter(self.labels.is_common, read):
            self.caveats.leave_out(f"{key} {read[key]}")
        return own

    def _with_leader(self, stated: tuple[int, ...], leader: int, count: int) -> tuple[int, ...]:
        others = stated * (count - 1) if len(stated) == 1 and count <= MAX_GROUP else stated
        if not others or len(others) != count - 1:
            self.caveats.note_omission(f"the leader, with {leader} hp. Add it as a foe of its own.")
            return stated
        self.caveats.note(f"the leader, with {leader} hp, is #{count} of the {count}.")
        return (*others, leader)

    def _note_what_it_lacks(self, foe: FoeTemplate, own: dict[str, str]) -> None:
        has = self.labels.has
        if has("ac") and self.dcc.init is None and self.dcc.agility is None:
            self.caveats.note("no Init, so Agility is 10.")
        lacks = {
            "AC": has("ac") and self.dcc.ac is None,
            "hit points": has("hp") and not (foe.hit_points or foe.hit_dice),
            "attack": has("attacks") and self.dcc.attacks is None,
            **{f.label: f.key not in own for f in self.labels.fields if f.is_on_foe_form and f.is_stored},
        }
        if any(lacks.values()):
            self.caveats.note(f"found no {listed((what for what in lacks if lacks[what]), 'or')}.")


def check_how_many(foes: int) -> None:
    if foes > MAX_FOES:
        raise Refusal(f"That has over {MAX_FOES} foes. Send only this fight's, with a count for each group.")


def looks_like_numbers(name: str) -> bool:
    """Whether a name holds stats, as "Parry: 5" and "Vigor d8" do, but not "Goblin 2" or "R2-D2"."""
    if _FIGURE.search(name):
        return True
    _, entries = split_line(NUMBERED.sub("", name), OF_ANY_GAME)
    numbers = (entry.label for entry in entries if entry.label.shape is Shape.NUMBER and entry.label.is_kept)
    return any(label.is_games_own and label.field and label.field.of != "characters" for label in numbers)


def read_name_and_count(draft: Draft, heading: str) -> None:
    """Reads a heading's name and count into the draft."""
    for bracket in re.findall(r" ?\([^()]*+\)", heading):
        heading = heading.replace(bracket, "") if draft.take_ally(bracket.strip(" ()")) else heading
    if counts := list(_COUNT.finditer(heading)):
        match = counts[-1]
        heading = heading[: match.start()] + heading[match.end() :]
        count = int(match[match.lastindex or 0])
        if draft.count is None:
            draft.count = count
        elif draft.count != count:
            draft.caveats.note(f"took the count as {draft.count}, though its name says {count}.")
    elif vague := _VAGUE_COUNT.search(heading):
        heading = heading[: vague.start()] + heading[vague.end() :]
        draft.caveats.note(f"{quoted(vague[0].strip(' ()'))} is not one number, so it is not the count.")
    heading = tidy(without_count_in_words(draft, heading))
    public = heading
    if secret := SECRET.search(heading):
        before = heading[: secret.start()]
        public = (before.rpartition("(")[0] if has_open_bracket(before) else before).strip(" ,:-")
        draft.caveats.leave_out(heading[len(public) :])
    if looks_like_numbers(public):
        raise Refusal(f"Players would see {quoted(public)} as this foe's name. Put a name above its numbers.")
    draft.name = short_name(public)
    if draft.name != public:
        draft.caveats.note(f"shortened from {quoted(public)}.")


def count_in_words(name: str) -> tuple[int, str] | None:
    """Returns the count and name in "Five wax soldiers", but None for "Three headed dog"."""
    if match := _WORDS_AFTER.search(name):
        rest = name[: match.start()] + name[match.end() :]
    elif match := _WORDS_BEFORE.match(name):
        rest = name[match.end() :]
        is_common_noun = rest.islower() and not rest.split()[0].endswith("ed")
        if not (is_common_noun or (_PLURAL.search(rest) and match[1].lower() != "one")):
            return None
    else:
        return None
    return _WORDS[match[1].lower()] + _WORDS.get((match[2] or "").lower(), 0), rest


def without_count_in_words(draft: Draft, name: str) -> str:
    found = count_in_words(name)
    if not found or draft.count not in (None, found[0]):
        return name
    draft.count = found[0]
    return found[1]
