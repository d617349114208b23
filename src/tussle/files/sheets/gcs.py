"""GCS sheets. Later ones cache their scores and levels; for earlier ones they are worked out."""

import math
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from tussle.core.errors import FileError
from tussle.core.spelling import fold
from tussle.files.limits import MAX_ENTRIES, check_count
from tussle.files.sheets.character import (
    ATTRIBUTES,
    LOCATIONS,
    Attack,
    Character,
    Item,
    Trait,
    location,
)
from tussle.files.sheets.skills import SKILLS, skill_key, stem
from tussle.files.sheets.values import Node, pounds

NEWEST = 5

_DIFFICULTY = {"e": 0, "a": -1, "h": -2, "vh": -3, "w": -3}
_ENCUMBRANCE = (1, 2, 3, 6)  # the most that each level allows, in Basic Lifts
_OLD_NAMES = {"speed": "basic speed", "move": "basic move", "perception": "per"}
_COMPARISONS: dict[str, Callable[[str, str], bool]] = {
    "is": str.__eq__,
    "is not": str.__ne__,
    "contains": str.__contains__,
    "does not contain": lambda text, part: part not in text,
    "starts with": str.startswith,
    "does not start with": lambda text, part: not text.startswith(part),
    "ends with": str.endswith,
    "does not end with": lambda text, part: not text.endswith(part),
}
_SPANS = {
    "all": LOCATIONS,
    "full body": LOCATIONS,
    "full body except eyes": tuple(place for place in LOCATIONS if place != "eye"),
    "torso": ("torso", "vitals"),
    "brain": (),  # another body plan's skull, which is listed beside it
}


@dataclass(frozen=True)
class _Feature:
    """A bonus in force, with its amount at its owner's level."""

    kind: str
    amount: float
    row: Node


def check_version(version: float | None) -> None:
    if version is not None and version > NEWEST:
        raise FileError(
            f"This GCS sheet is format version {version:g}, newer than the {NEWEST} that Tussle"
            " knows. Upgrade Tussle, or give the character as a typed stat block."
        )


def read_gcs(sheet: Node, source: str) -> Character:
    check_version(sheet["version"].number)
    profile = sheet["profile"]
    traits = list(_enabled(sheet["traits"] or sheet["advantages"]))
    skills = [row for row in _enabled(sheet["skills"]) if not _is_container(row)]
    gear = list(_carried(sheet["equipment"]))
    check_count(len(traits) + len(skills) + len(gear), MAX_ENTRIES, "traits, skills and items")
    owners = [*traits, *skills, *(row for row, _, equipped in gear if equipped)]
    features = [feature for row in owners for feature in _features(row)]
    unit = sheet["settings"]["default_weight_units"].text or "lb"

    character = Character(source, profile["name"].text or profile["title"].text)
    character.weight = pounds(profile["weight"].text, unit)
    character.female = profile["gender"].text.lower() in ("female", "f", "woman")
    character.size = profile["SM"].amount + _bonus(features, "sm")
    character.traits = [_trait(row) for row in traits]
    character.natural = [attack for row in traits for attack in _attacks(row)]
    character.items = [_item(row, count, equipped, unit) for row, count, equipped in gear]
    scores = _read_scores(character, sheet, features)
    _read_skills(character, skills, scores, features)
    _read_dr(character, sheet, features)
    if sheet["settings"]["damage_progression"].text not in ("", "basic_set"):
        character.notes["swing"] = "Left out: the sheet's house table of damage by ST."
    return character


def _enabled(rows: Node) -> Iterator[Node]:
    for row in rows:
        if not row["disabled"]:
            yield row
            yield from _enabled(row["children"])


def _carried(
    rows: Node, within: float = 1, open_: bool = True
) -> Iterator[tuple[Node, float, bool]]:
    """Each item, how many he has, and whether it and all that holds it are equipped."""
    for row in rows:
        # Early containers have no quantity; from version 4 on, a zero is left out.
        early = row["type"].text == "equipment_container" and "quantity" not in row
        count = min(within * (1 if early else row["quantity"].amount), 1e9)
        if count > 0:
            equipped = open_ and bool(row["equipped"])
            yield row, count, equipped
            yield from _carried(row["children"], count, equipped)


def _is_container(row: Node) -> bool:
    return "children" in row or row["type"].text.endswith("container")


