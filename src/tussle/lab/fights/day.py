"""What the lab runs: one fight, or a day of fights that one side goes through in turn."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cached_property

from tussle.campaign import joining
from tussle.campaign.rest import spell_rest
from tussle.core.caveats import Basis
from tussle.core.ruleset import AnyRuleset
from tussle.core.scenario import Scenario
from tussle.lab.engine.runner import DayRunner
from tussle.lab.fights.custom_tactics import Advised, Scripted
from tussle.lab.fights.practice import Lessons
from tussle.lab.fights.snapshot import Snapshot
from tussle.lab.workers.progress import Monitor


@dataclass(frozen=True)
class Day:
    """Fights in a row. `then` has the later ones as written, and `stages` all, with the party."""

    first: Snapshot
    side: str
    then: tuple[Scenario, ...] = ()
    first_aid: bool = False
    rest: int = 0  # seconds
    steering: Mapping[str, Scripted | Advised] = field(default_factory=dict)  # by fighter or side
    lessons: tuple[Lessons, ...] = ()  # for each fight; empty until the sides have practised

    @property
    def ruleset(self) -> AnyRuleset:
        return self.first.ruleset

    @property
    def written(self) -> list[Scenario]:
        return [self.first.scenario, *self.then]

    @cached_property
    def joined(self) -> list[joining.Joined]:
        return joining.day(self.first.scenario, self.then, self.side)

    @cached_property
    def stages(self) -> list[Snapshot]:
        stages = [self.first, *(Snapshot(each.scenario) for each in self.joined)]
        if self.lessons:
            stages = [*map(Snapshot.taught, stages, self.lessons)]
        return [each.steered(self.steering) for each in stages] if self.steering else stages

    @cached_property
    def runner(self) -> DayRunner:
        runners = [stage.runner for stage in self.practised(Monitor()).stages]
        return DayRunner(runners, self.ruleset.carry, self.side, self.first_aid, self.rest)

    @property
    def sides(self) -> list[str]:
        return list(dict.fromkeys(side for stage in self.stages for side in stage.sides))

    @property
    def tactics(self) -> dict[str, str]:
        return {name: style for stage in self.stages for name, style in stage.tactics.items()}

    @property
    def basis(self) -> Basis:
        first, *later = self.stages
        sentences = [note for each in self.joined for note in each.notes]
        sentences += [
            f"{stage.title} is fought over the {stage.basis.edition} edition."
            for stage in later
            if stage.basis.edition != first.basis.edition
        ]
        caveats = (caveat for stage in later for caveat in stage.basis.caveats)
        return first.basis.adding(caveats).noting(sentences)

    @property
    def between(self) -> str:
        """What comes between two fights, in words."""
        aid = "first aid" if self.first_aid else "no first aid"
        return f"{aid} and {f'{spell_rest(self.rest)} of' if self.rest else 'no'} rest"

    def practised(self, monitor: Monitor) -> "Day":
        """The day once the sides of each fight have practised. Stopping raises StoppedError."""
        if self.lessons:
            return self
        return replace(self, lessons=tuple(each.practised(monitor).lessons for each in self.stages))

    def rewritten(self, scenarios: list[Scenario]) -> "Day":
        first, *then = scenarios
        return replace(
            self, first=replace(self.first, scenario=first), then=tuple(then), lessons=()
        )

    def __getstate__(self) -> dict[str, object]:
        # The rest of what is cached is compiled, and does not pickle.
        return {each.name: getattr(self, each.name) for each in fields(self)} | {
            "joined": self.joined
        }
