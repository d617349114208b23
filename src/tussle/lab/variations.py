"""Versions of a scenario, spelled `Bruno.st=+1,+2`, `Guard.count=2..5` or `weight_cap=4`."""

import re
from collections.abc import Iterator, Mapping
from copy import deepcopy
from dataclasses import dataclass, replace

from tussle.core.errors import TussleError
from tussle.core.forms import Scenario, numbered
from tussle.core.ruleset import Data
from tussle.core.rulings import settle
from tussle.core.spelling import fold, key_in, lookup
from tussle.lab.snapshot import Snapshot
from tussle.table.scenario_edits import put, read_value

MOST_VALUES = 200

_RANGE = re.compile(r"([+-]?\d{1,6})\s*\.\.\s*([+-]?\d{1,6})")
_SHIFT = re.compile(r"[+-]\d{1,6}")
_COMMA = re.compile(r",(?![^\[{]*[\]}])")  # but not one inside a list or a table

Place = tuple[str, int]  # a roster, and a position in it


@dataclass(frozen=True)
class Version:
    label: str
    snapshot: Snapshot


@dataclass(frozen=True)
class Variable:
    """Something to vary: a path into some fighters' entries or, with none, into the scenario."""

    snapshot: Snapshot
    name: str
    path: tuple[str, ...]
    entries: tuple[Place, ...] = ()

    @property
    def side(self) -> str | None:
        """Whose it is."""
        return self.snapshot.scene.sides[self._fighter(self.entries[0])] if self.entries else None

    def present(self, place: Place | None = None) -> object:
        """The value now, even one that the scenario leaves to be derived."""
        scenario, ruleset = self.snapshot.scenario, self.snapshot.ruleset
        if not self.entries:
            return _at(ruleset.schema.read(scenario).model_dump(by_alias=True), self.path)
        roster, position = place = place or self.entries[0]
        written = _at({"count": 1} | scenario[roster][position], self.path)
        if isinstance(written, int | float):
            return _tidy(written)
        derived = _at(ruleset.profile(self.snapshot.scene, self._fighter(place)), self.path)
        return _tidy(written if derived is None else derived)

    def choices(self) -> list[str]:
        """Every other setting of a switch, or every other kind of tactics that fits."""
        ruleset = self.snapshot.ruleset
        if self.entries and self.path == ("tactics",):
            tactics = self.snapshot.tactics
            now = {tactics[self.snapshot.scene.names[self._fighter(at)]] for at in self.entries}
            return [name for name in ruleset.tactics if {name} != now and self.allows(name)]
        if self.path == ("rulings", "preset"):
            return list(ruleset.presets)
        for switch in ruleset.switches:
            if self.path == ("rulings", switch.key) and len(switch.choices) > 1:
                given = self.snapshot.scenario.get("rulings", {})
                setting = settle(ruleset.switches, ruleset.presets, given)[switch.key]
                return [str(each).lower() for each in switch.choices if str(each) != str(setting)]
        example = "2,4" if self.path[0] == "rulings" else "+1,+2"
        raise TussleError(f"Say which values of {self.name} to try, as in {self.name}={example}.")

    def allows(self, value: str) -> bool:
        try:
            self.version(value)
        except TussleError:
            return False
        return True

    def version(self, value: str) -> Version:
        """The scenario with this value, checked as a file would be."""
        label = f"{self.name}={value}"
        try:
            return Version(label, self._snapshot_with(value))
        except TussleError as error:
            raise TussleError(f"{label[:120]}: {error}") from None

    def _snapshot_with(self, value: str) -> Snapshot:
        scenario = deepcopy(self.snapshot.scenario)
        for place in self.entries or (None,):
            table = scenario if place is None else scenario[place[0]][place[1]]
            put(table, self.path, self._setting(value, place))
        snapshot = replace(
            self.snapshot, scenario=self.snapshot.ruleset.schema.read(scenario).written()
        )
        if set(snapshot.sides) != set(self.snapshot.sides) or snapshot.scene.ending:
            raise TussleError("That would not leave the same sides in the fight.")
        return snapshot

    def _setting(self, value: str, place: Place | None) -> object:
        if self.path[0] == "rulings":
            return value
        if _SHIFT.fullmatch(value):
            present = self.present(place)
            if not isinstance(present, int | float):
                raise TussleError(
                    f"{self.name} has no number to add to. Check the key, or give the value itself."
                )
            return present + int(value)
        return None if fold(value) == "none" else read_value(value)

    def _fighter(self, place: Place) -> int:
        return self.snapshot.scene.names.index(
            _names(self.snapshot.scenario[place[0]][place[1]])[0]
        )


