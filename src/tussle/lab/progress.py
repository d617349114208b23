"""How a caller follows long work, and stops it."""

from collections.abc import Callable
from dataclasses import dataclass
from threading import Event

from tussle.core.errors import TussleError

Progress = Callable[[int, int], None]  # how much is done, of how much


@dataclass(frozen=True)
class Monitor:
    progress: Progress | None = None
    cancel: Event | None = None

    @property
    def cancelled(self) -> bool:
        return self.cancel is not None and self.cancel.is_set()

    def report(self, done: int, total: int) -> None:
        if self.progress is not None:
            self.progress(done, total)

    def insist(self) -> None:
        """For work that is worth nothing until it is whole."""
        if self.cancelled:
            raise TussleError("Stopped before there was a result.")
