"""Plans in words: what a ruleset lets a plan say, and how the lines of one are read.

A line is an action, such as "takedown", or a decision and its answer, such as "retreat: no".
Either may end with a proviso, such as "if the foe is down and not in close combat".
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Generic, NamedTuple

from tussle.core.errors import Place, TussleError, at_place
from tussle.core.game import A, S
from tussle.core.plans import NO_PLAN, Plan, PlannedAction, PlannedAnswer, Proviso
from tussle.core.scenario import Entry
from tussle.core.spelling import fold, lookup, meaning_of

_PROVISO = re.compile(r",?\s(?:if|when)\s", re.IGNORECASE)
_CURE = "Correct this line of the plan, or take it out."


class PlanCircumstance(NamedTuple):
    """Something that a plan may depend on: its bit, and the words for it and for its opposite."""

    bit: int
    holds: str
    fails: str


class Planning(ABC, Generic[S, A]):
    """What a plan may say in one ruleset."""

    circumstances: tuple[PlanCircumstance, ...]
    answers: Mapping[str, tuple[str, ...]]  # each decision that a plan may settle, and its options

    @abstractmethod
    def words(self, scene: S, action: A) -> str | None:
        """The actor's action as a line of a plan, or None if plans should not use it."""

    @abstractmethod
    def action(self, scene: S, fighter: int, text: str) -> A:
        """The action that a line of a plan names. Raises TussleError."""

    @abstractmethod
    def fighters_in(self, action: A) -> Iterable[int]:
        """The fighters that an action names, as its targets or its helpers."""

    @cached_property
    def provisos(self) -> dict[str, Proviso]:
        """Each circumstance and each opposite, by its words."""
        found: dict[str, Proviso] = {}
        for bit, holds, fails in self.circumstances:
            found |= {holds: Proviso(bit, bit), fails: Proviso(bit, 0)}
        return found

    def line(self, scene: S, fighter: int, text: str) -> PlannedAction | PlannedAnswer:
        """Read one line of a fighter's plan. Raises TussleError."""
        deed, *when = _PROVISO.split(text.rstrip(". "), maxsplit=1)
        proviso = self._proviso(fold(when[0]).split(" and ") if when else [])
        asked, colon, answer = deed.partition(":")
        if not colon or any(":" in name and fold(name) in fold(deed) for name in scene.names):
            return PlannedAction(self.action(scene, fighter, deed), proviso)
        key = lookup(asked, self.answers, "decision")
        return PlannedAnswer(key, lookup(answer, self.answers[key], f"answer to {key}"), proviso)

    def whom(self, scene: S, name: str, text: str) -> set[str] | None:
        """The fighters that a line of this fighter's plan names, or None if it cannot be read."""
        try:
            line = self.line(scene, scene.names.index(name), text)
        except TussleError:
            return None
        named = self.fighters_in(line.action) if isinstance(line, PlannedAction) else ()
        return {scene.names[fighter] for fighter in named}

    def give_plans(self, scene: S, called: Iterable[tuple[str, Entry, Place]]) -> None:
        """Give each fighter of a fresh scene the plan in his entry. Raises ScenarioError."""
        plans = []
        for fighter, (_, entry, place) in enumerate(called):
            lines = []
            for at, text in enumerate(entry.plan):
                with at_place((*place, "plan", at), _CURE):
                    lines.append(self.line(scene, fighter, text))
            plans.append(plan_of(lines))
        if any(plan is not NO_PLAN for plan in plans):
            scene.plans = tuple(plans)

    def _proviso(self, parts: Sequence[str]) -> Proviso:
        asked = wanted = 0
        for part in parts:
            proviso = meaning_of(part, self.provisos, "circumstance")
            if proviso.asked & asked:
                raise TussleError(f"The line tests {part!r} twice.")
            asked, wanted = asked | proviso.asked, wanted | proviso.wanted
        return Proviso(asked, wanted)


def plan_of(lines: Sequence[PlannedAction | PlannedAnswer]) -> Plan:
    if not lines:
        return NO_PLAN
    actions = [line for line in lines if isinstance(line, PlannedAction)]
    return Plan(actions, [line for line in lines if isinstance(line, PlannedAnswer)])
