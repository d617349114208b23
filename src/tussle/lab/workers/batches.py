"""Cutting a run of numbered fights into batches, and sharing them out."""

import logging
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future
from contextlib import ExitStack, suppress
from time import perf_counter
from typing import Any, Generic, Self, TypeVar
from uuid import UUID, uuid4

from tussle.core.errors import TussleError
from tussle.lab.workers import pools
from tussle.lab.workers.machines import this_machine
from tussle.lab.workers.progress import Monitor, StoppedError, stopping_when

T = TypeVar("T")

# In seconds. A compiled batch blocks other threads, so batches in this process are short.
LOCAL_BATCH = 0.02
POOL_BATCH = 0.1
SLOW_BATCH = 1.0  # a cancelled run does not wait for a batch that has taken longer
WORTH_A_FORK = 0.25
WORTH_A_SPAWN = 2.0
RESULT_TIMEOUT = 30.0  # without a result, after which a batch is taken to be lost

_log = logging.getLogger(__name__)
_latest_work: dict[UUID, Callable[[range], Any]] = {}  # in a worker


class _Run(Generic[T]):
    """The fights that are still to be handed out, and how long one takes."""

    def __init__(self, work: Callable[[range], T], fights: range) -> None:
        self.id = uuid4()
        self.work = work
        self.fights = fights
        self.left = fights
        self.submitted: deque[tuple[range, Future[tuple[T, float]]]] = deque()
        self.done = 0
        self.seconds_each = 0.0

    def take(self, seconds: float) -> range:
        """Take about that many seconds of fights. Early batches are small, as timings are rough."""
        size = min(int(seconds / self.seconds_each), self.done * 4) if self.seconds_each else 1
        size = max(size, 1)
        batch, self.left = self.left[:size], self.left[size:]
        return batch

    def note(self, batch: range, seconds: float) -> None:
        self.done += len(batch)
        self.seconds_each = max(seconds / len(batch), 1e-9)

    def withdraw(self) -> None:
        """Take back the batches that were submitted."""
        self.left = self.fights[self.done :]
        while self.submitted:
            self.submitted.pop()[1].cancel()


class Workers:
    """Runs batches in this process, and starts workers once the run proves long enough.

    Each fight has its own seed, so neither the cut nor the workers can change a result.
    """

    def __init__(self, jobs: int | None, cluster: str | None, monitor: Monitor) -> None:
        if jobs is not None and jobs < 1:
            raise TussleError(f"jobs cannot be {jobs}. Give 1 or more, or leave it out.")
        self._jobs = jobs
        self._cluster = cluster
        self.monitor = monitor
        self._open_pools = ExitStack()
        self._pool: Executor | None = None
        self._workers = 1
        self._first_task: Future[object] | None = None
        self._spent = 0.0
        self._failed_once = False

    def __enter__(self) -> Self:
        if self._cluster is not None:
            self._pool, self._workers = self._open_pools.enter_context(
                pools.cluster_pool(self._cluster)
            )
        return self

    def __exit__(self, *error: object) -> None:
        self._open_pools.close()

    def run(self, work: Callable[[range], T], fights: range) -> Iterator[T]:
        """Yield each batch's result in turn. If stopped before the first, raise StoppedError."""
        run = _Run(work, fights)
        try:
            while (run.left or run.submitted) and not (self.monitor.cancelled and run.done):
                if self._pool is None or (self._first_task and not self._first_task.done()):
                    yield self._run_locally(run)
                else:
                    yield from self._run_in_pool(run, self._pool)
        except StoppedError:
            if not run.done:
                raise
        finally:
            run.withdraw()

    def _run_locally(self, run: _Run[T]) -> T:
        batch = run.take(LOCAL_BATCH)
        slow = perf_counter() + SLOW_BATCH
        with stopping_when(lambda: perf_counter() > slow and self.monitor.cancelled):
            result, seconds = _timed(run.work, batch)
        run.note(batch, seconds)
        self._spent += seconds
        ahead = run.seconds_each * len(run.left)
        if self._pool is None and self._jobs != 1 and ahead and self._spent > 2 * LOCAL_BATCH:
            self._consider_pool(run, self._spent + ahead)
        return result

    def _consider_pool(self, run: _Run[T], seconds: float) -> None:
        machine = this_machine()
        if seconds < (WORTH_A_FORK if machine.can_fork() else WORTH_A_SPAWN):
            return
        self._jobs = self._workers = min(self._jobs or machine.cores(), machine.cores())
        if self._workers > 1:
            try:
                self._pool = self._open_pools.enter_context(machine.pool(self._workers))
                self._first_task = self._pool.submit(_in_worker, run.id, run.work, range(0))
            except (OSError, NotImplementedError, AssertionError):
                # This platform has no processes, or this process is a daemon and may not start any.
                self._drop_pool(run)

    def _run_in_pool(self, run: _Run[T], pool: Executor) -> Iterator[T]:
        """The oldest batch's result, unless the workers fail or the run is cancelled first."""
        try:
            while run.left and len(run.submitted) < 3 * self._workers:
                # Batches shrink toward the end, so that the workers finish together.
                fair = run.seconds_each * len(run.left) / (2 * self._workers)
                batch = run.take(max(min(POOL_BATCH, fair), LOCAL_BATCH))
                run.submitted.append((batch, pool.submit(_in_worker, run.id, run.work, batch)))
            batch, future = run.submitted[0]
            overdue = perf_counter() + max(RESULT_TIMEOUT, 100 * run.seconds_each * len(batch))
            while not _ends_soon(future):
                if self.monitor.cancelled:
                    self._drop_pool(run)
                    return
                if perf_counter() > overdue:
                    raise TimeoutError
            result, seconds = future.result()
        except Exception as error:
            # Each executor fails in its own way. A fault in the work itself will recur here.
            self._recover(run, error)
        else:
            self._failed_once = False
            run.submitted.popleft()
            run.note(batch, seconds)
            yield result

    def _recover(self, run: _Run[T], error: Exception) -> None:
        """Retry after one failure, as Dask can lose a worker. After two, go on in this process."""
        if self._failed_once:
            _log.warning("The workers failed (%s), so the run goes on here.", type(error).__name__)
            self._drop_pool(run)
        else:
            self._failed_once = True
            run.withdraw()

    def _drop_pool(self, run: _Run[T]) -> None:
        run.withdraw()
        self._pool = None
        self._jobs = 1


def _ends_soon(future: Future[Any]) -> bool:
    with suppress(TimeoutError):
        future.result(POOL_BATCH)
    return future.done()


def _in_worker(run: UUID, work: Callable[[range], T], batch: range) -> tuple[T, float]:
    """Run a batch. The worker reuses its first copy of the work, whose scenes are set up."""
    if run not in _latest_work:
        _latest_work.clear()
    with stopping_when(this_machine().is_closing):
        return _timed(_latest_work.setdefault(run, work), batch)


def _timed(work: Callable[[range], T], batch: range) -> tuple[T, float]:
    began = perf_counter()
    return work(batch), perf_counter() - began
