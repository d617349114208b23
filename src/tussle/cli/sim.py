"""`tussle sim`: whole fights, by the thousand."""

from functools import partial
from typing import Annotated

import typer

from tussle.cli.lab import lab_options as lab
from tussle.cli.lab.exports import Csv, Force, csv_writer
from tussle.cli.lab.monitoring import monitored, publish, watched
from tussle.cli.options import File, Json, Rulings, option, table_from
from tussle.core.errors import TussleError
from tussle.lab.retelling import retell
from tussle.lab.simulation import simulate
from tussle.report.text.retelling_text import retelling
from tussle.report.text.simulation_text import simulation


def command(
    file: File,
    fights: Annotated[int | None, lab.fights(usually="enough for 1 point either way")] = None,
    seed: lab.Seed = 1,
    then: lab.Then = None,
    side: lab.Party = None,
    first_aid: lab.FirstAid = False,
    rest: lab.Rest = None,
    precision: Annotated[
        float | None,
        option(
            "POINTS", "Run until each win rate is known to so many points either way, or until -n."
        ),
    ] = None,
    number: Annotated[
        int | None, option("I", "Narrate fight I, counting from 0.", "--retell")
    ] = None,
    working: Annotated[
        bool, typer.Option("--working", help="With --retell: show every roll and its rows.")
    ] = False,
    advised: Annotated[
        list[str] | None,
        option("NAME", "Let this fighter or side follow advise, at 1,000 rollouts a turn."),
    ] = None,
    jobs: lab.Jobs = None,
    cluster: lab.Cluster = None,
    ruling: Rulings = None,
    caveats: lab.Caveats = False,
    as_json: Json = False,
    csv: Csv = None,
    force: Force = False,
) -> None:
    """Fight it out many times: who wins, how, and at what cost."""
    table = table_from(file, ruling)
    day = lab.day_arguments(then, side, first_aid, rest, ruling)
    write_csv = csv_writer(csv, file, force)
    tactics = dict.fromkeys(advised or (), "advise")
    if number is not None:
        if csv:
            raise TussleError("A retold fight has no table to write. Leave out --csv or --retell.")
        with monitored("Fighting", file, has_partial=False):
            told = retell(table, number, seed, **day, tactics=tactics)
        unit = table.ruleset.round_name
        publish(told, as_json, partial(retelling, round_name=unit, working=working), caveats)
        return
    if working:
        raise TussleError("--working shows the rolls of one fight. Name it, as in --retell 0.")
    margin = None if precision is None else precision / 100
    found = watched(simulate, "Fighting", file)(
        table, fights, seed, **day, precision=margin, tactics=tactics, jobs=jobs, cluster=cluster
    )
    write_csv(found)
    publish(found, as_json, simulation, caveats)
