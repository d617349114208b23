"""The rules reference as data: topics, the rulings behind them, and switches."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

from tussle.core.errors import ScenarioError, TussleError
from tussle.core.spelling import fold, lookup, suggest

Origin = Literal["text", "base game", "site", "3e", "4e", "recalled", "inferred", "invented"]
Setting = bool | int | str

_TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


class Ruling(NamedTuple):
    """A decision made where a text is silent or at odds with itself."""

    text: str
    origin: Origin
    switch: str = ""


class Topic(NamedTuple):
    """One rule, explained. `paragraphs` are the headings of the text that it covers."""

    key: str
    title: str
    text: str
    numbers: tuple[tuple[str, str], ...] = ()
    rulings: tuple[Ruling, ...] = ()
    paragraphs: tuple[str, ...] = ()
    actions: tuple[str, ...] = ()
    group: str = ""  # the heading that it is listed under


def topics_from(tables: Mapping[str, Any], group: str = "") -> dict[str, Topic]:
    """Topics from parsed TOML, where each table is one topic under its key.

    A table that gives a `group` opens a new one, for itself and those that follow.
    """
    topics = {}
    for key, table in tables.items():
        group = table.get("group", group)
        topics[key] = Topic(
            key,
            table["title"],
            table["text"].strip(),
            tuple((label, value) for label, value in table.get("numbers", ())),
            tuple(Ruling(**ruling) for ruling in table.get("rulings", ())),
            tuple(table.get("paragraphs", ())),
            tuple(table.get("actions", ())),
            group,
        )
    return topics


class Switch(NamedTuple):
    """A ruling that a GM can reverse. `choices` starts with the default."""

    key: str
    summary: str
    choices: tuple[Setting, ...]
    numbers: range = range(0)  # whole numbers that it also takes

    @property
    def default(self) -> Setting:
        return self.choices[0]

    def read(self, value: object) -> Setting:
        """The setting that a value from a file or a command line stands for."""
        text = str(value).strip()
        for choice in self.choices:
            if isinstance(choice, bool):
                if _TRUTHS.get(text.lower()) is choice:
                    return choice
            elif str(choice) == text or (isinstance(choice, str) and fold(choice) == fold(text)):
                return choice
        if text.isdecimal() and len(text) < 10 and int(text) in self.numbers:
            return int(text)
        words = [str(choice).lower() for choice in self.choices]
        cure = suggest(text, words)
        if self.numbers:
            span = f"a whole number from {self.numbers[0]} to {self.numbers[-1]}"
            cure = f"Give {span}, or {' or '.join(words)}."
        raise TussleError(f"{self.key} cannot be {text[:40]!r}. {cure}")


def settle(
    switches: Sequence[Switch],
    presets: Mapping[str, Mapping[str, Setting]],
    given: Mapping[str, object],
) -> dict[str, Setting]:
    """Every switch's setting: its default, then the preset's, then the one given."""
    by_key = {switch.key: switch for switch in switches}
    settings = {switch.key: switch.default for switch in switches}
    for word in sorted(given, key=lambda word: fold(word) != "preset"):
        try:
            key = lookup(word, [*by_key, "preset"], "switch")
            if key == "preset":
                settings.update(presets[lookup(str(given[word]), presets, "preset")])
            else:
                settings[key] = by_key[key].read(given[word])
        except TussleError as error:
            raise ScenarioError(str(error), ("rulings", word)) from None
    return settings
