"""Working a fighter's sheet out from his entry in a scenario."""

import re
from collections.abc import Mapping

from tussle.close_combat.engine.state import sheet as skills
from tussle.close_combat.engine.state.body import CLASP, HANDS, JAWS, MOST_ARMS, first_hands
from tussle.close_combat.engine.state.gear import Attack, Kind, WeaponType
from tussle.close_combat.engine.state.hexes import NOWHERE, hex_at
from tussle.close_combat.engine.state.powers.records import Target
from tussle.close_combat.engine.state.sheet import UNARMED, Sheet, Skill, Style
from tussle.close_combat.engine.state.traits import (
    CONSTRICTION,
    EXTRA_ARMS,
    FLIGHT,
    LIFTING_ST,
    MAGERY,
    STRIKING_ST,
    Trait,
)
from tussle.close_combat.scenario.bodies import (
    BODIES,
    Anatomy,
    body_like,
    grasping_limbs,
    missing_parts,
    ordinary_parts,
)
from tussle.close_combat.scenario.editions.third import Physique
from tussle.close_combat.scenario.gear.armour import own_layers
from tussle.close_combat.scenario.gear.attacks import form_of, natural_attacks, part_of
from tussle.close_combat.scenario.gear.catalogue import Catalogue
from tussle.close_combat.scenario.left_out import omissions_of
from tussle.close_combat.scenario.notation import by_harm, damage_from, harm_named
from tussle.close_combat.scenario.numbers import Numbers
from tussle.close_combat.scenario.schema import FighterForm
from tussle.close_combat.scenario.skills import knacks_of, skills_with_load, techniques_of
from tussle.close_combat.scenario.traits import read_traits, rows_of
from tussle.close_combat.scenario.values import MOST_WEIGHT
from tussle.core.errors import Place
from tussle.core.spelling import fold, meaning_of

_BOOTS = {"boots": 1, "hobnailed boots": 1, "spiked boots": 2}
_GAUNTLETS = {"gauntlets": 1, "spiked gauntlets": 2}
KNUCKLES = {"brass knuckles": 1, "spiked knuckles": 2}


def usual_weight(st: int) -> float:
    """About 150 lb at ST 10 and 10 lb a point for people; by the cube of ST for the very strong."""
    if st > 20:
        return float(min(round(250 * (st / 20) ** 3), MOST_WEIGHT))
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
) -> Sheet:
    edition = catalogue.edition
    base, form = edition.numbers, edition.converted(form)
    traits = read_traits(form.traits, catalogue.traits, (*place, "traits"))
    body, arms, legs = anatomy = _anatomy(form, traits)
    lift = form.st + traits.get(LIFTING_ST, 0)
    level = edition.encumbrance(form, lift)
    speed = (form.dx + form.ht) / 4 if form.basic_speed is None else form.basic_speed
    trait_rows = rows_of(traits)
    physique = Physique(speed, lift, level, FLIGHT in traits, arms > 0, trait_rows)
    mobility = edition.mobility(form, physique)
    hp = edition.hit_points(form) if form.hp is None else form.hp
    full_hp = max(1, hp if hp > 0 else edition.hit_points(form))
    powers = catalogue.powers.all_of(form.powers, traits.get(MAGERY, 0), (*place, "powers"))
    venoms = [
        catalogue.powers.follow_up(each.follow_up if each.attack else None, (*place, "natural", at))
        for at, each in enumerate(form.natural)
    ]
    natural = natural_attacks(form, anatomy, edition.edition.manoeuvres, venoms)
    clasp, grips = _grips(form, anatomy, traits, natural)
    weight = usual_weight(form.st) if form.weight is None else form.weight
    native = form.sheet_edition in (None, edition.name)
    written_for = base if native else edition.replaced.numbers(str(form.sheet_edition))
    thrust, swing = written_for.damage_for(form.st + traits.get(STRIKING_ST, 0))
    load_included = skills_with_load(form, place)
    knacks = knacks_of(form, level, load_included, edition)
    has_knuckles = any(weapon.kind is Kind.KNUCKLES for weapon in weapons)
    shield = _shield(form, base, place)
    worn = [catalogue.armour(each, (*place, "wears", at)) for at, each in enumerate(form.wears)]
    return Sheet(
        index=index,
        name=name,
        side=side,
        team=team,
        edition=edition.edition,
        st=form.st,
        lift=lift,
        dx=form.dx,
        iq=form.iq,
        ht=form.ht,
        hp=hp,
        full_hp=full_hp,
        slowed_at=edition.slowed_at(full_hp),
        fp=edition.fatigue_points(form),
        will=edition.will(form),
        self_control=form.self_control,
        speed=speed,
        encumbrance=level,
        load_included=load_included,
        basic_move=mobility.basic_move,
        enhanced_move=float(form.enhanced_move),
        move=mobility.move,
        air_move=mobility.air_move,
        size=form.size,
        dodge=mobility.dodge,
        weight=float(weight),
        load=float(form.load),
        mass=float(weight + form.load),
        thrust=damage_from(form.thrust or thrust),
        swing=damage_from(form.swing or swing),
        natural=natural,
        skills=form.skills,
        knacks=knacks,
        weapon_skills={},
        thrown_skills={},
        techniques=techniques_of(form),
        block=form.level("shield") or form.level("buckler") or form.dx - 4,
        printed_block=form.block,
        printed_parries=_printed_parries(form, weapons, place),
        traits=traits,
        trait_rows=trait_rows,
        male=form.male and (body == "humanoid" or "male" in form.model_fields_set),
        body=body,
        legs=legs,
        hands=first_hands(arms),
        grips=grips,
        clasp=clasp,
        missing=missing_parts(anatomy, form.lacks),
        ordinary=ordinary_parts(traits),
        skull_dr=base.skull_dr if form.skull_dr is None else form.skull_dr,
        hooves=form.hooves,
        shod=form.feet != "bare" and (body == "humanoid" or "feet" in form.model_fields_set),
        hobnailed=form.feet in ("hobnailed boots", "spiked boots"),
        boots=_BOOTS.get(form.feet, 0),
        gauntlets=_GAUNTLETS.get(form.fists, 0),
        knuckles=KNUCKLES.get(form.fists, 1 if has_knuckles else 0),
        armour=tuple(map(edition.armour, [*worn, *own_layers(form, traits)])),
        vulnerable_to_harm=by_harm(form.vulnerable),
        vulnerable_to_tag={
            fold(tag): times for tag, times in form.vulnerable.items() if not harm_named(tag)
        },
        shield=shield,
        shield_bonus=edition.shield_bonus(form, shield),
        style=_style(form, arms, weapons, knacks),
        priorities=[],
        yields_at=form.yields_at,
        yields_when=tuple(form.yields_when),
        goal=NOWHERE if form.goal is None else hex_at(*form.goal),
        left_out=omissions_of(form),
        entry=form.name,
        powers=powers,
        auras=tuple(each for each in powers if each.target is Target.AURA),
        casts=any(each.roll is not None and each.is_for_tactics for each in powers),
    )


