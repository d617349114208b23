"""Hex geometry. A hex is its axial (q, r) packed into one int; a direction is 0 (east) to 5."""

from enum import StrEnum
from typing import Final, final

from mypy_extensions import i64

from tussle.core.int_map import IntMap, scattered
from tussle.core.views import COMPASS

# Compiled, these are machine integers.
Hex = i64
Direction = i64

NOWHERE: Final[Hex] = -1
_BITS: Final = 28
_ROW: Final = 1 << _BITS
_CENTRE: Final = _ROW >> 1
_STEP_Q: Final[list[int]] = [1, 0, -1, -1, 0, 1]
_STEP_R: Final[list[int]] = [0, 1, 1, 0, -1, -1]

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
        return [
            place
            for q in range(-radius, radius + 1)
            for r in range(max(-radius, -radius - q), min(radius, radius - q) + 1)
            if self.has(place := centre + q * _ROW + r)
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
class Course(Area):
    """The hexes strictly between two others, as offsets from the first, in order."""

    def __init__(self, offsets: list[Hex]) -> None:
        super().__init__(offsets)
        self.offsets: Final = offsets
        self.last: Final[Hex] = offsets[-1] if offsets else 0


_LONGEST_KEPT: Final = 60  # hexes
_ACROSS: Final = 2 * _LONGEST_KEPT + 1
_courses: Final[list[list[Course] | None]] = [None] * (_ACROSS * _ACROSS)


def courses(a: Hex, b: Hex) -> list[Course]:
    """The course of the line between two hexes. A line that runs along edges has two."""
    if distance(a, b) > _LONGEST_KEPT:
        return _trace(a, b)
    slot = (q_of(b) - q_of(a) + _LONGEST_KEPT) * _ACROSS + r_of(b) - r_of(a) + _LONGEST_KEPT
    found = _courses[slot]
    if found is None:
        found = _courses[slot] = _trace(a, b)
    return found


def _trace(a: Hex, b: Hex) -> list[Course]:
    left, right = _line(a, b, 1), _line(a, b, -1)
    lines = [left] if left == right else [left, right]
    return [Course([place - a for place in line]) for line in lines]


def _line(a: Hex, b: Hex, side: int) -> list[Hex]:
    """At each step the neighbour that is nearest the true line, leaning to one side on a tie."""
    q, r = q_of(b) - q_of(a), r_of(b) - r_of(a)
    straight = bearing(a, b, 0)
    line: list[Hex] = []
    place = a
    astray = 0
    for left in range(distance(a, b) - 1, 0, -1):
        best, least, best_astray = straight, -1, 0
        for hexsides in FAN:
            way = turned(straight, hexsides)
            off = astray + _STEP_Q[way] * r - _STEP_R[way] * q
            error = abs(4 * off + side)
            if distance(neighbour(place, way), b) == left and (least < 0 or error < least):
                best, least, best_astray = way, error, off
        place, astray = neighbour(place, best), best_astray
        line.append(place)
    return line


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
