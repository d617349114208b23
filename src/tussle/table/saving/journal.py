"""A saved fight on the disk. A copy is kept of any version that would be overwritten."""

import os
import re
from contextlib import AbstractContextManager, suppress
from pathlib import Path

from tussle.core.errors import FileError, failing
from tussle.core.scenario import Scenario
from tussle.files.scenarios import check_scenario
from tussle.files.writing import locked, make_folder, unused_path, write_through, write_whole
from tussle.table.history import History, Record, TableSettings
from tussle.table.saving.file_format import (
    FORMAT,
    Contents,
    DamagedError,
    read_header,
    reading_scenario,
)
from tussle.table.saving.kept_copies import keep_copy, read_shadow, shadow_of, write_shadow

SUFFIX = ".jsonl"
_HOW_TO_OPEN = "Open it under Kept copies on the start page, or with `tussle play`."


class StaleError(FileError):
    """The fight has moved on since the caller last saw it."""

    usual_message = "The fight has moved on meanwhile, so that move was not made. Look again."


class ReplacedError(FileError):
    """The file now holds another fight."""


def is_saved_fight(path: Path) -> bool:
    """Whether the file is a saved fight, or was one before it was deleted."""
    try:
        if not path.is_file():  # a pipe can be read only once
            return not path.exists() and shadow_of(path).exists()
        with path.open("rb") as file:
            start = file.readline(1 << 16)
    except (OSError, ValueError, RuntimeError):
        return False
    return path.suffix == SUFFIX or bool(re.match(rb'(\xef\xbb\xbf)?\s*\{.*"tussle"\s*:', start))


