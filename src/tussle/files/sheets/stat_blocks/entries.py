"""A section divided into entries: each score, skill, trait or thing, with its own figures."""

from collections.abc import Iterator
from dataclasses import dataclass

from tussle.files.sheets.stat_blocks.headings import Theme
from tussle.files.sheets.stat_blocks.labelled import (
    has_attributes,
    labelled_figures,
    starts_with_figure,
)
from tussle.files.sheets.stat_blocks.matching import match, outside_brackets, search
from tussle.files.sheets.stat_blocks.outline import Section
from tussle.files.sheets.stat_blocks.passage import Passage
from tussle.files.sheets.stat_blocks.patterns import DAMAGE, LETTER, PART, is_prose
from tussle.files.sheets.stat_blocks.phrases import (
    BREAK,
    COMMA,
    KNOWN_TRAIT,
    NATURAL_DR,
    PhraseKind,
    belongs_to,
    is_attack,
    kind_of,
    phrases_in,
)


@dataclass(frozen=True)
class BlockEntry:
    kind: PhraseKind
    words: Passage
    theme: Theme  # of the heading that it stands under

    @property
    def text(self) -> str:
        return self.words.text


_LONGEST_ENTRY = 2_000  # characters. No list of figures is longer, so any more is prose.
_MAY_BE_AN_ATTACK = (PhraseKind.ITEM, PhraseKind.SKILL, PhraseKind.UNKNOWN)
_LISTED = {
    Theme.SKILLS: PhraseKind.SKILL,
    Theme.TECHNIQUES: PhraseKind.TECHNIQUE,
    Theme.SPELLS: PhraseKind.SPELL,
    Theme.TRAITS: PhraseKind.TRAIT,
}


def entries_of(section: Section) -> Iterator[BlockEntry]:
    theme, words, _ = section
    if theme is Theme.PROSE:
        yield BlockEntry(PhraseKind.PROSE, words, theme)
    elif theme in _LISTED:
        yield from _list(section, _LISTED[theme])
    elif theme is Theme.GENERAL and _is_trait_list(words.text):
        yield from _list(section, PhraseKind.TRAIT)
    elif theme is Theme.IRRELEVANT:
        # A score may share its line, as in "Habitat: swamp Weight: 90 lb".
        scores = (each.found.start() for each in labelled_figures(words.text) if each.found["mark"])
        end = next(scores, len(words))
        yield BlockEntry(PhraseKind.PROSE, words[:end], theme)
        yield from _things(Section(Theme.GENERAL, words[end:]))
    else:
        yield from _things(section)


def _is_sentence(text: str) -> bool:
    """In a list, a few words are a name even if they read like prose: "Takes Extra Time"."""
    return is_prose(text) and len(outside_brackets(text).split()) > 5


def _is_trait_list(text: str) -> bool:
    phrases = [each.text for each in phrases_in(text)]
    others = any(starts_with_figure(each) or search(rf"{DAMAGE}|\w-\d", each) for each in phrases)
    others |= any(map(_is_sentence, phrases))
    return not others and any(match(KNOWN_TRAIT, each) for each in phrases)


def _list(section: Section, kind: PhraseKind) -> Iterator[BlockEntry]:
    """Semicolons divide a list, or else commas. A remark may follow an item's cost or level."""
    theme, words, _ = section
    bare = outside_brackets(words.text)
    gloss = search(r"(?:(?<=[~\d]):|(?<=[~\w]) -+) (?=[-+]\d+ \w|[^\W\d]+\b.* [^\W\d]+ )", bare)
    if gloss and not search("[;,]", bare[: gloss.start()]) and not search(DAMAGE, words.text):
        yield BlockEntry(PhraseKind.PROSE, words[gloss.end() :], theme)
        words, bare = words[: gloss.start()], bare[: gloss.start()]
    commas = kind is not PhraseKind.TRAIT or ";" not in bare
    breaks = BREAK if commas else BREAK.replace(f"|{COMMA}", "")
    sentence_ended = True
    for phrase in phrases_in(words.text, breaks):
        sentence_ended |= phrase.mark != ","
        own = kind
        if not sentence_ended or _is_sentence(phrase.text):
            own, sentence_ended = PhraseKind.PROSE, False
        elif kind is not PhraseKind.TRAIT and starts_with_figure(phrase.text):
            own = PhraseKind.UNKNOWN
        yield BlockEntry(own, words[phrase.start : phrase.end], theme)


def _things(section: Section) -> Iterator[BlockEntry]:
    """Each phrase either starts an entry, or gives more figures of the entry before it."""
    theme, words, _ = section
    if theme is Theme.GENERAL and _is_about_something_else(words.text):
        yield BlockEntry(PhraseKind.PROSE, words, theme)
        return
    found: list[tuple[PhraseKind, int, int]] = []  # each entry's kind, start and end
    listed = theme in (Theme.GEAR, Theme.ARMOUR)
    for phrase in phrases_in(words.text, rf"{BREAK}| and (?!{PART}\b)" if listed else BREAK):
        kind, start, end = found[-1] if found else (PhraseKind.UNKNOWN, 0, 0)
        so_far = words.text[start:end][:400]
        if found and belongs_to(kind, so_far, phrase, section):
            found.pop()
            attacks = kind in _MAY_BE_AN_ATTACK and is_attack(f"{so_far} {phrase.text}")
        else:
            kind, start = kind_of(phrase.text, theme), phrase.start
            heads_a_row = kind is PhraseKind.UNKNOWN and section.one_item and not start
            attacks = heads_a_row and is_attack(words.text)
        found.append((PhraseKind.ATTACK if attacks else kind, start, phrase.end))
    for kind, start, end in found:
        yield BlockEntry(kind, words[start:end][:_LONGEST_ENTRY], theme)
        if rest := words[start + _LONGEST_ENTRY : end]:
            yield BlockEntry(PhraseKind.PROSE, rest, theme)


def _is_about_something_else(text: str) -> bool:
    """Whether a line has scores for a special case, as "Enraged: ST 16" has."""
    label = match(rf"({LETTER}[\w' -]{{2,40}}): (.*)", text[:200])
    if not label or starts_with_figure(text) or match(rf"{NATURAL_DR}|{PART}$", label[1]):
        return False
    scores = starts_with_figure(label[2]) and ":" not in label[2] and not has_attributes(label[2])
    return scores and not search(rf"{DAMAGE}|shield|^size|^(?:un)?encumb", text)
