"""Finding a way across the map, and what it costs. Costs are in half points of Move."""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from tussle.close_combat.engine.mechanics.line_of_fire import is_walled
from tussle.close_combat.engine.mechanics.movement.leaving import burden, may_leave_by
from tussle.close_combat.engine.state.body import LEGS, SITTING, STANDING
from tussle.close_combat.engine.state.fighter import Fighter
from tussle.close_combat.engine.state.hexes import (
    AROUND,
    FAN,
    NOWHERE,
    Direction,
    Hex,
    bearing,
    courses,
    distance,
    hexsides_between,
    neighbour,
    turned,
)
from tussle.close_combat.engine.state.melee import Melee
from tussle.close_combat.engine.state.walls import NO_WAY
from tussle.core.plumbing.int_map import IntMap

POINT: Final = 2
_DETOUR_LIMIT: Final = 600  # the most hexes searched for a way round foes; walls have no such limit


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Route:
    """The part of a path that a fighter can cover this turn."""

    def __init__(self, start: Hex, facing: Direction, way: list[int]) -> None:
        self.end = start
        self.facing = facing
        self.heading = facing  # the direction into the last hex
        self.hexes: i64 = 0
        self.cost: i64 = 0
        self.way: Final = way  # the whole path as directions, of which he covers the first `hexes`

    def places(self, start: Hex) -> list[Hex]:
        """The hexes that he enters this turn, in order."""
        place, places = start, []
        for direction in self.way[: self.hexes]:
            place = neighbour(place, direction)
            places.append(place)
        return places


def allowance(melee: Melee, me: Fighter) -> int:
    """What is left of the fighter's Move this turn."""
    scores = melee.settings.edition.scores
    move = me.move
    dragging = scores.move(me, 0) - scores.move(me, burden(melee, me)) if me.company else 0
    if me.sprained & LEGS:
        move -= 1
    if me.posture is STANDING and me.yards_run >= max(move, 2):
        move += scores.sprint(me, move)
    return (move - melee.moved - dragging) * POINT


def is_passable(melee: Melee, me: Fighter, place: Hex) -> bool:
    return not melee.settings.is_wall(place) and not melee.has_foe_in(place, me)


def way_out(melee: Melee, me: Fighter, direction: Direction) -> Direction:
    """The given direction or one beside it, whichever first leads to a clear hex, or else -1."""
    for hexsides in FAN:
        way = turned(direction, hexsides)
        if melee.is_clear(neighbour(me.at, way)):
            return way
    return -1


def find_route(melee: Melee, me: Fighter, goal: Hex, budget: int, or_near: bool = False) -> Route:
    """A route to the goal, round walls and foes. A foe may stand in the goal itself.

    If foes bar every way, the route is empty or, with `or_near`, goes as near as it can.
    """
    if me.posture is SITTING or me.at == goal or melee.settings.is_wall(goal):
        return Route(me.at, me.facing, [])
    most = budget // POINT + 1
    way = _beeline(melee, me, goal, most)
    if way is not None:
        return _follow(melee, me, way, goal, budget)
    route = _follow(melee, me, _search(melee, me, goal, most, 1, or_near), goal, budget)
    least = len(route.way) * POINT
    if 0 < least <= budget and (route.end != goal or route.cost > least):
        # Going round the other side may need less turning, or cross fewer bodies.
        if melee.settings.walls.steps(me.at, goal) <= len(route.way):
            other = _follow(melee, me, _search(melee, me, goal, most, -1, False), goal, budget)
            if other.end == goal and (route.end != goal or other.cost < route.cost):
                return other
    return route


def route_toward(melee: Melee, me: Fighter, foe: Fighter) -> Route:
    """A route to a clear hex next to the foe or, if walls leave none, to the back of the queue."""
    goal, budget = _free_hex_beside(melee, me, foe), allowance(melee, me)
    if melee.settings.walls.empty:
        return find_route(melee, me, me.at if goal == NOWHERE else goal, budget)
    if goal != NOWHERE:
        return find_route(melee, me, goal, budget, or_near=True)
    way = find_route(melee, me, foe.at, budget, or_near=True).way
    return _follow(melee, me, _to_last_clear_hex(melee, me.at, way), NOWHERE, budget)


