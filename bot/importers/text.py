"""A file, a paste or a spreadsheet's cell as plain text, however it was saved."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from bot.rules.names import MAX_NAME, capitalised, tidy
from bot.rules.refusal import Refusal

MAX_BYTES = 10 * 2**20  # the most that Discord lets the bot send, so any export of its own fits
MAX_TEXT = 1_000_000  # bytes of any text but JSON
TOO_LARGE = "That file is over 10 MiB, the most that I read. Send just the characters or foes."
_UNKNOWN_KIND = "That isn't text. Send a .txt, .csv or .json file, or paste the text."
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# A few names are too little to tell code pages apart, so Discord's language says which one it may be.
_LANGUAGES = {
    **{"cp1250": "cs hr hu pl ro", "cp1251": "bg ru uk", "cp1253": "el", "cp1254": "tr", "cp1257": "lt"},
    **{"cp1258": "vi", "cp874": "th", "cp932": "ja", "gb18030": "zh-CN", "cp950": "zh-TW", "cp949": "ko"},
}
_GUESSED = "The file isn't UTF-8, so I guessed its letters. If names look wrong, save it as UTF-8 and resend."
_OTHER_KINDS = (
    (rb"%PDF-", "a PDF. Copy the text out of it and paste that, or send it as a .txt file"),
    (
        rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*|BM....\0\0|\0...ftyp",
        "a picture, and I can't read those. Paste the text, or send a .txt, .csv or .json file",
    ),
    (rb"\xd0\xcf\x11\xe0", "an old or locked workbook or document. Save it as CSV, .xlsx or plain text"),
    (
        rb"(?i)\{\\rtf|\s*+<(?:!doctype|html|\?xml)",
        "a web page or rich text. Copy the text out of it and paste that, or save it as plain text",
    ),
)
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_FENCE = re.compile(r"^```[a-z]{0,10} *+$", re.MULTILINE)
_COLOUR = re.compile(r"\x1b\[[0-9;]{0,20}m")
_JSON_START = re.compile(r'\s*+(?:\{|\[\s*+[\[\]{"])')
_UNDER_TITLE = re.compile(r'(?:[^\n]{0,200}+\n){1,5}?(?=[ \t\[]*+\s*+\{\s*+"[^"\n]{1,40}" ?:)')
LINE_BREAK = "\v"  # inside a workbook's cell, so that each row stays on the line of its own number
MONTH = (
    "jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    "|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?"
)
# Formulas, numbers, most dates and the apostrophe itself all start with something other than a letter.
_NOT_LEFT_ALONE = re.compile(rf"[\W\d]|(?:true|false)$|(?:{MONTH})\W{{0,3}}\d", re.IGNORECASE)


def decode_text(data: bytes | str, locale: str = "") -> tuple[str, str | None]:
    """Returns the text, with bare newlines, and a sentence about any encoding that was guessed."""
    if len(data) > MAX_BYTES:
        raise Refusal(TOO_LARGE)
    text, guess = (data, None) if isinstance(data, str) else _decode_bytes(data, locale)
    if len(_CONTROLS.findall(text, 0, 2000)) > 2:
        raise Refusal(_UNKNOWN_KIND)
    text = text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n").replace("\u2028", "\n")
    text = _CONTROLS.sub("", _FENCE.sub("", _COLOUR.sub("", text))).removesuffix("\x1a")
    if len(data) > MAX_TEXT and json_start(text) is None:
        raise Refusal("That is more than 1 MB of text. Send a smaller file, or split it in two.")
    if not text.strip():
        raise Refusal("That is empty. Send a file with something in it, or paste the text.")
    return text, guess


def _decode_bytes(data: bytes, locale: str) -> tuple[str, str | None]:
    import chardet  # only here, as it takes 3 MB and only the process that reads an upload needs it

    for signature, advice in _OTHER_KINDS:
        if re.match(signature, data[:100], re.DOTALL):
            raise Refusal(f"That file is {advice}.")
    data = re.sub(_COLOUR.pattern.encode(), b"", data)  # or a short file would seem not to be text
    page = next((page for page, languages in _LANGUAGES.items() if locale in languages.split()), "cp1252")
    found = chardet.detect(
        data,
        max_bytes=MAX_BYTES,
        compat_names=False,
        include_encodings=[*_UNICODE, page],
        no_match_encoding=page,
    )
    if (encoding := found["encoding"]) is None:
        raise Refusal(_UNKNOWN_KIND)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = error.object[: error.start].decode(encoding, "replace").count("\n") + 1
        raise Refusal(f"Line {line}: The text is damaged here. Save the file again as UTF-8.") from None
    return text, None if encoding in _UNICODE else _GUESSED


def json_start(text: str) -> int | None:
    """Returns where JSON starts, perhaps under a comment or a title, or None if the text isn't JSON."""
    if _JSON_START.match(text):
        return 0
    below = _UNDER_TITLE.match(text)
    return below.end() if below else None


def with_line_breaks(text: str) -> str:
    return text.replace(LINE_BREAK, "\n")


def without_emphasis(text: str) -> str:
    """Takes off Markdown's marks round the whole of a cell or a name, as in "**Rat**"."""
    return re.sub(r"^(\*{1,3})([^*]+)\1$", r"\2", text)


def escape_cell(text: str) -> str:
    """Puts an apostrophe before text that a spreadsheet would take for a formula, a number or a date."""
    return f"'{text}" if _NOT_LEFT_ALONE.match(text) else text


def unescape_cell(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _NOT_LEFT_ALONE.match(cell, 1) else cell


@contextmanager
def at(place: str) -> Iterator[None]:
    """Puts the place, such as "line 3", in front of any refusal."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{capitalised(place)}: {refusal}") from None


def has_open_bracket(text: str) -> bool:
    return text.count("(") > text.count(")") or text.count("[") > text.count("]")


def short_name(name: str) -> str:
    """Shortens a name by shedding brackets, then what follows a comma, then the last words."""
    plain = tidy(re.sub(r"\([^()]*+\)", "", name)) or name
    for candidate in (name, plain, plain.partition(",")[0].strip()):
        if 0 < len(candidate) <= MAX_NAME:
            return candidate
    words = plain[: MAX_NAME + 1].rpartition(" ")[0]
    return re.sub(r"(?i)(?: (?:an?|and|in|o[fnr]|the|to|with)\b|[ ,;:–—-])+$", "", words) or plain[:MAX_NAME]
