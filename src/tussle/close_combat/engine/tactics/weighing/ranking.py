"""From the values of a fighter's options to his order of preference, which his style leans."""

from math import sqrt
from typing import Final, final

from mypy_extensions import mypyc_attr

from tussle.close_combat.engine.grappling.breaking_free import BREAK_FREE
from tussle.close_combat.engine.manoeuvres.moving import APPROACH, STEP
from tussle.close_combat.engine.manoeuvres.readying import DRAW, DROP, PUT_ON_KNUCKLES, READY
from tussle.close_combat.engine.slamming.knockback import can_brush_aside
from tussle.close_combat.engine.state.action import ANY_ALL_OUT, Action, Verb
from tussle.close_combat.engine.state.holds import is_nuisance
from tussle.close_combat.engine.state.sheet import Style
from tussle.close_combat.engine.striking.waiting import WAIT
from tussle.close_combat.engine.tactics.weighing import facts
from tussle.close_combat.engine.tactics.weighing.leanings import (
    is_animal,
    is_wrestling,
)
from tussle.close_combat.engine.tactics.weighing.lessons import favour
from tussle.close_combat.engine.tactics.weighing.positions import Option, Position, Ranking
from tussle.close_combat.engine.tactics.weighing.sketches import AHEAD

_RANKED: Final = 5  # actions, in case walls or other fighters bar the best
_A_STAND_IN: Final = 0.3  # of the gain from the best, for one of those
_A_CHASE: Final = 0.6  # what is left of the value of a walk up to a foe who will back off
_A_GAIN: Final = 1e-6
_IMPATIENCE: Final = 0.02  # what stalking must add to his chance, or he simply walks up
_EAGER_TO_DRAW: Final = 5.0
# Each of these is so much of the chance of winning an even fight, and less of an uneven one.
_DISTASTE: Final = 0.04  # times how far his liking for an action falls short of 1
_FEAR_OF_ALL_OUT: Final = 0.015
_DISDAIN: Final = 0.02  # for shaking off a mere nuisance, who would only take hold again
_URGE_TO_DRAW: Final = 0.2  # or he would put it off, as any turn seems as good for it
_RELISH: Final = 0.02  # for a slam, in one whose style it is
_RELISH_OF_THE_HEAVY: Final = 0.2  # for a charge, which a shove from the next hex is not


@final
@mypyc_attr(acyclic=True)
class _Preference:
    """An option with its value, and the gain from it as he sees that."""

    def __init__(self, option: Option, value: float, gain: float) -> None:
        self.option: Final = option
        self.value: Final = value
        self.gain: Final = gain


def ranked(
    position: Position,
    options: list[Option],
    values: list[float],
    idle: float,
    holds: float,
    lessons: int,
) -> Ranking:
    """`idle` is the value of doing nothing, and `holds` multiplies his liking for wrestling."""
    walk = idle
    for place, option in enumerate(options):
        if option.action.verb is APPROACH:
            walk = min(values[place], idle)
    if position.has(facts.ELUSIVE):
        walk *= _A_CHASE
    stake = _stake(walk)
    # A lesson must still tell where only a few actions keep him in the fight.
    in_doubt = max(stake, _stake(max(values)), _A_GAIN) if lessons and values else stake
    order: list[_Preference] = []
    for place, option in enumerate(options):
        verb = option.action.verb
        # Somebody must make the first move, so a charge need only do better than a walk.
        gain = values[place] - (
            walk if verb.attack or verb is APPROACH or stalks(option.action) else idle
        )
        if verb is APPROACH and position.has(facts.ELUSIVE):
            gain = 0.0
        elif verb is STEP and stalks(option.action):
            gain -= _IMPATIENCE
        liking = _liking(position, verb) * (holds if is_wrestling(verb) else 1.0)
        gain = gain * liking if gain > 0 else gain / liking
        gain += _inclination(position, option.action, liking) * stake
        gain += favour(lessons, position, option.action, liking) * in_doubt if lessons else 0.0
        if gain > _A_GAIN or _is_a_matter_of_course(position, option):
            _insert(order, _Preference(option, values[place], gain))
    actions = [
        each.option.action
        for each in order
        if each.gain >= order[0].gain * _A_STAND_IN or _is_a_matter_of_course(position, each.option)
    ]
    best = max(order[0].value, idle) if order else idle
    return Ranking(tuple(actions), best, (best - idle) / max(1 - idle, _A_GAIN))


def _stake(chance: float) -> float:
    """1 in an even fight, and less in an uneven one."""
    return 2 * sqrt(max(0.0, chance * (1 - chance)))


def _insert(order: list[_Preference], choice: _Preference) -> None:
    """Keep the best few in order. Of equals, the earlier comes first."""
    place = len(order)
    while place and choice.gain > order[place - 1].gain:
        place -= 1
    order.insert(place, choice)
    if len(order) > _RANKED:
        order.pop()


def stalks(action: Action) -> bool:
    return action.verb is WAIT or (action.verb is STEP and action.direction == AHEAD)


def _is_a_matter_of_course(position: Position, option: Option) -> bool:
    """He does it for want of better, even if to stand idle would be safer."""
    verb = option.action.verb
    if verb is APPROACH or verb is READY or verb is WAIT:
        return True
    if verb is STEP and not stalks(option.action):
        return bool(position.blows)  # it may be the way to a better blow than those
    return any(each is option for each in position.blows or ())


def _liking(position: Position, verb: Verb) -> float:
    me, leaning = position.me, position.pairing.leaning
    if position.foe.shoots and position.gap > 1 and me.has_a_missile:
        return 1.0  # anybody shoots back
    if leaning.merciful:
        if verb is DRAW:
            return leaning.blows  # what he would draw it for
    elif me.sheet.style is Style.ARMED:
        if position.foe_grip and not any(_is_armed(each) for each in position.blows or ()):
            return 1.0  # his weapon is of no use
        if verb is DRAW and not me.armed and position.gap:
            return _EAGER_TO_DRAW
        if verb is DROP and not me.archer and not me.holstered:
            return leaning.holds * leaning.holds
    return leaning.liking_for(verb)


def _is_outgunned(position: Position) -> bool:
    """He is being shot at from afar, and his own gun or bow is still stowed."""
    return position.me.holstered and position.foe.archer and position.gap > position.me.sheet.move


def _is_armed(option: Option) -> bool:
    return option.action.attack is not None and option.action.attack.weapon is not None


def _inclination(position: Position, action: Action, liking: float) -> float:
    inclination = _DISTASTE * min(0.0, liking - 1)
    answers = (
        not position.has(facts.UNAWARE | facts.HELPLESS) and not position.theirs & facts.REELING
    )
    if answers and action.has(ANY_ALL_OUT) and not is_animal(position.me.sheet):
        inclination -= _FEAR_OF_ALL_OUT
    if action.verb is BREAK_FREE and position.blows:
        inclination -= _DISDAIN if is_nuisance(position.foe.model, position.me.model) else 0.0
    if action.verb is PUT_ON_KNUCKLES and position.gap > position.pairing.near + 1:
        inclination += _RELISH  # it takes too many turns for the search to see the gain
    if (action.verb is DRAW or action.verb is DROP) and _is_outgunned(position):
        inclination += _URGE_TO_DRAW
    if action.verb.group == "slams" and liking > 1:
        heavy = can_brush_aside(position.me.sheet, position.foe.sheet)
        inclination += _RELISH_OF_THE_HEAVY if heavy and position.gap > 1 else _RELISH
    return inclination
