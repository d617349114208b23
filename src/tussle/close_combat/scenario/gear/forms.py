"""How a scenario writes a weapon, a natural attack and a piece of armour."""

from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from tussle.close_combat.engine.state.gear import Kind
from tussle.close_combat.scenario.bodies import PARTS
from tussle.close_combat.scenario.values import (
    Ablative,
    Area,
    Armor,
    AttackText,
    Attribute,
    DrAgainst,
    DrByPart,
    FollowUp,
    Level,
    Modifier,
    Tags,
    Yards,
)
from tussle.core.forms import Form, Name, Several, one_of, optional


def _range(yards: list[float]) -> list[float]:
    if yards[0] > yards[1]:
        raise ValueError("Give the range for half damage first, and then the most.")
    return [int(each) if float(each).is_integer() else each for each in yards]


class MissileForm(Form):
    """What a weapon or a natural attack states if it is shot or thrown."""

    range: (
        Annotated[list[Yards], Field(min_length=2, max_length=2), AfterValidator(_range)] | None
    ) = optional("Yards: to half damage, and the most.", left_out="no limit")
    accuracy: int = Field(0, ge=0, le=100, description="Added after a turn of Aim.")
    snap_shot: int | None = optional(
        "Unaimed, a lower score is at -4.", left_out="from Bulk", ge=0, le=100
    )
    bulk: Modifier | None = optional(
        "Gives the snap-shot number, and hinders a shot on the move.",
        left_out="a snap-shot number of 12",
    )

    @property
    def flies(self) -> bool:
        return self.range is not None or self.snap_shot is not None or self.accuracy > 0


class WeaponForm(MissileForm):
    """A weapon of your own. It replaces any of the same name in the catalogue."""

    name: Name
    kind: Annotated[str, one_of("kind of weapon", [kind.value for kind in Kind])]
    attacks: Several[AttackText] = Field(
        [],
        max_length=12,
        description='Like "sw+1 cut", "thr imp, reach C-1, max 1d+2" or "2d bullet".',
    )
    skill: str | None = optional(left_out="the usual skill for its kind")
    default: int = Field(-4, ge=-20, le=0, description="Added to DX for those without the skill.")
    hands: int = Field(1, ge=1, le=2, description="How many it needs.")
    min_st: Attribute = Field(0, description="Each point of ST under this is -1 to hit.")
    ready: int | None = optional(
        "Turns to ready it after a swing, or to reload.",
        left_out="2 for a bow, 4 for a crossbow, 3 for a magazine, and else none",
        ge=0,
        le=100,
    )
    shots: int = Field(
        0,
        ge=0,
        le=100_000,
        description="Rounds that it holds, or a bow's arrows. At 0 they are not counted.",
    )
    rate: int = Field(1, ge=1, le=1000, description="Shots in a turn. Over 3, it fires bursts.")
    pellets: int = Field(
        1,
        ge=1,
        le=1000,
        description="A shotgun with RoF 2x9 has rate 2 and 9 pellets."
        " Its attack gives one pellet's damage.",
    )
    recoil: Modifier = Field(
        0,
        description="Taken off each shot after a turn's first. In a burst,"
        " the margin for each further hit.",
    )
    thrown: bool | AttackText | None = optional(
        "Whether it is made for throwing, or its attack when thrown.",
        left_out="a knife is, and so is whatever has a range",
    )
    thrown_skill: str | None = optional(left_out="like Knife Throwing")
    parry: bool | Modifier = Field(True, description="Added to its parry; false if it has none.")
    parry_modifier: Modifier | None = optional(
        "As a fourth-edition sheet has it.", left_out="+2 for a staff, -1 a knife"
    )
    unbalanced: bool | None = optional(
        "Fourth edition: a U after its Parry.", left_out="an axe, mace or halberd"
    )
    fencing: bool | None = optional(
        "Fourth edition: an F after its Parry.", left_out="judged by its skill"
    )
    foe_parry: Modifier = Field(0, title="Parry against it", description="Added to a foe's parry.")
    fist_load: int | None = optional(
        "Added to a punch made with it.", left_out="usual for its kind", ge=0, le=2
    )
    energy: bool = Field(False, description="A force or vibro blade, which burns a gripping hand.")
    tied: bool = Field(False, description="Tied to the hand, so never dropped or taken.")
    fits_knuckles: bool = Field(False, description="It suits a hand in brass knuckles.")
    tags: Tags = []
    follow_up: FollowUp = None


class NaturalForm(MissileForm):
    """Claws, fangs, a tail or a breath. With a range it is a missile."""

    name: Name
    attack: AttackText | None = Field(None, description='Like "1d+2 imp, reach C".')
    level: Level | None = optional(left_out="DX or Brawling")
    bonus_included: bool = Field(
        False, description="A punch, kick or bite whose damage includes the bonus from skill."
    )
    holds: bool = Field(False, description="Jaws hold after a bite; coils or forelegs grapple.")
    part: Annotated[str, one_of("part", tuple(PARTS))] | None = optional(
        "What it is made with. A horn or a tail is the body.", left_out="judged by its name"
    )
    tags: Tags = []
    follow_up: FollowUp = None

    @model_validator(mode="after")
    def _does_something(self) -> Self:
        if self.attack is None and not self.holds:
            raise ValueError('Give its attack, like "1d+2 imp, reach C", or say that it holds.')
        return self


class ArmorForm(Form):
    """Armour of your own. It replaces any of the same name in the catalogue."""

    name: Name
    covers: Several[Area] = ["body"]
    pd: Armor = Field(0, description="Passive defence, in the third edition.")
    dr: DrByPart = Field(0, description="On all that it covers, or by part of the body.")
    dr_against: DrAgainst = {}
    impaling_pd: Armor | None = optional(left_out="its PD")
    impaling_dr: Armor | None = optional(left_out="its DR")
    crushing_dr: Armor | None = optional(left_out="its DR")
    rigid: bool | None = optional(
        "It stops chokes and coils.",
        left_out="it does, unless named as mail, leather, cloth, hide or fur",
    )
    flexible: bool | None = optional(
        "Fourth edition: it lets blunt trauma through.", left_out="if marked as not rigid"
    )
    ablative: Ablative = False
    loose: bool = Field(False, description="It can be pulled off.")
    cloth: bool = Field(False, description="It rips when pulled off.")
    handles: bool = Field(False, description="Headgear that gives a grip for breaking the neck.")
