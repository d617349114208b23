"""From damage to injury: DR, and what each type does to each part of each kind of body."""

from typing import Final

from tussle.close_combat.engine.state import events, layers
from tussle.close_combat.engine.state.armour import Ablation
from tussle.close_combat.engine.state.body import (
    BRAIN,
    EYE,
    VITALS,
    Location,
)
from tussle.close_combat.engine.state.fighter import Fighter
from tussle.close_combat.engine.state.gear import CALIBRES, Harm, Impact, StoppedBy
from tussle.close_combat.engine.state.traits import (
    DAMAGE_REDUCTION,
    DIFFUSE,
    HOMOGENOUS,
    INSUBSTANTIAL,
    UNLIVING,
)
from tussle.core.referee import Referee

# What impaling and piercing damage is multiplied by, in a body that has few organs or none.
_IN_THE_UNLIVING: Final = {
    Harm.IMPALING: 1.0,
    Harm.HUGE_PIERCING: 1.0,
    Harm.LARGE_PIERCING: 1 / 2,
    Harm.BULLET: 1 / 3,
    Harm.SMALL_PIERCING: 1 / 5,
}
_IN_THE_HOMOGENOUS: Final = {
    Harm.IMPALING: 1 / 2,
    Harm.HUGE_PIERCING: 1 / 2,
    Harm.LARGE_PIERCING: 1 / 3,
    Harm.BULLET: 1 / 5,
    Harm.SMALL_PIERCING: 1 / 10,
}
_SEMI_ABLATIVE_STEP: Final = 10  # damage, for each point of DR lost


def _rounded_down(amount: float) -> int:
    """Round down, allowing for float error: a third of 9 must come to 3."""
    return int(amount + 1e-9)


def can_touch(by: Fighter | None, victim: Fighter) -> bool:
    """Whether both are solid, or both insubstantial. Damage that nobody deals counts as solid."""
    return victim.sheet.has(INSUBSTANTIAL) == (by is not None and by.sheet.has(INSUBSTANTIAL))


def can_harm(by: Fighter | None, victim: Fighter, impact: Impact) -> bool:
    return impact.spectral or can_touch(by, victim)


def dr_against(victim: Fighter, impact: Impact, location: Location) -> int:
    """The DR that this damage meets."""
    if impact.stopped_by is StoppedBy.NO_DR:
        return 0
    dr = _dr_at(victim, impact, location)
    if impact.spread:  # the mean of the torso and the weakest part, rounded up
        weakest = dr
        for part in impact.spread:
            if weakest and not victim.sheet.lacks(part):
                weakest = min(weakest, _dr_at(victim, impact, part))
        dr = (dr + weakest + 1) // 2
    return divided_dr(dr, impact)


def _dr_at(victim: Fighter, impact: Impact, location: Location) -> int:
    dr = layers.dr(victim, location, impact.harm, impact.stopped_by is StoppedBy.RIGID_DR)
    return dr + victim.sheet.skull_dr if location is BRAIN else dr


def divided_dr(dr: int, impact: Impact) -> int:
    """DR after an armour divisor. Against a divisor under 1, bare skin has DR 1."""
    if impact.divisor == 1.0:
        return dr
    return _rounded_down((max(dr, 1) if impact.divisor < 1.0 else dr) / impact.divisor)


def at_least(damage: int, harm: Harm) -> int:
    """Damage before DR is at least 1, unless it is crushing."""
    return max(damage, 0 if harm is Harm.CRUSHING else 1)


def past_dr(victim: Fighter, damage: int, impact: Impact, location: Location) -> int:
    return max(0, at_least(damage, impact.harm) - dr_against(victim, impact, location))


def wear_away(
    ref: Referee, victim: Fighter, damage: int, impact: Impact, location: Location
) -> None:
    """Reduce the DR of ablative layers, which the damage meets from the outside in."""
    if not victim.sheet.ablative or impact.stopped_by is StoppedBy.NO_DR:
        return
    for position, piece in enumerate(victim.sheet.armour):
        if piece.rigid or impact.stopped_by is StoppedBy.ANY_DR:
            dr = layers.layer_dr(victim, position, location, impact.harm)
            stopped = min(damage, _rounded_down(dr / impact.divisor))
            lost = stopped if piece.ablation is Ablation.FULL else damage // _SEMI_ABLATIVE_STEP
            if position in victim.sheet.ablative and min(lost, dr) > 0:
                layers.set_dr_lost(
                    victim, position, layers.dr_lost(victim, position) + min(lost, dr)
                )
                ref.report(events.WORN_AWAY, victim, thing=piece.name)
            damage -= stopped


def multiplier(victim: Fighter, impact: Impact, location: Location) -> float:
    """The injury from each point of damage that gets through DR."""
    if impact.plain or impact.harm is Harm.TOXIC:
        return 1.0
    return victim.sheet.edition.injuries.multiplier(victim, impact, location)


def piercing_multiplier(victim: Fighter, harm: Harm, part: Location) -> float:
    """The multiplier for impaling damage or a bullet, anywhere but in the brain."""
    if part is VITALS:
        return 3.0
    if victim.sheet.has(HOMOGENOUS):
        return _IN_THE_HOMOGENOUS[harm]
    if victim.sheet.has(UNLIVING) and part is not EYE:
        return _IN_THE_UNLIVING[harm]
    usual = 2.0 if harm is Harm.IMPALING else CALIBRES[harm]
    return min(usual, 1.0) if part.frailty else usual


def vulnerability(victim: Fighter, impact: Impact) -> float:
    """The victim's greatest multiplier that matches the damage's type or a tag, or else 1."""
    sheet = victim.sheet
    worst = sheet.vulnerable_to_harm.get(impact.harm, 1.0)
    for tag, times in sheet.vulnerable_to_tag.items():
        if tag in impact.tags:
            worst = max(worst, times)
    return worst


def injury_from(victim: Fighter, damage: int, impact: Impact, location: Location) -> int:
    """The injury from damage that is past DR. A limb's own limit is left to the caller."""
    if not damage:
        return 0
    injury = _rounded_down(damage * multiplier(victim, impact, location))
    injury = _rounded_down(injury * vulnerability(victim, impact))
    injury = _tolerated(victim, injury, impact)
    return victim.sheet.edition.injuries.bounded(victim, injury, impact, location)


def trauma_from(victim: Fighter, damage: int, impact: Impact, location: Location) -> int:
    """The injury from damage that DR has stopped."""
    trauma = victim.sheet.edition.injuries.blunt_trauma(victim, damage, impact, location)
    return _tolerated(victim, trauma, impact)


def _tolerated(victim: Fighter, injury: int, impact: Impact) -> int:
    """The injury after Damage Reduction and, except from an area, a diffuse body's cap."""
    if injury and victim.sheet.has(DAMAGE_REDUCTION):
        injury = max(1, injury // victim.sheet.level(DAMAGE_REDUCTION))
    if victim.sheet.has(DIFFUSE) and not impact.spread:
        return min(injury, 1 if impact.pierces else 2)
    return injury
