"""Damage and healing: typed, from the GM's panel, or from under a roll."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.rules import dice, names
from bot.rules.game import fighters
from bot.rules.game.combat import Blow, ScoreTrack
from bot.rules.game.fields import HIT_POINTS
from bot.rules.game.fighters import Fighter
from bot.rules.game.parts import Button
from bot.rules.model.characters import Character
from bot.rules.model.events import Event
from bot.rules.model.holders import HP, MAX_HIT_POINTS
from bot.rules.model.marks import Ref
from bot.rules.play import wounds
from bot.rules.refusal import Refusal
from bot.service.commands.common import missing, targets, who
from bot.service.commands.common.missing import Missing
from bot.service.commands.common.targets import Named
from bot.service.questions import Answer, Ask, Field, Question
from bot.service.registry import OWNER, command
from bot.service.step import Step

_MOST_DOWN_BUTTONS = 2


@dataclass(frozen=True, slots=True)
class Amount:
    points: int  # below 0 for damage
    dice: str = ""
    is_full: bool = False
    ignores_armor: bool = False


@command(may=OWNER)
def damage(
    step: Step, *, name: Named, amount: str, track: str | None = None, ignores_armor: bool = False
) -> None:
    _apply_typed(step, name, replace(read_amount(step, amount, -1), ignores_armor=ignores_armor), track)
    if ignores_armor and not step.game.armor:
        step.reply.private_lines.append(
            f"In {step.game.title} no armor comes off damage, so none was ignored."
        )


@command(may=OWNER)
def heal(step: Step, *, name: Named, amount: str, track: str | None = None) -> None:
    _apply_typed(step, name, read_amount(step, amount, 1), track)


def read_amount(step: Step, text: str, sign: int) -> Amount:
    if sign > 0 and text.strip().lower() in ("full", "all", "max"):
        return Amount(MAX_HIT_POINTS, is_full=True)
    thrown = dice.throw(dice.read_pool(text), step.die)
    if not thrown.has_dice and thrown.total < 1:
        raise Refusal(
            "The amount must be 1 or more. /damage takes hit points away, and /heal gives them back."
        )
    return Amount(sign * max(1, thrown.total), thrown.described(200) if thrown.has_dice else "")


def apply(
    step: Step, chosen: Sequence[Fighter], amount: Amount, track: str | None, dealer: Character | None
) -> None:
    if track is not None and track not in (*step.game.track_names, *(HP for each in chosen if each.foe)):
        tracks = names.listed(step.game.track_names, "or") or "/mark"
        raise Refusal(f"{step.game.title} has no {track} track. Leave it out, or use {tracks}.")
    for target in chosen:
        who.check_may_change(step, target, heals=amount.points > 0)
        if target.character and step.game.is_dead(target.character) and amount.points > 0:
            step.require_gm("raise the dead", makes_gm=False)
    if amount.points > 0 or any(target.foe for target in chosen):
        check_is_able(step, dealer)
    open_tracks = [
        (target.ref, name) for target in chosen for name in _open_tracks(step, target, amount, track)
    ]
    if not open_tracks:
        raise _nothing_to_do(chosen[0].name if len(chosen) == 1 else "That group", amount)
    targets.check_at_once(changing := {ref for ref, _ in open_tracks})
    if len(open_tracks) > len(changing) and not amount.is_full:
        choices = dict.fromkeys(name for _, name in open_tracks)
        raise Ask(Question("Which track?", tuple(Answer(name, {"track": name}) for name in choices)))
    if amount.dice and len(open_tracks) > 1:
        kind = "damage" if amount.points < 0 else "healing"
        step.tell(Event(f"{abs(amount.points)} {kind}, from {amount.dice}."))
        amount = replace(amount, dice="")
    for ref, name in open_tracks:
        _change(step, ref, name, amount, dealer)
    offer_to_fell(step, [ref for ref, _ in open_tracks] if amount.points < 0 else [])
    step.doers += [dealer] if dealer else []


def can_change(step: Step, target: Fighter, *, heals: bool) -> bool:
    if target.character and step.game.is_dead(target.character):
        return False
    if step.game.harm:
        return step.game.harm.can_change(target, 1 if heals else -1)
    if heals:
        return target.is_down or not all(track.is_full for track in target.tracks.values())
    return not target.is_down and bool(target.foe or target.tracks)


def changeable(step: Step, refs: Sequence[Ref], *, heals: bool) -> list[Fighter]:
    """Returns those whom the caller may hurt or heal, and on whom that would have an effect."""
    allowed = (each for each in targets.fighters_of(step, refs) if who.may_change(step, each, heals=heals))
    return [each for each in allowed if can_change(step, each, heals=heals)]


def offer_to_fell(step: Step, hurt: Sequence[Ref]) -> None:
    step.reply.buttons += down_buttons(step, hurt)[:_MOST_DOWN_BUTTONS]


def down_buttons(step: Step, refs: Sequence[Ref]) -> list[Button]:
    """Returns buttons with which the GM says when a foe's added-up damage is enough."""
    return [
        Button(f"{each.name} is down (GM)", "down", each.ref.numbers[1:], lasts="step")
        for each in fighters.standing(step.scene, *refs)
        if each.foe and each.foe.plight(each.ref.member or 0).taken
    ]


