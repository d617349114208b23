"""The executors that batches run on: this machine's processes, or a Dask cluster."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager
from importlib import import_module
from importlib.metadata import PackageNotFoundError, version

from tussle.core.errors import TussleError

PATIENCE = 10  # seconds to wait for a cluster, and for an idle worker to wait for work


def cores() -> int:
    """Those that this process may use, which in a container are not all that it sees."""
    import loky  # type: ignore[import, unused-ignore]

    return int(loky.cpu_count())


def can_fork() -> bool:
    """A forked worker is ready at once, but only a lone thread on Linux may safely fork."""
    return sys.platform == "linux" and threading.active_count() == 1


def local_pool(workers: int) -> Executor:
    if can_fork():
        return ProcessPoolExecutor(workers, multiprocessing.get_context("fork"), _serve_parent)
    # Unlike the standard pool, loky's starts fresh workers without running the caller's script
    # again, so a script needs no main guard.
    import loky

    pool: Executor = loky.ProcessPoolExecutor(workers, timeout=PATIENCE, initializer=_keep_calm)
    return pool


def _keep_calm() -> None:
    """Ctrl-C reaches every process on the terminal, and is the parent's to handle."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _serve_parent() -> None:
    """A standard pool's workers would wait for ever for a parent who was killed."""

    def follow() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    _keep_calm()
    threading.Thread(target=follow, daemon=True).start()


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
        client = distributed.Client(address, timeout=PATIENCE, set_as_default=False)
    except (OSError, ValueError) as error:
        raise TussleError(
            f"No Dask scheduler answers at {address} ({error})."
            " Start one with `dask scheduler`, and give the address that it prints."
        ) from None
    with client:
        try:
            client.wait_for_workers(1, timeout=PATIENCE)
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
    try:
        return version("tussle")
    except PackageNotFoundError:
        return "(unreleased)"
