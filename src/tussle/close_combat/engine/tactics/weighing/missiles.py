"""Whether to aim or to shoot, and how many shots to fire."""

from typing import Final

from tussle.close_combat.engine.state.action import BRACED, Action
from tussle.close_combat.engine.state.body import TORSO
from tussle.close_combat.engine.state.gear import MOST_SINGLE_SHOTS, Attack, Missile, Motion
from tussle.close_combat.engine.state.hands import empty_hands, weapon_for
from tussle.close_combat.engine.striking.aiming import AIM
from tussle.close_combat.engine.striking.bursts import hits_from
from tussle.close_combat.engine.striking.missiles import (
    BURST_SIZES,
    can_be_braced,
    rapid_fire_bonus,
)
from tussle.close_combat.engine.tactics.weighing import facts
from tussle.close_combat.engine.tactics.weighing.blows import Blow, blow_with
from tussle.close_combat.engine.tactics.weighing.chances import margins
from tussle.close_combat.engine.tactics.weighing.figures import FOE, can_spare
from tussle.close_combat.engine.tactics.weighing.positions import Option
from tussle.close_combat.engine.tactics.weighing.study import Study

_STAYS_CLEAR: Final = 0.5  # the chance of keeping an aim in a melee, or with the foe upon him
_NEARLY_AS_GOOD: Final = 0.95  # a shorter burst that does this well is worth the rounds saved
_GOOD_ENOUGH: Final = 0.6  # the same, if each round takes a turn or more to load
_NO_HIT_IS_SURE: Final = 0.5  # the most that he counts on from one, when he sizes a burst


def missile_option(study: Study, attack: Attack) -> Option | None:
    """He aims for as long as that gets him more hits in a minute, and the foe leaves him time."""
    me, now, missile = study.me, study.position, attack.missile
    assert missile is not None
    weapon = weapon_for(study.melee, me, attack)
    if weapon is not None and attack.motion is Motion.THROW and not can_spare(me, weapon):
        return None
    aimed, aim_at, shock, recovery = me.aim, me.aim_at, me.shock, turns_to_reload(attack)
    most_aim = study.melee.settings.edition.manoeuvres.most_aim
    blocked = int(now.has(facts.ENGAGED | facts.SCREENED))
    may_clear = aimed < most_aim or now.has(facts.ENGAGED | facts.HURRIED)  # as a melee shifts
    if blocked and (attack.motion is Motion.THROW or not may_clear):
        return None
    best: Blow | None = None
    most, best_worth, wait, clear = 0.0, 0.0, 0, 1.0
    for aim in range(min(aimed + blocked, most_aim), _longest_aim(study, most_aim) + 1):
        me.aim, me.aim_at = aim, FOE if aim else aim_at
        me.shock = shock if aim == aimed else 0  # it will have passed by his next turn
        if (blow := blow_with(study, attack, 0)) is not None:
            worth = _burst(blow, missile) if attack.rapid else _volley(blow, missile)
            rate = clear * worth / (aim + 1 + recovery)
            if rate > most:
                best, most, best_worth, wait = blow, rate, worth, max(aim - aimed, blocked)
        clear *= _stays_on_target(study)
    me.aim, me.aim_at, me.shock = aimed, aim_at, shock
    if best is None:
        return None
    if wait:  # aiming is credited with its part of the shot
        option = Option(Action(AIM, FOE, TORSO, BRACED if _can_brace(study, attack) else 0))
        return option.add(1.0, best_worth / (1 + wait + recovery / 2), now.passed())
    option = best.option(best_worth / best.worth())
    option.recovery = float(recovery)
    return option


def _can_brace(study: Study, attack: Attack) -> bool:
    """He steadies a pistol with his other hand, or a longer weapon on the ground."""
    if study.melee.settings.edition.manoeuvres.lacks & BRACED or not can_be_braced(attack):
        return False
    return study.me.posture.lying or empty_hands(study.melee, study.me) != 0


def _longest_aim(study: Study, most: int) -> int:
    """A foe with hand weapons leaves him only the time that it takes to come up."""
    now, aimed = study.position, study.me.aim
    if now.gap <= 1:
        return aimed
    turns = (now.gap - now.foe.reach - 1) // max(study.foe.move, 1)
    return most if now.foe.shoots else min(most, aimed + max(turns + 1, 0 if aimed else 1))


def _stays_on_target(study: Study) -> float:
    """The chance that he keeps an aim for another turn. Dodging a shot spoils it."""
    now = study.position
    if now.foe.archer and not now.has(facts.HURRIED):
        return study.workshop.judgement.aim_under_fire
    is_upon_him = now.gap <= now.pairing.near and not now.theirs & (facts.DOWN | facts.REELING)
    return _STAYS_CLEAR if now.has(facts.HURRIED) or is_upon_him else 1.0


def turns_to_reload(attack: Attack) -> int:
    """The turns until he can shoot or throw again."""
    weapon = attack.weapon
    if weapon is None:
        return 0
    return 1 if attack.motion is Motion.THROW else weapon.one().with_fired(1).unready


def _burst(blow: Blow, missile: Missile) -> float:
    """He fires the shortest burst that does nearly as well as the longest, which `blow` is."""
    longest = blow.action.shots
    share = min(blow.share, _NO_HIT_IS_SURE)
    weapon = blow.attack.weapon
    rounds_are_dear = weapon is not None and 0 < weapon.shots <= weapon.ready
    enough = _worth_of_burst(blow, missile, longest, share)
    enough *= _GOOD_ENOUGH if rounds_are_dear else _NEARLY_AS_GOOD
    for shots in (1, 2, MOST_SINGLE_SHOTS, *BURST_SIZES):
        if shots < longest and _worth_of_burst(blow, missile, shots, share) > enough:
            break
    else:
        shots = longest
    worth = _worth_of_burst(blow, missile, shots, blow.share)
    blow.action.shots = shots
    return worth


def _worth_of_burst(blow: Blow, missile: Missile, shots: int, share: float) -> float:
    """`share` is that of the foe's defeat, for each hit."""
    projectiles = missile.projectiles(shots, blow.gap)
    longest = missile.projectiles(blow.action.shots, blow.gap)
    to_score = rapid_fire_bonus(projectiles) - rapid_fire_bonus(longest)
    all_hits = 0.0
    for margin, chance in margins(blow.score + to_score):
        spared = 1.0
        for _ in range(hits_from(missile, projectiles, margin) * missile.mass_of_pellets(blow.gap)):
            spared *= 1 - share
        all_hits += chance * (1 - spared)
    return all_hits * blow.worth(to_score) / blow.share


def _volley(blow: Blow, missile: Missile) -> float:
    """He fires again for as long as the recoil leaves him a fair chance."""
    worth = blow.worth()
    again = blow.worth(missile.recoil)
    if again * 3 > worth:
        blow.action.shots = missile.rate
        for _ in range(blow.action.shots - 1):
            worth += (1 - worth) * again
    return worth
