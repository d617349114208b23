"""How many hit points a blow costs, in the fourth edition."""

from typing import Final, final

from tussle.close_combat.engine.editions.third.injuries import ThirdInjuries
from tussle.close_combat.engine.mechanics.wounding.damage import divided_dr
from tussle.close_combat.engine.state import layers
from tussle.close_combat.engine.state.body import (
    BRAIN,
    EYE,
    FACE,
    GROIN,
    NECK,
    VITALS,
    Location,
)
from tussle.close_combat.engine.state.fighter import Fighter
from tussle.close_combat.engine.state.gear import Harm, Impact, StoppedBy
from tussle.close_combat.engine.state.hexes import Arc
from tussle.close_combat.engine.state.melee import Melee

_TRAUMA_FROM_CRUSHING: Final = 5  # damage, for each point of injury
_TRAUMA_FROM_THE_SHARP: Final = 10


def struck_as(victim: Fighter, location: Location) -> Location:
    """The row of the wound table for this part. An eye counts as skull, and a jaw as face."""
    part = victim.sheet.feels_as(location)
    if part is EYE:
        return victim.sheet.feels_as(BRAIN)
    return FACE if part.in_head and part is not BRAIN else part


def _inflexible_dr(victim: Fighter, location: Location, harm: Harm) -> int:
    total = 0
    for position, piece in enumerate(victim.sheet.armour):
        if not piece.flexible:
            total += layers.layer_dr(victim, position, location, harm)
    return total


@final
class FourthInjuries(ThirdInjuries):
    def name_of(self, location: Location) -> str:
        return "skull" if location is BRAIN else location.name

    def aim_refusal(self, impact: Impact, location: Location) -> str | None:
        if (location is EYE or location is VITALS) and not impact.pierces:
            return "Only an impaling or piercing attack can be aimed at the eye or the vitals."
        return None

    def has_torso_behind(self, location: Location) -> bool:
        return location.in_head or location is NECK or location is GROIN or location is VITALS

    def random_part(self, rolled: Location, side: Arc) -> Location:
        return BRAIN if rolled is FACE and side is Arc.REAR else rolled

    def multiplier(self, victim: Fighter, impact: Impact, location: Location) -> float:
        """Any wound to an eye reaches the brain, and corrosion is worse on the face or the neck."""
        part = struck_as(victim, location)
        if impact.harm is Harm.CORROSIVE and (part is FACE or part is NECK):
            return 1.5
        return super().multiplier(victim, impact, part)

    def bounded(self, victim: Fighter, injury: int, impact: Impact, location: Location) -> int:
        return max(1, injury)

    def most_a_limb_takes(self, victim: Fighter, location: Location) -> int:
        """The least injury that cripples the limb."""
        return victim.sheet.full_hp // location.frailty + 1

    def blunt_trauma(self, victim: Fighter, damage: int, impact: Impact, location: Location) -> int:
        """Only the damage that gets past any rigid DR reaches the flexible DR."""
        harm = impact.harm
        if impact.plain or impact.stopped_by is not StoppedBy.ANY_DR:
            return 0
        # the skull's own DR helped to stop the blow
        if damage > divided_dr(layers.dr(victim, location, harm), impact):
            return 0
        felt = max(0, damage - divided_dr(_inflexible_dr(victim, location, harm), impact))
        if harm is Harm.CRUSHING:
            return felt // _TRAUMA_FROM_CRUSHING
        return felt // _TRAUMA_FROM_THE_SHARP if harm is Harm.CUTTING or impact.pierces else 0

    def hexes_driven(
        self, melee: Melee, victim: Fighter, damage: int, harm: Harm, stopped: bool
    ) -> int:
        shoves = harm is Harm.CRUSHING or (harm is Harm.CUTTING and stopped)
        return damage // max(1, victim.sheet.st - 2) if shoves else 0
