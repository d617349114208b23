"""JSON and XML, parsed within the limits, and XML mended where exporters are known to slip."""

import json
import re
from xml.etree.ElementTree import Element, ParseError, TreeBuilder

from defusedxml import DefusedXmlException  # type: ignore[import-untyped]
from defusedxml.ElementTree import XMLParser  # type: ignore[import-untyped]

from tussle.core.errors import FileError
from tussle.files.limits import MAX_DEPTH, MAX_ITEMS, check_count, too_deep
from tussle.files.sheets.nodes import JsonNode

_SAVE_AGAIN = "It may be cut short: save or export it again."
# Half of an emoji, as a program leaves it when it cuts a name short. Whole ones are passed over.
_ESCAPE = re.compile(r"\\\\|\\ud[89ab]\w\w\\ud[c-f]\w\w|(?P<half>\\ud[89a-f]\w\w)", re.IGNORECASE)


def read_json(text: str) -> JsonNode:
    check_count(sum(map(text.count, ",[{")), MAX_ITEMS, "items")
    text = _ESCAPE.sub(lambda found: "?" if found["half"] else found[0], text)
    try:
        document = json.loads(text, strict=False)
    except RecursionError:
        raise too_deep() from None
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise FileError(f"Its JSON breaks at {where}. {_cause(text, error.pos)}") from None
    except ValueError:
        raise FileError("A number in it is far too long. Shorten it.") from None
    level = [document] if isinstance(document, dict | list) else []
    for _ in range(MAX_DEPTH):
        inside = (each.values() if isinstance(each, dict) else each for each in level)
        level = [child for each in inside for child in each if isinstance(child, dict | list)]
    if level:
        raise too_deep()
    return JsonNode(document)


def _cause(text: str, at: int) -> str:
    before, after = text[:at].rstrip()[-1:], text[at : at + 1000].lstrip()
    if after.startswith(("//", "/*", "#")):
        return "JSON allows no comments: take this one out."
    if re.match(r",\s*[]}]", before + after) or re.match(r",\s*[]}]", after):
        return "JSON allows no comma before a closing bracket: take it out."
    return _SAVE_AGAIN


def read_xml(text: str) -> Element:
    """The root element, with no namespaces in the tags."""
    check_count(sum(map(text.count, "<=&")) // 2, MAX_ITEMS, "items")
    try:
        return _parse(text)
    except ParseError as error:
        line, column = error.position
    try:
        return _parse(_mended(text))
    except ParseError:
        where = f"line {line}, column {column + 1}"
        raise FileError(f"Its XML breaks at {where}. {_SAVE_AGAIN}") from None


class _Builder(TreeBuilder):
    depth = 0
    elements = 0

    def start(self, tag: str, attrs: dict[str, str], /) -> Element:
        self.depth += 1
        self.elements += 1
        if self.depth > MAX_DEPTH:
            raise too_deep()
        check_count(self.elements, MAX_ITEMS, "items")
        return super().start(tag.rpartition("}")[2], attrs)

    def end(self, tag: str, /) -> Element:
        self.depth -= 1
        return super().end(tag.rpartition("}")[2])


def _parse(text: str) -> Element:
    parser = XMLParser(target=_Builder(), forbid_dtd=True)
    try:
        parser.feed(text)
        root: Element = parser.close()
    except DefusedXmlException:
        raise FileError(
            "It has a DOCTYPE or entities, which no character sheet needs, so it is not read."
            " If it is a web page, copy the stat block out of it as text."
        ) from None
    return root


def _mended(text: str) -> str:
    """The XML with each bare & or <, and each unclosed tag such as <br>, turned into text."""
    text = re.sub(r"[\x00-\x08\x0b\x0c\x0e-\x1f]|&#0*(?:[0-8]|1[124-9]|2\d|3[01]);", "", text)
    text = re.sub(r"&(?!(?:amp|lt|gt|quot|apos|#\d+|#x[0-9a-fA-F]+);)", "&amp;", text.lstrip())
    text = re.sub(r'<(\w+)="[^"<>]*">', r"<\1>", text)
    closed = set(re.findall(r"</([\w:.-]+)\s*>", text))

    def mend(tag: re.Match[str]) -> str:
        whole = tag[1] in closed or tag[0].endswith("/>")
        return tag[0] if whole else "&lt;" + tag[0][1:]

    return re.sub(r"<(?![/?!])(?:([\w:.-]++)[^<>]*+>)?", mend, text)
