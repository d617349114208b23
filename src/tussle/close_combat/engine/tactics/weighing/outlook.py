"""A fighter's chance of winning from a position, judged without looking ahead.

If each kept up his pace, the odds would be as the one pace to the other. Being down, held or
unready gives the other fighter a few turns for nothing first.
"""

from typing import Final

from tussle.close_combat.engine.state.holds import is_nuisance
from tussle.close_combat.engine.tactics.weighing import facts
from tussle.close_combat.engine.tactics.weighing.figures import Figure
from tussle.close_combat.engine.tactics.weighing.judgement import Judgement
from tussle.close_combat.engine.tactics.weighing.options import (
    GETS_AWAY,
    is_running_off,
    pace_of,
)
from tussle.close_combat.engine.tactics.weighing.positions import Pairing, Position
from tussle.close_combat.engine.tactics.weighing.study import Workshop

IDLE_PACE: Final = 0.015  # added to each pace: no foe is harmless, and no fight hopeless
_STILL_TO_DRAW: Final = 0.7  # what a stowed weapon's pace counts for
_TO_DRAW: Final = 1.5  # turns, and a little more so that he does not put it off
_AT_RANGE: Final = facts.LIES | facts.COVERED  # what a shooter keeps up
_SLOWED: Final = facts.REELING | facts.OFF_BALANCE


def outlook(workshop: Workshop, position: Position, odds: int) -> float:
    ready = position.pairing.with_figures(position.me.readied(), position.foe.readied())
    mine, theirs = pace_at_hand(workshop, ready), pace_at_hand(workshop, ready.reverse())
    mine += GETS_AWAY if is_running_off(position.me, position.mine, position.foe_grip) else 0.0
    theirs += GETS_AWAY if is_running_off(position.foe, position.theirs, position.my_grip) else 0.0
    chance = _race(mine, theirs, odds)
    my_state, foe_state, gap = position.mine, position.theirs, position.gap
    lead = 0.0
    if gap > ready.near and (ready.me.holstered or ready.foe.holstered):
        lead += _TO_DRAW if ready.foe.holstered else 0.0
        lead -= _TO_DRAW if ready.me.holstered else 0.0
        ready = ready.with_figures(ready.me.drawn(), ready.foe.drawn())
    if gap > 1 and (ready.me.shoots or ready.foe.shoots):
        my_place, foe_place, yards = my_state & _AT_RANGE, foe_state & _AT_RANGE, gap
        if not (ready.me.archer and ready.foe.archer):
            # One of them must run at the other, upright and in the open, which cuts the range.
            my_place = my_place if ready.me.archer else 0
            foe_place = foe_place if ready.foe.archer else 0
            yards = max(2, gap * 2 // 3)
        far = ready.squared_up(yards, my_place, foe_place)
        my_shot = pace_of(workshop, far) if ready.me.shoots else 0.0
        foe_shot = pace_of(workshop, far.passed()) if ready.foe.shoots else 0.0
        if ready.me.archer and ready.foe.archer:
            mine, theirs = my_shot + IDLE_PACE, foe_shot + IDLE_PACE
            chance = _race(mine, theirs, odds)
            my_state, foe_state = my_state & ~facts.DOWN, foe_state & ~facts.DOWN
        else:
            chance = _after_free_turns(chance, my_shot, _turns_to_close(ready.foe, gap))
            chance = 1 - _after_free_turns(1 - chance, foe_shot, _turns_to_close(ready.me, gap))
            if workshop.crowd:
                my_state = with_time_to_rise(my_state, ready.me, ready.foe, gap)
                foe_state = with_time_to_rise(foe_state, ready.foe, ready.me, gap)
    judgement = workshop.judgement
    me, foe, my_grip, foe_grip = position.me, position.foe, position.my_grip, position.foe_grip
    lead += turns_lost(judgement, foe, foe_state, foe_grip, is_hindered(foe, me, my_grip))
    lead -= turns_lost(judgement, me, my_state, my_grip, is_hindered(me, foe, foe_grip))
    if lead >= 0:
        return _after_free_turns(chance, mine, lead)
    return 1 - _after_free_turns(1 - chance, theirs, -lead)


def race(workshop: Workshop, pairing: Pairing, odds: int) -> float:
    """His chance of winning from an even start."""
    return _race(pace_at_hand(workshop, pairing), pace_at_hand(workshop, pairing.reverse()), odds)


def _race(mine: float, theirs: float, odds: int) -> float:
    """One who is outnumbered must beat each foe in turn, while all who are left strike at him."""
    if odds > 0:
        return 1 - _race(theirs, mine, -odds)
    chance = 1.0
    for foes in range(1, 2 - odds):
        chance *= mine / (mine + foes * theirs)
    return chance


def pace_at_hand(workshop: Workshop, pairing: Pairing) -> float:
    """His pace from the next hex. One with no hand weapon out may draw one."""
    if pairing.pace_at_hand < 0:
        me, foe = pairing.me, pairing.foe
        pace = pace_of(workshop, pairing.for_blows().squared_up(1))
        for figure in me.rearmed() if me.archer or not me.armed else []:
            armed = pairing.with_figures(figure, foe).for_blows().squared_up(1)
            pace = max(pace, _STILL_TO_DRAW * pace_of(workshop, armed))
        pairing.pace_at_hand = min(pace + IDLE_PACE, 1.0)
    return pairing.pace_at_hand


def _turns_to_close(figure: Figure, gap: int) -> float:
    move = 1 if figure.lame else max(figure.sheet.move, figure.sheet.air_move, 1)
    return max(0, gap - figure.reach - 1) / move


def with_time_to_rise(state: int, figure: Figure, other: Figure, gap: int) -> int:
    """A shooter loses nothing by being down, until the other is within a run of him."""
    return state & ~facts.DOWN if figure.archer and gap > other.sheet.move + 1 else state


def _after_free_turns(chance: float, pace: float, turns: float) -> float:
    """His chance of winning, if he first has so many turns that the foe cannot answer."""
    return 1 - (1 - chance) / (1 + pace * turns * (1 + pace * turns / 2))


def is_hindered(figure: Figure, other: Figure, others_grip: int) -> bool:
    """Whether the other has a hold on him that gets in his way."""
    if not others_grip:
        return False
    return others_grip & facts.LOCK != 0 or not is_nuisance(other.model, figure.model)


def turns_lost(judgement: Judgement, figure: Figure, state: int, holds: int, held: bool) -> float:
    turns = float(figure.unready)
    if state & facts.DOWN and not figure.lame and not (holds and state & facts.KNEELS):
        turns += judgement.being_down if state & facts.LIES else judgement.being_down / 2
    if held:
        turns += judgement.being_held
    return turns + 1 if state & _SLOWED else turns
