"""Running versions of a scenario on the same dice, as one side sees them."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from tussle.core.spelling import lookup
from tussle.lab.batches import Workers
from tussle.lab.engine.counting import DEATH, UNDECIDED, WON, outcome_flags
from tussle.lab.intervals import paired, wilson
from tussle.lab.results import Change, Estimate, Trial
from tussle.lab.snapshot import Snapshot
from tussle.lab.variations import Version

# How many fights had each pair of outcomes: the first version's, and another's.
Pairs = Counter[tuple[int, int]]


def side_of(snapshot: Snapshot, asked: str | None, varied: str | None) -> str:
    """The side whose rates are wanted: by default the varied fighter's, or else the first."""
    return lookup(asked, snapshot.sides, "side") if asked else varied or snapshot.sides[0]


def run_versions(
    workers: Workers,
    versions: Sequence[Version],
    side: str,
    fights: int,
    seed: int,
    report: Callable[[int], None],
) -> list[Change]:
    """Each version against the first. All have run the same fights, even if stopped early."""
    totals = [Pairs() for _ in versions]
    work = partial(pair_batch, [version.snapshot for version in versions], side, seed)
    for batch in workers.run(work, range(fights)):
        for total, pairs in zip(totals, batch, strict=True):
            total.update(pairs)
        report(totals[0].total())
    return [_change(version, pairs) for version, pairs in zip(versions, totals, strict=True)]


def pair_batch(snapshots: Sequence[Snapshot], side: str, seed: int, fights: range) -> list[Pairs]:
    runs = [
        outcome_flags(snapshot.runner, seed, fights.start, fights.stop, side)
        for snapshot in snapshots
    ]
    return [Counter(zip(runs[0], run, strict=True)) for run in runs]


def _change(version: Version, pairs: Pairs) -> Change:
    trial = Trial(
        label=version.label,
        fights=pairs.total(),
        win=_rate(pairs, WON),
        death=_rate(pairs, DEATH),
        undecided=_rate(pairs, UNDECIDED).value,
        tactics=version.snapshot.tactics,
    )
    return Change(trial, _difference(pairs, WON), _difference(pairs, DEATH))


def _rate(pairs: Pairs, flag: int) -> Estimate:
    count = sum(fights for (_, after), fights in pairs.items() if after & flag)
    return Estimate(count / pairs.total(), *wilson(count, pairs.total()))


def _difference(pairs: Pairs, flag: int) -> Estimate:
    gained = sum(fights for (before, after), fights in pairs.items() if after & ~before & flag)
    lost = sum(fights for (before, after), fights in pairs.items() if before & ~after & flag)
    return Estimate((gained - lost) / pairs.total(), *paired(gained, lost, pairs.total()))
