"""The GM's JSON routes for saved parties: their members, their versions and their next fight."""

from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from itertools import islice
from typing import Annotated

from fastapi import APIRouter, HTTPException, Query
from pydantic import BaseModel, Field

from tussle.campaign.joining import join, join_in_place_of, together
from tussle.campaign.newer_sheets import Preview, renew
from tussle.campaign.parties import Party
from tussle.campaign.standing import Standing, standings
from tussle.campaign.taking_in import differences, passing_over, record_of, side_of
from tussle.core.errors import TussleError
from tussle.core.narrator import names_by_side
from tussle.core.ruleset import Data
from tussle.core.scenario import Scenario
from tussle.files.scenarios import checked
from tussle.rulesets import set_up
from tussle.table.saving.journal import Journal
from tussle.web.context import GM_ONLY, TheServices
from tussle.web.parties.recoveries import Words
from tussle.web.parties.saved import SavedParty
from tussle.web.parties.waiting import table_of, waiting_for
from tussle.web.views import FightView
from tussle.web.visibility import Visibility

api = APIRouter(prefix="/parties", tags=["Parties"], dependencies=GM_ONLY)


class PartyChange(BaseModel, extra="forbid"):
    """If a `revision` is given, the change is refused unless the party is still at that one."""

    revision: int | None = None


class Sheets(PartyChange):
    """A scenario read from newer sheets. If it has one fighter, `member` can say whose it is.

    By each member's name, `keep` lists the keys to leave unchanged, and `take` the keys to set
    exactly as on the sheet.
    """

    scenario: Data | None = None
    scenarios: Annotated[list[Data], Field(max_length=200)] = []
    member: Words | None = None
    keep: dict[str, list[str]] = {}
    take: dict[str, list[str]] = {}

    def gathered(self) -> Scenario:
        given = [*self.scenarios, *([] if self.scenario is None else [self.scenario])]
        if not given:
            raise HTTPException(422, "Give one of: scenario, scenarios.")
        return together([checked(each) for each in given])


class Attendance(PartyChange):
    """A member who is not `present` sits out every fight. Even the dead can be made present."""

    member: Words
    present: bool


class PassingOver(PartyChange):
    fight: str


class Restoring(PartyChange):
    version: str


@dataclass(frozen=True)
class EarlierVersion:
    """`change` is what made this version."""

    id: str
    saved: datetime
    change: str
    members: list[Standing]


class Foes(BaseModel, extra="forbid"):
    """Scenarios that make up one fight, or a saved `fight` as it began.

    The party takes the place of the side `instead_of`, or else is added.
    """

    scenarios: Annotated[list[Data], Field(max_length=200)] = []
    fight: str | None = None
    instead_of: Words | None = None


@dataclass(frozen=True)
class NextFight:
    """A fight with the party in it, the names on each side, and what was assumed.

    `replaceable` are the sides that `instead_of` can name. If the party cannot join as was asked,
    there is a `fault` and no `scenario`.
    """

    title: str
    replaceable: list[str]
    scenario: Data | None = None
    sides: dict[str, list[str]] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    fault: str = ""


class Begin(BaseModel, extra="forbid"):
    """A fight to begin. One that forgets a fight, a wound or a death needs `anyway`."""

    scenario: Data
    anyway: bool = False


@api.get("")
def list_parties(services: TheServices) -> list[SavedParty]:
    """The saved parties, by name."""
    return services.parties.saved()


@api.get("/{party}")
def get_party(party: str, services: TheServices) -> SavedParty:
    """One party, with its members as they stand."""
    return services.parties.open(party)


@api.delete("/{party}", status_code=204)
def remove_party(party: str, services: TheServices) -> None:
    """Remove a party. It can be brought back, as any earlier version can."""
    services.parties.file(party).remove()


@api.post("/{party}/sheets/previews")
def preview_sheets(party: str, sheets: Sheets, services: TheServices) -> list[Preview]:
    """What newer sheets would change, for each member who has one. Nothing is kept."""
    ours = services.parties.read(party, sheets.revision).party
    return renew(ours, sheets.gathered(), sheets.member, sheets.keep, sheets.take).previews


