"""The GM's JSON routes for scenarios: the examples, uploads, and checking one that is being built.

Nothing here opens a file that a scenario names.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cache
from pathlib import PureWindowsPath
from typing import Annotated

from fastapi import APIRouter, File, UploadFile
from fastapi.responses import Response

from tussle.core.narrator import names_by_side
from tussle.core.ruleset import Data
from tussle.core.scenario import Scenario
from tussle.core.spelling import fold, key_in
from tussle.files.disk import EXAMPLES, example_names
from tussle.files.kinds import FileKind, sniff
from tussle.files.scenarios import checked, parse_scenario, read_scenario
from tussle.files.toml import read_toml, to_toml
from tussle.rulesets import set_up
from tussle.table.saving.journal import SUFFIX
from tussle.table.table import Table
from tussle.web import backups
from tussle.web.context import GM_ONLY, TheServices
from tussle.web.rendering import download

api = APIRouter(tags=["Scenarios"], dependencies=GM_ONLY)


@dataclass(frozen=True)
class ScenarioView:
    """A valid scenario, in standard spelling, with the names of each side's fighters."""

    scenario: Data
    sides: dict[str, list[str]]
    toml: str


@dataclass(frozen=True)
class Imported:
    """What a file held: a scenario, or else a saved fight, which is now kept under this id.

    `is_scenario` is false if the scenario was made up around a sheet, a stat block or a roster.
    `sheets` are the files sent with it that it used. `text` is that of a stat block or a roster.
    `restored` says what a backup brought back.
    """

    read: ScenarioView | None = None
    fight: str | None = None
    is_scenario: bool = False
    sheets: list[str] = field(default_factory=list)
    text: str | None = None
    restored: backups.Restored | None = None


@api.get("/examples")
@cache
def list_examples() -> dict[str, ScenarioView]:
    """The bundled examples, by name."""
    return {name: _view(read_scenario(EXAMPLES / f"{name}.toml")) for name in example_names()}


@api.post("/scenarios")
def check(scenario: Data) -> ScenarioView:
    """Check a scenario, and write it as TOML. Nothing is kept."""
    return _view(checked(scenario))


@api.post("/imports")
def import_file(
    file: UploadFile, services: TheServices, sheets: Annotated[Sequence[UploadFile], File()] = ()
) -> Imported:
    """Read a scenario, a character sheet, a stat block, a roster, a saved fight or a backup.

    Send the sheets that a scenario names along with it, as `sheets`.
    """
    name, content = _name(file), file.file.read()
    if backups.is_backup(content):
        with services.parties.lock:
            return Imported(restored=backups.restore(services.fights, content))
    if name.lower().endswith(SUFFIX) or content.startswith(b'{"tussle"'):
        return Imported(fight=services.announced(services.fights.take_in(content, name)).id)
    named = {_name(sheet): sheet.file.read() for sheet in sheets}
    read = _view(parse_scenario(content, name, None, named, data=services.fights.folder))
    sniffed = sniff(content)
    if sniffed.kind is not FileKind.SCENARIO:
        return Imported(read, text=sniffed.text if sniffed.kind is FileKind.TEXT else None)
    wanted = _sheets_in(read_toml(sniffed.text))
    return Imported(read, is_scenario=True, sheets=[each for each in named if fold(each) in wanted])


@api.post("/backup", response_class=Response)
def export_everything(services: TheServices, page: backups.PageStorage | None = None) -> Response:
    """Every fight, party and described power in one zip file. `/imports` restores it."""
    content = backups.back_up(services.fights, page or backups.PageStorage())
    return download(content, f"tussle-{date.today()}.zip", "application/zip")


def scenario_of(table: Table) -> Data:
    """A fight's scenario, named with the title that the fight has now."""
    return table.scenario.titled(table.title).written()


def _view(scenario: Scenario) -> ScenarioView:
    written = scenario.written()
    return ScenarioView(written, names_by_side(set_up(scenario)), to_toml(written))


def _sheets_in(written: Data) -> set[str]:
    """The folded names of the files that a sound scenario names."""
    entries = written.get(key_in(written, "fighter"), [])
    paths = (entry.get(key_in(entry, "sheet")) for entry in entries)
    return {fold(PureWindowsPath(path.strip()).name) for path in paths if path}


def _name(file: UploadFile) -> str:
    return PureWindowsPath(file.filename or "").name[-100:] or "The upload"
