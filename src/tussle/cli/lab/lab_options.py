"""The options that the lab's commands share."""

from typing import Annotated, TypedDict

import typer

from tussle.cli.options import option, pairs
from tussle.core.scenario import Scenario
from tussle.lab.fights.arguments import later_scenario
from tussle.table.gm.scenario_edits import with_rulings


def fights(help: str = "How many fights to run.", usually: str = "") -> object:
    return option("FIGHTS", help, "--fights", "-n", usually=usually)


Fights = Annotated[int, fights()]
Seed = Annotated[int, option("N", "Another seed gives other dice.", "--seed")]
Jobs = Annotated[int | None, option("N", "Processes to use.", "--jobs", "-j", usually="every core")]
Cluster = Annotated[str | None, option("ADDRESS", "Run on this Dask scheduler.", "--cluster")]
Side = Annotated[
    str | None,
    option(
        "SIDE", "Whose rates to give.", "--side", usually="the party, or else the varied fighter's"
    ),
]
Party = Annotated[
    str | None, option("SIDE", "Who goes on, with --then.", "--side", usually="the party")
]
Then = Annotated[
    list[str] | None, option("NEXT", "The survivors' next fight; repeat it for more.", "--then")
]
Caveats = Annotated[bool, typer.Option("--caveats", help="List everything that is not modelled.")]
FirstAid = Annotated[bool, typer.Option("--first-aid", help="Give first aid between fights.")]
Rest = Annotated[str | None, option("TIME", 'Rest between fights, such as "10 minutes".', "--rest")]


class DayArguments(TypedDict):
    then: list[Scenario]
    side: str | None
    first_aid: bool
    rest: str | None


def day_arguments(
    then: list[str] | None,
    side: str | None,
    first_aid: bool,
    rest: str | None,
    rulings: list[str] | None,
) -> DayArguments:
    """The lab's arguments for a day of fights. `rulings` apply to every fight in it."""
    changed = pairs("--ruling", rulings)
    later = [
        with_rulings(each, changed) if "rulings" in each.given else each
        for each in map(later_scenario, then or ())
    ]
    return {"then": later, "side": side, "first_aid": first_aid, "rest": rest}
