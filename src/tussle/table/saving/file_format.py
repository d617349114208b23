"""The lines of a saved fight: a header, and then numbered records.

Every line has a `sum` of what it says. A record also has its number `n`, and the sum of the line
that it comes `after`, so none can be repeated, moved, edited or taken from another copy unnoticed.
A sum is the first 12 hex digits of the SHA-256 of the rest of the line, as compact ASCII JSON with
sorted keys. A key that has its usual value is left out.

The header has `"tussle": "saved fight"`, the `format`, an `id`, the whole `scenario` and, for a
fight taken over from a simulation, its starting `state`. A record's `record` is one of these:

- `settings`: the table's `seed`, a new `title`, and for `everyone` or for single `fighters`, which
  of `dice`, `decisions` and `actions` are automatic.
- `undo` and `redo`, which have no other keys.
- `move`: one action, answer or command, with all that followed by itself. It has a `label`, and:
  - `steps`, which it finished. Each has a `kind` (`action`, `upkeep` or `gm`), `who`, `title`,
    `clock`, `answers`, `events` (the narration and the rolls), any refusal that was `forced`, its
    `scenario_changes`, and its `changes` to the state, as `changes.py` spells them. The first step
    holds the whole state.
  - `draft`, the unfinished step, with its `action` and `answers`. The first `kept` answers of the
    previous draft come before these. A `damage` or `heal` also has `points`, whose `how` is a
    table of particulars or else words. `corrections` lists the GM's edits that follow the step:
    each `value` is words, or else the `name`, `amount` and `seconds` of something imposed.
  - `waiting`, the one-roll modifiers that are not yet used.

An answer has the `answer`, the prompt that was `asked`, and a `key` that names the fighter and the
rule. Answers are matched to questions by the key, or in formats 1 and 2 by the prompt.
"""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from dataclasses import MISSING, fields
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import Field, TypeAdapter

from tussle.core.errors import FileError, TussleError
from tussle.core.ruleset import Data
from tussle.table.history import History, Record, StoredScenario
from tussle.table.saving import format_1

FORMAT = 3


class DamagedError(FileError):
    """A saved fight will not open. Its value `how` says what is wrong with it."""

    def __init__(self, path: Path | None, how: str, cure: str = "") -> None:
        cure = cure or (
            "Open a copy from before the damage, or delete lines from the end of the file until"
            " it opens."
        )
        super().__init__(f"{path or 'The saved fight'} is damaged: {how}. {cure}", how=how)


@contextmanager
def reading_scenario(path: Path) -> Iterator[None]:
    """Report a fault in a saved fight's scenario as damage to the file."""
    try:
        yield
    except TussleError as error:
        raise DamagedError(path, f"its scenario is wrong ({error})") from None


def read_header(path: Path, line: bytes) -> Data:
    try:
        header = json.loads(line)
    except (ValueError, RecursionError):
        header = None
    if not isinstance(header, dict) or "tussle" not in header:
        cure = "Name a file that Tussle saved, or a scenario."
        raise DamagedError(path, "line 1 is not the start of a saved fight", cure)
    version = header.get("format")
    if isinstance(version, int) and version > FORMAT:
        raise FileError(
            f"{path} was saved by a newer version of Tussle, in format {version};"
            f" this one reads up to format {FORMAT}. Upgrade Tussle to open it."
        )
    if version not in range(1, FORMAT + 1) or not isinstance(header.get("scenario"), dict):
        raise DamagedError(path, "line 1 lacks the format or the scenario")
    if not isinstance(header.get("state", {}), dict):
        raise DamagedError(path, "line 1 cannot be read")
    return header


