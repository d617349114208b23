"""A function called in another process, so that a server goes on answering meanwhile."""

from __future__ import annotations

import logging
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import suppress
from multiprocessing import Pipe
from threading import Event, Lock, Thread
from time import monotonic
from typing import TYPE_CHECKING, Any, TypeVar

from tussle.core.errors import TussleError
from tussle.lab.workers.pools import TIMEOUT, PolledEvent, spawned_pool
from tussle.lab.workers.progress import Monitor
from tussle.lab.workers.tasks import (
    REPORT_EVERY,
    BrokenOffError,
    Status,
    Task,
    TaskRunningError,
    run_reporting,
)

if TYPE_CHECKING:  # a browser's Python cannot import it
    from multiprocessing.connection import Connection

T = TypeVar("T")

KEPT_FOR = 600  # seconds that an idle process is kept, with all that it has learned

_log = logging.getLogger(__name__)


class Background:
    """One process, which does one task at a time and is replaced if it dies."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._pool: Any = None
        self._task: Task[Any] | None = None
        self._superseded = Event()  # the latest task has been followed by another, or by `close`

    def start(self, work: Callable[[Monitor], T], longest: float) -> Task[T]:
        """After `longest` seconds the work is asked to stop."""
        with self._lock:
            if self._task and not self._task.result.done():
                raise TaskRunningError
            ours, theirs = Pipe()
            try:
                self._pool = self._pool or spawned_pool(1)
                running = self._pool.submit(_call, work, theirs)
            except (OSError, RuntimeError):
                self._pool = None
                self._superseded.set()
                raise BrokenOffError from None
            task = self._task = Task[T]()
            self._superseded.set()
            superseded = self._superseded = Event()

        def follow() -> None:
            with ours, theirs:
                _relay(task, running, ours, longest)
            self._finish(task, running)
            self._keep_process(superseded)

        Thread(target=follow, daemon=True).start()
        return task

    def close(self) -> None:
        """End the process at once. A later task gets a new one."""
        with self._lock:
            pool, self._pool = self._pool, None
            self._superseded.set()
        if pool is not None:
            pool.shutdown(kill_workers=True)

    def _keep_process(self, superseded: Event) -> None:
        """Keep the idle process alive with empty tasks. It soon exits if the server dies."""
        until = monotonic() + KEPT_FOR
        while not superseded.wait(TIMEOUT / 3) and monotonic() < until:
            with self._lock:
                try:
                    if not superseded.is_set():
                        self._pool.submit(int)
                except (OSError, RuntimeError):  # it has died, so the next task needs another
                    self._pool = None
                    return

    def _finish(self, task: Task[T], running: Future[T]) -> None:
        try:
            task.result.set_result(running.result(timeout=0))
        except TussleError as error:
            task.result.set_exception(error)
        except Exception:
            if self._pool is not None:  # or else it was closed on purpose
                _log.exception("The work in the background broke off.")
            self.close()
            task.result.set_exception(BrokenOffError())


def _relay(task: Task[T], running: Future[T], pipe: Connection, longest: float) -> None:
    """Relay progress and any request to stop, until the work ends or its grace runs out."""
    for _ in task.in_time(longest, lambda: pipe.send("stop")):
        if wait([running], timeout=REPORT_EVERY).done:
            return
        while pipe.poll():
            task.status = pipe.recv()


def _call(work: Callable[[Monitor], T], pipe: Connection) -> T:
    def report(status: Status) -> None:
        with suppress(OSError):  # the server has gone, which also stops the work
            pipe.send(status)

    with pipe:
        return run_reporting(work, report, PolledEvent(pipe.poll))