def _features(row: Node) -> Iterator[_Feature]:
    for owner in (row, *_enabled(row["modifiers"])):
        levels = (row if owner["use_level_from_trait"] else owner)["levels"].amount
        for feature in owner["features"]:
            amount = feature["amount"].amount * (levels if feature["per_level"] else 1)
            yield _Feature(feature["type"].text, amount, feature)


def _bonus(features: list[_Feature], attribute: str, limitation: str = "none") -> float:
    def names(feature: Node) -> tuple[str, str]:
        name = fold(feature["attribute"].text)
        return _OLD_NAMES.get(name, name), fold(feature["limitation"].text) or "none"

    bonuses = (each for each in features if each.kind == "attribute_bonus")
    return sum(each.amount for each in bonuses if names(each.row) == (attribute, limitation))


def _read_scores(character: Character, sheet: Node, features: list[_Feature]) -> dict[str, float]:
    rows = {fold(row["attr_id"].text): row for row in sheet["attributes"]}
    scores: dict[str, float] = {}

    def settle(key: str, base: float, old_key: str = "") -> float:
        row = rows.get(key, Node())
        bought = base + (row["adj"] or sheet[old_key]).amount
        worked_out = bought + _bonus(features, key)
        cached = row["calc"]["value"].number
        # One release of GCS saved scores that left out the bonuses on traits' modifiers.
        if key in ATTRIBUTES and sheet["version"].amount == 2 and cached == bought != worked_out:
            character.notes[key] = (
                f"Assumed: {key.upper()} {cached:g}, as saved, but the traits come to"
                f" {worked_out:g}. Save the sheet again in GCS, or set {key}."
            )
        scores[key] = worked_out if cached is None else cached
        return scores[key]

    for key in ATTRIBUTES:
        stated = sheet[key.upper()].number
        score = settle(key, 10 if stated is None else stated)
        if key in rows or stated is not None:
            character.scores[key] = score
    settle("will", scores["iq"], "will_adj")
    settle("per", scores["iq"], "per_adj")
    character.hp = settle("hp", scores["st"], "HP_adj")
    character.speed = settle("basic speed", (scores["dx"] + scores["ht"]) / 4, "speed_adj")
    character.move = settle("basic move", math.floor(character.speed), "move_adj")
    character.wounded = bool(rows.get("hp", Node())["damage"] or sheet["hp_damage"])
    return scores


def _read_skills(
    character: Character, rows: list[Node], scores: dict[str, float], features: list[_Feature]
) -> None:
    lift = (scores["st"] + _bonus(features, "st", "lifting only")) ** 2 / 5
    lift = round(lift) if lift >= 10 else lift
    load = sum(item.weight for item in character.items)
    encumbrance = sum(load > lift * most for most in _ENCUMBRANCE)
    bonuses = [each for each in features if each.kind == "skill_bonus"]
    check_count(len(bonuses), MAX_ENTRIES, "skill bonuses")
    for row in rows:
        name = _resolved(row["name"].text, row)
        if specialty := _resolved(row["specialization"].text, row):
            name = f"{name} ({specialty})"
        if "default" in row or row["type"].text == "technique":
            character.techniques.append(name)
        elif row["calc"]["level"].amount > 0:
            character.learn(name, row["calc"]["level"].amount)
        elif row["points"].amount > 0:
            level = _bought_level(row, scores)
            if level is not None and stem(skill_key(name)) in SKILLS:
                level += sum(each.amount for each in bonuses if _covers(each.row, row))
                level -= encumbrance * row["encumbrance_penalty_multiplier"].amount
            character.learn(name, level)


def _bought_level(skill: Node, scores: dict[str, float]) -> float | None:
    attribute, _, difficulty = skill["difficulty"].text.lower().partition("/")
    score = scores.get(attribute)
    if score is None or difficulty not in _DIFFICULTY:
        return None
    points = skill["points"].amount
    if difficulty == "w":
        points //= 3
    else:
        points += max(0, skill["defaulted_from"]["points"].amount)
    steps = 0 if points < 2 else 1 + points // 4
    return score + _DIFFICULTY[difficulty] + steps


