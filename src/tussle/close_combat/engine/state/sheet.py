"""A fighter's sheet: everything about him that does not change in a fight."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from tussle.close_combat.engine.state.armour import Ablation, Armour
from tussle.close_combat.engine.state.body import HANDS, TORSO, Limbs, Location
from tussle.close_combat.engine.state.edition import Edition
from tussle.close_combat.engine.state.gear import Attack, Damage, Harm
from tussle.close_combat.engine.state.hexes import Hex
from tussle.close_combat.engine.state.orders import Orders
from tussle.close_combat.engine.state.powers.records import Power
from tussle.close_combat.engine.state.traits import (
    ENERGY_RESERVE,
    SUPERNATURAL_DURABILITY,
    UNKILLABLE,
    Trait,
)
from tussle.core.game import GameAction
from tussle.core.notes import Omission

# A rule's list of skills is a bit mask of these.
BRAWLING: Final = 1
BOXING: Final = 2
KARATE: Final = 4
JUDO: Final = 8
WRESTLING: Final = 16
SPORT: Final = 32
ACROBATICS: Final = 64
FAST_DRAW: Final = 128
SUMO: Final = 256

UNARMED: Final = "unarmed"  # in place of a weapon's name

TECHNIQUES: Final[tuple[str, ...]] = (
    "arm lock", "choke hold", "disarming", "kicking", "knee strike", "neck snap", "feint",
    "dual weapon attack",
)  # fmt: skip


class Style(StrEnum):
    BRAWLER = "brawler"
    WRESTLER = "wrestler"
    ARMED = "armed"
    SUBDUE = "subdue"
    TACKLER = "tackler"
    BEAST = "beast"
    ESCAPE = "escape"
    RANDOM = "random"


STYLES: Final[dict[str, str]] = {
    Style.BRAWLER.value: "Punches and kicks, and wrestles when that pays better.",
    Style.WRESTLER.value: "Grapples, takes down and pins.",
    Style.ARMED.value: "Keeps a weapon in hand and room to use it.",
    Style.SUBDUE.value: "Disarms, piles on with allies, and pins.",
    Style.TACKLER.value: "Runs the foe down, then holds on.",
    Style.BEAST.value: "Slams, tramples and bites.",
    Style.ESCAPE.value: "Makes for a goal, or just away, past whoever is in the road.",
    Style.RANDOM.value: "Takes any legal action and any choice, evenly.",
}


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Skill:
    """A skill and its level. It is a plain class, since some rolls make a new one."""

    def __init__(self, name: str, level: int, bit: i64, load: int = 0) -> None:
        self.name: Final = name
        self.level: Final = level
        self.bit: Final = bit
        self.load: Final = load  # what encumbrance takes off it


NO_SKILL: Final = Skill("", 0, 0)


@dataclass(eq=False, repr=False)
class TraitRow:
    """What one trait adds to one kind of roll."""

    kind: str
    amount: int
    label: str


@dataclass(eq=False, repr=False)
class Sheet:
    index: int
    name: str
    side: str
    team: int  # the side, as a number
    edition: Edition  # the fight's edition, which may not be the sheet's own
    st: int
    lift: int  # ST for load, holds and chokes
    dx: int
    iq: int
    ht: int
    hp: int
    full_hp: int  # what wounds are measured against: the same as `hp`, unless that is 0 or less
    slowed_at: int  # the hit points at which wounds halve Move and Dodge
    fp: int  # fatigue points when rested
    will: int  # added to IQ
    self_control: int
    speed: float
    encumbrance: int  # its level
    load_included: set[str]  # the skills whose levels already allow for encumbrance
    basic_move: int  # before encumbrance
    enhanced_move: float
    move: int
    air_move: int  # 0 for a fighter who cannot fly
    size: int
    dodge: int
    weight: float
    load: float
    mass: float  # body and load
    thrust: Damage
    swing: Damage
    natural: dict[str, Attack]  # the attacks that need no weapon, by name
    skills: dict[str, int]
    knacks: tuple[Skill, ...]  # the skills that have a bit and that the load allows, best first
    weapon_skills: dict[str, Skill]  # for every weapon in the fight, by its name
    thrown_skills: dict[str, Skill]
    techniques: dict[str, Skill]
    block: int  # the Shield skill
    printed_block: int | None
    printed_parries: dict[str, int]  # by the name of a weapon, or `UNARMED`
    traits: dict[Trait, int]  # with their levels
    trait_rows: tuple[TraitRow, ...]
    male: bool
    body: str
    legs: int
    hands: Limbs
    grips: Limbs  # all that can hold: hands, jaws and coils
    clasp: str  # the word for coils, forelegs or arms that each hold as two hands
    missing: i64  # a bit for each location that the body lacks
    ordinary: i64  # a bit for each location that is wounded as the torso is
    skull_dr: int
    hooves: bool
    shod: bool
    hobnailed: bool
    boots: int  # added to a kick
    gauntlets: int  # added to a punch
    knuckles: int  # added to a punch while they are on
    armour: tuple[Armour, ...]  # the outermost layer first
    vulnerable_to_harm: dict[Harm, float]  # what injury of each type is multiplied by
    vulnerable_to_tag: dict[str, float]
    shield: int  # its size, from 1 for a buckler to 4 for a large one
    shield_bonus: int  # its PD or its DB
    style: Style
    priorities: list[GameAction]
    yields_at: int | None
    yields_when: tuple[str, ...]
    goal: Hex
    left_out: tuple[Omission, ...]  # what matters in a fight and is not modelled
    entry: str  # the name of the scenario's entry, which a group shares
    orders: Orders = field(default_factory=Orders)
    powers: list[Power] = field(default_factory=list)
    auras: tuple[Power, ...] = ()  # the powers that are auras
    casts: bool = False  # he has a power that needs a roll, and whose effect is known
    likeness: str = ""  # equal for fighters whom tactics need not tell apart, in any fight
    power_named: dict[str, Power] = field(default_factory=dict)
    reserve: int = 0  # his Energy Reserve, when it is full
    trait_bits: i64 = 0
    body_attacks: list[Attack] = field(default_factory=list)  # the values of `natural`
    ablative: dict[int, int] = field(default_factory=dict)  # each such layer's DR, by position

    def __post_init__(self) -> None:
        self.ablative = {
            position: piece.most_dr
            for position, piece in enumerate(self.armour)
            if piece.ablation is not Ablation.NONE
        }
        self.trait_bits = sum([trait.bit for trait in self.traits])
        self.power_named = {power.name: power for power in reversed(self.powers)}
        self.reserve = self.level(ENERGY_RESERVE)
        self.body_attacks = list(self.natural.values())

    def has(self, trait: Trait) -> bool:
        return self.trait_bits & trait.bit != 0

    @property
    def limbless(self) -> bool:
        """Whether the body has no limbs to rise or kneel on, like a snake's."""
        return not self.legs and self.body != "humanoid"

    @property
    def unkillable(self) -> bool:
        """Whether the fighter makes no death rolls."""
        return self.has(UNKILLABLE) or self.has(SUPERNATURAL_DURABILITY)

    def lacks(self, location: Location) -> bool:
        return self.missing & location.bit != 0

    def name_of(self, location: Location) -> str:
        """What this part is called, on this body and in this edition."""
        if location.limb & HANDS and self.clasp == "tentacles":
            return "tentacle"
        return self.edition.injuries.name_of(location)

    def feels_as(self, location: Location) -> Location:
        """The location whose effects apply when this one is hit."""
        return TORSO if (self.missing | self.ordinary) & location.bit else location

    def level(self, trait: Trait) -> int:
        return self.traits[trait] if self.has(trait) else 0
