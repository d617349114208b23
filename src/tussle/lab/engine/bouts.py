"""Practice fights, in which the fighters follow plans that the scenario does not have."""

from typing import Any, Final, final

from tussle.core.game import GameAction, Scene
from tussle.core.plans import Plan
from tussle.core.referee import Decision
from tussle.core.referees.seeded import SeededReferee
from tussle.lab.engine.runner import FightRunner
from tussle.lab.workers.progress import checkpoint

UNDECIDED: Final = -1
# Practice takes its dice from these fight numbers up, which no simulation reaches.
FIRST_PRACTICE: Final = 2**41


@final
class Bouts:
    """Runs numbered fights from one scene, each under the plans that it is given."""

    def __init__(self, runner: FightRunner, seed: int) -> None:
        self._runner: Final = runner
        self._dice: Final = SeededReferee(seed)
        self.turns = 0  # in all the calls of `fight`

    def fight(self, plans: tuple[Plan, ...], number: int, limit: int, side: int) -> tuple[int, int]:
        """The position of the winning side, and the percentage of all harm that `side` dealt."""
        runner = self._runner
        scene = self._begin(plans, number, limit)
        runner.fight(self._dice, scene)
        self.turns += scene.turns
        dealt = taken = 1
        for fighter, his_side in enumerate(runner.side_of):
            harm = max(0, scene.harm(fighter) - runner.start.harm(fighter))
            if his_side == side:
                taken += harm
            else:
                dealt += harm
        winner = UNDECIDED if scene.winner is None else runner.sides.index(scene.winner)
        return winner, 100 * dealt // (dealt + taken)

    def scout(self, plans: tuple[Plan, ...], number: int, limit: int, notes: "Notes") -> Scene:
        """Fight once, noting the turns and decisions of the side that `notes` is about."""
        game, dice = self._runner.game, self._dice
        watched = [
            _Watched(plan, fighter, notes) if self._runner.side_of[fighter] == notes.side else plan
            for fighter, plan in enumerate(plans)
        ]
        scene = self._begin(tuple(watched), number, limit)
        dice.modifiers = scene.modifiers
        game.open(dice, scene)
        while not scene.ending:
            checkpoint()
            if not scene.ready:
                game.upkeep(dice, scene)
                continue
            notes.consulted = None
            action = game.plan(dice, scene)
            notes.note_turn(scene, action)
            game.perform(dice, scene, action)
        return scene

    def _begin(self, plans: tuple[Plan, ...], number: int, limit: int) -> Scene:
        self._dice.start(number)
        scene = self._runner.start.copy()
        scene.plans = plans
        scene.limit = limit
        return scene


@final
class Notes:
    """The moments at which a plan could have changed what one side did."""

    def __init__(self, side: int) -> None:
        self.side: Final = side
        self.turns: Final[list[tuple[Scene, int, GameAction]]] = []  # each with the action taken
        # Each is the fighter, his circumstances, the decision and an option that he passed over.
        self.options: Final[list[tuple[int, int, Decision, str]]] = []
        self.consulted: int | None = None  # the actor's circumstances, if his plan had a say

    def note_turn(self, scene: Scene, action: GameAction) -> None:
        if self.consulted is not None:
            self.turns.append((scene.copy(), self.consulted, action))


@final
class _Watched(Plan):
    """A plan that takes notes whenever it is consulted."""

    def __init__(self, plan: Plan, fighter: int, notes: Notes) -> None:
        super().__init__(plan.actions, plan.answers)
        self._fighter: Final = fighter
        self._notes: Final = notes

    def actions_in(self, circumstances: int) -> list[Any]:
        self._notes.consulted = circumstances
        return super().actions_in(circumstances)

    def answer(
        self, circumstances: int, decision: Decision, options: tuple[str, ...], usual: str | None
    ) -> str | None:
        answer = super().answer(circumstances, decision, options, usual)
        for option in options:
            if option != answer and len(options) > 1:
                self._notes.options.append((self._fighter, circumstances, decision, option))
        return answer
