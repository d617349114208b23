"""The changes that a caller can ask for. Each is one move at the table, told apart by `do`."""

from abc import ABC, abstractmethod
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, StrictInt

from tussle.core.errors import ScenarioError
from tussle.core.forms import MAX_FIGHTERS
from tussle.core.ruleset import Data
from tussle.core.rulings import Setting
from tussle.files.scenarios import explain
from tussle.table import overrides
from tussle.table.table import Table
from tussle.web.open_fight import FightCopy

Words = Annotated[str, Field(max_length=300)]


class MoveRequest(BaseModel, ABC):
    model_config = ConfigDict(extra="forbid")

    revision: int = Field(description="The fight's revision, as the caller last saw it.")

    @abstractmethod
    def make(self, table: Table) -> None: ...

    def is_open_to(self, fighter: str, fight: FightCopy) -> bool:
        """Whether that fighter's seat may make the move. The GM always may."""
        return False


class Play(MoveRequest):
    """Begin an action. Only the GM may `force` an illegal one."""

    do: Literal["play"]
    action: Words
    force: bool = False

    def make(self, table: Table) -> None:
        table.play(self.action, force=self.force)

    def is_open_to(self, fighter: str, fight: FightCopy) -> bool:
        return fighter == fight.awaited and not self.force


class Answer(MoveRequest):
    """Answer the question: with a dice total, each die's face, or an option."""

    do: Literal["answer"]
    answer: StrictInt | Words | Annotated[list[StrictInt], Field(max_length=100)]

    def make(self, table: Table) -> None:
        table.answer(self.answer)

    def is_open_to(self, fighter: str, fight: FightCopy) -> bool:
        return fighter == fight.awaited


class Auto(MoveRequest):
    """Leave this one roll to the table's dice, or this decision or action to tactics."""

    do: Literal["auto"]

    def make(self, table: Table) -> None:
        table.auto()

    def is_open_to(self, fighter: str, fight: FightCopy) -> bool:
        return fighter == fight.awaited


class Cancel(MoveRequest):
    """Give up the unfinished action. A seat may, until the first answer is given."""

    do: Literal["cancel"]

    def make(self, table: Table) -> None:
        table.cancel()

    def is_open_to(self, fighter: str, fight: FightCopy) -> bool:
        step = fight.unfinished
        return bool(step and step.kind == "action" and not step.answers and fighter == step.who)


class Rewind(MoveRequest):
    """Take back the last move, or make it again. A seat may take back its own decision."""

    do: Literal["undo", "redo"]

    def make(self, table: Table) -> None:
        (table.undo if self.do == "undo" else table.redo)()

    def is_open_to(self, fighter: str, fight: FightCopy) -> bool:
        return self.do == "undo" and fighter == fight.may_retract


class Modify(MoveRequest):
    """Add a row to the next roll, or to every roll of some `kinds` in the scene."""

    do: Literal["modify"]
    amount: int
    label: Words = ""
    who: Words | None = None
    scope: Literal["roll", "scene"] = "roll"
    kinds: list[Words] = Field([], max_length=30)
    all_along: bool = Field(False, description="For a scene: the action's earlier rolls too.")

    def make(self, table: Table) -> None:
        if self.scope == "roll":
            overrides.modify_roll(table, self.amount, self.label, self.who)
        else:
            overrides.modify_scene(
                table, self.amount, self.label, self.who, self.kinds, all_along=self.all_along
            )


class Lift(MoveRequest):
    """Remove a modifier, by its place in `modifiers`."""

    do: Literal["lift"]
    position: int

    def make(self, table: Table) -> None:
        overrides.lift_modifier(table, self.position)


class Set(MoveRequest):
    """Set a piece of a fighter's state, or a statistic under its key in the scenario."""

    do: Literal["set"]
    who: Words
    key: Words
    value: Words

    def make(self, table: Table) -> None:
        overrides.set_value(table, self.who, self.key, self.value)


class Edit(MoveRequest):
    """Set several things about a fighter in one move: all of them, or none."""

    do: Literal["edit"]
    who: Words
    values: dict[Words, Words] = Field(min_length=1, max_length=50)

    def make(self, table: Table) -> None:
        overrides.set_values(table, self.who, self.values)


class Damage(MoveRequest):
    """Hurt fighters or whole sides from outside the rules, as a spell or a fall does."""

    do: Literal["damage"]
    who: list[Words] = Field(min_length=1, max_length=MAX_FIGHTERS)
    amount: StrictInt | Words = Field(description='A number, or dice such as "2d+1".')
    how: Words = Field("", description='Such as "cut at arm".')

    def make(self, table: Table) -> None:
        overrides.damage(table, f"{', '.join(self.who)} {self.amount} {self.how}")


class Heal(MoveRequest):
    """Give back what fighters or whole sides have lost, by a number or by dice."""

    do: Literal["heal"]
    who: list[Words] = Field(min_length=1, max_length=MAX_FIGHTERS)
    amount: StrictInt | Words

    def make(self, table: Table) -> None:
        overrides.heal(table, f"{', '.join(self.who)} {self.amount}")


class GiveTurn(MoveRequest):
    """Let a fighter act now."""

    do: Literal["turn"]
    who: Words

    def make(self, table: Table) -> None:
        overrides.give_turn(table, self.who)


class Rule(MoveRequest):
    """Change switches."""

    do: Literal["rule"]
    rulings: dict[Words, Setting] = Field(max_length=50)

    def make(self, table: Table) -> None:
        overrides.set_rulings(table, self.rulings)


class Add(MoveRequest):
    """Bring in a fighter, given as a scenario would list him under `roster`."""

    do: Literal["add"]
    fighter: Data
    roster: Words | None = None

    def make(self, table: Table) -> None:
        try:
            overrides.add_fighter(table, self.fighter, self.roster)
        except ScenarioError as error:  # the caller knows the fighter, but not his place in a list
            raise explain(ScenarioError(str(error), error.place[2:]), self.fighter) from None


class Remove(MoveRequest):
    """Take a fighter out of the fight."""

    do: Literal["remove"]
    who: Words

    def make(self, table: Table) -> None:
        overrides.remove_fighter(table, self.who)


class Automate(MoveRequest):
    """Say what the table plays by itself, for one fighter or for all."""

    do: Literal["automate"]
    who: Words | None = None
    dice: bool | None = None
    decisions: bool | None = None
    actions: bool | None = None

    def make(self, table: Table) -> None:
        what = self.model_dump(include={"dice", "decisions", "actions"}, exclude_none=True)
        table.automate(self.who, **what)


AnyMove = Annotated[
    Play
    | Answer
    | Auto
    | Cancel
    | Rewind
    | Modify
    | Lift
    | Set
    | Edit
    | Damage
    | Heal
    | GiveTurn
    | Rule
    | Add
    | Remove
    | Automate,
    Field(discriminator="do"),
]
