"""The dependencies of routes: the server's state, a fight, and what the caller sees of it."""

from collections.abc import Callable, Iterable
from typing import Annotated
from urllib.parse import quote

from fastapi import Depends, HTTPException, Request

from tussle.lab.results import Advice, Rank
from tussle.lab.workers.background import Background
from tussle.lab.workers.tasks import Runner
from tussle.web.adviser import advice_on
from tussle.web.lab.jobs import Jobs
from tussle.web.open_fight import FightCopy, OpenFight
from tussle.web.parties.saved import SavedParties
from tussle.web.saved_fights import SavedFights
from tussle.web.seating import Seating
from tussle.web.sharing import Sharing
from tussle.web.tokens import Seat
from tussle.web.visibility import Visibility


class Services:
    """The state of one server. `/` leads to the `featured` fight, if there is one.

    `runner` makes the runners for the Lab's jobs and the table's advice. `in_browser` changes what
    the pages say about their host, and lets the site show them in a frame.
    """

    def __init__(
        self,
        fights: SavedFights,
        sharing: Sharing | None = None,
        runner: Callable[[], Runner] = Background,
        in_browser: bool = False,
    ) -> None:
        self.fights, self.sharing, self.in_browser = fights, sharing, in_browser
        self.featured: str | None = None
        self.adviser, self.jobs = runner(), Jobs(runner())
        self.seating = Seating(fights.folder / "seats.json")
        self.parties = SavedParties(fights.folder / "parties")

    async def advice(self, fight: OpenFight, rank: Rank = "win") -> Advice:
        seconds = 3 if self.in_browser else 1  # a browser fights at a third of the speed
        return await advice_on(fight, self.adviser, rank, seconds)

    def announced(self, fight: OpenFight) -> FightCopy:
        """A new fight, whose links the terminal of a shared table now prints."""
        if self.sharing:
            self.sharing.announce(self.sharing.invitations(fight.latest))
        return fight.latest

    def hand_on_seats(self, old: FightCopy, new: FightCopy, names: Iterable[str] = ()) -> None:
        """Make these fighters' links open the new fight. By default, all who began the old one."""
        names = names or [name for name, arrival in old.arrivals.items() if not arrival]
        both = [name for name in names if name in old.arrivals and name in new.arrivals]
        seats = {old.seat_of(name): new.seat_of(name) for name in both}
        # A players' view goes with its side's fighters, even if their side now has another name.
        changes = [(old.side_of(name), new.side_of(name)) for name in both]
        for before, after in sorted(changes, key=lambda sides: sides[0] == sides[1]):
            seats[Seat.watching(old.id, before)] = Seat.watching(new.id, after)
        self.seating.hand_on(seats)
        self.seating.note_play(new.id)


async def _services(request: Request) -> Services:
    services: Services = request.app.state.services
    return services


async def _seat(request: Request) -> Seat | None:
    """The caller's seat in the fight that the path names, or else in his latest fight."""
    seat: Seat | None = request.state.seat
    if seat is None:
        return None
    seating, fight = (await _services(request)).seating, request.path_params.get("fight")
    return seating.in_fight(seat, fight) if fight else seating.current(seat)


TheServices = Annotated[Services, Depends(_services)]
TheSeat = Annotated[Seat | None, Depends(_seat)]


async def _require_gm(seat: TheSeat) -> None:
    if seat is not None:
        raise HTTPException(403, "Only the GM can do that.")


def _open_fight(fight: str, services: TheServices, seat: TheSeat) -> OpenFight:
    if seat is not None and seat.fight != fight:
        raise HTTPException(403, "Your link is for another fight. Ask the GM for a new one.")
    return services.fights.open(fight)


TheFight = Annotated[OpenFight, Depends(_open_fight)]


async def _visibility(open_fight: TheFight, seat: TheSeat) -> Visibility:
    return Visibility(open_fight.latest, seat)


TheVisibility = Annotated[Visibility, Depends(_visibility)]
GM_ONLY = [Depends(_require_gm)]


def fight_path(id: str) -> str:
    return f"/fights/{quote(id, safe='')}"
