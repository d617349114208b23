"""Struggling against a hold, and getting out of it."""

from typing import Final, final

from tussle.close_combat.engine.grappling.evading import slip_past
from tussle.close_combat.engine.mechanics.blades import cut_hand
from tussle.close_combat.engine.mechanics.contests import GRAPPLING, leverage, struggle
from tussle.close_combat.engine.mechanics.relocating import relocate
from tussle.close_combat.engine.mechanics.rolls import WON, success_roll
from tussle.close_combat.engine.mechanics.teams import team_leverage
from tussle.close_combat.engine.state.action import EVADE, Action, Verb
from tussle.close_combat.engine.state.body import STANDING, WEAPON
from tussle.close_combat.engine.state.fighter import NOBODY, Fighter
from tussle.close_combat.engine.state.hexes import DIRECTIONS, FAN, Arc, neighbour, turned
from tussle.close_combat.engine.state.holds import (
    hands_holding,
    held_foe,
    hold_at,
    hold_on,
    holder_of,
    is_held,
    is_pinned,
    let_go,
    needed,
    pin_on,
    pinners_of,
)
from tussle.close_combat.engine.state.melee import Hold, Melee, Situation
from tussle.core.referee import Decision, Referee
from tussle.core.scores import Roll, Score

BREAKING_FREE: Final = success_roll("in the struggle to break free", "break-free", "contest")
GET_AWAY: Final = Decision("away", "Where does {who} move to, now that he is free?", "break-free")
TOO_SOON: Final = "{me} is pinned, and must wait before he can try again. Pass."


def add_pin(score: Score, melee: Melee, pinner: Fighter, foe: Fighter, times: int = 1) -> None:
    if hands_holding(melee, pinner, foe) == 2:
        score.add(6 * times, "pinning with both hands", "break-free")
    else:
        score.add(3 * times, "pinning with one hand", "break-free")


def writhe(
    ref: Referee,
    melee: Melee,
    roll: Roll,
    me: Fighter,
    foe: Fighter,
    skills: int,
    dx: bool,
    times: int = 1,
) -> int:
    """The contest against a foe who may be holding him. `times` multiplies the hold's rows."""
    holder = foe
    if pin_on(melee, foe, me) is not None and len(pinners_of(melee, me)) > 1:
        holder, theirs = team_leverage(ref, melee, roll, pinners_of(melee, me), me, skills, dx)
    else:
        theirs = leverage(ref, melee, roll, foe, me, skills, dx)
    mine = leverage(ref, melee, roll, me, holder, skills, dx)
    hold = hold_on(melee, holder, me)
    if hold is not None:
        _add_hold(theirs, melee, hold, times)
        mine.add(-hold.attempts, "earlier tries", "break-free")
        hold.attempts += 1
        if hold.pin:
            me.pin_wait = melee.settings.pin_interval
    return struggle(ref, melee, mine, holder, theirs)


def _add_hold(score: Score, melee: Melee, hold: Hold, times: int) -> None:
    if hold.pin:
        add_pin(score, melee, hold.by, hold.on, times)
    if hold.side is Arc.REAR:
        score.add(2 * times, "holding from behind", "break-free")
    if any(each.lock and each.by is hold.by and each.on is hold.on for each in melee.holds):
        score.add(4, "joint lock", "joint-lock")


def throw_off(ref: Referee, melee: Melee, me: Fighter, foe: Fighter) -> None:
    """A team pin is one struggle, so it all comes off together."""
    for holder in [foe] if pin_on(melee, foe, me) is None else pinners_of(melee, me):
        let_go(melee, holder, me)
        if holder.on_top_of == me.index:
            holder.on_top_of = NOBODY
    ref.tell("{} breaks free of {}.", me, foe)


def _get_away(ref: Referee, melee: Melee, me: Fighter, foe: Fighter) -> None:
    """He may move one hex at once, by his own side, even lying down."""
    ways = ["stay"]
    for hexsides in FAN:
        way = turned(me.half, hexsides)
        if melee.is_clear(neighbour(me.at, way)):
            ways.append(DIRECTIONS[way])
    choice = Situation(melee, me, foe).decide(ref, GET_AWAY, tuple(ways))
    if choice != "stay":
        way = DIRECTIONS.index(choice)
        relocate(melee, me, neighbour(me.at, way), way)
        ref.tell("{} gets clear.", me)


class Writhing(Verb):
    group = "ground"
    while_pinned = True

    def usual_target(self, melee: Melee, me: Fighter) -> Fighter | None:
        return holder_of(melee, me) or held_foe(melee, me)


@final
class BreakFree(Writhing):
    name = "break free"
    aliases: tuple[str, ...] = ("break free from", "break free of", "break pin")
    preposition = "from"
    rule = "break-free"
    aim = "gets free"
    manners: tuple[int, ...] = (EVADE,)

    def refusal(self, melee: Melee, me: Fighter, foe: Fighter, action: Action) -> str | None:
        hold = hold_on(melee, foe, me)
        if hold is None:
            return "{foe} is not holding {me}."
        if is_pinned(melee, me) and not hold.pin:
            return "{me} must break the pin first."
        if action.has(EVADE) and me.posture is not STANDING:
            return "{me} must be standing to break free and evade."
        return TOO_SOON if me.pin_wait else None

    def perform(
        self, ref: Referee, melee: Melee, me: Fighter, foe: Fighter, action: Action
    ) -> bool:
        needed(hold_on(melee, foe, me))
        result = writhe(ref, melee, BREAKING_FREE, me, foe, GRAPPLING, dx=False)
        grip = hold_at(melee, foe, me, WEAPON)
        if grip is not None:
            cut_hand(ref, melee, grip)
        if result != WON:
            ref.tell("{} cannot break the hold.", me)
            return False
        throw_off(ref, melee, me, foe)
        if is_held(melee, me):
            return True
        if action.has(EVADE):
            slip_past(ref, melee, me, foe)
        else:
            _get_away(ref, melee, me, foe)
        return True


BREAK_FREE: Final = BreakFree()
