"""Sheets of GURPS Character Assistant 5, which saves every score and level."""

import re

from tussle.files.sheets.attacks import SheetAttack
from tussle.files.sheets.character import ATTRIBUTES, Character, Item
from tussle.files.sheets.derived import complete_printed, encumbrance, under_load
from tussle.files.sheets.nodes import XmlNode
from tussle.files.sheets.origins import SheetFigure
from tussle.files.sheets.protection import read_dr
from tussle.files.sheets.spells import SheetSpell
from tussle.files.sheets.traits import WITH_A_FIGURE, SheetTrait
from tussle.files.sheets.values import number, pounds

_TRAITS = ("advantages", "perks", "disadvantages", "features", "templates")
# GCA's name for each figure.
_SCORES = {
    **{key: key for key in (*ATTRIBUTES, "will")},
    "hp": "hit points",
    "fp": "fatigue points",
    "per": "perception",
    "speed": "basic speed",
    "move": "basic move",
    "air_move": "air move",
    "size": "size modifier",
    "striking": "striking st",
    "lifting": "lifting st",
}


def read_gca(sheet: XmlNode) -> Character:
    rows = sheet.each("traits/attributes/trait", named_by="name")
    attributes = {row["name"].text.lower(): row for row in rows}
    scores = {name: row["score"] for name, row in attributes.items()}
    unit = "kg" if "metric" in scores and scores["metric"].amount else "lb"

    character = Character("GCA5 sheet", sheet["name"].text)
    _read_scores(character, scores)
    character.weight = pounds(character.text_at("weight", sheet["vitals/weight"]), unit)
    character.body_plan = sheet["bodytype"].text
    for name in ("bite", "punch", "kick"):
        if name in attributes:
            character.natural += _attacks(character, attributes[name])
    for kind in _TRAITS:
        for row in _active(sheet, kind):
            character.add_trait(_trait(row, group=kind == "templates"), row["name"].origin)
            character.natural += _attacks(character, row)
    spells, skills = _active(sheet, "spells"), _active(sheet, "skills")
    for spell in spells:
        character.add_spell(_spell(spell), spell["level"].origin)
        character.natural += _attacks(character, spell)
    for skill in skills:
        _read_skill(character, skill)
    character.count_points(row["points"].amount for row in (*rows, *skills))
    _read_gear(character, sheet, unit)
    _read_defences(character, sheet["basicdefense"], scores)
    # Its notes are in Rich Text Format, whose commands begin with a backslash.
    commands = r"\{\\fonttbl.{0,500}?\}\}|\\[\w-]+|[{}]"
    character.remarks = [re.sub(commands, "", sheet["notes"].passage)]
    return character


def _read_scores(character: Character, scores: dict[str, XmlNode]) -> None:
    character.read(**{key: scores[name] for key, name in _SCORES.items() if name in scores})
    character.size, character.air_move = character.size or 0, character.air_move or None
    st = character.scores.get("st") or 0
    character.striking = (character.striking or st) - st
    character.lifting = (character.lifting or st) - st


def _read_defences(character: Character, best: XmlNode, scores: dict[str, XmlNode]) -> None:
    """GCA saves Dodge and Move with no load and no shield, and takes the load off as it prints."""
    printed, level = character.printed, encumbrance(character)
    if dodge := character.number_at("dodge", scores.get("dodge", XmlNode())):
        printed.dodge = max(1, int(dodge) - level)
    if character.move:
        printed.move = under_load(character.move, level)
    character.read(parry=best["parryscore"], block=best["blockscore"])
    printed.db_included = False
    complete_printed(character)


def _active(sheet: XmlNode, kind: str) -> list[XmlNode]:
    rows = sheet.each(f"traits/{kind}/trait", named_by="name")
    return [row for row in rows if not _is_marked_inactive(row)]


def _is_marked_inactive(row: XmlNode) -> bool:
    tags = row.each("extended/extendedtag")
    return any(each["tagname"].text == "inactive" and each["tagvalue"].text for each in tags)


def _title(row: XmlNode) -> str:
    name, extension = row["name"].text, row["nameext"].text
    return f"{name} ({extension})" if extension else name


def _level_name(row: XmlNode) -> str:
    """What a row's level is called, where its levels have names: Slow, Regular, Fast."""
    listed = row["calcs/levelnames"].text or row["levelnames"].text
    if listed.startswith(("#", "%", "$")):  # a formula
        return ""
    listed = " " + listed if listed.startswith(",") else listed  # the first level has no name
    names = re.findall(r'(?:^|,)\s*("[^"]*"|[^,]*)', listed)
    level = int(row["level"].amount)
    return names[level - 1].strip('"[] ') if 1 <= level <= len(names) else ""


def _modifiers(row: XmlNode) -> list[str]:
    modifiers = []
    for each in row.each("modifiers/modifier"):
        name, kinds = each["name"].text, [each["nameext"].text, _level_name(each)]
        if re.match(WITH_A_FIGURE, name) and each["level"].text and not re.search(r"\d", name):
            name += "" if re.search(r"\d", "".join(kinds)) else f" {each['level'].text}"
        modifiers.append(", ".join(filter(None, [name, *kinds])))
    return modifiers