def check_is_able(step: Step, dealer: Character | None) -> None:
    """Refuses the fallen, who neither hurt foes nor heal, not even themselves."""
    hands = [dealer] if dealer else who.at_hand(step)
    if not who.is_gm(step) and hands and all(map(step.game.is_down, hands)):
        plight = step.game.plight(hands[0])
        raise Refusal(f"{hands[0].name} is {plight}, and can't do that. Ask an ally or the GM.")


def armor_box(step: Step, offered: Sequence[Fighter]) -> list[Field]:
    has_armor = any(wounds.armor(step.scene, each) for each in offered)
    return [Field("ignores_armor", "Ignore armor", "yes or no")] if has_armor else []


def track_menu(step: Step) -> list[Field]:
    tracks = tuple(Answer(name, {"track": name}) for name in step.game.track_names)
    return [Field("track", "Track", value="0", answers=tracks)] if len(tracks) > 1 else []


def _apply_typed(step: Step, name: Named, amount: Amount, track: str | None) -> None:
    is_party = isinstance(name, str) and who.is_keyword(step, name, who.PARTY)
    if is_party and not (amount.points > 0 and step.table.rules.player_damage):
        step.require_gm("heal or hurt the whole party")
    refs = targets.refs_of(step, name)
    for target in targets.fighters_of(step, refs):
        who.check_may_change(step, target, heals=amount.points > 0)
    if score := step.game.score_tracks.get(track or ""):
        _change_score(step, refs, amount, score)
        return
    try:
        _set_missing_hit_points(step, refs, amount, track)
        chosen = [each for ref in refs for each in _one_of(step, refs, ref, amount, track)]
        apply(step, chosen, amount, track, None if who.is_gm(step) else who.obvious_character(step))
    except Ask as ask:
        raise Ask(ask.question, {"name": refs}) from None


def _change_score(step: Step, refs: list[Ref], amount: Amount, score: ScoreTrack) -> None:
    if not all(ref.character for ref in refs):
        raise Refusal(f"A foe has no {score.name} here. Use /mark to note it, or leave out the track.")
    chosen = [who.require_living(step, step.party[ref.character]) for ref in refs]
    if amount.points > 0:
        check_is_able(step, None)
    else:
        unset = [Missing(Ref(c.id), score.field) for c in chosen if score.of(c) is None]
        missing.fill_in(step, unset, {"name": refs})
    tracks = {ref: score.of(step.party[ref.character]) for ref in refs}
    if not (changing := [ref for ref, now in tracks.items() if now and now.changed(amount.points) != now]):
        lacks = "to get back" if amount.points > 0 else "left to lose"
        raise Refusal(
            f"There is no {score.name} {lacks}, so nothing was changed. /character show has the numbers."
        )
    for ref in changing:
        _change(step, ref, score.name, amount, None)


