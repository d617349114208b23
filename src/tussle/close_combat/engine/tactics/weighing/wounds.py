"""What a hit is likely to do, found by trying the rules of injury on an unhurt copy of the foe."""

from typing import Final, final

from mypy_extensions import mypyc_attr

from tussle.close_combat.engine.mechanics.blows import inflict
from tussle.close_combat.engine.mechanics.wounding.damage import can_touch
from tussle.close_combat.engine.state.body import LOCATIONS, Location
from tussle.close_combat.engine.state.conditions import DR_CHANGED, STUNNED, WARDED
from tussle.close_combat.engine.state.fighter import Fighter
from tussle.close_combat.engine.state.gear import Attack
from tussle.close_combat.engine.state.lasting import Lasting
from tussle.close_combat.engine.state.powers.records import BLOWS
from tussle.close_combat.engine.tactics.weighing.figures import FOE, ME, Figure
from tussle.close_combat.engine.tactics.weighing.sketches import Sketcher
from tussle.core.dice import add_up
from tussle.core.referees.exact import ExactReferee
from tussle.core.scores import Score

_MOST_TRIED: Final = 8  # totals of a damage roll; more than that are taken in groups


@final
@mypyc_attr(acyclic=True)
class Wound:
    """The injury to expect, and the chance of each thing that may come with it."""

    def __init__(self) -> None:
        self.injury = 0.0
        self.hurts = 0.0
        self.ends = 0.0  # it puts him out of the fight
        self.stuns = 0.0
        self.fells = 0.0
        self.cripples = 0.0
        self.ablates = 0.0  # points of DR worn away

    def count(self, victim: Fighter, injury: int, ablated: int, chance: float) -> None:
        """Take in one way that the hit can turn out."""
        self.injury += chance * injury
        self.ablates += chance * ablated
        self.hurts += chance if injury else 0.0
        if victim.beaten:
            self.ends += chance
        else:
            self.stuns += chance if victim.has(STUNNED) else 0.0
            self.fells += 0.0 if victim.posture.upright else chance
            self.cripples += chance if victim.crippled else 0.0

    def add(self, other: "Wound", chance: float) -> None:
        self.injury += chance * other.injury
        self.hurts += chance * other.hurts
        self.ends += chance * other.ends
        self.stuns += chance * other.stuns
        self.fells += chance * other.fells
        self.cripples += chance * other.cripples
        self.ablates += chance * other.ablates


@final
class _Target:
    """A foe whom one kind of attack lands on, with the wound from each amount at each part."""

    def __init__(
        self,
        sketcher: Sketcher,
        referees: list[ExactReferee],
        me: Figure,
        foe: Figure,
        attack: Attack,
    ) -> None:
        self._sketcher: Final = sketcher
        self._referees: Final = referees
        self._me: Final = me
        self._foe: Final = foe
        self._attack: Final = attack
        self._wounds: Final[dict[int, Wound]] = {}

    def wound(self, damage: int, location: Location) -> Wound:
        key = damage * len(LOCATIONS) + location.index
        wound = self._wounds.get(key)
        if wound is None:
            wound = self._wounds[key] = self._try(damage, location)
        return wound

    def _try(self, damage: int, location: Location) -> Wound:
        """Land the damage in every way that the dice can fall, with any follow-up that it has."""
        found, ref = Wound(), self._referees.pop() if self._referees else ExactReferee()
        armour = self._foe.model
        while ref.next_branch():
            dealer, victim = Fighter(self._me.build.seats[ME]), Fighter(self._foe.build.seats[FOE])
            victim.hp = victim.sheet.full_hp
            victim.stripped, victim.ablated = armour.stripped, armour.ablated
            for each in _protections(armour):
                victim.take_on(each)
            melee = self._sketcher.pair([dealer, victim], 1)
            injury = inflict(ref, melee, dealer, victim, self._attack, damage, location)
            worn = sum(victim.ablated) - sum(armour.ablated) if victim.ablated else 0
            found.count(victim, injury, worn, ref.chance)
        self._referees.append(ref)
        return found


@final
class SureHit:
    """One roll for damage against one foe, wherever it may land."""

    def __init__(self, target: _Target, amounts: list[tuple[int, float]]) -> None:
        self._target: Final = target
        self._amounts: Final = amounts  # of damage, each with its chance
        self._wounds: Final[list[Wound | None]] = [None] * len(LOCATIONS)

    def at(self, location: Location) -> Wound:
        wound = self._wounds[location.index]
        if wound is None:
            wound = Wound()
            for damage, chance in self._amounts:
                wound.add(self._target.wound(damage, location), chance)
            self._wounds[location.index] = wound
        return wound


@final
class Wounds:
    """The wounds that attacks make, remembered as they are found."""

    def __init__(self, sketcher: Sketcher) -> None:
        self._sketcher: Final = sketcher
        self._targets: Final[dict[object, _Target]] = {}
        self._hits: Final[dict[object, SureHit]] = {}
        self._referees: Final[list[ExactReferee]] = []  # each remembers the rolls that it has met

    def hit(self, me: Figure, foe: Figure, attack: Attack, damage: Score, part: int) -> SureHit:
        """From a roll for damage, of which one in `part` counts."""
        target = self._target(me, foe, attack)
        if attack.missile is None and foe.model.ward_against(BLOWS) is not None:
            return SureHit(target, [])
        key: object = (target, damage.dice, damage.value, attack.most, part)
        hit = self._hits.get(key)
        if hit is None:
            hit = self._hits[key] = SureHit(target, _amounts(damage, attack.most, part))
        return hit

    def _target(self, me: Figure, foe: Figure, attack: Attack) -> _Target:
        more = attack.follow_up or attack.follow_up_power or me.sheet.auras or foe.sheet.auras
        kind, armour = (attack, me.build) if more else attack.impact, foe.model
        key: object = (
            foe.build,
            armour.stripped,
            armour.ablated,
            _protections(armour),
            can_touch(me.model, armour),
            kind,
        )
        target = self._targets.get(key)
        if target is None:
            target = self._targets[key] = _Target(self._sketcher, self._referees, me, foe, attack)
        return target


def _protections(fighter: Fighter) -> tuple[Lasting, ...]:
    return tuple([e for e in fighter.lasting if e.condition is DR_CHANGED or e.condition is WARDED])


def _amounts(damage: Score, most: int, part: int) -> list[tuple[int, float]]:
    """What the roll may come to, with the chance of each amount."""
    amounts, chances = list[tuple[int, float]](), damage.dice.chances()
    group = -(-len(chances) // _MOST_TRIED)
    for first in range(0, len(chances), group):
        total = max(0, damage.dice.low + min(first + group // 2, len(chances) - 1) + damage.value)
        amounts.append((min(total, most or total) // part, add_up(chances[first : first + group])))
    return amounts
