"""Powers, conditions and the fourth edition's actions, at the web table."""

from playwright.sync_api import expect

from tests.web.fights import Caller, coven, shootout, skirmish
from tests.web.harness import accessibility_faults, catch_up


def row(page, text):
    return page.locator(f'.offered .action[data-text="{text}"]:visible').first


def caught(page):
    return page.locator(".map .token.caught .mark")


def disc_of(name):
    return f'[data-fighter="{name}"] .disc'


def middle(box):
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_the_board_previews_an_area_and_the_list_names_friends_in_it(sit_down):
    _, page = sit_down(coven())
    page.locator(".targets").get_by_text("Imp 1").click()
    hail = row(page, "use hail on Imp 1")
    expect(hail).to_contain_text("catches Piers and Imp 1")
    expect(hail.locator(".friendly-fire")).to_contain_text("friend")
    hail.hover()
    expect(caught(page)).to_have_text(["Pi", "I1"])
    # A radius of 2 is three hexes across, and a token is well under one.
    area, token = (page.locator(f".map {each}").first.bounding_box() for each in (".area", ".disc"))
    assert 4 < area["width"] / token["width"] < 6
    assert accessibility_faults(page) == []


def caster_with(power):
    """The coven, in which Maud has only this power, and Imp 2 stands two hexes behind Imp 1."""
    scenario = coven()
    maud, _, _, second_imp = scenario["fighter"]
    maud["powers"] = [power | {"effects": [{"damage": "2d burn"}]}]
    second_imp["at"] = [6, 0]
    return scenario


def test_a_cone_is_drawn_from_the_caster_as_far_as_it_reaches_and_can_be_turned(sit_down):
    cone = {"name": "breath", "target": "cone", "length": 5, "width": 3}
    _, page = sit_down(caster_with(cone))
    page.locator(".targets").get_by_text("Imp 1").click()
    breath = row(page, "use breath on Imp 1")
    breath.hover()
    expect(caught(page)).to_have_text(["Pi", "I1"])
    maud, first, second, area = (
        page.locator(f".map {each}").bounding_box()
        for each in (*map(disc_of, ("Maud", "Imp 1", "Imp 2")), ".area")
    )
    assert middle(maud)[0] < area["x"] < middle(first)[0]
    assert middle(first)[0] < area["x"] + area["width"] < middle(second)[0]

    breath.get_by_role("button", name="Pick a hex").click()
    expect(page.locator("#aiming .pick")).to_be_visible()
    yard = (middle(first)[0] - middle(maud)[0]) / 4
    page.mouse.click(middle(maud)[0] + yard, middle(maud)[1] + yard * 3**0.5)  # two hexes southeast
    expect(row(page, "use breath at 0,2")).to_contain_text("catches nobody")
    expect(caught(page)).to_have_count(0)


def test_a_held_blast_leads_the_casters_phone_and_shows_whom_it_would_catch(shared, browse):
    blast = {"name": "fireball", "roll": 16, "hit": 14, "target": "explosion"}
    others = [{"name": name, "effects": [{"damage": "1d cr"}]} for name in ("acid", "bolt", "cold")]
    scenario = caster_with(blast)
    scenario["fighter"][0]["powers"][:0] = others
    scenario["fighter"][3]["at"] = [12, 0]
    fight = Caller.start(shared.client, scenario)
    fight.move("play", action="use fireball on Imp 1")
    fight.move("answer", answer=8)
    fight.move("give", who="Maud")
    page = browse(fight.link("Maud"), phone=True)
    first = page.locator(".shortlist .action").first
    expect(first).to_have_attribute("data-text", "use fireball on Imp 1")
    expect(first).to_be_in_viewport(ratio=0.99)
    first.locator(".pick").tap()
    expect(page.locator("#aiming .friendly-fire")).to_be_visible()
    expect(caught(page).filter(has_text="I1")).to_have_count(1)
    expect(caught(page).filter(has_text="Pi")).to_have_count(1)
    expect(caught(page).filter(has_text="I2")).to_have_count(0)


def test_the_start_of_a_spells_name_picks_that_spell_and_clears_the_last_refusal(sit_down):
    scenario = coven()
    spells = [{"name": name, "roll": 15} for name in ("big bolt", "bolt")]
    scenario["fighter"][0]["powers"] = [
        each | {"effects": [{"damage": "1d cr"}]} for each in spells
    ]
    _, page = sit_down(scenario)
    page.keyboard.type("juggle\n")
    expect(page.locator("#toast")).to_be_visible()
    page.get_by_label("Find or spell an action").fill("cast bo")
    page.keyboard.press("Enter")
    expect(page.locator(".whose h2")).to_contain_text("Maud: use bolt")
    expect(page.locator("#toast")).to_be_hidden()


def test_taking_a_blast_undefended_shows_no_score_to_choose_it_for(client):
    cone = {"name": "breath", "target": "cone", "length": 5, "width": 3, "hit": 14}
    fight = Caller.start(client, caster_with(cone))
    rolls = {"to hit": 9, "damage": 8}  # it is rolled once for all, and is a major wound
    question = fight.play_until("use breath on Imp 1", "How does Imp 1 defend", rolls)["question"]
    assert "none" in question["options"]
    assert [*question["rolls"]] == ["dodge"]


