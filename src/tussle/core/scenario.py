"""The forms that all rulesets' scenarios share. They are frozen, so an edit makes a copy."""

import re
from collections.abc import Container, Iterable, Mapping, Sequence
from typing import Annotated, ClassVar, Self, TypeVar

from pydantic import BaseModel, Field, JsonValue, WithJsonSchema

from tussle.core.errors import Place, ScenarioError
from tussle.core.forms import FORMAT, LONGEST_NAME, MAX_FIGHTERS, UNTITLED, Form, Name
from tussle.core.party_memory import PartyMemory
from tussle.core.spelling import fold

UNKNOWN = "?"  # in `OnSheet`, for a key of which the sheet's own value was not kept
_UNPUBLISHED = WithJsonSchema(None)  # for a key that Tussle writes, and no form offers
_NUMBERED = re.compile(r"(.+) (\d{1,6})")


def read_name(name: str) -> tuple[str, int | None]:
    """Split a name such as "Guard 2" into a group and a number."""
    numbered = _NUMBERED.fullmatch(name)
    return (numbered[1], int(numbered[2])) if numbered else (name, None)


class OnSheet(BaseModel, extra="allow", frozen=True, defer_build=True):
    """A fighter's figures as the character sheet has them, under the keys of an entry.

    With it, a newer sheet can keep the GM's changes. Tussle writes it, and no rule reads it. With a
    `name` it is the whole sheet. Without one it has only the keys in which the entry differs.
    """

    name: str | None = None
    __pydantic_extra__: dict[str, JsonValue] = Field(init=False)

    @property
    def figures(self) -> dict[str, JsonValue]:
        return self.__pydantic_extra__

    @property
    def is_known(self) -> bool:
        """Whether it records something, and no figure of it is unknown."""
        return bool(self.model_fields_set) and UNKNOWN not in self.figures.values()


class Entry(Form):
    """One fighter, or `count` identical ones, who are then numbered: Guard 1, Guard 2."""

    roster: ClassVar[str]  # the scenario's key that lists entries of this kind
    action_keys: ClassVar[tuple[str, ...]] = ("plan",)  # the keys whose lines may be actions

    name: Name
    count: int = Field(1, ge=1, le=MAX_FIGHTERS, description="Copies: Guard 1, Guard 2.")
    plan: list[Annotated[str, Field(min_length=1, max_length=400)]] = Field(
        [], max_length=50, description="What to do in place of the usual tactics, best first."
    )
    notes: list[str] = Field([], description="What was assumed or left out in the import.")
    on_sheet: Annotated[OnSheet | None, _UNPUBLISHED] = None

    @property
    def names(self) -> list[str]:
        if self.count == 1:
            return [self.name]
        return [f"{self.name} {number + 1}" for number in range(self.count)]

    @property
    def group(self) -> str:
        """The name of the fighter's group. A lone fighter is a group of one."""
        return self.name if self.count > 1 else read_name(self.name)[0]

    @property
    def number(self) -> int | None:
        """The fighter's number in his group, if he has one and has an entry to himself."""
        return None if self.count > 1 else read_name(self.name)[1]

    @property
    def stated_side(self) -> str | None:
        """The side that the entry names, or None if it has no `side` key."""
        return None

    @property
    def answers_to(self) -> set[str]:
        """The folded names that an order may use for the fighter, his group and his side."""
        return set(map(fold, [*self.names, self.group, self.stated_side or self.name]))

    def singly(self, *, under_way: bool = False) -> list[Self]:
        """One entry for each fighter. If the fight is `under_way`, each keeps his place."""
        if self.count == 1:
            return [self]
        keys = {key: value for key, value in self.given.items() if key != "count"}
        return [self.model_construct(None, **keys | {"name": name}) for name in self.names]


