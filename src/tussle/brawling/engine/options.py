"""What the heroes may do about an attack: heroism, strategy, two weapons and joining in."""

from typing import Final

from tussle.brawling.engine import events, tactics
from tussle.brawling.engine.brawl import Brawl
from tussle.brawling.engine.fighters import Hero, Rulings
from tussle.brawling.engine.ratings import NO_DICE, TEST, subtract
from tussle.brawling.engine.wounds import suffer
from tussle.core.referee import Decision, Referee, whether_to
from tussle.core.scores import Roll

HEROISM: Final = whether_to("heroism", "take the attack instead, unarmored", "heroism")
STRATEGY: Final = whether_to("strategy", "test strategy to split the attack", "strategy")
TWO_WEAPONS: Final = whether_to("two_weapons", "use both weapons", "two-weapons")
JOIN: Final = whether_to("join", "join in and absorb damage", "joining-in")
ABSORB: Final = Decision("absorb", "How many points does {who} absorb?", "joining-in")

STRATEGY_TEST: Final = Roll("strategy test", "strategy", "strategy", NO_DICE)
# The most points that a helper may choose to absorb. Only a GM's modifier could do more damage.
MOST_ABSORBED: Final = 500
_POINTS: Final[tuple[str, ...]] = tuple([str(n + 1) for n in range(MOST_ABSORBED)])


def heroism(ref: Referee, brawl: Brawl, target: Hero) -> Hero:
    """Before the dice, another hero may take the target's place. Return whoever is attacked."""
    for hero in brawl.heroes:
        if hero is not target and hero.able():
            if brawl.asks(ref, HEROISM, hero, tactics.would_step_in(hero, target)):
                ref.report(events.LEAPS_IN, hero.name, target.name)
                return hero
    return target


def tests_strategy(ref: Referee, brawl: Brawl, hero: Hero) -> bool:
    """Each target of a monster may test strategy once, to split its attack."""
    if hero.tested:
        return False
    if not brawl.asks(ref, STRATEGY, hero, tactics.would_test_strategy(hero, brawl.monster())):
        return False
    hero.tested = True
    monster, score = brawl.monster(), hero.sheet.strategy.score(ref, STRATEGY_TEST, hero.name)
    subtract(score, monster.name, "maneuver", monster.maneuver.rating, "strategy")
    return ref.roll(score, TEST) == 1


def uses_two_weapons(ref: Referee, brawl: Brawl, hero: Hero) -> bool:
    return hero.sheet.off_hand is not None and brawl.asks(ref, TWO_WEAPONS, hero, True)


def join_in(ref: Referee, brawl: Brawl, target: Hero, damage: int, two_weapons: bool) -> int:
    """After the dice, other heroes may absorb damage. Return what is left for the target."""
    rulings = brawl.rulings
    cheap = damage // 2  # the points that helpers can still absorb at a cost of 1 each
    for hero in brawl.heroes:
        if damage == 0:
            break
        if hero is target or not hero.able():
            continue
        mortal = damage - tactics.reserves(target, two_weapons)
        affordable = _absorbed_for(rulings, hero.endurance, cheap)
        if not brawl.asks(ref, JOIN, hero, tactics.would_join(hero, mortal, affordable)):
            continue
        ref.report(events.ABSORBABLE, thing=damage, amount=cheap)
        options = _POINTS[:damage]
        advised = min(len(options), tactics.would_absorb(hero, mortal, affordable, cheap))
        points = int(ref.choose(ABSORB, hero.name, options, options[advised - 1]))
        cost = _cost_of(rulings, points, cheap)
        ref.report(events.ABSORBS, hero.name, amount=points)
        ref.report(events.ABSORBING_COSTS, hero.name, amount=cost)
        suffer(ref, rulings, hero, cost, True)
        damage -= points
        cheap = max(0, cheap - points)
    return damage


def _cost_of(rulings: Rulings, points: int, cheap: int) -> int:
    further = max(0, points - cheap)
    return points - further + (2 * further if rulings.joining_costs_double else (further + 1) // 2)


def _absorbed_for(rulings: Rulings, cost: int, cheap: int) -> int:
    """The most points that this much endurance pays for."""
    spare = max(0, cost - cheap)
    return cost - spare + (spare // 2 if rulings.joining_costs_double else 2 * spare)
