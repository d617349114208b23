"""What is typed in full is what is played, what is shown is what is rolled, and nothing is lost."""

from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests.web.fights import ambush, duel, shootout, skirmish
from tests.web.harness import catch_up


def row(page, text):
    return page.locator(f'#actions .action[data-text="{text}"]:visible')


@pytest.mark.parametrize(
    ("scenario", "typed", "played"),
    [
        (shootout(), "shoot Thug 3", "Ann: shoot Thug 3"),
        (shootout(), "sho thug 3", "Ann: shoot Thug 3 with revolver"),
        (shootout(), "SHOOT  thug 2 at the leg", "Ann: shoot Thug 2 at leg"),
        (skirmish(), "attack Brigand 1", "Ranger 1: attack Brigand 1"),
    ],
)
def test_words_that_spell_an_action_play_that_action(sit_down, scenario, typed, played):
    _, page = sit_down(scenario)
    page.keyboard.type(f"{typed}\n")
    expect(page.locator(".whose h2")).to_have_text(played)


def test_a_spelled_action_shows_its_odds_before_it_is_played(sit_down):
    _, page = sit_down(duel())
    page.keyboard.type("kick Bruno at the leg")
    expect(page.locator("#spelled .action")).to_have_attribute("data-text", "kick Bruno at leg")
    expect(page.locator("#spelled .odds")).to_contain_text("%")


def test_a_spelled_move_is_marked_on_the_board(sit_down):
    _, page = sit_down(shootout())
    page.keyboard.type("move to -2,1")
    expect(page.locator(".map .meant")).to_have_attribute("data-action", "move to -2,1")


def test_a_spelled_action_that_is_refused_says_why_and_plays_no_other(sit_down):
    fight, page = sit_down(shootout())
    page.keyboard.type("punch Thug 1\n")
    expect(page.locator("#toast")).to_contain_text("reach")
    expect(page.locator("#spelled")).to_contain_text("reach")
    assert fight.get()["unfinished"] is None


def test_a_modifier_for_one_roll_is_in_the_listed_odds_and_in_the_roll(sit_down):
    fight, page = sit_down(duel())
    before = row(page, "kick Bruno").locator(".odds b").text_content()
    catch_up(page, fight.move("mod", amount=-6)["revision"])
    page.keyboard.type("kick Bruno")
    expect(row(page, "kick Bruno").locator(".odds b")).not_to_have_text(before)
    page.keyboard.press("Enter")
    expect(page.locator(".sum b").first).to_have_text(str(14 - 2 - 6))


def test_a_modifier_for_one_roll_makes_a_shot_legal_and_spares_it_the_snap_shot(sit_down):
    scenario = shootout(name="bow", kind="bow", attacks=["1d imp"], rate=1, snap_shot=12)
    scenario["fighter"][0] |= {"dx": 14, "skills": {"bow": 4}}
    scenario["fighter"][1] |= {"count": 1, "at": [2, 0]}
    fight, page = sit_down(scenario)
    shot = page.locator('#actions .action[data-text="shoot Thug with bow"]')
    expect(shot).to_have_count(0)
    catch_up(page, fight.move("mod", amount=10)["revision"])
    page.get_by_text("All other actions").click()
    shot.locator(".pick").click()
    expect(page.locator(".sum b").first).to_have_text(str(4 + 10))


def test_the_editor_opens_on_what_the_card_shows_in_mid_action(sit_down):
    fight, page = sit_down(duel())
    catch_up(page, fight.move("damage", who=["Bruno"], amount=6)["revision"])
    page.get_by_role("button", name="Edit Bruno").click()
    expect(page.locator("[data-key=hp]")).to_have_value("4")
    page.locator("[data-key=hp]").fill("7")
    page.keyboard.press("Enter")
    expect(page.locator("#card-Bruno .gauge b")).to_have_text("7 / 10")


def test_a_modifier_with_no_kind_ticked_is_refused(sit_down):
    fight, page = sit_down(duel())
    page.get_by_role("button", name="GM\u2019s hand").click()
    page.get_by_label("Amount").fill("-2")
    page.get_by_label("Lasts for").select_option("scene")
    for box in page.locator("[name=kinds]").all():
        box.uncheck()
    page.get_by_role("button", name="Add the modifier").click()
    expect(page.locator("#toast")).to_contain_text("at least one kind")
    assert fight.get()["modifiers"] == []


def test_a_refused_ruling_leaves_its_box(sit_down):
    _, page = sit_down(duel())
    page.get_by_role("button", name="GM\u2019s hand").click()
    page.get_by_text("Rulings in force").click()
    box = page.locator("input[data-ruling]").first
    in_force = box.input_value()
    box.fill("sideways")
    box.press("Enter")
    expect(page.locator("#toast")).to_contain_text("sideways")
    expect(box).to_have_value(in_force)


