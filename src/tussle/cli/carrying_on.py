"""What the commands do with a finished fight or a party: first aid, rest and the next fight."""

import sys
from collections.abc import Iterator
from typing import Annotated

import typer

from tussle.campaign.joining import join
from tussle.campaign.kept_rolls import KeptRolls, Unsaved
from tussle.campaign.parties import Party
from tussle.campaign.standing import standings
from tussle.campaign.tending import Tending
from tussle.cli.options import DiceMode, option
from tussle.core.errors import FileError, InvalidAnswerError, TussleError
from tussle.core.records import RollQuestion
from tussle.core.scenario import Scenario
from tussle.core.spelling import fold
from tussle.files.disk import data_folder
from tussle.report import terminal
from tussle.report.terminal import console, plain, say, show
from tussle.report.text.show_text import defence_notes

_AFTER = "After a fight"
_ROLLS_STAND = (
    "The rolls that were typed last time stand. At a prompt, `back` takes the last one back."
)

Side = Annotated[
    str | None,
    option("SIDE", "The side that goes on.", usually="party, heroes, or the winner", panel=_AFTER),
]
FirstAid = Annotated[
    bool, typer.Option("--first-aid", help="Treat their new wounds.", rich_help_panel=_AFTER)
]
Rest = Annotated[
    str | None, option("TIME", "Rest for 10m, 1h30m, night or 3d, up to 365 days.", panel=_AFTER)
]
Dice = Annotated[
    DiceMode,
    option("ask|auto", "ask: you type each roll. auto: the table makes them.", panel=_AFTER),
]
Seed = Annotated[
    int | None,
    option("N", "Choose the table's dice.", usually="the same for the same fight", panel=_AFTER),
]


def carry_on(tending: Tending, fight: Scenario | None, *, typed: bool) -> Scenario:
    """Tend the party and put it into the fight, if there is one. Each step is printed."""
    before = tending.survivors()
    if fight is not None:
        join(before, fight)  # so that nobody types rolls for a fight that is refused
    make_the_rolls(tending, typed=typed)
    party = tending.party()
    scenario, notes = (party.alone(party.going_on), []) if fight is None else tending.against(fight)
    say(*_standing(party, scenario), *notes, *(defence_notes(scenario) if fight else []))
    return scenario


def make_the_rolls(tending: Tending, *, typed: bool) -> None:
    """Ask for each roll, or let the table make them all, and print the results.

    Rolls that are typed at a keyboard go into `kept_rolls`, which the caller clears once their
    result is saved. Piped rolls do not: the script that gave them gives them all again.
    """
    say(f"After the fight: {tending.side}", style="bold")
    kept, piped = kept_rolls(tending), typed and not sys.stdin.isatty()
    if not piped and (earlier := kept.read().rolls):
        tending.resume(earlier)
        say(_ROLLS_STAND)
    told = 0
    while typed and (question := tending.question):
        show(terminal.events(tending.events, told), *terminal.question(question))
        told = len(tending.events)
        line = _typed_roll(question)
        if piped:
            tending.answer(line)
            continue
        try:
            if line and fold(line) == "back":
                tending.take_back()
                told = min(told, len(tending.events))
            else:
                tending.answer(line)
            kept.write(Unsaved(rolls=tending.every_roll()))
        except (InvalidAnswerError, FileError) as error:
            show(plain(error, "red"))
    tending.roll_the_rest()
    show(terminal.events(tending.events, told))


def kept_rolls(tending: Tending) -> KeptRolls:
    """The terminal's rolls are kept apart from the web table's, so neither clears the other's."""
    return KeptRolls(data_folder() / "parties", f"terminal {tending.subject}")


def _typed_roll(question: RollQuestion) -> str | None:
    """A piped line is shown as if it had been typed."""
    console().print(plain(f"{question.who}> ", "bold"), end="")
    line = sys.stdin.readline()
    if not sys.stdin.isatty():
        show(plain(line.strip()))
    if not line:
        raise TussleError(
            f"The input ended before a roll ({question.prompt}), and nothing was written."
            " Give a line for each roll, or use --dice auto."
        )
    return line.lstrip("\N{ZERO WIDTH NO-BREAK SPACE}").strip() or None


def _standing(party: Party, scenario: Scenario) -> Iterator[str]:
    yield "Going on:"
    yield from (f"  {each.name}: {each.condition}" for each in standings(party, party.going_on))
    ours = {member.name for member in party.going_on}
    if others := [name for name in scenario.names if name not in ours]:
        yield f"Also in {scenario.name}: {', '.join(others)}."
