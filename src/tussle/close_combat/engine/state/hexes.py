"""Hex geometry. A hex is its axial (q, r) packed into one int; a direction is 0 (east) to 5."""

from enum import StrEnum
from typing import Final

from mypy_extensions import i64

Hex = int

NOWHERE: Final = -1
_BITS: Final = 28
_ROW: Final = 1 << _BITS
_CENTRE: Final = _ROW >> 1
_STEPS: Final[list[int]] = [_ROW, 1, 1 - _ROW, -_ROW, -1, _ROW - 1]
_STEP_Q: Final[list[int]] = [1, 0, -1, -1, 0, 1]
_STEP_R: Final[list[int]] = [0, 1, 1, 0, -1, -1]

DIRECTIONS: Final[tuple[str, ...]] = ("e", "se", "sw", "w", "nw", "ne")


class Arc(StrEnum):
    FRONT = "front"
    SIDE = "side"
    REAR = "rear"


def hex_at(q: int, r: int) -> Hex:
    return ((q + _CENTRE) << _BITS) + r + _CENTRE


def q_of(place: Hex) -> int:
    return (place >> _BITS) - _CENTRE


def r_of(place: Hex) -> int:
    return (place & (_ROW - 1)) - _CENTRE


def neighbour(place: Hex, direction: int) -> Hex:
    return place + _STEPS[direction]


def beyond(place: Hex, direction: int, hexes: int) -> Hex:
    return place + hexes * _STEPS[direction]


def distance(a: Hex, b: Hex) -> int:
    here: i64 = a
    there: i64 = b
    q = (there >> _BITS) - (here >> _BITS)
    r = (there & (_ROW - 1)) - (here & (_ROW - 1))
    s = q + r
    return ((q if q > 0 else -q) + (r if r > 0 else -r) + (s if s > 0 else -s)) >> 1


def bearing(a: Hex, b: Hex, facing: int) -> int:
    """The direction that points most nearly from `a` to `b`: of two, the nearer to `facing`.

    A tie is never settled by the compass, so that a map may be turned or mirrored.
    """
    q: i64 = q_of(b) - q_of(a)
    r: i64 = r_of(b) - r_of(a)
    # How far the way goes along this direction, and along the next one to its right.
    along = 2 * q + r
    along_next = q + 2 * r
    best = facing
    most: i64 = 0
    for direction in range(6):
        if along > 0 and (fit := along * 4 - hexsides_between(facing, direction)) > most:
            best, most = direction, fit
        along, along_next = along_next, along_next - along
    return best


_courses: Final[dict[int, list[list[int]]]] = {}
_LONGEST_KEPT: Final = 60  # hexes


def courses(a: Hex, b: Hex) -> list[list[int]]:
    """The hexes strictly between the two, as offsets from `a`, which are the same anywhere.

    A line that runs along edges has two sets of them.
    """
    found = _courses.get(b - a)
    if found is None:
        left, right = _line(a, b, 1), _line(a, b, -1)
        lines = [left] if left == right else [left, right]
        found = [[place - a for place in line] for line in lines]
        if len(left) <= _LONGEST_KEPT:
            _courses[b - a] = found
    return found


def _line(a: Hex, b: Hex, side: int) -> list[Hex]:
    """At each step the neighbour that is nearest the true line, leaning to one side on a tie."""
    q, r = q_of(b) - q_of(a), r_of(b) - r_of(a)
    straight = bearing(a, b, 0)
    line: list[Hex] = []
    place, astray = a, 0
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


def turned(direction: int, hexsides: int) -> int:
    """Positive hexsides turn to the right."""
    return (direction + hexsides + 6) % 6


def opposite(direction: int) -> int:
    return turned(direction, 3)


def hexsides_between(a: int, b: int) -> int:
    apart = abs(a - b)
    return apart if apart <= 3 else 6 - apart


def arc(facing: int, direction: int) -> Arc:
    """Three hexes are in front, two at the sides and one behind."""
    apart = hexsides_between(facing, direction)
    return Arc.FRONT if apart <= 1 else Arc.SIDE if apart == 2 else Arc.REAR


# A direction, then the two beside it, as hexsides to turn.
FAN: Final[tuple[int, ...]] = (0, 1, -1)

AROUND: Final[tuple[int, ...]] = (*FAN, 2, -2, 3)
