"""Measuring how much a change to a fight moves a side's chances."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta
from threading import Event

from tussle.core.errors import TussleError
from tussle.lab.fights.arguments import AnyFight, Then, check_count, check_seed, day_of
from tussle.lab.results import Comparison
from tussle.lab.summing_up import sampled_risk
from tussle.lab.versions.trials import basis_of, run_versions, side_of
from tussle.lab.versions.variations import Varying, Version, fighter_variable, levers, read_variable
from tussle.lab.workers.batches import Workers
from tussle.lab.workers.progress import Monitor, Progress

FIGHTS = 20_000


def compare(
    fight: AnyFight,
    vary: str | Sequence[str | Varying] = (),
    *,
    worth: str | None = None,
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
) -> Comparison:
    """Try each change in `vary` on its own, against the fight as it is.

    `worth` names a fighter or a side, and ranks one step up in each of their stats.
    """
    day = day_of(fight, then, side, first_aid, rest)
    check_count("The number of fights", fights)
    check_seed(seed)
    monitor = Monitor(progress, cancel)
    versions = [Version("as it is", day)]
    variables = [read_variable(day, text) for text in ([vary] if isinstance(vary, str) else vary)]
    for variable, values in variables:
        versions += variable.versions(values or variable.choices())
    sides = [variable.side for variable, _ in variables]
    if worth is not None:
        sides.insert(0, fighter_variable(day, worth, "name").side)
        # One step in a stat matters less than a change of lessons would, so they are kept.
        lessons = day.practised(monitor).lessons
        versions += [
            replace(each, day=replace(each.day, lessons=lessons)) for each in levers(day, worth)
        ]
    if len(versions) == 1:
        name = day.first.scene.names[0]
        raise TussleError(
            f'There is nothing to compare. Try --vary "{name}.tactics", or --worth "{name}".'
        )
    side = side_of(day, side, next(filter(None, sides), None))
    versions = [replace(each, day=each.day.practised(monitor)) for each in versions]

    with Workers(jobs, cluster, monitor) as workers:
        same, *changes = run_versions(
            workers, versions, side, fights, seed, lambda done: monitor.report(done, fights)
        )
    if worth is not None:
        changes.sort(key=lambda change: -change.win.value)
    at_risk = sampled_risk(day, side, seed, fights, monitor)
    baseline = same.trial
    partial = baseline.fights < fights
    return Comparison(
        side, baseline.fights, seed, baseline, changes, partial, at_risk, basis=basis_of(versions)
    )