@api.post("/{party}/sheets")
def update_party(party: str, sheets: Sheets, services: TheServices) -> SavedParty:
    """Give members newer sheets. They keep their wounds, their rounds and the GM's changes."""
    seen = services.parties.read(party, sheets.revision)
    renewed = renew(seen.party, sheets.gathered(), sheets.member, sheets.keep, sheets.take).party
    services.parties.file(party).save(renewed, seen)
    return services.parties.open(party)


@api.post("/{party}/attendance")
def set_attendance(party: str, change: Attendance, services: TheServices) -> SavedParty:
    """Send a member away, or bring one back."""
    seen = services.parties.read(party, change.revision)
    move = seen.party.bringing_back if change.present else seen.party.sending_away
    services.parties.file(party).save(move(change.member), seen)
    return services.parties.open(party)


@api.post("/{party}/passed-over")
def pass_over(party: str, change: PassingOver, services: TheServices) -> SavedParty:
    """Tell a party to ask no more about a fight that it has not taken in."""
    seen = services.parties.read(party, change.revision)
    record = record_of(table_of(services, change.fight), change.fight)
    services.parties.file(party).save(passing_over(seen.party, record), seen)
    return services.parties.open(party)


@api.get("/{party}/versions")
def list_versions(
    party: str, services: TheServices, most: Annotated[int, Query(ge=1, le=10_000)] = 20
) -> list[EarlierVersion]:
    """Its earlier versions, the latest first."""
    return [
        EarlierVersion(
            each.id, each.saved, each.party.last_change, standings(each.party, each.party.members)
        )
        for each in islice(services.parties.file(party).versions(), most)
    ]


@api.post("/{party}/versions")
def bring_back(party: str, change: Restoring, services: TheServices) -> SavedParty:
    """Bring an earlier version back. The present one becomes an earlier one."""
    with services.parties.lock:
        if change.revision is not None:
            services.parties.read(party, change.revision)
        services.parties.file(party).bring_back(change.version)
    return services.parties.open(party)


@api.post("/{party}/scenarios")
def join_fight(party: str, foes: Foes, services: TheServices) -> NextFight:
    """Put the party into a fight, to be looked over. Nothing is kept."""
    ours = services.parties.read(party).party
    if bool(foes.scenarios) == bool(foes.fight):
        raise HTTPException(422, "Give one of: scenarios, fight.")
    if foes.fight:
        fight = Journal(services.fights.open(foes.fight).path).read_scenario()
    else:
        fight = together([checked(each) for each in foes.scenarios])
    title, sides = fight.given.get("name", "The next fight"), [*names_by_side(set_up(fight))]
    replaceable = sides if len(sides) > 1 else []
    try:
        side = foes.instead_of
        scenario, notes = join_in_place_of(ours, fight, side) if side else join(ours, fight)
    except TussleError as error:
        return NextFight(title, replaceable, fault=str(error))
    left_out = [member.why_left_out for member in ours.left_out]
    return NextFight(
        title, replaceable, scenario.written(), names_by_side(set_up(scenario)), [*left_out, *notes]
    )


@api.post("/{party}/fights", status_code=201)
def begin_fight(party: str, begin: Begin, services: TheServices) -> FightView:
    """Start a scenario that has the party in it. Its players' links then open the new fight."""
    ours, last = services.parties.read(party).party, services.parties.latest_fight(party)
    scenario = checked(begin.scenario)
    if scenario.party.id != ours.id:
        scenario = scenario.but(party=ours.memory_for_a_fight())
    if not begin.anyway:
        start = Party.in_fight(scenario, side_of(ours, set_up(scenario)))
        skipped = [each.words for each in waiting_for(services, party, ours) if each.over]
        if doubts := [*skipped, *differences(ours, start)]:
            raise TussleError(" ".join(doubts), ("anyway",))
    fight = services.announced(services.fights.start(scenario))
    with suppress(TussleError):  # there may be no last fight, or it may have been removed
        names = [member.name for member in ours.members]
        services.hand_on_seats(services.fights.open(last).latest, fight, names)
    services.parties.note_fight(party, fight.id)
    if services.featured == last:
        services.featured = fight.id
    return Visibility(fight, None).view()
