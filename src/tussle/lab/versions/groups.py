"""Finding the fighters that a name means: an entry, a side, or a group that was split up."""

from collections.abc import Iterator
from typing import NamedTuple

from tussle.core.errors import TussleError
from tussle.core.forms import MAX_FIGHTERS
from tussle.core.scenario import Entry, Scenario
from tussle.core.spelling import fold
from tussle.lab.fights.day import Day
from tussle.rulesets import ruleset_named


class GroupMember(NamedTuple):
    """An entry, the fight of the day that has it, and its first fighter's place in that scene."""

    entry: Entry
    stage: int
    fighter: int
    side: str


class Group(NamedTuple):
    members: list[GroupMember]
    is_split: bool = False  # entries such as Guard 1 and Guard 2, which have a count between them


def groups_in(day: Day, stage: int | None = None) -> dict[str, Group]:
    """The groups in one fight of the day, or in all. An entry wins over a side of its name."""
    entries: dict[str, list[GroupMember]] = {}
    sides: dict[str, list[GroupMember]] = {}
    split: dict[str, list[GroupMember]] = {}
    for member in _members(day):
        if stage in (None, member.stage):
            entries.setdefault(member.entry.name, []).append(member)
            sides.setdefault(member.side, []).append(member)
            if member.entry.number is not None:
                split.setdefault(member.entry.group, []).append(member)
    groups = {name: Group(members) for name, members in entries.items()}
    groups |= {side: Group(members) for side, members in sides.items() if side not in groups}
    taken = set(map(fold, groups))
    for name, members in split.items():
        if fold(name) not in taken and len({member.side for member in members}) == 1:
            groups[name] = Group(members, is_split=True)
    return groups


def with_count(scenario: Scenario, members: list[GroupMember], count: object) -> Scenario:
    """Resize a split group: drop its last members, or add unplaced copies of the last one."""
    if type(count) is not int or not 0 <= count <= MAX_FIGHTERS:
        raise TussleError(f"A count is a whole number from 0 to {MAX_FIGHTERS}.")
    if count <= len(members):
        dropped = (member.entry.name for member in members[count:])
        return ruleset_named(scenario.ruleset).without(scenario, *dropped)
    last, highest = members[-1].entry, max(member.entry.number or 0 for member in members)
    numbers = range(highest + 1, highest + 1 + count - len(members))
    added = (last.but(name=f"{last.group} {number}", at=None) for number in numbers)
    return scenario.replacing(last, last, *added)


def _members(day: Day) -> Iterator[GroupMember]:
    """Every entry of the day. A party member is listed only where he first appears."""
    party: set[str] = set()
    for stage, (scenario, snapshot) in enumerate(zip(day.written, day.stages, strict=True)):
        scene = snapshot.scene
        for entry in scenario.entries:
            if party.isdisjoint(map(fold, entry.names)):
                at = scene.names.index(entry.names[0])
                yield GroupMember(entry, stage, at, scene.sides[at])
        sides = zip(scene.names, scene.sides, strict=True)
        party = {fold(name) for name, side in sides if side == day.side}
