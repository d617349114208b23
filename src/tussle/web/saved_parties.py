"""The folder of saved parties. Each is a scenario of one side, and its id is its file's name."""

import shutil
import time
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from threading import RLock
from zlib import crc32

from tussle.campaign.parties import Member, members
from tussle.core.errors import FileError, ScenarioError, TussleError
from tussle.core.ruleset import Data
from tussle.core.spelling import fold
from tussle.files.disk import read_bytes
from tussle.files.scenarios import checked, parse_scenario
from tussle.files.toml import to_toml
from tussle.files.writing import slug, unused_path, write_text
from tussle.rulesets import ruleset_named
from tussle.web.saved_fights import NotFoundError


@dataclass(frozen=True)
class SavedParty:
    """`fight` is the id of its latest fight, if any. `fault` says why a file will not open."""

    id: str
    name: str
    ruleset: str = ""
    revision: int = 0
    members: list[Member] = field(default_factory=list)
    scenario: Data = field(default_factory=dict)
    fight: str = ""
    fault: str = ""


class SavedParties:
    """Whatever is replaced or removed is first copied to the subfolder `earlier`."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._lock = RLock()

    def saved(self) -> list[SavedParty]:
        found = []
        for id, path in self._paths().items():
            try:
                found.append(_read(id, path))
            except TussleError as error:
                found.append(SavedParty(id, path.name, fault=str(error)))
        return sorted(found, key=lambda party: fold(party.name))

    def open(self, id: str) -> SavedParty:
        return _read(id, self._path(id))

    def keep(self, name: str, party: Data, *, replace: bool) -> SavedParty:
        """Save a party under a name."""
        party = checked(party | {"name": name}, "The party")
        with self._lock:
            namesake = next((each for each in self.saved() if fold(each.name) == fold(name)), None)
            if namesake and not replace:
                who = ", ".join(member.name for member in namesake.members)
                message = f"There is already a party called {namesake.name!r}: {who}."
                raise ScenarioError(message, ("replace",))
            return self._write(namesake.id if namesake else self._new_id(party["name"]), party)

    def change(self, seen: SavedParty, party: Data) -> SavedParty:
        """Replace a party, provided that it is still as it was seen."""
        with self._lock:
            self.expect(seen.id, seen.revision)
            return self._write(seen.id, party | {"name": seen.name})

    def expect(self, id: str, revision: int | None) -> SavedParty:
        party = self.open(id)
        if revision not in (None, party.revision):
            raise TussleError(f"{party.name} has changed meanwhile. Reload the page.")
        return party

    def note_fight(self, id: str, fight: str) -> None:
        """Remember its latest fight, whose seats the next one takes over."""
        with self._lock:
            write_text(self._path(id).with_suffix(".fight"), fight, replace=True)

    def discard(self, id: str) -> None:
        with self._lock:
            path = self._path(id)
            self._set_aside(path)
            try:
                path.unlink()
                path.with_suffix(".fight").unlink(missing_ok=True)
            except OSError as error:
                raise FileError(f"Cannot remove {path}: {error.strerror}.") from None

    def _write(self, id: str, party: Data) -> SavedParty:
        path = self.folder / f"{id}.toml"
        self._set_aside(path)
        write_text(path, to_toml(party), replace=True)
        return self.open(id)

    def _set_aside(self, path: Path) -> None:
        earlier, stem = self.folder / "earlier", f"{path.stem}-{time.strftime('%Y%m%d-%H%M%S')}"
        try:
            earlier.mkdir(parents=True, exist_ok=True)
            if path.exists():
                shutil.copy2(path, unused_path(earlier, stem, ".toml"))
        except OSError as error:
            cure = "Free some space, or name another folder with --data."
            raise FileError(
                f"Cannot keep parties in {self.folder}: {error.strerror}. {cure}"
            ) from None

    def _new_id(self, name: str) -> str:
        return unused_path(self.folder, slug(name), ".toml").stem

    def _path(self, id: str) -> Path:
        """An id is looked up, never joined to a folder, so it can name no other file."""
        if path := self._paths().get(id):
            return path
        raise NotFoundError("There is no such party. It may have been removed.")

    def _paths(self) -> dict[str, Path]:
        return {path.stem: path for path in self.folder.glob("*.toml")}


def _read(id: str, path: Path) -> SavedParty:
    content = read_bytes(path)
    party = parse_scenario(content, path.name, folder=None)
    sides = dict.fromkeys(ruleset_named(party["ruleset"]).set_up(party).sides)
    if len(sides) > 1:
        raise FileError(f"{path.name} has {len(sides)} sides, and a party is one. Give it one.")
    fight = ""
    with suppress(OSError, ValueError):
        fight = path.with_suffix(".fight").read_text("utf-8")
    name = party.get("name", id)
    return SavedParty(id, name, party["ruleset"], crc32(content), members(party), party, fight)
