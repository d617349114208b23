"""Which actions a fighter thinks of in a position, besides his blows.

The staples are those that he expects of himself and of his foe on later turns. The rarities, which
are all other verbs, he thinks of only for the turn in hand.
"""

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
    KNEEL,
    LIE_PRONE,
    LIE_SUPINE,
    SIT,
    STAND,
)
from tussle.close_combat.engine.grappling.locks import JOINT_LOCK
from tussle.close_combat.engine.grappling.neck import BREAK_NECK, STRANGLE
from tussle.close_combat.engine.grappling.pins import PIN
from tussle.close_combat.engine.grappling.takedowns import TAKEDOWN, THROW
from tussle.close_combat.engine.grappling.weapon_grabs import GRAB_ARM
from tussle.close_combat.engine.manoeuvres.idling import (
    DEFEND,
    DELIBERATIONS,
    DONE,
    FLEE,
    PASS,
    YIELD,
)
from tussle.close_combat.engine.manoeuvres.moving import APPROACH, DISENGAGE, FACE, MOVE, STEP
from tussle.close_combat.engine.manoeuvres.readying import (
    DRAW,
    DROP,
    PICK_UP,
    PUT_ON_KNUCKLES,
    READY,
)
from tussle.close_combat.engine.slamming.slams import Slam
from tussle.close_combat.engine.state.action import ALL_OUT, CLINCH, FAST, ONE_HAND, Action, Verb
from tussle.close_combat.engine.state.body import TORSO, WEAPON, count_hands
from tussle.close_combat.engine.state.conditions import RAGING
from tussle.close_combat.engine.state.gear import Kind
from tussle.close_combat.engine.state.sheet import Style
from tussle.close_combat.engine.state.traits import EXTRA_ATTACK
from tussle.close_combat.engine.striking.aiming import AIM
from tussle.close_combat.engine.striking.evaluating import EVALUATE
from tussle.close_combat.engine.striking.feints import FEINT
from tussle.close_combat.engine.striking.garrote import GARROTE
from tussle.close_combat.engine.striking.jaws import WORRY
from tussle.close_combat.engine.striking.strike_verb import Strike
from tussle.close_combat.engine.striking.waiting import WAIT
from tussle.close_combat.engine.tactics.weighing import facts
from tussle.close_combat.engine.tactics.weighing.figures import is_a_launcher
from tussle.close_combat.engine.tactics.weighing.leanings import (
    is_animal,
    is_mindless,
    is_wrestling,
)
from tussle.close_combat.engine.tactics.weighing.sketches import AHEAD
from tussle.close_combat.engine.tactics.weighing.study import Study
from tussle.close_combat.engine.turns import ROLL_INITIATIVE
from tussle.close_combat.engine.verbs import VERBS, is_legal

