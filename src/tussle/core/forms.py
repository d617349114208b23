"""The base of every scenario schema. It forgives spelling, and says exactly what is wrong."""

import re
from collections.abc import Container, Iterable, Mapping, Sequence
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Self, TypeVar, Union, get_args, get_origin

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    model_validator,
)
from pydantic.fields import FieldInfo

from tussle.core.dice import parse_dice, spell_dice
from tussle.core.errors import Place, ScenarioError, TussleError, restated
from tussle.core.spelling import fold, key_in, lookup, name_in

FORMAT = 1
MAX_FIGHTERS = 200
LONGEST_NAME = 80
UNTITLED = "Untitled fight"
# Controls, and marks that hide or reorder text. A joiner is fine: emoji and Persian need them.
UNPRINTABLE = re.compile(
    r"[\x00-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f\ud800-\udfff"
    r"\ufeff\ufffe\uffff]"
)
_AS_TYPED = str.maketrans("\u2010\u2011\u2013\u2018\u2019\u201c\u201d", "---''\"\"")
# For each of pydantic's types of error, what to give instead.
_CURES = {
    **dict.fromkeys(("int_type", "int_parsing", "int_from_float"), "give a whole number"),
    **dict.fromkeys(("float_type", "float_parsing", "finite_number"), "give a number"),
    **dict.fromkeys(("bool_type", "bool_parsing"), "give true or false"),
    **dict.fromkeys(("dict_type", "model_type"), "give a table"),
    "list_type": "give a list",
    "string_type": "give words",
    "string_too_short": "give some words",
    "string_too_long": "give at most {max_length} characters",
    "too_short": "give at least {min_length}",
    "too_long": "give at most {max_length}",
    "greater_than_equal": "the least is {ge:,.15g}",
    "less_than_equal": "the most is {le:,.15g}",
    "enum": "give {expected}",
}


class Form(BaseModel):
    """A table in a scenario file. Its keys may be in any letter case."""

    model_config = ConfigDict(
        extra="forbid",
        str_strip_whitespace=True,
        allow_inf_nan=False,
        defer_build=True,
        frozen=True,
    )

    @model_validator(mode="before")
    @classmethod
    def _respell(cls, table: object) -> object:
        if not isinstance(table, Mapping):
            return table
        fields = _fields_by_key(cls)
        respelled: dict[str, object] = {}
        for word, value in table.items():
            key = word
            if word not in fields:
                with restated(FormError, place=(str(word),)):
                    key = lookup(str(word), fields, "key")
            if key in respelled:
                raise FormError(f"{key!r} is given twice. Keep one of them.", (str(word),))
            if isinstance(value, bool) and _is_number(fields[key].annotation):
                raise FormError(f"{str(value).lower()} will not do. Give a number.", (str(word),))
            respelled[key] = value
        return respelled

    @classmethod
    def read(cls, table: object) -> Self:
        """Validate, and report the first fault as a ScenarioError that knows its place."""
        try:
            return cls.model_validate(table)
        except ValidationError as error:
            raise _fault(error, table) from None

    def written(self) -> dict[str, Any]:
        """The keys that were given, in standard spelling, as plain data that `read` accepts."""
        return self.model_dump(mode="json", by_alias=True, exclude_unset=True, exclude_none=True)

    @property
    def given(self) -> dict[str, Any]:
        """The value of each key that was given. The other keys have only their defaults."""
        fields, given = type(self).model_fields, self.model_fields_set
        return {
            fields[k].alias or k: value for k, value in self if k in given and value is not None
        }

    def only(self, keys: Container[str]) -> dict[str, Any]:
        """The part of `given` that has these keys."""
        return {key: value for key, value in self.given.items() if key in keys}

    def with_value(self, path: Sequence[str], value: object) -> Self:
        """A validated copy with a plain value at a path of keys. None takes the last key out."""
        table = whole = self.written()
        words = iter(path[:-1])
        for word in words:
            table = table.setdefault(key_in(table, word), {})
            if isinstance(table, list) and table and (name := next(words, None)) is not None:
                table = _table_called(name, table)
            if not isinstance(table, dict):
                raise TussleError(f"{word} has no parts. Give a value for the whole of it.")
        key = key_in(table, path[-1])
        if value is not None:
            table[key] = value
        elif table.pop(key, None) is None:
            raise TussleError(f"There is no {key} to take away.")
        return self.read(whole)

    def but(self, **changes: object) -> Self:
        """A validated copy with other values for some keys. None takes a key out."""
        return self.read({k: v for k, v in (self.given | changes).items() if v is not None})


