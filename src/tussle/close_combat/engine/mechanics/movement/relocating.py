"""Changing a fighter's hex or his posture, and all that follows from it."""

from tussle.close_combat.engine.mechanics.gripping import end_hold, end_pin
from tussle.close_combat.engine.mechanics.movement.leaving import hangers_on
from tussle.close_combat.engine.state import events
from tussle.close_combat.engine.state.body import KNEELING, Posture
from tussle.close_combat.engine.state.fighter import NOBODY, Fighter
from tussle.close_combat.engine.state.hexes import (
    NOWHERE,
    Arc,
    Direction,
    Hex,
    arc,
    opposite,
    turned,
)
from tussle.close_combat.engine.state.holds import come_off, is_held
from tussle.close_combat.engine.state.melee import Melee
from tussle.core.referee import Referee


def relocate(ref: Referee, melee: Melee, fighter: Fighter, to: Hex, direction: Direction) -> None:
    """Move a fighter alone, as the GM may. This ends every hold by him or on him.

    A rule moves a fighter with `walk`, or against his will with `pushing.shove`.
    """
    if to != fighter.at:
        alone = not fighter.company
        _arrive(melee, fighter, to, direction)
        if not alone:
            _part(ref, melee)


def walk(ref: Referee, melee: Melee, me: Fighter, to: Hex, direction: Direction) -> None:
    """Move a fighter who chooses to go. Whoever has hold of him goes too."""
    if is_held(melee, me):
        relocate_with(ref, melee, me, hangers_on(melee, me), to, direction)
    else:
        relocate(ref, melee, me, to, direction)


def relocate_with(
    ref: Referee, melee: Melee, me: Fighter, dragged: list[Fighter], to: Hex, direction: Direction
) -> None:
    """Move a fighter, travelling in `direction`, and the others whom he drags along."""
    if to != me.at:
        _arrive(melee, me, to, direction)
        for each in dragged:
            ref.report(events.DRAGS, me, each)
        relocate_together(ref, melee, dragged, to)


def relocate_together(ref: Referee, melee: Melee, party: list[Fighter], to: Hex) -> None:
    """Move several fighters from one hex. They keep their holds on each other, and no others."""
    for member in party:
        melee.place(member, to)
        _lay_out(melee, member)
    _part(ref, melee)
    melee.in_doubt |= melee.settings.has_goals


def _part(ref: Referee, melee: Melee) -> None:
    """End every hold between fighters in different hexes. Nobody stays on top across hexes."""
    for hold in melee.holds:
        if hold.by.at != hold.on.at:
            end_hold(ref, melee, hold)
    for fighter in melee.fighters:
        if fighter.on_top_of != NOBODY and melee.fighters[fighter.on_top_of].at != fighter.at:
            fighter.on_top_of = NOBODY


def _arrive(melee: Melee, fighter: Fighter, to: Hex, direction: Direction) -> None:
    """Put a fighter in the half of the hex that he entered by. A lone occupant gets the other."""
    melee.place(fighter, to)
    fighter.heading = direction
    fighter.half = opposite(direction)
    fighter.flank = Arc.FRONT
    if fighter.company and fighter.active:
        others = melee.fighters_in(to)
        for other in others:
            if len(others) == 2 and other is not fighter:
                other.half = direction
            if other.team != fighter.team:
                other.lose_aim()
        if melee.in_close_combat(fighter):
            fighter.flank = flank_of(melee, fighter)
            melee.entered |= fighter.index == melee.actor
    _lay_out(melee, fighter)
    melee.in_doubt |= to == fighter.sheet.goal


def flank_of(melee: Melee, fighter: Fighter) -> Arc:
    """Which side of a foe the fighter came in from. Of several foes, the best placed counts."""
    best = Arc.REAR
    for foe in melee.foes_in(fighter.at, fighter):
        side = arc(foe.facing, fighter.half)
        if side is Arc.FRONT or best is Arc.REAR:
            best = side
    return best


def _lay_out(melee: Melee, fighter: Fighter) -> None:
    """Turn a lying body until its second hex is not a wall."""
    if fighter.posture.sprawled and fighter.at != NOWHERE:
        for _turn in range(6):
            if not melee.settings.is_wall(fighter.second_hex):
                return
            fighter.feet = turned(fighter.feet, 1)


def set_posture(
    ref: Referee, melee: Melee, fighter: Fighter, posture: Posture, feet: int = -1
) -> None:
    """Set a posture, and end the pins and the positions on top that it does not allow."""
    if posture.sprawled and (feet >= 0 or not fighter.posture.sprawled):
        fighter.feet = feet if feet >= 0 else opposite(fighter.facing)
    fighter.posture = posture
    _lay_out(melee, fighter)
    if posture.upright:
        come_off(melee, fighter)
    for hold in melee.holds:
        rose = hold.on is fighter and (posture.upright or posture is KNEELING)
        if rose or (hold.by is fighter and posture.upright):
            end_pin(ref, melee, hold)
