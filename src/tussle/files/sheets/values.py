"""Numbers, weights and words as sheets write them."""

import re
from collections.abc import Iterator, Mapping
from typing import TypeVar

from tussle.files.text import plain

T = TypeVar("T")

NUMBER = r"(?:\d{1,3}(?:,\d{3}){1,4}(?!\d)(?:\.\d{1,9})?|\d{1,12}(?:[.,]\d{1,9})?|\.\d{1,9})"
_POUNDS_IN = {
    **dict.fromkeys(("", "#", "lb", "pound"), 1.0),
    **dict.fromkeys(("oz", "ounce"), 1 / 16),
    **dict.fromkeys(("tn", "ton"), 2000.0),
    **dict.fromkeys(("st", "stone"), 14.0),
    **dict.fromkeys(("kg", "kilo", "kilogram"), 2.20462),
    **dict.fromkeys(("t", "tonne"), 2204.62),
    "g": 0.00220462,
}


def number(text: str | None) -> float | None:
    """The number that a text starts with: "1,200 lb", "+2", "14\u2020", "5,25"."""
    found = re.match(rf"\s*([+-]?)({NUMBER})", plain((text or "")[:40]))
    if not found:
        return None
    digits = re.sub(r"(?<!^0),(?=\d{3}(?!\d))", "", found[2])
    return float(found[1] + digits.replace(",", "."))


def pounds(text: str | None, unit: str = "lb") -> float | None:
    """A weight in pounds. A bare number is in `unit`."""
    found = re.search(rf"({NUMBER})\s*(#|[a-z]*)", (text or "")[:40].lower())
    if not found:
        return None
    rate = pounds_in(found[2] or unit)
    return (number(found[1]) or 0) * rate if rate else None


def pounds_in(unit: str) -> float:
    """The pounds in one of a unit, such as "kg" or "tons". It is 0 for an unknown unit."""
    return _POUNDS_IN.get(unit.lower().removesuffix("s"), 0)


def whole(figure: float | None) -> int | None:
    return None if figure is None else int(figure)


def matching(table: Mapping[str, T], text: str) -> Iterator[T]:
    """The rows of a table whose keys, which are patterns, are found in the text."""
    return (row for pattern, row in table.items() if re.search(pattern, text))
