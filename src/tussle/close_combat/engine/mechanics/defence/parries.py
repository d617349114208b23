"""Which hand parries, and how well."""

from typing import Final

from mypy_extensions import i64

from tussle.close_combat.engine.mechanics.contests import reckoner
from tussle.close_combat.engine.mechanics.wounding.damage import can_touch
from tussle.close_combat.engine.state.body import OFF_HAND, Limbs
from tussle.close_combat.engine.state.conditions import ALL_OUT_ATTACKING, HAS_RUN_IN, OFF_BALANCE
from tussle.close_combat.engine.state.fighter import Fighter
from tussle.close_combat.engine.state.gear import Kind, Motion
from tussle.close_combat.engine.state.hands import usable_hands
from tussle.close_combat.engine.state.sheet import (
    BOXING,
    BRAWLING,
    JUDO,
    KARATE,
    NO_SKILL,
    WRESTLING,
)
from tussle.close_combat.engine.state.threat import Parry, Threat
from tussle.core.referee import Referee
from tussle.core.scores import Score

CLOSE_PARRIES: Final = BRAWLING | JUDO | KARATE | BOXING
BARE_PARRIES: Final = CLOSE_PARRIES | WRESTLING


def penalise(score: Score, me: Fighter, penalty: i64, label: str, rule: str) -> None:
    """Add a penalty to a defence. It counts twice for a fighter who is off balance."""
    score.add(penalty, label, rule)
    if me.has(OFF_BALANCE):
        score.add(penalty, "doubled: off balance", "off-balance")


def weapon_parries(me: Fighter, hands: Limbs) -> list[Parry]:
    """A parry for each ready weapon that these hands hold."""
    return [
        Parry(weapon.hands, weapon, me.sheet.weapon_skills[weapon.name])
        for weapon in me.wielded
        if weapon.type.parries and not weapon.unready and not weapon.hands & ~hands
    ]


def bare_hands(me: Fighter, hands: Limbs) -> Limbs:
    """Those of these hands that are empty, or hold only a fist load."""
    for weapon in me.wielded:
        if weapon.type.kind is not Kind.FIST_LOAD:
            hands &= ~weapon.hands
    return hands & ~OFF_HAND if me.shield else hands


def bare_parries(me: Fighter, hand: Limbs, close: bool) -> list[Parry]:
    """A parry with this hand for each unarmed skill. In close combat a parry needs a skill."""
    parries = [] if close else [Parry(hand, None, NO_SKILL)]
    for skill in me.sheet.knacks:
        if me.best_skill(skill.bit & (CLOSE_PARRIES if close else BARE_PARRIES)) is skill:
            parries.append(Parry(hand, None, skill))
    return parries


def best_parry(threat: Threat, retreats: bool) -> Parry | None:
    """The parry with the highest score against this blow, or None."""
    melee, me = threat.melee, threat.me
    if me.has(ALL_OUT_ATTACKING) or me.has(HAS_RUN_IN) or threat.attack.motion is Motion.SHOT:
        return None
    defences = me.sheet.edition.defences
    parries = defences.parries(threat, usable_hands(melee, me) & ~me.parries)
    if not can_touch(threat.foe, me):
        parries = [parry for parry in parries if _affects_the_insubstantial(parry)]
    if len(parries) < 2:
        return parries[0] if parries else None
    best: Parry | None = None
    most = 0
    for parry in parries:
        value = parry_score(reckoner(melee), threat, parry).value
        value += defences.retreat(melee, "parry", parry) if retreats else 0
        if best is None or value > most:
            best, most = parry, value
    return best


def _affects_the_insubstantial(parry: Parry) -> bool:
    return parry.weapon is not None and any(
        attack.impact.spectral for attack in parry.weapon.type.attacks
    )


def parry_score(ref: Referee, threat: Threat, parry: Parry) -> Score:
    melee, me, attack = threat.melee, threat.me, threat.attack
    defences = me.sheet.edition.defences
    score = defences.parry(ref, melee, me, parry)
    if parry.weapon is None:
        _add_bare_handed(score, threat, parry)
    if attack.weapon is not None:
        score.add(attack.weapon.foe_parry, attack.weapon.name, "parry")
        if attack.motion is Motion.THROW:
            knife = attack.weapon.kind is Kind.KNIFE
            penalty = melee.settings.parry_thrown_knife if knife else melee.settings.parry_thrown
            penalise(score, me, penalty, "a thrown weapon", "missile-defence")
    if me.sprained & parry.hands:
        penalise(score, me, -2, "sprain", "falling")
    defences.add_to_parry(score, threat, parry)
    return score


def _add_bare_handed(score: Score, threat: Threat, parry: Parry) -> None:
    me, attack = threat.me, threat.attack
    awkward = attack.as_weapon and attack.motion is not Motion.THRUST
    if awkward and not parry.skill.bit & me.sheet.edition.defences.skills_against_swings(threat):
        swung = attack.motion is Motion.SWING
        label = "bare hand against a swing" if swung else "bare hand against a weapon"
        penalise(score, me, -3, label, "parry")
    if attack.as_kick and parry.skill.bit == BOXING:
        penalise(score, me, -2, "boxer against a kick", "parry")
