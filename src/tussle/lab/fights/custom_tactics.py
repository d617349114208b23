"""Tactics that replace a ruleset's own: a user's Python object, or following advice."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from tussle.core.errors import InvalidAnswerError, TussleError
from tussle.core.game import GameAction, Scene
from tussle.core.records import ChoiceQuestion
from tussle.core.referee import Referee
from tussle.core.ruleset import AnyRuleset, Data
from tussle.lab.engine.rollouts import Rollouts
from tussle.lab.ranking.alternatives import action_alternatives, with_variants, worth_ranking
from tussle.lab.ranking.halving import Halving
from tussle.lab.workers.progress import Monitor

SEEDS = 2**22  # the largest count that one toss accepts


class TacticsView:
    """The fight as your tactics see it, when the fighter `me` is to act or to decide."""

    def __init__(self, ruleset: AnyRuleset, ref: Referee, scene: Scene, me: int) -> None:
        self._ruleset = ruleset
        self._ref = ref
        self._scene = scene
        self.me = scene.names[me]
        self.side = scene.sides[me]
        self.clock = scene.clock

    @cached_property
    def fighters(self) -> dict[str, Data]:
        """Each fighter's state, as `odds` gives it."""
        scene = self._scene
        return {name: self._ruleset.state(scene, at) for at, name in enumerate(scene.names)}

    @cached_property
    def foes(self) -> list[str]:
        """Those of other sides who are still in the fight."""
        scene = self._scene
        return [
            name
            for at, name in enumerate(scene.names)
            if scene.sides[at] != self.side and not scene.fate(at)
        ]

    @cached_property
    def actions(self) -> list[str]:
        """The legal actions, on the fighter's turn."""
        alternatives = action_alternatives(self._ruleset, self._scene)
        return [each.text for each in with_variants(alternatives)]

    def toss(self, count: int) -> int:
        """One of `range(count)`, from the fight's own dice, so that the seed repeats it."""
        if not 1 <= count <= SEEDS:
            raise TussleError(f"Cannot toss among {count}. Give a count from 1 to {SEEDS:,}.")
        return self._ref.toss(count)


@dataclass(frozen=True)
class Scripted:
    """Steers by a caller's tactics: an object with either method or both, or a function to act.

    `act(view)` returns an action's words, and `decide(view, question)` one of the options.
    Either may return None, to do as the fighter usually would.
    """

    tactics: object

    @property
    def name(self) -> str:
        return getattr(self.tactics, "__name__", type(self.tactics).__name__)

    @cached_property
    def acting(self) -> Callable[[TacticsView], str | None] | None:
        return getattr(self.tactics, "act", self.tactics if callable(self.tactics) else None)

    @cached_property
    def deciding(self) -> Callable[[TacticsView, ChoiceQuestion], str | None] | None:
        return getattr(self.tactics, "decide", None)

    def plan(self, ruleset: AnyRuleset, ref: Referee, scene: Scene) -> GameAction:
        view = TacticsView(ruleset, ref, scene, scene.actor)
        text = self.acting(view) if self.acting else None
        try:
            action: GameAction = (
                ruleset.game.plan(ref, scene) if text is None else ruleset.parse(scene, str(text))
            )
            if refusal := ruleset.refusal(scene, action):
                raise refusal
        except TussleError as error:
            raise type(error)(
                f"The tactics {self.name} chose {text!r} for {view.me}. {error}"
                " Return one of view.actions, or None."
            ) from None
        return action

    def decide(
        self, ruleset: AnyRuleset, ref: Referee, scene: Scene, question: ChoiceQuestion
    ) -> str | None:
        if self.deciding is None:
            return None
        view = TacticsView(ruleset, ref, scene, scene.names.index(question.who))
        answer = self.deciding(view, question)
        if answer is not None and answer not in question.options:
            raise InvalidAnswerError(
                f"The tactics {self.name} answered {answer!r} to: {question.prompt}"
                f" Return one of {', '.join(map(repr, question.options))}, or None."
            )
        return answer


@dataclass(frozen=True)
class Advised:
    """Steers by what `advise` ranks first, with so many rollouts for each turn."""

    rollouts: int = 1000

    @property
    def name(self) -> str:
        return "advise"

    def plan(self, ruleset: AnyRuleset, ref: Referee, scene: Scene) -> GameAction:
        alternatives = worth_ranking(ruleset, scene, ruleset.game.plan(ref, scene))
        if len(with_variants(alternatives)) > 1:
            rollouts = Rollouts(ruleset.game, scene, scene.actor, ref.toss(SEEDS))
            halving = Halving(rollouts, alternatives, "win", Monitor())
            halving.run(self.rollouts)
            alternatives = halving.ranking()
        action = alternatives[0].action
        assert action is not None
        return action
