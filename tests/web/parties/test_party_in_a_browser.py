"""A party's whole story in a browser: three fights, a death, an absence, a sheet and a restart."""

from playwright.sync_api import expect

from tests.forms import plain
from tests.web.fights import Caller
from tests.web.harness import accessibility_faults
from tussle.files.toml import to_toml

BLOCK = """{name}
ST 11, DX 12, IQ {iq}, HT 12
Skills: Shortsword-13, First Aid-12
Weapons: shortsword
"""
FOES = {"name": "Orc", "side": "foes", "count": 2, "at": [7, 0]}


def barrow(folder):
    """Four who are read from sheets. The scenario gives Tam a dagger that his sheet lacks."""
    party = []
    for row, name in enumerate(("Isolt", "Tam", "Nell", "Orrin")):
        (folder / f"{name}.txt").write_text(BLOCK.format(name=name, iq=10))
        party.append({"sheet": f"{name}.txt", "side": "party", "at": [0, row]})
    party[1]["carries"] = ["dagger"]
    scenario = {"ruleset": "close-combat", "name": "The barrow", "fighter": [*party, FOES]}
    (folder / "barrow.toml").write_text(to_toml(scenario))
    return plain(folder / "barrow.toml")


def condition(page, name):
    return page.locator(f"[data-member={name}] .condition")


def begin_again(page, server):
    """The first fight again, which names everyone who was ever in the party."""
    page.get_by_role("button", name="The barrow").click()
    page.get_by_role("button", name="Begin").click()
    page.wait_for_url("**/fights/*")
    return Caller(server.client, page.url.rpartition("/")[2])


def win(fight, **hp):
    for who, left in hp.items():
        fight.move("set", who=who, key="hp", value=str(left))
    fight.move("set", who="foes", key="status", value="fled")


def test_a_party_comes_through_three_fights_right(hosts, browse, tmp_path):
    server = next(hosts)
    first = Caller.start(server.client, barrow(tmp_path))
    first.move("set", who="Orrin", key="status", value="dead")
    win(first, Isolt=4, Tam=9)

    # One roll is confirmed with a double click. Then the dialog is closed, and the server killed.
    page = browse(server.link + first.page)
    page.get_by_role("button", name="Next fight").click()
    page.get_by_label("First aid", exact=True).check()
    page.locator("#recovery-roll").fill("9")
    page.get_by_role("button", name="Confirm").dblclick(delay=150)
    expect(page.locator("#recovery .roll label")).to_contain_text("rolls 1d6")
    page.keyboard.press("Escape")
    server = next(hosts)
    page.goto(server.link + first.page)
    page.get_by_role("button", name="Next fight").click()
    expect(page.locator("#recovery .roll label")).to_contain_text("rolls 1d6")
    for total, next_roll in (("6", "rolls 3d6"), ("17", "Every roll")):
        page.locator("#recovery-roll").fill(total)
        page.keyboard.press("Enter")
        expect(page.locator("#recovery .roll label")).to_contain_text(next_roll)
    page.get_by_label("Rest").press_sequentially("10 minutes")
    expect(page.locator("#recovery .told")).to_contain_text("Isolt regains 3 HP from first aid.")
    page.get_by_role("button", name="Save, and pick").click()
    expect(condition(page, "Isolt")).to_contain_text("HP 7 of 12")
    expect(condition(page, "Orrin")).to_have_text("dead, since The barrow")
    party_page, tam = page.url, condition(page, "Tam").inner_text()

    # Tam's player misses the second fight, and the GM skips Next fight after it.
    second = begin_again(page, server)
    assert [each["name"] for each in second.get()["fighters"]][:4] == [
        "Isolt",
        "Tam",
        "Nell",
        "Orc 1",
    ]
    second.move("remove", who="Tam")
    win(second, Nell=5)
    page.goto(party_page)
    page.get_by_role("button", name="Take it in").click()
    page.get_by_role("button", name="Save, and pick").click()
    expect(condition(page, "Nell")).to_contain_text("HP 5 of 12")
    expect(condition(page, "Tam")).to_have_text(tam)

    (tmp_path / "newer.txt").write_text(BLOCK.format(name="Tam", iq=11))
    with page.expect_file_chooser() as chooser:
        page.get_by_label("A newer sheet for Tam").click()
    chooser.value.set_files(tmp_path / "newer.txt")
    expect(page.locator("#sheets label:has(:checked)")).to_have_text(["iq: 10 → 11"])
    assert accessibility_faults(page) == []
    with page.expect_navigation():
        page.get_by_role("button", name="Make these changes").click()

    third = begin_again(page, server)
    win(third, Isolt=6)
    page.get_by_role("button", name="Next fight").click()
    page.get_by_role("button", name="Save, and pick").click()
    expect(page.locator(".taken li")).to_have_count(3)
    expect(page.locator(".taken li").nth(1)).to_contain_text("without Tam")
    party = server.api.get("parties/the-party").json()
    isolt, tam_now, nell = party["scenario"]["fighter"]
    assert (isolt["wounds"], nell["wounds"], party["members"][1]["condition"]) == (6, 7, tam)
    assert (tam_now["iq"], tam_now["carries"]) == (11, ["dagger"])
    assert [each["name"] for each in party["left_out"]] == ["Orrin"]

    page.get_by_text("Earlier versions", exact=True).click()
    assert accessibility_faults(page) == []
    page.locator(".versions li", has_text="A newer sheet for Tam").get_by_role("button").click()
    expect(condition(page, "Isolt")).to_contain_text("HP 7 of 12")
    expect(page.get_by_role("button", name="Take it in")).to_be_visible()
