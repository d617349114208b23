"""Printing, and rolls and narration for a terminal. No string is ever read as markup."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, zip_longest

from rich import box
from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.measure import Measurement
from rich.segment import Segment
from rich.table import Table as Grid
from rich.text import Text

from tussle.core.records import Chose, Event, Question, Rolled, RollQuestion, Working
from tussle.table import narration
from tussle.table.history import Step

_CONTROLS = dict.fromkeys({*range(32), *range(127, 160)} - {ord("\n")}, " ")
_INDENT = Segment("  ")
_BAR = Text.assemble((" | ", "dim"))


def plain(text: object, style: str = "") -> Text:
    """Text that is safe to print, even if it came from a file and holds terminal codes."""
    return Text(str(text).translate(_CONTROLS), style=style)


def console(*, stderr: bool = False) -> Console:
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def show(*parts: RenderableType) -> None:
    """Print each part on lines of its own."""
    console().print(Group(*parts))


def say(*lines: object, style: str = "", stderr: bool = False) -> None:
    """Print `plain` lines. The terminal wraps a long one, so that it can be copied whole."""
    for line in lines:
        console(stderr=stderr).print(plain(line, style), soft_wrap=True)


@dataclass
class Indented:
    """Indents what it holds. Rich's Padding would double the time to print a table."""

    content: RenderableType

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        narrower = options.update_width(max(options.max_width - _INDENT.cell_length, 1))
        for line in console.render_lines(self.content, narrower, pad=False):
            yield from (_INDENT, *line, Segment.line())


def columns(justified: str, rows: Iterable[Iterable[RenderableType]] = ()) -> Grid:
    """A table with no lines. `justified` has "<" or ">" for each column, as in a format."""
    grid = Grid.grid(padding=(0, 2))
    for side in justified:
        grid.add_column(justify="right" if side == ">" else "left", overflow="fold")
    for row in rows:
        add_row(grid, *row)
    return grid


def add_row(grid: Grid, *cells: RenderableType, style: str = "") -> None:
    """Add a row, in which each string is made `plain`."""
    grid.add_row(*(plain(cell) if isinstance(cell, str) else cell for cell in cells), style=style)


def section(title: str, body: RenderableType) -> RenderableType:
    return Group(plain(title, "bold"), Indented(body))


def glossary(title: str, rows: Iterable[tuple[str, str]]) -> RenderableType:
    """A section that lists words to type, each with its meaning."""
    return section(title, columns("<<", ((plain(word, "cyan"), text) for word, text in rows)))


@dataclass
class Flow:
    """Short items run together, with lines broken only between them."""

    items: Sequence[Text]

    def __rich_measure__(self, console: Console, options: ConsoleOptions) -> Measurement:
        return Measurement.get(console, options, _BAR.join(self.items))

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        line: list[Text] = []
        for item in self.items:
            if line and _BAR.join([*line, item]).cell_len > options.max_width:
                yield _BAR.join(line)
                line = []
            line.append(item)
        if line:
            yield _BAR.join(line)


def side_by_side(*sides: Working | Rolled) -> RenderableType:
    """The rows of each side of a roll, its score, and its dice if they have been rolled."""
    workings = [side.working if isinstance(side, Rolled) else side for side in sides]
    grid = Grid(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for working in workings:
        grid.add_column(plain(f"{working.who}: {working.title}"), overflow="fold")
        grid.add_column(justify="right")
    rows = [
        [(row.label, narration.amount(working, row)) for row in working.rows]
        for working in workings
    ]
    for cells in zip_longest(*rows, fillvalue=("", "")):
        add_row(grid, *(text for cell in cells for text in cell))
    if any(map(narration.has_score, workings)):
        grid.add_row(*(plain(text, "bold") for each in workings for text in ("Score", each.score)))
    rolls = [side for side in sides if isinstance(side, Rolled)]
    if len(rolls) == len(sides):
        dice = [(f"Rolls {roll.working.dice}", roll.total) for roll in rolls]
        grid.add_row(*(plain(text, "cyan") for thrown in dice for text in thrown))
        grid.add_row(*(plain(text, "cyan") for roll in rolls for text in (roll.result, "")))
    return grid


def events(told: Sequence[Event], start: int = 0, seen: Sequence[Working] = ()) -> RenderableType:
    """The events from `start` on, each contest as one table. A lone roll omits rows `seen`."""
    rolls = {at: event for at, event in enumerate(told) if isinstance(event, Rolled)}
    firsts = {second: first for first, second in pairwise(rolls) if rolls[second].opposes}
    shown: list[RenderableType] = []
    for at, event in list(enumerate(told))[start:]:
        if at in firsts:
            shown.append(side_by_side(rolls[firsts[at]], rolls[at]))
        elif not isinstance(event, Rolled):
            shown.append(plain(narration.line(event), "dim" if isinstance(event, Chose) else ""))
        elif at not in firsts.values():
            shown.append(plain(narration.line(event, rows=event.working not in seen), "cyan"))
    return Indented(Group(*shown))


def step(
    entry: Step, start: int | None = None, seen: Sequence[Working] = ()
) -> Iterator[RenderableType]:
    """A step of the log, or with `start` the rest of one whose beginning has been shown."""
    if start is None and (heading := narration.heading(entry)):
        yield plain(heading, "bold magenta" if entry.kind == "gm" or entry.forced else "bold")
    if entry.events[start:]:
        yield events(entry.events, start or 0, seen)


def sides_of(asked: Question | None) -> list[Working]:
    """The rows that there are to show before a roll."""
    if isinstance(asked, RollQuestion) and (asked.working.rows or asked.against):
        return [asked.working, asked.against] if asked.against else [asked.working]
    return []


def question(asked: Question, seen: Sequence[Working] = ()) -> Iterator[RenderableType]:
    if isinstance(asked, RollQuestion):
        if any(side not in seen for side in sides_of(asked)):
            yield Indented(side_by_side(*sides_of(asked)))
        prompt, hint = asked.prompt, "total, faces, or Enter to roll"
    else:
        prompt = f"{asked.prompt}  {' / '.join(asked.options)}"
        hint = f"Enter for {asked.advised}" if asked.advised else "Enter to toss for it"
    yield plain(prompt, "bold yellow") + plain(f"  ({hint})", "dim not bold")
