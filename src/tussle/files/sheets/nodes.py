"""Ways to walk JSON and XML of any shape, which remember where each value was found."""

from collections.abc import Iterator
from functools import cached_property
from xml.etree.ElementTree import Element

from tussle.files.limits import MAX_BLOCK
from tussle.files.sheets.origins import How, Origin
from tussle.files.sheets.values import number

_LONGEST_TEXT = 500
_PLAIN = str | int | float


class SheetNode:
    """A place in a structured file. What is missing, or of the wrong shape, reads as empty."""

    path: str  # such as "attributes[0].calc.value" or "attributes/strength"
    text: str  # cut short for a name or a figure; a subclass's `passage` is long enough for notes

    @property
    def number(self) -> float | None:
        return number(self.text)

    @property
    def amount(self) -> float:
        """The number here, or 0 if there is none."""
        return self.number or 0

    @property
    def origin(self) -> Origin:
        """The origin of a figure that is stated here."""
        return self.origin_of(self.text)

    @property
    def as_basis(self) -> Origin:
        """The origin of a figure that is worked out from what is stated here."""
        return Origin(How.DERIVED, self.text, path=self.path)

    def origin_of(self, words: str) -> Origin:
        """The origin of a figure that is only a part of the text here."""
        return Origin(How.READ, words, path=self.path)


class JsonNode(SheetNode):
    """A piece of JSON."""

    def __init__(self, value: object = None, path: str = "") -> None:
        self.value, self.path = value, path
        self.passage = value[:MAX_BLOCK] if isinstance(value, str) else ""
        self.text = str(value)[:_LONGEST_TEXT].strip() if isinstance(value, _PLAIN) else ""

    def __getitem__(self, key: str) -> "JsonNode":
        value = self.value.get(key) if isinstance(self.value, dict) else None
        return JsonNode(value, f"{self.path}.{key[:40]}".removeprefix("."))

    def __contains__(self, key: str) -> bool:
        return isinstance(self.value, dict) and key in self.value

    def __bool__(self) -> bool:
        return bool(self.value) and self.value != "false"

    def __iter__(self) -> Iterator["JsonNode"]:
        """The items of a list, or the values of an object."""
        if isinstance(self.value, dict):
            return (self[key] for key in self.value)
        items = self.value if isinstance(self.value, list) else ()
        return (JsonNode(each, f"{self.path}[{at}]") for at, each in enumerate(items))


class XmlNode(SheetNode):
    """An element of XML."""

    def __init__(self, element: Element | None = None, path: str = "") -> None:
        self._element = Element("") if element is None else element
        self.path, self.text = path, (self._element.text or "")[:_LONGEST_TEXT].strip()

    def __getitem__(self, path: str) -> "XmlNode":
        return XmlNode(self._element.find(path), self._below(path))

    def each(self, path: str, named_by: str = "") -> "list[XmlNode]":
        """The elements at a path. Where they share a tag, a child's text can tell them apart."""
        nodes = []
        for element in self._element.findall(path):
            name = f"[{named_by}='{element.findtext(named_by, '')[:40]}']" if named_by else ""
            nodes.append(XmlNode(element, self._below(path.replace("*", element.tag) + name)))
        return nodes

    def attribute(self, name: str) -> str | None:
        return self._element.get(name)

    @cached_property
    def passage(self) -> str:
        return "\n".join(self._element.itertext())[:MAX_BLOCK]

    def _below(self, path: str) -> str:
        return f"{self.path}/{path}".removeprefix("/")
