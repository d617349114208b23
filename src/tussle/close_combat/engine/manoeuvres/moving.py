"""Moving about, with or without a foe hanging on."""

from typing import Final, final

from tussle.close_combat.engine.mechanics.contests import grip_strength, struggle
from tussle.close_combat.engine.mechanics.movement.advancing import advance, step
from tussle.close_combat.engine.mechanics.movement.closing import gait
from tussle.close_combat.engine.mechanics.movement.leaving import (
    STEPPED,
    hangers_on,
    is_held_fast,
    leaving_refusal,
    may_leave_by,
    moving_refusal,
)
from tussle.close_combat.engine.mechanics.movement.routes import (
    POINT,
    Route,
    allowance,
    find_route,
    is_passable,
    route_toward,
    way_out,
)
from tussle.close_combat.engine.mechanics.rolls import WON, success_roll
from tussle.close_combat.engine.state import events
from tussle.close_combat.engine.state.action import Action, Verb
from tussle.close_combat.engine.state.body import STANDING
from tussle.close_combat.engine.state.fighter import Fighter
from tussle.close_combat.engine.state.hexes import (
    NOWHERE,
    bearing,
    distance,
    hexsides_between,
    neighbour,
    turned,
)
from tussle.close_combat.engine.state.holds import is_held, is_nuisance
from tussle.close_combat.engine.state.melee import Melee
from tussle.core.errors import IllegalActionError
from tussle.core.referee import Referee
from tussle.core.views import LONG_COMPASS

DRAGGING: Final = success_roll("in the struggle to drag", "dragging", "contest")
_OWN_HALF: Final = "That way is through the foe. Leave by {me}'s own half of the hex, or evade."


def travel(
    ref: Referee, melee: Melee, me: Fighter, route: Route, toward: Fighter | None = None
) -> bool:
    """Follow the route, dragging along anyone who has a hold. Returns False if that fails."""
    if not is_held_fast(melee, me):
        me.facing = route.facing
    else:
        for holder in hangers_on(melee, me):
            if not is_nuisance(holder, me):
                mine = grip_strength(ref, DRAGGING, me)
                theirs = grip_strength(ref, DRAGGING, holder)
                if struggle(ref, melee, me, mine, holder, theirs) != WON:
                    ref.report(events.HELD_BACK, me, holder)
                    return False
    if toward is not None:
        ref.report(events.JOINS if toward.team == me.team else events.APPROACHES, me, toward)
    elif ref.explains:
        way = LONG_COMPASS[bearing(me.at, route.end, me.facing)]
        ref.report(events.MOVES, me, thing=way, amount=distance(me.at, route.end))
    melee.moved += route.hexes
    advance(ref, melee, me, route.way, route.end, route.heading)
    return True


def _may_face(melee: Melee, me: Fighter, route: Route, facing: int) -> bool:
    """After half a Move or less, any facing is allowed. After more, a turn of one hexside."""
    leisurely = route.cost + melee.moved * POINT <= me.move * POINT // 2
    return leisurely or hexsides_between(route.facing, facing) <= 1


def _back(melee: Melee, me: Fighter) -> int:
    return me.half if melee.in_close_combat(me) else turned(me.facing, 3)


def _is_in_mid_step(melee: Melee, me: Fighter) -> bool:
    """Whether the fighter has only stepped this turn, and has some of his step left."""
    if not melee.stepped or melee.strikes or me.posture is not STANDING:
        return False
    return 0 < melee.moved < melee.settings.edition.scores.step(me)


class _Movement(Verb):
    group = "movement"
    rule = "movement"
    targeted = False
    attack = False
    moves = True

    def aim_for(self, melee: Melee, me: Fighter) -> str:
        return "drags the foe" if is_held_fast(melee, me) else ""