_WITH_A_HOLD: Final[list[Verb]] = [
    PIN, STRANGLE, BREAK_NECK, CONSTRICT, WORRY, GARROTE, DISARM, WREST, TURN_WEAPON, RELEASE,
]  # fmt: skip
_AT_HAND: Final[list[Verb]] = [TAKEDOWN, GRAPPLE, THROW, JOINT_LOCK]
_ANYWHERE: Final[list[Verb]] = [
    BREAK_FREE,
    STAND,
    READY,
    APPROACH,
    STEP,
    DRAW,
    DROP,
    PUT_ON_KNUCKLES,
]
_WITHOUT_A_HOLD: Final = _AT_HAND + _ANYWHERE
_STAPLES: Final = _WITH_A_HOLD + _WITHOUT_A_HOLD
# The rest of tactics decides on these, from the map and his orders. Blows and powers are apart.
_NOT_TRIED: Final[list[Verb]] = [
    AIM, FEINT, EVALUATE, BIND, SECOND_HAND, PICK_UP, MOVE, FACE, DISENGAGE, EVADE_FOE, WAIT,
    DONE, PASS, YIELD, FLEE, ROLL_INITIATIVE, CROUCH, KNEEL, SIT, CRAWL, LIE_SUPINE, *DELIBERATIONS,
]  # fmt: skip
_RARITIES: Final[list[Verb]] = [
    verb
    for verb in VERBS
    if verb not in _STAPLES + _NOT_TRIED and not isinstance(verb, Strike) and verb.group != "powers"
]
_RARE_HOLDS: Final = [verb for verb in _RARITIES if is_wrestling(verb)]
_RARER_HOLDS: Final = [verb for verb in _RARE_HOLDS if verb is not GRAB_ARM]
_SLAMS: Final = [verb for verb in _RARITIES if verb.group == "slams"]
_OTHER_RARITIES: Final = [verb for verb in _RARITIES if verb not in _RARE_HOLDS + _SLAMS]
# Staples that are rarities in some forms, or in some positions.
_RARE_FORMS: Final[list[Verb]] = [GRAPPLE, TAKEDOWN, GARROTE]
_RARE_AT_TIMES: Final[list[Verb]] = [DRAW, DROP, STEP, RELEASE]
_FEEBLE: Final = 0.02  # a pace at which anybody looks for something better than blows
_NO_MATCH_FOR_A_WEAPON: Final = 0.06  # a pace with bare hands
_A_POOR_SHOT: Final = 0.03  # a pace that is not worth lying down for
_UPON_HIM: Final = 2  # hexes, plus two of the foe's runs in a duel, at which a bow may be dropped
_AN_EASY_SHOT: Final = 15  # hexes, within which only armour keeps a shot from doing harm
_FLINGS_AWAY: Final = 2000  # lb over the foe, at which a slam would send him far out of reach


def staple_actions(study: Study, pace: float) -> list[Action]:
    """`pace` is that of his blows."""
    now = study.position
    verbs = _ANYWHERE
    if now.gap <= 2 and _may_wrestle(study, pace):
        verbs = _STAPLES if now.my_grip else _WITHOUT_A_HOLD
    forms = [each for each in _legal_forms(study, verbs, pace, False) if _is_staple(study, each)]
    if _faces_a_weapon(study):
        forms += _legal_forms(study, [GRAB_ARM], pace, True)
    if _may_stalk(study):
        stalk = Action(WAIT) if now.has(facts.STEPPED) else Action(STEP).heading(AHEAD)
        forms += [stalk] if is_legal(study.melee, stalk) else []
    return forms


def _faces_a_weapon(study: Study) -> bool:
    """With bare hands he may well grab its arm, which can be a reason to drop his own weapon."""
    now = study.position
    if study.workshop.crowd or now.gap > 2 or now.my_grip or now.foe_grip:
        return False
    return now.foe.armed and not now.me.armed


def _may_stalk(study: Study) -> bool:
    """To step forward and Wait, where a foe could rush him if he simply walked up."""
    now = study.position
    if study.workshop.crowd or now.pairing.at_range:
        return False
    if now.has(facts.ROOTED | facts.ELUSIVE | facts.ENGAGED | facts.UNAWARE | facts.HELPLESS):
        return False
    if now.mine & facts.DOWN or now.me.unready or is_mindless(study.me.sheet):
        return False
    steps = 0 if now.has(facts.STEPPED) else 1
    in_danger = now.gap <= max(now.pairing.near, study.foe.move) + 1
    return (
        in_danger
        and now.gap > max(now.me.reach, 1) + steps
        and study.foe.sheet.style is not Style.ESCAPE
    )


def rare_actions(study: Study, pace: float) -> list[Action]:
    actions: list[Action] = []
    if _may_wrestle(study, pace):
        if not study.workshop.crowd or _has_time_for_finesse(study):
            forms = _legal_forms(study, _RARE_FORMS, pace, True)
            actions = [each for each in forms if not _is_staple(study, each)]
        holds = _RARER_HOLDS if _faces_a_weapon(study) else _RARE_HOLDS
        actions += _legal_forms(study, holds, pace, True)
    actions += _legal_forms(study, _RARE_AT_TIMES, pace, True)
    actions += _legal_forms(study, _OTHER_RARITIES, pace, True)
    if _may_slam(study, pace):
        actions += _legal_forms(study, _SLAMS, pace, True)
    return actions


