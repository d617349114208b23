"""Where cells and fighters are drawn on the page. Points are complex numbers, with y downward."""

import cmath
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from tussle.core.plumbing.grouping import grouped
from tussle.core.views import COMPASS, Cell, Token

RADIUS = 40.0  # from the centre of a hex to a corner
WIDTH = RADIUS * math.sqrt(3)
_NEIGHBOURS = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))  # in the order of COMPASS
# From a cell's centre to its corners, in halves of a width and halves of a radius.
_CORNER_STEPS = ((1, 1), (0, 2), (-1, 1), (-1, -1), (0, -2), (1, -1))
_SMALLEST, _LARGEST = -3, 6  # the sizes past which a creature is drawn no smaller or larger


@dataclass(frozen=True)
class Spot:
    """Where one token is drawn. `outward` points away from those who share his cell."""

    token: Token
    centre: complex
    radius: float
    outward: complex = 0


def centre_of(cell: Cell) -> complex:
    q, r = cell
    return complex(WIDTH * (q + r / 2), RADIUS * 1.5 * r)


def bearing(direction: str) -> complex:
    return cmath.rect(1, COMPASS.index(direction) * math.pi / 3)


def corners(centre: complex, radius: float = RADIUS) -> list[complex]:
    return [centre + cmath.rect(radius, math.pi / 6 + turn * math.pi / 3) for turn in range(6)]


def border_of(cells: Iterable[Cell]) -> str:
    """The SVG path that runs around a set of cells, and around any hole in it."""
    inside = set(cells)
    # Each edge on the border leads clockwise from one corner to the next.
    onward: dict[tuple[int, int], tuple[int, int]] = {}
    for q, r in sorted(inside):
        points = [(2 * q + r + across, 3 * r + down) for across, down in _CORNER_STEPS]
        for side, (east, south) in enumerate(_NEIGHBOURS):
            if (q + east, r + south) not in inside:
                onward[points[side - 1]] = points[side]
    loops = []
    while onward:
        point, loop = next(iter(onward)), []
        while point in onward:
            loop.append(f"{point[0] * WIDTH / 2:.0f},{point[1] * RADIUS / 2:.0f}")
            point = onward.pop(point)
        loops.append(f"M{' '.join(loop)}Z")
    return "".join(loops)


def half_of(cell: Cell, direction: str) -> list[complex]:
    """The outline of the half of a cell that lies toward `direction`."""
    edge, corner = WIDTH / 2, RADIUS / 2
    outline = (-RADIUS * 1j, complex(edge, -corner), complex(edge, corner), RADIUS * 1j)
    return [centre_of(cell) + point * bearing(direction) for point in outline]


def spots_of(tokens: Iterable[Token]) -> list[Spot]:
    """Where to draw each token so that none hides another. Fighters who are on top come last."""
    piles = grouped((token.at, token) for token in tokens)
    spots = [spot for cell, pile in piles.items() for spot in ring(pile, centre_of(cell))]
    return sorted(spots, key=lambda spot: spot.token.on_top_of is not None)


def bulk_of(token: Token) -> float:
    """The radius of the shadow that shows a large creature's size, around his token."""
    growth = 1.35 if token.size > 0 else 1.15
    return RADIUS * 0.53 * growth ** min(max(token.size, _SMALLEST), _LARGEST)


def ring(pile: Sequence[Token], centre: complex, room: float = RADIUS * 0.92) -> list[Spot]:
    """Space tokens evenly within `room` of a point, each as near his own half as possible."""
    if len(pile) == 1:
        return [Spot(pile[0], centre, min(bulk_of(pile[0]), room * 0.8))]
    ordered = sorted(pile, key=lambda token: COMPASS.index(_side_of(token)))
    slots = [cmath.rect(1, math.tau * place / len(pile)) for place in range(len(pile))]
    pull = sum(bearing(_side_of(token)) / slot for token, slot in zip(ordered, slots, strict=True))
    turn = pull / abs(pull) if abs(pull) > 0.01 else bearing(_side_of(ordered[0]))
    spread = math.sin(math.pi / len(pile))
    orbit = room / (1 + spread * 0.8)
    return [
        Spot(token, centre + slot * turn * orbit, orbit * spread * 0.8, slot * turn)
        for token, slot in zip(ordered, slots, strict=True)
    ]


def _side_of(token: Token) -> str:
    return token.half or COMPASS[COMPASS.index(token.facing) - 3]


def clear_place(cell: Cell, spots: Sequence[Spot]) -> complex:
    """The middle of an empty cell, or else its corner that is farthest from any token."""
    if all(spot.token.at != cell for spot in spots):
        return centre_of(cell)
    return max(
        corners(centre_of(cell), RADIUS * 0.9),
        key=lambda corner: min(abs(corner - spot.centre) - spot.radius for spot in spots),
    )


def frame(
    points: Iterable[complex], margin: complex, least: complex = 0
) -> tuple[complex, complex]:
    """The top left corner and the size of a box around the points."""
    xs, ys = zip(*[(point.real, point.imag) for point in list(points) or [0j]], strict=True)
    low, high = complex(min(xs), min(ys)) - margin, complex(max(xs), max(ys)) + margin
    size = complex(max((high - low).real, least.real), max((high - low).imag, least.imag))
    return (low + high - size) / 2, size
