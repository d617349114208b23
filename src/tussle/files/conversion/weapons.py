"""An item of gear as one or more of a scenario's weapons."""

import re
from dataclasses import dataclass, replace

from tussle.close_combat.scenario.editions.fourth import FourthSetUp
from tussle.close_combat.scenario.gear.catalogue import shipped
from tussle.close_combat.scenario.gear.forms import WeaponForm
from tussle.close_combat.scenario.notation import harm_named, parse_attack
from tussle.core.plumbing.grouping import grouped
from tussle.core.ruleset import Data
from tussle.core.spelling import fold
from tussle.files.conversion.blows import (
    WoundingAttack,
    blows_of,
    missile_figures,
    reaches,
    tags_of,
)
from tussle.files.conversion.draft import FighterDraft
from tussle.files.conversion.weapon_skills import MISSILES, rules_level, settle_level, skill_for
from tussle.files.sheets.attacks import SheetAttack
from tussle.files.sheets.character import Item
from tussle.files.sheets.skills import (
    LONG_GUN,
    UNARMED,
    WEAPON_SKILLS,
    WeaponSkill,
    skill_by_name,
    stem,
)
from tussle.files.text import tidy_name

_MAX_ATTACKS = 12
_MAX_BONUS = 99
_MAX_PARRY_MODIFIER = 5
_THROWN_SKILLS = ("knife", "axe/mace", "spear", "thrown weapon", "throwing", "bolas")
_OF_THE_CATALOGUE = ("kind", "fist_load", "fits_knuckles", "thrown", "range", "accuracy")
_NOT_STATED_FOR = {
    "thrown": ("shots", "ready", "rate", "recoil", "pellets"),
    "bow": ("shots",),  # In a scenario, a bow's shots are all of its arrows.
    "crossbow": ("shots",),
}
_TWO_HANDS = r"two.?hand|2.?hand|\b2h\b|both hands"


@dataclass(frozen=True)
class ConvertedWeapon:
    name: str
    form: str | Data  # its name in the catalogue, or its own table
    kind: str
    level: int
    hands: int


def weapons_from(draft: FighterDraft, item: Item) -> list[ConvertedWeapon]:
    """A weapon for each way to hold the item, since a scenario's weapon has only one grip."""
    name = tidy_name(item.name) or "weapon"
    listed = shipped()["weapon"].get(stem(name))
    name = fold(name) if fold(name) in shipped()["weapon"] else name
    blows = blows_of(draft, [_as_thrown(name, each) for each in item.attacks])
    if not blows:
        return [_from_catalogue(draft, tidy_name(item.name))] if listed else []
    grips = grouped((_grip(draft, name, blow.attack), blow) for blow in blows)
    # The best first, and throws last, so that a throw can join the weapon that is thrown.
    ways = sorted(
        grips.values(),
        key=lambda way: (way[0].attack.thrown, -max(each.level or 0 for each in way)),
    )
    forms: list[Data] = []
    weapons = []
    for way in ways:
        held = next((each for each in forms if each["kind"] not in MISSILES), None)
        if way[0].attack.thrown and held and "thrown_skill" not in held:
            held |= _throw(draft, name, held, way.pop(0))
        if way:
            form = _form(draft, name, way, {} if forms else listed or {})
            title = f"{name[:50]} ({_how(form, way[0].attack, forms)})" if forms else name
            forms.append(form | {"name": title})
            if parry := max(each.attack.parry_score or 0 for each in way):
                draft.parries[title] = parry
            level = max(each.level or rules_level(draft, forms[-1]) for each in way)
            hands = form.get("hands", 1)
            weapons.append(ConvertedWeapon(title, forms[-1], form["kind"], level, hands))
    if len(weapons) > 1:
        template = "other ways to use {weapon}, to weapons of their own ({others})."
        others = [each.name for each in weapons[1:]]
        draft.report.converted("", template, weapon=name, others=others)
    return weapons


