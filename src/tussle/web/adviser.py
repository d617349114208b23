"""Advice at the web table. It has a runner of its own, so it never waits for the Lab page."""

import asyncio
from functools import partial
from pathlib import Path

from starlette.exceptions import HTTPException  # a worker imports this file, and needs no FastAPI

from tussle.core.errors import TussleError
from tussle.lab.advice import advise
from tussle.lab.results import Advice, Rank
from tussle.lab.workers.progress import Monitor
from tussle.lab.workers.tasks import Runner, TaskRunningError
from tussle.table.table import Table
from tussle.web.open_fight import OpenFight

MOST_FIGHTERS = 40
LONGEST = 30  # seconds, with the time to start the process and to read the fight


async def advice_on(fight: OpenFight, runner: Runner, rank: Rank, seconds: float) -> Advice:
    latest = fight.latest
    if len(latest.scene.names) > MOST_FIGHTERS:
        cure = "For a larger fight, use Advise in the Lab, or `tussle advise`."
        raise TussleError(f"The table advises on at most {MOST_FIGHTERS} fighters. {cure}")
    try:
        task = runner.start(partial(_advise, fight.path, latest.revision, rank, seconds), LONGEST)
    except TaskRunningError:
        busy = "Advice is already being worked out. Ask again in a moment."
        raise HTTPException(429, busy) from None
    if (advice := await asyncio.wrap_future(task.result)) is None:
        raise HTTPException(409, "The fight has moved on meanwhile. Ask again.")
    return advice


def _advise(path: Path, seen: int, rank: Rank, seconds: float, monitor: Monitor) -> Advice | None:
    if (table := Table.resume(path)).revision != seen:
        return None
    return advise(table, rank=rank, seconds=seconds, cancel=monitor.cancel)
