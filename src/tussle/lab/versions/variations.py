"""Versions of a fight or a day, spelled `Bruno.st=+1,+2`, `Guard.count=2..5` or `weight_cap=4`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from tussle.core.errors import TussleError, restated
from tussle.core.ruleset import Data
from tussle.core.scenario import Entry, Scenario
from tussle.core.spelling import fold, lookup, value_at
from tussle.lab.fights.day import Day
from tussle.lab.results import Variation
from tussle.lab.versions.groups import Group, GroupMember, groups_in, with_count
from tussle.lab.versions.values import changed, values_in

_STAGE = re.compile(r"\s*(\d{1,3})\s*:\s*")


@dataclass(frozen=True, kw_only=True)
class Varying:
    """What a form asks to vary: a `key` of `who` or, with nobody, a switch.

    `stage` is one fight of a day, counted from 0. `values` are as typed, with commas between.
    For a list, `how` goes before each that has no sign of its own: "+" adds it, "-" takes it away.
    """

    who: Annotated[str, Field(max_length=200)] = ""
    key: Annotated[str, Field(max_length=200)]
    stage: int | None = None
    values: Annotated[str, Field(max_length=200)] = ""
    how: Literal["", "+", "-"] = ""


@dataclass(frozen=True)
class Version:
    label: str
    day: Day
    variation: Variation | None = None


@dataclass(frozen=True)
class Variable:
    """Something to vary: a path into a group's entries or, with no group, into the scenarios."""

    day: Day
    name: str
    path: tuple[str, ...]
    stages: tuple[int, ...]
    group: Group | None = None
    who: str = ""  # the group's name

    @property
    def side(self) -> str | None:
        """The side of the fighters who are varied, or None for a switch."""
        return self.group.members[0].side if self.group else None

    def present(self) -> object:
        """The present value, even if the scenario leaves the rules to work it out."""
        if self.group is None:
            return self._of_scenario(self.stages[0])
        if self._counts_entries:
            return len(self._members(self.stages[0]))
        return self._of_member(self.group.members[0])

    def derived(self, member: GroupMember | None = None) -> object:
        """The value that the rules arrive at for a member, or for the first."""
        member = member or self._members(self.stages[0])[0]
        scene = self.day.stages[member.stage].scene
        return value_at(self.day.ruleset.profile(scene, member.fighter), self.path)

    def choices(self) -> list[str]:
        """Every other setting of a switch, or every other kind of tactics that fits."""
        ruleset = self.day.ruleset
        if self.group and self.path == ("tactics",):
            stages = self.day.stages
            now = {stages[one.stage].tactics[one.entry.names[0]] for one in self.group.members}
            return [name for name in ruleset.tactics if {name} != now and self.allows(name)]
        if self.path == ("rulings", "preset"):
            return list(ruleset.presets)
        for switch in ruleset.switches:
            if self.path == ("rulings", switch.key) and len(switch.choices) > 1:
                setting = ruleset.rulings_in(self.day.stages[self.stages[0]].scenario)[switch.key]
                return [str(each).lower() for each in switch.choices if str(each) != str(setting)]
        example = "2,4" if self.path[0] == "rulings" else "+1,+2"
        raise TussleError(f"Say which values of {self.name} to try, as in {self.name}={example}.")

    def allows(self, value: str) -> bool:
        try:
            self.version(value)
        except TussleError:
            return False
        return True

    def versions(self, values: list[str]) -> list[Version]:
        """A version for each value. Raises TussleError if the rules would ignore every change."""
        versions = [self.version(value) for value in values]
        edited = [each.day for each in versions if _dumped(each.day) != _dumped(self.day)]
        pairs = (pair for day in edited for pair in zip(day.stages, self.day.stages, strict=True))
        if edited and all(after.is_same_fight(before) for after, before in pairs):
            raise TussleError(
                f"Varying {self.name} would change nothing. {self._why_ignored} Vary another key."
            )
        return versions

    @property
    def _why_ignored(self) -> str:
        if self.group is None:
            return "No fighter uses that table, or each one who does overrides that key."
        if self.day.first.state is not None:
            return "The rules do not read it here, or play has replaced it since the fight began."
        return "It has that value already, or the rules of this fight do not read it."

    def version(self, value: str) -> Version:
        """The day with this value in place of the present one. Raises TussleError."""
        label = f"{self.name}={value}"
        if self.group and len(self.stages) > 1:
            label += f" (fights {', '.join(str(stage + 1) for stage in self.stages)})"
        with restated(TussleError, label[:120]):
            scenarios = self.day.written
            for stage in self.stages:
                scenarios[stage] = self._edited(stage, value)
            day = self.day.rewritten(scenarios)
            if set(day.first.sides) != set(self.day.first.sides) or day.first.scene.ending:
                raise TussleError("That would not leave the same sides in the fight.")
            if set(day.sides) != set(self.day.sides):
                raise TussleError("That would not leave the same sides in the later fights.")
        variation = Variation(self.name, self.who, ".".join(self.path), value, [*self.stages])
        return Version(label, day, variation)

    @property
    def _counts_entries(self) -> bool:
        return self.group is not None and self.group.is_split and self.path == ("count",)

    def _members(self, stage: int) -> list[GroupMember]:
        return [one for one in self.group.members if one.stage == stage] if self.group else []

    def _edited(self, stage: int, value: str) -> Scenario:
        scenario, members = self.day.written[stage], self._members(stage)
        if self._counts_entries:
            return with_count(scenario, members, changed(self.name, value, len(members)))
        for member in members:
            new = changed(self.name, value, self._of_member(member))
            if self.path == ("count",) and new == 0:
                scenario = self.day.ruleset.without(scenario, *member.entry.names)
            else:
                edited = self._entry(member).with_value(self.path, new)
                scenario = scenario.replacing(member.entry, edited)
        if members:
            return scenario
        if self.path[0] != "rulings":
            new = changed(self.name, value, self._of_scenario(stage))
            return scenario.with_value(self.path, new)
        # A later fight with no rulings of its own has the party's, and must keep them.
        inherited = scenario.but(rulings=self.day.stages[stage].scenario.rulings)
        return inherited.with_value(self.path, value)

    def _of_scenario(self, stage: int) -> object:
        return value_at(self.day.stages[stage].scenario.model_dump(by_alias=True), self.path)

    def _entry(self, member: GroupMember) -> Entry:
        """The entry to edit. A list that the path leads into is first written out in full.

        Otherwise a table of the scenario, such as a `[[power]]`, could override the edit.
        """
        entry, stage = member.entry, self.day.stages[member.stage]
        if len(self.path) < 3:
            return entry
        as_read = self.day.ruleset.as_read(stage.scenario, stage.scene, False)
        return entry.but(**as_read.entry_of(entry.names[0]).only(self.path[:1]))

    def _of_member(self, member: GroupMember) -> object:
        """A member's present value: as written, or else as derived, or else the default."""
        written, derived = value_at(self._entry(member).written(), self.path), self.derived(member)
        default = value_at(member.entry.model_dump(by_alias=True), self.path)
        if isinstance(written, int | float | list | dict):
            return _tidy(written)
        # A part of an amount such as `dr` starts from 0, since worn armour comes on top of it.
        in_a_list = isinstance(value_at(member.entry.written(), self.path[:1]), list)
        if self.path[1:] and self.path[0] not in self.day.ruleset.levers and not in_a_list:
            return 0 if isinstance(derived, int | float) else default
        return _tidy(derived if isinstance(derived, int | float) or default is None else default)


