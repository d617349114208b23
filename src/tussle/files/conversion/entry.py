"""A converted fighter as a scenario's entry, whose own keys override the sheet."""

from collections.abc import Collection
from typing import TypeVar

from tussle.core.notes import Note, NoteKind, written_notes, written_omissions
from tussle.core.ruleset import Data
from tussle.core.spelling import fold, name_in
from tussle.files.conversion.draft import FighterDraft
from tussle.files.conversion.gear import not_equipped
from tussle.files.conversion.natural import SHIELD_BASH
from tussle.files.conversion.printed import printed_parries
from tussle.files.conversion.protection.keys import DR_KEYS
from tussle.files.conversion.weapons import weapons_from
from tussle.files.sheets.skills import stem

T = TypeVar("T")

_PRINTED = ("basic_move", "move", "encumbrance", "dodge", "block")
_ADDED_TO = ("skills", "techniques")
_WEAPONS = ("wields", "carries")


def as_entry(draft: FighterDraft, overrides: Data, defined: Collection[str] = ()) -> Data:
    """The fighter's keys, with the overrides laid over them, and the report.

    `defined` are the folded names of the scenario's own weapons, which win over the sheet's.
    """
    rearmed = _rearmed(draft, overrides, defined)
    fighter = draft.fighter
    whole = fighter | overrides | rearmed
    for key in _ADDED_TO:
        if isinstance(given := overrides.get(key), dict):
            names = set(map(fold, given))
            kept = {k: level for k, level in fighter.get(key, {}).items() if fold(k) not in names}
            whole[key] = kept | given
    if not whole.get("shield") and "natural" in fighter and "natural" not in overrides:
        natural = fighter["natural"]
        whole["natural"] = [each for each in natural if not each["name"].startswith(SHIELD_BASH)]
    if "shield" in overrides and "db" not in overrides:
        whole.pop("db", None)
    if "parry" not in overrides:
        owned, given = _weapons_in(whole), _weapons_in(overrides)
        from_sheet = [each for each in owned if isinstance(each, dict) and each not in given]
        if parries := printed_parries(draft, from_sheet):
            whole["parry"] = parries
    _settle_dr(draft, whole, overrides)
    return whole | _report(draft, overrides)


def _settle_dr(draft: FighterDraft, whole: Data, overrides: Data) -> None:
    """The scenario's `dr` replaces all of the sheet's DR. Its `wears` goes on top of that DR."""
    if "dr" in overrides:
        for key in {*DR_KEYS} - overrides.keys():
            whole.pop(key, None)
    pieces = [each for each in _listed(whole.get("wears", [])) if each not in draft.dr_layers]
    if draft.dr_layers:
        whole["wears"] = pieces if "dr" in overrides else [*pieces, *draft.dr_layers]


def _report(draft: FighterDraft, overrides: Data) -> Data:
    """The keys that hold the import's report. A note on a key that is overridden is dropped."""
    notes = [note for note in draft.report.notes if note.key not in overrides]
    if replaced := [key for key in overrides if key in draft.fighter and key != "name"]:
        notes.append(Note(NoteKind.OVERRIDDEN, "", "{keys}.", {"keys": ", ".join(replaced)}))
    if fixed := _fixed_figures(draft.fighter, overrides):
        template = "these stay as on the sheet: {figures}."
        notes.append(Note(NoteKind.ASSUMED, "", template, {"figures": ", ".join(fixed)}))
    report = written_notes(notes)
    report["notes"] += _listed(overrides.get("notes", []))
    if "left_out" not in overrides:
        report |= written_omissions(draft.report.omissions, draft.character.points)
    return {key: lines for key, lines in report.items() if lines}


def _fixed_figures(fighter: Data, overrides: Data) -> list[str]:
    """The sheet's figures that do not follow the scores that the scenario has changed."""
    natural = () if "natural" in overrides else fighter.get("natural", ())
    fixed: list[str] = []
    if "st" in overrides:
        fixed += [key for key in ("thrust", "swing") if key in fighter and key not in overrides]
        in_dice = (each for each in natural if each.get("attack", "")[:1].isdigit())
        fixed += [f"{each['name']}'s dice" for each in in_dice]
    if overrides.keys() & {"dx", "ht", "basic_speed", "load", "skills"}:
        fixed += [key for key in _PRINTED if key in fighter and key not in overrides]
    if overrides.keys() & {"dx", "skills"}:
        fixed += [f"{each['name']}'s level" for each in natural if "level" in each]
    return fixed


def _listed(value: object) -> list[object]:
    return value if isinstance(value, list) else [value]


def _weapons_in(entry: Data) -> list[object]:
    return [each for key in _WEAPONS for each in _listed(entry.get(key, []))]


def _rearmed(draft: FighterDraft, overrides: Data, defined: Collection[str]) -> Data:
    """`wields` and `carries`, with the sheet's figures for each weapon that the overrides name."""

    def as_defined(form: str | Data) -> str | Data:
        return name_in(form) if fold(name_in(form)) in defined else form

    own = {key: [*map(as_defined, draft.fighter.get(key, ()))] for key in _WEAPONS}
    owned = [*own["wields"], *own["carries"]]
    spare = owned.copy()

    def find(wanted: object) -> object:
        if not isinstance(wanted, str):
            return wanted
        for form in _called(wanted, [(name_in(each), each) for each in owned]):
            if form in spare:
                spare.remove(form)
            return form
        stowed = [(each.name, each) for each in draft.character.items if not each.equipped]
        for item in _called(wanted, stowed) if fold(wanted) not in defined else ():
            for weapon in weapons_from(draft, item):
                omissions = draft.report.omissions
                omissions[:] = [each for each in omissions if each.what != not_equipped(item)]
                return weapon.form
        return wanted

    given = {key: list(map(find, _listed(overrides[key]))) for key in own if key in overrides}
    kept: Data = {"carries": spare} if "wields" in given else own
    return {key: forms for key, forms in kept.items() if forms or key in draft.fighter} | given


def _called(wanted: str, named: list[tuple[str, T]]) -> list[T]:
    """Those with exactly this name, or else those whose name starts so: "Large Knife, Fine"."""
    exact = [each for name, each in named if fold(name) == fold(wanted)]
    return exact or [each for name, each in named if stem(name).partition(",")[0] == fold(wanted)]
