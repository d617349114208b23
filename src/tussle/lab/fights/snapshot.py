"""A fight to analyse, in a form that can be sent to another process."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, partial

from tussle.campaign.parties import named_party
from tussle.core.caveats import Basis
from tussle.core.game import Scene
from tussle.core.ruleset import AnyRuleset, Data
from tussle.core.scenario import Scenario
from tussle.lab.engine.runner import FightRunner
from tussle.lab.engine.steering import Answerer, Planner
from tussle.lab.fights.custom_tactics import Advised, Scripted
from tussle.lab.fights.practice import Lessons, lessons_for, taught
from tussle.lab.workers.progress import Monitor
from tussle.rulesets import ruleset_named


@dataclass(frozen=True)
class Snapshot:
    """A scenario, the state that play has reached, and any fighters' custom tactics."""

    scenario: Scenario
    state: Data | None = None
    steering: Mapping[str, Scripted | Advised] = field(default_factory=dict)
    renamed: str = ""  # the title that it has at the table
    lessons: Lessons = field(default_factory=dict)  # what the sides learned in practice

    @cached_property
    def ruleset(self) -> AnyRuleset:
        return ruleset_named(self.scenario.ruleset)

    @cached_property
    def scene(self) -> Scene:
        scene: Scene = self.ruleset.restore(self.scenario, self.state)
        return scene

    @cached_property
    def runner(self) -> FightRunner:
        planners: dict[str, Planner] = {}
        answerers: dict[str, Answerer] = {}
        for name, steering in self.steering.items():
            planners[name] = partial(steering.plan, self.ruleset)
            if isinstance(steering, Scripted):
                answerers[name] = partial(steering.decide, self.ruleset)
        return FightRunner(self.ruleset.game, taught(self.scene, self.lessons), planners, answerers)

    @property
    def sides(self) -> list[str]:
        return self.runner.sides

    @cached_property
    def entry_names(self) -> list[str]:
        """For each fighter, the name of the fighter's entry in the scenario."""
        return [entry.name for entry in self.scenario.entries for _ in entry.names]

    @cached_property
    def groups(self) -> dict[str, str]:
        """The name of each fighter's group, such as Guard for Guard 2."""
        return {name: entry.group for entry in self.scenario.entries for name in entry.names}

    @property
    def party(self) -> str | None:
        """The side that is called the party or the heroes, if there is one."""
        return named_party(self.sides)

    @property
    def title(self) -> str:
        return self.renamed or self.scenario.name

    @cached_property
    def tactics(self) -> dict[str, str]:
        steered = {name: steering.name for name, steering in self.steering.items()}
        return tactics_in(self.ruleset, self.scene) | steered

    @cached_property
    def basis(self) -> Basis:
        return self.ruleset.basis(self.scene)

    @cached_property
    def as_read(self) -> Scenario:
        return self.ruleset.as_read(self.scenario, self.scene, self.state is not None)

    @property
    def learned(self) -> dict[str, list[str]]:
        """Each side's lessons in words, for the sides that have any."""
        known = self.ruleset.lessons(self.scenario)
        return {
            side: [lesson.words for lesson in known if lesson.bit & bits]
            for side, bits in self.lessons.items()
        }

    def practised(self, monitor: Monitor) -> "Snapshot":
        """The fight once its sides have had their practice. Stopping raises StoppedError."""
        with monitor.practising():
            return self.taught(lessons_for(self.scenario))

    def taught(self, lessons: Lessons) -> "Snapshot":
        return self if lessons == self.lessons else replace(self, lessons=lessons)

    def is_same_fight(self, other: "Snapshot") -> bool:
        """Whether the rules see no difference between the two, however they are written."""
        same_state = self.ruleset.dump(self.scene) == self.ruleset.dump(other.scene)
        return same_state and self.as_read.model_dump() == other.as_read.model_dump()

    def steered(self, by_name: Mapping[str, Scripted | Advised]) -> "Snapshot":
        """A copy that gives those tactics to each named fighter, and to each named side."""
        scene = self.scene
        steering = {
            name: custom
            for at, (name, side) in enumerate(zip(scene.names, scene.sides, strict=True))
            if (custom := by_name.get(name) or by_name.get(side)) and not scene.fate(at)
        }
        return replace(self, steering=steering)

    def __reduce__(self) -> tuple[object, ...]:
        # What is cached is compiled, and does not pickle.
        return Snapshot, (self.scenario, self.state, self.steering, self.renamed, self.lessons)


def tactics_in(ruleset: AnyRuleset, scene: Scene) -> dict[str, str]:
    """The name of each fighter's tactics, which is reported beside every win rate."""
    return {
        name: ruleset.card(scene, at).tactics + " with a plan" * scene.has_plan(at)
        for at, name in enumerate(scene.names)
    }
