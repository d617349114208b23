"""The shape of a close-combat scenario."""

from difflib import get_close_matches
from typing import Annotated, Self, TypeVar

from pydantic import AfterValidator, ConfigDict, Field, WithJsonSchema

from tussle.close_combat.engine.state.body import LOCATIONS, MOST_ARMS, POSTURES
from tussle.close_combat.engine.state.hexes import Arc
from tussle.close_combat.engine.state.orders import ORDERS
from tussle.close_combat.engine.state.sheet import STYLES, TECHNIQUES
from tussle.close_combat.engine.state.traits import KINDS_OF_ROLL
from tussle.close_combat.scenario.bodies import BODIES, MISSABLE
from tussle.close_combat.scenario.gear.forms import ArmorForm, NaturalForm, WeaponForm
from tussle.close_combat.scenario.notation import skill_stem
from tussle.close_combat.scenario.numbers import NO_CHANGES, NumberChanges
from tussle.close_combat.scenario.powers.forms import PowerCounts, PowerForm
from tussle.close_combat.scenario.switches import EDITIONS, PRESETS, SWITCHES
from tussle.close_combat.scenario.values import (
    Ablative,
    Area,
    Armor,
    Attribute,
    Direction,
    DrAgainst,
    DrByPart,
    Level,
    Limb,
    Limbs,
    Modifier,
    Place,
    Score,
    Shield,
    Vulnerabilities,
    Weight,
)
from tussle.close_combat.words.orders import read_order
from tussle.core.forms import DiceText, Form, Name, Several, one_of, optional
from tussle.core.notes import Alert, Omission
from tussle.core.rulings import respelled
from tussle.core.scenario import Entry, Scenario
from tussle.core.spelling import fold

FEET = ("shoes", "bare", "boots", "hobnailed boots", "spiked boots")
FISTS = ("bare", "gauntlets", "spiked gauntlets", "brass knuckles", "spiked knuckles")
YIELDS = ("pinned", "choked", "disarmed", "crippled", "alone")
MOST_SIZE = 30
UNARMED = ("brawling", "boxing", "karate", "judo", "wrestling")


def _skills(skills: dict[str, int]) -> dict[str, int]:
    """Tidy the names. Any skill is allowed, but a near miss of an unarmed skill is refused."""
    tidy = {" ".join(name.lower().split()): level for name, level in skills.items()}
    for name in tidy:
        if name.isalpha() and name not in UNARMED:
            for meant in get_close_matches(name, UNARMED, n=1, cutoff=0.82):
                raise ValueError(f"There is no skill {name!r}. Did you mean {meant!r}?")
    return tidy


OrderList = Annotated[
    Several[Annotated[str, Field(max_length=200)]],
    Field(max_length=20, description=f"Any of: {', '.join(ORDERS)}."),
]


class TraitForm(Form):
    """A trait that the GM defines."""

    name: Name
    rows: dict[Annotated[str, one_of("kind of roll", tuple(KINDS_OF_ROLL))], Modifier] = Field(
        min_length=1, description="What each level adds to each kind of roll."
    )


class SideForm(Form):
    """The settings for a whole side."""

    name: Name = Field(description="The side, as its fighters give it.")
    orders: OrderList = []
    routs_at: int | None = Field(
        None,
        ge=1,
        le=10_000,
        description="Once this many are beaten, the rest run, or yield if they cannot.",
    )
    captures: Name | None = Field(
        None, description="The side wins by taking this foe alive. A death or an escape loses."
    )


