"""The folder of saved parties. A party's id in a link is the name of its file."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path
from threading import RLock

from tussle.campaign.parties import Party
from tussle.campaign.party_file import PartyFile, Seen, changed_meanwhile, copies_in
from tussle.campaign.standing import Standing, standings
from tussle.core.errors import FileError, TussleError
from tussle.core.ruleset import Data
from tussle.core.spelling import fold
from tussle.files.writing import slug, write_text
from tussle.web.saved_fights import NotFoundError


@dataclass(frozen=True)
class SavedParty:
    """`members` are those who go on, and `left_out` those who are dead or away.

    `label` is its name, with that of its file if another party has the same. `fight` is the id of
    its latest fight, and `taken_in` the titles of those that it has taken in. `fault` says why a
    file will not open, and `notice` whether something else has changed it.
    """

    id: str
    name: str
    label: str = ""
    ruleset: str = ""
    revision: int = 0
    members: list[Standing] = field(default_factory=list)
    left_out: list[Standing] = field(default_factory=list)
    taken_in: list[str] = field(default_factory=list)
    scenario: Data = field(default_factory=dict)
    fight: str = ""
    fault: str = ""
    notice: str = ""


class SavedParties:
    """The folder of parties. Hold `lock` from reading a party until its change is saved."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.lock = RLock()

    def saved(self) -> list[SavedParty]:
        found = []
        for id, path in self._paths().items():
            try:
                found.append(self._describe(id))
            except TussleError as error:
                found.append(SavedParty(id, path.name, path.name, fault=str(error)))
        names = Counter(fold(party.name) for party in found)
        for at, party in enumerate(found):
            if names[fold(party.name)] > 1:
                found[at] = replace(party, label=f"{party.name} ({party.id}.toml)")
        return sorted(found, key=lambda party: fold(party.label))

    def removed(self) -> list[SavedParty]:
        """The parties that have earlier versions, but no file any more."""
        found = []
        for id in copies_in(self.folder).keys() - self._paths().keys():
            if last := next(self.file(id).versions(), None):
                found.append(SavedParty(id, last.party.name, last.party.name))
        return sorted(found, key=lambda party: fold(party.label))

    def listing(self, id: str) -> SavedParty:
        """A party as the lists have it, even one that is removed or will not open."""
        for listed in (self.saved, self.removed):
            if party := next((each for each in listed() if each.id == id), None):
                return party
        raise _no_such_party()

    def open(self, id: str) -> SavedParty:
        self.read(id)
        return self.listing(id)

    def read(self, id: str, revision: int | None = None) -> Seen:
        """The party, provided that it is still at that revision, if one is given."""
        if id not in self._paths():
            raise _no_such_party()
        seen = self.file(id).read()
        if revision not in (None, seen.revision):
            raise changed_meanwhile(seen.party)
        return seen

    def file(self, id: str) -> PartyFile:
        """The party's file. The id must be a known one, so that it cannot name any other file."""
        if id not in self._paths() and id not in copies_in(self.folder):
            raise _no_such_party()
        return PartyFile(self.folder / f"{id}.toml")

    def called(self, name: str) -> SavedParty | None:
        namesakes = [each for each in self.saved() if fold(each.name) == fold(name)]
        if len(namesakes) > 1:
            files = " and ".join(f"{each.id}.toml" for each in namesakes)
            raise TussleError(f"Several parties are called {name!r}: {files}. Pick one of them.")
        return next(iter(namesakes), None)

    def add(self, party: Party) -> str:
        """Save a new party, under an id that no other has had."""
        stem, used = slug(party.name), {*self._paths(), *copies_in(self.folder)}
        ids = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
        id = next(each for each in ids if each not in used)
        PartyFile(self.folder / f"{id}.toml").save(party)
        return id

    def latest_fight(self, id: str) -> str:
        try:
            return self.file(id).path.with_suffix(".fight").read_text("utf-8")
        except (OSError, ValueError):
            return ""

    def note_fight(self, id: str, fight: str) -> None:
        """Record a party's latest fight, so that the next one can take over its seats."""
        with suppress(FileError):  # the party and the fight are both safe without this
            write_text(self.file(id).path.with_suffix(".fight"), fight, replace=True)

    def _describe(self, id: str) -> SavedParty:
        file = self.file(id)
        seen = file.read()
        party = seen.party
        return SavedParty(
            id=id,
            name=party.name,
            label=party.name,
            ruleset=party.ruleset.name,
            revision=seen.revision,
            members=standings(party, party.going_on),
            left_out=standings(party, party.left_out),
            taken_in=[record.title for record in party.fights if not record.passed_over],
            scenario=party.alone(party.going_on).but(party=party.memory_for_a_fight()).written(),
            fight=self.latest_fight(id),
            notice=file.notice(),
        )

    def _paths(self) -> dict[str, Path]:
        return {path.stem: path for path in self.folder.glob("*.toml")}


def _no_such_party() -> NotFoundError:
    return NotFoundError("There is no such party. It may have been removed.")