def _may_wrestle(study: Study, pace: float) -> bool:
    """In a crowd he does so only if he likes to, is tangled or far mightier, or hits weakly."""
    now, shock = study.position, study.me.shock
    if not study.workshop.crowd or now.my_grip or now.has(facts.ELUSIVE):
        return True
    if now.pairing.overpowers and not now.has(facts.ENGAGED):
        return True
    if now.foe_grip or now.pairing.leaning.holds > 1:
        return not shock
    if now.foe.armed and not now.me.armed and not is_animal(study.me.sheet):
        return pace < _NO_MATCH_FOR_A_WEAPON and not shock
    return pace < _FEEBLE and now.gap <= 1 and not now.me.unready and not shock


def _has_time_for_finesse(study: Study) -> bool:
    """In a crowd he takes only plain holds, unless the foe cannot resist or he has a garrote."""
    has_a_garrote = any(each.type.kind is Kind.GARROTE for each in study.me.wielded)
    return has_a_garrote or study.position.has(facts.UNAWARE | facts.HELPLESS | facts.BACK_TURNED)


def _may_slam(study: Study, pace: float) -> bool:
    """In a crowd he does so only if he likes to, or has no other way to catch the foe."""
    now, me = study.position, study.me
    if (
        me.sheet.mass - study.foe.sheet.mass > _FLINGS_AWAY
        or now.has(facts.ENGAGED)
        or now.me.archer
    ):
        return False
    if not study.workshop.crowd:
        return True
    likes_to = now.pairing.leaning.slams > 1
    if now.has(facts.ELUSIVE):
        return likes_to or not (pace or now.me.armed)
    return likes_to and not me.shock


def _is_staple(study: Study, action: Action) -> bool:
    now, verb = study.position, action.verb
    if verb is GARROTE:
        return now.my_grip != 0
    all_out = study.me.has(RAGING) or now.gap > 1 or (verb is GRAPPLE and not study.workshop.crowd)
    return action.location is TORSO and not action.has(CLINCH if all_out else CLINCH | ALL_OUT)


def _legal_forms(study: Study, verbs: list[Verb], pace: float, fancy: bool) -> list[Action]:
    melee, me = study.melee, study.me
    forms: list[Action] = []
    for verb in verbs:
        if not _belongs(study, verb, fancy) or not _comes_to_mind(study, verb, pace):
            continue
        for action in verb.offers(melee, me, study.foe if verb.targeted else me):
            if action.manner or (not fancy and action.location is not TORSO):
                continue
            if verb is DEFEND and action.mode != _best_guard(study):
                continue
            if ONE_HAND in verb.manners and verb.attack and _spares_a_limb(study):
                action.manner = ONE_HAND
            plain = is_legal(melee, action)
            if plain:
                forms.append(action)
            for manner in verb.manners:
                bolder = ALL_OUT | CLINCH if fancy else ALL_OUT if verb is GRAPPLE else 0
                wanted = manner & bolder and not study.workshop.crowd
                if wanted or manner == FAST or (manner == ALL_OUT and not plain):
                    form = action.copy()
                    form.manner |= manner
                    if is_legal(melee, form):
                        forms.append(form)
    return forms


def _belongs(study: Study, verb: Verb, among_rarities: bool) -> bool:
    """Whether a verb that is rare at times is so here. In a crowd he foresees no free action."""
    now, crowd = study.position, study.workshop.crowd
    if verb is DRAW:
        return among_rarities == now.me.armed
    if verb is DROP and not crowd:
        usual = now.me.archer or now.me.holstered or facts.place_of(now.foe_grip) is WEAPON
        return among_rarities != usual
    return among_rarities == crowd if verb is DROP or verb is STEP or verb is RELEASE else True


def _best_guard(study: Study) -> str:
    """One with no second defence puts all into his dodge, where the edition lets him."""
    may = study.melee.settings.edition.manoeuvres.increased_defence
    return "dodge" if may and not study.me.shield and not study.position.me.armed else ""


def _spares_a_limb(study: Study) -> bool:
    """One tentacle is a whole grip, and leaves the rest to strike with."""
    sheet = study.me.sheet
    return sheet.has(EXTRA_ATTACK) and len(sheet.clasp) > 0 and count_hands(sheet.hands) > 2