def read_variable(day: Day, text: str | Varying) -> tuple[Variable, list[str]]:
    """What `text` varies, and the values that it lists. `2:` in front means the second fight."""
    if isinstance(text, Varying):
        return _as_asked(day, text)
    stage = None
    if day.then and (prefix := _STAGE.match(text)):
        stage, text = int(prefix[1]) - 1, text[prefix.end() :]
        _check_stage(day, stage)
    # A name may have a full stop or an equals sign of its own, as in St. John.
    fighters = [name for each in day.stages for name in each.scene.names]
    known = set(map(fold, [*groups_in(day), *fighters]))
    stops = [stop.start() for stop in re.finditer(r"\.", text)]
    cut = max((stop for stop in stops if fold(text[:stop]) in known), default=None)
    name = text.partition("=")[0]
    if cut is None and (variable := _table_variable(day, name, stage)) is not None:
        return variable, values_in(text.partition("=")[2])
    if cut is None and "." in name and fold(name.partition(".")[0]) != "rulings":
        cut = stops[0]
    if cut is None:
        return _scenario_variable(day, name.strip(), stage), values_in(text.partition("=")[2])
    key, _, values = text[cut + 1 :].partition("=")
    return fighter_variable(day, text[:cut], key, stage), values_in(values, _names_with_commas(day))


