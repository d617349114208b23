"""From damage to injury, and what injury does."""

from typing import Final

from tussle.close_combat.engine.mechanics.contests import health
from tussle.close_combat.engine.mechanics.dropping import drop_weapons
from tussle.close_combat.engine.mechanics.falling import fall, roll_to_stay_up
from tussle.close_combat.engine.mechanics.fates import put_out
from tussle.close_combat.engine.mechanics.pushing import knock_back
from tussle.close_combat.engine.mechanics.rolls import succeeds, success_roll
from tussle.close_combat.engine.state.body import (
    ABDOMEN,
    BOTH_HANDS,
    BRAIN,
    EYE,
    EYES,
    GROIN,
    HEAD,
    JAW,
    LEGS,
    NECK,
    NOSE,
    TORSO,
    VITALS,
    Location,
)
from tussle.close_combat.engine.state.fighter import Fate, Fighter
from tussle.close_combat.engine.state.gear import Harm
from tussle.close_combat.engine.state.holds import held_foe, is_held, take_hands_off
from tussle.close_combat.engine.state.melee import Melee
from tussle.close_combat.engine.state.traits import HIGH_PAIN_THRESHOLD
from tussle.core.referee import Referee

KNOCKDOWN: Final = success_roll("not to be knocked down", "injury", "health")
KNOCKOUT: Final = success_roll("not to be knocked out", "hit-locations", "health")
STUN: Final = success_roll("not to be stunned", "hit-locations", "health")
DEATH: Final = success_roll("to stay alive", "injury", "health")


def wound(
    ref: Referee, melee: Melee, victim: Fighter, damage: int, harm: Harm, location: Location
) -> int:
    """A blow lands. Returns the injury."""
    if harm is not Harm.CRUSHING:
        damage = max(damage, 1)
    dr = victim.dr(location, harm) + (melee.settings.skull_dr if location is BRAIN else 0)
    if dr and damage:
        ref.tell("DR stops all of it." if dr >= damage else "DR stops some of it.")
    injury = injury_from(victim, max(0, damage - dr), harm, location)
    if location.frailty:
        return wound_limb(ref, melee, victim, injury, location)
    injure(ref, melee, victim, injury, location)
    if victim.conscious:
        _location_effects(ref, melee, victim, injury, harm, location)
    return injury


def multiplier(harm: Harm, location: Location) -> float:
    """The injury from each point of damage that gets through DR."""
    if location is BRAIN or (location is EYE and harm is Harm.IMPALING):
        return 4.0
    if harm is Harm.CRUSHING:
        return 1.5 if location is NECK else 1.0
    if harm is Harm.CUTTING:
        return 2.0 if location is NECK else 1.5
    if harm is Harm.IMPALING and not location.frailty:
        return 3.0 if location is VITALS else 2.0
    return 1.0


def injury_from(victim: Fighter, damage: int, harm: Harm, location: Location) -> int:
    """From damage past DR. A point or a bullet goes through the body, and wastes the rest."""
    injury = int(damage * multiplier(harm, location))
    if harm is Harm.IMPALING or harm is Harm.BULLET:
        if location is VITALS:
            return min(injury, 3 * victim.sheet.ht)
        if location is TORSO or location is ABDOMEN or location is GROIN:
            return min(injury, victim.sheet.ht)
    return injury


def wound_limb(ref: Referee, melee: Melee, victim: Fighter, injury: int, location: Location) -> int:
    """More than the limb can take cripples it, and the excess is lost."""
    most = victim.sheet.ht // location.frailty
    injure(ref, melee, victim, min(injury, most), location)
    if injury > most and victim.fate is not Fate.DEAD:
        ref.tell("{}'s {} is crippled.", victim, location)
        cripple(ref, melee, victim, location.limb)
        stun(ref, victim)
    return min(injury, most)


def cripple(ref: Referee, melee: Melee, victim: Fighter, limbs: int) -> None:
    victim.crippled |= limbs
    if limbs & LEGS:
        fall(ref, melee, victim)
    take_hands_off(melee, victim, limbs & BOTH_HANDS)
    drop_weapons(ref, melee, victim, limbs & BOTH_HANDS)


