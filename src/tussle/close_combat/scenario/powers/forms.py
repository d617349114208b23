"""The shape of a `[[power]]` table, and of its effects."""

import re
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator
from pydantic.json_schema import SkipJsonSchema

from tussle.close_combat.engine.state.conditions import IMPOSED, MODIFIERS
from tussle.close_combat.engine.state.gear import Damage, Harm
from tussle.close_combat.engine.state.powers.records import (
    BLOWS,
    MISSILES,
    MOST_RADIUS,
    Ending,
    RangePenalty,
    Target,
)
from tussle.close_combat.scenario.notation import (
    WrittenAttack,
    damage_from,
    harm_named,
    parse_damage,
)
from tussle.core.dice import spell_dice
from tussle.core.forms import Form, Name, Several, one_of, optional
from tussle.core.game import DAY, HOUR, MINUTE
from tussle.core.spelling import fold, suggest

MOST_POINTS = 1000
MOST_CYCLES = 100
MOST_AMOUNT = 10_000
LONGEST = 365 * DAY
SCORES = ("ST", "DX", "IQ", "HT", "Will")
PRONE, DISARMED, POWER, ALL = "prone", "disarmed", "power", "all"
CONDITION_WORDS = (*IMPOSED, PRONE, DISARMED)
CANCELLED = (*IMPOSED, POWER, MISSILES, BLOWS, *(harm.value for harm in Harm))
KINDS_OF_EFFECT = ("damage", "heal", "condition", "modifier", "cancel", "note")

# Other ways to say a condition, a modifier or a thing that is cancelled.
_SYNONYMS = {
    "paralyzed": "paralysed", "paralysis": "paralysed", "sleep": "asleep", "sleeping": "asleep",
    "stun": "stunned", "daze": "dazed", "blinded": "blind", "blindness": "blind",
    "defense": "defences", "defenses": "defences", "to hit": "hit", "attack": "hit",
    "to be hit": "being hit", "missiles": MISSILES, "blows": BLOWS, "spell": POWER,
    "energy": "burning",
}  # fmt: skip
_SECONDS_IN = {"s": 1, "t": 1, "m": MINUTE, "h": HOUR, "d": DAY}
_DURATION = re.compile(
    r"(\d{1,9}) ?(s|secs?|seconds?|turns?|mins?|minutes?|h|hrs?|hours?|days?)?\.?"
)
_DASH = "[-\u2010\u2013\u2212]"
_FATIGUE = re.compile(r"(?i)\s+(?:fat|fatigue|fp)$")
# The keys that go with each kind of effect.
_DETAILS = {
    "damage": ("to", "per", "ignores_dr", "tags", "knockback", "every", "times"),
    "heal": ("to", "per", "lent"),
    "condition": ("st", "per"),
    "modifier": ("amount", "type", "per"),
    "cancel": ("check",),
    "note": (),
}


class PowerCost(NamedTuple):
    """The price of the first level, and the most that can be spent: None if Magery sets that."""

    least: int
    most: int | None


def parse_cost(cost: int | list[int] | str) -> PowerCost:
    """Read `3`, `[1, 3]`, `"1-3"` or `"2-Magery"`."""
    words = "-".join(map(str, cost)) if isinstance(cost, list) else str(cost).lower()
    said = re.fullmatch(rf"(\d{{1,9}})(?: ?(?:{_DASH}|to) ?(?:(\d{{1,9}})|(magery)))?", words)
    if said is None:
        raise ValueError(f'{words[:40]!r} is not a cost. Write it like 3, "1-3" or "1-Magery".')
    least, most = int(said[1]), int(said[2] or said[1])
    if max(least, most) > MOST_POINTS:
        raise ValueError(f"That cost is past the limit. Give at most {MOST_POINTS:,} points.")
    if most < least or (not least and (most or said[3])):
        raise ValueError('A range of cost starts with the price of one level, like "1-3".')
    return PowerCost(least, None if said[3] else most)


