"""Who is asking, and the tokens that prove it."""

import base64
import hmac
import secrets
from dataclasses import dataclass
from pathlib import Path

from tussle.core.errors import failing

_SECRET_BYTES = 32
_SIGNATURE_BYTES = 18
_WATCHING = "view"


@dataclass(frozen=True)
class Seat:
    """A player's place: one fighter of one fight.

    `arrival` is the step at which the fighter joined, which tells him from an earlier namesake.
    The seat of a players' view has no fighter, and only `watches` a side.
    """

    fight: str
    fighter: str
    arrival: int = 0
    watches: str = ""

    @classmethod
    def watching(cls, fight: str, side: str) -> "Seat":
        return cls(fight, "", watches=side)


class Tokens:
    """Signs and reads tokens. The secret is kept on disk, so that links outlive a restart."""

    def __init__(self, path: Path) -> None:
        self._secret = _secret_in(path)
        self.gm = self._sign("gm")

    def for_seat(self, seat: Seat) -> str:
        place = _encode(f"{seat.fight}/{seat.fighter or seat.watches}".encode())
        if not seat.fighter:
            return self._sign(f"{place}~{_WATCHING}")
        return self._sign(f"{place}~{seat.arrival}" if seat.arrival else place)

    def is_genuine(self, token: str) -> bool:
        claim, _, _ = token.partition(".")
        return token.isascii() and hmac.compare_digest(token, self._sign(claim))

    def seat_of(self, token: str) -> Seat | None:
        """The seat that a genuine token stands for; None for the GM's."""
        if token == self.gm:
            return None
        place, _, arrival = token.partition(".")[0].partition("~")
        fight, _, name = base64.urlsafe_b64decode(place + "==").decode().partition("/")
        if arrival == _WATCHING:
            return Seat.watching(fight, name)
        return Seat(fight, name, int(arrival or 0))

    def _sign(self, claim: str) -> str:
        signature = hmac.digest(self._secret, claim.encode(), "sha256")
        return f"{claim}.{_encode(signature[:_SIGNATURE_BYTES])}"


def _encode(content: bytes) -> str:
    return base64.urlsafe_b64encode(content).decode().rstrip("=")


def _secret_in(path: Path) -> bytes:
    with failing(
        f"{path} cannot be written", "Free some space, or name another folder with --data."
    ):
        path.touch(mode=0o600)
        if len(secret := path.read_bytes()) != _SECRET_BYTES:
            path.write_bytes(secret := secrets.token_bytes(_SECRET_BYTES))
    return secret
