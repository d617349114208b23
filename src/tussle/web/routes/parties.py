"""The GM's JSON routes for parties: first aid and rest, saving, newer sheets, the next fight."""

from contextlib import suppress
from dataclasses import dataclass, field
from typing import Annotated

from fastapi import APIRouter, HTTPException
from pydantic import BaseModel, Field

from tussle.campaign.joining import join, join_in_place_of, together
from tussle.campaign.parties import Member, members, updated
from tussle.campaign.rest import read_rest
from tussle.campaign.tending import Tending
from tussle.core.errors import TussleError
from tussle.core.ruleset import Data
from tussle.files.entries import names_in
from tussle.files.scenarios import checked
from tussle.rulesets import ruleset_named
from tussle.table import narration
from tussle.table.journal import Journal, StaleError
from tussle.web.context import GM_ONLY, Services, TheServices
from tussle.web.fight_list import names_by_side
from tussle.web.saved_parties import SavedParty
from tussle.web.views import FightView
from tussle.web.visibility import Visibility

router = APIRouter(tags=["Parties"], dependencies=GM_ONLY)

Words = Annotated[str, Field(max_length=200)]


class Care(BaseModel, extra="forbid"):
    """First aid and rest for one of: a finished `fight`, a saved `party`, a side of a `scenario`.

    `revision` is that of the fight or party as it was seen. `rolls` are the totals so far.
    """

    fight: str | None = None
    party: str | None = None
    scenario: Data | None = None
    revision: int | None = None
    side: Words | None = None
    first_aid: bool = False
    rest: Words = ""
    rolls: list[int] = []


class Rolling(Care):
    """`answer` is the next roll as it was typed, or "" for the table's. `auto` rolls the rest."""

    answer: Words | None = None
    auto: bool = False


class Saving(Care):
    """A saved party keeps its `name`. Another of that name is replaced only with `replace`."""

    name: Words = ""
    replace: bool = False


@dataclass(frozen=True)
class Tended:
    """What has come of the rolls so far, and the `question` for the next, if one is left."""

    log: list[str]
    question: str | None
    rolls: list[int]
    members: list[Member]


class Sheets(BaseModel, extra="forbid"):
    """A scenario read from newer sheets. If it is one fighter, `member` can say whose it is."""

    scenario: Data
    member: Words | None = None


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
    scenario: Data


@router.post("/recoveries")
def tend(rolling: Rolling, services: TheServices) -> Tended:
    """Work first aid and rest out as far as the rolls go. Nothing is kept."""
    tending = _tending(rolling, services)
    if rolling.answer is not None:
        tending.answer(rolling.answer.strip() or None)
    if rolling.auto:
        tending.roll_the_rest()
    asked = tending.question
    question = asked and asked.prompt
    if asked and narration.has_score(asked.working):
        question = f"{question} ({narration.sum_of(asked.working)})"
    return Tended(tending.log(), question or None, tending.rolls, members(tending.survivors()))


@router.get("/parties")
def list_parties(services: TheServices) -> list[SavedParty]:
    """The saved parties, by name."""
    return services.parties.saved()


@router.post("/parties", status_code=201)
def save_party(saving: Saving, services: TheServices) -> SavedParty:
    """Save the survivors after their first aid and rest. The table makes any rolls left."""
    seen = services.parties.expect(saving.party, saving.revision) if saving.party else None
    party = _tending(saving, services).party()
    if seen:
        return services.parties.change(seen, party)
    if not saving.name.strip():
        raise TussleError("The party needs a name. Give it one.")
    saved = services.parties.keep(saving.name, party, replace=saving.replace)
    if saving.fight:
        services.parties.note_fight(saved.id, saving.fight)
    return services.parties.open(saved.id)


@router.get("/parties/{party}")
def get_party(party: str, services: TheServices) -> SavedParty:
    """One party, with its members as they stand."""
    return services.parties.open(party)


@router.delete("/parties/{party}", status_code=204)
def remove_party(party: str, services: TheServices) -> None:
    """Move a party into the folder `earlier`."""
    services.parties.discard(party)


@router.post("/parties/{party}/sheets")
def update_party(party: str, sheets: Sheets, services: TheServices) -> SavedParty:
    """Take members' figures and gear from newer sheets. They keep their wounds."""
    seen = services.parties.open(party)
    renewed, _ = updated(seen.scenario, checked(sheets.scenario), sheets.member)
    return services.parties.change(seen, renewed)


@router.post("/parties/{party}/scenarios")
def join_fight(party: str, foes: Foes, services: TheServices) -> NextFight:
    """Put the party into a fight, to be looked over. Nothing is kept."""
    ours = services.parties.open(party).scenario
    if bool(foes.scenarios) == bool(foes.fight):
        raise HTTPException(422, "Give one of: scenarios, fight.")
    if foes.fight:
        fight = Journal(services.fights.open(foes.fight).path).read_scenario()
    else:
        fight = together([checked(each) for each in foes.scenarios])
    title, sides = fight.get("name", "The next fight"), [*_sides(fight)]
    replaceable = sides if len(sides) > 1 else []
    try:
        side = foes.instead_of
        scenario, notes = join_in_place_of(ours, fight, side) if side else join(ours, fight)
    except TussleError as error:
        return NextFight(title, replaceable, fault=str(error))
    return NextFight(title, replaceable, scenario, _sides(scenario), notes)


@router.post("/parties/{party}/fights", status_code=201)
def begin_fight(party: str, begin: Begin, services: TheServices) -> FightView:
    """Start a scenario that has the party in it. Its players' links lead on from its last fight."""
    seen = services.parties.open(party)
    fight = services.fights.start(checked(begin.scenario)).latest
    with suppress(TussleError):  # there was none, or it has been removed
        services.hand_on_seats(
            services.fights.open(seen.fight).latest, fight, names_in(seen.scenario)
        )
    services.parties.note_fight(party, fight.id)
    if services.featured == seen.fight:
        services.featured = fight.id
    return Visibility(fight, None).view()


def _sides(scenario: Data) -> dict[str, list[str]]:
    return names_by_side(ruleset_named(scenario["ruleset"]).set_up(scenario))


def _tending(care: Care, services: Services) -> Tending:
    scene = None
    if [care.fight, care.party, care.scenario].count(None) != 2:
        raise HTTPException(422, "Give one of: fight, party, scenario.")
    if care.fight is not None:
        fight = services.fights.open(care.fight).latest
        if care.revision not in (None, fight.revision):
            raise StaleError
        scenario, scene = fight.scenario, fight.scene
    elif care.party is not None:
        scenario = services.parties.expect(care.party, care.revision).scenario
    else:
        scenario = checked(care.scenario or {})
    tending = Tending(scenario, scene, care.side, care.first_aid, read_rest(care.rest))
    tending.replay(care.rolls)
    return tending
