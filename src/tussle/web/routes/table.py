"""The table's page, and the pieces of it that are fetched as play goes on."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Annotated
from urllib.parse import urlencode

from fastapi import APIRouter, Depends, Query, Request
from fastapi.responses import Response
from markupsafe import Markup
from pydantic import NonNegativeInt

from tussle.campaign.parties import named_party
from tussle.core.narrator import how_it_ended
from tussle.core.spelling import lookup
from tussle.core.views import COMPASS, LONG_COMPASS, Board, Link, Token
from tussle.lab.results import Rank
from tussle.report.drawing.board import board_svg, close_up_svg, side_colours, tangles
from tussle.report.drawing.figures import monograms
from tussle.report.drawing.hexes import border_of
from tussle.table.gm import modifiers, scenario_edits
from tussle.web import offers
from tussle.web.choices import Choices, choices, under_way
from tussle.web.context import GM_ONLY, TheFight, TheSeat, TheServices, TheVisibility, fight_path
from tussle.web.rendering import base_of, page
from tussle.web.tokens import Seat
from tussle.web.visibility import Audience, Visibility

Words = Annotated[str, Query(max_length=300)]
Axis = Annotated[int | None, Query(ge=-1000, le=1000)]

pages = APIRouter(prefix="/fights/{fight}")
gm_pages = APIRouter(prefix="/fights/{fight}", dependencies=GM_ONLY)


async def _renderer(request: Request, visibility: TheVisibility) -> Callable[..., Response]:
    return partial(_render, request, visibility)


Render = Annotated[Callable[..., Response], Depends(_renderer)]  # given a template and its values


@pages.get("")
def table_page(
    request: Request, visibility: TheVisibility, target: Words = "", moment: Words = ""
) -> Response:
    """The table. The chosen `target` is forgotten once play has moved on from that `moment`."""
    fight = visibility.fight
    offered = choices(visibility, target if moment == fight.moment else "")
    board = fight.ruleset.board(fight.so_far)
    log = visibility.log(fight.recent)
    return _render(
        request,
        visibility,
        "table/page.html",
        choices=offered,
        drawing=_drawing(visibility, board, offered) if board else None,
        sequence=fight.ruleset.turn_sequence(fight.scene),
        paused=fight.paused,
        may_cancel=visibility.speaks_for(fight.may_cancel),
        moment=fight.moment,
        log=log,
        log_start=fight.recent.start,
        latest_results=visibility.latest_results(log),
        aftermath=[deed.text for deed in fight.ruleset.aftermath(fight.scene)],
        how_it_ended=how_it_ended(fight.scene) if fight.scene.ending else "",
        goes_on=_is_fit_for_another_fight(visibility),
        directions=dict(zip(COMPASS, LONG_COMPASS, strict=True)),
    )


@pages.get("/screen")
def players_view(
    request: Request, open_fight: TheFight, services: TheServices, seat: TheSeat, side: Words = ""
) -> Response:
    """The fight as one side's players may see it. With no `side`, nobody's numbers are shown."""
    fight = open_fight.latest
    audience = Audience(fight, seat, side)
    scene, board = fight.scene, fight.ruleset.board(fight.so_far)
    shown = under_way(audience)
    svg = board_svg(board, sides=scene.sides, actor=fight.actor, shown=shown) if board else ""
    return _render(
        request,
        audience,
        "table/screen.html",
        seat=audience.seat,
        side=side,
        plays=services.seating.plays,
        board=Markup(svg),
        sequence=fight.ruleset.turn_sequence(scene),
        log=audience.log(fight.recent),
    )


@pages.get("/screen/pulse")
def players_view_pulse(
    fight: str, request: Request, services: TheServices, seat: TheSeat, side: Words, since: int
) -> dict[str, int | str]:
    """The fight's revision or, once the GM has gone on to another fight, the view of that one."""
    seating = services.seating
    if seat:
        latest = seating.current(request.state.seat)
    else:
        played = seating.played_since(since) or fight
        latest = replace(seating.in_fight(Seat.watching(fight, side), played), fight=played)
    if latest.fight != fight:
        query = urlencode({"side": latest.watches or side})
        return {"moved": f"{fight_path(latest.fight)}/screen?{query}"}
    return {"revision": services.fights.open(fight).latest.revision}


@pages.get("/pulse")
def pulse(
    fight: str, request: Request, services: TheServices, seat: TheSeat
) -> dict[str, int | str]:
    """The fight's revision, which open pages poll. A stream would tie up a browser connection."""
    if seat and services.seating.current(request.state.seat).fight != fight:
        return {"moved": "/"}
    return {"revision": Visibility(services.fights.open(fight).latest, seat).fight.revision}


@pages.get("/actions")
def more_actions(
    render: Render, visibility: TheVisibility, like: Words = "", target: Words = ""
) -> Response:
    asked = offers.asked_for(visibility, like, refused=True, target=target)
    actions, forcible = offers.offer(visibility, asked), offers.forcible(visibility, asked)
    return render("table/more.html", actions=actions, like=like, forcible=forcible)


