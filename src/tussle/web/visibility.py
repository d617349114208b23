"""What one person may see of a fight. Pages and JSON are both made from this alone."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from fastapi import HTTPException

from tussle.core.narrator import passages, story
from tussle.core.records import (
    ChoiceQuestion,
    Chose,
    Event,
    Modifier,
    Question,
    Rolled,
    Row,
    Told,
    Working,
)
from tussle.table import narration
from tussle.table.history import Step
from tussle.web.open_fight import FightCopy, LogPage
from tussle.web.tokens import Seat
from tussle.web.views import (
    ChoiceView,
    FighterView,
    FightView,
    LineView,
    PassageView,
    RollView,
    RowView,
    ScoreView,
    StepView,
)


def _involved_in(step: Step) -> set[str]:
    rolled = (event.working.who for event in step.events if isinstance(event, Rolled))
    chose = (event.who for event in step.events if isinstance(event, Chose))
    return {step.who, *rolled, *chose}


class Visibility:
    """The GM sees everything. A seat sees the numbers of its own side, and no others."""

    def __init__(self, fight: FightCopy, seat: Seat | None) -> None:
        self.fight = fight
        self.seat = seat
        sides = dict(zip(fight.scene.names, fight.scene.sides, strict=True))
        if seat and not seat.fighter:
            raise HTTPException(403, "This link opens only the players' view.")
        if seat and fight.arrivals.get(seat.fighter) != seat.arrival:
            raise HTTPException(403, f"{seat.fighter} is no longer in this fight. Ask the GM.")
        self._friends = {name for name in sides if not seat or sides[name] == sides[seat.fighter]}

    def knows(self, name: str) -> bool:
        return self.seat is None or name in self._friends

    def speaks_for(self, name: str) -> bool:
        return self.seat is None or name == self.seat.fighter

    @property
    def may_choose(self) -> bool:
        return self.fight.choosing and self.speaks_for(self.fight.awaited)

    def view(self) -> FightView:
        fight, scene, is_gm = self.fight, self.fight.scene, self.seat is None
        return FightView(
            id=fight.id,
            title=fight.title,
            ruleset=fight.ruleset.name,
            edition=fight.ruleset.edition(fight.scene),
            revision=fight.revision,
            round=scene.clock + 1,
            actor=fight.actor,
            awaited=fight.awaited,
            question=self._question(fight.question),
            unfinished=self._step(self._heard(fight.unfinished)) if fight.unfinished else None,
            ending=scene.ending,
            winner=scene.winner,
            fighters=[self.fighter(number) for number in range(len(scene.names))],
            board=fight.ruleset.board(fight.so_far),
            log=[self._step(self._heard(step)) for step in fight.recent.steps.values()],
            modifiers=[each for each in fight.modifiers if self._may_see(each)],
            can_undo=fight.may_retract == self.seat.fighter if self.seat else fight.can_undo,
            can_redo=is_gm and fight.can_redo,
            notices=fight.notices if is_gm else [],
        )

    def log(self, page: LogPage) -> list[PassageView]:
        numbers, steps = list(page.steps), [*map(self._heard, page.steps.values())]
        told = passages([*map(narration.act_of, steps)], self.fight.ruleset.round_name)
        return [
            PassageView(
                each.when, each.text, {numbers[at]: self._step(steps[at]) for at in each.acts}
            )
            for each in told
        ]

    def latest_results(self, log: list[PassageView]) -> list[PassageView]:
        """The lines of the log to keep in view: the last, and the caller's own last ones."""
        steps = self.fight.recent.steps
        told = [number for number, step in steps.items() if step.events or step.kind == "action"]
        own = [
            number
            for number in told
            if any(map(self._is_played_by_caller, _involved_in(steps[number])))
        ]
        acted = [at for at in own if self.seat and steps[at].who == self.seat.fighter]
        latest = {*told[-1:], *own[-1:], *acted[-1:]}
        return [passage for passage in log if latest & passage.steps.keys()]

    def _is_played_by_caller(self, name: str) -> bool:
        if self.seat:
            return name == self.seat.fighter
        return name in self.fight.controls and not self.fight.controls[name].actions

    def fighter(self, number: int) -> FighterView:
        card = self.fight.ruleset.card(self.fight.so_far, number)
        plain = FighterView(card.name, card.side, card.out, card.conditions, card.unremarkable)
        if not self.knows(card.name):
            return plain
        has_plan = self.fight.scene.has_plan(number)
        return replace(
            plain,
            gauges=card.gauges,
            details=dict(card.details),
            tactics=card.tactics,
            control=self.fight.controls[card.name],
            reminders=card.reminders,
            plan=self.fight.scenario.entry_of(card.name).plan if has_plan else [],
        )

    def _may_see(self, modifier: Modifier) -> bool:
        """A one-roll modifier that names nobody is hidden, since the roll may be a foe's."""
        return self.knows(modifier.who) or bool(modifier.kinds and not modifier.who)

    def _question(self, question: Question | None) -> RollView | ChoiceView | None:
        if question is None or not self.speaks_for(question.who):
            return None
        who, prompt = question.who, question.prompt
        if isinstance(question, ChoiceQuestion):
            rolls = {answer: self._score(roll) for answer, roll in self.fight.rolls_ahead.items()}
            return ChoiceView(who, prompt, question.options, question.advised, question.rule, rolls)
        against = self._score(question.against) if question.against else None
        return RollView(who, prompt, question.sides, self._score(question.working), against)

    def _heard(self, step: Step) -> Step:
        """The step, with only those words that the caller may hear."""
        private = step.kind == "gm" and not self.knows(step.who)
        title = "makes a change" if private else step.title
        return replace(step, title=title, events=(*self._audible(step.events),))

    def _step(self, heard: Step) -> StepView:
        lines, summary = [*map(self._line, heard.events)], story([narration.act_of(heard)])
        forced = bool(heard.forced)
        return StepView(heard.kind, heard.who, heard.title, heard.clock + 1, lines, forced, summary)

    def _audible(self, events: Iterable[Event]) -> Iterator[Event]:
        for event in events:
            if not isinstance(event, Told) or all(map(self.knows, event.reveals)):
                yield event
            elif event.discreet:
                yield Told(event.discreet, happening=event.happening)

    def _line(self, event: Event) -> LineView:
        if isinstance(event, Told):
            return LineView("told", event.text)
        if isinstance(event, Chose):
            return LineView("chose", narration.line(event))
        score = self._score(event.working)
        total = event.total if self.knows(score.who) else None
        # The result and the dice together would give a hidden score away.
        return LineView("rolled", "" if score.score is None else event.result, score, total)

    def _score(self, working: Working) -> ScoreView:
        blank = ScoreView(working.who, working.title, working.rule)
        if not self.knows(working.who):
            return blank
        rows = [self._row(row) for row in working.rows]
        whole = all(row.amount is not None for row in rows)
        return replace(
            blank,
            dice=working.dice,
            rows=rows,
            score=working.score if whole else None,
            adds=working.adds,
        )

    def _row(self, row: Row) -> RowView:
        if row.reveals and not self.knows(row.reveals):
            return RowView(row.discreet or row.label, None, row.rule)
        return RowView(row.label, row.amount, row.rule)


class Audience(Visibility):
    """The view for a shared screen. It sees what one side's seats see, and plays nobody.

    It never shows more than the seat that opened the screen may see.
    """

    def __init__(self, fight: FightCopy, opener: Seat | None, side: str) -> None:
        self.fight = fight
        self.seat = Seat.watching(fight.id, side)
        self._friends = {name for name in fight.scene.names if fight.side_of(name) == side}
        if opener and opener.fighter:
            self._friends &= Visibility(fight, opener)._friends
        elif opener and opener.watches != side:
            self._friends = set()
