from typing import Annotated

import typer

from tussle.cli.options import As, File, Json, Rulings, option, pairs, print_json, table_from
from tussle.files.disk import errors_naming
from tussle.table.menu import odds_of


def command(
    file: File,
    action: Annotated[list[str], typer.Argument(metavar="ACTION", help="Such as: grapple Wes")],
    actor: As = None,
    choose: Annotated[
        list[str] | None, option("KEY=ANSWER", "Fix a decision, as in defence=dodge.")
    ] = None,
    ruling: Rulings = None,
    as_json: Json = False,
) -> None:
    """One action, exactly: every outcome and its chance."""
    table = table_from(file, ruling)
    with errors_naming(file):
        odds, scene, parsed = odds_of(table, " ".join(action), actor, pairs("--choose", choose))
    if as_json:
        outcomes = [{"p": outcome.p, "fighters": outcome.fighters} for outcome in odds.outcomes]
        print_json(vars(odds) | {"outcomes": outcomes, "edition": table.ruleset.edition(scene)})
    else:
        from tussle.report.terminal import show
        from tussle.report.text.odds_text import odds_view

        show(odds_view(table.ruleset, odds, scene, parsed))
