"""The step or the run that brings a foe within reach, as part of an attack."""

from typing import Final

from tussle.close_combat.engine.mechanics.movement.advancing import advance, press_on
from tussle.close_combat.engine.mechanics.movement.leaving import (
    is_beset,
    leaving_refusal,
    may_leave_by,
    moving_refusal,
)
from tussle.close_combat.engine.mechanics.movement.routes import (
    POINT,
    Route,
    allowance,
    find_route,
    route_toward,
    wall_between,
    way_out,
)
from tussle.close_combat.engine.state import events
from tussle.close_combat.engine.state.action import (
    ANY_ALL_OUT,
    EVADE,
    ON_THE_MOVE,
    STEP_IN,
    STEP_OUT,
    Action,
)
from tussle.close_combat.engine.state.body import CRAWLING, SITTING, STANDING
from tussle.close_combat.engine.state.conditions import ALL_OUT_ATTACKING
from tussle.close_combat.engine.state.fighter import Fighter
from tussle.close_combat.engine.state.hexes import (
    FAN,
    NOWHERE,
    Arc,
    Hex,
    bearing,
    distance,
    neighbour,
    turned,
)
from tussle.close_combat.engine.state.holds import hold_on
from tussle.close_combat.engine.state.melee import Melee
from tussle.core.happenings import Happening
from tussle.core.referee import Referee

OUT_OF_REACH: Final = "{foe} is out of reach. Approach first."
BESET: Final = "{me} is in a close combat, and cannot reach {foe} from it. Step out first."
_SHORT_WAY: Final = 2  # the most hexes that are covered by steps, with no cost for turning