def parse_resistance(text: str) -> tuple[str, int]:
    """Read `HT`, `Will+1` or `HT-2` as a score and a modifier."""
    said = re.fullmatch(r"([a-z]+) ?(?:([+-]) ?(\d{1,2}))?", re.sub(_DASH, "-", text.lower()))
    score = next((each for each in SCORES if said and each.lower() == said[1]), None)
    if said is None or score is None:
        raise ValueError(
            f"{text[:40]!r} is not a roll to resist. Give one of {', '.join(SCORES)}, with any"
            ' modifier, like "HT-2".'
        )
    return score, int(said[2] + said[3]) if said[2] else 0


def parse_harm(text: str) -> tuple[WrittenAttack, bool]:
    """Read `2d (2) burn` or `1d fatigue`. Also says whether the damage is to fatigue."""
    words, to_fatigue = _FATIGUE.subn(" tox", text.strip())
    try:
        written = parse_damage(words)
    except ValueError as error:
        if re.search(r"\d{3}d|d\d{3}", words):
            raise error from None
        written = None
    if written is None or written.base:
        raise ValueError(
            f'{text[:40]!r} is not damage. Give dice and a type, like "2d burn", "1d+1 (2) imp"'
            ' or "1d fatigue".'
        )
    _within_limits(written.damage)
    return written, bool(to_fatigue)


def parse_seconds(value: object) -> object:
    """A time such as `10`, `"10 s"` or `"1 min"`, in seconds. Anything else passes through."""
    said = _DURATION.fullmatch(value.strip().lower()) if isinstance(value, str) else None
    return value if said is None else int(said[1]) * _SECONDS_IN[(said[2] or "s")[0]]


def standard_word(word: object) -> object:
    """The usual spelling of a condition, a modifier or a type of damage."""
    return _SYNONYMS.get(fold(word)) or harm_named(word) or word if isinstance(word, str) else word


def _within_limits(amount: Damage) -> str:
    if not 0 < amount.dice.high + amount.add <= MOST_AMOUNT:
        raise ValueError(f"Give an amount that can come to between 1 and {MOST_AMOUNT:,}.")
    return spell_dice(amount.dice, amount.add)


def _checked_cost(cost: object) -> object:
    if isinstance(cost, bool) or not isinstance(cost, int | list | str):
        raise ValueError(f'{cost!r:.40} is not a cost. Write it like 3, "1-3" or "1-Magery".')
    least, most = parse_cost(cost)
    return least if least == most else f"{least}-{most or 'Magery'}"


def _checked_damage(text: str) -> str:
    parse_harm(text)
    return text


def _checked_resistance(text: str) -> str:
    score, modifier = parse_resistance(text)
    return f"{score}{modifier:+d}" if modifier else score


def _checked_healing(value: object) -> str:
    return ALL if fold(str(value)) in (ALL, "full") else _within_limits(damage_from(str(value)))


def _checked_duration(value: object) -> object:
    value, endings = parse_seconds(value), [each.value for each in Ending][1:]
    if isinstance(value, str) and fold(value) in endings:
        return fold(value)
    if isinstance(value, bool) or not isinstance(value, int):
        cure = suggest(str(value), endings)
        raise ValueError(f'{value!r:.40} is not a time. Give seconds, or like "1 min". {cure}')
    if not 0 <= value <= LONGEST:
        raise ValueError(f"Give a time from 0 seconds to a year ({LONGEST:,} seconds).")
    return value


def _checked_range(value: object) -> object:
    penalties = [each.value for each in RangePenalty]
    if isinstance(value, str) and fold(value).removesuffix("s") in penalties:
        return fold(value).removesuffix("s")
    if not isinstance(value, list) or len(value) != 2:
        raise ValueError(
            'Give "yard", "table" or "none"; or the yards to half damage and the most, like'
            " [25, 50]. For a plain limit in yards, use reach."
        )
    return value


def _checked_upkeep(value: object) -> object:
    if isinstance(value, str) and fold(value) in ("half", "same"):
        return fold(value)
    if isinstance(value, bool) or not str(value).isdecimal():
        raise ValueError(f'{value!r:.40} is not an upkeep. Give a number, "half" or "same".')
    return value


def _as_list(value: object) -> object:
    return value if isinstance(value, list) else [value]


