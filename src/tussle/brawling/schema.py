"""What a Brawling scenario may say."""

from collections.abc import Mapping
from typing import Annotated, Self

from pydantic import BeforeValidator, Field, model_validator

from tussle.brawling.engine.fighters import HERO_TACTICS, MONSTER_TACTICS
from tussle.brawling.engine.ratings import ORDINARY
from tussle.brawling.limits import GRIPS, SHIELD, TABLE_11, UNARMED
from tussle.core.dice import parse_dice, spell_dice
from tussle.core.forms import Form, FormError, one_of, optional
from tussle.core.scenario import Entry, Scenario
from tussle.core.spelling import fold

MAX_RATING = 100
MAX_ROLL = 2 * MAX_RATING
MAX_POINTS = 1000


def _whole(value: object) -> int | None:
    """The whole number that a value stands for, as a file or a form may write it."""
    text = str(value).strip().removesuffix(".0")
    return int(text) if text.removeprefix("-").isdecimal() and len(text) < 20 else None


def _dice(value: object) -> str:
    thrown, add = parse_dice(str(value))
    if thrown.high + abs(add) > MAX_ROLL:
        raise ValueError(f"{value!r} is past the limit: dice may roll at most {MAX_ROLL}.")
    return spell_dice(thrown, add) if thrown.sides else f"0d6{add:+d}"


def _rating(value: object) -> int:
    rating = _whole(value)
    if rating is None or abs(rating) > MAX_RATING:
        raise ValueError(
            f"{repr(value)[:40]} is not a rating. Give a whole number up to {MAX_RATING};"
            f" {ORDINARY} is ordinary."
        )
    return rating


def _rating_or_dice(value: object) -> int | str:
    if _whole(value) is not None:
        return _rating(value)
    if isinstance(value, str) and "d" in value.lower():
        return _dice(value)
    raise ValueError(
        f"{repr(value)[:40]} is neither a rating nor dice. Give a whole number such as 4,"
        ' or dice such as "d10" or "2d8".'
    )


def _as_weapon(value: object) -> object:
    """Expand a bare word to `{ kind = word }`, and accept the other names for a fist."""
    table = {"kind": value} if isinstance(value, str) else value
    if not isinstance(table, Mapping):
        return table
    fists = ("fist", "fists", "fistfight")
    return {key: UNARMED if fold(str(word)) in fists else word for key, word in table.items()}


Rating = Annotated[int | str, BeforeValidator(_rating_or_dice)]
Points = Annotated[int, Field(ge=0, le=MAX_POINTS)]
RatingKey = Annotated[int, BeforeValidator(_rating)]


class Abilities(Form):
    """A hero's abilities. Each is a rating, or dice."""

    brawling: Rating = Field(ORDINARY, description="Counts towards a weapon's attack limit.")
    combat: Rating = Field(ORDINARY, description="Counts towards every attack limit.")
    blade: Rating = Field(ORDINARY, description="Rolled with a blade.")
    flail: Rating = Field(ORDINARY, description="Rolled with a flail.")
    hafted: Rating = Field(ORDINARY, description="Rolled with a hafted weapon.")
    fistfight: Rating = Field(ORDINARY, description="Rolled unarmed.")
    shield: Rating = Field(ORDINARY, description="Rolled with a shield as the second weapon.")
    tactics: Rating = Field(ORDINARY, description="Draws an attack; the unarmed defense limit.")
    strategy: Rating = Field(ORDINARY, description="Splits a monster's attack.")
    health: Rating = Field(ORDINARY, description="Resists mortal wounds.")


class HeroWeaponForm(Form):
    kind: Annotated[str, one_of("kind of weapon", (*TABLE_11, UNARMED))] = UNARMED
    physique: Annotated[Points, Field(le=MAX_RATING)] = Field(
        0, description="The physique that it requires."
    )

    @model_validator(mode="after")
    def _fits_its_kind(self) -> Self:
        if self.kind in TABLE_11 and "physique" not in self.model_fields_set:
            raise FormError(
                f"A {self.kind} weapon needs its required physique."
                f' Write {{ kind = "{self.kind}", physique = 3 }}.',
                kind="no_physique",
                weapon=self.kind,
            )
        if self.kind not in TABLE_11 and self.physique:
            raise ValueError(
                f"Only a {', '.join(TABLE_11)} weapon requires physique."
                " Give one of those as its kind, or leave physique out."
            )
        return self


