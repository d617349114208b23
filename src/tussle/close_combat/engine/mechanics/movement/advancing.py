"""Moving or attacking while foes have a Wait, and may strike first."""

from tussle.close_combat.engine.mechanics.movement.relocating import walk
from tussle.close_combat.engine.state import events
from tussle.close_combat.engine.state.conditions import (
    HAS_RETREATED,
    OFF_BALANCE,
    REELING,
    UNABLE,
    WAITING,
)
from tussle.close_combat.engine.state.fighter import Fighter
from tussle.close_combat.engine.state.hexes import Direction, Hex, bearing, distance, neighbour
from tussle.close_combat.engine.state.holds import is_held
from tussle.close_combat.engine.state.melee import Melee
from tussle.core.referee import Referee


class Halted(Exception):  # noqa: N818 (an outcome, not an error)
    """A waiting foe has stopped a fighter, and the rest of that fighter's action is lost."""


def is_watched(melee: Melee, me: Fighter) -> bool:
    """Whether any of the fighter's foes has a Wait."""
    return any(each.has(WAITING) and each.team != me.team for each in melee.fighters)


def let_waiters_strike(ref: Referee, melee: Melee, me: Fighter, target: Fighter) -> None:
    """Let waiting foes strike at a fighter who is about to move or attack.

    `target` is whom he attacks, or himself if he only moves. Raises Halted if he is stopped.
    """
    turns = target.at != me.at and not is_held(melee, me)
    facing = bearing(me.at, target.at, me.facing) if turns else me.facing
    waiters = _triggered(melee, me, me.at, me.at)
    if target in waiters:
        waiters.remove(target)
        waiters.insert(0, target)
    _take_their_strikes(ref, melee, me, waiters, facing)


def advance(
    ref: Referee, melee: Melee, me: Fighter, way: list[int], to: Hex, heading: Direction
) -> None:
    """Walk to a hex by these directions. Raises Halted if a waiting foe stops the walk."""
    if is_watched(melee, me):
        place = me.at
        runs = distance(place, to) > 1 and not is_held(melee, me)
        for direction in way:
            if place == to:
                break
            ahead = neighbour(place, direction)
            waiters = _triggered(melee, me, place, ahead)
            if waiters:
                walk(ref, melee, me, ahead, direction)
                _take_their_strikes(ref, melee, me, waiters, direction if runs else me.facing)
            place = ahead
    walk(ref, melee, me, to, heading)


def step(ref: Referee, melee: Melee, me: Fighter, direction: Direction) -> None:
    advance(ref, melee, me, [direction], neighbour(me.at, direction), direction)


def press_on(ref: Referee, melee: Melee, me: Fighter, direction: Direction) -> bool:
    """Take a step that follows from a finished action. Returns False if a Wait stops it."""
    try:
        step(ref, melee, me, direction)
    except Halted:
        return False
    return True


def _triggered(melee: Melee, me: Fighter, was: Hex, now: Hex) -> list[Fighter]:
    """The foes whose Wait this move triggers, in the sequence of their turns."""
    waiters = [
        each
        for each in melee.fighters
        if each.has(WAITING) and each.team != me.team and melee.watch.draws(melee, each, was, now)
    ]
    if len(waiters) > 1:
        waiters.sort(key=lambda each: melee.sequence.index(each.index))
    return waiters


def _take_their_strikes(
    ref: Referee, melee: Melee, me: Fighter, waiters: list[Fighter], facing: Direction
) -> None:
    """Let each waiting foe strike. The fighter has this facing, and cannot retreat."""
    final_facing, retreated = me.facing, me.has(HAS_RETREATED)
    me.facing = facing
    for waiter in waiters:
        if waiter.has(WAITING) and not waiter.has(REELING):
            before = _what_must_not_change(melee, me)
            me.gain(HAS_RETREATED)
            melee.watch.spring(ref, melee, waiter, me)
            me.set(HAS_RETREATED, retreated)
            if _what_must_not_change(melee, me) != before:
                if me.active:
                    ref.report(events.HALTED, me)
                if me.index == melee.actor:
                    melee.moved = 0
                raise Halted
    me.facing = final_facing


def _what_must_not_change(melee: Melee, me: Fighter) -> tuple[object, ...]:
    """The state that a waiting foe's strike must leave alone, if the action is to go on."""
    everyone = [(each.at, each.fate, each.posture) for each in melee.fighters]
    return me.has(UNABLE), me.has(OFF_BALANCE), me.crippled, me.wielded, len(melee.holds), everyone
