"""The entries of a block's lists of skills, techniques, spells and traits."""

import re

from tussle.files.sheets.character import relative_level
from tussle.files.sheets.origins import How, SheetFigure
from tussle.files.sheets.skills import UNARMED, stem
from tussle.files.sheets.spells import SheetSpell
from tussle.files.sheets.stat_blocks.entries import BlockEntry
from tussle.files.sheets.stat_blocks.matching import find_all, fullmatch, hidden, match, search
from tussle.files.sheets.stat_blocks.patterns import LETTER, POINTS
from tussle.files.sheets.stat_blocks.phrases import PhraseKind
from tussle.files.sheets.stat_blocks.reading import BlockReading
from tussle.files.sheets.traits import SheetTrait
from tussle.files.sheets.values import number

_LOWEST_LEVEL = 4  # a smaller number beside a skill is the points that were spent on it
_DIFFICULTY = r"\b(?:dx|iq|ht|will|per|[pm])/(?:vh|[eah]|easy|average|(?:very )?hard)\b"
_LEVELLED = (
    rf"(?:\([\d/]+\) )? *(?:and |or |one of )?"
    rf"(?P<name>{LETTER}(?:{LETTER}|[ '/!&]|[-:] ?(?={LETTER}))*?)"
    r"(?P<asides>(?: *\([^()]*\))*+)"
    r"(?:[ :@-]+(?P<relative>(?:st|dx|iq|ht|will|per|def)(?: ?[+-] ?\d\d?)?)\b)?"
    r"(?:(?: at| level)?(?P<mark>[ :=@.-]*+)(?P<level>\d\d?)(?![\w/]|[+-]\d)\*?"
    r"|[ -]*+$|(?(relative)(?= \()|(?!)))"
    r"(?: *\((?:[\d/.]+|(?:dx|iq|ht|will|per)[-+\d]*| *)\))*"
)


def read_level(reading: BlockReading, entry: BlockEntry) -> None:
    """A skill, a technique or a spell, such as "Brawling (E) DX+2 [4]-13"."""
    character = reading.character
    text = hidden(rf"{POINTS}|\[[^\[\]]*\]|/tl ?\d*\^?|{_DIFFICULTY}", entry.text[:200], " ")
    found = match(_LEVELLED, text)
    if not found:
        return
    if match(r" +\d+(?![\w/])", text[found.end() :]) and "-" not in (found["mark"] or ""):
        return  # of two bare numbers, either might be the points that were spent
    asides = [each[1].strip() for each in find_all(r"\(([^()]*)\)", found["asides"])]
    specialties = [each for each in asides if not search(r"^(vh|[eah]|dx|iq|)$|\d", each)]
    name = " ".join(found["name"].split()) + "".join(f" ({each})" for each in specialties[:1])
    level, how = number(found["level"]), How.READ
    for aside in (found["relative"] or "", *asides):
        if not level and aside.isdecimal():
            level = number(aside)
        elif not level and (level := relative_level(character.scores, aside)):
            how = How.DERIVED
    words = entry.words[found.start("name") : found.end()].strip()
    if entry.kind is PhraseKind.SPELL:
        reading.record(SheetFigure("spell", name), level, words, how)
        character.spells.append(_spell(name, level, entry.text[len(found["name"]) :]))
        reading.mark(entry.words)
    elif entry.kind is PhraseKind.TECHNIQUE:
        if reading.record(SheetFigure("technique", name), level, words, how):
            character.techniques[name] = level
    elif level and level >= _LOWEST_LEVEL:
        if reading.record(SheetFigure("skill", name), level, words, how):
            character.add_skill(name, level)
    elif stem(name) in UNARMED:
        character.add_skill(name, level)


def _spell(name: str, level: float | None, remarks: str) -> SheetSpell:
    """A block may give a spell's figures after its level: "Sleep-15 (cost 4, 3 sec)"."""

    def figure(*patterns: str) -> str:
        return next((found[1] for each in patterns if (found := search(each, remarks))), "")

    time = r"(\d+(?:-\d+)? ?(?:s|sec|second|min|minute|hour|hr)s?)\b"
    spell = SheetSpell(name, level, figure(r"\b(area|missile|melee|blocking)\b"))
    spell.take_costs(figure(r"\bcosts?:? ?(\d[\w/-]*)", r"(\d[\d/-]*) ?(?:fp|fatigue|energy)\b"))
    spell.resist = figure(r"\b(?:resisted by|resist:?|r-) ?(\w+(?:[+-]\d+)?)")
    spell.duration = figure(rf"\b(?:lasts|duration|for):? ?{time}")
    spell.time = figure(rf"\btime:? ?{time}", rf"[(,;] ?{time}")
    return spell


def read_trait(reading: BlockReading, entry: BlockEntry) -> None:
    """A trait, such as "Hard to Kill 3 [6]"."""
    words = entry.words.replace(r"^(?:and |\(-?\d+\) )")
    title = re.sub(r"\{([-+\d ]*)\}", r"[\1]", words.text)
    title = re.sub(r"(?i) ?[-,(]? ?\(?(-?\d+) ?(?:points?|pts?\.?|cp)\)?$", r" [\1]", title)
    title = re.sub(r"(?i)^(damage resistance):? dr\b", r"\1", title).replace("*", "")
    reading.mark(entry.words)
    if fullmatch(rf"none|n/a|(?:\W|{POINTS})*", title):
        return
    trait = SheetTrait.named(title)
    if reading.record(SheetFigure("trait", trait.name), trait.level, words):
        reading.character.traits.append(trait)
