"""What lies between a shooter and his target. It is the same both ways."""

from typing import Final, final

from tussle.close_combat.engine.state.body import STANDING
from tussle.close_combat.engine.state.hexes import Hex, lines_between
from tussle.close_combat.engine.state.melee import Melee


@final
class Line:
    """The hexes between the two, and those who stand in them, nearest first."""

    def __init__(self, melee: Melee, hexes: list[Hex]) -> None:
        settings = melee.settings
        self.hexes: Final = hexes
        self.blocked: Final = len(settings.walls) > 0 and not settings.walls.isdisjoint(hexes)
        self.covered: Final = len(hexes) > 0 and hexes[-1] in settings.cover
        standing = [
            (hexes.index(each.at), each.index)
            for each in melee.fighters
            if each.posture is STANDING and each.active and each.at in hexes
        ]
        self.figures: Final = [melee.fighters[index] for _, index in sorted(standing)]
        cover = settings.cover_penalty if self.covered else 0
        self.penalty: Final = cover + settings.figure_in_line * len(self.figures)


def line_of_fire(melee: Melee, start: Hex, target: Hex) -> Line:
    """A line that runs along the edges of hexes takes the clearer side."""
    lines = [Line(melee, hexes) for hexes in lines_between(start, target)]
    first, last = lines[0], lines[-1]
    if first.blocked != last.blocked:
        return last if first.blocked else first
    return last if last.penalty > first.penalty else first


def range_penalty(melee: Melee, yards: int) -> int:
    """Past the table's end, each ten times the range is 6 more."""
    steps = melee.settings.range_steps
    far, penalty = float(yards), 0
    while far > steps[-1]:
        far /= 10
        penalty -= 6
    for step in steps:
        if far > step + 1e-9:
            penalty -= 1
    return penalty
