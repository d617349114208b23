"""One open fight, shared by everyone who is looking at it."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from threading import Lock
from typing import Final

from tussle.core.errors import TussleError
from tussle.core.game import Scene
from tussle.core.narrator import passages
from tussle.core.records import ChoiceQuestion, Chose, Modifier, Told
from tussle.table import narration
from tussle.table.gm.modifiers import with_modifiers
from tussle.table.history import Step
from tussle.table.saving.journal import ReplacedError
from tussle.table.table import Table
from tussle.web.tokens import Seat

RECENT_STEPS = 40
EARLIER_STEPS = 400  # in each page of the log after the first
_SEARCH_DEPTHS = (12, 60, EARLIER_STEPS)  # in steps, for the start of a line of the log
WAIT_SECONDS = 5.0  # for another change to finish


class BusyError(TussleError):
    """The fight is being changed. Requests do not queue, since that could use up every thread."""

    usual_message = "The table is still working on the last move. Try again in a moment."


@dataclass(frozen=True)
class LogPage:
    """The steps that have something to tell, by their numbers, from number `start` on."""

    start: int
    steps: dict[int, Step]


class FightCopy:
    """A fight at one revision. It never changes, so any thread may read it."""

    may_retract = ""  # the fighter whose seat may take back the last move

    def __init__(self, id: str, table: Table, recent: LogPage, notices: list[str]) -> None:
        self.id: Final = id
        self.recent: Final = recent
        self.notices: Final = notices
        self.title: Final = table.title
        self.revision: Final = table.revision
        self.ruleset: Final = table.ruleset
        self.scenario: Final = table.scenario
        self.scene: Final = table.scene  # during an action, as it was when the action began
        self.so_far: Final = table.so_far
        self.arrivals: Final = table.arrivals
        self.awaited: Final = table.awaited or ""  # empty once the fight is over
        self.paused: Final = table.paused
        self.question: Final = table.question
        self.rolls_ahead: Final = table.rolls_ahead()  # by the answer to `question`
        self.unfinished: Final = table.unfinished
        self.modifiers: Final = table.modifiers
        self.controls: Final = {name: table.control(name) for name in table.scene.names}
        self.first_round: Final = table.first_round
        self.can_undo: Final = table.can_undo
        self.can_redo: Final = table.can_redo

    @property
    def choosing(self) -> bool:
        return self.question is None and self.scene.ready

    @property
    def actor(self) -> str:
        """Whose turn it is. It is empty once the fight is over."""
        return "" if self.scene.ending else self.scene.names[self.scene.actor]

    @property
    def may_cancel(self) -> str:
        """The fighter whose seat may give up the unfinished action: its own, before any answer."""
        step = self.unfinished
        return step.who if step and step.kind == "action" and not step.answers else ""

    @cached_property
    def with_modifiers(self) -> Scene:
        """The scene that actions are listed from, with the GM's one-roll modifiers in it."""
        return with_modifiers(self.scene, self.modifiers)

    def seat_of(self, fighter: str) -> Seat:
        return Seat(self.id, fighter, self.arrivals[fighter])

    def side_of(self, fighter: str) -> str:
        return self.scene.sides[self.scene.names.index(fighter)]

    @property
    def moment(self) -> str:
        """A key that changes from one question to the next, but not with the GM's commands."""
        played = [number for number, step in self.recent.steps.items() if step.kind != "gm"]
        replies = self.unfinished.answers if self.unfinished else ()
        answered = sum(not isinstance(reply.answer, Modifier) for reply in replies)
        return f"{max(played, default=-1)}/{answered}/{self.awaited}"


class OpenFight:
    """A fight that takes one change at a time. Readers never wait, but get the `latest` copy."""

    def __init__(self, id: str, path: Path) -> None:
        self.id = id
        self.path = path
        self._table = Table.resume(path)
        self._lock = Lock()
        self._notices: list[tuple[int, str]] = []  # each with the revision that first showed it
        self.latest = self._copy()

    def refresh(self) -> FightCopy:
        """The fight now, with whatever another program has added to its file."""
        if self._lock.acquire(blocking=False):
            try:
                self._table.refresh()
                self._copy_if_changed()
            except ReplacedError as error:
                self._table = Table.resume(self.path, after=self._table.revision)
                self._notices.append((self._table.revision, str(error)))
                self._copy_if_changed()
            finally:
                self._lock.release()
        return self.latest

    @contextmanager
    def changing(self, revision: int, by: str = "") -> Iterator[Table]:
        """The table, locked for a change, if it is still at `revision`. `by` names a seat."""
        with self.locked():
            try:
                self._table.expect(revision)
                self._copy_if_changed()
                before = self.latest
                yield self._table
                if not by:  # the GM has now seen the notices up to that revision
                    self._notices = [each for each in self._notices if each[0] > revision]
            finally:
                self._copy_if_changed()
            if by and _made_only_a_decision(by, before, self.latest):
                retractable = copy(self.latest)
                retractable.may_retract = by
                self.latest = retractable

    def rename(self, title: str) -> None:
        with self.locked() as table:
            table.rename(title)
            self._copy_if_changed()

    def log_before(self, number: int) -> LogPage:
        with self.locked():
            return self._log(EARLIER_STEPS, min(number, self._table.step_count))

    @contextmanager
    def locked(self) -> Iterator[Table]:
        """The table, for reading what `latest` does not have."""
        if not self._lock.acquire(timeout=WAIT_SECONDS):
            raise BusyError
        try:
            yield self._table
        finally:
            self._lock.release()

    def _copy_if_changed(self) -> None:
        if self._table.revision != self.latest.revision:
            self.latest = self._copy()

    def _log(self, count: int, before: int) -> LogPage:
        """At least `count` steps. The page reaches back to where a line of the log begins."""
        return self._steps(self._start_of_a_line(max(0, before - count)), before)

    def _start_of_a_line(self, before: int) -> int:
        """Where the last turn that is not idle begins. Idle turns may fold into earlier ones."""
        for reach in _SEARCH_DEPTHS:
            page = self._steps(max(0, before - reach), before)
            acts = [*map(narration.act_of, page.steps.values())]
            whole = passages(acts, self._table.ruleset.round_name)[1:-1]
            if starts := [each.acts.start for each in whole if not each.idle]:
                return [*page.steps][starts[-1]]
            if page.start == 0:
                return 0
        return before

    def _steps(self, start: int, before: int) -> LogPage:
        steps = enumerate(self._table.log(before - start, before=before), start)
        return LogPage(start, {at: step for at, step in steps if not step.silent})

    def _copy(self) -> FightCopy:
        table = self._table
        self._notices += [(table.revision, notice) for notice in table.take_notices()]
        recent = self._log(RECENT_STEPS, table.step_count)
        return FightCopy(self.id, table, recent, [notice for _, notice in self._notices])


def _made_only_a_decision(fighter: str, before: FightCopy, after: FightCopy) -> bool:
    """Whether the fighter's move was a decision, with no roll or other decision after it."""
    if not (isinstance(before.question, ChoiceQuestion) and before.unfinished and after.unfinished):
        return False
    since = after.unfinished.events[len(before.unfinished.events) :]
    deeds = [event for event in since if not isinstance(event, Told)]
    same_step = after.recent.steps.keys() == before.recent.steps.keys()
    return same_step and [isinstance(each, Chose) and each.who for each in deeds] == [fighter]
