"""Moving about, with or without a foe hanging on."""

from typing import Final, final

from tussle.close_combat.engine.mechanics.closing import HELD, SEATED
from tussle.close_combat.engine.mechanics.contests import strength, struggle
from tussle.close_combat.engine.mechanics.relocating import relocate, relocate_together
from tussle.close_combat.engine.mechanics.rolls import WON, success_roll
from tussle.close_combat.engine.mechanics.routes import (
    POINT,
    Route,
    allowance,
    find_route,
    free_hex_beside,
    is_passable,
    may_leave_by,
    way_out,
)
from tussle.close_combat.engine.state.action import Action, Verb
from tussle.close_combat.engine.state.body import SITTING
from tussle.close_combat.engine.state.fighter import Fighter
from tussle.close_combat.engine.state.hexes import (
    NOWHERE,
    bearing,
    distance,
    hexsides_between,
    neighbour,
    turned,
)
from tussle.close_combat.engine.state.holds import holders_of, is_held
from tussle.close_combat.engine.state.melee import Melee
from tussle.core.errors import IllegalActionError
from tussle.core.referee import Referee

DRAGGING: Final = success_roll("in the struggle to drag", "dragging", "contest")
_OWN_HALF: Final = "That way is through the foe. Leave by {me}'s own half of the hex, or evade."


def is_nuisance(holder: Fighter, me: Fighter) -> bool:
    return me.sheet.st > 2 * holder.sheet.st or me.sheet.mass > 3 * holder.sheet.mass


def travel_refusal(melee: Melee, me: Fighter) -> str | None:
    if me.posture is SITTING:
        return SEATED
    for holder in holders_of(melee, me):
        if holder.sheet.st > me.sheet.st and not is_nuisance(holder, me):
            return HELD
    return None


def travel_budget(melee: Melee, me: Fighter) -> int:
    """Those who hang on count as load, and cost him at least one level of it."""
    budget = allowance(melee, me)
    if is_held(melee, me):
        load = me.sheet.load
        before = melee.settings.encumbrance_level(me.sheet.st, load)
        for holder in holders_of(melee, me):
            load += holder.sheet.mass
        budget -= max(1, melee.settings.encumbrance_level(me.sheet.st, load) - before) * POINT
    return budget


def travel(ref: Referee, melee: Melee, me: Fighter, route: Route) -> bool:
    """Follow the route, dragging along whoever holds him, if he can."""
    holders = holders_of(melee, me)
    for holder in holders:
        if not is_nuisance(holder, me):
            mine, theirs = strength(ref, DRAGGING, me), strength(ref, DRAGGING, holder)
            if struggle(ref, melee, mine, holder, theirs) != WON:
                ref.tell("{} holds {} back.", holder, me)
                return False
    melee.moved += route.hexes
    if holders:
        relocate_together(melee, [me, *holders], route.end)
        ref.tell("{} drags {} along.", me, holders[0])
    else:
        me.facing = route.facing
        relocate(melee, me, route.end, route.heading)
    return True


def _may_face(melee: Melee, me: Fighter, route: Route, facing: int) -> bool:
    """Any facing after half his Move or less; after more, one hexside."""
    leisurely = route.cost + melee.moved * POINT <= me.move * POINT // 2
    return leisurely or hexsides_between(route.facing, facing) <= 1


class _Movement(Verb):
    group = "movement"
    rule = "movement"
    targeted = False
    attack = False

    def aim_for(self, melee: Melee, me: Fighter) -> str:
        return "drags him" if is_held(melee, me) else ""


@final
class MoveTo(_Movement):
    name = "move"
    aliases: tuple[str, ...] = ("run", "go")
    takes: tuple[str, ...] = ("place", "facing")

    def offers(self, melee: Melee, me: Fighter, foe: Fighter) -> list[Action]:
        action = Action(self)
        goal = me.sheet.goal
        if goal == NOWHERE:
            goal = neighbour(me.at, me.half if me.company else turned(me.facing, 3))
        action.to = find_route(melee, me, goal, travel_budget(melee, me)).end
        return [action]

    def refusal(self, melee: Melee, me: Fighter, foe: Fighter, action: Action) -> str | None:
        refusal = travel_refusal(melee, me)
        if refusal is not None:
            return refusal
        if action.to == NOWHERE or action.to == me.at:
            return "Say which other hex to move to, like: move to 2,-1."
        if melee.settings.is_wall(action.to):
            return "That hex is a wall."
        if melee.foe_in(action.to, me) is not None:
            return "A move into a foe's hex must be a slam or an evasion."
        route = find_route(melee, me, action.to, travel_budget(melee, me))
        if route.end != action.to:
            return "{me} cannot get that far this turn."
        if action.direction >= 0 and not _may_face(melee, me, route, action.direction):
            return "After more than half his Move, {me} can turn only one hexside."
        return None

    def perform(
        self, ref: Referee, melee: Melee, me: Fighter, foe: Fighter, action: Action
    ) -> bool:
        if action.to == NOWHERE:
            raise IllegalActionError("Say which hex to move to, like: move to 2,-1.")
        route = find_route(melee, me, action.to, travel_budget(melee, me))
        route.end = action.to
        moved = travel(ref, melee, me, route)
        if moved and action.direction >= 0:
            me.facing = action.direction
        return moved


