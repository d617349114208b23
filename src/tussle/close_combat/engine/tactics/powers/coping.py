"""What any fighter does about the powers of others: fear, bonds, fire, and sleeping friends."""

from typing import Final

from mypy_extensions import i64

from tussle.close_combat.engine.grappling.ground import STAND
from tussle.close_combat.engine.manoeuvres.idling import FLEE, PASS
from tussle.close_combat.engine.manoeuvres.moving import APPROACH, MOVE, STEP
from tussle.close_combat.engine.mechanics.movement.routes import route_toward, wall_between
from tussle.close_combat.engine.powers.areas import ground_covered
from tussle.close_combat.engine.powers.keeping import seconds_left
from tussle.close_combat.engine.powers.verbs import BURST_BONDS, USE, WAKE, feared_by
from tussle.close_combat.engine.state.action import Action
from tussle.close_combat.engine.state.conditions import (
    ENTANGLED,
    FLEEING,
    UNTIL_WOKEN,
)
from tussle.close_combat.engine.state.fighter import NOBODY, Fighter, longest_reach
from tussle.close_combat.engine.state.hexes import (
    NOWHERE,
    Hex,
    bearing,
    beyond,
    distance,
    neighbour,
)
from tussle.close_combat.engine.state.melee import Melee
from tussle.close_combat.engine.state.powers.records import Ending
from tussle.close_combat.engine.striking.strike_verb import Strike
from tussle.close_combat.engine.striking.weapons import spot_for
from tussle.close_combat.engine.tactics.powers.reacting import is_alight, leads_into_peril
from tussle.close_combat.engine.tactics.running import run_for_it, run_from, run_to, stand_guard
from tussle.close_combat.engine.tactics.targets import against, legal, nearest_foe
from tussle.close_combat.engine.tactics.weighing.chances import wins
from tussle.close_combat.engine.tactics.weighing.leanings import is_mindless

_GONE_FOR_GOOD: Final = 10  # seconds of fleeing, after which he would not be back in time
_WORTH_A_TRY: Final = 0.25  # the chance of bursting his bonds, while a foe is in reach
_STILL_SLEEPING: Final = 2  # seconds, for which it is worth waking a friend
_LOOKS_ROUND: Final = 4  # hexes, for a way out of a fire or round it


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
    """Leave a fire, burst bonds, wake a friend or scratch an itch, if that comes first."""
    if melee.strikes:
        return None
    if (action := _leave_the_fire(melee, me)) is not None:
        return action
    sleeper = _sleeper_near(melee, me)
    if sleeper is None and not me.has(ENTANGLED) and not _itches(me):
        return None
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


def _is_any_fire_lit(melee: Melee) -> bool:
    return any(kept.power.lingers for user in melee.fighters for kept in user.power_state.kept)


def _safe_hex(melee: Melee, me: Fighter, goal: Hex, yards: i64) -> Hex:
    """The clear hex in sight within so many yards that is in no fire, and nearest to the goal."""
    best, users = NOWHERE, melee.fighters
    fires = [ground_covered(melee, u, e) for u in users for e in u.power_state.kept if e.radius]
    for east in range(-yards, yards + 1):
        for south in range(max(-yards, -yards - east), min(yards, yards - east) + 1):
            place = beyond(beyond(me.at, 0, east), 1, south)
            if best == NOWHERE or distance(place, goal) < distance(best, goal):
                if not any(fire.covers(place) for fire in fires) and melee.is_clear(place):
                    best = best if wall_between(melee, me.at, place) else place
    return best


def _go_to(melee: Melee, me: Fighter, place: Hex) -> Action | None:
    if distance(me.at, place) == 1:
        return legal(melee, Action(STEP).heading(bearing(me.at, place, me.facing)))
    return run_to(melee, me, place)


def _leave_the_fire(melee: Melee, me: Fighter) -> Action | None:
    """To the nearest safe hex, and of those the one that is nearest a foe."""
    if melee.step_taken or not is_alight(melee, me, me.at, True):
        return None
    if not me.posture.upright and (rise := legal(melee, Action(STAND))) is not None:
        return rise
    foe = nearest_foe(melee, me, me.at)
    for yards in range(1, min(max(me.move, 1), _LOOKS_ROUND) + 1):
        place = _safe_hex(melee, me, foe.at, yards)
        if place != NOWHERE and (escape := _go_to(melee, me, place)) is not None:
            return escape
    return None


def _spot_to_attack_from(melee: Melee, me: Fighter, action: Action) -> Hex:
    """A blow has its own reach, and a grab or a slam goes into the foe's hex."""
    verb, foe = action.verb, melee.fighters[action.target]
    if not isinstance(verb, Strike):
        return me.at if verb.group == "strikes" else foe.at
    attack = verb.chosen(melee, me, foe, action)
    spot = NOWHERE if attack is None else spot_for(melee, me, foe, action, attack)
    return me.at if spot == NOWHERE else spot


def keep_out_of_fires(melee: Melee, me: Fighter, action: Action) -> Action:
    """The action, unless it would leave him in a fire. Then he goes round, or stands his ground.

    To attack, he puts up with a slight burn.
    """
    verb = action.verb
    if verb is USE or not _is_any_fire_lit(melee) or is_mindless(me.sheet):
        return action
    if verb.attack and action.target != NOBODY and not melee.strikes:
        spot = _spot_to_attack_from(melee, me, action)
        return stand_guard(melee) if leads_into_peril(melee, me, spot) else action
    if not (verb is STEP or verb is MOVE or verb is APPROACH):
        return action
    goal = end = neighbour(me.at, action.direction) if action.direction >= 0 else action.to
    if verb is APPROACH:
        foe = melee.fighters[action.target]
        goal, end = foe.at, route_toward(melee, me, foe).end
    if not is_alight(melee, me, end, True) or is_alight(melee, me, me.at, True):
        return action
    place = _safe_hex(melee, me, goal, min(distance(me.at, end), _LOOKS_ROUND))
    if place != NOWHERE and distance(place, goal) <= distance(me.at, goal):
        return _go_to(melee, me, place) or stand_guard(melee)
    return stand_guard(melee)
