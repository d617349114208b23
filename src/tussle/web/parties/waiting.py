"""The fights of a party that it has yet to take in."""

from contextlib import suppress
from dataclasses import dataclass

from tussle.campaign.parties import Party
from tussle.campaign.taking_in import record_of
from tussle.core.errors import TussleError
from tussle.core.party_memory import FightRecord
from tussle.table.table import Table
from tussle.web.context import Services


@dataclass(frozen=True)
class Waiting:
    """A fight not yet taken in. `record.file` is its id, and `words` describe its state."""

    record: FightRecord
    over: bool
    words: str


def table_of(services: Services, fight: str) -> Table:
    """A saved fight on a table of its own, which play elsewhere does not change."""
    table = Table.resume(services.fights.open(fight).path)
    table.detach()
    return table


def waiting_for(services: Services, id: str, party: Party) -> list[Waiting]:
    """The fights that a party has not taken in, each once, however many copies there are."""
    latest = services.parties.latest_fight(id)
    found: dict[str, Waiting] = {}
    last = next((each for each in reversed(party.fights) if not each.passed_over), None)
    settled = {each.file for each in party.fights if each is not last}
    for fight in services.fights.saved():
        names = [name for side in fight.sides.values() for name in side]
        if fight.id in settled or not any(map(party.member, names)):
            continue
        with suppress(TussleError):
            came_from = services.fights.open(fight.id).latest.scenario.party.id
            if came_from != party.id and fight.id not in (latest, last and last.file):
                continue
            record = record_of(table_of(services, fight.id), fight.id)
            known = party.record_of(record.id)
            if known is None:
                words = _not_taken_in(record, bool(fight.ending), bool(came_from or party.fights))
            elif known is last and known.file in ("", fight.id) and known.outcome != record.outcome:
                words = f"{record.title} has been played differently since it was taken in."
            else:
                continue
            found.setdefault(record.id, Waiting(record, bool(fight.ending), words))
    return list(found.values())


def _not_taken_in(record: FightRecord, over: bool, certain: bool) -> str:
    if not over:
        return f"{record.title} is still being fought."
    if certain:
        return f"{record.title} is over, and the party has not taken it in."
    return f"{record.title} is over, and an earlier Tussle did not record whether it was taken in."
