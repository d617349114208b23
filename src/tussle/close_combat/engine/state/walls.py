"""The walls of a map, and how many steps it takes to walk round them.

A shortest way bends only at a corner: a clear hex where a wall juts out. So the search goes from
corner to corner, and its cost depends on the walls and not on the open ground between them.
"""

import heapq
from bisect import bisect_left
from typing import Final, final

from tussle.close_combat.engine.state.hexes import (
    NOWHERE,
    Area,
    Hex,
    beyond,
    distance,
    neighbour,
    q_of,
    r_of,
    turned,
)
from tussle.core.plumbing.int_map import IntMap

NO_WAY: Final = 1 << 29  # the steps to a hex that the walls cut off
_MOST_REMEMBERED: Final = 300_000  # hexes, over all searches; then they are all forgotten


@final
class Walls(Area):
    def __init__(self, hexes: list[Hex]) -> None:
        super().__init__(hexes)
        self._first: Final = hexes[0] if hexes else NOWHERE
        self._spread: Final = max([distance(self._first, wall) for wall in hexes], default=0)
        self._corners: _Corners | None = None
        self._searches: IntMap[_Search | None] = IntMap()  # by the goal
        self._remembered = 0
        self._largest_region: _Search | None = None  # a search that has reached all that it can

    def all_within(self, place: Hex) -> int:
        """A distance from this hex, beyond which there is no wall."""
        return 0 if self.empty else distance(place, self._first) + self._spread

    def steps(self, start: Hex, goal: Hex) -> int:
        """The length of the shortest way between two clear hexes, if nobody stands in it.

        It is the same both ways, but many starts with one goal are cheaper than the reverse.
        """
        apart = distance(start, goal)
        if self.empty or apart <= 1:
            return apart
        search = self._searches.get(goal)
        known = None if search is None else search.answers.get(start)
        return self._work_out(start, goal) if known is None else known

    def _work_out(self, start: Hex, goal: Hex) -> int:
        if self.has(start) or self.has(goal):
            return NO_WAY
        if self._corners is None:
            self._corners = _Corners(self)
        corners = self._corners
        if self._remembered + corners.remembered > _MOST_REMEMBERED:
            self._searches = IntMap()
            self._remembered = 0
            corners.forget()
        # The search is taken out while it runs, so that no other thread meets it half done.
        search = self._searches.get(goal) or _Search(goal)
        self._searches.put(goal, None)
        before = search.size
        cut_off = self._are_known_apart(start, goal, corners)
        steps = NO_WAY if cut_off else search.steps_from(start, corners)
        search.answers.put(start, steps)
        region = self._largest_region
        if not search.frontier and (region is None or search.size > region.size):
            self._largest_region = search
        self._remembered += search.size - before
        self._searches.put(goal, search)
        return steps

    def _are_known_apart(self, a: Hex, b: Hex, corners: "_Corners") -> bool:
        """Whether just one of the two is in the largest region, which saves searching it again."""
        region = self._largest_region
        if region is None:
            return False
        return (region.steps_from(a, corners) < NO_WAY) != (region.steps_from(b, corners) < NO_WAY)


@final
class _Sector:
    """The marks (walls and corners), sorted for looking between one direction and the next."""

    def __init__(self, marks: set[Hex], direction: int) -> None:
        self._direction: Final = direction
        rows: dict[int, list[int]] = {}
        for mark in marks:
            along, row = self._coordinates(mark)
            rows.setdefault(row, []).append(along)
        self._rows: Final = sorted(rows)
        self._marks: Final = [sorted(rows[row]) for row in self._rows]

    def _coordinates(self, place: Hex) -> tuple[int, int]:
        """The hex as steps from the origin in this direction, and then in the next."""
        along, row = q_of(place), r_of(place)
        for _ in range(self._direction):
            along, row = along + row, -along
        return along, row

    def nearest(self, place: Hex) -> list[Hex]:
        """The marks that have no other mark on any direct way to them from this hex."""
        found: list[Hex] = []
        along, own_row = self._coordinates(place)
        least = NO_WAY
        for index in range(bisect_left(self._rows, own_row), len(self._rows)):
            rows_on, marks = self._rows[index] - own_row, self._marks[index]
            first = bisect_left(marks, along if rows_on else along + 1)
            if first < len(marks) and marks[first] - along < least:
                least = marks[first] - along
                if not least:  # the mark is on the edge that the next sector begins with
                    break
                ahead = beyond(place, self._direction, least)
                found.append(beyond(ahead, turned(self._direction, 1), rows_on))
        return found


