"""The rules reference as data: topics, the rulings behind them, and switches."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

from pydantic import TypeAdapter

from tussle.core.errors import ScenarioError, TussleError, at_place
from tussle.core.plumbing.grouping import grouped
from tussle.core.spelling import fold, lookup, suggest, truth

Origin = Literal["text", "base game", "site", "3e", "4e", "recalled", "inferred", "invented"]
Setting = bool | int | str


class Ruling(NamedTuple):
    """A decision made where a rule text is silent, contradicts itself or cannot be played."""

    text: str
    origin: Origin
    switch: str = ""
    departs: bool = False  # it contradicts the rule text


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
    also: tuple[str, ...] = ()  # other words that a search finds it by


def topics_from(tables: Mapping[str, Any], group: str = "") -> dict[str, Topic]:
    """Topics from parsed TOML, where each table is one topic under its key.

    A table that gives a `group` opens a new one, for itself and those that follow.
    """
    topics, reader = {}, TypeAdapter(Topic)
    for key, table in tables.items():
        group = table.get("group", group)
        own = {"key": key, "group": group, "text": table["text"].strip()}
        topics[key] = reader.validate_python(table | own)
    return topics


def by_heading(topics: Mapping[str, Topic]) -> dict[str, list[Topic]]:
    return grouped((topic.group, topic) for topic in topics.values())


class Switch(NamedTuple):
    """A ruling that a GM can reverse. `choices` starts with the default."""

    key: str
    summary: str
    choices: tuple[Setting, ...]
    numbers: range = range(0)  # whole numbers that it also takes
    # What each choice means. A switch that has these is stated wherever a fight is set up.
    meanings: tuple[str, ...] = ()
    why_default: str = ""  # how its default is chosen, if that depends on the fight
    # For some of its choices, the settings that other switches must then have.
    fixes: Mapping[Setting, Mapping[str, Setting]] = {}

    @property
    def default(self) -> Setting:
        return self.choices[0]

    def read(self, value: object) -> Setting:
        """The setting that a value from a file or a command line stands for."""
        text = str(value).strip()
        for choice in self.choices:
            if isinstance(choice, bool):
                if truth(text) is choice:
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


def respelled(
    switches: Sequence[Switch],
    presets: Mapping[str, Mapping[str, Setting]],
    given: Mapping[str, object],
) -> dict[str, Setting]:
    """The switches and the preset that were given, in standard spelling."""
    by_key = {switch.key: switch for switch in switches}
    settings: dict[str, Setting] = {}
    for word, value in given.items():
        with at_place(("rulings", word)):
            key = lookup(word, [*by_key, "preset"], "switch")
            switch = by_key.get(key)
            settings[key] = switch.read(value) if switch else lookup(str(value), presets, key)
    return settings


def settle(
    switches: Sequence[Switch],
    presets: Mapping[str, Mapping[str, Setting]],
    given: Mapping[str, object],
    defaults: Mapping[str, Setting] | None = None,
) -> dict[str, Setting]:
    """Every switch's setting: its own default, then these, the preset's, and the one given.

    A setting that another switch fixes takes the place of the default, and refuses any other.
    """
    chosen = respelled(switches, presets, given)
    preset = presets[str(chosen.pop("preset"))] if "preset" in chosen else {}
    chosen = {**preset, **chosen}
    settings = {switch.key: switch.default for switch in switches} | dict(defaults or {}) | chosen
    for switch in switches:
        cause = settings[switch.key]
        for key, setting in switch.fixes.get(cause, {}).items():
            if chosen.get(key, setting) != setting:
                raise ScenarioError(
                    f"{key} = {chosen[key]} cannot be used with {switch.key} = {cause}."
                    f" Leave {key} out, or change {switch.key}.",
                    ("rulings", key),
                )
            settings[key] = setting
    return settings
