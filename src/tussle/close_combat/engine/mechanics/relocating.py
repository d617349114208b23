"""Changing a fighter's hex or his posture, and all that follows from it."""

from tussle.close_combat.engine.state.body import KNEELING, Posture
from tussle.close_combat.engine.state.fighter import NOBODY, Fighter
from tussle.close_combat.engine.state.hexes import NOWHERE, Arc, Hex, arc, opposite, turned
from tussle.close_combat.engine.state.holds import come_off, end_hold, reset_clocks
from tussle.close_combat.engine.state.melee import Melee


def relocate(melee: Melee, fighter: Fighter, to: Hex, direction: int) -> None:
    """Move him, travelling in `direction`. Holds do not stretch, so those on the way end."""
    if to == fighter.at:
        return
    if fighter.company:
        come_off(melee, fighter)
        for hold in melee.holds:
            if hold.by is fighter or hold.on is fighter:
                end_hold(melee, hold)
    _arrive(melee, fighter, to, direction)


def relocate_together(melee: Melee, party: list[Fighter], to: Hex) -> None:
    """Move several from one hex, still tangled with each other but with nobody else."""
    for member in party:
        melee.place(member, to)
        _lay_out(melee, member)
    for hold in melee.holds:
        if hold.by.at != hold.on.at:
            end_hold(melee, hold)
    for fighter in melee.fighters:
        if fighter.on_top_of != NOBODY and melee.fighters[fighter.on_top_of].at != fighter.at:
            fighter.on_top_of = NOBODY
    melee.in_doubt |= melee.settings.has_goals


def _arrive(melee: Melee, fighter: Fighter, to: Hex, direction: int) -> None:
    """He takes the half of the hex that he came in by, and a lone occupant has the other."""
    melee.place(fighter, to)
    fighter.half = opposite(direction)
    fighter.flank = Arc.FRONT
    if fighter.company:
        for other in melee.fighters:
            if other.at == to and other is not fighter:
                if other.company == 1:
                    other.half = direction
                if other.team != fighter.team and other.active:
                    fighter.flank = arc(other.facing, fighter.half)
    _lay_out(melee, fighter)
    melee.in_doubt |= to == fighter.sheet.goal


def _lay_out(melee: Melee, fighter: Fighter) -> None:
    """A body's second hex cannot be in a wall."""
    if fighter.posture.sprawled and fighter.at != NOWHERE:
        for _ in range(6):
            if not melee.settings.is_wall(fighter.second_hex):
                return
            fighter.feet = turned(fighter.feet, 1)


def set_posture(melee: Melee, fighter: Fighter, posture: Posture, feet: int = -1) -> None:
    """Nobody is on top of, or under, a man on his feet, and nobody pins from his feet."""
    if posture.sprawled and (feet >= 0 or not fighter.posture.sprawled):
        fighter.feet = feet if feet >= 0 else opposite(fighter.facing)
    fighter.posture = posture
    _lay_out(melee, fighter)
    if posture.upright:
        come_off(melee, fighter)
    for hold in melee.holds:
        rose = hold.on is fighter and (posture.upright or posture is KNEELING)
        if hold.pin and (rose or (hold.by is fighter and posture.upright)):
            hold.pin = False
            reset_clocks(melee, hold.on)
