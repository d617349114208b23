"""From damage to injury: DR, and what each type does to each part of the body."""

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
from tussle.close_combat.engine.state.gear import Harm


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
            return min(injury, 3 * victim.sheet.full_hp)
        if location is TORSO or location is ABDOMEN or location is GROIN:
            return min(injury, victim.sheet.full_hp)
    return injury
