"""A character's DR and armour, as a scenario's keys."""

from collections.abc import Mapping
from typing import TypeVar

from tussle.core.notes import Severity, Sort
from tussle.core.ruleset import Data
from tussle.files.conversion.draft import FighterDraft
from tussle.files.conversion.protection.armour import is_armour, named_pieces
from tussle.files.conversion.protection.layers import (
    ByPart,
    SortedDr,
    is_membrane,
    leave_out_dr_against,
)
from tussle.files.sheets.attacks import HARM_NAMES, HARMS
from tussle.files.sheets.protection import LOCATIONS, PIERCING, SKULL_DR, Protection
from tussle.files.text import tidy_name

T = TypeVar("T")

MAX_DR = 10_000
DR_KEYS = ("dr", "dr_against", "rigid", "flexible", "worn_dr")  # which hold a sheet's DR

_MAX_ABLATIVE_LAYERS = 5
_WITHIN_TORSO = ("vitals", "groin")  # A scenario's figure for the torso covers these too.


def take_protection(draft: FighterDraft) -> None:
    """Put the sheet's DR in the fighter's keys, with a layer in `wears` for each other kind."""
    character, fighter = draft.character, draft.fighter
    totals = _less_what_the_rules_add(draft)
    dr = SortedDr(draft, totals)
    kinds = (dr.rigid, dr.soft, dr.flexible)
    parts = [part for part in LOCATIONS if part in totals or any(kind[part] for kind in kinds)]
    first = {part: next((kind for kind in kinds if kind[part]), dr.rigid) for part in parts}
    fighter |= _written({part: first[part][part] for part in parts})
    protected = [part for part in parts if first[part][part]]
    rigid = {part: first[part] is dr.rigid for part in protected}
    if not all(rigid.values()):
        fighter["rigid"] = any(rigid.values()) and _table(rigid, dict.fromkeys(rigid, True))
    if any(first[part] is dr.soft for part in protected):
        flexible = {part: first[part] is dr.flexible for part in protected}
        usual = dict.fromkeys(flexible, False)
        fighter["flexible"] = any(flexible.values()) and _table(flexible, usual)
    for layer, limits in dr.ablative[:_MAX_ABLATIVE_LAYERS]:
        figures = {part: layer.parts.get(part, Protection()) for part in (*parts, *layer.parts)}
        stiffness = {"rigid": not limits.soft, "flexible": limits.flexible}
        _add_layer(draft, layer.name, figures, ablative=limits.ablative, **stiffness)
    for layer, _ in dr.ablative[_MAX_ABLATIVE_LAYERS:]:
        what = f"{layer.name} (past the limit of {_MAX_ABLATIVE_LAYERS} ablative layers)"
        draft.report.leave_out(Sort.ARMOUR, Severity.NOTABLE, what)
    for name, kind in (("soft DR", dr.soft), ("flexible DR", dr.flexible)):
        under = {part: Protection() if first[part] is kind else kind[part] for part in parts}
        _add_layer(draft, name, under, rigid=False, flexible=kind is dr.flexible)
    if wears := [*named_pieces(draft), *draft.dr_layers]:
        fighter["wears"] = wears
    if draft.edition == "fourth" and any(map(is_armour, character.items)) and any(dr.worn.values()):
        worn = {part: min(max(each, 0), MAX_DR) for part, each in dr.worn.items()}
        fighter["worn_dr"] = _by_area(worn)
    if totals.get("skull") and not character.typed:
        draft.report.converted("dr", "the skull's DR leaves out its own, which the rules add.")
    for cause, amount in character.other_dr.items():
        leave_out_dr_against(draft, cause, amount)


def _less_what_the_rules_add(draft: FighterDraft) -> ByPart:
    """The sheet's DR without the skull's own, and without any membrane over the eyes."""
    character = draft.character
    dr = dict(character.dr)
    if "skull" in dr:
        bone = min(max(0, character.skull_dr), dr["skull"].dr, MAX_DR)
        dr["skull"] -= Protection(bone)
        if bone != SKULL_DR:
            draft.fighter["skull_dr"] = bone
    # Where the sheet lists its layers, a membrane that it has counted is among them.
    if "eyes" in dr and not character.layers:
        for trait in filter(is_membrane, character.traits):
            if dr["eyes"].dr >= (level := int(trait.level or 1)):
                dr["eyes"] -= Protection(level)
    return dr


def _add_layer(draft: FighterDraft, name: str, figures: ByPart, **keys: object) -> None:
    if written := _written(figures):
        layer = {"name": tidy_name(name) or "ablative DR", "covers": ["all"]}
        draft.dr_layers.append(layer | written | keys)


def _written(figures: ByPart) -> Data:
    """The keys `dr` and `dr_against`, as far as they are needed."""
    usual = {part: min(each.dr, MAX_DR) for part, each in figures.items()}
    by_harm = {
        harm: {part: min(each.versus(harm), MAX_DR) for part, each in figures.items()}
        for harm in HARMS
    }
    against = {}
    for harm, name in HARM_NAMES.items():
        implied = by_harm["pi"] if harm in PIERCING[1:] else usual
        if by_harm[harm] != implied:
            against[name] = _by_area(by_harm[harm], usual)
    keys = {"dr": _by_area(usual) if any(usual.values()) else None, "dr_against": against}
    return {key: each for key, each in keys.items() if each}


def _by_area(figures: Mapping[str, int], usual: Mapping[str, int] = {}) -> int | dict[str, int]:
    """One number if every part but the eyes has it, or else a table of what differs from usual."""
    usual = dict.fromkeys(figures, 0) | dict(usual)
    others = [each for part, each in figures.items() if part != "eyes"]
    if len(set(others)) == 1 and len(others) > 3 and figures.get("eyes") == usual.get("eyes"):
        return others[0]
    return _table(figures, usual)


def _table(figures: Mapping[str, T], usual: Mapping[str, T]) -> dict[str, T]:
    """The figures that a scenario would not arrive at by itself."""
    implied = dict(usual)
    if figures.get("torso") != usual.get("torso"):
        implied |= dict.fromkeys(_WITHIN_TORSO, figures["torso"])
    return {part: each for part, each in figures.items() if each != implied[part]}
