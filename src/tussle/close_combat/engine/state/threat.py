"""A blow as its target sees it: where it comes from, and whether there is room to defend."""

from typing import Final, final

from mypy_extensions import mypyc_attr

from tussle.close_combat.engine.state.body import Limbs
from tussle.close_combat.engine.state.fighter import Fighter
from tussle.close_combat.engine.state.gear import Attack, Weapon
from tussle.close_combat.engine.state.hexes import Arc
from tussle.close_combat.engine.state.holds import side_of
from tussle.close_combat.engine.state.melee import Melee, Situation
from tussle.close_combat.engine.state.sheet import Skill
from tussle.close_combat.engine.state.traits import ALL_ROUND_VISION, PERIPHERAL_VISION


def as_seen(me: Fighter, side: Arc) -> Arc:
    """The arc that a foe on this side counts as being in, given the fighter's vision."""
    if side is Arc.FRONT or me.sheet.has(ALL_ROUND_VISION):
        return Arc.FRONT
    if me.sheet.has(PERIPHERAL_VISION):
        return Arc.FRONT if side is Arc.SIDE else Arc.SIDE
    return side


def _is_crowded(melee: Melee, me: Fighter, attacker: Fighter, steps_in: bool) -> bool:
    """Whether he must defend as in close combat. A switch exempts the blow of an entering foe."""
    if not melee.settings.meets_entry:
        return steps_in or melee.in_close_combat(me)
    if not melee.in_close_combat(me):
        return False
    return not melee.entered or any(foe is not attacker for foe in melee.foes_in(me.at, me))


@mypyc_attr(acyclic=True)
class Threat(Situation):
    """`me` defends against `foe`. With `steps_in`, the foe is about to enter the hex."""

    def __init__(
        self, melee: Melee, me: Fighter, attacker: Fighter, attack: Attack, steps_in: bool
    ) -> None:
        super().__init__(melee, me, attacker)
        self.attack: Final = attack
        self.side: Final = side_of(melee, attacker, me)
        self.seen: Final = as_seen(me, self.side)
        self.close = _is_crowded(melee, me, attacker, steps_in)


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Parry:
    """One way to parry: with a weapon, or with a bare hand and a skill. `NO_SKILL` is DX."""

    def __init__(self, hands: Limbs, weapon: Weapon | None, skill: Skill) -> None:
        self.hands: Final = hands
        self.weapon: Final = weapon
        self.skill: Final = skill
