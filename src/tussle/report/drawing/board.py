"""The hex board as SVG. It stands alone, and takes its colours from a page that sets them."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from xml.etree.ElementTree import Element, tostring

from tussle.core.plumbing.grouping import grouped
from tussle.core.views import Board, Cell, Listing, Token
from tussle.report.drawing.figures import Figures, monograms, stance_of
from tussle.report.drawing.hexes import (
    RADIUS,
    WIDTH,
    Spot,
    border_of,
    centre_of,
    clear_place,
    corners,
    frame,
    ring,
    spots_of,
)
from tussle.report.drawing.svg import add, canvas, circle, path, point_list, text, view_box
from tussle.report.phrases import by_group

COLOURS = 6  # sides past this many share colours
_LONGEST_LABEL = 16
_MOST_NAMED_ALIKE = 6
# The most fighters in one hex whose names and grips are drawn. A close-up shows a bigger pile.
_MOST_WITH_NAMES = 2
_MOST_WITH_GRIPS = 3
_MOST_CELLS_CROSSED = 200
_LINE = 10
_MARGIN = complex(WIDTH * 1.6, RADIUS * 2.5)
_LEAST_FRAME = complex(WIDTH * 5, RADIUS * 6.8)
_NEAR = WIDTH * 5  # how far from the actor a zoomed view reaches
_LIKELY_PIXELS = complex(640, 480)
_GRID_BEYOND_FRAME = complex(4000, 4000)


def board_svg(
    board: Board,
    *,
    sides: Sequence[str] = (),
    actor: str = "",
    moves: Mapping[Cell, str] | None = None,
    targets: Collection[str] = (),
    chosen: str = "",
    shown: Listing | None = None,
) -> str:
    """The map, framed on everyone. `moves` gives the action that a click on a cell is.

    The line of fire or the area of the `shown` action is drawn.

    Names are sized for a likely screen, by `--unit`: the board's units to a pixel. A page that
    knows better sets it, and may move each `.label` clear of the others.
    """
    corner, size = frame(_landmarks(board), _MARGIN, _LEAST_FRAME)
    unit = max(1, size.real / _LIKELY_PIXELS.real, size.imag / _LIKELY_PIXELS.imag)
    corner, size = frame(_landmarks(board), _MARGIN + (unit - 1) * (36 + 24j), _LEAST_FRAME)
    svg = canvas(corner, size, "The board")
    svg.set("style", f"--unit: {unit:.2f}")
    svg.set("data-near", view_box(*frame(_landmarks(board, near=actor), _MARGIN, _LEAST_FRAME)))
    beyond = _GRID_BEYOND_FRAME + 2 * abs(size) * (1 + 1j)
    _grid(svg, corner - beyond, size + 2 * beyond)
    _terrain(svg, board)
    for cell, action in (moves or {}).items():
        _hex(svg, "move", cell, action).set("data-action", action)
        circle(svg, "dot", centre_of(cell), 3)
    if shown and shown.line:
        _line_of_fire(svg, shown.line)
    add(svg, "path", "area", d=border_of(shown.area if shown else ()))

    colours = _colours(board, sides)
    figures = Figures(svg, board, colours)
    spots = spots_of(board.tokens)
    figures.ground(spots)
    figures.tokens(spots, actor, targets, chosen, shown.caught if shown else ())
    crowds = Counter(token.at for token in board.tokens)
    figures.grips([spot for spot in spots if crowds[spot.token.at] <= _MOST_WITH_GRIPS])
    brief = _brief_names([token.name for token in board.tokens])
    # Earlier labels win when two overlap, so fighters who are out come last.
    for spot in sorted(spots, key=lambda spot: spot.token.out):
        crowded = crowds[spot.token.at] > _MOST_WITH_NAMES
        kind = colours[spot.token.name] + " crowded" * crowded
        _name(svg, spot, _label_goes_above(spot), kind, unit, brief.get(spot.token.name, ""))
    if shown and shown.line and shown.note:
        middle = (centre_of(shown.line[0]) + centre_of(shown.line[-1])) / 2
        _label(svg, "range", middle, 4, [("name", shown.note)], above=True, unit=unit)
    for zone in (each for each in board.zones if each.cells):
        middle = sum(map(centre_of, zone.cells)) / len(zone.cells)
        _label(svg, "", middle, 4, [("note", _shorten(zone.name))], unit=unit)
    _items(svg, board.items, spots, unit)
    return tostring(svg, encoding="unicode")


def close_up_svg(board: Board, tangle: Sequence[Token], *, sides: Sequence[str] = ()) -> str:
    """One of `tangles`, spread out so that every name and every grip can be read."""
    grips_on = Counter(link.on for link in board.links)
    hub = [max(tangle, key=lambda token: grips_on[token.name])] if len(tangle) > 3 else []
    rim = [token for token in tangle if token not in hub]
    orbit = 8 + 11 * len(tangle) + 8 * len(hub)
    spots = [Spot(token, 0j, 17) for token in hub]
    spots += [Spot(each.token, each.outward * orbit, 15, each.outward) for each in ring(rim, 0j)]
    if len(tangle) == 2:  # side by side, whichever way they lie on the map
        spots = [Spot(token, 34 * way, 15, way) for token, way in zip(tangle, (-1, 1), strict=True)]
    svg = canvas(*frame([spot.centre for spot in spots], complex(48, 41)), "A close-up")
    svg.set("class", "hexmap close-up")
    figures = Figures(svg, board, _colours(board, sides))
    figures.tokens(spots)
    figures.grips(spots)
    for spot in spots:
        _name(svg, spot, above=spot.outward.imag < -0.1)
    return tostring(svg, encoding="unicode")


def tangles(board: Board) -> list[list[Token]]:
    """The groups that need a close-up: those joined by holds, and piles too big to be named."""
    groups = {token.name: {token.name} for token in board.tokens}
    first_in = {token.at: token.name for token in board.tokens}
    pairs = [(token.name, first_in[token.at]) for token in board.tokens]
    for one, other in pairs + [(link.by, link.on) for link in board.links]:
        joined = groups[one] | groups[other]
        groups.update(dict.fromkeys(joined, joined))
    holders = {link.by for link in board.links}
    distinct = dict.fromkeys(
        frozenset(group)
        for group in groups.values()
        if len(group) > _MOST_WITH_NAMES or group & holders
    )
    return [[token for token in board.tokens if token.name in group] for group in distinct]


def side_colours(sides: Iterable[str]) -> dict[str, str]:
    """Each side's colour, by a name that is both a CSS class and a variable."""
    return {side: f"side-{at % COLOURS}" for at, side in enumerate(dict.fromkeys(sides))}


