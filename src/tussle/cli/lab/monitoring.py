"""Following the lab's work from a terminal: a progress bar, Ctrl-C, and printing the result."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from functools import partial
from inspect import signature
from time import monotonic
from typing import Any, ParamSpec, TypeVar

import typer
from rich.console import RenderableType
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

from tussle.cli.options import print_json
from tussle.core.errors import TussleError
from tussle.core.records import PRIVATE_FIELDS
from tussle.files.disk import errors_naming
from tussle.lab.results import Finding
from tussle.lab.workers.progress import Monitor, StoppedError, following_practice
from tussle.report.phrases import percent
from tussle.report.terminal import console, show
from tussle.report.text.lab_layout import all_caveats

P = ParamSpec("P")
R = TypeVar("R", bound=Finding)

INTERRUPTED = 130
REDRAW = 0.1  # seconds


@contextmanager
def monitored(doing: str, file: str, *, has_partial: bool = True) -> Iterator[Monitor]:
    """Show progress on a terminal, and prefix any error with the file's name.

    If the work has a partial result, the first Ctrl-C asks for it. Otherwise Ctrl-C ends the work.
    """
    cancel = threading.Event()
    errors = console(stderr=True)
    # Drawn from this thread, because a second one would rule out forking the workers.
    bar = Progress(
        TextColumn("{task.description}"),
        BarColumn(20),
        TaskProgressColumn(),
        TimeRemainingColumn(),
        TextColumn("{task.fields[so_far]}", markup=False),
        console=errors,
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    )
    task = bar.add_task(doing, total=None, so_far="")
    wins: dict[str, float] = {}
    drawn = monotonic()

    def draw(words: str, done: int = 0, total: int | None = None) -> None:
        """With no total, the bar only pulses."""
        nonlocal drawn, task
        if errors.is_interactive and monotonic() - drawn > REDRAW:
            drawn = monotonic()
            if total is None and bar.tasks[0].total is not None:  # rich cannot forget a total
                bar.remove_task(task)
                task = bar.add_task(words, total=None, so_far="")
            so_far = ", ".join(f"{side} {percent(rate)}" for side, rate in wins.items())
            bar.update(task, description=words, completed=done, total=total, so_far=so_far)
            bar.start()
            bar.refresh()

    def clear() -> None:
        if bar.live.is_started:
            bar.stop()

    def stop(*_: object) -> None:
        cancel.set()
        signal.signal(signal.SIGINT, signal.default_int_handler)

    on_main = threading.current_thread() is threading.main_thread()
    before = signal.signal(signal.SIGINT, stop) if on_main and has_partial else None
    try:
        with errors_naming(file), following_practice(partial(draw, "The sides are practising")):
            yield Monitor(partial(draw, doing), cancel, wins.update)
    except (TussleError, KeyboardInterrupt) as error:
        if isinstance(error, TussleError) and not cancel.is_set():
            raise
        clear()
        typer.echo(f"tussle: {StoppedError()}", err=True)
        raise typer.Exit(INTERRUPTED) from None
    finally:
        clear()
        if before is not None:
            signal.signal(signal.SIGINT, before)


def watched(ask: Callable[P, R], doing: str, file: str, has_partial: bool = True) -> Callable[P, R]:
    """A function of the lab, run `monitored` and given the monitor's parts that it takes."""

    def run(*arguments: Any, **keywords: Any) -> R:
        with monitored(doing, file, has_partial=has_partial) as monitor:
            for name in vars(monitor).keys() & signature(ask).parameters:
                keywords[name] = getattr(monitor, name)
            return ask(*arguments, **keywords)

    return run


def publish(result: R, as_json: bool, text: Callable[[R], RenderableType], caveats: bool) -> None:
    """Print a result, with all its `caveats` if they are asked for.

    A partial one exits as an interrupted command does.
    """
    if as_json:
        print_json(asdict(result, dict_factory=_published))
    else:
        show(text(result), *[all_caveats(result.basis)] * caveats)
    if getattr(result, "partial", False):
        raise typer.Exit(INTERRUPTED)


def _published(fields: list[tuple[str, object]]) -> dict[str, object]:
    return {name: value for name, value in fields if name not in PRIVATE_FIELDS}
