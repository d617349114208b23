"""`tussle advise`: what to do now."""

from functools import partial
from typing import Annotated

import typer

from tussle.cli.lab import lab_options as lab
from tussle.cli.lab.monitoring import publish, watched
from tussle.cli.options import As, File, Json, Rulings, option, table_from
from tussle.lab.advice import advise
from tussle.report.text import lab_text as text


def command(
    file: File,
    actor: As = None,
    rank: Annotated[
        str, option("win|survival", "By the side's win, or by the fighter's survival.")
    ] = "win",
    seconds: Annotated[float, option("S", "How long to think.")] = 1.0,
    rollouts: Annotated[
        int | None, option("N", "Play out so many fights, however long that takes.")
    ] = None,
    seed: lab.Seed = 1,
    everything: Annotated[bool, typer.Option("--all", help="List the poor options too.")] = False,
    ruling: Rulings = None,
    caveats: lab.Caveats = False,
    as_json: Json = False,
) -> None:
    """Rank the legal actions, or the answers to a pending decision, by chance of winning."""
    table = table_from(file, ruling)
    found = watched(advise, "Thinking", file)(
        table, actor=actor, rank=rank, seconds=seconds, rollouts=rollouts, seed=seed
    )
    publish(found, as_json, partial(text.advice, everything=everything), caveats)