def _to_last_clear_hex(melee: Melee, place: Hex, way: list[int]) -> list[int]:
    kept = 0
    for index, direction in enumerate(way):
        place = neighbour(place, direction)
        if melee.is_clear(place):
            kept = index + 1
    return way[:kept]


def _follow(melee: Melee, me: Fighter, way: list[int], goal: Hex, budget: i64) -> Route:
    route = Route(me.at, me.facing, way)
    stride: i64 = melee.settings.stances[me.stance.index].stride
    direction: Direction
    for direction in way:
        ahead = neighbour(route.end, direction)
        # A fighter turns to walk forward, except that he may sidestep or back into the last hex.
        turn = max(0, hexsides_between(route.facing, direction) - 1)
        sidles = turn > 0 and ahead == goal and not melee.has_foe_in(goal, me)
        cost = stride + POINT if sidles else stride + turn * POINT
        if not me.flies and _is_littered(melee, me, ahead, goal):
            cost += POINT
        first = route.hexes == 0 and melee.moved == 0  # one hex is always allowed
        if not first and (route.cost + cost > budget or me.stance.lying):
            break
        route.end = ahead
        route.heading = direction
        route.facing = route.facing if sidles else direction
        route.hexes += 1
        route.cost += cost
    return route


def _is_littered(melee: Melee, me: Fighter, place: Hex, goal: Hex) -> bool:
    """Whether the hex has a low wall or a body to cross. A foe at the goal does not count."""
    if melee.settings.cover.has(place):
        return True
    for other in melee.fighters:
        if (other.at == place or other.second_hex == place) and other is not me:
            if other.at != goal or other.team == me.team or not other.active:
                return True
    return False


def _may_enter(melee: Melee, me: Fighter, place: Hex, direction: Direction, goal: Hex) -> bool:
    if place == me.at and not may_leave_by(melee, me, direction):
        return False
    ahead = neighbour(place, direction)
    return not melee.settings.is_wall(ahead) if ahead == goal else is_passable(melee, me, ahead)


def _beeline(melee: Melee, me: Fighter, goal: Hex, most: int) -> list[int] | None:
    """A way that gains a hex with every step, or None. Among walls it is checked to its end."""
    way: list[int] = []
    place, heading = me.at, me.facing
    while place != goal and (len(way) < most or not melee.settings.walls.empty):
        straight, left = bearing(place, goal, heading), distance(place, goal)
        for hexsides in FAN:
            heading = turned(straight, hexsides)
            gains = distance(neighbour(place, heading), goal) < left
            if gains and _may_enter(melee, me, place, heading, goal):
                break
        else:
            return None
        way.append(heading)
        place = neighbour(place, heading)
    return way


@final
class _Visit:
    """A hex that a search has reached, and the last step of the shortest way yet to it."""

    def __init__(self, place: Hex, left: i64) -> None:
        self.place: Final = place
        self.left: Final = left  # the steps to the goal, if no foe were in the way
        self.length: i64 = 0
        self.direction: Direction = 0
        self.before: _Visit | None = None
        self.number: i64 = 0  # how many hexes had been reached when this way was found

    def is_more_promising_than(self, other: "_Visit") -> bool:
        if self.length + self.left != other.length + other.left:
            return self.length + self.left < other.length + other.left
        if self.left != other.left:
            return self.left < other.left
        return (
            self.number < other.number if self.number != other.number else self.place < other.place
        )

    def way(self) -> list[int]:
        way: list[int] = []
        visit = self
        while visit.before is not None:
            way.append(visit.direction)
            visit = visit.before
        way.reverse()
        return way


