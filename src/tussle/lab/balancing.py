"""Finding the count or the stat that gives a wanted win rate or risk of death."""

from collections.abc import Mapping
from datetime import timedelta
from itertools import pairwise
from threading import Event
from typing import Literal

from tussle.core.errors import TussleError
from tussle.lab.fights.arguments import AnyFight, Then, check_count, check_rate, check_seed, day_of
from tussle.lab.results import Balancing, Estimate, Trial
from tussle.lab.summing_up import sampled_risk
from tussle.lab.versions.trials import basis_of, run_versions, side_of
from tussle.lab.versions.variations import Variable, Varying, read_variable
from tussle.lab.workers.batches import Workers
from tussle.lab.workers.progress import Monitor, Progress, StoppedError

FIGHTS = 10_000
REACH = 16  # steps either way from the present value, when no range is given


def balance(
    fight: AnyFight,
    vary: str | Varying,
    *,
    win: float | None = None,
    death: float | None = None,
    then: Then = (),
    side: str | None = None,
    first_aid: bool = False,
    rest: str | timedelta | None = None,
    fights: int = FIGHTS,
    seed: int = 1,
    jobs: int | None = None,
    cluster: str | None = None,
    progress: Progress | None = None,
    cancel: Event | None = None,
) -> Balancing:
    """Search the values of `vary` for a side's chance to `win`, or its risk of a `death`."""
    day = day_of(fight, then, side, first_aid, rest)
    check_count("The number of fights", fights)
    check_seed(seed)
    measure: Literal["win", "death"] = "win" if death is None else "death"
    target = win if death is None else death
    if target is None or None not in (win, death):
        raise TussleError("Give one target: a chance to win (--win) or a risk of death (--death).")
    check_rate(measure, target)
    variable, values = read_variable(day, vary)
    values = values or _neighbours(variable)
    versions = variable.versions(values)
    side = side_of(day, side, variable.side)

    def rate(trial: Trial) -> Estimate:
        return trial.win if measure == "win" else trial.death

    monitor = Monitor(progress, cancel)
    trials: dict[int, Trial] = {}
    misses: dict[int, float] = {}

    def report(done: int) -> None:
        # The number of trials still to come is unknown, so assume one more.
        monitor.report(len(trials) * fights + done, (len(trials) + 2) * fights)

    present = str(variable.present())
    at: int | None = values.index(present) if present in values else len(values) // 2
    with Workers(jobs, cluster, monitor) as workers:
        while at is not None and not (monitor.cancelled and trials):
            try:
                trial = run_versions(workers, [versions[at]], side, fights, seed, report)[0].trial
            except StoppedError:
                if trials:
                    break
                raise
            if trial.fights < fights and trials:
                break
            trials[at], misses[at] = trial, rate(trial).value - target
            at = _next_trial(misses, len(values))

    nearest = min(_crossing(misses) or misses, key=lambda at: abs(misses[at]))
    best = trials[nearest]
    return Balancing(
        side=side,
        measure=measure,
        target=target,
        best=best,
        reached=bool(_crossing(misses)) or rate(best).low <= target <= rate(best).high,
        trials=[trials[at] for at in sorted(trials)],
        seed=seed,
        at_risk=sampled_risk(versions[nearest].day, side, seed, fights, monitor),
        basis=basis_of([versions[nearest]]),
        partial=at is not None or best.fights < fights,
    )


def _neighbours(variable: Variable) -> list[str]:
    present = variable.present()
    if not isinstance(present, int | float) or isinstance(present, bool):
        raise TussleError(
            f"{variable.name} has no number to start from."
            f" Give a range, as in {variable.name}=8..16."
        )
    step = variable.day.ruleset.levers.get(".".join(variable.path), 1)
    values = [present + steps * step for steps in range(-REACH, REACH + 1)]
    return [str(value) for value in values if value >= 0 and variable.allows(str(value))]


def _crossing(misses: Mapping[int, float]) -> tuple[int, ...]:
    """The two neighbouring trials that have the target between them, if there are any."""
    pairs = pairwise(sorted(misses))
    return next(((low, high) for low, high in pairs if misses[low] * misses[high] <= 0), ())


def _next_trial(misses: Mapping[int, float], count: int) -> int | None:
    """The next value to try: farther out until the target is passed, and then by bisection."""
    if crossing := _crossing(misses):
        low, high = crossing
        return (low + high) // 2 if high - low > 1 else None
    low, high = min(misses), max(misses)
    stride = max(high - low, 1)
    down, up = max(low - stride, 0), min(high + stride, count - 1)
    ways = [(abs(misses[low]), down), (abs(misses[high]), up)]
    return next((at for _, at in sorted(ways) if at not in misses), None)
