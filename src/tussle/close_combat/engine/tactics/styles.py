"""Each style's way with a foe, and the planning that they all share."""

from tussle.close_combat.engine.grappling.breaking_free import BREAK_FREE
from tussle.close_combat.engine.grappling.disarming import DISARM, WREST
from tussle.close_combat.engine.grappling.evading import EVADE_FOE
from tussle.close_combat.engine.grappling.grapples import RELEASE, SECOND_HAND
from tussle.close_combat.engine.grappling.ground import STAND
from tussle.close_combat.engine.grappling.locks import JOINT_LOCK
from tussle.close_combat.engine.grappling.neck import STRANGLE
from tussle.close_combat.engine.grappling.takedowns import THROW
from tussle.close_combat.engine.grappling.weapon_grabs import GRAB_ARM
from tussle.close_combat.engine.manoeuvres.idling import FLEE, PASS
from tussle.close_combat.engine.manoeuvres.moving import APPROACH, DISENGAGE, MOVE, STEP
from tussle.close_combat.engine.manoeuvres.readying import (
    DRAW,
    DROP,
    PICK_UP,
    READY,
    nearest_dropped,
)
from tussle.close_combat.engine.mechanics.routes import allowance, find_route
from tussle.close_combat.engine.slamming.slams import FLYING_TACKLE, SLAM, TACKLE
from tussle.close_combat.engine.slamming.trampling import TRAMPLE
from tussle.close_combat.engine.state.action import ALL_OUT, EVADE, FAST, ONE_HAND, Action, Verb
from tussle.close_combat.engine.state.body import BOTH_HANDS, KNEELING, NECK, TORSO, WEAPON
from tussle.close_combat.engine.state.fighter import Fighter
from tussle.close_combat.engine.state.gear import Kind
from tussle.close_combat.engine.state.hands import gripping_hands, usable_hands
from tussle.close_combat.engine.state.hexes import NOWHERE, bearing, distance, neighbour
from tussle.close_combat.engine.state.holds import (
    hold_on,
    hold_on_arm,
    holder_of,
    is_held,
    is_pinned,
)
from tussle.close_combat.engine.state.melee import Hold, Melee
from tussle.close_combat.engine.state.sheet import FAST_DRAW, NO_SKILL, Style
from tussle.close_combat.engine.striking.garrote import GARROTE
from tussle.close_combat.engine.striking.weapons import has_room
from tussle.close_combat.engine.tactics.striking import weigh_strikes
from tussle.close_combat.engine.tactics.weighing import Pick
from tussle.close_combat.engine.tactics.wrestling import weigh_escapes, weigh_holds, weigh_rising
from tussle.close_combat.engine.verbs import is_legal


def legal(melee: Melee, action: Action) -> Action | None:
    return action if is_legal(melee, action) else None


def against(melee: Melee, verb: Verb, foe: Fighter) -> Action | None:
    return legal(melee, Action(verb, foe.index))


def fight(melee: Melee, me: Fighter, foe: Fighter) -> Action:
    """His style's speciality if it applies, or else the best of blows and holds."""
    style = me.sheet.style
    hold = hold_on(melee, me, foe)
    action: Action | None = None
    if hold is not None and hold.pin:
        action = _keep_pinned(melee, me, foe, hold)
    elif style is Style.ARMED:
        action = _armed(melee, me, foe)
    elif style is Style.SUBDUE:
        action = _subdue(melee, me, foe)
    elif style is Style.TACKLER:
        action = _tackle(melee, me, foe)
    elif style is Style.BEAST:
        action = _beast(melee, me, foe)
    elif style is Style.ESCAPE:
        action = _escape(melee, me, foe)
    return action or _scrap(melee, me, foe, hold) or _make_ready(melee, me, foe)


def _scrap(melee: Melee, me: Fighter, foe: Fighter, hold: Hold | None) -> Action | None:
    style = me.sheet.style
    wrestles = style is Style.WRESTLER or style is Style.SUBDUE or style is Style.TACKLER
    if me.posture is KNEELING and not melee.stepped and not melee.in_close_combat(me):
        if foe.posture.upright and (rise := legal(melee, Action(STAND))) is not None:
            return rise
    pick = Pick(melee)
    weigh_rising(pick, melee, me)
    holder = holder_of(melee, me)
    if holder is not None:
        weigh_escapes(pick, melee, me, holder)
    if distance(me.at, foe.at) <= 1:
        if melee.caught == foe.index:
            pick.offer(Action(THROW, foe.index), 0.15)
        if hold is not None and hold.location is WEAPON:
            pick.offer(Action(WREST, foe.index), 0.3)
        if style is not Style.ARMED or hold is not None or not me.wielded:
            weigh_holds(pick, melee, me, foe, together=style is Style.SUBDUE)
    if not wrestles or pick.worth < 0.02:
        if not (wrestles and pick.action is None and distance(me.at, foe.at) > 1):
            weigh_strikes(pick, melee, me, foe)
    if hold is not None and holder is foe and pick.worth < 0.005:
        return against(melee, RELEASE, foe)  # locked together, and getting nowhere
    if hold is not None and pick.action is not None and pick.action.verb.group == "holds":
        return against(melee, SECOND_HAND, foe) or pick.action
    return pick.action


def _make_ready(melee: Melee, me: Fighter, foe: Fighter) -> Action:
    """With no attack to make: let go, get up or get nearer."""
    return (
        against(melee, RELEASE, foe)
        or legal(melee, Action(STAND))
        or against(melee, APPROACH, foe)
        or Action(PASS)
    )


