"""Merging and describing a member's figures, which are plain data of any ruleset.

None stands for a key that is not there. A list holds named things, and its order is ignored.
"""

import json
from collections import Counter
from collections.abc import Collection, Iterator
from hashlib import sha256
from typing import Any

from tussle.core.ruleset import Data
from tussle.core.scenario import UNKNOWN
from tussle.core.spelling import fold, name_in


def only(figures: Data, keys: Collection[str]) -> Data:
    return {key: value for key, value in figures.items() if key in keys}


def without_keys(figures: Data, keys: Collection[str]) -> Data:
    return {key: value for key, value in figures.items() if key not in keys}


def unknown_in(sheet: Data) -> list[str]:
    """The keys for which the sheet's own figure was not kept."""
    return [key for key, value in sheet.items() if value == UNKNOWN]


def digest(data: object) -> str:
    return sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:12]


def merged(old: Any, own: Any, new: Any) -> Any:
    """A three-way merge: apply the change from `old` to `new` to `own`, which wins any conflict."""
    if own == old:
        return new
    if new == old:
        return own
    if _all_are(dict, old, own, new):
        old, own, new = old or {}, own or {}, new or {}
        values = {key: merged(old.get(key), own.get(key), new.get(key)) for key in own | new}
        return {key: value for key, value in values.items() if value is not None}
    if are_things(old, own, new):
        return _merged_things(old or [], own or [], new or [])
    return own


def _merged_things(old: list[Any], own: list[Any], new: list[Any]) -> list[Any]:
    """Merge lists. A thing that both the member and the sheet gained, or lost, counts once."""
    was, has, now = (Counter(map(name_of, things)) for things in (old, own, new))
    old_by_name, new_by_name = ({name_of(each): each for each in things} for things in (old, new))
    wanted = Counter[str]()
    for name in has | now:
        own_gain, sheet_gain = has[name] - was[name], now[name] - was[name]
        agree = own_gain * sheet_gain > 0
        gain = max(own_gain, sheet_gain, key=abs) if agree else own_gain + sheet_gain
        wanted[name] = was[name] + gain
    things = []
    for thing in (*own, *new):
        if wanted[name := name_of(thing)] > 0:
            wanted[name] -= 1
            renewed = name in old_by_name and name in new_by_name
            things.append(merged(old_by_name[name], thing, new_by_name[name]) if renewed else thing)
    return things


def name_of(thing: Any) -> str:
    return fold(name_in(thing))


def _describe_change(before: Any, after: Any) -> str:
    """Only what differs, such as "12 → 13" or "+dagger". It is empty if nothing does."""
    return "; ".join(_differences(before, after))


def changes_by_key(before: Data, after: Data) -> dict[str, str]:
    """The change in words, for each key whose figure differs."""
    changes = {key: _describe_change(before.get(key), after.get(key)) for key in before | after}
    return {key: words for key, words in changes.items() if words}


def _differences(before: Any, after: Any) -> Iterator[str]:
    if before == after:
        return
    if _all_are(dict, before, after):
        for key, words in changes_by_key(before or {}, after or {}).items():
            yield f"{key} {words}"
    elif are_things(before, after):
        yield from _differences_of_things(before or [], after or [])
    else:
        yield f"{_spelled(before)} → {_spelled(after)}"


def _differences_of_things(before: list[Any], after: list[Any]) -> Iterator[str]:
    gained = [*after]
    for thing in before:
        namesakes = [each for each in gained if name_of(each) == name_of(thing)]
        if not namesakes:
            yield f"\N{MINUS SIGN}{name_in(thing)}"
            continue
        gained.remove(twin := thing if thing in namesakes else namesakes[0])
        if twin != thing and _all_are(dict, thing, twin):
            yield f"{name_in(thing)} ({_describe_change(thing, twin)})"
        elif isinstance(thing, dict) != isinstance(twin, dict):
            yield f"{name_in(thing)} (other figures)"
    yield from (f"+{name_in(thing)}" for thing in gained)


def _spelled(value: Any) -> str:
    match value:
        case None:
            return "none"
        case bool():
            return "yes" if value else "no"
        case float():
            return f"{value:g}"
        case list():
            return "/".join(map(_spelled, value))
        case dict():
            return ", ".join(f"{key} {_spelled(each)}" for key, each in value.items())
    return str(value)


def _all_are(kind: type, *values: Any) -> bool:
    return all(value is None or isinstance(value, kind) for value in values)


def are_things(*values: Any) -> bool:
    """Whether each is a list of named things. A list of numbers, such as a range, is one value."""
    return _all_are(list, *values) and all(
        isinstance(item, str) or (isinstance(item, dict) and "name" in item)
        for each in values
        for item in each or ()
    )
