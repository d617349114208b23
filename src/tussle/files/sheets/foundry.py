"""Actors exported from Foundry VTT's GURPS Game Aid."""

import re
from collections.abc import Iterator

from tussle.core.errors import FileError
from tussle.files.sheets.character import ATTRIBUTES, Attack, Character, Item, Trait, relative_level
from tussle.files.sheets.values import Node, pounds


def is_actor(actor: Node) -> bool:
    return "ST" in (actor["system"] or actor["data"])["attributes"]


def read_foundry(actor: Node) -> Character:
    sheet = actor["system"] or actor["data"]
    if "skills" not in sheet and (actor["type"].text.endswith("V2") or "hitlocationsV2" in sheet):
        raise FileError(
            "This actor comes from version 1.0 or later of the GURPS Game Aid, whose newer layout"
            " Tussle cannot read. Give the GCS or GCA5 file that it was made from, or a stat block."
        )
    character = Character("Foundry actor", actor["name"].text)
    attributes = {key: sheet["attributes"][key.upper()] for key in ATTRIBUTES}
    # Foundry works `value` out from `import` on loading, so the saved one may be stale.
    field = "import" if any(each["import"].amount for each in attributes.values()) else "value"
    character.scores = {key: each[field].number for key, each in attributes.items() if each}
    character.hp = sheet["HP"]["max"].number
    character.wounded = sheet["HP"]["value"].amount < sheet["HP"]["max"].amount
    character.speed = sheet["basicspeed"]["value"].number
    character.move = sheet["basicmove"]["value"].number
    character.weight = pounds(sheet["traits"]["weight"].text)
    character.female = sheet["traits"]["gender"].text.lower() == "female"
    character.size = sheet["traits"]["sizemod"].amount
    _read_traits(character, sheet["ads"])
    for row in _rows(sheet["skills"]):
        _read_skill(character, row)
    for place in sheet["hitlocations"]:
        crushing = place["split"]["cr"].text
        character.split_dr |= bool(place["split"])
        character.protect_as_written(
            place["where"].text, crushing or place["import"].text or place["dr"].text
        )
    _read_gear(character, sheet)
    return character


def _rows(rows: Node) -> Iterator[Node]:
    for row in rows:
        yield row
        yield from _rows(row["contains"])
        yield from _rows(row["collapsed"])


def _read_traits(character: Character, traits: Node) -> None:
    """A group that GCS had switched off, such as another form, arrives with every cost at 0."""
    priced = any(row["points"].amount for row in _rows(traits))
    for top in traits:
        rows = list(_rows(Node([top.value])))
        if priced and len(rows) > 2 and all(row["points"].number == 0 for row in rows):
            note = f"Left out: the traits under {top['name'].text[:40]!r}, which seem switched off."
            character.notes["traits"] = note
        else:
            character.traits += [
                Trait.named(row["name"].text, (row["notes"] or row["note"]).text) for row in rows
            ]


def _read_skill(character: Character, row: Node) -> None:
    name, relative = row["name"].text, row["relativelevel"].text
    level = row["import"].number or row["level"].number
    if re.fullmatch(r"[AH]|tech.*", row["type"].text, re.IGNORECASE):
        character.techniques.append(name)
    elif level and level > 0:
        character.learn(name, level)
    elif not (row["contains"] or row["collapsed"] or row["points"].number == 0):
        character.learn(name, relative_level(character.scores, relative))


def _read_gear(character: Character, sheet: Node) -> None:
    """Attacks are listed apart from the gear, and are matched to it by name."""
    for row in _rows(sheet["equipment"]["carried"]):
        count = 1 if row["count"].number is None else row["count"].amount
        if count > 0 and ("carried" not in row or row["carried"]):
            weight = count * (pounds(row["weight"].text) or 0)
            equipped = "equipped" not in row or bool(row["equipped"])
            character.items.append(Item(row["name"].text, weight, equipped))
    stored = {row["name"].text for row in _rows(sheet["equipment"]["other"])}
    owned = {item.name for item in character.items}
    for kind in ("melee", "ranged"):
        for row in _rows(sheet[kind]):
            name = row["name"].text
            if name in stored - owned:
                continue
            damage = next(iter(row["damage"]), row["damage"]).text
            skill = re.search(r'S:"([^"]+)"(?![-+])', row["otf"].text.replace("*", " "))
            attack = Attack(
                row["mode"].text,
                damage,
                row["reach"].text,
                skill[1] if skill else "",
                row["import"].number or row["level"].number,
                ranged=kind == "ranged",
            )
            character.arm(name, attack)
