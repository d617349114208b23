"""The referee: where a rule gets every die and every decision."""

from typing import Final, final

from mypy_extensions import i64

from tussle.core.dice import Dice
from tussle.core.happenings import Happening
from tussle.core.records import Modifier, Working
from tussle.core.scores import Contest, Reading, Roll, Score

YES_OR_NO: Final[tuple[str, ...]] = ("yes", "no")


@final
class Decision:
    """A kind of choice that the rules leave to a fighter. `key` is its name in `--choose`."""

    def __init__(self, key: str, prompt: str, rule: str, deed: str = "") -> None:
        self.key: Final = key
        self.prompt: Final = prompt
        self.rule: Final = rule
        self.deed: Final = deed  # what he does if he says yes


def whether_to(key: str, deed: str, rule: str) -> Decision:
    """A decision of yes or no. `deed` is a verb with no subject, such as "retreat"."""
    return Decision(key, "Does {who} " + deed + "?", rule, deed)


class Referee:
    """The source of a rule's dice and decisions. This base builds scores, but rolls nothing."""

    def __init__(self) -> None:
        self.explains = False
        self.looks_ahead = True  # if False, a roll that affects only later actions may be skipped
        self.modifiers: tuple[Modifier, ...] = ()
        self.fixed: dict[str, str] | None = None
        # For each fixed decision that came up, every option that was ever open.
        self.offered: dict[str, set[str]] = {}
        self._helped: list[tuple[Score, Modifier]] = []  # the scores with a one-roll modifier
        self._total = 0
        self._score = 0

    def score(self, roll: Roll, who: str, base: i64, label: str, dice: Dice | None = None) -> Score:
        """Start `who`'s score for a roll; `dice` replaces the roll's usual dice."""
        thrown = roll.dice if dice is None else dice
        working = self._working(roll, who, base, label, thrown) if self.explains else None
        score = Score(base, thrown, working)
        if self.modifiers:
            self._add_modifiers(score, roll, who, label)
        return score

    def _add_modifiers(self, score: Score, roll: Roll, who: str, label: str) -> None:
        for modifier in self.modifiers:
            if modifier.who in ("", who) and roll.kind in modifier.kinds:
                score.add(modifier.amount, modifier.label)
            elif label and not modifier.kinds and modifier.who == who:
                self._help(score, modifier)

    def roll(self, score: Score, reading: Reading) -> int:
        """Roll the score's dice, and return only what the rule reads from them."""
        self._total = self.throw(score)
        self._score = score.value
        return reading.of(self._total, self._score)

    def oppose(self, score: Score, contest: Contest) -> int:
        """Roll against the roll just made. A roll can be opposed only once."""
        total = self.throw(score)
        return contest.of(self._total, self._score, total, score.value)

    def contest(self, first: Score, second: Score, contest: Contest) -> int:
        """Both sides roll."""
        total = self.throw(first)
        their_total = self.throw(second)
        return contest.of(total, first.value, their_total, second.value)

    def choose(
        self, decision: Decision, who: str, options: tuple[str, ...], advised: str | None
    ) -> str:
        """`who` picks an option. His tactics would take `advised`, or toss for it if None."""
        if self.fixed is not None and decision.key in self.fixed:
            self.offered.setdefault(decision.key, set()).update(options)
            if self.fixed[decision.key] in options:
                return self.fixed[decision.key]
        if len(options) == 1:
            return options[0]
        return self._decide(decision, who, options, advised)

    def toss(self, count: int) -> int:
        """A random one of `range(count)`. This is only for tactics: rules roll dice."""
        raise NotImplementedError

    def throw(self, score: Score) -> int:
        """The total of the score's dice."""
        raise NotImplementedError

    def report(
        self,
        happening: Happening,
        who: object = "",
        whom: object = "",
        thing: object = "",
        part: object = "",
        amount: int = 0,
    ) -> None:
        """Say what has happened. Only a table listens, so this costs a simulation nothing.

        Both sides hear it, so only a `secret` kind may give away a fighter's numbers.
        """

    def expect(self, opposing: Score) -> None:
        """Show beside the next roll the score that is likely to oppose it."""

    def next_target(self) -> None:
        """Call this before each target of an action, so that the odds can deal with many."""

    def _help(self, score: Score, modifier: Modifier) -> None:
        """Add a one-roll modifier. It goes in first, since later rows may depend on the sum."""
        score.add(modifier.amount, modifier.label)
        self._helped.append((score, modifier))

    def _help_given_to(self, score: Score) -> list[Modifier]:
        return [modifier for helped, modifier in self._helped if helped is score]

    def _decide(
        self, decision: Decision, who: str, options: tuple[str, ...], advised: str | None
    ) -> str:
        return options[self.toss(len(options))] if advised is None else advised

    def _working(self, roll: Roll, who: str, base: int, label: str, dice: Dice) -> Working | None:
        return None
