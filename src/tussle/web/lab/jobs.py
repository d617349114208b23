"""The Lab page's jobs: one at a time, in the background, with the last few remembered."""

import secrets
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from threading import Lock
from typing import Literal

from starlette.exceptions import HTTPException  # a worker imports this file, and needs no FastAPI

from tussle.lab.workers.progress import Monitor
from tussle.lab.workers.tasks import Runner, Task, TaskRunningError
from tussle.web.lab.requests import SHORT_DAY, AnyRequest, DayPlan, JobResult, LabRequest
from tussle.web.open_fight import OpenFight

MOST_KEPT = 20
LONGEST = 600  # seconds; then a job is stopped, and gives what it has

State = Literal["running", "stopping", "done", "failed"]


@dataclass(frozen=True)
class Job:
    number: int  # a later job has a higher one
    fight: str
    title: str  # the fight's title when the job began
    revision: int
    asked: AnyRequest
    task: Task[JobResult]
    id: str = field(default_factory=lambda: secrets.token_hex(6))

    @property
    def state(self) -> State:
        if not self.task.result.done():
            return "stopping" if self.task.stop.is_set() else "running"
        return "failed" if self.task.result.exception() else "done"

    @property
    def finding(self) -> JobResult:
        """What the job found. It is empty unless the job is done."""
        return self.task.result.result() if self.state == "done" else JobResult(None, {})


class Jobs:
    """`recent` has the latest job first. It is replaced whole, so a reader needs no lock."""

    def __init__(self, runner: Runner) -> None:
        self.runner = runner
        self.recent: list[Job] = []
        self._lock = Lock()

    def start(self, fight: OpenFight, asked: AnyRequest) -> Job:
        with self._lock:
            try:
                task = self.runner.start(partial(_answer, asked, fight.path), LONGEST)
            except TaskRunningError:
                busy = self.recent[0]
                where = "" if busy.fight == fight.id else f' on the fight "{busy.title}"'
                why = f"The lab is at work{where}. Wait, or stop that first."
                raise HTTPException(429, why) from None
            number = self.recent[0].number + 1 if self.recent else 0
            job = Job(number, fight.id, fight.latest.title, fight.latest.revision, asked, task)
            self.recent = [job, *self.recent][:MOST_KEPT]
        return job

    def about(self, fight: str) -> list[Job]:
        return [job for job in self.recent if job.fight == fight]

    def drop(self, fight: str) -> None:
        """End and forget the jobs of a fight that has been removed."""
        with self._lock:
            for job in self.about(fight):
                if not job.task.result.done():
                    self.runner.close()
                    job.task.result.exception()  # waits until the lab is free again
            self.recent = [job for job in self.recent if job.fight != fight]


def _answer(asked: LabRequest, path: Path, monitor: Monitor) -> JobResult:
    table = asked.starting_table(path)
    if isinstance(asked, DayPlan) and len(asked.then) > SHORT_DAY:
        asked.check(table)
    return asked.answer(table, monitor)