class Journal:
    """One reader and writer of a saved fight. Its methods return what the GM must be told."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._seen: Contents | None = None  # the version that the table is playing
        self._found = self._shadow = b""  # the file and its shadow, as `news` last read them
        self._spoiled: bytes | None = None  # what the file holds instead, if that will not open
        self._named: set[Path] = set()  # the kept copies that the GM has been told of

    @property
    def content(self) -> bytes:
        """The table's version of the file."""
        return self._seen.content if self._seen else b""

    def create(self, history: History, *, overwrite: bool) -> list[str]:
        """Write a whole fight, unless the file has all of it already. `news` then reads that."""
        if self.path.is_dir() or not self.path.parent.is_dir():
            raise FileError(f"Cannot save to {self.path}. Name a file in a folder that exists.")
        with self._saving(), locked(self.path):
            if self.path.exists() and not overwrite:
                raise FileError(f"{self.path} already exists. Save under another name.")
            replaced = self._read() if is_saved_fight(self.path) else b""
            if (old := self._opened(replaced)) and old.history.continues(history):
                return []
            contents = Contents.of(self.path, history)
            notices = self._keep_what_is_not_in(contents, replaced, read_shadow(self.path))
            self._write_whole(contents)
            write_shadow(self.path, contents.whole, b"")
        return notices

    def read_scenario(self) -> Scenario:
        """The scenario that the fight began with."""
        if not self.path.exists():
            raise FileError(f"There is no file {self.path}.")
        header = read_header(self.path, self._read().partition(b"\n")[0])
        with reading_scenario(self.path):
            return check_scenario(header["scenario"], whole=False)

    def news(self) -> Contents | None:
        """What the file holds, if that has changed. Follow with `accept`, or on damage `hold`."""
        seen, content = self._seen, self._read()
        if content != self._spoiled:
            self._spoiled = None
        if seen and content in (seen.content, self._spoiled):
            return None
        # A writer adds to the file and then to the shadow, so they are read the other way round.
        self._shadow = read_shadow(self.path)
        self._found = content = self._read()
        if seen and seen.whole.endswith(b"\n") and content.startswith(seen.whole):
            return seen.read_on(content)
        contents = Contents.read(self.path, content)
        if seen and contents.id != seen.id and not contents.history.begins_as(seen.history):
            raise ReplacedError(f"{self.path} was replaced by another fight.{self.rescue()}")
        return contents

    def accept(self, contents: Contents) -> list[str]:
        """Take these contents as the table's version of the file."""
        known = self._seen.notices() if self._seen else []
        notices = [notice for notice in contents.notices() if notice not in known]
        with self._saving():
            notices += self._keep_what_is_not_in(contents, self.content, self._shadow)
        self._seen = contents
        return notices

    def hold(self, damage: DamagedError) -> list[str]:
        """Go on with the table's own version, since the file will not open.

        The file is left alone until the next move, as an editor or a sync may be writing it.
        """
        if self._seen is None:
            raise damage
        self._spoiled = self._found
        what = f"damaged ({damage.values['how']})" if self._found else "emptied or deleted"
        return [
            f"{self.path} has been {what}. The table still has the whole fight, and the next move"
            f" writes the file again.{self.rescue()}"
        ]

    def rescue(self) -> str:
        """Keep the version that was played here, and return sentences that say where it is."""
        with suppress(OSError):
            if version := self.content or read_shadow(self.path):
                kept = keep_copy(self.path, version)
                return f" The fight as it was played here is kept in {kept}. {_HOW_TO_OPEN}"
        return ""

    def append(self, record: Record) -> list[str]:
        """Add a record to the file. If that raises, nothing has changed."""
        seen = self._seen
        assert seen is not None
        make_folder(self.path.parent)
        with self._saving(), locked(self.path):
            content, shadow = self._read(), read_shadow(self.path)
            if content not in (seen.content, self._spoiled):
                raise StaleError
            notices = self._keep_what_is_not_in(seen, shadow)
            played = self.path.stat() if content else None
            if content == seen.content and seen.format == FORMAT:
                notices += self._add_line(seen, record)
            else:
                notices += self._write_again(seen, record, content)
            if played and isinstance(record, TableSettings):  # the file's date is that of play
                with suppress(OSError):
                    os.utime(self.path, ns=(played.st_atime_ns, played.st_mtime_ns))
            write_shadow(self.path, self.content, shadow)
        return notices

    def move_to(self, folder: Path) -> None:
        """Put the fight away in another folder, under a name that is free there."""
        make_folder(folder)
        with self._saving(), locked(self.path):
            if not (content := self._read()).startswith(shadow := read_shadow(self.path)):
                keep_copy(self.path, shadow)
            if content or self.path.exists():
                self.path.replace(unused_path(folder, self.path.stem, self.path.suffix))
            shadow_of(self.path).unlink(missing_ok=True)

    def _add_line(self, seen: Contents, record: Record) -> list[str]:
        notices = []
        if b"\n" in seen.torn:  # a crash leaves no line ending, so a person may want to mend it
            notices.append(f"The unreadable line is kept in {keep_copy(self.path, seen.content)}.")
        added = (b"" if seen.whole.endswith(b"\n") else b"\n") + seen.line_for(record)
        with self.path.open("r+b", buffering=0) as file:
            try:
                file.truncate(file.seek(len(seen.whole)))
                seen.torn = b""
                write_through(file, added)
            except BaseException:
                with suppress(OSError):
                    file.truncate(len(seen.whole))
                raise
        seen.wrote(added)
        return notices

    def _write_again(self, seen: Contents, record: Record, replaced: bytes) -> list[str]:
        """Replace a file that is damaged, missing or of an older format, all at once."""
        contents = Contents.of(self.path, seen.history, seen.id)
        contents.wrote(contents.line_for(record))
        notice = f"{self.path} has been written again, in format {FORMAT}."
        if replaced:
            notice += f" What it held is kept in {keep_copy(self.path, replaced).name}."
        self._write_whole(contents)
        return [notice]

    def _write_whole(self, contents: Contents) -> None:
        write_whole(self.path.resolve(), contents.whole)  # so that a link to the file stays a link
        self._seen, self._spoiled = contents, None

    def _keep_what_is_not_in(self, contents: Contents, *versions: bytes) -> list[str]:
        """Keep each version that has a move which the contents lack. Raises OSError."""
        notices = []
        for version in versions:
            if contents.content.startswith(version):
                continue
            if (old := self._opened(version)) and contents.history.continues(old.history):
                continue
            if (kept := keep_copy(self.path, version)) not in self._named:
                self._named.add(kept)
                notices.append(
                    f"{self.path} has been replaced or edited, and no longer holds all that was"
                    f" played in it. The earlier version is kept in {kept}. {_HOW_TO_OPEN}"
                )
        return notices

    def _opened(self, content: bytes) -> Contents | None:
        with suppress(FileError):
            return Contents.read(self.path, content)
        return None

    def _read(self) -> bytes:
        with failing(f"Cannot read {self.path}"), suppress(FileNotFoundError):
            return self.path.read_bytes()
        return b""

    def _saving(self) -> AbstractContextManager[None]:
        cure = "Nothing was changed. Put that right or save elsewhere, and try again."
        return failing(f"Cannot save to {self.path}", cure)
