"""Boogie Knights' own commands: spending and awarding hero points, and defending against a pool."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from bot.games.boogie_knights import hero_points
from bot.games.boogie_knights.hero_points import HEROICS
from bot.games.boogie_knights.pool_attacks import PoolAttacks, PoolSwing
from bot.games.boogie_knights.sheet import HERO_POINTS, sheet_of, track_of
from bot.rules import dice
from bot.rules.game import fighters
from bot.rules.game.combat import AttackRequest
from bot.rules.game.edits import Edit
from bot.rules.game.fields import Prompt
from bot.rules.game.game import Typed
from bot.rules.game.open_rolls import Id, Swing
from bot.rules.model.characters import Character
from bot.rules.model.holders import dice_text
from bot.rules.names import clean_note, counted, find, listed
from bot.rules.play import attacks
from bot.rules.refusal import Refusal, check_award
from bot.service.commands.attacks.swings import waiting_alike, waiting_swing
from bot.service.commands.common import characters, who
from bot.service.commands.common.characters import change_character
from bot.service.commands.common.tables import require_part
from bot.service.commands.rolls import rolls
from bot.service.commands.table.tables import set_rules
from bot.service.questions import CANCEL, MAX_ANSWERS, Answer, Ask, Field, Question, field_for
from bot.service.registry import OWNER, button, command, gm, in_menu
from bot.service.step import Step


@command(may=OWNER)
def roll(
    step: Step,
    *,
    pool: str,
    points: int = 1,
    vs: str | None = None,
    character: str | int | None = None,
    note: str | None = None,
) -> None:
    hero = _hero(step, character)
    _roll(step, hero, dice.read_request(pool, step.game.named_pools(hero)), points, vs, note)


@command(may=OWNER)
def heal(step: Step, *, track: str, character: str | int | None = None, points: int = 1) -> None:
    hero = _hero(step, character)
    after = hero_points.heal(hero, track, points)
    healed = f"{track} {track_of(hero, track).current} → {after.tracks[track]}"
    _tell_spent(step, hero, after, f" to heal: {healed}")
    if (spent := HERO_POINTS.of(hero) - HERO_POINTS.of(after)) < points:
        points_used = counted(spent, "point")
        step.reply.private_lines.append(f"{track} was full after {points_used}, so you keep the rest.")


@command(may=OWNER)
def spend(
    step: Step, *, points: int = 1, note: str | None = None, character: str | int | None = None
) -> None:
    hero = _hero(step, character)
    note = clean_note(note)
    _tell_spent(step, hero, hero_points.spend(hero, points), "" if note else " for real dice", note)


@command(may=gm("award hero points"))
def award(step: Step, *, amount: int, character: str | int | None = None) -> None:
    require_part(step, HEROICS)
    check_award(amount, HERO_POINTS.most)
    characters.give_counter(step, HERO_POINTS, amount, who.character_or_party(step, character))


@in_menu("Hero point", "play", HEROICS)
@button("hero-as", read=lambda id_: {"character": id_ or None})
@button("hero")
@command(may=OWNER)
def use(
    step: Step,
    *,
    character: str | int | None = None,
    deed: Literal["roll", "heal", "spend"] | None = None,
    ability: str = "",
    quality: str | None = None,
    points: int = 1,
    vs: str | None = None,
) -> None:
    """Opens the board's one form for every use of a hero point, and does what it says."""
    require_part(step, HEROICS)
    hero = _hero(step, who.choose_payer(step, "Whose hero point?").id if character is None else character)
    if deed is None:
        is_unhurt = all(track.is_full for track in step.game.tracks(hero).values())
        if step.table.rules.cards_only and is_unhurt:
            raise Ask(_spending_form(hero), {"character": hero.id, "deed": "spend"})
        raise Ask(_form(hero, is_down=step.game.is_down(hero)), {"character": hero.id})
    if deed == "roll":
        named = list(step.game.named_pools(hero).items())
        parts = (find(name, named, "ability or quality") for name in (ability, quality) if name)
        pool = [term for part in parts for term in part]
        _roll(step, hero, dice.Request(tuple(pool)), points, vs, None)
    elif deed == "heal":
        heal(step, track=ability, character=hero.id, points=points)
    else:
        spend(step, points=points, character=hero.id)


@button("no-hero-points")
@command(may=gm("set house rules"))
def do_without(step: Step, *, is_sure: bool = False) -> None:
    """Turns hero points off. It asks, unless everyone has just what a new hero is given."""
    require_part(step, HEROICS)
    if not HEROICS.is_shown(step.table.rules, step.party):
        raise Refusal("This table has no hero points already. /table rules hero-points brings them back.")
    holders = [each for each in step.party.values() if HERO_POINTS.of(each)]
    if not is_sure and any(HERO_POINTS.of(each) != step.table.rules.hero_points for each in holders):
        sure = Answer("Take them away", {"is_sure": True}, is_grave=True)
        text = f"That takes away the hero points of {listed(c.name for c in holders)}."
        raise Ask(Question(text, (sure, CANCEL)))
    set_rules(step, changes={"hero_points": 0})
    for each in holders:
        change_character(step, each, Edit(values={HERO_POINTS.name: "0"}))


@button("defend", read=lambda step, number: {"swing": (step, number)})
@command(may=OWNER)
def defend(
    step: Step,
    *,
    swing: Id,
    options: Typed | None = None,
    is_filled_in: bool = False,
    among: list[Id] | None = None,
) -> None:
    """Defends against the attacks that wait on a hero, or those in the form. Points go on `swing`."""
    found = waiting_swing(step, swing, "to defend")
    _, target = attacks.sides_of(step.fight, found)
    if not is_filled_in and (prompts := PoolAttacks().prompts(target)):
        swings = sorted(waiting_alike(step, found), key=lambda each: each.id)[:MAX_ANSWERS]
        settled = {"is_filled_in": True, "among": [each.id for each in swings]}
        raise Ask(_defence_form(step, swings, prompts), settled)
    options = dict(options or {})
    for each in waiting_alike(step, found):
        if isinstance(each, PoolSwing) and (among is None or each.id in among):
            step.apply(each.defend(step.fight, AttackRequest(options=options), step.die))
            options.pop("points", None)


