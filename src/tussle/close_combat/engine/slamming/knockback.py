"""Where the fighters end up after a slam."""

from typing import Final, final

from tussle.close_combat.engine.grappling.grapples import seize
from tussle.close_combat.engine.mechanics.contests import strength
from tussle.close_combat.engine.mechanics.falling import roll_for_balance
from tussle.close_combat.engine.mechanics.movement.pushing import (
    is_anchored,
    knock_back,
    knock_pair_back,
    shove,
)
from tussle.close_combat.engine.mechanics.movement.relocating import (
    set_posture,
    walk,
)
from tussle.close_combat.engine.mechanics.movement.routes import POINT, allowance
from tussle.close_combat.engine.mechanics.rolls import TIED, WON, QuickContest, success_roll
from tussle.close_combat.engine.slamming.collisions import Collision
from tussle.close_combat.engine.slamming.trampling import run_on, run_over
from tussle.close_combat.engine.state import events
from tussle.close_combat.engine.state.body import KNEELING, TORSO
from tussle.close_combat.engine.state.conditions import STUNNED
from tussle.close_combat.engine.state.fighter import Fighter
from tussle.close_combat.engine.state.hands import free_grip
from tussle.close_combat.engine.state.hexes import distance, neighbour, opposite, turned
from tussle.close_combat.engine.state.holds import get_on_top
from tussle.close_combat.engine.state.melee import Melee, Sequel, Situation
from tussle.close_combat.engine.state.sheet import Sheet
from tussle.core.referee import Decision, Referee, whether_to
from tussle.core.scores import Score

KNOCKBACK: Final = success_roll("for knockback", "knockback", "contest")
BOUNCE: Final = Decision(
    "bounce", "Does {who} bounce back, or fall in front of the foe?", "knockback"
)
WHICH_WAY: Final = Decision("way", "Which way does {who} have the foe fall?", "knockback")
LAND_ON: Final = whether_to("land", "go down on top of the foe", "knockback")
BRUSH: Final = whether_to("brush", "brush the foe aside and keep going", "trampling")

# Each case reads only the margins that it uses, which keeps the odds to few branches.
_NO_MARGIN: Final = QuickContest()
_SLAMMERS_MARGIN: Final = QuickContest(per=3)
_EITHER_MARGIN: Final = QuickContest(per=3, both_ways=True)
_BOUNCES: Final[tuple[str, ...]] = ("back", "front")
_WAYS: Final[tuple[str, ...]] = ("ahead", "left", "right")
_SPOTS: Final[tuple[str, ...]] = ("here", "left", "right")


@final
class Knockback(Sequel):
    """The knockback after a slam. There is a function for each way that the two can have fallen."""

    def __init__(self, collision: Collision, slammer_fell: bool, foe_fell: bool) -> None:
        self._collision: Final = collision
        self._slammer_fell: Final = slammer_fell
        self._foe_fell: Final = foe_fell

    def key(self) -> tuple[object, ...]:
        return self._collision.key(), self._slammer_fell, self._foe_fell

    def run(self, ref: Referee, melee: Melee) -> None:
        slam = self._collision
        me, foe = melee.fighters[slam.me.index], melee.fighters[slam.foe.index]
        # The other's aura may have felled either of them since they rolled to stay up.
        i_fell = self._slammer_fell or me.posture.lying
        foe_fell = self._foe_fell or foe.posture.lying
        if foe_fell and (i_fell or slam.held):
            _both_fall(ref, melee, me, foe, slam)
        elif foe_fell:
            _foe_falls(ref, melee, me, foe, slam)
        elif i_fell and not slam.held:
            _slammer_falls(ref, melee, me, foe, slam)
        elif not slam.held:
            _neither_falls(ref, melee, me, foe, slam)
        foe.yards_run = 0
        if me.at == foe.at or not me.posture.upright:
            melee.moved = 0  # the slammer is no longer running


def _contest(
    ref: Referee, melee: Melee, me: Fighter, foe: Fighter, slam: Collision, reading: QuickContest
) -> tuple[Fighter | None, int]:
    """The winner of the contest of ST, if any, and 1 hex for each 3 points of his margin."""
    mine, theirs = _force(ref, melee, me, slam), _force(ref, melee, foe, slam)
    result = ref.contest(mine, theirs, reading)
    return (None, 0) if result == TIED else (me if result > TIED else foe, abs(result) - WON)


def _force(ref: Referee, melee: Melee, fighter: Fighter, slam: Collision) -> Score:
    score = slam.add_rows(strength(ref, KNOCKBACK, fighter), fighter)
    if fighter.has(STUNNED):
        score.add(melee.settings.stunned, "stunned", "injury")
    return score


