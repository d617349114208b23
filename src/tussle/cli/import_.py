"""tussle import: a scenario from character files and rosters, or from a finished fight."""

import re
import sys
import textwrap
from contextlib import redirect_stdout
from pathlib import Path
from shutil import get_terminal_size
from typing import Annotated

import typer

from tussle.campaign.joining import gives_a_place, is_a_party, read_fight, together
from tussle.campaign.rest import read_rest
from tussle.campaign.tending import Tending
from tussle.campaign.writing import write_party, write_scenario
from tussle.cli.carrying_on import Dice, FirstAid, Rest, Seed, Side, carry_on, kept_rolls
from tussle.cli.lab.exports import STANDARD_OUTPUT, Force, Out
from tussle.cli.options import DiceMode, option, table_from
from tussle.core.errors import FileError, TussleError
from tussle.core.forms import FORMAT
from tussle.core.scenario import Scenario
from tussle.files.disk import errors_naming
from tussle.files.scenarios import gather, read_scenario
from tussle.files.toml import to_toml
from tussle.files.writing import check_target
from tussle.report.text.show_text import defence_notes, profile_lines
from tussle.rulesets import ruleset_named
from tussle.table.saving.journal import is_saved_fight

_SIDES = ("party", "foes")


def command(
    sheets: Annotated[
        list[str],
        typer.Argument(
            metavar="SHEET",
            help="Character sheets, stat blocks or rosters; or one finished fight or party.",
        ),
    ],
    against: Annotated[
        list[str] | None, option("FILE", "Their foes, or the next fight; repeat it for more.")
    ] = None,
    out: Out = None,
    force: Force = False,
    side: Side = None,
    first_aid: FirstAid = False,
    rest: Rest = None,
    dice: Dice = DiceMode.AUTO,
    seed: Seed = None,
) -> None:
    """Write a scenario from character files, or the next fight from a finished one."""
    ours, theirs = _expanded(sheets), _expanded(against or [])
    printing, stem = out == STANDARD_OUTPUT, Path(ours[0]).name.partition(".")[0]
    goes_on = side is not None or first_aid or rest is not None or _goes_on(ours, theirs)
    path = Path(out or f"{stem}{('-next' if theirs else '-party') if goes_on else ''}.toml")
    if not printing:
        if path.exists() and any(Path(each).resolve() == path.resolve() for each in ours + theirs):
            raise FileError(f"{path} is one of the files being read. Name another with --out.")
        check_target(path, replace=force)

    tending = None
    if goes_on:
        if len(ours) > 1:
            raise TussleError(
                f"A party goes on from one file, and {len(ours)} were given."
                " Name one finished fight or party, and put the next fight after --against."
            )
        seconds, table = read_rest(rest), table_from(ours[0])
        fight = together([*map(read_fight, theirs)]) if theirs else None
        with errors_naming(ours[0]), redirect_stdout(sys.stderr if printing else sys.stdout):
            tending = Tending.after(table, side, first_aid, seconds, seed)
            scenario = carry_on(tending, fight, typed=dice is DiceMode.ASK)
    else:
        scenario = _gathered(ours, theirs)
        typer.echo(_report(scenario), err=printing)

    told = []
    if printing:
        written = tending.party().written() if tending and not theirs else scenario.written()
        typer.echo(to_toml(written).encode(), nl=False)
    elif tending and not theirs:
        told = write_party(path, tending, replace=force)
    else:
        told = write_scenario(path, scenario, replace=force)
    if tending:
        kept_rolls(tending).forget()
    if not printing:
        wrote = f"Wrote {path}. Edit it to change any field, side or position."
        typer.echo("\n".join([wrote, *told]))


def _goes_on(ours: list[str], theirs: list[str]) -> bool:
    """Whether the source is a saved fight, or a party that is to join one."""
    if any(is_saved_fight(Path(each)) for each in ours):
        return True
    if len(ours) > 1 or not theirs or Path(ours[0]).suffix != ".toml":
        return False
    party = read_scenario(ours[0])
    return is_a_party(party) or (len(theirs) == 1 and gives_a_place(read_fight(theirs[0]), party))


def _gathered(ours: list[str], theirs: list[str]) -> Scenario:
    groups = [
        [_on_side(read_scenario(each), side) if theirs else read_scenario(each) for each in sources]
        for side, sources in zip(_SIDES, (ours, theirs), strict=True)
    ]
    parts = [part for group in groups for part in group]
    scenario = ruleset_named(parts[0].ruleset).pinned(gather(parts).but(format=FORMAT))
    return scenario.but(name=_title(groups)) if len(parts) > 1 else scenario


def _title(groups: list[list[Scenario]]) -> str:
    names = (
        ", ".join(part.given.get("name", "Untitled") for part in each) for each in groups if each
    )
    return textwrap.shorten(" against ".join(names), 80, placeholder=" and others")


def _expanded(words: list[str]) -> list[str]:
    """Windows leaves *.gcs for the program to expand."""
    names = []
    for word in words:
        path = Path(word)
        wild = re.search(r"[*?]", path.name) and "**" not in path.name and not path.exists()
        names += (sorted(map(str, path.parent.glob(path.name))) if wild else []) or [word]
    return names


def _on_side(scenario: Scenario, side: str) -> Scenario:
    """Put each fighter who has no side on this one, unless the ruleset fixes its sides."""
    if len(scenario.rosters) > 1:
        return scenario
    return scenario.with_entries(
        each.but(side=each.stated_side or side) for each in scenario.entries
    )


def _report(scenario: Scenario) -> str:
    ruleset = ruleset_named(scenario.ruleset)
    scene = ruleset.set_up(scenario)
    width = min(get_terminal_size().columns, 100)
    lines = []
    position = 0
    for entry in scenario.entries:
        card = ruleset.card(scene, position)
        profile = profile_lines(ruleset.profile(scene, position))
        position += entry.count
        lines.append(f"{entry.name} (side: {card.side})")
        figures = "; ".join(f"{label} {value}" for label, value in card.details)
        for text in (figures, *profile, *entry.notes):
            lines += textwrap.wrap(text, width, initial_indent="  ", subsequent_indent="      ")
        lines.append("")
    for note in defence_notes(scenario):
        lines += [*textwrap.wrap(note, width), ""]
    return "\n".join(lines)
