"""Finding the best of many ways to fight, by heats that fewer and fewer of them go on from."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from tussle.lab.counts.outcomes import Outcome, merit

T = TypeVar("T")


class Race(Generic[T]):
    """`fight` gives each entrant's outcomes in so many fights, all on the same fresh dice."""

    def __init__(self, side: int, fight: Callable[[Sequence[T], int], list[list[Outcome]]]) -> None:
        self.outcomes: dict[T, list[Outcome]] = defaultdict(list)  # in all of an entrant's heats
        self._side = side
        self._fight = fight

    def heat(self, field: Sequence[T], fights: int) -> list[T]:
        """The field after so many more fights each, with the best so far first."""
        for entrant, outcomes in zip(field, self._fight(field, fights), strict=True):
            self.outcomes[entrant] += outcomes
        return sorted(field, key=lambda each: merit(self.outcomes[each], self._side), reverse=True)