def _how_far(melee: Melee, won: int, slam: Collision) -> int:
    """All the hexes that were won, unless a switch caps them at half the slam's yards a second."""
    return min(won, slam.yards_a_second // 2) if melee.settings.knockback_cap else won


def can_brush_aside(me: Sheet, foe: Sheet) -> bool:
    return me.mass >= 3 * foe.mass


def _neither_falls(ref: Referee, melee: Melee, me: Fighter, foe: Fighter, slam: Collision) -> None:
    """They stop in close combat, unless the slammer is large enough to brush the foe aside."""
    ref.report(events.BOTH_STAY_UP)
    if not can_brush_aside(me.sheet, foe.sheet) or is_anchored(ref, melee, foe):
        return
    if Situation(melee, me, foe).agrees(ref, BRUSH):
        knock_back(ref, melee, foe, turned(slam.heading, 1), 1)
        run_on(ref, melee, me, foe)


def _slammer_falls(ref: Referee, melee: Melee, me: Fighter, foe: Fighter, slam: Collision) -> None:
    """The slammer bounces back a hex. If he wins, he may instead fall in front of the foe."""
    winner, _ = _contest(ref, melee, me, foe, slam, _NO_MARGIN)
    back = opposite(slam.heading)
    if winner is None or melee.settings.is_wall(neighbour(me.at, back)):
        return
    if is_anchored(ref, melee, me):
        return
    bounces = winner is foe or Situation(melee, me, foe).decide(ref, BOUNCE, _BOUNCES) == "back"
    shove(ref, melee, me, neighbour(me.at, back), back)
    set_posture(ref, melee, me, me.posture, back if bounces else slam.heading)
    ref.report(events.BOUNCES_OFF if bounces else events.FALLS_SHORT, me, foe)


def _both_fall(ref: Referee, melee: Melee, me: Fighter, foe: Fighter, slam: Collision) -> None:
    """Both slide the way that the winner was going. The winner lands on or beside the loser."""
    reading = _EITHER_MARGIN if slam.foe_ran else _SLAMMERS_MARGIN
    winner, won = _contest(ref, melee, me, foe, slam, reading)
    if winner is None:
        return
    loser = foe if winner is me else me
    choosing = Situation(melee, winner, loser)
    direction = slam.heading if winner is me else slam.foe_heading
    stood_still = winner is foe and not slam.foe_ran
    if not stood_still and (hexes := _how_far(melee, won, slam)):
        knock_pair_back(ref, melee, winner, loser, direction, hexes)
    if not winner.active:
        return
    if choosing.agrees(ref, LAND_ON):
        get_on_top(winner, loser)
        ref.report(events.LANDS_ON, winner, loser)
    elif not slam.held and not stood_still:
        beside = neighbour(loser.at, opposite(direction))
        if not melee.settings.is_wall(beside) and not is_anchored(ref, melee, winner):
            shove(ref, melee, winner, beside, opposite(direction))


def _foe_falls(ref: Referee, melee: Melee, me: Fighter, foe: Fighter, slam: Collision) -> None:
    winner, won = _contest(ref, melee, me, foe, slam, _SLAMMERS_MARGIN)
    if winner is me:
        _bowl_over(ref, melee, me, foe, slam, won)
    elif winner is foe:
        _blunder_through(ref, melee, me, foe, slam)
    elif slam.tackle:
        _drops_on(ref, melee, me, foe, slam.heading)


def _bowl_over(
    ref: Referee, melee: Melee, me: Fighter, foe: Fighter, slam: Collision, won: int
) -> None:
    """The slammer knocks the foe ahead or aside, then drops on him and grapples, or runs on."""
    choosing = Situation(melee, me, foe)
    direction = slam.heading
    hexes = _how_far(melee, won, slam)
    if hexes and not is_anchored(ref, melee, foe):
        direction = _veer(direction, choosing.decide(ref, WHICH_WAY, _WAYS))
        knock_back(ref, melee, foe, direction, hexes)
    if _drops_on(ref, melee, me, foe, direction):
        seize(ref, melee, me, foe, free_grip(melee, me), TORSO)
        return
    gap = distance(me.at, foe.at)
    if direction == slam.heading and gap <= max(0, allowance(melee, me) // POINT):
        melee.moved += gap
        walk(ref, melee, me, foe.at, direction)
        run_over(ref, melee, me, foe)
    run_on(ref, melee, me, foe)


def _blunder_through(
    ref: Referee, melee: Melee, me: Fighter, foe: Fighter, slam: Collision
) -> None:
    """The foe falls where he is or to one side. The slammer keeps going, and may stumble."""
    if not is_anchored(ref, melee, foe):
        way = Situation(melee, me, foe).decide(ref, WHICH_WAY, _SPOTS)
        if way != "here":
            knock_back(ref, melee, foe, _veer(slam.heading, way), 1)
    if not (slam.tackle and _drops_on(ref, melee, me, foe, slam.heading)):
        run_on(ref, melee, me, foe)
        if me.active:
            roll_for_balance(ref, melee, me)


def _drops_on(ref: Referee, melee: Melee, me: Fighter, foe: Fighter, direction: int) -> bool:
    if not Situation(melee, me, foe).agrees(ref, LAND_ON):
        return False
    walk(ref, melee, me, foe.at, direction)
    set_posture(ref, melee, me, KNEELING)
    get_on_top(me, foe)
    ref.report(events.LANDS_ON, me, foe)
    return True


def _veer(heading: int, way: str) -> int:
    return turned(heading, -1 if way == "left" else 1 if way == "right" else 0)
