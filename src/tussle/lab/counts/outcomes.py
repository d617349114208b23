"""Judging one side's outcomes in practice fights."""

from collections.abc import Sequence
from math import sqrt

Outcome = tuple[int, int]  # the winning side, and the percentage of all harm that our side dealt

# A win is worth more than any share of the harm. Harm ranks plans while their wins are still few.
WIN = 300


def merit(outcomes: Sequence[Outcome], side: int) -> int:
    return sum(WIN * (winner == side) + harm for winner, harm in outcomes)


def gain_of(ours: Sequence[Outcome], theirs: Sequence[Outcome], side: int) -> tuple[float, float]:
    """How far the win rate is up on the same dice, and the standard error of that."""
    pairs = zip(ours, theirs, strict=True)
    changes = [(one == side) - (other == side) for (one, _), (other, _) in pairs]
    return sum(changes) / len(changes), sqrt(sum(map(abs, changes))) / len(changes)


def is_clearly_better(
    ours: Sequence[Outcome], theirs: Sequence[Outcome], side: int, errors: float, least: float
) -> bool:
    """Whether, on the same dice, the win rate is up by `least` and by so many standard errors."""
    gain, error = gain_of(ours, theirs, side)
    return gain > errors * error and gain >= least
