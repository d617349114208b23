"""Types of damage, attacks and weapons."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING, Any, Final, final

from tussle.close_combat.engine.state.body import LEGS, Limbs, Location
from tussle.core.dice import Dice

if TYPE_CHECKING:
    from tussle.close_combat.engine.state.powers.records import Power


class Harm(StrEnum):
    CRUSHING = "crushing"
    CUTTING = "cutting"
    IMPALING = "impaling"
    BULLET = "bullet"
    SMALL_PIERCING = "small piercing"
    LARGE_PIERCING = "large piercing"
    HUGE_PIERCING = "huge piercing"
    BURNING = "burning"
    CORROSIVE = "corrosive"
    TOXIC = "toxic"


# The kinds of piercing damage, each with its injury as a multiple of a plain bullet's.
CALIBRES: Final = {
    Harm.BULLET: 1.0,
    Harm.SMALL_PIERCING: 0.5,
    Harm.LARGE_PIERCING: 1.5,
    Harm.HUGE_PIERCING: 2.0,
}
NO_LIMIT: Final = 1_000_000  # yards
MOST_SINGLE_SHOTS: Final = 3  # in a turn; a weapon with a higher rate fires bursts
AFFECTS_INSUBSTANTIAL: Final = "affects insubstantial"
# Either tag lets an attack pass between the solid and the insubstantial.
SPECTRAL_TAGS: Final = frozenset([AFFECTS_INSUBSTANTIAL, "affects substantial"])


class StoppedBy(StrEnum):
    """Which of a victim's DR counts against some damage."""

    ANY_DR = "any DR"
    RIGID_DR = "rigid DR"
    NO_DR = "no DR"


def _pierces(harm: Harm) -> bool:
    return harm is Harm.IMPALING or harm in CALIBRES


@final
class Impact:
    """Everything about some damage except its amount and where it lands.

    `divisor` divides DR. `tags` are words such as silver or holy, which a vulnerability may name.
    `plain` damage ignores the special effects of the location, as a choke does. Damage that is
    `spinal` can break the neck. The damage of an area is `spread` over these parts of the body.
    """

    def __init__(
        self,
        harm: Harm,
        divisor: float = 1.0,
        tags: frozenset[str] = frozenset(),
        stopped_by: StoppedBy = StoppedBy.ANY_DR,
        plain: bool = False,
        spinal: bool = False,
        spread: tuple[Location, ...] = (),
    ) -> None:
        self.harm: Final = harm
        self.divisor: Final = divisor
        self.tags: Final = tags
        self.stopped_by: Final = stopped_by
        self.plain: Final = plain
        self.spinal: Final = spinal
        self.spread: Final = spread
        self.pierces: Final = _pierces(harm)
        self.spectral: Final = len(tags & SPECTRAL_TAGS) > 0


_IMPACTS: Final[dict[tuple[Harm, float, frozenset[str], StoppedBy], Impact]] = {}


def impact_of(
    harm: Harm,
    divisor: float = 1.0,
    tags: frozenset[str] = frozenset(),
    stopped_by: StoppedBy = StoppedBy.ANY_DR,
) -> Impact:
    """Equal impacts are one object, so that tactics can cache by identity."""
    key = (harm, divisor, tags, stopped_by)
    return _IMPACTS.setdefault(key, Impact(harm, divisor, tags, stopped_by))


CRUSH: Final = impact_of(Harm.CRUSHING)
CUT: Final = impact_of(Harm.CUTTING)


class Kind(StrEnum):
    """How the close-combat rules class a weapon."""

    KNIFE = "knife"
    BLACKJACK = "blackjack"
    GARROTE = "garrote"
    SWORD = "sword"
    CLUB = "club"  # and every other hafted one-hex weapon
    POLE = "pole"  # staff, spear or pole-arm, which can still thrust in close
    LONG = "long"  # any other weapon that reaches two hexes
    PISTOL = "pistol"
    LONG_GUN = "long gun"
    CROSSBOW = "crossbow"
    BOW = "bow"
    THROWN = "thrown"  # and has no other use
    FIST_LOAD = "fist load"
    KNUCKLES = "knuckles"
    BONDS = "bonds"  # cuffs or rope