def test_ready_cannot_be_forced_with_nothing_to_ready(sit_down):
    fight, page = sit_down(duel())
    page.get_by_text("Not possible now").click()
    expect(page.get_by_role("button", name="Force").first).to_be_visible()
    expect(page.get_by_role("button", name="Force ready")).to_have_count(0)
    assert fight.attempt("play", action="ready", force=True).status_code == 400


def test_two_fighters_are_added_at_once_to_cards_that_overflow(sit_down):
    scenario = duel()
    scenario["fighter"].append({"name": "Extra", "side": "locals", "count": 24, "at": [9, 0]})
    _, page = sit_down(scenario)
    page.locator(".fighters").get_by_role("button", name="Add a fighter").click()
    page.locator("#newcomers").get_by_label("How many").fill("2")
    page.get_by_role("button", name="Bring in").click()
    expect(page.locator(".card h2", has_text="Fighter")).to_have_text(["Fighter 1", "Fighter 2"])


def test_a_target_typed_words_and_typed_dice_survive_a_reload(sit_down):
    _, page = sit_down(skirmish())
    page.locator(".targets").get_by_text("Brigand 4").click()
    expect(page.locator("#actions")).to_have_attribute("data-target", "Brigand 4")
    page.keyboard.type("attack Brigand 1 at le")
    page.reload()
    expect(page.locator("#actions")).to_have_attribute("data-target", "Brigand 4")
    page.keyboard.type("g\n")
    expect(page.locator(".die").first).to_be_focused()
    page.keyboard.type("34")
    page.reload()
    page.keyboard.type("1\n")
    expect(page.locator(".so-far .total")).to_have_text("8")
    page.reload()
    expect(page.locator(".turn input").first).to_have_value("")


def test_a_half_filled_dialog_survives_a_reload_and_a_trip_to_another_page(sit_down):
    _, page = sit_down(duel())
    page.get_by_role("button", name="Damage").first.click()
    page.get_by_label("How much").fill("2d6 fire")
    page.locator("#damage").get_by_label("Bruno").check()
    page.reload()
    expect(page.get_by_label("How much")).to_have_value("2d6 fire")
    expect(page.locator("#damage").get_by_label("Bruno")).to_be_checked()
    page.keyboard.press("Escape")

    page.locator(".fighters").get_by_role("button", name="Add a fighter").click()
    page.locator("#newcomers").get_by_label("Name", exact=True).fill("Latecomer")
    page.goto(page.url.partition("fights/")[0] + "rules")
    page.go_back()
    expect(page.locator("#newcomers").get_by_label("Name", exact=True)).to_have_value("Latecomer")
    expect(page.locator("#dialog")).to_be_hidden()


def test_a_dialog_that_was_only_looked_at_is_not_kept(sit_down):
    _, page = sit_down(duel())
    page.get_by_role("button", name="GM\u2019s hand").click()
    expect(page.get_by_label("Amount")).to_be_visible()
    page.reload()
    assert "overrides" not in page.evaluate("JSON.stringify(sessionStorage)")


def test_the_log_tells_a_long_run_of_idle_turns_once(sit_down):
    fight, page = sit_down(duel())
    for label in ("dusk", "rain"):
        fight.move("scene", amount=-1, label=label)
    for _ in range(50):
        view = fight.move("play", action="pass")
    catch_up(page, view["revision"])
    page.get_by_role("button", name="Earlier turns").click()
    expect(page.locator(".beginning")).to_be_attached()
    for _ in range(6):
        catch_up(page, fight.move("play", action="pass")["revision"])
    spans = page.locator(".step").evaluate_all(
        "lines => lines.map(({dataset}) => [+dataset.step, +dataset.last]).reverse()"
    )
    assert all(one[1] < other[0] for one, other in pairwise(spans))
    expect(page.locator(".step", has_text="goes on for")).to_have_count(1)


def test_a_long_line_of_the_log_is_whole(sit_down):
    fight, page = sit_down(skirmish())
    fight.move("automate", dice=True)
    catch_up(page, fight.move("damage", who=["brigands"], amount=2)["revision"])
    line = page.locator(".step summary > span").first
    for number in range(1, 6):
        expect(line).to_contain_text(f"Brigand {number} takes 2")
    assert line.evaluate("line => line.scrollWidth <= line.clientWidth")


def test_the_rules_search_says_that_the_other_ruleset_has_the_word(sit_down):
    _, page = sit_down(ambush())
    page.get_by_role("link", name="Rules").click()
    page.get_by_label("Search the rules").fill("garrote")
    page.get_by_role("link", name="in Close combat").click()
    expect(page.locator(".rule-hits")).to_contain_text("arrote")
