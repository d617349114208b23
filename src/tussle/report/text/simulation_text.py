"""A simulation of a fight or a day, for a terminal."""

from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.progress_bar import ProgressBar
from rich.text import Text

from tussle.lab.results import Simulation
from tussle.report import answers
from tussle.report.fighter_rows import fighter_rows, harm_by_stage
from tussle.report.phrases import count_of, percent, quantile, span, spent_on, tactics
from tussle.report.terminal import add_row, plain
from tussle.report.text.lab_layout import caveats, grid_of, page

MOST_DECIDERS = 4
BAR_WIDTH = 20


def simulation(found: Simulation) -> RenderableType:
    build = "compiled" if found.compiled else "pure Python"
    runs = count_of(found.fights, "day" if found.stages else "fight")
    title = f"{runs}, seed {found.seed} ({found.elapsed:.1f} s, {build})"
    parts = _day(found) if found.stages else _fight(found)
    opening, notes = answers.of_simulation(found), "\n".join(_notes(found))
    return page(title, opening, *parts, notes, partial=found.partial)


def _fight(found: Simulation) -> Iterator[RenderableType]:
    sides = grid_of("Side", ">Wins", ">95% interval", ">Someone dies")
    for side, count in found.wins.items():
        deaths = _share(found.deaths[side], found)
        add_row(sides, side, _share(count, found), span(*found.intervals[side]), deaths)
    add_row(sides, "undecided", _share(found.undecided, found), style="dim")
    yield sides
    yield from caveats(found.basis)
    endings = grid_of("Winner", "How it ended", ">Fights")
    for ending in found.endings:
        add_row(endings, ending.winner or "nobody", ending.how, _share(ending.fights, found))
    yield endings
    yield from _fighters(found)


def _day(found: Simulation) -> Iterator[RenderableType]:
    side = found.side
    assert side is not None
    through, deaths = _share(found.wins[side], found), _share(found.deaths[side], found)
    yield Group(
        plain(f"Coming through, for {side}: {through} ({span(*found.intervals[side])}).", "bold"),
        plain(f"Someone dies: {deaths}. Between fights: {found.between}."),
    )
    yield from caveats(found.basis)
    fights = grid_of("Fight", ">Wins it", ">Undecided", ">Through so far", "")
    for number, (stage, wear) in enumerate(zip(found.stages, found.wear, strict=True), 1):
        shares = (_share(stage.wins[side], stage), _share(stage.undecided, stage))
        cells = (f"{number} {stage.title}", *shares, percent(wear.through))
        add_row(fights, *cells, _bar(wear.through))
    yield fights
    yield _wear(found)
    yield from _fighters(found)


def _wear(found: Simulation) -> RenderableType:
    grid = grid_of("Fighter", ">After fight", ">Dead by then", ">Mean damage", "")
    rows = [(row, harm_by_stage(found, row)) for row in fighter_rows(found)]
    most = max([1.0, *(harm for _, by_stage in rows for harm in by_stage.values())])
    for row, by_stage in rows:
        label = row.label
        for number, harm in by_stage.items():
            dead = row.mean_of(found.wear[number - 1].dead)
            add_row(grid, label, str(number), percent(dead), f"{harm:.1f}", _bar(harm / most))
            label = ""
    return grid


def _fighters(found: Simulation) -> Iterator[RenderableType]:
    injuries = grid_of("Fighter", ">Dies", ">Mean damage", ">9 in 10 up to", "Otherwise out")
    turns = grid_of("Fighter", "Spends turns on")
    rows = fighter_rows(found)
    for row in rows:
        out = ", ".join(f"{fate} {percent(chance)}" for fate, chance in row.other_fates.items())
        harm = (f"{row.mean_harm:.1f}", str(quantile(row.harm, 0.9)))
        add_row(injuries, row.label, percent(row.death), *harm, out or "never")
        if row.actions:
            add_row(turns, row.label, spent_on(row.actions))
    if len(rows) < len(found.fighters):
        injuries.caption = Text("A group's figures are for one of its members.", "dim")
        injuries.caption_justify = "left"
    yield injuries
    if turns.rows:
        yield turns


def _notes(found: Simulation) -> Iterator[str]:
    for side, wins in found.wins.items():
        deciders = [each for each in found.deciders if each.winner == side][:MOST_DECIDERS]
        if deciders and not found.stages:
            shares = (f"{each.action} {percent(each.fights / wins)}" for each in deciders)
            yield f"Wins for {side} came from: {', '.join(shares)}."
    low, middle, high = (quantile(found.lengths, part) for part in (0.1, 0.5, 0.9))
    yield f"Length in {found.length_unit}s: typically {middle}; 8 in 10 last {low} to {high}."
    worst = ", ".join(f"{number} (worst for {side})" for side, number in found.worst.items())
    yield f"{'Days' if found.stages else 'Fights'} to --retell: {found.typical} (typical), {worst}."
    yield tactics(found.tactics)
    yield from answers.of_practice(found)


def _share(count: int, found: Simulation) -> str:
    return percent(count / found.fights) if found.fights else "-"


def _bar(share: float) -> RenderableType:
    return ProgressBar(1, share, BAR_WIDTH, complete_style="cyan", finished_style="cyan")