@final
class _Corners:
    """The corners of a map, and the marks that are nearest to each hex."""

    def __init__(self, walls: Area) -> None:
        self.hexes: Final[set[Hex]] = set()
        for wall in walls.hexes:
            clear = [not walls.has(neighbour(wall, way)) for way in range(6)]
            for way in range(6):
                if clear[way - 1] and clear[way] and clear[turned(way, 1)]:
                    self.hexes.add(neighbour(wall, way))
        marks = self.hexes | walls.hexes
        self._sectors: Final = [_Sector(marks, direction) for direction in range(6)]
        self._near_corners: Final[dict[Hex, list[Hex]]] = {}  # kept, since the map bounds it
        self._near_others: Final[dict[Hex, list[Hex]]] = {}
        self.remembered = 0

    def marks_near(self, place: Hex) -> list[Hex]:
        is_corner = place in self.hexes
        kept = self._near_corners if is_corner else self._near_others
        marks = kept.get(place)
        if marks is None:
            marks = kept[place] = [mark for each in self._sectors for mark in each.nearest(place)]
            self.remembered += 0 if is_corner else len(marks) + 1
        return marks

    def forget(self) -> None:
        self._near_others.clear()
        self.remembered = 0


@final
class _Search:
    """An A* search outward from a goal. It is kept, and continued toward each new start."""

    def __init__(self, goal: Hex) -> None:
        self.answers: Final[IntMap[int]] = IntMap()  # by the start
        self.frontier: Final[set[Hex]] = {goal}  # corners that are reached, but not yet passed
        self._goal: Final = goal
        self._lengths: Final[dict[Hex, int]] = {goal: 0}  # of the best way yet to each corner

    @property
    def size(self) -> int:
        return self.answers.size + len(self._lengths)

    def steps_from(self, start: Hex, corners: _Corners) -> int:
        marks, apart = corners.marks_near(start), distance(start, self._goal)
        best, is_open = NO_WAY, True
        for mark in marks:
            away = distance(start, mark)
            is_open = is_open and not (away < apart == away + distance(mark, self._goal))
            best = min(best, away + self._lengths.get(mark, NO_WAY))
        return apart if is_open or best == apart else self._improve_on(best, start, corners)

    def _improve_on(self, best: int, start: Hex, corners: _Corners) -> int:
        """Go on from each corner that could yet give a shorter way, the most promising first."""
        queue: list[tuple[int, int, Hex]] = []
        for corner in self.frontier:
            left = distance(corner, start)
            if self._lengths[corner] + left < best:
                queue.append((self._lengths[corner] + left, left, corner))
        heapq.heapify(queue)
        while queue and queue[0][0] < best:
            whole, _, corner = heapq.heappop(queue)
            if corner not in self.frontier:
                continue
            if corner in corners.marks_near(start):
                return whole
            self.frontier.remove(corner)
            for mark in corners.marks_near(corner):
                length = self._lengths[corner] + distance(corner, mark)
                if mark in corners.hexes and length < self._lengths.get(mark, NO_WAY):
                    self._lengths[mark] = length
                    self.frontier.add(mark)
                    left = distance(mark, start)
                    heapq.heappush(queue, (length + left, left, mark))
        return best
