"""Getting away from a foe, or past him."""

from tussle.close_combat.engine.grappling.breaking_free import BREAK_FREE
from tussle.close_combat.engine.grappling.evading import EVADE_FOE
from tussle.close_combat.engine.grappling.ground import STAND
from tussle.close_combat.engine.manoeuvres.idling import DEFEND, FLEE, PASS
from tussle.close_combat.engine.manoeuvres.moving import DISENGAGE, MOVE
from tussle.close_combat.engine.mechanics.routes import allowance, find_route
from tussle.close_combat.engine.state.action import EVADE, Action
from tussle.close_combat.engine.state.body import TORSO
from tussle.close_combat.engine.state.fighter import Fighter
from tussle.close_combat.engine.state.hexes import (
    FAN,
    NOWHERE,
    Hex,
    bearing,
    distance,
    neighbour,
    turned,
)
from tussle.close_combat.engine.state.holds import holder_of, is_pinned
from tussle.close_combat.engine.state.melee import Melee
from tussle.close_combat.engine.tactics.targets import legal, nearest_foe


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
        onward = goal != NOWHERE and distance(back, goal) > distance(me.at, goal)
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
    return legal(melee, past) or legal(melee, Action(DISENGAGE))


def stand_guard(melee: Melee) -> Action:
    return legal(melee, Action(DEFEND)) or Action(PASS)


def run_to(melee: Melee, me: Fighter, goal: Hex) -> Action | None:
    run = Action(MOVE)
    run.to = find_route(melee, me, goal, allowance(melee, me)).end
    return legal(melee, run)


def run_from(melee: Melee, me: Fighter, foe: Fighter) -> Action | None:
    """Straight away, or as nearly so as walls allow."""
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
    return None
