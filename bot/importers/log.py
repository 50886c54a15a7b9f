"""A table's history as Markdown."""

import io
import re
import zipfile
from collections.abc import Iterable, Sequence
from typing import NamedTuple

MAX_BYTES = 8_000_000  # a file is closed once it is past this; Discord takes 10 MiB
_SPECIAL = re.compile(r"[\\`*_{}\[\]<>#|~!&]|^[-+=]")
_LIST_NUMBER = re.compile(r"^(?P<number>[0-9]+)(?=[.)])")  # as in "12. Zq"


class LogStep(NamedTuple):
    day: str
    time: str
    sentences: Sequence[str]
    is_undone: bool


class LogWriter:
    """A writer of steps, oldest first, to one Markdown file or to as many zip files as they need."""

    def __init__(self, name: str, title: str, note: str = "") -> None:
        self._name = name
        self._heading = f"# {_escape(title)}\n\nTimes are UTC.{note}\n"
        self._plain = bytearray()  # given up once it is too large
        self._zipped: list[bytes] = []
        self._day: str = ""  # of the open part's last heading
        self._open_part()

    def write(self, steps: Iterable[LogStep]) -> None:
        for step in steps:
            if self._buffer.tell() > MAX_BYTES:
                self._close_part()
                self._open_part()
            if step.day != self._day:
                self._day = step.day
                self._append(f"\n## {step.day}\n\n")
            lines = [
                f"~~{line}~~ (undone)" if step.is_undone else line for line in map(_escape, step.sentences)
            ]
            self._append(f"- {step.time} " + "  \n  ".join(lines) + "\n")

    def finish(self) -> list[tuple[str, bytes]]:
        """Returns each file's name and contents."""
        self._close_part()
        if len(self._plain) <= MAX_BYTES:
            return [(f"{self._name}.md", bytes(self._plain))]
        return [(f"{self._part_name(at)}.zip", data) for at, data in enumerate(self._zipped)]

    def _open_part(self) -> None:
        self._buffer, self._day = io.BytesIO(), ""
        self._archive = zipfile.ZipFile(self._buffer, "w", zipfile.ZIP_DEFLATED)
        self._member = self._archive.open(f"{self._part_name(len(self._zipped))}.md", "w")
        self._append(self._heading)

    def _close_part(self) -> None:
        self._member.close()
        self._archive.close()
        self._zipped.append(self._buffer.getvalue())

    def _part_name(self, earlier_parts: int) -> str:
        return f"{self._name}-{earlier_parts + 1}" if earlier_parts else self._name

    def _append(self, text: str) -> None:
        data = text.encode()
        self._member.write(data)
        if len(self._plain) <= MAX_BYTES:
            self._plain += data


def _escape(text: str) -> str:
    return _LIST_NUMBER.sub(r"\g<number>\\", _SPECIAL.sub(r"\\\g<0>", text))
