"""The builder and the start page do what the GM meant, and keep what he has entered."""

import pytest
from playwright.sync_api import expect

from tests.web.fights import Caller, duel
from tests.web.preparing.test_building import (
    HAND_OVER,
    cast,
    choose_files,
    downloaded,
    field,
    settled,
)

MARA = "Mara\nST 12, DX 13, IQ 10, HT 11.\nSkills: Brawling-14."
OGRE = """Marsh Ogre
ST 20; DX 12; IQ 8; HT 12. 600 lb.
Will 8; Per 10; Speed 6; Move 6; Dodge 9.
Punch (14): 2d-2 crushing. Reach C.
Kick (12): 2d-1 crushing. Reach C, 1.
Bite (14): 2d-2 cutting. Reach C.
Claws (14): 2d cutting. Reach C.
"""
DEN = """ruleset = "close-combat"
name = "The den"
fighter = [
    { sheet = "sheets/mara.txt", side = "party" },
    { sheet = "sheets/ogre.txt", side = "foes", count = 2 },
]
"""
IN_THE_DEN = [("Mara", "party"), ("Marsh Ogre", "foes")]


def names(page):
    return page.locator(".fighter-card .title b")


def drop(page, *paths):
    """Drop real files and folders, as a file manager does."""
    data = {"items": [], "files": [*map(str, paths)], "dragOperationsMask": 1}
    session = page.cdp_session()
    for kind in ("dragEnter", "dragOver", "dragOver", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": kind, "x": 300, "y": 300, "data": data})


@pytest.fixture
def den(tmp_path):
    folder = tmp_path / "den"
    (folder / "sheets").mkdir(parents=True)
    files = {"mara.txt": MARA, "ogre.txt": OGRE, "unused.txt": MARA, "list.tsv": "a\tb"}
    for name, text in files.items():
        (folder / "sheets" / name).write_text(text, encoding="utf-8")
    (folder / "den.toml").write_text(DEN, encoding="utf-8")
    return folder


def test_the_first_sheets_are_the_party_though_the_fight_has_a_name(builder):
    field(builder, "name").fill("The ford")
    settled(builder)
    builder.reload()
    settled(builder)
    choose_files(builder, mara_txt=MARA)
    expect(names(builder)).to_have_text(["Mara"])
    choose_files(builder, ogre_txt=OGRE)
    expect(names(builder)).to_have_count(2)
    assert cast(builder) == IN_THE_DEN
    assert downloaded(builder)["name"] == "The ford"


def test_a_scenario_loads_from_a_drop_with_its_folder_of_sheets(builder, den):
    drop(builder, den / "sheets", den / "den.toml")
    expect(names(builder)).to_have_text(["Mara", "Marsh Ogre"])
    assert cast(builder) == IN_THE_DEN


def test_a_scenario_finds_the_sheets_that_were_dropped_before_it(served, browse, den):
    page = browse(served.link + "start")
    drop(page, den / "sheets" / "mara.txt", den / "sheets" / "ogre.txt")
    expect(names(page)).to_have_count(2)
    settled(page)
    drop(page, den / "den.toml")
    expect(field(page, "name")).to_have_value("The den")
    assert cast(page) == IN_THE_DEN


def test_a_closed_card_shows_a_creature_s_best_attacks(builder):
    choose_files(builder, ogre_txt=OGRE)
    summary = builder.locator(".fighter-card summary").first
    expect(summary).to_contain_text("claw", ignore_case=True)
    expect(summary).to_contain_text("bite", ignore_case=True)


def test_no_line_of_a_closed_card_is_cut_off(served, browse):
    page = browse(served.link + "build?example=salt-shrine")
    settled(page)
    page.set_viewport_size({"width": 320, "height": 700})
    lines = page.locator(".fighter-card > details > summary > .small")
    expect(lines.filter(has_text="Powers").first).to_be_visible()
    assert lines.evaluate_all("all => all.every(line => line.scrollWidth <= line.clientWidth)")


def test_a_copy_of_an_example_is_still_there_after_a_reload(served, builder):
    field(builder, "name").fill("Another draft")
    settled(builder)
    builder.goto(served.link + "build?example=fist-fight")
    builder.get_by_role("button", name="Open as a new draft").click()
    settled(builder)
    title = field(builder, "name").input_value()
    builder.reload()
    expect(field(builder, "name")).to_have_value(title)
    builder.goto(served.link + "start")
    expect(builder.locator("#drafts li")).to_have_count(1)


def test_trips_between_the_lab_and_the_builder_leave_one_saved_fight(served, builder):
    def saved():
        return [each["id"] for each in served.api.get("/fights").json() if each["title"] == "Trips"]

    def go_and_come_back():
        builder.get_by_role("button", name="Lab").click()
        builder.get_by_role("link", name="Builder").click()
        settled(builder)

    field(builder, "name").fill("Trips")
    go_and_come_back()
    first = saved()
    go_and_come_back()
    assert saved() == first
    field(builder, "about").fill("Edited on the way.")
    go_and_come_back()
    [edited] = saved()
    assert "Edited on the way." in served.api.get(f"/fights/{edited}/scenario").text


def test_a_number_in_a_search_goes_with_the_word_before_it(served, browse):
    for title in ("Session 1", "Session 2", "Session 12", "Session 20"):
        scenario = {**duel(), "name": title}
        scenario["fighter"] = [*scenario["fighter"], {"name": "Imp", "count": 2}]
        Caller.start(served.client, scenario)
    page = browse(served.link + "start")
    page.locator("#saved input").fill("Session 2")
    expect(page.locator("#saved .saved:visible h3")).to_have_text(["Session 2"])


def test_a_saved_fight_that_comes_with_a_sheet_is_announced(served, builder):
    fight = served.api.post("/fights", json={"example": "fist-fight"}).json()
    content = served.api.get(f"/fights/{fight['id']}/file").text
    choose_files(builder, mara_txt=MARA, old_tussle=content)
    expect(builder.locator("#told")).to_contain_text("old.tussle is a saved fight")


def test_an_empty_side_survives_a_reload(builder):
    builder.get_by_role("button", name="Another side").click()
    builder.keyboard.type("wolves")
    settled(builder)
    builder.reload()
    expect(builder.locator(".side-name").nth(2)).to_have_value("wolves")


def test_the_marked_block_survives_a_reload_and_follows_an_undo(builder):
    builder.evaluate(HAND_OVER, ["paste", None, MARA])
    strength = builder.locator("#reading .figures").get_by_label("ST", exact=True)
    expect(strength).to_have_value("12")
    settled(builder)
    builder.reload()
    strength.fill("15")
    strength.press("Enter")
    expect(builder.locator(".fighter-card summary").first).to_contain_text("ST 15")
    builder.locator("#undo").click()
    expect(builder.locator("#reading pre mark[title=ST]")).to_have_text("12")
    expect(builder.locator(".fighter-card summary").first).to_contain_text("ST 12")


def test_the_builder_picks_the_base_and_the_pages_name_it(builder):
    field(builder, "rulings/edition").select_option(label="fourth")
    expect(field(builder, "rulings/defence_model")).to_contain_text("separate (default)")
    expect(builder.locator("#scenario")).to_contain_text("house rules over the fourth edition")
    builder.get_by_role("button", name="Lab").click()
    expect(builder.locator(".bar")).to_contain_text("These house rules over the fourth edition")
    builder.get_by_role("link", name="Table").click()
    expect(builder.locator("#table")).to_be_visible()
    expect(builder.locator(".bar")).to_contain_text("These house rules over the fourth edition")
