"""The folder of saved fights. A fight's id is the name of its file."""

import json
import os
import re
import secrets
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from hashlib import sha256
from pathlib import Path

from tussle.core.errors import FileError, TussleError
from tussle.core.ruleset import Data
from tussle.core.spelling import fold
from tussle.table.journal import SUFFIX, Journal
from tussle.table.table import Table
from tussle.web.open_fight import OpenFight


class NotFoundError(TussleError):
    """A link leads nowhere."""


@dataclass(frozen=True)
class SavedFight:
    """`fault` says why a file will not open."""

    id: str
    title: str
    ruleset: str
    played: datetime
    fault: str = ""


class SavedFights:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._rooms: dict[str, OpenFight] = {}
        self._elsewhere: dict[str, Path] = {}
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            cure = "Name another folder with --data."
            raise FileError(f"Cannot keep fights in {folder}: {error.strerror}. {cure}") from None

    def saved(self) -> list[SavedFight]:
        """The latest first."""
        found = []
        for id, path in self._paths().items():
            with suppress(OSError):
                found.append(_describe(id, path))
        return sorted(found, key=lambda fight: fight.played, reverse=True)

    def open(self, id: str) -> OpenFight:
        if room := self._rooms.get(id):
            try:
                room.look()
            except FileError:  # replaced or removed meanwhile
                self._rooms.pop(id, None)
            else:
                return room
        return self._rooms.setdefault(id, OpenFight(id, self._path(id)))

    def start(self, scenario: Data) -> OpenFight:
        path = self._new_path(_family(scenario))
        Table(scenario).save(path)
        return self.open(path.stem)

    def carry_on(self, scenario: Data) -> OpenFight:
        """The latest fight from this very scenario if it is unfinished, or else a new one."""
        kin = [fight.id for fight in self.saved() if fight.id.startswith(_family(scenario))]
        with suppress(FileError):
            if kin and (room := self.open(kin[0])).latest.awaited:
                return room
        return self.start(scenario)

    def adopt(self, path: Path) -> OpenFight:
        """Play a saved fight where it lies."""
        path = path.resolve()
        if path.parent == self.folder.resolve() and path.suffix == SUFFIX:
            return self.open(path.stem)
        id = f"{slug(path.stem)}-{_digest(str(path))}"
        self._elsewhere[id] = path
        return self.open(id)

    def take_in(self, content: bytes, filename: str) -> OpenFight:
        """Keep a copy of a saved fight, provided that it opens."""
        path = self._new_path(f"{slug(Path(filename).stem)}-")
        scratch = path.with_suffix(".part")
        try:
            with scratch.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            Table.resume(scratch)
            scratch.replace(path)
        except OSError as error:
            raise FileError(f"Cannot save {filename}: {error.strerror}. Make room.") from None
        except FileError as error:
            raise TussleError(str(error).replace(str(scratch), filename)) from None
        finally:
            scratch.unlink(missing_ok=True)
        return self.open(path.stem)

    def discard(self, id: str) -> None:
        """Move a fight to a subfolder, from which it can be fetched back."""
        path = self._path(id)
        if self._elsewhere.pop(id, None) is None:
            try:
                (self.folder / "removed").mkdir(exist_ok=True)
                path.replace(self.folder / "removed" / path.name)
            except OSError as error:
                raise FileError(f"Cannot remove {path}: {error.strerror}.") from None
        self._rooms.pop(id, None)

    def _path(self, id: str) -> Path:
        """An id is looked up, never joined to a folder, so it can name no other file."""
        if path := self._paths().get(id):
            return path
        raise NotFoundError("There is no such fight. It may have been removed.")

    def _paths(self) -> dict[str, Path]:
        return {path.stem: path for path in self.folder.glob(f"*{SUFFIX}")} | self._elsewhere

    def _new_path(self, start: str) -> Path:
        while True:
            path = self.folder / f"{start}{secrets.token_hex(3)}{SUFFIX}"
            if not path.exists():
                return path


def slug(title: str) -> str:
    """A title as part of a file name that any system takes."""
    return "-".join(re.findall(r"[a-z0-9]+", fold(title)))[:40] or "fight"


def _family(scenario: Data) -> str:
    """How the ids of all the fights from one scenario begin."""
    return f"{slug(scenario.get('name', ''))}-{_digest(json.dumps(scenario, sort_keys=True))}"


def _digest(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()[:6]


def _describe(id: str, path: Path) -> SavedFight:
    played = datetime.fromtimestamp(path.stat().st_mtime).astimezone()
    try:
        scenario = Journal(path).read_scenario()
    except FileError as error:
        return SavedFight(id, path.name, "", played, str(error))
    return SavedFight(id, str(scenario.get("name", id)), str(scenario.get("ruleset")), played)
