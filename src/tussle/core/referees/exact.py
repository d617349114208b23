"""The odds referee: it leads a rule down every path that the dice allow."""

from collections.abc import Iterator
from typing import Final, final

from tussle.core.dice import add_up
from tussle.core.records import Modifier
from tussle.core.referee import Referee
from tussle.core.referees.seeded import SeededReferee
from tussle.core.scores import Contest, Reading, Score

_MOST_KNOWN: Final = 2000


@final
class _Way:
    """One result of a roll and its chance, linked to the roll's next possible result."""

    def __init__(self, result: int, chance: float) -> None:
        self.result: Final = result
        self.chance = chance
        self.following: _Way | None = None

    def then(self, result: int, chance: float) -> "_Way":
        way = self.following = _Way(result, chance)
        return way

    def rest(self) -> "_Way":
        """The chain without its first link, which is a blank placeholder."""
        assert self.following is not None
        return self.following


@final
class _Ways:
    """Builds a chain of results, and adds up the chances of equal ones."""

    def __init__(self) -> None:
        self.blank: Final = _Way(0, 0.0)
        self._last = self.blank
        self._latest: _Way | None = None  # the one that was added to most recently
        self._by_result: Final[dict[int, _Way]] = {}

    def add(self, result: int, chance: float) -> None:
        way = self._latest
        if way is None or way.result != result:
            way = self._by_result.get(result)
        if way is None:
            way = self._last = self._by_result[result] = self._last.then(result, 0.0)
        way.chance += chance
        self._latest = way


