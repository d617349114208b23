"""One fight of a simulation, retold for a terminal."""

from collections.abc import Iterator
from itertools import groupby

from rich.console import Group, RenderableType
from rich.text import Text

from tussle.lab.results import Retelling, RetoldStep
from tussle.report.lab_layout import caveats, page
from tussle.report.phrases import tactics
from tussle.report.terminal import columns, events, plain


def retelling(told: Retelling, round_name: str, *, working: bool = False) -> RenderableType:
    """One line for each turn or, with `working`, every roll and its rows."""
    parts: list[RenderableType] = []
    for stage, title in enumerate(told.titles):
        heading = [plain(f"{stage + 1} {title}", "bold underline")] * (len(told.titles) > 1)
        turns = turns_of(told, stage)
        body = _working(turns, round_name) if working else [_lines(turns, round_name)]
        parts.append(Group(*heading, *body))
    result = "Undecided" if told.winner is None else f"Victory for {told.winner}"
    close = Group(plain(f"{result}: {told.ending}.", "bold"), plain(tactics(told.tactics)))
    hint = [] if working else [Text("Add --working to see every roll.", "dim")]
    title = f"{'Day' if len(told.titles) > 1 else 'Fight'} {told.number}, seed {told.seed}"
    return page(title, *parts, Group(close, *caveats(told.caveats), *hint))


def turns_of(told: Retelling, stage: int) -> list[list[RetoldStep]]:
    """A turn is its upkeep and its actions, of which free ones make more than one."""
    steps = (step for step in told.steps if step.stage == stage)
    return [list(turn) for _, turn in groupby(steps, lambda step: (step.round, step.actor))]


def one_line(turn: list[RetoldStep]) -> str:
    return " ".join(step.summary for step in turn if step.summary)


def _lines(turns: list[list[RetoldStep]], round_name: str) -> RenderableType:
    grid = columns(*[">"] * bool(round_name), "<")
    for number, its_turns in groupby(turns, lambda turn: turn[0].round):
        for at, line in enumerate(filter(None, map(one_line, its_turns))):
            margin = [plain("" if at else number, "bold")] * bool(round_name)
            grid.add_row(*margin, plain(line))
    return grid


def _working(turns: list[list[RetoldStep]], round_name: str) -> Iterator[RenderableType]:
    steps = (step for turn in turns for step in turn)
    for number, its_steps in groupby(steps, lambda step: step.round):
        if round_name:
            yield Text(f"{round_name.capitalize()} {number}", "bold underline")
        for step in its_steps:
            if step.action:
                yield plain(f"{step.actor}: {step.action}", "bold")
            if step.events:
                yield events(step.events)
