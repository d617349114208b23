from pathlib import Path
from typing import Annotated

import typer

from tussle.cli.options import File, Json, Rulings, print_json, table_from
from tussle.core.errors import TussleError
from tussle.report.terminal import show
from tussle.report.text.show_text import show_data, show_view
from tussle.table.saving.journal import is_saved_fight

Sources = Annotated[
    bool, typer.Option("--sources", help="Also tell where in the file each figure came from.")
]


def command(
    file: File, ruling: Rulings = None, as_json: Json = False, sources: Sources = False
) -> None:
    """List the fighters in any file that Tussle reads, and what was assumed."""
    table = table_from(file, ruling)
    if not sources:
        return print_json(show_data(table)) if as_json else show(show_view(table))
    if is_saved_fight(Path(file)):
        raise TussleError(
            f"{file}: a saved fight does not keep where its figures came from."
            " Give --sources the scenario or the sheet."
        )

    # Imported here, so that a plain `show` does not wait for the importers to load.
    from tussle.files.sources import origins_in
    from tussle.report.text.sources_text import sources_data, sources_view

    origins = origins_in(file, table.scenario)
    if as_json:
        return print_json(show_data(table) | {"sources": sources_data(origins)})
    return show(show_view(table), sources_view(origins))
