"""The ruleset interface: all that a driver or a front end may know about a game."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from typing import Any, Generic, NamedTuple, TypeVar

from tussle.core.caveats import Basis, Caveat
from tussle.core.errors import IllegalActionError, ScenarioError
from tussle.core.game import A, Game, GmAction, S
from tussle.core.gm_damage import GmDamage
from tussle.core.planning import Planning
from tussle.core.plans import Lesson
from tussle.core.records import Modifier
from tussle.core.rulings import Setting, Switch, Topic, respelled, settle
from tussle.core.scenario import E, Entry, OnSheet, Scenario
from tussle.core.spelling import fold
from tussle.core.views import Board, Card, Cell, EditableField, Imposed, Imposition, Listing

Data = dict[str, Any]  # plain data, as TOML and JSON hold it
F = TypeVar("F", bound=Scenario)  # a ruleset's own form of scenario


class CarriedKeys(NamedTuple):
    """Which keys of a scenario go with a party from one fight to the next, and how.

    All but `house_rules` and `definitions` are keys of a fighter's entry.
    """

    condition: tuple[str, ...]  # wounds and the like, which a newer sheet leaves alone
    place: tuple[str, ...]  # how the fighter starts one fight; these are never carried
    conduct: tuple[str, ...]  # how the fighter fights; the next fight may replace these
    house_rules: tuple[str, ...]  # kept, unless the next fight has its own
    definitions: tuple[str, ...] = ()  # lists of tables that an entry refers to by name
    rounds: tuple[str, ...] = ()  # what is left of ammunition and other things that are used up
    weapons: tuple[str, ...] = ()  # lists of named weapons, beginning with those in hand
    remarks: tuple[str, ...] = ()  # notes on the sheet, which no rule reads

    @property
    def per_fight(self) -> tuple[str, ...]:
        return self.place + self.conduct

    def figures_in(self, entry: Data) -> Data:
        """The part of an entry that a character sheet supplies: scores and gear."""
        others = {"side", *Entry.model_fields, *self.remarks, *self.per_fight}
        others |= {*self.condition, *self.rounds}
        return {key: value for key, value in entry.items() if key not in others}

    def on_sheet(self, entry: Data) -> OnSheet:
        """The record of the sheet, for an entry that has not been changed since its import."""
        return OnSheet(name=entry["name"], **self.figures_in(entry))


class Ruleset(ABC, Generic[S, A, F, E]):
    """The part of a ruleset that is not compiled: files, words and views. `game` is the rest."""

    name: str
    title: str
    game: Game[S, A]
    gm_damage: GmDamage[S]
    planning: Planning[S, A]
    schema: type[F]
    switches: tuple[Switch, ...]
    presets: Mapping[str, Mapping[str, Setting]]
    tactics: Mapping[str, str]  # each name, and a line on how it fights
    decisions: tuple[str, ...]  # the keys that `--choose` takes
    roll_kinds: tuple[str, ...]  # the kinds of roll that a scene modifier can name
    usual_kinds: tuple[str, ...]  # those that it covers when it names none
    levers: Mapping[str, int]  # the stats that the lab may vary, and the size of one step in each
    carried: CarriedKeys
    round_name: str  # what the scene's clock counts; empty if it does not run
    naming_orders: tuple[str, ...] = ()  # the orders that a name follows, as in "guard Wes"

    @property
    def rosters(self) -> tuple[str, ...]:
        return self.schema.rosters

    @abstractmethod
    def topics(self) -> Mapping[str, Topic]:
        """The rules reference."""

    def suggestions(self) -> Mapping[str, Sequence[str]]:
        """For a form: the words worth offering under some keys of a fighter's entry."""
        return {}

    @abstractmethod
    def set_up(self, scenario: F) -> S:
        """The scene at the start of a scenario. Raises ScenarioError."""

    @abstractmethod
    def dump_state(self, scene: S, /) -> Data:
        """The ruleset's own part of `dump`, with fighters known by name."""

    @abstractmethod
    def restore_state(self, scene: S, state: Data, /) -> None:
        """Apply a dumped state to a scene that is fresh from `set_up`.

        A fighter who is not in the state starts as the scenario says, and one who is no longer in
        the scenario is dropped. Whether the fight is over is judged again.
        """

    @abstractmethod
    def parse(self, scene: S, text: str, /) -> A:
        """The action that words spell. Raises InvalidActionError or AmbiguousActionError."""

    @abstractmethod
    def candidates(self, scene: S, /) -> Sequence[A]:
        """The plain forms of what the actor might try, legal or not."""

    def variants(self, scene: S, action: A) -> Sequence[A]:
        """Other forms of a candidate, legal or not: another aim, another manner."""
        return ()

    def favourites(self, scene: S, foe: int) -> Sequence[A]:
        """The few legal actions against this foe that the actor's tactics think best."""
        return ()

    def needed(self, scene: S, /) -> Sequence[A]:
        """The legal actions that the actor's own side plainly calls for, such as reloading."""
        return ()

    def aimed_at(self, scene: S, action: A, cell: Cell, /) -> A:
        """An action whose listing is `aimable`, with that cell as its mark or its goal."""
        return action

    def against(self, scene: S, foe: int) -> Sequence[A]:
        """The plain forms of what the actor might try on one fighter, however far away."""
        name = scene.names[foe]
        return [each for each in self.candidates(scene) if self.listing(scene, each).target == name]

    def aftermath(self, scene: S, /) -> Sequence[GmAction]:
        """What is still worth doing once the fight is over. It takes no turns and no dice."""
        return ()

    def read_aftermath(self, scene: S, text: str, /) -> GmAction | None:
        """The `aftermath` action that the words name, if any. Raises TussleError if refused."""
        return None

    def destinations(self, scene: S) -> Sequence[A]:
        """A legal move to each cell of the board that the actor can reach."""
        return ()

    @abstractmethod
    def listing(self, scene: S, action: A, /) -> Listing:
        """How to show an action. `parse` reads its text back as the same action."""

    @abstractmethod
    def named_in(self, scene: S, action: A, /) -> Mapping[str, str]:
        """The names that a refusal of this action may use, such as its `{foe}`."""

    @abstractmethod
    def untargeted(self, scene: S, action: A, /) -> str:
        """An action's words without its target, for a list in which all have the same one."""

    @abstractmethod
    def give_turn(self, scene: S, fighter: int, /) -> None:
        """Make a fighter the actor, with no upkeep. Raises TussleError if he cannot act."""

    @abstractmethod
    def fields(self, scene: S, fighter: int, /) -> Sequence[EditableField]:
        """What `edit` can set."""

    def impositions(self) -> Sequence[Imposition]:
        """What the GM can lay on any fighter for a time."""
        return ()

    def impose(self, scene: S, fighter: int, imposed: Imposed, /) -> None:
        """Lay one of `impositions` on a fighter. Raises TussleError."""
        raise NotImplementedError

    @abstractmethod
    def edit(self, scene: S, fighter: int, key: str, value: str, /) -> None:
        """Set one of `fields`, and all that follows from it. Raises TussleError."""

    @abstractmethod
    def faults(self, scene: S, /) -> list[str]:
        """The invariants that a scene breaks; none, if all is well."""

    @abstractmethod
    def state(self, scene: S, fighter: int, /) -> Data:
        """A fighter's state as `odds --json` publishes it."""

    @abstractmethod
    def profile(self, scene: S, fighter: int, /) -> Data:
        """A fighter's statistics as `show --json` publishes them, under the scenario's keys."""

    @abstractmethod
    def card(self, scene: S, fighter: int, /) -> Card: ...

    @abstractmethod
    def carry(self, finished: S, scene: S, side: str, /) -> None:
        """Put a side that has recovered into the start of its next fight, matching by name.

        Fighters who cannot go on keep their positions and their fate, and take no part. If none can
        go on, the next fight is already over.
        """

    @abstractmethod
    def survivor(self, scenario: F, entry: E, scene: S, fighter: int, /) -> E | None:
        """The fighter's entry for another fight, with his wounds. None if he cannot go on."""

    @abstractmethod
    def refitted(self, party: F, entry: E) -> E:
        """A member's entry, with wounds and ammunition adjusted to fit his changed figures."""

    def as_read(self, scenario: F, scene: S, under_way: bool) -> F:
        """The scenario without what the rules ignore. If two match, their fights do too.

        If the fight is `under_way`, its state has replaced the keys that say how it starts.
        """
        keys = self.carried
        ignored = ("notes", "on_sheet", *keys.remarks, *(keys.condition + keys.rounds) * under_way)
        entries = (entry.but(**dict.fromkeys(ignored)) for entry in scenario.entries)
        return scenario.with_entries(entries)

    def edition(self, scene: S) -> str | None:
        """The edition of the base game that is in use, if the ruleset has a choice of them."""
        return None

    def caveats(self, scene: S, /) -> Sequence[Caveat]:
        """What the rules do not model in this fight, the most important first."""
        return ()

    def basis(self, scene: S) -> Basis:
        """The edition and the caveats, which go with every result for this fight."""
        return Basis(self.edition(scene), tuple(self.caveats(scene)))

    def turn_sequence(self, scene: S) -> Sequence[int]:
        """Every fighter, in the sequence of their turns."""
        return range(len(scene.names))

    def board(self, scene: S, /) -> Board | None:
        return None

    @abstractmethod
    def matchups(self, scene: S, fighter: int, foe: int) -> Sequence[tuple[str, S, A]]:
        """Each contest that a fighter can have with a foe: the situation, scene and action."""

    def reworded(self, prompt: str) -> str:
        """Today's wording of a prompt that an earlier release saved."""
        return prompt

    def rulings_in(self, scenario: F) -> dict[str, Setting]:
        """Every switch's setting."""
        return settle(self.switches, self.presets, scenario.rulings, scenario.default_rulings())

    def pinned(self, scenario: F, like: F | None = None) -> F:
        """The scenario, stating the switches whose default depends on who is fighting.

        With `like`, they are set as they are there, and stated only if they would otherwise differ.
        """
        stated = respelled(self.switches, self.presets, scenario.rulings)
        own = self.rulings_in(scenario)
        wanted = own if like is None else self.rulings_in(like)
        added = {
            key: wanted[key]
            for key in scenario.usual_rulings()
            if key not in stated and (like is None or wanted[key] != own[key])
        }
        return scenario.but(rulings=added | scenario.rulings) if added else scenario

    def without(self, scenario: F, *names: str) -> F:
        """The scenario without these fighters, or anything that depends on them."""
        split = scenario.with_entries(scenario.apart(set(map(fold, names)), under_way=True))
        return self.keeping(split, [each for each in split.entries if each.names[0] not in names])

    def keeping(self, scenario: F, entries: Iterable[Entry]) -> F:
        """The scenario with only these entries, and nothing that depends on anyone else.

        A line of a plan is read with the others and without them. It goes if it no longer names
        the same fighters, or needs gear that left with them. A line that was wrong already stays.
        """
        kept = scenario.with_entries(entries)
        gone = set(map(fold, set(scenario.names) - set(kept.names)))
        gone |= scenario.names_for_orders - kept.names_for_orders
        kept = kept.forgetting(gone) if gone else kept
        if kept == scenario or not any(entry.only(entry.action_keys) for entry in kept.entries):
            return kept
        try:
            before, after = self._cast(scenario), self._cast(kept)
        except ScenarioError:
            return kept  # whoever sets it up reports the fault

        def stands(name: str, text: str) -> bool:
            meant = self.planning.whom(before, name, text)
            return meant is None or meant == self.planning.whom(after, name, text)

        def pruned(entry: Entry) -> Entry:
            for key, lines in entry.only(entry.action_keys).items():
                entry = entry.but(**{key: [e for e in lines if stands(entry.names[0], e)] or None})
            return entry

        return kept.with_entries(map(pruned, kept.entries))

    def _cast(self, scenario: F) -> S:
        """A scene in which to read plans: the fighters and their gear, with no orders or holds."""
        return self.set_up(scenario.unscripted().forgetting(scenario.names_for_orders))

    def lessons(self, scenario: F) -> Sequence[Lesson]:
        """What the sides of this fight may learn in practice, if it is a small one."""
        return ()

    def refusal(self, scene: S, action: A) -> IllegalActionError | None:
        """Why the actor may not do this now, or None if he may."""
        template = None if isinstance(action, GmAction) else self.game.refusal(scene, action)
        if template is None:
            return None
        return IllegalActionError.worded(template, **self.named_in(scene, action))

    def legal(self, scene: S) -> list[A]:
        if not scene.ready:
            return []
        return [each for each in self.candidates(scene) if self.game.refusal(scene, each) is None]

    def dump(self, scene: S) -> Data:
        """Everything that has changed since `set_up`, as plain data."""
        modifiers = [asdict(each) | {"kinds": [*each.kinds]} for each in scene.modifiers]
        progress = {"clock": scene.clock, "turns": scene.turns, "modifiers": modifiers}
        return progress | self.dump_state(scene)

    def restore(self, scenario: F, state: Data | None) -> S:
        """The scene that `dump` described, or else the start. The scenario may be an edited one."""
        return self.bring_to(self.set_up(scenario), state)

    def bring_to(self, scene: S, state: Data | None) -> S:
        """The same as `restore`, given a scene that is fresh from `set_up`."""
        if state is None:
            return scene
        scene.clock = state["clock"]
        scene.turns = state["turns"]
        scene.modifiers = tuple(
            Modifier(each["amount"], each["label"], each["who"], tuple(each["kinds"]))
            for each in state["modifiers"]
        )
        self.restore_state(scene, state)
        return scene


AnyRuleset = Ruleset[Any, Any, Scenario, Entry]