def _hero(step: Step, character: str | int | None) -> Character:
    require_part(step, HEROICS)
    return who.require_living(step, who.own_character(step, character))


def _roll(
    step: Step, hero: Character, request: dice.Request, points: int, vs: str | None, note: str | None
) -> None:
    who.require_able(step, hero)
    if points and request.times > 1:
        raise Refusal("A hero point goes on one roll. Leave out the repeats.")
    if points and rolls.is_roll_under(vs):
        raise Refusal("A hero point adds a die, which is no help in rolling under. Use /roll instead.")
    if points:
        _tell_spent(step, hero, hero_points.spend(hero, points), " on the roll")
        request = replace(request, pool=hero_points.with_points(request.pool, points))
    rolls.throw(step, hero, request, vs, note)


def _tell_spent(step: Step, before: Character, after: Character, what_for: str = "", note: str = "") -> None:
    step.update(after, hero_points.describe_spending(before, after, what_for, note))
    step.doers.append(after)


def _form(hero: Character, *, is_down: bool) -> Question:
    sheet, has = sheet_of(hero), HERO_POINTS.of(hero)
    amounts = tuple(_amount(hero, points) for points in range(min(has + 1, MAX_ANSWERS)))
    qualities = tuple(Answer(f"{name} {dice_text(d)}", {"quality": name}) for name, d in sheet.qualities)
    deeds, first = _deeds(hero), "0"
    if is_down:  # they want healing, and must not waste the point on a roll by just submitting
        hero_points.check_has_points(hero)
        deeds, amounts = tuple(deed for deed in deeds if deed.arguments["deed"] != "roll"), amounts[1:]
        fallen = [{"deed": "heal", "ability": n} for n in sheet.abilities if track_of(hero, n).current == 0]
        first = next((str(at) for at, deed in enumerate(deeds) if deed.arguments in fallen), "")
    note = "Each heals once." if is_down else "Each adds a die to a roll, or heals once."
    one = "1" if has and not is_down else "0"  # the place of "1 point", if there is any to spend
    fields = [
        Field("deed", "What for", value=first, answers=deeds),
        Field("quality", "Quality to add to the roll", hint="None", is_required=False, answers=qualities),
        Field("points", f"Hero points, of {has}", value=one, answers=amounts, note=note),
        Field("vs", "Against", hint="A target number or a pool: 7, d8+d6", is_required=False),
    ]
    unused = {"quality", "vs"} if is_down else set() if qualities else {"quality"}
    shown = tuple(field for field in fields if field.name not in unused)
    return Question(f"Hero point: {hero.name}", fields=shown)


def _spending_form(hero: Character) -> Question:
    hero_points.check_has_points(hero)
    amounts = tuple(_amount(hero, points + 1) for points in range(min(HERO_POINTS.of(hero), MAX_ANSWERS)))
    note = "They are for your own dice."
    field = Field("points", f"Hero points, of {HERO_POINTS.of(hero)}", value="0", answers=amounts, note=note)
    return Question(f"Hero point: {hero.name}", fields=(field,))


def _amount(hero: Character, points: int) -> Answer:
    label = counted(points, "point") if points else "None: just roll"
    return Answer(label, {"points": points}, f"Leaves {HERO_POINTS.of(hero) - points}")


def _deeds(hero: Character) -> tuple[Answer, ...]:
    deeds = []
    for name, sides in sheet_of(hero).abilities.items():
        detail = f"Each point adds a d{max(sides)} or better"
        deeds.append(Answer(f"Roll {name} {dice_text(sides)}", {"deed": "roll", "ability": name}, detail))
    if HERO_POINTS.of(hero) == 0:
        return tuple(deeds)
    for name in sheet_of(hero).abilities:
        if not (track := track_of(hero, name)).is_full:
            label = f"Heal {name} {track.current} → {hero_points.heal(hero, name).tracks[name]}"
            detail = f"With 1 point; each restores {hero_points.healing_per_point(hero, name)}"
            deeds.append(Answer(label, {"deed": "heal", "ability": name}, detail))
    return (*deeds, Answer("Only spend", {"deed": "spend"}, "For rolling real dice"))


def _defence_form(step: Step, swings: Sequence[Swing], prompts: Sequence[Prompt]) -> Question:
    fields = [replace(field_for(prompt, into="options"), is_required=False) for prompt in prompts]
    labels = [f"{s.means} {s.roll.total}, by {fighters.name_of(step.fight, s.attacker)}" for s in swings]
    if len(swings) > 1:
        highest = max(range(len(swings)), key=lambda at: swings[at].roll.total)
        answers = tuple(Answer(label, {"swing": s.id}) for label, s in zip(labels, swings, strict=True))
        has_points = any(prompt.key == "points" for prompt in prompts)
        label = "Points go on this attack" if has_points else "Defend first against"
        note = f"You defend against each: {listed(f'{s.means} {s.roll.total}' for s in swings)}."
        fields.append(Field("swing", label, value=str(highest), answers=answers, note=note))
    what, totals = listed(dict.fromkeys(s.means for s in swings)), listed(str(s.roll.total) for s in swings)
    name = fighters.name_of(step.fight, swings[0].target)
    return Question(f"{name}: {what} against {totals}", fields=tuple(fields))