@final
class MoveTo(_Movement):
    name = "move"
    aliases: tuple[str, ...] = ("run", "go")
    takes: tuple[str, ...] = ("place", "facing")

    def offers(self, melee: Melee, me: Fighter, foe: Fighter) -> list[Action]:
        action = Action(self)
        goal = me.sheet.goal
        if goal == NOWHERE:
            goal = neighbour(me.at, _back(melee, me))
        action.to = find_route(melee, me, goal, allowance(melee, me)).end
        return [action]

    def refusal(self, melee: Melee, me: Fighter, foe: Fighter, action: Action) -> str | None:
        refusal = moving_refusal(melee, me, drags=True)
        if refusal is not None:
            return refusal
        if action.to == NOWHERE or action.to == me.at:
            return "Say which other hex to move to, like: move to 2,-1."
        if melee.settings.is_wall(action.to):
            return "That hex is a wall."
        if melee.has_foe_in(action.to, me):
            return "A move into a foe's hex must be a slam or an evasion."
        route = find_route(melee, me, action.to, allowance(melee, me))
        if route.end != action.to:
            return "{me} cannot get that far this turn."
        if action.direction >= 0 and not _may_face(melee, me, route, action.direction):
            return "After more than half a Move, {me} can turn only one hexside."
        return None

    def perform(
        self, ref: Referee, melee: Melee, me: Fighter, foe: Fighter, action: Action
    ) -> bool:
        if action.to == NOWHERE:
            raise IllegalActionError("Say which hex to move to, like: move to 2,-1.")
        route = find_route(melee, me, action.to, allowance(melee, me))
        route.end = action.to
        moved = travel(ref, melee, me, route)
        if moved and action.direction >= 0:
            me.facing = action.direction
        return moved


@final
class Approach(_Movement):
    """Move as far toward a hex next to the foe as Move allows."""

    name = "approach"
    aliases: tuple[str, ...] = ("move toward", "move towards", "chase")
    targeted = True

    def refusal(self, melee: Melee, me: Fighter, foe: Fighter, action: Action) -> str | None:
        if distance(me.at, foe.at) <= 1:
            return "{me} is next to {foe} already."
        refusal = moving_refusal(melee, me, drags=True)
        if refusal is None and not route_toward(melee, me, foe).hexes:
            return "{me} has no way to get nearer to {foe}."
        return refusal

    def perform(
        self, ref: Referee, melee: Melee, me: Fighter, foe: Fighter, action: Action
    ) -> bool:
        route = route_toward(melee, me, foe)
        toward = bearing(route.end, foe.at, me.facing)
        if _may_face(melee, me, route, toward):
            route.facing = toward
        return travel(ref, melee, me, route, foe)


class _OneHex(_Movement):
    takes: tuple[str, ...] = ("direction",)

    def way(self, melee: Melee, me: Fighter, action: Action) -> int:
        """The direction given, or else straight back."""
        if action.direction >= 0:
            return action.direction
        back = _back(melee, me)
        way = way_out(melee, me, back)
        return back if way < 0 else way

    def refusal(self, melee: Melee, me: Fighter, foe: Fighter, action: Action) -> str | None:
        if (stuck := leaving_refusal(melee, me, drags=not self.free)) is not None:
            return stuck
        if melee.step_taken and not (self.free and _is_in_mid_step(melee, me)):
            return STEPPED
        way = self.way(melee, me, action)
        if not may_leave_by(melee, me, way):
            return _OWN_HALF
        return None if is_passable(melee, me, neighbour(me.at, way)) else "That way is blocked."

    def perform(
        self, ref: Referee, melee: Melee, me: Fighter, foe: Fighter, action: Action
    ) -> bool:
        way = self.way(melee, me, action)
        if is_held(melee, me) and not self.free:
            route = Route(neighbour(me.at, way), way, [way])
            route.hexes = 1
            return travel(ref, melee, me, route)
        melee.stepped = True
        melee.moved += 1
        if melee.in_close_combat(me):
            ref.report(events.STEPS_OUT, me, thing=gait(me))
        else:
            ref.report(events.MOVES, me, thing=LONG_COMPASS[way], amount=1)
        step(ref, melee, me, way)
        return True


@final
class TakeStep(_OneHex):
    """The step of an Attack and Defend, taken before the attack is chosen."""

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
    moves = False

    def offers(self, melee: Melee, me: Fighter, foe: Fighter) -> list[Action]:
        return [Action(self).heading(turned(me.facing, 3))]

    def refusal(self, melee: Melee, me: Fighter, foe: Fighter, action: Action) -> str | None:
        if action.direction < 0 or action.direction == me.facing:
            return "Say which other way to face: e, se, sw, w, nw or ne."
        if is_held_fast(melee, me):
            return "{me} is held, and cannot turn."
        return STEPPED if melee.step_taken else None

    def perform(
        self, ref: Referee, melee: Melee, me: Fighter, foe: Fighter, action: Action
    ) -> bool:
        melee.stepped = True
        me.facing = max(action.direction, 0)
        ref.report(events.FACES, me, thing=LONG_COMPASS[me.facing])
        return True


MOVE: Final = MoveTo()
APPROACH: Final = Approach()
STEP: Final = TakeStep()
DISENGAGE: Final = Disengage()
FACE: Final = Face()
