"""The shape of a typed stat block: its labels, its title, its sections, and where it ends."""

import re
from itertools import pairwise

from tussle.core.forms import MAX_FIGHTERS
from tussle.files.limits import check_count
from tussle.files.sheets.attacks import HARM
from tussle.files.sheets.values import NUMBER
from tussle.files.text import plain

LABELS = {
    "st": "st|str|strength",
    "dx": "dx|dex|dexterity",
    "iq": "iq|intelligence",
    "ht": "ht|health",
    "hp": "hp|hit points|hits",
    "speed": "(?:basic )?speed",
    "move": "(?:basic |ground )?move",
    "air move": "air move|air speed",
    "dodge": "dodge",
    "size": "sm|size modifier",
    "hexes": "size",
    "load": "load|total weight|weight total|weight carried",
}
_SECTIONS = {
    "skills": r"(?:\w+ )?skills?",
    "techniques": "maneuvers?|manoeuvres?|techniques?",
    "traits": r"(?:dis)?ad(?:vantage)?s|traits|perks|features",
    "gear": r"gear|equipment|(?:hand |melee |ranged )?weapons?|possessions|armou?r|attacks?",
    "spells": "spells",
    "parries": "parry|parries",
    "other": r"quirks|languages?|notes?|class|description|creature type",
}
_HEADING = re.compile(
    rf"(?:^|(?<=[.;] ))(?:{'|'.join(f'(?P<{key}>{words})' for key, words in _SECTIONS.items())})"
    r"(?:(?: ?[&/] ?| and )\w+)? ?(?:[(\[][^\n]{0,20}[)\]])? ?(?::|$)",
    re.IGNORECASE | re.MULTILINE,
)
_SCORES_HEADING = r"^(?:\w+ )?(?:attributes|stats|statistics|characteristics)$"
HEADINGS = f"{_HEADING.pattern}|{_SCORES_HEADING}|^[\\w ]*(?:attributes|pools):"
RANGE = rf"({NUMBER})(?: ?(?:-|to) ?({NUMBER}))?"
UNIT = r"(?:(?:lb|pound|kg|kilo|kilogram|ton|tonne|oz|stone)s?\b|#)"
WORDS = r"(?<![^\W\d])[^\W\d](?:[^\W\d]|[ '/!]|-(?=[^\W\d])){0,40}"
ASIDE = r"\([^()\n]*\)|\[[^\[\]\n]*\]"
DICE = r"(?:\b\d{0,2}d6?|\bthr(?:ust)?|\bsw(?:ing)?)(?: ?[+-] ?\d{1,2})?(?:[x\xd7]\d\d?)?(?!\w)"
DAMAGE = rf"(?:{DICE}(?: ?\([\d.]+\))? {HARM}|{HARM} {DICE})"


def search(pattern: str, text: str) -> re.Match[str] | None:
    return re.search(pattern, text, re.IGNORECASE | re.MULTILINE)


def stat(key: str) -> str:
    """A label and its value: a number, a range, or a mark that he has none."""
    return (
        rf"(?<![\w/+-])(?<!lifting\s)(?<!striking\s)(?<!arm )(?<!min )(?<!air )(?<!water )"
        rf"(?<!enhanced\s)(?:{LABELS[key]})(?: \((?:{LABELS[key]})\))? ?[:=.]?\s{{0,3}}"
        rf"(?:\[-?\d+\] ?)?(?:{RANGE}(?!\d|d\b|d\d)|n/a|-+(?! ?\d))"
    )


def tidied(text: str) -> str:
    """Text without its formatting marks, and with what a line break has split made whole."""
    text = plain(text).replace("\xad\n", "").replace("\xad", "")
    text = re.sub(r"(?m)(?:^.*[|\t].*\n?){2,}+", _untabled, text)
    text = re.sub(r"(?i)\[/?[biu]\]|</?\w{1,6}/?>|\*+|__+|'''|[|\u2020\u2021\u2022]", " ", text)
    lines = (" ".join(line.lstrip("#>= \t").rstrip("= \t").split()) for line in text.split("\n"))
    text = "\n".join(line.removeprefix("- ").replace(" :", ":") for line in lines)
    text = re.sub(r"(?im)^((?:(?:st|dx|iq|ht|hp) ?){4,5})\n[- :\n]*([\d ]+)$", _paired, text)
    text = re.sub(r"(?i)\b((?:(?:st|dx|iq|ht|hp)/?){4,5}):? (\d[\d/]*)", _paired, text)
    text = re.sub(r"(?i)(?:\b(?:st|dx|iq|ht) ?- ?(?:\d\d|[7-9])[,;.\s]*){4}", _unhyphenated, text)
    text = re.sub(r"(?<=[^\W\d]{2})-\n(?=[^\W\d])", "", text)
    return re.sub(r"(?<=[\w)\]]-)\n(?=\d)", "", text)


