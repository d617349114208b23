"""The start page."""

from fastapi import APIRouter, Request
from fastapi.responses import Response

from tussle.rulesets import NAMES, ruleset_named
from tussle.web.context import GM_ONLY, TheSeat, TheServices
from tussle.web.rendering import page
from tussle.web.routes.scenarios import list_examples
from tussle.web.routes.table import table_page
from tussle.web.visibility import Visibility

pages = APIRouter()


@pages.get("/")
def home_page(request: Request, services: TheServices, seat: TheSeat) -> Response:
    if fight := seat.fight if seat else services.featured:
        return table_page(request, Visibility(services.fights.open(fight).latest, seat))
    return start_page(request, services)


@pages.get("/start", dependencies=GM_ONLY)
def start_page(request: Request, services: TheServices) -> Response:
    rulesets = {name: ruleset_named(name) for name in NAMES}
    return page(
        request,
        "start.html",
        rulesets=rulesets,
        examples=list_examples(),
        saved=services.fights.saved(),
        kept=services.fights.kept(),  # after `saved`, which may keep a copy
        parties=services.parties.saved(),
        removed_parties=services.parties.removed(),
        folder=services.fights.folder,
    )
