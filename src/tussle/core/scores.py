"""Scores: one fighter's number for one roll, and the rows that explain it."""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from tussle.core.dice import Dice
from tussle.core.records import Row, Working


@final
class Roll:
    """A kind of roll that the rules call for. Rules keep these as constants.

    `rule` is the topic that explains it; `kind` is the group that a scene modifier can name,
    and `subkind` a narrower one, where a rule needs to tell rolls of one kind apart.
    The score is added to the dice if the roll `adds`, and is otherwise a number to roll under.
    """

    def __init__(
        self, title: str, rule: str, kind: str, dice: Dice, subkind: str = "", adds: bool = True
    ) -> None:
        self.title: Final = title
        self.rule: Final = rule
        self.kind: Final = kind
        self.subkind: Final = subkind
        self.adds: Final = adds
        self.dice: Final = dice


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Score:
    """A base plus labelled rows. Only a table referee keeps the rows, in `working`."""

    def __init__(self, value: i64, dice: Dice, working: Working | None) -> None:
        self._value = value  # a machine integer, which would not mix with its readers' floats
        self.dice = dice
        self.working = working

    @property
    def value(self) -> int:
        return self._value

    @value.setter
    def value(self, value: int) -> None:
        self._value = value

    def add(self, amount: i64, label: str, rule: str = "", reveals: str = "") -> None:
        """Add a row. `rule` overrides the roll's topic; `reveals` names whose secret it shows."""
        self._value += amount
        if self.working is not None and amount:
            _write_row(self.working, label, amount, rule, reveals)

    def cap(self, most: int, label: str, rule: str = "") -> None:
        if self.value > most:
            self.add(most - self.value, label, rule)


def _write_row(working: Working, label: str, amount: i64, rule: str, reveals: str) -> None:
    working.rows.append(Row(label, amount, rule or working.rule, reveals))


class Reading:
    """Turns a dice total into what a rule needs. Equal readings are one branch of the odds."""

    def of(self, total: int, score: int) -> int:
        """The plain reading is the dice plus the score."""
        return total + score

    def words(self, total: int, score: int) -> str:
        """The result, as the table's log puts it."""
        return f"makes {self.of(total, score)}" if score else ""


class Contest:
    """Turns two opposed rolls into what a rule needs, such as who won."""

    def of(self, total: int, score: int, their_total: int, their_score: int) -> int:
        """The plain reading is how far the first side is ahead."""
        return total + score - their_total - their_score

    def margin(self, total: int, score: int) -> str:
        """One side's result, as the table's log puts it."""
        return f"makes {total + score}"

    def words(self, total: int, score: int, their_total: int, their_score: int) -> str:
        """The verdict, with `{first}` and `{second}` standing for the two names.

        What would let one side work out the other's score goes in [square brackets].
        """
        return verdict(self.of(total, score, their_total, their_score))


def verdict(lead: int) -> str:
    if lead == 0:
        return "A tie."
    return f"{{first}} wins[ by {lead}]." if lead > 0 else f"{{second}} wins[ by {-lead}]."
