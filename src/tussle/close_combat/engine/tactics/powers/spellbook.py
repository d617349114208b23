"""A fighter's powers as tactics see them: each at every size that is worth weighing."""

from itertools import count
from typing import Final, final

from mypy_extensions import i64

from tussle.close_combat.engine.powers.costs import price, seconds_to_cast, usual_points
from tussle.close_combat.engine.state.conditions import (
    DR_CHANGED,
    FESTERING,
    IMPOSED,
    INCAPACITATED,
    MODIFIERS,
    SHOWN,
    STUNNED,
    WARDED,
    Condition,
)
from tussle.close_combat.engine.state.fighter import Fighter
from tussle.close_combat.engine.state.powers.records import (
    Curing,
    Dispelling,
    Effect,
    Harming,
    Imposing,
    Mending,
    Power,
    Target,
    Toppling,
)
from tussle.close_combat.engine.state.sheet import Sheet

_RADII: Final[tuple[int, ...]] = (3, 2, 1)  # tried for an area whose caster chooses
_FAR: Final = 20  # yards, past which one reach is as good as another
# Costs, in turns.
_A_HARDER_REPEAT: Final = 0.5  # for a casting that hinders the next on that subject
_A_SPELL_KEPT_ON: Final = 0.2


@final
class PowerSize:
    """A power with a number of points and a radius.

    `turns` includes the turn to deliver it, and what it will cost his later spells.
    It can affect a subject who is within `reach`, even if it falls `leeway` yards wide.
    """

    def __init__(self, power: Power, points: int, radius: int, number: int) -> None:
        self._number: Final[i64] = number  # in its spellbook
        self.power: Final = power
        self.points: Final = points
        self.radius: Final[i64] = radius
        self.seconds: Final[i64] = 0 if power.roll is None else seconds_to_cast(power, points)
        self.delay: Final[i64] = self.seconds - (0 if power.is_held else 1)  # turns, until it lands
        self.is_wide: Final = power.spreads and (radius > 1 or power.target is not Target.AREA)
        self.roll: Final[i64] = power.roll or 0
        self.reach: Final[i64] = power.reach + (radius - 1 if power.target is Target.AREA else 0)
        self.leeway: Final[i64] = (
            1 if power.target is Target.EXPLOSION else max(radius - 1, power.width // 2)
        )
        self.only_restores: Final = all(isinstance(e, (Mending, Curing)) for e in power.effects)
        self.modifies: Final = any(isinstance(e, Imposing) and e.amount for e in power.effects)
        self.turns = float(max(1, self.seconds + power.is_held))
        self.turns += _A_HARDER_REPEAT if power.repeat_penalty else 0.0
        self.turns += _A_SPELL_KEPT_ON if power.is_kept_on else 0.0

    def key(self, divisor: i64) -> i64:
        """For this size at the edge of a blast, where its damage has a divisor."""
        return divisor << 32 | self._number


def points_within(energy: int, power: Power, radius: int) -> list[int]:
    """The usual points that so much energy pays for on a subject of ordinary size, most first."""
    return [each for each in usual_points(power) if price(power, each, radius, 0) <= energy]


def _family(power: Power, radius: int) -> object:
    """Powers that only do damage, as often as they are paid for, go by how they reach a victim."""
    limited = power.resistance is not None or power.uses is not None or power.recharge > 0
    if limited or not power.only_does_damage:
        return power, radius
    shape = (power.target, radius, power.width, min(power.reach, _FAR))
    return shape, power.range_penalty, power.is_held


def suits(power: Power, friendly: bool, is_user: bool) -> bool:
    """Whether a power is meant for such a subject."""
    if power.target is Target.SELF:
        return is_user
    return not friendly if power.hostile else friendly or power.dispels


@final
class Concerns:
    """The facts about a fighter that bear on the worth of some effects. The rest go unnoticed."""

    def __init__(self, effects: list[Effect]) -> None:
        self.heals: Final = any(isinstance(each, Mending) for each in effects)
        self.posture: Final = any(isinstance(each, Toppling) for each in effects)
        self.fatigue: Final = any(
            isinstance(e, (Harming, Mending)) and e.to_fatigue for e in effects
        )
        self.blows: Final = any(
            isinstance(e, Imposing) and e.condition is DR_CHANGED for e in effects
        )
        self.conditions: i64 = INCAPACITATED.bits
        for effect in effects:
            for each in _bearing_on(effect):
                self.conditions |= each.bits


def _bearing_on(effect: Effect) -> list[Condition]:
    if isinstance(effect, Imposing):
        return (
            [effect.condition, STUNNED]
            if effect.condition.bits & SHOWN.bits
            else [effect.condition]
        )
    if isinstance(effect, Dispelling):
        return [*IMPOSED.values(), *MODIFIERS.values(), WARDED, FESTERING]
    if isinstance(effect, Harming):
        return [DR_CHANGED, WARDED]
    return effect.conditions if isinstance(effect, Curing) else []


@final
class Spellbook:
    """The powers that tactics can weigh, spells or not. One of each family is tried in a turn."""

    def __init__(self, sheet: Sheet) -> None:
        powers = [each for each in sheet.powers if each.is_for_tactics]
        self.concerns: Final = Concerns([effect for each in powers for effect in each.effects])
        self.user: Final = Fighter(sheet)
        self._numbers: Final = count()
        self._sizes: Final[dict[Power, list[PowerSize]]] = {}
        families: dict[object, list[list[PowerSize]]] = {}
        for power in powers:
            for radius in _RADII if power.radius_is_chosen else (max(power.radius, 1),):
                if points := points_within(sheet.fp + sheet.reserve, power, radius):
                    sizes = [self.size(power, each, radius) for each in points]
                    families.setdefault(_family(power, radius), []).append(sizes)
        self.families: Final = list(families.values())  # each of powers, each at its sizes
        self.has_uses_on_foes: Final = any(suits(each, False, False) for each in powers)
        self.has_uses_on_friends: Final = any(suits(each, True, False) for each in powers)

    def size(self, power: Power, points: int, radius: int) -> PowerSize:
        """Any size at all, since the GM may have begun the spell."""
        sizes = self._sizes.get(power) or self._sizes.setdefault(power, [])
        for size in sizes:
            if size.points == points and size.radius == radius:
                return size
        sizes.append(size := PowerSize(power, points, radius, next(self._numbers)))
        return size
