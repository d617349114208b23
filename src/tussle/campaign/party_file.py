"""A party's file, and the earlier versions of it in the folder `earlier` beside it.

Each version is copied there as it is saved, so that even a sync tool cannot take one away. One that
was written by something else is copied there before it is replaced.
"""

import re
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from zlib import crc32

from tussle.campaign.parties import Party
from tussle.core.errors import ScenarioError, TussleError, failing
from tussle.core.plumbing.grouping import grouped
from tussle.core.scenario import Scenario
from tussle.files.disk import errors_naming, read_bytes
from tussle.files.kinds import FileKind, sniff
from tussle.files.scenarios import checked, parse_scenario
from tussle.files.text import tidy_name
from tussle.files.toml import read_toml, to_toml
from tussle.files.writing import locked, unused_path, write_whole

EARLIER = "earlier"
_COPY = re.compile(r"(?P<party>.+)-\d{8}-\d{6}(-\d+)?")


@dataclass(frozen=True)
class Seen:
    """A party as its file had it. `revision` differs whenever the file does."""

    party: Party
    revision: int


@dataclass(frozen=True)
class PartyVersion:
    """An earlier version. Its `id` is the name of its file."""

    id: str
    saved: datetime
    party: Party


class PartyFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._earlier = path.parent / EARLIER

    def read(self) -> Seen:
        content = read_bytes(self.path)
        return Seen(_parse(content, self.path), crc32(content))

    def save(self, party: Party, over: Seen | None = None) -> None:
        """Write a party. With `over`, refuse if the file has changed since that was read."""
        written = party.written()
        if party.going_on:
            checked(written, "The party")
        content = to_toml(written).encode()
        with self._writing():
            old = self.path.read_bytes() if self.path.exists() else None
            if over is not None and (old is None or crc32(old) != over.revision):
                raise changed_meanwhile(over.party)
            self._keep(old)
            copy = self._keep(content)
            try:
                write_whole(self.path.resolve(), content)  # so that a link stays a link
            except OSError:
                if copy:
                    copy.unlink()
                raise

    def keep_a_copy(self) -> None:
        with self._writing():
            self._keep(self.path.read_bytes())

    def remove(self) -> None:
        with self._writing():
            self._keep(self.path.read_bytes())
            self.path.unlink()

    def versions(self) -> Iterator[PartyVersion]:
        """The earlier versions that open, the latest first."""
        now = self._content()
        for number, copy in enumerate(self._copies()):
            with suppress(TussleError, OSError):
                if (content := copy.read_bytes()) != now or number:
                    saved = datetime.fromtimestamp(copy.stat().st_mtime).astimezone()
                    yield PartyVersion(copy.stem, saved, _parse(content, self.path))

    def bring_back(self, version: str) -> None:
        """Make an earlier version the party. The present one becomes an earlier one."""
        copy = next((each for each in self._copies() if each.stem == version), None)
        if copy is None:
            raise TussleError("There is no such earlier version. Look at the list again.")
        self.save(replace(_parse(read_bytes(copy), self.path), brought_back=True))

    def notice(self) -> str:
        """What the GM should be told if the file is not as Tussle last saved it."""
        with suppress(TussleError, OSError, IndexError):
            last = self._copies()[0].read_bytes()
            if last != self._content() and _scenario_in(last).party.id:
                return (
                    f"{self.path.name} was changed by something other than Tussle. What Tussle"
                    " last saved is the latest of its earlier versions."
                )
        return ""

    def _content(self) -> bytes | None:
        try:
            return self.path.read_bytes()
        except OSError:
            return None

    def _copies(self) -> list[Path]:
        """The files of this party's earlier versions, the latest first."""
        copies = copies_in(self.path.parent).get(self.path.stem, [])
        return sorted(copies, key=lambda p: (p.stat().st_mtime_ns, len(p.name), p.name))[::-1]

    def _keep(self, content: bytes | None) -> Path | None:
        """Copy a version to the folder of earlier ones, unless it is the latest there already."""
        if not content or any(each.read_bytes() == content for each in self._copies()[:1]):
            return None
        stem = f"{self.path.stem}-{time.strftime('%Y%m%d-%H%M%S')}"
        copy = unused_path(self._earlier, stem, ".toml")
        write_whole(copy, content)
        return copy

    @contextmanager
    def _writing(self) -> Iterator[None]:
        with failing(
            f"Cannot save {self.path}", "Nothing was changed. Put that right, and try again."
        ):
            self._earlier.mkdir(parents=True, exist_ok=True)
            with locked(self.path):
                yield


def copies_in(folder: Path) -> dict[str, list[Path]]:
    """The earlier versions of each party in a folder, by the stem of the party's file."""
    paths = (folder / EARLIER).glob("*.toml")
    return grouped(
        (found["party"], path) for path in paths if (found := _COPY.fullmatch(path.stem))
    )


def changed_meanwhile(party: Party) -> TussleError:
    return TussleError(
        f"{party.name} has changed meanwhile, so nothing was done. Look at it again."
    )


def _parse(content: bytes, path: Path) -> Party:
    """The party in a file. Unlike a scenario, it may have no fighters, if all are dead or away."""
    try:
        scenario = parse_scenario(content, path.name, path.parent)
    except ScenarioError as error:
        if error.kind != "nobody" or not (scenario := _scenario_in(content)).party.given:
            raise
    with errors_naming(path.name):
        if sniff(content).kind is not FileKind.SCENARIO:
            raise TussleError("It is a sheet or a roster. Make a party of it with `tussle import`.")
        name = scenario.given.get("name", tidy_name(path.stem) or None)
        return Party.read(scenario.but(name=name))


def _scenario_in(content: bytes) -> Scenario:
    return checked(read_toml(sniff(content).text), whole=False)
