"""The JSON routes of one fight that are open to its seats as well as to the GM."""

import asyncio
from collections.abc import AsyncIterator
from itertools import count
from typing import Annotated

from fastapi import APIRouter, HTTPException, Query
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import StreamingResponse

from tussle.core.errors import FileError
from tussle.web import offers
from tussle.web.context import Services, TheFight, TheSeat, TheServices, TheVisibility
from tussle.web.moves import AnyMove
from tussle.web.open_fight import OpenFight
from tussle.web.views import ActionView, FightView
from tussle.web.visibility import Visibility

MAX_LISTENERS = 200

_TICK_SECONDS = 0.05
_TICKS_PER_LOOK = 10  # at the file, which the terminal may be playing
_TICKS_PER_HEARTBEAT = 200

router = APIRouter(prefix="/fights/{fight}", tags=["Playing"])


@router.get("")
def read_fight(visibility: TheVisibility) -> FightView:
    """The fight as the caller may see it."""
    return visibility.view()


@router.get("/actions")
def list_actions(
    visibility: TheVisibility,
    refused: Annotated[bool, Query(description="List instead what is not legal.")] = False,
    like: Annotated[
        str, Query(max_length=300, description="List instead this action and its other forms.")
    ] = "",
) -> list[ActionView]:
    """What is legal now. The list is empty unless it is the caller's turn to pick an action."""
    if like:
        return offers.like(visibility, like)
    return offers.refused(visibility) if refused else offers.legal(visibility)


@router.post("/moves")
def make_move(
    move: AnyMove, open_fight: TheFight, seat: TheSeat, services: TheServices
) -> FightView:
    """Change the fight. The change is on the disk before the reply is sent."""
    with open_fight.changing(move.revision, by=seat.fighter if seat else "") as table:
        fight = Visibility(open_fight.latest, seat).fight  # which refuses a seat that has lapsed
        if seat and not move.is_open_to(seat.fighter, fight):
            raise HTTPException(403, f"That is not for {seat.fighter} to do now.")
        move.make(table)
    if seat is None:
        services.seating.note_play(open_fight.id)
    return Visibility(open_fight.latest, seat).view()


@router.get("/events", response_class=StreamingResponse)
async def follow_fight(open_fight: TheFight, services: TheServices) -> StreamingResponse:
    """Server-sent events. Each holds only the revision: at once, and after every change."""
    if services.listeners >= MAX_LISTENERS:
        raise HTTPException(429, f"Past the limit of {MAX_LISTENERS} open pages. Close some.")
    return StreamingResponse(_revisions(open_fight, services), media_type="text/event-stream")


async def _revisions(open_fight: OpenFight, services: Services) -> AsyncIterator[str]:
    services.listeners += 1
    try:
        told = None
        for tick in count(1):
            if services.closing.is_set():
                return
            if told != open_fight.latest.revision or tick % _TICKS_PER_HEARTBEAT == 0:
                told = open_fight.latest.revision
                yield f"retry: 1000\ndata: {told}\n\n"
            await asyncio.sleep(_TICK_SECONDS)
            if tick % _TICKS_PER_LOOK == 0:
                await run_in_threadpool(open_fight.look)
    except FileError:
        return  # the page connects again, and is then told what is wrong
    finally:
        services.listeners -= 1
