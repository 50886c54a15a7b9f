"""Adds up a dice line from its words alone, to compare with the total that is announced."""

import re

_DICE = re.compile(r"(?:.* )?[0-9]+d[0-9]+(?:!|k[hl]1)? \((?P<faces>[0-9, ]+)(?:; dropped [0-9, ]+)?\)")
_NUMBER = re.compile(r"(?:[^()]* )?(?P<faces>[0-9]+)")
_TRAIT_DIE = re.compile(r"(?:Wild )?d[0-9]+ (?P<face>[0-9]+)(?: \(aced\))?")


def added_up(text):
    """Returns what "1d20 (9) + Bless 2" or "d8 7, Wild d6 3, +2 Joker" comes to, or None for rarer dice."""
    if _TRAIT_DIE.match(text) and " + " not in text:
        parts = text.split(", ")
        faces = [int(found["face"]) for part in parts if (found := _TRAIT_DIE.fullmatch(part))]
        bonuses = [int(part.split()[0]) for part in parts[len(faces) :]]
        return max(faces) + sum(bonuses) if len(faces) <= 2 else None
    total, pieces = 0, re.split(r"(?:^| )([+−]) ", text if text[0] == "−" else f"+ {text}")
    for sign, term in zip(pieces[1::2], pieces[2::2], strict=True):
        if re.search("[×÷]", term) or not (found := _DICE.fullmatch(term) or _NUMBER.fullmatch(term)):
            return None
        total += sum(map(int, found["faces"].split(", "))) * (1 if sign == "+" else -1)
    return total


def check(outcome):
    """Checks each total that a step shows against its parts, and returns how many there were."""
    pairs = []
    for event in outcome.events:
        for clause in filter(None, event.working.split(" · ")):
            if found := re.match(r"(?:.* defends with )?(.+) = (-?[0-9]+)", clause):
                pairs.append((added_up(found[1]), int(found[2]), clause))
            elif clause.startswith("damage ") and (dealt := re.search(r": ([0-9]+) damage", event.text)):
                points = added_up(clause.removeprefix("damage "))
                pairs.append((points and max(1, points), int(dealt[1]), clause))
    for roll in outcome.rolled.rolls if outcome.rolled else ():
        if roll.style is None:
            pairs.append((added_up(str(roll.throw)), roll.total, roll.throw))
    known = [(parts, total, line) for parts, total, line in pairs if parts]
    assert [each for each in known if each[0] != each[1]] == []
    return len(known)
