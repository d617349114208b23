"""A pasted stat block is shown as it was read, and its figures can be corrected beside it."""

import pytest
from playwright.sync_api import expect

from tests.web.harness import accessibility_faults
from tests.web.preparing.test_building import HAND_OVER, downloaded, field, settled

BLOCK = """🐺 Marsh Reaver <b>the</b> <img src=x onerror=alert(1)>
ST 13; DX 12; IQ 9; HT 11.
Will 9; Per 10; Speed 5.75; Move 5; Dodge 8. DR 2 (torso only).
Hooked Axe (13): 2d+1 cutting. Reach 1. Drags shields aside.
Traits: Combat Reflexes; Night Vision 3.
Skills: Axe/Mace-13; Wrestling-12; Knife 8 13.
Move 6
Notes: The chiefs have ST 15 and wear mail.

Reed Scout
ST 10; DX 13; IQ 10; HT 10. 130 lb.
"""


@pytest.fixture
def page(served, browse):
    page = browse(served.link + "build")
    settled(page)
    page.evaluate(HAND_OVER, ["paste", None, BLOCK])
    expect(page.locator("#reading")).to_be_visible()
    return page


def box(page, title):
    return page.locator("#reading .figures").get_by_label(title, exact=True).first


def test_what_was_read_and_what_was_not_are_marked(page):
    text = page.locator("#reading pre")
    expect(text.locator("mark[title=DX]")).to_have_text("12")
    expect(text.locator("mark.unread")).to_have_text(["Drags shields aside", "Knife 8 13", "ST 15"])
    expect(text.locator("mark.doubt")).to_have_text("6")
    expect(text).to_contain_text("<img src=x")
    expect(text).not_to_contain_text("Reed Scout")
    assert accessibility_faults(page) == []


def test_figures_are_corrected_from_the_keyboard_and_what_follows_from_them_follows(page):
    page.locator("#reading pre mark[title=ST]").click()
    for key in ("1", "6", "Tab", "1", "4", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#reading pre")).to_contain_text("ST 16; DX 14")
    expect(box(page, "DX")).to_be_focused()
    settled(page)
    reaver, scout = downloaded(page)["fighter"]
    assert (reaver["st"], reaver["dx"], reaver["hp"], scout["st"]) == (16, 14, 16, 10)


def test_a_missing_figure_is_supplied_and_an_edit_on_the_card_is_kept(page):
    page.locator(".fighter-card summary", has_text="Marsh Reaver").click()
    field(page, "fighter/0/iq").fill("7")
    box(page, "Weight").fill("95 kg")
    page.keyboard.press("Enter")
    expect(page.locator("#reading pre mark[title=Weight]")).to_have_text("95 kg")
    settled(page)
    reaver, scout = downloaded(page)["fighter"]
    assert (reaver["weight"], reaver["iq"], scout["weight"]) == (209.4, 7, 130)


def test_a_stat_block_in_a_file_is_shown_on_request(served, browse):
    page = browse(served.link + "build")
    settled(page)
    page.evaluate(HAND_OVER, ["drop", "reavers.txt", BLOCK])
    page.get_by_role("button", name="Check it").click()
    expect(box(page, "Move")).to_be_focused()


def test_words_that_were_not_read_can_be_rewritten(page):
    box(page, "Line 6").fill("Knife-13")
    page.keyboard.press("Enter")
    expect(box(page, "Knife")).to_have_value("Knife-13")
    settled(page)
    assert downloaded(page)["fighter"][0]["skills"]["knife"] == 13


def test_a_correction_that_cannot_be_read_changes_nothing_and_says_why(page):
    page.get_by_label("Which stat block").select_option(label="Reed Scout")
    box(page, "IQ").fill("clever")
    page.keyboard.press("Enter")
    expect(page.locator("#reading [role=alert]")).to_contain_text("has no IQ")
    expect(box(page, "IQ")).to_have_value("10")
