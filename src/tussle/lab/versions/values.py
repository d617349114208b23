"""The values of `--vary`: `11,15`, `2..5`, a shift such as `+1`, or `+mail` to add to a list."""

import re
from collections.abc import Iterable

from tussle.core.errors import TussleError
from tussle.core.spelling import fold, lookup, name_in
from tussle.table.gm.scenario_edits import read_value

MOST_VALUES = 200

_RANGE = re.compile(r"([+-]?\d{1,6})\s*\.\.\s*([+-]?\d{1,6})")
_SHIFT = re.compile(r"[+-]\d{1,6}")
# A value ends at a comma, but not at one inside quotes, a list or a table.
_COMMA = re.compile(r',(?![^\[{]*[\]}])(?=[^"]*(?:"[^"]*"[^"]*)*$)')
_LEVEL = re.compile(r" \d+$")


def values_in(text: str, names: Iterable[str] = ()) -> list[str]:
    """The values in a list of them. Any of the `names` stays whole, though it has a comma."""
    words = [word.strip() for word in _COMMA.split(text)]
    for name in sorted(set(names), key=len, reverse=True):
        parts = [fold(part) for part in name.split(",")]
        for at in range(len(words) - len(parts), -1, -1):
            if [fold(word.lstrip("+-")) for word in words[at : at + len(parts)]] == parts:
                sign = words[at][0] if words[at][0] in "+-" else ""
                words[at : at + len(parts)] = [sign + name]
    return [value for word in words for value in _expanded(word)]


def changed(name: str, value: str, present: object) -> object:
    """The new value of the key called `name`, or None if the key is to be removed."""
    if _SHIFT.fullmatch(value):
        return _shifted(name, present, int(value))
    if isinstance(present, list) and value[:1] in ("+", "-"):
        item = value[1:].strip()
        return _with(present, read_value(item)) if value[0] == "+" else _without(present, item)
    return None if fold(value) == "none" else read_value(value)


def _expanded(word: str) -> list[str]:
    span = _RANGE.fullmatch(word)
    if span is None:
        return [word] if word else []
    low, high = sorted((int(span[1]), int(span[2])))
    if high - low >= MOST_VALUES:
        raise TussleError(f"{word} is too long a range. Give at most {MOST_VALUES} values.")
    spelling = "+d" if word[0] in "+-" else "d"
    return [format(number, spelling) for number in range(low, high + 1)]


def _shifted(name: str, present: object, by: int) -> object:
    if isinstance(present, dict) and present:
        return {key: _shifted(name, each, by) for key, each in present.items()}
    if not isinstance(present, int | float):
        raise TussleError(
            f"{name} has no number to add to. Check the key, or give the value itself."
        )
    return present + by


def _with(items: list[object], item: object) -> list[object]:
    """The list with one more item. A new level, such as "hard to kill 2", replaces the old one."""
    levelled = _name(item) != fold(name_in(item))
    return [*(each for each in items if not (levelled and _name(each) == _name(item))), item]


def _without(items: list[object], word: str) -> list[object]:
    names = [_name(each) for each in items]
    at = names.index(lookup(_name(word), names, "item to take away called"))
    return items[:at] + items[at + 1 :]


def _name(item: object) -> str:
    return _LEVEL.sub("", fold(name_in(item)))
