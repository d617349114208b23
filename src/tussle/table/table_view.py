"""Reading a fight in play. Nothing here changes it."""

from hashlib import sha256
from itertools import chain, islice, pairwise

from tussle.core.game import Scene
from tussle.core.records import Modifier, Question, Working
from tussle.core.ruleset import AnyRuleset
from tussle.core.scenario import Scenario
from tussle.core.spelling import lookup
from tussle.table import foreseeing
from tussle.table.gm import modifiers
from tussle.table.history import Control, Draft, History, Rewind, Step, TableSettings
from tussle.table.position import FightPosition


class TableView:
    """The reading half of a Table."""

    ruleset: AnyRuleset
    _history: History
    _position: FightPosition

    @property
    def scenario(self) -> Scenario:
        return self._position.scenario

    @property
    def title(self) -> str:
        return self._history.settings.title or self.scenario.name

    @property
    def first_scenario(self) -> Scenario:
        """The scenario before the GM's edits."""
        return self._history.made[0].scenario

    @property
    def identity(self) -> str:
        """An id for this fight, which stays the same when it is renamed, copied or undone.

        It is made from the seed that was drawn when the fight began, which every format stores.
        """
        records = self._history.records
        seed = next((each.seed for each in records if isinstance(each, TableSettings)), 0)
        return sha256(repr((seed, self.first_scenario.names)).encode()).hexdigest()[:16]

    def last_seen(self, name: str) -> tuple[Scenario, Scene]:
        """The scenario and the scene just before a fighter was removed from the fight."""
        last = next(each for each in self._history.made[::-1] if name in each.scenario.names)
        return last.scenario, self.ruleset.restore(last.scenario, last.state)

    @property
    def scene(self) -> Scene:
        """The fight now; during an action, as it was when the action began."""
        return self._position.scene

    @property
    def began(self) -> Scene:
        """A copy of `scene` in which the unfinished step's answers can be played again."""
        return self._position.scene_for(self._position.draft or Draft())

    @property
    def so_far(self) -> Scene:
        """The fight with what the unfinished step has done so far. Never play on it."""
        return self._position.so_far

    @property
    def recorded(self) -> Scene:
        """`scene`, except that an unplayed scenario is as written, before any upkeep."""
        return self._position.recorded

    @property
    def question(self) -> Question | None:
        """The roll or decision asked for. None if an action is wanted, or the fight is over."""
        return self._position.question

    @property
    def unfinished(self) -> Step | None:
        """The step that `question` belongs to, with its events so far."""
        return self._position.unfinished()

    @property
    def waiting(self) -> tuple[Modifier, ...]:
        """The GM's modifiers for single rolls that have yet to come."""
        draft = self._position.draft
        unrolled = modifiers.split_unrolled(draft.answers)[1] if draft else ()
        return modifiers.one_roll(unrolled) + self._position.waiting

    @property
    def modifiers(self) -> tuple[Modifier, ...]:
        """The modifiers that the GM can lift: the scene's, then those for single rolls."""
        return self.scene.modifiers + self.waiting

    @property
    def step_count(self) -> int:
        return self._position.count

    @property
    def can_undo(self) -> bool:
        return self._history.can_take(Rewind("undo"))

    @property
    def can_redo(self) -> bool:
        return self._history.can_take(Rewind("redo"))

    @property
    def awaited(self) -> str | None:
        """Who must answer or act next: a fighter, or the GM for the dice of a command."""
        if self.question is not None:
            return self.question.who
        return None if self.scene.ending else self._position.actor

    @property
    def paused(self) -> bool:
        """The table could go on by itself but has stopped, as after an undo. `auto` goes on."""
        return self.awaited is not None and self.control(self.awaited).covers(self.question)

    @property
    def arrivals(self) -> dict[str, int]:
        """For each fighter, the count of steps once he was brought in: 0 if he began the fight."""
        arrived = dict.fromkeys(self.first_scenario.names, 0)
        for before, after in pairwise(self._history.made):
            if after.stored is not before.stored:
                present = after.scenario.names
                arrived = {name: arrived.get(name, after.steps) for name in present}
        return arrived

    def rolls_ahead(self) -> dict[str, Working]:
        """At a decision: the roll that each answer would lead to, where the answer changes it."""
        return foreseeing.rolls_ahead(self._position)

    def log(self, last: int | None = None, *, before: int | None = None) -> list[Step]:
        """The finished steps, oldest first; or the `last` so many, `before` the one of that number.

        They are numbered from 0, and some are `silent`.
        """
        newest = chain(reversed(self._position.steps), self._history.steps_backwards())
        later = 0 if before is None else max(0, self.step_count - before)
        return list(islice(newest, later, None if last is None else later + last))[::-1]

    def fighter(self, name: str) -> int:
        return self.scene.names.index(self.name_of(name))

    def name_of(self, typed: str) -> str:
        """A fighter's name as the fight spells it."""
        return lookup(typed, self.scene.names, "fighter")

    def named(self, name: str) -> list[str]:
        """The fighter of that name, or else everyone on the side of that name."""
        names, sides = self.scene.names, self.scene.sides
        found = lookup(name, dict.fromkeys([*names, *sides]), "fighter or side")
        if found in names:
            return [found]
        return [each for each, side in zip(names, sides, strict=True) if side == found]

    def control(self, name: str) -> Control:
        return self._history.settings.control(name)
