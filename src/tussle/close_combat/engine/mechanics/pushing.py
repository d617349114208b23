"""Being knocked across the map, until something is in the way."""

from tussle.close_combat.engine.mechanics.contests import better, footing, strength
from tussle.close_combat.engine.mechanics.falling import STAY_UP, fall
from tussle.close_combat.engine.mechanics.relocating import relocate
from tussle.close_combat.engine.mechanics.rolls import succeeds
from tussle.close_combat.engine.state.fighter import Fighter
from tussle.close_combat.engine.state.hexes import Hex, neighbour
from tussle.close_combat.engine.state.melee import Melee
from tussle.core.referee import Referee


def clear_run(ref: Referee, melee: Melee, start: Hex, direction: int, hexes: int) -> Hex:
    """Where a body that is knocked this far comes to rest. A wall or a bystander stops it."""
    place = start
    for _ in range(hexes):
        ahead = neighbour(place, direction)
        if melee.settings.is_wall(ahead):
            ref.tell("A wall is in the way.")
            break
        bystander = melee.occupant(ahead)
        if bystander is not None and not bystander.posture.sprawled:
            ref.tell("{} is in the way.", bystander)
            score = better(
                strength(ref, STAY_UP, bystander), footing(ref, melee, STAY_UP, bystander)
            )
            score.add(3, "bystander", "knockback")
            if not succeeds(ref, score):
                fall(ref, melee, bystander)
            break
        place = ahead
    return place


def knock_back(ref: Referee, melee: Melee, fighter: Fighter, direction: int, hexes: int) -> None:
    to = clear_run(ref, melee, fighter.at, direction, hexes)
    if to != fighter.at:
        relocate(melee, fighter, to, direction)
        ref.tell("{} is knocked back.", fighter)