def _untabled(table: re.Match[str]) -> str:
    """The rows of a table of skills or traits, without the points that were spent."""
    rows = [re.split(r" *[|\t] *", line.strip(" |")) for line in table[0].splitlines()]
    headings = [cell.strip("*_ ").lower() for cell in rows[0]]
    if headings[1:] in (["cost"], ["points"]):
        return "".join(f"{row[0]}\n" for row in rows[1:])
    if "level" not in headings[1:]:
        return table[0]
    at = headings.index("level", 1)
    return "".join(
        f"{row[0]}-{row[at]}\n" if row[at:] and row[at].isdecimal() else " ".join(row) + "\n"
        for row in rows[1:]
    )


def _paired(rows: re.Match[str]) -> str:
    """A row of labels and then a row of scores, with each score beside its label."""
    labels, scores = (row.replace("/", " ").split() for row in rows.groups())
    return "; ".join(map(" ".join, zip(labels, scores, strict=False)))


def _unhyphenated(scores: re.Match[str]) -> str:
    """Alone, DX-1 is a skill's relative level. Among all four attributes it is a score."""
    return re.sub(" ?- ?", " ", scores[0])


def blocks_of(text: str) -> list[str]:
    """The text cut before each name. A block is known by an ST with the other scores near it."""
    scores: list[int] = []
    for found in re.finditer(stat("st"), text, re.IGNORECASE):
        near = text[found.end() : found.end() + 300]
        near = re.split(stat("st"), near, maxsplit=1, flags=re.IGNORECASE)[0]
        if all(search(stat(key), near) for key in ("dx", "ht")):
            scores.append(found.start())
        check_count(len(scores), MAX_FIGHTERS, "stat blocks")
    starts = [0, *(before + _last_title(text[before:after]) for before, after in pairwise(scores))]
    return [text[start:end] for start, end in pairwise([*starts, len(text)])]


def _last_title(between: str) -> int:
    """Where the next block starts, in the text that runs from one ST up to the next."""
    lines = list(re.finditer(r"\n(.*)", between))
    if lines and title_in(lines[-1][1]):
        return lines[-1].start(1)
    titles = [line for line in lines if title_in(line[1])]
    spaced = [line for line in titles if between[line.start() - 1] == "\n"]
    return (spaced or titles or lines)[-1].start(1) if lines else len(between)


def title_in(line: str) -> str:
    """The name that a line gives, if it reads like one."""
    if named := re.match(r"(?i)(?:character )?name: ?(.+?)(?: \w+:.*)?$", line[:200]):
        return re.sub(r" [(\[]-?\d+[)\]]$", "", named[1])
    line = re.sub(
        r"(?i)[-,;:(\[ ]*(?:total:? ?)?-?[\d.]+[- ]?(?:points?|pts?|cp)\b.*", "", line[:200]
    )
    line = re.sub(r"[(\[]-?\d*[)\]]?$", "", line).strip(" :,;-")
    heading = _HEADING.match(line) or search(_SCORES_HEADING, line)
    stats = heading or any(search(stat(key), line) for key in LABELS)
    sentence = len(line.split()) > 8 or search(r"[:;]|\w-\d+\b(?!\w)|\d ?(lb|kg|#|')", line)
    return line if search(r"[^\W\d]", line) and not stats and not sentence else ""


def sections_of(block: str) -> dict[str, str]:
    """The text under each kind of heading. What is under none is "stats"."""
    sections = dict.fromkeys([*_SECTIONS, "stats"], "")
    headings = list(_HEADING.finditer(block))
    sections["stats"] = block[: headings[0].start()] if headings else block
    for heading, following in zip(headings, [*headings[1:], None], strict=False):
        body = block[heading.end() : following.start() if following else len(block)].lstrip()
        # A list ends where stats or attacks take up again; a parry is only ever one line.
        ends = rf"\n(?=[\w/ ]{{2,20}}(?: \(\d+\))?: ?(?:[-+]?\d|n/a))|\n(?={stat('st')})"
        if heading.lastgroup == "parries":
            ends = r"\n|(?=\bdr\b|\bpd\b)"
        elif heading.lastgroup in ("skills", "techniques"):
            ends = rf"\n(?={stat('st')})|\n(?=.*{DAMAGE})"
        end = search(ends, body)
        sections[str(heading.lastgroup)] += body[: end.start() if end else None] + "\n"
        sections["stats"] += "\n" + body[end.start() :] if end else ""
    return sections


def unwrapped(text: str) -> str:
    """Text in which a line of a list that breaks off in mid-name is joined to the next."""
    lines = text.split("\n")
    broken = (line[-1:].isalpha() and re.search(r"[;,]|-\d", line) for line in lines)
    return "".join(line + (" " if cut else "\n") for line, cut in zip(lines, broken, strict=True))


def entries(text: str) -> list[str]:
    """The items of a list, which semicolons divide, or commas if there are none."""
    flowing = unwrapped(text)
    marks = ";" if ";" in re.sub(ASIDE, "", flowing) else ","
    items = re.findall(rf"(?:{ASIDE}|\d,\d{{3}}|[^{marks}\n])+", flowing)
    return [entry for each in items if (entry := each.strip(" ."))]
