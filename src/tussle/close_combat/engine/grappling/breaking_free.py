"""Struggling against a hold, and getting out of it."""

from typing import Final, final

from tussle.close_combat.engine.grappling.evading import run_for, slip_past
from tussle.close_combat.engine.mechanics.contests import (
    GRAPPLING,
    add_traits,
    reckoner,
    resisting,
    struggle,
)
from tussle.close_combat.engine.mechanics.gripping import forget_holds
from tussle.close_combat.engine.mechanics.movement.advancing import press_on
from tussle.close_combat.engine.mechanics.movement.leaving import is_held_fast, is_pinning
from tussle.close_combat.engine.mechanics.movement.routes import allowance
from tussle.close_combat.engine.mechanics.rolls import WON, success_roll
from tussle.close_combat.engine.mechanics.teams import GroundContest
from tussle.close_combat.engine.mechanics.wounding.blades import cut_hand
from tussle.close_combat.engine.state import events
from tussle.close_combat.engine.state.action import EVADE, Action, Verb
from tussle.close_combat.engine.state.body import STANDING
from tussle.close_combat.engine.state.conditions import HAS_BROKEN_FREE
from tussle.close_combat.engine.state.fighter import NOBODY, Fighter
from tussle.close_combat.engine.state.hands import empty_hands, hands_holding
from tussle.close_combat.engine.state.hexes import (
    AROUND,
    DIRECTIONS,
    NOWHERE,
    Arc,
    neighbour,
    turned,
)
from tussle.close_combat.engine.state.holds import (
    held_foe,
    hold_on,
    holder_of,
    is_pinned,
    needed,
    pin_on,
    pinners_of,
)
from tussle.close_combat.engine.state.melee import Hold, Melee, Situation
from tussle.core.referee import Decision, Referee
from tussle.core.scores import Roll, Score

BREAKING_FREE: Final = success_roll("in the struggle to break free", "break-free", "contest")
GET_AWAY: Final = Decision(
    "away", "Where does {who} move to, now that the hold is broken?", "break-free"
)
TOO_SOON: Final = "{me} is pinned, and must wait before trying again. Pass."


def add_pin(score: Score, melee: Melee, pinner: Fighter, foe: Fighter, times: int = 1) -> None:
    if hands_holding(melee, pinner, foe) == 2:
        score.add(6 * times, "pinning with both hands", "break-free")
    else:
        score.add(3 * times, "pinning with one hand", "break-free")


@final
class Holding(GroundContest):
    """The holders' side of a struggle: one holder, or all the pinners as a team."""

    times = 1  # multiplies the rows for the hold

    def alone(self, ref: Referee, member: Fighter) -> Score:
        score = super().alone(ref, member)
        hold = hold_on(self.melee, member, self.foe)
        if hold is not None:
            _add_hold(score, self.melee, hold, self.times)
        return score

    def against(self, ref: Referee, member: Fighter) -> Score:
        score = super().against(ref, member)
        if self.roll is BREAKING_FREE:
            add_traits(score, self.foe, "break free")
        hold = hold_on(self.melee, member, self.foe)
        if hold is not None:
            score.add(-hold.attempts, "earlier tries", "break-free")
        return score

    def arms_against(self, member: Fighter) -> int:
        """Only free arms help in an escape."""
        if self.roll is BREAKING_FREE:
            return empty_hands(self.melee, self.foe)
        return super().arms_against(member)

    def lead(self, leader: Fighter) -> int:
        """How far the team's score is ahead. In this contest it is the team that resists."""
        ref = reckoner(self.melee)
        theirs = resisting(self.melee, self.helped(ref, leader), leader, self.foe)
        return theirs.value - self.against(ref, leader).value


def holding(melee: Melee, roll: Roll, me: Fighter, foe: Fighter, skills: int, dx: bool) -> Holding:
    team = [foe] if pin_on(melee, foe, me) is None else pinners_of(melee, me)
    return Holding(melee, team, me, roll, skills, dx)


