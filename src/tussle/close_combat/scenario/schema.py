"""The shape of a close-combat scenario."""

from difflib import get_close_matches
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from tussle.close_combat.engine.state.body import LOCATIONS, POSTURES
from tussle.close_combat.engine.state.gear import Kind
from tussle.close_combat.engine.state.hexes import Arc
from tussle.close_combat.engine.state.sheet import STYLES
from tussle.close_combat.engine.state.traits import TRAITS
from tussle.close_combat.scenario.notation import AREAS, check_attack, pounds
from tussle.core.forms import DiceText, Entry, Form, Name, Scenario, one_of
from tussle.core.spelling import fold
from tussle.core.views import COMPASS, LONG_COMPASS

FEET = ("shoes", "bare", "boots", "hobnailed boots", "spiked boots")
FISTS = ("bare", "gauntlets", "spiked gauntlets", "brass knuckles", "spiked knuckles")
YIELDS = ("pinned", "choked", "disarmed", "crippled", "alone")
UNARMED = ("brawling", "boxing", "karate", "judo", "wrestling")


def short_direction(word: object) -> object:
    spelled = fold(str(word)).replace(" ", "")
    return COMPASS[LONG_COMPASS.index(spelled)] if spelled in LONG_COMPASS else word


def _listed(value: object) -> object:
    return [value] if isinstance(value, str) else value


def _which_shield(value: object) -> object:
    if value is True:
        raise ValueError('Say which shield: "buckler", "small", "medium" or "large".')
    return value


def _skills(skills: dict[str, int]) -> dict[str, int]:
    """Any skill may be listed, but one that is a letter off an unarmed skill would be lost."""
    tidy = {" ".join(name.lower().split()): level for name, level in skills.items()}
    for name in tidy:
        if name.isalpha() and name not in UNARMED:
            for meant in get_close_matches(name, UNARMED, n=1, cutoff=0.82):
                raise ValueError(f"There is no skill {name!r}. Did you mean {meant!r}?")
    return tidy


Attribute = Annotated[int, Field(ge=0, le=10_000)]
Armor = Annotated[int, Field(ge=0, le=10_000)]
Weight = Annotated[
    float, Field(ge=0, le=1e12), BeforeValidator(pounds, json_schema_input_type=float | str)
]
Place = Annotated[list[Annotated[int, Field(ge=-500, le=500)]], Field(min_length=2, max_length=2)]
Direction = Annotated[str, one_of("facing", COMPASS), BeforeValidator(short_direction)]
Area = Annotated[str, one_of("part of the body", tuple(AREAS))]
Shield = Annotated[Annotated[int, Field(ge=0, le=4)] | Name | None, BeforeValidator(_which_shield)]
Several = BeforeValidator(_listed)


class WeaponForm(Form):
    name: Name
    kind: Annotated[str, one_of("kind of weapon", [kind.value for kind in Kind])]
    attacks: Annotated[list[Annotated[str, AfterValidator(check_attack)]], Several] = Field(
        [],
        max_length=12,
        description='Like "sw+1 cut", "thr imp, reach C-1, max 1d+2" or "2d bullet".',
    )
    skill: str | None = Field(None, description="Left out: the usual skill for its kind.")
    default: int = Field(-4, ge=-20, le=0, description="Added to DX for those without the skill.")
    hands: int = Field(1, ge=1, le=2)
    min_st: Attribute = 0
    ready: int = Field(0, ge=0, le=100, description="Turns to ready it after a swing or a shot.")
    fist_load: int | None = Field(None, ge=0, le=2, description="Added to a punch made with it.")
    energy: bool = Field(False, description="A force or vibro blade, which burns a gripping hand.")
    tied: bool = Field(False, description="Tied to the hand, so never dropped or taken.")
    fits_knuckles: bool = False


class ArmorForm(Form):
    name: Name
    covers: Annotated[list[Area], Several] = ["body"]
    pd: Armor = 0
    dr: Armor = 0
    impaling_pd: Armor | None = None
    impaling_dr: Armor | None = None
    rigid: bool = False
    loose: bool = Field(False, description="It can be pulled off.")
    cloth: bool = Field(False, description="It rips when pulled off.")
    handles: bool = Field(False, description="Headgear that gives a grip for breaking the neck.")


