"""The lab's jobs. Each has a process of its own, so that none holds up a seat."""

import multiprocessing
import secrets
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from threading import Event, Lock, Thread
from time import monotonic
from typing import Literal

from fastapi import HTTPException

from tussle.web.lab.orders import AnyOrder, Finding
from tussle.web.lab.worker import work
from tussle.web.open_fight import OpenFight
from tussle.web.saved_fights import NotFoundError

MOST_KEPT = 20
# In seconds.
LONGEST = 600  # then a job is stopped, and gives what it has
GRACE = 20  # for a stopped job to do so
GLANCE = 0.05

State = Literal["running", "stopping", "done", "failed"]


@dataclass
class Job:
    fight: str
    revision: int
    order: AnyOrder
    id: str = field(default_factory=lambda: secrets.token_hex(6))
    progress: float = 0.0
    outcome: Finding | str | None = None  # a string is the reason that there is no finding
    stop: Event = field(default_factory=Event)

    @property
    def state(self) -> State:
        if self.outcome is None:
            return "stopping" if self.stop.is_set() else "running"
        return "done" if isinstance(self.outcome, Finding) else "failed"


class Jobs:
    """Runs one job at a time, and remembers the last few."""

    def __init__(self) -> None:
        self._jobs: deque[Job] = deque(maxlen=MOST_KEPT)
        self._lock = Lock()
        self._process: BaseProcess | None = None

    def start(self, room: OpenFight, order: AnyOrder) -> Job:
        order.check(room.latest.scenario)
        job = Job(room.id, room.latest.revision, order)
        with self._lock:
            if self._jobs and (last := self._jobs[-1]).outcome is None:
                where = "" if last.fight == room.id else f" on the fight {last.fight}"
                raise HTTPException(429, f"The lab is at work{where}. Wait, or stop that first.")
            # A server has threads, so it may not fork.
            processes = multiprocessing.get_context("spawn")
            ours, theirs = processes.Pipe()
            process = processes.Process(target=work, args=(order, room.path, theirs))
            try:
                process.start()
            except OSError as error:
                raise HTTPException(503, f"The lab cannot start: {error.strerror}.") from None
            finally:
                theirs.close()
            self._process = process
            self._jobs.append(job)
        Thread(target=_follow, args=(job, process, ours), daemon=True).start()
        return job

    def jobs(self, room: OpenFight) -> list[Job]:
        """The latest first."""
        with self._lock:
            return [job for job in reversed(self._jobs) if job.fight == room.id]

    def job(self, room: OpenFight, id: str) -> Job:
        for job in self.jobs(room):
            if job.id == id:
                return job
        raise NotFoundError(f"The lab keeps only its last {MOST_KEPT} results. Ask again.")

    def close(self) -> None:
        if self._process is not None:
            self._process.kill()


def _follow(job: Job, process: BaseProcess, line: Connection) -> None:
    outcome: Finding | str = "The work broke off before there was a result. Ask again."
    deadline, summoned = monotonic() + LONGEST, False
    with line, suppress(EOFError, OSError):
        while not (summoned and monotonic() > deadline):
            if not summoned and (job.stop.is_set() or monotonic() > deadline):
                job.stop.set()
                deadline, summoned = monotonic() + GRACE, True
                with suppress(OSError):  # it may have just finished
                    line.send("stop")
            if line.poll(GLANCE):
                message = line.recv()
                if not isinstance(message, float):
                    outcome = message
                    break
                job.progress = message
            # On Windows the line stays open if the worker died before he picked it up.
            elif not process.is_alive() and not line.poll():
                break
    job.outcome = outcome
    process.join(1)
    process.kill()
    process.join()
