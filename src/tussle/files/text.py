"""Bytes as text, whichever program saved them."""

import math
import re
import unicodedata

from charset_normalizer import from_bytes

from tussle.core.errors import FileError
from tussle.core.forms import UNPRINTABLE

# The encodings that are tried, and the rank of each where several fit. Other code pages are not:
# in a file as short as a roster, Renée is as likely to be taken for Chinese.
_RANKS = {
    "utf_32": 0, "utf_16": 0, "ascii": 1, "utf_8": 1, "cp1252": 2, "cp1251": 2, "latin_1": 3,
    "utf_16_le": 4, "utf_16_be": 4,
}  # fmt: skip
_NOT_WESTERN = re.compile("[\xa1-\xff]{3}|[a-z][\xa1-\xbf]+[a-z]")
# Cyrillic is tried only on a file that has a whole word with no Latin letter in it.
_CYRILLIC_WORD = re.compile(rb"(?<![A-Za-z\xc0-\xff])[\xc0-\xff]{3,}+(?![A-Za-z])")
_IN_DOUBT = {"cp1252": "Windows-1252", "cp1251": "Windows-1251 (Cyrillic)", "latin_1": "Latin-1"}
_BINARY = re.compile("[\x00-\x08\x0e-\x19]")
_PLAIN = (
    dict.fromkeys(map(ord, "\u2010\u2011\u2012\u2013\u2014\u2212"), "-")
    | dict.fromkeys(map(ord, "\u2018\u2019\u2032"), "'")
    | dict.fromkeys(map(ord, "\u201c\u201d\u201e\u2033"), '"')
    | dict.fromkeys(map(ord, "\xa0\u2002\u2003\u2007\u2009\u202f\u3000"), " ")
    | dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff"), "")
)


def decode(content: bytes) -> tuple[str, list[str]]:
    """A file's text, with plain line ends, and a note if its encoding is in doubt."""
    tried = [each for each in _RANKS if each != "cp1251" or _CYRILLIC_WORD.search(content)]
    readings = from_bytes(
        content, cp_isolation=tried, threshold=math.inf, preemptive_behaviour=False
    )
    reading = min(
        readings,
        key=lambda each: (
            "\0" in str(each),
            _RANKS[each.encoding],
            each.chaos,
            each.encoding == "cp1251",
        ),
    )
    text = str(reading)
    if _BINARY.search(text, 0, 4096):
        raise FileError(
            "It is not text. Give a scenario, a roster, a stat block, or the file that GCS, GCA5,"
            " Foundry or Fantasy Grounds saved; from a PDF or a document, copy out the text."
        )
    text = text.replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff").rstrip("\x1a")
    notes = []
    name = _IN_DOUBT.get(reading.encoding)
    if name and (reading.encoding != "cp1252" or _NOT_WESTERN.search(text)):
        notes.append(
            f"Assumed: the file's encoding is {name}. If its names are garbled, save it as UTF-8."
        )
    return unicodedata.normalize("NFC", text), notes


def plain(text: str) -> str:
    """Text with a word processor's dashes, quotes and spaces as a keyboard types them."""
    return text if text.isascii() else text.translate(_PLAIN)


def printable(text: str) -> str:
    """Any text on one line, with nothing in it that a terminal would act on."""
    return " ".join(UNPRINTABLE.sub(" ", text).split())


def tidy_name(text: str) -> str:
    """Any text as a scenario allows a name to be."""
    return printable(text[:200])[:72].strip()
