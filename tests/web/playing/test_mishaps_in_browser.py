"""What is typed is what is recorded, and nothing is lost, whatever befalls a page."""

import json
import re

from playwright.sync_api import expect

from tests.web.fights import Caller, ambush, duel, rescue
from tests.web.harness import catch_up, stop_the_clock

GMS_HAND = "GM\N{RIGHT SINGLE QUOTATION MARK}s hand"


def told(step):
    return [line["text"] for line in step["lines"]]


def test_a_number_of_two_digits_is_answered_as_it_was_typed(sit_down):
    fight, page = sit_down(rescue())
    view = fight.play_until("attack Asha", "How many", {"Bram join": "yes"})
    catch_up(page, view["revision"])
    page.keyboard.type("12\n")
    catch_up(page, view["revision"] + 1)
    assert "How many points does Bram absorb? 12" in told(fight.get()["unfinished"])


def test_a_direction_is_offered_in_words_and_answered_as_it_was_typed(sit_down):
    fight, page = sit_down(duel() | {"hold": [{"by": "Wes", "on": "Bruno", "hands": 2}]} | {
        "fighter": [each | {"at": [0, 0]} for each in duel()["fighter"]]
    })  # fmt: skip
    view = fight.play_until("takedown Bruno", "which hex", {"Bruno rolls": 17})
    catch_up(page, view["revision"])
    page.keyboard.type("se")
    expect(page.locator(".option.meant")).to_have_text("Southeast")
    expect(page.locator(".compass")).to_be_in_viewport()
    page.keyboard.press("Enter")
    catch_up(page, view["revision"] + 1)
    view = fight.get()
    assert [each for each in told(view["unfinished"] or view["log"][-1]) if each.endswith("? se")]


def test_the_0_of_a_d10_is_ten(sit_down):
    fight, page = sit_down(ambush(attack="2d10"))
    view = fight.play_until("attack Asha", "Ogre rolls")
    catch_up(page, view["revision"])
    page.keyboard.type("03\n")
    catch_up(page, view["revision"] + 1)
    assert fight.get()["unfinished"]["lines"][-1]["total"] == 13


def test_a_card_shows_what_has_been_spent_so_far_in_the_action(sit_down):
    fight, page = sit_down(rescue())
    fight.play_until("attack Asha", "Cael join", {"Bram join": "yes", "How many": "3"})
    expect(page.locator('.card[data-fighter="Bram"]')).to_contain_text("37 / 40")


def test_the_board_shows_the_step_that_an_unfinished_action_began_with(sit_down):
    fight, page = sit_down(duel(at=[2, 0]))
    fight.move("play", action="punch Bruno")
    expect(page.locator('.map [data-fighter="Wes"] title')).to_contain_text("at 1,0")


def test_a_player_sees_the_damage_before_he_joins_in_and_can_take_yes_back(shared, browse):
    fight = Caller.start(shared.client, rescue())
    view = fight.play_until("attack Asha", "Bram join")
    page = browse(fight.link("Bram"), phone=True)
    expect(
        page.locator(".so-far").get_by_text(re.compile(r"\d+ damage to Asha"))
    ).to_be_in_viewport()
    page.get_by_role("button", name="Yes").tap()
    catch_up(page, view["revision"] + 1)
    expect(page.locator("#table[data-tapped]")).to_have_count(0)
    page.get_by_role("button", name="Take back").tap()
    expect(page.locator("#prompt")).to_contain_text(view["question"]["prompt"])


def test_one_save_of_the_editor_is_all_or_nothing_and_one_undo(sit_down):
    fight, page = sit_down(duel())
    before = fight.get()
    page.get_by_role("button", name="Edit Bruno").click()
    page.locator("[data-key=hp]").fill("3")
    page.locator("[data-key=at]").fill("nowhere")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#toast")).to_be_visible()
    assert fight.get() == before

    page.locator("[data-key=at]").fill("4,0")
    page.get_by_role("button", name="Save").click()
    catch_up(page, before["revision"] + 1)
    undone = fight.move("undo")
    assert (undone["fighters"], undone["board"]) == (before["fighters"], before["board"])


def test_a_modifier_for_the_scene_leaves_a_hit_that_was_already_rolled(sit_down):
    fight, page = sit_down(duel())
    view = fight.play_until("punch Bruno", "damage", {"to hit": 14, "defend": "none"})
    catch_up(page, view["revision"])
    page.get_by_role("button", name=GMS_HAND).click()
    page.get_by_label("Amount").fill("-2")
    page.get_by_label("Lasts for").select_option("scene")
    page.get_by_role("button", name="Add the modifier").click()
    catch_up(page, view["revision"] + 1)
    expect(page.locator("#prompt")).to_have_text(view["question"]["prompt"])


def test_typed_dice_outlast_an_edit_an_adjustment_and_a_faster_newcomer(sit_down):
    fight, page = sit_down(duel())
    catch_up(page, fight.move("play", action="punch Bruno")["revision"])
    page.keyboard.type("23")
    catch_up(page, fight.move("set", who="Bruno", key="hp", value="7")["revision"])
    view = fight.move("add", fighter={"name": "Hare", "side": "locals", "dx": 18, "ht": 18})
    catch_up(page, view["revision"])
    page.locator(".nudge button").first.click()
    catch_up(page, view["revision"] + 1)
    page.keyboard.type("4\n")
    expect(page.locator(".so-far .total")).to_have_text("9")


