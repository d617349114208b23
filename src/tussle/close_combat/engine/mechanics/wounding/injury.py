"""The one path for all injury. What a wound then does to its victim is for the edition to say."""

from typing import Final

from tussle.close_combat.engine.mechanics.dropping import drop_weapons
from tussle.close_combat.engine.mechanics.falling import fall
from tussle.close_combat.engine.mechanics.gripping import take_hands_off
from tussle.close_combat.engine.mechanics.wounding.damage import (
    at_least,
    can_harm,
    dr_against,
    injury_from,
    multiplier,
    past_dr,
    trauma_from,
    vulnerability,
    wear_away,
)
from tussle.close_combat.engine.mechanics.wounding.fates import is_past_saving, put_out
from tussle.close_combat.engine.mechanics.wounding.pain import (
    is_major,
    roll_for_rage,
)
from tussle.close_combat.engine.state import events
from tussle.close_combat.engine.state.body import (
    EYE,
    EYES,
    HANDS,
    LEGS,
    NECK,
    TORSO,
    Location,
)
from tussle.close_combat.engine.state.conditions import UNTIL_WOKEN, WARDED
from tussle.close_combat.engine.state.fighter import Fate, Fighter
from tussle.close_combat.engine.state.gear import Harm, Impact, StoppedBy
from tussle.close_combat.engine.state.lasting import FRESH
from tussle.close_combat.engine.state.melee import Melee
from tussle.close_combat.engine.state.powers import power_events
from tussle.close_combat.engine.state.traits import (
    BERSERK,
    DAMAGE_REDUCTION,
    DIFFUSE,
    NO_EYES,
)
from tussle.core.referee import Referee

SPINAL: Final = Impact(Harm.CRUSHING, stopped_by=StoppedBy.NO_DR, plain=True, spinal=True)


def wound(
    ref: Referee,
    melee: Melee,
    victim: Fighter,
    damage: int,
    impact: Impact,
    location: Location,
    by: Fighter | None = None,
    critical: bool = False,
    more: int = 0,
) -> int:
    """Apply damage, with all that follows from it. Returns the injury.

    Every loss of hit points comes through here, whether from a blow, a hold, a fall or the GM. `by`
    is the fighter who deals the damage, if anybody does. `more` is added to the injury if any
    damage passes DR.
    """
    if not can_harm(by, victim, impact):
        ref.report(events.PASSES_THROUGH, victim)
        return 0
    if victim.has(WARDED) and (ward := victim.ward_against(impact.harm)) is not None:
        ref.report(power_events.WARDED, victim, thing=ward.name)
        return 0
    if victim.sheet.lacks(location) or (location is EYE and victim.sheet.has(NO_EYES)):
        location = TORSO
    if more and not past_dr(victim, damage, impact, location):
        more = 0
    stopped = ref.explains and damage > 0 and not past_dr(victim, damage, impact, location)
    injury = max(0, _meet_armour(ref, victim, damage, impact, location) + more)
    edition, can_be_crippled = victim.sheet.edition, not victim.sheet.has(DIFFUSE)
    cripples = False
    if location.frailty and can_be_crippled:
        cripples = injury * location.frailty > victim.sheet.full_hp
        if injury > (most := edition.injuries.most_a_limb_takes(victim, location)):
            ref.report(
                events.INJURY_CAPPED, victim, part=victim.sheet.name_of(location), amount=most
            )
            injury = most
    if impact.spinal and can_be_crippled:
        _break_neck(ref, melee, victim, injury)
    if injury:
        ref.report(events.WOUNDED, victim, amount=injury, part=victim.sheet.name_of(location))
        lose_hit_points(ref, melee, victim, injury, impact.harm, location)
    else:
        ref.report(events.ARMOUR_HOLDS if stopped else events.UNHURT, victim)
    cripples = cripples and victim.fate is not Fate.DEAD and not victim.crippled & location.limb
    edition.wounds.suffer(ref, melee, victim, injury, impact, location, cripples, critical)
    if injury and victim.has(UNTIL_WOKEN):
        victim.lose(UNTIL_WOKEN)
        ref.report(events.WAKES, victim)
    if injury and victim.power_state is not FRESH:
        melee.settings.powers.distract(ref, melee, victim)
    return injury


