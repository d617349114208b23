"""What a change is worth."""

from collections.abc import Sequence
from threading import Event

from tussle.core.errors import TussleError
from tussle.lab.arguments import AnyFight, check_count, check_seed, snapshot_of
from tussle.lab.batches import Workers
from tussle.lab.progress import Monitor, Progress
from tussle.lab.results import Comparison
from tussle.lab.trials import run_versions, side_of
from tussle.lab.variations import Version, fighter_dial, levers, read_dial

FIGHTS = 20_000


def compare(
    fight: AnyFight,
    vary: str | Sequence[str] = (),
    *,
    worth: str | None = None,
    side: str | None = None,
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
    stage = snapshot_of(fight)
    check_count("The number of fights", fights)
    check_seed(seed)
    versions = [Version("as it is", stage)]
    dials = [read_dial(stage, text) for text in ([vary] if isinstance(vary, str) else vary)]
    for dial, values in dials:
        versions += [dial.turned(value) for value in values or dial.choices()]
    sides = [dial.side for dial, _ in dials]
    if worth is not None:
        sides.insert(0, fighter_dial(stage, worth, "name").side)
        versions += levers(stage, worth)
    if len(versions) == 1:
        name = stage.scene.names[0]
        raise TussleError(
            f'There is nothing to compare. Try --vary "{name}.tactics", or --worth "{name}".'
        )
    side = side_of(stage, side, next(filter(None, sides), None))

    watch = Monitor(progress, cancel)
    with Workers(jobs, cluster, watch) as crew:
        same, *changes = run_versions(
            crew, versions, side, fights, seed, lambda done: watch.report(done, fights)
        )
    if worth is not None:
        changes.sort(key=lambda change: -change.win.value)
    baseline = same.trial
    return Comparison(side, baseline.fights, seed, baseline, changes, baseline.fights < fights)
