"""Characters and NPCs exported from Fantasy Grounds, or for it by GCS and GCA."""

import re

from tussle.core.notes import Severity, Sort
from tussle.files.limits import MAX_ENTRIES, check_count
from tussle.files.sheets.attacks import SheetAttack
from tussle.files.sheets.character import ATTRIBUTES, Character, Item
from tussle.files.sheets.derived import complete_printed, halvings_in
from tussle.files.sheets.nodes import XmlNode
from tussle.files.sheets.origins import SheetFigure
from tussle.files.sheets.protection import (
    LOCATIONS,
    DrLayer,
    Protection,
    bone_of,
    location,
    parts_covered,
    read_dr,
)
from tussle.files.sheets.spells import SheetSpell
from tussle.files.sheets.traits import SheetTrait
from tussle.files.sheets.values import pounds, whole

# The tags that may hold each figure.
_SCORES = {
    **dict(zip(ATTRIBUTES, ("strength", "dexterity", "intelligence", "health"), strict=True)),
    "hp": "hitpoints",
    "fp": "fatiguepoints",
    "will": "will",
    "per": "perception",
    "thrust": "thrust",
    "swing": "swing",
    "speed": "basicspeed",
    "move": "basicmove basemove move",
    "size": "traits/sizemodifier sizemodifier",
}
_CARRIED, _EQUIPPED = 1, 2


def read_fantasy_grounds(sheet: XmlNode) -> Character:
    character = Character("Fantasy Grounds sheet", sheet["name"].text)
    _read_scores(character, sheet)
    character.remarks = [each.passage for each in (sheet["notes"], *sheet.each("notelist/*"))]
    weight = character.text_at("weight", sheet["traits/weight"])
    character.weight = pounds(weight) or _weight_in_notes(character, sheet["notes"])
    character.female = "female" in sheet["traits/appearance"].text.lower()
    _read_traits(character, sheet["traits"])
    skills = [*sheet.each("abilities/skilllist/*"), *sheet.each("abilities/abilitieslist/*")]
    for row in skills:
        character.add_skill_row(row, row["level"].amount, row["level"].origin)
    for row in sheet.each("abilities/spelllist/*"):
        character.add_spell(_spell(row), row["level"].origin)
    costs = [each for each in sheet.each("attributes/*") if each.path.endswith("_points")]
    character.count_points(each.amount for each in (*costs, *(row["points"] for row in skills)))
    _read_gear(character, sheet)
    _read_protection(character, sheet["combat"])
    _read_defences(character, sheet)
    return character


def _stat(sheet: XmlNode, *tags: str) -> XmlNode:
    """The first of these that is filled in. An NPC keeps some outside its attributes."""
    places = (sheet[path] for tag in tags for path in (f"attributes/{tag}", tag))
    return next((each for each in places if each.text), XmlNode())


def _read_scores(character: Character, sheet: XmlNode) -> None:
    def current(key: str, full: float | None, left: str, lost: str) -> float | None:
        if _stat(sheet, lost).amount:
            return (full or 0) - (character.number_at(key, _stat(sheet, lost)) or 0)
        return character.number_at(key, _stat(sheet, left))

    stated = {key: _stat(sheet, *tags.split()) for key, tags in _SCORES.items()}
    character.read(**{key: node for key, node in stated.items() if node.text})
    character.size = character.size or 0
    character.current_hp = current("current_hp", character.hp, "hps", "injury")
    character.current_fp = current("current_fp", character.printed.fp, "fps", "fatigue")


def _read_defences(character: Character, sheet: XmlNode) -> None:
    printed = character.printed
    printed.dodge, printed.parry, printed.block = (
        whole(character.number_at(key, sheet[f"combat/{key}"])) or None
        for key in ("dodge", "parry", "block")
    )
    printed.load_in_skills = True
    printed.move = whole(_stat(sheet, "move").number)
    if sheet["encumbrance"].each("*"):
        marked = (level for level in range(5) if sheet[f"encumbrance/enc_{level}"].amount)
        printed.encumbrance = max(marked, default=None)
    printed.halvings = halvings_in(sheet["encumbrance/enc0_move"].number, character.move)
    printed.halvings += _stat(sheet, "halfmovedodge").amount == 1
    complete_printed(character)


def _weight_in_notes(character: Character, notes: XmlNode) -> float | None:
    """An NPC has no field for its weight."""
    found = re.search(r"(?i)\bweight: ?(\d.{0,20})", notes.passage)
    if found:
        character.origins[SheetFigure("weight")] = notes.origin_of(found[0])
    return pounds(found[1]) if found else None


