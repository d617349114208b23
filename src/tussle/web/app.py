"""The application: its routes, its guard, and the response for each kind of error."""

import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import Response
from starlette.exceptions import HTTPException

from tussle.core.errors import FileError, TussleError
from tussle.lab.workers.tasks import BrokenOffError
from tussle.table.saving.journal import StaleError
from tussle.web.assets import STATIC, LastingFiles, static_path
from tussle.web.context import Services
from tussle.web.guard import Guard
from tussle.web.lab import next_steps
from tussle.web.lab import routes as lab
from tussle.web.open_fight import BusyError
from tussle.web.parties import pages as party_pages
from tussle.web.parties import recoveries
from tussle.web.parties import routes as parties
from tussle.web.rendering import Refusal, refusal
from tussle.web.routes import builder, fights, home, play, reference, scenarios, table
from tussle.web.saved_fights import NotFoundError

API = "/api/v1"
_ABOUT = (
    "The routes of Tussle's web table. When the table is shared, start each path with the"
    " `/k/TOKEN` of your link, or send `Authorization: Bearer TOKEN`."
    " A refusal's status is 409 for a stale `revision`, 403 for what the caller may not do, 503"
    " while the fight is busy, and 400 or 422 for bad input."
)
_REFUSALS: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": Refusal, "description": "Refused, and nothing was changed."}
}
_STATUSES = {StaleError: 409, NotFoundError: 404, BusyError: 503, BrokenOffError: 503}
_UNREADABLE = "The fight's file cannot be read or saved just now. The GM's page says why."


def create_app(services: Services) -> FastAPI:
    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        yield
        services.jobs.runner.close()
        services.adviser.close()

    app = FastAPI(
        title="Tussle",
        version="1",
        description=_ABOUT,
        openapi_url=f"{API}/openapi.json",
        docs_url=None,  # FastAPI's own viewers come from a CDN
        redoc_url=None,
        lifespan=lifespan,
    )
    app.state.services = services
    for module in (play, fights, scenarios, recoveries, parties, lab):
        app.include_router(module.api, prefix=API, responses=_REFUSALS)
    for module in (home, builder, table, party_pages, reference, lab, next_steps):
        app.include_router(module.pages, include_in_schema=False)
    app.include_router(table.gm_pages, include_in_schema=False)
    mimetypes.add_type("text/javascript", ".js")  # Windows' registry may say otherwise
    app.mount(static_path(services.in_browser), LastingFiles(directory=STATIC))
    tokens = services.sharing.tokens if services.sharing else None
    app.add_middleware(Guard, tokens=tokens, framed=services.in_browser)
    app.exception_handler(TussleError)(_bad_input)
    app.exception_handler(RequestValidationError)(_malformed)
    app.exception_handler(HTTPException)(_refused)
    return app


async def _bad_input(request: Request, error: TussleError) -> Response:
    if request.state.seat and isinstance(error, FileError) and not isinstance(error, StaleError):
        return refusal(request, 400, _UNREADABLE)  # the real message would show the GM's paths
    return refusal(request, _STATUSES.get(type(error), 400), error)


async def _malformed(request: Request, error: RequestValidationError) -> Response:
    fault = error.errors()[0]
    message = f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}."[:400]
    return refusal(request, 422, TussleError(message, tuple(fault["loc"][1:]), fault["type"]))


async def _refused(request: Request, error: HTTPException) -> Response:
    message = "There is no such page." if error.status_code == 404 else error.detail
    return refusal(request, error.status_code, message)