def _as_asked(day: Day, asked: Varying) -> tuple[Variable, list[str]]:
    _check_stage(day, asked.stage or 0)
    listed = values_in(asked.values, _names_with_commas(day))
    values = [each if each[:1] in "+-" else asked.how + each for each in listed]
    if asked.who:
        return fighter_variable(day, asked.who, asked.key, asked.stage), values
    return _scenario_variable(day, asked.key, asked.stage), values


def _check_stage(day: Day, stage: int) -> None:
    if not 0 <= stage < len(day.stages):
        raise TussleError(f"There is no fight {stage + 1}. Give 1 to {len(day.stages)}.")


def levers(day: Day, who: str) -> Iterator[Version]:
    """A version for each of the ruleset's `levers`, with that statistic one step higher."""
    for lever, step in day.ruleset.levers.items():
        table = fighter_variable(day, who, lever).derived()
        for key in [f"{lever}.{key}" for key in table] if isinstance(table, dict) else [lever]:
            variable = fighter_variable(day, who, key)
            if variable.allows(f"{step:+d}"):
                yield variable.version(f"{step:+d}")


def fighter_variable(day: Day, who: str, key: str, stage: int | None = None) -> Variable:
    groups = groups_in(day, stage)
    if fold(who) not in map(fold, groups):
        for name, group in groups.items():
            if fold(who) in map(fold, group.members[0].entry.names):
                raise TussleError(
                    f"{who} is one of several alike. Vary them all as {name}, "
                    "or write a separate entry."
                )
    who = lookup(who, groups, "fighter or side")
    path = tuple(part.strip().lower() for part in key.split("."))
    stages = tuple(dict.fromkeys(member.stage for member in groups[who].members))
    return Variable(day, _prefix(stage) + ".".join([who, *path]), path, stages, groups[who], who)


def _table_variable(day: Day, name: str, stage: int | None) -> Variable | None:
    """A key of one of the scenario's named tables, as in `power.drowse.cost`, if it is that."""
    path = tuple(part.strip().lower() for part in name.split("."))
    if len(path) < 3 or path[0] in day.ruleset.rosters:
        return None
    among = range(len(day.stages)) if stage is None else [stage]
    written = {each: day.written[each].written() for each in among}
    listing = [each for each in among if isinstance(written[each].get(path[0]), list)]
    stages = tuple([each for each in listing if value_at(written[each], path[:2])] or listing)
    return Variable(day, _prefix(stage) + ".".join(path), path, stages) if stages else None


def _scenario_variable(day: Day, name: str, stage: int | None) -> Variable:
    ruleset = day.ruleset
    switches = [*(switch.key for switch in ruleset.switches), "preset"]
    fixed = {*ruleset.rosters, *Scenario.model_fields}
    keys = [field.alias or key for key, field in ruleset.schema.model_fields.items()]
    try:
        known_keys = [*switches, *(key for key in keys if key not in fixed)]
        key = lookup(name.rpartition(".")[2], known_keys, "switch")
    except TussleError as error:
        example = f"{next(iter(groups_in(day)))}.{next(iter(ruleset.levers))}=+1"
        cure = f"For a fighter, put the name first: {example}."
        raise TussleError.restating(error, cure=cure) from None
    stages = tuple(range(len(day.stages))) if stage is None else (stage,)
    path = ("rulings", key) if key in switches else (key,)
    return Variable(day, _prefix(stage) + key, path, stages)


def _names_with_commas(day: Day) -> list[str]:
    """The names of weapons, armour and so on that have commas, and so must not be split."""

    def texts(value: object) -> Iterator[str]:
        if isinstance(value, str) and "," in value:
            yield value
        elif isinstance(value, dict | list):
            for each in value.values() if isinstance(value, dict) else value:
                yield from texts(each)

    offered = [[*words] for words in day.ruleset.suggestions().values()]
    return list(texts([*offered, *(each.written() for each in day.written)]))


def _dumped(day: Day) -> list[Data]:
    return [scenario.model_dump() for scenario in day.written]


def _prefix(stage: int | None) -> str:
    return "" if stage is None else f"{stage + 1}:"


def _tidy(value: object) -> object:
    return int(value) if isinstance(value, float) and value.is_integer() else value
