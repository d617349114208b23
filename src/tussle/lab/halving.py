"""Ranking options by successive halving: each heat spends an equal share on half as many."""

from collections.abc import Iterable, Iterator, Sequence
from math import ceil, log2
from operator import methodcaller
from time import perf_counter

from tussle.core.game import Action, Scene
from tussle.core.ruleset import AnyRuleset
from tussle.core.seeded import SeededReferee
from tussle.lab.engine.rollouts import Alternative, Rollouts
from tussle.lab.intervals import paired
from tussle.lab.progress import Monitor, checkpoint

STRIDE = 32  # rollouts between two reports of progress
FINALISTS = 3
FIRST_HEAT = 30  # rollouts for each alternative, below which a cut is mostly luck
FAIR_TRIAL = 100  # rollouts of the budget for each variant that is let in


def action_alternatives(ruleset: AnyRuleset, scene: Scene, *usual: Action) -> list[Alternative]:
    """What the actor could do, with its variants. What he usually would comes first."""
    known: dict[str, Alternative] = {}

    def fresh(actions: Iterable[Action]) -> Iterator[Alternative]:
        for action in actions:
            if ruleset.game.refusal(scene, action) is None:
                listing = ruleset.listing(scene, action)
                if listing.text not in known and listing.chooser is None:
                    known[listing.text] = Alternative(listing.text, action, [])
                    yield known[listing.text]

    candidates = ruleset.candidates(scene)
    alternatives = list(fresh([*usual, *candidates]))
    for candidate in candidates:
        variants = list(fresh(ruleset.variants(scene, candidate)))
        if plain := known.get(ruleset.listing(scene, candidate).text):
            plain.variants += variants
        elif variants:
            variants[0].variants = variants[1:]
            alternatives.append(variants[0])
    return alternatives


def worth_ranking(ruleset: AnyRuleset, scene: Scene, usual: Action) -> list[Alternative]:
    """The alternatives, less the free actions: those only put off the choice, so they all tie."""
    first, *others = action_alternatives(ruleset, scene, usual)
    return [first, *(each for each in others if not _is_free(ruleset, scene, each.action))]


def _is_free(ruleset: AnyRuleset, scene: Scene, action: Action | None) -> bool:
    """Whether it cannot fail, and leaves him still to take his turn."""
    if ruleset.listing(scene, action).aim:
        return False
    ref, after = SeededReferee(0), scene.copy()
    ref.modifiers = scene.modifiers
    ruleset.game.perform(ref, after, action)
    return after.ready and (after.actor, after.turns) == (scene.actor, scene.turns)


def with_variants(alternatives: Iterable[Alternative]) -> list[Alternative]:
    return [form for each in alternatives for form in (each, *each.variants)]


def affordable(rollouts: Rollouts, alternatives: Sequence[Alternative], seconds: float) -> int:
    """How many rollouts fit in so many seconds, going by a short trial on spare alternatives."""
    spares = [Alternative(each.text, each.action, each.answers) for each in alternatives]
    began, done = perf_counter(), 0
    while (spent := perf_counter() - began) < min(seconds / 12, 0.25) or not done:
        rollouts.extend(spares[done % len(spares)], 1)
        done += 1
    return max(int(done * (seconds - spent) / spent), 1)


def rank(
    rollouts: Rollouts, alternatives: Sequence[Alternative], budget: int, monitor: Monitor
) -> list[Alternative]:
    """Those that were tried, best first, after about `budget` rollouts.

    The first alternative is the one to beat: it runs in every heat, and wins a dead one. Variants
    are many, so only those of the leaders run, as far as the budget can give them a fair trial.
    """
    running = _Halving(rollouts, alternatives, budget, monitor)
    room = budget // 3 // FAIR_TRIAL
    can_spare = budget // 3 >= len(alternatives) * FIRST_HEAT
    if can_spare and any(0 < len(each.variants) <= room for each in alternatives):
        running.halve(alternatives, budget // 3)
        ranked = running.ranking()
        field = [
            alternatives[0],
            *(each for each in ranked[:FINALISTS] if each is not alternatives[0]),
        ]
        for each in ranked:
            if len(each.variants) <= room:
                room -= len(each.variants)
                field += each.variants
                running.entered += each.variants
        alternatives = field
    running.halve(alternatives, budget)
    return running.ranking()


class _Halving:
    def __init__(
        self, rollouts: Rollouts, alternatives: Sequence[Alternative], budget: int, monitor: Monitor
    ) -> None:
        self.entered = list(alternatives)
        self._rollouts = rollouts
        self._budget = budget
        self._monitor = monitor
        self._spent = 0

    def ranking(self) -> list[Alternative]:
        return sorted(self.entered, key=lambda each: (-each.rate(), -each.rollouts))

    def halve(self, field: Sequence[Alternative], until: int) -> None:
        """Run heats until so much is spent. A small budget has fewer heats, and deeper cuts."""
        usual = field[0]
        halvings = max(ceil(log2(len(field) / FINALISTS)), 0)
        cuts = min(halvings, max((until - self._spent) // (len(field) * FIRST_HEAT), 1))
        target = 0
        for left in range(cuts, -1, -1):
            target += max((until - self._spent) // (left + 1) // len(field), 1)
            for alternative in field:
                self._run_up(alternative, target)
            if left:
                keep = round(len(field) * (FINALISTS / len(field)) ** (1 / left))
                best = sorted(field, key=methodcaller("wins_in", target), reverse=True)[:keep]
                field = list(dict.fromkeys([usual, *best]))
        # One that dropped out early may lead on the strength of a few lucky rollouts.
        while (leader := self.ranking()[0]).rollouts < target and not self._monitor.cancelled:
            self._run_up(leader, min(leader.rollouts * 3 // 2 + 1, target))

    def _run_up(self, alternative: Alternative, target: int) -> None:
        while alternative.rollouts < target and not (
            self._monitor.cancelled and alternative.rollouts
        ):
            checkpoint()
            more = min(STRIDE, target - alternative.rollouts)
            self._rollouts.extend(alternative, more)
            self._spent += more
            self._monitor.report(min(self._spent, self._budget), self._budget)


def is_tied(alternative: Alternative, best: Alternative) -> bool:
    """Whether the rollouts that they share fail to show that the best is better."""
    pairs = min(alternative.rollouts, best.rollouts)
    shared = (1 << pairs) - 1
    gained = (best.won & ~alternative.won & shared).bit_count()
    lost = (alternative.won & ~best.won & shared).bit_count()
    return paired(gained, lost, pairs)[0] <= 0