def _comes_to_mind(study: Study, verb: Verb, pace: float) -> bool:
    """Whether the verb is worth the time to try. The rules say whether it is legal."""
    now, me = study.position, study.me
    if now.has(facts.ROOTED) and (verb is APPROACH or (verb.attack and now.gap > 1)):
        return False
    if verb is APPROACH:
        return _may_approach(study, pace)
    if verb is STEP:
        wants_room = now.me.armed or not study.workshop.crowd
        return wants_room and not now.my_grip and now.gap < max(now.me.reach, 1)
    if verb is BREAK_FREE:
        return now.foe_grip != 0
    if verb is RELEASE:
        return now.my_grip != 0
    if verb is DEFEND:  # its gain comes in the foe's turn, which he does not foresee in a crowd
        sits_out_shock = me.shock > 0 and not is_animal(me.sheet)
        return not study.workshop.crowd and (sits_out_shock or study.melee.steadying)
    if verb is LIE_PRONE:
        return (pace >= _A_POOR_SHOT or not now.me.archer) and _may_lie_down(study)
    if verb is CLINCH_UP:  # it only stalls, and in a crowd the foe's friends would use the time
        return not study.workshop.crowd
    if verb is STAND:
        return now.mine & facts.DOWN != 0
    if verb is READY:
        return now.me.unready > 0
    if verb is DRAW or verb is DROP:
        return _may_change_weapons(study, verb, pace)
    if verb is STEP_PAST or verb.group == "grabs":
        if is_animal(me.sheet) or (
            verb is STEP_PAST and (study.workshop.crowd or now.theirs & facts.DOWN)
        ):
            return False
    return not (isinstance(verb, Slam) and verb.flying and me.sheet.body != "humanoid")


def _may_approach(study: Study, pace: float) -> bool:
    now = study.position
    if now.mine & facts.DOWN and not now.me.lame and now.me.sheet.legs:
        return False  # he gets up first
    if now.me.archer:
        return pace < _FEEBLE and not now.me.loading
    strikes_from_here = pace > _FEEBLE and now.gap <= max(now.me.reach, 1) + 1 and not now.me.shoots
    return not (study.workshop.crowd and strikes_from_here)


def _may_lie_down(study: Study) -> bool:
    """Under fire, and out of reach. Nobody draws a bow lying down."""
    now = study.position
    if now.mine & facts.DOWN or now.has(facts.SCREENED) or now.gap <= study.foe.move:
        return False
    if any(each.type.kind is Kind.BOW for each in study.me.wielded):
        return False
    return now.me.has_a_missile and (now.foe.archer or now.foe.holstered)


def _may_change_weapons(study: Study, verb: Verb, pace: float) -> bool:
    now, stowed, crowd = study.position, study.me.stowed, study.workshop.crowd
    if now.me.archer:
        hindered = (
            now.me.loading or now.mine & facts.DOWN or now.has(facts.SCREENED | facts.ENGAGED)
        )
        harmless = not pace and not hindered and now.gap <= _AN_EASY_SHOT
        is_upon_him = now.gap <= _UPON_HIM + (
            0 if crowd or now.has(facts.ENGAGED) else 2 * study.foe.move
        )
        return len(stowed) > 0 and (harmless or is_upon_him)
    if verb is DRAW:
        return len(stowed) > 0 and (not crowd or not now.me.armed or pace < _FEEBLE)
    if now.me.holstered:
        has_a_gun = any(is_a_launcher(each) and each.type.kind is not Kind.BOW for each in stowed)
        return has_a_gun or not crowd or now.gap > now.pairing.near
    if crowd:  # he cannot look far enough ahead to trade one hand weapon for another
        spent = (
            now.me.armed
            and not now.me.shoots
            and all(each.type.ranged for each in study.me.wielded)
        )
        return spent or (now.gap <= 1 and now.pairing.leaning.merciful)
    return now.gap <= (_UPON_HIM if stowed else 1)  # he keeps his weapon until the foe is near
