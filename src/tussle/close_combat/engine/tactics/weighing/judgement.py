"""The numbers of tactics that are judgements, and not rules.

`python -m benchmarks.tuning` tries changes to them by self-play.
"""

from dataclasses import dataclass, replace
from typing import Final

from tussle.close_combat.engine.state.body import count_hands
from tussle.close_combat.engine.state.fighter import Fighter


@dataclass(frozen=True)
class Judgement:
    # What each of these is worth, as a share of a foe's defeat.
    stun: float = 0.1
    lasting_stun: float = 0.4  # more, times the chance that he does not shake it off at once
    fall: float = 0.1
    needed_limb: float = 0.4
    # The chance that he gets to use what he has prepared.
    follow_through: float = 0.94  # a feint, or an Evaluate
    aim_under_fire: float = 0.85  # each turn of an aim, while he is being shot at
    # The turns that a fighter is taken to lose by each of these, where the search stops.
    being_down: float = 2.0
    being_held: float = 1.5
    # How much the foe's next blow counts again, for one who is in each plight.
    prudence: float = 0.2  # for anybody
    outnumbered: float = 1.0
    others_too: float = 0.5  # and again for an All-Out Attack, though it fells this foe
    wounded: float = 0.5
    holds_in_a_crowd: float = 0.4  # what is left of a new hold's worth, with another foe near
    lying_in_a_crowd: float = 10.0  # times the gain from lying down, which serves against every foe
    friends_hang_back: float = 0.5  # what is left of their help, while he is out of reach
    # The turns that he looks ahead, counting his own and the foe's. At 1, he judges as in a crowd.
    depth: int = 7
    long_depth: int = 11  # once he has learned to play a long game


USUAL: Final = Judgement()


def judgement_for(fighters: list[Fighter]) -> Judgement:
    """Each weapon and spare hand multiplies what there is to learn, so it shortens the search."""
    most: dict[int, int] = {}
    for each in fighters:
        things = (len(each.wielded) + len(each.stowed)) * max(count_hands(each.sheet.hands) // 2, 1)
        if each.stowed and not each.shield:  # he may hold two, and one is unready after each swing
            things += any(weapon.type.ready for weapon in each.wielded)
        most[each.team] = max(most.get(each.team, 0), things)
    things = sum(sorted(most.values())[-2:])
    if things <= 4:
        return USUAL
    depth = 5 if things == 5 else 3 if things <= 11 else 1
    return replace(USUAL, depth=depth, long_depth=depth)
