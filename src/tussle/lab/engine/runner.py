"""Whole fights, run by tactics from one starting scene."""

from typing import Any, Final, final

from tussle.core.game import Action, Game, Scene
from tussle.core.referee import Referee
from tussle.lab.engine.steering import Answerer, Planner, SteeredReferee
from tussle.lab.progress import checkpoint

STRIDE: Final = 256  # steps between two checkpoints


@final
class FightRunner:
    """A fight that can be fought again and again."""

    def __init__(
        self,
        game: Game[Any, Any],
        start: Scene,
        planners: dict[str, Planner],
        answerers: dict[str, Answerer],
    ) -> None:
        self.game: Game[Scene, Action] = game
        self.start = start
        self.sides = list(dict.fromkeys(start.sides))
        self.side_of = [self.sides.index(side) for side in start.sides]
        self._planners = planners
        self._answerers = answerers
        self._steered = bool(planners or answerers)

    def referee(self, dice: Referee, scene: Scene) -> Referee:
        return SteeredReferee(dice, scene, self._answerers) if self._steered else dice

    def plan(self, ref: Referee, scene: Scene) -> Action:
        if self._steered and scene.names[scene.actor] in self._planners:
            return self._planners[scene.names[scene.actor]](ref, scene)
        return self.game.plan(ref, scene)

    def fight(self, dice: Referee, scene: Scene) -> str:
        """Take a copy of `start` to its end, and name the action that decided it.

        Unless the rules say, that is the winners' last one that worked, or else anyone's last.
        """
        game = self.game
        ref = self.referee(dice, scene)
        ref.modifiers = scene.modifiers
        game.open(ref, scene)
        worked = [""] * len(self.sides)
        last = ""
        steps = 0
        while not scene.ending:
            steps += 1
            if steps % STRIDE == 0:
                checkpoint()
            if scene.ready:
                actor = scene.actor
                action = self.plan(ref, scene)
                name = action.name()
                if game.perform(ref, scene, action) and name:
                    worked[self.side_of[actor]] = name
                last = name or last
            else:
                game.upkeep(ref, scene)
        winner = scene.winner
        if winner is None:
            return ""
        return scene.decider or worked[self.sides.index(winner)] or last
