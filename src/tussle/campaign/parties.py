"""A party, and how it is written: as a scenario of those who go on, with a `[party]` table.

That table holds all else that the party remembers. It goes into each fight that the party joins, so
a fight knows its party however it was started, and wherever its file is taken.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from tussle.campaign.figures import digest, without_keys
from tussle.campaign.members import AWAY, Member
from tussle.core.errors import TussleError
from tussle.core.forms import FORMAT
from tussle.core.game import Scene
from tussle.core.party_memory import PARTY_FORMAT, FightRecord, ListedMember, PartyMemory
from tussle.core.ruleset import AnyRuleset, Data
from tussle.core.scenario import Entry, Scenario
from tussle.core.spelling import fold, lookup
from tussle.files.scenarios import checked, playable
from tussle.rulesets import ruleset_named, set_up

_USUAL_SIDES = ("party", "heroes")


@dataclass(frozen=True)
class Party:
    """The members and their history. `shared` has their house rules, and tables such as powers."""

    id: str
    name: str
    shared: Scenario
    members: tuple[Member, ...]
    fights: tuple[FightRecord, ...] = ()
    change: str = ""  # what made this version of the party, in words
    brought_back: bool = False  # it is an earlier version, which the GM has restored

    @classmethod
    def read(cls, scenario: Scenario) -> Self:
        """The party in a checked scenario that has only one side."""
        scene = set_up(scenario) if scenario.entries else None
        sides = list(dict.fromkeys(scene.sides)) if scene else []
        if len(sides) > 1:
            raise TussleError(f"It has {len(sides)} sides. Put all of a party on one side.")
        going_on = members_of(scenario, scene, sides[0]) if scene else []
        name = scenario.given.get("name", next(iter(sides), "The party"))
        party = cls._remembered(scenario, scenario.party, name, going_on)
        return replace(party, shared=party.shared.but(**scenario.only({"about"})))

    @classmethod
    def in_fight(cls, scenario: Scenario, side: str) -> Self:
        """One side of a fight as it began, with what it remembered if it came as a party."""
        scene = set_up(scenario)
        memory, going_on = scenario.party, members_of(scenario, scene, side)
        if not {each.name for each in memory.members} & {each.name for each in going_on}:
            memory = PartyMemory()  # the `[party]` table is about another side
        return cls._remembered(scenario, memory, memory.name or side, going_on)

    @classmethod
    def _remembered(
        cls, scenario: Scenario, memory: PartyMemory, name: str, going_on: list[Member]
    ) -> Self:
        shared = shared_in(scenario)
        found = {fold(member.name): member for member in going_on}
        members = {}
        for listed in memory.members:
            if (key := fold(listed.name)) in found:
                members[key] = found[key]
            elif listed.status:
                members[key] = _left_out(shared, listed)
        everyone = tuple((members | found).values())
        id = memory.id or digest([name, scenario.ruleset, [member.name for member in everyone]])
        fights = tuple(memory.fights)
        return cls(id, name, shared, everyone, fights, memory.last_change, memory.brought_back)

    @property
    def last_change(self) -> str:
        """The label that tells this version of the party from the others."""
        if self.brought_back:
            return f"Brought back: {self.change or 'an earlier version'}"
        return self.change

    def after(self, change: str) -> Self:
        """The party, labelled with the change that has just been made to it."""
        return replace(self, change=change, brought_back=False)

    @property
    def ruleset(self) -> AnyRuleset:
        return ruleset_named(self.shared.ruleset)

    @property
    def going_on(self) -> list[Member]:
        return [member for member in self.members if not member.status]

    @property
    def left_out(self) -> list[Member]:
        return [member for member in self.members if member.status]

    @property
    def conditions(self) -> str:
        """A digest that differs whenever anyone's condition, rounds or status does."""
        states = {each.name: [each.status, each.condition, each.rounds] for each in self.members}
        return digest(states)

    def member(self, name: str) -> Member | None:
        return next((each for each in self.members if fold(each.name) == fold(name)), None)

    def called(self, name: str) -> Member:
        """The member with this name, however it is typed. Raises TussleError if there is none."""
        by_name = {member.name: member for member in self.members}
        return by_name[lookup(name, by_name, "member")]

    def record_of(self, fight: str) -> FightRecord | None:
        return next((record for record in self.fights if record.id == fight), None)

    def named(self, name: str) -> Self:
        """A copy under a new name, which from now on is a separate party."""
        name = " ".join(name.split())
        return replace(self, name=name, id=digest([self.id, name]))

    def with_members(self, changed: Iterable[Member]) -> Self:
        """Each of `changed` replaces the member of the same name, or else joins at the end."""
        members = {fold(member.name): member for member in (*self.members, *changed)}
        return replace(self, members=tuple(members.values()))

    def with_record(self, record: FightRecord) -> Self:
        earlier = (each for each in self.fights if each.id != record.id)
        return replace(self, fights=(*earlier, record))

    def with_definitions(self, scenario: Scenario) -> Self:
        """With the scenario's definitions too, which replace any of the same names."""
        merged = {}
        for key, tables in scenario.only(self.ruleset.carried.definitions).items():
            by_name = {fold(table.name): table for table in (*getattr(self.shared, key), *tables)}
            merged[key] = list(by_name.values())
        return replace(self, shared=self.shared.but(**merged))

    def sending_away(self, name: str) -> Self:
        """The member sits out every fight and every rest until he is brought back."""
        member = self.called(name)
        if member.status:
            raise TussleError(f"{member.name} is {member.status} already.")
        return self.with_members([replace(member, status=AWAY)]).after(f"{member.name} went away")

    def bringing_back(self, name: str) -> Self:
        """An absent member returns unchanged. A dead one returns as he began his last fight."""
        member = self.called(name)
        if not member.status:
            raise TussleError(f"{member.name} is with the party already.")
        party = self.with_members([replace(member, status="", lost_in="")])
        return party.after(f"{member.name} came back")

    def alone(self, members: Iterable[Member]) -> Scenario:
        """A scenario of these members, with none of their orders that name anyone else."""
        kept = self.ruleset.keeping(self._everyone, map(self.entry, members))
        return kept.but(format=FORMAT, name=self.name)

    @cached_property
    def _everyone(self) -> Scenario:
        return self.shared.with_entries(map(self.entry, self.members))

    def entry(self, member: Member) -> Entry:
        return _entry(self.shared, member.roster, member.written(self.ruleset.carried))

    def usual_figures(self, member: Member) -> Data:
        """The defaults of a member's keys, such as 10 for IQ."""
        fields = type(self.entry(member)).model_fields
        defaults = {key: field.default for key, field in fields.items()}
        return {key: value for key, value in defaults.items() if isinstance(value, int | str)}

    def written(self) -> Data:
        """The party as the plain data that its file holds."""
        return self.alone(self.going_on).written() | {"party": self._memory().written()}

    def memory_for_a_fight(self) -> PartyMemory:
        """The `[party]` table for a fight that the party joins."""
        sheets = {member.name: digest(member.sheet) for member in self.going_on}
        figures = {member.name: member.fingerprints for member in self.going_on}
        return self._memory().but(name=self.name, sheets=sheets, figures=figures)

    def _memory(self) -> PartyMemory:
        def listed(member: Member) -> ListedMember:
            named = ListedMember(name=member.name)
            if not member.status:
                return named
            entry = without_keys(member.written(self.ruleset.carried), {"name"})
            lost_in = member.lost_in or None
            return named.but(
                status=member.status, lost_in=lost_in, roster=member.roster, entry=entry
            )

        return PartyMemory(format=PARTY_FORMAT, id=self.id, last_change=self.change).but(
            brought_back=self.brought_back or None,
            fights=[record.model_dump(exclude_defaults=True) for record in self.fights],
            members=[*map(listed, self.members)],
        )


