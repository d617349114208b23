"""Seats that go on from one fight to the next, so that a party keeps its links."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from threading import Lock

from pydantic import TypeAdapter, ValidationError

from tussle.files.writing import write_whole
from tussle.web.tokens import Seat


@dataclass
class _StoredSeating:
    handed_on: list[tuple[Seat, Seat]] = field(default_factory=list)  # the earliest first
    # the fights of those seats, the last played at the end
    fights: list[str] = field(default_factory=list)


_RECORD = TypeAdapter(_StoredSeating)


class Seating:
    """Which seats each link opens: its own, and every seat that was handed on from it.

    If the file is lost, each link opens only its own fight.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        self._lock = Lock()
        self._record = _StoredSeating()
        self._last_played: str | None = None
        self.plays = 0  # how often the GM has played since Tussle started
        with suppress(OSError, ValidationError):
            self._record = _RECORD.validate_json(path.read_bytes())

    def hand_on(self, seats: Mapping[Seat, Seat]) -> None:
        """Make each key's link open the seat that is its value."""
        with self._lock:
            self._record.handed_on += seats.items()
            self._save(*(seat.fight for seat in (*seats, *seats.values())))

    def note_play(self, fight: str) -> None:
        """Record that the GM has played this fight, so that its players' links lead to it."""
        with self._lock:
            self._last_played = fight
            self.plays += 1
            if fight in self._record.fights[:-1]:
                self._save(fight)

    def played_since(self, plays: int) -> str | None:
        """The fight that the GM played last, unless `plays` is still the count of his plays."""
        return self._last_played if plays != self.plays else None

    def in_fight(self, seat: Seat, fight: str) -> Seat:
        """The seat that a link has in that fight or, if it has none, its own."""
        return self._opened_by(seat).get(fight, seat)

    def current(self, seat: Seat) -> Seat:
        """The seat that a link has in whichever of its fights was played last."""
        seats = self._opened_by(seat)
        return next((seats[each] for each in reversed(self._record.fights) if each in seats), seat)

    def _opened_by(self, seat: Seat) -> dict[str, Seat]:
        seats = {seat.fight: seat}
        for earlier, later in self._record.handed_on:
            if seats.get(earlier.fight) == earlier:
                seats[later.fight] = later
        return seats

    def _save(self, *played: str) -> None:
        earlier = [each for each in self._record.fights if each not in played]
        self._record.fights = [*earlier, *dict.fromkeys(played)]
        with suppress(OSError):  # a full disk is reported by the fight's own file
            write_whole(self._path, _RECORD.dump_json(self._record))
