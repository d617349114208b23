"""Keeping out of areas that stay on the ground and do harm, which are called fires here."""

from typing import Final

from mypy_extensions import i64

from tussle.close_combat.engine.grappling.ground import STAND
from tussle.close_combat.engine.manoeuvres.moving import APPROACH, MOVE, STEP
from tussle.close_combat.engine.mechanics.movement.routes import route_toward, wall_between
from tussle.close_combat.engine.powers.areas import ground_covered
from tussle.close_combat.engine.state.action import Action
from tussle.close_combat.engine.state.fighter import NOBODY, Fighter
from tussle.close_combat.engine.state.hexes import (
    NOWHERE,
    Hex,
    distance,
    neighbour,
    shifts_within,
)
from tussle.close_combat.engine.state.melee import Melee
from tussle.close_combat.engine.striking.strike_verb import Strike
from tussle.close_combat.engine.striking.weapons import spot_for
from tussle.close_combat.engine.tactics.powers.reacting import is_alight, leads_into_peril
from tussle.close_combat.engine.tactics.running import stand_guard, step_or_run_to
from tussle.close_combat.engine.tactics.targets import NEAR, legal, nearest_foe
from tussle.close_combat.engine.tactics.weighing.leanings import is_mindless

_LOOKS_ROUND: Final = 4  # hexes, for a way out of a fire or round it


def keep_out_of_fires(melee: Melee, me: Fighter, action: Action) -> Action:
    """The action, unless it would leave him in a fire. Then he goes round, or first steps out.

    To attack, he puts up with a slight burn. The mindless notice a fire only once they are in it.
    """
    verb = action.verb
    travels = verb is STEP or verb is MOVE or verb is APPROACH
    yards = NEAR if verb.strike else me.move + 1 if travels or verb.targeted else 0
    if melee.strikes or not _is_a_fire_within(melee, me, yards):
        return action
    if travels:
        return action if is_mindless(me.sheet) else _go_round(melee, me, action)
    spot = _spot_to_act_from(melee, me, action)
    if spot == me.at:
        return _step_out(melee, me) or action
    if not is_mindless(me.sheet) and leads_into_peril(melee, me, spot):
        return _step_out(melee, me) or stand_guard(melee)
    return action


def _is_a_fire_within(melee: Melee, me: Fighter, yards: i64) -> bool:
    for user in melee.fighters:
        for kept in user.power_state.kept:
            if kept.radius and distance(me.at, kept.at) < kept.radius + yards:
                return True
    return False


def _spot_to_act_from(melee: Melee, me: Fighter, action: Action) -> Hex:
    """A blow has its own reach, and a grab or a slam goes into the foe's hex."""
    verb = action.verb
    if not (verb.attack and verb.targeted) or action.target == NOBODY:
        return me.at
    foe = melee.fighters[action.target]
    if not isinstance(verb, Strike):
        return me.at if verb.group == "strikes" else foe.at
    attack = verb.chosen(melee, me, foe, action)
    spot = NOWHERE if attack is None else spot_for(melee, me, foe, action, attack)
    return me.at if spot == NOWHERE else spot


def _go_round(melee: Melee, me: Fighter, action: Action) -> Action:
    goal = end = neighbour(me.at, action.direction) if action.direction >= 0 else action.to
    if action.verb is APPROACH:
        foe = melee.fighters[action.target]
        goal, end = foe.at, route_toward(melee, me, foe).end
    if not is_alight(melee, me, end, True):
        return action
    place = _safe_hex(melee, me, goal, min(distance(me.at, end), _LOOKS_ROUND))
    gains_ground = place != NOWHERE and distance(place, goal) <= distance(me.at, goal)
    if gains_ground and (detour := step_or_run_to(melee, me, place)) is not None:
        return detour
    return (
        (_step_out(melee, me) or action)
        if is_alight(melee, me, me.at, True)
        else stand_guard(melee)
    )


def _step_out(melee: Melee, me: Fighter) -> Action | None:
    """If he is in a fire: to the nearest safe hex, and of those the one that is nearest a foe."""
    if melee.step_taken or not is_alight(melee, me, me.at, True):
        return None
    if not me.posture.upright and (rise := legal(melee, Action(STAND))) is not None:
        return rise
    foe = nearest_foe(melee, me, me.at)
    for yards in range(1, min(max(me.move, 1), _LOOKS_ROUND) + 1):
        place = _safe_hex(melee, me, foe.at, yards)
        if place != NOWHERE and (escape := step_or_run_to(melee, me, place)) is not None:
            return escape
    return None


def _safe_hex(melee: Melee, me: Fighter, goal: Hex, yards: i64) -> Hex:
    """The clear hex in sight within so many yards that is in no fire, and nearest to the goal."""
    best, users = NOWHERE, melee.fighters
    fires = [ground_covered(melee, u, e) for u in users for e in u.power_state.kept if e.radius]
    for shift in shifts_within(yards):
        place = me.at + shift
        if best == NOWHERE or distance(place, goal) < distance(best, goal):
            if not any(fire.covers(place) for fire in fires) and melee.is_clear(place):
                best = best if wall_between(melee, me.at, place) else place
    return best
