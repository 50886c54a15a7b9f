"""Keeping text as text in a spreadsheet, and getting it back."""

import re

LINE_BREAK = "\v"  # inside a workbook's cell, so that each row stays on the line of its own number
MONTH = (
    "jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    "|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?"
)
# Formulas, numbers, most dates and the apostrophe itself all start with something other than a letter.
_NOT_LEFT_ALONE = re.compile(rf"[\W\d]|(?:true|false)$|(?:{MONTH})\W{{0,3}}\d", re.IGNORECASE)


def with_line_breaks(text: str) -> str:
    return text.replace(LINE_BREAK, "\n")


def guarded(text: str) -> str:
    return f"'{text}" if _NOT_LEFT_ALONE.match(text) else text


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _NOT_LEFT_ALONE.match(cell, 1) else cell