_Level = Annotated[int, Field(ge=0, le=100)]
_Seconds = Annotated[
    int, Field(ge=0, le=LONGEST), BeforeValidator(parse_seconds, json_schema_input_type=int | str)
]
_Yards = Annotated[int, Field(ge=0, le=1_000_000)]
_Standard = BeforeValidator(standard_word)
_Cancelled = Annotated[str, one_of("thing to cancel", CANCELLED), _Standard]
_Cancellations = Annotated[Several[_Cancelled], Field(min_length=1, max_length=len(CANCELLED))]
_Score = Annotated[str, AfterValidator(_checked_resistance)]


class EffectForm(Form):
    """One effect: its kind is whichever of the first six keys it has."""

    damage: Annotated[str, AfterValidator(_checked_damage)] | None = Field(
        None, description='Like "2d burn", "1d+1 (2) imp" or "1d fatigue".'
    )
    heal: (
        Annotated[str, BeforeValidator(_checked_healing, json_schema_input_type=str | int)] | None
    ) = Field(None, description='A number, dice or "all".')
    condition: Annotated[str, one_of("condition", CONDITION_WORDS), _Standard] | None = None
    modifier: Annotated[str, one_of("modifier", tuple(MODIFIERS)), _Standard] | None = None
    cancel: _Cancellations | None = Field(
        None, description="Conditions or a power to end, or the attacks to stop."
    )
    note: str | None = Field(None, max_length=400, description="An effect that is left to the GM.")
    amount: int | None = Field(None, ge=-1000, le=1000, description="A modifier's size.")
    type: Annotated[str, one_of("type of damage", [*map(str, Harm)]), _Standard] | None = Field(
        None, description="The only damage that a modifier to DR counts against."
    )
    st: int | None = Field(None, ge=1, le=10_000, description="A binding's ST.")
    to: Annotated[str, one_of("pool", ("HP", "FP"))] = Field("HP", description="What is healed.")
    per: int | None = optional(
        "The points of cost that buy each level of it; 0 if it has no levels.",
        left_out="the power's least cost",
        ge=0,
        le=MOST_POINTS,
    )
    ignores_dr: bool = Field(False, title="Ignores DR", description="DR does not stop the damage.")
    tags: Several[Name] = Field(
        [], max_length=20, description='Like "silver" or "holy", for a vulnerability.'
    )
    knockback: bool = Field(True, description="The damage can knock its victim back.")
    every: Annotated[_Seconds, Field(ge=1)] | None = Field(
        None,
        description="Seconds until the damage comes again."
        " An area whose times are left out stays on the ground while it lasts.",
    )
    times: int | None = Field(
        None, ge=1, le=MOST_CYCLES, description="How often the damage comes, counting the first."
    )
    lent: bool = Field(False, description="The hit points are lost again after the fight.")
    check: _Score | None = Field(
        None, description="The subject must make this roll, plus the user's margin."
    )

    @property
    def kind(self) -> str:
        return next(kind for kind in KINDS_OF_EFFECT if getattr(self, kind) is not None)

    @model_validator(mode="after")
    def _is_one_effect(self) -> Self:
        if sum(getattr(self, kind) is not None for kind in KINDS_OF_EFFECT) != 1:
            raise ValueError(f"Give each effect just one of: {', '.join(KINDS_OF_EFFECT)}.")
        for key, field in type(self).model_fields.items():
            stray = key != self.kind and key not in _DETAILS[self.kind]
            if stray and getattr(self, key) != field.default:
                raise ValueError(f"{key!r} does not go with {self.kind!r}. Take it out.")
        if self.modifier and not self.amount:
            raise ValueError("A modifier needs its size, like amount = -2.")
        if self.type and self.modifier != "DR":
            raise ValueError("Only a modifier to DR has a type. Take it out.")
        if (self.condition == "bound") != (self.st is not None):
            raise ValueError('A binding needs its ST, like { condition = "bound", st = 15 }.')
        return self


