"""Picking the foe, and going for him."""

from typing import Final

from mypy_extensions import i64

from tussle.close_combat.engine.grappling.breaking_free import BREAK_FREE
from tussle.close_combat.engine.grappling.ground import STAND
from tussle.close_combat.engine.manoeuvres.idling import DEFEND, DONE, PASS
from tussle.close_combat.engine.manoeuvres.moving import APPROACH, DISENGAGE, STEP
from tussle.close_combat.engine.state.action import ON_THE_MOVE, Action
from tussle.close_combat.engine.state.conditions import WAITING
from tussle.close_combat.engine.state.fighter import Fighter
from tussle.close_combat.engine.state.hexes import distance
from tussle.close_combat.engine.state.holds import held_foe, holder_of, is_pinned
from tussle.close_combat.engine.state.melee import Melee
from tussle.close_combat.engine.state.walls import NO_WAY
from tussle.close_combat.engine.striking.aiming import AIM
from tussle.close_combat.engine.striking.attacks import SHOOT
from tussle.close_combat.engine.tactics.caution import (
    bars_the_way,
    can_stand_off,
    hangs_back,
    holds_his_fire,
    joins_in,
    leaves_it_to_others,
    stop_short,
    walk_up_to,
    watch,
)
from tussle.close_combat.engine.tactics.chooser import Chooser
from tussle.close_combat.engine.tactics.engaging import first_legal, position_against
from tussle.close_combat.engine.tactics.fetching import fetch
from tussle.close_combat.engine.tactics.footwork import (
    face_a_wait,
    keep_off,
    lessons_now,
    stays_put,
)
from tussle.close_combat.engine.tactics.keeping import bind
from tussle.close_combat.engine.tactics.shooting import (
    find_an_angle,
    give_ground,
    go_round_the_wall,
    open_target,
    take_cover,
)
from tussle.close_combat.engine.tactics.targets import (
    NEAR,
    against,
    has_help_against,
    is_foe,
    legal,
    nearest_foe,
    ordered_target,
    steps_between,
    ward_of,
)
from tussle.close_combat.engine.tactics.weighing import facts
from tussle.close_combat.engine.tactics.weighing.leanings import leaning_of
from tussle.close_combat.engine.tactics.weighing.lessons import BARE_HANDS, CHANGE_WEAPONS, PRESS_ON
from tussle.close_combat.engine.tactics.weighing.outlook import IDLE_PACE
from tussle.close_combat.engine.tactics.weighing.positions import Position
from tussle.close_combat.engine.tactics.weighing.search import LEARNED, ODDS, lessons_in
from tussle.core.referee import Referee

_BY_HIS_WARD: Final = 3
_IN_THE_FRAY: Final = 7  # hexes
_LONGEST_ODDS: Final = 2
_ANY_FOE: Final = 0.1  # added to a foe's threat, for what it is worth to be rid of him
_THE_SAME_FOE: Final = 1.15
_TANGLED_FOE: Final = 0.2  # added to his pace against a foe whom he holds, or who holds him
_PINNED_FOE: Final = 0.05
_NAMED_FOE: Final = 20.0


def fight(ref: Referee, chooser: Chooser, melee: Melee, me: Fighter) -> Action:
    orders = me.sheet.orders
    walled = not melee.settings.walls.empty
    near: i64 = 0
    least: i64 = 0
    nearest = me
    for other in melee.fighters:
        if is_foe(me, other):
            gap = distance(me.at, other.at)
            if walled and (nearest is me or gap <= NEAR or gap < least):
                gap = steps_between(melee, me, other)
            if gap <= NEAR and not is_pinned(melee, other):
                near += 1
            if nearest is me or gap < least:
                nearest, least = other, gap
    if nearest is me:
        return Action(DONE if melee.strikes else PASS)
    odds = (-1 if near > 1 else 0) if chooser.crowd else _odds(chooser, melee, me, nearest)
    is_awaited = not chooser.crowd and not odds and nearest.has(WAITING)
    standoff: i64 = chooser.pairing(me, nearest).standoff if is_awaited else 0
    lessons = lessons_now(ref, melee, me, nearest, least, standoff, chooser.crowd)
    figure, plight = chooser.figure(me), ODDS * odds + LEARNED * lessons
    stays = stays_put(chooser, me, figure, nearest, least, lessons)
    if standoff and not orders.keeps_distance:
        if (move := face_a_wait(ref, melee, me, nearest, least - standoff, stays)) is not None:
            return move
    if figure.shoots and nearest.company and not stays and joins_in(chooser, melee, me, nearest):
        if least > 1 and (move := against(melee, APPROACH, nearest)) is not None:
            return move
        plight |= LEARNED * CHANGE_WEAPONS
    elif (back := keep_off(chooser, melee, me, figure, nearest, least, lessons)) is not None:
        return back
    moment: i64 = facts.ROOTED if stays else 0
    named = _named_foe(melee, me, least) if orders.targets or orders.wards else None
    reach = max(figure.reach, 1) + 1
    if least <= reach and (named is None or steps_between(melee, me, named) <= reach):
        within = reach if named is not None or least == reach else reach - 1
        action = _at_hand(chooser, melee, me, within, moment, plight, named)
        if action is None and within < reach and least:
            action = _at_hand(chooser, melee, me, reach, moment, plight, named)
        if action is not None:
            return action
    if melee.strikes:
        return Action(DONE)
    if orders.wards and named is None and (ward := ward_of(melee, me)) is not None:
        if distance(me.at, ward.at) > 1 and (action := against(melee, APPROACH, ward)) is not None:
            return action
        moment |= facts.ROOTED
    if figure.shoots:
        if (action := _shoot(chooser, melee, me, named, moment, plight)) is not None:
            return action
    foe = named or (nearest_foe(melee, me, me.at) if nearest.company else nearest)
    return _close_with(chooser, melee, me, foe, moment, plight) or _bide(melee, me, foe, moment)