class Scenario(Form):
    """The keys that a scenario of any ruleset has."""

    rosters: ClassVar[tuple[str, ...]]  # the keys that list fighters

    format: int = Field(FORMAT, ge=1, le=FORMAT, description="The version of this file format.")
    ruleset: str = Field(description='"close-combat" or "brawling".')
    name: Name = UNTITLED
    about: str = Field("", max_length=4000, description="A description of the fight.")
    rulings: dict[str, bool | int | float | str] = Field(
        {}, description="A preset, or single switches."
    )
    party: Annotated[PartyMemory, _UNPUBLISHED] = Field(default_factory=PartyMemory.model_construct)

    @property
    def entries(self) -> list[Entry]:
        return [entry for roster in self.rosters for entry in getattr(self, roster)]

    @property
    def names(self) -> list[str]:
        """Every fighter's name, in the order of the scene."""
        return [name for entry in self.entries for name in entry.names]

    @property
    def names_for_orders(self) -> set[str]:
        """The folded name of every fighter, group and side."""
        return {name for entry in self.entries for name in entry.answers_to}

    def usual_rulings(self) -> dict[str, str]:
        """The defaults of the switches whose default depends on who is fighting."""
        return {}

    def implied_rulings(self) -> dict[str, str]:
        """The settings that the scenario's other keys imply. They override the usual ones."""
        return {}

    def default_rulings(self) -> dict[str, str]:
        return self.usual_rulings() | self.implied_rulings()

    def role_of(self, name: str, side: str) -> list[str]:
        """What is said of a fighter outside his entry, such as his side's orders, without names."""
        return []

    def unscripted(self) -> Self:
        """The scenario without any plan, or other list of what a fighter is to do."""
        return self.with_entries(
            each.but(**dict.fromkeys(each.action_keys)) for each in self.entries
        )

    def titled(self, title: str) -> Self:
        """The scenario, named after a fight's title, which is cut short if it is too long."""
        return self if title == self.name else self.but(name=title[:LONGEST_NAME])

    def entry_of(self, name: str) -> Entry:
        return next(entry for entry in self.entries if name in entry.names)

    def one_by_one(self) -> list[Entry]:
        """An entry for each fighter, in the order of the scene."""
        return [each for entry in self.entries for each in entry.singly()]

    def apart(self, names: Container[str], *, under_way: bool = False) -> list[Entry]:
        """The entries, with each group that has one of these folded names split up."""
        entries = []
        for entry in self.entries:
            is_named = any(fold(name) in names for name in entry.names)
            entries += entry.singly(under_way=under_way) if is_named else [entry]
        return entries

    def with_notes(self, notes: list[str]) -> Self:
        """Put notes about the whole file on the first fighter, since only fighters have notes."""
        if not notes or not self.entries:
            return self
        first = self.entries[0]
        return self.replacing(first, first.but(notes=[*dict.fromkeys(first.notes + notes)]))

    def replacing(self, old: Entry, *new: Entry) -> Self:
        """The scenario with the entry `old` replaced by the `new` ones, if any."""
        return self.with_entries(
            each for entry in self.entries for each in (new if entry is old else [entry])
        )

    def with_entries(self, entries: Iterable[Entry]) -> Self:
        """The scenario with these entries in place of its own."""
        listed: dict[str, list[Entry]] = {roster: [] for roster in self.rosters}
        for entry in entries:
            listed[entry.roster].append(entry)
        return self.but(**{roster: found or None for roster, found in listed.items()})

    def forgetting(self, names: set[str]) -> Self:
        """The scenario with no order or hold that uses one of these folded names."""
        return self


E = TypeVar("E", bound=Entry)


def roll_call(rosters: Mapping[str, Sequence[E]]) -> list[tuple[str, E, Place]]:
    """Each fighter's name, entry and place in the scenario. Raises if two names are equal."""
    called: dict[str, tuple[str, E, Place]] = {}
    for roster, entries in rosters.items():
        for position, entry in enumerate(entries):
            place = (roster, position)
            for name in entry.names:
                if fold(name) in called:
                    message = f"Two fighters are called {name!r}. Rename one, or use count."
                    raise ScenarioError(message, (*place, "name"), "namesakes", name=name)
                if len(called) == MAX_FIGHTERS:
                    message = f"A fight holds at most {MAX_FIGHTERS} fighters. Leave some out."
                    raise ScenarioError(message, place)
                called[fold(name)] = (name, entry, place)
    if not called:
        tables = " and ".join(f"[[{roster}]]" for roster in rosters)
        raise ScenarioError(f"There is nobody to fight. Add {tables} tables.", kind="nobody")
    return list(called.values())
