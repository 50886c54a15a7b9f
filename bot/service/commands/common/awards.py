"""A GM's gift or penalty, of any kind of points."""

from collections.abc import Callable, Sequence

from bot.rules.model.characters import Character
from bot.rules.model.events import change, facts
from bot.rules.model.holders import Counter
from bot.rules.names import capitalised, listed
from bot.rules.refusal import Refusal
from bot.service.step import Step


def give(
    step: Step,
    what: str,
    amount: int,
    chosen: Sequence[Character],
    awarded: Callable[[Character, int], Character],
) -> None:
    """Says what each really got, which at a limit is less."""
    unmoved = []
    for before in chosen:
        if (after := awarded(before, amount)) == before:
            unmoved.append(before.name)
            continue
        old, new = facts(before)[what], facts(after)[what]
        got = new.number - old.number
        limit = "" if got == amount else f" ({amount:+} would pass the limit)"
        moved = f"{capitalised(what)} {old.text} → {new.text}"
        text = f"The GM gave {before.name} {got:+} {what}{limit}. {moved}"
        step.update(after, change(text, before, after, "dealt"))
    if unmoved:
        cause = (
            f"Already at the {'most' if amount > 0 else 'least'} {what} that there can be: {listed(unmoved)}."
        )
        if len(unmoved) == len(chosen):
            raise Refusal(f"{cause} Nothing was changed; /character show has the numbers.")
        step.reply.private_lines.append(cause)


def give_counter(step: Step, counter: Counter, amount: int, chosen: Sequence[Character]) -> None:
    give(step, counter.name, amount, list(map(counter.filled, chosen)), counter.add)
