"""Building the attacks of weapons and bodies from their notation."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from tussle.close_combat.engine.editions.third.manoeuvres import ThirdManoeuvres
from tussle.close_combat.engine.state.body import CLASP, HANDS, JAWS, LEGS
from tussle.close_combat.engine.state.gear import (
    MOST_SINGLE_SHOTS,
    NO_LIMIT,
    SPECTRAL_TAGS,
    Attack,
    Harm,
    Kind,
    Missile,
    Motion,
    StoppedBy,
    WeaponType,
)
from tussle.close_combat.engine.state.powers.records import Power
from tussle.close_combat.engine.state.sheet import BRAWLING
from tussle.close_combat.engine.striking.unarmed import STRIKING, ordinary_attacks
from tussle.close_combat.scenario.bodies import (
    BODIES,
    PARTS,
    Anatomy,
    is_made_with_head,
    part_named,
)
from tussle.close_combat.scenario.gear.forms import MissileForm, NaturalForm, WeaponForm
from tussle.close_combat.scenario.notation import WrittenAttack, damage_from, parse_attack
from tussle.close_combat.scenario.schema import FighterForm
from tussle.core.spelling import fold

_SKILLS = {
    Kind.SWORD: "broadsword",
    Kind.CLUB: "axe/mace",
    Kind.POLE: "polearm",
    Kind.LONG: "two-handed sword",
    Kind.PISTOL: "guns",
    Kind.LONG_GUN: "guns",
    Kind.THROWN: "throwing",
}
_FIST_LOADS = {Kind.SWORD: 2, Kind.PISTOL: 2, Kind.FIST_LOAD: 1, Kind.KNUCKLES: 1}
_RELOADS = {Kind.BOW: 2, Kind.CROSSBOW: 4}
_MAGAZINE = 3  # turns to change one
_RANGED = (Kind.PISTOL, Kind.LONG_GUN, Kind.CROSSBOW, Kind.BOW)
_SHORT = (Kind.KNIFE, Kind.BLACKJACK, Kind.GARROTE)
_PARRYING = (Kind.KNIFE, Kind.SWORD, Kind.CLUB, Kind.POLE, Kind.LONG)
_ON_AN_ARM = re.compile(r"\b(claw|talon|pincer|scratch|nail|slap|swipe|hand|arms?\b|elbow)")
_HANDY = re.compile(r"hatchet|tomahawk|short ?sword|club|cudgel|baton|truncheon")


def _attack(name: str, written: WrittenAttack, reach: tuple[int, int], tags: list[str]) -> Attack:
    """Build an attack. Plain cutting dice are a swing, unless the notation says otherwise."""
    cuts = written.harm is Harm.CUTTING and not written.base
    motion = Motion(written.motion or ("swing" if written.base == "sw" or cuts else "thrust"))
    near, far = written.reach or reach
    all_tags = written.tags | frozenset(map(fold, tags))
    return Attack(
        name or motion.value,
        motion,
        written.damage.add if written.base else 0,
        written.harm,
        near,
        far,
        fixed=None if written.base else written.damage,
        most=written.most,
        by_swing=written.base == "sw",
        divisor=written.divisor,
        tags=all_tags,
        follow_up=written.then and _follow_up(written.then, reach, all_tags),
        bonus=written.bonus,
    )


def _follow_up(written: WrittenAttack, reach: tuple[int, int], tags: frozenset[str]) -> Attack:
    """A follow-up ignores DR. It keeps only the tags that let it reach the insubstantial."""
    attack = _attack("follow-up", written, reach, [*tags & SPECTRAL_TAGS])
    return replace(attack, stopped_by=StoppedBy.NO_DR)


def _as_missile(attack: Attack, motion: Motion, form: MissileForm) -> Attack:
    half, most = form.range or (NO_LIMIT, NO_LIMIT)
    usual = 12 if form.bulk is None else 10 + abs(form.bulk) // 2
    snap_shot = usual if form.snap_shot is None else form.snap_shot
    missile = Missile(snap_shot, form.accuracy, int(half or most), bulk=-abs(form.bulk or 0))
    if isinstance(form, WeaponForm) and motion is Motion.SHOT:
        missile.rate, missile.recoil = form.rate, -abs(form.recoil)
        missile.pellets = form.pellets
        missile.rapid = form.rate > MOST_SINGLE_SHOTS or form.pellets > 1
    return replace(attack, motion=motion, near=0, far=max(1, int(most)), missile=missile)


def weapon_type(name: str, form: WeaponForm) -> WeaponType:
    kind = Kind(form.kind)
    usual = (0, 0) if kind in _SHORT else (1, 2 if kind is Kind.LONG else 1)
    blows = [_attack("", parse_attack(text), usual, form.tags) for text in form.attacks]
    skill = (form.skill or _SKILLS.get(kind, kind.value)).lower()
    throws = _throws(kind, form, blows)
    if kind in _RANGED:
        blows = [_as_missile(replace(each, name="shot"), Motion.SHOT, form) for each in blows]
    elif kind is Kind.THROWN:
        blows = []
    reach = max((each.far for each in blows if each.missile is None), default=0)
    sharp = any(each.harm in (Harm.CUTTING, Harm.IMPALING) for each in blows)
    reloading = _RELOADS.get(kind, _MAGAZINE if form.shots else 0)
    weapon = WeaponType(
        name=name,
        form=form,
        kind=kind,
        skill=skill,
        thrown_skill=(form.thrown_skill or (skill if kind is Kind.THROWN else "")).lower(),
        default=form.default,
        two_handed=form.hands == 2,
        min_st=form.min_st,
        ready=reloading if form.ready is None else max(form.ready, min(form.shots, 1)),
        shots=form.shots if kind in _RANGED else 0,
        fist_load=_FIST_LOADS.get(kind, 0) if form.fist_load is None else form.fist_load,
        reach=reach,
        bladed=sharp and kind in (Kind.KNIFE, Kind.SWORD),
        ranged=kind in _RANGED,
        parries=kind in _PARRYING and form.parry is not False,
        parry=0 if isinstance(form.parry, bool) else form.parry,
        foe_parry=form.foe_parry,
        energy=form.energy,
        tied=form.tied,
        fits_knuckles=form.fits_knuckles,
        handy=form.hands == 1 and bool(_HANDY.search(f"{name} {skill}".lower())),
    )
    if kind is Kind.BLACKJACK:  # it reaches the next hex against the helpless only
        blows = [each for blow in blows for each in (replace(blow, near=0, far=1), blow)]
    attacks = blows + _cramped(weapon, blows) + throws
    if not throws:
        weapon.improvised_throw = _improvised_throw(weapon, form)
    weapon.attacks.extend(replace(attack, weapon=weapon) for attack in attacks)
    return weapon


def form_of(weapon: WeaponType) -> WeaponForm:
    return cast(WeaponForm, weapon.form)


def coat(weapon: WeaponType, follow_up: Power | None) -> None:
    """Give the follow-up to each of the weapon's attacks, except a blow with its pommel."""
    for attack in weapon.attacks:
        if attack.name != "pommel":
            attack.follow_up_power = follow_up


