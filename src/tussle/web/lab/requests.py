"""The requests that the GM can make of the lab, their limits, and how each is answered."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, PrivateAttr

import tussle
from tussle.core.errors import TussleError
from tussle.core.ruleset import Data
from tussle.core.scenario import Scenario
from tussle.files.scenarios import checked
from tussle.files.toml import to_toml
from tussle.lab.fights.arguments import MOST_STAGES, check_contested, day_of
from tussle.lab.fights.day import Day
from tussle.lab.planning import with_plans
from tussle.lab.solution import TooLargeError
from tussle.lab.versions.variations import Varying, read_variable
from tussle.lab.workers.machines import this_machine
from tussle.lab.workers.progress import Monitor
from tussle.report.documents import findings
from tussle.report.documents.card import card_body, card_file
from tussle.report.documents.matchup import matchup
from tussle.report.documents.spreadsheet import Result, to_csv
from tussle.table.table import Table
from tussle.web.lab.playback import Run

MOST_FIGHTS = 5_000_000
MOST_FIGHTS_EACH = 200_000  # for each version that compare and balance try
MOST_VALUES = 60
SHORT_DAY = 3  # the most later fights that the server checks before it replies
FINEST = 0.0005
LONGEST_THOUGHT = 30

Name = Annotated[str, Field(min_length=1, max_length=100)]
Vary = Annotated[str, Field(min_length=1, max_length=200)] | Varying
Seed = Annotated[int, Field(ge=0, lt=2**53)]
FightsEach = Annotated[int, Field(ge=1, le=MOST_FIGHTS_EACH, description="For each version.")]
Chance = Annotated[float, Field(ge=0, le=1)]


@dataclass(frozen=True)
class JobResult:
    """A result, the files that go with it, and its HTML if that was slow to draw.

    With its `run`, its fights can be watched, and its versions put on the table.
    """

    result: Result | None
    files: dict[str, str]
    html: str = ""
    run: Run | None = None


class StartingPoint(BaseModel, extra="forbid"):
    afresh: bool = Field(False, description="From the fight's start, not as it stands.")

    def starting_table(self, path: Path) -> Table:
        table = Table.resume(path)
        return table.as_begun() if self.afresh else table


class DayPlan(StartingPoint):
    """The fights that follow this one, if any, and what comes between them."""

    then: list[Name | Data] = Field(
        [], max_length=MOST_STAGES - 1, description="Each a saved fight's id, or a scenario."
    )
    side: Name | None = Field(None, description="Whose rates these are. In a day, the party.")
    first_aid: bool = False
    rest: Name | None = Field(None, description='Such as "1 hour".')
    _sources: list[Path | Data] = PrivateAttr([])

    def find_fights(self, path_of: Callable[[str], Path]) -> None:
        """Turn the ids of saved fights into paths, which the lab's own process can read."""
        self._sources = [path_of(each) if isinstance(each, str) else each for each in self.then]

    @cached_property
    def later(self) -> list[Scenario]:
        return [
            _as_begun(each) if isinstance(each, Path) else checked(each) for each in self._sources
        ]

    def day(self, table: Table) -> Day:
        return day_of(table, self.later, self.side, self.first_aid, self.rest)

    def check(self, table: Table) -> None:
        """Refuse a request that is wrong or too large, before any fight is run."""
        day = self.day(table)
        # building the last scene joins the party to every fight
        check_contested(day.stages[-1].scene)
        values = sum(len(read_variable(day, text)[1]) for text in self._varied())
        if values > MOST_VALUES:
            raise TussleError(
                f"That is {values:,} values, and the Lab page tries at most {MOST_VALUES} at a"
                " time. Give fewer, or use the command line."
            )

    def _varied(self) -> list[Vary]:
        return []


class LabRequest(StartingPoint):
    ask: str

    def answer(self, table: Table, monitor: Monitor) -> JobResult:
        """Call the function of the lab that `ask` names."""
        result: Result = getattr(tussle, self.ask)(table, **self._arguments(monitor))
        return JobResult(result, {"results.csv": to_csv(result)})

    def _arguments(self, monitor: Monitor) -> dict[str, Any]:
        """The lab function's arguments, which are named as the request's own fields are."""
        keys = type(self).model_fields.keys() - LabRequest.model_fields.keys()
        own = {key: getattr(self, key) for key in keys}
        return own | {"progress": monitor.progress, "cancel": monitor.cancel}


