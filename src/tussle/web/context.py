"""What a route can ask FastAPI for: the server's state, a fight, and what the caller sees of it."""

from dataclasses import dataclass, field
from threading import Event
from typing import Annotated
from urllib.parse import quote

from fastapi import Depends, HTTPException, Request

from tussle.web.adviser import Adviser
from tussle.web.lab.jobs import Bench
from tussle.web.open_fight import Room
from tussle.web.saved_fights import Shelf
from tussle.web.sharing import Sharing
from tussle.web.tokens import Seat
from tussle.web.visibility import Sight


@dataclass
class House:
    """All that one server holds. `/` leads to the `featured` fight, if there is one."""

    shelf: Shelf
    sharing: Sharing | None = None
    featured: str | None = None
    adviser: Adviser = field(default_factory=Adviser)
    bench: Bench = field(default_factory=Bench)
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


def _room(fight: str, house: TheHouse, seat: TheSeat) -> Room:
    if seat is not None and seat.fight != fight:
        raise HTTPException(403, "Your link is for another fight. Ask the GM for a new one.")
    return house.shelf.open(fight)


TheRoom = Annotated[Room, Depends(_room)]


async def _sight(room: TheRoom, seat: TheSeat) -> Sight:
    return Sight(room.latest, seat)


TheSight = Annotated[Sight, Depends(_sight)]
GM_ONLY = [Depends(_require_gm)]


def fight_path(id: str) -> str:
    return f"/fights/{quote(id, safe='')}"
