"""The GM's JSON routes for first aid and rest, and for saving what comes of them as a party."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, HTTPException
from pydantic import BaseModel, Field

from tussle.campaign.kept_rolls import KeptRolls, Unsaved
from tussle.campaign.parties import Party, party_side
from tussle.campaign.rest import read_rest
from tussle.campaign.standing import Standing, standings
from tussle.campaign.taking_in import FinishedFight, TakenIn
from tussle.campaign.tending import Tending
from tussle.core.errors import TussleError
from tussle.core.ruleset import Data
from tussle.files.scenarios import checked
from tussle.rulesets import set_up
from tussle.table import narration
from tussle.table.saving.journal import StaleError
from tussle.web.context import GM_ONLY, Services, TheServices
from tussle.web.parties.saved import SavedParty
from tussle.web.parties.waiting import table_of

api = APIRouter(tags=["Parties"], dependencies=GM_ONLY)

Words = Annotated[str, Field(max_length=200)]


class Care(BaseModel, extra="forbid"):
    """First aid and rest for one of: a finished `fight`, a saved `party`, a side of a `scenario`.

    `revision` is that of the fight or party as it was seen. `rolls` are the totals so far. `into`
    is the id of the saved party that is to take the fight in.
    """

    fight: str | None = None
    party: str | None = None
    scenario: Data | None = None
    revision: int | None = None
    side: Words | None = None
    first_aid: bool = False
    rest: Words = ""
    rolls: list[int] = []
    into: str | None = None


class Rolling(Care):
    """A step in rolling for first aid and rest.

    `answer` is the next roll as typed, or "" to let the table roll it. `auto` rolls the rest.

    With `remember`, the table keeps the rolls until the party is saved, even if the first aid or
    the rest is changed, and `back` takes the last one back. A request then does nothing unless its
    `rolls` match the table's, so repeating one is harmless.
    """

    answer: Words | None = None
    auto: bool = False
    remember: bool = False
    back: bool = False


class Saving(Care):
    """Save to the party `into`, or else to the one called `name`, or else to a new one.

    If that would overwrite anything, it is refused unless `replace` is true.
    """

    name: Words = ""
    replace: bool = False


@dataclass(frozen=True)
class Tended:
    """The result of the rolls so far, and the `question` for the next, if one is left.

    `warnings` say what saving would overwrite.
    """

    log: list[str]
    question: str | None
    rolls: list[int]
    members: list[Standing]
    warnings: list[str]


@api.post("/recoveries")
def tend(rolling: Rolling, services: TheServices) -> Tended:
    """Work first aid and rest out as far as the rolls go. No party is changed."""
    with services.parties.lock:
        tending = _tending(rolling, services)
        if rolling.remember:
            _roll_and_remember(tending, rolling, _kept_rolls(rolling, tending, services))
        else:
            tending.replay(rolling.rolls)
            _roll(tending, rolling)
    if rolling.into and tending.fight:
        saved = services.parties.read(rolling.into).party
        party, warnings = tending.fight.take_into(saved, tending.scene)
    else:
        party, warnings = tending.survivors(), []
    asked = tending.question
    question = asked and asked.prompt
    if asked and narration.has_score(asked.working):
        question = f"{question} ({narration.sum_of(asked.working)})"
    members = standings(party, party.going_on)
    return Tended(tending.log(), question or None, tending.rolls, members, warnings)


@api.post("/parties", status_code=201)
def save_party(saving: Saving, services: TheServices) -> SavedParty:
    """Save a party after its first aid and rest. The table makes any rolls that are left."""
    parties = services.parties
    with parties.lock:
        seen = parties.read(saving.party, saving.revision) if saving.party else None
        tending = _tending(saving, services)
        tending.replay(saving.rolls)
        tending.roll_the_rest()
        if saving.party:
            parties.file(id := saving.party).save(tending.so_far(), seen)
        else:
            id = _save_by_name(saving, tending, services)
        if saving.fight:
            parties.note_fight(id, saving.fight)
        _kept_rolls(saving, tending, services).forget()
        return parties.open(id)


def _save_by_name(saving: Saving, tending: Tending, services: Services) -> str:
    parties, id = services.parties, saving.into
    if id is None:
        if not saving.name.strip():
            raise TussleError("The party needs a name. Give it one.")
        namesake = parties.called(saving.name)
        if namesake is None:
            return parties.add(tending.survivors().named(saving.name))
        id = namesake.id
    seen = parties.read(id)
    party, warnings = _in_place_of(seen.party, tending)
    if warnings and not saving.replace:
        raise TussleError(" ".join(warnings), ("replace",))
    parties.file(id).save(party, seen)
    return id


def _in_place_of(saved: Party, tending: Tending) -> TakenIn:
    """The party takes in a fight that has any of its members. Anything else replaces it whole."""
    fight = tending.fight
    if fight and (fight.belongs_to(saved) or fight.has_members_of(saved)):
        return fight.take_into(saved, tending.scene)
    who = ", ".join(member.name for member in saved.members)
    warning = f"There is already a party called {saved.name!r}: {who}. It would be replaced."
    party = tending.survivors()
    return TakenIn(party if party.id == saved.id else party.named(saved.name), [warning])


def _tending(care: Care, services: Services) -> Tending:
    if [care.fight, care.party, care.scenario].count(None) != 2:
        raise HTTPException(422, "Give one of: fight, party, scenario.")
    source: FinishedFight | Party
    if care.fight is not None:
        table = table_of(services, care.fight)
        if care.revision not in (None, services.fights.open(care.fight).latest.revision):
            raise StaleError
        source = FinishedFight.of(table, party_side(table.scene, care.side), care.fight)
    elif care.party is not None:
        source = services.parties.read(care.party, care.revision).party
    else:
        scenario = checked(care.scenario or {})
        side = party_side(set_up(scenario), care.side)
        source = Party.in_fight(scenario, side).after("Saved from a scenario")
    return Tending(source, care.first_aid, read_rest(care.rest))


def _kept_rolls(care: Care, tending: Tending, services: Services) -> KeptRolls:
    subject = tending.fight.record.id if tending.fight else care.party
    return KeptRolls(services.parties.folder, subject or "")


def _roll(tending: Tending, rolling: Rolling) -> None:
    if rolling.answer is not None:
        tending.answer(rolling.answer.strip() or None)
    if rolling.auto:
        tending.roll_the_rest()


def _roll_and_remember(tending: Tending, rolling: Rolling, kept: KeptRolls) -> None:
    tending.resume(kept.read().rolls)
    if rolling.rolls == tending.rolls:
        if rolling.back:
            tending.take_back()
        else:
            _roll(tending, rolling)
    kept.write(Unsaved(rolling.side, rolling.first_aid, rolling.rest, tending.every_roll()))
