import sys
from pathlib import Path
from typing import Annotated

import typer

from tussle.cli.options import DiceMode, File, Rulings, option, pairs
from tussle.cli.playing.session import Session
from tussle.core.errors import FileError
from tussle.table.opening import open_table
from tussle.table.saving.journal import is_saved_fight
from tussle.table.table import Table


def command(
    file: File,
    save: Annotated[
        Path | None, option("OUT", "Save each answer here, not in Tussle's own folder.")
    ] = None,
    dice: Annotated[
        DiceMode | None,
        option(
            "ask|auto",
            "ask: you type each roll and decision. auto: the table makes them.",
            usually="ask, or as saved",
        ),
    ] = None,
    seed: Annotated[int | None, option("N", "Make the dice repeatable.")] = None,
    ruling: Rulings = None,
    strict: Annotated[
        bool, typer.Option("--strict", help="Stop with status 2 at a piped line that is refused.")
    ] = False,
) -> None:
    """The terminal table. It also reads piped lines."""
    in_place = save is None or (save.exists() and Path(file).exists() and save.samefile(file))
    table = open_table(file, pairs("--ruling", ruling), resume=in_place)
    interactive = sys.stdin.isatty() and sys.stdout.isatty()
    if save is not None and table.path is None:
        _save(table, save, interactive)
    if seed is not None:
        table.reseed(seed)
    session = Session(table, piped=not interactive, strict=strict and not interactive)
    if dice is not None:
        table.automate(dice=dice is DiceMode.AUTO, decisions=dice is DiceMode.AUTO)
    if interactive:
        from tussle.cli.playing.prompting import typed_lines

        session.run(typed_lines(table, session.prompt))
    else:
        session.run(session.echoed(sys.stdin))


def _save(table: Table, path: Path, interactive: bool) -> None:
    taken = path.is_file()
    if taken and not (interactive and typer.confirm(f"{path} already exists. Overwrite it?")):
        resume = f", or resume it: tussle play {path}" if is_saved_fight(path) else "."
        raise FileError(f"{path} already exists. Give --save another name{resume}")
    table.save(path, overwrite=taken)
