"""What a user's powers would do to one fighter, wherever the two of them stand.

Fighters are seen roughly, so most turns meet only subjects that have been worked out before.
"""

from math import inf
from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from tussle.close_combat.engine.mechanics.rolls import THREE_DICE, made
from tussle.close_combat.engine.powers.costs import price
from tussle.close_combat.engine.powers.resisting import RESISTED, reading_for
from tussle.close_combat.engine.state.powers.records import Power
from tussle.close_combat.engine.tactics.powers.spellbook import (
    PowerSize,
    Spellbook,
    points_within,
    suits,
)
from tussle.close_combat.engine.tactics.powers.worth import Appraiser
from tussle.close_combat.engine.tactics.weighing.chances import success
from tussle.core.dice import add_up
from tussle.core.plumbing.int_map import IntMap

_HARM_TO_A_FRIEND: Final = 4.0  # times as bad as the same help is good
_OWED_ANYWAY: Final = 0.35  # of the cost of healing, which he would pay after the fight
_ALL_AT_ONCE: Final = 2.0  # added to the price of one cure that leaves nothing for the next wound
_A_USUAL_FIGHT: Final = 6.0  # turns
_CASTINGS: Final = 3  # that a user expects his energy to pay for
_IN_PRACTICE: Final = 0.6  # of what a power promises, after range and disturbance
_DOES_NOT_DIVE: Final = 0.8
_contests: Final[IntMap[float]] = IntMap()


def gain_from(share: float, friendly: bool) -> float:
    """What the user's side gains, for each part of a side's strength that the subject is."""
    if not friendly:
        return min(share, 1.0)
    return -share if share < 0 else -min(share, 1.0) * _HARM_TO_A_FRIEND


@final
@mypyc_attr(acyclic=True)
class Offer:
    """One size of a power on one subject. `gain` is the most that it gains if it works.

    If it `is_steady`, it gains just that, however the fight stands. `gets_past` is the chance
    that he will not dive clear, or dodge a missile yet to be cast. Other defences are seen afresh.
    """

    def __init__(self, appraiser: Appraiser, size: PowerSize, divisor: int) -> None:
        power, shares = size.power, appraiser.shares(size, divisor)
        self.size: Final = size
        self.cost: Final[i64] = price(power, size.points, size.radius, appraiser.fighter.sheet.size)
        self.shares: Final = shares
        self.is_steady: Final = all(e.turns == inf and not e.is_defensive for e in shares)
        self.resists_at: Final = appraiser.resists_at(power)
        self.gain: Final = gain_from(add_up([each.amount for each in shares]), appraiser.friendly)
        hits = 1.0 if power.hit is None or power.spreads else success(power.hit)
        self.best_chance = hits * self.chance_to_work(size.roll)
        self.gets_past = _DOES_NOT_DIVE if power.spreads and power.can_be_dived_from else 1.0
        if power.is_held and power.hostile and power.attack.missile and not power.spreads:
            self.gets_past = 1 - appraiser.dodges
        self.promise = self.gain * self.best_chance * self.gets_past

    def chance_to_work(self, score: i64) -> float:
        """The chance that he makes any roll at this score, and that the subject fails to resist."""
        power, resists_at = self.size.power, self.resists_at
        if resists_at is None:
            return 1.0 if power.roll is None else success(score)
        return 1 - success(resists_at) if power.roll is None else _wins(power, score, resists_at)


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Budget:
    """The energy that he would spend, which is all as dear as `turns_for_all` turns."""

    def __init__(self, energy: i64, for_healing: i64, turns_for_all: i64) -> None:
        self.energy: Final = energy
        self.for_healing: Final = for_healing  # which may be more
        self.turns_for_all: Final = turns_for_all
        self.key: Final[i64] = energy << 32 | for_healing << 8 | turns_for_all

    def turns_for(self, offer: Offer) -> float:
        """The turns that it takes, with those that its cost is as dear as. It may be infinite."""
        size = offer.size
        energy = self.for_healing if size.only_restores else self.energy
        if offer.cost > energy:
            return inf
        spent = float(offer.cost) / float(max(1, energy))
        dearness = spent * (1 + _ALL_AT_ONCE * spent if size.only_restores else 1.0)
        dearness *= _OWED_ANYWAY if size.power.heals else 1.0
        return size.turns + float(self.turns_for_all) * dearness


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Bid:
    """An offer, with the turns that a budget prices it at. `promise` is its most gain a turn."""

    def __init__(self, offer: Offer, turns: float) -> None:
        power = offer.size.power
        self.offer: Final = offer
        self.turns: Final = turns
        self.is_a_free_attack: Final = power.hostile and not offer.cost and power.uses is None
        self.promise: Final = offer.promise / turns


