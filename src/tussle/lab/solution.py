"""Solving a small fight: the exact chance of each way that it can end."""

from threading import Event
from time import perf_counter

from tussle.core.errors import TussleError
from tussle.core.game import TIME_LIMIT
from tussle.core.plumbing.garbage import collector_paused
from tussle.lab.engine.chain import Chain
from tussle.lab.engine.counting import is_compiled, tally_fights
from tussle.lab.engine.state_estimate import StateEstimate
from tussle.lab.fights.arguments import AnyFight, check_count, snapshot_of
from tussle.lab.results import Chance, Solution
from tussle.lab.summing_up import exact_risk
from tussle.lab.workers.progress import Monitor, Progress, stopping_when

# A state's memory grows with its fighters, so the default limit is shared among them.
FIGHTER_STATES = 800_000
BRANCHES_PER_STATE = 100
STEP_BRANCHES = 20_000
# The share of the limit that may be waiting to be explored. The pure build gives up sooner.
MOST_WAITING = 1 / 10 if is_compiled(tally_fights) else 1 / 80
FAIR_SAMPLE = 1_000  # states walked before the rest are judged by them
STRIDE = 2_000  # branches between two looks at the limits


class TooLargeError(TussleError):
    """A fight is too large to solve. Its value `excess` says in what way."""


def solve(
    fight: AnyFight,
    *,
    max_states: int | None = None,
    progress: Progress | None = None,
    cancel: Event | None = None,
) -> Solution:
    """The exact chance of each ending, under the tactics and time limit that `simulate` uses."""
    snapshot = snapshot_of(fight)
    limit = FIGHTER_STATES // len(snapshot.scene.names) if max_states is None else max_states
    check_count("The state limit", limit)
    monitor = Monitor(progress, cancel)
    snapshot = snapshot.practised(monitor)
    began = perf_counter()
    chain = Chain(snapshot.ruleset.game, snapshot.runner.start)
    try:
        _explore(chain, StateEstimate(snapshot.runner), limit, max_states is None, monitor)
        with stopping_when(lambda: monitor.cancelled):
            unfinished = chain.run()
    finally:
        chain.free()
    chances = chain.endings.found() | {(None, TIME_LIMIT): unfinished}
    endings = [Chance(winner, how, p) for (winner, how), p in chances.items() if p]
    endings.sort(key=lambda ending: -ending.p)

    def chance(winner: str | None) -> float:
        return min(sum((ending.p for ending in endings if ending.winner == winner), 0.0), 1.0)

    wins = {side: chance(side) for side in snapshot.sides}
    at_risk = exact_risk(snapshot, chain.fates.found(), chain.blame.found())
    elapsed = perf_counter() - began
    return Solution(
        wins,
        chance(None),
        chain.states,
        endings,
        snapshot.tactics,
        elapsed,
        at_risk,
        basis=snapshot.basis,
    )


def _explore(
    chain: Chain, estimate: StateEstimate, limit: int, gives_up_early: bool, monitor: Monitor
) -> None:
    """Walk the whole chain, or raise TooLargeError."""
    growing = True
    while growing:
        with collector_paused():
            growing = chain.grow(STRIDE)
        sign = _early_sign(chain, limit) if gives_up_early else ""
        if excess := _excess(chain, estimate if growing else None, limit) or sign:
            raise TooLargeError.worded(
                "This fight is too large to solve exactly: {excess}. Use `tussle sim`, which gives"
                " the same figures with intervals, or allow more with --max-states.",
                excess=excess,
            )
        monitor.raise_if_cancelled()
        monitor.report(chain.walked, chain.states)


def _excess(chain: Chain, estimate: StateEstimate | None, limit: int) -> str:
    """How the fight has passed the limit on states (memory) or on branches (time), or ""."""
    if chain.states > limit or (
        estimate and estimate.exceeds(limit, 2 * (chain.branches - STRIDE))
    ):
        return f"it has more than {limit:,} states"
    forecast = max(chain.branches, chain.branches * chain.states // max(chain.walked, FAIR_SAMPLE))
    if forecast > (most := max(limit * BRANCHES_PER_STATE, STEP_BRANCHES)):
        return f"its turns can go more than {most:,} ways in all"
    return ""


def _early_sign(chain: Chain, limit: int) -> str:
    """A sign that the default limit is going to be passed, or "" if there is none yet."""
    if chain.branches_here > STEP_BRANCHES:
        return f"one turn can go more than {STEP_BRANCHES:,} ways"
    if chain.states - chain.walked > limit * MOST_WAITING:
        return f"it has {chain.states:,} states so far, and they are still multiplying"
    return ""
