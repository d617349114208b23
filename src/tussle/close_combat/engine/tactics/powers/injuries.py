"""The injury to expect from a power's damage, by the rules of injury themselves."""

from typing import Final, final

from tussle.close_combat.engine.mechanics.wounding.damage import can_harm
from tussle.close_combat.engine.mechanics.wounding.pain import is_major
from tussle.close_combat.engine.powers.effects import injury_by
from tussle.close_combat.engine.state.fighter import Fighter
from tussle.close_combat.engine.state.powers.records import Harming
from tussle.close_combat.engine.tactics.powers.spellbook import PowerSize
from tussle.core.dice import add_up, dice
from tussle.core.plumbing.int_map import IntMap

_MOST_TOTALS: Final = 8  # of a damage roll; more than that are taken in groups
_IN_TIME: Final = 6.0  # seconds, after which a dose comes too late to matter
_A_LATER_DOSE: Final = 0.6  # of the worth of the first
_ON_THE_GROUND: Final = 2.0  # doses, that an area which stays is worth


@final
class ExpectedInjury:
    """The chance that a power's damage hurts, and the mean losses over all its rolls."""

    def __init__(self, user: Fighter, victim: Fighter, size: PowerSize, divisor: int) -> None:
        self.hurts = 0.0
        self.major = 0.0  # the chance of a major wound
        self.hit_points = 0.0
        self.fatigue = 0.0
        for effect in size.power.effects:
            if isinstance(effect, Harming) and can_harm(user, victim, effect.impact):
                self._add(victim, size, effect, divisor)

    def _add(self, victim: Fighter, size: PowerSize, effect: Harming, divisor: int) -> None:
        levels = effect.levels(size.points)
        thrown = dice(*effect.damage.dice.sides * levels)
        later = min(_IN_TIME / effect.every, effect.times - 1) if effect.every else 0.0
        doses = _ON_THE_GROUND if size.power.lingers else 1 + _A_LATER_DOSE * later
        chances, hurts = thrown.chances(), 0.0
        group = -(-len(chances) // _MOST_TOTALS)
        for first in range(0, len(chances), group):
            rolled = thrown.low + min(first + group // 2, len(chances) - 1)
            injury = injury_by(effect, rolled + effect.damage.add * levels, divisor, victim)
            chance = add_up(chances[first : first + group]) if injury else 0.0
            hurts += chance
            if effect.to_fatigue:
                self.fatigue += chance * injury * doses
            else:
                self.hit_points += chance * injury * doses
                self.major += chance if is_major(victim, injury) else 0.0
        self.hurts = max(self.hurts, hurts)


@final
class DamageTable:
    """What one user's powers do to one unhurt victim. Entries are worked out when first needed."""

    def __init__(self, user: Fighter, victim: Fighter) -> None:
        self._user: Final = user
        self._victim: Final = victim
        self._injuries: Final[IntMap[ExpectedInjury]] = IntMap()

    def injury(self, size: PowerSize, divisor: int) -> ExpectedInjury:
        injury = self._injuries.get(size.key(divisor))
        if injury is None:
            injury = ExpectedInjury(self._user, self._victim, size, divisor)
            self._injuries.put(size.key(divisor), injury)
        return injury