def steps_allowed(melee: Melee, me: Fighter, action: Action) -> int:
    """The hexes that the fighter may cover before he strikes: 0 if it is not his turn."""
    if melee.step_taken or me.index != melee.actor or leaving_refusal(melee, me) is not None:
        return 0
    if action.has(ON_THE_MOVE):
        return max(1, allowance(melee, me) // POINT)
    if me.posture is not STANDING:
        return 1
    edition = melee.settings.edition
    all_out = edition.manoeuvres.all_out_hexes(me.move) if action.has(ANY_ALL_OUT) else 0
    return max(edition.scores.step(me), all_out)


def goes_in_close(me: Fighter, action: Action) -> bool:
    """Whether the attack is made from the foe's hex. A crawling fighter always attacks so."""
    return action.has(STEP_IN | EVADE) or me.stance is CRAWLING


def spot_to_strike(
    melee: Melee, me: Fighter, foe: Fighter, action: Action, near: int, far: int
) -> Hex:
    """The hex from which the fighter would attack with this reach, or NOWHERE."""
    if me.at == foe.at:
        return me.at
    if goes_in_close(me, action):
        near = far = 0
    runs = action.has(ON_THE_MOVE)
    if runs and action.to != NOWHERE:
        arrives = end_of_run(melee, me, foe, action) == action.to
        return action.to if arrives and _reaches(melee, me, action.to, foe, near, far) else NOWHERE
    if _reaches(melee, me, me.at, foe, near, far):
        return me.at
    steps = steps_allowed(melee, me, action)
    spot = _spot_by_steps(melee, me, foe, min(steps, 1 if runs else _SHORT_WAY), near, far)
    if spot != NOWHERE or steps <= (0 if runs else _SHORT_WAY):
        return spot
    return _spot_on_the_way(melee, me, foe, steps, near, far)


def end_of_run(melee: Melee, me: Fighter, foe: Fighter, action: Action) -> Hex:
    """Where a Move and Attack ends: toward the hex that it names, or else toward the foe."""
    if not steps_allowed(melee, me, action):
        return NOWHERE
    if action.to == NOWHERE:
        return route_toward(melee, me, foe).end
    return find_route(melee, me, action.to, allowance(melee, me)).end


def _spot_on_the_way(
    melee: Melee, me: Fighter, foe: Fighter, steps: int, near: int, far: int
) -> Hex:
    """The first clear hex on the route to the foe that has the foe in reach, or NOWHERE."""
    if distance(me.at, foe.at) > steps + far + 1:
        return NOWHERE
    for place in find_route(melee, me, foe.at, steps * POINT).places(me.at):
        if place == foe.at:
            return place if near == 0 else NOWHERE
        if melee.is_clear(place) and _reaches(melee, me, place, foe, near, far):
            return place
    return NOWHERE


def _spot_by_steps(melee: Melee, me: Fighter, foe: Fighter, steps: int, near: int, far: int) -> Hex:
    place = me.at
    for _ in range(steps):
        place = _next_step(melee, me, place, foe, near, far)
        if place in (NOWHERE, foe.at) or _reaches(melee, me, place, foe, near, far):
            return place
    return NOWHERE


def _reaches(melee: Melee, me: Fighter, place: Hex, foe: Fighter, near: int, far: int) -> bool:
    """Whether the foe is in reach from `place`. Either hex of a lying body will do."""
    if far == 0 or (place == me.at and is_beset(melee, me)):
        return False
    gap = distance(place, foe.at)
    if gap > far and foe.posture.sprawled:
        gap = max(1, distance(place, foe.second_hex))
    return near <= gap <= far and (gap == 1 or not wall_between(melee, place, foe.at))


def _next_step(melee: Melee, me: Fighter, place: Hex, foe: Fighter, near: int, far: int) -> Hex:
    gap = distance(place, foe.at)
    straight = turned(bearing(place, foe.at, me.facing), 3 if gap < near else 0)
    for hexsides in FAN:
        direction = turned(straight, hexsides)
        ahead = neighbour(place, direction)
        if place == me.at and not may_leave_by(melee, me, direction):
            continue
        if ahead == foe.at:
            if near == 0:
                return ahead
        elif melee.is_clear(ahead):
            if distance(ahead, foe.at) < gap or _reaches(melee, me, ahead, foe, near, far):
                return ahead
    return NOWHERE


def reach_refusal(melee: Melee, me: Fighter, action: Action, spot: Hex) -> str | None:
    """Why the fighter cannot attack from `spot` in this manner."""
    if spot == NOWHERE:
        if me.posture is not SITTING and (stuck := leaving_refusal(melee, me)) is not None:
            return stuck
        if is_beset(melee, me):
            return BESET
        if action.has(ON_THE_MOVE):
            return "{me} cannot run to a hex from which to attack {foe} like that this turn."
        return OUT_OF_REACH
    if action.has(ANY_ALL_OUT):
        if melee.strikes:
            return "An All-Out Attack is declared with the first strike, and holds for the rest."
        if melee.in_close_combat(me):
            return "An All-Out Attack can enter a close combat, but cannot be made from inside one."
        if melee.step_taken and not me.has(ALL_OUT_ATTACKING):
            return "{me} has taken a step, so it is too late to go all-out."
    if action.has(STEP_OUT):
        if not melee.in_close_combat(me):
            return "Only a fighter who starts in close combat can attack and step out."
        if (stuck := leaving_refusal(melee, me)) is not None:
            return stuck
        if spot != me.at or not steps_allowed(melee, me, action):
            return "{me} has no step left to take."
    return None


def grip_refusal(melee: Melee, me: Fighter, foe: Fighter, action: Action) -> str | None:
    """Why the fighter cannot get into the foe's hex, where all grappling is done."""
    return reach_refusal(melee, me, action, spot_to_strike(melee, me, foe, action, 0, 0))


def close_in(ref: Referee, melee: Melee, me: Fighter, foe: Fighter, spot: Hex) -> None:
    """Go to the spot and face the foe, unless the foe has a hold from behind or beside."""
    if spot != me.at:
        hexes, heading = distance(me.at, spot), bearing(me.at, spot, me.facing)
        way = [heading, bearing(neighbour(me.at, heading), spot, heading)]
        if hexes > _SHORT_WAY or melee.settings.is_wall(neighbour(me.at, heading)):
            way = find_route(melee, me, spot, allowance(melee, me)).way
            heading = way[-1] if way else heading
        melee.stepped = True
        melee.moved += hexes
        if ref.explains:
            ref.report(_way_of_going(me, foe, spot), me, thing=gait(me), amount=hexes)
        me.facing = bearing(me.at, foe.at, me.facing)
        advance(ref, melee, me, way, spot, heading)
    if me.at != foe.at:
        me.facing = bearing(me.at, foe.at, me.facing)
    elif not _is_outflanked(melee, me, foe):
        me.facing = turned(me.half, 3) if me.half == foe.half else foe.half


def gait(me: Fighter) -> str:
    """The verb for a step that fits the fighter's body and posture."""
    if me.flies:
        return "flies"
    if me.sheet.limbless:
        return "slithers"
    if me.posture.upright:
        return "steps"
    return "crawls" if me.posture.sprawled else "shuffles"


def _way_of_going(me: Fighter, foe: Fighter, spot: Hex) -> Happening:
    gap = distance(me.at, foe.at)
    nearer = distance(spot, foe.at) < gap
    if distance(me.at, spot) > _SHORT_WAY:
        return events.RUNS_IN if distance(spot, foe.at) <= _SHORT_WAY and nearer else events.RUNS
    if spot == foe.at:
        return events.STEPS_IN
    return events.STEPS_FORWARD if nearer else events.STEPS_BACK


def is_held_from_behind(melee: Melee, me: Fighter, foe: Fighter) -> bool:
    hold = hold_on(melee, foe, me)
    return hold is not None and hold.side is Arc.REAR


def _is_outflanked(melee: Melee, me: Fighter, foe: Fighter) -> bool:
    hold = hold_on(melee, foe, me)
    return hold is not None and hold.side is not Arc.FRONT


def step_out(ref: Referee, melee: Melee, me: Fighter) -> None:
    """Back out of a close combat by the fighter's own half of the hex, if there is room."""
    way = way_out(melee, me, me.half)
    if way >= 0 and me.active and leaving_refusal(melee, me) is None:
        ref.report(events.STEPS_OUT, me, thing=gait(me))
        press_on(ref, melee, me, way)


def charge(melee: Melee, me: Fighter, foe: Fighter, extra: int = 0) -> Route:
    """The run into the foe's hex, with `extra` hexes of movement. It may fall short."""
    return find_route(melee, me, foe.at, allowance(melee, me) + extra * POINT)


def charge_refusal(melee: Melee, me: Fighter, foe: Fighter, extra: int = 0) -> str | None:
    if (stuck := moving_refusal(melee, me)) is not None:
        return stuck
    too_far = distance(me.at, foe.at) > allowance(melee, me) // POINT + extra + 1
    if too_far or charge(melee, me, foe, extra).end != foe.at:
        return "{me} cannot run as far as {foe} this turn. Approach first."
    return None


def run_in(ref: Referee, melee: Melee, me: Fighter, foe: Fighter, route: Route) -> None:
    """Run into the foe's hex. A run that the GM forces gets there even if it is too long."""
    heading = route.heading if route.end == foe.at else bearing(me.at, foe.at, me.facing)
    melee.moved += max(route.hexes, distance(me.at, foe.at))
    melee.stepped = True
    me.facing = heading
    advance(ref, melee, me, route.way, foe.at, heading)
