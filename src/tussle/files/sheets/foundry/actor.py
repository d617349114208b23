"""A Foundry actor's scores, traits, skills, DR and gear."""

import re
from collections.abc import Iterable, Iterator

from tussle.core.errors import FileError
from tussle.files.sheets.attacks import HARMS, SheetAttack
from tussle.files.sheets.character import ATTRIBUTES, Character, Item
from tussle.files.sheets.derived import complete_printed, halvings_in
from tussle.files.sheets.foundry.bonuses import ItemBonuses
from tussle.files.sheets.foundry.effects import read_effects
from tussle.files.sheets.nodes import JsonNode
from tussle.files.sheets.protection import PIERCING, Protection, location, read_dr
from tussle.files.sheets.spells import SheetSpell
from tussle.files.sheets.traits import SheetTrait
from tussle.files.sheets.values import pounds, whole


def is_actor(actor: JsonNode) -> bool:
    return "ST" in (actor["system"] or actor["data"])["attributes"]


def read_foundry(actor: JsonNode) -> Character:
    sheet = actor["system"] or actor["data"]
    if "skills" not in sheet and (actor["type"].text.endswith("V2") or "hitlocationsV2" in sheet):
        raise FileError(
            "This actor comes from version 1.0 or later of the GURPS Game Aid, whose newer layout"
            " Tussle cannot read. Give the GCS or GCA5 file that it was made from, or a stat block."
        )
    character = Character("Foundry actor", actor["name"].text)
    bonuses = ItemBonuses(actor["items"], character.report)
    _read_scores(character, sheet, bonuses)
    _read_traits(character, sheet["ads"])
    for row in _rows(sheet["skills"]):
        _read_skill(character, row, bonuses)
    for row in _rows(sheet["spells"]):
        if not _is_group(row):
            _read_spell(character, row, bonuses)
    bought = (*sheet["attributes"], sheet["HP"], sheet["FP"], *_rows(sheet["skills"]))
    character.count_points(row["points"].amount for row in bought if not _is_group(row))
    for place in sheet["hitlocations"]:
        _read_dr(character, place, bonuses)
    if plan := sheet["additionalresources"]["bodyplan"].text:
        character.body_plan = plan
        places = (each["where"].text for each in sheet["hitlocations"])
        character.parts = {location(each) or "torso" for each in places}
    _read_gear(character, sheet, bonuses)
    _read_defences(character, sheet, bonuses)
    read_effects(character, actor, sheet)
    character.remarks = [row["notes"].passage for row in _rows(sheet["notes"])]
    return character


def _rows(rows: Iterable[JsonNode]) -> Iterator[JsonNode]:
    """The rows of a list, each followed by those that it holds."""
    for row in rows:
        yield row
        yield from _rows([*row["contains"], *row["collapsed"]])


def _is_group(row: JsonNode) -> bool:
    return bool(row["contains"] or row["collapsed"])


def _read_scores(character: Character, sheet: JsonNode, bonuses: ItemBonuses) -> None:
    read, attributes = character.number_at, sheet["attributes"]
    # Foundry works `value` out from `import` on loading, so the saved `value` may be stale.
    imported = any(attributes[key.upper()]["import"].amount for key in ATTRIBUTES)

    def score(key: str) -> float | None:
        saved = read(key, attributes[key.upper()]["import" if imported else "value"])
        return None if saved is None else saved + bonuses.to("score", key)

    character.scores = {key: score(key) for key in ATTRIBUTES if attributes[key.upper()]}
    character.printed.will, character.printed.per = whole(score("will")), whole(score("per"))
    character.read(hp=sheet["HP"]["max"], current_hp=sheet["HP"]["value"])
    character.read(fp=sheet["FP"]["max"], current_fp=sheet["FP"]["value"])
    character.read(thrust=sheet["thrust"], swing=sheet["swing"])
    character.read(speed=sheet["basicspeed"]["value"], move=sheet["basicmove"]["value"])
    for mode in sheet["move"]:
        if mode["mode"].text.lower().endswith("air"):
            character.air_move = read("air_move", mode["basic"])
    character.weight = pounds(character.text_at("weight", sheet["traits"]["weight"]))
    character.female = sheet["traits"]["gender"].text.lower() == "female"
    character.size = read("size", sheet["traits"]["sizemod"]) or 0


def _read_defences(character: Character, sheet: JsonNode, bonuses: ItemBonuses) -> None:
    """The table of encumbrance is as it was imported. `currentdodge` may be halved since."""
    printed, levels = character.printed, list(sheet["encumbrance"])[:5]
    printed.load_in_skills = True
    printed.encumbrance = next((at for at, row in enumerate(levels) if row["current"]), None)
    if printed.encumbrance is None:
        dodge, move = sheet["currentdodge"], sheet["currentmove"]
        printed.halvings = sum(bool(sheet["conditions"][key]) for key in ("reeling", "exhausted"))
    else:
        dodge, move = (levels[printed.encumbrance][key] for key in ("dodge", "move"))
        printed.halvings = halvings_in(levels[0]["move"].number, character.move)
    printed.dodge = whole(character.number_at("dodge", dodge)) or None
    printed.move = whole(move.number)
    if printed.dodge:
        printed.dodge_from_gear = bonuses.to("score", "dodge")
        printed.dodge += printed.dodge_from_gear
    complete_printed(character)


