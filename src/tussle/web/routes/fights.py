"""The GM's JSON routes for fights: starting, keeping, exporting, sharing, and advice."""

from fastapi import APIRouter, HTTPException
from fastapi.responses import Response
from pydantic import BaseModel

from tussle.core.ruleset import Data
from tussle.core.spelling import lookup
from tussle.files.disk import EXAMPLES, example_names, read_bytes
from tussle.files.scenarios import read_scenario
from tussle.lab.results import Advice
from tussle.table.journal import SUFFIX, Journal
from tussle.web.context import GM_ONLY, TheHouse, TheRoom
from tussle.web.rendering import download
from tussle.web.routes.scenarios import checked
from tussle.web.saved_fights import SavedFight, slug
from tussle.web.sharing import Invitation
from tussle.web.views import FightView
from tussle.web.visibility import Visibility

router = APIRouter(prefix="/fights", tags=["Fights"], dependencies=GM_ONLY)


class Start(BaseModel, extra="forbid"):
    """One of: a bundled example's name, a scenario, or the id of a fight to start afresh."""

    example: str | None = None
    scenario: Data | None = None
    again: str | None = None


@router.get("")
def list_fights(house: TheHouse) -> list[SavedFight]:
    """The saved fights, the latest first."""
    return house.shelf.saved()


@router.post("", status_code=201)
def start_fight(start: Start, house: TheHouse) -> FightView:
    """Start a fight, and save it."""
    match start.model_dump(exclude_none=True):
        case {"example": name, **others} if not others:
            scenario = read_scenario(EXAMPLES / f"{lookup(name, example_names(), 'example')}.toml")
        case {"scenario": given, **others} if not others:
            scenario = checked(given)
        case {"again": id, **others} if not others:
            scenario = Journal(house.shelf.open(id).path).read_scenario()
        case _:
            raise HTTPException(422, "Give one of: example, scenario, again.")
    fight = house.shelf.start(scenario).latest
    if start.again and start.again == house.featured:
        house.featured = fight.id
    if house.sharing:
        house.sharing.announce(house.sharing.invitations(fight))
    return Visibility(fight, None).view()


@router.delete("/{fight}", status_code=204)
def remove_fight(fight: str, house: TheHouse) -> None:
    """Move a saved fight into the `removed` folder."""
    house.shelf.discard(fight)
    if house.featured == fight:
        house.featured = None


@router.get("/{fight}/log", response_class=Response)
def export_log(room: TheRoom) -> Response:
    """The whole narrated log, as Markdown."""
    return download(room.markdown(), f"{slug(room.latest.title)}.md", "text/markdown")


@router.get("/{fight}/file", response_class=Response)
def export_fight(room: TheRoom) -> Response:
    """The saved fight, which `tussle play` also opens."""
    return download(read_bytes(room.path), slug(room.latest.title) + SUFFIX, "application/jsonl")


@router.get("/{fight}/seats")
def list_seats(room: TheRoom, house: TheHouse) -> list[Invitation]:
    """A link for each fighter; none unless the table is shared."""
    return house.sharing.invitations(room.latest) if house.sharing else []


@router.post("/{fight}/advice")
async def ask_advice(room: TheRoom, house: TheHouse) -> Advice:
    """The legal actions, or the answers to the pending decision, ranked by chance of winning."""
    return await house.adviser.advise(room)
