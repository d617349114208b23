"""A fight in play. Each change is on the disk before it shows, and can be undone."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from tussle.core.errors import (
    FileError,
    IllegalActionError,
    InvalidAnswerError,
    TussleError,
    in_field,
)
from tussle.core.ruleset import Data
from tussle.core.scenario import Scenario
from tussle.rulesets import ruleset_named
from tussle.table.answers import Typed, read_answer
from tussle.table.gm import modifiers
from tussle.table.history import (
    History,
    Moment,
    Points,
    Record,
    Rewind,
    StoredScenario,
    TableSettings,
)
from tussle.table.position import FightPosition
from tussle.table.saving.checking import checked_position
from tussle.table.saving.file_format import Contents, DamagedError, reading_scenario
from tussle.table.saving.journal import Journal, StaleError
from tussle.table.table_view import TableView

_LONGEST_TITLE = 120


class Table(TableView):
    """A table never changes a scene that it has handed out, so other threads may read those.

    Whatever raises a TussleError has changed nothing, except that StaleError catches up with
    the file. One thread at a time may change a table.
    """

    def __init__(
        self, scenario: Scenario, seed: int | None = None, state: Data | None = None
    ) -> None:
        """A fight from the start of a scenario, or from a `state` that its ruleset dumped."""
        self.ruleset = ruleset_named(scenario.ruleset)
        self._history = History(StoredScenario.of(scenario), state)
        seed = int.from_bytes(os.urandom(6)) if seed is None else seed
        self._history.take(TableSettings(seed=seed))
        self._revision = 1
        self._changed_at = 1  # a later revision differs only by its notices
        self._journal: Journal | None = None
        self._notices: list[str] = []
        self._overruling = False
        self._position = FightPosition(self.ruleset, self._history.now)
        self._position.run_on()

    @classmethod
    def resume(cls, path: Path, after: int = -1) -> "Table":
        """Open a saved fight, and go on saving to it. Its revision is later than `after`."""
        journal = Journal(path)
        try:
            scenario = journal.read_scenario()
            with reading_scenario(path):
                table = cls(scenario)
            table._journal, table._revision = journal, after
            table.refresh()
        except FileError as error:
            raise FileError.restating(error, cure=journal.rescue().strip()) from None
        return table

    @classmethod
    def check_saved(cls, content: bytes, name: Path) -> None:
        """Raise FileError, as `resume` would, unless a file of this content would open."""
        history = Contents.read(name, content).history
        with reading_scenario(name):
            table = cls(history.made[0].scenario)
        table._position_at(history.now, name)

    def as_begun(self) -> "Table":
        """A new table, not saved, for this fight as it was before anything was played or edited."""
        table = Table(self.first_scenario, state=self._history.made[0].state)
        table._change_settings(title=self._history.settings.title)
        return table

    @property
    def first_round(self) -> int | None:
        """How many rounds had passed when this table took the fight over. None if it began here."""
        state = self._history.made[0].state
        return None if state is None or not state["turns"] else int(state["clock"])

    @property
    def revision(self) -> int:
        """A number that grows with every change, undo included."""
        return self._revision

    @property
    def path(self) -> Path | None:
        return self._journal.path if self._journal else None

    @property
    def saved_content(self) -> bytes:
        """The saved fight as this table has it, whatever has become of the file."""
        return self._journal.content if self._journal else b""

    def take_notices(self) -> list[str]:
        """Messages for the GM about repairs and lost answers. Each is returned once."""
        notices, self._notices = self._notices, []
        return notices

    # Play

    @in_field("action")
    def play(self, action: str, *, force: bool = False) -> None:
        """Begin the actor's action. The GM may `force` an illegal one.

        Once the fight is over, only what its ruleset allows in the aftermath can be played.
        """
        position = self._position.fork()
        if self.question is None and (deed := self.ruleset.read_aftermath(self.scene, action)):
            label = position.do_at_once(deed)
        else:
            self._await_action()
            label = position.begin(self.ruleset.parse(self.scene, action), force=force)
        self._move(position, label)

    def begin_points(self, points: Points) -> None:
        """Begin the GM's `damage` or `heal`, which asks for its dice as an action does."""
        step = self.unfinished
        if step is not None and step.title:
            cure = f"Finish or cancel {step.title!r} first."
            raise IllegalActionError(f"{cure} {self._state_of_play()}")
        if step is not None and modifiers.given(step.answers):
            raise IllegalActionError(self._state_of_play())
        position = self._position.fork()
        self._move(position, position.begin_points(points))

    def play_by_tactics(self) -> None:
        self._await_action()
        position = self._position.fork()
        self._move(position, position.begin_by_tactics(self._history.settings.seed))

    @in_field("answer")
    def answer(self, given: Typed | None) -> None:
        """Give a total, the faces or an option. With None, the table rolls or tactics decide."""
        if (question := self.question) is None:
            raise InvalidAnswerError(f"Nothing has been asked. {self._state_of_play()}")
        if given is None:
            given = self._position.stand_in(question, self._history.settings.seed)
        answer = read_answer(question, given)
        position = self._position.fork()
        position.reply(answer)
        self._move(position, f"{answer} ({question.prompt})")

    def auto(self) -> None:
        """Leave this one roll to the table's dice, or this decision or action to tactics."""
        if self.question is None:
            self.play_by_tactics()
        else:
            self.answer(None)

    def cancel(self) -> None:
        """Give up the unfinished action, with all its answers."""
        position = self._position.fork()
        if position.draft is None or not position.draft.action:
            raise TussleError("No action is under way, so there is none to cancel.")
        label = f"cancel {position.draft.action}"
        position.give_up()
        self._move(position, label, attended=True)

    def undo(self) -> str:
        """Take back the last move, with all that followed by itself, and return its label."""
        if not self.can_undo:
            raise TussleError("There is nothing to undo.")
        label = self._history.now.move.label
        self._rewind(Rewind("undo"), self._history.made[-2])
        return label

    def redo(self) -> str:
        if not self.can_redo:
            raise TussleError("There is nothing to redo.")
        self._rewind(Rewind("redo"), self._history.undone[-1])
        return self._history.now.move.label

    def automate(self, name: str | None = None, **what: bool) -> None:
        """Set the `dice`, `decisions` or `actions` of a fighter, a side or everyone."""
        settings = self._history.settings
        if name is None:
            fighters = {who: replace(own, **what) for who, own in settings.fighters.items()}
            everyone = replace(settings.everyone, **what)
        else:
            named = {who: replace(settings.control(who), **what) for who in self.named(name)}
            fighters, everyone = settings.fighters | named, settings.everyone
        self._change_settings(everyone=everyone, fighters=fighters)
        position = self._position.fork()
        position.run_on(self._history.settings)
        if (position.count, position.draft) != (self._position.count, self._position.draft):
            self._commit(position.close_move("what the table played by itself"), position)

    def reseed(self, seed: int) -> None:
        self._change_settings(seed=seed)

    def rename(self, title: str) -> None:
        """Give the fight another title. Undo leaves it alone."""
        title = " ".join(title.split())
        if not (0 < len(title) <= _LONGEST_TITLE and title.isprintable()):
            raise TussleError(f"Give a title of 1 to {_LONGEST_TITLE} printable characters.")
        self._change_settings(title=title)

    @contextmanager
    def overruling(self, label: str, *, may_undo_wounds: bool = False) -> Iterator[FightPosition]:
        """Whatever is done to the position becomes one move, with any commands given inside.

        It is refused if it would wind back an action that has already hurt somebody.
        """
        if self._overruling:
            yield self._position
            return
        before, attended = self._position, self.paused
        position = before.fork()
        position.release_modifiers()
        self._position, self._overruling = position, True
        try:
            yield position
        finally:
            self._position, self._overruling = before, False
        position.refit()
        dealt, dealt_now = before.wounds_so_far(), position.wounds_so_far()
        if dealt and position.set_aside and not may_undo_wounds:
            raise IllegalActionError(
                f"That would undo what the action under way has done to {', '.join(dealt)}."
                f" Finish it, or cancel it, first. {self._state_of_play()}"
            )
        self._move(position, label, attended=attended)
        self._notices += self._set_aside()
        self._notices += [
            f"That change applies from before the action, so {name} takes {now}, not {points}."
            for name, points in dealt.items()
            if (now := dealt_now.get(name, 0)) != points
        ]

    # The file

    def save(self, path: Path, *, overwrite: bool = False) -> None:
        """Write the whole fight to a file, and go on saving there.

        If the file holds this fight with later moves, the table catches up with them instead.
        """
        journal, records = Journal(path), len(self._history.records)
        self._notices += journal.create(self._history, overwrite=overwrite)
        self._read(journal)
        self._journal = journal
        if len(self._history.records) > records:
            self._notices.append(f"{path} was played on meanwhile, and the fight has caught up.")

    def detach(self) -> None:
        """Stop saving."""
        self._journal = None

    def refresh(self) -> bool:
        """Catch up with whatever else has changed the file, and say whether the fight changed."""
        return self._journal is not None and self._read(self._journal)

    def expect(self, revision: int) -> None:
        """Raise StaleError unless the fight is still as it was at that revision."""
        self.refresh()
        if not self._changed_at <= revision <= self._revision:
            raise StaleError

    def _read(self, journal: Journal) -> bool:
        try:
            if (contents := journal.news()) is None:
                return False
            position = self._position_at(contents.history.now, self.path)
        except DamagedError as damage:
            self._notices += journal.hold(damage)
            self._revision += 1
            return False
        notices = journal.accept(contents)
        self._history, self._position = contents.history, position
        self._revision = self._changed_at = max(self._revision + 1, len(self._history.records))
        self._notices += [*self._set_aside(), *notices]
        return True

    def _await_action(self) -> None:
        if self.question is not None or self.scene.ending:
            raise IllegalActionError(self._state_of_play())

    def _state_of_play(self) -> str:
        if self.question is not None:
            return f"A question comes first. {self.question.prompt}"
        if self.scene.ending:
            return f"The fight is over ({self.scene.ending})."
        return f"{self._position.actor} is to pick an action."

    def _move(self, position: FightPosition, label: str, *, attended: bool = False) -> None:
        position.run_on(None if attended else self._history.settings)
        self._commit(position.close_move(label), position)

    def _change_settings(self, **changes: Any) -> None:
        if (settings := replace(self._history.settings, **changes)) != self._history.settings:
            self._commit(settings, self._position)

    def _rewind(self, record: Rewind, moment: Moment) -> None:
        self._commit(record, self._position_at(moment, self.path))
        self._notices += self._set_aside()

    def _commit(self, record: Record, position: FightPosition) -> None:
        if self._journal is not None:
            self.expect(self._revision)
            try:
                self._notices += self._journal.append(record)
            except StaleError:
                self.refresh()
                raise
        self._history.take(record)
        self._position = position
        self._revision = self._changed_at = self._revision + 1

    def _position_at(self, moment: Moment, path: Path | None) -> FightPosition:
        try:
            return checked_position(self.ruleset, moment)
        except Exception as error:
            why = f" ({error})" if isinstance(error, TussleError) else ""
            how = f"the state after step {moment.steps} is impossible{why}"
            raise DamagedError(path, how) from error

    def _set_aside(self) -> Iterator[str]:
        """A notice of what the last change took from the unfinished step, if anything."""
        if (lost := self._position.set_aside) is None:
            return
        told = f"The unfinished {repr(lost.action) if lost.action else 'turn'} was wound back"
        if lost.answers:
            answers = "; ".join(map(str, lost.answers))
            told += f". These answers no longer fit, and are kept in the log: {answers}"
        else:
            told += ", since it can no longer be played"
        asked = f"Now asked: {self.question.prompt}" if self.question else self._state_of_play()
        yield f"{told}. {asked}"
