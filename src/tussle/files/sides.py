"""Mending typos in the names of sides, which would otherwise create an extra side."""

import re
from difflib import get_close_matches

from tussle.core.forms import MAX_FIGHTERS
from tussle.core.notes import ImportReport, Note
from tussle.core.ruleset import Data
from tussle.core.spelling import fold, key_in


def unite_sides(scenario: Data) -> list[Note]:
    """Merge sides whose names differ only in punctuation, and return notes for the report.

    Sides that are a letter apart stay separate, and a note points them out.
    """
    named = [(row, key_in(row, "side")) for row in tables_under(scenario, "fighter")[:MAX_FIGHTERS]]
    named += [(row, key_in(row, "name")) for row in tables_under(scenario, "side")[:MAX_FIGHTERS]]
    named = [(row, key) for row, key in named if isinstance(row.get(key), str)]
    sides: dict[str, str] = {}
    report = ImportReport()
    # The shortest spelling comes first, so that it is the one that is kept.
    for row, key in sorted(named, key=lambda each: len(each[0][each[1]])):
        typed = row[key][:80]
        bare = fold(typed).strip(" .,;:!'\"") or typed
        if bare not in sides:
            # A last letter or a number tells sides apart on purpose: team a, team b.
            alike = [each for each in sides if not re.search(r"\b\w$|\d", each)]
            for near in get_close_matches(bare, alike, n=1, cutoff=0.85):
                template = "{typed!r} and {other!r} are two sides, as typed."
                report.assumed("side", template, typed=typed, other=sides[near])
        side = sides.setdefault(bare, typed)
        if fold(side) != fold(typed):
            row[key] = side
            report.assumed("side", "{typed!r} and {other!r} are one side.", typed=typed, other=side)
    return report.notes


def tables_under(scenario: Data, key: str) -> list[Data]:
    """The tables that an unchecked scenario lists under a key."""
    rows = scenario.get(key_in(scenario, key))
    return [row for row in rows if isinstance(row, dict)] if isinstance(rows, list) else []
