"""Where each figure of a character came from."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

_TITLES = {
    "size": "SM",
    "speed": "Basic Speed",
    "basic move": "Basic Move",
    "hexes": "Size",
    "lift": "Basic Lift",
}


class SheetFigure(NamedTuple):
    """One figure of a character, such as ("st",), ("dr", "torso") or ("skill", "Judo")."""

    key: str  # a field of Character; or "skill", "technique", "trait", "attack", "item", "armour"
    name: str = ""  # which one, where a character has several

    @property
    def title(self) -> str:
        """The figure in words, such as "ST" or "Skill: Judo"."""
        words = self.key.replace("_", " ")
        words = _TITLES.get(words) or (words.upper() if len(words) == 2 else words.capitalize())
        return f"{words}: {self.name}" if self.name else words


class How(StrEnum):
    READ = auto()  # the file states the figure
    DERIVED = auto()  # the figure is worked out from others that the file states
    ASSUMED = auto()  # the file is silent or unclear, so the figure is a guess


class Span(NamedTuple):
    """A stretch of a file's text, as offsets in characters. The end is not included."""

    start: int
    end: int


@dataclass(frozen=True)
class Origin:
    """Where one figure came from. Text has a line and a span, and a structured file has a path."""

    how: How = How.READ
    text: str = ""  # the figure as it was written, or what it was worked out or guessed from
    line: int | None = None
    span: Span | None = None
    path: str = ""  # such as "attributes[0].calc.value", or a worksheet's cell
    file: str = ""  # filled in by the importer, which knows the file's name

    @property
    def place(self) -> str:
        """The place in words, such as "ogre.txt, line 3"."""
        within = f"line {self.line}" if self.line else self.path
        return ", ".join(filter(None, [self.file, within]))


Origins = dict[SheetFigure, Origin]
