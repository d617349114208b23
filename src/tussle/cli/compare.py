"""`tussle compare`: what a change is worth."""

from functools import partial
from typing import Annotated

from tussle.cli.lab import lab_options as lab
from tussle.cli.lab.exports import Csv, Force, csv_writer
from tussle.cli.lab.monitoring import publish, watched
from tussle.cli.options import File, Json, Rulings, option, table_from
from tussle.lab.comparison import FIGHTS, compare
from tussle.report.text import lab_text as text


def command(
    file: File,
    vary: Annotated[
        list[str] | None,
        option(
            "WHAT[=VALUES]",
            "Such as Bruno.st=+1,+2 or Wes.wields=knife or Wes.tactics or weight_cap=4.",
        ),
    ] = None,
    worth: Annotated[
        str | None, option("NAME", "Rank one step up in each of this fighter's stats.")
    ] = None,
    then: lab.Then = None,
    side: lab.Side = None,
    first_aid: lab.FirstAid = False,
    rest: lab.Rest = None,
    fights: lab.Fights = FIGHTS,
    seed: lab.Seed = 1,
    jobs: lab.Jobs = None,
    cluster: lab.Cluster = None,
    ruling: Rulings = None,
    caveats: lab.Caveats = False,
    as_json: Json = False,
    csv: Csv = None,
    force: Force = False,
) -> None:
    """See what a switch, a stat, gear or tactics would change."""
    table = table_from(file, ruling)
    day = lab.day_arguments(then, side, first_aid, rest, ruling)
    write_csv = csv_writer(csv, file, force)
    found = watched(compare, "Comparing", file)(
        table, vary or (), worth=worth, **day, fights=fights, seed=seed, jobs=jobs, cluster=cluster
    )
    write_csv(found)
    publish(found, as_json, partial(text.comparison, run="day" if then else "fight"), caveats)
