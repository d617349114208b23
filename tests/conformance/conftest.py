"""Every test here runs on every bundled example, and so on every ruleset."""

from dataclasses import dataclass
from functools import cache

import pytest

from tussle.core.referees.seeded import SeededReferee
from tussle.core.ruleset import AnyRuleset
from tussle.files.disk import example_names
from tussle.files.scenarios import read_scenario
from tussle.rulesets import ruleset_named

SEED = 2


@dataclass(frozen=True, eq=False)
class Example:
    name: str
    ruleset: AnyRuleset
    scenario: dict

    @property
    def game(self):
        return self.ruleset.game

    def start(self, ref):
        scene = self.ruleset.set_up(self.scenario)
        self.game.open(ref, scene)
        return scene

    def moves(self, scene):
        """All that the actor might try, legal or not."""
        plain = self.ruleset.candidates(scene)
        varied = [form for action in plain for form in self.ruleset.variants(scene, action)]
        return [*plain, *varied, *self.ruleset.destinations(scene)]

    def legal(self, scene):
        return [move for move in self.moves(scene) if self.game.refusal(scene, move) is None]

    def words(self, scene, action):
        return self.ruleset.listing(scene, action).text

    def wander(self, fight, steps):
        """The scenes of a fight in which every other action is any legal one at all."""
        ref = SeededReferee(SEED, fight)
        scene = self.start(ref)
        for _ in range(steps):
            yield scene.copy()
            if scene.ending:
                return
            if scene.ready and ref.toss(2):
                legal = self.ruleset.legal(scene) if ref.toss(4) else self.legal(scene)
                self.game.perform(ref, scene, legal[ref.toss(len(legal))])
            else:
                self.game.step(ref, scene)

    def scenes(self, most):
        """Scenes spread over several such fights. Tests must not change them."""
        scenes = _scenes(self.name)
        return scenes[:: max(1, len(scenes) // most)][:most]

    def turns(self, most):
        """Likewise, but only scenes in which somebody is to act."""
        scenes = [scene for scene in _scenes(self.name) if scene.ready]
        return scenes[:: max(1, len(scenes) // most)][:most]


@cache
def _example(name):
    scenario = read_scenario(name)
    return Example(name, ruleset_named(scenario.ruleset), scenario)


@cache
def _scenes(name):
    scenes, fight = [], 0
    while len(scenes) < 300:
        scenes += _example(name).wander(fight, steps=100)
        fight += 1
    return scenes


@pytest.fixture(params=example_names())
def example(request):
    return _example(request.param)
