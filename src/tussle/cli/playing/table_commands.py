"""The words of the terminal table that are neither actions, answers nor the GM's commands."""

from collections.abc import Callable
from functools import partial
from os.path import expanduser
from pathlib import Path
from typing import NamedTuple

from rich.console import Group, RenderableType

from tussle.core.errors import TussleError
from tussle.core.records import ChoiceQuestion
from tussle.core.spelling import fold
from tussle.report import terminal
from tussle.report.terminal import Indented, glossary, plain
from tussle.report.text.odds_text import odds_view
from tussle.report.text.rules_text import rules_view
from tussle.report.text.scene_text import headline, menu_view, scene_view
from tussle.table import menu, narration
from tussle.table.fight import Fight
from tussle.table.gm.command_words import WORDINGS
from tussle.table.gm.modifiers import describe, with_modifiers
from tussle.table.table import Table

QUITS = ("quit", "exit")
MODES = ("ask", "auto")
# The words that hand play over to the table, and the fields of Control that each sets.
CONTROLS = {
    "dice": ("dice",),
    "decisions": ("decisions",),
    "steer": ("actions", "decisions", "dice"),
}


class TableWord(NamedTuple):
    """A word such as `undo`. `run` may change the fight, and may return something to show."""

    usage: str
    does: str
    run: Callable[[Table, str], RenderableType | None]


def _help(table: Table, _: str) -> RenderableType:
    playing = [
        ("ACTION", "as listed; Tab completes, and offers its other forms"),
        ("11, or 3 4 4", "a roll: its total, or its faces"),
        ("Enter", "leave this roll to the table, or this choice to tactics"),
        *((each.usage, each.does) for each in TABLE_WORDS.values()),
        ("quit", "leave; every answer is already saved"),
    ]
    commands = [(each.usage, each.does) for each in WORDINGS.values()]
    commands.append(("", f"kinds of roll: {', '.join(table.ruleset.roll_kinds)}"))
    return Group(glossary("Playing", playing), glossary("The GM's commands", commands))


def _undo(table: Table, _: str) -> RenderableType:
    return plain(f"Undone: {table.undo()}", "magenta")


def _look(table: Table, _: str) -> RenderableType:
    asked = terminal.question(table.question) if table.question else ()
    now = scene_view(table.ruleset, table.so_far, details=True)
    waiting = (Indented(plain(f"GM: {describe(each)}", "magenta")) for each in table.waiting)
    return Group(headline(table.ruleset, table.scene), now, *waiting, *asked)


def _actions(table: Table, words: str) -> RenderableType:
    ruleset = table.ruleset
    scene = with_modifiers(menu.turn_of(table)[0], table.waiting)
    if fold(words) in ("", "all"):
        return menu_view(menu.menu(ruleset, scene, refused=bool(words)))
    action = ruleset.parse(scene, words)
    forms = (action, *ruleset.variants(scene, action))
    return menu_view([menu.option(ruleset, scene, form, len(forms)) for form in forms])


def _odds(table: Table, words: str) -> RenderableType:
    if not words:
        return _actions(table, "")
    return odds_view(table.ruleset, *menu.odds_of(table, words))


def _advise(table: Table, _: str) -> RenderableType:
    from tussle.lab.advice import advise
    from tussle.report.text.lab_text import advice

    return advice(advise(Fight(table)))


def _rules(table: Table, words: str) -> RenderableType:
    question = table.question
    if not words and question is not None:
        words = question.rule if isinstance(question, ChoiceQuestion) else question.working.rule
    return rules_view([table.ruleset], words)


def _log(table: Table, _: str) -> RenderableType:
    return Group(*(part for step in narration.told_steps(table) for part in terminal.step(step)))


def _export(table: Table, words: str) -> RenderableType:
    path = _path("export", words)
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(narration.markdown(table))
    except OSError as error:
        raise TussleError(f"Cannot write {path}: {error.strerror}. Name a new file.") from None
    return plain(f"The log is in {path}", "dim")


def _save(table: Table, words: str) -> RenderableType:
    if words or table.path is None:
        table.save(_path("save", words))
    return plain(f"Each answer is saved to {table.path}", "dim")


def _rename(table: Table, words: str) -> RenderableType:
    table.rename(words)
    return plain(f"The fight is now called {table.title}", "dim")


def _path(command: str, words: str) -> Path:
    name = words.strip("\"'")
    if not name or not name.isprintable():
        raise TussleError(f"Write it like this: {TABLE_WORDS[command].usage}")
    return Path(expanduser(name))  # noqa: PTH111 (Path's own raises for an unknown user)


def _control(command: str, table: Table, words: str) -> RenderableType:
    if words:
        name, _, mode = words.rpartition(" ")
        if fold(mode) not in MODES:
            raise TussleError(f"Write it like this: {TABLE_WORDS[command].usage}")
        who = None if fold(name) in ("", "all") else name
        table.automate(who, **dict.fromkeys(CONTROLS[command], fold(mode) == "auto"))
    modes = (
        f"{name} {MODES[getattr(table.control(name), CONTROLS[command][0])]}"
        for name in table.scene.names
    )
    return plain(f"{command.capitalize()}: {', '.join(modes)}", "dim")


def _control_word(command: str, does: str) -> TableWord:
    return TableWord(f"{command} [WHO] ask|auto", does, partial(_control, command))


_WORDS = (
    TableWord("auto", "the same as Enter", lambda table, _: table.auto()),
    TableWord("undo", "take back the last line, and all that followed by itself", _undo),
    TableWord("redo", "put it back", lambda table, _: plain(f"Redone: {table.redo()}", "magenta")),
    TableWord("cancel", "give up the action under way", lambda table, _: table.cancel()),
    TableWord("look", "the board, and every fighter in full", _look),
    TableWord(
        "actions [all | ACTION]",
        "list what is legal; all: with refusals; ACTION: its other forms",
        _actions,
    ),
    TableWord("odds ACTION", "every outcome of an action", _odds),
    TableWord("advise", "rank the choices by the chance of winning", _advise),
    TableWord("rules [TOPIC]", "a rule; with no topic, the one being asked about", _rules),
    _control_word("dice", "who rolls a fighter's dice"),
    _control_word("decisions", "who makes a fighter's choices inside an action"),
    _control_word("steer", "auto: the table runs a fighter, or a side"),
    TableWord("log", "the story so far", _log),
    TableWord("export FILE", "write the log as Markdown", _export),
    TableWord("save FILE", "go on saving in a new file", _save),
    TableWord("rename TITLE", "give the fight another title", _rename),
    TableWord("help", "this list", _help),
)
TABLE_WORDS = {each.usage.split()[0]: each for each in _WORDS}
