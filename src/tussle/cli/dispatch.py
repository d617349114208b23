"""Choosing and running a command. Each is a module here with a function `command`."""

from collections.abc import Sequence
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

from tussle.core.errors import TussleError
from tussle.core.spelling import lookup

_PANELS = {
    "At the table": ("serve", "play", "actions", "odds", "show", "rules", "import", "party"),
    "The fight lab": (
        "sim",
        "solve",
        "advise",
        "plan",
        "compare",
        "balance",
        "card",
        "report",
        "weapons",
    ),
}
COMMANDS = tuple(name for names in _PANELS.values() for name in names)
# Click's UsageError. Typer exports only this subclass of it.
_USAGE_ERROR: type[typer.BadParameter] = typer.BadParameter.__mro__[1]


class _BareFlags:
    """Typer's help would show `<bool>` beside a flag, as if it took a value."""

    def get_params(self, ctx: object) -> list[Any]:
        parameters: list[Any] = super().get_params(ctx)  # type: ignore[misc]
        for each in parameters:
            if getattr(each, "is_flag", False):
                each.metavar = ""
        return parameters


class _Command(_BareFlags, TyperCommand): ...


class _Group(_BareFlags, TyperGroup): ...


def run(words: list[str]) -> int:
    """Run the command, and give its exit status."""
    first, *rest = words
    if first == "help":
        first, *rest = *rest[:1], "--help"
    if first in ("-h", "--help", "--version"):
        build()([first], prog_name="tussle")
    if first.startswith("-"):
        first, rest = "serve", words
    name = lookup(first, COMMANDS, "command")
    try:
        status: int | None = build([name])([name, *rest], prog_name="tussle", standalone_mode=False)
    except _USAGE_ERROR as error:
        cause = error.format_message().replace("Value error, ", "").partition(", unable to")[0]
        raise TussleError(f"{cause.rstrip('.')}. See `tussle {name} --help`.") from None
    except typer.Abort:
        return 1
    return status or 0


def build(names: Sequence[str] = COMMANDS) -> typer.Typer:
    """An application with only these commands, so that the others are not imported."""
    app = typer.Typer(
        cls=_Group,
        add_completion=False,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["--help", "-h"]},
    )
    app.callback()(_tussle)
    for panel, members in _PANELS.items():
        for name in members:
            if name in names:
                module = import_module(f"tussle.cli.{'import_' if name == 'import' else name}")
                app.command(name, cls=_Command, rich_help_panel=panel)(module.command)
    return app


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"tussle {version('tussle')}")
        raise typer.Exit


def _tussle(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """A referee and fight lab for tabletop combat. With no command: the web table."""
