"""What has happened at a table. These records are also the lines of a saved fight."""

from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, Self

from tussle.core.records import Answer, Event, Modifier, Question, RollQuestion
from tussle.core.ruleset import Data
from tussle.core.scenario import Scenario
from tussle.core.views import Imposed
from tussle.files.scenarios import check_scenario
from tussle.table.saving.changes import Change, changed


@dataclass(frozen=True)
class Reply:
    """An answer, and the question that it was given to."""

    asked: str
    answer: Answer
    key: str = ""  # of the question; formats 1 and 2 have none, and are matched by `asked`

    def __str__(self) -> str:
        return f"{self.asked}{'' if self.asked.endswith('?') else ':'} {self.answer}"


@dataclass(frozen=True)
class Step:
    """An entry of the log. If it is the GM's, only the side of `who` may read its title."""

    kind: Literal["action", "upkeep", "gm"]
    who: str
    title: str
    clock: int
    events: tuple[Event, ...] = ()
    answers: tuple[Reply, ...] = ()
    forced: str = ""  # the refusal that the GM overruled
    changes: tuple[Change, ...] = ()  # to the state
    scenario_changes: tuple[Change, ...] = ()

    @property
    def silent(self) -> bool:
        return self.kind == "upkeep" and not self.events


@dataclass(frozen=True)
class Points:
    """The GM's `damage` or `heal`. Words after the dice in `amount` count as part of `how`."""

    verb: Literal["damage", "heal"]
    who: tuple[str, ...]
    amount: str
    how: dict[str, str] | str = ""  # the particulars, or words that are yet to be read


@dataclass(frozen=True)
class Correction:
    """The GM's edit of one field. If made in mid-action, `was` is the value that it replaced."""

    who: str
    key: str
    value: str | Imposed
    was: str | None = None


@dataclass(frozen=True)
class Draft:
    """The unfinished step: an action's words (none for upkeep), and the answers so far."""

    action: str = ""
    forced: str = ""
    by_gm: bool = False  # the action is the GM's `damage` or `heal`
    points: Points | None = None  # its values; formats 1 and 2 stored only its words
    answers: tuple[Reply, ...] = ()
    began_under: tuple[Modifier, ...] | None = None  # the scene's modifiers, if since changed
    corrections: tuple[Correction, ...] = ()  # to be made when the step is finished


@dataclass(frozen=True, kw_only=True)
class Move:
    """One thing that a person did, and all that the table then did. Undo takes back one move."""

    record: Literal["move"] = "move"
    label: str
    steps: tuple[Step, ...] = ()
    draft: Draft | None = None
    kept: int = 0  # how many answers of the previous draft come before this draft's own
    waiting: tuple[Modifier, ...] = ()  # modifiers for single rolls that have not been made yet


@dataclass(frozen=True)
class Rewind:
    record: Literal["undo", "redo"]


@dataclass(frozen=True)
class Control:
    """Which of a fighter's questions the table answers by itself."""

    dice: bool = False
    decisions: bool = False
    actions: bool = False

    def covers(self, question: Question | None) -> bool:
        """Whether the table answers this question. None stands for the choice of an action."""
        if question is None:
            return self.actions
        return self.dice if isinstance(question, RollQuestion) else self.decisions


@dataclass(frozen=True, kw_only=True)
class TableSettings:
    """How the table is run. Undo leaves these alone."""

    record: Literal["settings"] = "settings"
    seed: int
    title: str = ""  # in place of the scenario's name
    everyone: Control = Control()
    fighters: dict[str, Control] = field(default_factory=dict)

    def control(self, name: str) -> Control:
        return self.fighters.get(name, self.everyone)


Record = Move | Rewind | TableSettings


@dataclass
class StoredScenario:
    """A scenario as a saved fight has it. It is validated once, when it is first needed."""

    data: Data

    @classmethod
    def of(cls, scenario: Scenario) -> Self:
        stored = cls(scenario.written())
        stored.scenario = scenario
        return stored

    @cached_property
    def scenario(self) -> Scenario:
        return check_scenario(self.data, whole=False)


@dataclass(frozen=True, eq=False, repr=False)
class Moment:
    """The fight as it stood after a move."""

    move: Move
    stored: StoredScenario
    state: Data | None  # None for a scenario that nothing has happened in
    draft: Draft | None = None
    steps: int = 0

    @property
    def scenario(self) -> Scenario:
        return self.stored.scenario

    def after(self, move: Move) -> "Moment":
        stored, state, draft = self.stored, self.state, move.draft
        for step in move.steps:
            if step.scenario_changes:
                stored = StoredScenario(changed(stored.data, step.scenario_changes))
            state = changed(state or {}, step.changes)
        if draft and self.draft:
            draft = replace(draft, answers=self.draft.answers[: move.kept] + draft.answers)
        return Moment(move, stored, state, draft, self.steps + len(move.steps))


class History:
    """The moves that have been made, and those that have been undone."""

    def __init__(self, stored: StoredScenario, state: Data | None = None) -> None:
        self.records: list[Record] = []
        self.settings = TableSettings(seed=0)
        self.made = [Moment(Move(label=""), stored, state)]
        self.undone: list[Moment] = []

    def copy(self) -> Self:
        twin = copy(self)
        twin.records, twin.made, twin.undone = [*self.records], [*self.made], [*self.undone]
        return twin

    def begins_as(self, other: "History") -> bool:
        """Whether both are copies of one fight. The first record has that fight's random seed."""
        ours, theirs = self.made[0], other.made[0]
        same_start = (ours.stored, ours.state) == (theirs.stored, theirs.state)
        firsts = zip(self.records[:1], other.records, strict=False)
        return same_start and all(our == their for our, their in firsts)

    def continues(self, earlier: "History") -> bool:
        """Whether this history has all the records of the earlier one, and perhaps more."""
        return self.begins_as(earlier) and self.records[: len(earlier.records)] == earlier.records

    @property
    def now(self) -> Moment:
        return self.made[-1]

    def can_take(self, record: Record) -> bool:
        if not isinstance(record, Rewind):
            return True
        return len(self.made) > 1 if record.record == "undo" else bool(self.undone)

    def take(self, record: Record) -> None:
        if isinstance(record, TableSettings):
            self.settings = record
        elif isinstance(record, Move):
            self.made.append(self.now.after(record))
            self.undone.clear()
        elif record.record == "undo":
            self.undone.append(self.made.pop())
        else:
            self.made.append(self.undone.pop())
        self.records.append(record)

    def steps_backwards(self) -> Iterator[Step]:
        for moment in reversed(self.made):
            yield from reversed(moment.move.steps)
