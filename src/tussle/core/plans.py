"""A fighter's plan in play: what he does, and how he decides, in place of his usual tactics.

A ruleset describes a fighter's circumstances as one whole number, with a bit for each that holds.
"""

from typing import Any, Final, final

from tussle.core.referee import Decision


@final
class Lesson:
    """A way of fighting that a side may learn in practice. Each has a bit in `Scene.lessons`."""

    def __init__(self, bit: int, words: str, opposite: int) -> None:
        self.bit: Final = bit
        self.words: Final = words  # they follow "learned to"
        self.opposite = opposite  # the bits of the lessons that cannot be held with it

    def toggled_in(self, lessons: int) -> int:
        """Add this lesson to those given, or take it out if it is there already."""
        return (lessons ^ self.bit) & ~self.opposite


@final
class Proviso:
    """When a line applies: of the bits in `asked`, exactly those in `wanted` must be set."""

    def __init__(self, asked: int = 0, wanted: int = 0) -> None:
        self.asked: Final = asked
        self.wanted: Final = wanted

    def holds(self, circumstances: int) -> bool:
        return circumstances & self.asked == self.wanted


@final
class PlannedAction:
    """An action to take whenever it is legal. The ruleset picks its target, if it names none."""

    def __init__(self, action: Any, proviso: Proviso) -> None:
        self.action: Final = action
        self.proviso: Final = proviso


@final
class PlannedAnswer:
    """An option to take whenever the decision with this key offers it."""

    def __init__(self, key: str, option: str, proviso: Proviso) -> None:
        self.key: Final = key
        self.option: Final = option
        self.proviso: Final = proviso


class Plan:
    """The first line that applies is followed. If none does, the fighter does as usual."""

    def __init__(self, actions: list[PlannedAction], answers: list[PlannedAnswer]) -> None:
        self.actions: Final = actions
        self.answers: Final = answers
        self._actions_in: Final[dict[int, list[Any]]] = {}

    def actions_in(self, circumstances: int) -> list[Any]:
        """The actions to try on this turn, in order."""
        found = self._actions_in.get(circumstances)
        if found is None:
            found = [line.action for line in self.actions if line.proviso.holds(circumstances)]
            self._actions_in[circumstances] = found
        return found

    def answer(
        self, circumstances: int, decision: Decision, options: tuple[str, ...], usual: str | None
    ) -> str | None:
        """The option that the plan takes, or else the `usual` one."""
        for line in self.answers:
            if line.key == decision.key and line.option in options:
                if line.proviso.holds(circumstances):
                    return line.option
        return usual


NO_PLAN: Final = Plan([], [])