class FormError(ScenarioError, ValueError):
    """What a validator raises to give a fault a kind, or a place inside the validated table."""


def optional(about: str = "", *, left_out: str, default: object = None, **limits: Any) -> Any:
    """A `Field` whose default the rules work out. `left_out` describes that default."""
    description = f"{about} Left out: {left_out}.".lstrip()
    facts: dict[str, Any] = {"about": about, "left_out": left_out}
    return Field(default, description=description, json_schema_extra=facts, **limits)


def _table_called(name: str, items: list[Any]) -> Any:
    """One of a list of names and named tables. A bare name becomes a table, in its place."""
    names = [*map(name_in, items)]
    at = names.index(lookup(name, names, "entry called"))
    if not isinstance(items[at], dict):
        items[at] = {"name": items[at]}
    return items[at]


@cache
def _fields_by_key(form: type[Form]) -> dict[str, FieldInfo]:
    return {field.alias or name: field for name, field in form.model_fields.items()}


def _is_number(kind: object) -> bool:
    """Whether a field takes only numbers. Pydantic would read `true` in such a field as 1."""
    if get_origin(kind) is Annotated:
        return _is_number(get_args(kind)[0])
    if get_origin(kind) in (Union, UnionType):
        return all(each is NoneType or _is_number(each) for each in get_args(kind))
    return kind in (int, float)


def _fault(error: ValidationError, table: object) -> ScenarioError:
    # A union gives an error for each of its types. The deepest is for the type that the user meant.
    faults = [(_place(table, fault["loc"]), fault) for fault in error.errors(include_url=False)]
    first = faults[0][0]
    place, fault = max(
        (pair for pair in faults if pair[0][: len(first)] == first),
        key=lambda pair: (len(pair[0]), pair[1]["type"] in ("value_error", "missing")),
    )
    limits, given = fault.get("ctx", {}), fault["input"]
    cause = limits.get("error")
    if isinstance(cause, FormError):
        return ScenarioError.restating(cause, place=(*place, *cause.place))
    if isinstance(cause, ValueError):
        return ScenarioError(str(cause), place)
    if fault["type"] == "missing" and isinstance(key := fault["loc"][-1], str):
        return ScenarioError(f"{key!r} is missing. Add it.", place, "missing", key=key)
    if fault["type"] == "list_type" and isinstance(given, Mapping) and len(place) == 1:
        return ScenarioError(f"Each of these needs double brackets: [[{place[0]}]].", place)
    cure = _CURES[fault["type"]].format_map(limits) if fault["type"] in _CURES else fault["msg"]
    kind, shown = "blank" if given == "" else fault["type"], repr(given)[:60]
    return ScenarioError(f"{shown} will not do: {cure}.", place, kind, given=shown, **limits)


def _place(table: object, steps: Iterable[str | int]) -> Place:
    """A pydantic error's location, without the steps that are not keys or positions in the data."""
    place: list[str | int] = []
    for step in steps:
        if isinstance(table, Mapping):
            key = next((key for key in table if fold(str(key)) == fold(str(step))), None)
            if key is not None:
                place.append(key)
                table = table[key]
        elif isinstance(table, list) and isinstance(step, int) and step < len(table):
            place.append(step)
            table = table[step]
    return tuple(place)


def one_of(what: str, choices: Sequence[str]) -> BeforeValidator:
    """For `Annotated[str, ...]`: one of these words, however it is typed."""

    def read(value: object) -> str:
        with restated(FormError):
            return lookup(str(value), choices, what)

    return BeforeValidator(read, json_schema_input_type=Literal[tuple(choices)])


def _dice(value: object) -> str:
    return spell_dice(*parse_dice(str(value)))


def _name(name: str) -> str:
    name = " ".join(name.translate(_AS_TYPED).split())
    if not name:  # Python takes a few control characters for spaces, and pydantic does not
        raise ValueError("A name cannot be blank. Give some words.")
    if UNPRINTABLE.search(name):
        raise ValueError(f"{name!r} has a control character in it. Take it out.")
    return name


def _listed(value: object) -> object:
    return [value] if isinstance(value, str) else value


_Item = TypeVar("_Item")
Several = Annotated[list[_Item], BeforeValidator(_listed)]  # one word may stand for a list of one
DiceText = Annotated[str, BeforeValidator(_dice, json_schema_input_type=str | int)]
Name = Annotated[str, Field(min_length=1, max_length=LONGEST_NAME), AfterValidator(_name)]
