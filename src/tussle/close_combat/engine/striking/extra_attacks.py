"""Several strikes in a turn. Each is an action of its own, with its own target and aim."""

from tussle.close_combat.engine.state.action import ANY_ALL_OUT, Action
from tussle.close_combat.engine.state.fighter import Fighter, longest_reach
from tussle.close_combat.engine.state.hexes import distance
from tussle.close_combat.engine.state.melee import Melee
from tussle.close_combat.engine.state.traits import EXTRA_ATTACK


def count_strike(melee: Melee, me: Fighter, action: Action) -> None:
    """The turn goes on if he has another strike, and someone to use it on."""
    melee.strikes += 1
    melee.grabbed |= action.verb.grab
    melee.manner |= action.manner & ANY_ALL_OUT
    if melee.strikes > me.sheet.level(EXTRA_ATTACK) or me.off_balance:
        return
    reach = longest_reach(me) + (0 if melee.step_taken else 1)
    for foe in melee.fighters:
        if foe.team != me.team and foe.active and distance(me.at, foe.at) <= reach:
            melee.goes_on = True
