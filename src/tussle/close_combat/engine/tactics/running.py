"""Getting away from a foe, or past him."""

from typing import Final

from tussle.close_combat.engine.grappling.breaking_free import BREAK_FREE
from tussle.close_combat.engine.grappling.evading import EVADE_FOE
from tussle.close_combat.engine.grappling.ground import STAND
from tussle.close_combat.engine.manoeuvres.idling import DEFEND, FLEE, PASS
from tussle.close_combat.engine.manoeuvres.moving import DISENGAGE, MOVE, STEP
from tussle.close_combat.engine.mechanics.movement.routes import allowance, find_route, hexes_within
from tussle.close_combat.engine.state.action import EVADE, Action
from tussle.close_combat.engine.state.body import TORSO
from tussle.close_combat.engine.state.fighter import Fighter
from tussle.close_combat.engine.state.hexes import (
    FAN,
    NOWHERE,
    Hex,
    bearing,
    distance,
    hexsides_between,
    neighbour,
    turned,
)
from tussle.close_combat.engine.state.holds import holder_of, is_pinned
from tussle.close_combat.engine.state.melee import Melee
from tussle.close_combat.engine.tactics.targets import legal, nearest_foe

_LOOKS_ROUND: Final = 6  # hexes, for a way out when a wall is at his back


def run_for_it(melee: Melee, me: Fighter, routed: bool = False) -> Action | None:
    """Round a foe if there is a way, and past him if there is none."""
    if is_pinned(melee, me):
        return None
    if not me.posture.upright:
        return legal(melee, Action(STAND))
    goal = me.sheet.goal
    holder = holder_of(melee, me)
    if holder is not None:
        back = neighbour(me.at, me.half)
        onward = goal != NOWHERE and _is_farther(melee, back, me.at, goal)
        return legal(melee, Action(BREAK_FREE, holder.index, TORSO, EVADE if onward else 0))
    if goal == NOWHERE and (flee := legal(melee, Action(FLEE))) is not None:
        return flee
    foe = nearest_foe(melee, me, me.at)
    if melee.stepped and routed:
        return stand_guard(melee)
    if (
        run := run_from(melee, me, foe) if goal == NOWHERE else run_to(melee, me, goal)
    ) is not None:
        return run
    past = Action(EVADE_FOE, foe.index)
    past.to = goal
    action = legal(melee, past) or legal(melee, Action(DISENGAGE))
    if action is None and goal != NOWHERE and not melee.settings.walls.empty:
        return run_to(melee, me, goal, or_near=True)
    return action


def _is_farther(melee: Melee, place: Hex, than: Hex, goal: Hex) -> bool:
    walls = melee.settings.walls
    return walls.has(place) or walls.steps(place, goal) > walls.steps(than, goal)


def stand_guard(melee: Melee) -> Action:
    return legal(melee, Action(DEFEND)) or Action(PASS)


def step_or_run_to(melee: Melee, me: Fighter, place: Hex) -> Action | None:
    if distance(me.at, place) == 1:
        return legal(melee, Action(STEP).heading(bearing(me.at, place, me.facing)))
    return run_to(melee, me, place)


def run_to(melee: Melee, me: Fighter, goal: Hex, or_near: bool = False) -> Action | None:
    run = Action(MOVE)
    run.to = find_route(melee, me, goal, allowance(melee, me), or_near).end
    return legal(melee, run)


def run_from(melee: Melee, me: Fighter, foe: Fighter) -> Action | None:
    """Straight away from the foe, or as nearly so as walls and other fighters allow."""
    away = me.half if me.at == foe.at else bearing(foe.at, me.at, foe.facing)
    for hexsides in FAN:
        goal = me.at
        for _ in range(max(me.move, 1)):
            ahead = neighbour(goal, turned(away, hexsides))
            if not melee.is_clear(ahead):
                break
            goal = ahead
        if goal != me.at and (run := run_to(melee, me, goal)) is not None:
            return run
    return None if melee.settings.walls.empty else _run_round_a_corner(melee, me, foe)


def _run_round_a_corner(melee: Melee, me: Fighter, foe: Fighter) -> Action | None:
    """To the clear hex nearby that is the longest walk from the foe, if that gains any ground."""
    walls = melee.settings.walls
    best, most = me.at, (walls.steps(me.at, foe.at), 0)
    for place in hexes_within(melee, me, min(max(me.move, 1), _LOOKS_ROUND)):
        if melee.is_clear(place):
            turn = hexsides_between(me.facing, bearing(me.at, place, me.facing))
            if (worth := (walls.steps(place, foe.at), -turn)) > most:
                best, most = place, worth
    return run_to(melee, me, best)
