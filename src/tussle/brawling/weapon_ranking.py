"""Ranks every weapon that a hero could take, by exact odds against the scenario's monsters."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import fsum

from tussle.brawling.engine.brawl import Brawl
from tussle.brawling.engine.exchange import exchange
from tussle.brawling.engine.fighters import Hero, HeroSheet
from tussle.brawling.engine.ratings import Ability
from tussle.brawling.engine.wounds import suffer
from tussle.brawling.limits import SHIELD, TABLE_11, UNARMED, HeroBuild, HeroWeapon
from tussle.brawling.schema import MAX_RATING
from tussle.brawling.views import price
from tussle.core.errors import TussleError
from tussle.core.referees.exact import ExactReferee

OVERREACH = 3  # weapons up to this far above the hero's physique are tried

Points = tuple[int, int, int]  # a living hero's agility, endurance and mortal wounds
Spread = dict[Points, float]  # the chance of each; any chance left over is that of death


@dataclass(frozen=True)
class MonsterAttack:
    """One monster's attack on the hero as he stands now."""

    monster: str
    damage: float
    death: float


@dataclass(frozen=True)
class Choice:
    """One way to arm a hero, with his limits and his armor when he is armed so."""

    kind: str
    physique: int | None
    grip: str
    off_hand: str | None
    shield: int
    attack_limit: int
    defense_limit: int
    defense: int
    cost_rating: int | None  # of the main weapon
    price: float | None  # in silver
    damage: float  # the mean damage of one attack by each monster, added up
    death: float  # his risk in facing every living monster in turn, alone and with no strategy test
    against: list[MonsterAttack]
    current: bool  # he is armed so now


def rank(brawl: Brawl, fighter: int) -> list[Choice]:
    """The safest first; between equals, the one that takes less damage, then the cheaper."""
    name = brawl.names[fighter]
    if not brawl.is_hero(fighter):
        raise TussleError(f"{name} is a monster, and only heroes choose weapons. Name a hero.")
    if not brawl.lives(fighter):
        raise TussleError(f"{name} is dead. Name a living hero.")
    if brawl.ending:
        raise TussleError("There is no living monster to try the weapons on. Add a [[monster]].")
    trial = _WeaponTrial(brawl, brawl.heroes[fighter])
    return sorted(
        map(trial.of, _builds(brawl.heroes[fighter].sheet.build)),
        key=lambda each: (round(each.death, 12), round(each.damage, 12), each.cost_rating or 0),
    )


def _builds(own: HeroBuild) -> Iterator[HeroBuild]:
    """Each weapon in each grip. The hero keeps his shield while he has a hand for it."""
    heaviest = min(own.physique + OVERREACH, MAX_RATING)
    weapons = [HeroWeapon(kind, need) for kind in TABLE_11 for need in range(1, heaviest + 1)]
    for weapon in dict.fromkeys([HeroWeapon(UNARMED), *weapons, own.weapon]):
        plain = replace(own, weapon=weapon, two_handed=False, off_hand=None)
        yield plain
        yield replace(plain, two_handed=True, shield=0)
        if own.off_hand:
            yield replace(plain, off_hand=own.off_hand)
        else:
            yield replace(plain, off_hand=weapon, shield=0)
            if own.shield:
                yield replace(plain, off_hand=HeroWeapon(SHIELD))


class _WeaponTrial:
    """Runs the rules on a stand-in for the hero, and remembers what it has worked out."""

    def __init__(self, brawl: Brawl, hero: Hero) -> None:
        self._brawl = brawl.copy()
        self._own = hero.sheet
        self._start: Spread = {_points(hero): 1.0}
        self._hero = hero.copy()
        self._ref = ExactReferee()
        self._ref.modifiers = brawl.modifiers
        waiting = [each for each in range(len(brawl.heroes), len(brawl.names)) if brawl.lives(each)]
        self._queue = sorted(waiting, key=lambda monster: monster != brawl.actor)
        self._damages: dict[tuple[int, Ability, int], dict[int, float]] = {}
        self._injuries: dict[tuple[Points, int, bool], Spread] = {}

    def of(self, build: HeroBuild) -> Choice:
        brawl, hero, weapon = self._brawl, self._hero, build.weapon
        hero.sheet = HeroSheet(build, self._own.tactics, brawl.rulings)
        self._damages.clear()
        against, through_all = [], self._start
        for monster in self._queue:
            brawl.give_turn(monster)
            after, damage = self._attacked(self._start)
            against.append(MonsterAttack(brawl.names[monster], damage, _death(after)))
            if brawl.monster().after_lull and monster != self._queue[0]:
                through_all = self._rested(through_all)
            through_all, _ = self._attacked(through_all)
        defense = self._at(next(iter(self._start))).defense(build.off_hand is not None)
        return Choice(
            kind=weapon.kind,
            physique=None if weapon.kind == UNARMED else weapon.physique,
            grip="two weapons" if build.off_hand else build.grip,
            off_hand=build.off_hand.kind if build.off_hand else None,
            shield=build.shield,
            attack_limit=hero.sheet.limit,
            defense_limit=defense.limit.value,
            defense=defense.value,
            cost_rating=weapon.cost_rating,
            price=price(brawl.rulings, weapon),
            damage=fsum(threat.damage for threat in against),
            death=_death(through_all),
            against=against,
            current=build == self._own.build,
        )

    def _attacked(self, spread: Spread) -> tuple[Spread, float]:
        """The hero's points after the acting monster's attack, and its mean damage."""
        monster, mean = self._brawl.monster(), 0.0
        for attack in monster.split_attacks if monster.likes_to_split else [monster.attack]:
            after: Spread = defaultdict(float)
            for points, chance in spread.items():
                for damage, its_chance in self._damage(attack, points).items():
                    mean += chance * its_chance * damage
                    for left, their_chance in self._injury(points, damage).items():
                        after[left] += chance * its_chance * their_chance
            spread = after
        return spread, mean

    def _damage(self, attack: Ability, points: Points) -> dict[int, float]:
        ref, hero = self._ref, self._at(points)
        two_weapons = hero.sheet.off_hand is not None
        key = (self._brawl.actor, attack, hero.defense(two_weapons).value)
        if key not in self._damages:
            chances = self._damages[key] = defaultdict(float)
            while ref.next_branch():
                damage = exchange(ref, self._brawl, attack, hero, two_weapons, False)
                chances[damage] += ref.chance
        return self._damages[key]

    def _injury(self, points: Points, damage: int) -> Spread:
        ref, two_weapons = self._ref, self._hero.sheet.off_hand is not None
        key = (points, damage, two_weapons)
        if key not in self._injuries:
            spread = self._injuries[key] = defaultdict(float)
            while ref.next_branch():
                hero = self._at(points)
                suffer(ref, self._brawl.rulings, hero, damage, two_weapons)
                if hero.alive:
                    spread[_points(hero)] += ref.chance
        return self._injuries[key]

    def _rested(self, spread: Spread) -> Spread:
        rested: Spread = defaultdict(float)
        for points, chance in spread.items():
            (hero := self._at(points)).refill_agility()
            rested[_points(hero)] += chance
        return rested

    def _at(self, points: Points) -> Hero:
        hero = self._hero
        hero.agility, hero.endurance, hero.mortal_wounds = points
        hero.alive = True
        return hero


def _points(hero: Hero) -> Points:
    return hero.agility, hero.endurance, hero.mortal_wounds


def _death(spread: Spread) -> float:
    """Rounded, so that a hero who is quite safe is not left with a risk of 1e-16."""
    return max(0.0, round(1 - fsum(spread.values()), 14))