class FighterForm(Entry):
    side: Name | None = Field(None, description="Left out: a side of his own.")
    st: Attribute = 10
    dx: Attribute = 10
    iq: Attribute = 10
    ht: Attribute = 10
    hp: int | None = Field(None, ge=-1_000_000, le=1_000_000, description="Left out: HT.")
    will: int = Field(0, ge=-20, le=20, description="Added to the roll to stay conscious.")
    move: int | None = Field(None, ge=0, le=100)
    dodge: int | None = Field(None, ge=0, le=100)
    thrust: DiceText | None = None
    swing: DiceText | None = None
    bite: DiceText | None = Field(None, description="Cutting damage of a beast's teeth.")
    weight: Weight | None = Field(None, description='In lb, or like "91 kg". Left out: from ST.')
    load: Weight = Field(0, description="What he carries, armor and weapons included.")
    skills: Annotated[dict[Name, Annotated[int, Field(ge=0, le=1000)]], AfterValidator(_skills)] = (
        Field({}, max_length=500)
    )
    traits: Annotated[list[Annotated[str, one_of("trait", tuple(TRAITS))]], Several] = []
    male: bool = Field(True, description="A blow to the groin has its full effect.")
    legs: int = Field(2, ge=0, le=1000)
    arms: int | None = Field(None, ge=0, le=2, description="Left out: 2, or 0 with over 2 legs.")
    hooves: bool = False
    wields: Annotated[list[Name | WeaponForm], Several] = Field([], max_length=3)
    carries: Annotated[list[Name | WeaponForm], Several] = Field([], max_length=50)
    wears: Annotated[list[Name | ArmorForm], Several] = Field([], max_length=20)
    shield: Shield = Field(None, description="buckler, small, medium or large; or its PD.")
    pd: Armor | dict[Area, Armor] = Field(0, description="All over, or by part of the body.")
    dr: Armor | dict[Area, Armor] = Field(0, description="Leave out the skull's own DR.")
    feet: Annotated[str, one_of("footwear", FEET)] = "shoes"
    fists: Annotated[str, one_of("handwear", FISTS)] = "bare"
    at: Place | None = Field(None, description="Axial (q, r). Left out: the sides face off.")
    facing: Direction | None = None
    posture: Annotated[str, one_of("posture", tuple(POSTURES))] = "standing"
    speed: int = Field(0, ge=0, le=200, description="Yards run last turn.")
    surprise: Annotated[str, one_of("surprise", ("none", "partial", "total"))] = "none"
    unaware: bool = False
    stunned: bool = False
    tactics: Annotated[str, one_of("tactics", (*STYLES, "default"))] = "default"
    priorities: Annotated[list[Name], Several] = Field(
        [], max_length=20, description='Actions to try first, in order, like "kick at leg".'
    )
    yields_at: int | None = Field(None, description="He gives up at this many hit points.")
    yields_when: Annotated[list[Annotated[str, one_of("cause to yield", YIELDS)]], Several] = []
    goal: Place | None = Field(None, description="His side wins if he gets here.")


class HoldForm(Form):
    by: Name
    on: Name
    hands: int | None = Field(None, ge=1, le=2, description="Left out: every free hand.")
    location: Annotated[str, one_of("location", tuple(LOCATIONS))] = "torso"
    side: Annotated[str, one_of("side", [arc.value for arc in Arc])] = Field("front", alias="from")
    pin: bool = False
    on_top: bool = False


class ItemForm(Form):
    """A weapon that lies on the floor."""

    name: Name
    at: Place


class CloseCombatScenario(Scenario):
    time_limit: int = Field(120, ge=1, le=100_000, description="Seconds until it is undecided.")
    forbid: Annotated[list[Name], Several] = Field(
        [], max_length=100, description='Actions, or groups of them such as "strikes".'
    )
    walls: list[Place] = Field([], max_length=5000)
    fighter: list[FighterForm] = Field(min_length=1)
    hold: list[HoldForm] = Field([], max_length=400)
    item: list[ItemForm] = Field([], max_length=400)
    weapon: list[WeaponForm] = Field([], max_length=400)
    armor: list[ArmorForm] = Field([], max_length=400)
    base: dict[str, Any] = Field({}, description="Replacements for base-game numbers.")
