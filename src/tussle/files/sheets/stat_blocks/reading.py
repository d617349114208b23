"""The progress of reading one block: where each figure stood, which disagree, what is unread."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from re import Match

from tussle.files.sheets.character import Character
from tussle.files.sheets.origins import How, Origin, SheetFigure, Span
from tussle.files.sheets.stat_blocks.entries import BlockEntry
from tussle.files.sheets.stat_blocks.matching import find_all, fullmatch, hidden, search
from tussle.files.sheets.stat_blocks.passage import ADDED, Passage
from tussle.files.sheets.stat_blocks.patterns import (
    DAMAGE,
    HEIGHT,
    POINTS,
    PRICE,
    SCORE_LABEL,
    WEIGHT,
)
from tussle.files.sheets.stat_blocks.phrases import PhraseKind

_NO_FIGURE = (
    rf"{POINTS}|{PRICE}|\(-?[\d/.]+\)|\b(?:lc|tl|age):? ?\d+|\(?\b(?:pp?\. ?)?b\d{{2,3}}\b\)?"
    rf"|(?:\b(?:height|ht):? )?[\d.]{{0,6}}{HEIGHT}(?: ?\d+ ?in\b)?|\bno (?:armou?r|encumbrance)"
)
_FILLER = r"(?:\W|\b(?:and|or|with|an?|at|for|etc|only|tall|cost|weight|wt|none|n/a|one of)\b)*+"
_FIGURE_IN_PROSE = (
    rf"\b(?:{SCORE_LABEL}|dr|pd)(?: is| of|:)? ?[+-]?\d[\d./]*(?<!\.)|{DAMAGE}|{WEIGHT}"
    r"|\b[^\W\d]{3,}(?:-\d\d| \+\d\d?)\b"
)


class Source:
    """A file's text, which can tell the line that an offset is in."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._line_starts = [0, *(found.end() for found in find_all("\n", text))]

    def column(self, words: Passage) -> int:
        """How far from the start of their line some words stand."""
        start = words.span.start if words.span else 0
        return start - self.line_start(start)

    def line_start(self, offset: int) -> int:
        return self._line_starts[bisect_right(self._line_starts, offset) - 1]

    def origin(self, words: Passage, how: How = How.READ) -> Origin:
        span = words.span
        line = bisect_right(self._line_starts, span.start) if span else None
        return Origin(how, words.text, line, span)


class BlockReading:
    """A character that is being read from a block. Whatever is not marked as read is reported."""

    def __init__(self, source: Source, span: Span) -> None:
        self.source = source
        self.span = span  # of the whole block
        self.character = Character("stat block", typed=True)
        self.conflicts: list[tuple[SheetFigure, Origin]] = []  # figures that lost to an earlier one
        self.unread: list[Span] = []
        self._values: dict[SheetFigure, object] = {}
        self._read: set[int] = set()

    def mark(self, words: Passage) -> None:
        """Mark some words as understood."""
        self._read.update(words.offsets)

    def take(self, pattern: str, words: Passage) -> Match[str] | None:
        """Search some words, and mark what is found as understood."""
        if found := search(pattern, words.text):
            self.mark(words.part(found))
        return found

    def take_all(self, pattern: str, words: Passage) -> list[Match[str]]:
        found = list(find_all(pattern, words.text))
        for each in found:
            self.mark(words.part(each))
        return found

    def keep(self, key: str, value: float | str | None, words: Passage) -> bool:
        """Record one of the character's own figures, and store it if it is the first."""
        is_first = self.record(SheetFigure(key), value, words)
        if is_first:
            self.character.set(key, value)
        return is_first

    def record(
        self, figure: SheetFigure, value: object, words: Passage, how: How = How.READ
    ) -> bool:
        """Note where a figure stands. True the first time; another value later is a conflict."""
        self.mark(words)
        origin = self.source.origin(words, how)
        if figure not in self._values:
            self._values[figure] = value
            self.character.origins[figure] = origin
            return True
        if self._values[figure] != value:
            first = self.character.origins[figure]
            self.conflicts.append((figure, origin))
            self.character.report.misfit(
                figure.key,
                'line {line} gives "{used}", but line {other_line} gives "{other}".'
                " The first is used: correct the one that is wrong.",
                line=first.line,
                used=first.text[:80],
                other_line=origin.line,
                other=origin.text[:80],
            )
        return False

    def infer(self, figure: SheetFigure, how: How, reason: str) -> None:
        """Note that a figure is not stated, and what it was worked out or guessed from."""
        self.character.origins[figure] = Origin(how, reason)

    def report_unread(self, entries: Iterable[BlockEntry]) -> None:
        """Quote what was not understood, and any figure that only prose gives."""
        in_prose: list[Passage] = []
        unread: list[Passage] = []
        for entry in entries:
            if entry.kind is PhraseKind.PROSE:
                in_prose += self._figures_in_prose(entry.words)
            else:
                unread += self.leftovers(entry.words)
        self.character.unread = [each.text for each in unread]
        self.character.report.pass_over(
            "figures in prose, which is never read", (f'"{each.text}"' for each in in_prose)
        )
        self.unread = sorted(filter(None, (each.span for each in (*unread, *in_prose))))

    def leftovers(self, words: Passage) -> Iterator[Passage]:
        """The phrases of a passage that have not been read."""
        read = True
        left = []
        # A label that was added to a table's cell goes with the cell, which follows it.
        for character, offset in zip(reversed(words.text), reversed(words.offsets), strict=True):
            read = offset in self._read if offset != ADDED else read
            left.append(";" if read else character)
        text = hidden(_NO_FIGURE, "".join(reversed(left)), ";")
        for found in find_all(r"(?:\([^();]*\)|\d[.,]\d|vs\.|e\.g\.|pp?\. |[^;.])+", text):
            if not fullmatch(_FILLER, found[0]):
                phrase = words.part(found).strip(" ,:-")
                yield phrase if search(r"\(.*\)", phrase.text) else phrase.strip(" ,:()")

    def _figures_in_prose(self, words: Passage) -> Iterator[Passage]:
        """The figures in some prose that differ from the figures that were read."""
        stated = {
            f"{figure.key} {origin.text}" if not figure.name else origin.text.lower()
            for figure, origin in self.character.origins.items()
        }
        for found in find_all(_FIGURE_IN_PROSE, words.text):
            if found[0].lower() not in stated:
                yield words.part(found)