def _read_traits(character: Character, traits: XmlNode) -> None:
    for row in (*traits.each("adslist/*"), *traits.each("disadslist/*")):
        trait = SheetTrait.named(row["name"].text, row["text"].passage)
        trait.points = row["points"].number
        trait.of_character |= trait.points == -1
        character.add_trait(trait, row["name"].origin)
    # An NPC's traits are one passage of text, in which a line break may be spelled out.
    listed = traits["description"]
    passage = re.sub(r"\\[rn]", "\n", listed.passage)
    for title in re.findall(r"(?:\([^()\n]*\)|[^;,\n])+", passage):
        character.add_trait(SheetTrait.named(title), listed.origin_of(title.strip()))


def _spell(row: XmlNode) -> SheetSpell:
    spell = SheetSpell(row["name"].text, row["level"].number, row["class"].text, row["resist"].text)
    spell.time, spell.duration = row["time"].text, row["duration"].text
    spell.points = row["points"].amount
    spell.take_costs(row["costmaintain"].text)
    return spell


def _read_protection(character: Character, combat: XmlNode) -> None:
    """The older list gives each location's whole DR. The newer one gives each piece of armour.

    When Fantasy Grounds upgrades a sheet, it moves the rows of the older list into the newer one.
    """
    rows = [row for row in combat.each("defenseslist/*") if not row["isHidden"].amount]
    check_count(len(rows), MAX_ENTRIES, "pieces of armour")
    # Only the older rows are nameless, or have the penalty to hit in the place of the DB.
    upgraded = any(not row["name"].text or row["db"].amount < 0 for row in rows)
    totals = [
        row
        for row in rows
        if upgraded and location(row["locations"].text) and not row.each("shortcut")
    ]
    for row in totals or combat.each("protectionlist/*"):
        where = row["locations"].text or row["location"].text
        character.set_dr(where, read_dr(row["dr"].text), row["dr"].origin)
    pieces = [row for row in rows if row not in totals]
    if not character.dr and any(read_dr(row["dr"].text) for row in pieces):
        character.dr = {part: bone_of(part) for part in LOCATIONS}
        character.dr_includes_traits = False
    for row in pieces:
        _put_on(character, row)
    if not character.dr and (dr := read_dr(combat["dr"].text)):
        character.set_body_dr(dr, combat["dr"].origin)


def _put_on(character: Character, row: XmlNode) -> None:
    name, dr = row["name"].text, read_dr(row["dr"].text)
    if (db := int(row["db"].amount)) > 0:
        item = next((each for each in character.items if each.name == name), None)
        if item is None:
            character.add_item(item := Item(name), row["name"].origin)
        item.defence_bonus = db
    elif dr and (parts := parts_covered(row["locations"].text)):
        remarks = [row["text"].passage] + ["flexible"] * bool(dr.flexible)
        character.layers.append(DrLayer(name, dict.fromkeys(parts, dr), remarks))
        for part in parts:
            character.dr[part] = character.dr.get(part, Protection()) + dr
            character.origins[SheetFigure("dr", part)] = row["dr"].origin
    elif dr:
        what = f"{name} (DR {row['dr'].text}, on no location that is known)"
        character.report.leave_out(Sort.ARMOUR, Severity.NOTABLE, what)


def _read_gear(character: Character, sheet: XmlNode) -> None:
    inventory = sheet.each("inventorylist/*")
    containers = {row["location"].text for row in inventory}
    for row in inventory:
        state = row["carried"].amount if row.each("carried") else _EQUIPPED
        count = row["count"].amount if row.each("count") else 1
        weight = (pounds(row["weight"].text) or 0) * count * (state >= _CARRIED)
        item = Item(row["name"].text, weight, state == _EQUIPPED, count=count)
        item.notes, item.folder = row["notes"].passage, item.name in containers and not weight
        character.add_item(item, row["name"].origin)
    for kind in ("melee", "ranged"):
        for row in sheet.each(f"combat/{kind}combatlist/*"):
            name = row["name"].text
            if row["isHidden"].amount and all(item.name != name for item in character.items):
                character.add_item(Item(name, equipped=False), row["name"].origin)
            for mode in row.each(f"{kind}modelist/*"):
                character.add_attack(_attack(mode, row, kind), mode["damage"].origin)


def _attack(mode: XmlNode, weapon: XmlNode, kind: str) -> SheetAttack:
    attack = SheetAttack(mode["name"].text, mode["damage"].text, owner=weapon["name"].text)
    attack.level = mode["level"].number or mode["lvl"].number or None
    attack.ranged, attack.notes = kind == "ranged", weapon["text"].text
    attack.take_figures(lambda tag: (weapon if tag in ("st", "bulk") else mode)[tag].text)
    attack.take_parry(mode["parry"].text)
    return attack
