"""The start page."""

from fastapi import APIRouter, Request
from fastapi.responses import Response

from tussle.rulesets import NAMES, ruleset_named
from tussle.web.context import GM_ONLY, TheHouse, TheSeat
from tussle.web.rendering import page
from tussle.web.routes.scenarios import examples
from tussle.web.routes.table import table_page
from tussle.web.visibility import Visibility

router = APIRouter()


@router.get("/")
def front_door(request: Request, house: TheHouse, seat: TheSeat) -> Response:
    if fight := seat.fight if seat else house.featured:
        return table_page(request, Visibility(house.fights.open(fight).latest, seat))
    return start_page(request, house)


@router.get("/start", dependencies=GM_ONLY)
def start_page(request: Request, house: TheHouse) -> Response:
    rulesets = {name: ruleset_named(name) for name in NAMES}
    return page(
        request,
        "start.html",
        rulesets=rulesets,
        examples=examples(),
        saved=house.fights.saved(),
        parties=house.parties.saved(),
        folder=house.fights.folder,
    )
