"""Breaths, auras, afflictions and the other innate attacks that are more than a plain blow."""

import re
from collections.abc import Iterator
from dataclasses import replace

from tussle.close_combat.engine.state.powers.records import MOST_RADIUS
from tussle.close_combat.scenario.unmodelled_traits import known_severity
from tussle.core.notes import Severity
from tussle.core.ruleset import Data
from tussle.core.spelling import fold
from tussle.files.conversion.attack_names import names_for, typable
from tussle.files.conversion.blows import (
    TIRING,
    leave_out_effects,
    missile_figures,
    reaches,
    spelled_damage,
    tags_of,
    worked_out_damage,
)
from tussle.files.conversion.draft import FighterDraft
from tussle.files.conversion.powers.afflictions import AFFLICTION, affliction_keys
from tussle.files.conversion.powers.modifiers import PowerReading
from tussle.files.conversion.powers.tables import add_power, free_name, level_to_hit, within_limit
from tussle.files.sheets.attacks import HARM, SheetAttack, harm_in
from tussle.files.sheets.character import Item
from tussle.files.sheets.traits import SheetTrait, level_in

INNATE_ATTACK = rf"^innate attack.*(?:{HARM}|fatigue)|^(?:{HARM}|fatigue) attack"

_ON_TOUCH = r"\baura\b|\b(?:touching|touches|who touch)\b"
_USUAL_RANGE = (10, 100)
_LONGEST_CONE = 4 * MOST_RADIUS
_ALREADY_COUNTED = r"no knockback|(?:increased|extended) range|follow.?up"


def take_innate_powers(draft: FighterDraft, attacks: list[SheetAttack]) -> list[SheetAttack]:
    """Make powers of the attacks and traits that are more than blows. Returns the other attacks."""
    plain = [each for each in attacks if not _take(draft, each, _trait_of(draft, each))]
    owners = {each.owner for each in attacks}
    for trait in draft.character.traits:
        if not (trait.group or trait in draft.used or trait.names & owners):
            if _take(draft, attack_of(trait), trait, listed=False):
                draft.used.add(trait)
    return plain


def is_innate(item: Item) -> bool:
    """Whether an item is really a power, which a sheet lists among its weapons."""
    for attack in item.attacks if not item.weight else ():
        keys = PowerReading([], attack.notes, ranged=attack.ranged).keys
        if keys.keys() & {"cost", "uses"} or keys.get("target") in ("cone", "aura"):
            return True
    return not item.weight and any(map(_is_tiring, item.attacks))


def attack_of(trait: SheetTrait) -> SheetAttack:
    """The attack of a trait that lists none. An Innate Attack's name or level gives its dice."""
    typed = re.search(r"\d+d(?:[+-]\d+)?", trait.name)
    damage = ""
    if re.search(INNATE_ATTACK, fold(trait.name)) and (typed or trait.level):
        damage = f"{typed[0] if typed else f'{trait.level:g}d'} {harm_in(trait.name) or 'fat'}"
    attack = SheetAttack("", damage, owner=trait.name, unrolled=True, notes=trait.notes)
    attack.modifiers = trait.modifiers or trait.remarks
    return attack


def _trait_of(draft: FighterDraft, attack: SheetAttack) -> SheetTrait | None:
    owners = [each for each in draft.character.traits if attack.owner in each.names]
    return next((each for each in owners if each.modifiers == attack.modifiers), None)


def _take(
    draft: FighterDraft, attack: SheetAttack, trait: SheetTrait | None, listed: bool = True
) -> bool:
    """Add the attack as a power, if it is one. `listed` is false if only a trait shows it."""
    afflicts = bool(re.search(AFFLICTION, fold(f"{attack.owner} {attack.damage}")))
    tiring = _is_tiring(attack)
    modifiers = attack.modifiers or (trait.remarks if trait else [])
    beside_dice = re.findall(r"\bexp?\b|\b(?:cone|aura)\b", attack.damage.lower())
    # What the notes say after "follow-up" is about the follow-up.
    notes, *follow_up = re.split(r"(?i)(?=follow.?up)", attack.notes, maxsplit=1)
    poison = afflicts or tiring or harm_in(attack.damage) == "tox"
    reading = PowerReading([*modifiers, *beside_dice], notes, poison=poison, ranged=attack.ranged)
    if follow_up and not attack.follows:
        after = PowerReading([], follow_up[0]).keys
        reading.keys |= {key: after[key] for key in ("cost", "recharge") if key in after}
    reading.other_notes = f"{reading.other_notes} {''.join(follow_up)}".strip()
    if listed and attack.unrolled and re.search(_ON_TOUCH, fold(f"{attack.title}; {notes}")):
        reading.keys.setdefault("target", "aura")
    if attack.follows and not reading.target and not (attack.ranged and attack.level):
        return False
    if not (afflicts or tiring or reading.cycles or reading.keys.keys() - {"ignores_dr"}):
        return False

    name = free_name(draft, _names(draft, attack, reading))
    left = reading.left_of(attack)
    if afflicts:
        level = (trait.level if trait else None) or level_in(attack.owner) or 1
        table = affliction_keys(draft, name, left, level, reading.keys.pop("resist", ""))
    elif effect := _damage(draft, attack):
        table = {"effects": [effect | reading.cycles]}
    elif reading.target and known_severity(attack.owner) is not Severity.DECISIVE:
        table, left = {}, replace(left, modifiers=[], notes="")  # The GM is to say its effect.
    else:
        return False
    table |= _delivery(draft, name, attack, modifiers, reading, listed)
    if "roll" in table and not afflicts:
        table.setdefault("resist", "HT")
    add_power(draft, {"name": name} | table)
    template = "{attack}, to the power {name}."
    draft.report.converted("powers", template, attack=attack.title, name=name)
    reading.report_assumptions(draft.report, name)
    left.modifiers = [each for each in left.modifiers if not re.match(_ALREADY_COUNTED, fold(each))]
    leave_out_effects(draft, left, "; ".join(re.findall(r"\[.*\]|\+ .*", attack.damage)))
    return True


