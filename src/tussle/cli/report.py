"""`tussle report`: a simulation as one HTML file."""

from contextlib import suppress

import typer

from tussle.cli.lab import lab_options as lab
from tussle.cli.lab.exports import Csv, Force, Out, csv_writer, page_export
from tussle.cli.lab.monitoring import INTERRUPTED, monitored, watched
from tussle.cli.options import File, Rulings, table_from
from tussle.core.errors import FileError
from tussle.lab.fights.arguments import day_of
from tussle.lab.planning import glance
from tussle.lab.simulation import simulate
from tussle.lab.workers.progress import StoppedError
from tussle.report.documents import findings

FIGHTS = 10_000


def command(
    file: File,
    fights: lab.Fights = FIGHTS,
    seed: lab.Seed = 1,
    then: lab.Then = None,
    side: lab.Party = None,
    first_aid: lab.FirstAid = False,
    rest: lab.Rest = None,
    out: Out = None,
    csv: Csv = None,
    force: Force = False,
    jobs: lab.Jobs = None,
    cluster: lab.Cluster = None,
    ruling: Rulings = None,
) -> None:
    """Write a simulation as one HTML file, with charts and fights retold."""
    table = table_from(file, ruling)
    day = lab.day_arguments(then, side, first_aid, rest, ruling)
    page, write_csv = page_export(out, file, "report", force), csv_writer(csv, file, force)
    if csv and csv.resolve() == page.path.resolve():
        raise FileError(f"The report and the CSV cannot both be {page.path}. Name another.")
    found = watched(simulate, "Fighting", file)(
        table, fights, seed, **day, jobs=jobs, cluster=cluster
    )
    plans = None
    if not (then or found.partial):
        with monitored("Practising", file) as monitor, suppress(StoppedError):
            plans = glance(table, found, jobs, monitor)

    body = findings.report_body(table, found, day_of(table, **day), plans)
    page.write(findings.report_file(table, body, found.title))
    write_csv(found)
    if found.partial:
        typer.echo(
            f"The report is partial: the run was stopped after {found.fights:,} fights.", err=True
        )
        raise typer.Exit(INTERRUPTED)
