"""Weighing an action by trying it: the rules are run on a sketch, and the results are read off.

Nothing here knows any verb, so a new one needs no code in tactics.
"""

from collections.abc import Iterator
from itertools import repeat
from typing import Final, final

from mypy_extensions import mypyc_attr

from tussle.close_combat.engine.state.action import Action
from tussle.close_combat.engine.state.conditions import ALL_OUT_ATTACKING, STUNNED, WAITING
from tussle.close_combat.engine.state.fighter import Fighter
from tussle.close_combat.engine.state.hexes import Arc, distance
from tussle.close_combat.engine.state.holds import is_choked, side_of
from tussle.close_combat.engine.state.melee import Melee
from tussle.close_combat.engine.tactics.weighing import facts
from tussle.close_combat.engine.tactics.weighing.figures import FOE, ME
from tussle.close_combat.engine.tactics.weighing.harm import Victim
from tussle.close_combat.engine.tactics.weighing.positions import Option, Position
from tussle.close_combat.engine.tactics.weighing.study import Study
from tussle.close_combat.engine.verbs import is_all_out
from tussle.core.referees.exact import ExactReferee

# The most branches that are tried. An action that has more is sampled, this many times.
_TRIES: Final = 24
_TRIES_IN_A_CROWD: Final = 8
# For each of those numbers, draws that are evenly spread from 0 to 1.
_DRAWS: Final[dict[int, list[Iterator[float]]]] = {
    tries: [repeat((number + 0.5) / tries) for number in range(tries)]
    for tries in (_TRIES, _TRIES_IN_A_CROWD)
}
_NEGLIGIBLE: Final = 0.03  # an outcome that is rarer than this is not followed
_OF_THE_FIELD: Final = facts.COVERED | facts.HELPED  # a trial does not change these
_FOR_THE_WHOLE_TURN: Final = (
    facts.ROOTED | facts.ENGAGED | facts.HELPLESS | facts.UNAWARE | facts.AWAITED | 7 * facts.SHOCK
)


def try_out(study: Study, action: Action, more_dealt: float) -> Option:
    """`more_dealt` is from any further strikes that he can make in the same turn."""
    trial = _Trial(study, action, more_dealt)
    tries = _TRIES_IN_A_CROWD if study.workshop.crowd else _TRIES
    # A roll for damage has many results, so such an action would seldom be walked to its end.
    group = action.verb.group
    has_too_many = group == "slams" or (group == "strikes" and study.workshop.crowd)
    option = None if has_too_many else trial.walk(tries)
    return _without_rare_outcomes(option or trial.sample(tries))


@final
@mypyc_attr(acyclic=True)
class _Trial:
    def __init__(self, study: Study, action: Action, more_dealt: float) -> None:
        self._study: Final = study
        self._action: Final = action
        self._more_dealt: Final = more_dealt
        self._himself: Final = Victim(study.ref, study.me, study.workshop.judgement, False)

    def walk(self, most: int) -> Option | None:
        """Try every branch, unless there are too many."""
        idle = self._study.workshop.walkers
        ref, option = idle.pop() if idle else ExactReferee(), Option(self._action)
        ref.restart()
        for _ in range(most):
            self._count(option, self._run(ref), ref.chance)
            if not ref.next_branch():
                idle.append(ref)
                return option
        idle.append(ref)
        return None

    def sample(self, tries: int) -> Option:
        """Try branches that are evenly spread over all the chances."""
        idle = self._study.workshop.samplers
        ref, option = idle.pop() if idle else ExactReferee(), Option(self._action)
        for draws in _DRAWS[tries]:
            ref.take_one_branch(draws)
            self._count(option, self._run(ref), 1 / tries)
        idle.append(ref)
        return option

    def _run(self, ref: ExactReferee) -> Melee:
        melee, action = self._study.melee.copy(), self._action
        me = melee.fighters[ME]
        ref.start_from(melee.modifiers)
        melee.goes_on = action.verb.free
        if is_all_out(melee, me, action):
            me.gain(ALL_OUT_ATTACKING)
        target = me if action.target < 0 else melee.fighters[action.target]
        action.verb.perform(ref, melee, me, target, action)
        melee.finish_sequel(ref)
        return melee

    def _count(self, option: Option, melee: Melee, chance: float) -> None:
        me, foe = melee.fighters[ME], melee.fighters[FOE]
        again = melee.goes_on and not me.has(STUNNED)
        choked = not again and self._action.verb.attack and is_choked(melee, foe)
        dealt = self._study.victim.share_of_change(foe, choked)
        if not again:
            dealt += (1 - dealt) * self._more_dealt
        chance *= 1 - self._himself.share_of_change(me, False)
        if not me.beaten and not foe.beaten:
            option.add(chance, dealt, self._position(melee, me, foe, again), again)
        else:
            option.dealt += chance * dealt

    def _position(self, melee: Melee, me: Fighter, foe: Fighter, again: bool) -> Position:
        now = self._study.position
        pairing = now.pairing.with_figures(now.me.after(me), now.foe.after(foe))
        gap = distance(me.at, foe.at)
        my_grip, foe_grip = facts.grip_of(melee, me, foe), facts.grip_of(melee, foe, me)
        theirs = facts.state_of(foe, me) | now.theirs & _OF_THE_FIELD
        mine = now.mine & _OF_THE_FIELD
        if not again:
            mine |= facts.state_of(me, foe)
            if 0 < gap <= pairing.near and side_of(melee, foe, me) is Arc.REAR:  # he has run past
                after = pairing.handed_over(gap, mine | facts.EXPOSED, theirs, 0, 0)
                return after.changed(after.pairing, after.mine, facts.BACK_TURNED)
            after = pairing.handed_over(gap, mine, theirs, my_grip, foe_grip)
            return after.awaited() if me.has(WAITING) else after
        mine |= facts.state_in_his_turn(melee, me, foe)
        moment = now.moment & _FOR_THE_WHOLE_TURN | facts.turn_so_far(melee)
        moment |= facts.openings_in(melee, me, foe) & facts.BACK_TURNED
        return pairing.position(gap, mine, theirs, my_grip, foe_grip, moment)


def _without_rare_outcomes(option: Option) -> Option:
    """The likeliest outcome takes over the weight of the rare ones."""
    if option.outcome is None or option.outcome.other is None:
        return option
    outcomes, likeliest = option.outcomes, option.outcome
    for each in outcomes:
        if each.weight > likeliest.weight:
            likeliest = each
    for each in outcomes:
        if each.weight < _NEGLIGIBLE and each is not likeliest:
            likeliest.weight += each.weight
    simpler = Option(option.action)
    simpler.dealt = option.dealt
    for each in outcomes:
        if each.weight >= _NEGLIGIBLE or each is likeliest:
            simpler.add(each.weight, 0.0, each.position, each.again)
    return simpler
