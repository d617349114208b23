"""Every verb, and the checks that they all share."""

from typing import Final

from tussle.close_combat.engine.grappling.binding import BIND
from tussle.close_combat.engine.grappling.breaking_free import BREAK_FREE
from tussle.close_combat.engine.grappling.constricting import CONSTRICT
from tussle.close_combat.engine.grappling.disarming import DISARM, TURN_WEAPON, WREST
from tussle.close_combat.engine.grappling.evading import EVADE_FOE, STEP_PAST
from tussle.close_combat.engine.grappling.grapples import CLINCH_UP, GRAPPLE, RELEASE, SECOND_HAND
from tussle.close_combat.engine.grappling.ground import (
    CRAWL,
    CROUCH,
    GAIN_POSITION,
    KNEEL,
    LIE_PRONE,
    LIE_SUPINE,
    REVERSAL,
    SIT,
    STAND,
)
from tussle.close_combat.engine.grappling.locks import JOINT_LOCK
from tussle.close_combat.engine.grappling.neck import BREAK_NECK, STRANGLE
from tussle.close_combat.engine.grappling.pins import (
    PIN,
    STRUGGLING,
    frees_a_needed_hand,
    needs_both_hands,
)
from tussle.close_combat.engine.grappling.pulling_off import PULL_OFF
from tussle.close_combat.engine.grappling.takedowns import TAKEDOWN, THROW
from tussle.close_combat.engine.grappling.weapon_grabs import GRAB_ARM, GRAB_SHIELD, GRAB_WEAPON
from tussle.close_combat.engine.manoeuvres.idling import (
    DEFEND,
    DELIBERATIONS,
    DONE,
    FLEE,
    PASS,
    YIELD,
    deliberations_of,
)
from tussle.close_combat.engine.manoeuvres.moving import APPROACH, DISENGAGE, FACE, MOVE, STEP
from tussle.close_combat.engine.manoeuvres.readying import (
    DRAW,
    DROP,
    PICK_UP,
    PUT_ON_KNUCKLES,
    READY,
)
from tussle.close_combat.engine.mechanics.blows import NO_SUCH_PART
from tussle.close_combat.engine.mechanics.movement.leaving import (
    BOUND_FAST,
    HOLDING_A_PIN,
    is_pinning,
)
from tussle.close_combat.engine.mechanics.reaching import grip_reach_refusal
from tussle.close_combat.engine.powers.verbs import BURST_BONDS, DISMISS, USE, WAKE, fear_refusal
from tussle.close_combat.engine.slamming.slams import FLYING_TACKLE, SLAM, SPEAR_TACKLE, TACKLE
from tussle.close_combat.engine.slamming.trampling import TRAMPLE
from tussle.close_combat.engine.state.action import (
    ALL_OUT,
    ALL_OUT_OPTIONS,
    ANY_ALL_OUT,
    DECEPTIVE,
    MANNERS,
    ONLY_FOURTH,
    RAPID,
    TWO_WEAPONS,
    Action,
    Verb,
)
from tussle.close_combat.engine.state.body import BODY, TORSO
from tussle.close_combat.engine.state.conditions import (
    ALL_OUT_ATTACKING,
    ENTANGLED,
    FLEEING,
    RAGING,
)
from tussle.close_combat.engine.state.fighter import NOBODY, Fate, Fighter
from tussle.close_combat.engine.state.gear import MOST_SINGLE_SHOTS
from tussle.close_combat.engine.state.hexes import distance
from tussle.close_combat.engine.state.holds import is_pinned, pin_on
from tussle.close_combat.engine.state.melee import Melee
from tussle.close_combat.engine.striking.aiming import AIM
from tussle.close_combat.engine.striking.attacks import (
    ATTACK,
    BITE,
    KICK,
    KNEE,
    PUNCH,
    SCRATCH,
    SHOOT,
    THROW_WEAPON,
)
from tussle.close_combat.engine.striking.evaluating import EVALUATE
from tussle.close_combat.engine.striking.feints import FEINT
from tussle.close_combat.engine.striking.garrote import GARROTE
from tussle.close_combat.engine.striking.jaws import WORRY
from tussle.close_combat.engine.striking.missiles import BURST_SIZES
from tussle.close_combat.engine.striking.waiting import WAIT
from tussle.close_combat.engine.turns import ROLL_INITIATIVE

