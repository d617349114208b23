"""Every command and its options, as `--help` gives them, and the words of the terminal table."""

from collections import Counter
from collections.abc import Iterator

import typer
from typer.core import TyperArgument, TyperOption

from scripts.references.markdown import document, generated_from, markdown_table
from tussle.cli.dispatch import build
from tussle.cli.playing.table_commands import TABLE_WORDS
from tussle.table.gm.command_words import WORDINGS

_HEADER = ("Give", "Meaning", "Left out")
_SHARED_BY = 3  # an option that is the same in so many commands is described only once


def page() -> str:
    return document(_blocks())


def _blocks() -> Iterator[str]:
    commands = typer.main.get_group(build()).commands
    uses = Counter(_row(each) for command in commands.values() for each in command.params)
    shared = sorted(row for row, count in uses.items() if count >= _SHARED_BY)
    yield "# Commands"
    yield "What `tussle COMMAND --help` says. " + generated_from("the commands' help")
    yield " · ".join(f"[{name}](#{name})" for name in commands)
    for name, command in commands.items():
        arguments = [each for each in command.params if isinstance(each, TyperArgument)]
        usage = " ".join(["tussle", name, *map(_placeholder, arguments)])
        options = [each for each in command.params if each not in arguments]
        own = [row for row in map(_row, command.params) if row not in shared]
        common = [f"`{each.opts[0]}`" for each in options if _row(each) in shared]
        yield f"## {name}"
        yield f"`{usage}`"
        yield command.help or ""
        yield markdown_table(_HEADER, own)
        if common:
            yield f"[Shared options](#shared-options): {', '.join(common)}."
    yield "## Shared options"
    yield markdown_table(_HEADER, shared)
    yield "## At the terminal table"
    yield "Besides actions and answers, [`tussle play`](table.md) reads these words."
    words = [*TABLE_WORDS.values(), *WORDINGS.values()]
    yield markdown_table(("Type", "Meaning"), [(f"`{each.usage}`", each.does) for each in words])


def _placeholder(argument: TyperArgument) -> str:
    return f"{argument.metavar}" if argument.required else f"[{argument.metavar}]"


def _row(parameter: TyperArgument | TyperOption) -> tuple[str, str, str]:
    return _usage(parameter), parameter.help or "", _default(parameter)


def _usage(parameter: TyperArgument | TyperOption) -> str:
    if isinstance(parameter, TyperArgument):
        return f"`{parameter.metavar}`"
    value = f" {parameter.metavar}" if parameter.metavar else ""
    return ", ".join(f"`{flag}{value}`" for flag in parameter.opts)


def _default(parameter: TyperArgument | TyperOption) -> str:
    if parameter.required:
        return "required"
    if isinstance(parameter.show_default, str):
        return parameter.show_default
    return str(parameter.default or "")
