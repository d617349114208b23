"""Manoeuvres, unarmed damage and missiles in the third edition."""

from tussle.close_combat.engine.state.action import (
    BRACED,
    DECEPTIVE,
    ON_THE_MOVE,
    RAPID,
    TWO_WEAPONS,
)
from tussle.close_combat.engine.state.fighter import Fighter
from tussle.close_combat.engine.state.gear import Attack, Missile
from tussle.close_combat.engine.state.sheet import BRAWLING, Skill
from tussle.core.referee import Referee


class ThirdManoeuvres:
    lacks = DECEPTIVE | RAPID | TWO_WEAPONS | ON_THE_MOVE | BRACED  # these manners of attack
    missile_manners = 0  # the manners that a shot or a throw may have
    most_aim = 4  # the turns of Aim that count
    most_evaluation = 0  # the same for Evaluate, or 0 if there is no such manoeuvre
    least_punch_reach = 0  # in hexes, whatever reach a sheet prints
    increased_defence = False  # an All-Out Defense may be a bonus to one defence

    def fit_unarmed(self, attack: Attack) -> None:
        """Give a punch, a bite or the like this edition's damage, if that is not the third's."""

    def unarmed_bonus(self, skill: Skill, dx: int, dice: int) -> int:
        """What Brawling, Boxing or Karate adds to a blow of so many dice."""
        return skill.level // 10 if skill.bit == BRAWLING else skill.level // 5

    def all_out_hexes(self, move: int) -> int:
        """How far a fighter with this Move can go in an All-Out Attack."""
        return min(2, move // 2)

    def all_out_damage(self, dice: int) -> int:
        """What an All-Out Attack for damage adds to a blow of so many dice."""
        return 2

    def size_bonus(self, me: Fighter, foe: Fighter) -> int:
        """What the fighters' sizes add to a blow. This is not asked for missiles."""
        return 0

    def accuracy(self, missile: Missile, skill: int, yards: int) -> int:
        """How much of its Accuracy an aimed missile gets."""
        return min(missile.accuracy, max(skill, 0)) if yards <= missile.half_damage else 0

    def is_spent(self, attack: Attack, missile: Missile, yards: int) -> bool:
        """Whether a missile does only half damage at this range."""
        return yards > missile.half_damage

    def keeps_aim(self, ref: Referee, me: Fighter) -> bool:
        """Whether a fighter keeps his aim when he is wounded."""
        return False
