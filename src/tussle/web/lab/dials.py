"""What the page offers to vary, so that a GM need not know how `--vary` is spelled."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from tussle.core.scenario import Entry
from tussle.core.spelling import name_in
from tussle.lab.fights.day import Day
from tussle.lab.versions.groups import Group, groups_in
from tussle.report.phrases import on_or_off, spell


@dataclass(frozen=True)
class Dial:
    """One thing to vary: a key of an entry, or a `part` of it such as one skill.

    Its `kind` says how. A "number" goes in steps, a "word" is replaced, a "choice" has known
    values, a "list" gains or loses an item, and a "new" part must first be named.
    """

    key: str
    kind: Literal["number", "word", "choice", "list", "new"]
    now: str
    part: str = ""
    step: int = 1


@dataclass(frozen=True)
class Owner:
    """Whose dials these are: a fighter, a group or the rulings.

    `group` is empty for the rulings. `stage` is the one fight of a day that they are for, if any.
    """

    label: str
    dials: list[Dial]
    group: str = ""
    stage: int | None = None
    size: int = 0  # how many fighters


def owners(day: Day, skipped: int = 0) -> list[Owner]:
    """Each entry or group of each fight, and then the rulings.

    If some later fights were `skipped` in making the day, only those after them are listed.
    """
    found = []
    for stage in range(1 if skipped else 0, len(day.stages)):
        label = f"Fight {skipped + stage + 1}: " if stage else ""
        for name, group in _entries(day, stage):
            # A foe of the first fight may have a namesake in a later one.
            is_of_one_fight = stage or (day.then and group.members[0].side != day.side)
            only_in = skipped + stage if is_of_one_fight else None
            found.append(Owner(label + name, [*_dials(day, group)], name, only_in, _size(group)))
    return found if skipped else [*found, Owner("The rulings", _switches(day))]


def _entries(day: Day, stage: int) -> Iterator[tuple[str, Group]]:
    """The entries and split groups of one fight, each group just before its members."""
    groups = groups_in(day, stage).items()
    for name, group in sorted(groups, key=lambda each: (each[1].members[0].fighter, each[0])):
        if group.is_split or group.members[0].entry.name == name:
            yield name, group


def _dials(day: Day, group: Group) -> Iterator[Dial]:
    first, ruleset = group.members[0], day.ruleset
    snapshot = day.stages[first.stage]
    profile = ruleset.profile(snapshot.scene, first.fighter)
    offered = ruleset.suggestions()
    for key, given in first.entry.model_dump(by_alias=True).items():
        if key in Entry.model_fields or key in ("side", *ruleset.carried.remarks):
            continue
        value = profile.get(key, given)
        step = ruleset.levers.get(key, 1)
        if isinstance(given, list) and key in offered:
            yield Dial(key, "list", _items(given))
        elif isinstance(value, dict) and (key in ruleset.levers or key in offered):
            yield from (Dial(key, "number", _spell(now), part, step) for part, now in value.items())
            if key in offered:
                yield Dial(key, "new", _items(list(value)))
        elif _is_number(value) or _is_number(given) or _is_by_part(given):
            yield Dial(key, "number", _spell(value), step=step)
        elif key in profile:
            parts = value if isinstance(value, dict) else {"": value}
            kind: Literal["word", "choice"] = "choice" if key == "tactics" else "word"
            for part, now in parts.items():
                yield Dial(key, "number" if _is_number(now) else kind, _spell(now), part)
    yield Dial("count", "number", str(_size(group)))


def _size(group: Group) -> int:
    return sum(member.entry.count for member in group.members)


def _switches(day: Day) -> list[Dial]:
    rules = day.ruleset
    settings = rules.rulings_in(day.first.scenario)
    return [
        Dial(
            switch.key, "choice" if switch.choices[1:] else "word", on_or_off(settings[switch.key])
        )
        for switch in rules.switches
    ]


def _is_number(value: object) -> bool:
    return type(value) in (int, float)


def _is_by_part(value: object) -> bool:
    return isinstance(value, dict) and bool(value) and all(map(_is_number, value.values()))


def _items(items: Sequence[object]) -> str:
    return ", ".join(map(name_in, items)) or "none"


def _spell(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{part} {_spell(each)}" for part, each in value.items()) or "0"
    return f"{round(value, 1):g}" if isinstance(value, float) else spell(value)
