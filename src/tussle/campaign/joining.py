"""Putting a party into a fight."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from textwrap import shorten
from typing import Any, NamedTuple

from tussle.campaign.parties import Party, same_ruleset
from tussle.core.errors import TussleError
from tussle.core.forms import FORMAT, Form
from tussle.core.scenario import Entry, Scenario
from tussle.core.spelling import fold, lookup
from tussle.files.scenarios import gather, playable, read_scenario
from tussle.files.text import tidy_name
from tussle.rulesets import set_up
from tussle.table.saving.journal import Journal, is_saved_fight

_ONLY_PLACES = "The figures that {} has for {} are not used: the party brings its own."
_ALLIES = "New on the party's side in {}: {}."
_HOUSE_RULES = "In {} the party's {} still hold, since it has none of its own."


class Joined(NamedTuple):
    """A fight with the party in it, and what was assumed in putting it there."""

    scenario: Scenario
    notes: list[str]


def read_fight(source: str | PathLike[str]) -> Scenario:
    """A fight for a party to join. A saved fight gives the scenario that it began with."""
    path = Path(source)
    if is_saved_fight(path):
        return Journal(path).read_scenario()
    fight = read_scenario(source if isinstance(source, str) else path, whole=False)
    return fight if "name" in fight.given else fight.but(name=tidy_name(path.stem) or "Next fight")


def together(fights: Sequence[Scenario]) -> Scenario:
    """One fight from several files of foes, named after them all."""
    if len(fights) == 1:
        return fights[0]
    names = dict.fromkeys(each.given.get("name", "Untitled") for each in fights)
    return gather(fights).but(name=shorten(", ".join(names), 80, placeholder=" and others"))


def day(first: Scenario, following: Sequence[Scenario], side: str) -> list[Joined]:
    """Each later fight with the whole party in it, unhurt, ready for `Ruleset.carry`."""
    fights = []
    for fight in following:
        party = Party.in_fight(first, side)
        unhurt = [replace(member, condition={}) for member in party.going_on]
        fights.append(join(party.with_members(unhurt), fight))
        first = fights[-1].scenario
    return fights


def join(party: Party, fight: Scenario) -> Joined:
    """The fight with the party in it, less any who are dead or away, even if it names them."""
    return _Joining(party, fight).joined(fight.one_by_one())


def join_in_place_of(party: Party, fight: Scenario, side: str) -> Joined:
    """The fight with the party in place of one of its sides, and where that side stood."""
    same_ruleset(party, fight, repr(fight.name))
    keys, going_on, scene = party.ruleset.carried, party.alone(party.going_on), set_up(fight)
    side = lookup(side, dict.fromkeys(scene.sides), "side")
    ours = set(map(fold, going_on.names))
    old = [entry for at, entry in enumerate(fight.one_by_one()) if scene.sides[at] == side]
    replaced = [entry for entry in old if fold(entry.name) not in ours]
    # Their plans are pruned now, while they still have the powers and gear that those name.
    staying = party.ruleset.keeping(fight, (e for e in fight.one_by_one() if e not in replaced))
    kept = ours & {fold(entry.name) for entry in old}
    own_place = {fold(entry.name): entry for entry in staying.entries if fold(entry.name) in kept}
    spare, places = (entry.but(plan=None) for entry in replaced), []  # a plan is not handed on
    for member in going_on.entries:
        before = own_place.get(fold(member.name)) or next(spare, None)
        place = before.only(keys.place) if before else {}
        # A place is only part of an entry. `join` fills in the rest, and validates that.
        places.append(member.model_construct(**member.only(("name", "side")), **place))
    others = [entry for entry in fight.apart(own_place) if fold(entry.name) not in own_place]
    fight = party.ruleset.without(fight.with_entries(places + others), *(e.name for e in replaced))
    return _Joining(party, fight).joined(own_place.values())


def is_a_party(scenario: Scenario) -> bool:
    """Whether a scenario was written as a party, and still holds nothing else."""
    return len(set(set_up(scenario).sides)) == 1 and bool(scenario.party.id)


def gives_a_place(fight: Scenario, party: Scenario) -> bool:
    """Whether `party` has only one side, and the fight names one of its members on that side."""
    ours, named = (
        {(entry.roster, entry.stated_side, fold(entry.name)) for entry in each.entries}
        for each in (party, fight)
    )
    stated = any(side or len(party.rosters) > 1 for _, side, _ in ours & named)
    return stated and len(set(set_up(party).sides)) == 1


class _Joining:
    def __init__(self, party: Party, fight: Scenario) -> None:
        self.title = repr(fight.name) if "name" in fight.given else "the next fight"
        same_ruleset(party, fight, self.title)
        self.keys = party.ruleset.carried
        self.party = party
        self.fight = fight
        self.members = {fold(each.name): each for each in party.alone(party.going_on).entries}
        if not self.members:
            raise TussleError(f"Nobody of the party is left to go on to {self.title}.")
        sample = next(iter(self.members.values()))
        self.roster, self.side = sample.roster, sample.stated_side
        self.notes: dict[str, list[str]] = {}

    def joined(self, written: Iterable[Entry]) -> Joined:
        """Absent members are put in and then taken out, so that orders that name them go too.

        The fight's plans were made for its fighters as `written`. A line goes if it needs a power
        or a weapon that a member has only there.
        """
        details = {} if self.side is None else {"side": self.side}
        absent = [replace(each, details=details) for each in self.party.left_out]
        everyone = self.members | {fold(each.name): self.party.entry(each) for each in absent}
        entries = [self._entered(each, everyone) for each in self.fight.apart(everyone)]
        named = {fold(entry.name) for entry in entries}
        entries[:0] = [each for name, each in everyone.items() if name not in named]
        house_rules = self.party.shared.only(set(self.keys.house_rules) - self.fight.given.keys())
        party = self.party.memory_for_a_fight()
        scenario = self.fight.but(format=FORMAT, party=party, **self._definitions())
        earlier = {
            everyone[name].name: each.but(name=everyone[name].name)
            for each in written
            if (name := fold(each.name)) in everyone and self._has_figures(each)
        }
        planned = scenario.with_entries(earlier.get(each.name, each) for each in entries)
        entries = self.party.ruleset.keeping(planned, entries).entries
        left_out = {each.name for each in absent}
        present = [each for each in entries if not (each.name in left_out and self._is_ours(each))]
        scenario = self.party.ruleset.keeping(scenario.with_entries(entries), present)
        scenario = self._under_party_rules(scenario, house_rules)
        playable(scenario, f"{self.title} with the party in it")
        if len(set(set_up(scenario).sides)) == 1:
            raise TussleError(f"The party has nobody to fight in {self.title}. Give it some foes.")
        notes = [note.format(self.title, ", ".join(names)) for note, names in self.notes.items()]
        return Joined(scenario, notes)

    def _under_party_rules(self, scenario: Scenario, house_rules: dict[str, Any]) -> Scenario:
        """Use the party's house rules and edition wherever the fight has none of its own."""
        ruleset = self.party.ruleset
        theirs = scenario.but(**house_rules)
        if not scenario.implied_rulings():
            theirs = ruleset.pinned(theirs, like=self.party.shared)
        changed = [key for key in house_rules if key != "rulings"]
        if ruleset.rulings_in(theirs) != ruleset.rulings_in(scenario):
            changed.insert(0, "rulings")
        for key in changed:
            self._note(_HOUSE_RULES, f"[{key}]")
        return theirs

    def _entered(self, entry: Entry, everyone: dict[str, Entry]) -> Entry:
        """What one of the fight's entries becomes when the party joins."""
        name = entry.name
        if fold(name) in self.members:
            if not self._is_ours(entry):
                raise self._name_in_both(name)
            if self._has_figures(entry):
                self._note(_ONLY_PLACES, name)
            return self.members[fold(name)].but(**entry.only(self.keys.per_fight))
        if fold(name) in everyone and self._is_ours(entry):
            return everyone[fold(name)]
        if self.side is not None and entry.stated_side is None:
            return entry.but(side="others" if fold(self.side) == "foes" else "foes")
        if self._is_ours(entry):
            self._note(_ALLIES, name)
        return entry

    def _is_ours(self, entry: Entry) -> bool:
        """Whether an entry is on the party's side. So is a bare name with no side or figures."""
        if self.side is None:
            return entry.roster == self.roster
        if entry.stated_side is not None:
            return fold(entry.stated_side) == fold(self.side)
        return not self._has_figures(entry)

    def _has_figures(self, entry: Entry) -> bool:
        return bool(entry.given.keys() - {"name", "side", *self.keys.per_fight})

    def _name_in_both(self, name: str) -> TussleError:
        same = f', or add side = "{self.side}" if they are one person' if self.side else ""
        return TussleError(
            f"{name!r} is in the party, and {self.title} has someone of that name who is not on"
            f" its side. Rename that fighter{same}."
        )

    def _definitions(self) -> dict[str, list[Form]]:
        """The party's definitions and the fight's together. Those of one name must be alike."""
        merged = {}
        for key, ours in self.party.shared.only(self.keys.definitions).items():
            tables = {fold(table.name): table for table in getattr(self.fight, key)}
            for table in ours:
                if tables.setdefault(fold(table.name), table) != table:
                    raise TussleError(
                        f"The party and {self.title} each have a [[{key}]] called"
                        f" {table.name!r}, and the two differ. Rename one of them."
                    )
            merged[key] = [*tables.values()]
        return merged

    def _note(self, note: str, name: str) -> None:
        self.notes.setdefault(note, []).append(name)
