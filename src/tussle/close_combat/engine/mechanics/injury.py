"""What injury does: shock, stun, crippling, knockout and death."""

from typing import Final

from tussle.close_combat.engine.mechanics.contests import health
from tussle.close_combat.engine.mechanics.damage import injury_from
from tussle.close_combat.engine.mechanics.dropping import drop_weapons
from tussle.close_combat.engine.mechanics.falling import fall, roll_to_stay_up
from tussle.close_combat.engine.mechanics.fates import is_past_saving, put_out
from tussle.close_combat.engine.mechanics.gripping import take_hands_off
from tussle.close_combat.engine.mechanics.pushing import knock_back
from tussle.close_combat.engine.mechanics.rolls import succeeds, success_roll
from tussle.close_combat.engine.state.body import (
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
    VITALS,
    Location,
)
from tussle.close_combat.engine.state.fighter import Fate, Fighter
from tussle.close_combat.engine.state.gear import Harm
from tussle.close_combat.engine.state.holds import held_foe, is_held
from tussle.close_combat.engine.state.melee import Melee
from tussle.close_combat.engine.state.traits import HIGH_PAIN_THRESHOLD
from tussle.core.referee import Referee

KNOCKDOWN: Final = success_roll("not to be knocked down", "injury", "health", "knockdown")
KNOCKOUT: Final = success_roll("not to be knocked out", "hit-locations", "health", "consciousness")
STUN: Final = success_roll("not to be stunned", "hit-locations", "health", "stun")
DEATH: Final = success_roll("to stay alive", "injury", "health", "death")
_LARGE: Final = 20  # hit points, from which shock and knockback are scaled


def wound(
    ref: Referee,
    melee: Melee,
    victim: Fighter,
    damage: int,
    harm: Harm,
    location: Location,
    critical: bool = False,
) -> int:
    """A blow lands. Returns the injury."""
    if harm is not Harm.CRUSHING:
        damage = max(damage, 1)
    dr = victim.dr(location, harm) + (melee.settings.skull_dr if location is BRAIN else 0)
    if dr and damage:
        ref.tell("DR stops all of it." if dr >= damage else "DR stops some of it.")
    injury = injury_from(victim, max(0, damage - dr), harm, location)
    if location.frailty:
        return wound_limb(ref, melee, victim, injury, location, critical)
    injure(ref, melee, victim, injury, location, critical)
    if victim.conscious:
        _location_effects(ref, melee, victim, injury, harm, location, critical)
    return injury


def wound_limb(
    ref: Referee,
    melee: Melee,
    victim: Fighter,
    injury: int,
    location: Location,
    critical: bool = False,
) -> int:
    """More than the limb can take cripples it, and the excess is lost."""
    most = victim.sheet.full_hp // location.frailty
    taken = min(injury, max(most, 1))
    injure(ref, melee, victim, taken, location, critical)
    if injury > most and victim.fate is not Fate.DEAD:
        ref.tell("{}'s {} is crippled.", victim, location)
        cripple(ref, melee, victim, location.limb)
        if can_be_stunned(victim, location, critical):
            _stun(ref, victim)
    return taken


def cripple(ref: Referee, melee: Melee, victim: Fighter, limbs: int) -> None:
    victim.crippled |= limbs
    if limbs & LEGS:
        fall(ref, melee, victim)
    take_hands_off(ref, melee, victim, limbs & BOTH_HANDS)
    drop_weapons(ref, melee, victim, limbs & BOTH_HANDS)


def _location_effects(
    ref: Referee,
    melee: Melee,
    victim: Fighter,
    injury: int,
    harm: Harm,
    location: Location,
    critical: bool,
) -> None:
    hp = victim.sheet.full_hp
    stuns = injury > 0 and can_be_stunned(victim, location, critical)
    if location is EYE and injury > 2:
        ref.tell("{} is blinded in one eye.", victim)
        victim.crippled |= EYES
        if stuns:
            _stun(ref, victim)
    if location is BRAIN or (location is EYE and harm is Harm.IMPALING):
        if injury * 2 > hp:
            put_out(ref, melee, victim, Fate.UNCONSCIOUS)
            return
        if stuns and injury * 3 > hp:
            _stun(ref, victim)
        roll_for_knockout(ref, melee, victim, injury)
    elif location is HEAD or (location is VITALS and harm is Harm.CRUSHING):
        roll_for_knockout(ref, melee, victim, injury)
    elif location is NECK and stuns and injury * 3 > hp:
        _stun(ref, victim)
    elif location is GROIN and victim.sheet.male:
        if stuns:
            roll_for_stun(ref, victim, injury)
        roll_for_knockout(ref, melee, victim, injury)
    elif (location is JAW or location is NOSE) and stuns:
        roll_for_stun(ref, victim, 0)