def _as_thrown(name: str, attack: SheetAttack) -> SheetAttack:
    """A javelin or an axe that has a range is thrown, even if the sheet does not say so."""
    shot = attack.skill or attack.recoil.strip("-0") or "launcher" in name.lower()
    if attack.ranged and not attack.thrown and not shot and skill_by_name(name) in _THROWN_SKILLS:
        return replace(attack, mode=f"Thrown {attack.mode}".strip())
    return attack


def _how(form: Data, attack: SheetAttack, others: list[Data]) -> str:
    """A word or two that tells this way of using a weapon from its first way."""
    if not attack.ranged and others[0]["kind"] not in MISSILES:
        return "two-handed" if "hands" in form else "one-handed"
    return tidy_name(attack.mode)[:24].lower() or str(len(others) + 1)


def _from_catalogue(draft: FighterDraft, title: str) -> ConvertedWeapon:
    name = stem(title)
    listed = shipped()["weapon"][name]
    draft.report.assumed("", "the catalogue's figures for {weapon}, which has none.", weapon=title)
    level = rules_level(draft, listed | {"name": name})
    return ConvertedWeapon(name, name, listed["kind"], level, listed.get("hands", 1))


def _grip(draft: FighterDraft, name: str, attack: SheetAttack) -> tuple[object, ...]:
    if attack.ranged:
        return attack.thrown, str(missile_figures(draft, attack))
    return (_hands(attack, skill_for(draft, name, attack)),)


def _usual(skill: str) -> WeaponSkill:
    return WEAPON_SKILLS.get(stem(skill), WeaponSkill("club", 1, ""))


def _hands(attack: SheetAttack, skill: str) -> int:
    daggered = re.search("[\u2020\u2021]", attack.strength)
    marked = daggered or re.search(_TWO_HANDS, fold(attack.mode))
    return 2 if marked else _usual(skill).hands


def _form(draft: FighterDraft, name: str, way: list[WoundingAttack], listed: Data) -> Data:
    best = max(way, key=lambda blow: blow.level or 0)
    attack = best.attack
    skill = skill_for(draft, name, attack)
    form: Data = {
        "name": name,
        "kind": _kind(name, skill, way),
        "skill": skill or _unnamed_skill(name, attack),
    }
    if listed.get("attacks") and listed["kind"] not in MISSILES and not attack.ranged:
        form |= {key: listed[key] for key in _OF_THE_CATALOGUE if key in listed}
        for blow in way:
            _fill_in(blow, listed["attacks"])
    elif form["kind"] == "knife":
        form["thrown"] = False
    if form["kind"] != "thrown" and (_hands(attack, skill) == 2 or form["kind"] == "long gun"):
        form["hands"] = 2
    if stem(skill) in ("bow", "crossbow"):
        form["ready"] = shipped()["weapon"][stem(skill)]["ready"]
    if tags := tags_of(draft, attack):
        form["tags"] = tags
    level = settle_level(draft, form, best.level)
    for blow in way[_MAX_ATTACKS:]:
        draft.leave_out_attack(blow.attack)
    form["attacks"] = [*dict.fromkeys(_written(draft, each, level) for each in way[:_MAX_ATTACKS])]
    if poison := next((each.poison for each in way if each.poison), None):
        form["follow_up"] = poison
    if attack.ranged:
        form |= _missile(draft, attack, form["kind"], listed)
    else:
        form |= _parry(draft, form, [blow.attack for blow in way])
    return form


def _fill_in(blow: WoundingAttack, listed: list[str]) -> None:
    """Take from the catalogue's attacks of the same type what the sheet leaves unsaid."""
    attack = blow.attack
    harm = harm_named(blow.damage.harm)
    alike = [each for each in map(parse_attack, listed) if each.harm is harm]
    if len(stated := {each.reach for each in alike}) == 1 and (reach := stated.pop()):
        attack.reach = attack.reach or "-".join(str(each or "C") for each in dict.fromkeys(reach))
    if len(alike) == 1 and attack.swung is None and not attack.mode:
        attack.swung = alike[0].base == "sw"


