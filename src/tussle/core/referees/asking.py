"""The table's referee. It takes answers from a log, and stops to ask when the log runs out."""

import re
from typing import Final, final

from mypy_extensions import i64

from tussle.core.dice import Dice
from tussle.core.errors import InvalidAnswerError
from tussle.core.happenings import VERDICT, Happening
from tussle.core.narrator import worded
from tussle.core.records import (
    Answer,
    ChoiceQuestion,
    Chose,
    Event,
    Modifier,
    Question,
    Rolled,
    RollQuestion,
    Row,
    Told,
    Working,
)
from tussle.core.referee import Decision, Referee
from tussle.core.scores import Contest, Reading, Roll, Score

_SECRET: Final = re.compile(r"\[(.*?)\]")


class Unanswered(Exception):  # noqa: N818 (a pause, not an error)
    """The log ran out. Get an answer to `question`, and run the action again on a fresh copy."""

    def __init__(self, question: Question) -> None:
        super().__init__(question.prompt)
        self.question = question


@final
class TableReferee(Referee):
    """Keeps every row of every score, and records what happens in `events`.

    With a `stand_in` it never stops to ask. Once the log runs out, the stand-in rolls and tactics
    decide, exactly as in a simulation.
    """

    def __init__(self, answers: list[Answer], stand_in: Referee | None = None) -> None:
        super().__init__()
        self.explains = True
        self.events: list[Event] = []
        self.used = 0
        # The score that opposed each roll, or was expected to, by the roller and the roll's title.
        self.opposition: dict[tuple[str, str], Working] = {}
        self._answers = answers
        self._stand_in = stand_in
        self._against: Working | None = None
        self._last: Working | None = None

    def score(self, roll: Roll, who: str, base: i64, label: str, dice: Dice | None = None) -> Score:
        score = super().score(roll, who, base, label, dice)
        for answer in self._answers[self.used :]:  # the modifiers given before the next dice total
            if isinstance(answer, int):
                break
            if label and isinstance(answer, Modifier) and not answer.kinds and answer.who == who:
                self._help(score, answer)
        return score

    def roll(self, score: Score, reading: Reading) -> int:
        result = super().roll(score, reading)
        self._last = _working_of(score)
        words = reading.words(self._total, score.value)
        self.events.append(Rolled(self._last, self._total, words))
        return result

    def oppose(self, score: Score, contest: Contest) -> int:
        first, second = self._last, _working_of(score)
        assert first is not None, "there is no roll to oppose"
        self._against = first
        total = self.throw(score)
        margin = contest.margin(total, score.value)
        self.events.append(Rolled(second, total, margin, opposes=True))
        if verdict := contest.words(self._total, self._score, total, score.value):
            self.events.append(_verdict(verdict, first.who, second.who))
        return contest.of(self._total, self._score, total, score.value)

    def contest(self, first: Score, second: Score, contest: Contest) -> int:
        self.expect(second)
        self._total = self.throw(first)
        self._score = first.value
        self._last = _working_of(first)
        margin = contest.margin(self._total, first.value)
        self.events.append(Rolled(self._last, self._total, margin))
        return self.oppose(second, contest)

    def throw(self, score: Score) -> int:
        against, self._against = self._against, None
        dice, working = score.dice, _working_of(score)
        if against is not None:
            self.opposition[working.who, working.title] = against
        if not dice.sides:
            return 0
        answer = self._next()
        while isinstance(answer, Modifier):
            if answer not in self._help_given_to(score):
                score.add(answer.amount, answer.label)
            answer = self._next()
        if answer is None and self._stand_in is not None:
            return self._stand_in.throw(score)
        prompt = f"{working.who} rolls {dice}: {working.title}"
        if answer is None:
            raise Unanswered(RollQuestion(working.who, prompt, dice.sides, working, against))
        if not isinstance(answer, int) or not dice.low <= answer <= dice.high:
            raise InvalidAnswerError(f"{prompt}. Give a total from {dice.low} to {dice.high}.")
        return answer

    def toss(self, count: int) -> int:
        assert self._stand_in is not None, "tactics toss only when a stand-in plays"
        return self._stand_in.toss(count)

    def report(
        self,
        happening: Happening,
        who: object = "",
        whom: object = "",
        thing: object = "",
        part: object = "",
        amount: int = 0,
    ) -> None:
        facts = str(who), str(whom), str(thing), str(part), amount
        reveals = () if happening.discreet is None else (str(who),)
        told = Told("", reveals, happening.discreet or "", happening.name, *facts)
        self.events.append(worded(told))

    def expect(self, opposing: Score) -> None:
        self._against = opposing.working

    def _decide(
        self, decision: Decision, who: str, options: tuple[str, ...], advised: str | None
    ) -> str:
        prompt = decision.prompt.format(who=who)
        answer = self._next()
        if answer is None:
            if self._stand_in is None:
                raise Unanswered(
                    ChoiceQuestion(who, prompt, decision.key, options, advised, decision.rule)
                )
            answer = self._stand_in.choose(decision, who, options, advised)
        if not isinstance(answer, str) or answer not in options:
            raise InvalidAnswerError(f"{prompt} Answer one of: {', '.join(options)}.")
        self.events.append(Chose(who, prompt, answer))
        return answer

    def _working(self, roll: Roll, who: str, base: int, label: str, dice: Dice) -> Working | None:
        rows = [Row(label, base, roll.rule)] if label else []
        return Working(
            who, roll.title, roll.rule, str(dice), rows, roll.kind, roll.adds, roll.subkind
        )

    def _next(self) -> Answer | None:
        if self.used == len(self._answers):
            return None
        self.used += 1
        return self._answers[self.used - 1]


def _verdict(template: str, first: str, second: str) -> Told:
    """Word a contest's result. Names go in last, so that brackets in a name stay as text."""
    whole = _SECRET.sub(r"\1", template).format(first=first, second=second)
    discreet = _SECRET.sub("", template).format(first=first, second=second)
    if whole == discreet:
        return Told(whole, happening=VERDICT.name)
    return Told(whole, (first, second), discreet, VERDICT.name)


def _working_of(score: Score) -> Working:
    assert score.working is not None, "the score came from another referee"
    return score.working
