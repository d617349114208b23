"""The table's page, and the pieces of it that are fetched as play goes on."""

from typing import Annotated

from fastapi import APIRouter, Query, Request
from fastapi.responses import Response
from markupsafe import Markup

from tussle.core.spelling import lookup
from tussle.core.views import Board
from tussle.report.board import board_svg, close_up_svg, tangles
from tussle.report.figures import monograms
from tussle.report.markup import colours_of
from tussle.table import overrides, scenario_edits
from tussle.web import offers
from tussle.web.context import GM_ONLY, TheHouse, TheRoom, TheSight, fight_path
from tussle.web.rendering import page
from tussle.web.views import ActionView
from tussle.web.visibility import Visibility

router = APIRouter(prefix="/fights/{fight}")
gm_router = APIRouter(prefix="/fights/{fight}", dependencies=GM_ONLY)


@router.get("")
def table_page(request: Request, sight: TheSight) -> Response:
    board, actions = sight.fight.ruleset.board(sight.fight.scene), offers.legal(sight)
    return _part(
        request,
        "table/page.html",
        sight,
        actions=actions,
        drawing=_drawing(sight, board, actions) if board else None,
        choosing=sight.may_choose,
        paused=sight.fight.paused,
        step_count=sight.fight.step_count,
    )


@router.get("/actions")
def more_actions(
    request: Request, sight: TheSight, like: Annotated[str, Query(max_length=300)] = ""
) -> Response:
    actions = offers.like(sight, like) if like else offers.refused(sight)
    return _part(request, "table/more.html", sight, actions=actions, like=like)


@gm_router.get("/hand")
def gms_hand(request: Request, sight: TheSight) -> Response:
    return _part(request, "table/hand.html", sight, settings=sight.fight.settings)


@gm_router.get("/fighter")
def fighter_editor(request: Request, sight: TheSight, name: str) -> Response:
    fight, ruleset, scene = sight.fight, sight.fight.ruleset, sight.fight.scene
    number = scene.names.index(name := lookup(name, scene.names, "fighter"))
    return _part(
        request,
        "table/fighter.html",
        sight,
        fighter=sight.fighter(number),
        fields=ruleset.fields(scene, number),
        stats=scenario_edits.stat_keys(ruleset, fight.scenario, name),
    )


@gm_router.get("/seats")
def seats(request: Request, sight: TheSight, house: TheHouse) -> Response:
    invitations = house.sharing.invitations(sight.fight) if house.sharing else []
    return _part(request, "table/seats.html", sight, invitations=invitations)


@gm_router.post("/advice")
async def advice(request: Request, room: TheRoom, sight: TheSight, house: TheHouse) -> Response:
    found = await house.adviser.advise(room)
    return _part(request, "table/advice.html", sight, advice=found)


def _part(request: Request, template: str, sight: Visibility, **context: object) -> Response:
    """Templates get the fight only as `sight` shows it, so none can let a number slip."""
    scene = sight.fight.scene
    colours = colours_of(scene)
    return page(
        request,
        template,
        fight=sight.view(),
        path=fight_path(sight.fight.id),
        ruleset=sight.fight.ruleset,
        colours=colours,
        colour_of=dict(zip(scene.names, (colours[side] for side in scene.sides), strict=True)),
        marks=monograms(scene.names),
        describe=overrides.describe,
        **context,
    )


def _drawing(sight: Visibility, board: Board, actions: list[ActionView]) -> dict[str, object]:
    scene = sight.fight.scene
    whole = board_svg(
        board,
        sides=scene.sides,
        actor="" if scene.ending else scene.names[scene.actor],
        moves=offers.destinations(sight),
        targets={action.target for action in actions if action.target},
    )
    close_ups = [
        {
            "svg": Markup(close_up_svg(board, tangle, sides=scene.sides)),
            "links": [link for link in board.links if link.by in {each.name for each in tangle}],
            "tokens": tangle,
        }
        for tangle in tangles(board)
    ]
    return {"svg": Markup(whole), "close_ups": close_ups}