def _covers(bonus: Node, skill: Node) -> bool:
    def holds(test: Node, texts: list[Node]) -> bool:
        compare = _COMPARISONS.get(fold(test["compare"].text))
        wanted = test["qualifier"].text.lower()
        return not compare or any(compare(each.text.lower(), wanted) for each in texts or [Node()])

    return (
        fold(bonus["selection_type"].text) in ("", "skills with name")
        and holds(bonus["name"], [skill["name"]])
        and holds(bonus["specialization"], [skill["specialization"]])
        and holds(bonus["tags"] or bonus["category"], [*skill["tags"], *skill["categories"]])
    )


def _read_dr(character: Character, sheet: Node, features: list[_Feature]) -> None:
    settings = sheet["settings"]
    places = list((settings["body_type"] or settings["hit_locations"])["locations"])
    for place in places:  # which grows, as each table within a location is reached
        places += place["sub_table"]["locations"]
        dr = place["calc"]["dr"]
        where = place["id"].text if location(place["id"].text) else place["table_name"].text
        if isinstance(dr.value, dict):
            character.split_dr |= len(dr.value) > 1
            character.protect(where, dr["all"].amount + (dr["crushing"] or dr["cr"]).amount)
        else:
            character.protect(where, dr.number)
    if character.dr:
        return
    totals = dict.fromkeys(LOCATIONS, 0.0)
    for feature in (each for each in features if each.kind == "dr_bonus"):
        against = fold(feature.row["specialization"].text)
        character.split_dr |= against not in ("", "all")
        if against in ("", "all", "crushing"):
            names = [
                fold(each.text) for each in (*feature.row["locations"], feature.row["location"])
            ]
            covered = {each for name in names for each in _SPANS.get(name, (location(name),))}
            for each in covered.intersection(totals):
                totals[str(each)] += feature.amount
    totals["vitals"] = min(totals["vitals"], totals["torso"] or totals["vitals"])
    for where, total in totals.items():
        character.protect(where, total, with_skull=False)


def _resolved(text: str, row: Node) -> str:
    """Text with each @placeholder@ filled in, where the row has an answer for it."""
    return re.sub("@([^@]*)@", lambda blank: row["replacements"][blank[1]].text or blank[0], text)


def _trait(row: Node) -> Trait:
    modifiers = [
        _resolved(_resolved(each["name"].text, row), each) for each in _enabled(row["modifiers"])
    ]
    details = "; ".join([*modifiers, (row["local_notes"] or row["notes"]).text])
    return Trait(_resolved(row["name"].text, row), row["levels"].number, details)


def _item(row: Node, count: float, equipped: bool, unit: str) -> Item:
    weight = pounds((row["calc"]["weight"] or row["weight"] or row["base_weight"]).text, unit)
    # A shield's bonus is written either on Block and its kin, or as a conditional modifier.
    bonuses = [
        each.amount
        for each in _features(row)
        if fold(each.row["attribute"].text) == "block"
        or each.row["situation"].text.lower().startswith("to dodge, parry")
    ]
    return Item(
        _resolved((row["description"] or row["name"]).text, row),
        0 if row["ignore_weight_for_skills"] and equipped else count * (weight or 0),
        equipped,
        list(_attacks(row)),
        int(max(bonuses, default=0)),
    )


def _attacks(row: Node) -> Iterator[Attack]:
    for weapon in row["weapons"]:
        if weapon["hide"]:
            continue
        skills = [each for each in weapon["defaults"] if each["name"]]
        yield Attack(
            weapon["usage"].text or row["name"].text,
            _damage(weapon),
            (weapon["calc"]["reach"] or weapon["reach"]).text,
            max(skills, key=lambda each: each["modifier"].amount, default=Node())["name"].text,
            weapon["calc"]["level"].number,
            ranged=weapon["type"].text == "ranged_weapon"
            or ("type" not in weapon and weapon["id"].text.startswith("W")),
        )


def _damage(weapon: Node) -> str:
    """Damage in terms of thrust or swing where the sheet has that, so that our table applies."""
    damage = weapon["damage"]
    base, strength = damage["base"].text, damage["st"].text.removeprefix("lift_")
    if strength in ("thr", "sw") and re.fullmatch(r"([+-]?\d{1,3})?", base):
        return f"{strength}{int(base or 0):+d} {damage['type'].text}"
    stated = f"{base} {damage['type'].text}" if strength in ("", "none") else ""
    return weapon["calc"]["damage"].text or damage.text or stated