def _made_to_throw(kind: Kind, form: WeaponForm) -> bool:
    """Any knife is made for throwing, and so is any hand weapon that states a missile's figures."""
    return kind is Kind.KNIFE or (kind not in _RANGED and form.flies)


def _throws(kind: Kind, form: WeaponForm, blows: list[Attack]) -> list[Attack]:
    """A weapon's throws: the one that it states, or else its impaling attack, or its first."""
    if isinstance(form.thrown, str):
        thrown = [_attack("", parse_attack(form.thrown), (0, 0), form.tags)]
    elif kind is Kind.THROWN:
        thrown = blows
    elif form.thrown or (form.thrown is None and _made_to_throw(kind, form)):
        thrown = ([each for each in blows if each.harm is Harm.IMPALING] or blows)[:1]
    else:
        thrown = []
    return [_as_missile(replace(each, name="throw"), Motion.THROW, form) for each in thrown]


def _improvised_throw(weapon: WeaponType, form: WeaponForm) -> Attack:
    """Anything can be thrown for thrust crushing. A gun's range is not used for that."""
    figures = MissileForm.read({}) if weapon.ranged else form
    blow = _attack("throw", parse_attack("thr cr"), (0, 0), form.tags)
    throw = _as_missile(replace(blow, weapon=weapon), Motion.THROW, figures)
    assert throw.missile is not None
    throw.missile.by_strength = figures.range is None
    return throw


def _cramped(weapon: WeaponType, blows: list[Attack]) -> list[Attack]:
    """What a sword or a club can do when there is no room for its ordinary blows."""
    swings = [blow for blow in blows if blow.motion is Motion.SWING]
    cuts = any(swing.harm is Harm.CUTTING for swing in swings)
    long_sword = weapon.kind is Kind.LONG and "sword" in weapon.skill and cuts
    attacks = []
    if weapon.reach and (weapon.kind is Kind.SWORD or long_sword):
        for name, text in (("draw cut", "sw-3 cut"), ("tip", "thr-3 imp"), ("pommel", "thr-2 cr")):
            attack = _attack(name, parse_attack(text), (0, 0), [*blows[0].tags])
            attacks.append(replace(attack, cramped=True, bonus=blows[0].bonus))
        swings = attacks[:1] if swings else []
    if weapon.reach != 1 or weapon.kind not in (Kind.SWORD, Kind.CLUB):
        return attacks
    wraps = [replace(each, name="wrap", near=0, far=0, cramped=True, wraps=True) for each in swings]
    return wraps + attacks


