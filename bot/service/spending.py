"""A button that spends is used up by its tap, so that a double tap spends once."""

from typing import NamedTuple

from bot.rules.refusal import Refusal
from bot.service.registry import Spends
from bot.service.step import Step
from bot.storage import journal, pending
from bot.storage.documents import Codec

USED = "That button has been used, so nothing more was spent. To spend again, use the newest message."


class Tap(NamedTuple):
    action: str
    numbers: tuple[int, ...]
    steps: int  # the channel's count of them, when the button was drawn or when it was used


_TAP = Codec(Tap)


def use_up(step: Step, tap: Tap, spends: Spends) -> None:
    """Refuses a button that has been used since it was drawn. This use counts only if the step is saved."""
    user = step.call.user if spends == "once for each person" else None
    for id_, document in pending.latest(step.connection, step.key("tap", 0), step.now, user=user):
        used = _TAP.load(document)
        is_this_one = (used.action, used.numbers) == (tap.action, tap.numbers) and used.steps >= tap.steps
        if is_this_one and not journal.is_undone(step.connection, step.table.id, id_):
            raise Refusal(USED)
    document = _TAP.dump(tap._replace(steps=step.channel.steps))
    pending.add(step.connection, step.key("tap", step.call.id), step.call.user, step.now, document)
