"""When a fighter holds back or gives ground, rather than go straight at his foe."""

from typing import Final

from tussle.close_combat.engine.manoeuvres.moving import APPROACH, FACE
from tussle.close_combat.engine.mechanics.movement.routes import route_toward
from tussle.close_combat.engine.state.action import Action
from tussle.close_combat.engine.state.conditions import (
    BACKING_OFF,
    RAGING,
    REELING,
    UNABLE,
)
from tussle.close_combat.engine.state.fighter import Fighter
from tussle.close_combat.engine.state.gear import Attack
from tussle.close_combat.engine.state.hexes import NOWHERE, Arc, arc, bearing, distance
from tussle.close_combat.engine.state.holds import held_foe, holder_of
from tussle.close_combat.engine.state.melee import Melee
from tussle.close_combat.engine.state.sheet import Style
from tussle.close_combat.engine.state.walls import NO_WAY
from tussle.close_combat.engine.striking.waiting import WAIT
from tussle.close_combat.engine.tactics.chooser import Chooser
from tussle.close_combat.engine.tactics.running import run_to
from tussle.close_combat.engine.tactics.shooting import open_target
from tussle.close_combat.engine.tactics.targets import NEAR, against, is_foe, legal, steps_between
from tussle.close_combat.engine.tactics.weighing import facts
from tussle.close_combat.engine.tactics.weighing.leanings import is_animal, is_mindless
from tussle.close_combat.engine.tactics.weighing.lessons import CHANGE_WEAPONS, HOLD_FIRE
from tussle.close_combat.engine.tactics.weighing.missiles import turns_to_reload
from tussle.close_combat.engine.tactics.weighing.outlook import IDLE_PACE
from tussle.close_combat.engine.tactics.weighing.positions import Position

_WITHIN_CALL: Final = 8  # hexes behind him, for an ally whom he waits for
_CLOSING_IN: Final = 4  # hexes
_A_SHORT_SHOT: Final = 6  # hexes
_A_FAIR_SHOT: Final = 0.04  # a pace
_WORTH_A_STEP: Final = 0.01  # of the harm that the two deal between them
# Odds: his pace against a foe, over the foe's against him.
_FAR_BETTER: Final = 10.0
_NO_MATCH: Final = 0.3


def _odds(chooser: Chooser, me: Fighter, foe: Fighter) -> float:
    pairing = chooser.pairing(me, foe)
    return chooser.pace_at_hand(pairing) / chooser.pace_at_hand(pairing.reverse())


def is_free_to_choose(melee: Melee, me: Fighter) -> bool:
    """He is on his feet and in his right mind, and is in the middle of nothing."""
    if me.company or melee.strikes or not me.posture.upright:
        return False
    return not me.has(RAGING) and not is_mindless(me.sheet)


def _is_alone(melee: Melee, me: Fighter) -> bool:
    return not any(
        each.team == me.team and each is not me and each.active for each in melee.fighters
    )


def is_wary(chooser: Chooser, melee: Melee, me: Fighter, foe: Fighter, gap: int) -> bool:
    """A foe who backs off and waits always strikes first, so only a far better man chases."""
    if not foe.has(BACKING_OFF) or not is_free_to_choose(melee, me) or not _is_alone(melee, me):
        return False
    pairing = chooser.pairing(me, foe)
    if (
        pairing.at_range
        or (me.stowed and not pairing.me.armed)
        or gap > me.move + pairing.foe.reach
    ):
        return False
    return _odds(chooser, me, foe) < _FAR_BETTER


def will_come(chooser: Chooser, me: Fighter, foe: Fighter, gap: int) -> bool:
    """The foe has only hand weapons, is fit to use them, is within a run, and cannot stand off."""
    theirs = chooser.figure(foe)
    if gap <= theirs.reach + 1 and theirs.reach > max(chooser.figure(me).reach, 1):
        return False
    if theirs.has_a_missile or foe.has(UNABLE) or (foe.sheet.legs and not foe.posture.upright):
        return False
    return gap <= max(me.move, foe.move) + theirs.reach + NEAR and _goes_in(chooser, foe)


