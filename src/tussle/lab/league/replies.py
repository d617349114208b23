"""One side's best reply to its rivals' mix of plans, found by successive halving."""

from collections.abc import Sequence
from functools import partial
from math import ceil, log
from random import Random

from tussle.lab.counts.outcomes import Outcome, is_clearly_better
from tussle.lab.counts.races import Race
from tussle.lab.league.ground import Ground, Mix
from tussle.lab.league.ideas import scout, shortlist
from tussle.lab.league.lines import Lines, PlanLine

FINALISTS = 4
CUT = 3  # one entrant in so many goes through from each heat
FIGHTS_PER_ENTRANT = 36  # of a contest's budget. With fewer, the first cut is mostly luck.
SMALL_FIELD = 24  # entrants. A small budget is better spread over so many than spent on a few.
FAIR_FINAL = 200  # fights. A small budget gives its final to fewer lines, and not fewer fights.
# A line must gain so many standard errors to join a plan, and then to stay in the final one.
TO_JOIN, TO_STAY = 2.0, 1.0
LEAST_GAIN = 0.01  # nobody wants to read a line that is worth less


class Replies:
    """Improves the plan of one side, a few lines at a time."""

    def __init__(self, ground: Ground, side: int, rivals: Mix) -> None:
        self._ground = ground
        self._side = side
        self._rivals = rivals
        self.coverage = 1.0  # the share of the plain ideas that the budget had room for

    def improved(self, plan: Lines, budget: int) -> Lines:
        """The plan with whatever lines prove better, at a cost of about `budget` fights."""
        ground = self._ground
        ideas = scout(ground, self._side, plan, self._rivals, max(budget // 20, 1))
        room = max(budget // 2 // FIGHTS_PER_ENTRANT, min(budget // 16, SMALL_FIELD), FINALISTS)
        field = shortlist(ideas, room, Random(f"{ground.seed} {ground.fought}"))
        if not field:
            return plan
        plain = {idea.line.deed for idea in ideas if not idea.is_variant}
        self.coverage = len(plain & {line.deed for line in field}) / max(len(plain), 1)
        leaders = self._halve(plan, field, budget // 2)

        # The leaders may do better still with a proviso, or without the one that they have.
        unprovided = {line._replace(proviso="") for line in leaders}
        kin = [idea for idea in ideas if idea.line in unprovided]
        field = [*leaders, *(line for idea in kin for line in (idea.line, *idea.narrower))]
        field = list(dict.fromkeys(field))[: max(room // 3, FINALISTS)]
        finalists = self._halve(plan, field, budget // 6, distinct=True)

        del finalists[max(budget // 3 // (2 * FAIR_FINAL), 1) :]
        fights = max(budget // 3 // (2 * len(finalists)), 1)
        for line in finalists:
            longer = _with(plan, line)
            if longer != plan and self._is_better(longer, plan, fights, TO_JOIN):
                plan = longer
        return plan

    def pruned(self, plan: Lines, budget: int) -> Lines:
        """The plan without the lines that it does as well without."""
        fights = max(budget // max(2 * len(plan), 1), 1)
        for line in reversed(plan):
            shorter = tuple(each for each in plan if each != line)
            if not self._is_better(plan, shorter, fights, TO_STAY):
                plan = shorter
        return plan

    def _halve(
        self, plan: Lines, field: Sequence[PlanLine], budget: int, distinct: bool = False
    ) -> list[PlanLine]:
        """The best few lines, best first. With `distinct`, no two differ only in their proviso."""
        heats = max(ceil(log(len(field) / FINALISTS, CUT)), 1)
        race = Race(self._side, partial(self._fight, plan))
        for _ in range(heats):
            field = race.heat(field, max(budget // heats // len(field), 1))
            if distinct:
                best = {line._replace(proviso=""): line for line in reversed(field)}
                field.sort(key=lambda line: line not in best.values())
            field = field[: max(ceil(len(field) / CUT), FINALISTS)]
        return list(field[:FINALISTS])

    def _fight(self, plan: Lines, field: Sequence[PlanLine], fights: int) -> list[list[Outcome]]:
        entrants = [_with(plan, line) for line in field]
        return self._ground.practise(self._side, entrants, self._rivals, fights)

    def _is_better(self, plan: Lines, other: Lines, fights: int, errors: float) -> bool:
        """Whether the plan wins clearly more than the other, on the same fresh dice."""
        ours, theirs = self._ground.practise(self._side, [plan, other], self._rivals, fights)
        return is_clearly_better(ours, theirs, self._side, errors, LEAST_GAIN)


def _with(plan: Lines, line: PlanLine) -> Lines:
    """The plan with this line first, and without any line that would then never be reached."""

    def is_hidden(old: PlanLine) -> bool:
        same = old.deed == line.deed and line.proviso in ("", old.proviso)
        return same and set(old.who) <= set(line.who)

    return (line, *(old for old in plan if not is_hidden(old)))
