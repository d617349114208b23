"""Whether a fighter goes at his nearest foe, stays where he is, or gives ground."""

from typing import Final

from mypy_extensions import i64

from tussle.close_combat.engine.manoeuvres.moving import STEP
from tussle.close_combat.engine.state.action import Action
from tussle.close_combat.engine.state.conditions import (
    ALL_OUT_ATTACKING,
    BACKING_OFF,
    EDGING_IN,
    HAS_BROKEN_FREE,
    WAITING,
)
from tussle.close_combat.engine.state.fighter import Fighter
from tussle.close_combat.engine.state.hexes import bearing
from tussle.close_combat.engine.state.holds import is_pinned
from tussle.close_combat.engine.state.melee import Melee
from tussle.close_combat.engine.tactics.caution import (
    gains_by_range,
    is_free_to_choose,
    is_hard_pressed,
    is_wary,
    watch,
    will_come,
)
from tussle.close_combat.engine.tactics.chooser import Chooser
from tussle.close_combat.engine.tactics.running import run_from, stand_guard
from tussle.close_combat.engine.tactics.shooting import give_ground
from tussle.close_combat.engine.tactics.targets import NEAR, legal
from tussle.close_combat.engine.tactics.weighing.figures import Figure
from tussle.close_combat.engine.tactics.weighing.lessons import (
    ANY_WRESTLING,
    GIVE_GROUND,
    KEEP_TO_BLOWS,
    PRESS_ON,
    RUN_AND_SHOOT,
    THINK_SHORT,
    WAIT_FOR_HIM,
    lessons_of,
)
from tussle.core.referee import Referee

_PATIENCE: Final = 4  # the turns that he waits, on average, for a foe who is waiting too
_GRABS: Final = 3  # the holds that he loses, on average, before he tries a blow
_TOO_NEAR_TO_SHOOT: Final = 3
_BACKS_AWAY_FROM: Final = 20  # hexes, for a shooter whom a foe is running at


def lessons_now(
    ref: Referee, melee: Melee, me: Fighter, foe: Fighter, gap: i64, standoff: i64, crowd: bool
) -> int:
    """His lessons, as far as his patience lasts.

    He tires of grabbing a foe who keeps breaking free, and of waiting for one who waits too.
    Once a limb is crippled there is a new fight to learn, and a short look ahead serves as well.
    """
    lessons = lessons_of(melee, me)
    if (me.crippled or foe.crippled) and not crowd:
        lessons |= THINK_SHORT
    if foe.has(HAS_BROKEN_FREE) and not lessons & ANY_WRESTLING and ref.toss(_GRABS) == 0:
        lessons |= KEEP_TO_BLOWS
    if not lessons & WAIT_FOR_HIM or not foe.has(WAITING) or foe.has(BACKING_OFF):
        return lessons
    if standoff:
        if not foe.has(EDGING_IN):
            lessons &= ~GIVE_GROUND  # or he would step up and back for ever
        return lessons if gap > standoff else lessons & ~WAIT_FOR_HIM
    if foe.has(EDGING_IN) or ref.toss(_PATIENCE):
        return lessons
    return lessons & ~(WAIT_FOR_HIM | GIVE_GROUND)


def face_a_wait(
    ref: Referee, melee: Melee, me: Fighter, foe: Fighter, to_go: i64, stays: bool
) -> Action | None:
    """Whoever takes the last step into a Wait loses the first blow, so a toss says who does.

    One fighter edges up until a step parts them, which is `to_go` hexes on. The other then goes
    in, or waits and makes him.
    """
    if melee.free_actions or not is_free_to_choose(melee, me):
        return None
    if foe.has(EDGING_IN):
        return watch(melee, me, foe) if not to_go and ref.toss(2) else None
    if to_go > 0 and stays and not foe.has(BACKING_OFF):
        return legal(melee, Action(STEP).heading(bearing(me.at, foe.at, me.facing)))
    return None


def stays_put(
    chooser: Chooser, me: Fighter, mine: Figure, foe: Fighter, gap: i64, lessons: int
) -> bool:
    """He will not leave his place to attack."""
    if me.sheet.orders.holds_ground or me.sheet.orders.keeps_distance:
        return True
    if lessons & RUN_AND_SHOOT and mine.archer:
        return True
    if not lessons & WAIT_FOR_HIM or foe.has(ALL_OUT_ATTACKING):
        return False
    return will_come(chooser, me, foe, gap)


def keep_off(
    chooser: Chooser, melee: Melee, me: Fighter, mine: Figure, foe: Fighter, gap: i64, lessons: int
) -> Action | None:
    """A step back, a run or a Wait, if he would rather not go at the foe."""
    orders = me.sheet.orders
    if orders.holds_ground:
        return None
    if orders.keeps_distance:
        return _keep_away(chooser, melee, me, mine, foe, gap, True)
    if is_wary(chooser, melee, me, foe, gap):
        return watch(melee, me, foe) or stand_guard(melee)
    if _steps_back(chooser, melee, me, mine, foe, gap, lessons):
        if (back := give_ground(melee, me, foe)) is not None:
            return back
    if lessons & WAIT_FOR_HIM or not mine.archer:
        return None
    return _keep_away(chooser, melee, me, mine, foe, gap, lessons & RUN_AND_SHOOT != 0)


def _steps_back(
    chooser: Chooser, melee: Melee, me: Fighter, mine: Figure, foe: Fighter, gap: i64, lessons: int
) -> bool:
    if lessons & PRESS_ON or melee.step_taken:
        return False
    if lessons & GIVE_GROUND:
        if mine.archer or (me.posture.upright and will_come(chooser, me, foe, gap)):
            return True
    return gap <= NEAR and len(melee.fighters) > 2 and is_hard_pressed(chooser, melee, me)


def _keep_away(
    chooser: Chooser, melee: Melee, me: Fighter, mine: Figure, foe: Fighter, gap: i64, runs: bool
) -> Action | None:
    """A shooter steps back from hand weapons, or for a better range."""
    if melee.step_taken or is_pinned(melee, foe):
        return None
    theirs = chooser.figure(foe)
    if runs:
        danger = theirs.reach + 1 + (0 if mine.shoots else foe.move)
        loaded = mine.shoots and not mine.loading
        if gap <= danger and not loaded and (run := run_from(melee, me, foe)) is not None:
            return run
        backs_off = gap <= danger + foe.move
    elif theirs.shoots:
        backs_off = theirs.archer and gains_by_range(chooser, melee, me, foe, gap)
    else:
        is_coming = not chooser.crowd and foe.yards_run > 0 and gap <= _BACKS_AWAY_FROM
        backs_off = gap <= _TOO_NEAR_TO_SHOOT or is_coming
    return give_ground(melee, me, foe) if backs_off else None
