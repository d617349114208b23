"""The answers about powers that a fighter gives in the middle of an action."""

from typing import Final

from tussle.close_combat.engine.mechanics.contests import reckoner
from tussle.close_combat.engine.mechanics.defence.defender import Defender
from tussle.close_combat.engine.mechanics.wounding.damage import can_harm
from tussle.close_combat.engine.powers.areas import ground_covered
from tussle.close_combat.engine.powers.casting import casting_score
from tussle.close_combat.engine.powers.costs import energy_left
from tussle.close_combat.engine.powers.delivering import Dive
from tussle.close_combat.engine.powers.effects import injury_by
from tussle.close_combat.engine.powers.upkeep import Renewal
from tussle.close_combat.engine.state.fighter import Fighter
from tussle.close_combat.engine.state.hexes import Hex, neighbour
from tussle.close_combat.engine.state.melee import Melee, Situation
from tussle.close_combat.engine.state.powers.records import Harming, Power

_CLEARLY_BETTER: Final = 2  # than his best ordinary defence
_A_REAL_WOUND: Final = 0.2  # of full hit points: worth ending prone, or losing a blow, to avoid


def blocking_power(now: Defender) -> str | None:
    """The blocking power that he would use, if one beats his other defences and he can pay."""
    melee, me = now.melee, now.me
    if not me.sheet.powers:
        return None
    ref = reckoner(melee)
    best, most = None, 0
    for power in now.blocking_powers():
        if not power.is_left_to_the_gm and power.least_points < energy_left(me):
            score = 18 if power.roll is None else casting_score(ref, melee, me, power).value
            if score > most:
                best, most = power.name, score
    return best if best is not None and most >= now.likely(ref).value + _CLEARLY_BETTER else None


def _likely_loss(user: Fighter, power: Power, points: int, victim: Fighter, divisor: int) -> int:
    """The injury from a fairly high roll. Any other harmful effect counts as all his hit points."""
    loss = 0
    for effect in power.effects:
        if not isinstance(effect, Harming):
            loss += victim.sheet.full_hp
        elif can_harm(user, victim, effect.impact):
            damage = effect.damage
            rolled = (3 * damage.average() + damage.dice.high + damage.add) / 4
            rolled *= effect.levels(points)
            loss += injury_by(effect, int(rolled), divisor, victim) * min(effect.times, 3)
    return loss


def dives(now: Dive) -> bool:
    """Whether a dive would spare him enough to be worth ending prone."""
    me, spread, power, points = now.me, now.spread, now.use.power, now.use.points
    spared = _likely_loss(now.foe, power, points, me, spread.divisor(me, me.at))
    if spared and spread.covers(now.to):
        spared -= _likely_loss(now.foe, power, points, me, spread.divisor(me, now.to))
    return spared > (me.sheet.full_hp * _A_REAL_WOUND if me.posture.upright else 0)


def is_alight(melee: Melee, me: Fighter, place: Hex, slight: bool) -> bool:
    """Whether an area on the ground would give him a real wound there, or with `slight` any."""
    for user in melee.fighters:
        for kept in user.power_state.kept:
            if kept.spans(place):
                loss = _likely_loss(user, kept.power, kept.points, me, 1)
                if loss > (0.0 if slight else me.sheet.full_hp * _A_REAL_WOUND):
                    if ground_covered(melee, user, kept).covers(place):
                        return True
    return False


def leads_into_peril(melee: Melee, me: Fighter, place: Hex) -> bool:
    """Whether a fire would give him a real wound in that hex, and not where he stands."""
    return is_alight(melee, me, place, False) and not is_alight(melee, me, me.at, False)


def retreats_into_peril(now: Defender) -> bool:
    melee, me = now.melee, now.me
    way = now.way_back() if melee.settings.has_powers else -1
    return way >= 0 and leads_into_peril(melee, me, neighbour(me.at, way))


def renews(now: Situation, options: tuple[str, ...]) -> str:
    """He keeps a power on while that leaves him a third of his fatigue, and it does anything."""
    assert isinstance(now, Renewal)
    spare = energy_left(now.me) - now.kept.upkeep > now.me.sheet.fp // 3 or not now.kept.upkeep
    return "yes" if spare and not now.kept.power.is_left_to_the_gm else "no"
