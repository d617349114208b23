"""Hex geometry. A hex is its axial (q, r) packed into one int; a direction is 0 (east) to 5."""

from enum import StrEnum
from functools import lru_cache
from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from tussle.core.plumbing.int_map import IntMap, scattered
from tussle.core.views import COMPASS

# Compiled, these are machine integers.
Hex = i64
Direction = i64

NOWHERE: Final[Hex] = -1
_BITS: Final = 28
_ROW: Final = 1 << _BITS
_CENTRE: Final = _ROW >> 1

DIRECTIONS: Final[tuple[str, ...]] = COMPASS


class Arc(StrEnum):
    FRONT = "front"
    SIDE = "side"
    REAR = "rear"


class Area:
    """A set of hexes. A bit mask rejects most hexes that are not in it, without a look-up."""

    def __init__(self, hexes: list[Hex]) -> None:
        self.hexes: Final = set(hexes)
        self.empty: Final = not hexes
        self._members: Final[IntMap[bool]] = IntMap()
        self._sieve: i64 = 0
        for place in hexes:
            self._members.put(place, True)
            self._sieve |= 1 << (scattered(place) & 63)

    def has(self, place: Hex) -> bool:
        passes = self._sieve >> (scattered(place) & 63) & 1 != 0
        return passes and self._members.get(place) is not None

    def within(self, centre: Hex, radius: int) -> list[Hex]:
        """The area's hexes within a radius, found quickly even if the area is large."""
        if len(self.hexes) <= 3 * radius * radius:
            return [place for place in self.hexes if distance(centre, place) <= radius]
        return [centre + shift for shift in shifts_within(radius) if self.has(centre + shift)]


@lru_cache(maxsize=16)
def shifts_within(radius: int) -> list[int]:
    """What to add to a hex to get each hex within a radius of it, itself among them."""
    return [
        q * _ROW + r
        for q in range(-radius, radius + 1)
        for r in range(max(-radius, -radius - q), min(radius, radius - q) + 1)
    ]


def hex_at(q: i64, r: i64) -> Hex:
    return ((q + _CENTRE) << _BITS) + r + _CENTRE


def q_of(place: Hex) -> i64:
    return (place >> _BITS) - _CENTRE


def r_of(place: Hex) -> i64:
    return (place & (_ROW - 1)) - _CENTRE


def neighbour(place: Hex, direction: Direction) -> Hex:
    return beyond(place, direction, 1)


def beyond(place: Hex, direction: Direction, hexes: i64) -> Hex:
    if direction >= 3:
        direction, hexes = direction - 3, -hexes
    return place + hexes * (_ROW if direction == 0 else 1 if direction == 1 else 1 - _ROW)


def distance(a: Hex, b: Hex) -> i64:
    q = (b >> _BITS) - (a >> _BITS)
    r = (b & (_ROW - 1)) - (a & (_ROW - 1))
    s = q + r
    return ((q if q > 0 else -q) + (r if r > 0 else -r) + (s if s > 0 else -s)) >> 1


def bearing(a: Hex, b: Hex, facing: Direction) -> Direction:
    """The direction that points most nearly from `a` to `b`: of two, the nearer to `facing`.

    A tie is never settled by the compass, so that a map may be turned or mirrored.
    """
    if a == b:
        return facing
    q, r = q_of(b) - q_of(a), r_of(b) - r_of(a)
    # How far the line goes along the directions to the left and the right of `way`.
    way: Direction = 0
    left, right = q - r, q + 2 * r
    while left < 0 or right <= 0:
        way, left, right = way + 1, left + right, -left
    if left > 0:
        return way
    other = turned(way, 1)
    return other if hexsides_between(facing, other) < hexsides_between(facing, way) else way


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Course:
    """The hexes that a straight line crosses, strictly between two others.

    Where the line runs along an edge, the course takes the hex on the right, or else `keeps_left`.
    """

    def __init__(self, start: Hex, end: Hex, keeps_left: bool = False) -> None:
        self.start: Final = start
        self._q: Final = q_of(end) - q_of(start)
        self._r: Final = r_of(end) - r_of(start)
        self._keeps_left: Final = keeps_left
        self.length: Final = distance(start, end)
        # The end is so many steps ahead in one direction, and so many in the next to its right.
        way: Direction = 0
        ahead, aside = self._q, self._r
        while ahead < 0 or aside < 0:
            way, ahead, aside = way + 1, ahead + aside, -ahead
        self._way: Final = way
        self._aside: Final = aside

    @property
    def runs_along_an_edge(self) -> bool:
        """Some step falls between two hexes if the length has more factors of 2 than `_aside`."""
        return 0 < self._aside & -self._aside < self.length & -self.length

    def after(self, steps: i64) -> Hex:
        """The hex that is so many steps from the start."""
        halves = 2 * steps * self._aside + self.length
        if self._keeps_left:
            halves -= 1
        aside = halves // (2 * self.length)
        return beyond(beyond(self.start, self._way, steps - aside), turned(self._way, 1), aside)

    def hexes(self) -> list[Hex]:
        return [self.after(steps) for steps in range(1, self.length)]

    def has(self, place: Hex) -> bool:
        q, r = q_of(place) - q_of(self.start), r_of(place) - r_of(self.start)
        astray = 2 * (q * self._r - r * self._q)  # it equals the length at half a hex from the line
        return -self.length <= astray <= self.length and self._comes_to(place)

    def _comes_to(self, place: Hex) -> bool:
        steps = distance(self.start, place)
        return 0 < steps < self.length and self.after(steps) == place


def courses(a: Hex, b: Hex) -> list[Course]:
    """The course of the line between two hexes, or both courses if it runs along an edge."""
    right = Course(a, b)
    return [right, Course(a, b, keeps_left=True)] if right.runs_along_an_edge else [right]


def turned(direction: Direction, hexsides: i64) -> Direction:
    """Positive hexsides turn to the right."""
    return (direction + hexsides + 6) % 6


def opposite(direction: Direction) -> Direction:
    return turned(direction, 3)


def hexsides_between(a: Direction, b: Direction) -> i64:
    apart = a - b if a > b else b - a
    return apart if apart <= 3 else 6 - apart


def arc(facing: Direction, direction: Direction) -> Arc:
    """Three hexes are in front, two at the sides and one behind."""
    apart = hexsides_between(facing, direction)
    return Arc.FRONT if apart <= 1 else Arc.SIDE if apart == 2 else Arc.REAR


# A direction and then the two beside it, each as hexsides to turn.
FAN: Final[tuple[int, ...]] = (0, 1, -1)

AROUND: Final[tuple[int, ...]] = (*FAN, 2, -2, 3)
