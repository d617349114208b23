"""What the lab finds. Chances run from 0 to 1, and intervals are at 95%.

The fields are the keys that `--json` prints. The classes' docstrings and the comments beside their
fields become docs/results.md.
"""

from dataclasses import dataclass, field
from typing import Literal

from tussle.core.caveats import Basis
from tussle.core.narrator import Act, ToldTurn, passages
from tussle.core.records import Event
from tussle.lab.counts.intervals import Interval, wilson

Rank = Literal["win", "survival"]


@dataclass(frozen=True, kw_only=True)
class Finding:
    """What every result of the lab has.

    Most also have each fighter's `tactics`, the `seed`, and `partial` for a run that was stopped.
    """

    basis: Basis  # the edition and the caveats, as records
    edition: str | None = field(init=False, default=None)  # None if the ruleset has only one
    caveats: list[str] = field(init=False, default_factory=list)  # what the figures leave out

    def __post_init__(self) -> None:
        object.__setattr__(self, "edition", self.basis.edition)
        object.__setattr__(self, "caveats", self.basis.in_full)


@dataclass(frozen=True)
class Estimate:
    """A rate, or a difference between two rates, with its interval."""

    value: float
    low: float
    high: float

    @classmethod
    def of(cls, count: int, trials: int) -> "Estimate":
        return cls(count / max(trials, 1), *wilson(count, trials))


@dataclass(frozen=True)
class EndingCount:
    """One way that fights ended. The winner of an undecided fight is None."""

    winner: str | None
    how: str
    fights: int


@dataclass(frozen=True)
class Decider:
    """How many of a side's wins came from one kind of action.

    That is the winners' last action that worked, or else the fight's last. In Brawling it says
    whose blow ended the fight.
    """

    winner: str
    action: str
    fights: int


@dataclass(frozen=True)
class HarmSource:
    """Who does a fighter the most harm, and with what. `who` may be a group."""

    who: str
    means: str


@dataclass(frozen=True)
class Risk:
    """The fighter who is likeliest to die or, if nobody did, to be put out of the fight.

    `plan`, `compare` and `balance` judge this from up to 300 fights. `solve` has it exactly, but
    leaves out fates rarer than 1 in 300.
    """

    who: str
    fate: str
    chance: float
    threat: HarmSource | None
    of_party: bool  # only one side was looked at


@dataclass(frozen=True)
class InjuryCounts:
    """How one fighter fared."""

    side: str
    harm: dict[int, int]  # the number of fights in which he took each amount
    mean_harm: float
    fates: dict[str, int]  # the number of fights in which he met each fate
    death: Estimate  # his risk of dying
    group: str  # what he and his fellows are called together
    threat: HarmSource | None  # judged from the first 300 fights


@dataclass(frozen=True)
class Wear:
    """How the party stands after one fight of a day, as shares of all the days simulated."""

    through: float  # the party has won every fight
    death: float  # at least one member has died
    dead: dict[str, float]  # that member has died


@dataclass(frozen=True)
class Simulation(Finding):
    """Many whole fights. `typical` and `worst` are fight numbers, for `retell`.

    The typical fight has the commonest ending and deciding action, at their median length.

    For a day of fights, the counts are of whole days, and `fighters` and `worst` have only the
    party. Each of its `stages` is one fight, over the days that reached it, and counts the harm
    that the party took earlier.
    """

    title: str  # the scenario's name
    fights: int
    turns: int  # single fighters' turns, in all
    wins: dict[str, int]  # the fights that each side won
    undecided: int  # the fights that nobody won
    seed: int
    compiled: bool  # it ran on the compiled build
    elapsed: float  # seconds
    partial: bool
    intervals: dict[str, Interval]  # Wilson's, for each side's win rate
    tactics: dict[str, str]
    learned: dict[str, list[str]]  # what each side took from practice; a day has it by stage
    endings: list[EndingCount]  # the commonest first
    deciders: list[Decider]
    length_unit: str  # seconds or, where there is no clock, turns
    lengths: dict[int, int]  # the number of fights of each length
    fighters: dict[str, InjuryCounts]
    actions: dict[str, dict[str, int]]  # each fighter's uses of each verb, less turns lost to stuns
    deaths: dict[str, int]  # the fights in which at least one of the side died
    typical: int | None  # None for a stage that no day got to
    worst: dict[str, int]  # each side's, by deaths, then defeat, then damage
    at_risk: Risk | None  # of the party, if there is one
    side: str | None = None  # the party, in a day of fights
    between: str | None = None  # the first aid and rest, in words
    stages: list["Simulation"] = field(default_factory=list)
    wear: list[Wear] = field(default_factory=list)  # after each fight of the day


@dataclass(frozen=True)
class RetoldStep:
    """One step of a retold fight. Upkeep has no `action`."""

    stage: int  # which fight of a day, from 0
    round: int
    actor: str
    action: str
    summary: str  # on one line
    events: tuple[Event, ...]  # the narration, the rolls and the decisions

    @property
    def act(self) -> Act:
        return Act(self.round, self.actor, self.action, self.events)


