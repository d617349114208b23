"""First aid and rest at the table, with the rolls typed in or left to the table."""

import json
from collections.abc import Iterable
from typing import Self, cast
from zlib import crc32

from tussle.campaign.joining import Joined, join
from tussle.campaign.parties import party_side, survivors
from tussle.core.asking import TableReferee, Unanswered
from tussle.core.dice import dice
from tussle.core.errors import InvalidAnswerError, TussleError
from tussle.core.game import Scene
from tussle.core.records import Answer, Event, Rolled, RollQuestion, Told
from tussle.core.ruleset import Data
from tussle.core.seeded import SeededReferee
from tussle.files.entries import names_in
from tussle.rulesets import ruleset_named
from tussle.table import narration
from tussle.table.answers import Typed, read_answer
from tussle.table.table import Table


class Tending:
    """One side's first aid and rest. Like an action at the table, it is rerun for each answer.

    With no `scene`, the scenario is a party that is in no fight.
    """

    def __init__(
        self,
        scenario: Data,
        scene: Scene | None,
        side: str | None,
        first_aid: bool,
        rest: int,
        seed: int | None = None,
    ) -> None:
        self.ruleset = ruleset_named(scenario["ruleset"])
        self._scenario = scenario
        self._start: Scene = self.ruleset.set_up(scenario)
        self._finished = scene or self._start
        self.side = party_side(self._finished, side)
        if scene is not None and not scene.ending:
            raise TussleError(
                f"The fight is not over: it is {scene.names[scene.actor]}'s turn. Play it to its"
                " end, or remove those who have left it."
            )
        self._first_aid, self._rest = first_aid, rest
        # The same fight gives the same dice, so asking again rerolls nothing.
        state = json.dumps([scenario, self.ruleset.dump(self._finished)], sort_keys=True)
        self._seed = crc32(state.encode()) if seed is None else seed
        self.lost = _lost(scenario, self._finished, self.side)
        self.rolls: list[int] = []
        self._run()

    @classmethod
    def after(
        cls, table: Table, side: str | None, first_aid: bool, rest: int, seed: int | None = None
    ) -> Self:
        """For a fight, or for a party that was loaded alone."""
        alone = not table.can_undo and len(set(table.scene.sides)) == 1
        return cls(table.scenario, None if alone else table.scene, side, first_aid, rest, seed)

    def answer(self, given: Typed | None = None) -> None:
        """Give the total or the faces of the roll that is asked for, or leave it to the table."""
        if self.question is None:
            raise InvalidAnswerError("There is nothing left to roll.")
        if given is None:
            self.rolls.append(self._dice().total(dice(*self.question.sides)))
        else:
            self.rolls.append(int(read_answer(self.question, given)))
        self._run()

    def replay(self, rolls: Iterable[int]) -> None:
        """Take the totals that an earlier run was given."""
        self.rolls = list(rolls)
        self._run()

    def roll_the_rest(self) -> None:
        self._run(self._dice())

    def party(self) -> Data:
        """The survivors, once the table has made any rolls that are left."""
        self.roll_the_rest()
        return self.survivors()

    def survivors(self) -> Data:
        """The party as it is after the rolls so far."""
        party = survivors(self._scenario, self.scene, self.side)
        if not names_in(party):
            raise TussleError(f"Nobody on the side {self.side!r} can go on. Name another side.")
        return party

    def log(self) -> list[str]:
        """The events in words. A score of one row needs no working."""
        return [
            narration.line(event, rows=isinstance(event, Rolled) and len(event.working.rows) > 1)
            for event in self.events
        ]

    def against(self, fight: Data) -> Joined:
        return join(self.party(), fight, self.lost)

    def _dice(self) -> SeededReferee:
        return SeededReferee(self._seed, len(self.rolls))

    def _run(self, stand_in: SeededReferee | None = None) -> None:
        answers: list[Answer] = [*self.rolls]
        ref, scene = TableReferee(answers, stand_in), self._finished.copy()
        self.question: RollQuestion | None = None
        try:
            self.ruleset.game.recover(
                ref, self._start, scene, self.side, self._first_aid, self._rest
            )
        except Unanswered as pause:
            self.question = cast(RollQuestion, pause.question)
        self.scene = scene
        self.rolls = [event.total for event in ref.events if isinstance(event, Rolled)]
        losses = [Told(f"{name} is {fate}, and is left out.") for name, fate in self.lost.items()]
        self.events: list[Event] = [*losses, *ref.events]


def _lost(scenario: Data, scene: Scene, side: str) -> dict[str, str]:
    """Those of a side who cannot go on, and their fates."""
    left = names_in(survivors(scenario, scene, side))
    return {
        name: scene.fate(fighter)
        for fighter, name in enumerate(scene.names)
        if scene.sides[fighter] == side and name not in left
    }
