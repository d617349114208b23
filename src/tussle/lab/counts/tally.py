"""The counts that a run of fights produces."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Final, NamedTuple

from tussle.core.plumbing.grouping import grouped

DEAD: Final = "dead"


class FightCourse(NamedTuple):
    """How one fight went."""

    winner: str | None
    how: str
    decider: str
    length: int


class Cost(NamedTuple):
    """What one fight cost a side. A worse fight sorts higher, and a tie goes to the earlier."""

    dead: int
    beaten: bool
    harm: int
    minus_fight: int


@dataclass
class Tally:
    """Counts that can be added together, so that any split into batches gives the same total."""

    fights: int = 0
    turns: int = 0
    compiled: bool = True
    courses: Counter[FightCourse] = field(default_factory=Counter)
    first: dict[FightCourse, int] = field(default_factory=dict)  # the first fight of each course
    harm: Counter[tuple[str, int]] = field(default_factory=Counter)  # (fighter, points above 0)
    fates: Counter[tuple[str, str]] = field(default_factory=Counter)
    actions: Counter[tuple[str, str]] = field(default_factory=Counter)
    # Points of harm in the first few fights, by victim, attacker and means.
    blame: Counter[tuple[str, str, str]] = field(default_factory=Counter)
    deaths: Counter[str] = field(default_factory=Counter)  # fights that cost each side a life
    worst: dict[str, Cost] = field(default_factory=dict)
    # For each fight of a day, `stages` counts the days that reached it, and `ends` those it ended.
    stages: list["Tally"] = field(default_factory=list)
    ends: list["Tally"] = field(default_factory=list)

    @classmethod
    def of_days(cls, stages: list["Tally"], ends: list["Tally"], deaths: dict[str, int]) -> "Tally":
        days = cls()
        for ended in ends:
            days.add(ended)
        days.turns = sum(stage.turns for stage in stages)
        days.actions = sum((stage.actions for stage in stages), Counter())
        days.blame = sum((stage.blame for stage in stages), Counter())
        days.deaths, days.stages, days.ends = Counter(deaths), stages, ends
        return days

    def add(self, other: "Tally") -> None:
        self.fights += other.fights
        self.turns += other.turns
        self.compiled &= other.compiled
        self.courses.update(other.courses)
        self.harm.update(other.harm)
        self.fates.update(other.fates)
        self.actions.update(other.actions)
        self.blame.update(other.blame)
        self.deaths.update(other.deaths)
        for course, fight in other.first.items():
            self.first[course] = min(fight, self.first.get(course, fight))
        for side, cost in other.worst.items():
            self.worst[side] = max(cost, self.worst.get(side, cost))
        for ours, theirs in ((self.stages, other.stages), (self.ends, other.ends)):
            ours += [Tally() for _ in theirs[len(ours) :]]
            for part, more in zip(ours, theirs, strict=True):
                part.add(more)

    @property
    def wins(self) -> Counter[str | None]:
        """The fights won by each side. Undecided fights are counted under None."""
        wins: Counter[str | None] = Counter()
        for course, count in self.courses.items():
            wins[course.winner] += count
        return wins

    def typical(self) -> int | None:
        """A fight with the commonest ending and deciding action, of their median length."""
        if not self.fights:
            return None
        courses = sorted(self.courses, key=self.first.__getitem__)
        kinds = grouped(((each.winner, each.how, each.decider), each) for each in courses)
        commonest = max(kinds.values(), key=self._count)
        by_length = sorted(commonest, key=lambda course: course.length)
        while self._count(by_length[:-1]) * 2 >= self._count(commonest):
            by_length.pop()
        return self.first[by_length[-1]]

    def _count(self, courses: list[FightCourse]) -> int:
        return sum(self.courses[course] for course in courses)
