"""Whether to use a power this turn, and what a caster does when he does not."""

from typing import Final

from tussle.close_combat.engine.grappling.ground import STAND
from tussle.close_combat.engine.manoeuvres.idling import CONCENTRATE
from tussle.close_combat.engine.manoeuvres.moving import APPROACH, STEP
from tussle.close_combat.engine.mechanics.movement.routes import route_toward, wall_between
from tussle.close_combat.engine.powers.areas import ground_covered
from tussle.close_combat.engine.powers.costs import spending_refusal
from tussle.close_combat.engine.powers.delivering import hit_score
from tussle.close_combat.engine.powers.verbs import DISMISS, USE, attempt_at, power_named
from tussle.close_combat.engine.state.action import Action
from tussle.close_combat.engine.state.conditions import RAGING
from tussle.close_combat.engine.state.fighter import NOBODY, Fighter
from tussle.close_combat.engine.state.hexes import bearing, distance, neighbour
from tussle.close_combat.engine.state.lasting import Casting, Kept
from tussle.close_combat.engine.state.melee import Melee
from tussle.close_combat.engine.state.powers.records import Power, RangePenalty, Target
from tussle.close_combat.engine.striking.aiming import AIM
from tussle.close_combat.engine.tactics.decisions import OwnTactics
from tussle.close_combat.engine.tactics.powers.prospects import SAFE_GAP, Prospect, ProspectSearch
from tussle.close_combat.engine.tactics.powers.reacting import is_alight
from tussle.close_combat.engine.tactics.powers.survey import BEHIND, FEEBLE, Survey
from tussle.close_combat.engine.tactics.running import run_to, stand_guard
from tussle.close_combat.engine.tactics.shooting import (
    find_an_angle,
    give_ground,
    go_round_the_wall,
    is_open,
)
from tussle.close_combat.engine.tactics.targets import NEAR, against, is_foe, legal
from tussle.close_combat.engine.tactics.weighing.outlook import IDLE_PACE

_A_FRAIL_BLOW: Final = 0.5  # of its worth, since he would be struck in return
_WINNING: Final = 1.5  # odds
_WORTH_AIMING: Final = 10  # a score to hit, under which he takes a turn to aim
_HOPELESS: Final = 6  # and one under which he goes nearer
_FAR_BACK: Final = 6  # yards from the nearest foe, past which he follows the fight up
_TRIES: Final = 4  # in case the best uses are not legal


def by_power(melee: Melee, me: Fighter) -> Action | None:
    """What a fighter with powers does about them, or None if he had better fight as others do."""
    if melee.strikes or me.has(RAGING) or not (me.sheet.casts or _has_a_power_to_come(me)):
        return None
    if melee.free_actions and not me.wielded and any(each.at == me.at for each in melee.floor):
        return None  # he has just dropped his weapon, to fight with his hands
    state = me.power_state
    if state.kept and (action := _dismiss_the_useless(melee, me)) is not None:
        return action
    if state.casting is not None and (action := _concentrate_on(melee, me)) is not None:
        return action
    tactics = melee.tactics
    assert isinstance(tactics, OwnTactics)
    survey = Survey(melee, me, tactics.powers.notebook(tactics.chooser(melee, me), melee, me))
    if not survey.foes:
        return None
    if state.casting is not None:
        return _go_on_with(survey, state.casting)
    if state.kept and state.keeps_by_concentration:
        action = _best_use(survey, 0.0, [])
        power = None if action is None else power_named(me, action.item)
        if power is not None and power.roll is not None and not power.is_held:
            return action  # casting is Concentrate too
        if (action := legal(melee, Action(CONCENTRATE))) is not None:
            return action
    if _can_be_spared(survey):
        return _best_use(survey, 0.0, []) or _stay_back(survey)
    return _best_use(survey, _worth_of_blows(survey), []) or _await_a_recharge(survey)


def _best_use(survey: Survey, blows: float, barred: list[Prospect]) -> Action | None:
    """The uses that turn out not to be legal are added to `barred`."""
    while len(barred) < _TRIES and (best := ProspectSearch(survey, blows, barred).best()):
        if (action := _pursue(survey, best)) is not None:
            return action
        barred.append(best)
    return None


def _concentrate_on(melee: Melee, me: Fighter) -> Action | None:
    """A spell that will not land yet needs no thought, while its foe stands and none is near."""
    action = USE.resumed(me)
    if action is None or action.target == NOBODY or not is_foe(me, melee.fighters[action.target]):
        return None
    attempt = attempt_at(melee, me, action)
    is_beset = any(is_foe(me, e) and distance(me.at, e.at) < SAFE_GAP for e in melee.fighters)
    return None if attempt is None or attempt.lands_now or is_beset else legal(melee, action)


