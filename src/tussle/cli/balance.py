"""`tussle balance`: how many guards?"""

from functools import partial
from typing import Annotated

from tussle.cli.lab import lab_options as lab
from tussle.cli.lab.exports import Csv, Force, csv_writer
from tussle.cli.lab.monitoring import publish, watched
from tussle.cli.options import File, Json, Rulings, option, table_from
from tussle.core.errors import TussleError
from tussle.lab.balancing import FIGHTS, balance
from tussle.report.text import lab_text as text


def command(
    file: File,
    vary: Annotated[str, option("WHAT[=RANGE]", "Such as Guard.count or Guard.st=8..16.")],
    win: Annotated[str | None, option("PERCENT", "The side's wanted chance to win.")] = None,
    death: Annotated[
        str | None, option("PERCENT", "The wanted risk that one of them dies.")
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
    """Find the count or the stat that gives a wanted win rate or risk of death."""
    table = table_from(file, ruling)
    day = lab.day_arguments(then, side, first_aid, rest, ruling)
    write_csv = csv_writer(csv, file, force)
    ask = partial(balance, win=_chance("--win", win), death=_chance("--death", death))
    found = watched(ask, "Balancing", file)(
        table, vary, **day, fights=fights, seed=seed, jobs=jobs, cluster=cluster
    )
    write_csv(found)
    publish(found, as_json, partial(text.balance, run="day" if then else "fight"), caveats)


def _chance(flag: str, given: str | None) -> float | None:
    if given is None:
        return None
    try:
        number = float(given.strip().removesuffix("%"))
    except ValueError:
        number = -1
    if not 0 <= number <= 100:
        raise TussleError(f"{flag} cannot be {given[:40]!r}. Give a percentage, such as 75.")
    if 0 < number < 1 and "%" not in given:
        raise TussleError(
            f"{flag} {given} could mean two things. Write {number * 100:g}% or {number:g}%."
        )
    return number / 100
