"""Writing files, so that a failure or a crash never leaves half of one."""

import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO

from tussle.core.errors import FileError, failing
from tussle.core.spelling import fold, quoted

LOCK_SECONDS = 10


def slug(title: str) -> str:
    """A title as part of a file name that any system takes."""
    return "-".join(re.findall(r"[a-z0-9]+", fold(title)))[:40] or "fight"


def unused_path(folder: Path, stem: str, suffix: str) -> Path:
    """The first of `stem`, `stem-2`, `stem-3`... that no file has."""
    stems = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(path for each in stems if not (path := folder / f"{each}{suffix}").exists())


def check_target(path: Path, *, replace: bool, source: Path | None = None) -> None:
    """Refuse a path that cannot take a new file, or is the `source` of what would be written."""
    with failing(f"{path} cannot be written", "Name another."):
        if path.is_dir():
            raise FileError(f"{path} is a folder. Name a file to write.")
        if not path.parent.is_dir():
            raise FileError(f"There is no folder {quoted(path.parent)}. Make it, or name another.")
        if path.exists() and source and source.exists() and path.samefile(source):
            raise FileError(f"{path} is the file being read. Name another to write.")
        if path.exists() and not replace:
            raise FileError(f"{path} already exists. Name another, or add --force.")


def write_text(path: Path, text: str, *, replace: bool) -> None:
    """Write a new file, or `replace` one whole: a failed write leaves the old one as it was."""
    check_target(path, replace=replace)
    with failing(f"{path} cannot be written", "Check its folder."):
        write_whole(path, text.replace("\n", os.linesep).encode())


def make_folder(folder: Path) -> None:
    with failing(f"Cannot make the folder {folder}"):
        folder.mkdir(parents=True, exist_ok=True)


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keep other programs from writing a file, under this name or a link's. Raises OSError."""
    from filelock import FileLock, Timeout

    real = path.resolve()
    try:
        with FileLock(real.with_name(f".{real.name}.lock"), timeout=LOCK_SECONDS):
            yield
    except Timeout:
        raise FileError(f"Another program is writing {path}. Try again.") from None


def write_whole(path: Path, content: bytes) -> None:
    """Write a file atomically: it has either all of its new content or all of its old."""
    scratch = path.with_name(f".{os.urandom(8).hex()}.tmp")
    try:
        with scratch.open("xb", buffering=0) as file:
            write_through(file, content)
        with suppress(OSError):
            shutil.copymode(path, scratch)
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)
    _sync_folder(path.parent)


def write_through(file: BinaryIO, content: bytes) -> None:
    """Write all of the content, and wait until it is on the disk."""
    while content:
        content = content[file.write(content) :]
    os.fsync(file.fileno())


def _sync_folder(folder: Path) -> None:
    """Make a new file's name durable. Windows cannot open a folder, and has no need to."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
