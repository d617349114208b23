"""The pages that lead to a fight: the start page and the scenario builder."""

from typing import Any

from fastapi import APIRouter, Request
from fastapi.responses import Response

from tussle.core.ruleset import AnyRuleset, Data
from tussle.core.views import COMPASS
from tussle.report.board import board_svg
from tussle.rulesets import NAMES, ruleset_named
from tussle.web.context import GM_ONLY, TheHouse, TheSeat
from tussle.web.rendering import page
from tussle.web.routes.scenarios import checked, examples
from tussle.web.routes.table import table_page
from tussle.web.visibility import Visibility

router = APIRouter()


@router.get("/")
def front_door(request: Request, house: TheHouse, seat: TheSeat) -> Response:
    if fight := seat.fight if seat else house.featured:
        return table_page(request, Visibility(house.shelf.open(fight).latest, seat))
    return start_page(request, house)


@router.get("/start", dependencies=GM_ONLY)
def start_page(request: Request, house: TheHouse) -> Response:
    rulesets = {name: ruleset_named(name) for name in NAMES}
    shelf = house.shelf
    return page(request, "start.html", rulesets=rulesets, examples=examples(), shelf=shelf)


@router.get("/build", dependencies=GM_ONLY)
def builder_page(request: Request) -> Response:
    return page(request, "builder.html", rulesets=[ruleset_named(name) for name in NAMES])


@router.get("/build/{ruleset}", dependencies=GM_ONLY)
def blueprint(ruleset: str) -> dict[str, Any]:
    """All that the builder needs to draw a ruleset's form."""
    rules = ruleset_named(ruleset)
    return {
        "schema": rules.schema.model_json_schema(),
        "rosters": rules.rosters,
        "tactics": rules.tactics,
        "suggestions": rules.suggestions(),
        "presets": rules.presets,
        "switches": _switches(rules),
        "compass": COMPASS,
    }


@router.post("/build/preview", dependencies=GM_ONLY)
def preview(scenario: Data) -> dict[str, Any]:
    """The map of a scenario in the making, and where it puts those who were given no place."""
    scenario = checked(scenario)
    ruleset = ruleset_named(scenario["ruleset"])
    scene = ruleset.set_up(scenario)
    board = ruleset.board(scene)
    return {
        "svg": board_svg(board, sides=scene.sides) if board else None,
        "tokens": board.tokens if board else (),
        "cards": [ruleset.card(scene, fighter) for fighter in range(len(scene.names))],
    }


def _switches(ruleset: AnyRuleset) -> list[dict[str, Any]]:
    return [
        {"key": each.key, "summary": each.summary, "choices": [*each.choices, *each.numbers]}
        for each in ruleset.switches
    ]
