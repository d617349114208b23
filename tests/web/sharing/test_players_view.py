"""The view for a second window or a television."""

import html
import re

from playwright.sync_api import expect

from tests.web.fights import Caller, coven, duel, skirmish
from tests.web.harness import accessibility_faults, catch_up


def gauges(reply):
    """The full hit points of each fighter whose numbers the page shows."""
    return re.findall(r"<small> / (\d+)</small>", reply.text)


def test_it_shows_the_numbers_of_the_side_asked_for_and_of_no_other(client):
    fight = Caller.start(client, duel(hp=37))
    screen = f"{fight.page}/screen"
    assert gauges(client.get(screen, params={"side": "locals"})) == ["37"]
    assert "37" not in gauges(client.get(screen, params={"side": "strangers"}))
    assert gauges(client.get(screen)) == gauges(client.get(screen, params={"side": "x"})) == []


def test_a_foes_numbers_change_nothing_on_it(client):
    def screen(**bruno):
        fight = Caller.start(client, duel(**bruno))
        page = client.get(f"{fight.page}/screen", params={"side": "strangers"}).text
        return page.replace(fight.id, "")

    assert screen(hp=37, st=15, skills={"brawling": 17}) == screen()


def test_a_seat_cannot_open_it_for_the_other_side(visit):
    fight = Caller.start(visit(), duel(hp=37))
    wes = fight.seat(visit, "Wes")
    assert gauges(wes.client.get(f"{fight.page}/screen", params={"side": "locals"})) == []


def link_of_the_view(fight, side):
    dialog = fight.client.get(f"{fight.page}/seats").text
    return re.search(f'href="([^"]*/){fight.page}/screen[?]side={side}"', dialog)[1]


def pulse_of(client, fight, side):
    """Opens the view, and gives the function that asks where it is to go."""
    page = client.get(f"{fight.page}/screen", params={"side": side}).text
    address = html.unescape(re.search('data-pulse="/(.*?)"', page)[1])
    return lambda: client.get(address).json().get("moved")


def test_on_a_shared_table_its_link_shows_one_side_and_opens_nothing_else(visit):
    fight = Caller.start(visit(), duel(hp=37))
    revision = fight.move("play", action="pass")["revision"]
    view = Caller(visit(link_of_the_view(fight, "locals")), fight.id)
    assert gauges(view.client.get(f"{fight.page}/screen", params={"side": "locals"})) == ["37"]
    assert gauges(view.client.get(f"{fight.page}/screen", params={"side": "strangers"})) == []
    for address in ("", "start", fight.page, fight.path):
        assert view.client.get(address).status_code == 403
    assert view.attempt("undo", revision=revision).status_code == 403
    other = Caller.start(visit(), duel())
    assert view.client.get(f"{other.page}/screen").status_code == 403


def test_on_a_shared_table_it_follows_the_side_though_its_first_fighter_stays_behind(visit):
    scenario = duel()
    scenario["fighter"].append({"name": "Ida", "side": "strangers", "at": [-2, 0], "hp": 23})
    fight = Caller.start(visit(), scenario)
    view = visit(link_of_the_view(fight, "strangers"))
    moved = pulse_of(view, fight, "strangers")
    fight.move("remove", who="Wes")
    assert moved() is None
    again = fight.client.post("api/v1/fights", json={"again": fight.id}).json()["id"]
    assert moved() == f"/fights/{again}/screen?side=strangers"
    assert "23" in gauges(view.get(moved()[1:]))


def test_on_a_private_table_it_goes_where_the_gm_plays_and_not_where_he_prepares(client):
    earlier, fight = Caller.start(client, duel()), Caller.start(client, duel())
    earlier.move("play", action="pass")
    moved = pulse_of(client, fight, "strangers")
    later = Caller.start(client, duel())
    assert moved() is None
    later.move("play", action="pass")
    assert moved() == f"/{later.page}/screen?side=strangers"


def test_it_shows_the_action_under_way_and_its_area(client):
    fight = Caller.start(client, coven())
    fight.move("play", action="use hail on Imp 1")
    page = client.get(f"{fight.page}/screen?side=imps").text
    assert "Use hail on Imp 1" in page
    assert re.search(r'class="area" d="M', page)


def test_it_is_offered_without_scrolling_past_the_seats(shared, browse):
    gm = browse(shared.link + Caller.start(shared.client, skirmish()).page)
    gm.get_by_role("button", name="Seats").click()
    expect(gm.get_by_role("link", name="Open it for rangers")).to_be_in_viewport(ratio=0.99)


def test_it_opens_in_a_second_window_and_follows_the_fight(sit_down, browse):
    fight, gm = sit_down(duel(hp=37))
    gm.get_by_role("button", name="Seats").click()
    screen = browse(gm.get_by_role("link", name="Open it for strangers").evaluate("a => a.href"))
    expect(screen.get_by_role("heading", name=re.compile("Wes.s turn"))).to_be_visible()
    catch_up(screen, fight.move("play", action="pass")["revision"])
    expect(screen.get_by_role("heading", name=re.compile("Bruno.s turn"))).to_be_visible()
    expect(screen.locator("main")).not_to_contain_text("37")
    expect(screen.locator("[data-move], [data-dialog], a[href]")).to_have_count(0)
    assert accessibility_faults(screen) == []

    Caller.start(fight.client, duel(hp=37) | {"name": "Later"}).move("play", action="pass")
    expect(screen.get_by_role("heading", name="Later")).to_be_visible()
    expect(screen.locator("main")).not_to_contain_text("37")
    expect(screen.locator("[data-move], [data-dialog], a[href]")).to_have_count(0)
