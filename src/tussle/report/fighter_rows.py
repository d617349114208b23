"""The fighters of a simulation as rows of a table, with copies of one creature in one row."""

from collections import Counter
from dataclasses import dataclass
from statistics import fmean

from tussle.core.plumbing.grouping import grouped
from tussle.lab.results import HarmSource, Simulation
from tussle.report.phrases import group_label


@dataclass(frozen=True)
class FighterRow:
    """One fighter, or a group of them. A group's chances and damage are those of one member."""

    label: str
    names: list[str]
    side: str
    tactics: str
    fates: dict[str, float]  # the chance of each, the likeliest first
    mean_harm: float
    harm: dict[int, int]
    actions: dict[str, int]
    threat: HarmSource | None

    @property
    def death(self) -> float:
        return self.fates.get("dead", 0.0)

    @property
    def other_fates(self) -> dict[str, float]:
        return {fate: chance for fate, chance in self.fates.items() if fate != "dead"}

    def mean_of(self, figures: dict[str, float]) -> float:
        """The row's mean of a figure that is given for each fighter."""
        return fmean(figures[name] for name in self.names)


def fighter_rows(found: Simulation) -> list[FighterRow]:
    groups = grouped(((hurt.group, hurt.side), name) for name, hurt in found.fighters.items())
    return [_row(found, group, side, names) for (group, side), names in groups.items()]


def harm_by_stage(found: Simulation, row: FighterRow) -> dict[int, float]:
    """For a day: the row's mean damage as each fight ends, by the fight's number from 1."""
    stages = {number: stage for number, stage in enumerate(found.stages, 1) if stage.fights}
    harms = {
        number: [hurt.mean_harm for name, hurt in stage.fighters.items() if name in row.names]
        for number, stage in stages.items()
    }
    return {number: fmean(each) for number, each in harms.items() if each}


def _row(found: Simulation, group: str, side: str, names: list[str]) -> FighterRow:
    fates: Counter[str] = Counter()
    harm: Counter[int] = Counter()
    actions: Counter[str] = Counter()
    hurts = [found.fighters[name] for name in names]
    for name, hurt in zip(names, hurts, strict=True):
        fates.update(hurt.fates)
        harm.update(hurt.harm)
        actions.update(found.actions[name])
    return FighterRow(
        label=group_label(group, names),
        names=names,
        side=side,
        tactics=", ".join(dict.fromkeys(found.tactics[name] for name in names)),
        fates={fate: count / len(names) / found.fights for fate, count in fates.most_common()},
        mean_harm=fmean(hurt.mean_harm for hurt in hurts),
        harm=dict(sorted(harm.items())),
        actions=dict(actions.most_common()),
        threat=max(hurts, key=lambda hurt: hurt.mean_harm).threat,
    )
