"""A fight to analyse, in a form that can be sent to another process."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property, partial

from tussle.core.game import Scene
from tussle.core.ruleset import AnyRuleset, Data
from tussle.lab.custom_tactics import Advised, Scripted
from tussle.lab.engine.bout import Bout
from tussle.lab.engine.steering import Decider, Pilot
from tussle.rulesets import ruleset_named


@dataclass(frozen=True)
class Snapshot:
    """A scenario, the state that play has brought it to, and who is steered from outside."""

    scenario: Data
    state: Data | None = None
    steering: Mapping[str, Scripted | Advised] = field(default_factory=dict)

    @cached_property
    def ruleset(self) -> AnyRuleset:
        return ruleset_named(self.scenario["ruleset"])

    @cached_property
    def scene(self) -> Scene:
        scene: Scene = (
            self.ruleset.set_up(self.scenario)
            if self.state is None
            else self.ruleset.restore(self.scenario, self.state)
        )
        return scene

    @cached_property
    def bout(self) -> Bout:
        pilots: dict[str, Pilot] = {}
        deciders: dict[str, Decider] = {}
        for name, steering in self.steering.items():
            pilots[name] = partial(steering.plan, self.ruleset)
            if isinstance(steering, Scripted):
                deciders[name] = partial(steering.decide, self.ruleset)
        return Bout(self.ruleset.game, self.scene, pilots, deciders)

    @property
    def sides(self) -> list[str]:
        return self.bout.sides

    @property
    def tactics(self) -> dict[str, str]:
        """The name of each fighter's tactics, which every win rate must be read with."""
        names = self.scene.names
        usual = {name: self.ruleset.card(self.scene, at).tactics for at, name in enumerate(names)}
        return usual | {name: steering.name for name, steering in self.steering.items()}

    def __reduce__(self) -> tuple[object, ...]:
        # What is cached is compiled, and does not pickle.
        return Snapshot, (self.scenario, self.state, self.steering)