@final
class ExactReferee(Referee):
    """Walks a rule's branches depth first, by running the rule again for each:

    while ref.next_branch():
        rule(ref, after := scene.copy())
        chances[after.key()] += ref.chance

    With `tries`, it samples instead: each fork deals out its share of the tries in proportion to
    the chances, and a way that gets none is skipped. That is far more accurate than random rolls.
    """

    def __init__(self, tries: int = 0) -> None:
        super().__init__()
        self._tries: Final = tries
        self.samples: Final = tries > 0
        self._luck: Final = SeededReferee(0)
        self.chance = 1.0
        self._path: list[_Way] = []  # the result being followed at each roll or toss
        self._length = 0  # of the path; its list never shrinks, since growing again is slow
        # a cache, since the same rolls come up on many branches
        self._known: Final[dict[object, _Way]] = {}
        self._depth = -1
        self._last_score: Score | None = None
        self._last_reading = Reading()
        self._last_result = 0
        self.most_targets = 0  # on any branch so far
        self._targets = 0
        self._draws: Iterator[float] | None = None
        self._draw = 0.0

    def next_branch(self, whole: float = 1.0) -> bool:
        """Move to the next branch. After the last, return False and be ready for a new walk.

        `whole` is the chance of reaching the point where the walk starts.
        """
        first = self._depth < 0
        while self._length:
            following = self._path[self._length - 1].following
            if following is not None:
                self._path[self._length - 1] = following
                break
            self._length -= 1
        more = first or self._length > 0
        self._depth = 0 if more else -1
        self.chance = whole
        return more

    def restart(self) -> None:
        """Abandon the walk, and move to the first branch of a new one."""
        self._length = 0
        self._depth = 0
        self.chance = 1.0

    def start_from(self, modifiers: tuple[Modifier, ...]) -> None:
        """Begin a branch with these modifiers, restoring any that the last branch spent."""
        self.modifiers = modifiers
        self._targets = 0
        if self._helped:
            self._helped.clear()

    def take_one_branch(self, draws: Iterator[float]) -> None:
        """Follow one branch, picked by numbers from 0 to 1: one to start, and one per target."""
        self.restart()
        self._draws = draws
        self._draw = next(draws)

    def next_target(self) -> None:
        self._targets += 1
        self.most_targets = max(self.most_targets, self._targets)
        if self._draws is not None:
            self._draw = next(self._draws)

    def roll(self, score: Score, reading: Reading) -> int:
        if self._is_new():
            key: object = (score.dice, score.value, reading)
            self._fork(self._known.get(key) or self._learn(key, _read(score, reading)))
        if self._helped:
            self._spend(score)
        self._last_score = score
        self._last_reading = reading
        self._last_result = self._follow()
        return self._last_result

    def oppose(self, score: Score, contest: Contest) -> int:
        if self._is_new():
            first = self._last_score
            assert first is not None, "there is no roll to oppose"
            rolled = (first.dice, first.value, self._last_reading, self._last_result)
            key: object = (rolled, score.dice, score.value, contest)
            self._fork(
                self._known.get(key)
                or self._learn(key, _judge(first, self._given_last_result(first), score, contest))
            )
        if self._helped:
            self._spend(score)
        return self._follow()

    def contest(self, first: Score, second: Score, contest: Contest) -> int:
        if self._is_new():
            key: object = (first.dice, first.value, second.dice, second.value, contest)
            self._fork(
                self._known.get(key)
                or self._learn(key, _judge(first, first.dice.chances(), second, contest))
            )
        if self._helped:
            self._spend(first)
            self._spend(second)
        return self._follow()

    def toss(self, count: int) -> int:
        if self._is_new():
            ways = _Ways()
            for result in range(count):
                ways.add(result, 1 / count)
            self._fork(ways.blank.rest())
        return self._follow()

    def _is_new(self) -> bool:
        return self._depth == self._length

    def _learn(self, key: object, ways: _Ways) -> _Way:
        if len(self._known) == _MOST_KNOWN:
            self._known.clear()
        first = self._known[key] = ways.blank.rest()
        return first

    def _fork(self, ways: _Way) -> None:
        if self._draws is not None:
            ways = self._drawn(ways)
        if self._tries:
            ways = self._dealt(ways)
        if self._length < len(self._path):
            self._path[self._length] = ways
        else:
            self._path.append(ways)
        self._length += 1

    def _spend(self, score: Score) -> None:
        spent = self._help_given_to(score)
        self.modifiers = tuple([each for each in self.modifiers if each not in spent])

    def _drawn(self, way: _Way) -> _Way:
        """The result that the current draw picks. The draw's remainder picks the next one."""
        while way.following is not None and self._draw >= way.chance:
            self._draw -= way.chance
            way = way.following
        self._draw /= way.chance
        return way

    def _dealt(self, ways: _Way) -> _Way:
        """The chances, rounded to whole tries. A random offset makes the rounding unbiased."""
        share = int(self.chance * self._tries + 0.5)
        due = (self._luck.toss(1024) + 0.5) / 1024
        blank = last = _Way(0, 0.0)
        way: _Way | None = ways
        while way is not None:
            due += way.chance * share
            if tries := int(due):
                last = last.then(way.result, tries / share)
                due -= tries
            way = way.following
        return blank.rest()

    def _follow(self) -> int:
        way = self._path[self._depth]
        self._depth += 1
        self.chance *= way.chance
        return way.result

    def _given_last_result(self, score: Score) -> list[float]:
        """The chance of each total of the last roll, given the reading that it had."""
        low = score.dice.low
        fitting = [
            chance if self._last_reading.of(low + above, score.value) == self._last_result else 0.0
            for above, chance in enumerate(score.dice.chances())
        ]
        whole = add_up(fitting)
        return [chance / whole for chance in fitting]


def _read(score: Score, reading: Reading) -> _Ways:
    ways = _Ways()
    for above, chance in enumerate(score.dice.chances()):
        ways.add(reading.of(score.dice.low + above, score.value), chance)
    return ways


def _judge(first: Score, first_chances: list[float], second: Score, contest: Contest) -> _Ways:
    ways = _Ways()
    for above, chance in enumerate(first_chances):
        if chance == 0.0:
            continue
        total = first.dice.low + above
        for their_above, their_chance in enumerate(second.dice.chances()):
            result = contest.of(total, first.value, second.dice.low + their_above, second.value)
            ways.add(result, chance * their_chance)
    return ways