def _read_dr(character: Character, place: JsonNode, bonuses: ItemBonuses) -> None:
    """`dr` includes armour that was added within Foundry, but may be stale if there is none."""
    where = place["where"].text
    imported = place["import"].amount + (bonus := bonuses.to("dr", where))
    changed = any(place[key].amount for key in ("drItem", "drMod", "drCap"))
    newer = bool(place["dr"].text) and (changed or place["dr"].amount > imported)
    stated = place["dr" if newer else "import"]
    dr = read_dr(stated.text)
    if dr is None:
        return
    # A split figure replaces the imported one, so it lacks whatever has been added since.
    added = dr.dr - int(place["import"].amount) if newer and place["import"].text else 0
    split = {harm: place["split"][harm] for harm in HARMS}
    split |= {harm: split["pi"] for harm in PIERCING if split[harm].number is None}
    against = {harm: int(each.amount) + added for harm, each in split.items() if each.text}
    dr = Protection(dr.dr, against or dr.against, dr.flexible) + Protection(0 if newer else bonus)
    character.set_dr(where, dr, stated.origin)


def _read_traits(character: Character, traits: JsonNode) -> None:
    """A group that GCS had switched off, such as another form, arrives with every cost at 0."""
    priced = any(row["points"].amount for row in _rows(traits))
    for top in traits:
        rows = list(_rows([top]))
        if priced and len(rows) > 2 and all(row["points"].number == 0 for row in rows):
            template = "the traits under {group!r}, which seem switched off."
            character.report.skipped("traits", template, group=top["name"].text[:40])
            continue
        for row in rows:
            trait = SheetTrait.named(row["name"].text, (row["notes"] or row["note"]).passage)
            trait.level = trait.level or row["level"].number or None
            trait.group, trait.points = _is_group(row), row["points"].number
            trait.of_character = trait.points == -1
            trait.self_control = whole(row["cr"].number) or trait.self_control
            character.add_trait(trait, row["name"].origin)


def _read_skill(character: Character, row: JsonNode, bonuses: ItemBonuses) -> None:
    stated = row["import"] if row["import"].number else row["level"]
    if (level := stated.amount) > 0:
        attribute = re.split(r"[-+ ]", row["relativelevel"].text)[0]
        level += bonuses.to("skill", row["name"].text) + bonuses.to("score", attribute)
    if level > 0 or not _is_group(row):
        character.add_skill_row(row, level, stated.origin)


def _read_spell(character: Character, row: JsonNode, bonuses: ItemBonuses) -> None:
    name, stated = row["name"].text, row["import"] if row["import"].number else row["level"]
    level = stated.number and stated.amount + bonuses.to("spell", name) + bonuses.to("score", "iq")
    keys = ("class", "resist", "cost", "maintain", "casttime", "duration")
    kind, resist, cost, upkeep, time, duration = (row[key].text for key in keys)
    points = row["points"].amount
    spell = SheetSpell(name, level, kind, resist, cost, upkeep, time, duration, points)
    character.add_spell(spell, stated.origin)


def _read_gear(character: Character, sheet: JsonNode, bonuses: ItemBonuses) -> None:
    """Attacks are listed apart from the gear, and are matched to it by name."""
    for row in _rows(sheet["equipment"]["carried"]):
        count = 1 if row["count"].number is None else row["count"].amount
        if count > 0 and ("carried" not in row or row["carried"]):
            weight = count * (pounds(row["weight"].text) or 0)
            item = Item(row["name"].text, weight, bool(row["equipped"]), count=count)
            item.notes, item.folder = row["notes"].text, _is_group(row) and not weight
            character.add_item(item, row["name"].origin)
    stored = {row["name"].text for row in _rows(sheet["equipment"]["other"])}
    stored -= {item.name for item in character.items}
    for kind in ("melee", "ranged"):
        for row in _rows(sheet[kind]):
            attack = _attack(row, ranged=kind == "ranged")
            if attack.level and row["import"].number:
                attack.level += bonuses.to(kind, attack.owner) + bonuses.to("score", "dx")
            if attack.owner not in stored:
                character.add_attack(attack, row["damage"].origin)


def _attack(row: JsonNode, ranged: bool) -> SheetAttack:
    skill = re.search(r'S:"([^"]+)"(?![-+])', row["otf"].text.replace("*", " "))
    damages = [each.text for each in row["damage"]] or [row["damage"].text]
    attack = SheetAttack(
        row["mode"].text,
        " + ".join(damages),
        skill=skill[1] if skill else "",
        level=row["import"].number or row["level"].number,
        ranged=ranged,
        owner=row["name"].text,
        printed_block=row["block"].text,
        notes=row["notes"].text,
    )
    attack.take_figures(lambda tag: row[tag].text)
    attack.range = attack.range or f"{row['halfd'].text}/{row['max'].text}"
    attack.take_parry(row["parry"].text)
    return attack
