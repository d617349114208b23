"""`tussle solve`: who wins a small fight, exactly."""

from typing import Annotated

from tussle.cli.lab import lab_options as lab
from tussle.cli.lab.monitoring import publish, watched
from tussle.cli.options import File, Json, Rulings, option, table_from
from tussle.lab.solution import solve
from tussle.report.text import lab_text as text


def command(
    file: File,
    max_states: Annotated[
        int | None, option("N", "Give up past so many states.", usually="what fits in 1 GB")
    ] = None,
    ruling: Rulings = None,
    caveats: lab.Caveats = False,
    as_json: Json = False,
) -> None:
    """Work out exactly who wins a small fight."""
    table = table_from(file, ruling)
    found = watched(solve, "Solving", file, has_partial=False)(table, max_states=max_states)
    publish(found, as_json, text.solution, caveats)
