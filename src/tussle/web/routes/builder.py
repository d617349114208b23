"""The scenario builder's page, and what it fetches as a draft is edited."""

from collections.abc import Sequence
from typing import Annotated, Any

from fastapi import APIRouter, Body, Request
from fastapi.responses import Response

from tussle.core.caveats import Caveat
from tussle.core.game import Scene
from tussle.core.ruleset import AnyRuleset, Data
from tussle.core.rulings import Setting, Switch
from tussle.core.scenario import Scenario
from tussle.core.views import COMPASS
from tussle.files.scenarios import check_scenario
from tussle.report.drawing.board import board_svg
from tussle.rulesets import NAMES, ruleset_named
from tussle.web.context import GM_ONLY, TheServices
from tussle.web.readings import ReadText, read_text
from tussle.web.rendering import page
from tussle.web.routes import powers
from tussle.web.routes.scenarios import scenario_of

pages = APIRouter(prefix="/build", dependencies=GM_ONLY)
pages.include_router(powers.pages)


@pages.get("")
def builder_page(request: Request) -> Response:
    return page(request, "builder.html", rulesets=[ruleset_named(name) for name in NAMES])


@pages.get("/fights/{fight}")
def fight_to_rebuild(fight: str, services: TheServices) -> Data:
    return scenario_of(services.fights.as_begun(fight))


@pages.get("/{ruleset}")
def blueprint(ruleset: str) -> dict[str, Any]:
    """All that the builder needs to draw a ruleset's form."""
    rules = ruleset_named(ruleset)
    return {
        "schema": rules.schema.model_json_schema(),
        "rosters": rules.rosters,
        "tactics": rules.tactics,
        "suggestions": rules.suggestions(),
        "naming_orders": rules.naming_orders,
        "presets": rules.presets,
        "switches": [_switch(switch) for switch in rules.switches],
        "compass": COMPASS,
    }


@pages.post("/reading")
def reading(
    text: Annotated[str, Body()], file: Annotated[str, Body(max_length=200)], services: TheServices
) -> ReadText:
    """The stat blocks in a text, with the words that each figure was read from."""
    return read_text(text, file, services.fights.folder)


@pages.post("/preview")
def preview(draft: Data) -> dict[str, Any]:
    """A draft's map and fighters. An error leaves out its place, since the form points to it."""
    scenario = check_scenario(draft, whole=False)
    ruleset = ruleset_named(scenario.ruleset)
    scene = ruleset.set_up(scenario)
    board, caveats = ruleset.board(scene), ruleset.caveats(scene)
    return {
        "svg": board_svg(board, sides=scene.sides) if board else None,
        "tokens": board.tokens if board else (),
        "sides": list(dict.fromkeys(scene.sides)),
        "undescribed": powers.undescribed_in(scenario),
        "usual": _usual_rulings(ruleset, scenario),
        "fighters": [_fighter(ruleset, scene, at, caveats) for at in range(len(scene.names))],
    }


def _usual_rulings(ruleset: AnyRuleset, scenario: Scenario) -> dict[str, Setting]:
    """The value that each always-shown switch would have, if it alone were left out."""
    usual = {}
    for key in (switch.key for switch in ruleset.switches if switch.meanings):
        others = {name: value for name, value in scenario.rulings.items() if name != key}
        usual[key] = ruleset.rulings_in(scenario.but(rulings=others))[key]
    return usual


def _fighter(
    ruleset: AnyRuleset, scene: Scene, number: int, caveats: Sequence[Caveat]
) -> dict[str, Any]:
    profile = ruleset.profile(scene, number)
    own = [each for each in caveats if scene.names[number] in each.fighters]
    return {
        "card": ruleset.card(scene, number),
        "attacks": profile.get("attacks", []),
        "powers": _power_names(profile.get("powers", [])),
        "caveats": [{"text": each.text, "matters": each.matters} for each in own],
    }


def _power_names(described: list[Data]) -> list[str]:
    """The names of the powers that have a known effect, with those that do damage first."""
    known = [each for each in described if each["effects"]]
    known.sort(key=lambda power: not any("damage" in each for each in power["effects"]))
    return [each["name"] for each in known]


def _switch(switch: Switch) -> dict[str, Any]:
    numbers = (switch.numbers[0], switch.numbers[-1]) if switch.numbers else None
    return switch._asdict() | {"numbers": numbers, "fixes": dict(switch.fixes)}