def injure(
    ref: Referee,
    melee: Melee,
    victim: Fighter,
    injury: int,
    location: Location,
    critical: bool = False,
) -> None:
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
    if is_major(victim, injury) and victim.active:
        if can_be_stunned(victim, location, critical):
            _stun(ref, victim)
        if not victim.posture.lying and not succeeds(ref, health(ref, KNOCKDOWN, victim)):
            fall(ref, melee, victim)


def is_major(victim: Fighter, injury: int) -> bool:
    return injury * 2 > victim.sheet.full_hp


def shock_from(victim: Fighter, injury: int) -> int:
    """A large body feels only each full tenth of its hit points."""
    sheet = victim.sheet
    if sheet.has(HIGH_PAIN_THRESHOLD):
        return 0
    return injury * 10 // sheet.full_hp if sheet.full_hp >= _LARGE else injury


def feel_pain(victim: Fighter, injury: int) -> None:
    victim.pain += shock_from(victim, injury)


def _roll_for_death(ref: Referee, melee: Melee, victim: Fighter, before: int) -> None:
    """One roll at -HT and one for each 5 beyond; none can save him at five times -HT."""
    alive = not is_past_saving(victim)
    mark = -victim.sheet.ht
    while alive and mark >= victim.hp:
        alive = mark >= before or succeeds(ref, health(ref, DEATH, victim))
        mark -= 5
    if not alive:
        put_out(ref, melee, victim, Fate.DEAD)


def can_be_stunned(victim: Fighter, location: Location, critical: bool) -> bool:
    return critical or location.in_head or not victim.sheet.has(HIGH_PAIN_THRESHOLD)


def _stun(ref: Referee, victim: Fighter) -> None:
    if victim.active and not victim.stunned:
        victim.stunned = True
        ref.tell("{} is stunned.", victim)


def roll_for_stun(ref: Referee, victim: Fighter, penalty: int) -> None:
    if victim.active and not victim.stunned:
        score = health(ref, STUN, victim)
        score.add(-penalty, "injury")
        if not succeeds(ref, score):
            _stun(ref, victim)


def may_knock_out(melee: Melee, victim: Fighter, injury: int) -> bool:
    """Only a blow that costs a tenth of his hit points calls for the roll."""
    return melee.settings.any_hit_knocks_out or injury * 10 >= victim.sheet.full_hp


def roll_for_knockout(ref: Referee, melee: Melee, victim: Fighter, injury: int) -> None:
    if victim.conscious and may_knock_out(melee, victim, injury):
        if not succeeds(ref, health(ref, KNOCKOUT, victim)):
            put_out(ref, melee, victim, Fate.UNCONSCIOUS)


def wound_spine(ref: Referee, melee: Melee, victim: Fighter, injury: int) -> None:
    """No armour helps, and more than half his hit points at once breaks the neck."""
    if is_major(victim, injury) and victim.conscious:
        ref.tell("{}'s neck breaks.", victim)
        put_out(ref, melee, victim, Fate.PARALYSED)
    injure(ref, melee, victim, injury, NECK)


def drive_back(
    ref: Referee, melee: Melee, victim: Fighter, damage: int, harm: Harm, direction: int
) -> None:
    """A heavy blow staggers him, unless it impales. A hold keeps him in the hex, but not up."""
    hp = victim.sheet.full_hp
    hexes = damage * 2 // hp if hp >= _LARGE else damage // melee.settings.knockback_per
    if not hexes or harm is Harm.IMPALING:
        return
    if not is_held(melee, victim) and held_foe(melee, victim) is None:
        knock_back(ref, melee, victim, direction, hexes)
    roll_to_stay_up(ref, melee, victim)
