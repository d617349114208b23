"""Finding and reading files, the bundled examples among them."""

import os
import stat
import uuid
from pathlib import Path

from tussle.core.errors import FileError
from tussle.core.spelling import fold, quoted, suggest
from tussle.files.limits import MAX_FILE, MB

EXAMPLES = Path(__file__).parent.parent / "examples"


def example_names() -> list[str]:
    return sorted(path.stem for path in EXAMPLES.glob("*.toml"))


def locate(source: str | Path) -> Path:
    """The path that a FILE argument means. A file of the user's wins over an example."""
    path = Path(source)
    for name in example_names():
        if fold(str(source)) in (fold(name), fold(f"{name}.toml")) and not path.is_file():
            return EXAMPLES / f"{name}.toml"
    return path


def read_bytes(path: str | Path, limit: int = MAX_FILE) -> bytes:
    """A file's content, or a FileError that names the file and the cure."""
    path = Path(path)
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            raise FileError(f"{path} is a folder. Name a file inside it.")
        content = b""
        if status.st_size <= limit:
            with path.open("rb") as file:
                content = file.read(status.st_size or limit + 1)  # a pipe has no size
    except (FileNotFoundError, NotADirectoryError):
        raise FileError(f"There is no file or example {quoted(path)}. {_nearest(path)}") from None
    except PermissionError:
        cure = "Close any program that has it open, and check its permissions."
        raise FileError(f"{path} cannot be read. {cure}") from None
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", error)
        raise FileError(
            f"{quoted(str(path)[:200])} cannot be read: {cause}. Check its name."
        ) from None
    if max(status.st_size, len(content)) > limit:
        raise FileError(f"{path} is past the limit of {limit // MB} MB. Use a smaller file.")
    return content


def _nearest(path: Path) -> str:
    from difflib import get_close_matches

    try:
        neighbours = [each.name for each in path.parent.iterdir() if each.is_file()]
    except OSError:
        return f"There is no folder {quoted(path.parent)} to look in. Check the path."
    if near := get_close_matches(path.name, neighbours, n=1, cutoff=0.8):
        return f"Did you mean {quoted(path.with_name(near[0]))}?"
    if path.name == str(path) and path.suffix in ("", ".toml"):
        return suggest(path.stem, example_names())
    return "Check the path."


def check_target(path: Path, *, replace: bool, source: Path | None = None) -> None:
    """Refuse a path that cannot take a new file, or is the `source` of what would be written."""
    try:
        if path.is_dir():
            raise FileError(f"{path} is a folder. Name a file to write.")
        if not path.parent.is_dir():
            raise FileError(f"There is no folder {quoted(path.parent)}. Make it, or name another.")
        if path.exists() and source and source.exists() and path.samefile(source):
            raise FileError(f"{path} is the file being read. Name another to write.")
        if path.exists() and not replace:
            raise FileError(f"{path} already exists. Name another, or add --force.")
    except OSError as error:
        raise FileError(f"{path} cannot be written: {error.strerror}. Name another.") from None


def write_text(path: Path, text: str, *, replace: bool) -> None:
    """Write a new file, or `replace` one whole: a failed write leaves the old one as it was."""
    check_target(path, replace=replace)
    draft = path.with_name(f".{path.name}.{uuid.uuid4().hex[:8]}.part")
    try:
        try:
            with draft.open("w", encoding="utf-8") as file:
                file.write(text)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise FileError(f"{path} cannot be written: {error.strerror}. Check its folder.") from None
