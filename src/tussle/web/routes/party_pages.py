"""The dialog after a fight, and a saved party's own page."""

from fastapi import APIRouter, Request
from fastapi.responses import Response

from tussle.campaign.parties import party_side
from tussle.files.toml import to_toml
from tussle.files.writing import slug
from tussle.rulesets import ruleset_named
from tussle.web.context import GM_ONLY, TheFight, TheServices
from tussle.web.rendering import download, page
from tussle.web.routes.scenarios import examples

router = APIRouter(dependencies=GM_ONLY)


@router.get("/fights/{fight}/next")
def after_the_fight(request: Request, open_fight: TheFight, services: TheServices) -> Response:
    """It offers the name of the party that began this fight, or else of one that is in it."""
    fight = open_fight.latest
    sides = dict(zip(fight.scene.names, fight.scene.sides, strict=True))
    present = [
        (party, sides[member.name])
        for party in services.parties.saved()
        for member in party.members
        if party.ruleset == fight.ruleset.name and member.name in sides
    ]
    party, side = max(present, key=lambda pair: pair[0].fight == fight.id, default=(None, None))
    return page(
        request,
        "parties/recovery.html",
        source={"fight": fight.id, "revision": fight.revision},
        ruleset=fight.ruleset,
        sides=list(dict.fromkeys(fight.scene.sides)),
        side=party_side(fight.scene, side),
        name=party.name if party else "",
        continues=party is not None and party.fight == fight.id,
    )


@router.get("/parties/{party}")
def party_page(request: Request, party: str, services: TheServices) -> Response:
    seen = services.parties.open(party)
    fights = [each for each in services.fights.saved() if each.ruleset == seen.ruleset]
    latest_of_each = {each.title: each for each in reversed(fights)}
    return page(
        request,
        "parties/page.html",
        party=seen,
        source={"party": seen.id, "revision": seen.revision},
        ruleset=ruleset_named(seen.ruleset),
        examples=[each for each in examples().values() if each.scenario["ruleset"] == seen.ruleset],
        fights=sorted(latest_of_each.values(), key=lambda each: each.played, reverse=True),
        latest=next((each for each in fights if each.id == seen.fight), None),
    )


@router.get("/parties/{party}/file")
def party_file(party: str, services: TheServices) -> Response:
    seen = services.parties.open(party)
    return download(to_toml(seen.scenario), f"{slug(seen.name)}.toml", "application/toml")
