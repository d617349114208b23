"""The JSON routes of one fight that are open to its seats as well as to the GM."""

from typing import Annotated

from fastapi import APIRouter, HTTPException, Query

from tussle.web import offers
from tussle.web.context import TheFight, TheSeat, TheServices, TheVisibility
from tussle.web.moves import AnyMove
from tussle.web.views import ActionView, FightView
from tussle.web.visibility import Visibility

api = APIRouter(prefix="/fights/{fight}", tags=["Playing"])


@api.get("")
def read_fight(visibility: TheVisibility) -> FightView:
    """The fight as the caller may see it."""
    return visibility.view()


@api.get("/actions")
def list_actions(
    visibility: TheVisibility,
    refused: Annotated[bool, Query(description="List instead what is not legal.")] = False,
    like: Annotated[
        str, Query(max_length=300, description="List instead this action and its other forms.")
    ] = "",
) -> list[ActionView]:
    """What is legal now. The list is empty unless it is the caller's turn to pick an action."""
    return offers.offer(visibility, offers.asked_for(visibility, like, refused))


@api.post("/moves")
def make_move(
    move: AnyMove, open_fight: TheFight, seat: TheSeat, services: TheServices
) -> FightView:
    """Change the fight. The change is on the disk before the reply is sent.

    A move quotes the fight's `revision`, so it is safe to send twice. A GM's command is a move
    whose `do` is the command's name. `modify`, `lift`, `turn` and `rule` are other spellings of
    `mod`, `unmod`, `give` and `ruling`. `edit` makes several `set`s as one move.
    """
    with open_fight.changing(move.revision, by=seat.fighter if seat else "") as table:
        fight = Visibility(open_fight.latest, seat).fight  # it refuses a removed fighter's seat
        if seat and not move.is_open_to(seat.fighter, fight):
            raise HTTPException(403, f"That is not for {seat.fighter} to do now.")
        move.carry_out(table)
    if seat is None:
        services.seating.note_play(open_fight.id)
    return Visibility(open_fight.latest, seat).view()