def _odds(chooser: Chooser, melee: Melee, me: Fighter, foe: Fighter) -> int:
    """How many more of his side there are for each foe, of those who are near enough to count."""
    if len(melee.fighters) == 2:
        return 0
    friends = foes = 0
    for each in melee.fighters:
        if each.resists and not is_pinned(melee, each):
            friendly = each.team == me.team
            near = distance(each.at, foe.at if friendly else me.at) <= _IN_THE_FRAY
            if each is me or each is foe or near or chooser.figure(each).shoots:
                friends, foes = friends + friendly, foes + (not friendly)
    more, fewer = max(friends, foes), max(min(friends, foes), 1)
    return min((2 * more + fewer) // (2 * fewer) - 1, _LONGEST_ODDS) * (1 if friends > foes else -1)


def _named_foe(melee: Melee, me: Fighter, least: i64) -> Fighter | None:
    """The one whom his orders point to, unless another has closed with him."""
    if not least:
        return None
    ward = ward_of(melee, me)
    if ward is not None:
        foe = nearest_foe(melee, me, ward.at)
        return foe if steps_between(melee, ward, foe) <= _BY_HIS_WARD else None
    return ordered_target(melee, me)


def _at_hand(
    chooser: Chooser,
    melee: Melee,
    me: Fighter,
    reach: i64,
    moment: i64,
    plight: int,
    named: Fighter | None,
) -> Action | None:
    """Of the foes within a step of his reach, he goes for the one where a blow counts for most."""
    best: Position | None = None
    second: Position | None = None
    foe, second_foe, most, second_most = me, me, 0.0, 0.0
    foes = _foes_within(melee, me, 0 if melee.in_close_combat(me) else reach)
    for other in foes:
        position = position_against(chooser, melee, me, other, moment)
        worth = _appeal(chooser, position) if len(foes) > 1 else 1.0
        pinned = is_pinned(melee, other)
        worth *= _PINNED_FOE if pinned else _THE_SAME_FOE if other.index == me.target else 1.0
        worth *= _NAMED_FOE if other is named else 1.0
        if worth > most:
            second, second_foe, second_most = best, foe, most
            best, foe, most = position, other, worth
        elif worth > second_most:
            second, second_foe, second_most = position, other, worth
    if best is None:
        return None
    action = _take_on(chooser, melee, me, foe, best, plight)
    if (action is None or action.verb is APPROACH) and second is not None:
        return _take_on(chooser, melee, me, second_foe, second, plight) or action
    return action


def _foes_within(melee: Melee, me: Fighter, steps: i64) -> list[Fighter]:
    """Those that he would strike. He leaves a pinned foe who is beaten, or is wanted alive."""
    foes: list[Fighter] = []
    for other in melee.fighters:
        if is_foe(me, other) and distance(me.at, other.at) <= steps:
            if is_pinned(melee, other) and (
                other.beaten or leaning_of(me.sheet, other.sheet).merciful
            ):
                continue
            if steps_between(melee, me, other) <= steps:
                foes.append(other)
    return foes


def _appeal(chooser: Chooser, position: Position) -> float:
    """How much he can do to this foe, and how much it matters to be rid of him."""
    threat = chooser.pace_at_hand(position.pairing.reverse())
    tangled = _TANGLED_FOE if position.my_grip or position.foe_grip else 0.0
    return (chooser.pace(position) + IDLE_PACE + tangled) * (threat + _ANY_FOE)


def _take_on(
    chooser: Chooser, melee: Melee, me: Fighter, foe: Fighter, position: Position, plight: int
) -> Action | None:
    wants_a_weapon = not position.me.armed and not lessons_in(plight) & BARE_HANDS
    if melee.floor and wants_a_weapon and not position.has(facts.ROOTED):
        if (action := fetch(chooser, melee, me, position, plight)) is not None:
            return action
    return first_legal(melee, me, foe, chooser.ranking(position, me, plight))


def _shoot(
    chooser: Chooser, melee: Melee, me: Fighter, named: Fighter | None, moment: i64, plight: int
) -> Action | None:
    figure = chooser.figure(me)
    loading = figure.loading
    foe = named or (None if loading else open_target(melee, me)) or nearest_foe(melee, me, me.at)
    if is_pinned(melee, foe):
        return None
    stays = me.sheet.orders.holds_ground or not figure.archer
    if not melee.settings.cover.empty and not stays and not me.aim:
        for other in melee.fighters:
            if is_foe(me, other) and chooser.figure(other).shoots:
                if (action := take_cover(melee, me, other, foe)) is not None:
                    return action
                break
    if not loading and has_help_against(melee, me, foe):
        moment |= facts.HURRIED
    position = position_against(chooser, melee, me, foe, moment)
    screened = position.has(facts.SCREENED)
    if screened and not stays and not _would_close_in(chooser, me, position, plight):
        if (action := find_an_angle(melee, me, foe)) is not None:
            return action
    if screened and not me.sheet.orders.holds_ground:
        if (action := go_round_the_wall(melee, me, foe)) is not None:
            return action
    action = first_legal(melee, me, foe, chooser.ranking(position, me, plight))
    if action is not None and action.verb is SHOOT and action.attack is not None:
        if holds_his_fire(chooser, me, foe, action.attack, lessons_in(plight)):
            return against(melee, AIM, foe) or action
    return action


def _would_close_in(chooser: Chooser, me: Fighter, screened: Position, plight: int) -> bool:
    """Even with a clear line he would go nearer, and so a step aside gains him nothing."""
    best = chooser.ranking(screened.keeping(~facts.SCREENED), me, plight).actions
    return len(best) > 0 and best[0].verb is APPROACH


def _close_with(
    chooser: Chooser, melee: Melee, me: Fighter, foe: Fighter, moment: i64, plight: int
) -> Action | None:
    if is_pinned(melee, foe):
        return bind(melee, me, foe) or against(melee, APPROACH, foe)
    if chooser.figure(me).shoots:
        return None
    if bars_the_way(melee, me, foe):
        back = give_ground(melee, me, foe) if foe.yards_run and not moment & facts.ROOTED else None
        if (action := back or watch(melee, me, foe)) is not None:
            return action
    position = position_against(chooser, melee, me, foe, moment)
    action = _take_on(chooser, melee, me, foe, position, plight)
    if action is None or lessons_in(plight) & PRESS_ON:
        return action
    if action.verb is not APPROACH and action.verb is not STEP and not action.has(ON_THE_MOVE):
        return action
    if hangs_back(chooser, melee, me, foe) or leaves_it_to_others(chooser, melee, me, foe):
        return watch(melee, me, foe) or action
    if chooser.crowd:
        return action
    run = walk_up_to(melee, me, foe, position) if foe.sheet.orders.holds_ground else None
    if run is None and action.verb is APPROACH and position.gap > me.move:
        run = _stalk(chooser, melee, me, foe, position, plight)
    if run is None and action.verb is not STEP and can_stand_off(position):
        run = walk_up_to(melee, me, foe, position)
    return run or action


def _stalk(
    chooser: Chooser, melee: Melee, me: Fighter, foe: Fighter, position: Position, plight: int
) -> Action | None:
    """A run that stops just out of the foe's reach, if from there he would step and Wait."""
    edge, moment = position.pairing.near + 1, position.moment & facts.AWAITED
    there = position.pairing.position(edge, position.mine, position.theirs, 0, 0, moment)
    best = chooser.ranking(there, me, plight).actions
    if best and best[0].verb is STEP:
        return stop_short(melee, me, foe, edge)
    return None


def _bide(melee: Melee, me: Fighter, foe: Fighter, moment: i64) -> Action:
    """With nothing worth doing to the foe: get loose, get up, get nearer or be ready."""
    holder = holder_of(melee, me)
    action = None if holder is None else against(melee, BREAK_FREE, holder)
    action = action or legal(melee, Action(STAND))
    if action is None and not moment & facts.ROOTED and steps_between(melee, me, foe) != NO_WAY:
        action = against(melee, APPROACH, foe)
    if action is None and distance(me.at, foe.at) > 1:
        action = watch(melee, me, foe)
    action = action or legal(melee, Action(DEFEND))
    will_use_his_hold = melee.steadying and held_foe(melee, me) is not None
    if action is None and not me.sheet.orders.holds_ground and not will_use_his_hold:
        action = legal(melee, Action(DISENGAGE))
    return action or Action(PASS)
