"""Pools of worker processes: forked, spawned, or on a Dask cluster."""

from __future__ import annotations

import multiprocessing
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from importlib import import_module
from typing import TYPE_CHECKING

from tussle.core.errors import TussleError

if TYPE_CHECKING:  # a browser's Python cannot import it
    from multiprocessing.connection import Connection

TIMEOUT = 10  # seconds to wait for a cluster, and for an idle worker to wait for work


class PolledEvent(threading.Event):
    """An event that another process or worker sets, as `check` tells. It needs no thread."""

    def __init__(self, check: Callable[[], bool]) -> None:
        super().__init__()
        self._check = check

    def is_set(self) -> bool:
        try:
            return self._check()
        except OSError:  # the other end of a pipe has closed
            return True


closing = threading.Event()  # in a worker: its pool is closing, so its batch is no longer wanted


def cores() -> int:
    """The cores that this process may use. In a container that is fewer than it can see."""
    import loky  # type: ignore[import, unused-ignore]

    return int(loky.cpu_count())


def can_fork() -> bool:
    """A forked worker is ready at once, but only a lone thread on Linux may safely fork."""
    return sys.platform == "linux" and threading.active_count() == 1


@contextmanager
def local_pool(workers: int) -> Iterator[Executor]:
    theirs, ours = multiprocessing.Pipe(duplex=False)
    pool = _forked_pool(workers, theirs) if can_fork() else spawned_pool(workers, theirs)
    with ours, theirs, pool:
        try:
            yield pool
        finally:
            ours.send("stop")


def spawned_pool(workers: int, stop: Connection | None = None) -> Executor:
    """Unlike the standard pool, loky's does not run the caller's script again in each worker."""
    import loky

    pool: Executor = loky.ProcessPoolExecutor(
        workers, timeout=TIMEOUT, initializer=_start_worker, initargs=(stop,)
    )
    return pool


def _forked_pool(workers: int, stop: Connection) -> Executor:
    from concurrent.futures import ProcessPoolExecutor

    def start() -> None:
        _start_worker(stop)
        threading.Thread(target=_die_with_parent, daemon=True).start()

    return ProcessPoolExecutor(workers, multiprocessing.get_context("fork"), start)


def _start_worker(stop: Connection | None) -> None:
    global closing
    # Ctrl-C reaches every process on the terminal, and is the parent's to handle.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if stop is not None:
        closing = PolledEvent(stop.poll)


def _die_with_parent() -> None:
    """End this worker when its parent is killed. It would otherwise wait for ever."""
    if parent := multiprocessing.parent_process():
        parent.join()
        signal.raise_signal(signal.SIGKILL)


@contextmanager
def cluster_pool(address: str) -> Iterator[tuple[Executor, int]]:
    """An executor on the Dask scheduler at `address`, and how many batches it runs at once."""
    try:
        distributed = import_module("distributed")
    except ImportError:
        raise TussleError(
            "A cluster needs Dask. Install Tussle with its cluster extra,"
            ' or run: pip install "dask[distributed]"'
        ) from None
    try:
        client = distributed.Client(address, timeout=TIMEOUT, set_as_default=False)
    except (OSError, ValueError) as error:
        raise TussleError(
            f"No Dask scheduler answers at {address} ({error})."
            " Start one with `dask scheduler`, and give the address that it prints."
        ) from None
    with client:
        try:
            client.wait_for_workers(1, timeout=TIMEOUT)
        except TimeoutError:
            raise TussleError(
                f"The cluster at {address} has no workers. Start some: dask worker {address}"
            ) from None
        # Another version has other rules, and would give other results for the same seed.
        for worker, found in client.run(_version, on_error="return").items():
            if found != _version() and not isinstance(found, OSError):
                raise TussleError(
                    f"The worker at {worker} does not have Tussle {_version()}. Install it there."
                )
        yield client.get_executor(pure=False), sum(client.nthreads().values())


def _version() -> str:
    from importlib.metadata import PackageNotFoundError, version

    try:
        return version("tussle")
    except PackageNotFoundError:
        return "(unreleased)"
