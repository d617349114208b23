"""A worker process takes longer to start than most jobs take, so apps borrow one that is idle."""

from tussle.lab.workers.background import Background


class BorrowedRunner:
    """Takes a runner from the list `idle` when it has work, and puts it back on closing."""

    def __init__(self, idle):
        self._idle = idle
        self._runner = self._task = None

    def start(self, work, longest):
        self._runner = self._runner or (self._idle.pop() if self._idle else Background())
        self._task = self._runner.start(work, longest)
        return self._task

    def close(self):
        """Work that is still going on is ended, as it would be by a runner of the app's own."""
        runner, self._runner = self._runner, None
        if runner and self._task and self._task.result.done():
            self._idle.append(runner)
        elif runner:
            runner.close()
