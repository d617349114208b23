"""The shapes that a power can cover: an area, a cone and a blast. Walls shield from all three."""

from math import sqrt
from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from tussle.close_combat.engine.mechanics.movement.routes import wall_between
from tussle.close_combat.engine.state.fighter import Fate, Fighter
from tussle.close_combat.engine.state.hexes import (
    NOWHERE,
    Hex,
    distance,
    neighbour,
    q_of,
    r_of,
    shifts_within,
)
from tussle.close_combat.engine.state.lasting import Kept
from tussle.close_combat.engine.state.melee import Melee
from tussle.close_combat.engine.state.powers.records import Harming, Power, Target

_YARDS_A_DIE: Final = 2  # to which a blast reaches
_BLAST_FADES: Final = 3  # its damage is divided by this, times the yards
_ROW_HEIGHT: Final = sqrt(3) / 2
_TOLERANCE: Final = 1e-6  # yards, for float error


def _offset(start: Hex, place: Hex) -> tuple[float, float]:
    """In yards, east and south."""
    q, r = int(q_of(place) - q_of(start)), int(r_of(place) - r_of(start))
    return q + r / 2, r * _ROW_HEIGHT


def blast_reach(power: Power, points: int) -> int:
    """The most yards from its centre at which an explosion does anything."""
    if power.radius:
        return power.radius - 1
    dice = 0
    for effect in power.effects:
        if isinstance(effect, Harming):
            dice = max(dice, len(effect.damage.dice.sides) * effect.levels(points))
    return _YARDS_A_DIE * dice


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Spread:
    """Where a power falls when it is aimed at a hex. A blast may have `struck` one fighter."""

    def __init__(
        self, melee: Melee, me: Fighter, power: Power, points: int, radius: int, aim: Hex
    ) -> None:
        self._melee: Final = melee
        self._me: Final = me
        self._power: Final = power
        self._is_cone: Final = power.target is Target.CONE
        self._is_blast: Final = power.target is Target.EXPLOSION
        self.aim: Final = aim
        self.origin: Final = me.at if self._is_cone else aim
        self.reach: Final[i64] = (
            power.reach
            if self._is_cone
            else blast_reach(power, points)
            if self._is_blast
            else radius - 1
        )
        self.struck: Fighter | None = None

    def covers(self, place: Hex) -> bool:
        if place == NOWHERE or distance(self.origin, place) > self.reach:
            return False
        if self._is_cone and not self._is_in_the_cone(place):
            return False
        melee = self._melee
        return not melee.settings.is_wall(place) and not wall_between(melee, self.origin, place)

    def _is_in_the_cone(self, place: Hex) -> bool:
        """A cone covers its user's hex only if it is aimed there, and then points as he faces."""
        mouth = self.origin
        if place == mouth:
            return self.aim == mouth
        toward = neighbour(mouth, self._me.facing) if self.aim == mouth else self.aim
        aim_x, aim_y = _offset(mouth, toward)
        x, y = _offset(mouth, place)
        length = sqrt(aim_x * aim_x + aim_y * aim_y)
        along, aside = (x * aim_x + y * aim_y) / length, abs(x * aim_y - y * aim_x) / length
        width = 1 + (self._power.width - 1) * along / float(self.reach)
        return along > _TOLERANCE and aside <= width / 2 + _TOLERANCE

    def divisor(self, fighter: Fighter, place: Hex) -> i64:
        """What the damage is divided by, for this fighter if he were there."""
        if not self._is_blast:
            return 1
        yards = distance(self.origin, place)
        if not yards and (self.struck is None or self.struck is fighter):
            return 1
        return _BLAST_FADES * max(1, yards)

    def hexes(self, farthest: int) -> list[Hex]:
        """The hexes that it covers, out to so many yards from its origin."""
        near = [self.origin + shift for shift in shifts_within(min(self.reach, farthest))]
        return [at for at in near if self.covers(at)]

    def caught(self) -> list[Fighter]:
        """Everyone living who is in it, friends too, in the order of the scenario."""
        return [each for each in self._melee.fighters if self.catches(each)]

    def catches(self, fighter: Fighter) -> bool:
        """A user is safe from his own cone, and from a harmful area that spreads out from him."""
        if not self.covers(fighter.at) or fighter.fate is Fate.DEAD:
            return False
        if fighter is not self._me or self._is_blast or self._power.lingers:
            return True
        return not self._is_cone and not (self._power.hostile and self.aim == fighter.at)


def ground_covered(melee: Melee, user: Fighter, area: Kept) -> Spread:
    """Where an area that stays on the ground lies."""
    return Spread(melee, user, area.power, area.points, area.radius, area.at)
