"""How a caller follows long work, and stops it."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from threading import Event
from typing import TypeVar

from tussle.core.errors import TussleError

T = TypeVar("T")

Progress = Callable[[int, int], None]  # how much is done, of how much
Estimating = Callable[[dict[str, float]], None]  # each side's win rate so far


class StoppedError(TussleError):
    usual_message = "Stopped before there was a result."


@dataclass(frozen=True)
class Monitor:
    progress: Progress | None = None
    cancel: Event | None = None
    estimate: Estimating | None = None

    @property
    def cancelled(self) -> bool:
        return self.cancel is not None and self.cancel.is_set()

    def report(self, done: int, total: int) -> None:
        if self.progress is not None:
            self.progress(done, total)

    def raise_if_cancelled(self) -> None:
        """Raise StoppedError if cancelled. This suits work that has no partial result."""
        if self.cancelled:
            raise StoppedError

    def practising(self) -> AbstractContextManager[None]:
        """Within this block, each `checkpoint` says that the sides practise, and can stop them."""
        note = _on_practice.get()

        def check() -> bool:
            note()
            return self.cancelled

        return stopping_when(check)


_check: ContextVar[Callable[[], bool]] = ContextVar("check", default=lambda: False)
_on_practice: ContextVar[Callable[[], None]] = ContextVar("on practice", default=lambda: None)


@contextmanager
def _setting(variable: ContextVar[T], value: T) -> Iterator[None]:
    token = variable.set(value)
    try:
        yield
    finally:
        variable.reset(token)


def stopping_when(check: Callable[[], bool]) -> AbstractContextManager[None]:
    """Within this block, `checkpoint` stops the work once `check` returns true."""
    return _setting(_check, check)


def following_practice(note: Callable[[], None]) -> AbstractContextManager[None]:
    """Within this block, `note` is called often while sides practise, which has no set length."""
    return _setting(_on_practice, note)


def checkpoint() -> None:
    """The loops call this now and then. It raises StoppedError if `stopping_when` says so."""
    if _check.get()():
        raise StoppedError