class DayRequest(DayPlan, LabRequest):
    seed: Seed = 1

    def answer(self, table: Table, monitor: Monitor) -> JobResult:
        return replace(super().answer(table, monitor), run=Run(self.day(table), self.seed))

    def _arguments(self, monitor: Monitor) -> dict[str, Any]:
        return super()._arguments(monitor) | {
            "then": self.later,
            "jobs": this_machine().spare_cores(),
        }


class SimulateRequest(DayRequest):
    """Whole fights, as `tussle sim` and `tussle report` run them."""

    ask: Literal["simulate"]
    fights: int | None = Field(None, ge=1, le=MOST_FIGHTS)
    precision: float | None = Field(None, ge=FINEST, lt=0.5, description="0.005 is half a point.")

    def answer(self, table: Table, monitor: Monitor) -> JobResult:
        found = tussle.simulate(table, estimate=monitor.estimate, **self._arguments(monitor))
        day = self.day(table).practised(Monitor())  # remembered here, but not by the server
        body = findings.report_body(table, found, day)
        page = findings.report_file(table, body, found.title)
        files = {"report.html": page, "results.csv": to_csv(found)}
        return JobResult(found, files, body, Run(day, self.seed))


class SolveRequest(LabRequest):
    """A small fight, exactly, within the usual limits of `tussle solve`."""

    ask: Literal["solve"]

    def answer(self, table: Table, monitor: Monitor) -> JobResult:
        try:
            return super().answer(table, monitor)
        except TooLargeError as error:
            raise TooLargeError.worded(
                "This fight is too large to solve exactly: {excess}. Simulate it instead: that"
                " gives the same figures, with intervals.",
                **error.values,
            ) from None


class AdviseRequest(LabRequest):
    """The options that are open now or, with `actor`, that fighter's actions."""

    ask: Literal["advise"]
    actor: Name | None = None
    rank: Literal["win", "survival"] = "win"
    seconds: float = Field(1.0, gt=0, le=LONGEST_THOUGHT)
    seed: Seed = 1


class PlanRequest(LabRequest):
    """Each side's plan, and the win rates if they follow it. Budgets left out suit the fight."""

    ask: Literal["plan"]
    practice: int | None = Field(None, ge=1, le=MOST_FIGHTS, description="Fights to learn from.")
    fights: FightsEach | None = None
    seed: Seed = 1

    def answer(self, table: Table, monitor: Monitor) -> JobResult:
        found = tussle.plan(table, jobs=this_machine().spare_cores(), **self._arguments(monitor))
        planned = with_plans(table.scenario.titled(table.title), found.lines)
        files = {"scenario.toml": to_toml(planned.written()), "results.csv": to_csv(found)}
        return JobResult(found, files)


class CompareRequest(DayRequest):
    """Each change in `vary`, in parts or as `--vary` spells it; or a step up in `worth`'s stats."""

    ask: Literal["compare"]
    vary: list[Vary] = Field([], max_length=12)
    worth: Name | None = None
    fights: FightsEach = 20_000

    def _varied(self) -> list[Vary]:
        return self.vary


class BalanceRequest(DayRequest):
    """The value of `vary` that gives a side a chance to `win`, or a risk of a `death`."""

    ask: Literal["balance"]
    vary: Vary
    win: Chance | None = None
    death: Chance | None = None
    fights: FightsEach = 10_000

    def _varied(self) -> list[Vary]:
        return [self.vary]


class CardRequest(LabRequest):
    """The matchup card: by default, of the first fighter and his first foe."""

    ask: Literal["card"]
    fighter: Name | None = None
    foe: Name | None = None

    def answer(self, table: Table, monitor: Monitor) -> JobResult:
        found = matchup(table, self.fighter, self.foe, monitor)
        return JobResult(None, {"card.html": card_file(found)}, card_body(found))


AnyRequest = Annotated[
    SimulateRequest
    | SolveRequest
    | AdviseRequest
    | PlanRequest
    | CompareRequest
    | BalanceRequest
    | CardRequest,
    Field(discriminator="ask"),
]


def _as_begun(path: Path) -> Scenario:
    """A saved fight's original scenario, under its present title."""
    table = Table.resume(path)
    return table.first_scenario.titled(table.title)
