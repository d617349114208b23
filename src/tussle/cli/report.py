"""`tussle report`: a simulation as one HTML file."""

import typer

from tussle.cli.exports import Csv, Force, Out, csv_export, page_export
from tussle.cli.lab_options import (
    INTERRUPTED,
    Cluster,
    Fights,
    FirstAid,
    Jobs,
    Party,
    Rest,
    Seed,
    Then,
    later_fights,
    monitored,
)
from tussle.cli.options import File, Rulings, naming, table_from
from tussle.core.errors import FileError
from tussle.lab.simulation import simulate

FIGHTS = 10_000


def command(
    file: File,
    fights: Fights = FIGHTS,
    seed: Seed = 1,
    then: Then = None,
    side: Party = None,
    first_aid: FirstAid = False,
    rest: Rest = None,
    out: Out = None,
    csv: Csv = None,
    force: Force = False,
    jobs: Jobs = None,
    cluster: Cluster = None,
    ruling: Rulings = None,
) -> None:
    """Write a simulation as one HTML file, with charts and fights retold."""
    table, later = table_from(file, ruling), later_fights(then, ruling)
    page, sheet = page_export(out, file, "report", force), csv_export(csv, file, force)
    if sheet and sheet.path.resolve() == page.path.resolve():
        raise FileError(f"The report and the CSV cannot both be {page.path}. Name another.")
    with monitored("Fighting") as monitor, naming(file):
        found = simulate(
            table,
            fights,
            seed,
            then=later,
            side=side,
            first_aid=first_aid,
            rest=rest,
            jobs=jobs,
            cluster=cluster,
            progress=monitor.progress,
            estimate=monitor.estimate,
            cancel=monitor.cancel,
        )

    from tussle.report.findings import report_body, report_file  # matplotlib is slow to import

    body = report_body(table, found, then=later, first_aid=first_aid, rest=rest)
    page.write(report_file(table, body, found.title))
    if sheet:
        sheet.write_results(found)
    if found.partial:
        typer.echo(f"It is partial: the run was stopped after {found.fights:,} fights.", err=True)
        raise typer.Exit(INTERRUPTED)