@final
@mypyc_attr(acyclic=True)
class Subject:
    """One fighter in one state, and what each of the user's powers would gain on him."""

    def __init__(self, book: Spellbook, appraiser: Appraiser) -> None:
        self._appraiser: Final = appraiser
        self._offers: Final[IntMap[Offer]] = IntMap()
        self._shortlists: Final[IntMap[list[Bid]]] = IntMap()
        self._families: Final[list[list[Offer]]] = []
        for family in book.families:
            if suits(family[0][0].power, appraiser.friendly, appraiser.is_user):
                if offers := self._worth_making(family):
                    self._families.append(offers)

    def _worth_making(self, family: list[list[PowerSize]]) -> list[Offer]:
        """Once a size of a power gains nothing, the smaller ones are not tried."""
        offers: list[Offer] = []
        for sizes in family:
            for size in sizes:
                offer = Offer(self._appraiser, size, 1)
                if offer.gain <= 0:
                    break
                offers.append(offer)
        return offers

    def offer(self, size: PowerSize, divisor: i64 = 1) -> Offer:
        key = size.key(divisor)
        offer = self._offers.get(key)
        if offer is None:
            self._offers.put(key, offer := Offer(self._appraiser, size, divisor))
        return offer

    def shortlist(self, budget: Budget) -> list[Bid]:
        """The best of each family of powers that he can pay for, with the likeliest first."""
        found = self._shortlists.get(budget.key)
        if found is None:
            found = []
            for family in self._families:
                if (bid := _best_bid(family, budget)) is not None:
                    place = 0
                    while place < len(found) and found[place].promise >= bid.promise:
                        place += 1
                    found.insert(place, bid)
            self._shortlists.put(budget.key, found)
        return found


def _best_bid(offers: list[Offer], budget: Budget) -> Bid | None:
    """A modifier is laid only once, so its size is chosen for the whole fight."""
    best, most = offers[0], 0.0
    after = _A_USUAL_FIGHT if best.size.modifies else 0.0
    for offer in offers:
        if (promise := offer.promise / (budget.turns_for(offer) + after)) > most:
            best, most = offer, promise
    return Bid(best, budget.turns_for(best)) if most else None


def pace_of_powers(appraiser: Appraiser) -> float:
    """Roughly the share of a foe's defeat that the user's best power brings about in each turn."""
    sheet, best = appraiser.user.sheet, 0.0
    for number, power in enumerate(sheet.powers):
        if power.hostile and power.is_for_tactics:
            radius = max(power.radius, 1)
            points = points_within((sheet.fp + sheet.reserve) // _CASTINGS, power, radius)
            size = PowerSize(power, max(points, default=power.least_points), radius, number)
            offer = Offer(appraiser, size, 1)
            harm = add_up([each.over(_A_USUAL_FIGHT) for each in offer.shares])
            wait = _A_USUAL_FIGHT / power.uses if power.uses else float(power.recharge)
            chance = offer.best_chance * offer.gets_past
            best = max(best, min(harm, 1.0) * chance / (size.turns + wait))
    return best * _IN_PRACTICE


def _wins(power: Power, cast_at: i64, resists_at: i64) -> float:
    """The chance that a caster succeeds, and beats his subject in the contest."""
    key = (cast_at << 20) + resists_at
    chance = _contests.get(key)
    if chance is None:
        chance, throws = 0.0, list(enumerate(THREE_DICE.chances(), THREE_DICE.low))
        for total, p in throws:
            reading = reading_for(power, cast_at, total, resists_at)
            for theirs, q in throws if made(total, cast_at) else []:
                chance += 0.0 if reading.of(theirs, resists_at) == RESISTED else p * q
        _contests.put(key, chance)
    return chance