def _entry(shared: Scenario, roster: str, written: Data, source: str = "") -> Entry:
    """Validate one entry. A member's figures are merged as plain data, so they can be wrong."""
    return checked({"ruleset": shared.ruleset, roster: [written]}, source, whole=False).entries[0]


def _left_out(shared: Scenario, listed: ListedMember) -> Member:
    """A dead or absent member. The entry is checked, since the file may have been edited."""
    keys = ruleset_named(shared.ruleset).carried
    roster = lookup(listed.roster, shared.rosters, "kind of fighter")
    entry = _entry(shared, roster, listed.entry | {"name": listed.name}, "[party]")
    unordered = entry.but(**dict.fromkeys(keys.conduct))  # orders may name other members
    playable(shared.with_entries([unordered]), "[party]")
    return replace(Member.read(keys, entry), status=listed.status, lost_in=listed.lost_in)


def members_of(scenario: Scenario, scene: Scene, side: str | None = None) -> list[Member]:
    """The fighters of one side, or of all, as a scenario's opening scene has them."""
    ruleset = ruleset_named(scenario.ruleset)
    given = {
        at: entry
        for at, entry in enumerate(scenario.one_by_one())
        if side in (None, scene.sides[at])
    }
    afresh = [ruleset.survivor(scenario, entry, scene, at) or entry for at, entry in given.items()]
    pairs = zip(ruleset.keeping(scenario, afresh).entries, given.values(), strict=True)
    return [Member.read(ruleset.carried, entry, as_given) for entry, as_given in pairs]


def shared_in(scenario: Scenario) -> Scenario:
    """A scenario with no fighters: only the house rules and definitions that go with a party."""
    ruleset = ruleset_named(scenario.ruleset)
    keys, stating = ruleset.carried, ruleset.pinned(scenario)
    return scenario.read(stating.only(("ruleset", *keys.house_rules, *keys.definitions)))


def party_side(scene: Scene, word: str | None) -> str:
    """The side that `word` names. By default: the party, the heroes, the winner or the first."""
    sides = list(dict.fromkeys(scene.sides))
    if word is not None:
        return lookup(word, sides, "side")
    return named_party(sides) or scene.winner or sides[0]


def named_party(sides: Iterable[str]) -> str | None:
    """The side that is called the party or the heroes, if there is one."""
    return next((side for side in sides if fold(side) in _USUAL_SIDES), None)


def same_ruleset(party: Party, other: Scenario, what: str) -> None:
    if other.ruleset != party.ruleset.name:
        raise TussleError(
            f"The party plays {party.ruleset.name}, and {what} is for {other.ruleset}."
            " Give one of the party's ruleset."
        )
