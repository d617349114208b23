"""The practice that the sides of a small fight have before the lab runs it.

Each side in turn tries the ruleset's lessons, and takes one that clearly wins it more fights. The
dice and the budget are fixed, so what is learned depends on the scenario alone.
"""

import dataclasses
import json
from collections.abc import Mapping, Sequence
from functools import lru_cache, partial, reduce
from itertools import count, cycle, islice
from operator import itemgetter, or_

from tussle.core.game import Scene
from tussle.core.plumbing.garbage import collector_paused
from tussle.core.scenario import Scenario
from tussle.lab.counts.outcomes import Outcome, gain_of, is_clearly_better
from tussle.lab.counts.races import Race
from tussle.lab.engine.bouts import FIRST_PRACTICE, UNDECIDED, Bouts
from tussle.lab.engine.runner import FightRunner
from tussle.lab.workers.progress import checkpoint
from tussle.rulesets import ruleset_named

Lessons = Mapping[str, int]  # the bits of what each side has learned

MOST_FIGHTERS = 4
WHO_AND_WHERE = {"name", "side", "at", "facing"}  # the keys in which twins may differ
MOST_TRIES = 12  # the times that some side looks for a change
MOST_TURNS = 400_000  # after so many, each side has only its first try
RACE_TURNS = 150_000  # for one try
LONGEST = 180  # rounds, after which a practice fight is called off
HEATS = (8, 24, 32, 64, 64, 96, 112)  # the fights for each entrant that is still in the race
SAFE = 0.92  # a win rate that leaves too little to gain
LEAST_GAIN = 0.05
HOPED_GAIN = 0.08  # an entrant goes on while it may well gain this much
FAIR_TRIAL = 128  # fights, before which no entrant wins
# Standard errors: by which a gain may well be too low, to win the race, and to win it early.
MAY_WELL, CLEARLY, SURELY = 2.0, 1.8, 3.0
MORE_UNDECIDED = 0.016  # the most that a lesson may add to the share of undecided fights


def lessons_for(scenario: Scenario) -> Lessons:
    """What each side learns. The sides practise without the GM's plans and priorities."""
    ruleset = ruleset_named(scenario.ruleset)
    if len(scenario.names) > MOST_FIGHTERS or not ruleset.lessons(scenario):
        return {}
    plain = scenario.unscripted()
    return _practised(_Fight(plain, repr(plain.model_dump(exclude_unset=True))))


def taught(scene: Scene, lessons: Lessons) -> Scene:
    """A copy of the scene, whose fighters have their sides' lessons."""
    scene = scene.copy()
    scene.lessons = tuple(lessons.get(side, 0) for side in scene.sides) if lessons else ()
    return scene


@dataclasses.dataclass(frozen=True)
class _Fight:
    """A scenario that can be the key of a cache."""

    scenario: Scenario = dataclasses.field(compare=False)
    text: str


@lru_cache(maxsize=256)
def _practised(fight: _Fight) -> Lessons:
    with collector_paused():
        return _Practice(fight.scenario).run()


def _sets_of_twins(scenario: Scenario, scene: Scene) -> list[list[str]]:
    """The sides, with those that are alike in one set. A set learns as one, and so stays even."""
    fighters: dict[str, list[str]] = {}
    for entry, side in zip(scenario.one_by_one(), scene.sides, strict=True):
        figures = entry.model_dump(mode="json", exclude=WHO_AND_WHERE)
        role = scenario.role_of(entry.name, side)
        fighters.setdefault(side, []).append(json.dumps([figures, role], sort_keys=True))
    sets: dict[tuple[str, ...], list[str]] = {}
    for side, described in fighters.items():
        sets.setdefault(tuple(sorted(described)), []).append(side)
    return list(sets.values())


