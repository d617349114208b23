"""Lines joined into paragraphs: where a page's margin broke them, and where they list one thing."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from tussle.files.sheets.stat_blocks.formatting import TextLine, lines_of
from tussle.files.sheets.stat_blocks.headings import theme_of
from tussle.files.sheets.stat_blocks.labelled import QUALIFIER, keys_in, starts_with_figure
from tussle.files.sheets.stat_blocks.matching import (
    find_all,
    fullmatch,
    match,
    outside_brackets,
    search,
)
from tussle.files.sheets.stat_blocks.passage import Passage
from tussle.files.sheets.stat_blocks.patterns import (
    BASIC_DAMAGE,
    DAMAGE,
    DAMAGE_LABEL,
    LETTER,
    MODE,
    PERSONAL,
    POINTS,
    RATED,
    SCORE_LABEL,
    WEAPON_LABEL,
    WEIGHT,
    is_prose,
)
from tussle.files.sheets.stat_blocks.tables import untabled

_WRAPPED = 30  # no margin breaks a line that has fewer characters than this
_MOST_LINES = 12  # that one bracket stays open for, or that one weapon's figures take
_LABEL_AT_END = rf"(?:^|[\d;,.\]] )(?:{SCORE_LABEL}|{WEAPON_LABEL}|dr|pd|name):?$"
_OF_A_WEAPON = rf"(?:{WEAPON_LABEL}|{DAMAGE_LABEL}|{MODE})\b"
_OF_A_THING = (
    rf"{_OF_A_WEAPON}|{DAMAGE}"
    r"|(?:parry|(?:min )?st|weight|wt|cost|notes?|type|dr|pd|db|locations?)\b"
)
# A bestiary's Speed/Dodge is no such pair: its Speed is a Move.
_SLASHED = (
    rf"(?<![\w/])(?!(?:speed|move) ?/ ?dodge(?!/))"
    rf"((?:{SCORE_LABEL})(?: ?/ ?(?:{SCORE_LABEL})){{1,7}})"
    r":? (\d+(?:\.\d+)?(?: ?/ ?\d+(?:\.\d+)?){1,7})"
)


def paragraphs_of(text: str) -> list[TextLine]:
    """The paragraphs of a text. An empty one stands for a gap."""
    lines = _gathered(list(_unwrapped(list(untabled(lines_of(text))))))
    return [replace(line, words=_scores_beside_labels(line.words)) for line in lines]


def _unwrapped(lines: list[TextLine]) -> Iterator[TextLine]:
    position = 0
    while position < len(lines):
        first = last = lines[position]
        parts: list[Passage | str] = [first.words]
        depth = _depth(first.text)
        position += 1
        while position < len(lines) and first.text:
            # A page that puts each cell in a paragraph of its own leaves a gap after a label.
            gap = not lines[position].text and bool(search(_LABEL_AT_END, last.text[-40:]))
            line = lines[min(position + gap, len(lines) - 1)]
            closes = depth > 0 and _closes(lines[position : position + _MOST_LINES])
            if not (closes or _continues(first, last, line)):
                break
            if search(rf"{LETTER}{{2}}-$", last.text[-3:]) and line.text[0].isalpha():
                parts[-1] = last.words[:-1]
            elif not search(r"\S[-/]$", last.text[-2:]):
                parts.append(" ")
            parts.append(line.words)
            depth += _depth(line.text)
            last = line
            position += 1 + gap
        yield replace(first, words=Passage.join(parts))


def _depth(text: str) -> int:
    return text.count("(") - text.count(")")


def _closes(lines: list[TextLine]) -> bool:
    """Whether these lines close a bracket that is open before them."""
    for line in lines:
        if not line.text or line.bullet or line.level:
            break
        if ")" in outside_brackets(line.text):
            return True
    return False


def _continues(first: TextLine, last: TextLine, line: TextLine) -> bool:
    """Whether a line carries on the paragraph that runs from `first` to `last`."""
    before, after = last.text, line.text
    if not after or line.bullet or line.level or first.level or first.theme or line.theme:
        return False
    if search(_LABEL_AT_END, before[-40:]):
        if match(r"[-+\d]|n/a|c\b", after) or fullmatch("name:?", before):
            return True
    if fullmatch(rf"(?:\d\d?|{POINTS})[.;]?", after) and not search("p", after):
        return not before.endswith(".")
    if search(rf"[;,:] (?:basic|{QUALIFIER})$", before[-20:]):
        return True
    # "Large" at the end of a list is the start of "Large Knife: 1d cut" on the next line.
    if search(rf"{DAMAGE}; {LETTER}+$", before[-40:]) and match(rf"{LETTER}+: {DAMAGE}", after):
        return True
    if theme_of(before) or _starts_afresh(after, before):
        return False
    if search(r"(?:[,;+]|\w/|[\w)\]]-| (?:or|and|with|of|the|a|to))$", before[-6:]):
        return True
    if search(r"[.!?:]\W?$", before[-2:]) or (first.bullet and line.indent <= first.indent):
        return first.bullet and line.indent > first.indent and not search(DAMAGE, after)
    listed = search(rf"[;,]|^{LETTER}[\w /~]*:", outside_brackets(before)) or last is not first
    if match(r"[(\[]", after):
        return bool(listed or fullmatch(r"\([^()]*\)[-\d ]*", after))
    if after[0].islower() and not before.islower() and len(before) > _WRAPPED:
        return True
    if is_prose(before) and len(before) > _WRAPPED:
        return not starts_with_figure(after) or len(keys_in(after)) < 2
    if search(rf"(?:{WEIGHT}|{DAMAGE})$", before[-40:]) and after[0].isupper():
        return False
    # A list that is broken off in the middle of a name goes on to further items or a full stop.
    lacks_level = search(r"-\d\d?; [^;\d]*$", before[-60:])
    of_scores = starts_with_figure(before) or (match(r"(?:dr|pd)\b", before) and after[0].isupper())
    goes_on = lacks_level or (search(r"[;,]|\.$", after) and not of_scores)
    return bool(listed and goes_on and search(rf"{LETTER}{{2}}$|\([eah]\)$", before[-3:]))


def _starts_afresh(text: str, before: str) -> bool:
    """Whether a line opens with a heading, a score or an attack."""
    label, colon, _ = text.partition(":")
    in_prose = is_prose(before)
    if theme_of(label) and (colon or not text[0].islower() or before.islower()):
        return True
    if colon and match(rf"{LETTER}[^;]{{0,60}}{RATED}$|name$", label):
        return True
    if starts_with_figure(text):
        return not in_prose or {"st", "dx"} <= set(keys_in(text)) or bool(match(r"\w+:", text))
    return not in_prose and bool(match(r"[^\W\d][\w'/ -]{0,30}: |(?:dr|pd) ?\d", text))


def _gathered(lines: list[TextLine]) -> Iterator[TextLine]:
    """A weapon whose figures stand on the lines under its name becomes one paragraph."""
    position = 0
    while position < len(lines):
        line = lines[position]
        position += 1
        armed = bool(search(DAMAGE, line.text))
        figures: list[TextLine] = []
        gap = bool(line.level and not any(each.text for each in lines[position : position + 1]))
        if line.text and not line.theme and (armed or _names_a_thing(line.text)):
            figures = list(_figures(lines[position + gap : position + _MOST_LINES], armed))
            if not armed and not any(search(DAMAGE, each.text) for each in figures):
                figures = []
        if figures:
            position += gap + len(figures)
            words = Passage.join([each.words.strip(" .;:") for each in (line, *figures)], ", ")
            line = replace(line, words=words, level=0)
        yield line


def _names_a_thing(text: str) -> bool:
    return len(text) < 80 and not (theme_of(text) or starts_with_figure(text) or is_prose(text))


def _figures(lines: Iterable[TextLine], armed: bool) -> Iterator[TextLine]:
    """The lines, up to the first that is not a weapon's figure."""
    for line in lines:
        keys = set(keys_in(line.text))
        label = _OF_A_WEAPON if armed and not line.indent else _OF_A_THING
        if not match(label, line.text) or keys & PERSONAL or search(BASIC_DAMAGE, line.text):
            return
        if line.theme or line.level or (theme_of(line.text) and not search(r"\d", line.text)):
            return
        # "Thrown Spear (12): 1d imp" and "Thrusting Broadsword" are weapons of their own.
        if match(
            rf"(?:{MODE}|ranged) (?!{DAMAGE_LABEL}|{DAMAGE}|{WEAPON_LABEL}){LETTER}", line.text
        ):
            return
        if match(r"ranged:|skill: \D", line.text) and (armed or search(DAMAGE, line.text)):
            return
        yield line


def _scores_beside_labels(words: Passage) -> Passage:
    """Put scores in the usual form, from "HP/FP: 12/11" or "ST-12, DX-11, IQ-9, HT-13"."""
    parts: list[Passage | str] = []
    end = 0
    for found in find_all(_SLASHED, words.text):
        labels, scores = (list(words.part(found, group).split(" ?/ ?")) for group in (1, 2))
        if len(labels) == len(scores):
            pairs = (Passage.join(pair, " ") for pair in zip(labels, scores, strict=True))
            parts += [words[end : found.start()], Passage.join(pairs, "; ")]
            end = found.end()
    words = Passage.join([*parts, words[end:]]) if parts else words
    # Alone, DX-1 is a skill's relative level. Among all four attributes it is a score.
    if hyphened := search(r"(?:\b(?:st|dx|iq|ht) ?- ?(?:\d\d|[7-9])[,;. ]*){4}", words.text):
        run = words.part(hyphened).replace(" ?- ?", " ")
        return Passage.join([words[: hyphened.start()], run, words[hyphened.end() :]])
    return words
