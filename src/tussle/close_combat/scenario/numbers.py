"""The base-game numbers, with a scenario's replacements laid over them."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Annotated, Self

from pydantic import BeforeValidator, Field, JsonValue, RootModel, model_validator

from tussle.close_combat.engine.state.body import BODY, POSTURES
from tussle.core.errors import restated
from tussle.core.forms import DiceText, Form, FormError, one_of
from tussle.core.ruleset import Data
from tussle.core.spelling import fold, key_in

_Amount = Annotated[int, Field(ge=-1000, le=1000)]
_Count = Annotated[int, Field(ge=0, le=1000)]
_Positive = Annotated[int, Field(ge=1, le=1000)]
_Levels = Annotated[list[_Count], Field(min_length=5, max_length=5)]  # one for each encumbrance
_Part = Annotated[str, one_of("location", [part.name for part in BODY])]
_RolledPart = Annotated[_Part, BeforeValidator(lambda w: "brain" if fold(str(w)) == "skull" else w)]


class PostureRow(Form):
    attack: _Amount
    defense: _Amount
    shot: _Amount
    move: float = Field(ge=0, le=1000)


class Numbers(Form):
    """All the numbers of one fight. base.toml and fourth.toml say what each means."""

    encumbrance: _Levels
    encumbrance_lifts: _Levels
    load_limit: _Count
    defense_base: _Amount
    retreat: _Amount
    short_retreat: _Amount
    side_defense: _Amount
    stunned: _Amount
    all_out: _Amount
    wild_swing: _Amount
    wild_swing_cap: _Amount
    skull_dr: _Count
    most_shock: _Count
    knockback_per: _Positive
    off_hand: _Amount
    least_skill: _Amount
    grab_shield: _Amount
    medium_shield: _Amount
    range_steps: list[Annotated[float, Field(ge=1, le=1000)]] = Field(min_length=11, max_length=11)
    snap_shot: _Amount
    cover: _Amount
    figure_in_line: _Amount
    stray_shot: _Amount
    parry_thrown: _Amount
    parry_thrown_knife: _Amount
    staff_parry: _Amount
    knife_parry: _Amount
    next_parry: _Amount
    off_hand_parry: _Amount
    binding: dict[Annotated[str, one_of("kind of bonds", ("cuffs", "rope"))], _Positive]
    first_aid: DiceText
    random_location: list[_RolledPart] = Field(min_length=16, max_length=16)
    posture: dict[Annotated[str, one_of("posture", tuple(POSTURES))], PostureRow]
    to_hit: dict[_Part, _Amount]
    damage: dict[int, Annotated[list[DiceText], Field(min_length=2, max_length=2)]]
    shield: dict[Annotated[str, one_of("shield", ("buckler", "small", "medium", "large"))], _Count]

    def damage_for(self, st: int) -> list[str]:
        """Thrust and swing, from the highest row of the table that this ST reaches."""
        return self.damage[max(row for row in self.damage if row <= st)]


class NumberChanges(RootModel[dict[str, JsonValue]], frozen=True, defer_build=True):
    """A scenario's `[base]` table: any of the keys of `Numbers`, or parts of their tables."""

    @model_validator(mode="after")
    def _fit(self) -> Self:
        if self.root:
            with restated(FormError):
                self.numbers("third")
        return self

    def numbers(self, edition: str) -> Numbers:
        """An edition's numbers, with these changes."""
        if not self.root:
            return usual_numbers(edition)
        return Numbers.read(_merged(_shipped_numbers(edition), self.root))


NO_CHANGES = NumberChanges({})


@cache
def usual_numbers(edition: str) -> Numbers:
    return Numbers.read(_shipped_numbers(edition))


@cache
def read_shipped(file: str) -> Data:
    return tomllib.loads((Path(__file__).parent / file).read_text(encoding="utf-8"))


def _shipped_numbers(edition: str) -> Data:
    """Each edition has the other's own keys too, so that a scenario can be run on either."""
    third, fourth = (read_shipped(file)["base"] for file in ("base.toml", "fourth.toml"))
    return _merged(third, fourth) if edition == "fourth" else fourth | third


def _merged(usual: Data, changes: Data) -> Data:
    """One table over another. A table within a table changes only the keys that it has."""
    table = dict(usual)
    for word, value in changes.items():
        old = usual.get(key := key_in(usual, word))
        table[key] = (
            _merged(old, value) if isinstance(old, dict) and isinstance(value, dict) else value
        )
    return table
