"""The odds of one action: exact up to a limit of branches, and sampled past it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import count
from operator import attrgetter
from random import Random
from typing import NamedTuple

from tussle.core.branches import MANY_TARGETS_LIMIT, BranchTotals, Ends, start_branch, walk
from tussle.core.errors import TussleError
from tussle.core.game import GM, GameAction, GmAction, Scene, game_for
from tussle.core.plumbing.garbage import collector_paused
from tussle.core.referees.exact import ExactReferee
from tussle.core.ruleset import AnyRuleset, Data
from tussle.core.spelling import lookup


class Effort(NamedTuple):
    branches: int  # the most that are walked
    samples: int  # the tries that are sampled if there are more branches


IN_FULL = Effort(branches=200_000, samples=100_000)
FOR_A_LIST = Effort(branches=6_000, samples=12_000)
_SHORT_LIST = 3
LONG_LIST = 60  # actions; in a list this long, each gets the least effort
_FEW_BRANCHES = 32  # most actions have no more branches than this


@dataclass(slots=True)
class ActionOutcome:
    """One possible result of an action: its chance, and each fighter's state afterwards."""

    p: float
    fighters: dict[str, Data]


@dataclass(frozen=True)
class Odds:
    """The odds of an action."""

    actor: str
    action: str  # in standard words
    chosen: dict[str, str]  # the decisions that were fixed
    aim: str  # what the action is for, such as a hit
    chance: float  # of that aim
    harm: dict[str, float]  # each fighter's mean damage
    exact: bool
    samples: int  # the number of tries, or 0 when exact
    outcomes: list[ActionOutcome] = field(repr=False)  # the likeliest first
    notes: list[str]  # what was assumed


@collector_paused()
def odds(
    ruleset: AnyRuleset,
    scene: Scene,
    action: GameAction,
    choose: Mapping[str, str] | None = None,
    effort: Effort = IN_FULL,
) -> Odds:
    """The odds of an action. `choose` fixes decisions that tactics would otherwise make."""
    if (refusal := ruleset.refusal(scene, action)) is not None:
        raise refusal
    fixed = {
        lookup(key, ruleset.decisions, "decision"): answer for key, answer in (choose or {}).items()
    }
    add_up = partial(_add_up, ruleset, scene, action, fixed, keeps_ends=True)
    totals, exact = add_up(ref := ExactReferee(), effort.branches)
    if not exact and ref.most_targets > 1:
        effort = Effort(*(min(each, MANY_TARGETS_LIMIT) for each in effort))
        totals = _sample_by_target(ruleset, scene, action, fixed, effort.samples)
    elif not exact:
        totals, _ = add_up(ExactReferee(effort.samples), effort.samples)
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
        outcomes=sorted(totals.ends.listed(ActionOutcome), key=attrgetter("p"), reverse=True),
        notes=notes,
    )


def glance(
    ruleset: AnyRuleset, scene: Scene, action: GameAction, among: int
) -> tuple[BranchTotals, bool]:
    """A legal action's chance and harm, and whether they are exact.

    The actions of a list share its effort, so a long list takes little longer than a short one.
    """
    share = min(max(among, _SHORT_LIST), LONG_LIST)
    branches, samples = FOR_A_LIST.branches // share, FOR_A_LIST.samples // share
    add_up = partial(_add_up, ruleset, scene, action, {}, keeps_ends=False)
    totals, exact = add_up(ExactReferee(), _FEW_BRANCHES)
    if exact:
        return totals, True
    # Sample first: that may show that a full walk would pass its limit, and so be wasted.
    sample, _ = add_up(ExactReferee(samples), samples)
    if sample.branches <= branches:
        totals, exact = add_up(ExactReferee(), branches)
    return totals if exact else sample, exact


def states(ruleset: AnyRuleset, scene: Scene) -> dict[str, Data]:
    """Each fighter's state, as it is published."""
    return {name: ruleset.state(scene, fighter) for fighter, name in enumerate(scene.names)}


def _add_up(
    ruleset: AnyRuleset,
    scene: Scene,
    action: GameAction,
    fixed: dict[str, str],
    ref: ExactReferee,
    limit: int,
    *,
    keeps_ends: bool,
) -> tuple[BranchTotals, bool]:
    """Add up at most `limit` branches. Return the totals, and whether that was all of them."""
    totals = BranchTotals(scene, Ends(scene.names, ruleset.state) if keeps_ends else None)
    ref.fixed = fixed or None
    return totals, walk(game_for(action, ruleset.game), ref, scene, action, totals, limit)


def _sample_by_target(
    ruleset: AnyRuleset, scene: Scene, action: GameAction, fixed: dict[str, str], tries: int
) -> BranchTotals:
    """Sample an action on many targets, in time proportional to their number.

    This is a Latin hypercube: each target gets the same evenly spaced draws, shuffled afresh. So
    each target's own figures are nearly exact, and one target can still be knocked into another.
    """

    @cache
    def draws_of(target: int) -> list[float]:
        return [(place + 0.5) / tries for place in Random(target).sample(range(tries), tries)]

    ref, totals = ExactReferee(), BranchTotals(scene, Ends(scene.names, ruleset.state))
    ref.fixed, ref.offered, ref.looks_ahead = fixed or None, totals.offered, False
    for attempt in range(tries):
        ref.take_one_branch(draws_of(target)[attempt] for target in count())
        after = start_branch(ref, scene)
        totals.add(after, game_for(action, ruleset.game).perform(ref, after, action), 1 / tries)
    return totals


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