def _search(melee: Melee, me: Fighter, goal: Hex, most: int, hand: i64, or_near: bool) -> list[int]:
    """The shortest way, by A*, preferring turns to the right (`hand` is 1) or the left (-1).

    The walls give the exact steps left from any hex, so only foes make the search branch. It stops
    once it has more than a turn's steps (`most`) and is past every foe who was in the way.
    """
    walls = melee.settings.walls
    whole = walls.steps(me.at, goal)
    if whole == NO_WAY:
        return []
    past_foes = _last_foe_in_the_way(melee, me, goal, whole)
    nearest = _Visit(me.at, whole)
    frontier = [nearest]
    visits: IntMap[_Visit] = IntMap()
    visits.put(me.at, nearest)
    while frontier and visits.get(goal) is None and visits.size < _DETOUR_LIMIT + 4 * whole:
        here = _take_most_promising(frontier)
        if here.left < past_foes and here.length >= max(most, 1):
            return here.way()
        if or_near and here.left < nearest.left and melee.is_clear(here.place):
            nearest = here
        for hexsides in AROUND:
            direction = turned(me.facing, hand * hexsides)
            ahead = neighbour(here.place, direction)
            visit = visits.get(ahead)
            is_shorter = visit is None or here.length + 1 < visit.length
            if is_shorter and _may_enter(melee, me, here.place, direction, goal):
                if visit is None:
                    visit = _Visit(ahead, walls.steps(ahead, goal))
                    visits.put(ahead, visit)
                    frontier.append(visit)
                visit.length, visit.direction, visit.before = here.length + 1, direction, here
                visit.number = visits.size
    return (visits.get(goal) or nearest).way()


def _take_most_promising(frontier: list[_Visit]) -> _Visit:
    best = frontier.pop()
    for index, visit in enumerate(frontier):
        if visit.is_more_promising_than(best):
            frontier[index] = best
            best = visit
    return best


def _last_foe_in_the_way(melee: Melee, me: Fighter, goal: Hex, whole: int) -> int:
    """The steps to the goal from the last foe who stands on a shortest way to it, or NO_WAY."""
    walls = melee.settings.walls
    least = NO_WAY
    for foe in melee.fighters:
        if foe.team != me.team and foe.active and foe.at != goal:
            if distance(me.at, foe.at) + distance(foe.at, goal) <= whole:
                left = walls.steps(foe.at, goal)
                if left < min(least, whole) and walls.steps(foe.at, me.at) + left == whole:
                    least = left
    return least


def hexes_within(melee: Melee, me: Fighter, steps: int) -> list[Hex]:
    """Every other hex within so many steps of the fighter, whatever those steps would cost."""
    found = {me.at}
    ring = [me.at]
    for _ in range(steps):
        inner, ring = ring, []
        for place in inner:
            for direction in range(6):
                ahead = neighbour(place, direction)
                if ahead not in found and _may_enter(melee, me, place, direction, NOWHERE):
                    found.add(ahead)
                    ring.append(ahead)
    return sorted(found - {me.at})


def wall_between(melee: Melee, a: Hex, b: Hex) -> bool:
    """Whether a wall blocks the line between two hexes. Grazing a wall's edge does not count."""
    settings = melee.settings
    return not settings.walls.empty and all(is_walled(settings, line) for line in courses(a, b))


def _free_hex_beside(melee: Melee, me: Fighter, foe: Fighter) -> Hex:
    """The clear hex next to the foe that is the shortest walk away."""
    walls = melee.settings.walls
    near_side = bearing(foe.at, me.at, foe.facing)
    best, least = NOWHERE, NO_WAY
    for hexsides in AROUND:
        place = neighbour(foe.at, turned(near_side, hexsides))
        if distance(place, me.at) < least and (place == me.at or melee.is_clear(place)):
            if walls.empty:
                return place
            if (steps := walls.steps(place, me.at)) < least:
                best, least = place, steps
    return best
