"""The records that a ruleset gives a front end to draw. Showing them needs no rules.

Those that the web table sends as JSON are dataclasses, since a named tuple would become an array.
"""

from dataclasses import dataclass
from typing import NamedTuple

Cell = tuple[int, int]  # axial (q, r); east is +q, south-east is +r
COMPASS = ("e", "se", "sw", "w", "nw", "ne")
LONG_COMPASS = ("east", "southeast", "southwest", "west", "northwest", "northeast")


@dataclass(frozen=True)
class Gauge:
    """A pool of points, or a countdown."""

    label: str
    value: int
    most: int


@dataclass(frozen=True)
class Card:
    """One fighter at a glance. `gauges` and `details` are for his own side and the GM only."""

    name: str
    side: str
    tactics: str
    out: bool
    conditions: tuple[str, ...]
    gauges: tuple[Gauge, ...]
    details: tuple[tuple[str, str], ...]
    reminders: tuple[str, ...] = ()  # what he is in the middle of doing; his foes are not told
    unremarkable: tuple[str, ...] = ()  # conditions that go without saying, where room is short
    scores: str = ""  # the first of his details, if it needs no label


@dataclass(frozen=True)
class Token:
    """A fighter on the board. Directions are words of `COMPASS`."""

    name: str
    side: str
    at: Cell
    facing: str
    posture: str
    out: bool
    half: str | None  # which side of a shared cell the fighter is on
    legs: Cell | None  # the second cell of a body on the ground
    on_top_of: str | None
    size: int = 0  # 0 is human size; each step up is about half as long again


@dataclass(frozen=True)
class Link:
    """One fighter's grip on another."""

    by: str
    on: str
    hands: int
    pin: bool
    text: str


@dataclass(frozen=True)
class Zone:
    """Cells that a lasting effect covers, such as a fire."""

    name: str
    cells: tuple[Cell, ...]


@dataclass(frozen=True)
class Board:
    """The map of a fight, which everyone may see."""

    tokens: tuple[Token, ...]
    links: tuple[Link, ...]
    walls: tuple[Cell, ...]
    items: tuple[tuple[Cell, str], ...]
    goals: tuple[tuple[Cell, str], ...]
    cover: tuple[Cell, ...] = ()  # low walls
    zones: tuple[Zone, ...] = ()


class Listing(NamedTuple):
    """How an action is shown in a menu."""

    text: str
    group: str
    rule: str
    aim: str  # what counts as success, such as "hits"; empty if the action cannot fail
    target: str | None = None
    cell: Cell | None = None  # where a move ends
    chooser: str | None = None  # whose choice it is, if not the actor's
    line: tuple[Cell, ...] = ()  # the line of fire, from the shooter to the target
    note: str = ""  # such as the range
    area: tuple[Cell, ...] = ()  # what an area, a cone or a blast would cover
    caught: tuple[str, ...] = ()  # everyone in that area, friends too
    part: str = ""  # the part of the body that is aimed at; empty for the torso
    endangered: tuple[str, ...] = ()  # those in the area who are friends, if it does harm
    label: str = ""  # how a page words it, if it can say more than `text` does
    aimable: bool = False  # a cell can be picked for it, by `Ruleset.aimed_at`
    featured: bool = False  # it is always kept in view, as a power with a known effect is
    in_hand: bool = False  # it releases a spell that is held ready, so it comes first
    minor: bool = False  # its odds are shown only on request, or if tactics favour it


class EditableField(NamedTuple):
    """A piece of a fighter's state that the GM can set, with its value as he would type it."""

    key: str
    value: str
    choices: tuple[str, ...] = ()
    hint: str = ""


class Imposition(NamedTuple):
    """A condition or a modifier that the GM can lay on a fighter. It shows in the field `key`."""

    name: str
    key: str
    asks: str = ""  # what its amount is, if it has one
    group: str = "conditions"
    lifted_by: str = ""  # the value of the field that takes it off, if one does


@dataclass(frozen=True)
class Imposed:
    """An `Imposition` as it is laid on. With no `seconds`, it lasts until it is lifted."""

    name: str
    amount: int = 0
    seconds: int = 0

    def __str__(self) -> str:
        amount = f" {self.amount:+d}" if self.amount else ""
        return self.name + amount + (f" for {self.seconds} s" if self.seconds else "")
