"""What can be seen and found on the fight's page, on a laptop and on a phone."""

from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.web.fights import Caller, ambush, duel, pile, skirmish
from tests.web.harness import accessibility_faults, catch_up

LEAST_LEGIBLE = 11  # pixels


def overlap(one, other):
    return all(
        one[start] < other[start] + other[size] and other[start] < one[start] + one[size]
        for start, size in (("x", "width"), ("y", "height"))
    )


def view_box(page):
    return [float(each) for each in page.locator(".map svg").get_attribute("viewBox").split()]


def test_ten_cards_are_in_view_at_once_in_turn_order(sit_down):
    fight, page = sit_down(skirmish())
    for number in range(1, 6):
        view = fight.move("set", who=f"Brigand {number}", key="crippled", value="leg, off arm")
    catch_up(page, view["revision"])
    names = [f"{name} {number}" for name in ("Ranger", "Brigand") for number in range(1, 6)]
    expect(page.locator(".card h2")).to_have_text(names)
    for card in page.locator(".card").all():
        expect(card).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize("extras", [0, 20])
def test_conditions_are_not_cut_short_unless_that_brings_every_card_into_view(sit_down, extras):
    scenario = skirmish()
    scenario["fighter"] += [{"name": "Imp", "side": "brigands", "count": extras}] * bool(extras)
    fight, page = sit_down(scenario)
    page.set_viewport_size({"width": 1280, "height": 780})
    fallen = [f"Brigand {number}" for number in range(2, 6)]
    fight.move("edit", who=fallen, values={"status": "dead"})
    view = fight.move("set", who="Ranger 2", key="crippled", value="leg, off arm, eye")
    catch_up(page, view["revision"])
    conditions = page.locator(".card", has_text="Ranger 2").locator(".conditions")
    assert conditions.evaluate("line => line.scrollWidth <= line.clientWidth")
    expect(conditions.locator(".chip").last).to_have_text("broadsword")


def test_a_few_actions_on_one_target_come_first_and_the_rest_are_a_key_away(sit_down):
    _, page = sit_down(skirmish())
    listed = page.locator("#actions .action:visible")
    first = page.locator("#actions").get_attribute("data-target")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#actions")).not_to_have_attribute("data-target", first)
    target = page.locator("#actions").get_attribute("data-target")
    assert set(listed.evaluate_all("rows => rows.map(row => row.dataset.target)")) == {target}
    assert listed.count() < 10
    page.keyboard.press("+")
    expect(page.locator('.action[data-text="pass"]')).to_be_visible()
    expect(page.locator(f'.action[data-text="punch {first}"]')).to_be_hidden()
    page.keyboard.type(f"punch {first}\n")
    expect(page.locator(".whose")).to_contain_text(f"punch {first}")


def test_the_log_is_a_line_a_turn_and_reaches_back_to_the_start(sit_down):
    fight, page = sit_down(duel())
    fight.move("play", action="kick Bruno")
    for total in (16, 5):  # he misses, and keeps his feet, which is told in a few words
        fight.move("answer", answer=total)
    fight.move("scene", amount=-1, label="dusk")
    for _ in range(30):
        view = fight.move("play", action="pass")
    catch_up(page, view["revision"])
    expect(page.locator(".results")).to_be_in_viewport(ratio=1)
    page.get_by_role("button", name="Earlier turns").click()
    expect(page.locator(".beginning")).to_be_attached()
    for _ in range(3):
        catch_up(page, fight.move("play", action="pass")["revision"])
        expect(page.locator(".beginning")).to_be_attached()
    steps = page.locator(".step").evaluate_all("lines => lines.map(line => +line.dataset.step)")
    assert steps == sorted(set(steps), reverse=True)

    kick = page.locator(".step").last
    expect(kick).to_contain_text("Wes kicks")
    assert kick.bounding_box()["height"] < 30
    kick.click()
    expect(kick.locator(".total").first).to_be_visible()


def test_a_long_name_does_not_make_the_log_scroll_sideways(sit_down):
    fight, page = sit_down(duel(name=(name := "B" * 60)), phone=True)
    fight.move("automate", dice=True, decisions=True)
    catch_up(page, fight.move("play", action=f"punch {name}")["revision"])
    page.locator(".step").first.tap()
    assert page.locator(".log").evaluate("log => log.scrollWidth <= log.clientWidth")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.parametrize("scenario", [skirmish(100), pile()], ids=["100 yards", "a pile"])
