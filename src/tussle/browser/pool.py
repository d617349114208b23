"""A pool made of a lab's worker and its helpers, which pass batches through shared memory."""

import pickle
from collections import deque
from collections.abc import Callable
from concurrent.futures import Executor, Future
from functools import partial
from time import monotonic
from typing import Any, Protocol

from tussle.browser.js_types import JsBytes
from tussle.lab.workers import batches, machines

_LONGEST_WAIT = 0.05  # seconds; an answer ends it sooner
# A helper must start Python, and then learn the fight's tactics for itself. So helpers are started
# only if they could save this many times a worker's start-up.
_WORTH_HELPERS = 4


class Helpers(Protocol):
    """A lab's helpers, and the numbered boxes that they work from. See shared-memory.js."""

    size: int  # how many helpers there are
    box_count: int
    start_up: float  # the seconds that this worker took to start

    def start(self) -> None:
        """Have the helpers started, unless they have been."""

    def offer(self, box: int, batch: bytes) -> bool:
        """Put a batch in a box if the box is free, and say whether it was."""

    def collect(self, box: int) -> JsBytes | None:
        """The answer in a box, if there is one. The box is then free."""

    def withdraw(self, box: int) -> None:
        """Tell a helper that the batch in this box is no longer wanted."""

    def wait(self, seconds: float) -> None:
        """Sleep until a helper has news, or for that long."""

    def is_stopped(self) -> bool:
        """Whether the lab's task has been asked to stop."""

    def is_withdrawn(self) -> bool:
        """In a helper: whether its own batch is no longer wanted."""


class BrowserMachine(machines.Machine):
    """The workers of one task. The lab's worker fights alone until a helper is ready."""

    def __init__(self, helpers: Helpers) -> None:
        self._helpers = helpers
        self._has_pool = False
        self._reported = self._looked = monotonic()
        self._share_at_look = 0.0

    def cores(self) -> int:
        return self._helpers.size + 1

    def spare_cores(self) -> int:
        return self.cores()

    def can_fork(self) -> bool:
        return False

    def pool(self, workers: int) -> Executor:
        self._has_pool = True
        return HelperPool(self._helpers)

    def is_closing(self) -> bool:
        """After a stop, the lab's worker gives up a batch of its own only if it is a slow one."""
        return monotonic() - self._reported > batches.SLOW_BATCH and self._helpers.is_stopped()

    def note_progress(self, share: float) -> None:
        """Start the helpers if the task, at its pace since the last look, is long enough for them.

        The first fights are no guide, since tactics are still being learned.
        """
        self._reported = now = monotonic()
        seconds, gained = now - self._looked, share - self._share_at_look
        if seconds < self._helpers.start_up / 2:
            return
        if self._has_pool and self._share_at_look and gained > 0:
            left = seconds * (1 - share) / gained
            if left - left / self.cores() > _WORTH_HELPERS * self._helpers.start_up:
                self._helpers.start()
        self._looked, self._share_at_look = now, share


class _HelperMachine(BrowserMachine):
    def is_closing(self) -> bool:
        return self._helpers.is_withdrawn()


class HelperPool(Executor):
    """No thread can run this pool, so it moves batches along whenever a future is asked about."""

    def __init__(self, helpers: Helpers) -> None:
        self._helpers = helpers
        self._waiting: deque[tuple[Future[Any], bytes]] = deque()
        self._running: dict[int, Future[Any]] = {}

    def submit(self, call: Callable[..., Any], /, *args: Any, **keywords: Any) -> Future[Any]:
        future = _PoolFuture(self)
        self._waiting.append((future, pickle.dumps(partial(call, *args, **keywords))))
        self.exchange()
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        for box in self._running:
            self._helpers.withdraw(box)

    def exchange(self) -> None:
        """Collect the answers, and put a batch in each free box."""
        self._waiting = deque(each for each in self._waiting if not each[0].cancelled())
        for box in range(self._helpers.box_count):
            # An answer for which no future waits was for a pool that has closed.
            if (answer := self._helpers.collect(box)) and box in self._running:
                settle(self._running.pop(box), pickle.loads(answer.to_bytes()))
            if self._waiting and self._helpers.offer(box, self._waiting[0][1]):
                self._running[box] = self._waiting.popleft()[0]
                self._running[box].set_running_or_notify_cancel()

    def work_or_wait(self) -> None:
        """Run here a batch that no helper has room for, or else wait a little for the helpers."""
        if self._waiting:
            future, batch = self._waiting.popleft()
            settle(future, _outcome_of(batch))
        else:
            self._helpers.wait(_LONGEST_WAIT)


class _PoolFuture(Future[Any]):
    def __init__(self, pool: HelperPool) -> None:
        super().__init__()
        self._pool = pool

    def done(self) -> bool:
        self._pool.exchange()
        return super().done()

    def result(self, timeout: float | None = None) -> Any:
        began = monotonic()
        while not self.done():
            if timeout is not None and monotonic() - began > timeout:
                raise TimeoutError
            self._pool.work_or_wait()
        return super().result()


def settle(future: Future[Any], outcome: object) -> None:
    """Give a future its result or, if the outcome is an error, that error."""
    if isinstance(outcome, Exception):
        future.set_exception(outcome)
    else:
        future.set_result(outcome)


def run_batch(batch: JsBytes, helpers: Helpers) -> bytes:
    """What a helper calls with each batch."""
    machines.lent.set(_HelperMachine(helpers))
    return pickle.dumps(_outcome_of(batch.to_bytes()))


def _outcome_of(batch: bytes) -> object:
    """The batch's result, or else its error."""
    try:
        return pickle.loads(batch)()
    except Exception as error:
        return error
