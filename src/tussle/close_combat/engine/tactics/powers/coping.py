"""What any fighter does about the powers of others: fear, bonds, itches and sleeping friends."""

from typing import Final

from tussle.close_combat.engine.grappling.ground import STAND
from tussle.close_combat.engine.manoeuvres.idling import FLEE, PASS
from tussle.close_combat.engine.manoeuvres.moving import APPROACH
from tussle.close_combat.engine.powers.keeping import seconds_left
from tussle.close_combat.engine.powers.verbs import BURST_BONDS, WAKE, feared_by
from tussle.close_combat.engine.state.action import Action
from tussle.close_combat.engine.state.conditions import (
    ENTANGLED,
    FLEEING,
    UNTIL_WOKEN,
)
from tussle.close_combat.engine.state.fighter import Fighter, longest_reach
from tussle.close_combat.engine.state.hexes import (
    distance,
)
from tussle.close_combat.engine.state.melee import Melee
from tussle.close_combat.engine.state.powers.records import Ending
from tussle.close_combat.engine.tactics.powers.fires import keep_out_of_fires
from tussle.close_combat.engine.tactics.running import run_for_it, run_from, stand_guard
from tussle.close_combat.engine.tactics.targets import against, legal, nearest_foe
from tussle.close_combat.engine.tactics.weighing.chances import wins

_GONE_FOR_GOOD: Final = 10  # seconds of fleeing, after which he would not be back in time
_WORTH_A_TRY: Final = 0.25  # the chance of bursting his bonds, while a foe is in reach
_STILL_SLEEPING: Final = 2  # seconds, for which it is worth waking a friend


def run_in_fear(melee: Melee, me: Fighter) -> Action:
    """He leaves the field only if the fear will last. If he cannot run, he defends himself."""
    fears = me.records_of(FLEEING)
    times = [seconds_left(melee, me, each) for each in fears if each.ending is not Ending.ROLL]
    action: Action | None = None
    if not fears or any(not seconds or seconds > _GONE_FOR_GOOD for seconds in times):
        action = legal(melee, Action(FLEE))
    if not me.posture.upright:
        action = legal(melee, Action(STAND))
    action = action or run_from(melee, me, feared_by(melee, me) or nearest_foe(melee, me, me.at))
    if action is None and (escape := run_for_it(melee, me)) is not None and escape.verb is not FLEE:
        action = escape
    return action or legal(melee, Action(BURST_BONDS)) or stand_guard(melee)


def cope(melee: Melee, me: Fighter) -> Action | None:
    """Burst bonds, wake a friend or scratch an itch, if that comes first."""
    sleeper = _sleeper_near(melee, me)
    if melee.strikes or (sleeper is None and not me.has(ENTANGLED) and not _itches(me)):
        return None
    action = _remedy(melee, me, sleeper)
    return None if action is None else keep_out_of_fires(melee, me, action)


def _remedy(melee: Melee, me: Fighter, sleeper: Fighter | None) -> Action | None:
    foe = nearest_foe(melee, me, me.at)
    engaged = distance(me.at, foe.at) <= max(1, longest_reach(me), longest_reach(foe))
    if me.has(ENTANGLED):
        bonds = max([each.amount for each in me.records_of(ENTANGLED)], default=0)
        shoots = any(weapon.type.ranged for weapon in me.wielded) or len(me.sheet.powers) > 0
        if not (engaged or shoots) or wins(me.lift - bonds) > _WORTH_A_TRY:
            return legal(melee, Action(BURST_BONDS))
    if engaged or me.power_state.casting is not None:
        return None
    if sleeper is not None:
        return against(melee, WAKE, sleeper) or against(melee, APPROACH, sleeper)
    return Action(PASS) if _itches(me) and not melee.step_taken else None


def _itches(me: Fighter) -> bool:
    """Whether he has an effect that ends when he passes a turn."""
    return any(each.ending is Ending.PASS for each in me.lasting)


def _sleeper_near(melee: Melee, me: Fighter) -> Fighter | None:
    """A friend who is asleep or dazed, within a turn's run. A beast does not think of it."""
    for each in melee.fighters:
        if each.has(UNTIL_WOKEN) and each.team == me.team and me.sheet.hands:
            times = [
                seconds_left(melee, each, lasting)
                for lasting in each.lasting
                if lasting.condition.bits & UNTIL_WOKEN.bits
            ]
            wakes_soon = len(times) > 0 and all(0 < time <= _STILL_SLEEPING for time in times)
            if distance(me.at, each.at) <= me.move and not wakes_soon:
                return each
    return None
