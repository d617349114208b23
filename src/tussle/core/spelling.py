"""Matching words as people type them."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import TypeVar

from tussle.core.errors import Place, ScenarioError, TussleError

T = TypeVar("T")
E = TypeVar("E", bound=TussleError)
_TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def suggest(word: str, known: Iterable[str]) -> str:
    """A sentence with the nearest valid spelling, or else the valid choices."""
    spellings = {choice.casefold(): choice for choice in known}
    if near := difflib.get_close_matches(word.casefold()[:80], spellings, n=1, cutoff=0.5):
        return f"Did you mean {spellings[near[0]]!r}?"
    return f"Choose from: {', '.join(spellings.values())}." if spellings else ""


def lookup(word: str, known: Iterable[str], what: str, place: Place | None = None) -> str:
    """The one of `known` that `word` spells, in any letter case. `place` is in a scenario."""
    choices = list(known)
    for choice in choices:
        if fold(choice) == fold(word):
            return choice
    raise unknown(TussleError if place is None else ScenarioError, word, choices, what, place or ())


def unknown(as_class: type[E], word: str, known: Iterable[str], what: str, place: Place = ()) -> E:
    """The error for a word that spells none of `known`. It suggests the nearest."""
    typed = word.strip()[:80]
    message = f"There is no {what} {typed!r}. {suggest(word, known)}".strip()
    return as_class(message, place, "unknown", what=what, given=typed)


def meaning_of(word: str, known: Mapping[str, T], what: str, place: Place | None = None) -> T:
    """The value of the key that `lookup` finds."""
    return known[lookup(word, known, what, place)]


def truth(word: str) -> bool | None:
    """True or False for a word such as yes or off, and None for any other."""
    return _TRUTHS.get(word.strip().lower())


def whole_number(key: str, typed: str, least: int = 0, most: int | None = None) -> int:
    """Read the number that was typed for `key`. Raises TussleError."""
    if re.fullmatch(r"[+-]?\d{1,7}", typed.strip()):
        if least <= int(typed) and (most is None or int(typed) <= most):
            return int(typed)
    span = f" from {least} to {most}" if most is not None else ", 0 or more" if least == 0 else ""
    template = "{key} cannot be {given!r}. Give a whole number{span}."
    raise TussleError.worded(template, key=key, given=typed.strip()[:40], span=span)


def quoted(path: object) -> str:
    """A path or a line of a file, in quotes. Unlike `repr`, it doubles no backslash."""
    text = str(path)
    return f"'{text}'" if text.isprintable() else repr(text)


def key_in(table: Iterable[str], word: str) -> str:
    """A table's own spelling of a key, or the word itself if the table lacks it."""
    return next((key for key in table if fold(str(key)) == fold(word)), word)


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """Text as it is compared: case, accents, spacing, dashes and quotes do not count."""
    if not text.isascii():
        letters = unicodedata.normalize("NFKD", text).translate(_TYPOGRAPHY)
        text = "".join(letter for letter in letters if not unicodedata.combining(letter))
    words = text.casefold().replace("_", " ").replace("-", " ").split()
    return " ".join(_SPELLINGS.get(word, word) for word in words)


_TYPOGRAPHY = str.maketrans("\u2010\u2013\u2014\u2212\u2018\u2019\u201c\u201d", "----''\"\"")
_SPELLINGS = {"armour": "armor", "defence": "defense", "manoeuvre": "maneuver"}


def value_at(table: object, path: Iterable[str]) -> object:
    """The value at a path of keys in plain data, however they are spelled, or else None.

    In a list, the key of a table is its name.
    """
    for word in path:
        if isinstance(table, list):
            table = {each.get("name"): each for each in table if isinstance(each, Mapping)}
        table = table.get(key_in(table, word)) if isinstance(table, Mapping) else None
    return table


def name_in(item: object) -> str:
    """The name of an item of plain data, which is a bare name or a table with a `name`."""
    return str(item.get("name") if isinstance(item, Mapping) else item)
