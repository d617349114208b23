"""`tussle plan`: what if they play it well?"""

from pathlib import Path
from typing import Annotated

from tussle.cli.lab import lab_options as lab
from tussle.cli.lab.exports import STANDARD_OUTPUT, Export, Force
from tussle.cli.lab.monitoring import publish, watched
from tussle.cli.options import File, Json, Rulings, option, table_from
from tussle.core.errors import FileError
from tussle.files.toml import to_toml
from tussle.lab.planning import plan, with_plans
from tussle.report.text.lab_text import plans


def command(
    file: File,
    out: Annotated[
        Path | None, option("OUT", "Write the scenario with the plans in it.", "--out", "-o")
    ] = None,
    practice: Annotated[
        int | None,
        option(
            "FIGHTS",
            "How many fights to learn from.",
            usually="3,000,000 turns' worth, up to 100,000",
        ),
    ] = None,
    fights: Annotated[
        int | None,
        lab.fights(
            "How many fights to measure each win rate on.", "100 to 4,000, by the fight's size"
        ),
    ] = None,
    only: Annotated[str | None, option("SIDE", "Let this side alone practise.")] = None,
    seed: lab.Seed = 1,
    jobs: lab.Jobs = None,
    cluster: lab.Cluster = None,
    ruling: Rulings = None,
    caveats: lab.Caveats = False,
    as_json: Json = False,
    force: Force = False,
) -> None:
    """Find each side's best plan, and the win rates if they play it well."""
    table = table_from(file, ruling)
    if out is not None and (str(out) == STANDARD_OUTPUT or out.suffix.lower() != ".toml"):
        raise FileError(f"-o writes a scenario, so {out} will not do. Give a name like plans.toml.")
    scenario = None if out is None else Export(out, file, force)
    found = watched(plan, "Practising", file)(
        table, fights, seed, practice=practice, only=only, jobs=jobs, cluster=cluster
    )
    if scenario:
        scenario.write(to_toml(with_plans(table.scenario, found.lines).written()))
    publish(found, as_json, plans, caveats)
