"""The GM's commands. The terminal's words, the web's JSON and Python all become one of these.

Each is one move: it shows in the log, and one undo takes it back. `do` is the command's name,
followed by any other spelling that the JSON routes have published.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, Literal, dataclass_transform

from pydantic import Field, StrictInt

from tussle.core.errors import TussleError, in_field
from tussle.core.forms import MAX_FIGHTERS
from tussle.core.game import DAY
from tussle.core.narrator import name_all
from tussle.core.records import Modifier, RollQuestion
from tussle.core.ruleset import Data
from tussle.core.rulings import Setting
from tussle.core.scenario import Scenario
from tussle.core.spelling import fold, lookup, meaning_of
from tussle.core.views import Imposed
from tussle.files.scenarios import checked, playable
from tussle.table.gm import modifiers, scenario_edits
from tussle.table.history import Points
from tussle.table.table import Table

LARGEST_MODIFIER = 100

# These limits are checked when a command is read from JSON.
Words = Annotated[str, Field(max_length=300)]
Names = Annotated[Sequence[Words], Field(min_length=1, max_length=MAX_FIGHTERS)]


@dataclass_transform(frozen_default=True, kw_only_default=True)
class Command(ABC):
    """Every subclass is a frozen dataclass of the command's values."""

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True, kw_only=True)(cls)

    @abstractmethod
    def carry_out(self, table: Table) -> None: ...


class Modify(Command):
    """`mod` adds a row to one roll: the one being asked for, or else the next of `who`.

    `scene`, or that `scope`, adds it to every roll of some `kinds` (left out, the usual ones) until
    it is lifted. Rolls that the unfinished action has made stand, unless it held `all_along`.
    """

    do: Literal["mod", "scene", "modify"] = "mod"
    amount: int
    label: Words = ""
    who: Words | None = None
    scope: Literal["roll", "scene"] = "roll"
    kinds: Annotated[Sequence[Words], Field(max_length=30)] | None = None
    all_along: bool = False

    def carry_out(self, table: Table) -> None:
        if not 0 < abs(self.amount) <= LARGEST_MODIFIER:
            template = "Give a modifier of 1 to {most}, up or down."
            raise TussleError.worded(template, ("amount",), most=LARGEST_MODIFIER)
        label = "".join(filter(str.isprintable, " ".join(self.label.split())))[:80] or "GM's call"
        who = "" if self.who is None else table.name_of(self.who)
        if "scene" in (self.do, self.scope):
            modifier = Modifier(self.amount, label, who, self._kinds(table))
            in_force = (*table.scene.modifiers, modifier)
            _set_modifiers(table, who, modifiers.describe(modifier), in_force, self.all_along)
            return
        if not who and isinstance(table.question, RollQuestion):
            who = table.question.who
        title = modifiers.describe(modifier := Modifier(self.amount, label, who))
        with table.overruling(title) as position:
            position.overrule(who, title, position.scene)
            position.waiting += (modifier,)

    @in_field("kinds")
    def _kinds(self, table: Table) -> tuple[str, ...]:
        if self.kinds is None:
            return table.ruleset.usual_kinds
        if not self.kinds:
            raise TussleError("Choose at least one kind of roll for the modifier to apply to.")
        return tuple(lookup(kind, table.ruleset.roll_kinds, "kind of roll") for kind in self.kinds)


class Unmod(Command):
    """Lift a modifier, by its `position` in the fight's `modifiers`."""

    do: Literal["unmod", "lift"] = "unmod"
    position: int
    all_along: bool = False

    def carry_out(self, table: Table) -> None:
        if self.position not in range(len(table.modifiers)):
            raise TussleError(f"There is no such modifier. The fight has {len(table.modifiers)}.")
        lifted = table.modifiers[self.position]
        title = f"lifts {modifiers.describe(lifted)}"
        if lifted.kinds:
            in_force = modifiers.without(table.scene.modifiers, lifted)
            _set_modifiers(table, lifted.who, title, in_force, self.all_along)
            return
        with table.overruling(title) as now:
            now.overrule(lifted.who, title, now.scene)
            now.waiting = modifiers.without(now.waiting, lifted)


