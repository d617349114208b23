"""A fight in play. Each change is on the disk before it shows, and can be undone."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path

from tussle.core.errors import IllegalActionError, InvalidAnswerError, TussleError
from tussle.core.game import Scene
from tussle.core.records import Modifier, Question
from tussle.core.ruleset import AnyRuleset, Data
from tussle.core.spelling import lookup
from tussle.rulesets import ruleset_named
from tussle.table.answers import Typed, read_answer
from tussle.table.checking import checked_position
from tussle.table.history import Control, History, Moment, Record, Rewind, Settings, Step
from tussle.table.journal import Journal, StaleError, damaged
from tussle.table.position import Position


class Table:
    """The scenes that it hands out never change, so others may read them while play goes on.

    Whatever raises a TussleError has changed nothing, except that StaleError catches up with
    the file. One thread at a time may change a table.
    """

    def __init__(self, scenario: Data, seed: int | None = None) -> None:
        self.ruleset: AnyRuleset = ruleset_named(str(scenario.get("ruleset")))
        self._history = History(scenario, 0)
        self._history.take(Settings(seed=int.from_bytes(os.urandom(6)) if seed is None else seed))
        self._journal: Journal | None = None
        self._notices: list[str] = []
        self._position = Position(self.ruleset, self._history.now)
        self._position.run_on()

    @classmethod
    def resume(cls, path: Path) -> "Table":
        """Open a saved fight, and go on saving to it."""
        journal = Journal(path)
        scenario = journal.read_scenario()
        try:
            table = cls(scenario)
        except TussleError as error:
            raise damaged(path, f"its scenario is wrong ({error})") from None
        table._history = History(scenario, 0)
        table._journal = journal
        table.refresh()
        if journal.torn:
            table._notices.append(
                f"The last record of {path} was cut short. The fight resumes from just before it."
            )
        return table

    # What there is to see

    @property
    def scenario(self) -> Data:
        return self._position.scenario

    @property
    def title(self) -> str:
        return str(self.scenario.get("name", "Untitled fight"))

    @property
    def scene(self) -> Scene:
        """The fight now; during an action, as it was when the action began."""
        return self._position.scene

    @property
    def recorded(self) -> Scene:
        """The same, except that an unplayed scenario is as written, before any upkeep."""
        return self._position.recorded

    @property
    def question(self) -> Question | None:
        """None when the actor is to pick an action, or the fight is over."""
        return self._position.question

    @property
    def unfinished(self) -> Step | None:
        """The step that `question` belongs to, with its events so far."""
        return self._position.unfinished()

    @property
    def waiting(self) -> tuple[Modifier, ...]:
        """The GM's modifiers for single rolls that have yet to come."""
        return self._position.waiting

    @property
    def revision(self) -> int:
        """A number that grows with every change, undo included."""
        return len(self._history.records)

    @property
    def path(self) -> Path | None:
        return self._journal.path if self._journal else None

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
        """The fighter who must answer or act next."""
        if self.question is not None:
            return self.question.who
        return None if self.scene.ending else self._position.actor

    @property
    def paused(self) -> bool:
        """The table could go on by itself but has stopped, as after an undo. `auto` goes on."""
        return self.awaited is not None and self.control(self.awaited).covers(self.question)

    def log(self, last: int | None = None) -> list[Step]:
        """The finished steps, or the last so many, oldest first. Some are `silent`."""
        newest = chain(reversed(self._position.steps), self._history.steps_backwards())
        return list(islice(newest, last))[::-1]

    def fighter(self, name: str) -> int:
        return self.scene.names.index(lookup(name, self.scene.names, "fighter"))

    def control(self, name: str) -> Control:
        return self._history.settings.control(name)

    def take_notices(self) -> list[str]:
        """What the table has had to put right by itself, each told once."""
        notices, self._notices = self._notices, []
        return notices

    # Play

    def play(self, action: str, *, force: bool = False) -> None:
        """Begin the actor's action. The GM may `force` an illegal one."""
        self._await_action()
        position = self._position.fork()
        label = position.begin(self.ruleset.parse(self.scene, action), force=force)
        self._move(position, label)

    def play_by_tactics(self) -> None:
        self._await_action()
        position = self._position.fork()
        self._move(position, position.begin(position.plan(self._history.settings.seed)))

    def answer(self, given: Typed) -> None:
        """Answer the question: with a total, the faces, or an option."""
        question = self._await_answer()
        answer = read_answer(question, given)
        position = self._position.fork()
        position.reply(answer)
        self._move(position, f"{answer} ({question.prompt})")

    def answer_for_him(self) -> None:
        self.answer(self._position.stand_in(self._await_answer(), self._history.settings.seed))

    def auto(self) -> None:
        """Leave this one roll to the table's dice, or this decision or action to tactics."""
        if self.question is None:
            self.play_by_tactics()
        else:
            self.answer_for_him()

    def cancel(self) -> None:
        """Give up the unfinished action, with all its answers."""
        position = self._position.fork()
        if position.draft is None or not position.draft.action:
            raise TussleError("No action is under way, so there is none to cancel.")
        label, position.draft = f"cancel {position.draft.action}", None
        self._move(position, label, attended=True)

    def undo(self) -> str:
        """Take back the last thing that a person did, with all that followed, and name it."""
        if not self.can_undo:
            raise TussleError("There is nothing to undo.")
        label = self._history.now.move.label
        self._commit(Rewind("undo"), self._position_at(self._history.made[-2]))
        return label

    def redo(self) -> str:
        if not self.can_redo:
            raise TussleError("There is nothing to redo.")
        self._commit(Rewind("redo"), self._position_at(self._history.undone[-1]))
        return self._history.now.move.label

    def automate(self, name: str | None = None, **what: bool) -> None:
        """Set the `dice`, `decisions` or `actions` of a fighter's Control, or of everyone's."""
        settings = self._history.settings
        if name is None:
            fighters = {who: replace(own, **what) for who, own in settings.fighters.items()}
            everyone = replace(settings.everyone, **what)
        else:
            name = self.scene.names[self.fighter(name)]
            fighters = settings.fighters | {name: replace(settings.control(name), **what)}
            everyone = settings.everyone
        self._settle(replace(settings, everyone=everyone, fighters=fighters))
        position = self._position.fork()
        position.run_on(self._history.settings)
        if (position.count, position.draft) != (self._position.count, self._position.draft):
            self._commit(position.close_move("what the table played by itself"), position)

    def reseed(self, seed: int) -> None:
        self._settle(replace(self._history.settings, seed=seed))

    @contextmanager
    def overruling(self, label: str) -> Iterator[Position]:
        """For the GM's overrides: what is done to the position becomes one move."""
        position = self._position.fork()
        yield position
        whole = position.refit()
        self._move(position, label, attended=self.paused)
        if not whole:
            self._notices.append("The unfinished action no longer fitted, and was wound back.")

    # The file

    def save(self, path: Path, *, overwrite: bool = False) -> None:
        """Write the whole fight to a new file, and go on saving there."""
        journal = Journal(path)
        start = self._history.made[0].scenario
        journal.create(start, self._history.records, overwrite=overwrite)
        self._journal = journal

    def detach(self) -> None:
        """Stop saving."""
        self._journal = None

    def refresh(self) -> bool:
        """Catch up with another writer, and say whether there was anything new."""
        records = self._journal.read_on() if self._journal else []
        for record in records:
            if not self._history.can_take(record):
                raise damaged(self.path, f"line {self.revision + 2} has nothing to {record.record}")
            self._history.take(record)
        if records:
            self._position = self._position_at(self._history.now)
        return bool(records)

    def expect(self, revision: int) -> None:
        """Raise StaleError unless the fight is still as it was at that revision."""
        self.refresh()
        if revision != self.revision:
            raise StaleError

    def _await_action(self) -> None:
        if self.question is not None or self.scene.ending:
            raise IllegalActionError(self._state_of_play())

    def _await_answer(self) -> Question:
        if self.question is None:
            raise InvalidAnswerError(f"Nothing has been asked. {self._state_of_play()}")
        return self.question

    def _state_of_play(self) -> str:
        if self.question is not None:
            return f"A question comes first. {self.question.prompt}"
        if self.scene.ending:
            return f"The fight is over ({self.scene.ending})."
        return f"{self._position.actor} is to pick an action."

    def _move(self, position: Position, label: str, *, attended: bool = False) -> None:
        position.run_on(None if attended else self._history.settings)
        self._commit(position.close_move(label), position)

    def _settle(self, settings: Settings) -> None:
        if settings != self._history.settings:
            self._commit(settings, self._position)

    def _commit(self, record: Record, position: Position) -> None:
        if self._journal is not None:
            try:
                self._journal.append(record)
            except StaleError:
                self.refresh()
                raise
        self._history.take(record)
        self._position = position

    def _position_at(self, moment: Moment) -> Position:
        try:
            position, whole = checked_position(self.ruleset, moment)
        except Exception as error:
            why = f" ({error})" if isinstance(error, TussleError) else ""
            how = f"the state after step {moment.steps} is impossible{why}"
            raise damaged(self.path, how) from error
        if not whole:
            self._notices.append(
                "Some answers to the unfinished action no longer fit the rules, and were set aside."
                " All that came before it stands."
            )
        return position