VERBS: Final[list[Verb]] = [
    ATTACK,
    SHOOT,
    THROW_WEAPON,
    AIM,
    FEINT,
    USE,
    DISMISS,
    WAKE,
    BURST_BONDS,
    EVALUATE,
    PUNCH,
    KICK,
    KNEE,
    BITE,
    SCRATCH,
    GARROTE,
    GRAPPLE,
    SECOND_HAND,
    CLINCH_UP,
    TAKEDOWN,
    THROW,
    PIN,
    JOINT_LOCK,
    STRANGLE,
    BREAK_NECK,
    CONSTRICT,
    WORRY,
    BIND,
    RELEASE,
    BREAK_FREE,
    GAIN_POSITION,
    REVERSAL,
    GRAB_WEAPON,
    GRAB_ARM,
    GRAB_SHIELD,
    WREST,
    DISARM,
    TURN_WEAPON,
    PULL_OFF,
    SLAM,
    TACKLE,
    FLYING_TACKLE,
    SPEAR_TACKLE,
    TRAMPLE,
    APPROACH,
    EVADE_FOE,
    STEP_PAST,
    DISENGAGE,
    STEP,
    FACE,
    MOVE,
    STAND,
    CROUCH,
    KNEEL,
    SIT,
    CRAWL,
    LIE_PRONE,
    LIE_SUPINE,
    DRAW,
    PICK_UP,
    READY,
    PUT_ON_KNUCKLES,
    DROP,
    WAIT,
    DEFEND,
    DONE,
    PASS,
    YIELD,
    FLEE,
    ROLL_INITIATIVE,
    *DELIBERATIONS,
]

_FOES_LISTED: Final = 4
_LISTED: Final[tuple[int, ...]] = (DECEPTIVE, RAPID, TWO_WEAPONS)  # other manners are only variants
_HANDWORK: Final[list[Verb]] = [BIND, PULL_OFF, DRAW, PICK_UP, READY, PUT_ON_KNUCKLES]


def target_of(melee: Melee, action: Action) -> Fighter:
    return melee.fighters[melee.actor if action.target == NOBODY else action.target]


def refusal_of(melee: Melee, action: Action) -> str | None:
    """Why the action is not allowed, with `{me}` and `{foe}` for the names, or None."""
    verb = action.verb
    me = melee.fighters[melee.actor]
    foe = target_of(melee, action)
    if verb.targeted and foe is me:
        return "{me} cannot be both actor and target. Name another target, or take another's turn."
    if foe.fate is Fate.FLED:
        return "{foe} has fled."
    if action.manner and not is_in_the_edition(melee, action):
        return ONLY_FOURTH
    if len(melee.settings.forbidden) > 0 and verb.name in melee.settings.forbidden:
        return "This scenario forbids that."
    if action.location is not TORSO and melee.settings.forbids_aim(verb.name, action.location):
        return "This scenario forbids aiming there."
    if not verb.while_pinned and is_pinned(melee, me):
        return "{me} is pinned, and can only struggle, let go of something or yield."
    if foe.sheet.lacks(action.location):
        return NO_SUCH_PART
    if (refusal := grip_reach_refusal(melee, me, foe, action)) is not None:
        return refusal
    if melee.strikes and not verb.free and verb is not PASS and verb is not DONE:
        if not verb.extra:
            return "{me} is in the middle of an attack. Strike again, or say: done."
        if verb.grab and melee.grabbed:
            return "Only one of a turn's strikes may be a grab."
    if me.has(FLEEING) and (refusal := fear_refusal(melee, me, action)) is not None:
        return refusal
    if verb.moves and me.has(ENTANGLED):
        return BOUND_FAST
    if me.has(RAGING) and (verb.calm or _could_be_all_out(melee, me, action)):
        return "{me} is berserk, and attacks only all-out."
    if verb.calm and me.has(ALL_OUT_ATTACKING):
        return "{me} has begun an All-Out Attack."
    if foe.at != me.at and is_pinning(melee, me):
        return HOLDING_A_PIN
    if verb.attack and melee.steadying:
        return "{me} is off balance, and cannot attack this turn."
    refusal = verb.refusal(melee, me, foe, action)
    if refusal is None and is_pinning(melee, me) and _neglects_the_pin(melee, me, foe, action):
        return STRUGGLING
    return refusal


def is_in_the_edition(melee: Melee, action: Action) -> bool:
    """Whether the fight's edition has every option of the action."""
    return not action.has(melee.settings.edition.manoeuvres.lacks)


def _neglects_the_pin(melee: Melee, me: Fighter, foe: Fighter, action: Action) -> bool:
    """Whether the action takes a hand that a pin needs. Wrestling the pinned foe takes none."""
    verb = action.verb
    if verb is RELEASE:
        return frees_a_needed_hand(melee, me, foe, action)
    strikes = verb.group == "strikes" and verb is not WORRY
    elsewhere = verb.attack and not verb.while_pinned and pin_on(melee, me, foe) is None
    return (strikes or elsewhere or verb in _HANDWORK) and needs_both_hands(melee, me)


