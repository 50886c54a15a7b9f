"""Going up a level, and a funnel: one card for each player, and promoting those who lived."""

from bot.games import with_typed
from bot.games.dcc.adventurers import CLASSES, is_peasant, needs_class
from bot.games.dcc.burning import LUCK
from bot.games.dcc.experience import is_due_a_level
from bot.games.dcc.sheet import MAX_LEVEL, sheet_of
from bot.rules.game.edits import Edit
from bot.rules.game.game import Typed
from bot.rules.model.characters import Character
from bot.rules.model.holders import HP
from bot.rules.refusal import Refusal
from bot.service.commands.common import who
from bot.service.commands.common.characters import change_character, known_of
from bot.service.commands.common.tables import require_part
from bot.service.commands.party.characters import as_typed
from bot.service.commands.table import tables
from bot.service.questions import Answer, Ask, Field, Question
from bot.service.registry import OWNER, button, command, gm, in_menu, name_of
from bot.service.step import Step


@button("card-each")
@command(may=gm("set house rules"))
def card_each(step: Step) -> None:
    if step.table.rules.cards == "per player":
        raise Refusal("Each player already has one card. /table rules changes that back.")
    tables.set_rules(step, changes={"cards": "per player"})


@in_menu("Level up", "characters", LUCK)
@command(may=OWNER)
def level_up(
    step: Step, *, character: str | int | None = None, class_name: str | None = None, hp: int | None = None
) -> None:
    if who.is_keyword(step, character, who.PARTY):
        step.require_gm("level up the whole party")
        if class_name or hp:
            raise Refusal(
                "A class and hit points are each character's own. Leave them out, or name one character."
            )
        risers = who.character_or_party(step, character)
    else:
        risers = [who.require_living(step, who.kept_character(step, character))]
    risers = [riser for riser in risers if sheet_of(riser).level < MAX_LEVEL and not step.game.is_down(riser)]
    if not risers:
        raise Refusal(
            f"Whoever is down, dead or at level {MAX_LEVEL} can't go up a level. See /character list."
        )
    risen = []
    for riser in risers:
        # The party's level-up has already brought them here, and left the class to their player.
        is_there = bool(class_name) and needs_class(riser)
        typed = _typed(sheet_of(riser).level + (not is_there), class_name, hp)
        risen.append(change_character(step, riser, with_typed(Edit(), typed, step.game), "levelled"))
        if is_there:
            step.reply.private_lines.append(
                f"{riser.name} had no class, so takes it at level 1. Level up again for 2."
            )
    step.reply.buttons += step.game.offers_for(risen, "level-up")


@button("level-up")
@command(may=OWNER)
def level_up_for_xp(step: Step, *, character: int | None = None) -> None:
    """Raises someone who has the XP for it. A peasant is promoted instead."""
    require_part(step, LUCK)
    due = [each for each in who.own_first(step) if is_due_a_level(each) and who.may_keep(step, each)]
    if character is None and due:
        answers = [
            Answer(each.name, {"character": each.id}, instead=name_of(promote) if is_peasant(each) else None)
            for each in due
        ]
        raise who.which(answers, "Who goes up a level?")
    if (riser := next((each for each in due if each.id == character), None)) is None:
        raise Refusal("None of your characters has the XP for another level. /character show has it.")
    level_up(step, character=riser.name)


@button("promote")
@command(may=OWNER)
def promote(
    step: Step,
    *,
    character: int | None = None,
    class_name: str | None = None,
    name: str | None = None,
    hp: int | None = None,
    ac: int | None = None,
    attacks: str | None = None,
    text: str | None = None,
) -> None:
    """Takes a survivor to level 1. It waits for the form, so nobody keeps a peasant's hit points."""

    def is_ready(each: Character) -> bool:
        return (sheet_of(each).level == 0 or needs_class(each)) and not step.game.is_down(each)

    require_part(step, LUCK)
    riser = who.pick_by_name(
        step, character, is_ready, "Who goes on to level 1?", "You have no survivor left to promote."
    )
    if class_name is None:
        answers = tuple(Answer(name.title(), {"character": riser.id, "class_name": name}) for name in CLASSES)
        raise Ask(Question(f"Which class for {riser.name}?", answers))
    if hp is None:
        raise Ask(_promotion_form(riser, class_name))
    typed = _typed(1, class_name, hp, ac=ac, attacks=attacks)
    change_character(step, riser, as_typed(step, Edit(name), typed, text, known_of(step, riser)), "levelled")


def _promotion_form(riser: Character, class_name: str) -> Question:
    sheet = sheet_of(riser)
    now = f"{riser.tracks[HP].max} so far, plus" if HP in riser.tracks else "With"
    fields = (
        Field("name", "Name", value=riser.name),
        Field("hp", "Hit points in all", "number", hint=f"{now} a roll of the {class_name}'s hit die"),
        Field("ac", "AC", "number", value="" if sheet.ac is None else str(sheet.ac), is_required=False),
        Field("attacks", "Weapons", hint="Spear +2 (1d8+1)", value=sheet.attacks_text, is_required=False),
        Field("text", "Other new numbers", hint="Fort +2, Crit d12/III, Spell check +2", is_required=False),
    )
    return Question(f"{riser.name} becomes a level 1 {class_name}", fields=fields)


def _typed(level: int, class_name: str | None, hp: int | None, **more: str | int | None) -> Typed:
    given = {"level": level, "class": class_name, "hp": hp, **more}
    return {option: value for option, value in given.items() if value is not None}