class OffHandForm(HeroWeaponForm):
    kind: Annotated[str, one_of("kind of weapon", (*TABLE_11, UNARMED, SHIELD))] = UNARMED

    @model_validator(mode="after")
    def _fits_its_kind(self) -> Self:
        """The main weapon sets the limits, so this one's physique may be left out."""
        return self


class HeroEntry(Entry):
    roster = "hero"

    physique: Points = Field(ORDINARY, description="Compared with what the weapon requires.")
    agility: Points | None = optional("Damage drains it first.", left_out="physique")
    endurance: Points | None = optional("Damage drains it next.", left_out="physique")
    agility_spent: Points = Field(0, description="Agility points already lost.")
    endurance_spent: Points = Field(0, description="Endurance points already lost.")
    mortal_wounds: Points = Field(0, description="Mortal wounds already taken.")
    armor: Points = Field(
        0, description="Taken off a monster's roll. Over the defense limit it counts half."
    )
    abilities: Abilities = Field(default_factory=Abilities.model_construct)
    weapon: Annotated[HeroWeaponForm | None, BeforeValidator(_as_weapon)] = optional(
        left_out="unarmed"
    )
    grip: Annotated[str, one_of("grip", GRIPS)] = Field(
        GRIPS[0], description="Two hands rule out a shield and a second weapon."
    )
    off_hand: Annotated[OffHandForm | None, BeforeValidator(_as_weapon)] = Field(
        None, description="A second weapon, a fist or the shield, whose roll adds to defense."
    )
    shield: Points = Field(
        0, description="Its rating, which adds to armor, by no more than physique."
    )
    tactics: Annotated[str, one_of("hero's tactics", HERO_TACTICS)] = HERO_TACTICS[0]

    @property
    def pools(self) -> dict[str, int]:
        """The hero's agility and endurance when none is spent."""
        given = {"agility": self.agility, "endurance": self.endurance}
        return {pool: self.physique if most is None else most for pool, most in given.items()}

    @model_validator(mode="before")
    @classmethod
    def _abilities_are_in_their_table(cls, table: object) -> object:
        """Refuse an ability written outside `abilities`. A hero also has a `shield` key."""
        for word, value in table.items() if isinstance(table, Mapping) else ():
            key = fold(str(word))
            if key in Abilities.model_fields and key != SHIELD and _whole(value) is not None:
                raise ValueError(f"{key} is an ability. Write abilities = {{ {key} = {value} }}.")
        return table


class MonsterEntry(Entry):
    roster = "monster"

    attack: Rating = Field(description="Dice, or a rating.")
    defense: Points = Field(0, description="Taken off the hero's roll.")
    limit: Points | None = Field(None, description="The most that its result can be.")
    maneuver: Rating = Field(ORDINARY, description="Resists volunteers and strategy.")
    tactics: Annotated[str, one_of("monster's tactics", MONSTER_TACTICS)] = MONSTER_TACTICS[0]
    split: bool = Field(False, description="The monster chooses to attack one die at a time.")
    after_lull: bool = Field(False, description="A quiet minute refills agility before it comes.")


class BrawlingScenario(Scenario):
    rosters = ("hero", "monster")

    hero: list[HeroEntry] = Field([], description="Heroes are offered their options in this order.")
    monster: list[MonsterEntry] = Field([], description="Monsters attack in this order.")
    dice: dict[RatingKey, Annotated[str, BeforeValidator(_dice)]] = Field(
        {}, description="The dice that a rating rolls, in place of the invented table."
    )
    prices: dict[RatingKey, Annotated[float, Field(ge=0)]] = Field(
        {}, description="The price in silver of each cost rating."
    )