def test_everyone_is_on_the_board_with_a_name_that_can_be_read(sit_down, scenario):
    _, page = sit_down(scenario)
    names = page.locator(".map .name:visible")
    expect(names).to_have_count(len(scenario["fighter"]))
    stage = page.locator(".stage").bounding_box()
    boxes = [name.bounding_box() for name in names.all()]
    assert all(overlap(box, stage) and box["height"] >= LEAST_LEGIBLE for box in boxes)
    shrunk = [box | {"y": box["y"] + 2, "height": box["height"] - 4} for box in boxes]  # the halo
    assert not [pair for pair in combinations(shrunk, 2) if overlap(*pair)]


def test_a_horde_is_labelled_briefly(sit_down):
    scenario = duel()
    scenario["fighter"].append({"name": "Imp", "side": "locals", "count": 7, "at": [5, 0]})
    _, page = sit_down(scenario)
    marks = [f"I{number}" for number in range(2, 8)]
    assert set(page.locator(".map .name").all_text_contents()) == {"Wes", "Bruno", "Imp 1", *marks}


def test_a_pile_leaves_a_tablets_board_its_width(sit_down):
    _, page = sit_down(pile())
    page.set_viewport_size({"width": 1024, "height": 768})
    assert page.locator(".stage").bounding_box()["width"] > 400
    expect(page.locator(".pile svg")).to_be_in_viewport(ratio=0.99)


def test_a_phone_shows_the_question_the_attack_and_the_players_last_result(shared, browse):
    fight = Caller.start(shared.client, duel())
    page = browse(fight.link("Wes"), phone=True)
    fight.move("play", action="kick Bruno")
    fight.move("answer", answer=16)
    while fight.get()["question"]:
        fight.move("answer", answer=5)
    catch_up(page, fight.play_until("punch Wes", "Wes rolls", {"to hit": 9})["revision"])
    expect(page.locator(".results")).to_contain_text("Wes kicks")
    expect(page.locator(".whose")).to_contain_text("punch Wes")
    for part in (".results", ".whose", ".so-far", ".ask"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    assert page.locator(".score a.rule").first.bounding_box()["height"] >= 24


def test_a_phones_board_is_dragged_up_and_down_and_pinched(sit_down):
    def touch(*moments):
        for at, points in enumerate([*moments, []]):
            kind = "touchEnd" if not points else "touchMove" if at else "touchStart"
            fingers = [{"x": x, "y": y, "id": id} for id, (x, y) in enumerate(points)]
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})

    fight, page = sit_down(duel(), phone=True)
    expect(page.get_by_role("link", name="Rules")).to_be_visible()
    page.evaluate("scrollTo(0, 0)")
    screen, before, start = page.cdp_session(), fight.get(), view_box(page)
    touch([(180, 200)], [(180, 170)], [(180, 120)])
    dragged = view_box(page)
    assert dragged[1] > start[1] + 50
    touch([(160, 150), (200, 150)], [(140, 150), (220, 150)], [(120, 150), (240, 150)])
    assert view_box(page)[2] == pytest.approx(dragged[2] / 3, rel=0.05)
    assert fight.get() == before


@pytest.mark.parametrize(("phone", "theme"), [(False, "light"), (True, "dark")])
def test_axe_finds_nothing_wrong_as_a_fight_goes_on(sit_down, shared, browse, phone, theme):
    def check(page):
        page.emulate_media(color_scheme=theme)
        assert accessibility_faults(page) == []

    fight, page = sit_down(pile(), shared, phone)
    for fold in ("#rest", "#refused"):
        page.locator(f"{fold} > summary").click()
    expect(page.locator(".refused").first).to_be_visible()
    check(page)
    for dialog in ("overrides", "damage", "seats", "fighter?name=Hale"):
        page.locator(f'[data-dialog="/{dialog}"]').first.dispatch_event("click")
        expect(page.locator("#dialog")).to_be_visible()
        check(page)
        page.keyboard.press("Escape")
    fight.move("modify", amount=1, scope="scene")
    catch_up(page, fight.move("play", action="pin Olaf")["revision"])
    check(page)

    fight = Caller.start(shared.client, ambush())
    fight.play_until("attack Asha", "Does Asha")
    check(seat := browse(fight.link("Asha"), phone))
    fight.move("cancel")
    catch_up(seat, fight.move("set", who="Ogre", key="alive", value="no")["revision"])
    check(seat)