class Set(Command):
    """Set a piece of state, or a statistic by its key in the scenario, for a fighter or a side."""

    do: Literal["set"] = "set"
    who: Words
    key: Words
    value: Words

    def carry_out(self, table: Table) -> None:
        names, ruleset = table.named(self.who), table.ruleset
        first = table.fighter(names[0])
        fields = [field.key for field in ruleset.fields(table.so_far, first)]
        stats = scenario_edits.stat_keys(table.scenario, names[0])
        head, dot, tail = self.key.partition(".")
        head = lookup(head, dict.fromkeys(stats if dot else [*fields, *stats]), "field")
        key, value, side = head + dot + tail, self.value.strip(), table.scene.sides[first]
        whose = f"{key} for all of {side}" if names[1:] else f"{names[0]}'s {key}"
        title = f"sets {whose} to {value}"
        if dot or head not in fields:
            edited = scenario_edits.with_stat(table.scenario, names, key, value)
            set_scenario(table, names[0], title, edited)
            return
        with table.overruling(title) as position:
            position.edit(names, key, value, title)


class Edit(Command):
    """Several `set`s on one fighter or on several, as one move: all of them are made, or none."""

    do: Literal["edit"] = "edit"
    who: Words | Names
    values: Annotated[dict[Words, Words], Field(min_length=1, max_length=50)]

    def carry_out(self, table: Table) -> None:
        given = [self.who] if isinstance(self.who, str) else self.who
        names = [*dict.fromkeys(table.name_of(each) for each in given)]
        with table.overruling(f"sets {name_all(names)}'s {', '.join(self.values)}"):
            for name in names:
                self._edit(table, name)

    def _edit(self, table: Table, name: str) -> None:
        state = {fold(each.key) for each in table.ruleset.fields(table.scene, table.fighter(name))}
        # Statistics come first, since hit points and the like are measured against them.
        for key in sorted(self.values, key=lambda key: fold(key) in state):
            with in_field("values", key):
                Set(who=name, key=key, value=self.values[key]).carry_out(table)


class Impose(Command):
    """Lay a condition or a modifier on fighters: for some `seconds`, or else until it is lifted.

    `amount` is the size of a modifier, or the ST of bonds. A condition that has none ignores it.
    """

    do: Literal["impose"] = "impose"
    who: Names
    what: Words
    amount: Annotated[int, Field(ge=-9999, le=9999)] = 0
    seconds: Annotated[int, Field(ge=0, le=365 * DAY)] = 0

    def carry_out(self, table: Table) -> None:
        with in_field("who"):
            names = [*dict.fromkeys(map(table.name_of, self.who))]
        with in_field("what"):
            known = {each.name: each for each in table.ruleset.impositions()}
            what = meaning_of(self.what, known, "condition or modifier")
        if what.asks and not self.amount:
            raise TussleError.worded("Give {what} an amount.", ("amount",), what=what.name)
        imposed = Imposed(what.name, self.amount if what.asks else 0, self.seconds)
        with table.overruling(f"lays {imposed} on {name_all(names)}") as position:
            for name in names:  # each has a line of the log, which only his own side may read
                position.edit([name], what.key, imposed, f"lays {imposed} on {name}")


class DealDamage(Command):
    """Hurt fighters or sides from outside the rules, as a spell or a fall does.

    `amount` is a number or dice, such as "2d+1". `how` has the particulars, such as
    {"type": "cut", "location": "arm"}, or else the same in words: "cut at arm".
    """

    do: Literal["damage"] = "damage"
    who: Names
    amount: StrictInt | Words
    how: Annotated[dict[Words, Words], Field(max_length=20)] | Words = ""

    def carry_out(self, table: Table) -> None:
        table.begin_points(Points("damage", tuple(self.who), str(self.amount), self.how))


class Heal(Command):
    """Give back what fighters or sides have lost. `amount` is a number or dice."""

    do: Literal["heal"] = "heal"
    who: Names
    amount: StrictInt | Words

    def carry_out(self, table: Table) -> None:
        table.begin_points(Points("heal", tuple(self.who), str(self.amount)))


