"""The odds of one action: exact up to a limit of branches, and sampled past it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial
from operator import attrgetter
from typing import NamedTuple

from tussle.core.branches import BranchTotals, Ends, walk
from tussle.core.errors import IllegalActionError, TussleError
from tussle.core.exact import ExactReferee
from tussle.core.game import GM, Action, GmAction, Scene, game_for
from tussle.core.ruleset import AnyRuleset, Data
from tussle.core.spelling import lookup


class Effort(NamedTuple):
    branches: int  # the most that are walked
    samples: int  # the tries that stand in for more


IN_FULL = Effort(branches=200_000, samples=100_000)
FOR_A_LIST = Effort(branches=6_000, samples=12_000)
_SHORT_LIST = 3
LONG_LIST = 60  # actions, among which each gets the least effort
_FEW_BRANCHES = 32  # as most actions have


@dataclass(slots=True)
class Outcome:
    """One way for the fighters to stand when the action has been resolved."""

    p: float
    fighters: dict[str, Data]


@dataclass(frozen=True)
class Odds:
    """`chance` is that the action does its `aim`; `harm` is each fighter's mean damage."""

    actor: str
    action: str
    chosen: dict[str, str]
    aim: str
    chance: float
    harm: dict[str, float]
    exact: bool
    samples: int  # 0 when exact
    outcomes: list[Outcome] = field(repr=False)  # the likeliest first
    notes: list[str]


def odds(
    ruleset: AnyRuleset,
    scene: Scene,
    action: Action,
    choose: Mapping[str, str] | None = None,
    effort: Effort = IN_FULL,
) -> Odds:
    """`choose` fixes decisions that tactics would make, wherever the choice is open."""
    if (refusal := game_for(action, ruleset.game).refusal(scene, action)) is not None:
        raise IllegalActionError(refusal)
    fixed = {
        lookup(key, ruleset.decisions, "decision"): answer for key, answer in (choose or {}).items()
    }
    add_up = partial(_add_up, ruleset, scene, action, fixed, keeps_ends=True)
    totals, exact = add_up(effort.branches)
    if not exact:
        totals, _ = add_up(effort.samples, sampled=True)
    if (respelled := _as_offered(fixed, totals.offered)) != fixed:
        return odds(ruleset, scene, action, respelled, effort)
    notes = [
        f"The decision {key!r} never comes up here." for key in fixed if key not in totals.offered
    ]
    if not exact:
        notes.append(
            f"The action has more than {effort.branches:,} branches, so these odds are sampled,"
            f" from {effort.samples:,} tries."
        )
    assert totals.ends is not None
    listing = action if isinstance(action, GmAction) else ruleset.listing(scene, action)
    return Odds(
        actor=GM if listing is action else scene.names[scene.actor],
        action=listing.text,
        chosen=fixed,
        aim=listing.aim,
        chance=min(totals.success, 1.0),
        harm=dict(zip(scene.names, totals.harm, strict=True)),
        exact=exact,
        samples=0 if exact else effort.samples,
        outcomes=sorted(totals.ends.listed(Outcome), key=attrgetter("p"), reverse=True),
        notes=notes,
    )


def glance(
    ruleset: AnyRuleset, scene: Scene, action: Action, among: int
) -> tuple[BranchTotals, bool]:
    """A legal action's chance and harm, and whether they are exact.

    The actions of a list share its effort, so a long list takes little longer than a short one.
    """
    share = min(max(among, _SHORT_LIST), LONG_LIST)
    branches, samples = FOR_A_LIST.branches // share, FOR_A_LIST.samples // share
    add_up = partial(_add_up, ruleset, scene, action, {}, keeps_ends=False)
    totals, exact = add_up(_FEW_BRANCHES)
    if exact:
        return totals, True
    # A walk that is given up is wasted, and the sample may show that this one would be.
    sample, _ = add_up(samples, sampled=True)
    if sample.branches <= branches:
        totals, exact = add_up(branches)
    return totals if exact else sample, exact


def states(ruleset: AnyRuleset, scene: Scene) -> dict[str, Data]:
    """Each fighter's state, as it is published."""
    return {name: ruleset.state(scene, fighter) for fighter, name in enumerate(scene.names)}


def _add_up(
    ruleset: AnyRuleset,
    scene: Scene,
    action: Action,
    fixed: dict[str, str],
    limit: int,
    *,
    keeps_ends: bool,
    sampled: bool = False,
) -> tuple[BranchTotals, bool]:
    """So many branches or tries, added up; and whether that was all of them."""
    ends = Ends(scene.names, ruleset.state) if keeps_ends else None
    ref, totals = ExactReferee(limit if sampled else 0), BranchTotals(scene, ends)
    ref.fixed = fixed or None
    return totals, walk(game_for(action, ruleset.game), ref, scene, action, totals, limit)


def _as_offered(fixed: dict[str, str], offered: dict[str, set[str]]) -> dict[str, str]:
    respelled = dict(fixed)
    for key, options in offered.items():
        try:
            respelled[key] = lookup(fixed[key], options, "option")
        except TussleError:
            raise TussleError(
                f"{key}={fixed[key][:40]} is never open here."
                f" Choose from: {', '.join(sorted(options))}."
            ) from None
    return respelled