def part_of(form: NaturalForm, anatomy: Anatomy) -> int:
    """The limbs that make a natural attack. On a body with no arms, "arms" are forelegs."""
    part = PARTS[form.part or part_named(form.name, form.holds)]
    if part == HANDS and not anatomy.arms:
        return CLASP
    return 0 if part == LEGS and not anatomy.legs else part


def _is_like_a_fist(form: NaturalForm, anatomy: Anatomy) -> bool:
    """A blow with an arm, a foreleg or a knee escapes the penalty for close combat."""
    part = form.part or part_named(form.name, form.holds)
    if part == "body" and form.part is None:
        has_forelimbs = anatomy.arms > 0 or anatomy.legs > 2
        return has_forelimbs and _ON_AN_ARM.search(form.name.lower()) is not None
    return part == "arms" or form.name.lower() == "knee"


def natural_attacks(
    form: FighterForm, anatomy: Anatomy, rules: ThirdManoeuvres, venoms: Sequence[Power | None]
) -> dict[str, Attack]:
    """A person has the ordinary attacks. A beast has those it lists, or else a bite or a butt.

    `venoms` has the follow-up of each attack that is listed.
    """
    (body, arms, legs), ordinary = anatomy, ordinary_attacks()
    for attack in ordinary.values():
        rules.fit_unarmed(attack)
    listed: dict[str, Attack] = {}
    if form.bite is not None:
        fangs = WrittenAttack("", damage_from(form.bite), Harm.CUTTING, motion="thrust")
        jaws = NaturalForm.model_construct(name="bite", holds=True)
        listed["bite"] = _natural(jaws, fangs, anatomy)
    for each, venom in zip(form.natural, venoms, strict=True):
        if each.attack is not None:
            stem = name = each.name.lower() if each.name.lower() in ordinary else each.name
            for number in range(2, len(listed) + 2):
                name = f"{stem} {number}" if name in listed else name
            usual = ordinary.get(name) if body == "humanoid" or name == "punch" else None
            listed[name] = _natural(each, parse_attack(each.attack), anatomy, usual)
            listed[name].name, listed[name].follow_up_power = name, venom
    if body == "humanoid" and "punch" in listed:
        listed["punch"].far = max(listed["punch"].far, rules.least_punch_reach)
    headless = "head" in (*BODIES[body].lacks, *form.lacks)
    allowed = {
        "punch": arms > 0 and (body == "humanoid" or not listed),
        "kick": legs > 0 and (body == "humanoid" or (form.hooves and not form.natural)),
        "knee": legs > 0 and body == "humanoid",
        "bite": body == "humanoid" and not headless,
        "scratch": arms > 0 and body == "humanoid",
    }
    if any(attack.part == JAWS and attack.missile is None for attack in listed.values()):
        allowed["bite"] = False
    if body != "humanoid" and all(attack.missile is not None for attack in listed.values()):
        plain = NaturalForm.model_construct(name="butt" if headless else "bite")
        listed[plain.name] = _natural(plain, parse_attack("thr-1 cr"), anatomy)
    attacks = {name: attack for name, attack in ordinary.items() if allowed[name]} | listed
    if any(each.attack is None and part_of(each, anatomy) == JAWS for each in form.natural):
        # jaws that are listed as holding, with no attack, hold on any bite
        for attack in attacks.values():
            attack.holds = attack.part == JAWS and attack.missile is None
    return attacks


def _natural(
    form: NaturalForm, written: WrittenAttack, anatomy: Anatomy, usual: Attack | None = None
) -> Attack:
    """Build a listed attack. A person's own punch, kick or bite keeps the usual rules for it."""
    part, reach = part_of(form, anatomy), (0, 0) if usual is None else (usual.near, usual.far)
    attack = _attack(form.name, written, reach, form.tags)
    attack.part, attack.level, attack.listed = part, form.level, True
    attack.holds = form.holds and part == JAWS
    attack.with_head = not form.flies and is_made_with_head(form.name, part)
    attack.rule, attack.skills = "natural-attacks", STRIKING if part != JAWS else BRAWLING
    attack.in_close = 0 if _is_like_a_fist(form, anatomy) else -2
    if usual is not None:
        attack.rule, attack.skills, attack.technique = usual.rule, usual.skills, usual.technique
        attack.training = usual.training if written.base else 0
        attack.training_included = form.bonus_included
        attack.bonus += usual.bonus if form.level is None else 0
        attack.in_close = usual.in_close if attack.harm is Harm.CRUSHING else attack.in_close
    if not form.flies:
        return attack
    return _as_missile(replace(attack, rule="missiles", in_close=0, holds=False), Motion.SHOT, form)