@final
class Approach(_Movement):
    """As far toward a hex next to the foe as his Move allows."""

    name = "approach"
    aliases: tuple[str, ...] = ("move toward", "move towards", "chase")
    targeted = True

    def _route(self, melee: Melee, me: Fighter, foe: Fighter) -> Route:
        goal = free_hex_beside(melee, me, foe)
        return find_route(melee, me, me.at if goal == NOWHERE else goal, travel_budget(melee, me))

    def refusal(self, melee: Melee, me: Fighter, foe: Fighter, action: Action) -> str | None:
        if distance(me.at, foe.at) <= 1:
            return "{me} is next to {foe} already."
        refusal = travel_refusal(melee, me)
        if refusal is None and not self._route(melee, me, foe).hexes:
            return "{me} has no way to get nearer to {foe}."
        return refusal

    def perform(
        self, ref: Referee, melee: Melee, me: Fighter, foe: Fighter, action: Action
    ) -> bool:
        route = self._route(melee, me, foe)
        toward = bearing(route.end, foe.at)
        if _may_face(melee, me, route, toward):
            route.facing = toward
        ref.tell("{} closes on {}.", me, foe)
        return travel(ref, melee, me, route)


class _OneHex(_Movement):
    takes: tuple[str, ...] = ("direction",)

    def way(self, melee: Melee, me: Fighter, action: Action) -> int:
        """The direction given, or else straight back."""
        if action.direction >= 0:
            return action.direction
        back = me.half if me.company else turned(me.facing, 3)
        way = way_out(melee, me, back)
        return back if way < 0 else way

    def refusal(self, melee: Melee, me: Fighter, foe: Fighter, action: Action) -> str | None:
        if me.posture is SITTING:
            return SEATED
        if is_held(melee, me) and (self.free or travel_refusal(melee, me)):
            return HELD
        if melee.stepped:
            return "{me} has taken his step this turn."
        way = self.way(melee, me, action)
        if not may_leave_by(melee, me, way):
            return _OWN_HALF
        return None if is_passable(melee, me, neighbour(me.at, way)) else "That way is blocked."

    def perform(
        self, ref: Referee, melee: Melee, me: Fighter, foe: Fighter, action: Action
    ) -> bool:
        way = self.way(melee, me, action)
        if is_held(melee, me) and not self.free:
            route = Route(neighbour(me.at, way), me.facing)
            route.hexes = 1
            return travel(ref, melee, me, route)
        melee.stepped = True
        melee.moved += 1
        ref.tell("{} steps out." if melee.in_close_combat(me) else "{} takes a step.", me)
        relocate(melee, me, neighbour(me.at, way), way)
        return True


@final
class TakeStep(_OneHex):
    """The step of an Attack and Defend, taken before he picks the attack."""

    name = "step"
    aliases: tuple[str, ...] = ("step out", "step back")
    rule = "manoeuvres"
    free = True


@final
class Disengage(_OneHex):
    name = "disengage"
    aliases: tuple[str, ...] = ("escape",)
    rule = "disengage"

    def refusal(self, melee: Melee, me: Fighter, foe: Fighter, action: Action) -> str | None:
        if not melee.in_close_combat(me):
            return "{me} is not in close combat."
        return super().refusal(melee, me, foe, action)


@final
class Face(_Movement):
    name = "face"
    aliases: tuple[str, ...] = ("turn",)
    takes: tuple[str, ...] = ("direction",)
    free = True

    def offers(self, melee: Melee, me: Fighter, foe: Fighter) -> list[Action]:
        return [Action(self).heading(turned(me.facing, 3))]

    def refusal(self, melee: Melee, me: Fighter, foe: Fighter, action: Action) -> str | None:
        if action.direction < 0 or action.direction == me.facing:
            return "Say which other way to face: e, se, sw, w, nw or ne."
        if is_held(melee, me):
            return "{me} is held, and cannot turn."
        return "{me} has taken his step this turn." if melee.stepped else None

    def perform(
        self, ref: Referee, melee: Melee, me: Fighter, foe: Fighter, action: Action
    ) -> bool:
        melee.stepped = True
        me.facing = max(action.direction, 0)
        return True


MOVE: Final = MoveTo()
APPROACH: Final = Approach()
STEP: Final = TakeStep()
DISENGAGE: Final = Disengage()
FACE: Final = Face()
