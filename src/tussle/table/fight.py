"""The fight as Python programs see it."""

import operator
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import Any

from tussle.core.odds import Odds, states
from tussle.core.records import Question
from tussle.table import menu, narration
from tussle.table.answers import Typed, as_text
from tussle.table.gm import damage_and_healing
from tussle.table.gm.command_words import overrule
from tussle.table.gm.modifiers import with_modifiers
from tussle.table.opening import open_table
from tussle.table.table import Table


def load(
    source: str | PathLike[str],
    *,
    rulings: Mapping[str, object] | None = None,
    seed: int | None = None,
) -> "Fight":
    """The fight in a scenario, a saved fight or a bundled example. The file is only read."""
    fight = Fight(open_table(source if isinstance(source, str) else Path(source), rulings))
    with fight._with_warnings() as table:
        if seed is not None:
            table.reseed(operator.index(seed))
    return fight


class Fight:
    """A fight in play; `tussle.load` makes one. A call that raises has changed nothing."""

    def __init__(self, table: Table) -> None:
        self._table = table

    def __repr__(self) -> str:
        state = "over" if self.over else f"{self.turn}'s turn"
        return f"<Fight {self._table.title!r}, {state}>"

    @property
    def turn(self) -> str | None:
        """Whose turn it is."""
        scene = self._table.scene
        return None if scene.ending else scene.names[scene.actor]

    @property
    def question(self) -> Question | None:
        """The roll or the decision that play has stopped at."""
        return self._table.question

    @property
    def fighters(self) -> dict[str, dict[str, Any]]:
        """Each fighter's state. An action changes it only when it has been resolved."""
        return states(self._table.ruleset, self._table.scene)

    @property
    def over(self) -> bool:
        return bool(self._table.scene.ending)

    @property
    def winner(self) -> str | None:
        """The side that has won, if one has."""
        return self._table.scene.winner

    @property
    def log(self) -> list[str]:
        """The story so far, line by line."""
        return narration.lines(self._table)

    def actions(self) -> list[str]:
        """What is legal now: nothing while a question is open."""
        if self.question:
            return []
        ruleset, scene = self._table.ruleset, with_modifiers(self._table.scene, self._table.waiting)
        legal = [ruleset.listing(scene, each).text for each in ruleset.legal(scene)]
        return legal + [each.text for each in ruleset.aftermath(scene)]

    def odds(
        self, action: str, *, actor: str | None = None, choose: Mapping[str, Typed] | None = None
    ) -> Odds:
        """Every outcome of an action. `choose` fixes decisions that tactics would make."""
        answers = {key: as_text(answer) for key, answer in (choose or {}).items()}
        return menu.odds_of(self._table, action, actor, answers)[0]

    def play(self, action: str | None = None) -> None:
        """Begin an action, or the one that tactics pick, and stop at the first `question`."""
        with self._with_warnings() as table:
            if action is None:
                table.play_by_tactics()
            elif damage_and_healing.is_spelled_by(action):
                overrule(table, action)
            else:
                table.play(action)

    def answer(self, answer: Typed | None = None) -> None:
        """Give a total, the faces or an option. With none, the table rolls or tactics decide."""
        with self._with_warnings() as table:
            table.answer(answer)

    def overrule(self, order: str) -> None:
        """A GM's command, as typed at the terminal: `set Wes hp 3`, `damage Wes 2d cut`."""
        with self._with_warnings() as table:
            overrule(table, order)

    def undo(self) -> None:
        """Take back the last action, answer or command."""
        with self._with_warnings() as table:
            table.undo()

    def redo(self) -> None:
        with self._with_warnings() as table:
            table.redo()

    def save(self, path: str | PathLike[str], *, overwrite: bool = False) -> None:
        """Write the fight to a file, and from now on each answer as it is given."""
        with self._with_warnings() as table:
            table.save(Path(path), overwrite=overwrite)

    @contextmanager
    def _with_warnings(self) -> Iterator[Table]:
        """The table, whose notices reach the calling program as warnings."""
        try:
            yield self._table
        finally:
            for notice in self._table.take_notices():
                warnings.warn(notice, stacklevel=4)


def table_of(fight: Fight) -> Table:
    """The table behind a fight, for the rest of the package."""
    return fight._table
