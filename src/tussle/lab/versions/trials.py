"""Running several versions of a fight or a day on the same dice, and comparing one side's rates."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from tussle.core.caveats import Basis
from tussle.core.narrator import name_all
from tussle.lab.counts.intervals import paired
from tussle.lab.engine.counting import DEATH, UNDECIDED, WON, outcome_flags
from tussle.lab.fights.day import Day
from tussle.lab.results import Change, Estimate, Trial
from tussle.lab.versions.variations import Version
from tussle.lab.workers.batches import Workers

# How many fights had each pair of outcomes: the first version's, and another's.
Pairs = Counter[tuple[int, int]]


def side_of(day: Day, asked: str | None, varied: str | None) -> str:
    """The side whose rates are reported. With no party, the default is the varied fighter's."""
    return day.side if asked or day.then or day.first.party else varied or day.sides[0]


def basis_of(versions: Sequence[Version]) -> Basis:
    """The first version's edition, and the caveats of them all. Several must be practised."""
    first, *others = versions
    basis = first.day.basis
    moved = [
        f"With {other.label}, the fight is over the {other.day.basis.edition} edition."
        for other in others
        if other.day.basis.edition != basis.edition
    ]
    if changed := [other.label for other in others if other.day.lessons != first.day.lessons]:
        moved.append(
            f"Practice teaches the sides other lessons with {name_all(changed)}, which may account"
            " for some of the difference. The switch practice = false leaves it out."
        )
    return basis.adding(each for other in others for each in other.day.basis.caveats).noting(moved)


def run_versions(
    workers: Workers,
    versions: Sequence[Version],
    side: str,
    fights: int,
    seed: int,
    report: Callable[[int], None],
) -> list[Change]:
    """Compare each version with the first. All run the same fights, even if stopped early."""
    totals = [Pairs() for _ in versions]
    days = [replace(each.day, side=side).practised(workers.monitor) for each in versions]
    for batch in workers.run(partial(pair_batch, days, seed), range(fights)):
        for total, pairs in zip(totals, batch, strict=True):
            total.update(pairs)
        report(totals[0].total())
    return [_change(version, pairs) for version, pairs in zip(versions, totals, strict=True)]


def pair_batch(days: Sequence[Day], seed: int, fights: range) -> list[Pairs]:
    runs = [outcome_flags(day.runner, seed, fights.start, fights.stop) for day in days]
    return [Counter(zip(runs[0], run, strict=True)) for run in runs]


def _change(version: Version, pairs: Pairs) -> Change:
    trial = Trial(
        label=version.label,
        fights=pairs.total(),
        win=_rate(pairs, WON),
        death=_rate(pairs, DEATH),
        undecided=_rate(pairs, UNDECIDED).value,
        tactics=version.day.tactics,
        variation=version.variation,
    )
    return Change(trial, _difference(pairs, WON), _difference(pairs, DEATH))


def _rate(pairs: Pairs, flag: int) -> Estimate:
    count = sum(fights for (_, after), fights in pairs.items() if after & flag)
    return Estimate.of(count, pairs.total())


def _difference(pairs: Pairs, flag: int) -> Estimate:
    gained = sum(fights for (before, after), fights in pairs.items() if after & ~before & flag)
    lost = sum(fights for (before, after), fights in pairs.items() if before & ~after & flag)
    return Estimate((gained - lost) / pairs.total(), *paired(gained, lost, pairs.total()))