def _go_on_with(survey: Survey, casting: Casting) -> Action | None:
    """With no clear shot, he holds a missile until one comes. A useless spell he lets go."""
    barred: list[Prospect] = []
    action = _best_use(survey, 0.0, barred)
    if action is None and casting.held and barred and _can_be_spared(survey):
        return _stay_back(survey)
    return action or legal(survey.melee, Action(DISMISS).using(casting.power.name))


def _has_a_power_to_come(me: Fighter) -> bool:
    if me.power_state.recharging:
        return True
    for power in me.sheet.powers:
        if power.is_for_tactics and spending_refusal(me, power, power.least_points) is None:
            return True
    return False


def _dismiss_the_useless(melee: Melee, me: Fighter) -> Action | None:
    """Each spell that is kept on hinders his others, so he ends one that does no more good."""
    for kept in me.power_state.kept:
        power = kept.power
        if power.is_kept_on and power.is_for_tactics:
            if power.lingers and not _is_any_area_of_use(melee, me, power):
                return legal(melee, Action(DISMISS).using(power.name))
            if kept.subjects and not any(melee.fighters[each].active for each in kept.subjects):
                return legal(melee, Action(DISMISS, kept.subjects[0]).using(power.name))
    return None


def _is_any_area_of_use(melee: Melee, me: Fighter, power: Power) -> bool:
    return any(each.power is power and _is_of_use(melee, me, each) for each in me.power_state.kept)


def _is_of_use(melee: Melee, me: Fighter, area: Kept) -> bool:
    """Whether a foe is in the area, or beside it while no friend is in it."""
    spread, bars_a_foe, hurts_a_friend = ground_covered(melee, me, area), False, False
    for each in melee.fighters:
        if is_foe(me, each) and distance(each.at, area.at) <= area.radius:
            if spread.catches(each):
                return True
            bars_a_foe = True
        elif each.team == me.team and spread.catches(each):
            hurts_a_friend = True
    return bars_a_foe and not hurts_a_friend


