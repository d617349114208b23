"""The table as a GM and a player use it, in real Chromium."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.fights import Caller, ambush, duel, pile
from tests.web.harness import catch_up, stop_the_clock


def faces(question, lucky):
    """Three dice are best rolled low, and any others high."""
    if question["sides"] == [6, 6, 6]:
        return [1, 2, 2] if lucky else [5, 5, 6]
    return question["sides"] if lucky else [1] * len(question["sides"])


def by_keyboard(page, question, action):
    if question is None:
        page.keyboard.type(f"{action}\n")
    elif question["kind"] == "choice":
        for _ in question["options"]:
            page.keyboard.press("ArrowDown")
        page.keyboard.press("Enter")
    else:
        page.keyboard.type(" ".join(map(str, faces(question, lucky=False))) + "\n")


def by_touch(page, question, action):
    expect(page.locator("#table[data-tapped]")).to_have_count(0)  # or it would be a double tap
    if question is None:
        page.get_by_label("Find or spell an action").fill(action)
        page.locator(f'.action[data-text="{action}"] .pick').tap()
    elif question["kind"] == "choice":
        page.locator(".option").last.tap()
    else:
        for die, face in zip(page.locator(".die").all(), faces(question, lucky=True), strict=True):
            die.fill(str(face))
        page.get_by_role("button", name="Confirm").tap()


@pytest.mark.parametrize(
    ("scenario", "player", "actions", "winner"),
    [
        (duel(hp=2), "Wes", {"Wes": "punch Bruno", "Bruno": "punch Wes"}, "strangers"),
        (ambush(count=2), "Asha", {"Ogre 1": "attack Asha", "Ogre 2": "attack Asha"}, "heroes"),
    ],
    ids=["close-combat", "brawling"],
)
def test_a_gm_on_the_keyboard_and_a_player_on_a_phone_play_a_whole_fight(
    sit_down, shared, browse, scenario, player, actions, winner
):
    fight, gm = sit_down(scenario, shared)
    gm.get_by_role("button", name="Seats").click()
    expect(gm.get_by_alt_text(f"QR code for {player}")).to_be_visible()
    seat = browse(gm.get_by_label(f"Link for {player}").input_value(), phone=True)
    gm.keyboard.press("Escape")
    expect(gm.locator("#command input")).to_be_focused()

    view, asked = fight.get(), set()
    for _ in range(100):
        if view["ending"]:
            break
        who = view["awaited"]
        asked.add(who)
        if who == player:
            by_touch(seat, view["question"], actions.get(who))
        else:
            expect(seat.get_by_role("status").last).to_have_text(f"Waiting for {who}…")
            by_keyboard(gm, view["question"], actions.get(who))
        for page in (gm, seat):
            catch_up(page, view["revision"] + 1)
        view = fight.get()

    assert asked == {each["name"] for each in view["fighters"]}
    for page in (gm, seat):
        expect(page.locator(".verdict")).to_contain_text(f"Victory for {winner}")
    assert seat.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_newcomer_rolls_within_three_clicks(served, browse):
    page = browse(served.link)
    page.locator("[data-example=bar-brawl]").click()
    page.wait_for_url("**/fights/*")
    page.locator(".pick:has(.odds):visible").first.click()
    page.get_by_role("button", name="Roll for me").click()
    expect(page.locator(".total").first).to_have_text(re.compile(r"\d+"))


def test_a_double_click_answers_one_question(sit_down):
    fight, page = sit_down(duel())
    revision = fight.move("play", action="punch Bruno")["revision"]
    catch_up(page, revision)
    page.locator("#roll").click()
    catch_up(page, revision + 1)
    page.locator("#roll, .option, .pick").first.dispatch_event("click", {"detail": 2})
    catch_up(page, revision + 1)
    assert fight.get()["revision"] == revision + 1


def test_a_double_tap_on_confirm_does_not_answer_the_next_question(served, browse):
    fight = Caller.start(served.client, duel())
    revision = fight.move("play", action="punch Bruno")["revision"]
    page = browse(served.link + fight.page, phone=True)
    stop_the_clock(page)  # so that no machine is too slow for the taps to be close together
    page.get_by_label("The total").fill("9")
    page.get_by_role("button", name="Confirm").tap()
    catch_up(page, revision + 1)
    page.locator(".option").first.dispatch_event("click", {"detail": 1})
    catch_up(page, revision + 1)
    assert fight.get()["revision"] == revision + 1


def test_a_stale_tab_is_refused_and_catches_up(sit_down):
    fight, page = sit_down(duel())
    page.route("**/pulse", lambda route: route.abort())
    page.reload()
    revision = fight.move("play", action="kick Bruno")["revision"]
    page.get_by_label("Find or spell an action").fill("punch")
    page.locator('.action[data-text="punch Bruno"] .pick').click()
    expect(page.locator("#toast")).to_be_visible()
    catch_up(page, revision)
    expect(page.locator(".whose")).to_contain_text("kick Bruno")


def test_a_whole_slam_is_typed_without_touching_the_mouse(sit_down):
    fight, page = sit_down(duel())
    view, rolls = fight.get(), 0
    while not view["log"]:
        question = view["question"]
        if question and question["kind"] == "roll":
            expect(page.locator("#prompt")).to_have_text(question["prompt"])
            page.keyboard.type("".join(map(str, faces(question, question["who"] == "Wes"))) + "\n")
            rolls += 1
        else:
            by_keyboard(page, question, "slam Bruno")
        catch_up(page, view["revision"] + 1)
        view = fight.get()
    expect(page.locator(".step .total")).to_have_count(rolls)
    assert "standing" not in fight.fighter("Bruno")["conditions"]


def test_a_team_pins_a_man_in_a_pile_of_five_that_stays_in_view(sit_down, browse):
    fight, page = sit_down(pile())
    revision = fight.get()["revision"]
    for keys in ("pin with\n", "222\n"):
        page.keyboard.type(keys)
        catch_up(page, revision := revision + 1)
        expect(page.locator(".score h3")).to_have_text([re.compile("^Hale"), re.compile("^Olaf")])
    page.keyboard.type("t15\n")
    expect(page.locator('.card[data-fighter="Olaf"]')).to_contain_text("Seconds pinned")
    for each in (page, browse(page.url, phone=True)):
        expect(each.locator(".tangles .name")).to_have_count(5)
        expect(each.locator(".tangles li", has_text="pins Olaf")).to_have_count(3)
        expect(each.locator(".tangles figure")).to_be_in_viewport(ratio=0.99)


def test_each_reason_for_a_refusal_is_given_once_and_the_gm_can_force_past_it(sit_down):
    fight, page = sit_down(duel() | {"forbid": ["punch", "kick"]})
    reasons = dict.fromkeys(each["refusal"] for each in fight.get("/actions", refused=True))
    page.get_by_text("Not possible now").click()
    expect(page.locator(".refused > p")).to_have_text([*reasons])
    page.get_by_label("Force kick Bruno", exact=True).click()
    expect(page.locator(".whose")).to_contain_text("kick Bruno")


def test_a_seat_outlives_its_server_and_resumes_inside_the_action(serve, browse, port):
    first = serve(share=True, port=port)
    fight = Caller.start(first.client, duel())
    revision = fight.move("play", action="punch Bruno")["revision"]
    page = browse(fight.link("Wes"))
    first.kill()
    expect(page.locator("#offline")).to_be_visible()
    serve(share=True, port=port)
    expect(page.locator("#offline")).to_be_hidden()
    page.keyboard.type("234\n")
    catch_up(page, revision + 1)
    page.reload()
    expect(page.locator(".so-far .total")).to_have_text("9")


def test_a_click_on_the_board_picks_a_target_or_makes_a_move(sit_down):
    scenario = duel()
    scenario["fighter"].append({"name": "Mara", "side": "locals", "at": [0, 1]})
    fight, page = sit_down(scenario)
    page.locator('.map [data-fighter="Mara"]').click()
    expect(page.locator("#actions")).to_have_attribute("data-target", "Mara")
    listed = page.locator("#actions .action:visible")
    assert set(listed.evaluate_all("rows => rows.map(row => row.dataset.target)")) == {"Mara"}

    revision = fight.get()["revision"]
    page.locator('.map [data-action*="-1,0"]').click()
    catch_up(page, revision + 1)
    assert fight.get()["board"]["tokens"][0]["at"] == [-1, 0]


def test_the_gms_hand_works_from_the_page(sit_down):
    fight, page = sit_down(duel())
    page.get_by_role("button", name="Edit Bruno").click()
    page.locator("[data-key=hp]").fill("3")
    page.get_by_role("button", name="Save").click()
    gauge = page.locator('.card[data-fighter="Bruno"] .gauge').first
    expect(gauge).to_contain_text("3 / 10")
    expect(page.locator("#dialog")).to_be_hidden()
    page.keyboard.press("Control+z")
    expect(gauge).to_contain_text("10 / 10")

    page.get_by_role("button", name="GM\N{RIGHT SINGLE QUOTATION MARK}s hand").click()
    page.get_by_label("Dice for Bruno").click()
    expect(page.get_by_label("Dice for Bruno")).to_be_checked()
    page.get_by_label("Amount").fill("-3")
    page.get_by_label("Why").fill("Ice")
    page.keyboard.press("Enter")
    expect(page.locator("#dialog")).to_be_hidden()
    page.get_by_label("Find or spell an action").fill("punch")
    page.locator('.action[data-text="punch Bruno"] .pick').click()
    expect(page.locator(".score").first).to_contain_text("Ice")
    assert fight.fighter("Bruno")["control"]["dice"]

    page.locator(".score a.rule").first.click()
    expect(page.locator("#rules article")).to_be_visible()


def test_advice_is_a_key_away_and_its_best_can_be_played(sit_down):
    fight, page = sit_down("ogre-and-wolf")
    revision = fight.get()["revision"]
    expect(page.locator("#command input")).to_be_focused()
    page.keyboard.press("?")
    expect(page.locator(".advice .pick").first).to_be_focused()
    page.keyboard.press("Enter")
    catch_up(page, revision + 1)


def test_the_last_foe_to_yield_is_bound_with_a_click(sit_down):
    fight, page = sit_down(duel())
    loser = fight.get()["actor"]
    revision = fight.move("play", action="yield")["revision"]
    catch_up(page, revision)
    page.get_by_role("button", name=f"Bind {loser}").click()
    catch_up(page, revision + 1)
    expect(page.get_by_role("button", name=f"Bind {loser}")).to_have_count(0)
    assert "bound" in fight.get()["ending"]
