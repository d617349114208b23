"""What lies between a shooter and his target. It is the same both ways."""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from tussle.close_combat.engine.state.body import STANDING
from tussle.close_combat.engine.state.fighter import Fighter
from tussle.close_combat.engine.state.hexes import Course, Hex, courses
from tussle.close_combat.engine.state.melee import Melee
from tussle.close_combat.engine.state.settings import Settings
from tussle.close_combat.engine.state.traits import INSUBSTANTIAL


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class LineOfFire:
    """The hexes between a shooter and his target, and how many fighters stand in them."""

    def __init__(self, melee: Melee, start: Hex, course: Course) -> None:
        settings = melee.settings
        self._start: Final = start
        self._course: Final = course
        self.blocked: Final = is_walled(settings, start, course)
        self.covered: Final = is_covered(settings, start, course)
        self.figures: i64 = 0
        for each in melee.fighters:
            if self._meets(each):
                self.figures += 1
        cover = settings.cover_penalty if self.covered else 0
        self.penalty: Final[int] = cover + settings.figure_in_line * self.figures

    @property
    def hexes(self) -> list[Hex]:
        return [self._start + offset for offset in self._course.offsets]

    def in_the_way(self, melee: Melee) -> list[Fighter]:
        """The fighters who stand in the line, nearest first."""
        return [
            each
            for place in self.hexes
            for each in melee.fighters
            if each.at == place and self._meets(each)
        ]

    def _meets(self, fighter: Fighter) -> bool:
        if not self._course.has(fighter.at - self._start):
            return False
        return (
            fighter.active and fighter.posture is STANDING and not fighter.sheet.has(INSUBSTANTIAL)
        )


def is_walled(settings: Settings, start: Hex, course: Course) -> bool:
    walls = settings.walls
    return not walls.empty and any(walls.has(start + offset) for offset in course.offsets)


def is_covered(settings: Settings, start: Hex, course: Course) -> bool:
    """A low wall counts only beside the target."""
    return not course.empty and settings.cover.has(start + course.last)


def line_of_fire(melee: Melee, start: Hex, target: Hex) -> LineOfFire:
    """The line between two hexes. If it runs along hex edges, it takes the clearer side."""
    ways = courses(start, target)
    first = LineOfFire(melee, start, ways[0])
    if len(ways) == 1 or not (first.blocked or first.penalty):
        return first
    last = LineOfFire(melee, start, ways[1])
    if first.blocked != last.blocked:
        return last if first.blocked else first
    return last if last.penalty > first.penalty else first


def range_penalty(melee: Melee, yards: int) -> int:
    """The penalty for range. Past the end of the table, each tenfold range is another -6."""
    steps = melee.settings.range_steps
    far, penalty = float(yards), 0
    while far > steps[-1]:
        far /= 10
        penalty -= 6
    for step in steps:
        if far > step + 1e-9:
            penalty -= 1
    return penalty
