"""What lies between a shooter and his target. It is the same both ways."""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from tussle.close_combat.engine.state.body import STANDING
from tussle.close_combat.engine.state.fighter import Fighter
from tussle.close_combat.engine.state.hexes import Course, Hex, distance
from tussle.close_combat.engine.state.melee import Melee
from tussle.close_combat.engine.state.settings import Settings
from tussle.close_combat.engine.state.traits import INSUBSTANTIAL


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class LineOfFire:
    """The hexes between a shooter and his target, and how many fighters stand in them."""

    def __init__(self, melee: Melee, course: Course) -> None:
        settings = melee.settings
        self._course: Final = course
        self.blocked: Final = is_walled(settings, course)
        self.covered: Final = is_covered(settings, course)
        self.figures: i64 = 0
        for each in melee.fighters:
            if self._meets(each):
                self.figures += 1
        cover = settings.cover_penalty if self.covered else 0
        self.penalty: Final[int] = cover + settings.figure_in_line * self.figures

    @property
    def hexes(self) -> list[Hex]:
        return self._course.hexes()

    def in_the_way(self, melee: Melee) -> list[Fighter]:
        """The fighters who stand in the line, nearest first."""
        found = [each for each in melee.fighters if self._meets(each)]
        if len(found) > 1:
            found.sort(key=lambda each: distance(self._course.start, each.at))
        return found

    def _meets(self, fighter: Fighter) -> bool:
        upright = fighter.posture is STANDING and fighter.active
        return upright and self._course.has(fighter.at) and not fighter.sheet.has(INSUBSTANTIAL)


def is_walled(settings: Settings, course: Course) -> bool:
    walls = settings.walls
    return not walls.empty and any(
        walls.has(course.after(steps)) for steps in range(1, course.length)
    )


def is_covered(settings: Settings, course: Course) -> bool:
    """A low wall counts only beside the target."""
    cover = settings.cover
    return not cover.empty and course.length > 1 and cover.has(course.after(course.length - 1))


def line_of_fire(melee: Melee, start: Hex, target: Hex) -> LineOfFire:
    """The line between two hexes. If it runs along hex edges, it takes the clearer side."""
    course = Course(start, target)
    first = LineOfFire(melee, course)
    if not course.runs_along_an_edge or not (first.blocked or first.penalty):
        return first
    last = LineOfFire(melee, Course(start, target, keeps_left=True))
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
        if far <= step + 1e-9:
            break
        penalty -= 1
    return penalty
