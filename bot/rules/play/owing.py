"""What is owed: by whom, in words, and lapsing aloud."""

from collections.abc import Iterable

from bot.rules.game import fighters
from bot.rules.game.fight import Fight
from bot.rules.game.open_rolls import OpenRoll, Owed, Swing
from bot.rules.model.events import Event, event
from bot.rules.names import listed
from bot.rules.play import attacks, wounds
from bot.rules.play.calls import CalledRoll


def still_open(fight: Fight) -> list[Owed]:
    """Returns what play waits for, less what another channel's step has ended, which lapses at the next."""
    return [owed for owed in fight.owed if owed.is_pressing and not _why_lapsed(fight, owed)]


def chores(fight: Fight) -> list[Owed]:
    """Returns what is owed and can wait, of those who are in play."""
    waiting = (owed for owed in fight.owed if not owed.is_pressing and not _why_lapsed(fight, owed))
    return [owed for owed in waiting if not fight.game.is_dead(fight.party[owed.target.character])]


def without_the_lapsed(fight: Fight) -> Fight:
    by_reason: dict[str, list[Owed]] = {}
    for owed in fight.owed:
        by_reason.setdefault(_why_lapsed(fight, owed), []).append(owed)
    by_reason.pop("", None)
    for reason, some in by_reason.items():
        fight = fight.with_events(owed_event(fight, reason, some)).without_owed(*(owed.id for owed in some))
    return fight


def open_rolls(fight: Fight) -> tuple[OpenRoll, ...]:
    """Returns the rolls that something can still come of, oldest first."""
    return attacks.without_swings_of_the_gone(without_the_lapsed(fight)).rolls if fight.rolls else ()


def live_swings(fight: Fight) -> list[Swing]:
    return [each for each in open_rolls(fight) if isinstance(each, Swing)]


def drop_all(fight: Fight) -> Fight:
    """Drops all that is owed as a fight ends, and says what was left unanswered."""
    owed = still_open(fight)
    told = [owed_event(fight, f"Left unanswered: {in_words(fight, owed)}.", owed)] if owed else []
    return fight.without_owed(*(each.id for each in fight.owed if each.is_pressing)).with_events(*told)


def decider(fight: Fight, owed: Owed) -> int | None:
    """Returns who must answer. None is the GM of a table that has none."""
    if owed.is_gms:
        return fight.gm
    character = fight.party[owed.target.character]
    return character.runner if owed.is_pressing else character.player  # a cover only keeps play going


def one_per_answer(some: Iterable[Owed]) -> list[Owed]:
    """Returns the first of each set of questions that one answer settles."""
    found: dict[object, Owed] = {}
    for owed in some:
        found.setdefault((owed.key, owed.together), owed)
    return list(found.values())


def in_words(fight: Fight, some: Iterable[Owed]) -> str:
    """Returns words such as "Brom and Mira to defend", or "the GM to allow the damage on Ogre"."""
    targets: dict[tuple[str, bool], dict[str, None]] = {}
    for owed in some:
        targets.setdefault((owed.deed, owed.is_gms), {})[fighters.name_of(fight, owed.target)] = None
    return "; ".join(
        f"the GM {deed} on {listed(names, most=3)}" if is_gms else f"{listed(names, most=5)} {deed}"
        for (deed, is_gms), names in targets.items()
    )


def owed_event(fight: Fight, text: str, some: Iterable[Owed]) -> Event:
    ids = (ref.character for owed in some for ref in (owed.target, owed.asker))
    return event(text, *(fight.party[id_] for id_ in ids if id_ in fight.party))


def _why_lapsed(fight: Fight, owed: Owed) -> str:
    if not isinstance(owed, (attacks.AboutAttack, wounds.WaitingWound, CalledRoll, *fight.game.owed)):
        return "What was left unanswered is dropped, as the table has changed its game."
    return owed.why_lapsed(fight)
