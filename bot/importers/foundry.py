"""Actors exported from Foundry VTT. Each field says where in an actor it is to be found."""

import re
from collections.abc import Iterable
from typing import Any

from bot.games import GAMES, USUAL
from bot.importers.characters import read_sheet
from bot.importers.dcc import customs
from bot.importers.dcc.weapon_finding import stated_in_actor
from bot.importers.labels import Labels, labels_of
from bot.importers.values import Caveats
from bot.rules.game.actors import Actor
from bot.rules.game.edits import Edit
from bot.rules.game.fields import UNLABELLED, SheetField, Written
from bot.rules.game.game import Game
from bot.rules.names import listed, quoted
from bot.rules.refusal import Refusal

MAXIMUM_RAISED = "It was above its maximum, so that was raised to match: {}."


def is_actor(record: Any) -> bool:
    return isinstance(Actor(record).system, dict)


def guess_actors_game(record: Any) -> Game:
    """Returns the game that finds the most in an actor, for when there is no table yet."""
    actor = Actor(record)

    def found(game: Game) -> tuple[bool, int]:
        texts = actor_values(actor, labels_of(game))
        needed = [text for field, text in texts.items() if field.is_in_every_actor]
        return bool(needed) and all(needed), sum(map(bool, texts.values()))

    best = max((USUAL, *GAMES.values()), key=found)
    return best if found(best)[0] else USUAL


def actor_values(actor: Actor, labels: Labels) -> dict[SheetField, str]:
    """Returns the text that each of the game's fields finds in the actor, which may be empty."""
    return {field: field.foundry(actor) for field in labels.fields if field.foundry}


def lacking_labels(labels: Labels, written: Iterable[Written]) -> list[str]:
    """Returns the labels of what every actor of this game has, and these values don't."""
    given = {key for key, text in written if text}
    return [field.label for field in labels.fields if field.is_in_every_actor and field.key not in given]


def read_actor(record: dict[str, Any], labels: Labels, caveats: Caveats) -> Edit:
    """Reads a player's character."""
    actor = Actor(record)
    if actor.kind in ("npc", "monster", "creature"):
        raise Refusal("This Foundry actor is an NPC. Add it as a foe, or export a player's character.")
    needed = lacking_labels(labels, ())
    if not needed:  # a game that has no actors of its own keeps another's, as it does any sheet
        return read_actor(record, labels_of(guess_actors_game(record)), caveats)
    texts = actor_values(actor, labels)
    found = {field: _within_maximum(field, text, actor, caveats) for field, text in texts.items()}
    if lacking_labels(labels, ((field.key, text) for field, text in found.items())):
        raise Refusal(
            f"This Foundry export has no {listed(needed, 'or no')}. "
            "Export a character of the game that this table plays, or use /character add."
        )
    common = {field.key: text for field, text in found.items() if field.is_common}
    common |= {"name": actor.name, "occupation": actor.at("details.occupation.value")}
    own = [(field.key, text) for field, text in found.items() if not field.is_common]
    own += unused_in_actor(labels, actor)
    return customs.from_foundry(read_sheet(common, stated_in_actor(actor), own, labels, caveats))


def _within_maximum(field: SheetField, text: str, actor: Actor, caveats: Caveats) -> str:
    """Raises a score's maximum to its value. Foundry lets a score pass it, and we don't."""
    score = re.fullmatch("([0-9]{1,4})/([0-9]{1,4})", text)
    if field.has_maximum and score and int(score[1]) > int(score[2]):
        caveats.add(MAXIMUM_RAISED, f"the {field.label} of {quoted(actor.name or 'no name')}")
        return f"{score[1]}/{score[1]}"
    return text


def unused_in_actor(labels: Labels, actor: Actor) -> list[Written]:
    """Returns what the actor has that nothing here uses, and its items that can't be read."""
    found = (labels.find(word) for word in sorted(actor.words))
    unused = [(label.key, "given") for label in found if label and label.field and label.field.is_unused]
    return unused + [(UNLABELLED, f"{name} (unreadable)") for name in actor.unreadable]
