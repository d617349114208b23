"""How many hit points a blow costs, in the third edition."""

from typing import Final

from tussle.close_combat.engine.mechanics.wounding.damage import piercing_multiplier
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
from tussle.close_combat.engine.state.gear import CALIBRES, Harm, Impact
from tussle.close_combat.engine.state.hexes import Arc
from tussle.close_combat.engine.state.melee import Melee

LARGE: Final = 20  # a body with this many hit points has its shock and knockback scaled


def reaches_brain(victim: Fighter, harm: Harm, location: Location) -> bool:
    sheet = victim.sheet
    through_the_eye = harm is Harm.IMPALING and sheet.feels_as(location) is EYE
    return sheet.feels_as(BRAIN if through_the_eye else location) is BRAIN


class ThirdInjuries:
    """How many hit points a blow costs. Nothing here rolls a die."""

    def name_of(self, location: Location) -> str:
        """What the edition calls this part of the body."""
        return location.name

    def aim_refusal(self, impact: Impact, location: Location) -> str | None:
        """Why this kind of damage cannot be aimed at that part."""
        return None

    def has_torso_behind(self, location: Location) -> bool:
        """Whether a blow that misses this part by 1 hits the torso."""
        return False

    def random_part(self, rolled: Location, side: Arc) -> Location:
        """Where a blow from this side lands, when the table of random locations gives that part."""
        return rolled

    def multiplier(self, victim: Fighter, impact: Impact, location: Location) -> float:
        """The wound table: the injury from each point of damage that gets through DR."""
        harm = impact.harm
        if reaches_brain(victim, harm, location):
            return 4.0
        part = victim.sheet.feels_as(location)
        if harm is Harm.CRUSHING:
            return 1.5 if part is NECK else 1.0
        if harm is Harm.CUTTING:
            return 2.0 if part is NECK else 1.5
        return piercing_multiplier(victim, harm, part) if impact.pierces else 1.0

    def bounded(self, victim: Fighter, injury: int, impact: Impact, location: Location) -> int:
        """Apply the limits on injury. A stab or a bullet is capped, as it passes through."""
        if impact.pierces:
            part = victim.sheet.feels_as(location)
            if part is VITALS:
                return min(injury, 3 * victim.sheet.full_hp)
            if part is TORSO or part is ABDOMEN or part is GROIN:
                return min(injury, victim.sheet.full_hp)
        return injury

    def most_a_limb_takes(self, victim: Fighter, location: Location) -> int:
        return max(1, victim.sheet.full_hp // location.frailty)

    def blunt_trauma(self, victim: Fighter, damage: int, impact: Impact, location: Location) -> int:
        """The injury from damage that DR has stopped."""
        return 0

    def hexes_driven(
        self, melee: Melee, victim: Fighter, damage: int, harm: Harm, stopped: bool
    ) -> int:
        """The knockback from this damage before DR, which DR may have `stopped` altogether.

        Each hex takes damage of half a large body's hit points, or ST-2 if that is more.
        """
        if harm is not Harm.CRUSHING and harm is not Harm.CUTTING and harm not in CALIBRES:
            return 0
        hp = victim.sheet.full_hp
        by_bulk = damage * 2 // hp if hp >= LARGE else damage // melee.settings.knockback_per
        return min(by_bulk, damage // max(1, victim.sheet.st - 2))
