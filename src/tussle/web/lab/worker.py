"""One order's process. It sends its progress and then its finding, or a refusal in words."""

import os
import signal
from multiprocessing.connection import Connection
from pathlib import Path
from threading import Event
from time import monotonic

from tussle.core.errors import TussleError
from tussle.lab.progress import Monitor
from tussle.table.table import Table
from tussle.web.lab.orders import Finding, Order

REPORT_EVERY = 0.1  # seconds


class _Summons(Event):
    """Set by any word from the server, or by its death. A listening thread would bar forking."""

    def __init__(self, line: Connection) -> None:
        super().__init__()
        self._line = line

    def is_set(self) -> bool:
        try:
            return self._line.poll()
        except OSError:
            return True


def work(order: Order, path: Path, line: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to handle
    if hasattr(os, "nice"):
        os.nice(10)
    reported = 0.0

    def send(message: Finding | str | float) -> None:
        try:
            line.send(message)
        except OSError:
            raise SystemExit from None  # nobody is left to tell

    def progress(done: int, total: int) -> None:
        nonlocal reported
        if monotonic() - reported > REPORT_EVERY:
            reported = monotonic()
            send(done / max(total, done, 1))

    try:
        table = Table.resume(path)
        table = Table(table.scenario) if order.afresh else table
        send(order.answer(table, Monitor(progress, _Summons(line))))
    except TussleError as error:
        send(str(error))
