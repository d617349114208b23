"""Where each character's block starts in a text, and what its title is."""

from dataclasses import dataclass, replace
from itertools import pairwise

from tussle.core.forms import MAX_FIGHTERS
from tussle.files.limits import check_count
from tussle.files.sheets.character import ATTRIBUTES
from tussle.files.sheets.stat_blocks.formatting import BOLD_LEVEL, TextLine
from tussle.files.sheets.stat_blocks.headings import Theme, theme_of
from tussle.files.sheets.stat_blocks.labelled import has_attributes, labelled_figures
from tussle.files.sheets.stat_blocks.matching import fullmatch, match, search
from tussle.files.sheets.stat_blocks.passage import Passage
from tussle.files.sheets.stat_blocks.patterns import (
    DAMAGE,
    HEIGHT,
    LETTER,
    POINTS,
    WEIGHT,
    is_prose,
)

_NEAR = 30  # paragraphs within which a character's DX and HT follow the ST
_NAME_LABEL = r"(?:character )?name ?[:=] ?"
_OF_A_FORUM = r"gurps.*|.* wrote|.*posted by.*|quote"


@dataclass
class Block:
    title: Passage
    paragraphs: list[TextLine]

    @property
    def start(self) -> int:
        """The offset in the file of the block's first words."""
        return next(span.start for each in self.paragraphs if (span := each.words.span))


def blocks_in(paragraphs: list[TextLine]) -> list[Block]:
    """One block for each set of attributes. Attributes that are only repeated start no block."""
    paragraphs = [part for each in paragraphs for part in _title_apart(each)]
    scores = [_attributes(each) for each in paragraphs]
    if len({key for each in scores for key in each}) < 2:
        return []
    anchors = [at for at, each in enumerate(scores) if "st" in each]
    sets = []
    for at, following in pairwise([*anchors, len(scores)]):
        near = scores[at : min(following, at + _NEAR)]
        found = {key: value for each in reversed(near) for key, value in each.items()}
        if {"dx", "ht"} <= found.keys():
            sets.append((at, found))
    check_count(len(sets), MAX_FIGHTERS, "stat blocks")
    starts = [(0, _first_title(paragraphs[: sets[0][0] if sets else _NEAR]))]
    for (before, earlier), (at, found) in pairwise(sets):
        start = _start_between(paragraphs, before + 1, at)
        title = _title_in(paragraphs[start])
        # A page may give its name and scores as fields at the top, and again under its heading.
        again = paragraphs[start].level and title.text == starts[-1][1].text
        if found != earlier or (title and not again):
            starts.append((start, title))
    if len(starts) > 1 and starts[1][1]:
        like_the_next = _title_like(paragraphs[starts[1][0]], paragraphs[: sets[0][0]])
        starts[0] = (0, like_the_next or starts[0][1])
    ends = [start for start, _ in starts[1:]] + [len(paragraphs)]
    return [
        Block(title, paragraphs[start:end])
        for (start, title), end in zip(starts, ends, strict=True)
    ]


def _attributes(paragraph: TextLine) -> dict[str, str]:
    """The attributes that a paragraph states, unless it only speaks of them in a sentence."""
    text = paragraph.text
    figures = [each for each in labelled_figures(text) if each.key in ATTRIBUTES]
    if not figures or paragraph.theme not in (None, Theme.GENERAL):
        return {}
    lead = text[: figures[0].found.start()]
    heading = theme_of(lead.partition(":")[0]) if ":" in lead else None
    if heading not in (None, Theme.GENERAL) or is_prose(lead.rpartition(". ")[2]):
        return {}
    return {each.key: each.found["value"] for each in reversed(figures)}


def _title_apart(paragraph: TextLine) -> list[TextLine]:
    """A block on one line, such as "Bruno: ST 13, DX 11" or "Orc (ST 12 ...)", as two."""
    words = paragraph.words
    found = match(r"(.{1,80}?)(?: ?(\()|[:,.;]| -)? ?\b(?=(?:st|str|strength):? ?\d)", words.text)
    if not found or paragraph.theme or theme_of(found[1].partition(":")[0]) or is_prose(found[1]):
        return [paragraph]
    title, rest = replace(paragraph, words=words.part(found, 1)), words[found.end() :]
    if found[2]:
        rest = rest.replace(r"\)(?=[^()]*$)", ";")
    if not has_attributes(rest.text) or not _title_in(title) or " + " in rest.text[:20]:
        return [paragraph]
    return [TextLine(Passage()), title, TextLine(rest)]


def _first_title(paragraphs: list[TextLine]) -> Passage:
    """The line that says "Name:", or else the highest heading, or else the first plain title."""
    titled = [each for each in paragraphs if _title_in(each)]
    best = min(titled, key=_rank, default=None)
    return _title_in(best) if best else Passage()


def _title_like(model: TextLine, paragraphs: list[TextLine]) -> Passage:
    """The first block's name, which is formatted like the `model`, unlike the page's own title."""
    alike = [
        at for at, each in enumerate(paragraphs) if _title_in(each) and _rank(each) == _rank(model)
    ]
    starting = [at for at in alike if model.level or not at or not paragraphs[at - 1].text]
    return _title_in(paragraphs[starting[-1]]) if starting else Passage()


def _rank(paragraph: TextLine) -> int:
    """How surely a title is the character's name. The lowest rank is the surest."""
    if match(_NAME_LABEL, paragraph.text):
        return 0
    return paragraph.level or BOLD_LEVEL + (not search(POINTS, paragraph.text))


def _start_between(paragraphs: list[TextLine], after: int, scores: int) -> int:
    """Where a block starts, given where its scores are and where the last block's were."""
    titles = [at for at in range(scores - 1, after - 1, -1) if _title_in(paragraphs[at])]
    marked = [at for at in titles if _rank(paragraphs[at]) < BOLD_LEVEL]
    if marked:
        return min(marked, key=lambda at: _rank(paragraphs[at]))
    # A subtitle may follow the title, so the block starts at the title that follows a gap.
    spaced = [at for at in titles if not paragraphs[at - 1].text]
    if titles and titles[0] == scores - 1 and not (spaced and spaced[0] >= scores - 3):
        return titles[0]
    return next(iter(spaced or titles), scores)


def _title_in(paragraph: TextLine) -> Passage:
    """The name that a paragraph gives, if the paragraph reads like a title."""
    words = paragraph.words[:200]
    if named := match(rf"{_NAME_LABEL}(.+?)(?:[,;]? \w+:.*|;.*)?$", words.text):
        return words.part(named, 1).replace(rf" (?:\(-?\d+\)|{POINTS})$").strip(" .")
    words = words.replace(r"[-,;:(\[ ]*(?:total:? ?)?-?[\d.]+[- ]?(?:points?|pts?|cp)\b.*")
    words = words.replace(r"[(\[{]-?\d*[)\]}]?$").replace(r"^(?:monster|npc|creature): ")
    words = words.strip(" :,;-")
    text = words.text
    listed = rf"[:;]|\w-\d+\b|{HEIGHT}|{WEIGHT}|{DAMAGE}|\b(?:dr|pd) ?\d|\$|^\"|^[-+\d. ]*$"
    sentence = len(text.split()) > 8 or (is_prose(text) and text[-1] in ".!?")
    has_figures = any(labelled_figures(text)) or (
        search(listed, text) and not 0 < paragraph.level < 3
    )
    is_heading = paragraph.theme or theme_of(text) or fullmatch(_OF_A_FORUM, text)
    is_name = search(LETTER, text) and not (sentence or has_figures or is_heading)
    return words.strip(".") if is_name else Passage()
