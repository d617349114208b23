"""What a fighter may learn in practice for one fight: to do more, or less, of one kind of thing.

The search knows the rules but only a sketch of the fight, so it can misjudge a whole kind of
action. The lab tries each lesson in whole fights, and keeps those that prove themselves.
"""

from math import inf
from typing import Final

from tussle.close_combat.engine.grappling.breaking_free import BREAK_FREE
from tussle.close_combat.engine.grappling.grapples import CLINCH_UP, GRAPPLE
from tussle.close_combat.engine.grappling.ground import LIE_PRONE
from tussle.close_combat.engine.grappling.neck import STRANGLE
from tussle.close_combat.engine.grappling.pins import PIN
from tussle.close_combat.engine.grappling.takedowns import TAKEDOWN
from tussle.close_combat.engine.grappling.weapon_grabs import GRAB_ARM
from tussle.close_combat.engine.manoeuvres.idling import DEFEND
from tussle.close_combat.engine.manoeuvres.moving import STEP
from tussle.close_combat.engine.manoeuvres.readying import DRAW, DROP
from tussle.close_combat.engine.state.action import (
    ANY_ALL_OUT,
    CLINCH,
    STEP_IN,
    STEP_OUT,
    TWICE,
    Action,
)
from tussle.close_combat.engine.state.body import NECK, TORSO, VITALS
from tussle.close_combat.engine.state.fighter import Fighter
from tussle.close_combat.engine.state.hexes import distance
from tussle.close_combat.engine.state.melee import Melee
from tussle.close_combat.engine.striking.attacks import KICK
from tussle.close_combat.engine.tactics.weighing import facts
from tussle.close_combat.engine.tactics.weighing.leanings import (
    is_animal,
    is_mindless,
    is_wrestling,
    leaning_of,
)
from tussle.close_combat.engine.tactics.weighing.positions import Position
from tussle.close_combat.engine.tactics.weighing.sketches import AHEAD
from tussle.close_combat.engine.verbs import is_legal
from tussle.core.plans import Lesson

LESSONS: Final[list[Lesson]] = []


def _lesson(words: str, opposite: int = 0) -> int:
    bit = 1 << len(LESSONS)
    for other in LESSONS:
        other.opposite |= bit if other.bit & opposite else 0
    LESSONS.append(Lesson(bit, words, opposite))
    return bit


GO_ALL_OUT: Final = _lesson("attack all-out")
KEEP_GUARD: Final = _lesson("avoid all-out attacks", GO_ALL_OUT)
STRIKE_TWICE: Final = _lesson("make double attacks", GO_ALL_OUT | KEEP_GUARD)
AT_THE_BODY: Final = _lesson("strike at the body")
AT_THE_VITALS: Final = _lesson("strike at the vitals", AT_THE_BODY)
KICK_OUT: Final = _lesson("kick", STRIKE_TWICE | AT_THE_VITALS)
WRESTLE: Final = _lesson("wrestle")
BARE_HANDS: Final = _lesson("drop the weapon and wrestle", WRESTLE)
GRAB_THE_ARM: Final = _lesson("grab for the weapon arm", WRESTLE)
TAKE_DOWN: Final = _lesson("go for the takedown", WRESTLE | GRAB_THE_ARM)
THROTTLE: Final = _lesson("go for the throat", WRESTLE | GRAB_THE_ARM | TAKE_DOWN)
ANY_WRESTLING: Final = WRESTLE | TAKE_DOWN | THROTTLE | BARE_HANDS | GRAB_THE_ARM
SLAM: Final = _lesson("slam and tackle")
KEEP_TO_BLOWS: Final = _lesson("keep to blows", ANY_WRESTLING | SLAM)
GET_LOOSE: Final = _lesson("break free at once")
FIGHT_ON: Final = _lesson("fight on while held", GET_LOOSE)
CHANGE_WEAPONS: Final = _lesson("change weapons early")
KEEP_WEAPONS: Final = _lesson("drop no weapon", CHANGE_WEAPONS | BARE_HANDS)
STEP_CLEAR: Final = _lesson("step out of close combat")
STAY_CLOSE: Final = _lesson("stay in close combat", STEP_CLEAR)
WAIT_FOR_HIM: Final = _lesson("let the foe come")
PRESS_ON: Final = _lesson("press the attack", WAIT_FOR_HIM)
GIVE_GROUND: Final = _lesson("keep giving ground", PRESS_ON)
RUN_AND_SHOOT: Final = _lesson("run and shoot", WAIT_FOR_HIM | PRESS_ON | CHANGE_WEAPONS)
HOLD_FIRE: Final = _lesson("shoot point-blank", CHANGE_WEAPONS | RUN_AND_SHOOT)
LIE_LOW: Final = _lesson("lie down under fire", RUN_AND_SHOOT)
STAND_FIRM: Final = _lesson("never retreat")
RETREAT_ALWAYS: Final = _lesson("always retreat", STAND_FIRM)
THINK_SHORT: Final = _lesson("play for a quick gain")
THINK_LONG: Final = _lesson("play a long game", THINK_SHORT)

