"""Finding and reading files, the bundled examples among them."""

import os
import stat
from contextlib import AbstractContextManager
from difflib import get_close_matches
from pathlib import Path

from tussle.core.errors import FileError, restated
from tussle.core.spelling import fold, quoted, suggest
from tussle.files.limits import MAX_FILE, MB

EXAMPLES = Path(__file__).parent.parent / "examples"


def errors_naming(source: object) -> AbstractContextManager[None]:
    """Begin the message of any refusal with the file, or the part of one, that it is about."""
    return restated(FileError, source)


def data_folder() -> Path:
    """Where fights, parties and remembered powers are kept when nobody says where."""
    from platformdirs import user_data_path

    return Path(os.environ.get("TUSSLE_DATA") or user_data_path("tussle", appauthor=False))


def example_names() -> list[str]:
    return sorted(path.stem for path in EXAMPLES.glob("*.toml"))


def locate(source: str | Path) -> Path:
    """The path that a FILE argument means. The user's own file wins over an example."""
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
    try:
        neighbours = [each.name for each in path.parent.iterdir() if each.is_file()]
    except OSError:
        return f"There is no folder {quoted(path.parent)} to look in. Check the path."
    if near := get_close_matches(path.name, neighbours, n=1, cutoff=0.8):
        return f"Did you mean {quoted(path.with_name(near[0]))}?"
    if path.name == str(path) and path.suffix in ("", ".toml"):
        return suggest(path.stem, example_names())
    return "Check the path."
