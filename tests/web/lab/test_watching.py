"""Playing a simulated fight back, and taking it over."""

import pytest
from playwright.sync_api import expect

import tussle
from tests.forms import form
from tests.web.fights import Caller, ambush, coven, duel
from tests.web.harness import accessibility_faults
from tests.web.lab.test_lab import ask, awaited
from tussle.core.errors import TussleError
from tussle.lab.fights.arguments import day_of
from tussle.table.opening import open_table
from tussle.table.table import Table
from tussle.web.lab.playback import Run, playback


def begun():
    table = open_table("bar-brawl")
    table.reseed(4)
    table.automate(dice=True, decisions=True)
    for _ in range(2):
        table.play_by_tactics()
    return table


@pytest.mark.parametrize(
    ("table", "then"),
    [(lambda: open_table("tavern"), []), (begun, []), (lambda: Table(form(ambush())), [ambush()])],
)
def test_a_playback_has_every_roll_of_the_fight_that_is_retold(table, then):
    table, then = table(), [*map(form, then)]
    for number in range(3):
        told = tussle.retell(table, number, 7, then=then)
        turns = playback(Run(day_of(table, then), 7), number).turns
        rolled = [event for turn in turns for event in turn.step.events]
        assert rolled == [event for step in told.steps for event in step.events]
        assert (turns[-1].scene.winner, turns[-1].scene.ending) == (told.winner, told.ending)


@pytest.mark.parametrize(
    ("scenario", "then"), [(duel(count=2), []), (ambush(attack="1d4"), [ambush(name="Troll")])]
)
def test_a_fight_is_taken_over_just_as_any_turn_left_it(scenario, then):
    shown = playback(Run(day_of(Table(form(scenario)), [*map(form, then)]), 1), 0)
    assert shown.turns[-1].step.stage == len(then)
    for position, turn in enumerate(shown.turns):
        if turn.scene.ending:
            with pytest.raises(TussleError, match="over by then"):
                shown.table_at(position)
        else:
            table = shown.table_at(position).as_begun()
            assert table.ruleset.dump(table.recorded) == table.ruleset.dump(turn.scene)
            assert table.awaited


def test_a_fight_too_long_to_keep_is_cut_short_and_known_to_be(monkeypatch):
    monkeypatch.setattr("tussle.web.lab.playback.MOST_STATES", 20)
    shown = playback(Run(day_of(open_table("tavern")), 1), 0)
    assert (len(shown.turns), shown.whole) == (3, False)


def test_the_gm_watches_the_fight_that_was_simulated_and_takes_it_over(served, browse):
    name = '<i id="marked">Bo'
    fight = Caller.start(served.client, duel(name=name))
    page = browse(f"{served.link}{fight.page}/lab")
    page.locator("#simulate [name=fights]").fill("10")
    page.locator("#simulate .primary").click()
    page.get_by_role("link", name="Watch it on the board").first.wait_for()
    fight.move("remove", who="Wes")  # play has moved on, and the playback must not
    page.get_by_role("link", name="Watch a fight").click()
    page.get_by_label("The number of a fight").fill("3")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_contain_text("Fight 3 of seed 1")

    told = tussle.retell(Table(form(duel(name=name))), 3)
    watch, scrubber = page.locator("#watch"), page.get_by_role("slider")
    expect(watch).to_have_attribute("data-shown", "0")
    scrubber.press("End")
    expect(page.locator("#now")).to_contain_text(f"{told.ending}.")
    expect(page.get_by_role("button", name="Take over from here")).to_be_disabled()
    play, last = page.locator("#play"), scrubber.input_value()
    scrubber.press("ArrowLeft")
    expect(watch).to_have_attribute("data-shown", str(int(last) - 1))
    play.click()
    expect(watch).to_have_attribute("data-shown", last)
    expect(play).to_have_attribute("aria-pressed", "false")
    page.get_by_label("Time between turns").select_option("Slow")  # which in a test never ends
    play.click()
    expect(watch).to_have_attribute("data-shown", "0")
    scrubber.focus()
    page.keyboard.press("ArrowRight")
    expect(watch).to_have_attribute("data-shown", "1")
    expect(page.locator("#now")).to_contain_text(next(s.summary for s in told.steps if s.action))
    expect(page.locator("#board")).to_contain_text("Wes")
    expect(page.locator("#marked")).to_have_count(0)
    assert accessibility_faults(page) == []

    page.get_by_role("button", name="Take over from here").click()
    expect(page.locator("#table")).to_contain_text("Wes")
    assert "from fight 3" in page.title()


def test_a_casters_gauges_fit_his_card_though_the_cards_overflow(served, browse):
    scenario = coven()
    scenario["fighter"].append({"name": "Rat", "side": "imps", "count": 12, "at": [9, 0]})
    page = browse(f"{served.link}{Caller.start(served.client, scenario).page}/lab")
    page.locator("#simulate [name=fights]").fill("1")
    page.locator("#simulate .primary").click()
    page.get_by_role("link", name="Watch a fight").click()
    card = page.locator(".fighter", has_text="Maud")
    expect(card).to_contain_text("Fatigue")
    assert card.evaluate("card => card.scrollHeight <= card.clientHeight")


def test_a_playback_of_a_fight_under_way_does_not_say_that_it_begins(client):
    fight = Caller.start(client, duel())
    fight.move("play", action="pass")
    job = awaited(fight, ask(fight, ask="simulate", fights=1))
    page = client.get(f"{fight.page}/lab/jobs/{job['id']}/watch?number=0").text
    assert "The fight is under way." in page
    assert "The fight begins" not in page
