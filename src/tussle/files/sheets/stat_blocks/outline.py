"""A block's paragraphs, each filed under the heading that it stands beneath."""

from collections.abc import Iterator
from typing import NamedTuple

from tussle.files.sheets.skills import SKILLS, WEAPON_SKILLS, skill_key, stem
from tussle.files.sheets.stat_blocks.formatting import BOLD_LEVEL, TextLine
from tussle.files.sheets.stat_blocks.headings import Theme, theme_of
from tussle.files.sheets.stat_blocks.labelled import has_attributes, keys_in, starts_with_figure
from tussle.files.sheets.stat_blocks.matching import (
    find_all,
    fullmatch,
    match,
    outside_brackets,
    search,
)
from tussle.files.sheets.stat_blocks.passage import Passage
from tussle.files.sheets.stat_blocks.patterns import (
    DAMAGE,
    ENCUMBRANCE,
    LETTER,
    PERSONAL,
    RATED,
    WEIGHT,
    is_prose,
)
from tussle.files.sheets.stat_blocks.splitting import Block

_LISTS = (Theme.SKILLS, Theme.TECHNIQUES, Theme.SPELLS, Theme.TRAITS)
_CARRIED = (Theme.GEAR, Theme.STORED, Theme.ARMOUR)
_THINGS = (*_CARRIED, Theme.ATTACKS)


class Section(NamedTuple):
    """A paragraph, or the part of one that follows a heading."""

    theme: Theme
    words: Passage
    one_item: bool = False  # it is a bullet or a table's row


def outline(block: Block) -> Iterator[Section]:
    theme, level = Theme.GENERAL, 0
    run_in = False  # whether the heading shared its line with its list
    scores_seen = False
    title = block.title.span
    for paragraph in block.paragraphs:
        span = paragraph.words.span
        if not span:
            theme = Theme.GENERAL if run_in else theme
            continue
        if title and span.start <= title.start < span.end:
            theme = Theme.GENERAL
            yield Section(theme, _after_title(paragraph.words, title.end))
        elif not paragraph.theme and (named := _heading(paragraph, theme)):
            # "Combat" is only a subheading when it stands under "Skills".
            if named is not Theme.GENERAL or theme not in _LISTS or paragraph.level <= level:
                theme, level, run_in = named, paragraph.level or BOLD_LEVEL, False
            yield from _total_in(paragraph.words, theme)
        elif paragraph.level and not search(r"\d", paragraph.text):
            if not level or run_in or paragraph.level <= level:
                theme = Theme.GENERAL
        else:
            label = paragraph.words[: max(0, paragraph.text.find(":"))]
            yield from _total_in(label, theme_of(label.text))
            for heading, words in _parts(paragraph, theme):
                own = heading or paragraph.theme or _own_theme(words.text, theme, scores_seen)
                if heading and match(r"-?\d+ ?(?:pts|points)\b(?![:;.] ?\w)", words.text):
                    own = Theme.IRRELEVANT  # a summary of where the points went
                if paragraph.theme and theme in (Theme.STORED, Theme.PROSE) and not run_in:
                    own = theme if scores_seen else own
                yield Section(own, words, paragraph.bullet and not heading)
                scores_seen |= own is Theme.GENERAL and "dx" in keys_in(words.text)
                if heading and not (paragraph.bullet and theme in _THINGS and not run_in):
                    theme, run_in = heading, bool(words) and not words.text.endswith(":")
                elif own is Theme.GENERAL and theme not in _THINGS:
                    theme = own
            if run_in and (paragraph.text.endswith(".") or theme not in (*_LISTS, *_CARRIED)):
                theme = Theme.GENERAL


def _total_in(heading: Passage, theme: Theme | None) -> Iterator[Section]:
    """A heading over gear may give the weight of it all: "Equipment (32 lb)"."""
    if theme is Theme.GEAR and (found := search(WEIGHT, heading.text)):
        label = "Subtotal" if match(r"[\w ]*weapons? ?\(", heading.text) else "Total"
        yield Section(theme, Passage.join([label, heading.part(found)], " "))


