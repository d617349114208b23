"""Finding a fight: in a scenario, an example or a saved fight, and where fights are kept."""

import os
import re
import time
from collections.abc import Mapping
from itertools import count
from pathlib import Path

from tussle.core.errors import ScenarioError
from tussle.core.spelling import fold
from tussle.files.scenarios import check_scenario, read_scenario
from tussle.rulesets import ruleset_named
from tussle.table import overrides, scenario_edits
from tussle.table.journal import SUFFIX, is_saved_fight, make_folder
from tussle.table.table import Table


def open_table(
    source: str | Path, rulings: Mapping[str, object] | None = None, *, resume: bool = False
) -> Table:
    """A saved fight is written to only if it is `resume`d."""
    if is_saved_fight(Path(source)):
        table = Table.resume(Path(source))
        if not resume:
            table.detach()
        if rulings:
            overrides.set_rulings(table, rulings)
        return table
    scenario = read_scenario(source)
    if rulings:
        ruleset = ruleset_named(scenario["ruleset"])
        try:
            scenario = check_scenario(scenario_edits.with_rulings(ruleset, scenario, rulings))
        except ScenarioError as error:
            raise ScenarioError(f"{source}, rulings: {error}", error.place) from None
    return Table(scenario)


def fights_folder() -> Path:
    """Where a fight is saved when nobody says where."""
    from platformdirs import user_data_path

    return Path(os.environ.get("TUSSLE_DATA") or user_data_path("tussle", appauthor=False))


def save_in(table: Table, folder: Path) -> Path:
    """Save under a new name, made of the fight's title and the time."""
    make_folder(folder)
    title = "-".join(re.findall("[a-z0-9]+", fold(table.title)))[:40] or "fight"
    stem = f"{title}-{time.strftime('%Y%m%d-%H%M%S')}"
    names = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    path = next(path for name in names if not (path := folder / f"{name}{SUFFIX}").exists())
    table.save(path)
    return path
