"""What a route can ask FastAPI for: the server's state, a fight, and what the caller sees of it."""

from dataclasses import dataclass, field
from threading import Event
from typing import Annotated
from urllib.parse import quote

from fastapi import Depends, HTTPException, Request

from tussle.web.adviser import Adviser
from tussle.web.lab.jobs import Jobs
from tussle.web.open_fight import OpenFight
from tussle.web.saved_fights import SavedFights
from tussle.web.sharing import Sharing
from tussle.web.tokens import Seat
from tussle.web.visibility import Visibility


@dataclass
class House:
    """All that one server holds. `/` leads to the `featured` fight, if there is one."""

    shelf: SavedFights
    sharing: Sharing | None = None
    featured: str | None = None
    adviser: Adviser = field(default_factory=Adviser)
    bench: Jobs = field(default_factory=Jobs)
    closing: Event = field(default_factory=Event)
    listeners: int = 0


async def _house(request: Request) -> House:
    house: House = request.app.state.house
    return house


async def _seat(request: Request) -> Seat | None:
    seat: Seat | None = request.state.seat
    return seat


TheHouse = Annotated[House, Depends(_house)]
TheSeat = Annotated[Seat | None, Depends(_seat)]


async def _require_gm(seat: TheSeat) -> None:
    if seat is not None:
        raise HTTPException(403, "Only the GM can do that.")


def _room(fight: str, house: TheHouse, seat: TheSeat) -> OpenFight:
    if seat is not None and seat.fight != fight:
        raise HTTPException(403, "Your link is for another fight. Ask the GM for a new one.")
    return house.shelf.open(fight)


TheRoom = Annotated[OpenFight, Depends(_room)]


async def _sight(room: TheRoom, seat: TheSeat) -> Visibility:
    return Visibility(room.latest, seat)


TheSight = Annotated[Visibility, Depends(_sight)]
GM_ONLY = [Depends(_require_gm)]


def fight_path(id: str) -> str:
    return f"/fights/{quote(id, safe='')}"
