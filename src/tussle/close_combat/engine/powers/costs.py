"""What a power costs in fatigue, uses and time."""

from math import ceil
from typing import Final

from tussle.close_combat.engine.state import events
from tussle.close_combat.engine.state.fighter import Fighter
from tussle.close_combat.engine.state.melee import Melee
from tussle.close_combat.engine.state.powers.records import Power, Target
from tussle.core.referee import Referee

_CLUMSY_BELOW: Final = 10  # skill, under which a spell takes twice as long
_CHEAPER_FROM: Final = 15
_QUICKER_FROM: Final = 20
_MOST_LEVELS: Final = 12  # that are listed for one power
_STEP: Final = 5  # levels of skill, for each further saving


def _savings(power: Power, first: int) -> int:
    """How often skill lowers a spell's cost or time, if it first does so at this level."""
    if not power.spell or power.roll is None or power.roll < first:
        return 0
    return 1 + (power.roll - first) // _STEP


def price(power: Power, points: int, radius: int, subjects_size: int) -> int:
    """What the user pays. A spell costs more for a wide area or a large subject, less for skill."""
    if not power.spell or power.blocking:
        return points
    if power.target is Target.AREA:
        points *= radius
    elif power.has_one_subject:
        points *= 1 + max(0, subjects_size)
    return max(0, points - _savings(power, _CHEAPER_FROM))


def usual_points(power: Power) -> list[int]:
    """The points that the menu lists and tactics weigh, most first. A long range is thinned out."""
    least, most = power.least_points, power.most_points
    step = max(1, least) * (1 + (most - least) // max(1, least) // _MOST_LEVELS)
    return [*range(most, least, -step), least]


def price_of_upkeep(power: Power, points: int, radius: int, subject: Fighter) -> int:
    upkeep = (power.upkeep or 0) + ceil(points * power.upkeep_share)
    return price(power, upkeep, radius, subject.sheet.size)


def seconds_to_cast(power: Power, points: int) -> int:
    """A missile spell takes its time from its size alone, and any other from his skill too."""
    if power.points_a_second:
        return max(power.seconds, -(-points // power.points_a_second))
    if power.is_held and power.target is not Target.TOUCH:
        return power.seconds
    if power.spell and power.roll is not None and power.roll < _CLUMSY_BELOW:
        return 2 * power.seconds
    return -(-power.seconds // (1 << _savings(power, _QUICKER_FROM)))


def reserve_left(me: Fighter) -> int:
    return max(0, me.sheet.reserve - me.power_state.reserve_spent)


def energy_left(me: Fighter) -> int:
    """The reserve and the fatigue that the fighter has left."""
    return reserve_left(me) + max(0, me.sheet.fp - me.fatigue)


def uses_left(me: Fighter, power: Power) -> int:
    """The uses left today. It is 0 for a power whose uses are not counted."""
    return max(0, (power.uses or 0) - me.power_state.used.count(power.name))


def recharge_left(me: Fighter, power: Power) -> int:
    for name, turns in me.power_state.recharging:
        if name == power.name:
            return turns
    return 0


def is_ready(me: Fighter, power: Power) -> bool:
    return spending_refusal(me, power, 0) is None


def spending_refusal(me: Fighter, power: Power, cost: int) -> str | None:
    if power.uses is not None and not uses_left(me, power):
        return "{me} has no use of that left."
    if recharge_left(me, power):
        return "That has not yet recharged."
    is_too_dear = cost > 0 and cost > energy_left(me)
    return "{me} has too little fatigue left to pay for that." if is_too_dear else None


def pay(ref: Referee, melee: Melee, me: Fighter, cost: int) -> None:
    """Pay from the Energy Reserve first, and then in fatigue."""
    if from_reserve := min(cost, reserve_left(me)):
        me.revise_powers().reserve_spent += from_reserve
    if cost > from_reserve:
        me.sheet.edition.wounds.tire(ref, melee, me, cost - from_reserve, events.EXHAUSTED)


def count_use(melee: Melee, me: Fighter, power: Power) -> None:
    """Spend a use, and start the recharge. The present turn does not count toward it."""
    state = me.power_state
    if power.uses is not None and uses_left(me, power):
        me.revise_powers().used = tuple(sorted([*state.used, power.name]))
    if power.recharge:
        others = [each for each in state.recharging if each[0] != power.name]
        wait = (power.name, melee.turns_for(me, power.recharge))
        me.revise_powers().recharging = tuple(sorted([*others, wait]))
