"""Simulating a fight, or a day of fights, thousands of times."""

from datetime import timedelta
from functools import partial
from threading import Event
from time import perf_counter

from tussle.core.errors import TussleError
from tussle.lab.counts.intervals import trials_for
from tussle.lab.counts.tally import Tally
from tussle.lab.fights.arguments import AnyFight, Steering, Then, check_count, check_seed, day_of
from tussle.lab.fights.custom_tactics import Scripted
from tussle.lab.results import Simulation
from tussle.lab.summing_up import summed_up, tally_batch
from tussle.lab.workers.batches import Workers
from tussle.lab.workers.progress import Estimating, Monitor, Progress, StoppedError

PRECISION = 0.01  # unless a number of fights or another precision is given
FIRST_LOOK = 500  # fights that are run before the precision is first checked
FINEST = 0.00001


def simulate(
    fight: AnyFight,
    fights: int | None = None,
    seed: int = 1,
    *,
    then: Then = (),
    side: str | None = None,
    first_aid: bool = False,
    rest: str | timedelta | None = None,
    precision: float | None = None,
    tactics: Steering | None = None,
    jobs: int | None = None,
    cluster: str | None = None,
    progress: Progress | None = None,
    estimate: Estimating | None = None,
    cancel: Event | None = None,
) -> Simulation:
    """Fight it out from where it stands, until each win rate is known to a point either way.

    `fights` runs exactly so many instead. With a `precision` of 0.005, go on until each rate is
    known to half a point; `fights` is then only a cap. While it wins, `side` goes on to each fight
    in `then`, with `first_aid` and `rest` between. `tactics` steers fighters or sides, by name.
    """
    day = day_of(fight, then, side, first_aid, rest, tactics)
    check_seed(seed)
    if fights is not None:
        check_count("The number of fights", fights)
    if precision is not None and not FINEST <= precision < 0.5:
        raise TussleError(
            f"The precision cannot be {precision * 100:g} points."
            f" Give at least {FINEST * 100:g} points, and less than 50."
        )
    if any(isinstance(steering, Scripted) for steering in day.steering.values()):
        if cluster is not None:
            raise TussleError("Tactics written in Python run in this process. Leave out cluster.")
        jobs = 1

    monitor = Monitor(progress, cancel)
    day = day.practised(monitor)
    tally, sides, work = Tally(), day.sides, partial(tally_batch, day, seed)
    with Workers(jobs, cluster, monitor) as workers:
        began = perf_counter()
        goal = _goal(sides, tally, fights, precision)
        try:
            while tally.fights < goal and not (monitor.cancelled and tally.fights):
                for batch in workers.run(work, range(tally.fights, goal)):
                    tally.add(batch)
                    if estimate is not None:
                        wins = tally.wins
                        estimate({each: wins[each] / tally.fights for each in sides})
                    monitor.report(tally.fights, goal)
                if tally.fights == goal:
                    goal = _goal(sides, tally, fights, precision)
        except StoppedError:
            if not tally.fights:
                raise
        elapsed = perf_counter() - began
    return summed_up(day, tally, seed, elapsed, partial=tally.fights < goal)


def _goal(sides: list[str], tally: Tally, fights: int | None, precision: float | None) -> int:
    """The number of fights after which to check the precision again."""
    if precision is None and fights is not None:
        return fights
    precision = precision or PRECISION
    wanted = FIRST_LOOK
    if tally.fights:
        wanted = max(trials_for(precision, tally.wins[side], tally.fights) for side in sides)
        if wanted > tally.fights:
            # An early rate is rough, so check again before the run has grown a hundredfold.
            wanted = min(max(wanted, tally.fights * 101 // 100), tally.fights * 100)
    return min(wanted, fights or wanted)
