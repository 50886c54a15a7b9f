"""Every loss or return of hit points, with the sentence that players may see of it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.rules.game.adjustments import ARMOR
from bot.rules.game.combat import Blow
from bot.rules.game.fight import Fight
from bot.rules.game.fighters import Fighter
from bot.rules.game.open_rolls import Owed
from bot.rules.game.parts import Button
from bot.rules.model.characters import Character
from bot.rules.model.events import Change, Event, change, event
from bot.rules.model.foes import Out
from bot.rules.model.holders import HP
from bot.rules.play import modifiers

_PLAIN = Blow()


def track_for(target: Fighter, wanted: str) -> str:
    """Returns the track that takes a wound. A foe with only hit points takes everything there."""
    return HP if target.foe and wanted not in target.tracks else wanted


def armor(fight: Fight, target: Fighter) -> int:
    worn = fight.game.armor(target.holder) if fight.game.armor else None
    return max(0, modifiers.defence(fight, target, ARMOR, worn) or 0)


@dataclass(frozen=True, kw_only=True)
class WaitingWound(Owed):
    """Damage to a score or track that the character's sheet lacks."""

    key, deed = "wound", "to give a number that was hurt"

    track: str
    damage: int

    @property
    def together(self) -> object:
        return self.target, self.track

    def answers(self, fight: Fight) -> list[Button]:
        name = fight.party[self.target.character].name
        return [Button(f"{name}'s {self.track}", "give-track", (self.target.character, self.number))]

    def why_lapsed(self, fight: Fight) -> str:
        hero, game = fight.party.get(self.target.character), fight.game
        is_of_use = hero and not game.is_dead(hero) and self.track in (*game.score_tracks, *game.track_names)
        return "" if is_of_use else f"Damage that waited for {self.track} is dropped."


def wound(
    fight: Fight,
    target: Fighter,
    by: int,
    track: str,
    opening: str,
    dealer: Character | None = None,
    blow: Blow = _PLAIN,
) -> Fight:
    """Heals the target, or hurts it if `by` is below 0. The sentence is the opening, then its new state."""
    if harm := fight.game.harm:
        return harm.apply(fight, target, by, opening, dealer, blow)
    dealt = max(0, -by)
    if dealt and not blow.ignores_armor:
        by = min(0, by + armor(fight, target))
    others = [dealer] if dealer else []
    if score := fight.game.score_tracks.get(track):
        if not (before := target.character) or score.of(before) is None:
            return _put_off(fight, target, by, track, opening, others)
        after, words = score.changed(before, by)
        return fight.with_character(after, change(f"{opening}{words}.", before, after, "wounded", *others))
    if target.character and track not in {**target.character.tracks, **target.tracks}:
        return _put_off(fight, target, by, track, opening, others)
    if target.character:
        return _wound_character(fight, target.character, by, track, opening, others)
    assert target.foe
    assert target.ref.member is not None
    foe, index, track = target.foe, target.ref.member, track_for(target, track)
    plight = foe.plight(index)
    if track in target.tracks:
        foe = foe.with_track(index, track, target.tracks[track].changed(by))
    else:
        foe = foe.with_plight(index, replace(plight, taken=max(0, plight.taken - by)))
    if by > 0:
        foe = foe.with_plight(index, replace(foe.plight(index), out=""))
    taken = foe.plight(index).taken
    is_sum_news = taken and plight.taken and not armor(fight, target)  # or it would give the armor away
    state = f"{taken} in all" if is_sum_news else foe.condition_of(index)
    return fight.with_foe(target.ref.seat, foe).with_events(damage_event(f"{opening}{state}.", dealer, dealt))


def damage_event(text: str, dealer: Character | None, damage: int) -> Event:
    """Returns a sentence that credits the dealer with the damage, or takes it back if it is below 0.

    All of it is counted, or the last blow would give away what the foe had left.
    """
    if dealer is None or not damage:
        return event(text, *([dealer] if dealer else []))
    deed = Change("damage dealt", kind="deed", by=damage)
    return replace(event(text, dealer), how="wounded", changes=(deed,))


def put_out(fight: Fight, chosen: Sequence[Fighter], out: Out) -> Fight:
    """Makes foes down, gone or up again, by the GM's word."""
    foes = {each.ref.seat: each.foe for each in chosen if each.foe}
    for each in chosen:
        foe, index = foes[each.ref.seat], each.ref.member or 0
        foes[each.ref.seat] = foe.with_plight(index, replace(foe.plight(index), out=out))
    for seat, foe in foes.items():
        fight = fight.with_foe(seat, foe)
    return fight


def _put_off(
    fight: Fight, target: Fighter, by: int, track: str, opening: str, others: list[Character]
) -> Fight:
    """Asks for a number that was hurt and is not set. A table that keeps nobody's hit points is not asked."""
    is_kept = track in fight.game.score_tracks or any(track in each.tracks for each in fight.party.values())
    if by >= 0 or not target.character or not is_kept:
        return fight.with_events(event(f"{opening}but {track} is not set.", *target.characters, *others))
    owed = WaitingWound(*fight.free_id(), target.ref, track=track, damage=-by)
    told = event(f"{opening}which waits, as {target.name}'s {track} is not set.", target.character, *others)
    return fight.with_owed(owed).with_events(told)


def _wound_character(
    fight: Fight, before: Character, by: int, track: str, opening: str, others: list[Character]
) -> Fight:
    before = replace(before, tracks={**before.tracks, **fight.game.tracks(before)})
    after, remarks = before.with_track(track, before.tracks[track].changed(by)), []
    for part in fight.game.parts:
        after, remark = part.after_wound(before, after, fight.table.rules)
        remarks += [f" {remark}"] if remark else []
    text = f"{opening}{track} {before.tracks[track].current} → {after.tracks[track]}"
    if (plight := fight.game.plight(after)) != fight.game.plight(before):
        text += f", and is {plight or 'up again'}"
    told = change(f"{text}.{''.join(remarks)}", before, after, "wounded", *others)
    return fight.with_character(after, told)
