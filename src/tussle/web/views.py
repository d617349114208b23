"""What the routes send about a fight. A field is null where the caller may not know it."""

from dataclasses import dataclass, field
from typing import Literal

from tussle.core.records import Modifier
from tussle.core.views import Board, Cell, Gauge
from tussle.table.history import Control


@dataclass(frozen=True)
class RowView:
    """One line of a score, and the key of the rule that it comes from."""

    label: str
    amount: int | None
    rule: str


@dataclass(frozen=True)
class ScoreView:
    """One side of a roll."""

    who: str
    title: str
    rule: str
    dice: str | None = None
    rows: list[RowView] | None = None
    score: int | None = None
    adds: bool = False  # the score is added to the dice, and is not a number to roll under


@dataclass(frozen=True)
class RollView:
    """Dice are wanted: one for each of `sides`."""

    who: str
    prompt: str
    sides: tuple[int, ...]
    score: ScoreView
    against: ScoreView | None
    kind: Literal["roll"] = "roll"


@dataclass(frozen=True)
class ChoiceView:
    """A decision is wanted. The fighter's tactics would pick `advised`."""

    who: str
    prompt: str
    options: tuple[str, ...]
    advised: str | None
    rule: str
    # The roll that each option leads to, if the options differ in that.
    rolls: dict[str, ScoreView] = field(default_factory=dict)
    kind: Literal["choice"] = "choice"


@dataclass(frozen=True)
class LineView:
    """Narration, a decision, or a roll with its score, its dice total and how that reads."""

    kind: Literal["told", "chose", "rolled"]
    text: str
    score: ScoreView | None = None
    total: int | None = None


@dataclass(frozen=True)
class StepView:
    """An entry of the log. `summary` is what came of it, on one line."""

    kind: Literal["action", "upkeep", "gm"]
    who: str
    title: str
    round: int
    lines: list[LineView]
    forced: bool
    summary: str


@dataclass(frozen=True)
class PassageView:
    """A line of the log: one turn, or a run of idle ones, and its steps by their numbers."""

    when: str
    text: str
    steps: dict[int, StepView]


@dataclass(frozen=True)
class FighterView:
    name: str
    side: str
    out: bool
    conditions: tuple[str, ...]
    unremarkable: tuple[str, ...]  # those of them that go without saying
    gauges: tuple[Gauge, ...] | None = None
    details: dict[str, str] | None = None
    tactics: str | None = None
    control: Control | None = None
    reminders: tuple[str, ...] | None = None
    plan: list[str] | None = None  # the lines that his tactics follow, best first


@dataclass(frozen=True)
class FightView:
    """A fight as the caller may see it. A move must quote `revision`.

    The table waits for `awaited`: to answer `question`, if he is asked one, or to pick an action.
    """

    id: str
    title: str
    ruleset: str
    edition: str | None  # of the base game, if the ruleset has a choice of them
    revision: int
    round: int
    actor: str
    awaited: str
    question: RollView | ChoiceView | None
    unfinished: StepView | None
    ending: str
    winner: str | None
    fighters: list[FighterView]
    board: Board | None
    log: list[StepView]
    modifiers: list[Modifier]
    can_undo: bool
    can_redo: bool
    notices: list[str]


@dataclass(frozen=True)
class ActionView:
    """`chance` is that the action does what `aim` says, and `harm` is the mean damage to each.

    Both are for the GM alone, since the other side's scores could be worked out from them.
    """

    text: str
    group: str
    rule: str
    aim: str
    target: str | None
    note: str  # such as the range of a shot
    refusal: str | None
    chance: float | None
    harm: dict[str, float]
    exact: bool
    has_variants: bool
    label: str  # how a list words it
    aimable: bool  # a hex can be picked for it
    area: tuple[Cell, ...]  # what it would cover
    caught: tuple[str, ...]  # everyone who is in that area
    endangered: tuple[str, ...]  # those of them who are the actor's friends, if it does harm
