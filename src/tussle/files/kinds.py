"""Telling what kind of file some bytes are, by their content and never by their name."""

import re
from dataclasses import dataclass, field
from enum import Enum, auto

from tussle.core.errors import FileError
from tussle.core.notes import Note
from tussle.files.limits import MAX_FILE, MAX_LINES, MAX_TYPED, check_count, check_size
from tussle.files.text import decode, plain


class FileKind(Enum):
    SCENARIO = auto()
    JSON = auto()
    XML = auto()
    WORKBOOK = auto()
    TEXT = auto()  # a roster or a stat block


@dataclass(frozen=True)
class Content:
    kind: FileKind
    raw: bytes
    text: str = ""
    notes: list[Note] = field(default_factory=list)  # what was assumed in reading it


_COPY = "Copy the stat block out of it, and save that as plain text."
_REFUSALS = {
    b"%PDF": f"This is a PDF. {_COPY}",
    b"{\\rtf": f"This is a rich text document. {_COPY}",
    b"\xd0\xcf\x11\xe0": "This is an old or a locked Office file. Save it as .xlsx, CSV or text.",
}
_JSON = r"\{(?![{|]\s*[\w\n])|\[\s*(\{|\[\s*[\[{]|\])"  # and not a wiki's template or table
_JSON_AFTER_COMMENTS = r"(?://.*\s*+|/\*.*?\*/\s*+)++\{"  # which the JSON reader then refuses
# HTML that was pasted
_HTML = r"(?i)<(?:b|i|p|h\d|br|strong|div|span|table|ul|pre|blockquote)[ >/]"
_SCENARIO = re.compile(
    r"""^[ \t]*+(?:["']?ruleset["']?[ \t]*+=|\[\[[ \t]*+(?:fighter|hero|monster))""",
    re.IGNORECASE | re.MULTILINE,
)


def sniff(content: bytes) -> Content:
    """A file's kind and its text. A known kind that cannot be read is refused by name."""
    check_size(len(content), MAX_FILE, "a file")
    if content.startswith(b"PK\x03\x04"):
        return Content(FileKind.WORKBOOK, content)
    for mark, refusal in _REFUSALS.items():
        if content.startswith(mark):
            raise FileError(refusal)
    text, notes = decode(content)
    if text.lstrip().startswith("```"):  # pasted from a chat
        text = re.sub(r"(?m)^ *```.*", lambda fence: " " * len(fence[0]), text)
    return Content(_kind_of(text), content, text, notes)


def _kind_of(text: str) -> FileKind:
    start = text.lstrip()[:200]
    if not start:
        raise FileError("It is empty. Save it again.")
    if re.match(r'\{\s*"tussle"\s*:', start):
        raise FileError("This is a saved fight. Open it by itself, or give its scenario.")
    if re.match(_JSON, start) or re.match(_JSON_AFTER_COMMENTS, text.lstrip()[:2000]):
        return FileKind.JSON
    if start.startswith("<") and not re.match(_HTML, start):
        return FileKind.XML
    if start.lower().startswith("[system]"):
        raise FileError(
            "This is a file of an early GURPS Character Assistant. Open it in GCA5 and save it"
            " as .gca5, or give the character as a typed stat block."
        )
    check_size(len(text), MAX_TYPED, "a scenario, a roster or a stat block")
    check_count(text.count("\n"), MAX_LINES, "lines")
    return FileKind.SCENARIO if _SCENARIO.search(plain(text)) else FileKind.TEXT
