"""From damage to injury: DR, and what each type does to each part of each kind of body."""

from tussle.close_combat.engine.state.body import (
    ABDOMEN,
    BRAIN,
    EYE,
    GROIN,
    NECK,
    TORSO,
    VITALS,
    Location,
)
from tussle.close_combat.engine.state.fighter import Fighter
from tussle.close_combat.engine.state.gear import CALIBRES, Harm
from tussle.close_combat.engine.state.traits import DIFFUSE, HOMOGENOUS, UNLIVING


def dr_against(victim: Fighter, harm: Harm, location: Location, divisor: float = 1.0) -> int:
    dr = victim.dr(location, harm) + (victim.sheet.skull_dr if location is BRAIN else 0)
    return dr if divisor == 1.0 else int(dr / divisor + 1e-9)


def past_dr(damage: int, harm: Harm, dr: int) -> int:
    """Only a crushing blow can do nothing before DR."""
    return max(0, (damage if harm is Harm.CRUSHING else max(damage, 1)) - dr)


def reaches_brain(victim: Fighter, harm: Harm, location: Location) -> bool:
    sheet = victim.sheet
    through_the_eye = harm is Harm.IMPALING and sheet.feels_as(location) is EYE
    return sheet.feels_as(BRAIN if through_the_eye else location) is BRAIN


def multiplier(victim: Fighter, harm: Harm, location: Location) -> float:
    """The injury from each point of damage that gets through DR."""
    if harm is Harm.TOXIC:
        return 1.0
    if reaches_brain(victim, harm, location):
        return 4.0
    sheet = victim.sheet
    part = sheet.feels_as(location)
    if harm is Harm.CRUSHING:
        return 1.5 if part is NECK else 1.0
    if harm is Harm.CUTTING:
        return 2.0 if part is NECK else 1.5
    unliving = sheet.has(UNLIVING) and part is not VITALS and part is not EYE
    if harm is Harm.IMPALING:
        if sheet.has(HOMOGENOUS):
            return 0.5
        return 1.0 if unliving or part.frailty else 3.0 if part is VITALS else 2.0
    if harm in CALIBRES:
        return CALIBRES[harm] / (5 if sheet.has(HOMOGENOUS) else 3 if unliving else 1)
    return 1.0


def injury_from(victim: Fighter, damage: int, harm: Harm, location: Location) -> int:
    """From damage past DR. A point or a bullet goes through the body, and wastes the rest."""
    sheet = victim.sheet
    injury = int(damage * multiplier(victim, harm, location) + 1e-9)
    pierces = harm is Harm.IMPALING or harm in CALIBRES
    if sheet.has(DIFFUSE):
        return min(injury, 1 if pierces else 2)
    if pierces:
        part = sheet.feels_as(location)
        if part is VITALS:
            return min(injury, 3 * sheet.full_hp)
        if part is TORSO or part is ABDOMEN or part is GROIN:
            return min(injury, sheet.full_hp)
    return injury
