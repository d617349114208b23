"""A pasted stat block as the builder shows it: which words gave which figure."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from tussle.core.ruleset import Data
from tussle.files.kinds import FileKind, sniff
from tussle.files.rosters import roster_in
from tussle.files.scenarios import parse_scenario
from tussle.files.sheets.attacks import SheetAttack
from tussle.files.sheets.origins import How, SheetFigure, Span
from tussle.files.sheets.stat_blocks.block import read_stat_blocks
from tussle.files.sheets.stat_blocks.reading import BlockReading

# These figures are offered even if the block lacks them, so that the GM can supply them.
_ALWAYS = ("name", "st", "dx", "iq", "ht", "hp", "speed", "move", "size", "weight", "dr")

# Where the builder lists a figure. A "doubt" is one that disagrees with another.
Section = Literal["doubt", "score", "attack", "skill", "trait", "gear", "unread"]
_SECTIONS: dict[str, Section] = {
    "attack": "attack",
    "skill": "skill",
    "technique": "skill",
    "spell": "skill",
    "trait": "trait",
    "item": "gear",
    "armour": "gear",
}


@dataclass(frozen=True)
class CorrectableFigure:
    """A figure that the GM can correct. A correction replaces `span`, with `before` and `after`."""

    title: str
    group: Section
    span: Span  # empty, for a figure that the block does not state
    how: How = How.READ
    remark: str = ""  # what the words were read as, or what stands in for a missing figure
    before: str = ""
    after: str = ""
    key: str = ""  # which figure it is, such as "name"


@dataclass(frozen=True)
class BlockView:
    fighter: Data
    edition: int
    span: Span
    fields: list[CorrectableFigure]


@dataclass(frozen=True)
class ReadText:
    """Spans count the characters of `text`. A roster has no blocks."""

    text: str
    blocks: list[BlockView]


def read_text(text: str, filename: str, data: Path | None = None) -> ReadText:
    content = text.encode(errors="replace")
    fighters = parse_scenario(content, filename, None, data=data).written().get("fighter", [])
    read = sniff(content)
    if read.kind is not FileKind.TEXT or roster_in(read):
        return ReadText(read.text, [])
    blocks = [
        BlockView(fighter, reading.character.edition, reading.span, [*_fields(reading, fighter)])
        for reading, fighter in zip(read_stat_blocks(read.text), fighters, strict=False)
    ]
    return ReadText(read.text, blocks)


def _fields(reading: BlockReading, fighter: Data) -> Iterator[CorrectableFigure]:
    origins = reading.character.origins
    for figure, origin in reading.conflicts:
        if origin.span:
            remark = f"Not used: line {origins[figure].line} gives {origins[figure].text}"
            yield CorrectableFigure(figure.title, "doubt", origin.span, remark=remark)
    stated = {figure.key.removeprefix("basic ") for figure, each in origins.items() if each.span}
    for figure in dict.fromkeys([*map(SheetFigure, _ALWAYS), *origins]):
        found = origins.get(figure)
        if found and found.span:
            group = _SECTIONS.get(figure.key, "score")
            title = figure.title if group == "score" else figure.name
            remark = _read_as(reading, figure)
            yield CorrectableFigure(title, group, found.span, found.how, remark, key=figure.key)
        elif figure.key in _ALWAYS and figure.key not in stated:
            yield _missing(reading, figure, fighter)
    for span in reading.unread:
        line = reading.source.text.count("\n", 0, span.start) + 1
        yield CorrectableFigure(f"Line {line}", "unread", span)


def _missing(reading: BlockReading, figure: SheetFigure, fighter: Data) -> CorrectableFigure:
    """A figure that the block lacks. A correction adds a line for it."""
    start, end = (Span(at, at) for at in reading.span)
    if figure.key == "name":
        return CorrectableFigure(
            "Name", "score", start, How.ASSUMED, "none", "Name: ", "\n", "name"
        )
    origin = reading.character.origins.get(figure)
    how, remark = How.DERIVED, f"from {origin.text}" if origin else "usual"
    if figure.key == "weight":
        how, remark = How.ASSUMED, f"{fighter['weight']:g} lb?"
    before = f"\nStats: {figure.title}: "
    return CorrectableFigure(figure.title, "score", end, how, remark, before, "\n\n")


def _read_as(reading: BlockReading, figure: SheetFigure) -> str:
    character = reading.character
    attacks = [*character.natural, *(each for item in character.items for each in item.attacks)]
    own = [each for each in attacks if figure == SheetFigure("attack", each.owner)]
    return "; ".join(map(_attack, own))


def _attack(attack: SheetAttack) -> str:
    parts = [
        attack.level and f"skill {attack.level:g}",
        attack.damage or "no damage",
        attack.reach and f"reach {attack.reach}",
        attack.range and f"range {attack.range}",
    ]
    return ", ".join(part for part in parts if isinstance(part, str) and part)