def wrestle(
    ref: Referee,
    melee: Melee,
    roll: Roll,
    me: Fighter,
    foe: Fighter,
    skills: int,
    dx: bool,
    times: int = 1,
) -> int:
    """Roll a contest against a foe who may have a hold. Each try makes the next one harder."""
    contest = holding(melee, roll, me, foe, skills, dx)
    contest.times = times
    holder = contest.leader()
    theirs, mine = contest.helped(ref, holder), contest.against(ref, holder)
    for member in contest.team:
        hold = hold_on(melee, member, me)
        if hold is not None:
            hold.attempts += 1
            if hold.pin:
                hold.unresisted = False
                me.pin_wait = melee.settings.pin_interval
    return struggle(ref, melee, me, mine, holder, theirs)


def _add_hold(score: Score, melee: Melee, hold: Hold, times: int) -> None:
    if hold.pin:
        add_pin(score, melee, hold.by, hold.on, times)
    if hold.side is Arc.REAR:
        score.add(2 * times, "holding from behind", "break-free")
    if any(each.lock and each.by is hold.by and each.on is hold.on for each in melee.holds):
        score.add(4, "joint lock", "joint-lock")


def throw_off(ref: Referee, melee: Melee, me: Fighter, foe: Fighter) -> None:
    """End the foe's holds on the fighter. If the foe is pinning, end every pinner's holds."""
    for holder in [foe] if pin_on(melee, foe, me) is None else pinners_of(melee, me):
        forget_holds(melee, holder, me)
        if holder.on_top_of == me.index:
            holder.on_top_of = NOBODY
        ref.report(events.BREAKS_FREE, me, holder)


def _get_away(ref: Referee, melee: Melee, me: Fighter, foe: Fighter) -> None:
    """A fighter who has broken free may move one hex in any direction, even lying down."""
    ways = ["stay"]
    for hexsides in AROUND:
        way = turned(me.half, hexsides)
        if melee.is_clear(neighbour(me.at, way)):
            ways.append(DIRECTIONS[way])
    choice = Situation(melee, me, foe).decide(ref, GET_AWAY, tuple(ways))
    if choice != "stay":
        way = DIRECTIONS.index(choice)
        ref.report(events.GETS_CLEAR, me)
        press_on(ref, melee, me, way)


class GroundStruggle(Verb):
    group = "ground"
    while_pinned = True

    def usual_target(self, melee: Melee, me: Fighter) -> Fighter | None:
        return holder_of(melee, me) or held_foe(melee, me)


@final
class BreakFree(GroundStruggle):
    name = "break free"
    aliases: tuple[str, ...] = ("break free from", "break free of", "break pin")
    preposition = "from"
    rule = "break-free"
    aim = "gets free"
    takes: tuple[str, ...] = ("place",)
    manners: tuple[int, ...] = (EVADE,)

    def refusal(self, melee: Melee, me: Fighter, foe: Fighter, action: Action) -> str | None:
        hold = hold_on(melee, foe, me)
        if hold is None:
            return "{foe} is not holding {me}."
        if is_pinned(melee, me) and not hold.pin:
            return "{me} must break the pin first."
        if action.has(EVADE) and me.posture is not STANDING:
            return "{me} must be standing to break free and evade."
        if action.to != NOWHERE and not action.has(EVADE):
            return "A fighter can run on only if he also evades. Say: break free and evade to 4,0."
        return TOO_SOON if me.pin_wait else None

    def perform(
        self, ref: Referee, melee: Melee, me: Fighter, foe: Fighter, action: Action
    ) -> bool:
        needed(hold_on(melee, foe, me))
        result = wrestle(ref, melee, BREAKING_FREE, me, foe, GRAPPLING, dx=False)
        for grip in melee.holds:
            if grip.by is foe and grip.on is me:
                cut_hand(ref, melee, grip)
        if result != WON:
            ref.report(events.FAILS_TO, me, foe, "break free of")
            return False
        throw_off(ref, melee, me, foe)
        me.gain(HAS_BROKEN_FREE)
        if is_held_fast(melee, me) or is_pinning(melee, me):
            return True
        if not action.has(EVADE):
            _get_away(ref, melee, me, foe)
        elif slip_past(ref, melee, me, foe):
            run_for(ref, melee, me, action.to, allowance(melee, me))
        return True


BREAK_FREE: Final = BreakFree()