def holds_his_fire(chooser: Chooser, me: Fighter, foe: Fighter, shot: Attack, lessons: int) -> bool:
    """With time for only one shot at a foe who runs at him, he keeps it for the last moment."""
    theirs = chooser.figure(foe)
    if chooser.crowd or not foe.yards_run or theirs.has_a_missile or foe.has(UNABLE):
        return False
    if lessons & CHANGE_WEAPONS:
        return False
    to_come = distance(me.at, foe.at) - theirs.reach
    last_moment = NEAR if lessons & HOLD_FIRE else foe.move
    return last_moment < to_come <= foe.move * (turns_to_reload(shot) + 1)


def gains_by_range(chooser: Chooser, melee: Melee, me: Fighter, foe: Fighter, gap: int) -> bool:
    """On open ground, a longer range would spoil the foe's shots more than his own."""
    if not melee.settings.cover.empty or not melee.settings.walls.empty or me.company:
        return False
    pairing, theirs = chooser.pairing(me, foe), facts.LIES if foe.posture.lying else 0
    mine = facts.LIES if me.posture.lying else 0
    here, there = [pairing.squared_up(yards, mine, theirs) for yards in (gap, gap + gap // 2)]
    if chooser.pace(there) < _A_FAIR_SHOT:
        return False
    return _share_of_harm(chooser, there) > _share_of_harm(chooser, here) + _WORTH_A_STEP


def _share_of_harm(chooser: Chooser, position: Position) -> float:
    mine = chooser.pace(position)
    return mine / (mine + chooser.pace(position.passed()) + IDLE_PACE)


def is_hard_pressed(chooser: Chooser, melee: Melee, me: Fighter) -> bool:
    """Alone against several who are closing in, he does better to step back and wait for them."""
    if melee.steadying or not _is_alone(melee, me) or is_animal(me.sheet):
        return False
    figure, closing = chooser.figure(me), 0
    if not is_free_to_choose(melee, me) or figure.shoots or figure.unready or not figure.armed:
        return False
    for foe in melee.fighters:
        if is_foe(me, foe) and (gap := distance(me.at, foe.at)) <= _CLOSING_IN:
            theirs = chooser.figure(foe)
            comes = (
                not foe.has(UNABLE) and foe.posture.upright and not foe.sheet.orders.holds_ground
            )
            if theirs.shoots or theirs.reach > figure.reach:
                return False
            if comes:
                closing += 1
            elif gap <= figure.reach:
                return False  # the chance is too good to miss
    return closing > 1


def leaves_it_to_others(chooser: Chooser, melee: Melee, me: Fighter, foe: Fighter) -> bool:
    """One who is no match for the foe stays back, while a friend who is one is fit to fight."""
    orders = me.sheet.orders
    if not chooser.crowd or orders.targets or orders.wards or me.sheet.style is Style.SUBDUE:
        return False
    if not is_free_to_choose(melee, me) or is_animal(me.sheet) or foe.has(UNABLE):
        return False
    if _odds(chooser, me, foe) > _NO_MATCH or not chooser.figure(foe).armed:
        return False
    for ally in melee.fighters:
        if ally.team == me.team and ally.active and not ally.staggering and ally.posture.upright:
            if _goes_in(chooser, ally) and _odds(chooser, ally, foe) > 1:
                return True
    return False


def joins_in(chooser: Chooser, melee: Melee, me: Fighter, foe: Fighter) -> bool:
    """A shooter with no other target goes to a foe who is in a hold, if he can do more there."""
    if held_foe(melee, foe) is None and holder_of(melee, foe) is None:
        return False
    if me.at == foe.at or me.sheet.orders.targets or me.sheet.orders.wards:
        return False
    if distance(me.at, foe.at) > NEAR and open_target(melee, me) is not None:
        return False
    pairing = chooser.pairing(me, foe)
    shot = chooser.pace(pairing.squared_up(_A_SHORT_SHOT))
    for figure in [pairing.me, *pairing.me.rearmed()]:
        there = pairing.with_figures(figure, pairing.foe).position(1, 0, 0, 0, 0, facts.ENGAGED)
        if chooser.pace(there) > shot:
            return True
    return pairing.leaning.merciful


def _goes_in(chooser: Chooser, ally: Fighter) -> bool:
    orders = ally.sheet.orders
    stays = orders.holds_ground or orders.keeps_distance or len(orders.wards) > 0
    return not stays and ally.sheet.style is not Style.ESCAPE and not chooser.figure(ally).archer


def bars_the_way(melee: Melee, me: Fighter, foe: Fighter) -> bool:
    """A runner must come to him, so he backs off and waits: a charge could miss."""
    goal = foe.sheet.goal
    if goal == NOWHERE or foe.sheet.style is not Style.ESCAPE:
        return False
    walls = melee.settings.walls
    run = walls.steps(foe.at, goal)
    if run <= foe.move + 1 or run == NO_WAY or foe.has(REELING) or not foe.posture.upright:
        return False
    return steps_between(melee, me, foe) + walls.steps(me.at, goal) <= run + 1


def hangs_back(chooser: Chooser, melee: Melee, me: Fighter, foe: Fighter) -> bool:
    """He lets a charging foe come to him, and does not go in while in shock or alone."""
    gap = steps_between(melee, me, foe)
    if gap > me.move + 1 or me.sheet.orders.targets or me.sheet.orders.wards:
        return False
    charging = foe.yards_run > 0 and foe.target == me.index and gap <= foe.move + 1
    if (charging or me.shock > 1) and not chooser.figure(foe).shoots:
        return True
    if _is_alone(melee, me) and _will_be_rushed(chooser, melee, me):
        return True
    odds, coming = 0, False
    for other in melee.fighters:
        if other.active and other is not me:
            apart = distance(foe.at, other.at)
            if apart <= NEAR:
                odds += -1 if other.team == me.team else 0 if other.has(REELING) else 1
            elif other.team == me.team and gap + 1 < apart <= gap + _WITHIN_CALL:
                moving = other.has(REELING) or other.yards_run > 0
                coming = coming or (moving and _goes_in(chooser, other))
    return odds > 1 and coming


def _will_be_rushed(chooser: Chooser, melee: Melee, me: Fighter) -> bool:
    """Two or more foes who are fit to fight will come to him, if he stays where he is."""
    coming = 0
    for foe in melee.fighters:
        if is_foe(me, foe) and not foe.has(UNABLE) and foe.posture.upright:
            if chooser.figure(foe).shoots:
                return False
            if _goes_in(chooser, foe) and steps_between(melee, me, foe) <= foe.move + NEAR:
                coming += 1
    return coming > 1


def stop_short(melee: Melee, me: Fighter, foe: Fighter, gap: int) -> Action | None:
    """A run toward the foe that ends this far from him, if a full run would end nearer."""
    for place in route_toward(melee, me, foe).places(me.at)[:-1]:
        if distance(place, foe.at) <= gap:
            return run_to(melee, me, place) if melee.is_clear(place) else None
    return None


def can_stand_off(position: Position) -> bool:
    """He has the longer reach, and need not fear that the foe will slip away."""
    slips_away = position.has(facts.ELUSIVE) or position.foe.sheet.style is Style.ESCAPE
    return position.me.reach > max(position.foe.reach, 1) and not slips_away


def walk_up_to(melee: Melee, me: Fighter, foe: Fighter, position: Position) -> Action | None:
    """To a step from striking the foe, unless that is within the foe's reach."""
    reach = max(position.me.reach, 1)
    if position.gap <= reach + 1 or position.foe.reach > reach or position.pairing.at_range:
        return None
    if position.theirs & (facts.DOWN | facts.REELING):
        return None
    return stop_short(melee, me, foe, reach + 1) or against(melee, APPROACH, foe)


def watch(melee: Melee, me: Fighter, foe: Fighter) -> Action | None:
    """He faces the foe, and waits for him."""
    toward = bearing(me.at, foe.at, me.facing)
    if me.at != foe.at and arc(me.facing, toward) is not Arc.FRONT:
        if (turn := legal(melee, Action(FACE).heading(toward))) is not None:
            return turn
    return legal(melee, Action(WAIT))
