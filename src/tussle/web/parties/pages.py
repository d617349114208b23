"""The dialog after a fight, and a saved party's own page."""

from fastapi import APIRouter, Request
from fastapi.responses import Response

from tussle.campaign.kept_rolls import KeptRolls
from tussle.campaign.parties import Party, party_side
from tussle.campaign.taking_in import side_of
from tussle.files.toml import to_toml
from tussle.files.writing import slug
from tussle.web.context import GM_ONLY, TheFight, TheServices
from tussle.web.parties.routes import list_versions
from tussle.web.parties.waiting import table_of, waiting_for
from tussle.web.rendering import download, page
from tussle.web.routes.scenarios import list_examples

pages = APIRouter(dependencies=GM_ONLY)
_VERSIONS_SHOWN = 10


@pages.get("/fights/{fight}/next")
def after_the_fight(
    request: Request, open_fight: TheFight, services: TheServices, into: str = ""
) -> Response:
    """The dialog offers each party with a member in the fight, and selects the fight's own."""
    fight, identity = open_fight.latest, table_of(services, open_fight.id).identity
    came_from = fight.scenario.party.id
    listed = [each for each in services.parties.saved() if each.ruleset == fight.ruleset.name]
    parties = {each.id: services.parties.read(each.id).party for each in listed}

    def is_own(party: Party) -> bool:
        return party.id == came_from or party.record_of(identity) is not None

    offered = [
        each
        for each in listed
        if is_own(parties[each.id]) or any(map(parties[each.id].member, fight.scene.names))
    ]
    own = [each for each in offered if each.fight == fight.id or is_own(parties[each.id])]
    chosen = max(own, key=lambda each: (each.id == into, each.fight == fight.id), default=None)
    unsaved = KeptRolls(services.parties.folder, identity).read()
    side = side_of(parties[chosen.id], fight.scene) if chosen else party_side(fight.scene, None)
    return page(
        request,
        "parties/recovery.html",
        source={"fight": fight.id, "revision": fight.revision},
        ruleset=fight.ruleset,
        sides=list(dict.fromkeys(fight.scene.sides)),
        side=unsaved.side or side,
        unsaved=unsaved,
        parties=offered,
        chosen=chosen,
    )


@pages.get("/parties/{party}")
def party_page(
    request: Request, party: str, services: TheServices, all_versions: bool = False
) -> Response:
    """A party that is removed, or will not open, has only its earlier versions to show."""
    listed = services.parties.listing(party)
    versions = list_versions(party, services, 10_000 if all_versions else _VERSIONS_SHOWN + 1)
    more = not all_versions and len(versions) > _VERSIONS_SHOWN
    common = {"party": listed, "versions": versions[:-1] if more else versions, "more": more}
    if not listed.ruleset:
        return page(request, "parties/gone.html", **common)
    ours, examples = services.parties.read(party).party, list_examples().values()
    fights = [each for each in services.fights.saved() if each.ruleset == listed.ruleset]
    latest_of_each = {each.title: each for each in reversed(fights)}
    return page(
        request,
        "parties/page.html",
        source={"party": party, "revision": listed.revision},
        ruleset=ours.ruleset,
        unsaved=KeptRolls(services.parties.folder, party).read(),
        waiting=waiting_for(services, party, ours),
        taken_in=[record for record in ours.fights if not record.passed_over],
        at_this_table={each.id for each in fights},
        examples=[each for each in examples if each.scenario["ruleset"] == listed.ruleset],
        fights=sorted(latest_of_each.values(), key=lambda each: each.played, reverse=True),
        **common,
    )


@pages.get("/parties/{party}/file")
def party_file(party: str, services: TheServices) -> Response:
    ours = services.parties.read(party).party
    return download(to_toml(ours.written()), f"{slug(ours.name)}.toml", "application/toml")