class PowerForm(Form):
    """A spell, an affliction, a breath, an aura, a grenade or a potion."""

    name: Name
    roll: _Level | None = optional("The skill to cast or activate it.", left_out="no roll")
    hit: _Level | None = optional(
        "The skill to hit with it.", left_out="it lands where it is aimed"
    )
    spell: bool | None = optional(
        "Skill lowers its cost and time, and Magic Resistance works against it.",
        left_out="if it has a roll",
    )
    seconds: Annotated[_Seconds, Field(ge=1)] = Field(1, description="Turns of Concentrate.")
    blocking: bool = Field(False, description="It is used as a defence, once a turn.")
    cost: Annotated[
        int | str, BeforeValidator(_checked_cost, json_schema_input_type=int | str | list[int])
    ] = Field(
        0,
        description='Fatigue. A range, like "2-8" or "1-Magery", buys levels of effect. Its first'
        " number is the price of one level.",
    )
    uses: int | None = optional("In a day.", left_out="no limit", ge=0, le=1000)
    expendable: bool = Field(False, description="Its uses never come back, as for a potion.")
    recharge: _Seconds = Field(0, description="Seconds between uses.")
    repeat_penalty: int = Field(
        0, ge=-20, le=0, description="For each earlier casting on the same subject that day."
    )
    range: Annotated[
        Literal["none", "yard", "table"] | list[_Yards], BeforeValidator(_checked_range)
    ] = Field(
        "none",
        description="-1 a yard, or the missile table. [25, 50] is the table, with half-damage and"
        " greatest ranges.",
    )
    reach: _Yards | None = optional("The most yards.", left_out="no limit")
    accuracy: int = Field(0, ge=0, le=100, description="Added to hit after a turn of Aim.")
    target: Annotated[str, one_of("target", [each.value for each in Target])] = "one"
    radius: int | None = optional(
        "Of an area, where 1 is one hex.", left_out="a spell's caster chooses", ge=1, le=MOST_RADIUS
    )
    length: int | None = Field(None, ge=1, le=4 * MOST_RADIUS, description="Of a cone, in yards.")
    width: int | None = optional(
        "Of a cone, at its far end.", left_out="1", ge=1, le=2 * MOST_RADIUS
    )
    resist: _Score | None = Field(
        None, description='ST, DX, IQ, HT or Will to resist it, like "HT-2".'
    )
    affliction: int | None = Field(
        None, ge=1, le=100, description="Its level as an Affliction, which sets the usual figures."
    )
    ignores_dr: bool = Field(
        False, title="Ignores DR", description="DR neither stops it nor helps to resist it."
    )
    effects: Annotated[list[EffectForm], BeforeValidator(_as_list)] = optional(
        left_out="those of a well-known spell of this name, or else the GM's to say",
        default=[],
        max_length=12,
    )
    lasts: Annotated[
        int | str, BeforeValidator(_checked_duration, json_schema_input_type=int | str)
    ] = optional(
        'Seconds, or like "1 min". "margin" is a minute for each point of margin, "roll" is until'
        ' the subject resists, and "pass" until he passes a turn.',
        left_out="no set time",
        default=0,
    )
    upkeep: (
        Annotated[
            Annotated[int, Field(ge=0, le=MOST_POINTS)] | Literal["half", "same"],
            BeforeValidator(_checked_upkeep),
        ]
        | None
    ) = optional("The cost to renew it.", left_out="it cannot be renewed")
    concentrate: bool = Field(False, description="Keeping it on takes the user's turns.")
    # An import writes this. A `[[power]]` of the same name then wins over the sheet's figures.
    from_sheet: SkipJsonSchema[bool] = False

    @property
    def is_spell(self) -> bool:
        return self.roll is not None if self.spell is None else self.spell

    @model_validator(mode="before")
    @classmethod
    def _blocking_as_a_time(cls, table: object) -> object:
        """`seconds = "blocking"` is how a spell's time is often written."""
        if isinstance(table, dict) and fold(str(table.get("seconds"))) == "blocking":
            return {key: table[key] for key in table if key != "seconds"} | {"blocking": True}
        return table


PowerCounts = Annotated[dict[Name, Annotated[int, Field(ge=0, le=1000)]], Field(max_length=200)]
