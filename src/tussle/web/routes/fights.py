"""The GM's JSON routes for fights: starting, keeping, exporting, sharing, and advice."""

from fastapi import APIRouter, HTTPException
from fastapi.responses import Response
from pydantic import BaseModel

from tussle.core.ruleset import Data
from tussle.core.spelling import lookup
from tussle.files.disk import EXAMPLES, example_names
from tussle.files.scenarios import checked, read_scenario
from tussle.files.toml import to_toml
from tussle.files.writing import slug
from tussle.lab.results import Advice
from tussle.table import narration
from tussle.table.saving.journal import SUFFIX
from tussle.web.context import GM_ONLY, TheFight, TheServices
from tussle.web.fight_list import SavedFight
from tussle.web.rendering import download
from tussle.web.routes.scenarios import scenario_of
from tussle.web.sharing import Invitation
from tussle.web.views import FightView
from tussle.web.visibility import Visibility

api = APIRouter(prefix="/fights", tags=["Fights"], dependencies=GM_ONLY)


class Start(BaseModel, extra="forbid"):
    """One of: an example's name, a scenario, a fight's id to start afresh, or a kept copy."""

    example: str | None = None
    scenario: Data | None = None
    again: str | None = None
    kept: str | None = None


class Renaming(BaseModel, extra="forbid"):
    title: str


@api.get("")
def list_fights(services: TheServices) -> list[SavedFight]:
    """The saved fights, the latest first."""
    return services.fights.saved()


@api.post("", status_code=201)
def start_fight(start: Start, services: TheServices) -> FightView:
    """Start a fight, and save it."""
    match start.model_dump(exclude_none=True):
        case {"example": name, **others} if not others:
            example = lookup(name, example_names(), "example")
            fight = services.fights.start(read_scenario(EXAMPLES / f"{example}.toml"))
        case {"scenario": given, **others} if not others:
            fight = services.fights.start(checked(given))
        case {"again": id, **others} if not others:
            fight = services.fights.start_again(id)
            services.hand_on_seats(services.fights.open(id).latest, fight.latest)
        case {"kept": name, **others} if not others:
            fight = services.fights.bring_back(name)
        case _:
            raise HTTPException(422, "Give one of: example, scenario, again, kept.")
    if start.again and start.again == services.featured:
        services.featured = fight.id
    return Visibility(services.announced(fight), None).view()


@api.patch("/{fight}", status_code=204)
def rename_fight(new: Renaming, open_fight: TheFight) -> None:
    """Give a fight another title. Its id and its links stay."""
    open_fight.rename(new.title)


@api.delete("/{fight}", status_code=204)
def remove_fight(fight: str, services: TheServices) -> None:
    """Move a saved fight into the `removed` folder."""
    services.fights.discard(fight)
    services.jobs.drop(fight)
    if services.featured == fight:
        services.featured = None


@api.get("/{fight}/log", response_class=Response)
def export_log(open_fight: TheFight) -> Response:
    """The whole narrated log, as Markdown."""
    with open_fight.locked() as table:
        return download(narration.markdown(table), f"{slug(table.title)}.md", "text/markdown")


@api.get("/{fight}/file", response_class=Response)
def export_fight(open_fight: TheFight) -> Response:
    """The saved fight, which `tussle play` also opens."""
    with open_fight.locked() as table:
        return download(table.saved_content, slug(table.title) + SUFFIX, "application/jsonl")


@api.get("/{fight}/scenario", response_class=Response)
def export_scenario(fight: str, services: TheServices) -> Response:
    """The scenario that the fight began from, as TOML."""
    table = services.fights.as_begun(fight)
    return download(to_toml(scenario_of(table)), f"{slug(table.title)}.toml", "application/toml")


@api.get("/{fight}/seats")
def list_seats(open_fight: TheFight, services: TheServices) -> list[Invitation]:
    """A link for each fighter; none unless the table is shared."""
    return services.sharing.invitations(open_fight.latest) if services.sharing else []


@api.post("/{fight}/advice")
async def ask_advice(open_fight: TheFight, services: TheServices) -> Advice:
    """The legal actions, or the answers to the pending decision, ranked by chance of winning."""
    return await services.advice(open_fight)
