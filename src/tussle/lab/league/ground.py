"""The practice ground: where sets of plans are fought out, in this process or in workers."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from uuid import UUID, uuid4

from tussle.core.errors import TussleError
from tussle.core.planning import plan_of
from tussle.core.plans import Plan, PlannedAction, PlannedAnswer
from tussle.lab.counts.outcomes import Outcome
from tussle.lab.engine.bouts import FIRST_PRACTICE, Bouts, Notes
from tussle.lab.fights.snapshot import Snapshot
from tussle.lab.league.lines import Lines, texts_for
from tussle.lab.workers.batches import Workers
from tussle.lab.workers.progress import Monitor, StoppedError, stopping_when

_GOLDEN = 0.6180339887498949  # its multiples spread evenly, however few are taken

Mix = Sequence[tuple[float, Lines]]  # the rivals' plans, each with its share of the fights


@dataclass(frozen=True)
class _Site:
    """A fight that is known by its `id`, so that a worker sets it up only once."""

    snapshot: Snapshot = field(compare=False)
    seed: int
    id: UUID = field(default_factory=uuid4)


class _Arena:
    """One process's set-up of a `_Site`. It keeps what the usual tactics learn of the fight."""

    def __init__(self, site: _Site) -> None:
        snapshot = site.snapshot
        self.bouts = Bouts(snapshot.runner, site.seed)
        self._planning = snapshot.ruleset.planning
        self._fresh = snapshot.ruleset.set_up(snapshot.scenario)
        self._entries = snapshot.entry_names
        self._lines: dict[tuple[int, str], PlannedAction | PlannedAnswer] = {}
        self._plans: dict[tuple[int, tuple[str, ...]], Plan] = {}

    def line(self, fighter: int, text: str) -> PlannedAction | PlannedAnswer:
        if (fighter, text) not in self._lines:
            self._lines[fighter, text] = self._planning.line(self._fresh, fighter, text)
        return self._lines[fighter, text]

    def plans(self, lines: Lines) -> tuple[Plan, ...]:
        texts = {entry: texts_for(entry, lines) for entry in self._entries}
        return tuple(self._plan(at, texts[entry]) for at, entry in enumerate(self._entries))

    def _plan(self, fighter: int, texts: tuple[str, ...]) -> Plan:
        if (fighter, texts) not in self._plans:
            self._plans[fighter, texts] = plan_of([self.line(fighter, text) for text in texts])
        return self._plans[fighter, texts]


_arena_at = lru_cache(maxsize=1)(_Arena)


@dataclass(frozen=True)
class _Heat:
    """Each entrant fights the same numbered fights, against the same rivals."""

    site: _Site
    entrants: Sequence[Lines]
    rivals: Mix
    side: int
    numbers: range
    limit: int

    def __call__(self, batch: range) -> list[Outcome]:
        arena = _arena_at(self.site)
        plans: dict[tuple[int, int], tuple[Plan, ...]] = {}
        outcomes = []
        for bout in batch:
            entrant, at = divmod(bout, len(self.numbers))
            rival = _drawn(self.rivals, self.numbers[at])
            if (entrant, rival) not in plans:
                plans[entrant, rival] = arena.plans(self.entrants[entrant] + self.rivals[rival][1])
            fought = plans[entrant, rival], self.numbers[at], self.limit, self.side
            outcomes.append(arena.bouts.fight(*fought))
        return outcomes


def _drawn(mix: Mix, number: int) -> int:
    """Which of the rivals' sets of plans a numbered fight is against."""
    left = (number - FIRST_PRACTICE) * _GOLDEN % 1
    for at, (share, _) in enumerate(mix):
        left -= share
        if left < 0:
            return at
    return len(mix) - 1


class Ground:
    """Hands out fresh dice for practice, and counts the fights. Stopping raises StoppedError."""

    def __init__(self, snapshot: Snapshot, seed: int, workers: Workers, monitor: Monitor) -> None:
        self.snapshot = snapshot
        self.seed = seed
        self.limit = snapshot.scene.limit  # the round in which practice fights are called off
        self.fought = 0
        self.expected = 1  # the fights in the whole job, for reports of progress
        self._site = _Site(snapshot, seed)
        self._workers = workers
        self._monitor = monitor
        self._next = FIRST_PRACTICE

    def practise(
        self, side: int, entrants: Sequence[Lines], rivals: Mix, fights: int
    ) -> list[list[Outcome]]:
        """Each entrant's outcomes in so many fights. All have the same dice, never used before."""
        return self._run(_Heat(self._site, entrants, rivals, side, self._fresh(fights), self.limit))

    def measure(self, lines: Lines, fights: int) -> list[int]:
        """The winners of the fights that `simulate` would run, had the scenario these plans."""
        heat = _Heat(self._site, [lines], [(1, ())], 0, range(fights), self.snapshot.scene.limit)
        return [winner for winner, _ in self._run(heat)[0]]

    def scout(self, notes: Notes, lines: Lines, rivals: Mix) -> tuple[int, int]:
        """Fight once and take notes. Return how many turns and how many rounds it lasted."""
        self._monitor.raise_if_cancelled()
        arena, start = _arena_at(self._site), self.snapshot.scene
        (number,) = self._fresh(1)
        plans = arena.plans(lines + rivals[_drawn(rivals, number)][1])
        with stopping_when(lambda: self._monitor.cancelled):
            end = arena.bouts.scout(plans, number, self.limit, notes)
        self._count(1)
        return end.turns - start.turns, end.clock - start.clock

    def can_follow(self, fighter: int, text: str) -> bool:
        """Whether the scenario could have this line in the fighter's plan."""
        try:
            _arena_at(self._site).line(fighter, text)
        except TussleError:
            return False
        return True

    def carry_on(self, workers: Workers, monitor: Monitor) -> None:
        """After a stop, go on with other workers."""
        self._workers, self._monitor = workers, monitor

    def _fresh(self, fights: int) -> range:
        self._next += fights
        return range(self._next - fights, self._next)

    def _run(self, heat: _Heat) -> list[list[Outcome]]:
        self._monitor.raise_if_cancelled()
        each = len(heat.numbers)
        bouts = range(len(heat.entrants) * each)
        outcomes: list[Outcome] = []
        for batch in self._workers.run(heat, bouts):
            outcomes += batch
            self._count(len(batch))
        if len(outcomes) < len(bouts):
            raise StoppedError
        return [outcomes[at : at + each] for at in bouts[::each]]

    def _count(self, fights: int) -> None:
        self.fought += fights
        self._monitor.report(min(self.fought, self.expected), self.expected)
