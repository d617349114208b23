"""The builder's form for the effect of a power, which is remembered for later imports."""

from dataclasses import dataclass
from threading import Lock
from typing import Annotated

from fastapi import APIRouter, Body

from tussle.close_combat.scenario.powers.forms import PowerForm
from tussle.close_combat.scenario.powers.undescribed import is_for_a_fight, undescribed
from tussle.close_combat.scenario.schema import CloseCombatScenario
from tussle.core.errors import TussleError
from tussle.core.ruleset import Data
from tussle.core.scenario import Scenario
from tussle.core.spelling import fold
from tussle.files.remembered_powers import RememberedPowers
from tussle.files.scenarios import check_scenario
from tussle.rulesets import set_up
from tussle.web.context import TheServices

pages = APIRouter()

_WRITING = Lock()


@dataclass(frozen=True)
class UndescribedPower:
    power: Data  # as the first of the fighters has it
    fighters: list[str]
    for_a_fight: bool


def undescribed_in(scenario: Scenario) -> list[UndescribedPower]:
    found: dict[str, UndescribedPower] = {}
    if isinstance(scenario, CloseCombatScenario):
        for entry, powers in undescribed(scenario):
            for power in powers:
                first = UndescribedPower(power.written(), [], is_for_a_fight(power))
                found.setdefault(fold(power.name), first).fighters.append(entry.name)
    return [*found.values()]


@pages.post("/powers")
def describe_power(
    power: Annotated[Data, Body()], draft: Annotated[Data, Body()], services: TheServices
) -> list[Data]:
    """Remember a `[[power]]` table, if the draft sets up with it. Gives the draft's new tables."""
    table, scenario = PowerForm.read(power), check_scenario(draft, whole=False)
    if not table.effects or not isinstance(scenario, CloseCombatScenario):
        raise TussleError("Fill in at least one effect.")
    tables = {fold(each.name): each for each in scenario.power}
    if earlier := tables.get(fold(table.name)):
        table = earlier.but(**table.given)
    scenario = scenario.but(power=[*(tables | {fold(table.name): table}).values()])
    set_up(scenario)
    with _WRITING:
        RememberedPowers(services.fights.folder).remember(table)
    return [each.written() for each in scenario.power]
