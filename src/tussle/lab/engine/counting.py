"""The simulation's inner loops: run numbered fights and count how they went."""

from collections.abc import Callable
from typing import Final, final

from tussle.core.game import TIME_LIMIT, Scene
from tussle.core.referees.seeded import SeededReferee
from tussle.lab.counts.tally import DEAD, Cost, FightCourse, Tally
from tussle.lab.engine.blame import BLAMED_FIGHTS, Blame
from tussle.lab.engine.runner import ActionCounts, DayRunner, FightRunner

# The flags of one fight or day, as one side sees it.
WON: Final = 1
UNDECIDED: Final = 2
DEATH: Final = 4


@final
class _Bin:
    def __init__(self, first: int) -> None:
        self.first = first
        self.count = 0


@final
class _Casualties:
    """The harm and fate of one fighter, over many fights."""

    def __init__(self, fighter: int, name: str) -> None:
        self.fighter = fighter
        self.name = name
        self.harm: dict[int, int] = {}
        self.fates: dict[str, int] = {}


@final
class _Side:
    """The losses of one side, over many fights."""

    def __init__(self, name: str, start: Scene) -> None:
        self.name = name
        self.members = [
            _Casualties(at, start.names[at]) for at, side in enumerate(start.sides) if side == name
        ]
        self.deaths = 0
        self.last_death = -1  # the latest fight that cost it a life
        self.worst_fight = 0
        self.worst_rank = -1
        self.worst_harm = 0

    def count(self, scene: Scene, fight: int) -> None:
        dead = 0
        harm = 0
        for member in self.members:
            if points := scene.harm(member.fighter):
                member.harm[points] = member.harm.get(points, 0) + 1
                harm += points
            if fate := scene.fate(member.fighter):
                member.fates[fate] = member.fates.get(fate, 0) + 1
                if fate == DEAD:
                    dead += 1
        if dead:
            self.deaths += 1
            self.last_death = fight
        winner = scene.winner
        rank = dead * 2 + (0 if winner is None or winner == self.name else 1)
        if rank > self.worst_rank or (rank == self.worst_rank and harm > self.worst_harm):
            self.worst_fight = fight
            self.worst_rank = rank
            self.worst_harm = harm

    def enter(self, tally: Tally) -> None:
        for member in self.members:
            for points, count in member.harm.items():
                tally.harm[member.name, points] = count
            for fate, count in member.fates.items():
                tally.fates[member.name, fate] = count
        tally.deaths[self.name] = self.deaths
        if self.worst_rank >= 0:
            dead, beaten = divmod(self.worst_rank, 2)
            tally.worst[self.name] = Cost(dead, beaten == 1, self.worst_harm, -self.worst_fight)


@final
class _Counter:
    """Counts the ends of one runner's fights, with the losses of some of its sides."""

    def __init__(self, runner: FightRunner, sides: list[str], in_rounds: bool) -> None:
        self.actions = ActionCounts(len(runner.start.names))
        self._blame = Blame(runner.start.sides)
        self.sides = [_Side(name, runner.start) for name in sides]
        self._start = runner.start
        self._in_rounds = in_rounds
        self._bins: dict[tuple[str | None, str, str, int], _Bin] = {}
        self._fights = 0
        self._turns = 0

    def blame_in(self, fight: int) -> Blame | None:
        return self._blame if fight < BLAMED_FIGHTS else None

    def length(self, scene: Scene) -> int:
        if not self._in_rounds:
            return scene.turns - self._start.turns
        return scene.clock - self._start.clock + (0 if scene.ending == TIME_LIMIT else 1)

    def count(self, scene: Scene, fight: int, decider: str, length: int) -> None:
        self._fights += 1
        self._turns += scene.turns - self._start.turns
        course = (scene.winner, scene.ending, decider, length)
        found = self._bins.get(course)
        if found is None:
            found = self._bins[course] = _Bin(fight)
        found.count += 1
        for side in self.sides:
            side.count(scene, fight)

    def tally(self) -> Tally:
        tally = Tally(self._fights, self._turns, is_compiled(tally_fights))
        for course, found in self._bins.items():
            named = FightCourse(*course)
            tally.courses[named] = found.count
            tally.first[named] = found.first
        for side in self.sides:
            side.enter(tally)
        for name, counts in zip(self._start.names, self.actions.by_fighter, strict=True):
            for kind, count in counts.items():
                tally.actions[name, kind] = count.value
        names = self._start.names
        for (victim, attacker, means), points in self._blame.points.items():
            tally.blame[names[victim], names[attacker], means] = points
        return tally


def tally_fights(runner: FightRunner, seed: int, first: int, stop: int, in_rounds: bool) -> Tally:
    """Run fights `first` up to `stop`. Their lengths are in rounds begun, or else in turns."""
    ref = SeededReferee(seed)
    counter = _Counter(runner, runner.sides, in_rounds)
    for fight in range(first, stop):
        ref.start(fight)
        scene = runner.start.copy()
        decider = runner.fight(ref, scene, counter.actions, counter.blame_in(fight))
        counter.count(scene, fight, decider, counter.length(scene))
    return counter.tally()


def tally_days(day: DayRunner, seed: int, first: int, stop: int, in_rounds: bool) -> Tally:
    """Run days `first` up to `stop`. A day's ending is its last fight's, and its length the sum."""
    ref = SeededReferee(seed)
    stages = [_Counter(runner, runner.sides, in_rounds) for runner in day.stages]
    ends = [_Counter(runner, [day.side], in_rounds) for runner in day.stages]
    deaths: dict[str, int] = {}
    for number in range(first, stop):
        ref.start(number)
        start = day.stages[0].start
        length = 0
        lost_a_life: set[str] = set()
        for stage, counter in enumerate(stages):
            scene = start.copy()
            decider = day.stages[stage].fight(ref, scene, counter.actions, counter.blame_in(number))
            counter.count(scene, number, decider, counter.length(scene))
            length += counter.length(scene)
            for side in counter.sides:
                if side.last_death == number and side.name not in lost_a_life:
                    lost_a_life.add(side.name)
                    deaths[side.name] = deaths.get(side.name, 0) + 1
            if not day.goes_on(stage, scene):
                ends[stage].count(scene, number, decider, length)
                break
            start = day.next_start(ref, stage, start, scene)
    return Tally.of_days([each.tally() for each in stages], [each.tally() for each in ends], deaths)


def outcome_flags(day: DayRunner, seed: int, first: int, stop: int) -> list[int]:
    """The outcome of each of these days as flags, for comparing versions day by day."""
    ref = SeededReferee(seed)
    found: list[int] = []
    for number in range(first, stop):
        ref.start(number)
        start = day.stages[0].start
        for stage, runner in enumerate(day.stages):
            scene = start.copy()
            runner.fight(ref, scene)
            if not day.goes_on(stage, scene):
                found.append(_flags(scene, day.side))
                break
            start = day.next_start(ref, stage, start, scene)
    return found


def _flags(scene: Scene, side: str) -> int:
    flags = UNDECIDED if scene.winner is None else WON if scene.winner == side else 0
    for fighter, his_side in enumerate(scene.sides):
        if his_side == side and scene.fate(fighter) == DEAD:
            flags |= DEATH
    return flags


def is_compiled(function: Callable[..., object]) -> bool:
    return not hasattr(function, "__code__")
