"""A power as the rules read it: one record for spells, afflictions, breaths, auras and potions.

The rules that use these records are in `engine/powers`.
"""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Final, final

from tussle.close_combat.engine.state.conditions import Condition
from tussle.close_combat.engine.state.gear import Attack, Damage, Impact

MOST_RADIUS: Final = 50  # yards
# What a ward or a blocking power can stop, besides a type of damage.
MISSILES: Final = "missile"
BLOWS: Final = "blow"


def stops(ward: str, attack: Attack) -> bool:
    """Whether a ward or a blocking power against this kind of thing would stop the attack."""
    return ward == (BLOWS if attack.missile is None else MISSILES) or ward == attack.harm


class Target(StrEnum):
    SELF = "self"
    TOUCH = "touch"
    ONE = "one"
    AREA = "area"
    CONE = "cone"
    EXPLOSION = "explosion"
    AURA = "aura"


class RangePenalty(StrEnum):
    NONE = "none"
    YARD = "yard"  # -1 for each yard
    TABLE = "table"  # as for a missile weapon


class Ending(StrEnum):
    """How a lasting effect ends, if not after a set number of seconds."""

    TIME = "time"
    MARGIN = "margin"  # after a minute for each point by which resistance failed
    ROLL = "roll"  # when the subject makes a roll, tried each turn
    PASS = "pass"  # when the subject spends a turn on it


class Effect:
    """One thing that a power does to each of its subjects."""

    def __init__(self, per: int = 0) -> None:
        self.per: Final = per  # the points of cost that buy one level of it; 0 if it has no levels

    def levels(self, points: int) -> int:
        return max(1, points // self.per) if self.per else 1


@final
class Harming(Effect):
    """Does damage, `times` times in all, with `every` seconds between one and the next."""

    def __init__(self, per: int, damage: Damage, impact: Impact) -> None:
        super().__init__(per)
        self.damage: Final = damage
        self.impact: Final = impact
        self.to_fatigue = False
        self.knocks_back = True
        self.every = 0
        self.times = 1


@final
class Mending(Effect):
    """Heals by `points`, or in full if that is None. `lent` hit points go after the fight."""

    def __init__(self, per: int, points: Damage | None, to_fatigue: bool, lent: bool) -> None:
        super().__init__(per)
        self.points: Final = points
        self.to_fatigue: Final = to_fatigue
        self.lent: Final = lent
        self.is_for_good: Final = not (to_fatigue or lent)  # it really closes wounds


@final
class Imposing(Effect):
    """Lays on a condition. `amount` is a modifier or a binding's ST; a ward is `against` a kind."""

    def __init__(self, per: int, condition: Condition, amount: int = 0, against: str = "") -> None:
        super().__init__(per)
        self.condition: Final = condition
        self.amount: Final = amount
        self.against: Final = against


@final
class Toppling(Effect):
    """The subject falls prone."""


@final
class Disarming(Effect):
    """The subject drops what one hand holds."""


@final
class Curing(Effect):
    """Ends these conditions. With a `check`, the subject must first roll against that score."""

    def __init__(self, conditions: list[Condition], check: str, modifier: int) -> None:
        super().__init__()
        self.conditions: Final = conditions
        self.check: Final = check
        self.modifier: Final = modifier


@final
class Dispelling(Effect):
    """Ends one power that is on the subject, if the user wins a contest of skill."""


@final
class Noting(Effect):
    """An effect that is left to the GM."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self.text: Final = text


@dataclass(eq=False, repr=False)
class Resistance:
    score: str  # such as "HT" or "Will"
    modifier: int
    with_dr: bool  # the subject's DR adds to it, as against an affliction


@dataclass(eq=False, repr=False)
class Power:
    """One fighter's power. Costs are in fatigue points, before any discount for skill."""

    name: str
    form: Any  # as a scenario writes it, which no rule reads
    roll: int | None
    hit: int | None
    attack: Attack  # what a defender faces
    spell: bool  # it follows the rules for a spell's cost and time, and Magic Resistance works
    seconds: int
    blocking: bool
    least_points: int  # which is also the price of each further level
    most_points: int
    points_a_second: int  # that can be put into a missile spell; 0 for no limit
    uses: int | None
    expendable: bool  # its uses do not come back with a new day
    recharge: int
    repeat_penalty: int  # to the roll, for each earlier casting on that subject that day
    range_penalty: RangePenalty
    reach: int  # yards
    target: Target
    radius: int  # 0 for an area whose caster chooses, or a blast that goes by its dice
    width: int  # of a cone, whose length is its reach
    resistance: Resistance | None
    effects: list[Effect]
    lasts: int  # seconds; 0 for no set time
    ending: Ending
    lingers: bool  # the area stays on the ground, and harms whoever is in it
    upkeep: int | None
    upkeep_share: float  # of the cost, where the upkeep is given as half or the same
    concentrate: bool
    hostile: bool  # it is for use on foes
    assumed: bool = False  # its effects are the shipped ones for a spell of its name
    # The rest follow from the fields above.
    spreads: bool = field(init=False)  # it covers hexes, and affects whoever is in them
    is_held: bool = field(init=False)  # it is cast first, and delivered on a later turn
    has_one_subject: bool = field(init=False)  # on whom it is cast: it is neither of those
    is_kept_on: bool = field(init=False)  # it hinders the user's other spells while it lasts
    is_left_to_the_gm: bool = field(init=False)  # it has no effects but notes
    takes_an_action: bool = field(init=False)
    is_for_tactics: bool = field(init=False)  # it is an action whose worth can be weighed
    does_damage: bool = field(init=False)
    only_does_damage: bool = field(init=False)
    heals: bool = field(init=False)  # it gives hit points back for good
    dispels: bool = field(init=False)

    def __post_init__(self) -> None:
        effects = self.effects
        self.spreads = self.target in (Target.AREA, Target.CONE, Target.EXPLOSION)
        self.is_held = self.roll is not None and self.hit is not None
        self.has_one_subject = not self.spreads and not self.is_held
        self.is_kept_on = self.concentrate or (self.upkeep is not None and self.lasts > 0)
        self.is_left_to_the_gm = all(isinstance(each, Noting) for each in effects)
        self.takes_an_action = not self.blocking and self.target is not Target.AURA
        self.is_for_tactics = self.takes_an_action and not self.is_left_to_the_gm
        self.does_damage = any(isinstance(each, Harming) for each in effects)
        self.only_does_damage = all(isinstance(each, Harming) for each in effects)
        self.heals = any(isinstance(each, Mending) and each.is_for_good for each in effects)
        self.dispels = any(isinstance(each, Dispelling) for each in effects)

    def __str__(self) -> str:
        return self.name

    def yards_to_edge(self, yards: int, radius: int) -> int:
        """The range that counts for the roll to cast: to an area, it is to the near edge."""
        return max(0, yards - radius + 1) if self.target is Target.AREA else yards

    @property
    def radius_is_chosen(self) -> bool:
        return self.target is Target.AREA and not self.radius

    @property
    def can_be_dived_from(self) -> bool:
        """Whether a subject can dive clear. He cannot, from a spell that is resisted."""
        return self.hostile and not (self.spell and self.resistance is not None)

    @property
    def affects_the_insubstantial(self) -> bool:
        """Whether it works on a ghost. Damage needs a tag for that, but a condition does not."""
        return self.hostile and any(
            effect.impact.spectral if isinstance(effect, Harming) else isinstance(effect, Imposing)
            for effect in self.effects
        )