class _Practice:
    def __init__(self, scenario: Scenario) -> None:
        ruleset = ruleset_named(scenario.ruleset)
        self._lessons = ruleset.lessons(scenario)
        self._game = ruleset.game
        self._start: Scene = ruleset.set_up(scenario)
        as_read = ruleset.as_read(scenario, self._start, under_way=False)
        self._sets = _sets_of_twins(as_read, self._start)
        self._learned = dict.fromkeys(self._start.sides, 0)
        self._sides = list(self._learned)
        self._fresh_dice = count(FIRST_PRACTICE)
        self._turns = 0

    def run(self) -> Lessons:
        """Go round the sides, until none of them can improve.

        If they go in a circle, they go back to the point of it where the least was to be gained,
        and each side has a try at a way out from there.
        """
        if self._start.ending:
            return {}
        unchanged = 0  # tries in a row that changed nothing
        gains: list[tuple[float, dict[str, int]]] = []  # each with the lessons that it was over
        for tries, twins in enumerate(islice(cycle(self._sets), MOST_TRIES), 1):
            better = self._better_lessons(self._sides.index(twins[0]))
            learned = self._learned
            if better is not None:
                learned = self._learned | dict.fromkeys(twins, better[0])
                if len(twins) > 1 and _stalls(
                    *self._outcomes([learned, self._learned], 0, FAIR_TRIAL)
                ):
                    break
                gains.append((better[1], self._learned))
                met = [each for _, each in gains]
                if learned in met:
                    learned = min(gains[met.index(learned) :], key=itemgetter(0))[1]
            unchanged = unchanged + 1 if learned == self._learned else 0
            self._learned = learned
            is_spent = self._turns > MOST_TURNS and tries >= len(self._sets)
            if unchanged == len(self._sets) or is_spent:
                break
        return {side: bits for side, bits in self._learned.items() if bits}

    def _better_lessons(self, side: int) -> tuple[int, float] | None:
        """The side's lessons with the one change that clearly wins most fights, and its gain.

        The changes race on the same dice, and each drops out when it has little hope. A lesson
        that a foe has needs less, so that it does not pay to be the first to practise. No heat is
        given over half of the turns that are left, so in a long fight only the leaders go on.
        """
        name = self._sides[side]
        now = self._learned[name]
        of_foes = reduce(or_, self._learned.values()) & ~now
        hopes = {
            each.toggled_in(now): 0 if each.bit & of_foes else HOPED_GAIN for each in self._lessons
        }
        race = Race(side, partial(self._fight, side))
        field, began = list(hopes), self._turns
        for heat, fights in enumerate(HEATS, 1):
            field = race.heat([now, *field], fights)
            usual = race.outcomes[now]
            field = [
                each
                for each in field
                if each != now and _has_hope(race.outcomes[each], usual, side, hopes[each])
            ]
            if not field or (heat > 2 and _share(usual, side) > SAFE):
                break
            best, is_last = race.outcomes[field[0]], heat == len(HEATS)
            if is_clearly_better(best, usual, side, CLEARLY if is_last else SURELY, LEAST_GAIN):
                if is_last or len(usual) >= FAIR_TRIAL:
                    return field[0], gain_of(best, usual, side)[0]
            if not is_last:
                spent = max(self._turns - began, 1)
                fights_left = (RACE_TURNS - spent) * sum(map(len, race.outcomes.values())) // spent
                del field[max(fights_left // 2 // HEATS[heat], 1) :]
        return None

    def _fight(self, side: int, field: Sequence[int], fights: int) -> list[list[Outcome]]:
        tried = [self._learned | {self._sides[side]: each} for each in field]
        return self._outcomes(tried, side, fights)

    def _outcomes(self, tried: Sequence[Lessons], side: int, fights: int) -> list[list[Outcome]]:
        """The outcomes under each set of lessons, all on the same fresh dice."""
        numbers, outcomes = list(islice(self._fresh_dice, fights)), []
        limit = min(self._start.limit, LONGEST)
        for learned in tried:
            checkpoint()
            bouts = Bouts(FightRunner(self._game, taught(self._start, learned), {}, {}), seed=0)
            outcomes.append([bouts.fight((), number, limit, side) for number in numbers])
            self._turns += bouts.turns
        return outcomes


def _has_hope(outcomes: list[Outcome], usual: list[Outcome], side: int, hoped: float) -> bool:
    """Whether the change makes any difference, and may well gain so much."""
    gain, error = gain_of(outcomes, usual, side)
    may_gain = gain + MAY_WELL * max(error, 1 / len(usual)) >= hoped
    if len(usual) == HEATS[0]:
        return outcomes != usual
    return may_gain and not _stalls(outcomes, usual)


def _share(outcomes: list[Outcome], side: int) -> float:
    """The share of the fights that a side won, or that were `UNDECIDED`."""
    return sum(winner == side for winner, _ in outcomes) / len(outcomes)


def _stalls(outcomes: list[Outcome], usual: list[Outcome]) -> bool:
    """Whether more fights are left undecided, which no GM wants, whoever gains by it."""
    more = _share(outcomes, UNDECIDED) - _share(usual, UNDECIDED)
    return more > max(MORE_UNDECIDED, 1.5 / len(usual))  # one such fight proves nothing
