"""What a GM does next with a result: watch a fight, or take it to the table."""

from typing import Annotated

from fastapi import APIRouter, Body, Depends, Request
from fastapi.responses import Response
from markupsafe import Markup

from tussle.core.errors import TussleError
from tussle.core.narrator import verdict
from tussle.core.records import Told
from tussle.lab.planning import with_plans
from tussle.lab.results import Plans, Simulation
from tussle.report.drawing.board import board_svg, side_colours
from tussle.table import narration
from tussle.table.gm.commands import set_scenario
from tussle.web.context import GM_ONLY, TheFight, TheServices, fight_path
from tussle.web.lab.playback import Playback, playback
from tussle.web.lab.routes import TheJob
from tussle.web.lab.versions import playable, table_with
from tussle.web.rendering import page
from tussle.web.saved_fights import NotFoundError

pages = APIRouter(prefix="/fights/{fight}/lab/jobs/{job}", dependencies=GM_ONLY)


def _playback(number: int, job: TheJob) -> Playback:
    found, run = job.finding.result, job.finding.run
    if not (run and isinstance(found, Simulation)):
        raise NotFoundError("Only a finished simulation has fights to watch. Run one first.")
    if not 0 <= number < found.fights:
        raise NotFoundError(f"That run has no fight {number}. Give 0 to {found.fights - 1}.")
    return playback(run, number)


ThePlayback = Annotated[Playback, Depends(_playback)]


@pages.get("/watch")
def watch_page(request: Request, shown: ThePlayback, job: TheJob, fight: TheFight) -> Response:
    return page(
        request,
        "lab/watch.html",
        playback=shown,
        day=shown.run.day,
        job=job,
        title=fight.latest.title,
        path=fight_path(fight.id),
        colours=side_colours(shown.run.day.sides),
        verdict=verdict,
    )


@pages.get("/watch/{position}")
def turn_part(request: Request, shown: ThePlayback, position: int) -> Response:
    day, turn = shown.run.day, shown.turn(position)
    scene, ruleset = turn.scene, day.ruleset
    board = ruleset.board(scene)
    return page(
        request,
        "lab/turn.html",
        step=turn.step,
        svg=Markup(board_svg(board, sides=day.sides, actor=turn.step.actor)) if board else "",
        cards=[ruleset.card(scene, fighter) for fighter in range(len(scene.names))],
        lines=[(narration.line(event), isinstance(event, Told)) for event in turn.step.events],
        colours=side_colours(day.sides),
    )


@pages.post("/watch/{position}")
def take_over(shown: ThePlayback, position: int, services: TheServices) -> dict[str, str]:
    return {"id": services.announced(services.fights.keep(shown.table_at(position))).id}


@pages.post("/table")
def put_on_the_table(
    label: Annotated[str, Body(embed=True)], job: TheJob, asked_of: TheFight, services: TheServices
) -> dict[str, str]:
    """Start a new fight from a version that `compare` or `balance` tried.

    The players' links to the fight that was asked about then open the new one.
    """
    run, variation = job.finding.run, playable(job.finding).get(label)
    if not (run and variation):
        raise NotFoundError("That result has no such version. Ask the question again.")
    fight = services.announced(services.fights.keep(table_with(run.day, variation)))
    services.hand_on_seats(asked_of.latest, fight)
    return {"id": fight.id}


@pages.post("/plans")
def follow_the_plans(job: TheJob, open_fight: TheFight) -> dict[str, str]:
    """Put the plans into the fight's scenario, as one move that can be undone."""
    if not isinstance(found := job.finding.result, Plans):
        raise NotFoundError("That result has no plans. Ask what happens if they play it well.")
    with open_fight.changing(open_fight.refresh().revision) as table:
        if table.scene.ending:
            raise TussleError("This fight is over. Download the scenario with its plans instead.")
        planned = with_plans(table.scenario, found.lines)
        set_scenario(table, table.scene.names[0], "gives the fighters their plans", planned)
    return {"id": open_fight.id}