def test_a_player_aims_an_area_at_a_hex_from_his_phone(shared, browse):
    fight = Caller.start(shared.client, coven())
    page = browse(fight.link("Maud"), phone=True)
    page.locator(".targets").get_by_text("Imp 1").tap()
    row(page, "use hail on Imp 1").locator(".pick").tap()
    expect(caught(page)).to_have_count(2)
    assert fight.get()["unfinished"] is None

    piers, imp = (
        page.locator(f'.map [data-fighter="{name}"] .disc').bounding_box()
        for name in ("Piers", "Imp 1")
    )
    page.touchscreen.tap(2 * imp["x"] - piers["x"] + imp["width"] / 2, imp["y"] + imp["height"] / 2)
    aimed = row(page, "use hail at 5,0")
    expect(aimed).to_contain_text("catches Imp 1")
    expect(caught(page)).to_have_text(["I1"])
    for part in (aimed, page.locator(".stage")):
        expect(part).to_be_in_viewport(ratio=0.99)
    expect(page.locator("#table[data-tapped]")).to_have_count(0)
    aimed.locator(".pick").tap()
    expect(page.locator(".whose h2")).to_have_text("Maud: use hail at 5,0")
    expect(caught(page)).to_have_text(["I1"])


def test_a_healer_is_offered_his_hurt_friend_first_and_can_buy_levels(shared, browse):
    fight = Caller.start(shared.client, coven())
    fight.move("set", who="Piers", key="hp", value="3")
    page = browse(fight.link("Maud"), phone=True)
    mend = page.locator(".shortlist .action").first
    expect(mend).to_have_attribute("data-text", "use mend on Piers")
    mend.locator(".expand").tap()
    row(page, "use mend on Piers for 3 points").locator(".pick").tap()
    expect(page.locator(".goal b")).to_have_text("15")
    catch_up(page, fight.move("answer", answer=10)["revision"])
    expect(page.locator("#card-Piers .gauge b").first).to_have_text("9 / 10")


def test_cards_show_what_is_spent_cast_and_kept_up(sit_down):
    fight, page = sit_down(coven())
    fight.move("play", action="use drowse on Imp 1")
    fight.move("answer", answer=8)
    fight.move("answer", answer=15)
    fight.move("give", who="Maud")
    catch_up(page, fight.move("play", action="use slow bolt on Imp 2")["revision"])
    card = page.locator("#card-Maud")
    expect(card.locator(".gauge", has_text="Fatigue")).to_contain_text("8 / 10")
    expect(card.locator(".gauge", has_text="hail")).to_contain_text("2 / 2")
    expect(card.locator(".reminders")).to_contain_text("Slow bolt: 1 of 3 s")
    expect(card.locator(".reminders")).to_contain_text("Keeps up drowse on Imp 1")
    expect(page.locator('[id="card-Imp%201"] .conditions')).to_contain_text(" s)")
    catch_up(page, fight.move("give", who="Maud")["revision"])
    expect(page.locator(".shortlist")).to_contain_text("Go on casting slow bolt")


def test_the_gm_lays_a_condition_on_several_and_a_modifier_on_one(sit_down):
    def lay(what, who, unit="seconds", **fields):
        page.get_by_role("button", name="Condition").first.click()
        form = page.locator("#condition")
        form.get_by_label("What").select_option(label=what)
        form.locator("[name=unit]").select_option(label=unit)
        for name, value in fields.items():
            form.locator(f"[name={name}]").fill(value)
        for name in who:
            form.get_by_label(name, exact=True).check()
        assert accessibility_faults(page) == []
        form.get_by_role("button", name="Lay it on").click()
        expect(form).to_be_hidden()

    fight, page = sit_down(coven())
    lay("Blind", ["Imp 1", "Imp 2"], seconds="8")
    expect(page.locator(".card .chip", has_text="blind (8 s)")).to_have_count(2)
    page.locator("#undo").click()
    expect(page.locator(".card .chip", has_text="blind")).to_have_count(0)
    lay("DX", ["Piers"], amount="2", seconds="1", unit="minutes")
    expect(page.locator("#card-Piers .reminders")).to_contain_text("DX +2 for 60 s")
    lay("Bound", ["Imp 2"], amount="15")
    assert "ST 15" in fight.fighter("Imp 2")["details"]["Effects"]


def test_the_fourth_editions_actions_are_found_by_their_names(shared, browse):
    fourth = {"rulings": {"edition": "fourth"}}
    for scenario, player, words in (
        (skirmish() | fourth, "Ranger 1", ["deceptive", "rapid", "evaluate"]),
        (skirmish(5) | fourth, "Ranger 1", ["on the move"]),
        (shootout(rate=10, shots=30) | fourth, "Ann", ["10 shots"]),
    ):
        page = browse(Caller.start(shared.client, scenario).link(player), phone=True)
        for each in words:
            page.get_by_label("Find or spell an action").fill(each)
            expect(page.locator(f'.action[data-text*="{each}"]:visible').first).to_be_visible()
