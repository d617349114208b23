"""Ranking by successive halving: alternatives are tried in heats, and the worse half drops out."""

from collections.abc import Sequence
from functools import partial
from itertools import cycle
from math import ceil, log2
from time import perf_counter

from tussle.lab.counts.intervals import paired
from tussle.lab.engine.rollouts import Alternative, Rollouts
from tussle.lab.results import Rank
from tussle.lab.workers.progress import Monitor

STRIDE = 32  # rollouts between two reports of progress
FINALISTS = 3
FIRST_HEAT = 30  # rollouts for each alternative, below which a cut is mostly luck
STEADY = 1.2  # the rollouts a second have settled once they grow by less than this factor
FAIR_TRIAL = 100  # rollouts of the budget for each variant that is let in


def affordable(rollouts: Rollouts, alternatives: Sequence[Alternative], seconds: float) -> int:
    """How many rollouts fit in so many seconds, going by short trials on spare alternatives.

    Rollouts are slow while tactics learn the fight, so the trials go on while they speed up.
    """
    spares = cycle([Alternative(each.text, each.action, each.answers) for each in alternatives])
    end, each_trial, rate = perf_counter() + seconds, min(seconds / 12, 0.25), 0.0
    while True:
        began, done = perf_counter(), 0
        while (spent := perf_counter() - began) < each_trial or not done:
            rollouts.extend(next(spares), 1)
            done += 1
        earlier, rate, left = rate, done / spent, end - perf_counter()
        if left < seconds / 2 or (rate < earlier * STEADY and done >= FAIR_TRIAL):
            return max(int(rate * left), 1)


class Halving:
    """Ranks alternatives. The first is the usual choice: it runs in every heat, and wins ties."""

    def __init__(
        self, rollouts: Rollouts, alternatives: Sequence[Alternative], rank: Rank, monitor: Monitor
    ) -> None:
        self._entered = list(alternatives)
        self._rollouts = rollouts
        self._rank = rank
        self._monitor = monitor
        self._budget = 0
        self._spent = 0

    def run(self, budget: int) -> None:
        """Spend about so many rollouts.

        Variants are many, so only the leaders' are tried, and only if each can have a fair trial.
        """
        self._budget = budget
        field = list(self._entered)
        room = budget // 3 // FAIR_TRIAL
        can_spare = budget // 3 >= len(field) * FIRST_HEAT
        if can_spare and any(0 < len(each.variants) <= room for each in field):
            self._halve(field, budget // 3)
            ranked = self.ranking()
            field = list(dict.fromkeys([field[0], *ranked[:FINALISTS]]))
            for each in ranked:
                if len(each.variants) <= room:
                    room -= len(each.variants)
                    field += each.variants
                    self._entered += each.variants
        self._halve(field, budget)

    def ranking(self) -> list[Alternative]:
        """The alternatives that have been tried, best first."""
        tried = [each for each in self._entered if each.rollouts]
        return sorted(
            tried, key=lambda each: (self._rates(each.rollouts, each), each.rollouts), reverse=True
        )

    def is_tied(self, alternative: Alternative, best: Alternative) -> bool:
        """Whether the rollouts that they share fail to show that the best is better."""
        pairs = min(alternative.rollouts, best.rollouts)
        shared = (1 << pairs) - 1
        for ours, theirs in zip(self._successes(alternative), self._successes(best), strict=True):
            gained, lost = theirs & ~ours & shared, ours & ~theirs & shared
            if gained or lost:
                return paired(gained.bit_count(), lost.bit_count(), pairs)[0] <= 0
        return True

    def _successes(self, alternative: Alternative) -> tuple[int, ...]:
        """The successful rollouts, as bits. When ranking by survival, wins break ties."""
        if self._rank == "survival":
            return alternative.lived, alternative.won
        return (alternative.won,)

    def _rates(self, rollouts: int, alternative: Alternative) -> list[float]:
        first = (1 << rollouts) - 1
        return [(bits & first).bit_count() / rollouts for bits in self._successes(alternative)]

    def _halve(self, field: Sequence[Alternative], until: int) -> None:
        """Run heats until `until` rollouts are spent. A small budget has fewer heats."""
        usual = field[0]
        halvings = max(ceil(log2(len(field) / FINALISTS)), 0)
        cuts = min(halvings, max((until - self._spent) // (len(field) * FIRST_HEAT), 1))
        target = 0
        for left in range(cuts, -1, -1):
            target += max((until - self._spent) // (left + 1) // len(field), 1)
            for alternative in field:
                self._run_up(alternative, target)
            if left:
                keep = round(len(field) * (FINALISTS / len(field)) ** (1 / left))
                best = sorted(field, key=partial(self._rates, target), reverse=True)[:keep]
                field = list(dict.fromkeys([usual, *best]))
        # An alternative that dropped out early may lead only by luck, so give it more rollouts.
        while (leader := self.ranking()[0]).rollouts < target:
            self._run_up(leader, min(leader.rollouts * 3 // 2 + 1, target))

    def _run_up(self, alternative: Alternative, target: int) -> None:
        while alternative.rollouts < target:
            more = min(STRIDE, target - alternative.rollouts)
            self._rollouts.extend(alternative, more)
            self._spent += more
            self._monitor.report(min(self._spent, self._budget), self._budget)
