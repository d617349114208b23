"""Typing at the terminal table: completion, and the history of lines."""

from collections.abc import Callable, Iterator

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from tussle.cli.playing.table_commands import CONTROLS, MODES, TABLE_WORDS
from tussle.core.records import ChoiceQuestion
from tussle.core.spelling import fold
from tussle.table.gm.command_words import WORDINGS
from tussle.table.gm.damage_and_healing import USAGES
from tussle.table.gm.modifiers import with_modifiers
from tussle.table.table import Table


def typed_lines(table: Table, prompt: Callable[[], str]) -> Iterator[str]:
    """Ctrl-C clears the line, and Ctrl-D ends the input."""
    session: PromptSession[str] = PromptSession(
        completer=LineCompleter(table), reserve_space_for_menu=4
    )
    while True:
        try:
            yield session.prompt([("bold", prompt())])
        except KeyboardInterrupt:
            continue
        except EOFError:
            return


class LineCompleter(Completer):
    """Completes the next word of any line that would make sense now."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._revision = -1
        self._lines: list[list[str]] = []

    def get_completions(
        self, document: Document, complete_event: CompleteEvent
    ) -> Iterator[Completion]:
        if self._revision != self._table.revision:
            self._revision = self._table.revision
            self._lines = [line.split() for line in _sensible_lines(self._table)]
        *done, begun = document.text_before_cursor.lstrip().split(" ")
        typed = [fold(word) for word in done if word]
        following = (
            words[len(typed)]
            for words in self._lines
            if len(words) > len(typed) and [*map(fold, words[: len(typed)])] == typed
        )
        for word in dict.fromkeys(following):
            if fold(word).startswith(fold(begun)):
                yield Completion(word, -len(begun))


def _sensible_lines(table: Table) -> Iterator[str]:
    ruleset, question = table.ruleset, table.question
    scene = with_modifiers(table.scene, table.waiting)
    if isinstance(question, ChoiceQuestion):
        yield from question.options
    elif question is None and scene.ready:
        for action in ruleset.candidates(scene):
            for form in (action, *ruleset.variants(scene, action)):
                text = ruleset.listing(scene, form).text
                legal = ruleset.game.refusal(scene, form) is None
                yield from (text, f"odds {text}", f"actions {text}") if legal else [f"force {text}"]
        yield from (ruleset.listing(scene, move).text for move in ruleset.destinations(scene))
    yield from (*TABLE_WORDS, *WORDINGS, "quit", "actions all")
    yield from (f"rules {topic}" for topic in ruleset.topics())
    yield from (f"unmod {modifier.label}" for modifier in table.modifiers)
    for switch in ruleset.switches:
        yield from (f"ruling {switch.key} {str(choice).lower()}" for choice in switch.choices)
    for who in ("", *scene.names, *dict.fromkeys(scene.sides)):
        yield from (f"{word} {who} {mode}" for word in CONTROLS for mode in MODES)
    for fighter, name in enumerate(scene.names):
        yield from (f"{word} {name}" for word in ("give", "add", "remove", *USAGES))
        for field in ruleset.fields(scene, fighter):
            yield from (f"set {name} {field.key} {choice}" for choice in field.choices or [""])
