"""What is left of a stat block when all that was understood has been crossed out."""

import re

from tussle.files.sheets.stat_blocks.layout import HEADINGS, search

_COSTS = r"\[[-+\d/. ]*\]|\(-?[\d/.]+(?: ?(?:points?|pts?))?\)|\$[\d,.]+|\b\d+[- ](?:points?|pts)\b"
_FILLER = (
    r"(?:\W|\b(?:and|or|with|an?|wears|name|item|cost|level|score|attribute|wt|weigh\w+|mass)\b)*+"
)


class Unread:
    def __init__(self, block: str) -> None:
        self._text = block
        self._names: set[str] = set()

    def cross_out(self, words: str) -> None:
        """These very words have been read."""
        if words := words.strip():
            # Of Club-12 and Club, a weapon's name is the second.
            whole = re.search(rf"{re.escape(words)}(?![-\w])", self._text)
            at = whole.start() if whole else self._text.find(words)
            if at >= 0:
                self._text = f"{self._text[:at]};{self._text[at + len(words) :]}"

    def find(self, pattern: str, text: str) -> re.Match[str] | None:
        """The first match, which has then been read."""
        found = search(pattern, text)
        self.cross_out(found[0] if found else "")
        return found

    def cross_out_entry(self, name: str) -> None:
        """The entry of a list that starts with this name has been read, with all of its figures."""
        self._names.add(_bare(name))

    def quotes(self) -> list[str]:
        text = re.sub(HEADINGS, ";", self._text, flags=re.IGNORECASE | re.MULTILINE)
        text = re.sub(r"(?<=[^\W\d]{2}) ?\n(?=\d+$)", " ", text, flags=re.MULTILINE)
        text = re.sub(_COSTS, "", text, flags=re.IGNORECASE)
        phrases = re.findall(r"(?:\([^()\n]*\)|\d[.,]\d|[^;,.\n])+", text)
        unread = (each.strip(" :-") for each in phrases if _bare(each) not in self._names)
        return [each for each in unread if not re.fullmatch(_FILLER, each, re.IGNORECASE)]


def _bare(entry: str) -> str:
    """An entry's name, without its level or specialty."""
    entry = re.sub(r"^\W*(?:and |or )?", "", entry.lower())
    return re.split(r"[(\[{:=@\d]|/tl| (?:at|st|dx|iq|ht|per|will)\b", entry)[0].strip(" -")
