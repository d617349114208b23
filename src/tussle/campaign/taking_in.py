"""Taking a finished fight into a party, once."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from tussle.campaign.figures import digest, only, without_keys
from tussle.campaign.members import AWAY, Member
from tussle.campaign.newer_sheets import with_sheet
from tussle.campaign.parties import (
    Party,
    members_of,
    party_side,
    same_ruleset,
    shared_in,
)
from tussle.campaign.standing import condition_of
from tussle.core.errors import TussleError
from tussle.core.game import Scene
from tussle.core.party_memory import FightRecord, PartyMemory
from tussle.core.scenario import Scenario
from tussle.table.gm.modifiers import given
from tussle.table.table import Table

_FROM_ELSEWHERE = (
    "Nothing shows that {} was begun from {}. The figures and gear that its members have there"
    " will replace the party's."
)


class AlreadyTakenInError(TussleError):
    """Taking the fight in would count it twice, or undo the fights that came after it."""


class TakenIn(NamedTuple):
    """The party after a fight. The GM must agree to the `warnings` before it is saved."""

    party: Party
    warnings: list[str]


def record_of(table: Table, file: str = "") -> FightRecord:
    played = [[step.title, *(each.answer for each in given(step.answers))] for step in table.log()]
    return FightRecord(id=table.identity, title=table.title, outcome=digest(played), file=file)


def side_of(party: Party, scene: Scene, word: str | None = None) -> str:
    """The side that a word names, or else the one that has most of the party's members."""
    sides = Counter(side for at, side in enumerate(scene.sides) if party.member(scene.names[at]))
    return party_side(scene, word) if word or not sides else sides.most_common(1)[0][0]


def party_in(party: Party, scenario: Scenario, scene: Scene, side: str, fight: str = "") -> Party:
    """The party with its members as they are in the scene. Newcomers to the side join it."""
    ruleset, changed = party.ruleset, []
    on_the_side = {each.name: each for each in members_of(scenario, ruleset.set_up(scenario), side)}
    for at, entry in enumerate(scenario.one_by_one()):
        known, fresh = party.member(entry.name), on_the_side.get(entry.name)
        if fresh is None:
            if known and not known.status:  # a member who has gone over to another side
                changed.append(replace(known, status=AWAY, lost_in=fight))
            continue
        member = known or fresh
        if now := ruleset.survivor(scenario, entry, scene, at):
            changed.append(replace(member.as_in(ruleset.carried, now), details=fresh.details))
        else:
            changed.append(replace(member, status=scene.fate(at), lost_in=fight))
    return party.with_members(changed)


