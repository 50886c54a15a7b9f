"""Showing an import in private before it is saved. Until then it is only in the open question."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, TypeVar

from pydantic_core import to_jsonable_python

from bot.games import GAMES, fields_for
from bot.importers.characters import Roster, check_edit
from bot.importers.foes import FoeRoster
from bot.rules import names
from bot.rules.game import sheet_text
from bot.rules.game.edits import Edit
from bot.rules.game.game import Game
from bot.rules.model.foes import FoeTemplate
from bot.rules.refusal import Refusal
from bot.service.commands.common.sheet_forms import Boxes, boxes_for, text_in
from bot.service.questions import CANCEL, Answer, Ask, Question
from bot.service.registry import ANYONE, COMMANDS, command, name_of, perform
from bot.service.step import Step

R = TypeVar("R", Roster, FoeRoster)
Choice = Literal["look", "fix", "save"]

_PAGE = 1700  # as Discord counts, which leaves room for a heading
_LONGEST_LINE = 700


@dataclass(frozen=True, slots=True)
class Waiting:
    """The command that will save an import, which takes it as `roster`."""

    command: str
    arguments: Mapping[str, Any]
    game: str  # whose words the sheets are in
    played: str  # the table's game, for which they were read


@dataclass(slots=True)
class _Page:
    lines: list[str]
    start: int  # the span of the sheets that it shows
    end: int


def check_first(step: Step, roster: Roster | FoeRoster, then: Callable[..., None], **arguments: Any) -> None:
    """Stops to show an import that is in doubt. Once it looks right, `then` is run with it."""
    if roster.is_doubtful:
        game = roster.game if isinstance(roster, Roster) and roster.game in GAMES else None
        waiting = Waiting(name_of(then), to_jsonable_python(arguments), game or step.game.key, step.game.key)
        raise _ask(step, roster, waiting, 0)


@command(may=ANYONE)
def of_characters(
    step: Step,
    *,
    roster: Roster,
    waiting: Waiting,
    page: int,
    asked: int,
    choice: Choice = "look",
    boxes: Boxes | None = None,
) -> None:
    _carry_on(step, roster, waiting, page, asked, choice, boxes)


@command(may=ANYONE)
def of_foes(
    step: Step,
    *,
    roster: FoeRoster,
    waiting: Waiting,
    page: int,
    asked: int,
    choice: Choice = "look",
    boxes: Boxes | None = None,
) -> None:
    _carry_on(step, roster, waiting, page, asked, choice, boxes)


def _carry_on(
    step: Step, roster: R, waiting: Waiting, page: int, asked: int, choice: Choice, boxes: Boxes | None
) -> None:
    if not step.needs_game and step.game.key != waiting.played:
        raise Refusal(
            f"This table now plays {step.game.title}, and that was read for another game. "
            "Nothing was saved; import it again."
        )
    if choice == "save":  # the command checks again who may run it
        arguments = COMMANDS[waiting.command].revive({**waiting.arguments, "roster": roster})
        perform(step, waiting.command, {**arguments, "roster": replace(roster, is_doubtful=False)})
        return
    game = _game(step, waiting)
    if choice == "fix":
        shown = _pages(roster, game)[page]
        if boxes is None:
            text = "\n\n".join(_text(each, game) for each in roster.sheets[shown.start : shown.end])
            raise Ask(Question("Fix the import", fields=tuple(boxes_for(text, "As I read it")), over=asked))
        roster = _fixed(roster, shown, text_in(boxes), game)
    raise _ask(step, roster, waiting, page)


def _game(step: Step, waiting: Waiting) -> Game:
    return step.game if step.maybe_table and step.game.key == waiting.game else GAMES[waiting.game]


def _ask(step: Step, roster: Roster | FoeRoster, waiting: Waiting, page: int) -> Ask:
    pages = _pages(roster, _game(step, waiting))
    page = min(page, len(pages) - 1)
    is_party = isinstance(roster, Roster)
    what = names.counted(len(roster.sheets), "character" if is_party else "foe")
    place = f" Page {page + 1} of {len(pages)}; one tap saves them all." if len(pages) > 1 else ""
    answers = (
        Answer("Looks right", {"choice": "save"}, is_main=True),
        Answer("Fix", {"choice": "fix"}),
        CANCEL,
        *([Answer("Previous", {"page": page - 1})] if page else []),
        *([Answer("Next", {"page": page + 1})] if page + 1 < len(pages) else []),
    )
    text = "\n".join([f"I read {what}. Nothing is saved yet.{place}", *pages[page].lines])
    question = Question(text, answers, command=name_of(of_characters if is_party else of_foes))
    return Ask(question, {"roster": roster, "waiting": waiting, "page": page, "asked": step.call.id})


def _pages(roster: Roster | FoeRoster, game: Game) -> list[_Page]:
    """Parts the sheets into pages. The notes come last if all fits on one, and otherwise first."""
    notes = [(0, [line]) for line in ("", *roster.notes)] if roster.notes else []
    read: Sequence[Edit | FoeTemplate] = roster.sheets
    sheets = [(at, ["", *_outline(_text(each, game))]) for at, each in enumerate(read)]
    pages = _packed([*sheets, *notes])
    return pages if len(pages) == 1 else _packed([*notes, *sheets])


def _packed(blocks: Sequence[tuple[int, list[str]]]) -> list[_Page]:
    """Fills pages with each sheet's lines. Only a sheet that is longer than a page is parted."""
    pages = [_Page([], 0, 1)]
    for at, block in blocks:
        lines = [names.shortened(line, _LONGEST_LINE) for line in block]
        for piece in [lines] if _size(lines) <= _PAGE else ([line] for line in lines):
            if _size([*pages[-1].lines, *piece]) > _PAGE:
                pages.append(_Page([], at, at))
            pages[-1].lines += piece
            pages[-1].end = max(pages[-1].end, at + 1)
    return pages


