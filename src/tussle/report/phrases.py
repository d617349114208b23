"""Phrases for figures and names, shared by the terminal, the report and the Lab page."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate

from tussle.core.narrator import name_all
from tussle.core.plumbing.grouping import grouped
from tussle.core.rulings import Setting
from tussle.core.scenario import read_name

MOST_VERBS = 5


def percent(chance: float, places: int = 1) -> str:
    """A chance as a percentage. It shows as 0% or 100% only if it is certain."""
    least = 10.0 ** -(places + 2)
    if 0 < chance < least:
        return f"<{least:.{places}%}"
    if 1 - least < chance < 1 - 1e-12:
        return f">{1 - least:.{places}%}"
    return f"{chance:.{places}%}"


def spell(value: object) -> str:
    """Plain data in words."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Mapping):
        return ", ".join(f"{key} {spell(each)}" for key, each in value.items()) or "none"
    if isinstance(value, list | tuple):
        return ("," if all(isinstance(each, int) for each in value) else " and ").join(
            map(spell, value)
        ) or "none"
    return "none" if value is None else str(value)


def count_of(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def by_group(names: Iterable[str]) -> dict[str, list[str]]:
    """The names in each group, such as Guard 1 and Guard 2 in Guard."""
    return grouped((read_name(name)[0], name) for name in names)


def group_label(group: str, names: Sequence[str]) -> str:
    """Such as Goblin x5. A group of one goes by that one's name."""
    return f"{group} \N{MULTIPLICATION SIGN}{len(names)}" if names[1:] else names[0]


def span(low: float, high: float) -> str:
    places = 1 if high - low > 0.002 else 2 if high - low > 0.0002 else 3
    return f"{low * 100:.{places}f} to {high * 100:.{places}f}"


def quantile(counts: Mapping[int, int], part: float) -> int:
    """The smallest value with at least that part of a sorted histogram at or below it."""
    wanted = part * sum(counts.values())
    running = zip(counts, accumulate(counts.values()), strict=True)
    return next(value for value, so_far in running if so_far >= wanted)


def spent_on(actions: Mapping[str, int]) -> str:
    """A fighter's commonest verbs, each as a share of his actions."""
    total, counts = sum(actions.values()), list(actions.items())
    if len(counts) > MOST_VERBS + 1:
        counts[MOST_VERBS:] = [("others", sum(count for _, count in counts[MOST_VERBS:]))]
    return ", ".join(f"{verb} {percent(count / total, 0)}" for verb, count in counts)


def tactics(named: Mapping[str, str]) -> str:
    users = grouped((name, fighter) for fighter, name in named.items())
    return f"Tactics: {'; '.join(f'{name} ({name_all(who)})' for name, who in users.items())}."


def on_or_off(value: Setting) -> str:
    """A switch's setting in words: "on" or "off" for a boolean."""
    return ("on" if value else "off") if isinstance(value, bool) else str(value)
