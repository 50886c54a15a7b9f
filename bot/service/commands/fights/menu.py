"""The Menu: what players would type commands for, where only whoever installed Highcard has commands."""

from typing import Literal

from bot.rules.game import fighters
from bot.rules.model.marks import Ref
from bot.rules.refusal import Refusal
from bot.service.commands.attacks import attacks, hit_points
from bot.service.commands.common import targets, who
from bot.service.commands.fights import fights, looking, marks, seats, undo
from bot.service.commands.party import characters, counters, imports, owners
from bot.service.commands.rolls import rolls
from bot.service.commands.table import erasure, exports, history, tables
from bot.service.outcome import MENU
from bot.service.questions import CANCEL, MAX_ANSWERS, Answer, Ask, Field, Question
from bot.service.registry import ANYONE, IN_MENU, OWNER, Section, button, command, name_of, perform
from bot.service.step import Step

_SECTIONS: dict[Section, str] = {"play": "In play", "characters": "My characters", "table": "The table"}


@button(MENU.action)
@command(may=ANYONE, only_looks=True, works_anywhere=True)
def show(step: Step, *, section: Section | None = None) -> None:
    """Offers the sections, or one of them. Erasing is offered even where play is not allowed."""
    erase = Answer("Erase my data", instead=name_of(erasure.forget_me), is_grave=True)
    help_ = Answer("Help", instead=name_of(tables.explain))
    if not (step.maybe_table and step.is_open_here):
        raise Ask(Question("There is no game to play here just now.", (help_, erase)))
    if section is None:
        sections = (Answer(f"{title}…", {"section": key}) for key, title in _SECTIONS.items())
        raise Ask(Question("What would you like to do?", (*sections, help_, erase)))
    usual = {"play": _in_play, "characters": _for_characters, "table": _for_the_table}[section](step)
    of_game = (each for each in IN_MENU if each.section == section and each.part in step.scene.shown.parts)
    answers = (*usual, *(each.answer for each in of_game), Answer("Back", {"section": None}))
    raise Ask(Question(_SECTIONS[section], answers))


def _in_play(step: Step) -> list[Answer]:
    has_numbers = not step.table.rules.cards_only
    is_dealt = step.encounter is not None and not step.encounter.is_lobby
    can_attack = has_numbers and is_dealt and bool(step.game.attack_rules)
    offered = (
        (has_numbers, Answer("Roll", instead=name_of(rolls.by_form))),
        (can_attack, Answer("Attack", instead=name_of(attacks.attack))),
        (has_numbers, Answer("Damage or heal", instead=name_of(change_hit_points))),
        (True, Answer("Mark or unmark", instead=name_of(change_marks))),
        (step.encounter is not None, Answer("Leave the fight", instead=name_of(seats.leave))),
        (True, Answer("Undo", instead=name_of(undo.undo))),
    )
    return [answer for applies, answer in offered if applies]


def _for_characters(step: Step) -> list[Answer]:
    new = [
        Answer("New character", instead=name_of(seats.join_with)),
        Answer("Import", instead=name_of(imports.paste)),
    ]
    if not (own := who.characters_of(step, step.call.user)):
        return new
    is_away = any(each.is_away or each.cover for each in own)
    return [
        Answer("Sheet", instead=name_of(characters.show)),
        Answer("Count", instead=name_of(change_counter)),
        *new,
        Answer("I am back" if is_away else "I am away", instead=name_of(owners.away)),
        Answer("Name a cover", instead=name_of(name_cover)),
        Answer("Remove one", instead=name_of(remove_character), is_grave=True),
    ]


def _for_the_table(step: Step) -> list[Answer]:
    return [
        *([Answer("Board", instead=name_of(fights.show_board))] if step.encounter else []),
        Answer("Party", instead=name_of(characters.show_party)),
        Answer("History", instead=name_of(history.show)),
        Answer("Deck", instead=name_of(looking.show_deck)),
        Answer("House rules", instead=name_of(tables.show)),
        Answer("Export", instead=name_of(exports.export)),
    ]


@command(may=OWNER)
def change_hit_points(
    step: Step,
    *,
    name: list[Ref] | None = None,
    deed: Literal["damage", "heal"] = "damage",
    amount: str = "",
    track: str | None = None,
) -> None:
    if name is None:
        deeds = (Answer("Damage", {"deed": "damage"}), Answer("Healing", {"deed": "heal"}))
        fields = (
            _whom(step),
            Field("deed", "What", value="0", answers=deeds),
            Field("amount", "How much", hint="A number, or dice"),
            *hit_points.track_menu(step),
        )
        raise Ask(Question("Damage or heal", fields=fields))
    change = hit_points.damage if deed == "damage" else hit_points.heal
    change(step, name=name, amount=amount, track=track)


@command(may=OWNER)
def change_marks(
    step: Step,
    *,
    name: list[Ref] | None = None,
    what: str = "",
    rounds: int | None = None,
    lifts: bool = False,
) -> None:
    if name is None:
        fields = (
            _whom(step),
            Field("what", "Mark", hint="stunned, Bless +1"),
            Field("rounds", "Rounds", "number", hint="Empty: until it is lifted", is_required=False),
            Field("lifts", "Lift this mark instead", "yes or no"),
        )
        raise Ask(Question("Mark or unmark", fields=fields))
    if lifts:
        marks.unmark(step, name=name, what=what)
    else:  # as a command of its own, since the answers to its questions are no arguments of this one
        perform(step, name_of(marks.mark), {"name": name, "what": what, "rounds": rounds})


def _whom(step: Step) -> Field:
    """Returns a form's menu of those whom the caller may hurt or heal, with their own character chosen."""
    own = [Ref(each.id) for each in who.at_hand(step)]
    refs = dict.fromkeys([*own, *targets.party(step), *fighters.side(step.scene, of_foes=True)])
    everyone = targets.fighters_of(step, list(refs))
    allowed = [each for each in everyone if who.may_hurt_or_heal(step, each)]
    if not allowed:
        raise Refusal("You have no character here. Make one under My characters.")
    return targets.menu(step.scene, "name", "Who", allowed, own if len(own) == 1 else [])


@command(may=OWNER)
def change_counter(step: Step, *, character: int | None = None, what: str = "", by: str = "") -> None:
    keeper = who.own_character(step, character)
    if not what:
        hint = ", ".join(each.name for each in keeper.own_counters) or "Arrows, Gold, XP"
        fields = (Field("what", "What", hint=hint), Field("by", "By how much", hint="3, -1, or dice"))
        raise Ask(Question(f"Count: {keeper.name}", fields=fields), {"character": keeper.id})
    counters.count(step, what=what, who=keeper.id, by=by)


@command(may=OWNER)
def name_cover(step: Step, *, cover: int | None = None) -> None:
    if cover is None:
        raise Ask(Question("Name a cover", fields=(Field("cover", "Who plays for you", "person"),)))
    perform(step, name_of(owners.away), {"cover": cover})  # as it has a question of its own


@command(may=OWNER)
def remove_character(step: Step) -> None:
    remove = name_of(characters.remove_all)
    own = who.characters_of(step, step.call.user)[: MAX_ANSWERS - 1]
    answers = (Answer(each.name, {"characters": [each.id]}, instead=remove, is_grave=True) for each in own)
    raise Ask(Question("Remove whom?", (*answers, CANCEL)))
