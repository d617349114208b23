"""The simulation's inner loops: run numbered fights and count how they went."""

from collections.abc import Callable
from typing import Final, final

from tussle.core.game import TIME_LIMIT, Scene
from tussle.core.seeded import SeededReferee
from tussle.lab.engine.runner import FightRunner
from tussle.lab.tally import Course, Loss, Tally

DEAD: Final = "dead"

# One fight, as one side sees it.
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

    def __init__(self, fighter: int) -> None:
        self.fighter = fighter
        self.harm: dict[int, int] = {}
        self.fates: dict[str, int] = {}


@final
class _Side:
    """The losses of one side, over many fights."""

    def __init__(self, name: str, start: Scene) -> None:
        self.name = name
        self.members = [_Casualties(at) for at, side in enumerate(start.sides) if side == name]
        self.deaths = 0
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
        winner = scene.winner
        rank = dead * 2 + (0 if winner is None or winner == self.name else 1)
        if rank > self.worst_rank or (rank == self.worst_rank and harm > self.worst_harm):
            self.worst_fight = fight
            self.worst_rank = rank
            self.worst_harm = harm

    def enter(self, tally: Tally) -> None:
        for member in self.members:
            for points, count in member.harm.items():
                tally.harm[member.fighter, points] = count
            for fate, count in member.fates.items():
                tally.fates[member.fighter, fate] = count
        tally.deaths[self.name] = self.deaths
        dead, beaten = divmod(self.worst_rank, 2)
        tally.worst[self.name] = Loss(dead, beaten == 1, self.worst_harm, -self.worst_fight)


def tally_fights(runner: FightRunner, seed: int, first: int, stop: int, in_rounds: bool) -> Tally:
    """Run fights `first` up to `stop`. Their lengths are in rounds begun, or else in turns."""
    ref = SeededReferee(seed)
    start = runner.start
    sides = [_Side(name, start) for name in runner.sides]
    bins: dict[tuple[str | None, str, str, int], _Bin] = {}
    turns = 0
    for fight in range(first, stop):
        ref.start(fight)
        scene = runner.start.copy()
        decider = runner.fight(ref, scene)
        length = scene.turns - start.turns
        turns += length
        if in_rounds:
            length = scene.clock - start.clock + (0 if scene.ending == TIME_LIMIT else 1)
        course = (scene.winner, scene.ending, decider, length)
        found = bins.get(course)
        if found is None:
            found = bins[course] = _Bin(fight)
        found.count += 1
        for side in sides:
            side.count(scene, fight)

    tally = Tally(stop - first, turns, is_compiled(tally_fights))
    for course, found in bins.items():
        named = Course(*course)
        tally.courses[named] = found.count
        tally.first[named] = found.first
    for side in sides:
        side.enter(tally)
    return tally


def outcome_flags(runner: FightRunner, seed: int, first: int, stop: int, side: str) -> list[int]:
    """The flags of each of these fights, to pair with the same fights of another version."""
    ref = SeededReferee(seed)
    members = [at for at, each in enumerate(runner.start.sides) if each == side]
    found: list[int] = []
    for fight in range(first, stop):
        ref.start(fight)
        scene = runner.start.copy()
        runner.fight(ref, scene)
        flags = UNDECIDED if scene.winner is None else WON if scene.winner == side else 0
        for member in members:
            if scene.fate(member) == DEAD:
                flags |= DEATH
        found.append(flags)
    return found


def is_compiled(function: Callable[..., object]) -> bool:
    return not hasattr(function, "__code__")
