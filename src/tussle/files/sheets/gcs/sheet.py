"""A GCS sheet in any of its JSON formats."""

import re
from collections.abc import Iterator

from tussle.core.errors import FileError
from tussle.core.notes import Severity, Sort
from tussle.core.spelling import fold
from tussle.files.limits import MAX_ENTRIES, check_count
from tussle.files.sheets.character import Character, Item
from tussle.files.sheets.gcs.protection import read_protection
from tussle.files.sheets.gcs.rows import (
    attribute_bonus,
    enabled,
    features_of,
    is_container,
    is_switched_off,
    modifier_names,
    remark,
    resolved,
    tags,
)
from tussle.files.sheets.gcs.scores import read_defences, read_scores
from tussle.files.sheets.gcs.skills import read_skills, read_spells
from tussle.files.sheets.gcs.weapons import WeaponReader
from tussle.files.sheets.nodes import JsonNode
from tussle.files.sheets.origins import How, Origin, SheetFigure
from tussle.files.sheets.traits import SheetTrait, level_in
from tussle.files.sheets.values import pounds, whole

NEWEST = 5

_CLASSES = ("mental", "social", "exotic", "supernatural")  # early sheets have a flag for each


def check_version(version: float | None) -> None:
    if version is not None and version > NEWEST:
        raise FileError(
            f"This GCS sheet is format version {version:g}, newer than the {NEWEST} that Tussle"
            " knows. Upgrade Tussle, or give the character as a typed stat block."
        )


def read_gcs(sheet: JsonNode, source: str) -> Character:
    check_version(sheet["version"].number)
    profile = sheet["profile"]
    traits = list(enabled(sheet["traits"] or sheet["advantages"]))
    skills = [row for row in enabled(sheet["skills"]) if not is_container(row)]
    spells = [row for row in enabled(sheet["spells"]) if not is_container(row)]
    gear = list(_carried(sheet["equipment"]))
    gear += [(row, 0, False) for row in enabled(sheet["other_equipment"]) if row["weapons"]]
    check_count(len(traits) + len(skills) + len(gear), MAX_ENTRIES, "traits, skills and items")
    owners = [*traits, *skills, *(row for row, _, equipped in gear if equipped)]
    features = [feature for row in owners for feature in features_of(row)]
    for kind in ("skill", "spell", "weapon"):
        bonuses = sum(each.kind == f"{kind}_bonus" for each in features)
        check_count(bonuses, MAX_ENTRIES, f"{kind} bonuses")
    armed = (*traits, *skills, *spells, *(row for row, _, _ in gear))
    check_count(sum(1 for row in armed for _ in row["weapons"]), MAX_ENTRIES, "attacks")
    unit = sheet["settings"]["default_weight_units"].text or "lb"

    character = Character(source, profile["name"].text or profile["title"].text)
    character.weight = pounds(character.text_at("weight", profile["weight"]), unit)
    character.female = profile["gender"].text.lower() in ("female", "f", "woman")
    size = character.number_at("size", profile["SM"]) or 0
    character.size = size + attribute_bonus(features, "sm")
    by_path = _read_traits(character, traits)
    for row, count, equipped in gear:
        name = row["description"] or row["name"]
        character.add_item(_item(row, count, equipped, unit), name.origin)
        if equipped and is_switched_off(row):
            _leave_out_switched_off(character, Sort.GEAR, name.text, None)
    character.load = _saved_load(sheet["equipment"], unit)
    character.origins[SheetFigure("load")] = Origin(How.DERIVED, "the gear", path="equipment")
    scores = read_scores(character, sheet, features)
    read_skills(character, skills, scores, features)
    read_spells(character, spells, scores, features)
    costs = [row["calc"]["points"].amount for row in sheet["attributes"]]
    character.count_points([*costs, *(row["points"].amount for row in skills)])
    weapons = WeaponReader(character, features)
    character.natural = [each for row in (*traits, *skills, *spells) for each in weapons.of(row)]
    for item, (row, _, _) in zip(character.items, gear, strict=True):
        item.attacks = list(weapons.of(row))
    _mark_unparrying(character)
    read_protection(character, sheet, features, by_path)
    read_defences(character, sheet["calc"], features, unit)
    notes = enabled(sheet["notes"])
    character.remarks = [(row["markdown"] or row["text"]).passage for row in notes]
    character.remarks += [profile["notes"].passage, sheet["notes"].passage]  # of early formats
    return character