def _location_effects(
    ref: Referee, melee: Melee, victim: Fighter, injury: int, harm: Harm, location: Location
) -> None:
    ht = victim.sheet.ht
    if location is EYE and injury > 2:
        ref.tell("{} is blinded in one eye.", victim)
        victim.crippled |= EYES
        stun(ref, victim)
    if location is BRAIN or (location is EYE and harm is Harm.IMPALING):
        if injury * 2 > ht:
            put_out(ref, melee, victim, Fate.UNCONSCIOUS)
            return
        if injury * 3 > ht:
            stun(ref, victim)
        roll_for_knockout(ref, melee, victim)
    elif location is HEAD or (location is VITALS and harm is Harm.CRUSHING):
        roll_for_knockout(ref, melee, victim)
    elif location is NECK and injury * 3 > ht:
        stun(ref, victim)
    elif location is GROIN and victim.sheet.male and injury:
        _roll_for_stun(ref, victim, injury)
        roll_for_knockout(ref, melee, victim)
    elif (location is JAW or location is NOSE) and injury:
        _roll_for_stun(ref, victim, 0)


def injure(ref: Referee, melee: Melee, victim: Fighter, injury: int, location: Location) -> None:
    """Lose hit points, with the shock, knockdown and risk of death that any injury brings."""
    if not injury:
        ref.tell("{} is not hurt.", victim)
        return
    ref.tell("{} takes {} to the {}.", victim, injury, location)
    before = victim.hp
    victim.hp -= injury
    feel_pain(victim, injury)
    if victim.hp <= -victim.sheet.ht and victim.fate is not Fate.DEAD:
        _roll_for_death(ref, melee, victim, before)
    if injury * 2 > victim.sheet.ht and victim.active:
        stun(ref, victim)
        if not victim.posture.lying and not succeeds(ref, health(ref, KNOCKDOWN, victim)):
            fall(ref, melee, victim)


def feel_pain(victim: Fighter, points: int) -> None:
    if not victim.sheet.has(HIGH_PAIN_THRESHOLD):
        victim.pain += points


def _roll_for_death(ref: Referee, melee: Melee, victim: Fighter, before: int) -> None:
    """One roll at -HT and one for each 5 beyond; none can save him at five times -HT."""
    ht = victim.sheet.ht
    alive = victim.hp > -5 * ht
    mark = -ht
    while alive and mark >= victim.hp:
        alive = mark >= before or succeeds(ref, health(ref, DEATH, victim))
        mark -= 5
    if not alive:
        put_out(ref, melee, victim, Fate.DEAD)


def stun(ref: Referee, victim: Fighter) -> None:
    if victim.active and not victim.stunned:
        victim.stunned = True
        ref.tell("{} is stunned.", victim)


def _roll_for_stun(ref: Referee, victim: Fighter, penalty: int) -> None:
    if victim.active and not victim.stunned:
        score = health(ref, STUN, victim)
        score.add(-penalty, "injury")
        if not succeeds(ref, score):
            stun(ref, victim)


def roll_for_knockout(ref: Referee, melee: Melee, victim: Fighter) -> None:
    if victim.conscious and not succeeds(ref, health(ref, KNOCKOUT, victim)):
        put_out(ref, melee, victim, Fate.UNCONSCIOUS)


def wound_spine(ref: Referee, melee: Melee, victim: Fighter, injury: int) -> None:
    """No armour helps, and more than half his HT at once breaks the neck."""
    if injury * 2 > victim.sheet.ht and victim.conscious:
        ref.tell("{}'s neck breaks.", victim)
        put_out(ref, melee, victim, Fate.PARALYSED)
    injure(ref, melee, victim, injury, NECK)


def drive_back(
    ref: Referee, melee: Melee, victim: Fighter, damage: int, harm: Harm, direction: int
) -> None:
    """A heavy blow staggers him, unless it impales. A hold keeps him in the hex, but not up."""
    hexes = damage // melee.settings.knockback_per
    if not hexes or harm is Harm.IMPALING:
        return
    if not is_held(melee, victim) and held_foe(melee, victim) is None:
        knock_back(ref, melee, victim, direction, hexes)
    roll_to_stay_up(ref, melee, victim)
