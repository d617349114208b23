"""The dice of a recovery that is not saved yet, which outlast a closed tab, a restart or Ctrl-C."""

from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from tussle.campaign.figures import digest
from tussle.campaign.tending import TendingRoll
from tussle.files.writing import make_folder, write_text


@dataclass(frozen=True)
class Unsaved:
    """The GM's choices, and every roll so far, even those that the choices no longer ask for."""

    side: str | None = None
    first_aid: bool = False
    rest: str = ""
    rolls: list[TendingRoll] = field(default_factory=list)


_UNSAVED = TypeAdapter(Unsaved)


class KeptRolls:
    """The file that keeps the unsaved rolls for one `Tending.subject`."""

    def __init__(self, parties: Path, subject: str) -> None:
        self._path = parties / "unsaved" / f"{digest(subject)}.json"

    def read(self) -> Unsaved:
        try:
            return _UNSAVED.validate_json(self._path.read_bytes())
        except (OSError, ValidationError):
            return Unsaved()

    def write(self, unsaved: Unsaved) -> None:
        if unsaved != self.read():
            make_folder(self._path.parent)
            write_text(self._path, _UNSAVED.dump_json(unsaved).decode(), replace=True)

    def forget(self) -> None:
        with suppress(OSError):
            self._path.unlink()