def _keep_pinned(melee: Melee, me: Fighter, foe: Fighter, hold: Hold) -> Action:
    """Hold on for the count. But while the foe's friends fight on, a pin only ties up two men."""
    if all(
        other.team == me.team or other.beaten or is_pinned(melee, other) for other in melee.fighters
    ):
        return Action(PASS)
    if hold.location is NECK and (choke := against(melee, STRANGLE, foe)) is not None:
        return choke
    if gripping_hands(melee, me) == BOTH_HANDS and not foe.pin_wait:
        return Action(PASS)
    if gripping_hands(melee, me) == BOTH_HANDS and "punch" not in melee.settings.forbidden:
        return legal(melee, Action(RELEASE, foe.index, TORSO, ONE_HAND)) or Action(PASS)
    pick = Pick(melee)
    weigh_strikes(pick, melee, me, foe)
    return pick.action or against(melee, JOINT_LOCK, foe) or Action(PASS)


def _armed(melee: Melee, me: Fighter, foe: Fighter) -> Action | None:
    weapon = me.chief_weapon()
    if weapon is None or not weapon.type.attacks:
        return _rearm(melee, me, foe)
    if weapon.type.kind is Kind.GARROTE:
        return (
            legal(melee, Action(GARROTE, foe.index, TORSO, ALL_OUT))
            or against(melee, GARROTE, foe)
            or (against(melee, APPROACH, foe) if foe.unaware else None)
            or legal(melee, Action(DROP))
        )
    close = melee.in_close_combat(me)
    cramped = weapon.type.reach > 1 or (
        weapon.type.kind is not Kind.KNIFE and not has_room(melee, me, foe)
    )
    if close and cramped and me.posture.upright:
        if (step := legal(melee, Action(STEP))) is not None:
            return step
    if weapon.unready:
        useless = weapon.type.ranged and distance(me.at, foe.at) <= 1
        return legal(melee, Action(DROP if useless else READY))
    if close and weapon.type.two_handed and is_held(melee, me) and not me.posture.upright:
        return legal(melee, Action(DROP))
    return None


def _rearm(melee: Melee, me: Fighter, foe: Fighter) -> Action | None:
    if (foe.reeling and me.at == foe.at) or not usable_hands(melee, me):
        return None
    if not me.posture.upright and me.at == foe.at:
        return None
    for weapon in me.stowed:
        if weapon.type.attacks and weapon.type.kind is not Kind.GARROTE:
            draw = Action(DRAW).using(weapon.name)
            draw.manner = 0 if me.best_skill(FAST_DRAW) is NO_SKILL else FAST
            if is_legal(melee, draw):
                return draw
    dropped = nearest_dropped(melee, me)
    if dropped is None or not dropped.weapon.type.parries or is_held(melee, me):
        return None
    if distance(me.at, dropped.at) == 2:
        return legal(melee, Action(STEP).heading(bearing(me.at, dropped.at, me.facing)))
    return legal(melee, Action(PICK_UP).using(dropped.weapon.name))


def _subdue(melee: Melee, me: Fighter, foe: Fighter) -> Action | None:
    """One goes for the weapon arm, and the rest for the man."""
    if is_pinned(melee, foe):
        return Action(PASS)
    weapon = foe.chief_weapon()
    if weapon is None or not weapon.type.attacks or weapon.type.tied or not me.posture.upright:
        return None
    hands = weapon.hands
    if hold_on_arm(melee, me, foe, hands) is not None:
        alone = not any(hold.on is foe and hold.by is not me for hold in melee.holds)
        return against(melee, DISARM, foe) if alone else None
    return against(melee, GRAB_ARM, foe) if usable_hands(melee, foe) & hands == hands else None


def _tackle(melee: Melee, me: Fighter, foe: Fighter) -> Action | None:
    if not foe.posture.upright or not me.posture.upright or melee.in_close_combat(foe):
        return None
    getting_away = foe.sheet.style is Style.ESCAPE
    return against(melee, TACKLE, foe) or (
        against(melee, FLYING_TACKLE, foe) if getting_away else None
    )


def _beast(melee: Melee, me: Fighter, foe: Fighter) -> Action | None:
    if not me.posture.upright:
        return None
    heavy = me.sheet.mass >= foe.sheet.mass + 50
    if foe.posture.sprawled:
        return against(melee, TRAMPLE, foe) if me.sheet.mass >= 600 else None
    if heavy and me.at != foe.at:
        return against(melee, SLAM, foe)
    return None


def _escape(melee: Melee, me: Fighter, foe: Fighter) -> Action | None:
    """Round a foe if there is a way, and past him if there is none."""
    holder = holder_of(melee, me)
    if not me.posture.upright:
        return legal(melee, Action(STAND))
    goal = me.sheet.goal
    if holder is not None:
        back = neighbour(me.at, me.half)
        onward = goal != NOWHERE and distance(back, goal) > distance(me.at, goal)
        return legal(melee, Action(BREAK_FREE, holder.index, TORSO, EVADE if onward else 0))
    if goal == NOWHERE:
        if (flee := legal(melee, Action(FLEE))) is not None:
            return flee
        goal = me.at
        for _ in range(max(me.move, 1)):
            goal = neighbour(
                goal, me.half if me.at == foe.at else bearing(foe.at, me.at, foe.facing)
            )
    run = Action(MOVE)
    run.to = find_route(melee, me, goal, allowance(melee, me)).end
    if is_legal(melee, run):
        return run
    past = Action(EVADE_FOE, foe.index)
    past.to = goal
    return legal(melee, past) or legal(melee, Action(DISENGAGE))