def _shield(form: FighterForm, base: Numbers, place: Place) -> int:
    """The shield's size, which is its PD. A DB with no shield implies the shield that has it."""
    if isinstance(form.shield, str):
        word = re.sub(r"(?i)\s+shield$", "", form.shield)
        return meaning_of(word, base.shield, "shield", (*place, "shield"))
    if form.shield is None and form.db:
        return min(form.db + 1, base.shield["large"])
    return form.shield or 0


def _printed_parries(form: FighterForm, weapons: list[WeaponType], place: Place) -> dict[str, int]:
    """A bare number is for the first wielded weapon that can parry, or else for bare hands."""
    if not isinstance(form.parry, dict):
        held = (weapon.name for weapon in weapons[: len(form.wields)] if weapon.parries)
        return {} if form.parry is None else {next(held, UNARMED): form.parry}
    # A weapon that has been numbered is still found by the name that was written.
    names = {form_of(weapon).name: weapon.name for weapon in weapons} | {UNARMED: UNARMED}
    return {
        meaning_of(word, names, "weapon in this entry called", (*place, "parry", word)): score
        for word, score in form.parry.items()
        if word in names or form.sheet_edition is None  # A sheet's weapon may have been taken away.
    }


def _anatomy(form: FighterForm, traits: Mapping[Trait, int]) -> Anatomy:
    body = form.body or body_like(form.arms, form.legs)
    plan = BODIES[body]
    arms = plan.arms + traits.get(EXTRA_ARMS, 0) if form.arms is None else form.arms
    legs = plan.legs if form.legs is None else form.legs
    arms = 0 if "arms" in form.lacks else min(arms, MOST_ARMS)
    return Anatomy(body, arms, 0 if "legs" in form.lacks else legs)


def _grips(
    form: FighterForm, anatomy: Anatomy, traits: Mapping[Trait, int], natural: Mapping[str, Attack]
) -> tuple[str, int]:
    """The word for the limbs that each hold as two hands, and all the limbs that can hold."""
    body, arms, legs = anatomy
    grips = first_hands(arms) | (JAWS if any(each.holds for each in natural.values()) else 0)
    limbs = {each.name: part_of(each, anatomy) for each in form.natural if each.holds}
    limbs = {name: part for name, part in limbs.items() if part != JAWS}
    word = grasping_limbs(limbs)
    squeezes = CONSTRICTION in traits and (not arms or body == "serpent man")
    if body == "serpent" or squeezes or {*limbs.values()} - {HANDS}:
        usual = "forelegs" if legs else "body" if body == "blob" else "coils"
        return word or usual, grips | CLASP
    return word or ("tentacles" if body == "octopod" else "arms" if limbs else ""), grips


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
        if skill.bit in (skills.WRESTLING, skills.JUDO, skills.SUMO):
            return Style.WRESTLER
        if skill.bit == skills.SPORT:
            return Style.TACKLER
        if skill.bit in (skills.BRAWLING, skills.BOXING, skills.KARATE):
            break
    return Style.BRAWLER
