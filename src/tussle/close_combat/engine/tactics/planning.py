"""A fighter's turn: whether he fights at all, then what the GM listed for him, then the chooser."""

from tussle.close_combat.engine.grappling.breaking_free import BREAK_FREE
from tussle.close_combat.engine.grappling.grapples import RELEASE
from tussle.close_combat.engine.manoeuvres.idling import FLEE, PASS, YIELD
from tussle.close_combat.engine.state.action import Action
from tussle.close_combat.engine.state.conditions import FLEEING, RAGING
from tussle.close_combat.engine.state.fighter import Fighter
from tussle.close_combat.engine.state.holds import holder_of, is_choked, is_pinned
from tussle.close_combat.engine.state.melee import Melee
from tussle.close_combat.engine.state.sheet import Style
from tussle.close_combat.engine.tactics.decisions import chooser_of
from tussle.close_combat.engine.tactics.fighting import fight
from tussle.close_combat.engine.tactics.following import by_plan, first_legal
from tussle.close_combat.engine.tactics.keeping import keep_pinned
from tussle.close_combat.engine.tactics.powers.choosing import by_power
from tussle.close_combat.engine.tactics.powers.coping import cope, run_in_fear
from tussle.close_combat.engine.tactics.powers.fires import keep_out_of_fires
from tussle.close_combat.engine.tactics.running import run_for_it
from tussle.close_combat.engine.tactics.sniping import all_out_if_safe
from tussle.close_combat.engine.tactics.targets import against, legal, usual_foe
from tussle.close_combat.engine.tactics.weighing.lessons import as_drilled
from tussle.close_combat.engine.turns import ROLL_INITIATIVE
from tussle.close_combat.engine.verbs import candidates, is_legal, variants
from tussle.core.referee import Referee


def plan(ref: Referee, melee: Melee) -> Action:
    me = melee.fighters[melee.actor]
    sheet = me.sheet
    if _has_had_enough(melee, me) and is_legal(melee, Action(YIELD)):
        return Action(YIELD)
    if sheet.orders.routs_at and _is_routed(melee, me):
        if (
            action := run_for_it(melee, me, routed=True) or legal(melee, Action(YIELD))
        ) is not None:
            return action
    if sheet.priorities and (action := _by_priority(melee, me)) is not None:
        return action
    if len(melee.plans) > 0 and (action := by_plan(melee, me)) is not None:
        return action
    if sheet.style is Style.RANDOM:
        return _at_random(ref, melee, me)
    if me.company and (action := _in_a_tangle(melee, me)) is not None:
        return action
    if me.has(FLEEING):
        return run_in_fear(melee, me)
    if (melee.settings.has_powers or me.lasting) and (action := cope(melee, me)) is not None:
        return action
    if sheet.style is Style.ESCAPE and (action := run_for_it(melee, me)) is not None:
        return action
    action = by_power(melee, me) if sheet.powers else None
    if action is None:
        action = as_drilled(melee, me, fight(ref, chooser_of(melee, me), melee, me))
        action = all_out_if_safe(melee, me, action)
    return keep_out_of_fires(melee, me, action) if melee.settings.has_powers else action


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


def _is_routed(melee: Melee, me: Fighter) -> bool:
    lost = 0
    for each in melee.fighters:
        if each.team == me.team and each.beaten:
            lost += 1
    return lost >= me.sheet.orders.routs_at and not me.has(RAGING) and not melee.strikes


def _by_priority(melee: Melee, me: Fighter) -> Action | None:
    return first_legal(melee, me.sheet.priorities, usual_foe(melee, me))


def _in_a_tangle(melee: Melee, me: Fighter) -> Action | None:
    """What needs no weighing: struggling under a pin, keeping one on, letting go of the beaten."""
    if is_pinned(melee, me):
        holder = None if me.pin_wait or me.beaten else holder_of(melee, me)
        struggle = None if holder is None else against(melee, BREAK_FREE, holder)
        return struggle or Action(PASS).so_as_to("lie pinned")
    for hold in melee.holds:
        if hold.by is me:
            if not hold.on.active or hold.on.team == me.team:
                if (release := against(melee, RELEASE, hold.on)) is not None:
                    return release
            elif hold.pin and not melee.strikes:
                return keep_pinned(chooser_of(melee, me), melee, me, hold.on)
    return None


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
        others = [each for each in variants(melee, action) if is_legal(melee, each)]
        if others:
            return others[ref.toss(len(others))]
    return action
