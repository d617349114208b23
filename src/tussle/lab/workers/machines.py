"""Where a run's workers come from: this computer, unless a host such as the browser has its own."""

from concurrent.futures import Executor
from contextlib import AbstractContextManager
from contextvars import ContextVar

from tussle.lab.workers import pools


class Machine:
    """This computer's processes."""

    def cores(self) -> int:
        """The most workers that a pool may have."""
        return pools.cores()

    def spare_cores(self) -> int:
        """How many of those a run may take while a table is being played."""
        return max(self.cores() - 1, 1)

    def can_fork(self) -> bool:
        """Whether its workers are ready at once."""
        return pools.can_fork()

    def pool(self, workers: int) -> AbstractContextManager[Executor]:
        return pools.local_pool(workers)

    def is_closing(self) -> bool:
        """In a worker: whether its pool is closing, so that its batch is no longer wanted."""
        return pools.closing.is_set()


lent: ContextVar[Machine] = ContextVar("machine")


def this_machine() -> Machine:
    return lent.get(Machine())
