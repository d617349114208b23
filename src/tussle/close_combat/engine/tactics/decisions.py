"""How a fighter answers what the rules ask him in the middle of an action."""

from collections.abc import Callable
from typing import Final, final

from tussle.close_combat.engine.grappling.breaking_free import GET_AWAY
from tussle.close_combat.engine.grappling.evading import OPPOSE
from tussle.close_combat.engine.grappling.ground import KEEP_UP
from tussle.close_combat.engine.grappling.locks import TWIST
from tussle.close_combat.engine.grappling.takedowns import FOLLOW, SPRAWL
from tussle.close_combat.engine.grappling.weapon_grabs import CATCH
from tussle.close_combat.engine.mechanics.defence import DEFENCE, RETREAT, Defender
from tussle.close_combat.engine.slamming.knockback import BRUSH, HOW_FAR, LAND_ON
from tussle.close_combat.engine.slamming.trampling import TREAD
from tussle.close_combat.engine.state.fighter import NOBODY, Fighter
from tussle.close_combat.engine.state.hexes import DIRECTIONS
from tussle.close_combat.engine.state.holds import grapple_on, held_foe
from tussle.close_combat.engine.state.melee import Situation, Tactics
from tussle.close_combat.engine.state.sheet import Style
from tussle.core.referee import Decision

Options = tuple[str, ...]


def _yes_if(wanted: bool) -> str:
    return "yes" if wanted else "no"


def _likes_the_ground(me: Fighter) -> bool:
    style = me.sheet.style
    return style is Style.WRESTLER or style is Style.SUBDUE or style is Style.TACKLER


def _defence(now: Situation, options: Options) -> str:
    assert isinstance(now, Defender)
    return now.highest()


def _retreat(now: Situation, options: Options) -> str:
    return _yes_if(held_foe(now.melee, now.me) is None and now.me.on_top_of == NOBODY)


def _follow(now: Situation, options: Options) -> str:
    return _yes_if(grapple_on(now.melee, now.me, now.foe) is not None)


def _sprawl(now: Situation, options: Options) -> str:
    away = DIRECTIONS[now.foe.half]
    return away if away in options else options[0]


def _get_away(now: Situation, options: Options) -> str:
    me = now.me
    likes_it_close = me.sheet.style is Style.WRESTLER or me.sheet.style is Style.SUBDUE
    stays = held_foe(now.melee, me) is not None or (likes_it_close and me.posture.upright)
    return options[0 if stays else 1]


def _twist(now: Situation, options: Options) -> str:
    return "pain" if now.me.sheet.style is Style.SUBDUE else "damage"


def _oppose(now: Situation, options: Options) -> str:
    return "grab" if "grab" in options and _likes_the_ground(now.me) else "stop"


def _land_on(now: Situation, options: Options) -> str:
    melee, me, foe = now.melee, now.me, now.foe
    tangled = (grapple_on(melee, me, foe) or grapple_on(melee, foe, me)) is not None
    return _yes_if(tangled or _likes_the_ground(me))


def _tread(now: Situation, options: Options) -> str:
    style = now.me.sheet.style
    return _yes_if(style is not Style.SUBDUE and style is not Style.ESCAPE)


def _if_escaping(now: Situation, options: Options) -> str:
    return _yes_if(now.me.sheet.style is Style.ESCAPE)


def _unless_escaping(now: Situation, options: Options) -> str:
    return _yes_if(now.me.sheet.style is not Style.ESCAPE)


def _last(now: Situation, options: Options) -> str:
    return options[-1]


# Any other decision takes its first option, which for a question of yes or no is yes.
_ANSWERS: Final[dict[Decision, Callable[[Situation, Options], str]]] = {
    DEFENCE: _defence,
    RETREAT: _retreat,
    FOLLOW: _follow,
    SPRAWL: _sprawl,
    GET_AWAY: _get_away,
    KEEP_UP: _last,
    TWIST: _twist,
    OPPOSE: _oppose,
    CATCH: _unless_escaping,
    HOW_FAR: _last,
    LAND_ON: _land_on,
    BRUSH: _if_escaping,
    TREAD: _tread,
}


@final
class ByStyle(Tactics):
    def answer(self, decision: Decision, now: Situation, options: Options) -> str | None:
        if now.me.sheet.style is Style.RANDOM:
            return None
        answer = _ANSWERS.get(decision)
        return options[0] if answer is None else answer(now, options)


BY_STYLE: Final = ByStyle()
