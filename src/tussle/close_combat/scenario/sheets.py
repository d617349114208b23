"""Working a fighter's sheet out from his entry in a scenario."""

import re
from dataclasses import replace
from typing import Any

from tussle.close_combat.engine.state import sheet as skills
from tussle.close_combat.engine.state.body import BOTH_HANDS, MAIN_HAND
from tussle.close_combat.engine.state.gear import Armour, Attack, Harm, Kind, WeaponType
from tussle.close_combat.engine.state.hexes import NOWHERE, hex_at
from tussle.close_combat.engine.state.settings import Settings
from tussle.close_combat.engine.state.sheet import Sheet, Skill, Style, TraitRow
from tussle.close_combat.engine.state.traits import TRAITS
from tussle.close_combat.engine.striking.unarmed import ordinary_attacks
from tussle.close_combat.scenario.catalogue import (
    Catalogue,
    coverage,
    damage_for,
    damage_from,
    spelled,
)
from tussle.close_combat.scenario.notation import AREAS
from tussle.close_combat.scenario.schema import FighterForm
from tussle.core.errors import Place
from tussle.core.spelling import fold

_BITS = {
    "brawling": skills.BRAWLING,
    "boxing": skills.BOXING,
    "karate": skills.KARATE,
    "judo": skills.JUDO,
    "wrestling": skills.WRESTLING,
    "acrobatics": skills.ACROBATICS,
    "fast draw": skills.FAST_DRAW,
}
BODY_SKILLS = (*_BITS, "rugby", "shield")
_TACKLING_SPORT = re.compile(r"\b(rugby|football|hockey|lacrosse)\b|^sports?$")
_BOOTS = {"boots": 1, "hobnailed boots": 1, "spiked boots": 2}
_GAUNTLETS = {"gauntlets": 1, "spiked gauntlets": 2}
_KNUCKLES = {"brass knuckles": 1, "spiked knuckles": 2}


def usual_weight(st: int) -> float:
    """About 150 lb at ST 10 and 10 lb a point for people; by the cube of ST for the very strong."""
    if st > 20:
        return float(round(250 * (st / 20) ** 3))
    return float(50 + 10 * st if st >= 6 else max(1, 3 * st * st))


def make_sheet(
    index: int,
    name: str,
    side: str,
    team: int,
    form: FighterForm,
    place: Place,
    weapons: list[WeaponType],
    catalogue: Catalogue,
    base: dict[str, Any],
    settings: Settings,
) -> Sheet:
    arms = form.arms if form.arms is not None else 0 if form.legs > 2 else 2
    level = settings.encumbrance_level(form.st, form.load)
    speed = (form.dx + form.ht) / 4
    move, dodge = _move_and_dodge(form, speed, level, settings.load_limit, animal=arms == 0)
    weight = usual_weight(form.st) if form.weight is None else form.weight
    thrust, swing = damage_for(base, form.st)
    knacks = _knacks(form, level)
    has_knuckles = any(weapon.kind is Kind.KNUCKLES for weapon in weapons)
    shield = form.shield or 0
    if isinstance(shield, str):
        word = re.sub(r"(?i)\s+shield$", "", shield)
        shield = base["shield"][spelled(word, base["shield"], "shield", (*place, "shield"))]
    worn = [catalogue.armour(each, (*place, "wears", at)) for at, each in enumerate(form.wears)]
    traits = {TRAITS[name]: 1 for name in form.traits}
    return Sheet(
        index=index,
        name=name,
        side=side,
        team=team,
        st=form.st,
        dx=form.dx,
        iq=form.iq,
        ht=form.ht,
        hp=form.ht if form.hp is None else form.hp,
        full_hp=max(1, form.hp if form.hp is not None and form.hp > 0 else form.ht),
        will=form.will,
        speed=speed,
        move=move,
        dodge=dodge,
        weight=float(weight),
        load=float(form.load),
        mass=float(weight + form.load),
        thrust=damage_from(form.thrust or thrust),
        swing=damage_from(form.swing or swing),
        natural=_natural(form),
        skills=form.skills,
        knacks=knacks,
        weapon_skills={},
        block=_level(form, "shield") or _level(form, "buckler") or form.dx - 4,
        traits=traits,
        trait_rows=tuple(
            TraitRow(kind, amount * level, trait.title)
            for trait, level in traits.items()
            for kind, amount in trait.rows.items()
        ),
        male=form.male,
        legs=form.legs,
        hands=(0, MAIN_HAND, BOTH_HANDS)[arms],
        hooves=form.hooves,
        shod=form.feet != "bare",
        hobnailed=form.feet in ("hobnailed boots", "spiked boots"),
        boots=_BOOTS.get(form.feet, 0),
        gauntlets=_GAUNTLETS.get(form.fists, 0),
        knuckles=_KNUCKLES.get(form.fists, 1 if has_knuckles else 0),
        armour=(*worn, *_plain_armour(form)),
        shield=shield,
        style=_style(form, arms, weapons, knacks),
        priorities=[],
        yields_at=form.yields_at,
        yields_when=tuple(form.yields_when),
        goal=NOWHERE if form.goal is None else hex_at(*form.goal),
    )


