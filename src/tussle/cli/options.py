"""What the commands share: their common options, opening a fight, and printing JSON."""

import json
from collections.abc import Iterable
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from tussle.core.errors import TussleError
from tussle.table.opening import open_table
from tussle.table.table import Table


def option(
    metavar: str, help: str, *names: str, usually: str = "", panel: str | None = None, **more: Any
) -> object:
    """An option that takes a value. `usually` describes a default that is worked out later."""
    more |= {"metavar": metavar, "show_default": usually or True, "case_sensitive": False}
    return typer.Option(*names, help=help, rich_help_panel=panel, **more)


File = Annotated[
    str, typer.Argument(metavar="FILE", help="A scenario, roster, sheet, saved fight or example.")
]
Rulings = Annotated[
    list[str] | None, option("KEY=VALUE", "Override a switch, or give preset=NAME.", "--ruling")
]
DataFolder = Annotated[
    Path | None,
    option(
        "DIR", "The folder that fights are saved in.", usually="TUSSLE_DATA, or your data folder"
    ),
]
As = Annotated[str | None, option("NAME", "Give this fighter the turn.", "--as")]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]


class DiceMode(StrEnum):
    ASK = "ask"
    AUTO = "auto"


def pairs(flag: str, given: Iterable[str] | None) -> dict[str, str]:
    """The KEY=VALUE words of a repeatable option."""
    read = {}
    for pair in given or ():
        key, _, value = pair.partition("=")
        if not key.strip() or not value.strip():
            raise TussleError(f"{flag} {pair[:80]!r} will not do. Write {flag} KEY=VALUE.")
        read[key.strip()] = value.strip()
    return read


def table_from(file: str, rulings: Iterable[str] | None = None, data: Path | None = None) -> Table:
    """Open the fight in FILE read-only: no change to it reaches the file."""
    table = open_table(file, pairs("--ruling", rulings), data=data)
    for notice in table.take_notices():
        typer.echo(f"tussle: {notice}", err=True)
    return table


def print_json(data: object) -> None:
    print(json.dumps(data, indent=2))
