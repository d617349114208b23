"""A character's own figures: attributes, hit points, movement, defences, size and weight."""

import unicodedata
from fractions import Fraction
from re import Match

from tussle.files.sheets.attacks import HARM
from tussle.files.sheets.character import ATTRIBUTES
from tussle.files.sheets.origins import How, SheetFigure
from tussle.files.sheets.stat_blocks.entries import BlockEntry
from tussle.files.sheets.stat_blocks.labelled import labelled_figures
from tussle.files.sheets.stat_blocks.matching import find_all, match
from tussle.files.sheets.stat_blocks.passage import Passage
from tussle.files.sheets.stat_blocks.patterns import BASIC_DAMAGE, DICE, HEIGHT, RANGE, STONES, UNIT
from tussle.files.sheets.stat_blocks.reading import BlockReading
from tussle.files.sheets.values import number, pounds_in

_OTHER_HP = (
    r" ?(?:(?:/|of) ?(\d{1,6})"
    r"|\((?:(?:current(?:ly)?|now|max):? (-?\d{1,6})|(-?\d{1,6}) (?:left|remaining))\))"
)
_TALLEST_HT = 40  # an "Ht" above this, before the attributes, is a height in centimetres


def read_scores(reading: BlockReading, entries: list[BlockEntry]) -> None:
    for entry in entries:
        words = entry.words
        for key, found in labelled_figures(words.text):
            reading.mark(words.part(found))
            _read_figure(reading, key, words, found)
        _read_speed_and_dodge(reading, words)
        _read_basic_damage(reading, words)
    for entry in entries:
        _read_bare_weight(reading, entry.words)


def _read_figure(reading: BlockReading, key: str, words: Passage, found: Match[str]) -> None:
    character = reading.character
    stated, after = words.part(found, "value"), words[found.end() : found.end() + 60]
    if not found["low"]:
        if key in ATTRIBUTES:
            reading.keep(key, None, stated)
        return
    value = number(found["low"]) or 0
    if key == "ht" and value > _TALLEST_HT and "st" not in character.scores:
        return
    if key == "hp" and (pool := match(_OTHER_HP, after.text)):
        signed = -value if found["sign"] == "-" else value
        character.current_hp, most = sorted([signed, float(pool[1] or pool[2] or pool[3])])
        reading.keep(key, most, Passage.join([stated, after.part(pool)]))
    elif key == "weight" and (stones := match(STONES, after.text)):
        value = value * pounds_in("stone") + (number(stones[1]) or 0)
        reading.keep(key, value, Passage.join([stated, after.part(stones)]))
    elif key == "weight" and (part := match(rf"/([2-8]) ?({UNIT})", after.text)):
        value *= pounds_in(part[2]) / int(part[1])  # such as 1/2 ton
        reading.keep(key, value, Passage.join([stated, after.part(part)]))
    elif key == "speed" and (part := match(r" ?([\xbc-\xbe])| ([13]/[24])\b", after.text)):
        value += unicodedata.numeric(part[1]) if part[1] else float(Fraction(part[2]))
        reading.keep(key, value, Passage.join([stated, after.part(part)]))
    elif key == "hexes" and found["unit"]:
        _store(reading, "weight", stated, found)
    else:
        _store(reading, key, stated, found)
        _read_suffix(reading, key, found, after)


def _store(reading: BlockReading, key: str, stated: Passage, found: Match[str]) -> None:
    """Keep a number, or the middle of a range."""
    character, groups = reading.character, found.groupdict()
    low, high = number(found["low"]) or 0, number(found["high"]) or 0
    value = (low + high) / 2 if high > low else low
    value *= -1 if (groups.get("sign") or "").startswith("-") else 1
    if key in ("weight", "load", "lift"):
        value *= pounds_in(groups.get("unit") or "lb")
    if not reading.record(SheetFigure(key), value, stated, How.ASSUMED if high > low else How.READ):
        return
    if high > low:
        template = "the middle of {low}-{high} for {key}."
        character.report.assumed(key, template, low=found["low"], high=found["high"], key=key)
    if key == "lift":
        character.printed.basic_lift = value
    elif key == "basic move":
        character.move = value
    elif key == "move":
        character.printed.move = int(value)
        character.move = value if character.move is None else character.move
    else:
        character.set(key, value)


