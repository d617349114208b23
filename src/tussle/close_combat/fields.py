"""The one table of a fighter's plain fields, which drives saving, editing and carrying on.

Conditions have a list of their own, and weapons and holds are handled separately.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from tussle.close_combat.engine.state.body import LOCATIONS, POSTURES, TORSO
from tussle.close_combat.engine.state.fighter import NOBODY, Fate, Fighter
from tussle.close_combat.engine.state.hexes import DIRECTIONS, NOWHERE, Arc, Hex, hex_at, q_of, r_of
from tussle.close_combat.engine.state.melee import Melee
from tussle.close_combat.engine.state.published import LIMBS, limb_names
from tussle.core.ruleset import Data
from tussle.core.spelling import fold, meaning_of, whole_number

NOTHING = ("none", "nobody", "nothing", "")


@dataclass(frozen=True)
class Storage:
    """How a kind of value is written in a saved fight, and read back. False values are omitted."""

    write: Callable[[Melee, Any], Any]
    read: Callable[[Melee, Any], Any]


@dataclass(frozen=True)
class FieldWording:
    """How a kind of value is shown to the GM, and read from typed text."""

    write: Callable[[Any], str]
    read: Callable[[str, str], Any]
    hint: str = ""


def listed(typed: str, names: Iterable[str] = ()) -> list[str]:
    """Split a list at its commas, but not within one of `names`, such as "Axe, Great"."""
    with_commas = sorted((name for name in names if "," in name), key=len, reverse=True)
    item = rf"\s*(?:{'|'.join(map(re.escape, with_commas))})[^,]*|[^,]+"
    return [each for each in re.findall(item, typed, re.IGNORECASE) if fold(each) not in NOTHING]


def cell(place: Hex) -> tuple[int, int]:
    return q_of(place), r_of(place)


def stored(melee: Melee, thing: object, table: Mapping[str, Storage]) -> Data:
    """The attributes that a table names, as plain data. Those with false values are omitted."""
    written = {key: storage.write(melee, getattr(thing, key)) for key, storage in table.items()}
    return {key: value for key, value in written.items() if value}


def read_back(melee: Melee, saved: Data, table: Mapping[str, Storage]) -> dict[str, Any]:
    """The attributes that `stored` wrote."""
    return {key: storage.read(melee, saved.get(key)) for key, storage in table.items()}


FLAG = Storage(lambda _, value: value, lambda _, saved: bool(saved))
WORD = Storage(lambda _, value: value, lambda _, saved: str(saved or ""))
WORDS = Storage(lambda _, value: [*value], lambda _, saved: tuple(map(str, saved or ())))
PLACE = Storage(
    lambda _, at: at != NOWHERE and [*cell(at)], lambda _, at: hex_at(*at) if at else NOWHERE
)
NUMBER = Storage(lambda _, value: value, lambda _, saved: int(saved or 0))
NUMBERS = Storage(lambda _, value: [*value], lambda _, saved: tuple(map(int, saved or ())))
DIRECTION = Storage(lambda _, way: DIRECTIONS[way], lambda _, saved: DIRECTIONS.index(saved))
POSTURE = Storage(lambda _, posture: posture.name, lambda _, saved: POSTURES[saved])
PART = Storage(
    lambda _, part: part is not TORSO and part.name, lambda _, saved: LOCATIONS[saved or TORSO.name]
)
FATE = Storage(lambda _, fate: fate and fate.value, lambda _, saved: saved and Fate(saved))
ARC = Storage(
    lambda _, arc: arc is not Arc.FRONT and arc.value, lambda _, saved: Arc(saved or "front")
)
FIGHTER = Storage(
    lambda melee, index: index != NOBODY and melee.names[index],
    lambda melee, name: melee.names.index(name) if name in melee.names else NOBODY,
)

AS_NUMBER = FieldWording(str, whole_number)
AS_LIMBS = FieldWording(
    lambda limbs: ", ".join(limb_names(limbs)) or "none",
    lambda _, typed: sum({meaning_of(word, LIMBS, "limb") for word in listed(typed)}),
    ", ".join(LIMBS),
)


@dataclass(frozen=True)
class StateField:
    """An attribute of a fighter. The GM can set it if it has a `wording`.

    One that is `carried` keeps its value in the fighter's next fight.
    """

    attribute: str
    storage: Storage = NUMBER
    wording: FieldWording | None = None
    carried: bool = False
    saved_as: str = ""

    @property
    def key(self) -> str:
        """Its name in saved fights, and in the GM's commands."""
        return self.saved_as or self.attribute


FIELDS = (
    StateField("fate", FATE),
    StateField("pain"),
    StateField("shock"),
    StateField("crippled", wording=AS_LIMBS),
    StateField("maimed", carried=True),
    StateField("mending", NUMBERS, carried=True),
    StateField("sprained", wording=AS_LIMBS),
    StateField("breath"),
    StateField("fatigue", wording=AS_NUMBER, carried=True),
    StateField("smothered"),
    StateField("surprised_for", saved_as="dazed"),
    StateField("target", FIGHTER),
    StateField("rage"),
    StateField("aim"),
    StateField("aim_at", FIGHTER),
    StateField("aim_part", PART),
    StateField("evaluation"),
    StateField("evaluated", FIGHTER),
    StateField("facing", DIRECTION),
    StateField("half", DIRECTION),
    StateField("feet", DIRECTION),
    StateField("heading", DIRECTION),
    StateField("posture", POSTURE),
    StateField("yards_run", wording=AS_NUMBER, saved_as="speed"),
    StateField("overshoot"),
    StateField("flank", ARC),
    StateField("on_top_of", FIGHTER),
    StateField("pinned_for", wording=AS_NUMBER),
    StateField("pin_wait", wording=AS_NUMBER),
    StateField("binding"),
    StateField("knuckles"),
    StateField("stripped", carried=True),
    StateField("ablated", NUMBERS, carried=True),
    StateField("parries"),
    StateField("parries_made", NUMBERS),
    StateField("parried", FIGHTER),
    StateField("waiting_shock"),
    StateField("feint"),
    StateField("feint_on", FIGHTER),
)


def carry_fields(was: Fighter, me: Fighter) -> None:
    """Copy the `carried` fields from a fighter to his counterpart in the next fight."""
    for field in FIELDS:
        if field.carried:
            setattr(me, field.attribute, getattr(was, field.attribute))
