"""From a fight at the table to one that the lab can run, with the checks that all work shares."""

from collections.abc import Mapping
from dataclasses import replace

from tussle.core.errors import TussleError
from tussle.core.game import Scene
from tussle.core.spelling import fold, lookup
from tussle.lab.custom_tactics import Advised, Scripted
from tussle.lab.snapshot import Snapshot
from tussle.table.fight import Fight, table_of
from tussle.table.table import Table

MOST_FIGHTS = 10**12

AnyFight = Fight | Table
Steering = Mapping[str, object]


def table_in(fight: AnyFight) -> Table:
    if isinstance(fight, Table):
        return fight
    if not isinstance(fight, Fight):
        raise TussleError(f"{fight!r:.60} is not a fight. Open one with tussle.load(...).")
    return table_of(fight)


def snapshot_of(fight: AnyFight, tactics: Steering | None = None) -> Snapshot:
    """The fight after its last finished step."""
    table = table_in(fight)
    check_contested(table.recorded)
    snapshot = Snapshot(table.scenario)
    state = table.ruleset.dump(table.recorded)
    if state != table.ruleset.dump(snapshot.scene):
        snapshot = Snapshot(table.scenario, state)
    return replace(snapshot, steering=_steering(snapshot, tactics)) if tactics else snapshot


def check_contested(scene: Scene) -> None:
    if len(set(scene.sides)) < 2:
        raise TussleError(
            "Everyone in this scenario is on one side, so there is no fight."
            " Add a foe, or put a fighter on another side."
        )
    if scene.ending:
        raise TussleError(
            f"This fight is over ({scene.ending}). Undo its end, or give the scenario instead."
        )


def check_count(what: str, count: int, least: int = 1) -> None:
    if not isinstance(count, int) or not least <= count <= MOST_FIGHTS:
        raise TussleError(
            f"{what} cannot be {count!r:.40}. Give a whole number from {least} to {MOST_FIGHTS:,}."
        )


def check_seed(seed: int) -> None:
    if not isinstance(seed, int):
        raise TussleError(f"The seed cannot be {seed!r:.40}. Give an int, such as 1.")


def check_rate(what: str, rate: float) -> None:
    if not 0 <= rate <= 1:
        raise TussleError(f"{what} cannot be {rate}. Give a chance from 0 to 1, such as 0.75.")


def _steering(snapshot: Snapshot, tactics: Steering) -> dict[str, Scripted | Advised]:
    scene = snapshot.scene
    known = dict.fromkeys([*scene.names, *scene.sides])
    named = {
        lookup(name, known, "fighter or side"): _custom_tactics(name, given)
        for name, given in tactics.items()
    }
    steering: dict[str, Scripted | Advised] = {}
    for at, (name, side) in enumerate(zip(scene.names, scene.sides, strict=True)):
        custom = named.get(name) or named.get(side)
        if custom is None or scene.fate(at):
            continue
        if not (isinstance(custom, Scripted) and custom.deciding):
            _check_acts(snapshot, at, custom.name)
        steering[name] = custom
    return steering


def _custom_tactics(name: str, given: object) -> Scripted | Advised:
    if isinstance(given, Advised):
        return given
    if isinstance(given, str) and fold(given) == "advise":
        return Advised()
    scripted = Scripted(given)
    if isinstance(given, type) or not (scripted.acting or scripted.deciding):
        raise TussleError(
            f"The tactics for {name} cannot be {given!r:.40}. Give a function, an object with a"
            ' method act or decide, or "advise". Built-in tactics are named in the scenario.'
        )
    return scripted


def _check_acts(snapshot: Snapshot, fighter: int, tactics: str) -> None:
    """A win rate must not be credited to tactics that never got to act."""
    try:
        snapshot.ruleset.give_turn(snapshot.ruleset.set_up(snapshot.scenario), fighter)
    except TussleError as error:
        raise TussleError(
            f"{tactics!r} picks actions, and {snapshot.scene.names[fighter]} takes none. {error}"
            " From Python, a method `decide` can make his decisions."
        ) from None