def _colours(board: Board, sides: Sequence[str]) -> dict[str, str]:
    colours = side_colours([*sides, *(token.side for token in board.tokens)])
    return {token.name: "out" if token.out else colours[token.side] for token in board.tokens}


def _landmarks(board: Board, near: str = "") -> list[complex]:
    """Where the fighters and their goals are: all of them, or those near one fighter."""
    bodies = [cell for token in board.tokens for cell in (token.at, token.legs) if cell]
    points = [centre_of(cell) for cell in (*bodies, *(cell for cell, _ in board.goals))]
    for token in board.tokens:
        if token.name == near:
            return [at for at in points if abs(at - centre_of(token.at)) <= _NEAR]
    return points


def _terrain(svg: Element, board: Board) -> None:
    for cell in board.walls:
        _hex(svg, "wall", cell, "Wall")
    for cell in board.cover:
        _hex(svg, "cover", cell, "Low wall: cover")
    for zone in board.zones:
        add(add(svg, "path", "zone", d=border_of(zone.cells)), "title").text = zone.name
    for cell, words in board.goals:
        _hex(svg, "goal", cell, words)
        text(svg, "note", centre_of(cell) + 3j, _shorten(words))


def _line_of_fire(svg: Element, cells: Sequence[Cell]) -> None:
    group = add(svg, "g", "shot")
    for cell in cells[1:-1][:_MOST_CELLS_CROSSED]:
        add(group, "polygon", "crossed", points=_outline(cell))
    add(group, "path", "flight", d=path("M{} L{}", centre_of(cells[0]), centre_of(cells[-1])))


