"""Background work in a browser: the table sends each task to a worker that has its own Python."""

import asyncio
import io
import logging
import pickle
from collections.abc import Callable
from pathlib import Path
from typing import Any, Protocol, TypeVar

from tussle.browser.js_types import JsBytes
from tussle.browser.pool import BrowserMachine, Helpers, settle
from tussle.core.errors import TussleError
from tussle.lab.workers import machines
from tussle.lab.workers.pools import PolledEvent
from tussle.lab.workers.progress import Monitor
from tussle.lab.workers.tasks import (
    REPORT_EVERY,
    BrokenOffError,
    Status,
    Task,
    TaskRunningError,
    run_reporting,
)

T = TypeVar("T")

_log = logging.getLogger(__name__)


class Worker(Protocol):
    """A lab's worker, as the table sees it. See shell/workers/lab-starter.js."""

    def start(self, packed: bytes) -> None: ...

    def stop(self) -> None:
        """Ask the work to stop, and to give what it has."""

    def end(self) -> None:
        """End the worker and its helpers at once."""


# Starts a worker. Its arguments are called with progress, with the outcome, and on a failure.
StartLab = Callable[
    [Callable[[JsBytes], None], Callable[[JsBytes], None], Callable[[], None]], Worker
]


class WorkerRunner:
    """One worker, which does one task at a time and is replaced if it fails."""

    def __init__(self, start_lab: StartLab) -> None:
        self._start_lab = start_lab
        self._worker: Worker | None = None
        self._task: Task[Any] | None = None
        self._watch: asyncio.Task[None] | None = None

    def prepare(self) -> Worker:
        """Start the worker, unless it has been started. It takes a second or more to be ready."""
        if self._worker is None:
            self._worker = self._start_lab(self._note_progress, self._finish, self.close)
        return self._worker

    def start(self, work: Callable[[Monitor], T], longest: float) -> Task[T]:
        if self._task:
            raise TaskRunningError
        worker = self.prepare()
        worker.start(_packed(work))
        task = self._task = Task[T]()
        self._watch = asyncio.ensure_future(self._stop_in_time(task, worker, longest))
        return task

    def close(self) -> None:
        worker, task, self._worker, self._task = self._worker, self._task, None, None
        if worker:
            worker.end()
        if task:
            task.result.set_exception(BrokenOffError())

    async def _stop_in_time(self, task: Task[T], worker: Worker, longest: float) -> None:
        """Pass on a request to stop, and end the worker if its grace runs out."""
        for _ in task.in_time(longest, worker.stop):
            await asyncio.sleep(REPORT_EVERY)
        if self._task is task:
            self.close()

    def _note_progress(self, report: JsBytes) -> None:
        if self._task:
            self._task.status = pickle.loads(report.to_bytes())

    def _finish(self, outcome: JsBytes) -> None:
        task, self._task = self._task, None
        if task:
            settle(task.result, pickle.loads(outcome.to_bytes()))


def _packed(work: Callable[[Monitor], object]) -> bytes:
    """The work, with each file that it names, since the worker cannot see the table's folder."""
    files: dict[Path, bytes] = {}

    class Packer(pickle.Pickler):
        def persistent_id(self, value: object) -> None:
            if isinstance(value, Path) and value.is_file():
                files[value] = value.read_bytes()

    Packer(pickled := io.BytesIO()).dump(work)
    return pickle.dumps((pickled.getvalue(), files))


def run_task(packed: JsBytes, report: Callable[[bytes], None], helpers: Helpers) -> bytes:
    """What a lab's worker calls with each task. It gives the result, or else the refusal."""
    work, files = pickle.loads(packed.to_bytes())
    machines.lent.set(machine := BrowserMachine(helpers))

    def pass_on(status: Status) -> None:
        machine.note_progress(status.progress)
        report(pickle.dumps(status))

    try:
        for path, content in files.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        stop = PolledEvent(helpers.is_stopped)
        return pickle.dumps(run_reporting(pickle.loads(work), pass_on, stop))
    except TussleError as error:
        return pickle.dumps(error)
    except Exception:
        _log.exception("The work in the background broke off.")
        return pickle.dumps(BrokenOffError())
    finally:
        for path in files:
            path.unlink(missing_ok=True)