def _spell(row: XmlNode) -> SheetSpell:
    def text(tag: str) -> str:
        return row[f"ref/{tag}"].text or row[tag].text or row[f"calcs/{tag}"].text

    spell = SheetSpell(_title(row), row["level"].number, text("class"), points=row["points"].amount)
    spell.time, spell.duration = text("time"), text("duration")
    spell.take_costs(text("castingcost"))
    return spell


def _trait(row: XmlNode, group: bool) -> SheetTrait:
    trait = SheetTrait(_title(row), row["level"].number, _modifiers(row), group=group)
    trait.points = row["points"].number
    listed, called = row["calcs/levelnames"].text, _level_name(row)
    if step := re.search(r"Step (\d?\.\d+)", listed):
        trait.level = row["level"].amount * (number(step[1]) or 1)
    elif called and listed.startswith(","):  # a higher level is another trait: Fit, Very Fit
        trait.name, trait.level = called, None
    elif called:
        trait.level = None
        trait.modifiers.insert(0, called)
    return trait


def _read_skill(character: Character, row: XmlNode) -> None:
    name, level = _title(row), row["level"]
    if row["type"].text.lower().startswith(("tech", "combo")):
        character.add_technique(name, level.number, level.origin)
    elif level.amount > 0 or (row["points"].number and not row.each("childkeylist")):
        character.add_skill(name, level.number, level.origin)
        character.natural += _attacks(character, row)


def _read_gear(character: Character, sheet: XmlNode, unit: str) -> None:
    """The current loadout, or all the gear if there is no loadout."""
    loadouts = sheet.each("loadouts/*", named_by="name")
    current = (each for each in loadouts if each["name"].text == sheet["currentloadout"].text)
    loadout = next((each for each in current if each.each("items/item")), None)
    packed = {each.attribute("idkey") for each in loadout.each(".//item")} if loadout else None
    for row in _active(sheet, "equipment"):
        # A container's weight includes its contents.
        weight = 0 if row["parentkey"].text else pounds(row["weight"].text, unit)
        item = Item(
            row["name"].text,
            weight or 0,
            packed is None or row.attribute("idkey") in packed,
            _attacks(character, row),
            int(row["armordata/chardb"].amount),
            row["count"].number or 1,
            folder=bool(row["childkeylist"].text),
        )
        character.add_item(item, row["name"].origin)
    body = sheet.each("body/bodyitem", named_by="name")
    if loadout:
        character.load = pounds(character.text_at("load", loadout["weight"]), unit)
        worn = loadout.each("body/bodyitem", named_by="name")
        # A loadout that lists armour may not have had its DR worked out yet.
        stale = loadout.each("armoritems/item") and not _has_torso_dr(worn)
        body = body if not worn or (stale and _has_torso_dr(body)) else worn
    # "Head" and "Body" stand in for the face and the torso only if those are not listed.
    for part in sorted(body, key=lambda part: part["name"].text.lower() in ("head", "body")):
        character.set_dr(part["name"].text, read_dr(part["dr"].text), part["dr"].origin)


def _has_torso_dr(body: list[XmlNode]) -> bool:
    return any(part["dr"].amount for part in body if part["name"].text.lower() == "torso")


def _attacks(character: Character, row: XmlNode) -> list[SheetAttack]:
    attacks = []
    for mode in row.each("attackmodes/attackmode"):
        if mode["chardamage"].text not in ("", "0d"):
            attacks.append(attack := _attack(mode, row))
            character.origins[SheetFigure("attack", attack.title)] = mode["chardamage"].origin
    return attacks


def _attack(mode: XmlNode, row: XmlNode) -> SheetAttack:
    def figure(tag: str) -> str:
        return mode[f"char{tag}"].text

    divisor = f"({figure('armordivisor')})" if figure("armordivisor") else ""
    skill = re.match(r'"?SK:([^"]+)', figure("skillused"))
    base = re.match("thr|sw", mode["damage"].text)
    attack = SheetAttack(
        mode["name"].text,
        f"{figure('damage')}{divisor} {figure('damtype')}",
        skill=skill[1] if skill else "",
        level=number(figure("skillscore")) or None,
        ranged=bool(figure("rangemax")),
        owner=_title(row),
        swung=base[0] == "sw" if base else None,
        parry=figure("parry"),
        printed_parry=figure("parryscore"),
        printed_block=figure("blockscore"),
        modifiers=_modifiers(row),
    )
    attack.take_figures(lambda tag: figure("minst" if tag == "st" else tag))
    attack.range = f"{figure('rangehalfdam')}/{figure('rangemax')}"
    if number(figure("scopeacc")) and "+" not in attack.accuracy:
        attack.accuracy += f"+{figure('scopeacc')}"
    return attack
