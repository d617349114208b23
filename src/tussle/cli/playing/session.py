"""The terminal table: read a line, do it, and show what is new."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from difflib import get_close_matches

from rich.rule import Rule
from rich.text import Text

from tussle.cli.playing.table_commands import QUITS, TABLE_WORDS
from tussle.core.errors import FileError, InvalidActionError, TussleError
from tussle.core.records import ChoiceQuestion, Working
from tussle.core.spelling import fold
from tussle.core.views import Card
from tussle.files.disk import data_folder
from tussle.report import terminal
from tussle.report.terminal import plain, say, show
from tussle.report.text.scene_text import base_line, cards_view, headline, menu_view, scene_view
from tussle.table.gm.command_words import WORDINGS, overrule
from tussle.table.gm.modifiers import with_modifiers
from tussle.table.history import Step
from tussle.table.menu import menu
from tussle.table.opening import save_in
from tussle.table.saving.journal import StaleError
from tussle.table.table import Table

_MENU_LINES = 8  # a longer menu is shortened, so that the story stays on the screen
_RECAP = 6  # steps retold on resuming


class Session:
    """A `piped` session ends if it cannot save. A `strict` one ends at any refused line."""

    def __init__(self, table: Table, *, piped: bool = False, strict: bool = False) -> None:
        self.table = table
        self._piped, self._strict = piped, strict
        self._line_number = 0
        self._refused: list[int] = []
        self._cards: list[Card] = []  # as they were last shown
        self._autosaves = True
        self._revision = -1
        self._steps_told = max(0, table.step_count - _RECAP)
        self._begun: Step | None = None  # the unfinished step, as far as it has been told
        self._seen: list[Working] = []  # the rows shown with the last roll asked for

    def run(self, lines: Iterable[str]) -> None:
        title, hint = plain(self.table.title, "bold"), plain("(`help` lists the commands)", "dim")
        show(Text(" ").join([title, hint]), *base_line(self.table.ruleset, self.table.scene))
        self._show_news()
        try:
            for line in lines:
                if fold(line) in QUITS:
                    break
                self._take(line)
                self._show_news()
        finally:
            if self._piped and self._refused:
                count, first = len(self._refused), self._refused[0]
                _aside(f"Lines refused: {count}. The first was line {first}.")
            if path := self.table.path:
                quote = '"' if " " in str(path) else ""
                _aside(f"Saved. To go on: tussle play {quote}{path}{quote}")

    def prompt(self) -> str:
        return f"{self.table.awaited or ''}> "

    def echoed(self, piped: Iterable[str]) -> Iterator[str]:
        """Piped lines, shown as if typed. One that starts with # is a comment."""
        for raw in piped:
            self._line_number += 1
            line = raw.lstrip("\N{ZERO WIDTH NO-BREAK SPACE}").strip()
            if not line.startswith("#"):
                say(f"{self.prompt()}{line}", style="dim")
                yield line

    def _take(self, line: str) -> None:
        try:
            # `save` must work even if another program has changed the file
            if not fold(line).startswith("save "):
                self.table.expect(self._revision)
            self._do(" ".join(line.split()))
        except TussleError as error:
            say(*self.table.take_notices(), style="yellow")
            if self._strict:
                raise TussleError(f"Line {self._line_number} was refused. {error}") from None
            if self._piped and isinstance(error, FileError) and not isinstance(error, StaleError):
                raise
            self._refused.append(self._line_number)
            say(error, style="red")

    def _do(self, line: str) -> None:
        table, question = self.table, self.table.question
        first, _, rest = line.partition(" ")
        word = first.lower()
        if isinstance(question, ChoiceQuestion) and fold(line) in map(fold, question.options):
            table.answer(line)
        elif not line:
            table.auto()
        elif word in TABLE_WORDS:
            if rest and TABLE_WORDS[word].usage == word:
                raise TussleError(f"Nothing goes after {word!r}. Type it alone.")
            if shown := TABLE_WORDS[word].run(table, rest):
                show(shown)
        elif word in WORDINGS:
            overrule(table, line)
        elif question is not None or word.isdecimal():
            table.answer(line)
        else:
            self._play(line, word)

    def _play(self, line: str, word: str) -> None:
        try:
            self.table.play(line)
        except InvalidActionError as error:
            if len(word) == 1:
                unknown = f"There is no command {word!r}. Try help, or quit."
                raise InvalidActionError(unknown) from None
            commands = [*TABLE_WORDS, *WORDINGS, *QUITS]
            if near := get_close_matches(word[:40], commands, n=1, cutoff=0.75):
                raise error.restating(error, cure=f"Or did you mean {near[0]!r}?") from None
            raise

    def _show_news(self) -> None:
        table = self.table
        self._autosave()
        say(*self.table.take_notices(), style="yellow")
        if table.revision == self._revision:
            return
        self._revision = table.revision
        for step in table.log(max(0, table.step_count - self._steps_told)):
            self._tell(step)
        self._steps_told = table.step_count
        if table.unfinished is not None:
            self._tell(table.unfinished)
        self._begun = table.unfinished
        cards = _brief_cards(table)
        if table.question is not None:
            if self._cards and (changed := [card for card in cards if card not in self._cards]):
                show(cards_view(changed))
            show(*terminal.question(table.question, self._seen))
        else:
            self._show_turn()
        self._cards = cards
        if not isinstance(table.question, ChoiceQuestion):
            self._seen = terminal.sides_of(table.question)
        if table.paused:
            say("The table has paused. Press Enter, and it goes on by itself.", style="dim")

    def _show_turn(self) -> None:
        table = self.table
        rule = Rule(headline(table.ruleset, table.scene), align="left", style="dim")
        show(Text(), rule, scene_view(table.ruleset, table.scene))
        if not table.scene.ending:
            options = menu(table.ruleset, with_modifiers(table.scene, table.waiting))
            show(Text(), menu_view(options, room=_MENU_LINES))
        elif deeds := table.ruleset.aftermath(table.scene):
            say(f"You can still: {' | '.join(deed.text for deed in deeds)}", style="dim")

    def _tell(self, step: Step) -> None:
        """Show a step or, if it carries on the one that was begun, only what is new in it."""
        start = None
        if step.kind != "gm" or (self._begun and self._begun.title == step.title):
            begun, self._begun = self._begun, None
            shown = len(begun.events) if begun else 0
            if begun and (begun.title, begun.events) == (step.title, step.events[:shown]):
                start = shown
        show(*terminal.step(step, start, self._seen))

    def _autosave(self) -> None:
        """Start saving a fight that has no file, once it has a move."""
        if self._autosaves and self.table.path is None and self.table.can_undo:
            self._autosaves = False
            try:
                _aside(f"Saving to {save_in(self.table, data_folder())}")
            except FileError as error:
                if self._piped:
                    raise FileError(f"{error} Name a file with --save.") from None
                _aside(f"{error} This fight is NOT being saved: type `save FILE`.", "bold red")


def _brief_cards(table: Table) -> list[Card]:
    fighters = range(len(table.scene.names))
    return [replace(table.ruleset.card(table.so_far, at), details=()) for at in fighters]


def _aside(text: str, style: str = "dim") -> None:
    """Print a message about files to standard error, so that transcripts are repeatable."""
    say(text, style=style, stderr=True)
