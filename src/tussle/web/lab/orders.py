"""What the GM can ask of the lab, with the limits on each, and how each is answered."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

import tussle
from tussle.core.errors import TussleError
from tussle.core.ruleset import Data
from tussle.lab.pools import cores
from tussle.lab.progress import Monitor
from tussle.lab.snapshot import Snapshot
from tussle.lab.solution import TooLargeError
from tussle.lab.variations import read_dial
from tussle.report.card import card_body, card_file
from tussle.report.matchup import matchup
from tussle.report.spreadsheet import Result, to_csv
from tussle.table.table import Table

MOST_FIGHTS = 5_000_000
MOST_FIGHTS_EACH = 200_000  # of the versions that compare and balance try
MOST_VALUES = 60
FINEST = 0.0005
LONGEST_THOUGHT = 30

Name = Annotated[str, Field(min_length=1, max_length=100)]
Vary = Annotated[str, Field(min_length=1, max_length=200)]
Seed = Annotated[int, Field(ge=0, lt=2**53)]
FightsEach = Annotated[int, Field(ge=1, le=MOST_FIGHTS_EACH, description="For each version.")]
Chance = Annotated[float, Field(ge=0, le=1)]


@dataclass(frozen=True)
class Finding:
    """A result, the files that go with it, and its HTML if that was slow to draw."""

    result: Result | None
    files: dict[str, str]
    html: str = ""


class Order(BaseModel, extra="forbid"):
    ask: str
    afresh: bool = Field(False, description="From the scenario's start, not as the fight stands.")

    def check(self, scenario: Data) -> None:
        """Refuse what can be seen to be wrong or too much without starting on it."""

    def answer(self, table: Table, watch: Monitor) -> Finding:
        raise NotImplementedError


class SimulateOrder(Order):
    """Whole fights, as `tussle sim` and `tussle report` run them."""

    ask: Literal["simulate"]
    fights: int | None = Field(None, ge=1, le=MOST_FIGHTS)
    precision: float | None = Field(None, ge=FINEST, lt=0.5, description="0.005 is half a point.")
    seed: Seed = 1

    def answer(self, table: Table, watch: Monitor) -> Finding:
        from tussle.report.findings import report_body, report_file  # matplotlib is slow to import

        found = tussle.simulate(
            table, self.fights, self.seed, precision=self.precision, **_shared(watch)
        )
        body = report_body(table, found)
        files = {"report.html": report_file(table, body), "results.csv": to_csv(found)}
        return Finding(found, files, body)


class SolveOrder(Order):
    """A small fight, exactly, within the usual limits of `tussle solve`."""

    ask: Literal["solve"]

    def answer(self, table: Table, watch: Monitor) -> Finding:
        try:
            return _tabled(tussle.solve(table, progress=watch.progress, cancel=watch.cancel))
        except TooLargeError as error:
            why, _ = error.args
            cure = "Simulate it instead: that gives the same figures, with intervals."
            raise TooLargeError(why, cure) from None


class AdviseOrder(Order):
    """The options that are open now or, with `actor`, that fighter's actions."""

    ask: Literal["advise"]
    actor: Name | None = None
    seconds: float = Field(1.0, gt=0, le=LONGEST_THOUGHT)
    seed: Seed = 1

    def answer(self, table: Table, watch: Monitor) -> Finding:
        return _tabled(tussle.advise(table, **_terms(self), **_watched(watch)))


class CompareOrder(Order):
    """Each change in `vary`, as `--vary` spells it; or one step up in each stat of `worth`."""

    ask: Literal["compare"]
    vary: list[Vary] = Field([], max_length=12)
    worth: Name | None = None
    side: Name | None = None
    fights: FightsEach = 20_000
    seed: Seed = 1

    def check(self, scenario: Data) -> None:
        _check_values(scenario, self.vary)

    def answer(self, table: Table, watch: Monitor) -> Finding:
        return _tabled(tussle.compare(table, **_terms(self), **_shared(watch)))


class BalanceOrder(Order):
    """The value of `vary` that gives a side a chance to `win`, or a risk of a `death`."""

    ask: Literal["balance"]
    vary: Vary
    win: Chance | None = None
    death: Chance | None = None
    side: Name | None = None
    fights: FightsEach = 10_000
    seed: Seed = 1

    def check(self, scenario: Data) -> None:
        _check_values(scenario, [self.vary])

    def answer(self, table: Table, watch: Monitor) -> Finding:
        return _tabled(tussle.balance(table, **_terms(self), **_shared(watch)))


class CardOrder(Order):
    """The matchup card: by default, of the first fighter and his first foe."""

    ask: Literal["card"]
    fighter: Name | None = None
    foe: Name | None = None

    def answer(self, table: Table, watch: Monitor) -> Finding:
        found = matchup(table, self.fighter, self.foe, watch)
        return Finding(None, {"card.html": card_file(found)}, card_body(found))


AnyOrder = Annotated[
    SimulateOrder | SolveOrder | AdviseOrder | CompareOrder | BalanceOrder | CardOrder,
    Field(discriminator="ask"),
]


def _check_values(scenario: Data, vary: list[str]) -> None:
    stage = Snapshot(scenario)
    values = sum(len(read_dial(stage, text)[1]) for text in vary)
    if values > MOST_VALUES:
        raise TussleError(
            f"That is {values:,} values, and the Lab page tries at most {MOST_VALUES} at a time."
            " Give fewer, or use the command line."
        )


def _terms(order: Order) -> dict[str, Any]:
    """An order's own fields, which are named as the lab's arguments are."""
    return order.model_dump(exclude=set(Order.model_fields))


def _shared(watch: Monitor) -> dict[str, Any]:
    """One core is left for the table."""
    return {"jobs": max(cores() - 1, 1), **_watched(watch)}


def _tabled(result: Result) -> Finding:
    return Finding(result, {"results.csv": to_csv(result)})


def _watched(monitor: Monitor) -> dict[str, Any]:
    return {"progress": monitor.progress, "cancel": monitor.cancel}
