"""Manoeuvres, unarmed damage and missiles in the fourth edition."""

from typing import Final, final

from tussle.close_combat.engine.editions.third.manoeuvres import ThirdManoeuvres
from tussle.close_combat.engine.mechanics.contests import start_score
from tussle.close_combat.engine.mechanics.rolls import succeeds, success_roll
from tussle.close_combat.engine.state.action import ALL_OUT, BRACED, ON_THE_MOVE, TWO_WEAPONS
from tussle.close_combat.engine.state.body import HANDS, JAWS
from tussle.close_combat.engine.state.fighter import Fighter
from tussle.close_combat.engine.state.gear import Attack, Missile
from tussle.close_combat.engine.state.sheet import BOXING, BRAWLING, KARATE, Skill
from tussle.core.referee import Referee

KEEP_AIM: Final = success_roll("to keep the aim", "fourth-missiles", "health")
_MOST_FOR_SIZE: Final = 4
# The levels above DX at which each skill adds another point to each die of damage.
_TRAINING: Final[dict[int, tuple[int, ...]]] = {BRAWLING: (2,), BOXING: (1, 2), KARATE: (0, 1)}


@final
class FourthManoeuvres(ThirdManoeuvres):
    lacks = 0
    missile_manners = ALL_OUT | ON_THE_MOVE | TWO_WEAPONS | BRACED
    most_aim = 3
    most_evaluation = 3
    least_punch_reach = 1
    increased_defence = True

    def fit_unarmed(self, attack: Attack) -> None:
        """A blow of the hand and a bite do thrust-1, and Brawling adds to a bite."""
        if attack.part == HANDS:
            attack.add = -1
        elif attack.part == JAWS:
            attack.add, attack.fixed, attack.training = -1, None, BRAWLING

    def unarmed_bonus(self, skill: Skill, dx: int, dice: int) -> int:
        reached = [above for above in _TRAINING[skill.bit] if skill.level >= dx + above]
        return len(reached) * dice

    def all_out_hexes(self, move: int) -> int:
        return move // 2

    def all_out_damage(self, dice: int) -> int:
        return max(2, dice)

    def size_bonus(self, me: Fighter, foe: Fighter) -> int:
        return min(foe.sheet.size - me.sheet.size, _MOST_FOR_SIZE)

    def accuracy(self, missile: Missile, skill: int, yards: int) -> int:
        return missile.accuracy

    def is_spent(self, attack: Attack, missile: Missile, yards: int) -> bool:
        """A missile that states only its greatest range does full damage all the way."""
        return yards >= missile.half_damage and missile.half_damage < attack.far

    def keeps_aim(self, ref: Referee, me: Fighter) -> bool:
        return succeeds(ref, start_score(ref, KEEP_AIM, me, me.sheet.iq + me.sheet.will, "Will"))
