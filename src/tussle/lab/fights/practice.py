"""The practice that the sides of a small fight have before the lab runs it.

Each side in turn tries the ruleset's lessons, and takes one that clearly wins it more fights. The
dice and the budget are fixed, so what is learned depends on the scenario alone.
"""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import cycle, islice

from tussle.core.game import Scene
from tussle.core.garbage import collector_paused
from tussle.core.scenario import Scenario
from tussle.lab.counts.outcomes import Outcome, is_clearly_better, merit
from tussle.lab.engine.bouts import FIRST_PRACTICE, UNDECIDED, Bouts
from tussle.lab.engine.runner import FightRunner
from tussle.lab.workers.progress import checkpoint
from tussle.rulesets import ruleset_named

Lessons = Mapping[str, int]  # the bits of what each side has learned

MOST_FIGHTERS = 4
WHO_AND_WHERE = {"name", "side", "at", "facing"}  # the keys in which twins may differ
MOST_TRIES = 8  # the times that some side looks for a change
MOST_TURNS = 1_500_000  # after so many, each side has only its first try
LONGEST = 180  # rounds, after which a practice fight is called off
GLANCE = 8  # fights, in which a lesson must make some difference
HEATS = ((56, 5), (100, 2), (100, 1))  # the fights for each entrant, and how many entrants go on
FINAL = 350  # fights each, for the best entrant and for the side as it is
SAFE = 0.92  # a win rate that leaves too little to gain
LEAST_GAIN = 0.05
CLEARLY = 1.5  # standard errors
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


@dataclass(frozen=True)
class _Fight:
    """A scenario that can be the key of a cache."""

    scenario: Scenario = field(compare=False)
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
        self._next_fight = FIRST_PRACTICE
        self._copied = [0] * len(self._sides)  # the foes' lessons that each side has tried
        self._turns = 0

    def run(self) -> Lessons:
        """Go round the sides, until none of them can improve or they are going in a circle."""
        unchanged = 0  # tries in a row that found nothing better
        met: list[Lessons] = []
        for tries, twins in enumerate(islice(cycle(self._sets), MOST_TRIES)):
            is_spent = self._turns > MOST_TURNS and tries >= len(self._sets)
            if unchanged == len(self._sets) or is_spent or self._start.ending:
                break
            met.append(self._learned)
            better = self._better_lessons(self._sides.index(twins[0]))
            unchanged = unchanged + 1 if better is None else 0
            if better is not None:
                learned = self._learned | dict.fromkeys(twins, better)
                if learned in met or (len(twins) > 1 and self._stalls_with(learned)):
                    break
                self._learned = learned
        return {side: bits for side, bits in self._learned.items() if bits}

    def _better_lessons(self, side: int) -> int | None:
        """The side's lessons with one learned or unlearned, if that clearly wins more fights."""
        now = self._learned[self._sides[side]]
        for change in self._promising(side, now):
            found = self._fight(side, [change, now], FINAL)
            changed, usual = found[change], found[now]
            if is_clearly_better(changed, usual, side, CLEARLY, LEAST_GAIN):
                if not _stalls(changed, usual):
                    return change
        return None

    def _promising(self, side: int, now: int) -> Iterator[int]:
        """First what a foe has learned, so that it does not pay to be the first to practise."""
        for lesson in self._lessons:
            is_new = not (now | self._copied[side]) & lesson.bit
            if is_new and any(bits & lesson.bit for bits in self._learned.values()):
                self._copied[side] |= lesson.bit
                yield lesson.toggled_in(now)
        if (best := self._best_change(side, now)) is not None:
            yield best

    def _stalls_with(self, learned: Lessons) -> bool:
        numbers = self._fresh_dice(FINAL // 2)
        return _stalls(*(self._outcomes(each, 0, numbers) for each in (learned, self._learned)))

    def _best_change(self, side: int, now: int) -> int | None:
        """The side's lessons with the most promising change, if any is promising."""
        changes = [lesson.toggled_in(now) for lesson in self._lessons]
        so_far = self._fight(side, [now, *changes], GLANCE)
        entrants = [each for each in changes if so_far[each] != so_far[now]]
        for fights, kept in HEATS:
            for each, outcomes in self._fight(side, [now, *entrants], fights).items():
                so_far[each] += outcomes
            entrants = [each for each in entrants if not _stalls(so_far[each], so_far[now])]
            entrants.sort(key=lambda each: -merit(so_far[each], side))
            del entrants[kept:]
            usual = _share(so_far[now], side)
            if usual > SAFE or all(_share(so_far[each], side) <= usual for each in entrants):
                return None
        return entrants[0]

    def _fight(self, side: int, entrants: list[int], fights: int) -> dict[int, list[Outcome]]:
        """The side's outcomes with each of these sets of lessons, all on the same fresh dice."""
        numbers, name = self._fresh_dice(fights), self._sides[side]
        return {
            each: self._outcomes(self._learned | {name: each}, side, numbers) for each in entrants
        }

    def _outcomes(self, learned: Lessons, side: int, numbers: range) -> list[Outcome]:
        checkpoint()
        bouts = Bouts(FightRunner(self._game, taught(self._start, learned), {}, {}), seed=0)
        limit = min(self._start.limit, LONGEST)
        outcomes = [bouts.fight((), number, limit, side) for number in numbers]
        self._turns += bouts.turns
        return outcomes

    def _fresh_dice(self, fights: int) -> range:
        self._next_fight += fights
        return range(self._next_fight - fights, self._next_fight)


def _share(outcomes: list[Outcome], side: int) -> float:
    """The share of the fights that a side won, or that were `UNDECIDED`."""
    return sum(winner == side for winner, _ in outcomes) / len(outcomes)


def _stalls(outcomes: list[Outcome], usual: list[Outcome]) -> bool:
    """Whether more fights are left undecided, which no GM wants, whoever gains by it."""
    return _share(outcomes, UNDECIDED) - _share(usual, UNDECIDED) > MORE_UNDECIDED
