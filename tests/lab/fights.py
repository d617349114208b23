"""Small fights for the lab's tests."""

from dataclasses import replace

import icepool

from tussle.files.scenarios import check_scenario
from tussle.table.fight import Fight
from tussle.table.table import Table


def fight_of(scenario):
    return Fight(Table(check_scenario(scenario), seed=1))


def rats(count=2, attack="d6", **hero):
    """One unarmed hero, whose die no limit touches, against monsters with no defense."""
    abilities = {"fistfight": "d2", "combat": 9, "health": "d4"}
    ann = {"name": "Ann", "agility": 2, "endurance": 2, "abilities": abilities} | hero
    rat = {"name": "Rat", "attack": attack, "count": count}
    return fight_of({"ruleset": "brawling", "hero": [ann], "monster": [rat]})


def chance_against_rats(count=2, points=4):
    """That Ann lives, from the rule text: damage drains her points, and the rest is mortal.

    It holds up to six wounds, which roll a die of twice as many sides.
    """

    def bite(state, damage):
        alive, left, wounds = state
        if not alive or damage <= left:
            return alive, left - min(max(damage, 0), left), wounds
        wounds += damage - left
        challenge = icepool.d4 - icepool.d(2 * wounds)
        return challenge.map(lambda lead: (lead >= 0, 0, wounds - (lead > 0)))

    state = icepool.Die([(True, points, 0)])
    for _ in range(count):
        state = icepool.map(bite, state, icepool.d6 - icepool.d2, star=False)
    return float(state.marginals[0].probability(True))


def untimed(result):
    timeless = replace(result, elapsed=0.0)
    stages = getattr(result, "stages", None)
    return replace(timeless, stages=[*map(untimed, stages)]) if stages else timeless
