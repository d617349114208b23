"""Load, movement and weariness in the third edition."""

from typing import Any, Final

from tussle.close_combat.engine.state.fighter import Fighter
from tussle.close_combat.engine.state.sheet import Sheet


def level_of_load(load: float, limits: list[int], unit: float) -> int:
    """`limits` has the most that each level allows, in multiples of `unit`."""
    level = 0
    while level < len(limits) - 1 and load > limits[level] * unit:
        level += 1
    return level


class ThirdScores:
    def __init__(self, numbers: dict[str, Any]) -> None:
        self._encumbrance: Final[list[int]] = numbers["encumbrance"]

    def encumbrance(self, st: int, load: float) -> int:
        """The level of encumbrance, from 0 to 4, of someone with this ST under this load."""
        return level_of_load(load, self._encumbrance, float(st))

    def move(self, me: Fighter, burden: int) -> int:
        """The fighter's Move with wounds, fatigue and `burden` more levels of encumbrance."""
        move = me.sheet.air_move if me.flies else me.sheet.move
        return (move >> 1 if me.staggering else move) - burden

    def dodge(self, me: Fighter) -> int:
        """The fighter's Dodge with wounds and fatigue."""
        return me.sheet.dodge >> 1 if me.staggering else me.sheet.dodge

    def strength(self, me: Fighter, st: int) -> int:
        """This ST, as the fighter's fatigue reduces it."""
        return st

    def step(self, me: Fighter) -> int:
        """The hexes that the fighter can cover in the step that goes with an attack."""
        return 1

    def sprint(self, me: Fighter, move: int) -> int:
        """What a second turn of running adds to this Move."""
        return 1

    def quickness(self, sheet: Sheet) -> tuple[float, float]:
        """The score that decides who acts first, and the score that settles a tie."""
        return float(max(sheet.move, sheet.air_move)), sheet.speed
