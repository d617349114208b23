"""Weighing actions. One is worth roughly what it adds to the chance of a win."""

from typing import Final, final

from tussle.close_combat.engine.mechanics.rolls import THREE_DICE, made
from tussle.close_combat.engine.state.action import Action
from tussle.close_combat.engine.state.melee import Melee
from tussle.close_combat.engine.verbs import is_legal

_SPAN: Final = 16  # no margin of three dice against three is wider


def _chance_of(totals: list[int]) -> float:
    chance = 0.0
    for total in totals:
        chance += THREE_DICE.chances()[total - 3]
    return chance


def _quick_win(edge: int) -> float:
    chance = 0.0
    for mine in range(3, 19):
        chance += _chance_of([mine]) * _chance_of(list(range(max(3, mine - edge + 1), 19)))
    return chance


_SUCCESS: Final = [_chance_of([t for t in range(3, 19) if made(t, score)]) for score in range(19)]
_WINS: Final = [_quick_win(edge) for edge in range(-_SPAN, _SPAN + 1)]


def success(score: int) -> float:
    return _SUCCESS[min(max(score, 0), 18)]


def wins(edge: int) -> float:
    """The chance of winning a Quick Contest with a score this much higher than the foe's."""
    return _WINS[min(max(edge, -_SPAN), _SPAN) + _SPAN]


@final
class Pick:
    """The best legal action so far."""

    def __init__(self, melee: Melee) -> None:
        self._melee: Final = melee
        self.action: Action | None = None
        self.worth = 0.0

    def offer(self, action: Action, worth: float) -> None:
        if worth > self.worth and is_legal(self._melee, action):
            self.action = action
            self.worth = worth
