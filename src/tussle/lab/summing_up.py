"""Turning the counts from a run of fights into a `Simulation`."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import TypeVar

from tussle.campaign.parties import named_party
from tussle.core.plumbing.garbage import collector_paused
from tussle.lab.counts.intervals import wilson
from tussle.lab.counts.tally import DEAD, Tally
from tussle.lab.engine.blame import BLAMED_FIGHTS
from tussle.lab.engine.counting import tally_days, tally_fights
from tussle.lab.fights.day import Day
from tussle.lab.fights.snapshot import Snapshot
from tussle.lab.results import (
    Decider,
    EndingCount,
    Estimate,
    HarmSource,
    InjuryCounts,
    Risk,
    Simulation,
    Wear,
)
from tussle.lab.workers.progress import Monitor, StoppedError, stopping_when

K = TypeVar("K")
Blamed = Mapping[tuple[str, str, str], float]  # points of harm, by victim, attacker and means
RARE_FATE = 1 / BLAMED_FIGHTS  # almost anyone can die, so an exact risk leaves out rarer fates


@collector_paused()
def tally_batch(day: Day, seed: int, fights: range) -> Tally:
    in_rounds = bool(day.ruleset.round_name)
    if day.then:
        return tally_days(day.runner, seed, fights.start, fights.stop, in_rounds)
    return tally_fights(day.runner.stages[0], seed, fights.start, fights.stop, in_rounds)


def sampled_risk(
    day: Day, side: str | None, seed: int, fights: int, monitor: Monitor
) -> Risk | None:
    """Who of a side, or of everyone, is most at risk. It is None if the work has been stopped."""
    if monitor.cancelled:
        return None
    try:
        with stopping_when(lambda: monitor.cancelled):
            tally = tally_batch(day, seed, range(min(fights, BLAMED_FIGHTS)))
    except StoppedError:
        return None
    return _most_at_risk(summed_up(day, tally, seed, 0, partial=False).fighters, side, tally.fights)


def exact_risk(
    fight: Snapshot, fates: Mapping[tuple[str, str], float], blame: Blamed
) -> Risk | None:
    """Who is most at risk, given the chance of each fighter's fates."""
    sides = dict(zip(fight.scene.names, fight.scene.sides, strict=True))
    chances = {
        (name, fate): chance
        for (name, fate), chance in fates.items()
        if chance >= RARE_FATE and fight.party in (None, sides[name])
    }
    return _gravest(chances, _threats(blame, fight.groups), fight.party)


def summed_up(day: Day, tally: Tally, seed: int, elapsed: float, *, partial: bool) -> Simulation:
    groups = {name: group for stage in day.stages for name, group in stage.groups.items()}

    def of(stage: Snapshot, counted: Tally) -> Simulation:
        fighters = dict(zip(stage.scene.names, stage.scene.sides, strict=True))
        found = _simulation(stage, counted, stage.sides, fighters, groups)
        basis = stage.basis.noting(_stalemate(stage, found))
        return replace(found, seed=seed, elapsed=elapsed, partial=partial, basis=basis)

    if not day.then:
        return of(day.stages[0], tally)
    stages = [of(*pair) for pair in zip(day.stages, tally.stages, strict=True)]
    party = [name for name, hurt in stages[-1].fighters.items() if hurt.side == day.side]
    basis = day.basis.adding(caveat for stage in stages for caveat in stage.basis.caveats)
    return replace(
        _simulation(day.first, tally, day.sides, dict.fromkeys(party, day.side), groups),
        title=", then ".join(stage.title for stage in stages),
        seed=seed,
        elapsed=elapsed,
        partial=partial,
        tactics=day.tactics,
        basis=basis,
        actions=_actions(tally, list(day.tactics)),
        side=day.side,
        between=day.between,
        stages=stages,
        wear=list(_wear(tally, day.side, party)),
    )