def _label_goes_above(spot: Spot) -> bool:
    """Two fighters who share a cell get their labels on opposite sides of it."""
    level = abs(spot.outward.imag) < 0.1
    return spot.outward.real < 0 if level else spot.outward.imag < 0


def _brief_names(names: Sequence[str]) -> dict[str, str]:
    """In a horde, all but the first go by the marks on their tokens, to leave the board clear."""
    marks = monograms(names)
    hordes = [group for group in by_group(names).values() if len(group) > _MOST_NAMED_ALIKE]
    return {name: marks[name] for horde in hordes for name in horde[1:]}


def _name(
    svg: Element, spot: Spot, above: bool, kind: str = "", unit: float = 1, brief: str = ""
) -> None:
    lines = [("name", brief or _shorten(spot.token.name))]
    if (stance := stance_of(spot.token, brief=True)) != "standing" and not spot.token.out:
        lines.append(("note", stance))
    _label(svg, kind, spot.centre, spot.radius, lines, above=above, unit=unit)


def _label(
    parent: Element,
    kind: str,
    centre: complex,
    radius: float,
    lines: Sequence[tuple[str, str]],
    *,
    above: bool = False,
    unit: float = 1,
) -> None:
    """Draw a label above or below the circle at `centre`."""
    offset = (-_LINE * len(lines) + 8 if above else 9) * unit + radius * (-1.3 if above else 1.3)
    label = add(parent, "g", f"label {kind}".strip())
    label.set("data-for", f"{centre.real:.1f} {centre.imag:.1f} {radius:.1f}")
    label.set("transform", path(f"translate({{}}) scale({unit:.2f})", centre + offset * 1j))
    for number, (style, words) in enumerate(lines):
        text(label, style, _LINE * number * 1j, words)


def _items(
    svg: Element, items: Iterable[tuple[Cell, str]], spots: Sequence[Spot], unit: float
) -> None:
    for cell, names in grouped(items).items():
        at = clear_place(cell, spots)
        group = add(svg, "g", "item")
        add(group, "title").text = f"On the ground: {', '.join(names)}"
        blade = path("M{} L{} M{} L{}", at - 5 + 1j, at + 6 - 7j, at - 4 - 3j, at - 1 + 2j)
        add(group, "path", "blade", d=blade)
        _label(group, "", at, 4, [("note", _shorten(", ".join(names)))], unit=unit)


def _grid(svg: Element, corner: complex, size: complex) -> None:
    """Draw the grid as a pattern, so that a wide board costs no more than a small one."""
    tile = add(svg, "pattern", id="hexes", width=f"{WIDTH:.5f}", height=f"{RADIUS * 3}")
    tile.set("patternUnits", "userSpaceOnUse")
    for cell in ((0, 0), (1, 0), (0, 1), (-1, 2), (0, 2)):
        add(tile, "polygon", "cell", points=point_list(corners(centre_of(cell))))
    x, y, width, height = (f"{n:.0f}" for n in (corner.real, corner.imag, size.real, size.imag))
    add(svg, "rect", "floor", x=x, y=y, width=width, height=height, fill="url(#hexes)")


def _hex(svg: Element, kind: str, cell: Cell, title: str) -> Element:
    shape = add(svg, "polygon", kind, points=_outline(cell))
    add(shape, "title").text = title
    return shape


@lru_cache(maxsize=4096)
def _outline(cell: Cell) -> str:
    return point_list(corners(centre_of(cell), RADIUS - 2))


def _shorten(words: str) -> str:
    return words if len(words) <= _LONGEST_LABEL else words[: _LONGEST_LABEL - 1] + "…"
