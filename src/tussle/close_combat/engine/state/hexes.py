"""Hex geometry. A hex is its axial (q, r) packed into one int; a direction is 0 (east) to 5."""

from enum import StrEnum
from typing import Final

Hex = int

NOWHERE: Final = -1
_BITS: Final = 28
_ROW: Final = 1 << _BITS
_CENTRE: Final = _ROW >> 1
_STEPS: Final[list[int]] = [_ROW, 1, 1 - _ROW, -_ROW, -1, _ROW - 1]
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


def distance(a: Hex, b: Hex) -> int:
    q = q_of(b) - q_of(a)
    r = r_of(b) - r_of(a)
    return (abs(q) + abs(r) + abs(q + r)) >> 1


def bearing(a: Hex, b: Hex) -> int:
    """The direction that points most nearly from `a` to `b`."""
    q = q_of(b) - q_of(a)
    r = r_of(b) - r_of(a)
    east = q + q + r
    south_east = q + r + r
    south_west = r - q
    if abs(east) >= abs(south_east) and abs(east) >= abs(south_west):
        return 0 if east >= 0 else 3
    if abs(south_east) >= abs(south_west):
        return 1 if south_east > 0 else 4
    return 2 if south_west > 0 else 5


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
