"""Being knocked across the map, until something is in the way.

Nobody is knocked out of a hold. A nuisance is carried along, and anyone else keeps both in place.
"""

from typing import Final

from tussle.close_combat.engine.mechanics.contests import better, footing, strength
from tussle.close_combat.engine.mechanics.falling import STAY_UP, fall
from tussle.close_combat.engine.mechanics.movement.leaving import anchor_among, tangled_with
from tussle.close_combat.engine.mechanics.movement.relocating import (
    relocate_together,
    relocate_with,
)
from tussle.close_combat.engine.mechanics.rolls import succeeds
from tussle.close_combat.engine.state import events
from tussle.close_combat.engine.state.fighter import Fighter
from tussle.close_combat.engine.state.gear import Harm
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
            ref.report(events.WALL_IN_THE_WAY)
            break
        if any(each.at == ahead and _is_in_the_way(each) for each in melee.fighters):
            for bystander in [melee.fighters[index] for index in melee.sequence]:
                if bystander.at == ahead and _is_in_the_way(bystander):
                    _jostle(ref, melee, bystander)
            break
        place = ahead
    return place


def _is_in_the_way(fighter: Fighter) -> bool:
    return fighter.active and not fighter.posture.sprawled


def _farthest_obstacle(melee: Melee, start: Hex) -> int:
    gaps = [distance(start, each.at) for each in melee.fighters if _is_in_the_way(each)]
    return max([melee.settings.walls.all_within(start), *gaps])


def _jostle(ref: Referee, melee: Melee, bystander: Fighter) -> None:
    ref.report(events.IN_THE_WAY, bystander)
    melee.alert(bystander)
    score = better(strength(ref, STAY_UP, bystander), footing(ref, melee, STAY_UP, bystander))
    score.add(3, "bystander", "knockback")
    if not succeeds(ref, score):
        ref.report(events.JOSTLED, bystander)
        fall(ref, melee, bystander)


def is_anchored(ref: Referee, melee: Melee, me: Fighter, partner: Fighter | None = None) -> bool:
    """Whether a hold keeps the fighter from being knocked away. If so, that is reported."""
    anchor = anchor_among(tangled_with(melee, me, partner), me) if melee.holds else None
    if anchor is not None:
        ref.report(events.ANCHORED, me, anchor)
    return anchor is not None


def shove(ref: Referee, melee: Melee, fighter: Fighter, to: Hex, direction: int) -> None:
    """Move a fighter who is not anchored to this hex, with everyone who is tangled with him."""
    relocate_with(ref, melee, fighter, tangled_with(melee, fighter), to, direction)


def knock_back(ref: Referee, melee: Melee, fighter: Fighter, direction: int, hexes: int) -> None:
    """Knock a fighter up to so many hexes, unless a hold keeps him where he is."""
    if is_anchored(ref, melee, fighter):
        return
    to = clear_run(ref, melee, fighter.at, direction, hexes)
    if to != fighter.at:
        how = events.KNOCKED_BACK if fighter.conscious else events.BODY_THROWN
        ref.report(how, fighter, amount=distance(fighter.at, to))
        fighter.yards_run = 0
        fighter.lose_aim()
        shove(ref, melee, fighter, to, direction)


def knock_pair_back(
    ref: Referee, melee: Melee, winner: Fighter, loser: Fighter, direction: int, hexes: int
) -> None:
    """Knock back both fighters who fell in a slam, unless a third fighter holds either in place."""
    if is_anchored(ref, melee, loser, winner) or is_anchored(ref, melee, winner, loser):
        return
    to = clear_run(ref, melee, loser.at, direction, hexes)
    if gone := distance(loser.at, to):
        dragged = tangled_with(melee, winner, loser) + tangled_with(melee, loser, winner)
        relocate_together(ref, melee, list(dict.fromkeys([winner, loser, *dragged])), to)
        ref.report(events.BOTH_SLIDE, amount=gone)


def drive_back(
    ref: Referee,
    melee: Melee,
    victim: Fighter,
    damage: int,
    harm: Harm,
    direction: int,
    stopped: bool,
) -> None:
    """Apply the knockback of a heavy blow. The victim may fall, even if he is held in place.

    `damage` is before DR, and `stopped` says that DR let none of it through.
    """
    edition = victim.sheet.edition
    hexes = edition.injuries.hexes_driven(melee, victim, damage, harm, stopped)
    if hexes:
        knock_back(ref, melee, victim, direction, hexes)
        if victim.active and not victim.posture.lying:
            if not succeeds(ref, edition.wounds.footing_after_knockback(ref, melee, victim, hexes)):
                fall(ref, melee, victim)
