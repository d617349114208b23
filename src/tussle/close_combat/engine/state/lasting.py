"""What lasts from turn to turn: a condition's time and amount, and a user's powers in progress.

A record is never changed once a fighter has it, so copies of a fight can share it.
"""

from typing import Final, NamedTuple, final

from mypy_extensions import i64, mypyc_attr

from tussle.close_combat.engine.state.conditions import SHOWN, Condition
from tussle.close_combat.engine.state.hexes import NOWHERE, Hex, distance
from tussle.close_combat.engine.state.powers.records import Ending, Power


class Lasting(NamedTuple):
    """One application of a condition to a fighter. The condition ends when the last one does."""

    condition: Condition
    turns: int = 0  # the fighter's own turns; 0 if no time is set, or the user keeps the time
    amount: int = 0  # of a modifier; a binding's ST; or the levels of damage that will repeat
    against: str = ""  # the kind of attack, the type of damage or the weapon that it concerns
    power: Power | None = None  # None if it came from a rule or the GM
    by: int = -1  # the user of that power
    ending: Ending = Ending.TIME
    effect: int = 0  # for damage that repeats: its position among the power's effects
    times: int = 0  # and how many more times it will come

    @property
    def name(self) -> str:
        """The name on a card or in a row: that of its power, if it has one."""
        return f"{self.condition.name} modifier" if self.power is None else self.power.name

    @property
    def is_plain(self) -> bool:
        """Whether it records only how long a condition lasts."""
        return self.power is None and not self.amount

    @property
    def is_an_effect(self) -> bool:
        """Whether it is a modifier, a ward or later damage, and so is shown by its own name."""
        return not self.is_plain and not self.condition.bits & SHOWN.bits


@mypyc_attr(acyclic=True)
class _Record:
    """It compares as a named tuple does. Compiled, it is twenty times as quick to make."""

    def fields(self) -> tuple[object, ...]:
        raise NotImplementedError

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Record) and self.fields() == other.fields()

    def __hash__(self) -> int:
        return hash(self.fields())

    def __repr__(self) -> str:
        return f"{type(self).__name__}{self.fields()}"


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Casting(_Record):
    """A spell that a fighter is concentrating on or, once it is cast, is holding."""

    def __init__(
        self, power: Power, points: int, radius: int, target: int, at: int, seconds: int
    ) -> None:
        self.power: Final = power
        self.points: Final = points
        self.radius: Final = radius
        self.target: Final = target
        self.at: Final = at  # the hex that it is meant for, if no fighter is its target
        self.seconds: Final = seconds  # spent on it so far
        self.held = False
        self.score = 0  # the score of the roll to cast it
        self.total = 0  # that roll's dice, which a subject may yet resist

    def fields(self) -> tuple[object, ...]:
        roll = (self.held, self.score, self.total)
        return self.power, self.points, self.radius, self.target, self.at, self.seconds, roll


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Kept(_Record):
    """A lasting power that its user can renew, or that stays on the ground."""

    def __init__(
        self,
        power: Power,
        points: int,
        upkeep: int,
        turns: int,
        subjects: tuple[int, ...],
        at: Hex = NOWHERE,
        radius: i64 = 0,
    ) -> None:
        self.power: Final = power
        self.points: Final = points
        self.upkeep: Final = upkeep
        self.turns: Final = turns  # the user's: at 1 it falls due as his turn begins; 0 sets none
        self.subjects: Final = subjects
        self.at: Final = at  # the centre of an area that stays
        self.radius: Final = radius

    def spans(self, place: Hex) -> bool:
        """Whether it is an area with this hex inside its radius, walls aside."""
        return distance(self.at, place) < self.radius

    def with_turns(self, turns: int) -> "Kept":
        return Kept(
            self.power, self.points, self.upkeep, turns, self.subjects, self.at, self.radius
        )

    def fields(self) -> tuple[object, ...]:
        return self.power, self.points, self.upkeep, self.turns, self.subjects, self.at, self.radius


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class PowerState(_Record):
    """A fighter's powers in progress and spent. Spent ones are known by name."""

    def __init__(self) -> None:
        self.casting: Casting | None = None
        self.kept: tuple[Kept, ...] = ()
        self.used: tuple[str, ...] = ()  # a name for each of the day's uses that is gone
        self.recharging: tuple[tuple[str, int], ...] = ()  # with the turns to wait
        self.reserve_spent = 0
        self.treated: tuple[str, ...] = ()  # for each casting on him that hinders the next
        self.lent = 0  # hit points that will be lost again after the fight

    def copy(self) -> "PowerState":
        twin = PowerState()
        twin.casting, twin.kept, twin.recharging = self.casting, self.kept, self.recharging
        twin.used, twin.reserve_spent = self.used, self.reserve_spent
        twin.treated, twin.lent = self.treated, self.lent
        return twin

    def fields(self) -> tuple[object, ...]:
        spent = (self.used, self.recharging, self.reserve_spent)
        return self.casting, self.kept, spent, self.treated, self.lent

    @property
    def is_casting(self) -> bool:
        """Whether a spell is in progress. One that is cast and held is not."""
        return self.casting is not None and not self.casting.held

    @property
    def keeps_by_concentration(self) -> bool:
        return any(kept.power.concentrate for kept in self.kept)


FRESH: Final = PowerState()
