"""What the lab finds. Chances run from 0 to 1, and intervals are at 95%.

The fields are the keys that `--json` prints. `tactics` names each fighter's, and `partial` marks
a run that was stopped early.
"""

from dataclasses import dataclass
from typing import Literal

from tussle.core.records import Event
from tussle.lab.intervals import Interval


@dataclass(frozen=True)
class Ending:
    """One way that fights ended. The winner of an undecided fight is None."""

    winner: str | None
    how: str
    fights: int


@dataclass(frozen=True)
class Decider:
    """How many of a side's wins came from one kind of action."""

    winner: str
    action: str
    fights: int


@dataclass(frozen=True)
class Injuries:
    """In how many fights a fighter took each amount of `harm`, and met each of `fates`."""

    side: str
    harm: dict[int, int]
    mean_harm: float
    fates: dict[str, int]


@dataclass(frozen=True)
class Simulation:
    """Many whole fights. `typical` and `worst` are fight numbers, for `retell`."""

    fights: int
    turns: int
    wins: dict[str, int]
    undecided: int
    seed: int
    compiled: bool
    elapsed: float
    partial: bool
    intervals: dict[str, Interval]
    tactics: dict[str, str]
    endings: list[Ending]
    deciders: list[Decider]
    length_unit: str
    lengths: dict[int, int]
    fighters: dict[str, Injuries]
    deaths: dict[str, int]  # the fights in which at least one of the side died
    typical: int
    worst: dict[str, int]


@dataclass(frozen=True)
class RetoldStep:
    """One step of a retold fight. Upkeep has no `action`."""

    round: int
    actor: str
    action: str
    events: tuple[Event, ...]


@dataclass(frozen=True)
class Retelling:
    """One fight of a simulation, die for die."""

    number: int
    seed: int
    steps: list[RetoldStep]
    winner: str | None
    ending: str
    tactics: dict[str, str]


@dataclass(frozen=True)
class Chance:
    """The exact chance of one ending."""

    winner: str | None
    how: str
    p: float


@dataclass(frozen=True)
class Solution:
    """Who wins, exactly."""

    wins: dict[str, float]
    undecided: float
    states: int
    endings: list[Chance]
    tactics: dict[str, str]
    elapsed: float


@dataclass(frozen=True)
class Option:
    """An action or an answer, and the side's chance of winning after it."""

    text: str
    win: float
    interval: Interval
    rollouts: int
    tied: bool  # the rollouts cannot tell it from the best
    usual: bool  # what the fighter's tactics would do


@dataclass(frozen=True)
class Advice:
    """Options, best first: the answers to `question` or, if that is None, actions."""

    who: str
    side: str
    question: str | None
    options: list[Option]
    untried: int  # variants, such as other aims, that the budget had no room for
    rollouts: int  # the budget: with `seed`, it repeats this advice
    seed: int
    tactics: dict[str, str]
    partial: bool

    def shortlist(self, length: int = 5) -> list[Option]:
        """The options that stayed longest in the race, best first. The usual one is among them."""
        best = self.options[0]
        tried = sorted(self.options, key=lambda o: (o is not best, not o.usual, -o.rollouts))
        return [option for option in self.options if option in tried[:length]]


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float
    high: float


@dataclass(frozen=True)
class Trial:
    """One version of a scenario, as one side sees it. `death` is that of any of its fighters."""

    label: str
    fights: int
    win: Estimate
    death: Estimate
    undecided: float
    tactics: dict[str, str]


@dataclass(frozen=True)
class Change:
    """A version, and how far its rates are from the baseline's."""

    trial: Trial
    win: Estimate
    death: Estimate


@dataclass(frozen=True)
class Comparison:
    side: str
    fights: int
    seed: int
    baseline: Trial
    changes: list[Change]
    partial: bool


@dataclass(frozen=True)
class Balance:
    """The version nearest the target. It is `reached` if the trials take the target in."""

    side: str
    measure: Literal["win", "death"]
    target: float
    best: Trial
    reached: bool
    trials: list[Trial]
    seed: int
    partial: bool
