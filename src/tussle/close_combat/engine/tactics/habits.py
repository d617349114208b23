"""The answers that a fighter gives from habit, when the rules ask in the middle of an action."""

from collections.abc import Callable
from typing import Final

from tussle.close_combat.engine.grappling.breaking_free import GET_AWAY
from tussle.close_combat.engine.grappling.evading import OPPOSE
from tussle.close_combat.engine.grappling.ground import KEEP_UP
from tussle.close_combat.engine.grappling.locks import TWIST
from tussle.close_combat.engine.grappling.takedowns import FOLLOW, SPRAWL
from tussle.close_combat.engine.grappling.weapon_grabs import CATCH
from tussle.close_combat.engine.mechanics.defence.defender import DEFENCE, RETREAT, Defender
from tussle.close_combat.engine.powers.delivering import Dive
from tussle.close_combat.engine.powers.upkeep import RENEW
from tussle.close_combat.engine.slamming.knockback import BRUSH, LAND_ON
from tussle.close_combat.engine.slamming.trampling import TREAD
from tussle.close_combat.engine.state.body import Location
from tussle.close_combat.engine.state.fighter import NOBODY, Fighter, longest_reach
from tussle.close_combat.engine.state.gear import Attack
from tussle.close_combat.engine.state.hexes import DIRECTIONS, distance
from tussle.close_combat.engine.state.holds import grapple_on, held_foe
from tussle.close_combat.engine.state.melee import Situation, Tactics
from tussle.close_combat.engine.state.sheet import Style
from tussle.close_combat.engine.state.traits import EXTRA_ATTACK
from tussle.close_combat.engine.striking.jaws import KEEP_HOLD
from tussle.close_combat.engine.tactics.powers.reacting import (
    blocking_power,
    dives,
    renews,
    retreats_into_peril,
)
from tussle.close_combat.engine.tactics.targets import has_help_against, is_foe
from tussle.close_combat.engine.tactics.weighing.leanings import leaning_of
from tussle.close_combat.engine.tactics.weighing.lessons import STAND_FIRM, STAY_CLOSE, lessons_of
from tussle.core.referee import Decision

Options = tuple[str, ...]


def _yes_if(wanted: bool) -> str:
    return "yes" if wanted else "no"


def _likes_the_ground(me: Fighter, foe: Fighter) -> bool:
    return leaning_of(me.sheet, foe.sheet).holds > 1


def _defence(now: Situation, options: Options) -> str:
    if isinstance(now, Dive):
        return "dodge" if dives(now) else "none"
    assert isinstance(now, Defender)
    return blocking_power(now) or now.highest(_would_retreat(now))


def _would_retreat(now: Situation) -> bool:
    me = now.me
    stands_firm = me.sheet.orders.holds_ground or lessons_of(now.melee, me) & STAND_FIRM != 0
    if stands_firm or me.on_top_of != NOBODY:
        return False
    return not me.company or held_foe(now.melee, me) is None


def _retreat(now: Situation, options: Options) -> str:
    assert isinstance(now, Defender)
    return _yes_if(_would_retreat(now) and not retreats_into_peril(now))


def _follow(now: Situation, options: Options) -> str:
    return _yes_if(grapple_on(now.melee, now.me, now.foe) is not None)


def _sprawl(now: Situation, options: Options) -> str:
    away = DIRECTIONS[now.foe.half]
    return away if away in options else options[0]


def _get_away(now: Situation, options: Options) -> str:
    me = now.me
    is_told_to = me.sheet.orders.holds_ground or lessons_of(now.melee, me) & STAY_CLOSE != 0
    likes_it_close = is_told_to or _likes_the_ground(me, now.foe)
    stays = held_foe(now.melee, me) is not None or (likes_it_close and me.posture.upright)
    return options[0 if stays else 1]


def _twist(now: Situation, options: Options) -> str:
    return "pain" if _is_merciful(now) else "damage"


def _oppose(now: Situation, options: Options) -> str:
    """A trip does not stop the foe, but may leave him on the ground among his enemies."""
    me, foe = now.me, now.foe
    if "grab" in options and _likes_the_ground(me, foe) and me.lift >= foe.lift:
        return "grab"
    trips = has_help_against(now.melee, me, foe) and foe.sheet.style is not Style.ESCAPE
    return "trip" if trips else "stop"


def _land_on(now: Situation, options: Options) -> str:
    melee, me, foe = now.melee, now.me, now.foe
    tangled = (grapple_on(melee, me, foe) or grapple_on(melee, foe, me)) is not None
    return _yes_if(tangled or _likes_the_ground(me, foe))


def _tread(now: Situation, options: Options) -> str:
    return _yes_if(not _is_merciful(now) and now.me.sheet.style is not Style.ESCAPE)


def _is_merciful(now: Situation) -> bool:
    return leaning_of(now.me.sheet, now.foe.sheet).merciful


def _keep_hold(now: Situation, options: Options) -> str:
    """Jaws that hold can bite nobody else, which matters with strikes and foes to spare."""
    melee, me = now.melee, now.me
    if me.sheet.level(EXTRA_ATTACK) > melee.strikes:
        reach = longest_reach(me) + 1
        for other in melee.fighters:
            if other is not now.foe and is_foe(me, other) and distance(me.at, other.at) <= reach:
                return "no"
    return _unless_escaping(now, options)


def _if_escaping(now: Situation, options: Options) -> str:
    return _yes_if(now.me.sheet.style is Style.ESCAPE)


def _unless_escaping(now: Situation, options: Options) -> str:
    return _yes_if(now.me.sheet.style is not Style.ESCAPE)


def _last(now: Situation, options: Options) -> str:
    return options[-1]


# Any other decision takes its first option, which for a question of yes or no is yes.
_ANSWERS: Final[dict[Decision, Callable[[Situation, Options], str]]] = {
    DEFENCE: _defence,
    RENEW: renews,
    RETREAT: _retreat,
    FOLLOW: _follow,
    SPRAWL: _sprawl,
    GET_AWAY: _get_away,
    KEEP_UP: _last,
    TWIST: _twist,
    OPPOSE: _oppose,
    CATCH: _unless_escaping,
    KEEP_HOLD: _keep_hold,
    LAND_ON: _land_on,
    BRUSH: _if_escaping,
    TREAD: _tread,
}


class Habits(Tactics):
    """Tactics that weigh nothing. The fighters of a sketch have these."""

    def answer(self, decision: Decision, now: Situation, options: Options) -> str | None:
        answer = _ANSWERS.get(decision)
        return options[0] if answer is None else answer(now, options)

    def harm_from(self, now: Situation, attack: Attack, location: Location, close: bool) -> float:
        return 0.0
