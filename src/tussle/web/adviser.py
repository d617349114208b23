"""Advice, worked out in another process: compiled rollouts would hold up every seat in this one."""

import asyncio
from concurrent.futures import BrokenExecutor, Executor
from pathlib import Path
from threading import Event, Timer

from fastapi import HTTPException

from tussle.core.errors import TussleError
from tussle.lab.advice import advise
from tussle.lab.pools import local_pool
from tussle.lab.results import Advice
from tussle.table.table import Table
from tussle.web.open_fight import OpenFight

MOST_FIGHTERS = 40
LONGEST_SECONDS = 4  # a crowd's advice is cut short here, and says so


class Adviser:
    """Thinks about one question at a time."""

    def __init__(self) -> None:
        self._pool: Executor | None = None
        self._thinking = asyncio.Lock()

    async def advise(self, room: OpenFight) -> Advice:
        fight = room.latest
        if len(fight.scene.names) > MOST_FIGHTERS:
            cure = "For a larger fight, run `tussle advise` on its saved file."
            raise TussleError(f"The table advises on at most {MOST_FIGHTERS} fighters. {cure}")
        if self._thinking.locked():
            raise HTTPException(429, "Advice is already being worked out. Ask again in a moment.")
        async with self._thinking:
            self._pool = self._pool or local_pool(1)
            try:
                work = self._pool.submit(_advise, room.path, fight.revision)
                advice = await asyncio.wrap_future(work)
            except BrokenExecutor:
                self._pool = None
                raise HTTPException(503, "The adviser was interrupted. Ask again.") from None
        if advice is None:
            raise HTTPException(409, "The fight has moved on meanwhile. Ask again.")
        return advice

    def close(self) -> None:
        if self._pool is not None:
            self._pool.shutdown()


def _advise(path: Path, revision: int) -> Advice | None:
    table = Table.resume(path)
    if table.revision != revision:
        return None
    enough = Event()
    alarm = Timer(LONGEST_SECONDS, enough.set)
    alarm.start()
    try:
        return advise(table, cancel=enough)
    finally:
        alarm.cancel()
