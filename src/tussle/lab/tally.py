"""What a run of fights came to."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple


class Course(NamedTuple):
    """How one fight went."""

    winner: str | None
    how: str
    decider: str
    length: int


class Loss(NamedTuple):
    """What one fight cost a side. A greater loss is a worse one; the earlier fight breaks ties."""

    dead: int
    beaten: bool
    harm: int
    minus_fight: int


@dataclass
class Tally:
    """Counts, firsts and worsts only, so that batches add up alike however a run is cut."""

    fights: int = 0
    turns: int = 0
    compiled: bool = True
    courses: Counter[Course] = field(default_factory=Counter)
    first: dict[Course, int] = field(default_factory=dict)  # the first fight to take each course
    harm: Counter[tuple[int, int]] = field(default_factory=Counter)  # (fighter, points above 0)
    fates: Counter[tuple[int, str]] = field(default_factory=Counter)
    deaths: Counter[str] = field(default_factory=Counter)  # fights that cost each side a life
    worst: dict[str, Loss] = field(default_factory=dict)

    def add(self, later: "Tally") -> None:
        self.fights += later.fights
        self.turns += later.turns
        self.compiled &= later.compiled
        self.courses.update(later.courses)
        self.first = later.first | self.first
        self.harm.update(later.harm)
        self.fates.update(later.fates)
        self.deaths.update(later.deaths)
        for side, loss in later.worst.items():
            self.worst[side] = max(loss, self.worst.get(side, loss))

    def wins(self, side: str | None) -> int:
        return sum(count for course, count in self.courses.items() if course.winner == side)

    def typical(self) -> int:
        """A fight with the commonest ending and deciding action, of their median length."""
        kinds: dict[tuple[object, ...], list[Course]] = {}
        for course in sorted(self.courses, key=self.first.__getitem__):
            kinds.setdefault((course.winner, course.how, course.decider), []).append(course)
        commonest = max(kinds.values(), key=self._count)
        by_length = sorted(commonest, key=lambda course: course.length)
        while self._count(by_length[:-1]) * 2 >= self._count(commonest):
            by_length.pop()
        return self.first[by_length[-1]]

    def _count(self, courses: list[Course]) -> int:
        return sum(self.courses[course] for course in courses)
