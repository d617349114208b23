"""Getting past a foe, who may let him by, stop him, trip him or grab him."""

from typing import Final, final

from tussle.close_combat.engine.grappling.grapples import (
    GRAPPLE_ROLL,
    grab_score,
    lays_hands,
    seize,
)
from tussle.close_combat.engine.mechanics.contests import (
    add_extra_arms,
    add_traits,
    better,
    skilled,
)
from tussle.close_combat.engine.mechanics.falling import roll_for_balance, roll_to_stay_up
from tussle.close_combat.engine.mechanics.movement.advancing import advance, step
from tussle.close_combat.engine.mechanics.movement.closing import (
    charge,
    charge_refusal,
    close_in,
    grip_refusal,
    run_in,
    steps_allowed,
)
from tussle.close_combat.engine.mechanics.movement.leaving import HELD, leaving_refusal
from tussle.close_combat.engine.mechanics.movement.routes import allowance, find_route, is_passable
from tussle.close_combat.engine.mechanics.rolls import LOST, WON, quick_contest, success_roll
from tussle.close_combat.engine.mechanics.wounding.damage import can_touch
from tussle.close_combat.engine.state import events
from tussle.close_combat.engine.state.action import ALL_OUT, Action, Verb
from tussle.close_combat.engine.state.body import CRAWLING, LEGS, TORSO
from tussle.close_combat.engine.state.conditions import HAS_REACTED, OFF_BALANCE, REELING, UNAWARE
from tussle.close_combat.engine.state.fighter import Fighter
from tussle.close_combat.engine.state.hands import free_grip
from tussle.close_combat.engine.state.hexes import (
    FAN,
    NOWHERE,
    Arc,
    Hex,
    bearing,
    distance,
    neighbour,
    opposite,
    turned,
)
from tussle.close_combat.engine.state.holds import hold_on, is_pinned, posture_to_foes
from tussle.close_combat.engine.state.melee import Melee, Situation
from tussle.close_combat.engine.state.sheet import JUDO, NO_SKILL, SPORT, WRESTLING
from tussle.core.referee import Decision, Referee
from tussle.core.scores import Score

EVADING: Final = success_roll("in the dash to get past", "evading", "contest")
OPPOSE: Final = Decision("oppose", "What does {who} do about it?", "evading")

_SKILLS: Final = WRESTLING | JUDO | SPORT
_LET: Final[tuple[str, ...]] = ("let",)
_UNHANDED: Final[tuple[str, ...]] = ("stop", "trip", "let")
_ALL: Final[tuple[str, ...]] = ("stop", "trip", "grab", "let")

NO_ROOM: Final = "There is no room beyond {foe}."

_CLEAR: Final = 0
_TRIPPED: Final = 1
_STOPPED: Final = 2


def _agility(ref: Referee, melee: Melee, me: Fighter, foe: Fighter) -> Score:
    skill = me.best_skill(_SKILLS)
    by_dx = skilled(ref, melee, EVADING, me, NO_SKILL, LEGS)
    if skill is NO_SKILL:
        return by_dx
    if skill.level > foe.best_skill(_SKILLS).level:
        by_dx.add(2, "higher skill, using DX")
    by_skill = skilled(ref, melee, EVADING, me, skill, LEGS)
    if me.sheet.dx > foe.sheet.dx:
        by_skill.add(2, "higher DX, using skill")
    return better(by_skill, by_dx)


def _evasion(ref: Referee, melee: Melee, me: Fighter, foe: Fighter, trip: bool) -> Score:
    score = add_traits(_agility(ref, melee, me, foe), me, "evade")
    posture = posture_to_foes(foe)
    if posture.upright:
        score.add(-5, "the foe is upright")
    elif posture.lying:
        score.add(5, "the foe is lying down")
    elif posture is CRAWLING:
        score.add(2, "the foe is crawling")
    else:
        score.add(-2, "the foe is kneeling or sitting")
    if trip:
        score.add(-3, "being tripped")
    if me.flank is Arc.SIDE:
        score.add(2, "came in from the side")
    elif me.flank is Arc.REAR:
        score.add(4, "came in from behind")
    return score


def _ways_to_oppose(melee: Melee, foe: Fighter) -> tuple[str, ...]:
    if not foe.resists or foe.has(REELING) or foe.has(UNAWARE) or is_pinned(melee, foe):
        return _LET
    return _UNHANDED if foe.has(HAS_REACTED) or not free_grip(melee, foe) else _ALL


def far_side(melee: Melee, me: Fighter, place: Hex, heading: int) -> int:
    """A direction that leaves the hex by the foe's half, or -1."""
    for hexsides in FAN:
        way = turned(heading, hexsides)
        if is_passable(melee, me, neighbour(place, way)):
            return way
    return -1


def _meet(ref: Referee, melee: Melee, me: Fighter, foe: Fighter) -> int:
    """Try to get past one foe. Returns `_CLEAR`, `_TRIPPED` or `_STOPPED`."""
    if not can_touch(foe, me):
        return _CLEAR
    choice = Situation(melee, foe, me).decide(ref, OPPOSE, _ways_to_oppose(melee, foe))
    if choice == "let":
        return _CLEAR
    if choice == "grab":
        foe.gain(HAS_REACTED)
        score = grab_score(ref, melee, GRAPPLE_ROLL, foe, me)
        add_extra_arms(score, free_grip(melee, foe))
        score.add(-3, "in passing", "evading")
        if lays_hands(ref, melee, score, foe, me):
            seize(ref, melee, foe, me, free_grip(melee, foe), TORSO)
            return _STOPPED
    mine = _evasion(ref, melee, me, foe, choice == "trip")
    result = quick_contest(ref, mine, _agility(ref, melee, foe, me))
    if choice == "trip":
        return _TRIPPED if result == LOST else _CLEAR
    if result == WON:
        return _CLEAR
    ref.report(events.STOPPED, me, foe)
    return _STOPPED


