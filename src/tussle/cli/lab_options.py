"""What the lab's commands share: options, a progress bar, and stopping at Ctrl-C."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from time import monotonic
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer
from rich.console import RenderableType
from rich.progress import Progress

from tussle.cli.options import console, print_json
from tussle.core.errors import TussleError
from tussle.lab.progress import Monitor

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

R = TypeVar("R", bound="DataclassInstance")

INTERRUPTED = 130
REDRAW = 0.1  # seconds

Fights = Annotated[int, typer.Option("--fights", "-n", metavar="FIGHTS", help="How many to run.")]
Seed = Annotated[int, typer.Option("--seed", metavar="N", help="Another seed gives other dice.")]
Jobs = Annotated[
    int | None,
    typer.Option("--jobs", "-j", metavar="N", help="Processes to use.", show_default="every core"),
]
Cluster = Annotated[
    str | None, typer.Option("--cluster", metavar="ADDRESS", help="Run on this Dask scheduler.")
]
Side = Annotated[
    str | None,
    typer.Option(
        "--side", metavar="SIDE", help="Whose rates to give.", show_default="the varied fighter's"
    ),
]


@contextmanager
def monitored(doing: str) -> Iterator[Monitor]:
    """Show progress on a terminal. The first Ctrl-C asks the work to stop; a second insists."""
    cancel = threading.Event()
    errors = console(stderr=True)
    # Drawn from this thread, because a second one would rule out forking the workers.
    bar = Progress(
        console=errors,
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    )
    task = bar.add_task(doing, total=None)
    drawn = monotonic()

    def progress(done: int, total: int) -> None:
        nonlocal drawn
        if errors.is_interactive and monotonic() - drawn > REDRAW:
            drawn = monotonic()
            bar.start()
            bar.update(task, completed=done, total=total, refresh=True)

    def stop(*_: object) -> None:
        cancel.set()
        signal.signal(signal.SIGINT, signal.default_int_handler)

    on_main = threading.current_thread() is threading.main_thread()
    before = signal.signal(signal.SIGINT, stop) if on_main else None
    try:
        yield Monitor(progress, cancel)
    except TussleError as error:
        if not cancel.is_set():
            raise
        typer.echo(f"tussle: {error}", err=True)
        raise typer.Exit(INTERRUPTED) from None
    finally:
        if bar.live.is_started:
            bar.stop()
        if before is not None:
            signal.signal(signal.SIGINT, before)


def publish(result: R, as_json: bool, text: Callable[[R], RenderableType]) -> None:
    """Print a result. A partial one exits as an interrupted command does."""
    if as_json:
        print_json(asdict(result))
    else:
        console().print(text(result))
    if getattr(result, "partial", False):
        raise typer.Exit(INTERRUPTED)