def _could_be_all_out(melee: Melee, me: Fighter, action: Action) -> bool:
    """Whether the attack could be all-out, and is not. In close combat no attack can be."""
    if ALL_OUT not in action.verb.manners or action.has(ANY_ALL_OUT) or melee.strikes:
        return False
    return not melee.in_close_combat(me)


def is_all_out(melee: Melee, me: Fighter, action: Action) -> bool:
    """Whether the action is all-out. A berserker's is, even if it has no all-out form."""
    if me.has(RAGING) and action.verb.attack and not melee.strikes:
        return not melee.in_close_combat(me) or action.has(ANY_ALL_OUT)
    return action.has(ANY_ALL_OUT)


def is_legal(melee: Melee, action: Action) -> bool:
    return refusal_of(melee, action) is None


def _foes_to_list(melee: Melee, me: Fighter) -> list[Fighter]:
    """The foes in the fighter's hex or holds, and the nearest few. Others can still be named."""
    ranked: list[tuple[int, int]] = []
    foes: list[Fighter] = []
    for other in melee.fighters:
        tangled = any(
            (hold.by is me and hold.on is other) or (hold.on is me and hold.by is other)
            for hold in melee.holds
        )
        if tangled or (other.team != me.team and other.active and other.at == me.at):
            foes.append(other)
        elif other.team != me.team and other.active:
            ranked.append((distance(me.at, other.at), other.index))
    ranked.sort()
    for _, index in ranked[: max(0, _FOES_LISTED - len(foes))]:
        foes.append(melee.fighters[index])
    return foes


def _captives(melee: Melee, me: Fighter, listed: list[Fighter]) -> list[Fighter]:
    """The foes within a step who are out of the fight."""
    near = [each for each in melee.fighters if distance(me.at, each.at) <= 1 and each not in listed]
    return [each for each in near if each.team != me.team and not each.active]


def candidates(melee: Melee) -> list[Action]:
    me = melee.fighters[melee.actor]
    foes = _foes_to_list(melee, me)
    actions: list[Action] = []
    for verb in VERBS:
        if verb.targeted:
            others = foes + _captives(melee, me, foes) if verb is BIND else foes
            for foe in WAKE.sleepers(melee, me) if verb is WAKE else others:
                actions.extend(verb.offers(melee, me, foe))
        else:
            actions.extend(verb.offers(melee, me, me))
    if me.has(RAGING):
        for action in actions:
            action.manner |= ALL_OUT if _could_be_all_out(melee, me, action) else 0
    return _with_options(melee, actions)


def _with_options(melee: Melee, actions: list[Action]) -> list[Action]:
    """Also list the first legal blow at each foe with each option, such as deceptive."""
    manners = [each for each in _LISTED if not each & melee.settings.edition.manoeuvres.lacks]
    if not manners:
        return actions
    listed: list[Action] = []
    struck: set[int] = set()
    for action in actions:
        listed.append(action)
        if RAPID in action.verb.manners and action.target not in struck and is_legal(melee, action):
            struck.add(action.target)
            forms = [_in_manner(action, each) for each in manners if each in action.verb.manners]
            listed += [each for each in forms if is_legal(melee, each)]
    return listed


def _in_manner(action: Action, manner: int) -> Action:
    changed = action.copy()
    changed.manner |= manner
    if changed.has(ALL_OUT_OPTIONS):
        changed.manner &= ~ALL_OUT
    return changed.deceiving(1) if manner == DECEPTIVE else changed


def variants(melee: Melee, action: Action) -> list[Action]:
    """The same action with one thing changed: its aim, its manner or its direction."""
    others: list[Action] = []
    verb = action.verb
    if verb is PASS:
        return [Action(each) for each in deliberations_of(melee.fighters[melee.actor])]
    if "location" in verb.takes and action.location is TORSO:
        for location in BODY[1:]:
            others.append(action.copy())
            others[-1].location = location
    for manner in MANNERS:
        clashes = manner & ALL_OUT_OPTIONS and action.has(ALL_OUT_OPTIONS)
        if manner in verb.manners and not action.has(manner) and not clashes:
            others.append(_in_manner(action, manner))
    if action.deception:
        others.append(action.copy().deceiving(action.deception + 1))
    if "shots" in verb.takes:
        shorter_bursts = [size for size in BURST_SIZES if size < action.shots]
        for shots in [*range(action.shots + 1, MOST_SINGLE_SHOTS + 1), *shorter_bursts]:
            others.append(action.copy())
            others[-1].shots = shots
    if "direction" in verb.takes:
        for direction in range(6):
            if direction != action.direction:
                others.append(action.copy().heading(direction))
    return others
