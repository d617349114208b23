"""Work that goes on in the background, and the runner that a host supplies to do it."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future
from dataclasses import dataclass, field
from threading import Event
from time import monotonic
from typing import Generic, Protocol, TypeVar

from tussle.core.errors import TussleError
from tussle.lab.workers.progress import Monitor, following_practice

T = TypeVar("T")

# In seconds.
GRACE = 20  # for stopped work to give what it has
REPORT_EVERY = 0.1


class TaskRunningError(Exception):
    """The previous task has not finished."""


class BrokenOffError(TussleError):
    usual_message = "The work broke off before there was a result. Ask again."


@dataclass(frozen=True)
class Status:
    progress: float = 0.0  # from 0 to 1
    estimate: dict[str, float] = field(default_factory=dict)  # the win rates so far
    practising: bool = False


class Task(Generic[T]):
    """Work that has been started. Setting `stop` ends it."""

    def __init__(self) -> None:
        self.result: Future[T] = Future()
        self.result.set_running_or_notify_cancel()
        self.status = Status()
        self.stop = Event()

    def in_time(self, longest: float, ask_to_stop: Callable[[], None]) -> Iterator[None]:
        """Yield until the task is done or its grace runs out, and pass on any request to stop."""
        deadline, asked = monotonic() + longest, False
        while not self.result.done() and not (asked and monotonic() > deadline):
            if not asked and (self.stop.is_set() or monotonic() > deadline):
                self.stop.set()
                ask_to_stop()
                deadline, asked = monotonic() + GRACE, True
            yield


class Runner(Protocol):
    """Does one task at a time, away from the pages: in a process, or in a browser's worker."""

    def start(self, work: Callable[[Monitor], T], longest: float) -> Task[T]:
        """Start the work, or raise TaskRunningError. It is stopped after `longest` seconds."""

    def close(self) -> None:
        """End the work at once. A later task can still be started."""


def run_reporting(work: Callable[[Monitor], T], report: Callable[[Status], None], stop: Event) -> T:
    """Do a task's work, and report its status now and then."""
    reported = share = 0.0
    estimate: dict[str, float] = {}

    def note(practising: bool) -> None:
        nonlocal reported
        if monotonic() - reported > REPORT_EVERY:
            reported = monotonic()
            report(Status(share, estimate, practising))

    def progress(done: int, total: int) -> None:
        nonlocal share
        share = done / max(total, done, 1)
        note(practising=False)

    with following_practice(lambda: note(practising=True)):
        return work(Monitor(progress, stop, estimate.update))
