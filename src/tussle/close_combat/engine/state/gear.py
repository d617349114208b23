"""Attacks, weapons and armour."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Final, final

from tussle.core.dice import Dice


class Harm(StrEnum):
    CRUSHING = "crushing"
    CUTTING = "cutting"
    IMPALING = "impaling"
    BULLET = "bullet"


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
    FIST_LOAD = "fist load"
    KNUCKLES = "knuckles"


class Motion(StrEnum):
    THRUST = "thrust"
    SWING = "swing"
    SHOT = "shot"


@dataclass(eq=False, repr=False)
class Damage:
    dice: Dice
    add: int

    def average(self) -> float:
        return (self.dice.low + self.dice.high) / 2 + self.add


@dataclass(eq=False, repr=False)
class Attack:
    """One way to hurt a foe, whether by fist, fang or sword.

    Its damage is `fixed`, or else thrust or swing by `motion`, plus `add`.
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
    bonus: int = 0  # to hit
    # Without a weapon:
    rule: str = ""  # the topic that explains it
    skills: int = 0  # those that can stand in for DX
    training: int = 0  # those that add to its damage
    in_close: int = 0  # to hit, in the foe's hex
    # With one:
    cramped: bool = False  # used only when there is no room for the ordinary attacks
    wraps: bool = False


@dataclass(eq=False, repr=False)
class WeaponType:
    """What all weapons of one name have in common."""

    name: str
    kind: Kind
    skill: str
    default: int
    two_handed: bool
    min_st: int
    ready: int
    fist_load: int
    reach: int
    bladed: bool
    ranged: bool
    parries: bool
    energy: bool
    tied: bool
    fits_knuckles: bool
    handy: bool  # a hatchet, shortsword or club, which needs only a free arm
    attacks: list[Attack] = field(default_factory=list)
    _states: dict[tuple[int, int], "Weapon"] = field(default_factory=dict)

    def __str__(self) -> str:
        return self.name

    def one(self, hands: int = 0, unready: int = 0) -> "Weapon":
        """A weapon of this type. Equal ones are one object, so that states compare quickly."""
        weapon = self._states.get((hands, unready))
        if weapon is None:
            weapon = self._states[hands, unready] = Weapon(self, hands, unready)
        return weapon


@final
class Weapon:
    """A weapon in play. It never changes, but is replaced, so copies of a fight can share it."""

    def __init__(self, type: WeaponType, hands: int, unready: int) -> None:
        self.type: Final = type
        self.name: Final = type.name
        self.hands: Final = hands  # those that hold it
        self.unready: Final = unready  # Ready manoeuvres still needed

    def __str__(self) -> str:
        return self.name

    def taken_in(self, hands: int) -> "Weapon":
        return self.type.one(hands, self.unready)

    def put_down(self) -> "Weapon":
        """Picking an axe up readies it, but does not load a crossbow."""
        return self.type.one(0, self.unready if self.type.ranged else 0)

    def needing(self, unready: int) -> "Weapon":
        return self.type.one(self.hands, unready)


@dataclass(eq=False, repr=False)
class Armour:
    name: str
    covers: int  # a bit for each location's index
    pd: int
    dr: int
    impaling_pd: int
    impaling_dr: int
    rigid: bool = False
    loose: bool = False
    cloth: bool = False
    handles: bool = False