def _one_of(step: Step, refs: list[Ref], ref: Ref, amount: Amount, track: str | None) -> list[Fighter]:
    """Returns whom a name means. A group's bare name means one of it, so it may ask."""
    members = fighters.named_by(step.scene, ref)
    choices = [member for member in members if _open_tracks(step, member, amount, track)]
    if len(choices) < 2 or amount.is_full:
        return choices or members[:1]
    others = [other for other in refs if other != ref]
    answers = [Answer(member.name, {"name": [*others, member.ref]}) for member in choices]
    everyone = Answer("All of them", {"name": [*others, *(member.ref for member in choices)]})
    raise who.which([*answers, everyone])


def _set_missing_hit_points(step: Step, refs: list[Ref], amount: Amount, track: str | None) -> None:
    """Asks once for hit points that are not set, if the caller may know them."""
    if amount.points > 0 or step.game.harm:
        return
    is_on_hp = [name for name in step.game.track_names if track in (None, name)] == [HP]
    everyone = targets.fighters_of(step, refs)
    unset = [each for each in everyone if each.character and is_on_hp and HP not in each.tracks]
    if unset and len(refs) > 1:
        them = names.listed(each.name for each in unset)
        raise Refusal(f"HP is not set for {them}. Use /damage on each, to be asked.")
    first, foe = everyone[0], everyone[0].foe
    if unset or (foe and len(refs) == 1 and not first.tracks and not foe.plights and who.is_gm(step)):
        label = f"Hit points{', each,' if foe and len(foe.members) > 1 else ''} when unhurt"
        wanted = Missing(first.ref, HIT_POINTS, label, "Not set yet; asked only once")
        missing.fill_in(step, [wanted], title=f"Hit points: {first.holder.name}")


def _open_tracks(step: Step, target: Fighter, amount: Amount, track: str | None) -> list[str]:
    """Returns the tracks that the amount could change. On a foe with none, damage is added up."""
    if step.game.harm:
        return [HP] if step.game.harm.can_change(target, amount.points) else []
    meant = track and wounds.track_for(target, track)
    tracks = {name: now for name, now in target.tracks.items() if meant in (None, name)}
    changing = [name for name, now in tracks.items() if now.changed(amount.points) != now]
    if target.foe is None:
        lacks_hit_points = HP not in target.tracks and (meant == HP or not target.tracks)
        return changing or ([HP] if amount.points < 0 and lacks_hit_points else [])
    if amount.points < 0:
        return [] if target.is_down else changing or [HP]
    plight = target.foe.plight(target.ref.member or 0)
    return changing or ([HP] if plight.taken or plight.out else [])


def _change(step: Step, ref: Ref, track: str, amount: Amount, dealer: Character | None) -> None:
    target, dice_text = fighters.one(step.scene, ref), f", from {amount.dice}" if amount.dice else ""
    assert target
    if amount.points < 0:
        deed = f"took {-amount.points} damage{dice_text}{_armor_remark(step, target, amount)}"
    elif target.foe:
        deed = "was healed"
    else:
        deed = "was healed in full" if amount.is_full else f"was healed by {amount.points}{dice_text}"
    opening, blow = f"{target.name} {deed}: ", Blow(ignores_armor=amount.ignores_armor)
    step.apply(wounds.wound(step.scene, target, amount.points, track, opening, dealer, blow))
    if target.foe and track in target.tracks and who.is_gm(step) and not step.game.harm:
        before, after = target.tracks[track], fighters.named_by(step.scene, ref)[0].tracks[track]
        step.reply.private_lines.append(f"{target.name}: {track} {before.current} → {after}")


def _armor_remark(step: Step, target: Fighter, amount: Amount) -> str:
    armor = wounds.armor(step.scene, target)
    if armor and amount.ignores_armor:
        return ", ignoring armor"
    if not armor or step.game.harm:
        return ""
    return ", less its armor" if target.foe else f", less {armor} for armor"


def _nothing_to_do(name: str, amount: Amount) -> Refusal:
    if amount.points < 0:
        return Refusal(f"{name} has no hit points left to lose. Pick another target, or use /heal.")
    return Refusal(
        f"{name} has no wound of that kind, so nothing was healed. /character show has the numbers."
    )
