"""Charts of a simulation."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from markupsafe import Markup

from tussle.lab.results import Simulation
from tussle.report.drawing.board import COLOURS
from tussle.report.drawing.plots import Plot, round_ticks
from tussle.report.fighter_rows import fighter_rows, harm_by_stage
from tussle.report.phrases import percent, quantile

MOST_BARS = 9
MOST_BINS = 40
_DASHES = ("none", "7 3", "2 3", "12 3 2 3")
_HALVES = (0, 0.5, 1)
_whole, _share = "{:,.0f}".format, "{:.0%}".format

Colours = Mapping[str | None, str]  # each side's CSS variable; None is for an undecided fight


class Bar(NamedTuple):
    label: str
    side: str | None
    fights: int


def charts(found: Simulation, side_colours: Mapping[str, str]) -> dict[str, Markup]:
    """Each chart by name."""
    colours: Colours = dict([*side_colours.items(), (None, "faint")])
    endings = [Bar(each.how, each.winner, each.fights) for each in found.endings]
    deciders = [Bar(each.action, each.winner, each.fights) for each in found.deciders]
    drawn = {
        "outcomes": _shares(endings, found, colours),
        "lengths": _lengths(found),
        "injuries": _injuries(found, colours),
        "fates": _fates(found, colours),
    }
    if found.stages:
        drawn |= {"through": _through(found, colours), "wear": _wear(found)}
    elif deciders:
        drawn["deciders"] = _shares(deciders, found, colours)
    return {name: plot.markup() for name, plot in drawn.items()}


def _shares(bars: Sequence[Bar], found: Simulation, colours: Colours) -> Plot:
    """The commonest few items, grouped by side. Each side's other items share one bar."""
    rest: Counter[str | None] = Counter()
    for bar in bars[MOST_BARS:]:
        rest[bar.side] += bar.fights
    shown = [*bars[:MOST_BARS], *(Bar("all others", *each) for each in rest.items())]
    shown.sort(key=lambda bar: list(colours).index(bar.side))
    plot = Plot.of_rows([bar.label for bar in shown], (0, 1.3 * max(bar.fights for bar in shown)))
    for row, bar in enumerate(shown):
        plot.bar(row, (0, bar.fights), 0.68, colours[bar.side])
        plot.label(bar.fights, row, percent(bar.fights / found.fights))
    return plot


def _lengths(found: Simulation) -> Plot:
    """The longest 1% of fights share the last bar, so that they do not flatten the others."""
    first, last = min(found.lengths), quantile(found.lengths, 0.99)
    step = (last - first) // MOST_BINS + 1
    bins: Counter[float] = Counter()
    for length, count in found.lengths.items():
        bins[first + (min(length, last) - first) // step * step + (step - 1) / 2] += count
    tallest = max(bins.values()) / found.fights
    plot = Plot((first - step, last + step), (0, 1.05 * tallest), left=32, height=112)
    for middle, count in bins.items():
        plot.box((middle - 0.42 * step, middle + 0.42 * step), (0, count / found.fights), "faint")
    longer = " (the last bar: that or more)" * (max(found.lengths) > last)
    plot.x_axis(round_ticks(plot.xs, 8), _whole, f"{found.length_unit}s{longer}", grid=False)
    plot.y_axis(round_ticks(plot.ys, 4, least_step=0.01), _share)
    return plot


def _injuries(found: Simulation, colours: Colours) -> Plot:
    fighters = fighter_rows(found)
    most = max(1.0, *(max(quantile(fighter.harm, 0.95), fighter.mean_harm) for fighter in fighters))
    plot = Plot.of_rows([fighter.label for fighter in fighters], (-0.02 * most, 1.04 * most))
    for row, fighter in enumerate(fighters):
        if not fighter.mean_harm:
            plot.label(0, row, "no damage", "muted")
            continue
        for part, thickness, opacity in ((0.05, 0.22, 0.45), (0.25, 0.6, 0.8)):
            span = quantile(fighter.harm, part), quantile(fighter.harm, 1 - part)
            plot.bar(row, span, thickness, colours[fighter.side], opacity)
        plot.line([(fighter.mean_harm, row - 0.38), (fighter.mean_harm, row + 0.38)], "ink")
    plot.x_axis(round_ticks(plot.xs, 6), _whole, "points of damage")
    return plot


def _fates(found: Simulation, colours: Colours) -> Plot:
    fighters = fighter_rows(found)
    plot = Plot.of_rows([fighter.label for fighter in fighters], (0, 1.6))
    for row, fighter in enumerate(fighters):
        plot.bar(row, (0, sum(fighter.fates.values())), 0.68, colours[fighter.side], opacity=0.3)
        plot.bar(row, (0, fighter.death), 0.68, colours[fighter.side])
        plot.label(1, row, f"{percent(fighter.death)} dead")
    plot.x_axis(_HALVES, _share, f"share of {'days' if found.stages else 'fights'}")
    return plot


def _through(found: Simulation, colours: Colours) -> Plot:
    titles = [f"{at} {stage.title}" for at, stage in enumerate(found.stages, 1)]
    plot = Plot.of_rows(titles, (0, 1.3))
    for row, wear in enumerate(found.wear):
        plot.bar(row - 0.12, (0, wear.through), 0.44, colours[found.side])
        plot.bar(row + 0.25, (0, wear.death), 0.2, "ink")
        plot.label(1, row, percent(wear.through))
    plot.x_axis(_HALVES, _share, "share of days")
    return plot


def _wear(found: Simulation) -> Plot:
    """A line for each party member, across the fights that at least one day reached."""
    harms = {row.label: [*harm_by_stage(found, row).items()] for row in fighter_rows(found)}
    most = max(1.0, *(harm for points in harms.values() for _, harm in points))
    plot = Plot((0.7, len(found.stages) + 0.3), (0, 1.15 * most), left=38, height=125)
    lines = [
        (name, f"side-{at % COLOURS}", _DASHES[at // COLOURS % len(_DASHES)])
        for at, name in enumerate(harms)
    ]
    for name, colour, dashes in lines:
        plot.line(harms[name], colour, dashes)
        for number, harm in harms[name]:
            plot.dot(number, harm, colour)
    plot.x_axis(round_ticks(plot.xs, 10), _whole, "after fight", grid=False)
    plot.y_axis(round_ticks(plot.ys, 6), _whole, "points of damage")
    plot.legend(lines)
    return plot
