"""A saved fight on the disk: each record is appended to the very bytes that were last seen."""

import errno
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from typing import BinaryIO

from tussle.core.errors import FileError
from tussle.core.ruleset import Data
from tussle.files.writing import make_folder, write_through, write_whole
from tussle.table.file_format import FORMAT, Contents, read_header
from tussle.table.history import History, Record

SUFFIX = ".jsonl"
LOCK_SECONDS = 10
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class StaleError(FileError):
    """The fight has moved on since the caller last saw it."""

    def __init__(self) -> None:
        super().__init__("The fight has moved on meanwhile, so that was not taken. Look again.")


def is_saved_fight(path: Path) -> bool:
    try:
        if not path.is_file():  # a pipe can be read only once
            return False
        with path.open("rb") as file:
            start = file.readline(1 << 16)
    except (OSError, ValueError):
        return False
    return path.suffix == SUFFIX or bool(re.match(rb'(\xef\xbb\xbf)?\s*\{.*"tussle"\s*:', start))


class Journal:
    """One reader and writer of a saved fight."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._seen: Contents | None = None

    def create(self, history: History, *, overwrite: bool) -> None:
        """Write a whole fight. The file appears complete or not at all."""
        if self.path.is_dir() or not self.path.parent.is_dir():
            raise FileError(f"Cannot save to {self.path}. Name a file in a folder that exists.")
        contents = Contents.of(self.path, history)
        with self._locked():
            if self.path.exists() and not overwrite:
                raise FileError(f"{self.path} already exists. Save under another name.")
            self._write_whole(contents.whole)
        self._seen = contents

    def read_scenario(self) -> Data:
        """The scenario that the fight began with. Only the header is read."""
        with self._reading() as file:
            scenario: Data = read_header(self.path, file.readline())["scenario"]
        return scenario

    def news(self) -> Contents | None:
        """What the file holds, unless that is what was last written or accepted."""
        seen = self._seen
        if seen and not self.path.parent.exists():
            return None  # `append` makes the folder again
        with self._reading() as file:
            content = file.read()
        if seen and content == seen.content:
            return None
        if seen and seen.whole.endswith(b"\n") and content.startswith(seen.whole):
            return seen.read_on(content)
        contents = Contents.read(self.path, content)
        if seen and contents.id != seen.id:
            raise FileError(f"{self.path} was replaced by another fight meanwhile. Open it again.")
        return contents

    def accept(self, contents: Contents) -> list[str]:
        """Go on from these contents, and return what a person should be told of them."""
        seen, notices = self._seen, contents.notices()
        if seen:
            known = seen.notices()
            notices = [notice for notice in notices if notice not in known]
            if not contents.history.continues(seen.history):
                with self._locked():
                    kept = self._keep_copy(seen.content)
                notices.append(
                    f"{self.path} was changed by something else, and the fight has been read"
                    f" again. The fight as it stood here is kept in {kept.name}."
                )
        self._seen = contents
        return notices

    def append(self, record: Record) -> list[str]:
        """Put a record on the disk, and return any notices; or raise, with the fight as it was."""
        seen = self._seen
        assert seen is not None
        if not self.path.parent.exists():
            self._write_again(seen)
        with self._locked():
            with self.path.open("r+b", buffering=0) as file:
                if file.read() != seen.content:
                    raise StaleError
                if seen.format == FORMAT:
                    return self._add_line(file, seen, record)
            return self._convert(seen, record)

    def _add_line(self, file: BinaryIO, seen: Contents, record: Record) -> list[str]:
        notices = []
        if b"\n" in seen.torn:  # no write of ours was cut short like this, so it may be mended
            notices.append(f"The unreadable line is kept in {self._keep_copy(seen.content).name}.")
        added = (b"" if seen.whole.endswith(b"\n") else b"\n") + seen.line_for(record)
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

    def _convert(self, seen: Contents, record: Record) -> list[str]:
        """Swap a file of an older format for one of today's, in one stroke."""
        contents = Contents.of(self.path, seen.history, seen.id)
        contents.wrote(contents.line_for(record))
        kept = self._keep_copy(seen.content)
        self._write_whole(contents.whole)
        self._seen = contents
        return [f"{self.path} is now in format {FORMAT}. The original is kept in {kept.name}."]

    def _write_again(self, seen: Contents) -> None:
        make_folder(self.path.parent)
        with self._locked():
            if not self.path.exists():
                self._write_whole(seen.content)

    def _write_whole(self, content: bytes) -> None:
        write_whole(self.path.resolve(), content)  # so that a link to the file stays a link

    def _keep_copy(self, content: bytes) -> Path:
        name = f"{self.path.stem[:100]}.{sha256(content).hexdigest()[:8]}.bak"
        write_whole(kept := self.path.with_name(name), content)
        return kept

    @contextmanager
    def _reading(self) -> Iterator[BinaryIO]:
        try:
            with self.path.open("rb") as file:
                yield file
        except OSError as error:
            raise FileError(f"Cannot read {self.path}: {error.strerror}.") from None

    @contextmanager
    def _locked(self) -> Iterator[None]:
        from filelock import FileLock, Timeout

        try:
            real = self.path.resolve()
            with FileLock(real.with_name(f".{real.name}.lock"), timeout=LOCK_SECONDS):
                yield
        except Timeout:
            raise FileError(f"Another program is writing {self.path}. Try again.") from None
        except OSError as error:
            cure = "Make room or save" if error.errno in _NO_ROOM else "Put that right or save"
            raise FileError(
                f"Cannot save to {self.path}: {error.strerror}. Nothing was changed."
                f" {cure} elsewhere, and try again."
            ) from None