def heal(ref: Referee, patient: Fighter, points: int) -> int:
    """Give back hit points, up to all that the patient has lost. Returns how many."""
    regained = max(0, min(points, patient.sheet.full_hp - patient.hp))
    patient.hp += regained
    ref.report(events.HEALS if regained else events.HEALS_NOTHING, patient, amount=regained)
    if patient.fate is Fate.UNCONSCIOUS:
        ref.report(events.STILL_UNCONSCIOUS, patient)
    return regained


def _meet_armour(
    ref: Referee, victim: Fighter, damage: int, impact: Impact, location: Location
) -> int:
    """The injury from the damage that passes DR, or else from blunt trauma."""
    if damage < at_least(damage, impact.harm):
        damage = at_least(damage, impact.harm)
        if damage:
            ref.report(events.LEAST_DAMAGE)
    through = past_dr(victim, damage, impact, location)
    if ref.explains and through < damage:
        stops = events.DR_STOPS_SOME if through else events.DR_STOPS_ALL
        ref.report(stops, victim, thing=dr_against(victim, impact, location), amount=through)
    trauma = 0 if through else trauma_from(victim, damage, impact, location)
    wear_away(ref, victim, damage, impact, location)
    if trauma:
        ref.report(events.BLUNT_TRAUMA)
        return trauma
    injury = injury_from(victim, through, impact, location)
    if ref.explains and injury:
        _explain_factors(ref, victim, impact, location)
    return injury


def _explain_factors(ref: Referee, victim: Fighter, impact: Impact, location: Location) -> None:
    if (times := multiplier(victim, impact, location)) != 1:
        part = victim.sheet.name_of(location)
        factor = f"{times:g}" if times > 1 else f"1/{1 / times:.3g}"
        ref.report(events.MULTIPLIED, victim, thing=factor, part=part)
    if (times := vulnerability(victim, impact)) > 1:
        ref.report(events.VULNERABLE, victim, thing=f"{times:g}")
    if (level := victim.sheet.level(DAMAGE_REDUCTION)) > 1:
        ref.report(events.DAMAGE_REDUCED, victim, amount=level)


def lose_hit_points(
    ref: Referee, melee: Melee, victim: Fighter, injury: int, harm: Harm, location: Location
) -> None:
    """Lose hit points, with the shock, the rage and the risk of death that any injury brings."""
    wounds, before = victim.sheet.edition.wounds, victim.hp
    victim.hp -= injury
    if victim.aim and not melee.settings.edition.manoeuvres.keeps_aim(ref, victim):
        victim.lose_aim()
    if victim.sheet.has(BERSERK):
        roll_for_rage(ref, victim, injury)
    wounds.feel_pain(victim, injury, harm, location)
    if victim.hp <= 0 and victim.fate is not Fate.DEAD:
        if is_past_saving(victim):
            put_out(ref, melee, victim, Fate.DEAD)
        elif not victim.sheet.unkillable:
            wounds.roll_for_death(ref, melee, victim, before)


def _break_neck(ref: Referee, melee: Melee, victim: Fighter, injury: int) -> None:
    """An injury to the spine of more than half the victim's hit points breaks his neck."""
    whole = victim.conscious and victim.fate is not Fate.PARALYSED
    if whole and is_major(victim, injury) and victim.sheet.feels_as(NECK) is NECK:
        put_out(ref, melee, victim, Fate.PARALYSED)


def cripple(ref: Referee, melee: Melee, victim: Fighter, limbs: int) -> None:
    victim.crippled |= limbs
    if limbs & LEGS:
        fall(ref, melee, victim)
    take_hands_off(ref, melee, victim, limbs & HANDS)
    drop_weapons(ref, melee, victim, limbs & HANDS)


def cripple_part(ref: Referee, melee: Melee, victim: Fighter, location: Location) -> None:
    ref.report(events.CRIPPLED, victim, part=victim.sheet.name_of(location))
    cripple(ref, melee, victim, location.limb)


def blind(ref: Referee, victim: Fighter) -> bool:
    """Put out one eye, unless the victim has lost one already. Returns whether it did."""
    if victim.crippled & EYES:
        return False
    ref.report(events.BLINDED, victim)
    victim.crippled |= EYES
    return True
