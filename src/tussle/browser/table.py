"""The web app, answering requests that a service worker passes on."""

import asyncio
import logging
import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote, urlsplit

import anyio.to_thread
from fastapi import Request
from starlette.types import ASGIApp, Message, Scope

from tussle.browser.js_types import JsBytes
from tussle.browser.kept_jobs import read_jobs, write_jobs
from tussle.browser.runner import StartLab, WorkerRunner
from tussle.browser.store import Commit, NotStoredError, Store
from tussle.lab.workers.tasks import Runner
from tussle.web.app import create_app
from tussle.web.context import Services
from tussle.web.rendering import refusal
from tussle.web.saved_fights import SavedFights

FOLDER = Path("/fights")
_ADVICE = "/advice"  # it changes nothing, and play must go on while it is worked out
_LAB_PAGE = "/lab"
_INSUFFICIENT_STORAGE = 507
_FAULT = "Tussle met a fault of its own. The browser's console says what it was."

_log = logging.getLogger(__name__)


class HttpReply(NamedTuple):
    status: int
    headers: list[tuple[str, str]]
    body: bytes


class BrowserTable:
    """Requests take turns, and each one's changes are stored before its reply is given.

    `base` is the path at which the site has the app's pages, and `version` names its build.
    """

    def __init__(self, store: Store, runner: Callable[[], Runner], base: str, version: str) -> None:
        self._store = store
        self._base = unquote(base)
        self._services = Services(SavedFights(store.folder), runner=runner, in_browser=True)
        self._app = create_app(self._services)
        self._jobs_place = store.folder / "lab", version
        self._services.jobs.recent = read_jobs(*self._jobs_place)
        self._lab_runner = self._services.jobs.runner
        self._turn = asyncio.Lock()

    async def answer(
        self, method: str, url: str, headers: Iterable[tuple[str, str]], content: JsBytes
    ) -> HttpReply:
        scope, body = self._scope(method, url, headers), content.to_bytes()
        if scope["path"].endswith(_ADVICE):
            return await self._ask(scope, body)
        if scope["path"].endswith(_LAB_PAGE) and isinstance(self._lab_runner, WorkerRunner):
            self._lab_runner.prepare()  # so that it starts while the GM fills in his question
        async with self._turn:
            reply = await self._ask(scope, body)
            try:
                await self._store.keep()
            except NotStoredError as error:
                self._services.fights.close_all()
                if method != "GET":  # reading writes only what can be made again, such as a cache
                    return await _call(refusal(Request(scope), _INSUFFICIENT_STORAGE, error), scope)
            if write_jobs(self._services.jobs.recent, *self._jobs_place):
                with suppress(NotStoredError):  # the result is still shown, and can be asked again
                    await self._store.keep()
            return reply

    async def _ask(self, scope: Scope, body: bytes) -> HttpReply:
        try:
            return await _call(self._app, scope, body)
        except Exception:
            _log.exception("The request for %s failed.", scope["path"])
            return await _call(refusal(Request(scope), 500, _FAULT), scope)

    def _scope(self, method: str, url: str, headers: Iterable[tuple[str, str]]) -> Scope:
        """The request never left this browser, so the app is told that it is from localhost."""
        address = urlsplit(url)
        lines = [("host", "localhost"), *(each for each in headers if each[0] != "origin")]
        return {
            "type": "http",
            "asgi": {"version": "3.0", "spec_version": "2.4"},
            "http_version": "1.1",
            "method": method,
            "scheme": "http",
            "root_path": self._base,
            "path": unquote(address.path),
            "query_string": address.query.encode(),
            "headers": [(name.encode(), value.encode("latin-1")) for name, value in lines],
        }


async def _call(app: ASGIApp, scope: Scope, body: bytes = b"") -> HttpReply:
    sent: list[Message] = []
    incoming: asyncio.Queue[Message] = asyncio.Queue()
    incoming.put_nowait({"type": "http.request", "body": body})

    async def send(message: Message) -> None:
        sent.append(message)

    await app({**scope}, incoming.get, send)
    start, *parts = sent
    headers = [(name.decode(), value.decode("latin-1")) for name, value in start["headers"]]
    return HttpReply(start["status"], headers, b"".join(part.get("body", b"") for part in parts))


async def _without_a_thread(function: Callable[..., Any], *arguments: object, **_: object) -> Any:
    return function(*arguments)


def open_table(
    base: str,
    version: str,
    stored: Iterable[tuple[str, JsBytes, int]],
    commit: Commit,
    start_lab: StartLab,
) -> BrowserTable:
    """What the table's worker calls, once Python has started."""
    # FastAPI calls each plain route in a thread, by this function. Pyodide has no threads.
    anyio.to_thread.run_sync = _without_a_thread  # type: ignore[assignment]
    os.environ["TUSSLE_DATA"] = str(FOLDER)
    files = [(name, content.to_bytes(), time) for name, content, time in stored]
    store = Store(FOLDER, files, commit)
    return BrowserTable(store, partial(WorkerRunner, start_lab), base, version)
