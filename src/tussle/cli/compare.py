"""`tussle compare`: what a change is worth."""

from typing import Annotated

import typer

from tussle.cli.exports import Csv, Force, csv_export
from tussle.cli.lab_options import (
    Cluster,
    Fights,
    FirstAid,
    Jobs,
    Rest,
    Seed,
    Side,
    Then,
    later_fights,
    monitored,
    publish,
)
from tussle.cli.options import File, Json, Rulings, naming, table_from
from tussle.lab.comparison import FIGHTS, compare
from tussle.report import lab as text


def command(
    file: File,
    vary: Annotated[
        list[str] | None,
        typer.Option(
            metavar="WHAT[=VALUES]",
            help="Such as Bruno.st=+1,+2 or Wes.wields=knife or Wes.tactics or weight_cap=4.",
        ),
    ] = None,
    worth: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Rank one step up in each of this fighter's stats."),
    ] = None,
    then: Then = None,
    side: Side = None,
    first_aid: FirstAid = False,
    rest: Rest = None,
    fights: Fights = FIGHTS,
    seed: Seed = 1,
    jobs: Jobs = None,
    cluster: Cluster = None,
    ruling: Rulings = None,
    as_json: Json = False,
    csv: Csv = None,
    force: Force = False,
) -> None:
    """See what a switch, a stat, gear or tactics would change."""
    table, later = table_from(file, ruling), later_fights(then, ruling)
    sheet = csv_export(csv, file, force)
    with monitored("Comparing") as monitor, naming(file):
        found = compare(
            table,
            vary or (),
            worth=worth,
            then=later,
            side=side,
            first_aid=first_aid,
            rest=rest,
            fights=fights,
            seed=seed,
            jobs=jobs,
            cluster=cluster,
            progress=monitor.progress,
            cancel=monitor.cancel,
        )
    if sheet:
        sheet.write_results(found)
    publish(found, as_json, text.comparison)
