"""Moving under the eyes of foes who Wait, and may strike before he gets where he is going."""

from tussle.close_combat.engine.mechanics.relocating import walk
from tussle.close_combat.engine.state.fighter import Fighter
from tussle.close_combat.engine.state.hexes import Hex, neighbour
from tussle.close_combat.engine.state.holds import holders_of
from tussle.close_combat.engine.state.melee import Melee
from tussle.core.referee import Referee


class Halted(Exception):  # noqa: N818 (an outcome, not an error)
    """A waiting foe has stopped the actor, and the rest of his action is lost."""


def advance(ref: Referee, melee: Melee, me: Fighter, way: list[int], to: Hex, heading: int) -> None:
    """Walk to a hex by these directions. Raises Halted if a blow on the way stops him."""
    if any(each.waiting and each.team != me.team for each in melee.fighters):
        place = me.at
        for direction in way:
            if place == to:
                break
            ahead = neighbour(place, direction)
            _run_the_gauntlet(ref, melee, me, place, ahead, direction)
            place = ahead
    walk(ref, melee, me, to, heading)


def step(ref: Referee, melee: Melee, me: Fighter, direction: int) -> None:
    advance(ref, melee, me, [direction], neighbour(me.at, direction), direction)


def press_on(ref: Referee, melee: Melee, me: Fighter, direction: int) -> bool:
    """A step that follows from an action already made. Says whether he was left to take it."""
    try:
        step(ref, melee, me, direction)
    except Halted:
        return False
    return True


def _run_the_gauntlet(
    ref: Referee, melee: Melee, me: Fighter, was: Hex, now: Hex, direction: int
) -> None:
    """A foe whose own hex is being entered strikes before that, if he can reach."""
    drawn = [
        each
        for each in [melee.fighters[index] for index in melee.order]
        if each.waiting and each.team != me.team and melee.watch.draws(melee, each, was, now)
    ]
    for waiter in drawn:
        if waiter.at == now:
            _meet(ref, melee, me, waiter, was, direction)
    for waiter in drawn:
        if waiter.waiting and not waiter.reeling:
            _meet(ref, melee, me, waiter, now, direction)


def _meet(ref: Referee, melee: Melee, me: Fighter, waiter: Fighter, at: Hex, heading: int) -> None:
    walk(ref, melee, me, at, heading)
    before = _footing(melee, me)
    melee.watch.spring(ref, melee, waiter, me)
    if _footing(melee, me) != before:
        if me.active:
            ref.tell("That stops {}.", me)
        melee.moved = 0
        raise Halted


def _footing(melee: Melee, me: Fighter) -> tuple[object, ...]:
    """All that must stay as it is for him to go on. A stray blow may have moved his target."""
    held = len(holders_of(melee, me))
    places = [each.at for each in melee.fighters]
    return me.fate, me.stunned, me.off_balance, places, me.posture, me.crippled, me.wielded, held