class FighterForm(Entry):
    # It is also used alone. Built before the scenario, it is built only once.
    model_config = ConfigDict(defer_build=False)
    roster = "fighter"
    action_keys = ("plan", "priorities")

    side: Name | None = optional("A side wins or loses together.", left_out="a side of its own")
    sheet_edition: Annotated[str, one_of("edition", EDITIONS)] | None = optional(
        "The edition that these figures are for.", left_out="the fight's"
    )
    st: Attribute = 10
    dx: Attribute = 10
    iq: Attribute = 10
    ht: Attribute = 10
    hp: int | None = optional(
        "When unhurt.", left_out="HT, or ST in the fourth edition", ge=-1_000_000, le=1_000_000
    )
    fp: Attribute | None = optional("Fourth edition.", left_out="HT", title="FP")
    wounds: int = Field(0, ge=0, le=2_000_000, description="Hit points already lost.")
    fatigue: Attribute = Field(0, description="Fatigue points already lost.")
    dr_lost: Several[Annotated[int, Field(ge=0, le=2_000_000)]] = Field(
        [], max_length=50, title="DR lost", description="From each ablative layer, outermost first."
    )
    crippled: Limbs = Field([], description="Until all hit points are back.")
    maimed: Limbs = Field([], description="Limbs that are crippled for good.")
    mending: dict[Limb, Annotated[int, Field(ge=1, le=10_000)]] = Field(
        {}, description="The days of rest that each crippled limb still needs."
    )
    unconscious: bool = Field(False, description="Has not woken, and takes no part.")
    dying: bool = Field(
        False, description="Takes no part, and must roll HT for each half hour of rest or die."
    )
    will: int = Field(
        0,
        ge=-20,
        le=20,
        description="Strong or Weak Will: a bonus to stay conscious or not to go berserk.",
    )
    willpower: Attribute | None = optional(
        "Fourth edition: the whole Will score.", left_out="IQ plus will"
    )
    self_control: int = Field(
        12, ge=0, le=18, description="Fourth edition: the roll not to go berserk."
    )
    move: Score | None = optional("After encumbrance.", left_out="from Speed and load")
    basic_move: Score | None = optional("Before encumbrance.", left_out="from Speed")
    enhanced_move: float = Field(
        1, ge=1, le=2000, description="Multiplies Move in a sprint, or in the third edition always."
    )
    encumbrance: int | None = optional(
        "Fourth edition: from 0 (none) to 4.", left_out="from the load", ge=0, le=4
    )
    load_included: Several[Name] = Field(
        [], max_length=20, description="Fourth edition: skills already reduced for encumbrance."
    )
    dodge: Score | None = optional(
        "With load, but without the shield. In the fourth edition, with traits.", left_out="derived"
    )
    parry: Score | dict[Name, Score] | None = Field(
        None,
        description="Fourth edition: as printed, without DB. One score for the weapon in hand, or"
        " one for each by name, like 10 for spear and 9 for unarmed.",
    )
    block: Score | None = Field(None, description="Fourth edition: as printed, without DB.")
    basic_speed: float | None = optional(
        "Gives Move, Dodge and who goes first.", left_out="(DX+HT)/4", ge=0, le=100
    )
    air_move: int | None = optional(
        "Move in the air.", left_out="with Flight, twice Speed", ge=0, le=1000
    )
    thrust: DiceText | None = optional("Basic damage.", left_out="from ST")
    swing: DiceText | None = optional("Basic damage.", left_out="from ST")
    bite: DiceText | None = Field(None, description="The damage of cutting fangs that hold.")
    weight: Weight | None = optional(
        'In lb, or like "91 kg". It decides grapples and slams.', left_out="from ST"
    )
    load: Weight = Field(0, description="The weight carried, with armor and weapons.")
    skills: Annotated[dict[Name, Level], AfterValidator(_skills)] = Field(
        {}, max_length=500, description="Levels, like 14 for judo."
    )
    techniques: dict[Annotated[str, one_of("technique", TECHNIQUES)], Level] = Field(
        {}, description="Levels, like 13 for kicking."
    )
    traits: Several[Name] = Field(
        [], max_length=200, description='With any level after it, like "extra attack 1".'
    )
    left_out: Several[str] = Field(
        [], description="What matters in a fight and is not modelled, weightiest first."
    )
    omissions: list[Omission] = Field([], description="What an import knows of left_out's lines.")
    alerts: list[Alert] = Field([], description="The lines of notes that need a look.")
    male: bool = optional(
        "A blow to the groin has its full effect.", left_out="true for a humanoid", default=True
    )
    body: Annotated[str, one_of("body", tuple(BODIES))] | None = optional(
        left_out="humanoid, or what the arms and legs suggest"
    )
    size: int = Field(
        0, ge=-MOST_SIZE, le=MOST_SIZE, description="Added to a missile's roll to hit this fighter."
    )
    legs: int | None = optional(left_out="as the body has", ge=0, le=1000)
    arms: int | None = optional(left_out="as the body has", ge=0, le=MOST_ARMS)
    lacks: Several[Annotated[str, one_of("part that can be missing", MISSABLE)]] = Field(
        [], description="Parts that are missing."
    )
    natural: list[NaturalForm] = Field(
        [], max_length=40, title="Natural attacks", description="Claws, fangs, a tail or a breath."
    )
    powers: Several[Name | PowerForm] = Field(
        [], max_length=200, description="Spells, breaths and the like."
    )
    used: PowerCounts = Field({}, description="The uses of each power that are already spent.")
    treated: PowerCounts = Field({}, description="Today's castings of each spell on this fighter.")
    reserve_spent: Attribute = Field(0, description="Points of the Energy Reserve already spent.")
    hooves: bool = Field(False, description="Tramples for full damage.")
    wields: Several[Name | WeaponForm] = Field(
        [], max_length=MOST_ARMS + 1, description="Weapons in hand."
    )
    carries: Several[Name | WeaponForm] = Field(
        [], max_length=50, description="Weapons that must be drawn."
    )
    rounds: dict[Name, Annotated[int, Field(ge=0, le=100_000)]] = optional(
        "Rounds left in each weapon.", left_out="they are full", default={}, max_length=50
    )
    wears: Several[Name | ArmorForm] = Field(
        [], max_length=20, description="Armour, outermost first. Layers add up."
    )
    shield: Shield = Field(None, description="buckler, small, medium or large; or its PD.")
    db: int | None = Field(
        None, ge=0, le=20, title="DB", description="Fourth edition: the shield's Defense Bonus."
    )
    pd: Armor | dict[Area, Armor] = Field(
        0, description="Besides what is worn: all over, or by part."
    )
    dr: DrByPart = Field(
        0, description="Besides what is worn and the skull's own: all over, or by part."
    )
    worn_dr: DrByPart = Field(
        0, description="How much of a fourth-edition sheet's dr is armour, which gives it PD."
    )
    dr_against: DrAgainst = {}
    rigid: bool | dict[Area, bool] = Field(
        True, description="The dr stops chokes and coils, unlike hide or fur: all over, or by part."
    )
    flexible: bool | dict[Area, bool] | None = optional(
        "Fourth edition: where the dr lets blunt trauma through.",
        left_out="where it is marked as not rigid",
    )
    ablative: Ablative = False
    vulnerable: Vulnerabilities = Field(
        {}, max_length=50, description="Multiplies injury, by type or by a tag like silver."
    )
    skull_dr: Armor | None = optional("The skull's own DR.", left_out="2")
    feet: Annotated[str, one_of("footwear", FEET)] = "shoes"
    fists: Annotated[str, one_of("handwear", FISTS)] = "bare"
    at: Place | None = optional(
        "A hex (q, r). East is +q, and south-east +r.", left_out="the sides face off"
    )
    facing: Direction | None = optional(left_out="toward a foe")
    posture: Annotated[str, one_of("posture", tuple(POSTURES))] = "standing"
    speed: int = Field(0, ge=0, le=200, description="Yards run last turn, not Basic Speed.")
    surprise: Annotated[str, one_of("surprise", ("none", "partial", "total"))] = "none"
    unaware: bool = Field(False, description="Does not know that there is a fight.")
    stunned: bool = Field(False, description="Starts the fight stunned.")
    tactics: Annotated[str, one_of("tactics", (*STYLES, "default"))] = Field(
        "default", description="The default goes by skills and gear."
    )
    orders: OrderList = []
    priorities: Several[Name] = Field(
        [], max_length=20, description='Actions to try first, in order, like "kick at leg".'
    )
    yields_at: int | None = Field(None, description="The fighter yields at this many hit points.")
    yields_when: Several[Annotated[str, one_of("cause to yield", YIELDS)]] = Field(
        [], description="When the fighter gives up."
    )
    goal: Place | None = Field(None, description="Getting here wins the fight for this side.")

    @property
    def stated_side(self) -> str | None:
        return self.side

    def singly(self, *, under_way: bool = False) -> list[Self]:
        singles = super().singly()
        if under_way and self.count > 1:  # with no side given, each would be a separate side
            return [each.but(side=self.side or self.name) for each in singles]
        if self.at is None or self.count == 1:
            return singles
        q, r = self.at
        steps = ((n + 1) // 2 if n % 2 else -(n // 2) for n in range(self.count))
        return [
            each.model_copy(update={"at": [q, r + step]})
            for each, step in zip(singles, steps, strict=True)
        ]

    def level(self, skill: str) -> int:
        """The fighter's best level in a skill of this name, with any speciality, or 0."""
        levels = (level for name, level in self.skills.items() if skill_stem(name) == skill)
        return max(levels, default=0)


class HoldForm(Form):
    """A hold that the fight starts with."""

    by: Name = Field(description="The holder.")
    on: Name = Field(description="The fighter who is held.")
    hands: int | None = optional(
        "Jaws are 1, and coils 2.", left_out="every free hand", ge=1, le=MOST_ARMS
    )
    location: Annotated[str, one_of("location", tuple(LOCATIONS))] = "torso"
    weapon: Name | None = Field(
        None, description="A wielded weapon that is held, in place of a location."
    )
    side: Annotated[str, one_of("side", [arc.value for arc in Arc])] = Field("front", alias="from")
    pin: bool = Field(False, description="The hold is a pin.")
    on_top: bool = Field(False, description="The holder is on top.")


class ItemForm(Form):
    """A weapon that lies on the floor."""

    name: Name
    at: Place = Field(description="Its hex.")


class CloseCombatScenario(Scenario):
    rosters = ("fighter",)

    time_limit: int = Field(
        120, ge=1, le=100_000, description="Seconds until the fight is undecided."
    )
    forbid: Several[Name] = Field(
        [],
        max_length=100,
        description='What nobody may use: actions, groups such as "strikes", or aims such as'
        ' "at knee" and "kick at head".',
    )
    walls: list[Place] = Field([], max_length=5000, description="Hexes that cannot be entered.")
    cover: list[Place] = Field(
        [], max_length=5000, description="Low walls, which give cover and can be crossed."
    )
    fighter: list[FighterForm] = []
    side: list[SideForm] = Field([], max_length=200, title="Orders for a side")
    hold: list[HoldForm] = Field([], max_length=400)
    item: list[ItemForm] = Field([], max_length=400)
    weapon: list[WeaponForm] = Field([], max_length=400)
    armor: list[ArmorForm] = Field([], max_length=400)
    trait: list[TraitForm] = Field([], max_length=200)
    power: list[PowerForm] = Field([], max_length=1000)
    base: Annotated[
        NumberChanges, WithJsonSchema({"type": "object", "additionalProperties": True})
    ] = Field(NO_CHANGES, description="Replacements for base-game numbers.")

    def usual_rulings(self) -> dict[str, str]:
        """The edition is the fourth if most of the fight's sheets are."""
        sheets = [entry.sheet_edition for entry in self.fighter]
        return {"edition": "fourth" if sheets.count("fourth") > sheets.count("third") else "third"}

    def implied_rulings(self) -> dict[str, str]:
        """A defence model, the third edition's preset or any PD calls for the third edition."""
        rulings = respelled(SWITCHES, PRESETS, self.rulings)
        typed = [entry for entry in self.fighter if entry.sheet_edition != "third"]
        pieces = [each for entry in typed for each in entry.wears if isinstance(each, ArmorForm)]
        pds = [entry.pd for entry in typed] + [piece.pd for piece in (*pieces, *self.armor)]
        has_pd = any(any(pd.values()) if isinstance(pd, dict) else pd for pd in pds)
        asked = has_pd or "defence_model" in rulings or rulings.get("preset") == "third-edition"
        return {"edition": "third"} if asked else {}

    def role_of(self, name: str, side: str) -> list[str]:
        role = []
        for each in self.side:
            if fold(each.name) == fold(side):
                role += [read_order(text).kind for text in each.orders]
                role += [f"routs at {each.routs_at}"] if each.routs_at else []
                role += ["captures"] if each.captures else []
        for hold in self.hold:
            if fold(hold.by) == fold(name):
                role.append(hold.model_dump_json(exclude={"by", "on"}))
            elif fold(hold.on) == fold(name):
                role.append("held")
        return sorted(role)

    def forgetting(self, names: set[str]) -> Self:
        """The settings of a side that has no fighters go too."""
        manned = {fold(each.side or each.name) for each in self.fighter}
        sides = [
            side.but(captures=None) if fold(side.captures or "") in names else side
            for side in self.side
            if fold(side.name) in manned
        ]
        holds = [each for each in self.hold if not {fold(each.by), fold(each.on)} & names]
        return self.but(
            fighter=[_without_orders_on(names, each) for each in self.fighter] or None,
            side=[_without_orders_on(names, each) for each in sides] or None,
            hold=holds or None,
        )


_HasOrders = TypeVar("_HasOrders", FighterForm, SideForm)


def _without_orders_on(names: set[str], form: _HasOrders) -> _HasOrders:
    kept = [text for text in form.orders if fold(read_order(text).name) not in names]
    return form if kept == form.orders else form.but(orders=kept)