class Motion(StrEnum):
    THRUST = "thrust"
    SWING = "swing"
    SHOT = "shot"
    THROW = "throw"


@dataclass(eq=False, repr=False)
class Damage:
    dice: Dice
    add: int

    def average(self) -> float:
        return (self.dice.low + self.dice.high) / 2 + self.add


@dataclass(eq=False, repr=False)
class Missile:
    """The figures of an attack that is shot or thrown."""

    snap_shot: int
    accuracy: int
    half_damage: int  # yards
    rate: int = 1
    recoil: int = 0
    pellets: int = 1  # in each round
    rapid: bool = False  # it uses Rapid fire, with one roll for all its shots
    bulk: int = 0
    by_strength: bool = False  # it flies as many yards as the thrower has ST

    def _is_bunched(self, yards: int) -> bool:
        """Under a tenth of half-damage range, pellets have not spread."""
        return yards * 10 < self.half_damage < NO_LIMIT or yards == 0

    def projectiles(self, shots: int, yards: int) -> int:
        """How many things can hit, at this range, when so many rounds are fired."""
        return shots if self._is_bunched(yards) else shots * self.pellets

    def mass_of_pellets(self, yards: int) -> int:
        """What each hit's damage, and the DR against it, are multiplied by at this range."""
        return max(1, self.pellets // 2) if self._is_bunched(yards) else 1


@dataclass(eq=False, repr=False)
class Attack:
    """One way to hurt a foe, whether by fist, fang, sword or arrow.

    Its damage is `fixed`, or else the attacker's thrust or swing, plus `add`.
    """

    name: str
    motion: Motion
    add: int
    harm: Harm
    near: int  # its reach in hexes, where 0 is the same hex
    far: int
    weapon: "WeaponType | None" = None
    part: int = 0  # without a weapon, the limbs that can make it
    fixed: Damage | None = None
    most: int = 0  # its cap on damage, if it has one
    by_swing: bool = False
    divisor: float = 1.0  # of DR
    tags: frozenset[str] = frozenset()
    stopped_by: StoppedBy = StoppedBy.ANY_DR
    impact: Impact = CRUSH  # always worked out from `harm` and the three fields above
    follow_up: "Attack | None" = None  # lands if this gets through DR
    follow_up_power: "Power | None" = None  # likewise, such as a poison that can be resisted
    bonus: int = 0  # to hit
    missile: Missile | None = None  # then `far` is its range
    # These are for attacks with no weapon.
    rule: str = ""  # the topic that explains it
    skills: int = 0  # the skills that can stand in for DX
    training: int = 0  # the skills that add to its damage
    training_included: bool = False  # its damage includes that bonus already
    in_close: int = 0  # to hit, in the foe's hex
    level: int | None = None  # its own skill level, in place of `skills`
    technique: str = ""
    listed: bool = False  # it is on the fighter's sheet, and is not open to everyone
    holds: bool = False  # it can take hold, after a bite that hurts
    with_head: bool = False  # it is a bite, a butt or a gore
    # These are for attacks with a weapon.
    cramped: bool = False  # used only when there is no room for the ordinary attacks
    wraps: bool = False

    def __post_init__(self) -> None:
        self.impact = impact_of(self.harm, self.divisor, self.tags, self.stopped_by)

    @property
    def rapid(self) -> bool:
        return self.missile is not None and self.missile.rapid

    @property
    def source(self) -> str:
        """The weapon's name or, with no weapon, the attack's own."""
        return self.name if self.weapon is None else self.weapon.name

    @property
    def as_weapon(self) -> bool:
        """Whether the attack is parried as a weapon is."""
        harm = self.harm
        sharp = harm is not Harm.CRUSHING and (harm is Harm.CUTTING or _pierces(harm))
        return self.weapon is not None or sharp

    @property
    def bestial(self) -> bool:
        """Whether it is a claw, a horn or a fang, which the rules for people do not cover."""
        return self.listed and (
            self.as_weapon or self.rule == "natural-attacks" or self.missile is not None
        )

    @property
    def as_kick(self) -> bool:
        blunt = self.listed and self.name != "punch" and self.missile is None
        return not self.as_weapon and (blunt or self.part == LEGS)


@dataclass(eq=False, repr=False)
class WeaponType:
    """What all weapons of one name have in common."""

    name: str
    form: Any  # as a scenario writes it, which no rule reads
    kind: Kind
    skill: str
    default: int
    two_handed: bool
    min_st: int
    ready: int  # turns, after a swing or when its rounds are spent
    shots: int  # the rounds that it holds; 0 if they are not counted
    fist_load: int
    reach: int
    bladed: bool
    ranged: bool
    parries: bool
    parry: int  # to its own parry
    foe_parry: int  # to parrying it
    thrown_skill: str
    energy: bool
    tied: bool
    fits_knuckles: bool
    handy: bool  # a hatchet, shortsword or club, which needs only a free arm
    unbalanced: bool = False  # it cannot parry once it has attacked
    fencing: bool = False
    attacks: list[Attack] = field(default_factory=list)
    improvised_throw: Attack | None = None  # if none of its attacks is a throw
    _states: dict[object, "Weapon"] = field(default_factory=dict)

    def __str__(self) -> str:
        return self.name

    def one(self, hands: int = 0, unready: int = 0, fired: int = 0) -> "Weapon":
        """A weapon of this type. Equal ones are one object, so that states compare quickly."""
        key: object = (hands, unready, fired) if unready or fired else hands
        weapon = self._states.get(key)
        if weapon is None:
            weapon = self._states[key] = Weapon(self, hands, unready, fired)
        return weapon


@final
class Weapon:
    """A weapon in play. It is immutable, so copies of a fight can share it."""

    def __init__(self, type: WeaponType, hands: Limbs, unready: int, fired: int) -> None:
        self.type: Final = type
        self.name: Final = type.name
        self.hands: Final = hands  # those that hold it
        self.unready: Final = unready  # Ready manoeuvres still needed
        self.fired: Final = fired  # rounds, since it was loaded
        self.alone: Final[tuple[Weapon, ...]] = (self,)  # for `wielded`, and quick to compare

    def __str__(self) -> str:
        return self.name

    def taken_in(self, hands: int) -> "Weapon":
        return self.type.one(hands, self.unready, self.fired)

    def put_down(self) -> "Weapon":
        """The weapon out of anyone's hand. It is no longer unready, unless it needs loading."""
        return self.type.one(0, self.unready if self.type.ranged else 0, self.fired)

    def needing(self, unready: int) -> "Weapon":
        return self.type.one(self.hands, unready, self.fired)

    @property
    def rounds(self) -> int:
        return self.type.shots - self.fired if self.type.shots else NO_LIMIT

    @property
    def reloads(self) -> bool:
        """False for a bow, whose rounds are all the arrows in its quiver."""
        return self.type.kind is not Kind.BOW

    def with_fired(self, fired: int) -> "Weapon":
        """The weapon after firing. If it is empty, or has no magazine, it must be readied."""
        type = self.type
        if not type.shots:
            return self.needing(type.ready)
        loaded = fired < type.shots and self.reloads
        return type.one(self.hands, 0 if loaded else type.ready, fired)

    def readied(self, turns: int) -> "Weapon":
        """The weapon after turns of readying. A part-used magazine is emptied first."""
        type = self.type
        left = max(0, (self.unready or type.ready) - turns)
        if not self.reloads or (self.unready and self.fired < type.shots):
            return type.one(self.hands, left, self.fired)
        return type.one(self.hands, left, type.shots if left else 0)
