"""What if they play it well? Each side's plan, and what it does to the win rates."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from threading import Event

from tussle.core.scenario import Scenario
from tussle.core.spelling import lookup
from tussle.lab.counts.intervals import wilson
from tussle.lab.engine.bouts import Notes
from tussle.lab.fights.arguments import AnyFight, check_count, check_seed, snapshot_of
from tussle.lab.fights.day import Day
from tussle.lab.league.ground import Ground
from tussle.lab.league.lines import Lines, in_words, texts_for
from tussle.lab.league.season import Season
from tussle.lab.results import BOTH, USUAL, Plans, Simulation, alone
from tussle.lab.summing_up import sampled_risk
from tussle.lab.workers.batches import Workers
from tussle.lab.workers.progress import Monitor, Progress, StoppedError

# The usual budgets are counted in turns, so that a big fight takes little longer than a duel.
PRACTICE_TURNS, MOST_PRACTICE, LEAST_PRACTICE = 3_000_000, 100_000, 200
MEASURED_TURNS, MOST_MEASURED, LEAST_MEASURED = 600_000, 4000, 100
GLANCE_TURNS = 400_000
TURNS_AFTER_A_STOP = 20_000  # to measure the plans so far
SIZING_FIGHTS = 12
SHORTEST_LIMIT = 20  # rounds that a practice fight may always last
ENOUGH_FOR_A_REPLY = 2000  # fights
ENOUGH_COVERAGE = 0.9  # of the plain actions and answers that a side could try


def plan(
    fight: AnyFight,
    fights: int | None = None,
    seed: int = 1,
    *,
    practice: int | None = None,
    only: str | None = None,
    jobs: int | None = None,
    cluster: str | None = None,
    progress: Progress | None = None,
    cancel: Event | None = None,
) -> Plans:
    """Let the sides practise against each other, and measure the plans that they settle on.

    `practice` is the budget of fights to learn from, and `fights` the number for each win rate.
    Left out, both suit the size of the fight. With `only`, that side alone practises. Any plans
    that the scenario already has are set aside.
    """
    snapshot = snapshot_of(fight)
    check_seed(seed)
    for what, count in (("The number of fights", fights), ("The practice", practice)):
        if count is not None:
            check_count(what, count)
    sides = snapshot.sides
    practising = (
        [*range(len(sides))] if only is None else [sides.index(lookup(only, sides, "side"))]
    )
    monitor = Monitor(progress, cancel)
    snapshot = snapshot.practised(monitor)
    with Workers(jobs, cluster, monitor) as workers:
        ground = Ground(snapshot, seed, workers, monitor)
        turns = _size_up(ground)
        practice = practice or _afford(PRACTICE_TURNS / turns, LEAST_PRACTICE, MOST_PRACTICE)
        trials = len(sides) + 2
        fights = fights or _afford(MEASURED_TURNS / turns / trials, LEAST_MEASURED, MOST_MEASURED)
        ground.expected = practice + trials * fights
        season = Season(ground, practising, practice)
        winners, practised = None, 0
        with suppress(StoppedError):
            season.play()
            practised, ground.fought = ground.fought, practice
            winners = _measured(ground, season.plans, fights)
    partial = winners is None
    if winners is None:
        practised = practised or ground.fought
        fights = min(fights, _afford(TURNS_AFTER_A_STOP / turns / trials, 5, LEAST_MEASURED))
        ground.carry_on(Workers(1, None, Monitor()), Monitor())
        winners = _measured(ground, season.plans, fights)
    monitor.report(ground.expected, ground.expected)

    entries = dict(zip(snapshot.entry_names, snapshot.scene.sides, strict=True))
    lines = tuple(chain.from_iterable(season.plans))
    by_entry = {entry: list(texts) for entry in entries if (texts := texts_for(entry, lines))}
    planned = Day(replace(snapshot, scenario=with_plans(snapshot.scenario, by_entry)), sides[0])
    return Plans(
        title=snapshot.title,
        plans={side: in_words(own, entries) for side, own in zip(sides, season.plans, strict=True)},
        lines=by_entry,
        wins={
            who: {side: won[at] / fights for at, side in enumerate(sides)}
            for who, won in winners.items()
        },
        intervals={
            who: {side: wilson(won[at], fights) for at, side in enumerate(sides)}
            for who, won in winners.items()
        },
        side=snapshot.party or sides[0],
        fights=fights,
        practice=practice,
        practised=practised,
        at_risk=sampled_risk(planned, snapshot.party, seed, fights, monitor),
        too_big=season.coverage < ENOUGH_COVERAGE or season.reply_budget < ENOUGH_FOR_A_REPLY,
        seed=seed,
        basis=snapshot.basis,
        partial=partial,
    )


def glance(fight: AnyFight, found: Simulation, jobs: int | None, monitor: Monitor) -> Plans:
    """Quick plans for a report. Practice is capped at the report's number of fights."""
    affordable = GLANCE_TURNS * found.fights / max(found.turns, 1)
    practice = _afford(min(affordable, found.fights), LEAST_PRACTICE, MOST_PRACTICE)
    fights = max(practice // 8, LEAST_MEASURED)
    return plan(
        fight,
        fights,
        found.seed,
        practice=practice,
        jobs=jobs,
        progress=monitor.progress,
        cancel=monitor.cancel,
    )


def with_plans(scenario: Scenario, lines: dict[str, list[str]]) -> Scenario:
    """The scenario with these plans, by entry, in place of any that it had."""
    return scenario.with_entries(each.but(plan=lines.get(each.name)) for each in scenario.entries)


def _size_up(ground: Ground) -> float:
    """The turns in a usual fight. Practice is called off once a fight is far longer than usual."""
    lengths = [ground.scout(Notes(-1), (), [(1, ())]) for _ in range(SIZING_FIGHTS)]
    longest = max(rounds for _, rounds in lengths)
    ground.limit = min(ground.limit, ground.snapshot.scene.clock + max(2 * longest, SHORTEST_LIMIT))
    return max(sum(turns for turns, _ in lengths) / SIZING_FIGHTS, 1)


def _afford(fights: float, least: int, most: int) -> int:
    """A round number of fights."""
    return min(max(int(float(f"{fights:.2g}")), least), most)


def _measured(ground: Ground, plans: list[Lines], fights: int) -> dict[str, Counter[int]]:
    """How often each side wins: with no plans, with each side's alone, and with all of them."""
    followed: dict[str, Lines] = {USUAL: ()}
    followed |= {alone(side): own for side, own in zip(ground.snapshot.sides, plans, strict=True)}
    followed[BOTH] = tuple(chain.from_iterable(plans))
    distinct = dict.fromkeys(followed.values())
    winners = {lines: Counter(ground.measure(lines, fights)) for lines in distinct}
    return {who: winners[lines] for who, lines in followed.items()}