def test_a_modifier_for_one_roll_waits_out_a_cancelled_action_and_can_be_lifted(sit_down):
    fight, page = sit_down(duel())
    fight.move("play", action="punch Bruno")
    fight.move("modify", amount=-2, label="Glare")
    catch_up(page, fight.move("cancel")["revision"])
    page.get_by_role("button", name=re.compile("Lift.*Glare")).click()
    expect(page.locator(".modifier")).to_have_count(0)
    assert fight.get()["modifiers"] == []


def test_a_request_that_hangs_is_shown_and_sent_again(sit_down):
    fight, page = sit_down(duel())
    revision, hung = fight.get()["revision"], []
    page.route("**/moves", lambda route: hung.append(route), times=1)
    stop_the_clock(page)
    with page.expect_request("**/moves"):
        page.get_by_role("button", name="Let tactics pick").click()
    page.clock.fast_forward(2000)
    expect(page.locator("#slow")).to_be_visible()
    page.clock.fast_forward(5000)
    page.clock.resume()
    catch_up(page, revision + 1)
    expect(page.locator("#slow")).to_be_hidden()


def test_a_move_whose_reply_was_lost_is_not_made_twice(sit_down):
    def lose_the_reply(route):
        route.fetch()
        route.abort()

    fight, page = sit_down(duel())
    revision = fight.move("play", action="punch Bruno")["revision"]
    catch_up(page, revision)
    page.route("**/moves", lose_the_reply, times=1)
    page.keyboard.type("234\n")
    expect(page.locator("#toast")).to_contain_text("reply was lost")
    catch_up(page, revision + 1)
    assert fight.get()["revision"] == revision + 1


def test_seven_windows_of_one_browser_all_play(sit_down):
    fight, page = sit_down(ambush())
    windows = [page.context.new_page() for _ in range(6)]
    for window in windows:
        window.goto(page.url)
    revision = fight.get()["revision"]
    page.get_by_role("button", name="Let tactics pick").click()
    for window in (page, *windows):
        catch_up(window, revision + 1)


def test_a_seat_is_told_for_as_long_as_its_fighter_or_its_fight_is_gone(shared, browse):
    fight = Caller.start(shared.client, rescue())
    page = browse(fight.link("Bram"), phone=True)
    fight.move("remove", who="Bram")
    expect(page.locator("#gone")).to_contain_text("Bram is no longer in this fight")
    fight.move("undo")
    expect(page.locator("#gone")).to_be_hidden()
    shared.client.delete(fight.path)
    expect(page.locator("#gone")).to_be_visible()
    expect(page.locator("#offline")).to_be_hidden()


def test_an_open_seat_follows_the_gm_when_he_starts_again(shared, browse):
    fight = Caller.start(shared.client, rescue())
    page = browse(fight.link("Bram"), phone=True)
    again = shared.api.post("fights", json={"again": fight.id}).json()
    expect(page.locator("#table")).to_have_attribute("data-path", f"/fights/{again['id']}")


def test_force_is_offered_only_where_it_can_work(sit_down):
    fight, page = sit_down(duel() | {"forbid": ["kick"]})
    page.get_by_text("Not possible now").click()
    expect(page.get_by_label("Force kick Bruno", exact=True)).to_be_visible()
    offered = page.locator(".refused button").evaluate_all("all => all.map(b => b.dataset.move)")
    for move in map(json.loads, offered):
        assert fight.attempt(**move).status_code == 200, move
        fight.move("undo")


def test_the_gm_damages_a_whole_side_and_heals_one_of_it(sit_down):
    fight, page = sit_down(duel(count=2))
    page.get_by_role("button", name="Damage", exact=True).click()
    page.get_by_label("How much").fill("2")
    page.get_by_label("Type").select_option("cutting")
    page.get_by_label("All of locals").click()
    page.locator("#damage").get_by_role("button", name="Damage").click()
    for name in ("Bruno 1", "Bruno 2"):  # cutting wounds are half as bad again
        expect(page.locator(f'.card[data-fighter="{name}"]')).to_contain_text("7 / 10")

    page.get_by_role("button", name="Edit Bruno 2").click()
    page.get_by_role("button", name="Damage or heal").click()
    page.get_by_label("How much").fill("1d")
    page.get_by_role("button", name="Heal").click()
    expect(page.locator(".die")).to_be_focused()
    page.keyboard.type("2\n")
    expect(page.locator('.card[data-fighter="Bruno 2"]')).to_contain_text("9 / 10")
    assert fight.fighter("Bruno 1")["gauges"][0]["value"] == 7


def test_a_late_redrawing_of_one_dialog_leaves_the_next_dialog_alone(sit_down):
    fight, page = sit_down(duel())
    page.get_by_role("button", name=GMS_HAND).click()
    expect(page.locator("#modifier")).to_be_visible()
    held_up = []
    page.route("**/overrides", lambda route: held_up.append(route))
    with page.expect_request("**/overrides"):
        fight.move("play", action="pass")
    page.get_by_role("button", name="Damage or heal").click()
    expect(page.locator("#damage")).to_be_visible()
    with page.expect_request_finished(lambda request: request.url.endswith("/overrides")):
        held_up[0].continue_()
    catch_up(page, fight.move("play", action="pass")["revision"])
    expect(page.locator("#damage")).to_be_visible()
