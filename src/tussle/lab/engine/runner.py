"""Whole fights, run by tactics from one starting scene."""

from collections.abc import Callable
from typing import Any, Final, final

from tussle.core.game import Game, GameAction, Scene
from tussle.core.referee import Referee
from tussle.lab.engine.blame import Blame
from tussle.lab.engine.steering import Answerer, Planner, SteeredReferee
from tussle.lab.workers.progress import checkpoint

# Copies a side's condition from the end of one fight to the start of the next.
Carry = Callable[[Scene, Scene, str], None]


def stride(scene: Scene) -> int:
    """The number of steps between checkpoints. It is smaller in a crowd, where steps are slow."""
    return max(1024 // len(scene.names), 8)


@final
class Count:
    """A number that can be raised in place, which saves storing it in its dict again."""

    def __init__(self) -> None:
        self.value = 0


@final
class ActionCounts:
    """How often each fighter took each kind of action."""

    def __init__(self, fighters: int) -> None:
        self.by_fighter: Final[list[dict[str, Count]]] = [{} for _ in range(fighters)]

    def add(self, fighter: int, kind: str) -> None:
        counts = self.by_fighter[fighter]
        count = counts.get(kind)
        if count is None:
            count = counts[kind] = Count()
        count.value += 1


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
        self.game: Game[Scene, GameAction] = game
        self.start = start
        self.sides = list(dict.fromkeys(start.sides))
        self.side_of = [self.sides.index(side) for side in start.sides]
        self._planners = planners
        self._answerers = answerers
        self._steered = bool(planners or answerers)
        self._stride = stride(start)

    def referee(self, dice: Referee, scene: Scene) -> Referee:
        return SteeredReferee(dice, scene, self._answerers) if self._steered else dice

    def plan(self, ref: Referee, scene: Scene) -> GameAction:
        if self._steered and scene.names[scene.actor] in self._planners:
            return self._planners[scene.names[scene.actor]](ref, scene)
        return self.game.plan(ref, scene)

    def fight(
        self,
        dice: Referee,
        scene: Scene,
        actions: ActionCounts | None = None,
        blame: Blame | None = None,
    ) -> str:
        """Take a copy of `start` to its end, and name the action that decided it.

        If the rules name none, it is the winners' last successful action, or else anyone's last.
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
            if steps == self._stride:
                steps = 0
                checkpoint()
            if scene.ready:
                actor = scene.actor
                action = self.plan(ref, scene)
                if actions is not None:
                    actions.add(actor, action.kind())
                name = action.name()
                if blame is not None:
                    blame.before_action(scene)
                if game.perform(ref, scene, action) and name:
                    worked[self.side_of[actor]] = name
                if blame is not None:
                    blame.after_action(scene, actor, action)
                last = name or last
            else:
                game.upkeep(ref, scene)
        winner = scene.winner
        if winner is None:
            return ""
        return scene.decider or worked[self.sides.index(winner)] or last


@final
class DayRunner:
    """Fights in a row. One side goes on from each to the next, for as long as it wins."""

    def __init__(
        self, stages: list[FightRunner], carry: Carry, side: str, first_aid: bool, rest: int
    ) -> None:
        self.stages: Final = stages
        self.side: Final = side
        self._carry: Final = carry
        self._first_aid: Final = first_aid
        self._rest: Final = rest

    def goes_on(self, stage: int, finished: Scene) -> bool:
        return stage + 1 < len(self.stages) and finished.winner == self.side

    def next_start(self, ref: Referee, stage: int, start: Scene, finished: Scene) -> Scene:
        """The scene that begins the next fight. The party's recovery changes `finished`."""
        following = self.stages[stage + 1]
        ref.modifiers = ()
        following.game.recover(ref, start, finished, self.side, self._first_aid, self._rest)
        scene = following.start.copy()
        self._carry(finished, scene, self.side)
        return scene
