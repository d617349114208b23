"""Being knocked across the map, until something is in the way."""

from typing import Final

from tussle.close_combat.engine.mechanics.contests import better, footing, strength
from tussle.close_combat.engine.mechanics.falling import STAY_UP, fall
from tussle.close_combat.engine.mechanics.relocating import relocate
from tussle.close_combat.engine.mechanics.rolls import succeeds
from tussle.close_combat.engine.state.fighter import Fighter
from tussle.close_combat.engine.state.hexes import Hex, beyond, distance, neighbour
from tussle.close_combat.engine.state.melee import Melee
from tussle.core.referee import Referee

_FAR: Final = 30


def clear_run(ref: Referee, melee: Melee, start: Hex, direction: int, hexes: int) -> Hex:
    """Where a body that is knocked this far comes to rest. A wall or a bystander stops it."""
    watched = _FAR if hexes <= _FAR else max(_FAR, _farthest_obstacle(melee, start))
    place = start
    for gone in range(hexes):
        if gone == watched:  # nothing more can be in the way
            return beyond(start, direction, hexes)
        ahead = neighbour(place, direction)
        if melee.settings.is_wall(ahead):
            ref.tell("A wall is in the way.")
            break
        if any(each.at == ahead and _is_in_the_way(each) for each in melee.fighters):
            for bystander in melee.fighters_in(ahead):
                if _is_in_the_way(bystander):
                    _jostle(ref, melee, bystander)
            break
        place = ahead
    return place


def _is_in_the_way(fighter: Fighter) -> bool:
    return fighter.active and not fighter.posture.sprawled


def _farthest_obstacle(melee: Melee, start: Hex) -> int:
    places = {each.at for each in melee.fighters if _is_in_the_way(each)}
    return max([distance(start, each) for each in places | melee.settings.walls.hexes], default=0)


def _jostle(ref: Referee, melee: Melee, bystander: Fighter) -> None:
    ref.tell("{} is in the way.", bystander)
    melee.alert(bystander)
    score = better(strength(ref, STAY_UP, bystander), footing(ref, melee, STAY_UP, bystander))
    score.add(3, "bystander", "knockback")
    if not succeeds(ref, score):
        fall(ref, melee, bystander)


def knock_back(ref: Referee, melee: Melee, fighter: Fighter, direction: int, hexes: int) -> None:
    to = clear_run(ref, melee, fighter.at, direction, hexes)
    if to != fighter.at:
        ref.tell("{} is knocked back.", fighter)
        fighter.speed = 0
        fighter.lose_aim()
        relocate(ref, melee, fighter, to, direction)
