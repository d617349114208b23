"""Who is where, as a fighter sizes up the field."""

from typing import Final

from tussle.close_combat.engine.mechanics.reaching import has_means_to_harm
from tussle.close_combat.engine.state.action import Action, Verb
from tussle.close_combat.engine.state.fighter import NOBODY, Fighter
from tussle.close_combat.engine.state.hexes import Hex, distance
from tussle.close_combat.engine.state.holds import held_foe, holder_of, is_pinned
from tussle.close_combat.engine.state.melee import Melee
from tussle.close_combat.engine.state.walls import NO_WAY
from tussle.close_combat.engine.verbs import is_legal

NEAR: Final = 2  # hexes, from which a foe can step in and strike
_PINNED_IS_FARTHER: Final = 20  # a foe whom another has pinned can wait
_HARMPROOF_IS_FARTHER: Final = 1000  # and one whom he cannot harm comes last of all
_OUT_OF_SIGHT: Final = 1 << 30


def legal(melee: Melee, action: Action) -> Action | None:
    return action if is_legal(melee, action) else None


def against(melee: Melee, verb: Verb, foe: Fighter) -> Action | None:
    return legal(melee, Action(verb, foe.index))


def is_foe(me: Fighter, other: Fighter) -> bool:
    """One who is asleep, dazed or paralysed can wait until the others are beaten."""
    return other.team != me.team and other.resists


def has_help_against(melee: Melee, me: Fighter, foe: Fighter) -> bool:
    """An ally is at blows with the foe."""
    for ally in melee.fighters:
        if ally.team == me.team and ally is not me and ally.active:
            if distance(ally.at, foe.at) <= NEAR:
                return True
    return False


def steps_between(melee: Melee, me: Fighter, other: Fighter) -> int:
    """How far apart the two are on foot. With no wall between them, that is their distance."""
    return melee.settings.walls.steps(other.at, me.at)


def nearest_foe(melee: Melee, me: Fighter, to: Hex) -> Fighter:
    """The foe who is the shortest walk from that hex, or the fighter himself if he has none."""
    walls = melee.settings.walls
    nearest, least = me, _OUT_OF_SIGHT
    for other in melee.fighters:
        if is_foe(me, other):
            gap = distance(to, other.at)
            if gap < least and not walls.empty:
                gap = walls.steps(other.at, to)
            if gap < least and not has_means_to_harm(melee, me, other):
                gap += _HARMPROOF_IS_FARTHER
            if gap < least and is_pinned(melee, other):
                gap += _PINNED_IS_FARTHER
            if gap < least:
                nearest, least = other, gap
    return nearest


def _nearest_of(melee: Melee, me: Fighter, indices: tuple[int, ...]) -> Fighter | None:
    nearest: Fighter | None = None
    least = NO_WAY
    for index in indices:
        each = melee.fighters[index]
        if each.active and (each.team == me.team or not is_pinned(melee, each)):
            if (gap := steps_between(melee, me, each)) < least:
                nearest, least = each, gap
    return nearest


def ward_of(melee: Melee, me: Fighter) -> Fighter | None:
    return _nearest_of(melee, me, me.sheet.orders.wards)


def ordered_target(melee: Melee, me: Fighter) -> Fighter | None:
    """By the first of his orders that still names a foe who is free."""
    for indices in me.sheet.orders.targets:
        if (foe := _nearest_of(melee, me, indices)) is not None:
            return foe
    return None


def usual_foe(melee: Melee, me: Fighter) -> Fighter:
    """Whom he is tangled with, was sent after or was just fighting; else the nearest."""
    tangled = held_foe(melee, me)
    if tangled is None or not is_foe(me, tangled):
        tangled = holder_of(melee, me)
    if tangled is not None:
        return tangled
    close = melee.in_close_combat(me)
    if not close and (ordered := ordered_target(melee, me)) is not None:
        return ordered
    if me.target != NOBODY:
        last = melee.fighters[me.target]
        if distance(me.at, last.at) <= (0 if close else 2) and is_foe(me, last):
            if not is_pinned(melee, last):
                return last
    return nearest_foe(melee, me, me.at)
