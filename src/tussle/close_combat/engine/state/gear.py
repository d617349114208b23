"""Weapons, the blows that they strike, and armour."""

from dataclasses import dataclass, field
from enum import StrEnum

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
    """One way to strike. Its damage is `fixed`, or else thrust or swing by `motion`, plus `add`."""

    name: str
    motion: Motion
    add: int
    harm: Harm
    near: int  # its reach in hexes, where 0 is the same hex
    far: int
    weapon: "Weapon | None" = None
    fixed: Damage | None = None
    most: int = 0  # its cap on damage, if it has one
    cramped: bool = False  # used only when there is no room for the ordinary blows
    wraps: bool = False
    with_leg: bool = False
    is_gunshot: bool = False


@dataclass(eq=False, repr=False)
class Weapon:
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
    blows: list[Attack] = field(default_factory=list)

    def __str__(self) -> str:
        return self.name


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
