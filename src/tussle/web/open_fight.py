"""One open fight, shared by everyone who is looking at it."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from threading import Lock

from tussle.core.game import Scene
from tussle.core.records import Modifier, Question
from tussle.core.ruleset import AnyRuleset, Data
from tussle.core.rulings import Setting, settle
from tussle.table import narration
from tussle.table.history import Control, Step
from tussle.table.table import Table

RECENT_STEPS = 30


@dataclass(frozen=True)
class FightCopy:
    """A fight at one revision. Nothing in it changes, so any thread may read it at leisure."""

    id: str
    title: str
    revision: int
    ruleset: AnyRuleset
    scenario: Data
    scene: Scene
    awaited: str  # nobody, once the fight is over
    paused: bool
    question: Question | None
    unfinished: Step | None
    recent: list[Step]
    step_count: int
    waiting: tuple[Modifier, ...]
    controls: dict[str, Control]
    can_undo: bool
    can_redo: bool
    notices: list[str]

    @property
    def choosing(self) -> bool:
        return self.question is None and self.scene.ready

    @property
    def settings(self) -> Mapping[str, Setting]:
        """Each switch, as it stands."""
        rules = self.ruleset
        return settle(rules.switches, rules.presets, self.scenario.get("rulings", {}))


class OpenFight:
    """Changes take turns. Looking never waits for one: it gets the last finished change."""

    def __init__(self, id: str, path: Path) -> None:
        self.id = id
        self.path = path
        self._table = Table.resume(path)
        self._lock = Lock()
        self.latest = self._snapshot()

    def look(self) -> FightCopy:
        """The fight now, with whatever another program has added to its file."""
        if self._lock.acquire(blocking=False):
            try:
                if self._table.refresh():
                    self.latest = self._snapshot()
            finally:
                self._lock.release()
        return self.latest

    @contextmanager
    def changing(self, revision: int) -> Iterator[Table]:
        """The table, provided that it is still as the caller last saw it."""
        with self._lock:
            try:
                self._table.expect(revision)
                yield self._table
            finally:
                if self._table.revision != self.latest.revision:
                    self.latest = self._snapshot()

    def markdown(self) -> str:
        with self._lock:
            return narration.markdown(self._table)

    def _snapshot(self) -> FightCopy:
        table = self._table
        return FightCopy(
            id=self.id,
            title=table.title,
            revision=table.revision,
            ruleset=table.ruleset,
            scenario=table.scenario,
            scene=table.scene,
            awaited=table.awaited or "",
            paused=table.paused,
            question=table.question,
            unfinished=table.unfinished,
            recent=[step for step in table.log(RECENT_STEPS) if not step.silent],
            step_count=table.step_count,
            waiting=table.waiting,
            controls={name: table.control(name) for name in table.scene.names},
            can_undo=table.can_undo,
            can_redo=table.can_redo,
            notices=table.take_notices(),
        )
