"""Fourth-edition sheets are imported, and their fight is played to its end in the browser."""

from playwright.sync_api import expect

from tests.web.fights import Caller
from tests.web.harness import catch_up

WARDEN = """Warden
ST: 15  HP: 15  Speed: 7.00
DX: 14  Will: 12  Move: 7
IQ: 10  Per: 10
HT: 14  FP: 14  SM: 0
Dodge: 10  Parry: 12  DR: 5
Broadsword (18): 2d+2 cutting. Reach 1.
Skills: Broadsword-18.
"""
BOGLING = """Bogling
ST: 9  HP: 3  Speed: 5.00
DX: 10  Will: 8  Move: 5
IQ: 7  Per: 9
HT: 8  FP: 8  SM: 0
Dodge: 8  Parry: N/A  DR: 0
Bite (11): 1d-2 cutting. Reach C.
"""
BLOWS = {"Warden": "swing", "Bogling": "bite"}


def imported(client, sheet):
    reply = client.post("api/v1/imports", files={"file": ("sheet.txt", sheet)})
    return reply.json()["read"]["scenario"]


def test_a_player_and_the_gm_play_imported_sheets_to_the_end(shared, browse):
    scenario, [bogling] = (
        imported(shared.client, WARDEN),
        imported(shared.client, BOGLING)["fighter"],
    )
    scenario["fighter"][0] |= {"side": "party", "at": [0, 0]}
    scenario["fighter"].append(bogling | {"side": "foes", "at": [1, 0], "facing": "w"})
    fight = Caller.start(shared.client, scenario)
    pages = {
        "Warden": browse(fight.link("Warden"), phone=True),
        "Bogling": browse(shared.link + fight.page),
    }
    expect(pages["Warden"].locator(".base-in-use")).to_contain_text("fourth edition")

    for _ in range(60):
        if (view := fight.get())["ending"]:
            break
        page, question = pages[view["awaited"]], view["question"]
        catch_up(page, view["revision"])
        if question is None:
            [foe] = pages.keys() - {view["awaited"]}
            expect(page.locator(".shortlist .pick").first).to_be_visible()
            page.get_by_label("Find or spell an action").fill(f"{BLOWS[view['awaited']]} {foe}")
            page.keyboard.press("Enter")
        elif question["kind"] == "choice":
            page.locator(".option").first.click()
        else:  # the warden rolls middling, and the bogling badly
            dice = len(question["sides"])
            page.get_by_label("The total").or_(page.locator(".die")).last.fill(
                str(dice * (3 if view["awaited"] == "Warden" else 5))
            )
            page.get_by_role("button", name="Confirm").click()
        catch_up(page, view["revision"] + 1)

    for page in pages.values():
        expect(page.locator(".verdict")).to_contain_text("Victory for party")
