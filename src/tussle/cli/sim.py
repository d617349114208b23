"""`tussle sim`: whole fights, by the thousand."""

from functools import partial
from typing import Annotated

import typer

from tussle.cli.exports import Csv, Force, csv_export
from tussle.cli.lab_options import (
    Cluster,
    FirstAid,
    Jobs,
    Party,
    Rest,
    Seed,
    Then,
    later_fights,
    monitored,
    publish,
)
from tussle.cli.options import File, Json, Rulings, naming, table_from
from tussle.core.errors import TussleError
from tussle.lab.retelling import retell
from tussle.lab.simulation import simulate
from tussle.report import simulation_text as text


def command(
    file: File,
    fights: Annotated[
        int | None,
        typer.Option(
            "--fights", "-n", metavar="FIGHTS", help="How many to run.", show_default="100000"
        ),
    ] = None,
    seed: Seed = 1,
    then: Then = None,
    side: Party = None,
    first_aid: FirstAid = False,
    rest: Rest = None,
    precision: Annotated[
        float | None,
        typer.Option(
            metavar="POINTS", help="Run until each win rate is known to so many points either way."
        ),
    ] = None,
    number: Annotated[
        int | None, typer.Option("--retell", metavar="I", help="Narrate fight I, counting from 0.")
    ] = None,
    working: Annotated[
        bool, typer.Option("--working", help="With --retell: show every roll and its rows.")
    ] = False,
    advised: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Let this fighter or side follow advise. It is slow."),
    ] = None,
    jobs: Jobs = None,
    cluster: Cluster = None,
    ruling: Rulings = None,
    as_json: Json = False,
    csv: Csv = None,
    force: Force = False,
) -> None:
    """Fight it out many times: who wins, how, and at what cost."""
    table, later = table_from(file, ruling), later_fights(then, ruling)
    sheet = csv_export(csv, file, force)
    tactics = dict.fromkeys(advised or (), "advise")
    if number is not None:
        if sheet:
            raise TussleError("A retold fight has no table to write. Leave out --csv or --retell.")
        with naming(file):
            told = retell(
                table,
                number,
                seed,
                then=later,
                side=side,
                first_aid=first_aid,
                rest=rest,
                tactics=tactics,
            )
        unit = table.ruleset.round_name
        publish(told, as_json, partial(text.retelling, round_name=unit, working=working))
        return
    if working:
        raise TussleError("--working shows the rolls of one fight. Name it, as in --retell 0.")
    with monitored("Fighting") as monitor, naming(file):
        found = simulate(
            table,
            fights,
            seed,
            then=later,
            side=side,
            first_aid=first_aid,
            rest=rest,
            precision=None if precision is None else precision / 100,
            tactics=tactics,
            jobs=jobs,
            cluster=cluster,
            progress=monitor.progress,
            estimate=monitor.estimate,
            cancel=monitor.cancel,
        )
    if sheet:
        sheet.write_results(found)
    publish(found, as_json, text.simulation)