def _read_traits(character: Character, rows: list[JsonNode]) -> dict[str, SheetTrait]:
    """Record the traits that are in force, and return them by the paths of their rows."""
    by_path = {}
    for row in rows:
        trait = _trait(row)
        if is_switched_off(row):
            _leave_out_switched_off(character, Sort.TRAIT, trait.name, trait.points)
            if not features_of(row):
                continue
        if not _is_at_level_0(row):
            character.add_trait(trait, row["name"].origin)
            by_path[row.path] = trait
    return by_path


def _leave_out_switched_off(
    character: Character, sort: Sort, name: str, points: float | None
) -> None:
    what = f"What {name} gives when it is on: the sheet has it switched off"
    character.report.leave_out(sort, Severity.MINOR, what, points=points)


def _mark_unparrying(character: Character) -> None:
    """Later sheets leave out the parry of a weapon that has none, and state every other."""
    if any(each.parry for each in character.attacks):
        for attack in (each for item in character.items for each in item.attacks):
            attack.parry = attack.parry or "No"


def _carried(
    rows: JsonNode, within: float = 1, worn: bool = True
) -> Iterator[tuple[JsonNode, float, bool]]:
    """Each item, how many there are, and whether it and all that holds it are equipped."""
    for row in rows:
        # Early containers have no quantity; from version 4 on, a zero is left out.
        early = row["type"].text == "equipment_container" and "quantity" not in row
        count = min(within * (1 if early else row["quantity"].amount), 1e9)
        if count > 0:
            equipped = worn and bool(row["equipped"])
            yield row, count, equipped
            yield from _carried(row["children"], count, equipped)


def _saved_load(rows: JsonNode, unit: str) -> float | None:
    """The weight that GCS gave each outermost item, which allows for what lightens its contents."""
    weights = [pounds(row["calc"]["extended_weight"].text, unit) for row in rows]
    return None if None in weights else sum(each or 0 for each in weights)


def _is_at_level_0(row: JsonNode) -> bool:
    """Whether the row is a levelled trait that a template offered, and that was not bought."""
    return bool(row["can_level"]) and not (
        row["levels"].amount or row["calc"]["points"].amount or row["calc"]["current_level"].amount
    )


def _trait(row: JsonNode) -> SheetTrait:
    flags = [word for word in _CLASSES if row[word]]
    classes = " ".join([*tags(row), *flags, row["type"].text]).lower()
    inward = re.search("mental|social|language", classes)
    potent = re.search("exotic|supernatural|cinematic|perk|combat", classes)
    points = (row["calc"]["points"] or row["base_points"]).number
    quirk = "quirk" in classes or points == -1
    quirk = quirk or bool({"Feature", "Trait"} & {*tags(row)} and not row["calc"]["points"])
    name = resolved(row["name"], row)
    return SheetTrait(
        name,
        row["calc"]["current_level"].number or row["levels"].number or level_in(name),
        modifier_names(row),
        remark(row),
        of_character=quirk or bool(inward and not potent),
        group=is_container(row),
        points=points,
        self_control=whole(row["cr"].number) or None,
    )


def _item(row: JsonNode, count: float, equipped: bool, unit: str) -> Item:
    weight = pounds((row["calc"]["weight"] or row["weight"] or row["base_weight"]).text, unit)
    # A shield's bonus is written either on Dodge, Parry and Block, or as a conditional modifier.
    bonuses = [
        each.amount
        for each in features_of(row)
        if fold(each.row["attribute"].text) == "block"
        or each.row["situation"].text.lower().startswith("to dodge, parry")
    ]
    return Item(
        resolved(row["description"] or row["name"], row),
        count * (weight or 0),
        equipped,
        defence_bonus=int(max(bonuses, default=0)),
        count=count,
        notes=remark(row),
        folder=is_container(row) and not weight,
    )
