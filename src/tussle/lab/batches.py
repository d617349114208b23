"""Cutting a run of numbered fights into batches, and sharing them out."""

import logging
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, wait
from contextlib import ExitStack
from time import perf_counter
from typing import Any, Generic, Self, TypeVar
from uuid import UUID, uuid4

from tussle.core.errors import TussleError
from tussle.lab.progress import Monitor

T = TypeVar("T")

# In seconds. A compiled batch keeps other threads waiting, so those run here are short.
BATCH_HERE = 0.02
BATCH_AWAY = 0.1
WORTH_A_FORK = 0.25
WORTH_A_SPAWN = 2.0
SILENCE = 30.0  # without a result, after which the workers are taken to be lost

_log = logging.getLogger(__name__)
_latest_work: dict[UUID, Callable[[range], Any]] = {}  # in a worker


class _Run(Generic[T]):
    """The fights that are still to be handed out, and how long one takes."""

    def __init__(self, work: Callable[[range], T], fights: range) -> None:
        self.id = uuid4()
        self.work = work
        self.fights = fights
        self.left = fights
        self.away: deque[tuple[range, Future[tuple[T, float]]]] = deque()
        self.done = 0
        self.pace = 0.0

    def take(self, seconds: float) -> range:
        """About so many seconds of fights. The first batches are small, while pace is a guess."""
        size = min(int(seconds / self.pace), self.done * 4) if self.pace else 1
        size = max(size, 1)
        batch, self.left = self.left[:size], self.left[size:]
        return batch

    def note(self, batch: range, seconds: float) -> None:
        self.done += len(batch)
        self.pace = max(seconds / len(batch), 1e-9)

    def recall(self) -> None:
        """Take back the batches that are away."""
        self.left = self.fights[self.done :]
        while self.away:
            self.away.pop()[1].cancel()


class Workers:
    """Starts in this process, and hires workers once the work proves long enough to pay for them.

    Each fight has its own seed, so neither the cut nor the workers can change a result.
    """

    def __init__(self, jobs: int | None, cluster: str | None, watch: Monitor) -> None:
        if jobs is not None and jobs < 1:
            raise TussleError(f"jobs cannot be {jobs}. Give 1 or more, or leave it out.")
        self._jobs = jobs
        self._cluster = cluster
        self._watch = watch
        self._hired = ExitStack()
        self._pool: Executor | None = None
        self._workers = 1
        self._warming: Future[object] | None = None
        self._spent = 0.0

    def __enter__(self) -> Self:
        if self._cluster is not None:
            from tussle.lab.pools import cluster_pool

            self._pool, self._workers = self._hired.enter_context(cluster_pool(self._cluster))
        return self

    def __exit__(self, *error: object) -> None:
        self._hired.close()

    def run(self, work: Callable[[range], T], fights: range) -> Iterator[T]:
        """The result of each batch, in order. Once cancelled it stops, after one at least."""
        run = _Run(work, fights)
        try:
            while (run.left or run.away) and not (self._watch.cancelled and run.done):
                if self._pool is None or (self._warming and not self._warming.done()):
                    yield self._work_here(run)
                else:
                    yield from self._work_away(run, self._pool)
        finally:
            run.recall()

    def _work_here(self, run: _Run[T]) -> T:
        batch = run.take(BATCH_HERE)
        result, seconds = _timed(run.work, batch)
        run.note(batch, seconds)
        self._spent += seconds
        ahead = run.pace * len(run.left)
        if self._pool is None and self._jobs != 1 and ahead and self._spent > 2 * BATCH_HERE:
            self._consider_hiring(run, self._spent + ahead)
        return result

    def _consider_hiring(self, run: _Run[T], seconds: float) -> None:
        if seconds < WORTH_A_FORK:
            return
        from tussle.lab import pools

        if seconds < WORTH_A_SPAWN and not pools.can_fork():
            return
        self._jobs = self._workers = min(self._jobs or pools.cores(), pools.cores())
        if self._workers > 1:
            try:
                self._pool = self._hired.enter_context(pools.local_pool(self._workers))
                self._warming = self._pool.submit(_in_worker, run.id, run.work, range(0))
            except (OSError, NotImplementedError, AssertionError):
                # No processes are to be had, or this one is a daemon and may start none.
                self._go_alone(run)

    def _work_away(self, run: _Run[T], pool: Executor) -> Iterator[T]:
        """The oldest batch's result, unless the workers fail or the run is cancelled first."""
        try:
            while run.left and len(run.away) < 3 * self._workers:
                # Batches shrink toward the end, so that the workers finish together.
                fair = run.pace * len(run.left) / (2 * self._workers)
                batch = run.take(max(min(BATCH_AWAY, fair), BATCH_HERE))
                run.away.append((batch, pool.submit(_in_worker, run.id, run.work, batch)))
            batch, future = run.away[0]
            overdue = perf_counter() + max(SILENCE, 100 * run.pace * len(batch))
            while not (wait([future], timeout=BATCH_AWAY).done or future.cancelled()):
                if self._watch.cancelled:
                    self._go_alone(run)
                    return
                if perf_counter() > overdue:
                    raise TimeoutError
            result, seconds = future.result()
        except Exception as error:
            # Each executor fails in its own way. A fault in the work itself will recur here.
            _log.warning("The workers failed (%s), so the run goes on here.", type(error).__name__)
            self._go_alone(run)
        else:
            run.away.popleft()
            run.note(batch, seconds)
            yield result

    def _go_alone(self, run: _Run[T]) -> None:
        run.recall()
        self._pool = None
        self._jobs = 1


def _in_worker(run: UUID, work: Callable[[range], T], batch: range) -> tuple[T, float]:
    """Each batch brings a fresh copy of the work. The first has its scenes set up, so keep that."""
    if run not in _latest_work:
        _latest_work.clear()
    return _timed(_latest_work.setdefault(run, work), batch)


def _timed(work: Callable[[range], T], batch: range) -> tuple[T, float]:
    began = perf_counter()
    return work(batch), perf_counter() - began
