"""The files that commands write. None overwrites another without --force."""

import io
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import typer

from tussle.cli.options import option
from tussle.core.errors import FileError
from tussle.files.writing import check_target, unused_path, write_text
from tussle.report.documents.spreadsheet import Result, to_csv

STANDARD_OUTPUT = "-"

Out = Annotated[
    str | None,
    option(
        "OUT", "Where to write; - prints it.", "--out", "-o", usually="a new file in this folder"
    ),
]
Csv = Annotated[Path | None, option("CSV", "Also write the results to this file.", "--csv")]
Force = Annotated[bool, typer.Option("--force", help="Replace a named file if it exists.")]


@dataclass(frozen=True)
class Export:
    """A file to write. Its path is checked at once, before a long run is wasted."""

    path: Path
    source: str
    replace: bool

    def __post_init__(self) -> None:
        check_target(self.path, replace=self.replace, source=Path(self.source))

    def write(self, text: str) -> None:
        if str(self.path) == STANDARD_OUTPUT:
            if isinstance(sys.stdout, io.TextIOWrapper):
                sys.stdout.reconfigure(encoding="utf-8")
            sys.stdout.write(text)
        else:
            write_text(self.path, text, replace=self.replace)
            typer.echo(f"Wrote {self.path}.", err=True)


def page_export(out: str | None, source: str, kind: str, force: bool) -> Export:
    """The page to write. Its default name is like bar-brawl-card.html, numbered if taken."""
    if out is not None:
        return Export(Path(out), source, force)
    stem = f"{Path(source).stem}-{kind}"
    path = Path(f"{stem}.html") if force else unused_path(Path(), stem, ".html")
    return Export(path, source, force)


def csv_writer(path: Path | None, source: str, force: bool) -> Callable[[Result], None]:
    """The function that writes a result to the file of --csv, or does nothing if none is named."""
    if str(path) == STANDARD_OUTPUT:
        raise FileError("--csv needs a file's name, such as results.csv.")
    export = path and Export(path, source, force)
    return lambda result: export.write(to_csv(result)) if export else None
