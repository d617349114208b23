"""The fighters of a scenario, taken out one by one and put back."""

from collections.abc import Collection, Iterable, Iterator

from tussle.core.forms import numbered
from tussle.core.ruleset import Data
from tussle.core.spelling import fold
from tussle.rulesets import ruleset_named

Listed = tuple[str, Data]  # a roster's key, and an entry of it


def listed(scenario: Data) -> Iterator[Listed]:
    for roster in ruleset_named(scenario["ruleset"]).rosters:
        yield from ((roster, entry) for entry in scenario.get(roster, ()))


def names_of(entry: Data) -> list[str]:
    return numbered(entry["name"], entry.get("count", 1))


def singly(entry: Data) -> list[Data]:
    """An entry for each of a group. If it has a place, they line up on either side of that."""
    singles = [without_keys(entry, {"count"}) | {"name": name} for name in names_of(entry)]
    for number, single in enumerate(singles if "at" in entry else ()):
        q, r = entry["at"]
        single["at"] = [q, r + ((number + 1) // 2 if number % 2 else -(number // 2))]
    return singles


def one_by_one(scenario: Data) -> list[Listed]:
    """An entry for each fighter, in the order of the scene."""
    return [(roster, each) for roster, entry in listed(scenario) for each in singly(entry)]


def apart(scenario: Data, names: Collection[str]) -> Iterator[Listed]:
    """Its entries. A group stays whole, to be varied by count, unless it has one of these names."""
    for roster, entry in listed(scenario):
        split = any(fold(name) in names for name in names_of(entry))
        yield from ((roster, each) for each in (singly(entry) if split else [entry]))


def names_in(scenario: Data) -> list[str]:
    return [name for _, entry in listed(scenario) for name in names_of(entry)]


def with_fighters(scenario: Data, entries: Iterable[Listed]) -> Data:
    """The scenario with these in place of its own."""
    changed = without_keys(scenario, ruleset_named(scenario["ruleset"]).rosters)
    for roster, entry in entries:
        changed.setdefault(roster, []).append(entry)
    return changed


def only(entry: Data, keys: Collection[str]) -> Data:
    return {key: value for key, value in entry.items() if key in keys}


def without_keys(entry: Data, keys: Collection[str]) -> Data:
    return {key: value for key, value in entry.items() if key not in keys}
