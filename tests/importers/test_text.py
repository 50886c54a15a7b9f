import codecs

import pytest

from bot.importers.reading import read_characters, read_foes
from bot.importers.text import MAX_BYTES, MAX_TEXT
from tests.support import peek

READERS = {
    **dict.fromkeys(
        ("funnel.txt", "veterans.txt", "funnel.json", "actor.json", "party.csv", "knights.csv"),
        read_characters,
    ),
    "monsters.txt": read_foes,
}
SAVED = {
    "with a BOM": lambda text: text.encode("utf-8-sig"),
    "as UTF-16": lambda text: text.encode("utf-16"),
    "as big-endian UTF-16": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "as UTF-16 with no BOM": lambda text: text.encode("utf-16-le"),
    "as Windows-1252": lambda text: text.encode("cp1252"),
    "with CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "with CR": lambda text: text.replace("\n", "\r").encode(),
    "with spare lines and spaces": lambda text: "\n \n" + text.replace("\n", "  \n") + "\n\n",
    "with no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "in a code block": lambda text: f"```text\n{text}```",
}


@pytest.mark.parametrize("way", SAVED)
def test_a_file_gives_the_same_result_however_it_was_saved(sample, way):
    for name, read in READERS.items():
        saved, plain = read(SAVED[way](sample(name))), read(sample(name))
        assert getattr(saved, "sheets", saved) == getattr(plain, "sheets", plain), name


@pytest.mark.parametrize("case", [str.upper, str.lower])
def test_letter_case_changes_only_the_names(sample, case):
    for name, read in READERS.items():
        assert repr(read(case(sample(name)))).lower() == repr(read(sample(name))).lower(), name


@pytest.mark.parametrize(
    ("data", "advice"),
    [
        (b"%PDF-1.7\n", "PDF. Copy the text"),
        (b"\x89PNG\r\n\x1a\n", "picture"),
        (b"\xff\xd8\xff\xe0", "picture"),
        (b"PK\x03\x04", "Save it as CSV"),
        (b"\xd0\xcf\x11\xe0", "Save it as CSV"),
        (b"{\\rtf1 Name", "rich text"),
        (b"\n<!DOCTYPE html>", "web page"),
        (bytes(range(256)), "isn't text"),
        (codecs.BOM_UTF8 + b"Name\nZo\xeb", "Line 2: The text is damaged"),
        (b" \r\n", "empty"),
    ],
)
def test_what_is_not_text_is_told_what_to_send(refusal, data, advice):
    assert advice in refusal(read_characters, data)
    assert advice in refusal(read_foes, data)


def test_one_byte_past_the_limit_is_refused(refusal):
    data = b"Name,Luck\nAl,3\n".rjust(MAX_TEXT, b"\n")
    assert peek.luck(read_characters(data).sheets[0]) == 3
    assert "more than 1 MB" in refusal(read_characters, data + b"\n")


def test_json_may_be_as_large_as_a_file_that_discord_sends(refusal):
    data = '"name": "Zoë", "luck": 3}'.encode().rjust(MAX_BYTES - 1)
    assert read_characters(b"{" + data).sheets[0].name == "Zoë"
    assert "over 10 MiB" in refusal(read_characters, b"{ " + data)


def test_a_short_file_from_a_terminal_loses_its_colours():
    assert read_characters(b"Name,HP\n\x1b[32mAl\x1b[0m,4").sheets[0].name == "Al"
    actor = '{"name": "\\u001b[32mAl", "system": {"hitPoints": {"max": 4.0}}}'
    assert [(sheet.name, peek.max_hit_points(sheet)) for sheet in read_characters(actor).sheets] == [
        ("Al", 4)
    ]
