"""A ruleset's handling of damage and healing from outside its rules, such as a trap."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Generic

from tussle.core.game import S
from tussle.core.referee import Referee

RULE = "gm-damage"  # the topic that explains it, in every ruleset

# Does some points of damage. It takes the referee, the scene, the fighter and the points.
Effect = Callable[[Referee, S, int, int], None]


class GmDamage(ABC, Generic[S]):
    @abstractmethod
    def choices(self, scene: S) -> Mapping[str, Sequence[str]]:
        """Each particular of damage, such as its type, and values for a form, the usual first."""

    @abstractmethod
    def refusal(self, scene: S, fighter: int) -> str | None:
        """Why a fighter can be neither hurt nor healed, or None if he can be."""

    @abstractmethod
    def read(self, words: str) -> dict[str, str]:
        """The particulars in the words that were typed after an amount of damage."""

    @abstractmethod
    def effect(self, scene: S, how: Mapping[str, str]) -> tuple[str, Effect[S]]:
        """These particulars in words for the log, and their effect. Raises TussleError."""

    @abstractmethod
    def heal(self, ref: Referee, scene: S, fighter: int, points: int) -> None: ...

    @abstractmethod
    def settle(self, ref: Referee, before: S, scene: S) -> None:
        """After all the damage, judge whether the fight is over and the actor can still act."""