def read_variable(snapshot: Snapshot, text: str) -> tuple[Variable, list[str]]:
    """What `text` varies, and the values that it lists."""
    name, _, values = (part.strip() for part in text.partition("="))
    return _variable(snapshot, name), [
        each for word in _COMMA.split(values) for each in _values(word)
    ]


def levers(snapshot: Snapshot, who: str) -> Iterator[Version]:
    """One step up in each stat that the ruleset thinks worth weighing."""
    for lever, step in snapshot.ruleset.levers.items():
        variable = fighter_variable(snapshot, who, lever)
        table = variable.present()
        for key in [f"{lever}.{key}" for key in table] if isinstance(table, dict) else [lever]:
            variable = fighter_variable(snapshot, who, key)
            if variable.allows(f"{step:+d}"):
                yield variable.version(f"{step:+d}")


def fighter_variable(snapshot: Snapshot, who: str, key: str) -> Variable:
    groups = _groups(snapshot)
    for name, places in groups.items():
        entry = snapshot.scenario[places[0][0]][places[0][1]]
        if fold(who) not in map(fold, groups) and fold(who) in map(fold, _names(entry)):
            raise TussleError(
                f"{who} is one of several alike. Vary them all as {name}, or give him an entry."
            )
    who = lookup(who, groups, "fighter or side")
    path = tuple(part.strip().lower() for part in key.split("."))
    return Variable(snapshot, ".".join([who, *path]), path, tuple(groups[who]))


def _variable(snapshot: Snapshot, name: str) -> Variable:
    ruleset = snapshot.ruleset
    if "." in name and fold(name.partition(".")[0]) != "rulings":
        # A name may have a full stop of its own, as in St. John.
        known = set(map(fold, [*_groups(snapshot), *snapshot.scene.names]))
        stops = [stop.start() for stop in re.finditer(r"\.", name)]
        cut = max((stop for stop in stops if fold(name[:stop]) in known), default=stops[0])
        return fighter_variable(snapshot, name[:cut], name[cut + 1 :])
    switches = [*(switch.key for switch in ruleset.switches), "preset"]
    fixed = {*ruleset.rosters, *Scenario.model_fields}
    keys = [field.alias or key for key, field in ruleset.schema.model_fields.items()]
    try:
        known_keys = [*switches, *(key for key in keys if key not in fixed)]
        key = lookup(name.rpartition(".")[2], known_keys, "switch")
    except TussleError as error:
        example = f"{next(iter(_groups(snapshot)))}.{next(iter(ruleset.levers))}=+1"
        raise TussleError(f"{error} For a fighter, put his name first: {example}.") from None
    return Variable(snapshot, key, ("rulings", key) if key in switches else (key,))


def _groups(snapshot: Snapshot) -> dict[str, list[Place]]:
    """The entries that each entry's name, and each side's, stands for."""
    entries: dict[str, list[Place]] = {}
    sides: dict[str, list[Place]] = {}
    for roster in snapshot.ruleset.rosters:
        for position, entry in enumerate(snapshot.scenario.get(roster, [])):
            side = snapshot.scene.sides[snapshot.scene.names.index(_names(entry)[0])]
            entries.setdefault(entry["name"], []).append((roster, position))
            sides.setdefault(side, []).append((roster, position))
    return entries | {side: places for side, places in sides.items() if side not in entries}


def _names(entry: Data) -> list[str]:
    return numbered(entry["name"], entry.get("count", 1))


def _values(word: str) -> list[str]:
    word = word.strip()
    span = _RANGE.fullmatch(word)
    if span is None:
        return [word] if word else []
    low, high = sorted((int(span[1]), int(span[2])))
    if high - low >= MOST_VALUES:
        raise TussleError(f"{word} is too long a range. Give at most {MOST_VALUES} values.")
    spelling = "+d" if word[0] in "+-" else "d"
    return [format(number, spelling) for number in range(low, high + 1)]


def _tidy(value: object) -> object:
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _at(table: object, path: tuple[str, ...]) -> object:
    for word in path:
        table = table.get(key_in(table, word)) if isinstance(table, Mapping) else None
    return table


read_dial = read_variable
