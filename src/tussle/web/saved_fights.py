"""The folder of saved fights. A fight's id is the name of its file."""

import json
import re
import secrets
import sys
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from tussle.core.errors import FileError, TussleError, failing
from tussle.core.scenario import Scenario
from tussle.files.disk import read_bytes
from tussle.files.writing import make_folder, slug, write_whole
from tussle.table.saving.journal import SUFFIX, Journal
from tussle.table.saving.kept_copies import KEPT, deleted_from, write_shadow
from tussle.table.table import Table
from tussle.web.fight_list import CACHE, SavedFight, list_fights
from tussle.web.open_fight import OpenFight

_REMOVED = "removed"  # the subfolder of fights that the GM has removed
_RANDOM_DIGITS = 6  # at the end of an id
_OUR_ID = re.compile(r"[a-z0-9-]{1,40}-[0-9a-f]{12}")


class NotFoundError(TussleError):
    """A link names something that does not exist."""


class SavedFights:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._open: dict[str, OpenFight] = {}
        self._elsewhere: dict[str, Path] = {}
        with failing(f"Cannot keep fights in {folder}", "Name another folder with --data."):
            folder.mkdir(parents=True, exist_ok=True)

    def saved(self) -> list[SavedFight]:
        """The saved fights, the latest first."""
        return list_fights(self.paths(), self.folder / CACHE)

    def kept(self) -> list[SavedFight]:
        """The kept copies and the removed fights, the latest first. Each id is a file's name."""
        with suppress(FileError):
            for path in [*deleted_from(self.folder)]:
                Journal(path).move_to(self.folder / _REMOVED)
        return list_fights(self._kept_paths(), self.folder / f".kept{CACHE}")

    def bring_back(self, id: str) -> OpenFight:
        """Open one of `kept` as a new fight, and leave it where it is."""
        if (path := self._kept_paths().get(id)) is None:
            raise NotFoundError("There is no such kept copy. The start page lists them.")
        return self.take_in(read_bytes(path, sys.maxsize), path.name)

    def open(self, id: str) -> OpenFight:
        """Open a fight. It stays open whatever happens to its file, as it may be the last copy."""
        if fight := self._open.get(id):
            fight.refresh()
            return fight
        return self._open.setdefault(id, OpenFight(id, self.path_of(id)))

    def close_all(self) -> None:
        """Forget the open fights, so that each is read afresh from its file."""
        self._open.clear()

    def as_begun(self, id: str) -> Table:
        """A fight as it was before anything was played or edited, on a table that is not saved."""
        with self.open(id).locked() as table:
            return table.as_begun()

    def start(self, scenario: Scenario) -> OpenFight:
        return self.keep(Table(scenario), _id_prefix(scenario))

    def keep(self, table: Table, prefix: str = "") -> OpenFight:
        """Save a table that has no file yet. Its id starts with `prefix`, or else its title."""
        path = self._new_path(prefix or f"{slug(table.title)}-")
        table.save(path)
        return self.open(path.stem)

    def start_again(self, id: str) -> OpenFight:
        """Start a fight afresh. The new id begins as the old one does, so `carry_on` finds it."""
        return self.keep(self.as_begun(id), id[:-_RANDOM_DIGITS] if _OUR_ID.fullmatch(id) else "")

    def carry_on(self, scenario: Scenario) -> OpenFight:
        """The latest fight from this very scenario if it is unfinished, or else a new one."""
        paths = self.paths()
        same_scenario = [id for id in paths if id.startswith(_id_prefix(scenario))]
        with suppress(FileError, OSError):
            latest = max(same_scenario, key=lambda id: paths[id].stat().st_mtime_ns, default=None)
            if latest and (fight := self.open(latest)).latest.awaited:
                return fight
        return self.start(scenario)

    def adopt(self, path: Path) -> OpenFight:
        """Open a saved fight from any folder, and go on saving to it there."""
        path = path.resolve()
        if path.parent == self.folder.resolve() and path.suffix == SUFFIX:
            return self.open(path.stem)
        id = f"{slug(path.stem)}-{_digest(str(path))}"
        self._elsewhere[id] = path
        return self.open(id)

    def take_in(self, content: bytes, filename: str) -> OpenFight:
        """Keep a copy of a saved fight, provided that it opens."""
        Table.check_saved(content, Path(filename))
        path = self._new_path(f"{slug(Path(filename).stem)}-")
        with failing(f"Cannot save {filename}", "Make room."):
            write_whole(path, content)
        write_shadow(path, content, b"")
        return self.open(path.stem)

    def discard(self, id: str) -> None:
        """Move a fight to a subfolder, from which it can be fetched back."""
        path = self.path_of(id)
        if self._elsewhere.pop(id, None) is None:
            Journal(path).move_to(self.folder / _REMOVED)
        self._open.pop(id, None)

    def path_of(self, id: str) -> Path:
        """A fight's file. The id must be a known one, so that it cannot name any other file."""
        if path := self.paths().get(id):
            return path
        raise NotFoundError(
            "There is no such fight. It may have been removed: see Kept copies on the start page."
        )

    def paths(self) -> dict[str, Path]:
        """Each saved fight's file, by its id."""
        return {path.stem: path for path in self.folder.glob(f"*{SUFFIX}")} | self._elsewhere

    def _kept_paths(self) -> dict[str, Path]:
        folders = [*(path.parent for path in self._elsewhere.values()), self.folder]
        copies = {path.name: path for folder in folders for path in folder.glob(f"*{KEPT}")}
        removed = (self.folder / _REMOVED).glob(f"*{SUFFIX}")
        return copies | {f"{_REMOVED}/{path.name}": path for path in removed}

    def _new_path(self, start: str) -> Path:
        make_folder(self.folder)  # it may have been deleted meanwhile
        while True:
            path = self.folder / f"{start}{secrets.token_hex(_RANDOM_DIGITS // 2)}{SUFFIX}"
            if not path.exists() and path.stem not in self._open:
                return path


def _id_prefix(scenario: Scenario) -> str:
    """The prefix of the ids of all fights from one scenario."""
    written = scenario.written()
    return f"{slug(written.get('name', ''))}-{_digest(json.dumps(written, sort_keys=True))}"


def _digest(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()[:6]