@pages.get("/spelled")
def spelled_action(
    render: Render, visibility: TheVisibility, words: Words, q: Axis = None, r: Axis = None
) -> Response:
    """What the words would play, or why not. With `q` and `r`, it is aimed at that hex."""
    asked = offers.spelled(visibility, words, None if q is None or r is None else (q, r))
    return render("table/spelled.html", actions=offers.offer(visibility, asked))


@pages.get("/earlier")
def earlier_log(
    render: Render, open_fight: TheFight, visibility: TheVisibility, before: NonNegativeInt
) -> Response:
    earlier = open_fight.log_before(before)
    return render("table/log.html", log=visibility.log(earlier), log_start=earlier.start)


@gm_pages.get("/overrides")
def overrides_dialog(render: Render, visibility: TheVisibility) -> Response:
    fight = visibility.fight
    return render("table/overrides.html", settings=fight.ruleset.rulings_in(fight.scenario))


@gm_pages.get("/fighter")
def fighter_editor(render: Render, visibility: TheVisibility, name: str) -> Response:
    fight, scene = visibility.fight, visibility.fight.so_far
    number = scene.names.index(name := lookup(name, scene.names, "fighter"))
    fighter, fields = visibility.fighter(number), fight.ruleset.fields(scene, number)
    stats = scenario_edits.stat_keys(fight.scenario, name)
    return render("table/fighter.html", fighter=fighter, fields=fields, stats=stats)


@gm_pages.get("/condition")
def condition_dialog(render: Render, name: Words = "") -> Response:
    return render("table/condition.html", name=name)


@gm_pages.get("/damage")
def damage_dialog(render: Render, visibility: TheVisibility, name: Words = "") -> Response:
    scene, rules = visibility.fight.scene, visibility.fight.ruleset.gm_damage
    victims = {who for at, who in enumerate(scene.names) if not rules.refusal(scene, at)}
    return render("table/damage.html", name=name, particulars=rules.choices(scene), victims=victims)


@gm_pages.get("/seats")
def seats(
    request: Request, render: Render, visibility: TheVisibility, services: TheServices
) -> Response:
    sharing, fight = services.sharing, visibility.fight
    screens = {
        side: sharing.view_link(fight, side).removesuffix("/") if sharing else base_of(request)
        for side in fight.scene.sides
    }
    invitations = sharing.invitations(fight) if sharing else []
    return render("table/seats.html", invitations=invitations, screens=screens)


@gm_pages.post("/advice")
async def advice(
    render: Render, open_fight: TheFight, services: TheServices, rank: Rank = "win"
) -> Response:
    return render("table/advice.html", advice=await services.advice(open_fight, rank))


def _render(request: Request, visibility: Visibility, template: str, **context: object) -> Response:
    """Templates get the fight only as `visibility` shows it, so none can leak a secret."""
    scene = visibility.fight.scene
    colours = side_colours(scene.sides)
    return page(
        request,
        template,
        fight=visibility.view(),
        path=fight_path(visibility.fight.id),
        first_round=visibility.fight.first_round,
        ruleset=visibility.fight.ruleset,
        colours=colours,
        party=named_party(scene.sides),
        colour_of=dict(zip(scene.names, (colours[side] for side in scene.sides), strict=True)),
        marks=monograms(scene.names),
        describe=modifiers.describe,
        border_of=border_of,
        **context,
    )


def _is_fit_for_another_fight(visibility: Visibility) -> bool:
    """Whether the fight is over, and the seat's fighter is fit for another."""
    fight, seat = visibility.fight, visibility.seat
    if seat is None or not fight.scene.ending:
        return False
    entry, number = fight.scenario.entry_of(seat.fighter), fight.scene.names.index(seat.fighter)
    return fight.ruleset.survivor(fight.scenario, entry, fight.scene, number) is not None


def _drawing(visibility: Visibility, board: Board, offered: Choices | None) -> dict[str, object]:
    scene, actor = visibility.fight.scene, visibility.fight.actor
    whole = board_svg(
        board,
        sides=scene.sides,
        actor=actor,
        moves=offers.destinations(visibility),
        targets=set(scene.names) - {actor} if offered else (),
        chosen=offered.target if offered else "",
        shown=offered.shot if offered else under_way(visibility),
    )
    close_ups = [
        {
            "svg": Markup(close_up_svg(board, tangle, sides=scene.sides)),
            "links": _links_in(tangle, board),
            "tokens": tangle,
        }
        for tangle in tangles(board)
        if len({each.side for each in tangle if not each.out}) > 1 or _links_in(tangle, board)
    ]
    return {"svg": Markup(whole), "close_ups": close_ups}


def _links_in(tangle: list[Token], board: Board) -> list[Link]:
    return [link for link in board.links if link.by in {each.name for each in tangle}]
