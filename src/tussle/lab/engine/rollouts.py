"""Trying one option many times, each time fighting on to the end by tactics."""

from typing import Any, final

from tussle.core.asking import TableReferee
from tussle.core.game import Action, Game, Scene
from tussle.core.records import Answer
from tussle.core.referee import Referee
from tussle.core.seeded import SeededReferee


@final
class Alternative:
    """An option: the next step's action (None for upkeep), and the answers that it starts with.

    Rollout i of every alternative has the same dice, and bit i of `won` says how it went.
    """

    def __init__(self, text: str, action: Action | None, answers: list[Answer]) -> None:
        self.text = text
        self.action = action
        self.answers = answers
        self.variants: list[Alternative] = []
        self.rollouts = 0
        self.won = 0

    def wins_in(self, rollouts: int) -> int:
        return (self.won & ((1 << rollouts) - 1)).bit_count()

    def rate(self) -> float:
        return self.won.bit_count() / self.rollouts if self.rollouts else 0.0


@final
class Rollouts:
    """Plays alternatives out from one scene, for one side."""

    def __init__(self, game: Game[Any, Any], start: Scene, side: str, seed: int) -> None:
        self._game: Game[Scene, Action] = game
        self._start = start
        self._side = side
        self._dice = SeededReferee(seed)
        self._dice.modifiers = start.modifiers

    def extend(self, alternative: Alternative, more: int) -> None:
        won = 0
        for at in range(more):
            self._dice.start(alternative.rollouts + at)
            if self._wins(alternative):
                won |= 1 << at
        alternative.won |= won << alternative.rollouts
        alternative.rollouts += more

    def _wins(self, alternative: Alternative) -> bool:
        game, dice, scene = self._game, self._dice, self._start.copy()
        ref: Referee = dice
        if alternative.answers:
            ref = TableReferee(alternative.answers, dice)
            ref.modifiers = scene.modifiers
        if alternative.action is None:
            game.upkeep(ref, scene)
        else:
            game.perform(ref, scene, alternative.action)
        while not scene.ending:
            game.step(dice, scene)
        return scene.winner == self._side
