"""A phone shows the next thing to do and the number to beat, and a tablet cuts nothing off."""

import pytest
from playwright.sync_api import expect

from tests.web.fights import Caller, duel, pile, shootout, skirmish
from tests.web.harness import catch_up
from tests.web.playing.test_screens import overlap

BOW = {"name": "bow", "kind": "bow", "attacks": ["1d imp"], "shots": 2, "rate": 1, "ready": 2}


@pytest.fixture
def take_seat(shared, browse):
    def take_seat(scenario, name):
        fight = Caller.start(shared.client, scenario)
        return fight, browse(fight.link(name), phone=True)

    return take_seat


def play_again(fight, page, who, action):
    """Play it with the table's dice, and then give the same fighter the turn."""
    fight.move("automate", dice=True, decisions=True)
    fight.move("play", action=action)
    catch_up(page, fight.move("give", who=who)["revision"])


def test_an_archer_is_led_through_reloading_and_told_of_an_empty_quiver(take_seat):
    fight, page = take_seat(shootout(**BOW), "Ann")
    first = page.locator(".shortlist .pick").first
    play_again(fight, page, "Ann", "shoot Thug 1")
    expect(first).to_contain_text("Ready the bow")
    expect(first).to_be_in_viewport(ratio=0.99)
    play_again(fight, page, "Ann", "ready")
    expect(page.locator(".turn .reminders")).to_contain_text("Readying the bow: 1 of 2 s")
    play_again(fight, page, "Ann", "ready")
    expect(first).to_contain_text("Shoot")
    play_again(fight, page, "Ann", "shoot Thug 1")
    expect(page.locator(".turn .reminders")).to_contain_text("No arrows left")


@pytest.mark.parametrize(
    ("key", "value", "wanted"), [("posture", "kneeling", "Stand"), ("bound", "ST 9", "Burst bonds")]
)
def test_a_seats_list_starts_with_what_he_plainly_needs(take_seat, key, value, wanted):
    fight, page = take_seat(shootout(), "Ann")
    catch_up(page, fight.move("set", who="Ann", key=key, value=value)["revision"])
    expect(page.locator(".shortlist")).to_contain_text(wanted)


def test_each_strike_of_several_is_numbered_but_not_for_a_foe(take_seat, shared, browse):
    scenario = duel(hp=900)
    scenario["fighter"][0]["traits"] = ["extra attack 2"]
    fight, foe = take_seat(scenario, "Bruno")
    gm = browse(shared.link + fight.page)
    fight.move("automate", dice=True, decisions=True)
    view = fight.move("play", action="punch Bruno")
    expect(gm.locator(".turn .reminders")).to_contain_text("Strike 2 of 3")
    catch_up(foe, view["revision"])
    assert "of 3" not in foe.content()


def test_a_defender_sees_each_defences_score_and_then_the_number_to_beat(take_seat):
    scenario = skirmish() | {"rulings": {"edition": "fourth"}}
    fight, page = take_seat(scenario, "Brigand 1")
    view = fight.play_until("attack Brigand 1", "How does Brigand 1 defend", {"to hit": 9})
    catch_up(page, view["revision"])
    # Speed 5 and skill 14 give Dodge 8 and Parry 10, and the small shield adds 1.
    for option, score in (("dodge", "9"), ("parry", "11")):
        shown = page.locator(f".option[data-text={option}] b")
        expect(shown).to_have_text(score)
        expect(shown).to_be_in_viewport(ratio=0.99)
    catch_up(page, fight.move("answer", answer="parry")["revision"])
    expect(page.locator(".option b")).to_have_text(["12", "11"])
    catch_up(page, fight.move("answer", answer="yes")["revision"])
    expect(page.locator(".goal b")).to_have_text("12")
    for part in (".goal", ".ask"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)


def test_a_player_cancels_an_action_tapped_by_mistake_until_he_has_rolled(take_seat):
    fight, page = take_seat(shootout(), "Ann")
    cancel = page.locator(".whose").get_by_role("button", name="Cancel")
    page.locator(".shortlist .pick").first.tap()
    expect(page.locator("#table")).not_to_have_attribute("data-tapped", "")
    cancel.tap()
    expect(page.locator(".whose h2")).to_have_text("Ann\u2019s turn")
    fight.move("play", action="shoot Thug 1")
    catch_up(page, fight.move("answer", answer=5)["revision"])
    expect(page.locator(".whose h2")).to_contain_text("shoot Thug 1")
    expect(cancel).to_have_count(0)


def test_a_dead_fighters_phone_makes_no_promise(take_seat):
    fight, page = take_seat(duel(), "Bruno")
    catch_up(page, fight.move("set", who="Bruno", key="status", value="dead")["revision"])
    expect(page.locator(".verdict")).to_contain_text("Bruno cannot go on")
    expect(page.locator(".verdict")).not_to_contain_text("will follow")


@pytest.mark.parametrize("width", [820, 1024])
def test_a_tablet_shows_the_title_and_the_scale(sit_down, width):
    _, page = sit_down(pile() | {"name": "The arrest at the dock"})
    page.set_viewport_size({"width": width, "height": 768})
    assert page.locator(".place").evaluate("title => title.scrollWidth <= title.clientWidth")
    boxes = [page.locator(part).bounding_box() for part in (".bearings", ".zoom")]
    assert not overlap(*boxes)


def horde():
    """Ann acts first, against twenty thugs."""
    scenario = shootout()
    scenario["fighter"][1]["count"] = 20
    return scenario


def test_a_phone_offers_every_one_of_a_horde_and_still_shows_the_first_action(take_seat):
    _, page = take_seat(horde(), "Ann")
    page.locator(".targets").get_by_role("button", name="Thug 20").tap()
    first = page.locator(".shortlist .pick").first
    expect(first).to_contain_text("Thug 20")
    page.evaluate("scrollTo(0, 0)")
    expect(first).to_be_in_viewport(ratio=0.99)


def test_a_phone_on_its_side_shows_the_board_beside_the_dice(take_seat):
    fight, page = take_seat(shootout(), "Ann")
    page.set_viewport_size({"width": 740, "height": 375})
    catch_up(page, fight.move("play", action="shoot Thug 1")["revision"])
    for part in (".stage", ".goal", ".ask"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    assert not overlap(*(page.locator(part).bounding_box() for part in (".stage", ".ask")))


def test_the_strip_gives_a_foes_condition_before_his_standing(take_seat):
    fight, page = take_seat(duel(), "Wes")
    catch_up(page, fight.move("set", who="Bruno", key="stunned", value="yes")["revision"])
    expect(page.locator(".glance a", has_text="Bruno")).to_contain_text("stunned")


def test_a_fallen_fighters_phone_still_shows_his_hit_points(take_seat):
    fight, page = take_seat(skirmish(), "Ranger 2")
    view = fight.move("edit", who="Ranger 2", values={"hp": "-3", "status": "unconscious"})
    catch_up(page, view["revision"])
    expect(page.locator(".glance .own")).to_contain_text("\N{MINUS SIGN}3/10")
