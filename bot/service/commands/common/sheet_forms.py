"""A sheet's text in the boxes of a form."""

from collections.abc import Mapping

from bot.rules.refusal import Refusal
from bot.service.questions import MAX_FIELDS, Field

Boxes = Mapping[str, str]
"""What was in each box that was not left empty, by the box's name."""

BOX = 3500  # characters, which leaves room to type more
_HOW = "A label and its value on each line. Add to a list with a line that starts with a dash."


def boxes_for(text: str, label: str = "Sheet", room: int = MAX_FIELDS) -> list[Field]:
    """Returns as many boxes as the text needs, parted between lines. They come back as `boxes`."""
    parts = [""]
    for line in text.splitlines(keepends=True):
        if parts[-1] and len(parts[-1]) + len(line) > BOX:
            parts.append("")
        parts[-1] += line
    if len(parts) > room:
        raise Refusal("That sheet is too long for a form. Change it with the command's options.")
    return [
        Field(
            f"part-{at}",
            f"{label}, part {at + 1}" if at else label,
            "paste",
            value=part.rstrip(),
            is_required=False,
            into="boxes",
            note="" if at else _HOW,
        )
        for at, part in enumerate(parts)
    ]


def text_in(boxes: Boxes) -> str:
    return "\n".join(boxes[name] for name in sorted(boxes))