def skill_with(sheet: Sheet, weapon: WeaponType) -> Skill:
    """His skill for a weapon, by the skill's name or the weapon's own; or else his default."""
    wanted = (_plain(weapon.skill), _plain(weapon.name), _plain(weapon.kind.value))
    known = [
        Skill(name.title(), level, 0)
        for name, level in sheet.skills.items()
        if _plain(name) in wanted or _plain(name) in weapon.skill.split("/")
    ]
    default = Skill(f"{weapon.skill.title()} by default", sheet.dx + weapon.default, 0)
    return max(known, key=lambda skill: skill.level, default=default)


def _plain(skill: str) -> str:
    """A skill's name without its speciality or tech level."""
    return fold(re.sub(r"\(.*|/tl\S*", "", skill.lower()))


def _level(form: FighterForm, skill: str) -> int:
    return max((level for name, level in form.skills.items() if _plain(name) == skill), default=0)


def _move_and_dodge(
    form: FighterForm, speed: float, level: int, limit: int, animal: bool
) -> tuple[int, int]:
    if form.move is not None:
        move = dodge = form.move
    elif form.load > limit * form.st:
        move = dodge = 0
    else:
        dodge = max(1, int(speed) - level)
        move = max(1, int(speed + _level(form, "running") / 8) - level)
    if animal:
        dodge = min(10, max(form.dx, move) // 2)
    return move, dodge if form.dodge is None else form.dodge


def _knacks(form: FighterForm, encumbrance: int) -> tuple[Skill, ...]:
    knacks = []
    for name, level in form.skills.items():
        bit = skills.SPORT if _TACKLING_SPORT.search(name) else _BITS.get(_plain(name), 0)
        too_laden = encumbrance > 1 and bit in (skills.JUDO, skills.KARATE)
        if bit and level and not too_laden:
            knacks.append(Skill(name.title(), level, bit))
    return tuple(sorted(knacks, key=lambda skill: (-skill.level, skill.bit)))


def _natural(form: FighterForm) -> dict[str, Attack]:
    attacks = ordinary_attacks()
    if form.bite is not None:
        attacks["bite"] = replace(attacks["bite"], harm=Harm.CUTTING, fixed=damage_from(form.bite))
    return attacks


def _plain_armour(form: FighterForm) -> list[Armour]:
    """The `pd` and `dr` that are given as bare numbers, as one piece for each pair of values."""
    pd, dr = _by_location(form.pd), _by_location(form.dr)
    parts: dict[tuple[int, int], list[str]] = {}
    for part in pd | dr:
        parts.setdefault((pd.get(part, 0), dr.get(part, 0)), []).append(part)
    return [
        Armour("armour", coverage(covered), *pair, *pair)
        for pair, covered in parts.items()
        if any(pair)
    ]


def _by_location(given: int | dict[str, int]) -> dict[str, int]:
    areas = {"all": given} if isinstance(given, int) else given
    return {part: areas[area] for area in AREAS if area in areas for part in AREAS[area]}


def _style(
    form: FighterForm, arms: int, weapons: list[WeaponType], knacks: tuple[Skill, ...]
) -> Style:
    if form.tactics != "default":
        return Style(form.tactics)
    if form.goal is not None:
        return Style.ESCAPE
    if arms == 0:
        return Style.BEAST
    if any(weapon.attacks for weapon in weapons):
        return Style.ARMED
    for skill in knacks:
        if skill.bit in (skills.WRESTLING, skills.JUDO):
            return Style.WRESTLER
        if skill.bit == skills.SPORT:
            return Style.TACKLER
        if skill.bit in (skills.BRAWLING, skills.BOXING, skills.KARATE):
            break
    return Style.BRAWLER
