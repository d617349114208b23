"""A shooter's footwork: whom he can see, and where he would rather stand."""

from typing import Final

from tussle.close_combat.engine.grappling.ground import STAND
from tussle.close_combat.engine.manoeuvres.moving import APPROACH, MOVE, STEP
from tussle.close_combat.engine.mechanics.line_of_fire import is_covered, line_of_fire
from tussle.close_combat.engine.mechanics.movement.routes import route_toward, wall_between
from tussle.close_combat.engine.state.action import Action
from tussle.close_combat.engine.state.body import STANDING
from tussle.close_combat.engine.state.conditions import WARDED
from tussle.close_combat.engine.state.fighter import NOBODY, Fighter
from tussle.close_combat.engine.state.hexes import (
    FAN,
    NOWHERE,
    Hex,
    bearing,
    courses,
    distance,
    hexsides_between,
    neighbour,
    turned,
)
from tussle.close_combat.engine.state.melee import Melee
from tussle.close_combat.engine.state.powers.records import MISSILES
from tussle.close_combat.engine.tactics.running import run_to, step_or_run_to
from tussle.close_combat.engine.tactics.targets import against, has_help_against, is_foe, legal

_LOOKS: Final = 4  # foes that he tries for a clear shot, nearest first
_SIDESTEP: Final = 4  # the most hexes that he goes for one
_SIDEWAYS: Final[tuple[int, ...]] = (2, -2, 1, -1)


def is_screened(melee: Melee, start: Hex, foe: Fighter) -> bool:
    """A wall or a figure is in the line of fire."""
    if distance(start, foe.at) <= 1:
        return False
    line = line_of_fire(melee, start, foe.at)
    return line.blocked or line.figures > 0


def is_open(melee: Melee, start: Hex, foe: Fighter) -> bool:
    if foe.has(WARDED) and foe.ward_against(MISSILES) is not None:
        return False
    return not melee.in_close_combat(foe) and not is_screened(melee, start, foe)


def open_target(melee: Melee, me: Fighter) -> Fighter | None:
    """The foe in his sights, or else the nearest at whom a shot would endanger no friend.

    A foe who is at blows with a friend comes last, since an aim at him is soon spoiled.
    """
    if me.aim_at != NOBODY:
        aimed_at = melee.fighters[me.aim_at]
        if is_foe(me, aimed_at) and is_open(melee, me.at, aimed_at):
            return aimed_at
    count, tried = len(melee.fighters), -1
    in_a_melee: Fighter | None = None
    for _ in range(_LOOKS):
        rank = -1
        for other in melee.fighters:
            if is_foe(me, other):
                place = distance(me.at, other.at) * count + other.index
                if place > tried and (rank < 0 or place < rank):
                    rank = place
        if rank < 0:
            break
        foe, tried = melee.fighters[rank % count], rank
        if not has_help_against(melee, me, foe):
            if is_open(melee, me.at, foe):
                return foe
        elif in_a_melee is None and is_open(melee, me.at, foe):
            in_a_melee = foe
    return in_a_melee


def find_an_angle(melee: Melee, me: Fighter, foe: Fighter) -> Action | None:
    """A step or a short run sideways, toward where nothing is in the way. A step keeps his aim."""
    if melee.step_taken or melee.in_close_combat(foe):
        return None
    toward = bearing(me.at, foe.at, me.facing)
    for hexes in range(1, min(_SIDESTEP, max(me.move - 1, 1)) + 1):
        for hexsides in _SIDEWAYS:
            way, place = turned(toward, hexsides), me.at
            for _ in range(hexes):
                place = neighbour(place, way)
            if melee.is_clear(place) and not is_screened(melee, place, foe):
                steps = hexes == 1 or me.aim_at == foe.index
                action = Action(STEP).heading(way) if steps else Action(MOVE)
                action.to = NOWHERE if steps else place
                if legal(melee, action) is not None:
                    return action
    return None


def go_round_the_wall(melee: Melee, me: Fighter, foe: Fighter) -> Action | None:
    """If a wall hides the foe, go toward him as far as the first hex that has him in sight."""
    if not wall_between(melee, me.at, foe.at):
        return None
    if me.stance is not STANDING and (rise := legal(melee, Action(STAND))) is not None:
        return rise
    for place in route_toward(melee, me, foe).places(me.at):
        if melee.is_clear(place) and not wall_between(melee, place, foe.at):
            return run_to(melee, me, place)
    return against(melee, APPROACH, foe)


def give_ground(melee: Melee, me: Fighter, foe: Fighter) -> Action | None:
    """A step back costs him neither his aim nor his turn."""
    away = me.half if me.at == foe.at else bearing(foe.at, me.at, foe.facing)
    for hexsides in FAN:
        way = turned(away, hexsides)
        if melee.is_clear(neighbour(me.at, way)):
            return legal(melee, Action(STEP).heading(way))
    return None


def _shelters(melee: Melee, place: Hex, foe: Fighter) -> bool:
    return all(is_covered(melee.settings, line) for line in courses(foe.at, place))


def take_cover(melee: Melee, me: Fighter, foe: Fighter, target: Fighter) -> Action | None:
    """Behind the nearest low wall, within a turn or two, from which he could shoot his target."""
    if melee.step_taken or _shelters(melee, me.at, foe) or wall_between(melee, me.at, foe.at):
        return None
    best, least = NOWHERE, 0
    for wall in melee.settings.cover.within(me.at, 2 * me.move):
        place = neighbour(wall, bearing(foe.at, wall, foe.facing))
        if melee.is_clear(place) and _shelters(melee, place, foe):
            steps = melee.settings.walls.steps(place, me.at)
            if steps <= 2 * me.move + 1 and not is_screened(melee, place, target):
                aside = hexsides_between(me.facing, bearing(me.at, place, me.facing))
                cost = (steps * 4 + aside) * 1000 - distance(place, foe.at)
                if best == NOWHERE or cost < least:
                    best, least = place, cost
    return None if best == NOWHERE else step_or_run_to(melee, me, best)
