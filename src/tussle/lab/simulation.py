"""Whole fights: many of them counted, or one retold."""

from collections import Counter
from functools import partial
from threading import Event
from time import perf_counter

from tussle.core.asking import TableReferee
from tussle.core.errors import TussleError
from tussle.core.seeded import SeededReferee
from tussle.lab.arguments import AnyFight, Steering, check_count, check_seed, snapshot_of
from tussle.lab.batches import Workers
from tussle.lab.custom_tactics import Scripted
from tussle.lab.engine.counting import tally_fights
from tussle.lab.intervals import trials_for, wilson
from tussle.lab.progress import Monitor, Progress
from tussle.lab.results import Decider, Ending, Injuries, Retelling, RetoldStep, Simulation
from tussle.lab.snapshot import Snapshot
from tussle.lab.tally import Tally

FIGHTS = 100_000
FIRST_LOOK = 500  # fights before the width of an interval is believed
FINEST = 0.00001


def simulate(
    fight: AnyFight,
    fights: int | None = None,
    seed: int = 1,
    *,
    precision: float | None = None,
    tactics: Steering | None = None,
    jobs: int | None = None,
    cluster: str | None = None,
    progress: Progress | None = None,
    cancel: Event | None = None,
) -> Simulation:
    """Fight it out from where it stands, 100,000 times unless `fights` says.

    With a `precision` of 0.005, go on until each win rate is known to half a point either way;
    `fights` is then only a cap. `tactics` steers fighters or sides, by name.
    """
    snapshot = snapshot_of(fight, tactics)
    check_seed(seed)
    if fights is not None:
        check_count("The number of fights", fights)
    if precision is not None and not FINEST <= precision < 0.5:
        raise TussleError(
            f"The precision cannot be {precision * 100:g} points."
            f" Give at least {FINEST * 100:g} points, and less than 50."
        )
    if any(isinstance(steering, Scripted) for steering in snapshot.steering.values()):
        if cluster is not None:
            raise TussleError("Tactics written in Python run in this process. Leave out cluster.")
        jobs = 1

    monitor = Monitor(progress, cancel)
    tally = Tally()
    with Workers(jobs, cluster, monitor) as workers:
        began = perf_counter()
        goal = _goal(snapshot, tally, fights, precision)
        while tally.fights < goal and not (monitor.cancelled and tally.fights):
            for batch in workers.run(
                partial(tally_batch, snapshot, seed), range(tally.fights, goal)
            ):
                tally.add(batch)
                monitor.report(tally.fights, goal)
            if tally.fights == goal:
                goal = _goal(snapshot, tally, fights, precision)
        elapsed = perf_counter() - began
    return _simulation(snapshot, tally, seed, elapsed, stopped=tally.fights < goal)


def retell(
    fight: AnyFight, number: int, seed: int = 1, *, tactics: Steering | None = None
) -> Retelling:
    """Narrate one fight of the simulation with that seed. They are numbered from 0."""
    check_count("The fight to retell", number, least=0)
    snapshot = snapshot_of(fight, tactics)
    check_seed(seed)
    runner = snapshot.runner
    scene = runner.start.copy()
    dice = runner.referee(SeededReferee(seed, number), scene)
    ref = TableReferee([], stand_in=dice)
    ref.modifiers = scene.modifiers
    runner.game.open(ref, scene)
    steps = [RetoldStep(scene.clock + 1, "", "", tuple(ref.events))]
    while not scene.ending:
        ref.events.clear()
        clock, actor, text = scene.clock, scene.names[scene.actor], ""
        if scene.ready:
            action = runner.plan(ref, scene)
            text = snapshot.ruleset.listing(scene, action).text
            runner.game.perform(ref, scene, action)
        else:
            runner.game.upkeep(ref, scene)
        steps.append(RetoldStep(clock + 1, actor, text, tuple(ref.events)))
    told = [step for step in steps if step.action or step.events]
    return Retelling(number, seed, told, scene.winner, scene.ending, snapshot.tactics)


def tally_batch(snapshot: Snapshot, seed: int, fights: range) -> Tally:
    return tally_fights(
        snapshot.runner, seed, fights.start, fights.stop, bool(snapshot.ruleset.round_name)
    )


def _goal(snapshot: Snapshot, tally: Tally, fights: int | None, precision: float | None) -> int:
    """How many fights to have run at the next look. Only the results so far decide it."""
    if precision is None:
        return fights or FIGHTS
    wanted = FIRST_LOOK
    if tally.fights:
        wanted = max(
            trials_for(precision, tally.wins(side), tally.fights) for side in snapshot.sides
        )
        if wanted > tally.fights:
            # An early rate is rough, so do not stake a long run on it.
            wanted = min(max(wanted, tally.fights * 101 // 100), tally.fights * 100)
    return min(wanted, fights or wanted)


def _simulation(
    snapshot: Snapshot, tally: Tally, seed: int, elapsed: float, *, stopped: bool
) -> Simulation:
    endings: Counter[tuple[str | None, str]] = Counter()
    deciders: Counter[tuple[str, str]] = Counter()
    lengths: Counter[int] = Counter()
    # In order of first coming, which breaks ties the same way however the run was cut.
    for course in sorted(tally.courses, key=tally.first.__getitem__):
        count = tally.courses[course]
        endings[course.winner, course.how] += count
        lengths[course.length] += count
        if course.winner is not None and course.decider:
            deciders[course.winner, course.decider] += count
    wins = {side: tally.wins(side) for side in snapshot.sides}
    return Simulation(
        fights=tally.fights,
        turns=tally.turns,
        wins=wins,
        undecided=tally.wins(None),
        seed=seed,
        compiled=tally.compiled,
        elapsed=elapsed,
        partial=stopped,
        intervals={side: wilson(count, tally.fights) for side, count in wins.items()},
        tactics=snapshot.tactics,
        endings=[Ending(*ending, count) for ending, count in endings.most_common()],
        deciders=[Decider(*decider, count) for decider, count in deciders.most_common()],
        length_unit=snapshot.ruleset.round_name or "turn",
        lengths=dict(sorted(lengths.items())),
        fighters={
            name: _injuries(snapshot, tally, at) for at, name in enumerate(snapshot.scene.names)
        },
        deaths={side: tally.deaths[side] for side in snapshot.sides},
        typical=tally.typical(),
        worst={side: -tally.worst[side].minus_fight for side in snapshot.sides},
    )


def _injuries(snapshot: Snapshot, tally: Tally, fighter: int) -> Injuries:
    harm = {points: count for (who, points), count in tally.harm.items() if who == fighter}
    if unhurt := tally.fights - sum(harm.values()):
        harm[0] = unhurt
    fates = {fate: count for (who, fate), count in tally.fates.items() if who == fighter}
    return Injuries(
        side=snapshot.scene.sides[fighter],
        harm=dict(sorted(harm.items())),
        mean_harm=sum(points * count for points, count in harm.items()) / tally.fights,
        fates=dict(sorted(fates.items())),
    )
