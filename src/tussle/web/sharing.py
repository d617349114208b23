"""The links that let the GM and the players in."""

from collections.abc import Callable
from dataclasses import dataclass

import segno

from tussle.web.open_fight import FightCopy
from tussle.web.tokens import Seat, Tokens


@dataclass(frozen=True)
class Invitation:
    """Whoever opens `link` plays that fighter."""

    fighter: str
    side: str
    link: str

    @property
    def code(self) -> segno.QRCode:
        return segno.make_qr(self.link, error="L")


@dataclass(frozen=True)
class Sharing:
    """`origin` is this server as a phone reaches it. `announce` hears of each new fight's seats."""

    tokens: Tokens
    origin: str
    announce: Callable[[list[Invitation]], None] = lambda invitations: None

    def invitations(self, fight: FightCopy) -> list[Invitation]:
        return [
            Invitation(name, side, self.link(self.tokens.for_seat(fight.seat_of(name))))
            for name, side in zip(fight.scene.names, fight.scene.sides, strict=True)
        ]

    def view_link(self, fight: FightCopy, side: str) -> str:
        """The link for a players' view. It opens nothing else, and nobody can play from it."""
        return self.link(self.tokens.for_seat(Seat.watching(fight.id, side)))

    def link(self, token: str) -> str:
        """The token is in the path. Unlike a cookie, that lets one browser hold several seats."""
        return f"{self.origin}/k/{token}/"
