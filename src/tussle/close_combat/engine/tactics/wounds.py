"""What a hit is likely to do, found by trying the rules of injury on an unhurt copy of the foe."""

from typing import Final, final

from tussle.close_combat.engine.mechanics.damage import dr_against, past_dr
from tussle.close_combat.engine.mechanics.injury import wound
from tussle.close_combat.engine.state.body import TORSO, Location
from tussle.close_combat.engine.state.fighter import Fighter
from tussle.close_combat.engine.state.gear import Attack, Harm
from tussle.close_combat.engine.tactics.figures import Build
from tussle.close_combat.engine.tactics.sketches import FOE, ME, Sketcher
from tussle.core.dice import Dice
from tussle.core.exact import ExactReferee

_MOST_TRIED: Final = 8  # totals of a damage roll; more than that are taken in groups


@final
class Wound:
    """The injury to expect, and the chance of each thing that may come with it."""

    def __init__(self) -> None:
        self.injury = 0.0
        self.hurts = 0.0
        self.ends = 0.0  # it puts him out of the fight
        self.stuns = 0.0
        self.fells = 0.0
        self.cripples = 0.0

    def add(self, other: "Wound", chance: float) -> None:
        self.injury += chance * other.injury
        self.hurts += chance * other.hurts
        self.ends += chance * other.ends
        self.stuns += chance * other.stuns
        self.fells += chance * other.fells
        self.cripples += chance * other.cripples


@final
class Wounds:
    """Those of one build of fighter."""

    def __init__(self, sketcher: Sketcher, build: Build) -> None:
        self._sketcher: Final = sketcher
        self._build: Final = build
        self._past_dr: Final[dict[tuple[int, Harm, Location], Wound]] = {}
        self._rolled: Final[dict[tuple[Attack, Dice, int, int, int, Location], Wound]] = {}

    def of_hit(
        self, foe: Fighter, attack: Attack, dice: Dice, add: int, share: int, location: Location
    ) -> Wound:
        """From a damage roll, of which one part in `share` counts."""
        dr = dr_against(foe, attack.harm, location, attack.divisor)
        key = (attack, dice, add, share, dr, location)
        found = self._rolled.get(key)
        if found is None:
            found = self._rolled[key] = self._roll(attack, dice, add, share, dr, location)
        return found

    def _roll(
        self, attack: Attack, dice: Dice, add: int, share: int, dr: int, location: Location
    ) -> Wound:
        found = Wound()
        chances = dice.chances()
        group = -(-len(chances) // _MOST_TRIED)
        for first in range(0, len(chances), group):
            damage = max(0, dice.low + min(first + group // 2, len(chances) - 1) + add)
            damage = min(damage, attack.most or damage) // share
            chance = 0.0
            for each in chances[first : first + group]:
                chance += each
            found.add(
                self.of_damage(past_dr(damage, attack.harm, dr), attack.harm, location), chance
            )
        extra = attack.follow_up
        if extra is not None:
            base = extra.fixed or self._build.sheet.thrust
            follows = self._roll(extra, base.dice, base.add, 1, 0, TORSO)
            follows.hurts = 0.0
            found.add(follows, found.hurts)
        return found

    def of_damage(self, damage: int, harm: Harm, location: Location) -> Wound:
        """From so much that is past DR."""
        key = (damage, harm, location)
        found = self._past_dr.get(key)
        if found is None:
            found = self._past_dr[key] = (
                self._try(damage, harm, location) if damage > 0 else Wound()
            )
        return found

    def _try(self, damage: int, harm: Harm, location: Location) -> Wound:
        found, ref, seats = Wound(), ExactReferee(), self._build.seats
        while ref.next_branch():
            victim = Fighter(seats[FOE])
            victim.hp = victim.sheet.full_hp
            melee = self._sketcher.pair(Fighter(seats[ME]), victim, 1)
            injury = wound(ref, melee, victim, damage, harm, location, dr=0)
            found.injury += ref.chance * injury
            found.hurts += ref.chance if injury else 0.0
            if not victim.active:
                found.ends += ref.chance
            else:
                found.stuns += ref.chance if victim.stunned else 0.0
                found.fells += 0.0 if victim.posture.upright else ref.chance
                found.cripples += ref.chance if victim.crippled else 0.0
        return found
