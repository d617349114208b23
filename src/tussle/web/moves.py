"""The JSON moves, told apart by `do`: those of play, and one for each of the GM's commands."""

from typing import TYPE_CHECKING, Annotated, Literal, Union

from pydantic import ConfigDict, Field, StrictInt

from tussle.table.gm.commands import Command, Words
from tussle.table.table import Table
from tussle.web.open_fight import FightCopy


class MoveRequest(Command):
    __pydantic_config__ = ConfigDict(extra="forbid")

    revision: Annotated[int, Field(description="The fight's revision, as the caller last saw it.")]

    def is_open_to(self, fighter: str, fight: FightCopy) -> bool:
        """Whether that fighter's seat may make the move. The GM always may."""
        return False


class Play(MoveRequest):
    """Begin an action. Only the GM may `force` an illegal one."""

    do: Literal["play"]
    action: Words
    force: bool = False

    def carry_out(self, table: Table) -> None:
        table.play(self.action, force=self.force)

    def is_open_to(self, fighter: str, fight: FightCopy) -> bool:
        return fighter == fight.awaited and not self.force


class Answer(MoveRequest):
    """Answer the question: with a dice total, each die's face, or an option."""

    do: Literal["answer"]
    answer: StrictInt | Words | Annotated[list[StrictInt], Field(max_length=100)]

    def carry_out(self, table: Table) -> None:
        table.answer(self.answer)

    def is_open_to(self, fighter: str, fight: FightCopy) -> bool:
        return fighter == fight.awaited


class Auto(MoveRequest):
    """Leave this one roll to the table's dice, or this decision or action to tactics."""

    do: Literal["auto"]

    def carry_out(self, table: Table) -> None:
        table.auto()

    def is_open_to(self, fighter: str, fight: FightCopy) -> bool:
        return fighter == fight.awaited


class Cancel(MoveRequest):
    """Give up the unfinished action. A seat may, until the first answer is given."""

    do: Literal["cancel"]

    def carry_out(self, table: Table) -> None:
        table.cancel()

    def is_open_to(self, fighter: str, fight: FightCopy) -> bool:
        return fighter == fight.may_cancel


class UndoOrRedo(MoveRequest):
    """Take back the last move, or make it again. A seat may take back its own decision."""

    do: Literal["undo", "redo"]

    def carry_out(self, table: Table) -> None:
        (table.undo if self.do == "undo" else table.redo)()

    def is_open_to(self, fighter: str, fight: FightCopy) -> bool:
        return self.do == "undo" and fighter == fight.may_retract


class Automate(MoveRequest):
    """Say what the table plays by itself, for one fighter or for all."""

    do: Literal["automate"]
    who: Words | None = None
    dice: bool | None = None
    decisions: bool | None = None
    actions: bool | None = None

    def carry_out(self, table: Table) -> None:
        what = {"dice": self.dice, "decisions": self.decisions, "actions": self.actions}
        table.automate(self.who, **{key: on for key, on in what.items() if on is not None})


if TYPE_CHECKING:
    AnyMove = MoveRequest
else:
    _GM_MOVES = (
        type(each.__name__, (each, MoveRequest), {"__doc__": each.__doc__, "__module__": __name__})
        for each in Command.__subclasses__()
        if each is not MoveRequest
    )
    _MOVES = (Play, Answer, Auto, Cancel, UndoOrRedo, Automate, *_GM_MOVES)
    AnyMove = Annotated[Union[_MOVES], Field(discriminator="do")]  # noqa: UP007 (`|` takes no tuple)
