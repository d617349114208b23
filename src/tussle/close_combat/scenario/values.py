"""The kinds of value that a scenario's keys take, with their limits and spellings."""

from collections.abc import Mapping
from difflib import get_close_matches
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field

from tussle.close_combat.engine.state.gear import Harm
from tussle.close_combat.engine.state.published import LIMBS
from tussle.close_combat.scenario.notation import AREAS, check_attack, harm_named, pounds
from tussle.close_combat.scenario.powers.forms import PowerForm
from tussle.core.forms import FormError, Name, Several, one_of
from tussle.core.spelling import fold, unknown
from tussle.core.views import COMPASS, LONG_COMPASS

MOST_WEIGHT = 10_000_000  # lb: twenty times the heaviest sea monster
_HARMS = ("piercing", *(harm.value for harm in Harm))


def short_direction(word: object) -> object:
    spelled = fold(str(word)).replace(" ", "")
    return COMPASS[LONG_COMPASS.index(spelled)] if spelled in LONG_COMPASS else word


def _which_shield(value: object) -> object:
    if value is True:
        raise ValueError('Say which shield: "buckler", "small", "medium" or "large".')
    return value


def _harms(figures: object) -> object:
    """A table whose keys must all be types of damage, each named once."""
    if isinstance(figures, Mapping):
        for word in map(str, figures):
            if harm_named(word) is None:
                raise unknown(FormError, word, _HARMS, "type of damage")
    return _harms_or_tags(figures)


def _harms_or_tags(figures: object) -> object:
    """Any word may be a tag, but a near miss of a type of damage is refused."""
    if isinstance(figures, Mapping):
        causes = [harm_named(word) or fold(word) for word in map(str, figures)]
        for cause in causes:
            if causes.count(cause) > 1:
                raise ValueError(f"{str(cause)!r} is given twice. Keep one of them.")
            if not isinstance(cause, Harm):
                for meant in get_close_matches(cause, _HARMS, n=1, cutoff=0.85):
                    raise ValueError(f"There is no type {cause!r}. Did you mean {meant!r}?")
    return figures


Attribute = Annotated[int, Field(ge=0, le=10_000)]
Armor = Annotated[int, Field(ge=0, le=10_000)]
Weight = Annotated[
    float, Field(ge=0, le=MOST_WEIGHT), BeforeValidator(pounds, json_schema_input_type=float | str)
]
Place = Annotated[list[Annotated[int, Field(ge=-500, le=500)]], Field(min_length=2, max_length=2)]
Direction = Annotated[str, one_of("facing", COMPASS), BeforeValidator(short_direction)]
Area = Annotated[str, one_of("part of the body", tuple(AREAS))]
Shield = Annotated[Annotated[int, Field(ge=0, le=4)] | Name | None, BeforeValidator(_which_shield)]
AttackText = Annotated[str, AfterValidator(check_attack)]
Modifier = Annotated[int, Field(ge=-100, le=100)]
Score = Annotated[int, Field(ge=0, le=100)]
Level = Annotated[int, Field(ge=0, le=1000)]
Yards = Annotated[float, Field(ge=0, le=1_000_000)]
Limb = Annotated[str, one_of("limb", tuple(LIMBS))]
Limbs = Several[Limb]
DrByPart = Armor | dict[Area, Armor]
DrAgainst = Annotated[
    dict[str, DrByPart],
    BeforeValidator(_harms),
    Field(
        title="DR against",
        description="Replaces DR against a type of damage, like 20 for crushing.",
    ),
]
Vulnerabilities = Annotated[
    dict[Name, Annotated[float, Field(ge=1, le=100)]], BeforeValidator(_harms_or_tags)
]
Ablative = Annotated[
    bool | Annotated[str, one_of("kind of ablative DR", ("semi",))],
    Field(description='The DR wears away as it stops damage; "semi" if it does so slowly.'),
]
Tags = Annotated[
    Several[Name],
    Field(max_length=20, description='Like "silver", "holy" or "affects insubstantial".'),
]
FollowUp = Annotated[
    Name | PowerForm | None,
    Field(description="A power, such as a poison, that lands with any blow that passes DR."),
]