def _read_suffix(reading: BlockReading, key: str, found: Match[str], after: Passage) -> None:
    """What follows a figure and belongs to it, as the 15 does in "HT 12/15"."""
    printed = reading.character.printed
    suffix: Match[str] | None = None
    if key == "ht" and (suffix := match(rf" ?[/:] ?(?P<value>{RANGE})", after.text)):
        _store(reading, "hp", after.part(suffix, "value"), suffix)  # as a bestiary gives hit points
    elif key == "move":
        suffix = match(r" ?\((?:air|fl[yi]\w*)(?: move)? (\d+)\)| ?\(?ground\)?", after.text)
        if suffix and suffix[1]:
            reading.keep("air_move", float(suffix[1]), after.part(suffix, 1))
    elif key in ("size", "hexes"):
        suffix = match(r" ?\(?\d* ?hex(?:es)?\)?", after.text)
    elif key == "fp" and (suffix := match(r" ?/ ?(\d{1,6})", after.text)):
        reading.character.current_fp, printed.fp = sorted([printed.fp or 0, int(suffix[1])])
    elif key in ("dodge", "parry", "block"):
        if "/" in found["label"]:
            _store(reading, "block", Passage(found["value"], ()), found)
            origins = reading.character.origins
            origins[SheetFigure("block")] = origins[SheetFigure("parry")]
        suffix = match(
            r"[uf*]?(?P<db> ?\+ ?db(?: ?(?P<bonus>\d))?)?(?: ?\([^\d()]+\))?", after.text
        )
        if suffix and suffix["db"]:
            printed.db_included = False
            if suffix["bonus"]:
                reading.keep("db", int(suffix["bonus"]), after.part(suffix, "bonus"))
    if suffix:
        reading.mark(after.part(suffix))


def _read_speed_and_dodge(reading: BlockReading, words: Passage) -> None:
    """A third-edition bestiary pairs a beast's Move with a Dodge that no formula gives."""
    pair = rf"(?:speed|move) ?/ ?dodge:? ?(?P<value>{RANGE})#? ?/ ?(?P<dodge>\d+)"
    if found := reading.take(pair, words):
        _store(reading, "move", words.part(found, "value"), found)
        if reading.keep("dodge", int(found["dodge"]), words.part(found, "dodge")):
            reading.character.dodge = int(found["dodge"])


def _read_basic_damage(reading: BlockReading, words: Passage) -> None:
    label = r"\b(?:basic )?(?:dmg|damage)\b(?: ?\(thr\w*/sw\w*\))?:? ?"
    both = reading.take(rf"(?:{label}|(?=\bthr)){BASIC_DAMAGE}", words)
    for key, name in (("thrust", "thr|thrust"), ("swing", "sw|swing")):
        alone = rf"(?:{label})?\b(?:{name}):? (?P<{key}>(?=\d){DICE})(?! ?{HARM})"
        if found := both or reading.take(alone, words):
            reading.keep(key, found[key], words.part(found, key))


def _read_bare_weight(reading: BlockReading, words: Passage) -> None:
    """A weight with no label is the body's if it stands alone, or beside a height or a size."""
    beside = rf"(?:^|{HEIGHT}\)?(?: tall)?(?: | ?/ ?)(?:and )?|\bsm:? ?[+-]?\d+ )(?:about |~)?"
    for found in find_all(rf"{beside}(?P<value>{RANGE}\+? ?(?P<unit>{UNIT}))", words.text):
        stated = words.part(found, "value")
        if any(reading.leftovers(stated)):
            _store(reading, "weight", stated, found)