def _names(draft: FighterDraft, attack: SheetAttack, reading: PowerReading) -> Iterator[str]:
    if reading.target == "aura" and not attack.mode and "innate" in fold(attack.owner):
        yield "aura"
    if "(" in attack.owner and not re.search("innate|attack", fold(attack.owner)):
        yield typable(re.sub(r"[;,].*|\d", "", attack.owner)) or "power"
    yield from names_for(draft, attack)


def _is_tiring(attack: SheetAttack) -> bool:
    """A stat block's "1d fatigue" has its dice in the damage, and its type in the notes."""
    return bool(re.match(rf"\d\S* ?{TIRING}", f"{attack.damage} {attack.notes}".lower()))


def _damage(draft: FighterDraft, attack: SheetAttack) -> Data | None:
    if said := re.match(rf"(\d[\dd+-]*)(?: points?)?(?:/sec\w*)? ({HARM})", attack.notes.lower()):
        attack = replace(attack, damage=attack.damage or f"{said[1]} {said[2]}")
    if _is_tiring(attack):
        attack = replace(attack, damage=f"{attack.damage} fatigue")
    damage = worked_out_damage(draft, attack, attack.damage, or_fatigue=True)
    if damage is None or re.match(r"/|per\b", damage.rest):
        return None
    effect: Data = {"damage": spelled_damage(damage)}
    if tags := tags_of(draft, attack):
        effect["tags"] = tags
    if "no knockback" in fold("; ".join([*attack.modifiers, attack.notes])):
        effect["knockback"] = False
    return effect


def _delivery(
    draft: FighterDraft,
    name: str,
    attack: SheetAttack,
    modifiers: list[str],
    reading: PowerReading,
    listed: bool,
) -> Data:
    """The power's keys, with its roll to hit and how far it goes."""
    keys, said = dict(reading.keys), fold("; ".join(modifiers))
    if reading.target == "aura":
        if keys.keys() & {"cost", "uses", "recharge"}:
            draft.leave_out_limit(Severity.MINOR, f"The cost of {name} (an aura is always on)")
        return {key: keys[key] for key in ("target", "resist", "ignores_dr") if key in keys}
    if "spell" in keys:  # It is a Malediction.
        will = draft.character.printed.will or draft.fighter["iq"]
        return {"roll": within_limit(attack.level or will)} | keys
    in_melee = "melee attack" in said or (listed and not attack.ranged and bool(attack.reach))
    around_him = "always on" in said or (listed and not attack.ranged and not attack.reach)
    if reading.target == "area" and (keys.get("reach") == 0 or (around_him and not attack.level)):
        return keys | {"reach": 0}

    skill = "brawling" if in_melee and "jet" not in said else "innate attack"
    keys["hit"] = level_to_hit(draft, name, attack.level, skill)
    figures = missile_figures(draft, attack)
    if in_melee:
        reach = max([*reaches(attack.reach), 1])
        if reading.target == "cone":
            return {"length": reach} | keys
        return {"target": "touch", "reach": reach} | keys
    if "range" not in figures and "length" not in keys:
        figures["range"] = _usual_range(said)
        template = "range {half}/{most} for {power}, which states none."
        half, most = figures["range"]
        draft.report.assumed("powers", template, half=half, most=most, power=name)
    if reading.target == "cone":
        keys["length"] = min(keys.get("length") or figures["range"][1], _LONGEST_CONE)
        figures.setdefault("range", [keys["length"]] * 2)
    return {key: figures[key] for key in ("range", "accuracy") if key in figures} | keys


def _usual_range(modifiers: str) -> list[int]:
    if re.search(r"\bjet\b", modifiers):
        return [5, 10]
    reduced = re.search(r"reduced (?:max )?range\W+(?:x?1/)?([1-9]\d?)", modifiers)
    return [max(1, yards // int(reduced[1] if reduced else 1)) for yards in _USUAL_RANGE]
