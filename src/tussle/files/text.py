"""Bytes as text, whichever program saved them."""

import re
import unicodedata

from tussle.core.errors import FileError
from tussle.core.notes import Note, NoteKind, one_line

# No other Latin or Greek code page is tried: in a short roster, Muñoz would fit them as well.
# Without the Turkish one, chardet takes many a Western name, such as Seán, for a Cyrillic one.
_ENCODINGS = (
    "ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32",
    "cp1252", "cp1251", "cp1254", "cp932", "cp949", "gb18030",
)  # fmt: skip
_BINARY = re.compile("[\x00-\x08\x0e-\x19]")
_PLAIN = (
    dict.fromkeys(map(ord, "\u2010\u2011\u2012\u2013\u2014\u2212"), "-")
    | dict.fromkeys(map(ord, "\u2018\u2019\u2032"), "'")
    | dict.fromkeys(map(ord, "\u201c\u201d\u201e\u2033"), '"')
    | dict.fromkeys(map(ord, "\xa0\u2002\u2003\u2007\u2009\u202f\u3000"), " ")
    | dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff"), "")
)


def decode(content: bytes) -> tuple[str, list[Note]]:
    """A file's text, with plain line ends, and a note that names its encoding if it is a guess."""
    import chardet  # here, since a command on an example or a saved fight has no use for it

    content = content.removesuffix(b"\x1a")  # the end-of-file mark of DOS programs
    sample = content.replace(b"\x1b", b" ")  # or a terminal's colour codes would pass for binary
    found = chardet.detect(sample, max_bytes=len(content) + 1, include_encodings=_ENCODINGS)
    encoding = found["encoding"]
    text = content.decode(encoding, "replace") if encoding else ""
    if not encoding or _BINARY.search(text, 0, 4096):
        raise FileError(
            "It is not text. Give a scenario, a roster, a stat block, or the file that GCS, GCA5,"
            " Foundry or Fantasy Grounds saved; from a PDF or a document, copy out the text."
        )
    text = text.replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff").rstrip("\x1a")
    certain = text.isascii() or (encoding.lower().startswith("utf") and "\ufffd" not in text)
    template = "the file's encoding is {encoding}. If names are garbled, save it as UTF-8."
    guess = Note(NoteKind.ASSUMED, "", template, {"encoding": encoding})
    return unicodedata.normalize("NFC", text), [] if certain else [guess]


def plain(text: str) -> str:
    """The text with a word processor's dashes, quotes and spaces turned into plain ones."""
    return text if text.isascii() else text.translate(_PLAIN)


def tidy_name(text: str) -> str:
    """Any text as a valid name: on one line, and short enough."""
    return one_line(text[:200])[:72].strip()
