"""The scores of a strike: to hit, and for damage."""

from tussle.close_combat.engine.mechanics.blows import (
    add_aim,
    add_all_out,
    add_handicaps,
    all_out_option,
    basic_damage,
    level_of,
)
from tussle.close_combat.engine.mechanics.movement.closing import is_held_from_behind
from tussle.close_combat.engine.state.action import ALL_OUT, STRONG, Action
from tussle.close_combat.engine.state.body import NECK, TORSO, VITALS, Location
from tussle.close_combat.engine.state.fighter import Fighter
from tussle.close_combat.engine.state.gear import Attack, Kind
from tussle.close_combat.engine.state.hexes import distance
from tussle.close_combat.engine.state.melee import Melee
from tussle.close_combat.engine.striking.evaluating import add_evaluation
from tussle.close_combat.engine.striking.missiles import (
    add_distance,
    add_snap_shot,
    add_taking_aim,
    is_spent_in_flight,
    rapid_fire_bonus,
)
from tussle.close_combat.engine.striking.options import add_options
from tussle.close_combat.engine.striking.unarmed import body_damage, body_skill
from tussle.close_combat.engine.striking.weapons import is_half_thrust, skill_to_hit
from tussle.core.referee import Referee
from tussle.core.scores import Score


def is_wild(melee: Melee, me: Fighter, foe: Fighter, close: bool) -> bool:
    """Whether this is a Wild Swing: a blow from outside at someone who is in close combat."""
    return not close and me.at != foe.at and melee.in_close_combat(foe)


def aim_refusal(
    melee: Melee, me: Fighter, foe: Fighter, location: Location, close: bool
) -> str | None:
    """Why the fighter cannot aim at that part of the foe."""
    if location is TORSO:
        return None
    if is_wild(melee, me, foe, close):
        return "That is a Wild Swing, which cannot be aimed. Leave the location out."
    if location.in_head or location is NECK or location is VITALS:
        if close and is_held_from_behind(melee, me, foe):
            return "{foe} holds {me} from behind, so the head, neck and vitals are out of reach."
    return None


def to_hit(
    ref: Referee,
    melee: Melee,
    me: Fighter,
    foe: Fighter,
    attack: Attack,
    action: Action,
    close: bool,
    stray: bool = False,
    again: bool = False,
) -> Score:
    """The score to hit. `again` is for the shots of a turn after the first."""
    settings, missile = melee.settings, attack.missile
    if attack.weapon is None:
        score = body_skill(ref, melee, me, attack, close)
    else:
        score = skill_to_hit(ref, melee, me, foe, attack, close, action.hand)
    if missile is None:
        score.add(settings.edition.manoeuvres.size_bonus(me, foe), "size", "size-in-melee")
        if me.evaluation and not stray:
            add_evaluation(score, me, foe)
    else:
        if not close:
            add_distance(score, melee, me, foe)
            add_taking_aim(score, me, foe, attack, action, level_of(me, attack))
        if missile.rapid and not stray:
            projectiles = missile.projectiles(action.shots, 0 if close else distance(me.at, foe.at))
            score.add(rapid_fire_bonus(projectiles), "rapid fire", "rapid-fire")
        elif again:
            score.add(missile.recoil, "recoil", "missiles")
    if not (me.posture.lying and _fires_lying_down(attack)):
        score.add(settings.stances[me.stance.index].attack, me.posture.name, "postures")
    add_handicaps(score, me)
    wild = stray or is_wild(melee, me, foe, close)
    if not wild:
        add_aim(score, melee, foe, action.location)
        if missile is None:
            add_all_out(score, melee, me, action)
        elif action.has(ALL_OUT):
            score.add(1, "All-Out Attack", "fourth-all-out")
    if action.manner or melee.manner:
        add_options(score, melee, me, attack, action)
    if missile is not None and not close:
        add_snap_shot(score, melee, me, missile, action.target)
    if wild:
        score.add(settings.wild_swing, "Wild Swing", "striking-into-combat")
        score.cap(settings.wild_swing_cap, "a Wild Swing's limit", "striking-into-combat")
    return score


def _fires_lying_down(attack: Attack) -> bool:
    return attack.weapon is not None and attack.weapon.ranged and attack.weapon.kind is not Kind.BOW


def damage_score(ref: Referee, melee: Melee, me: Fighter, attack: Attack, action: Action) -> Score:
    if attack.weapon is None:
        score = body_damage(ref, melee, me, attack)
    else:
        score = basic_damage(ref, me, attack)
    if all_out_option(melee, me, action) == STRONG:
        bonus = melee.settings.edition.manoeuvres.all_out_damage(len(score.dice.sides))
        score.add(bonus, "All-Out Attack", "all-out-attacks")
    return score


def is_halved(melee: Melee, me: Fighter, foe: Fighter, attack: Attack, close: bool) -> bool:
    return is_half_thrust(melee, me, foe, attack) if close else is_spent_in_flight(me, foe, attack)
