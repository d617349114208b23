"""What was read from a file: as plain data, and for a terminal."""

from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.text import Text

from tussle.core.forms import numbered
from tussle.core.odds import states
from tussle.core.ruleset import Data
from tussle.core.rulings import settle
from tussle.report.reference import setting
from tussle.report.scene_text import headline, scene_view
from tussle.report.terminal import Indented, plain
from tussle.table.scenario_edits import stat_keys
from tussle.table.table import Table


def show_data(table: Table) -> Data:
    ruleset, scene = table.ruleset, table.recorded
    return {
        "ruleset": ruleset.name,
        "name": table.title,
        "fighters": [ruleset.profile(scene, fighter) for fighter in range(len(scene.names))],
        "notes": _notes(table),
        "rulings": settle(ruleset.switches, ruleset.presets, table.scenario.get("rulings", {})),
        "states": states(ruleset, scene),
    }


def show_view(table: Table) -> RenderableType:
    return Group(*_parts(table))


def _parts(table: Table) -> Iterator[RenderableType]:
    ruleset, scene = table.ruleset, table.recorded
    yield Text.assemble(plain(table.title, "bold"), plain(f"  {ruleset.title}", "dim"))
    if about := table.scenario.get("about"):
        yield plain(" ".join(about.split()))
    notes = _notes(table)
    # A guessed number moves every result, so it is not left among the small print.
    estimates = [note for note in notes if "estimate" in note.lower()]
    for note in estimates:
        yield plain(f"! {note}", "bold yellow")
    yield Text()
    yield scene_view(ruleset, scene, details=True)
    settings = settle(ruleset.switches, ruleset.presets, table.scenario.get("rulings", {}))
    if changed := [each.key for each in ruleset.switches if settings[each.key] != each.default]:
        yield plain("\nRulings", "bold")
        yield Indented(plain(", ".join(f"{key} = {setting(settings[key])}" for key in changed)))
    if others := [note for note in notes if note not in estimates]:
        yield plain("\nAssumed or left out", "bold")
        yield from (Indented(plain(note)) for note in others)
    if table.can_undo:
        yield Text()
        yield headline(ruleset, scene)
        if (step := table.unfinished) and table.question:
            action = f"In the middle of {step.title!r}. " if step.title else ""
            yield plain(f"{action}Waiting for: {table.question.prompt}")


def _notes(table: Table) -> list[str]:
    return [
        note if note.startswith(entry["name"]) else f"{entry['name']}: {note}"
        for roster in table.ruleset.rosters
        for entry in table.scenario.get(roster, ())
        for note in (*entry.get("notes", ()), *_defaults(table, entry))
    ]


def _defaults(table: Table, entry: Data) -> Iterator[str]:
    """The numbers that sway a fight, where an entry leaves them to the ruleset and says nothing."""
    name = numbered(entry["name"], entry.get("count", 1))[0]
    profile = table.ruleset.profile(table.recorded, table.fighter(name))
    noted = " ".join(entry.get("notes", ())).lower().split()
    for key in stat_keys(table.ruleset, table.scenario, name):
        if key in table.ruleset.levers and key not in (*entry, *noted) and profile.get(key):
            yield f"{key} is not given, and is taken to be {profile[key]}."
