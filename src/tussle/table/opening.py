"""Finding a fight: in a scenario, an example or a saved fight."""

import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from tussle.core.errors import ScenarioError, restated
from tussle.files.scenarios import read_scenario
from tussle.files.writing import make_folder, slug, unused_path
from tussle.rulesets import set_up
from tussle.table.gm import scenario_edits
from tussle.table.saving.journal import SUFFIX, is_saved_fight
from tussle.table.table import Table


def open_table(
    source: str | Path,
    rulings: Mapping[str, Any] | None = None,
    *,
    resume: bool = False,
    data: Path | None = None,
) -> Table:
    """A table for a scenario, an example or a saved fight. With `resume`, it saves to that file."""
    if is_saved_fight(Path(source)):
        table = Table.resume(Path(source))
        if not resume:
            table.detach()
        if rulings:
            from tussle.table.gm.commands import ChangeRulings  # slow to import

            ChangeRulings(rulings=dict(rulings)).carry_out(table)
        return table
    scenario = read_scenario(source, data=data)
    if rulings:
        with restated(ScenarioError, f"{source}, rulings"):
            scenario = scenario_edits.with_rulings(scenario, rulings)
            set_up(scenario)
    return Table(scenario)


def save_in(table: Table, folder: Path) -> Path:
    """Save under a new name, made of the fight's title and the time."""
    make_folder(folder)
    path = unused_path(folder, f"{slug(table.title)}-{time.strftime('%Y%m%d-%H%M%S')}", SUFFIX)
    table.save(path)
    return path
