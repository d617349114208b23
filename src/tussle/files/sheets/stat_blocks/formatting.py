"""A text's lines, without the marks of Markdown, BBCode, HTML or a wiki."""

from collections.abc import Iterator
from dataclasses import dataclass

from tussle.files.sheets.stat_blocks.headings import Theme, theme_of
from tussle.files.sheets.stat_blocks.matching import find_all, fullmatch, match, search
from tussle.files.sheets.stat_blocks.passage import Passage
from tussle.files.sheets.stat_blocks.patterns import SCORE_LABEL
from tussle.files.text import plain

BOLD_LEVEL = 7  # a line that is all in bold ranks below Markdown's six levels of heading

_BBCODE = r"b|i|u|s|url|color|size|font|center|left|indent|quote|code|spoiler|list|table|tr|h\d"
_LINE_END = r"\n|\f|<br ?/?>(?![^\n|]{0,200}\|)|</(?:p|li|tr|h\d|div)>|\[/tr\]"
_CELL_END = r"</t[dh]>|\[/t[dh]\]|\|\||!!|\t"
_MARKS = (
    rf"\[/?(?:{_BBCODE}|t[dh])(?:=[^\]]{{0,200}})?\]|</?[a-z]\w{{0,9}}(?: [^<>]{{0,200}})?/?>"
    r"|!\[\[[^\[\]]*\]\]|!\[[^\[\]]*\]\([^()]*\)|\[\[(?:[^\[\]|]*\|)?|\]\]|\[!\w+\][+-]?"
    r"|\[(?=[^\[\]]*\]\((?:http|\.?/|#|\S*\.md))|\]\((?:http|\.?/|#|\S*\.md)[^()]*\)"
    r"|(?<!\d)\*+|\*\*+|\*(?=\w)|__+|(?<!\w)_|_(?!\w)|'{2,}(?<!\d'')|`dice: ?|`+|\\(?=\W)"
    r"|[\u2020\u2021\xad]|(?<=:):|\x1b\[[\d;]*m"
)
_BOLD_START = r"(?:\*\*|'''|\[b\]|<b>)([\w &/]{3,40})(?:\*\*|'''|\[/b\]|</b>) (?=[^\W\d])"
_BULLET = r"(?:[-*+] |[\u2022\u25e6\u25aa\u25cf\xb7\u2023] ?|\[\*\]|<li>|\d{1,2}[.)] (?=\D))"


@dataclass
class TextLine:
    """A line, or later a whole paragraph."""

    words: Passage
    level: int = 0  # as a heading, where the formatting shows it to be one
    bullet: bool = False
    indent: int = 0
    theme: Theme | None = None  # where a table's own headings tell it

    @property
    def text(self) -> str:
        return self.words.text


def lines_of(text: str) -> Iterator[TextLine]:
    """Each line. The cells of a table's row are left with `|` between them."""
    whole = _plain(text).replace(r"\xad\n").replace("&nbsp;", " ").replace("&amp;", "&")
    if front := match(r"\s*---\n((?:.*\n){0,200}?)---(?:\n|$)", whole.text):
        yield from _front_matter(whole.part(front, 1))
        whole = whole[front.end() :]
    for raw in whole.split(_LINE_END):
        if not fullmatch(r"[-:|+ ]*\|[-:|+ ]*|\{\|.*|\|\}|\{\{[\w ]*|\}\}", raw.text[:2000]):
            yield _line(raw)


def _plain(text: str) -> Passage:
    """The text with a keyboard's dashes, quotes and spaces."""
    whole = Passage.of(text)
    dropped = "".join(each for each in set(text) if not plain(each))
    whole = whole.replace(f"[{dropped}]") if dropped else whole
    return Passage(plain(whole.text), whole.offsets)


def _front_matter(fields: Passage) -> Iterator[TextLine]:
    """Of a Markdown page's own fields, only a name and figures are about the character."""
    wanted = rf"(?m)^ *(title|name|{SCORE_LABEL}|dr): *[\"']?([^\n]*[^\n\"' ])"
    for found in find_all(wanted, fields.text):
        label = "Name" if found[1].lower() == "title" else fields.part(found, 1)
        yield TextLine(Passage.join([label, fields.part(found, 2)], ": "))
    yield TextLine(Passage())


def _line(raw: Passage) -> TextLine:
    indent = len(raw.text) - len(raw.text.lstrip(" \t>"))
    words = raw[indent:].strip(" \t")
    if fullmatch(r"[-=_*~\u2500\u2550 ]{3,}|```\w*", words.text):
        return TextLine(Passage())
    level = 0
    if found := match(r"(#{1,6}) ?|(={1,6}) ?(?=.*=$)|<?\[?h([1-6])[.>\]] ?", words.text):
        level = int(found[3]) if found[3] else len(found[1] or found[2])
        words = words[found.end() :].strip("#= ")
    elif fullmatch(r"(\*\*|__|'''|\[b\]|<b>)[^*_]{1,80}(\*\*|__|'''|\[/b\]|</b>)", words.text):
        level = BOLD_LEVEL if not search(r"\d(?!\d* ?(\]|p|cp))", words.text) else 0
    bullet = match(_BULLET, words.text)
    words = words[bullet.end() :] if bullet else words
    # A heading in bold needs no colon: "**Skills** Judo 12".
    if (bold := match(_BOLD_START, words.text)) and theme_of(bold[1]) not in (None, Theme.GENERAL):
        words = Passage.join([words.part(bold, 1), words[bold.end() :]], ": ")
    words = words.replace(_CELL_END, "|").replace(_MARKS).replace(r"^! ")
    words = words.replace(r"[\u2022\xb7]", ";").strip(" =")
    return TextLine(words, level, bool(bullet), indent)