@dataclass(frozen=True)
class Retelling(Finding):
    """One fight of a simulation, die for die."""

    number: int
    seed: int
    titles: list[str]  # of each stage that was fought
    sides: list[dict[str, list[str]]]  # the fighters of each side, in each of those stages
    steps: list[RetoldStep]
    winner: str | None
    ending: str
    verdict: str  # who won, and what became of the losers
    tactics: dict[str, str]

    def passages(self, stage: int, round_name: str) -> list[tuple[ToldTurn, list[RetoldStep]]]:
        """One fight of the day as a GM would tell it, each passage with its steps."""
        steps = [step for step in self.steps if step.stage == stage]
        told = passages([step.act for step in steps], round_name)
        return [(each, [steps[at] for at in each.acts]) for each in told if each.text]


@dataclass(frozen=True)
class Chance:
    """The exact chance of one ending."""

    winner: str | None
    how: str
    p: float


@dataclass(frozen=True)
class Solution(Finding):
    """Who wins, exactly."""

    wins: dict[str, float]
    undecided: float
    states: int  # how many were visited
    endings: list[Chance]
    tactics: dict[str, str]
    elapsed: float
    at_risk: Risk | None


@dataclass(frozen=True)
class RankedOption:
    """An action or an answer, and the chances after it that the side wins and the fighter lives."""

    text: str
    win: float
    interval: Interval
    survival: float
    survival_interval: Interval
    rollouts: int
    tied: bool  # the rollouts cannot tell it from the best
    usual: bool  # what the fighter's tactics would do


@dataclass(frozen=True)
class Advice(Finding):
    """Options, best first: the answers to `question` or, if that is None, actions."""

    who: str
    side: str
    question: str | None
    rank: Rank  # win or survival
    options: list[RankedOption]
    untried: int  # variants, such as other aims, that the budget had no room for
    rollouts: int  # the budget
    repeatable: bool  # the budget was spent, so `rollouts` and `seed` repeat the advice
    seed: int
    tactics: dict[str, str]
    partial: bool

    def shortlist(self, length: int = 5) -> list[RankedOption]:
        """The most tried options, best first. The fighter's usual choice is always included."""
        best = self.options[0]
        tried = sorted(self.options, key=lambda o: (o is not best, not o.usual, -o.rollouts))
        return [option for option in self.options if option in tried[:length]]


@dataclass(frozen=True)
class Variation:
    """What one version of a fight changes: `key` is given `value`, or is shifted by it."""

    name: str  # the variable, as `--vary` spells it
    who: str  # a fighter, a group or a side; empty for a switch or another key of the scenario
    key: str
    value: str
    stages: list[int]  # the fights of the day that it changes, counted from 0


@dataclass(frozen=True)
class Trial:
    """One side's results in one version of a fight. `death` is the risk that any of it dies."""

    label: str
    fights: int
    win: Estimate
    death: Estimate
    undecided: float
    tactics: dict[str, str]
    variation: Variation | None = None  # None for the fight as it is


@dataclass(frozen=True)
class Change:
    """A version, and how far its rates are from the baseline's."""

    trial: Trial
    win: Estimate
    death: Estimate


@dataclass(frozen=True)
class Comparison(Finding):
    """The fight as it is, and each change to it."""

    side: str  # whose rates these are
    fights: int
    seed: int
    baseline: Trial
    changes: list[Change]
    partial: bool
    at_risk: Risk | None  # in the baseline, from a small sample


@dataclass(frozen=True)
class Balancing(Finding):
    """The search for the version that comes nearest a target."""

    side: str
    measure: Literal["win", "death"]
    target: float
    best: Trial
    reached: bool  # false if every trial fell clearly to one side of the target
    trials: list[Trial]
    seed: int
    partial: bool
    at_risk: Risk | None  # in the best version, from a small sample


@dataclass(frozen=True)
class Plans(Finding):
    """Each side's plan, and what the plans do to the fight.

    `wins` has every side's rate under "usual" tactics, with "both" (or all) sides following their
    plans, and under each side's name for when only that side does. `intervals` is laid out alike.
    A side that is called "usual" or "both" has the key "usual alone" or "both alone".
    """

    title: str
    plans: dict[str, str]  # each side's, in plain words
    lines: dict[str, list[str]]  # each entry's, as a scenario's `plan` key has them
    wins: dict[str, dict[str, float]]
    intervals: dict[str, dict[str, Interval]]
    side: str  # the party, or else the first side
    fights: int  # for each set of rates, on dice that practice never saw
    practice: int  # the budget of fights
    practised: int  # how much of it was needed
    at_risk: Risk | None  # when every side follows its plan, from a small sample
    too_big: bool  # the budget allowed only a glance at what the fighters could do
    seed: int
    partial: bool

    @property
    def sides(self) -> list[str]:
        return list(self.plans)

    def alone(self, side: str) -> str:
        """The key in `wins` for when only this side follows its plan."""
        return alone(side)


USUAL, BOTH = "usual", "both"


def alone(side: str) -> str:
    return f"{side} alone" if side in (USUAL, BOTH) else side