def _size(lines: Sequence[str]) -> int:
    """Returns the most room that lines can take, as a sign may need escaping or count twice."""
    return sum(len(line) + 2 + len(re.findall(r"[^\w ,]|[_\U00010000-\U0010ffff]", line)) for line in lines)


def _outline(text: str) -> list[str]:
    """Returns a sheet's text in few lines: its name, its numbers, and a line for each list."""
    name, *lines = re.sub(r"\n- ", ", ", text.replace(":\n- ", ":\t")).splitlines()
    lines = [line for line in lines if line != "Count: 1"]
    lists = next((at for at, line in enumerate(lines) if "\t" in line or line == "Note:"), len(lines))
    numbers = " · ".join(line.replace(": ", " ", 1) for line in lines[:lists] if not line.endswith(":"))
    rest = (line.replace("\t", " ") for line in lines[lists:] if not line.endswith(":"))
    return list(filter(None, (f"▸ {name.removeprefix('Name:').strip() or 'No name'}", numbers, *rest)))


def _text(sheet: Edit | FoeTemplate, game: Game) -> str:
    """Returns a sheet as Edit would open it, with a line to fill in for each main field that it lacks."""
    if isinstance(sheet, FoeTemplate):
        return sheet_text.write_foes([sheet], game)
    empty = {each.key: "" for each in game.character_fields if each.option and each.place}
    text = sheet_text.write_text(replace(sheet, values=empty | dict(sheet.values)), fields_for(game))
    return text if sheet.name else f"Name:\n{text}"


def _fixed(roster: R, page: _Page, typed: str, game: Game) -> R:
    """Returns the import with the typed sheets in place of the page's."""
    old = roster.sheets[page.start : page.end]
    sheets = list(roster.sheets)
    if isinstance(roster, FoeRoster):
        sheets[page.start : page.end] = sheet_text.read_foes(typed, game, old)
    else:
        sheets[page.start : page.end] = _read_characters(typed, game, old)
        _check_names(sheets)
    notes = () if old == roster.sheets else roster.notes  # those on what was fixed no longer hold
    roster = replace(roster, sheets=tuple(sheets), notes=notes)
    if not roster.sheets:
        raise Refusal("That leaves nothing to import. Put a sheet back, or press Cancel.")
    return roster


def _check_names(sheets: Sequence[Edit | FoeTemplate]) -> None:
    taken = set()
    for name in (each.name for each in sheets if each.name):
        if names.key(name) in taken:
            raise Refusal(f"Two sheets are named {names.quoted(name)}. Rename or remove one.")
        taken.add(names.key(name))


def _read_characters(typed: str, game: Game, before: Sequence[Edit]) -> list[Edit]:
    """Reads sheets. One that was there `before` keeps what its text does not show, such as its player."""
    read = [sheet_text.read_text(each, fields_for(game)) for each in sheet_text.split_sheets(typed)]
    by_name, sheets = {each.name: each for each in before if each.name}, []
    for at, new in enumerate(read):
        old = by_name.get(new.name or "", before[at] if len(read) == len(before) else Edit())
        values = {key: text for key, text in new.values.items() if text or old.values.get(key) == ""}
        sheets.append(replace(old, name=new.name, occupation=new.occupation, values=values))
        check_edit(sheets[-1], game)
    return sheets
