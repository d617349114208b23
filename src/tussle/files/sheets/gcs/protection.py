"""A GCS sheet's body plan, the DR of each of its parts, and the layers that make up that DR."""

from collections.abc import Mapping

from tussle.core.plumbing.grouping import grouped
from tussle.core.spelling import fold
from tussle.files.sheets.character import Character
from tussle.files.sheets.gcs.rows import Feature, modifier_names, remark, resolved
from tussle.files.sheets.nodes import JsonNode
from tussle.files.sheets.origins import How, Origin
from tussle.files.sheets.protection import (
    ALL_BUT_EYES,
    LOCATIONS,
    DrLayer,
    Protection,
    bone_of,
    harms_named,
    location,
)
from tussle.files.sheets.traits import SheetTrait

_SPANS = {
    "all": tuple(LOCATIONS),
    "full body": tuple(LOCATIONS),
    "full body except eyes": ALL_BUT_EYES,
}


def read_protection(
    character: Character, sheet: JsonNode, features: list[Feature], traits: Mapping[str, SheetTrait]
) -> None:
    """`traits` are the character's, by the paths of their rows."""
    plan = sheet["settings"]["body_type"] or sheet["settings"]["hit_locations"]
    character.body_plan = plan["name"].text or sheet["profile"]["body_type"].text
    places = list(plan["locations"])
    for place in places:  # The list grows as each table within a location is reached.
        places += place["sub_table"]["locations"]
    named = [
        (location(each["id"].text) or location(each["table_name"].text), each) for each in places
    ]
    if places and all(name != "torso" for name, _ in named):
        # An ooze or a flying skull is all of one part, which takes every blow.
        named.append(("torso", max(places, key=lambda place: place["slots"].amount)))
    # If most of the plan's locations are unknown here, it does not show which parts are missing.
    if plan["name"] and sum(name is None for name, _ in named) <= max(2, len(places) // 2):
        character.parts = {name for name, _ in named if name}
    for name, place in named:
        if name and name not in character.dr:
            _read_place(character, name, place)
    # GCS knows its locations by their ids, which a sheet's own body plan may have invented.
    ids: dict[str, set[str]] = {}
    for name, place in named:
        ids.setdefault(fold(place["id"].text), set()).update(filter(None, [name]))
    by_owner = grouped((each.owner.path, each) for each in features if each.kind == "dr_bonus")
    for path, bonuses in by_owner.items():
        character.layers.append(_layer(character, bonuses, traits.get(path), ids))
    if not character.dr:
        _add_up(character)


def _read_place(character: Character, name: str, place: JsonNode) -> None:
    """GCS saves the DR against all damage, and what is added to that against each other kind."""
    saved = place["calc"]["dr"]
    if name == "skull" and "dr_bonus" in place:
        character.skull_dr = int(place["dr_bonus"].amount)
    if isinstance(saved.value, dict):
        dr = Protection()
        for kind in saved.value:
            dr += _bonus(character, kind, int(saved[kind].amount))
        character.set_dr(name, dr, saved.origin_of(str(dr.dr)))
    elif saved.number is not None:
        character.set_dr(name, Protection(int(saved.number)), saved.origin)


def _bonus(character: Character, kind: str, amount: int) -> Protection:
    """Extra DR against a kind of damage. A kind that the rules lack goes to `other_dr`."""
    if fold(kind) in ("", "all"):
        return Protection(amount)
    harms, causes = harms_named(kind)
    if causes and amount:
        character.other_dr.setdefault("/".join(causes), amount)
    return Protection(amount).only_against(harms)


def _layer(
    character: Character,
    bonuses: list[Feature],
    trait: SheetTrait | None,
    ids: Mapping[str, set[str]],
) -> DrLayer:
    """What one trait or item adds. It may name several locations that are one part here."""
    by_location: dict[str, Protection] = {}
    for bonus in bonuses:
        more = _bonus(character, bonus.row["specialization"].text, int(bonus.amount))
        for name in {fold(each.text) for each in (*bonus.row["locations"], bonus.row["location"])}:
            by_location[name] = by_location.get(name, Protection()) + more
    parts = {}
    for part in LOCATIONS:
        there = {name: dr for name, dr in by_location.items() if part in _parts_at(name, ids)}
        named = (there[name] for name in sorted(there) if name not in _SPANS)
        thickest = max(named, key=lambda dr: dr.dr, default=Protection())
        if there:
            parts[part] = sum((dr for name, dr in there.items() if name in _SPANS), thickest)
    row = bonuses[0].owner
    remarks = trait.remarks if trait else [*modifier_names(row), remark(row)]
    return DrLayer(resolved(row["description"] or row["name"], row), parts, remarks, trait)


def _parts_at(name: str, ids: Mapping[str, set[str]]) -> set[str]:
    """The parts that a bonus to one of GCS's locations reaches."""
    if name in _SPANS:
        return set(_SPANS[name])
    if name == "torso" and "vitals" not in ids:  # as in the early formats
        return {"torso", "vitals"}
    return ids.get(name) or set(filter(None, [location(name)]))


def _add_up(character: Character) -> None:
    """Total the layers over each part, since an early sheet saves no totals."""
    for part in LOCATIONS:
        layers = [layer for layer in character.layers if part in layer.parts]
        total = sum((layer.parts[part] for layer in layers), bone_of(part))
        origin = Origin(How.DERIVED, " + ".join(layer.name for layer in layers))
        character.set_dr(part, total, origin)
