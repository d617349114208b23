"""The Lab's jobs as files, so that their results outlast a reload as they do beside a server.

Each is a pickle, named after the site's version, since another may replay a fight differently.
Only this module writes them: a backup neither holds nor restores any.
"""

import logging
import pickle
from pathlib import Path

from tussle.browser.pool import settle
from tussle.lab.workers.tasks import BrokenOffError, Task
from tussle.web.lab.jobs import Job

_log = logging.getLogger(__name__)


def read_jobs(folder: Path, version: str) -> list[Job]:
    """The jobs that this version has kept, the latest first."""
    jobs = []
    for path in folder.glob(f"{version}.*"):
        try:
            fields, outcome = pickle.loads(path.read_bytes())
            jobs.append(Job(**fields, task=Task()))
            settle(jobs[-1].task.result, outcome)
        except Exception:  # a damaged result must not keep the GM from his fights
            _log.exception("A result of the Lab could not be read.")
    return sorted(jobs, key=lambda job: -job.number)


def write_jobs(jobs: list[Job], folder: Path, version: str) -> bool:
    """Leave the folder with only these jobs, each as it now is, and say whether that changed it."""
    wanted = {folder / f"{version}.{job.id}.{job.state}": job for job in jobs}
    present = {*folder.glob("*")}
    for path in present - wanted.keys():
        path.unlink()
    for path in wanted.keys() - present:
        folder.mkdir(exist_ok=True)
        path.write_bytes(_pickled(wanted[path]))
    return present != wanted.keys()


def _pickled(job: Job) -> bytes:
    """A job that is still running is stored as broken off, which it will be if this is read."""
    result = job.task.result
    outcome = (result.exception() or result.result()) if result.done() else BrokenOffError()
    fields = {name: value for name, value in vars(job).items() if name != "task"}
    return pickle.dumps((fields, outcome))