class Contents:
    """The bytes of a saved fight, and the history that they hold."""

    def __init__(self, path: Path, first_line: bytes) -> None:
        header = read_header(path, first_line)
        self.path = path
        self.id = str(header.get("id"))
        self.format: int = header["format"]
        self.history = History(StoredScenario(header["scenario"]), header.get("state"))
        self.whole = first_line  # all the whole lines
        self.torn = b""  # an unfinished record after those
        self._sums = [header.get("sum")]  # by `n`
        self._repeated: list[int] = []
        self._edited = [1] if self.format > 1 and header.get("sum") != _sum(header) else []

    @classmethod
    def read(cls, path: Path, content: bytes) -> Self:
        return cls(path, b"".join(content.partition(b"\n")[:2])).read_on(content)

    @classmethod
    def of(cls, path: Path, history: History, id: str = "") -> Self:
        """A history, written out in today's format."""
        start = history.made[0]
        header = {"tussle": "saved fight", "format": FORMAT, "id": id or os.urandom(8).hex()}
        header |= {"scenario": start.stored.data} | ({"state": start.state} if start.state else {})
        contents = cls(path, _line(header))
        contents.history = history
        lines = [contents.whole]
        for record in history.records:
            lines.append(contents.line_for(record))
            contents._sums.append(_sum_in(lines[-1]))
        contents.whole = b"".join(lines)
        return contents

    @property
    def content(self) -> bytes:
        return self.whole + self.torn

    def line_for(self, record: Record) -> bytes:
        """The line that would come next."""
        place = {"n": len(self._sums), "after": self._sums[-1], "record": record.record}
        return _line(place | _unusual_fields(record))

    def wrote(self, added: bytes) -> None:
        """Note that a record's line was added to the file, in place of any torn one."""
        self.whole, self.torn = self.whole + added, b""
        self._sums.append(_sum_in(added))

    def read_on(self, content: bytes) -> Self:
        """Read a longer file that begins with the lines already read. Raises FileError."""
        longer = copy(self)
        longer.history, longer._sums = self.history.copy(), [*self._sums]
        longer._repeated, longer._edited = [*self._repeated], [*self._edited]
        end, last = len(self.whole), len(content.rstrip())
        lines = content[end:].splitlines(keepends=True)
        for number, line in enumerate(lines, self.whole.count(b"\n") + 1):
            try:
                if line.strip():
                    longer._take(number, json.loads(line))
            except (ValueError, RecursionError):
                if end + len(line) < last:
                    raise DamagedError(self.path, f"line {number} cannot be read") from None
                break
            end += len(line)
        longer.whole, longer.torn = content[:end], content[end:]
        return longer

    def notices(self) -> list[str]:
        """Warnings about damage that did not stop the file from opening."""
        told = []
        if self.torn:
            told.append(
                f"The last record of {self.path} was cut short."
                " The fight resumes from just before it."
            )
        if self._repeated:
            told.append(f"{self.path}: {_lines(self._repeated)} repeated, and passed over.")
        if self._edited:
            told.append(f"{self.path}: {_lines(self._edited)} edited, and taken as edited.")
        return told

    def _take(self, number: int, data: Any) -> None:
        try:
            if self.format == 1:
                data = format_1.converted(data, self.history.now)
            elif not self._is_next(number, data):
                return
            record = _reader().validate_json(json.dumps(data), strict=True)
            if not self.history.can_take(record):
                raise DamagedError(self.path, f"line {number} has nothing to {record.record}")
            self.history.take(record)
        except (AttributeError, LookupError, TypeError, ValueError):  # a line may hold anything
            raise DamagedError(self.path, f"line {number} cannot be read") from None

    def _is_next(self, number: int, data: Data) -> bool:
        """False if the line repeats an earlier one. Raises FileError if it is out of place."""
        place, due, found = 0 if "tussle" in data else data["n"], len(self._sums), _sum(data)
        if place in range(due) and found == self._sums[place]:
            self._repeated.append(number)
            return False
        if place != due:
            how = f"line {number} holds record {place:d} where record {due} is due"
            raise DamagedError(self.path, f"{how}, so lines were moved, lost or mixed in")
        if data["after"] != self._sums[-1]:
            raise DamagedError(self.path, f"line {number} does not follow from the line before it")
        if data["sum"] != found:
            self._edited.append(number)
        self._sums.append(data["sum"])
        return True


@cache
def _reader() -> TypeAdapter[Record]:
    return TypeAdapter(Annotated[Record, Field(discriminator="record")])


def _line(data: Data) -> bytes:
    plain = json.loads(json.dumps(data, default=_unusual_fields))
    return json.dumps(plain | {"sum": _sum(plain)}, separators=(",", ":")).encode() + b"\n"


def _sum(data: Data) -> str:
    """A checksum that ignores spacing and the order of keys."""
    said = {key: value for key, value in data.items() if key != "sum"}
    text = json.dumps(said, separators=(",", ":"), sort_keys=True)
    return sha256(text.encode()).hexdigest()[:12]


def _sum_in(line: bytes) -> str:
    return str(json.loads(line)["sum"])


def _unusual_fields(record: Any) -> Data:
    return {
        field.name: getattr(record, field.name)
        for field in fields(record)
        if field.default is MISSING or getattr(record, field.name) != field.default
    }


def _lines(numbers: list[int]) -> str:
    first, *others = numbers
    return f"line {first} and {len(others)} more were" if others else f"line {first} was"