def _simulation(
    stage: Snapshot,
    tally: Tally,
    sides: list[str],
    fighters: Mapping[str, str],
    groups: Mapping[str, str],
) -> Simulation:
    endings: Counter[tuple[str | None, str]] = Counter()
    deciders: Counter[tuple[str, str]] = Counter()
    lengths: Counter[int] = Counter()
    # Sorting by first appearance breaks ties the same way, however the run was split into batches.
    for course in sorted(tally.courses, key=tally.first.__getitem__):
        count = tally.courses[course]
        endings[course.winner, course.how] += count
        lengths[course.length] += count
        if course.winner is not None and course.decider:
            deciders[course.winner, course.decider] += count
    wins, harm, fates = tally.wins, _by_name(tally.harm), _by_name(tally.fates)
    threats = _threats(tally.blame, groups)
    injuries: dict[str, InjuryCounts] = {}
    for name, side in fighters.items():
        taken = harm[name]
        if unhurt := tally.fights - sum(taken.values()):
            taken[0] = unhurt
        injuries[name] = InjuryCounts(
            side=side,
            harm=dict(sorted(taken.items())),
            mean_harm=sum(points * count for points, count in taken.items()) / max(tally.fights, 1),
            fates=fates[name],
            death=Estimate.of(fates[name].get(DEAD, 0), tally.fights),
            group=groups[name],
            threat=threats.get(name),
        )
    return Simulation(
        at_risk=_most_at_risk(injuries, named_party(fighters.values()), tally.fights),
        title=stage.title,
        fights=tally.fights,
        turns=tally.turns,
        wins={side: wins[side] for side in sides},
        undecided=wins[None],
        seed=0,
        compiled=tally.compiled,
        elapsed=0.0,
        partial=False,
        intervals={side: wilson(wins[side], tally.fights) for side in sides},
        basis=stage.basis,
        learned=stage.learned,
        tactics=stage.tactics,
        endings=[EndingCount(*ending, count) for ending, count in endings.most_common()],
        deciders=[Decider(*decider, count) for decider, count in deciders.most_common()],
        length_unit=stage.ruleset.round_name or "turn",
        lengths=dict(sorted(lengths.items())),
        fighters=injuries,
        actions=_actions(tally, list(fighters)),
        deaths={side: tally.deaths[side] for side in sides},
        typical=tally.typical(),
        worst={side: -tally.worst[side].minus_fight for side in sides if side in tally.worst},
    )


def _by_name(counts: Mapping[tuple[str, K], int]) -> defaultdict[str, dict[K, int]]:
    split: defaultdict[str, dict[K, int]] = defaultdict(dict)
    for name, key in sorted(counts):
        split[name][key] = counts[name, key]
    return split


def _threats(blame: Blamed, groups: Mapping[str, str]) -> dict[str, HarmSource]:
    """What did each fighter the most harm, counting the members of a group together."""
    points: defaultdict[str, dict[HarmSource, float]] = defaultdict(lambda: defaultdict(float))
    for (victim, attacker, means), harm in sorted(blame.items()):
        points[victim][HarmSource(groups[attacker], means)] += harm
    return {victim: max(harms, key=harms.__getitem__) for victim, harms in points.items()}


def _most_at_risk(
    fighters: Mapping[str, InjuryCounts], side: str | None, fights: int
) -> Risk | None:
    chances = {
        (name, fate): count / fights
        for name, hurt in fighters.items()
        for fate, count in hurt.fates.items()
        if side in (None, hurt.side)
    }
    return _gravest(chances, {name: hurt.threat for name, hurt in fighters.items()}, side)


def _gravest(
    chances: Mapping[tuple[str, str], float],
    threats: Mapping[str, HarmSource | None],
    side: str | None,
) -> Risk | None:
    """Of these fighters' fates, the likeliest death, or else the likeliest of any kind."""
    if not chances:
        return None
    name, fate = max(chances, key=lambda each: (each[1] == DEAD, chances[each]))
    return Risk(name, fate, chances[name, fate], threats.get(name), side is not None)


def _actions(tally: Tally, names: list[str]) -> dict[str, dict[str, int]]:
    actions = _by_name(tally.actions)
    return {name: dict(Counter(actions[name]).most_common()) for name in names}


def _wear(tally: Tally, side: str, party: list[str]) -> Iterator[Wear]:
    """The party's losses after each fight, counting also the days that had already ended."""
    over = Tally()
    for stage, ended in zip(tally.stages, tally.ends, strict=True):
        dead = {name: stage.fates[name, DEAD] + over.fates[name, DEAD] for name in party}
        yield Wear(
            through=stage.wins[side] / tally.fights,
            death=(stage.deaths[side] + over.deaths[side]) / tally.fights,
            dead={name: count / tally.fights for name, count in dead.items()},
        )
        over.add(ended)


def _stalemate(stage: Snapshot, found: Simulation) -> Iterator[str]:
    if found.undecided * 2 > found.fights:
        unhurt = all(
            max(hurt.harm) <= stage.scene.harm(at)
            for at, hurt in enumerate(found.fighters.values())
        )
        if unhurt:
            yield f"Nobody was ever hurt in {stage.title!r}: neither side can hurt the other."