# Each of these settles how he strikes.
_DRILLS: Final = STRIKE_TWICE | AT_THE_BODY | AT_THE_VITALS | KICK_OUT
_DEADLY: Final = _DRILLS | GO_ALL_OUT | CHANGE_WEAPONS | RUN_AND_SHOOT | HOLD_FIRE | THROTTLE
_TOO_CLEVER: Final = AT_THE_VITALS | GIVE_GROUND  # for an animal
_A_GRAB: Final = 2  # hexes, from which he can get a hold
_FAVOUR: Final = 0.6  # of the chance of winning an even fight


def lessons_of(melee: Melee, me: Fighter) -> int:
    """The mindless learn nothing, and one who would take a foe alive learns nothing deadly."""
    if not melee.lessons or is_mindless(me.sheet):
        return 0
    lessons = melee.lessons[me.index]
    if lessons & _TOO_CLEVER and is_animal(me.sheet):
        lessons &= ~_TOO_CLEVER
    if lessons & _DEADLY:
        for other in melee.fighters:
            if leaning_of(me.sheet, other.sheet).merciful:
                return lessons & ~_DEADLY
    return lessons


def favour(lessons: int, position: Position, action: Action, liking: float) -> float:
    """What the lessons add to an action's worth. None turns him from what his style likes."""
    me, verb, more, less = position.me, action.verb, 0, 0
    if verb.group == "slams":
        more, less = SLAM, KEEP_TO_BLOWS
    elif verb is CLINCH_UP or action.has(CLINCH):
        less = KEEP_TO_BLOWS  # a clinch only stalls, so no lesson favours it
    elif verb is GRAB_ARM:
        more, less = GRAB_THE_ARM, KEEP_TO_BLOWS
    elif verb is TAKEDOWN or verb is PIN:
        more, less = WRESTLE | BARE_HANDS | TAKE_DOWN, KEEP_TO_BLOWS
    elif verb is STRANGLE or (verb is GRAPPLE and action.location is NECK):
        more, less = THROTTLE | WRESTLE | BARE_HANDS, KEEP_TO_BLOWS
    elif is_wrestling(verb):
        more, less = 0 if verb.group == "grabs" else WRESTLE | BARE_HANDS, KEEP_TO_BLOWS
    elif verb is BREAK_FREE:
        more, less = GET_LOOSE, FIGHT_ON
    elif verb is DROP:
        swaps = len(me.model.stowed) > 0 and not position.amount(facts.AIM)
        more = CHANGE_WEAPONS if swaps else 0
        less = KEEP_WEAPONS | RUN_AND_SHOOT if me.archer else KEEP_WEAPONS
        less |= HOLD_FIRE if me.archer and not me.loading else 0
    elif verb is DRAW:
        if lessons & BARE_HANDS:
            return -inf
        more = 0 if me.armed else CHANGE_WEAPONS
    elif (verb is STEP and action.direction != AHEAD) or action.has(STEP_OUT):
        more, less = STEP_CLEAR, STAY_CLOSE
    elif verb is LIE_PRONE:
        more = LIE_LOW
    elif verb is DEFEND:
        less = PRESS_ON
    elif action.attack is not None:
        more = _DRILLS | GO_ALL_OUT if action.has(ANY_ALL_OUT) else _DRILLS
    if action.has(ANY_ALL_OUT):
        less |= KEEP_GUARD
    if lessons & less and liking <= 1:
        return -_FAVOUR
    return _FAVOUR if lessons & more else 0.0


def as_drilled(melee: Melee, me: Fighter, action: Action) -> Action:
    """An attack, aimed and made as his lessons have it, if the rules allow that."""
    lessons = lessons_of(melee, me)
    if lessons & BARE_HANDS and me.wielded and action.verb.attack:
        drop = Action(DROP).using(me.wielded[0].name)
        if distance(me.at, melee.fighters[action.target].at) <= _A_GRAB and is_legal(melee, drop):
            return drop
    if not lessons & _DRILLS or action.attack is None:
        return action
    kicks = lessons & KICK_OUT and action.attack.weapon is None and not action.attack.bestial
    drilled = Action(KICK, action.target) if kicks else action.copy()
    drilled.location = VITALS if lessons & AT_THE_VITALS else TORSO
    if lessons & STRIKE_TWICE and action.attack.missile is None:
        drilled.deceiving(0).manner = action.manner & (STEP_IN | STEP_OUT) | TWICE
    return drilled if is_legal(melee, drilled) else action
