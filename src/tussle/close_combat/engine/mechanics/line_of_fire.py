"""What lies between a shooter and his target. It is the same both ways."""

from typing import Final, final

from tussle.close_combat.engine.state.body import STANDING
from tussle.close_combat.engine.state.fighter import Fighter
from tussle.close_combat.engine.state.hexes import Hex, courses, distance
from tussle.close_combat.engine.state.melee import Melee
from tussle.close_combat.engine.state.settings import Settings


@final
class Line:
    """The hexes between the two, and those who stand in them, nearest first."""

    def __init__(self, melee: Melee, start: Hex, course: list[int]) -> None:
        settings = melee.settings
        self._start: Final = start
        self._course: Final = course
        self.blocked: Final = is_walled(settings, start, course)
        self.covered: Final = is_covered(settings, start, course)
        self.figures: Final[list[Fighter]] = []
        length = len(course) + 1
        for each in melee.fighters:
            if each.active and each.posture is STANDING:
                gap = distance(start, each.at)
                if 0 < gap < length and course[gap - 1] == each.at - start:
                    nearer = [ahead for ahead in self.figures if distance(start, ahead.at) <= gap]
                    self.figures.insert(len(nearer), each)
        cover = settings.cover_penalty if self.covered else 0
        self.penalty: Final = cover + settings.figure_in_line * len(self.figures)

    @property
    def hexes(self) -> list[Hex]:
        return [self._start + offset for offset in self._course]


def is_walled(settings: Settings, start: Hex, course: list[int]) -> bool:
    return len(settings.walls) > 0 and any(start + step in settings.walls for step in course)


def is_covered(settings: Settings, start: Hex, course: list[int]) -> bool:
    """A low wall counts only beside the target."""
    return len(settings.cover) > 0 and len(course) > 0 and start + course[-1] in settings.cover


def line_of_fire(melee: Melee, start: Hex, target: Hex) -> Line:
    """A line that runs along the edges of hexes takes the clearer side."""
    ways = courses(start, target)
    first = Line(melee, start, ways[0])
    if len(ways) == 1 or not (first.blocked or first.penalty):
        return first
    last = Line(melee, start, ways[1])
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
