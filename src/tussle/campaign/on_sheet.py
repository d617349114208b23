"""An entry's `on_sheet`, which separates the GM's changes from the sheet's own figures.

An edit shows as a difference from it, whether the edit was made in the builder, in a text editor or
in play. A party of format 1 has no `on_sheet`, so there the keys that differ are guessed.
"""

from tussle.campaign.figures import are_things, only, unknown_in, without_keys
from tussle.core.errors import ScenarioError
from tussle.core.ruleset import CarriedKeys, Data
from tussle.core.scenario import UNKNOWN, Entry

_NOT_ON_SHEET = ""  # for a key that the entry has, and the sheet lacks
_OVERRIDDEN = "Overridden by the scenario: "  # as format 1 worded it, which is fixed for good
_ALSO_CHANGED = {"shield": "natural", "dr": "wears"}  # no shield meant no shield bash, and so on


def sheet_of(keys: CarriedKeys, entry: Entry, figures: Data) -> Data:
    """The entry's sheet. Each key that is unchanged is spelled as it is in `figures`."""
    sheet = figures | _changed_from(keys, entry)
    sheet = {key: value for key, value in sheet.items() if value != _NOT_ON_SHEET}
    return sheet | {key: UNKNOWN for key in keys.weapons if not are_things(sheet.get(key))}


def _changed_from(keys: CarriedKeys, entry: Entry) -> Data:
    """What the sheet says, for each of the entry's figures that differs from it."""
    written = entry.written()
    if entry.on_sheet is None:
        return _guessed(keys, written)
    sheet = keys.figures_in(entry.on_sheet.figures)
    if entry.on_sheet.name is None:
        return sheet
    unknown = unknown_in(sheet)
    own, printed = without_keys(keys.figures_in(written), unknown), without_keys(sheet, unknown)
    differing = [key for key in own | printed if own.get(key) != printed.get(key)]
    try:
        # A usual value is the same whether it is given or left out, and in any spelling.
        unchanged = entry.but(**{key: printed.get(key) for key in differing})
    except ScenarioError:
        return {key: sheet.get(key, _NOT_ON_SHEET) for key in (*differing, *unknown)}
    now, then = (each.model_dump(by_alias=True) for each in (entry, unchanged))
    printed = unchanged.written()
    changed = {
        key: printed.get(key, _NOT_ON_SHEET) for key in differing if now.get(key) != then.get(key)
    }
    return changed | only(sheet, unknown)


def _guessed(keys: CarriedKeys, entry: Data) -> Data:
    """For an entry with no `on_sheet`: the figures that may be the GM's, and not the sheet's.

    An entry with no notes was typed, and is its own sheet. One that was read from a sheet may have
    been given weapons, and its notes name whatever else a scenario overrode.
    """
    if not entry.get("notes"):
        return {}
    overridden = [
        key
        for note in entry["notes"]
        if note.startswith(_OVERRIDDEN)
        for key in note.removeprefix(_OVERRIDDEN).rstrip(".").split(", ")
    ]
    overridden += [also for key, also in _ALSO_CHANGED.items() if key in overridden]
    return keys.figures_in(dict.fromkeys([*keys.weapons, *overridden], UNKNOWN))
