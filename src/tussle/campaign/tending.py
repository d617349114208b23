"""First aid and rest at the table, with the rolls typed in or left to the table."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Self, cast
from zlib import crc32

from tussle.campaign.joining import Joined, join
from tussle.campaign.parties import Party, party_side
from tussle.campaign.rest import spell_rest
from tussle.campaign.taking_in import FinishedFight, party_in
from tussle.core.dice import dice
from tussle.core.errors import InvalidAnswerError, TussleError
from tussle.core.game import Scene
from tussle.core.records import Answer, Event, Rolled, RollQuestion, Told, Working
from tussle.core.referees.asking import TableReferee, Unanswered
from tussle.core.referees.seeded import SeededReferee
from tussle.core.scenario import Scenario
from tussle.table import narration
from tussle.table.answers import Typed, read_answer
from tussle.table.saving.changes import common_start
from tussle.table.table import Table


@dataclass(frozen=True)
class Purpose:
    """What a roll is for: who makes it, under which rule, and how many like it came before."""

    who: str
    title: str
    dice: str
    number: int


@dataclass(frozen=True)
class TendingRoll:
    purpose: Purpose
    total: int


class Tending:
    """One side's first aid and rest. Like an action at the table, it is rerun for each answer."""

    def __init__(
        self, source: FinishedFight | Party, first_aid: bool, rest: int, seed: int | None = None
    ) -> None:
        if isinstance(source, Party):
            if not source.going_on:
                raise TussleError(f"Nobody of {source.name} can go on. Bring a member back first.")
            self.fight, self._party, self._scenario = None, source, source.alone(source.going_on)
        else:
            self.fight, self._party, self._scenario = source, source.start, source.table.scenario
        self.ruleset = self._party.ruleset
        self._start: Scene = self.ruleset.set_up(self._scenario)
        self._finished = self.fight.table.scene if self.fight else self._start
        self.side = self.fight.side if self.fight else self._start.sides[0]
        self._first_aid, self._rest = first_aid, rest
        # The same fight gives the same dice, so asking again rerolls nothing.
        state = [self._scenario.but(party=None).written(), self.ruleset.dump(self._finished)]
        self._seed = crc32(json.dumps(state, sort_keys=True).encode()) if seed is None else seed
        self.rolls: list[int] = []
        self._spare: list[TendingRoll] = []  # made earlier, and not asked for yet in this run
        self.scene = self._finished
        self._opening = [Told(line) for line in self._who_is_missing()]
        self._run()

    @classmethod
    def after(
        cls, table: Table, side: str | None, first_aid: bool, rest: int, seed: int | None = None
    ) -> Self:
        """The recovery that follows a fight, or the rest of a party that was loaded alone."""
        side = party_side(table.scene, side)
        alone = not table.can_undo and len(set(table.scene.sides)) == 1
        source = Party.read(table.scenario) if alone else FinishedFight.of(table, side)
        return cls(source, first_aid, rest, seed)

    @property
    def subject(self) -> str:
        """What is being tended: one side of one fight, or one party in one condition."""
        if self.fight:
            return f"{self.fight.record.id} {self.side}"
        return f"{self._party.id} {self._party.conditions}"

    def began_from(self, party: Party) -> bool:
        """Whether this recovery began from that party, exactly as it now stands."""
        began = self._party
        return not self.fight and (began.members, began.fights) == (party.members, party.fights)

    def answer(self, given: Typed | None = None) -> None:
        """Give the total or the faces of the roll that is asked for, or leave it to the table."""
        self._take(given)
        if self._spare:
            self.resume(self.every_roll())

    def take_back(self) -> None:
        """Ask for the last roll again."""
        self.replay(self.rolls[:-1])

    def _take(self, given: Typed | None) -> None:
        if self.question is None:
            raise InvalidAnswerError("There is nothing left to roll.")
        if given is None:
            self.rolls.append(self._dice().total(dice(*self.question.sides)))
        else:
            self.rolls.append(int(read_answer(self.question, given)))
        self._run()

    def replay(self, rolls: Iterable[int]) -> None:
        """Take the totals that an earlier run with the same first aid and rest was given."""
        self.rolls = list(rolls)
        self._run()

    def _made(self) -> list[TendingRoll]:
        """The rolls so far, each with what it was for."""
        return [*map(TendingRoll, _purposes(self._workings()), self.rolls)]

    def resume(self, earlier: Sequence[TendingRoll]) -> None:
        """Take each earlier roll that is still asked for, whatever the first aid and rest were."""
        with suppress(InvalidAnswerError):  # one run does it, if the same rolls are asked for
            self.replay(roll.total for roll in earlier)
        self.replay(self.rolls[: common_start(self._made(), earlier)])
        totals = {roll.purpose: roll.total for roll in earlier}
        while self.question is not None:
            purpose = _purposes([*self._workings(), self.question.working])[-1]
            if purpose not in totals:
                break
            self._take(totals[purpose])
        self._spare = self._unused(earlier)

    def every_roll(self) -> list[TendingRoll]:
        """The rolls so far, and the resumed ones that have not been asked for yet."""
        return [*self._made(), *self._unused(self._spare)]

    def _unused(self, rolls: Iterable[TendingRoll]) -> list[TendingRoll]:
        made = {roll.purpose for roll in self._made()}
        return [roll for roll in rolls if roll.purpose not in made]

    def roll_the_rest(self) -> None:
        while self.question and self._spare:
            self.answer()  # one at a time, since a spare roll stands wherever it is asked for
        self._run(self._dice())

    def so_far(self) -> Party:
        """The party as it is after the rolls so far."""
        if self.fight:
            return self.fight.party(self.scene)
        party = party_in(self._party, self._scenario, self.scene, self.side)
        return party.after(f"Rested {spell_rest(self._rest)}") if self._rest else party

    def survivors(self) -> Party:
        """The party so far. Raises TussleError if nobody can go on."""
        party = self.so_far()
        if not party.going_on:
            raise TussleError(f"Nobody on the side {self.side!r} can go on. Name another side.")
        return party

    def party(self) -> Party:
        """The survivors, once the table has made any rolls that are left."""
        self.roll_the_rest()
        return self.survivors()

    def log(self) -> list[str]:
        """The events in words. A score of one row needs no working."""
        return [
            narration.line(event, rows=isinstance(event, Rolled) and len(event.working.rows) > 1)
            for event in self.events
        ]

    def against(self, fight: Scenario) -> Joined:
        return join(self.party(), fight)

    def _who_is_missing(self) -> Iterable[str]:
        party = self.so_far()
        yield from (member.why_left_out for member in party.left_out)
        for name in self.fight.record.absent if self.fight else ():
            if (member := party.member(name)) is None:
                yield (
                    f"{name} was taken out of this fight before it began, and is kept only by the"
                    " party that it was begun from."
                )
            elif not member.status:
                yield f"{name} was removed from this fight, and stays in the party."

    def _workings(self) -> list[Working]:
        return [roll.working for roll in _with_dice(self.events)]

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
        self.rolls = [roll.total for roll in _with_dice(ref.events)]
        self.events: list[Event] = [*self._opening, *ref.events]


def _with_dice(events: Iterable[Event]) -> list[Rolled]:
    """The rolls that were asked for. A fixed amount is recorded too, as a roll that totals 0."""
    return [event for event in events if isinstance(event, Rolled) and event.total]


def _purposes(workings: Iterable[Working]) -> list[Purpose]:
    seen: Counter[tuple[str, str, str]] = Counter()
    purposes = []
    for working in workings:
        kind = working.who, working.title, working.dice
        purposes.append(Purpose(*kind, seen[kind]))
        seen[kind] += 1
    return purposes
