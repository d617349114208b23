"""Whether a weapon on the floor is worth going for."""

from typing import Final

from tussle.close_combat.engine.manoeuvres.moving import STEP
from tussle.close_combat.engine.manoeuvres.readying import PICK_UP, hands_for
from tussle.close_combat.engine.state.action import Action
from tussle.close_combat.engine.state.fighter import Fighter
from tussle.close_combat.engine.state.gear import Weapon
from tussle.close_combat.engine.state.hexes import FAN, Hex, bearing, distance, neighbour, turned
from tussle.close_combat.engine.state.holds import held_foe, is_held
from tussle.close_combat.engine.state.melee import Dropped, Melee
from tussle.close_combat.engine.tactics.chooser import Chooser, wounds_of
from tussle.close_combat.engine.tactics.running import run_to
from tussle.close_combat.engine.tactics.targets import legal
from tussle.close_combat.engine.tactics.weighing.positions import Position

_FARTHEST: Final = 3  # hexes
# The share of his chance of losing that it must save, to be worth each.
_A_STOOP: Final = 0.03
_A_RUN: Final = 0.1


def fetch(
    chooser: Chooser, melee: Melee, me: Fighter, position: Position, plight: int
) -> Action | None:
    """For one with no weapon in hand: go for the best on the floor, if that beats all else."""
    is_busy = melee.strikes > 0 or melee.feint > 0 or me.evaluation > 0
    if is_busy or is_held(melee, me) or held_foe(melee, me) is not None:
        return None
    best: Action | None = None
    search, most = chooser.search, chooser.ranking(position, me, plight).value
    for dropped in melee.floor:
        weapon = dropped.weapon
        if distance(me.at, dropped.at) > _FARTHEST:
            continue
        gap, hands = melee.settings.walls.steps(dropped.at, me.at), hands_for(melee, me, weapon)
        if gap > _FARTHEST or not hands or not _is_of_use(weapon, position, me):
            continue
        held = search.weapons[weapon.name].one(hands, weapon.unready, weapon.fired)
        value = search.value_of_fetching(position, held, plight | wounds_of(me))
        if value - most > (_A_RUN if gap == _FARTHEST else _A_STOOP) * (1 - most):
            may_drop = not chooser.crowd or weapon.type.ranged or position.me.holstered
            if may_drop and search.would_drop(position, held, plight | wounds_of(me)):
                continue
            if (action := _go_for(melee, me, dropped, gap)) is not None:
                best, most = action, value
    return best


def _is_of_use(weapon: Weapon, position: Position, me: Fighter) -> bool:
    """He leaves a missile weapon when the foe is upon him: he may just have dropped it."""
    if weapon.type.ranged:
        return position.gap > position.foe.sheet.move + 2 or not (me.stowed or not position.gap)
    if position.pairing.leaning.merciful:
        return False
    return len(weapon.type.attacks) > 0 or (weapon.type.fist_load > 0 and not me.wielded)


def _go_for(melee: Melee, me: Fighter, dropped: Dropped, gap: int) -> Action | None:
    if gap <= 1:
        return legal(melee, Action(PICK_UP).using(dropped.weapon.name))
    return _step_toward(melee, me, dropped.at) if gap == 2 else run_to(melee, me, dropped.at)


def _step_toward(melee: Melee, me: Fighter, place: Hex) -> Action | None:
    """A step to a hex next to that one, which is two steps away."""
    for hexsides in FAN:
        way = turned(bearing(me.at, place, me.facing), hexsides)
        ahead = neighbour(me.at, way)
        if distance(ahead, place) == 1 and not melee.settings.is_wall(ahead):
            return legal(melee, Action(STEP).heading(way))
    return None
