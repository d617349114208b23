"""Which of a fighter's skills the rules use, and for what."""

import re

from tussle.close_combat.engine.state import sheet as skills
from tussle.close_combat.engine.state.gear import Kind, WeaponType
from tussle.close_combat.engine.state.sheet import TECHNIQUES, Sheet, Skill
from tussle.close_combat.scenario.editions.third import ThirdSetUp
from tussle.close_combat.scenario.notation import skill_stem
from tussle.close_combat.scenario.schema import FighterForm
from tussle.core.errors import Place
from tussle.core.spelling import fold, meaning_of

_BITS = {
    "brawling": skills.BRAWLING,
    "boxing": skills.BOXING,
    "karate": skills.KARATE,
    "judo": skills.JUDO,
    "wrestling": skills.WRESTLING,
    "sumo wrestling": skills.SUMO,
    "sumo": skills.SUMO,
    "acrobatics": skills.ACROBATICS,
    "fast draw": skills.FAST_DRAW,
}
BODY_SKILLS = (*_BITS, "rugby", "shield")
_TACKLING_SPORT = re.compile(r"\b(rugby|football|hockey|lacrosse)\b|^sports?$")


def skills_with_load(form: FighterForm, place: Place) -> set[str]:
    """The skills whose levels already allow for the fighter's encumbrance."""
    stems = {name: skill_stem(name) for name in form.skills}
    known = stems | {stem: stem for stem in stems.values()}
    return {
        meaning_of(name, known, "skill in this entry called", (*place, "load_included", at))
        for at, name in enumerate(form.load_included)
    }


def knacks_of(
    form: FighterForm, encumbrance: int, load_included: set[str], edition: ThirdSetUp
) -> tuple[Skill, ...]:
    """The skills that some rule lists and that encumbrance allows, best first."""
    knacks = []
    for name, level in form.skills.items():
        bit = skills.SPORT if _TACKLING_SPORT.search(name) else _BITS.get(skill_stem(name), 0)
        skill = Skill(name.title(), level, bit)
        laden = edition.under_load(skill, encumbrance) if bit and level else None
        if laden is not None:
            knacks.append(skill if skill_stem(name) in load_included else laden)
    return tuple(sorted(knacks, key=lambda skill: (skill.load - skill.level, skill.bit)))


def techniques_of(form: FighterForm) -> dict[str, Skill]:
    """The fighter's techniques, which may also be listed among his skills."""
    levels = {name: form.level(name) for name in TECHNIQUES} | form.techniques
    return {name: Skill(name.title(), level, 0) for name, level in levels.items() if level}


def learn(sheet: Sheet, weapon: WeaponType, edition: ThirdSetUp) -> None:
    """Record a fighter's skills for wielding and for throwing a weapon."""
    skill = _skill_to_wield(sheet, weapon)
    load = 0 if skill_stem(skill.name) in sheet.load_included else sheet.encumbrance
    sheet.weapon_skills[weapon.name] = edition.under_load(skill, load, weapon.fencing) or skill
    sheet.thrown_skills[weapon.name] = _skill_to_throw(sheet, weapon)


def _skill_to_throw(sheet: Sheet, weapon: WeaponType) -> Skill:
    """The skill that the weapon names, or one like Knife Throwing or Thrown Weapon (Knife)."""
    sorts = {weapon.skill, *weapon.skill.split("/"), weapon.name.lower(), weapon.kind.value}
    names = [weapon.thrown_skill, "thrown weapon"]
    names += [name for sort in sorts for name in (f"{sort} throwing", f"thrown weapon ({sort})")]
    names += [weapon.skill] if "throw" in weapon.skill else []
    names += [weapon.name] if weapon.kind is Kind.THROWN else []
    names += ["throwing"] if weapon.improvised_throw is not None else []
    wanted, default = set(map(fold, names)), Skill("Throwing by default", sheet.dx - 4, 0)
    return _best(sheet, [name for name in sheet.skills if fold(name) in wanted], default)


def _skill_to_wield(sheet: Sheet, weapon: WeaponType) -> Skill:
    """The skill for a weapon, found by the skill's name or the weapon's, or else the default."""
    wanted = {*map(skill_stem, (weapon.skill, weapon.name, weapon.kind)), *weapon.skill.split("/")}
    default = Skill(f"{weapon.skill.title()} by default", sheet.dx + weapon.default, 0)
    return _best(sheet, [name for name in sheet.skills if skill_stem(name) in wanted], default)


def _best(sheet: Sheet, names: list[str], default: Skill) -> Skill:
    known = (Skill(name.title(), sheet.skills[name], 0) for name in names)
    return max(known, key=lambda skill: skill.level, default=default)
