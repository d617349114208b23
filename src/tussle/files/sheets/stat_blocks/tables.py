"""A table's rows as ordinary lines, in which each cell stands beside the heading of its column."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from tussle.files.sheets.attacks import HARM
from tussle.files.sheets.stat_blocks.formatting import TextLine
from tussle.files.sheets.stat_blocks.headings import Theme, theme_of
from tussle.files.sheets.stat_blocks.matching import fullmatch, match, search
from tussle.files.sheets.stat_blocks.passage import Passage
from tussle.files.sheets.stat_blocks.patterns import (
    DAMAGE_LABEL,
    ENCUMBRANCE,
    SCORE_LABEL,
    SCORES,
    WEAPON_LABEL,
)

_FIGURE = rf"{SCORE_LABEL}|dr|pd|{DAMAGE_LABEL}|thrust|swing|thr|sw|height|age"
_SUBJECTS = {
    r"(?:hit )?locations?(?: \(.*\))?|(?:body )?part|where": Theme.ARMOUR,
    r"attributes?|stats?|characteristics?|secondary|defen[cs]es?|field|property": Theme.GENERAL,
    r"traits?": Theme.TRAITS,
    r"spell": Theme.SPELLS,
    r"item": Theme.GEAR,
    r"encumbrance": Theme.IRRELEVANT,
}
_NAME = r"name|description"
_VALUE = r"value|score|level|lvl|sl|skill(?: level)?|effective(?: level)?|final|current"
_RELATIVE = r"rsl|rel(?:ative|\.)?(?: level)?"
_COUNT = r"qty|quantity|#|count"
_REMARK = r"notes?|description|effects?|details|modifiers?|special"
_UNUSED = (
    r"cost|price|\$|points?|pts\.?|cp|diff(?:iculty|\.)?|attr(?:ibute|\.)?|base|ref|page|roll"
    r"|penalty|lc|tl"
)
_LABELLED = rf"{_FIGURE}|{WEAPON_LABEL}|mode|type|locations?"


def untabled(lines: Iterable[TextLine]) -> Iterator[TextLine]:
    headings: list[Passage] = []
    for line in lines:
        cells = _cells(line.words, len(headings))
        if _are_headings(cells):
            headings = cells
        elif headings and len(cells) > 1:
            yield from _row(headings, cells)
        else:
            headings = []
            one_item = line.bullet or _is_row(line.text)
            yield replace(line, words=_tidy(_run_together(cells)), bullet=one_item)


def _is_row(text: str) -> bool:
    """Whether a line is laid out in columns, and so is not part of a running paragraph."""
    return text.startswith("|") or "   " in text


def _tidy(words: Passage) -> Passage:
    return words.replace(r" {2,}", " ").replace(r" (?=:)").strip()


def _cells(words: Passage, expected: int) -> list[Passage]:
    """A row's cells. With no `|` in the row, spaces divide them if that makes a table's row."""
    if "|" in words.text:
        return [cell.strip() for cell in words.replace(r"^\||\|$").split(r"\|")]
    for gap in (r" {2,}", r" +"):
        cells = list(words.split(gap)) if len(words) < 200 else []
        numbers = gap != " +" or not search(r"[a-z]{3}", words.text)
        if len(cells) > 2 and _are_headings(cells) and (gap != " +" or _are_figures(cells)):
            return cells
        if len(cells) == expected > 1 and numbers:
            return cells
    return [words]


def _are_figures(cells: list[Passage]) -> bool:
    return all(fullmatch(rf"(?:{_FIGURE})?", cell.text) for cell in cells)


def _are_headings(cells: list[Passage]) -> bool:
    known = "|".join([*_SUBJECTS, _NAME, _VALUE, _RELATIVE, _COUNT, _REMARK, _UNUSED, _LABELLED])
    filled = [cell.text for cell in cells if cell]
    if len(filled) < 2 or any(search(r"\d(?!/2|d)(?<!1/2)|:", text) for text in filled):
        return False
    count = sum(bool(fullmatch(known, text) or theme_of(text)) for text in filled)
    return count >= 2 and count * 2 > len(filled)


def _run_together(cells: list[Passage]) -> Passage:
    """A row that has no headings over it, such as `ST | 12 | HP | 14`, as a line of text."""
    parts: list[Passage | str] = []
    last = ""
    for cell in filter(None, cells):
        if last.endswith(":") or (match(r"[\[{(]", cell.text) and last):
            parts.append(" ")
        elif fullmatch(rf"{_FIGURE}|name|reach", last) or theme_of(last):
            parts.append(": ")
        elif last:
            parts.append(" " if match(r"[-+]?\d", cell.text) and last[-1].isalpha() else "; ")
        parts.append(cell)
        last = cell.text
    return Passage.join(parts)


def _row(headings: list[Passage], cells: list[Passage]) -> Iterator[TextLine]:
    names = [heading.text for heading in headings]
    columns = [each for each in zip(names, cells, strict=False) if each[1].text.strip("- ")]
    if columns and fullmatch(rf"{ENCUMBRANCE}(?: ?\(\d\))?", columns[0][1].text):
        return  # what each level of encumbrance would do
    if _are_figures(headings) or any(fullmatch(SCORES["dx"], each) for each in names):
        labelled = [Passage.join([heading, cell], ": ") for heading, cell in columns]
        if labelled and match("name:", labelled[0].text):
            yield TextLine(labelled.pop(0))
        yield TextLine(_tidy(Passage.join(labelled, "; ")), bullet=True, theme=Theme.GENERAL)
        return
    subject = next((each for each in names if not fullmatch(rf"{_COUNT}|roll|", each)), "")
    theme = _theme(subject, names)
    if theme is Theme.GENERAL:
        kept = [cell for name, cell in columns if not _is_unused(name) or name == subject]
        yield TextLine(_tidy(_run_together(kept)), bullet=True, theme=theme)
    elif words := _entry(subject, theme, columns, names):
        yield TextLine(_tidy(words), bullet=True, theme=theme)


def _is_unused(heading: str) -> bool:
    return bool(fullmatch(rf"cost|points?|pts\.?|cp|base|{_REMARK}", heading))


def _theme(subject: str, headings: list[str]) -> Theme | None:
    """What a table lists. None leaves that to the heading that the table stands under."""
    if any(fullmatch(DAMAGE_LABEL, each) for each in headings[1:]):
        return Theme.ATTACKS
    named = (theme for words, theme in _SUBJECTS.items() if fullmatch(words, subject))
    return next(named, None) or theme_of(subject)


def _entry(
    subject: str, theme: Theme | None, columns: list[tuple[str, Passage]], headings: list[str]
) -> Passage:
    """One row of a list of skills, traits, attacks, gear or hit locations."""
    has_level = any(fullmatch(_VALUE, each) for each in headings if each != subject)
    name: list[Passage | str] = []
    rest: list[Passage | str] = []
    for heading, cell in columns:
        if heading == subject and not (name and name[-1] != "x"):
            name.append(cell)
        elif fullmatch(_COUNT, heading):
            name[:0] = [cell, "x"]
        elif fullmatch(_VALUE, heading) and theme is Theme.ATTACKS:
            rest += [", Skill ", cell]
        elif fullmatch(_VALUE, heading) or (fullmatch(_RELATIVE, heading) and not has_level):
            name.append(cell)
        elif heading.lower() == "type" and fullmatch(HARM, cell.text):
            rest += [" ", cell]
        elif fullmatch(r"usage|mode", heading):
            rest += [", Usage: ", cell]
        elif fullmatch(_REMARK, heading):
            rest += [" (", cell, ")"] if theme is not Theme.ARMOUR else []
        elif not fullmatch(rf"{_UNUSED}|{_RELATIVE}|type", heading):
            rest += [f", {heading}: ", cell]
    return Passage.join([Passage.join(name, " "), *rest]).strip(", ")