def _unnamed_skill(weapon: str, attack: SheetAttack) -> str:
    """A name for a skill that the rules do not know. "Skill" keeps it from seeming a typo."""
    if attack.thrown and not attack.skill:
        return f"thrown weapon ({stem(weapon)[:40]})"
    return f"{stem(tidy_name(attack.skill) or weapon)[:60]} skill".strip()


def _kind(name: str, skill: str, way: list[WoundingAttack]) -> str:
    attack, kind = way[0].attack, _usual(skill).kind
    if attack.thrown:
        return "thrown"
    if attack.ranged:
        if kind in MISSILES and kind != "pistol":
            return kind
        # Trust the skill over the name, since a pistol may be named for .22 Long Rifle.
        said = skill if "(" in skill else name.lower()
        return "long gun" if re.search(LONG_GUN, said) or "\u2020" in attack.strength else "pistol"
    farthest = [reaches(blow.attack.reach)[-1:] for blow in way]
    if kind in MISSILES or stem(skill) in UNARMED:
        return "knife" if all(each == [0] for each in farthest) else "club"
    if kind in ("sword", "club") and all(each > [1] for each in farthest):
        return "long"
    return "club" if kind == "sword" and all(each.damage.harm == "cr" for each in way) else kind


def _missile(draft: FighterDraft, attack: SheetAttack, kind: str, listed: Data) -> Data:
    unstated = [key for key in ("range", "accuracy") if key in listed and not getattr(attack, key)]
    figures = {key: listed[key] for key in unstated} | missile_figures(draft, attack)
    if "range" not in figures:
        template = "no limit to the range of {attack}, which states none."
        draft.report.assumed("", template, attack=attack.title)
    return {key: each for key, each in figures.items() if key not in _NOT_STATED_FOR.get(kind, ())}


def _throw(draft: FighterDraft, name: str, form: Data, blow: WoundingAttack) -> Data:
    throw = {"thrown_skill": skill_for(draft, name, blow.attack) or "thrown weapon"}
    level = rules_level(draft, form | throw, thrown=True)
    throw["thrown"] = _written(draft, blow, level)
    return throw | _missile(draft, blow.attack, "thrown", {})


def _parry(draft: FighterDraft, form: Data, attacks: list[SheetAttack]) -> Data:
    """The keys for how a weapon parries, where the rules would not tell the same from its kind."""
    usual = FourthSetUp().weapon(form["name"], WeaponForm.read(form))
    parrying = [each for each in attacks if "no" not in map(fold, (each.parry, each.printed_parry))]
    stated = [each for each in parrying if each.parry or each.printed_parry]
    keys: Data = {} if parrying else {"parry": False}
    modifiers = [each.parry_modifier for each in stated if each.parry_modifier is not None]
    if modifiers and usual.parry != max(modifiers) and abs(max(modifiers)) <= _MAX_PARRY_MODIFIER:
        keys["parry_modifier"] = max(modifiers)
    unbalanced, fencing = usual.unbalanced, usual.fencing
    if stated and draft.edition == "fourth":
        unbalanced = all(each.unbalanced for each in stated)
        fencing = any(each.fencing for each in stated)
    # In the third edition an axe or a mace must be readied after a swing, which this key implies.
    if unbalanced != usual.unbalanced or stem(form["skill"]).endswith("axe/mace"):
        keys["unbalanced"] = unbalanced
    if fencing != usual.fencing:
        keys["fencing"] = fencing
    if fencing and draft.edition == "fourth" and any(each.level for each in attacks):
        draft.count_load_in(form["skill"])
    return keys


def _written(draft: FighterDraft, blow: WoundingAttack, level: int) -> str:
    """An attack in a scenario's notation: as thrust or swing if it can be, to follow ST."""
    bonus = max(-_MAX_BONUS, min((blow.level or level) - level, _MAX_BONUS))
    options = [f"skill {bonus:+d}"] if bonus else []
    if blow.attack.ranged and not blow.attack.thrown:
        return blow.written("", *options)
    amount = blow.by_strength(draft, blow.damage.add)
    if not amount and not blow.attack.ranged:
        options.insert(0, "swing" if blow.swung else "thrust")
    return blow.written(amount, *options)