def _worth_of_blows(survey: Survey) -> float:
    """The gain for each turn. The walk counts for little if a friend is holding the foe up."""
    foe, arms = survey.foes[0], survey.myself.profile
    gain = (
        (survey.myself.blows + IDLE_PACE) * foe.stake * (_A_FRAIL_BLOW if survey.is_frail else 1.0)
    )
    walk = 0 if arms.figure.shoots else foe.gap - arms.reach - 1
    if walk <= 0:
        return gain
    turns = float(-(-walk // max(1, survey.move)))
    return gain / (1 + (turns / survey.turns_to_go if survey.apart(foe) <= NEAR else turns))


def _pursue(survey: Survey, prospect: Prospect) -> Action | None:
    """The use itself, or the footwork or the aim that it needs first."""
    melee, me, power, subject = survey.melee, survey.me, prospect.power, prospect.subject
    casting, nearest = me.power_state.casting, survey.foes[0]
    concentrates = power.roll is not None and (casting is None or not casting.held)
    if concentrates and casting is None and not me.posture.upright:
        if not survey.turns_from_blows(survey.myself) and (rise := legal(melee, Action(STAND))):
            return rise
    if prospect.gap is not None:
        return _go_within(survey, subject, max(1, prospect.gap))
    may_step = not melee.step_taken and not me.sheet.orders.holds_ground
    stays_in_reach = distance(me.at, prospect.aim) < power.reach or subject is me
    is_too_near = nearest.gap <= (SAFE_GAP - 1 if survey.is_feeble else 1)
    if concentrates and may_step and is_too_near and stays_in_reach:
        if (back := _step_back(survey)) is not None:
            return back
    if power.hostile and wall_between(melee, me.at, subject.at):
        return go_round_the_wall(melee, me, subject)
    action = prospect.action(me)
    is_a_shot = power.hit is not None and power.target is not Target.TOUCH and not concentrates
    if is_a_shot and power.range_penalty is RangePenalty.TABLE:
        return _improve_the_shot(survey, prospect, action) or legal(melee, action)
    return legal(melee, action)


def _step_back(survey: Survey) -> Action | None:
    melee, me = survey.melee, survey.me
    back = give_ground(melee, me, survey.foes[0].fighter)
    return (
        None
        if back is None or is_alight(melee, me, neighbour(me.at, back.direction), True)
        else back
    )


def _improve_the_shot(survey: Survey, prospect: Prospect, action: Action) -> Action | None:
    """He gets clear of whoever is in the way, or nearer if it is hopeless, or else he aims.

    With one of his few uses he aims even if that gives no bonus, while the foe runs nearer.
    """
    melee, me, power, foe = survey.melee, survey.me, prospect.power, prospect.subject
    to_hit = hit_score(survey.notes.ref, melee, me, power, foe, action, prospect.aim).value
    if to_hit >= _WORTH_AIMING:
        return None
    if not me.posture.upright and (rise := legal(melee, Action(STAND))) is not None:
        return rise
    moves = not me.sheet.orders.holds_ground
    if moves and not power.spreads and not is_open(melee, me.at, foe):
        return find_an_angle(melee, me, foe)
    if moves and to_hit < _HOPELESS and distance(me.at, foe.at) > 2 * _FAR_BACK:
        return _go_within(survey, foe, _FAR_BACK)
    missile = power.attack.missile
    is_a_snap_shot = melee.settings.snap_shot < 0 and not power.spreads and not me.aim
    is_accurate = missile is not None and missile.accuracy > 0
    is_worth_keeping = power.uses is not None and survey.run_left(prospect.rated) > 0
    helps = is_a_snap_shot or is_accurate or is_worth_keeping
    has_time = me.aim < 2 and survey.turns_from_blows(survey.myself) > 0
    return against(melee, AIM, foe) if helps and has_time and prospect.aim == foe.at else None


def _go_within(survey: Survey, other: Fighter, gap: int) -> Action | None:
    """Toward another fighter, but no nearer than `gap`. One hex is only a step."""
    melee, me = survey.melee, survey.me
    if distance(me.at, other.at) == gap + 1 and not melee.step_taken:
        way = bearing(me.at, other.at, me.facing)
        if melee.is_clear(neighbour(me.at, way)):
            return legal(melee, Action(STEP).heading(way))
    if not me.posture.upright and (rise := legal(melee, Action(STAND))) is not None:
        return rise
    places = route_toward(melee, me, other).places(me.at) if gap > 1 else []
    if any(distance(place, other.at) <= gap for place in places):
        stops = [
            each for each in places if distance(each, other.at) >= gap and melee.is_clear(each)
        ]
        return run_to(melee, me, stops[-1]) if stops else None
    return against(melee, APPROACH, other)


def _can_be_spared(survey: Survey) -> bool:
    """Whether a caster leaves the blows to his friends, as he does until a foe comes for him.

    One who can fight does so if he has no energy left to wait with, or a friend needs his help.
    """
    melee, me, foe = survey.melee, survey.me, survey.foes[0]
    if not survey.is_frail or foe.gap <= foe.profile.reach or _has_dropped_his_weapon(melee, me):
        return False
    if me.sheet.orders.holds_ground or me.sheet.orders.wards:
        return False
    if survey.is_feeble:
        return True
    front = survey.foremost.fighter
    is_sound = not (front.sheet.casts or front.company) and front.hp * 2 > front.sheet.full_hp
    is_winning = survey.odds > _WINNING and not survey.is_desperate
    return is_sound and is_winning and survey.budget.energy > 0


def _has_dropped_his_weapon(melee: Melee, me: Fighter) -> bool:
    for each in () if me.wielded else melee.floor:
        if distance(me.at, each.at) <= NEAR:
            if me.sheet.weapon_skills[each.weapon.name].level > me.sheet.dx:
                return True
    return False


def _stay_back(survey: Survey) -> Action:
    """He follows the fight up, behind the friend in front, and keeps out of the foe's reach."""
    melee, foe, action = survey.melee, survey.foes[0], None
    if not survey.me.posture.upright:
        action = legal(melee, Action(STAND))
    elif foe.gap > (gap := max(_FAR_BACK, survey.front_gap + BEHIND)):
        action = _go_within(survey, foe.fighter, gap)
    elif foe.gap <= SAFE_GAP and survey.is_feeble and not melee.step_taken:
        action = _step_back(survey)
    return action or stand_guard(melee)


def _await_a_recharge(survey: Survey) -> Action | None:
    """If his blows are nothing beside his power, he backs off and aims, as an archer would.

    A pack still closes round a last foe.
    """
    melee, me, foe = survey.melee, survey.me, survey.foes[0]
    if not me.power_state.recharging or me.company or not me.posture.upright:
        return None
    if len(survey.foes) == 1 and len(survey.friends) > 1:
        return None
    if survey.myself.blows >= survey.notes.pace(survey.myself.profile, foe.profile).powers * FEEBLE:
        return None
    may_step = foe.gap <= SAFE_GAP and not melee.step_taken and not me.sheet.orders.holds_ground
    return (_step_back(survey) if may_step else None) or against(melee, AIM, foe.fighter)
