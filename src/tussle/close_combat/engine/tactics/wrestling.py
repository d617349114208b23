"""When to take hold, throw, pin, choke or struggle."""

from typing import Final

from tussle.close_combat.engine.grappling.breaking_free import BREAK_FREE
from tussle.close_combat.engine.grappling.grapples import GRAPPLE
from tussle.close_combat.engine.grappling.ground import REVERSAL, STAND
from tussle.close_combat.engine.grappling.neck import STRANGLE
from tussle.close_combat.engine.grappling.pins import PIN, PINNING
from tussle.close_combat.engine.grappling.takedowns import TAKEDOWN
from tussle.close_combat.engine.mechanics.contests import GRAPPLING, GROUNDWORK, leverage, reckoner
from tussle.close_combat.engine.state.action import Action
from tussle.close_combat.engine.state.body import BOTH_HANDS, KNEELING, MAIN_HAND, NECK
from tussle.close_combat.engine.state.fighter import Fighter
from tussle.close_combat.engine.state.hands import empty_hands, is_two_handed
from tussle.close_combat.engine.state.holds import grapple_on, hold_on, is_held
from tussle.close_combat.engine.state.melee import Melee
from tussle.close_combat.engine.tactics.weighing import Pick, wins

_A_PIN: Final = 0.7  # what a pin is worth, when the fight was about even before it
_BETTER_THAN_NOTHING: Final = 0.001


def _handicap(melee: Melee, foe: Fighter) -> int:
    return melee.settings.stunned if foe.reeling else 0


def ground_edge(melee: Melee, me: Fighter, foe: Fighter) -> int:
    ref = reckoner(melee)
    mine = leverage(ref, melee, PINNING, me, foe, GROUNDWORK).value
    return mine - leverage(ref, melee, PINNING, foe, me, GROUNDWORK).value - _handicap(melee, foe)


def _agility(fighter: Fighter) -> int:
    return max(fighter.sheet.dx, fighter.best_skill(GRAPPLING).level)


def _grab_edge(melee: Melee, me: Fighter, foe: Fighter) -> int:
    edge = _agility(me) - me.shock - _agility(foe) - _handicap(melee, foe)
    return edge + (3 if foe.posture.upright else 6)


def _throwing_edge(melee: Melee, me: Fighter, foe: Fighter) -> int:
    mine = max(me.sheet.st, _agility(me) - me.shock)
    low = 0 if me.posture.upright else 5 if me.posture.lying else 2
    return mine - low - max(foe.sheet.st, _agility(foe)) - _handicap(melee, foe)


def weigh_holds(pick: Pick, melee: Melee, me: Fighter, foe: Fighter, together: bool) -> None:
    """The next link of grapple, takedown and pin; or the neck, where that chain does not serve."""
    hold = grapple_on(melee, me, foe)
    edge = ground_edge(melee, me, foe)
    if hold is not None and hold.location is NECK and is_two_handed(hold):
        squeeze = wins(me.sheet.st - foe.sheet.ht)
        pick.offer(Action(STRANGLE, foe.index), 0.1 + squeeze * (0.45 if hold.choke else 0.25))
    grabs = 1.0 if hold is not None else wins(_grab_edge(melee, me, foe))
    if foe.posture.upright:
        action = TAKEDOWN.together(melee, me, foe) if together else Action(TAKEDOWN, foe.index)
        throw = _throwing_edge(melee, me, foe) + 2 * len(action.helpers)
        gain = wins(throw) * (0.1 + 0.5 * wins(edge + 2))
        # A fall matters less to one who is down already, or whom the foe has yet to lay hold of.
        exposed = me.posture.upright and grapple_on(melee, foe, me) is not None
        risk = wins(-throw) * (0.1 + 0.5 * wins(2 - edge)) * (0.8 if exposed else 0.35)
        pick.offer(action, max(grabs * (gain - risk), _BETTER_THAN_NOTHING))
    elif hold is None:
        pick.offer(Action(GRAPPLE, foe.index), grabs * wins(edge) * _A_PIN * 0.6)
    else:
        action = PIN.together(melee, me, foe) if together else Action(PIN, foe.index)
        pick.offer(action, wins(edge + 2 * len(action.helpers)) * _A_PIN)
    if hold is None and empty_hands(melee, me) == BOTH_HANDS:
        reach = wins(_grab_edge(melee, me, foe) + melee.settings.to_hit[NECK.index])
        keeps = wins(edge + 1) * wins(me.sheet.st - foe.sheet.ht)
        pick.offer(Action(GRAPPLE, foe.index, NECK), reach * keeps * 0.7)


def weigh_escapes(pick: Pick, melee: Melee, me: Fighter, holder: Fighter) -> None:
    """Getting out of a hold is worth what the hold threatens."""
    hold = hold_on(melee, holder, me)
    if hold is None:
        return
    edge = ground_edge(melee, me, holder)
    gets_out = wins(edge - hold.attempts - (4 if hold.lock else 0))
    if hold.location is NECK or hold.lock or (hold.traps and me.wielded):
        threat = 0.4
    elif me.posture.upright or me.posture is KNEELING:
        threat = 0.25 if me.wielded and holder.weapon_in(MAIN_HAND) is None else 0.08
    else:
        threat = 0.15 + 0.6 * wins(-edge)
    pick.offer(Action(BREAK_FREE, holder.index), max(gets_out * threat * 0.8, _BETTER_THAN_NOTHING))
    if not me.posture.upright:
        # Winning this frees him too, and leaves him where he cannot be pinned.
        pick.offer(Action(STAND), max(gets_out * threat, 2 * _BETTER_THAN_NOTHING))
        pick.offer(Action(REVERSAL, holder.index), gets_out * threat * (0.8 + wins(edge)))


def weigh_rising(pick: Pick, melee: Melee, me: Fighter) -> None:
    if not me.posture.upright and not is_held(melee, me):
        pick.offer(Action(STAND), 0.07 if me.posture is KNEELING else 0.3)