def _after_title(words: Passage, end: int) -> Passage:
    """What shares a line with the title, such as "Weight: 150 lb"."""
    start = next((at for at, offset in enumerate(words.offsets) if offset >= end), len(words))
    return words[start:].replace(r"^ ?\(-?\d+\)")


def _heading(paragraph: TextLine, within: Theme) -> Theme | None:
    """The theme of a paragraph that is nothing but a heading."""
    text = paragraph.text
    if paragraph.bullet and not text.endswith(":"):
        return None
    if within is Theme.TRAITS and match("appearance", text) and not paragraph.level:
        return None
    return Theme.IRRELEVANT if match(r"encumbrance:?$", text) else theme_of(text)


def _parts(paragraph: TextLine, within: Theme) -> Iterator[tuple[Theme | None, Passage]]:
    """A paragraph cut at each heading that runs into its text, as "Skills:" does."""
    words = paragraph.words
    bare = outside_brackets(words.text)
    heading: Theme | None = None
    start = 0
    opening = rf"(?:^|(?<=[.;,\d~] ))(?:({LETTER}[^:;.\d]{{1,60}}) ?[:=]|(wears|carries|wields) )"
    for found in find_all(f"(?=({opening}))", "" if paragraph.theme else bare):
        label = words.text[found.start() : found.end(1)].rstrip(":= ")
        named = theme_of(label)
        if found.start() < start or not named:
            continue
        if _is_a_label(words.text[found.start() :][:80], found.start(), heading or within):
            continue
        if heading is Theme.PROSE and named is Theme.GENERAL:
            continue
        if found.start() or heading:
            yield heading, words[start : found.start()].strip()
        heading, start = named, found.end(1)
    yield heading, words[start:].strip()


def _is_a_label(text: str, position: int, within: Theme) -> bool:
    """Some words head a list in one place, and label one weapon's figure or a trait in another."""
    is_trait = within is Theme.TRAITS and match("appearance", text)
    if is_trait or match(r"(skill|attack): ?\d", text):
        return True
    return position > 0 and within in _THINGS and bool(match(r"(skill|tl|ranged|melee):", text))


def _own_theme(text: str, above: Theme, scores_seen: bool) -> Theme:
    """A paragraph belongs to the heading above it, unless it plainly is something else."""
    keys = set(keys_in(text)) if starts_with_figure(text) else set()
    if above is Theme.PROSE:
        return Theme.GENERAL if keys and not scores_seen and not is_prose(text) else above
    if match(rf"{ENCUMBRANCE}\b" + r"(?= ?\(\d\))" * (above is not Theme.IRRELEVANT), text):
        return Theme.IRRELEVANT
    if above in _THINGS:
        is_no_thing = keys & PERSONAL or has_attributes(text) or _is_skill_list(text)
        return Theme.GENERAL if is_no_thing else above
    if keys or match(r"(?:height|age)\b:? ?\d|(?:dr|pd): ?\d", text):
        return Theme.GENERAL
    if match(rf"[^:;]{{1,60}}{RATED}:", text) and search(DAMAGE, text):
        return Theme.GENERAL if above is not Theme.SPELLS else above
    if above in (Theme.SKILLS, Theme.TECHNIQUES) and search(DAMAGE, outside_brackets(text)):
        return Theme.GENERAL
    listed = match(r"(?:\([\d/]+\) )?([^\d;,]{3,40}?)-\d\d?\b", text)
    if above in (Theme.TRAITS, Theme.IRRELEVANT) and listed:
        fights = stem(skill_key(listed[1])) in SKILLS
        return Theme.GENERAL if fights or len(list(find_all(r"\w-\d", text))) > 1 else above
    return above


def _is_skill_list(text: str) -> bool:
    """Whether a line has only names with levels, and some of those could not be a weapon's name."""
    if not fullmatch(r"(?:[^;,:]+?-\d\d?(?:[;,] ?|\.?$))+", outside_brackets(text[:400])):
        return False
    names = {stem(skill_key(each[1])) for each in find_all(r"([^;,]+?)-\d", text[:400])}
    return not names.isdisjoint({*SKILLS} - WEAPON_SKILLS.keys() - {"shield"} | {"guns"})