class Force(Command):
    """Begin an action although the rules refuse it."""

    do: Literal["force"] = "force"
    action: Words

    def carry_out(self, table: Table) -> None:
        table.play(self.action, force=True)


class Give(Command):
    """Give a fighter the turn. An unfinished action is set aside, unless it has hurt somebody."""

    do: Literal["give", "turn"] = "give"
    who: Words

    def carry_out(self, table: Table) -> None:
        fighter, scene = table.fighter(self.who), table.scene.copy()
        table.ruleset.give_turn(scene, fighter)
        title = f"gives the turn to {scene.names[fighter]}"
        with table.overruling(title) as position:
            position.overrule("", title, scene)
            position.wind_back()


class ChangeRulings(Command):
    """Change switches."""

    do: Literal["ruling", "rule"] = "ruling"
    rulings: Annotated[dict[Words, Setting], Field(max_length=50)]

    def carry_out(self, table: Table) -> None:
        edited = scenario_edits.with_rulings(table.scenario, self.rulings)
        if edited != table.scenario:
            title = "rules " + ", ".join(f"{key} = {value}" for key, value in self.rulings.items())
            set_scenario(table, "", title, edited)


class Add(Command):
    """Bring in a fighter, written as a scenario would list him under `roster`.

    `definitions` are the named tables that he may refer to, such as those under `weapon` or
    `power`. The fight keeps any that it already has under the same name.
    """

    do: Literal["add"] = "add"
    fighter: Data
    roster: Words | None = None
    definitions: dict[str, list[Data]] | None = None

    def carry_out(self, table: Table) -> None:
        scenario = scenario_edits.with_definitions(table.scenario, self.definitions or {})
        rosters = table.ruleset.rosters
        roster = lookup(self.roster or rosters[0], rosters, "kind of fighter")
        listed = {roster: [*getattr(scenario, roster), self.fighter]}
        entry = getattr(checked(scenario.given | listed, whole=False), roster)[-1]
        entries = scenario_edits.newcomers(scenario, entry)
        title = f"brings in {', '.join(each.name for each in entries)}"
        set_scenario(table, "", title, scenario.with_entries([*scenario.entries, *entries]))


class Remove(Command):
    """Take a fighter out of the fight."""

    do: Literal["remove"] = "remove"
    who: Words

    def carry_out(self, table: Table) -> None:
        name = table.name_of(self.who)
        if len(table.scene.names) == 1:
            raise TussleError(f"{name} is the last fighter. Add another first.")
        edited = table.ruleset.without(table.scenario, name)
        set_scenario(table, "", f"removes {name}", edited)


def set_scenario(table: Table, who: str, title: str, edited: Scenario) -> None:
    """Go on with the fight as it stands under an edited scenario, as one move of the GM's."""
    ruleset = table.ruleset
    scenario = playable(ruleset.pinned(edited, like=table.scenario))
    scene = ruleset.restore(scenario, ruleset.dump(table.scene))
    scene.modifiers = tuple(each for each in scene.modifiers if each.who in ("", *scene.names))
    with table.overruling(title) as position:
        step = position.unfinished()
        if step and step.kind == "action" and step.who in scene.names:
            with suppress(TussleError):  # the actor keeps his turn, even if a newcomer is faster
                ruleset.give_turn(scene, scene.names.index(step.who))
        position.overrule(who, title, scene, scenario)


def _set_modifiers(
    table: Table, who: str, title: str, in_force: tuple[Modifier, ...], all_along: bool
) -> None:
    before, scene = table.scene.modifiers, table.scene.copy()
    scene.modifiers = in_force
    with table.overruling(title, may_undo_wounds=all_along) as position:
        if position.draft is not None and all_along:
            position.draft = modifiers.backdated(position.draft, before, in_force)
        elif position.draft is not None:
            position.draft = modifiers.with_rolls_standing(position.draft, before)
        position.overrule(who, title, scene)