def slip_past(ref: Referee, melee: Melee, me: Fighter, foe: Fighter) -> bool:
    """Try to leave the foe's hex by the foe's half. Every foe in the hex may oppose."""
    way = far_side(melee, me, me.at, opposite(me.half))
    ref.report(events.DARTS, me, foe)
    if way < 0:
        ref.report(events.NO_ROOM_BEYOND, me)
        return False
    worst = _meet(ref, melee, me, foe)
    if worst != _STOPPED:
        for other in melee.foes_in(me.at, me):
            if other is not foe and hold_on(melee, other, me) is None:
                worst = max(worst, _meet(ref, melee, me, other))
    if worst == _STOPPED:
        return False
    me.facing = way
    melee.moved += 1
    ref.report(events.GETS_PAST, me, foe)
    step(ref, melee, me, way)
    if worst == _TRIPPED:
        ref.report(events.TRIPPED, me)
        if not roll_for_balance(ref, melee, me, -4):
            roll_to_stay_up(ref, melee, me, -4)
    return True


def run_for(ref: Referee, melee: Melee, me: Fighter, goal: Hex, budget: int) -> None:
    """Once past his foe, a fighter who named a goal spends his remaining movement on it."""
    if goal != NOWHERE and not me.has(OFF_BALANCE) and is_passable(melee, me, goal):
        route = find_route(melee, me, goal, budget)
        me.facing = route.facing
        melee.moved += route.hexes
        advance(ref, melee, me, route.way, route.end, route.heading)


def evasion_refusal(melee: Melee, me: Fighter, foe: Fighter) -> str | None:
    return HELD if hold_on(melee, foe, me) is not None else leaving_refusal(melee, me)


def evading_too_refusal(melee: Melee, me: Fighter, foe: Fighter, action: Action) -> str | None:
    """Why an attack cannot include an evasion, which needs one more hex of movement."""
    if (stuck := evasion_refusal(melee, me, foe)) is not None:
        return stuck
    if distance(me.at, foe.at) + 1 > steps_allowed(melee, me, action):
        return "{me} cannot move far enough to get past {foe}. Start next to {foe}, and go all-out."
    heading = opposite(me.half) if me.at == foe.at else bearing(me.at, foe.at, me.facing)
    return NO_ROOM if far_side(melee, me, foe.at, heading) < 0 else None


class Evade(Verb):
    """Get past a foe and, if the action names a place, run on toward it."""

    name = "evade"
    group = "movement"
    rule = "evading"
    aim = "gets past"
    takes: tuple[str, ...] = ("place",)
    attack = False
    moves = True

    def refusal(self, melee: Melee, me: Fighter, foe: Fighter, action: Action) -> str | None:
        if (stuck := evasion_refusal(melee, me, foe)) is not None:
            return stuck
        heading = opposite(me.half)
        if me.at != foe.at:
            refusal = charge_refusal(melee, me, foe)
            if refusal is not None:
                return refusal
            route = charge(melee, me, foe)
            stride = melee.settings.stances[me.stance.index].stride
            if route.cost + stride > allowance(melee, me) or me.posture.lying:
                return "{me} does not have the movement to get out of {foe}'s hex again."
            heading = route.heading
        elif melee.step_taken:
            return "{me}'s movement has ended in this hex for the turn."
        return NO_ROOM if far_side(melee, me, foe.at, heading) < 0 else None

    def perform(
        self, ref: Referee, melee: Melee, me: Fighter, foe: Fighter, action: Action
    ) -> bool:
        budget = allowance(melee, me) - melee.settings.stances[me.stance.index].stride
        if me.at != foe.at:
            route = charge(melee, me, foe)
            budget -= route.cost
            run_in(ref, melee, me, foe, route)
        if not slip_past(ref, melee, me, foe):
            melee.moved = 0  # a fighter who is stopped is no longer running
            return False
        run_for(ref, melee, me, action.to, budget)
        return True


@final
class StepPast(Evade):
    """Evade as the movement before an attack. Being stopped or tripped ends the turn."""

    name = "step past"
    takes: tuple[str, ...] = ()
    manners: tuple[int, ...] = (ALL_OUT,)

    def refusal(self, melee: Melee, me: Fighter, foe: Fighter, action: Action) -> str | None:
        if me.at != foe.at and not action.has(ALL_OUT):
            return "A step gets past {foe} only if it starts in {foe}'s hex. Evade, or go all-out."
        return evading_too_refusal(melee, me, foe, action) or grip_refusal(melee, me, foe, action)

    def perform(
        self, ref: Referee, melee: Melee, me: Fighter, foe: Fighter, action: Action
    ) -> bool:
        if me.at != foe.at:
            close_in(ref, melee, me, foe, foe.at)
        past = slip_past(ref, melee, me, foe)
        melee.stepped = True
        melee.goes_on = past and not me.has(OFF_BALANCE)
        return past


EVADE_FOE: Final = Evade()
STEP_PAST: Final[StepPast] = StepPast()
