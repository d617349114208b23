import re

import pytest

from tests.web.fights import Caller, ambush
from tussle.files.limits import MAX_TYPED
from tussle.web.assets import static_path
from tussle.web.guard import MAX_UPLOAD

FOR_SEATS_TOO = {
    "GET /api/v1/fights/{fight}",
    "GET /api/v1/fights/{fight}/actions",
    "POST /api/v1/fights/{fight}/moves",
}

GM_PAGES = ["start", "build", "build/brawling"]
GM_PARTS = ["overrides", "damage", "seats", "fighter?name=Ogre", "lab"]


def json_routes(gm, fight):
    for path, methods in gm.get("api/v1/openapi.json").json()["paths"].items():
        address = re.sub(r"{\w+}", "x", path.replace("{fight}", fight.id))[1:]
        yield from ((f"{method.upper()} {path}", method, address) for method in methods)


@pytest.mark.parametrize("host", ["localhost:8737", "127.0.0.1", "[::1]:8737"])
def test_a_private_table_answers_to_the_names_of_loopback(client, host):
    assert client.get("api/v1/fights", headers={"host": host}).status_code == 200


@pytest.mark.parametrize(
    "host", ["table.test", "localhost.table.test", "127.0.0.1.test", "", "a b"]
)
def test_any_other_host_header_is_refused(client, visit, host):
    for caller in (client, visit()):
        assert caller.get("api/v1/fights", headers={"host": host}).status_code == 400


@pytest.mark.parametrize(
    "headers",
    [
        {"origin": "http://table.test"},
        {"origin": "http://127.0.0.1:8738"},
        {"origin": "null"},
        {"sec-fetch-site": "cross-site", "sec-fetch-dest": "empty"},
    ],
)
def test_another_site_cannot_start_a_fight(client, headers):
    response = client.post("api/v1/fights", json={"scenario": ambush()}, headers=headers)
    assert response.status_code == 403
    assert client.get("api/v1/fights").json() == []


def test_every_route_of_a_shared_table_needs_a_token(visit):
    gm = visit()
    fight = Caller.start(gm, ambush())
    stranger = visit("http://127.0.0.1:8737/")
    style = f"{static_path(in_browser=False)[1:]}/base.css"
    pages = ["", "rules", "docs", style, "api/v1/openapi.json", fight.page, *GM_PAGES]
    requests = [(method, address) for _, method, address in json_routes(gm, fight)]
    for method, address in requests + [("get", page) for page in pages]:
        assert stranger.request(method, address).status_code == 403, address


def test_a_token_with_one_character_changed_is_refused(visit):
    link = Caller.start(visit(), ambush()).link("Asha")
    assert visit(link).get("").status_code == 200
    for at in range(link.index("/k/") + 3, len(link) - 1):
        mistyped = link[:at] + ("A" if link[at] != "A" else "B") + link[at + 1 :]
        assert visit(mistyped).get("").status_code == 403


def test_a_program_may_send_its_token_in_a_header(visit):
    token = visit().base_url.path.split("/")[2]
    headers = {"authorization": f"Bearer {token}"}
    assert visit("http://127.0.0.1:8737/").get("api/v1/fights", headers=headers).json() == []


def test_a_seat_gets_none_of_the_routes_of_the_gm(visit):
    gm = visit()
    fight = Caller.start(gm, ambush())
    seat = fight.seat(visit, "Asha").client
    for route, method, address in json_routes(gm, fight):
        if route not in FOR_SEATS_TOO:
            assert seat.request(method, address).status_code == 403, route
    for page in GM_PAGES + [f"{fight.page}/{part}" for part in GM_PARTS]:
        assert seat.get(page).status_code == 403, page
    assert seat.post(f"{fight.page}/advice").status_code == 403


def test_a_seat_opens_no_other_fight_and_never_sees_another_token(visit):
    gm = visit()
    ours, other = Caller.start(gm, ambush()), Caller.start(gm, ambush())
    seat = ours.seat(visit, "Asha").client
    assert seat.get(other.path).status_code == seat.get(other.page).status_code == 403
    assert set(re.findall(r"/k/[\w.-]+/", seat.get("").text)) == {seat.base_url.path}


def test_a_seat_answers_only_for_its_own_fighter(visit):
    fight = Caller.start(visit(), ambush())
    asha = fight.seat(visit, "Asha")
    assert asha.attempt("play", action="attack Asha").status_code == 403
    view = fight.move("play", action="attack Asha")
    asked = set()
    while view["question"]:
        who = view["question"]["who"]
        asked.add(who)
        assert (asha.get()["question"] is not None) == (who == "Asha")
        if who != "Asha":
            assert asha.attempt("auto").status_code == 403
            assert asha.attempt("answer", answer=5).status_code == 403
        (asha if who == "Asha" else fight).move("auto")
        view = fight.get()
    assert asked == {"Asha", "Ogre"}


@pytest.mark.parametrize(
    "move",
    [
        {"do": "undo"},
        {"do": "cancel"},
        {"do": "modify", "amount": 5},
        {"do": "set", "who": "Asha", "key": "agility", "value": "1"},
        {"do": "remove", "who": "Ogre"},
        {"do": "automate", "dice": True},
    ],
)
def test_a_seat_has_no_gms_hand(visit, move):
    fight = Caller.start(visit(), ambush())
    before = fight.move("play", action="attack Asha")
    assert fight.seat(visit, "Asha").attempt(**move).status_code == 403
    assert fight.get() == before


def test_the_seat_of_a_removed_fighter_is_told_so(visit):
    fight = Caller.start(visit(), "ogre-and-wolf")
    seat = fight.seat(visit, "Bram")
    fight.move("remove", who="Bram")
    assert "no longer in this fight" in seat.client.get(seat.path).json()["detail"]


def test_a_long_body_is_refused_whether_or_not_it_states_its_length(client):
    body = b" " * (MAX_TYPED + 1)
    for content in (body, iter([body])):
        response = client.post("api/v1/scenarios", content=content)
        assert response.status_code == 413
        assert "limit of 1 MB" in response.json()["detail"]
    stated = {"content-length": str(MAX_UPLOAD + 1)}
    assert client.post("api/v1/imports", content=b"", headers=stated).status_code == 413


def test_a_fight_id_names_nothing_outside_the_folder(client, fights_folder):
    fight = Caller.start(client, ambush())
    (fights_folder / f"{fight.id}.jsonl").rename(fights_folder.parent / "outside.jsonl")
    for id in ("..%2Foutside", "..%5Coutside", "%00"):
        assert client.get(f"api/v1/fights/{id}").status_code == 404