@dataclass(frozen=True)
class FinishedFight:
    """One side of a fight that is over. `start` is that side as the fight began."""

    table: Table
    side: str
    start: Party
    record: FightRecord

    @classmethod
    def of(cls, table: Table, side: str, file: str = "") -> Self:
        if not table.scene.ending:
            raise TussleError(
                f"The fight is not over: it is {table.scene.names[table.scene.actor]}'s turn. Play"
                " it to its end, or remove those who have left it."
            )
        start = Party.in_fight(table.first_scenario, side)
        memory = table.first_scenario.party
        if start.id != memory.id:  # it did not come as a party
            start, memory = replace(start, id=digest([table.identity, side])), PartyMemory()
        names = dict.fromkeys([*memory.sheets, *(member.name for member in start.going_on)])
        absent = [name for name in names if name not in table.scene.names]
        return cls(table, side, start, record_of(table, file).model_copy(update={"absent": absent}))

    def party(self, scene: Scene) -> Party:
        """The party as it is in `scene`, going by this fight alone and not by its saved file."""
        scenario = self.table.scenario
        party = replace(self.start, shared=shared_in(scenario))
        removed = (each for each in self.start.going_on if each.name in self.record.absent)
        party = party.with_members(map(self._when_removed, removed))
        return self._recorded_in(party_in(party, scenario, scene, self.side, self.record.id))

    def belongs_to(self, party: Party) -> bool:
        return party.id == self.start.id or party.record_of(self.record.id) is not None

    def has_members_of(self, party: Party) -> bool:
        same_game = party.ruleset is self.start.ruleset
        return same_game and any(party.member(each.name) for each in self.start.going_on)

    def take_into(self, saved: Party, scene: Scene) -> TakenIn:
        """A saved party after this fight. Other changes made to the party meanwhile are kept."""
        same_ruleset(saved, self.table.scenario, repr(self.record.title))
        after, earlier = self.party(scene), saved.record_of(self.record.id)
        if earlier is None or earlier.passed_over:
            warnings = differences(saved, self.start)
            if not self.belongs_to(saved):
                warnings.insert(0, _FROM_ELSEWHERE.format(self.record.title, saved.name))
            untouched = [each for each in self.start.members if each.name in self.record.absent]
        else:
            warnings, untouched = [self._taking_in_again(saved, earlier)], []
            raised = [each for each in saved.members if each.lost_in == self.record.id]
            saved = saved.with_members(replace(each, status="", lost_in="") for each in raised)
        party = replace(saved, shared=saved.shared.but(**after.shared.given))
        party = party.with_definitions(saved.shared).with_definitions(after.shared)
        in_it = {*self.table.scene.names, *self.record.absent}
        fought = [
            self._merged(party, each)
            for each in after.members
            if each.name in in_it and not (each in untouched and party.member(each.name))
        ]
        return TakenIn(self._recorded_in(party.with_members(fought)), warnings)

    def _recorded_in(self, party: Party) -> Party:
        record = self.record.model_copy(update={"left_them": party.conditions})
        return party.with_record(record).after(f"Took in {record.title}")

    def _taking_in_again(self, saved: Party, earlier: FightRecord) -> str:
        """A warning of what this will undo. Raises if it would undo a later fight or rest."""
        title, same_ending = self.record.title, earlier.outcome == self.record.outcome
        latest = [each for each in saved.fights if not each.passed_over][-1]
        taken = f"{saved.name} has already taken in {title}"
        cure = "To take it in again, bring back an earlier version, or save it as a new party."
        if earlier is not latest:
            raise AlreadyTakenInError(f"{taken}, and has fought {latest.title} since. {cure}")
        if same_ending and earlier.left_them != saved.conditions:
            raise AlreadyTakenInError(f"{taken}, and has rested or changed since. {cure}")
        if same_ending:
            return f"{taken}. Taking it in again replaces the first aid and rest that it had then."
        return (
            f"{taken}, which has been played differently since. The new ending replaces the old"
            " one, and undoes any first aid and rest that came after it."
        )

    def _when_removed(self, member: Member) -> Member:
        """A member who was removed from the fight keeps his gear, and his wounds up to then."""
        name = member.name
        scenario, scene = self.table.last_seen(name)
        ruleset, at = self.start.ruleset, scene.names.index(name)
        now = ruleset.survivor(scenario, scenario.one_by_one()[at], scene, at)
        if now is None:
            return replace(member, status=scene.fate(at), lost_in=self.record.id)
        keys, state = ruleset.carried, Member.read(ruleset.carried, now)
        figures = members_of(scenario, ruleset.set_up(scenario))[at].figures
        entry = self.start.entry(replace(state, figures=figures))
        entry = ruleset.refitted(self.start.shared.but(**shared_in(scenario).given), entry)
        return replace(member.as_in(keys, entry), details=member.details)

    def _merged(self, saved: Party, fought: Member) -> Member:
        """A member after the fight, with any change made to him in the party since it began."""
        kept, began = saved.member(fought.name), self.start.member(fought.name)
        if kept is None or began is None or began.status:
            return fought  # the GM brought this fighter into the fight
        if kept.is_lost:
            return kept
        joined_with = self.table.first_scenario.party.sheets.get(fought.name)
        if self.belongs_to(saved) and digest(kept.sheet) != joined_with:
            declined = [k for k in kept.changed_keys if kept.figures.get(k) == began.figures.get(k)]
            fought = with_sheet(saved, fought, kept, keep=declined, with_edits=False)
        if self.belongs_to(saved) and saved.record_of(self.record.id) is None:
            fought = self._with_edits(saved, fought, kept, began)
        return fought if fought.status else replace(fought, status=kept.status)

    def _with_edits(self, saved: Party, fought: Member, kept: Member, began: Member) -> Member:
        """The member with the changes that were made to his figures in the party meanwhile."""
        now, memory = kept.fingerprints, self.table.first_scenario.party
        then = memory.figures.get(fought.name, now)
        edited = [key for key in now | then if now.get(key) != then.get(key)]
        if not edited:
            return fought
        before = without_keys(kept.figures, edited) | only(began.figures, edited)
        merged = with_sheet(saved, replace(fought, sheet=before), replace(kept, sheet=kept.figures))
        return replace(merged, sheet=fought.sheet)


def differences(party: Party, start: Party) -> list[str]:
    """How the members who start a fight differ from the party's record of them, in words."""
    found = []
    for began in start.going_on:
        kept = party.member(began.name)
        if kept and kept.is_lost:
            found.append(f"{kept.name} is in this fight, but is {kept.status}, and will stay so.")
        elif kept and (kept.condition, kept.rounds) != (began.condition, began.rounds):
            found.append(
                f"The party has {kept.name} as: {condition_of(party, kept)}. This fight starts"
                f" from: {condition_of(start, began)}, and its ending replaces what the party has."
            )
    return found


def passing_over(party: Party, record: FightRecord) -> Party:
    """The party with a fight marked as passed over, so that the GM is not asked about it again."""
    if earlier := party.record_of(record.id):
        seen = earlier.model_copy(update={"outcome": record.outcome})
        fights = tuple(seen if each is earlier else each for each in party.fights)
        party = replace(party, fights=fights)
    else:
        party = party.with_record(record.model_copy(update={"passed_over": True}))
    return party.after(f"Passed over {record.title}")
