"""Choosing a foe and an action: the GM's orders for a fighter first, and then his style."""

from typing import Final

from tussle.close_combat.engine.grappling.breaking_free import BREAK_FREE
from tussle.close_combat.engine.manoeuvres.idling import DONE, FLEE, PASS, YIELD
from tussle.close_combat.engine.state.action import Action
from tussle.close_combat.engine.state.fighter import NOBODY, Fighter
from tussle.close_combat.engine.state.hexes import distance
from tussle.close_combat.engine.state.holds import held_foe, holder_of, is_choked, is_pinned
from tussle.close_combat.engine.state.melee import Melee
from tussle.close_combat.engine.state.sheet import Style
from tussle.close_combat.engine.tactics.striking import weigh_strikes
from tussle.close_combat.engine.tactics.styles import against, fight
from tussle.close_combat.engine.tactics.weighing import Pick
from tussle.close_combat.engine.turns import ROLL_INITIATIVE
from tussle.close_combat.engine.verbs import candidates, is_legal, target_of, variants
from tussle.core.referee import Referee

_PINNED_IS_FARTHER: Final = 20  # a foe whom another has pinned can wait


def plan(ref: Referee, melee: Melee) -> Action:
    me = melee.fighters[melee.actor]
    if _has_had_enough(melee, me) and is_legal(melee, Action(YIELD)):
        return Action(YIELD)
    foe = _target(melee, me)
    for priority in me.sheet.priorities:
        assert isinstance(priority, Action)
        action = priority.copy()
        if action.verb.targeted and action.target == NOBODY:
            action.target = foe.index
        if not target_of(melee, action).beaten and is_legal(melee, action):
            return action
    if me.sheet.style is Style.RANDOM:
        return _at_random(ref, melee, me)
    if melee.strikes:
        pick = Pick(melee)
        weigh_strikes(pick, melee, me, foe)
        return pick.action or Action(DONE)
    if is_pinned(melee, me):
        return against(melee, BREAK_FREE, holder_of(melee, me) or foe) or Action(PASS)
    return Action(PASS) if foe is me else fight(melee, me, foe)


def _has_had_enough(melee: Melee, me: Fighter) -> bool:
    limit = me.sheet.yields_at
    if limit is not None and me.hp <= limit:
        return True
    return any(_is_so(melee, me, cause) for cause in me.sheet.yields_when)


def _is_so(melee: Melee, me: Fighter, cause: str) -> bool:
    if cause == "pinned":
        return is_pinned(melee, me)
    if cause == "choked":
        return is_choked(melee, me)
    if cause == "disarmed":
        return not me.wielded and not me.stowed
    if cause == "crippled":
        return me.crippled != 0
    return all(each is me or each.team != me.team or each.beaten for each in melee.fighters)


def _target(melee: Melee, me: Fighter) -> Fighter:
    """Whom he is tangled with, or was just fighting; else the nearest. Himself if there is none."""
    tangled = held_foe(melee, me)
    if tangled is None or not tangled.active or tangled.team == me.team:
        tangled = holder_of(melee, me)
    if tangled is not None:
        return tangled
    if me.target != NOBODY:
        last = melee.fighters[me.target]
        near = last.at == me.at if melee.in_close_combat(me) else distance(me.at, last.at) <= 2
        if near and last.active and last.team != me.team and not is_pinned(melee, last):
            return last
    nearest = me
    least = 1 << 30
    for other in melee.fighters:
        if other.team != me.team and other.active:
            gap = distance(me.at, other.at)
            if gap < least and other.company and is_pinned(melee, other):
                gap += _PINNED_IS_FARTHER
            if gap < least:
                nearest, least = other, gap
    return nearest


def _at_random(ref: Referee, melee: Melee, me: Fighter) -> Action:
    """Any listed action, and one time in three a variant. Only the badly hurt give up."""
    actions: list[Action] = []
    for action in candidates(melee):
        gives_up = action.verb is YIELD or action.verb is FLEE
        if action.verb is not ROLL_INITIATIVE and (me.hp <= 0 or not gives_up):
            if is_legal(melee, action):
                actions.append(action)
    action = actions[ref.toss(len(actions))]
    if ref.toss(3) == 0:
        others = [each for each in variants(action) if is_legal(melee, each)]
        if others:
            return others[ref.toss(len(others))]
    return action
