"""A typed line, which is read by taking known phrases off its front."""

import re
from collections.abc import Container, Iterable, Mapping
from functools import lru_cache
from typing import TypeVar

from tussle.close_combat.engine.state.hexes import NOWHERE, Hex, hex_at
from tussle.close_combat.words.vocabulary import POSSESSIVES
from tussle.core.spelling import fold

T = TypeVar("T")
_PLACE = re.compile(r"(?<![\w-])[(\[]?(-?\d{1,4})\s*,\s*(-?\d{1,4})[)\]]?(?!\w)")
_END_OF_PHRASE = re.compile(r"(?:'s?)?[.!]*(?:[ ,]+|$)")  # as in "Wes's head."
_WITH = ("with", "using")


class TypedLine:
    """A typed line. `rest` is the part that has not been read yet."""

    def __init__(self, text: str) -> None:
        self.rest = fold(text)
        self.after_with = False  # the last phrase was "with", so an instrument comes next

    def next_of(self, known: Container[str]) -> str:
        """The longest known phrase that comes next, if any does."""
        for phrase in _openings(self.rest):
            if phrase in known:
                return phrase
        return ""

    def take(self, known: Mapping[str, T]) -> T | None:
        """Take the longest known phrase off the front, and return its meaning."""
        phrase = self.next_of(known)
        if not phrase:
            return None
        self.rest = _END_OF_PHRASE.sub("", self.rest[len(phrase) :], count=1)
        self.after_with = phrase in _WITH or (self.after_with and phrase in POSSESSIVES)
        return known[phrase]

    def skip(self, phrases: Iterable[str]) -> bool:
        """Take one of these phrases off the front, and return whether any was there."""
        return bool(self.take(dict.fromkeys(phrases, True)))

    def take_match(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Take off the front a whole phrase that fits the pattern."""
        said = pattern.match(self.rest)
        return said and self.take({said[0]: said})


@lru_cache(maxsize=64)
def _openings(text: str) -> tuple[str, ...]:
    """Each phrase that the text could begin with, the longest first."""
    return tuple(text[:end] for end in range(len(text), 0, -1) if _END_OF_PHRASE.match(text, end))


def split_place(text: str) -> tuple[Hex, str]:
    """The hex that the text names, like 4,-1, or else NOWHERE; and the rest of the text."""
    place = _PLACE.search(text.replace("\u2212", "-"))
    if place is None:
        return NOWHERE, text
    return hex_at(int(place[1]), int(place[2])), f"{text[: place.start()]} {text[place.end() :]}"
