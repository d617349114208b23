"""Making a fight without writing a file, in real Chromium."""

import pytest
import tomli_w
from playwright.sync_api import expect

from tests.forms import plain
from tests.web.fights import Caller, duel
from tests.web.harness import accessibility_faults, wait_for

STAT_BLOCK = "Mara\nST 12, DX 13, IQ 10, HT 11.\nSkills: Brawling-14."
CELLAR = """ruleset = "close-combat"
name = "The cellar"
time_limit = 30
walls = [[3, 3]]
hold = [{ by = "Mara", on = "Rat" }]
fighter = [{ name = "Mara", side = "foes" }, { name = "Rat", side = "vermin" }]
[rulings]
"Weight Cap" = "4"
defense_model = "separate"
"""

HAND_OVER = """([kind, name, text]) => {
    const transfer = new DataTransfer();
    if (name) transfer.items.add(new File([text], name));
    else transfer.setData("text", text);
    const Event = kind === "drop" ? DragEvent : ClipboardEvent;
    const options = { bubbles: true, dataTransfer: transfer, clipboardData: transfer };
    document.activeElement.dispatchEvent(new Event(kind, options));
}"""


def settled(page):
    """The server has seen the last edit."""
    wait_for(page, '#placing[aria-busy="false"]')


def choose_files(page, **files):
    """Each keyword is a file's name, with _ for its dot."""
    chosen = [
        {"name": name.replace("_", "."), "mimeType": "text/plain", "buffer": text.encode()}
        for name, text in files.items()
    ]
    page.locator("input[type=file]").set_input_files(chosen)


def cast(page):
    return [(each["name"], each.get("side")) for each in downloaded(page)["fighter"]]


def field(page, place):
    return page.locator(f'[data-place="{place}"]')


def downloaded(page):
    with page.expect_download() as download:
        page.get_by_role("button", name="Download TOML").click()
    return plain(download.value.path())


def click_hex(page, east, south_east):
    """Counted in hexes from the first fighter."""
    settled(page)
    x, y = page.locator(".map .disc").first.evaluate(
        """(disc, [q, r]) => {
            const [x, y] = [disc.cx, disc.cy].map((length) => length.baseVal.value);
            const point = new DOMPoint(x + 69.28 * (q + r / 2), y + 60 * r);
            const shown = point.matrixTransform(disc.getScreenCTM());
            return [shown.x, shown.y];
        }""",
        [east, south_east],
    )
    with page.expect_response("**/build/preview"):
        page.mouse.click(x, y)


def test_a_fight_is_built_placed_downloaded_and_started(builder):
    field(builder, "fighter/0/name").fill("Mara")
    field(builder, "fighter/0/st").fill("13")
    builder.get_by_label("Add to skills").first.click()
    builder.keyboard.type("judo")
    builder.get_by_label("Value in skills").fill("14")
    builder.get_by_label("Add to in hand").first.click()
    builder.keyboard.type("knife")
    field(builder, "fighter/1/tactics").select_option("random")
    builder.get_by_text("Switches", exact=True).click()
    builder.get_by_label("Weight cap").last.fill("4")

    builder.get_by_role("radio", name="Mara").wait_for()
    builder.get_by_role("radio", name="Walls").check()
    click_hex(builder, 0, 1)
    expect(builder.locator(".map .wall")).to_have_count(1)
    builder.get_by_role("radio", name="Fighter 2").check()
    click_hex(builder, 1, -1)

    scenario = downloaded(builder)
    mara, other = scenario["fighter"]
    q, r = mara["at"]
    assert (mara["st"], mara["skills"], mara["wields"]) == (13, {"judo": 14}, ["knife"])
    assert (other["at"], other["tactics"]) == ([q + 1, r - 1], "random")
    assert (scenario["walls"], scenario["rulings"]) == ([[q, r + 1]], {"weight_cap": 4})
    builder.get_by_role("button", name="Start the fight").click()
    expect(builder.locator("#table")).to_contain_text("Mara")


def test_a_fault_marks_its_field_until_it_is_mended(builder):
    builder.get_by_role("radio", name="Brawling").check()
    attack = field(builder, "monster/0/attack")
    attack.fill("lots")
    expect(attack).to_have_attribute("aria-invalid", "true")
    attack.fill("2d8")
    expect(builder.locator("#fault")).to_be_hidden()
    assert downloaded(builder)["monster"][0]["attack"] == "2d8"


def test_an_example_comes_through_the_builder_unchanged(builder):
    address = builder.url.partition("?")[0]
    for name in ("tavern", "three-guards", "horse-charge", "dock-arrest", "dragon-lair"):
        builder.goto(f"{address}?example={name}")
        settled(builder)
        assert downloaded(builder) == plain(name)


def test_a_pasted_stat_block_opens_in_the_builder_with_its_notes(served, browse):
    page = browse(served.link)
    page.evaluate(HAND_OVER, ["paste", None, STAT_BLOCK])
    page.locator(".fighter-card summary", has_text="Mara").click()
    expect(field(page, "fighter/0/dx")).to_have_value("13")
    expect(page.locator(".notes.loud")).to_contain_text("WEIGHT")
    expect(page.locator(".fighter-card")).not_to_contain_text(" = ")
    field(page, "fighter/0/weight").fill("130")
    expect(page.get_by_text("needs a look")).to_have_count(0)
    page.get_by_role("button", name="Start the fight").click()
    expect(page.locator("#fault")).to_contain_text("only one side")


def test_a_dropped_file_that_cannot_be_read_says_why(served, browse):
    page = browse(served.link)
    page.evaluate(HAND_OVER, ["drop", "shopping.txt", "eggs and milk"])
    expect(page.locator("#fault")).to_contain_text("shopping.txt")


def test_a_name_with_markup_stays_text_in_the_builder(builder):
    name = '<i id="marked">&amp;'
    field(builder, "fighter/0/name").fill(name)
    for part in (".fighter-card >> nth=0", "#tools", ".map"):
        expect(builder.locator(part)).to_contain_text(name)
    expect(builder.locator("#marked")).to_have_count(0)
    assert downloaded(builder)["fighter"][0]["name"] == name


def test_sheets_land_in_party_or_foes_as_closed_cards(builder):
    names = ["Ada", "Bo", "Cy", "Di", "Ed"]
    choose_files(builder, **{f"{name}_txt": STAT_BLOCK.replace("Mara", name) for name in names})
    expect(builder.locator(".fighter-card")).to_have_count(5)
    builder.evaluate(HAND_OVER, ["drop", "mara.txt", STAT_BLOCK])
    expect(builder.locator(".fighter-card")).to_have_count(6)
    builder.get_by_label("Move Ed to foes").click()
    assert cast(builder) == [
        *((name, "party") for name in names[:4]),
        ("Ed", "foes"),
        ("Mara", "foes"),
    ]
    assert builder.evaluate("document.documentElement.scrollHeight") < 1100
    assert accessibility_faults(builder) == []


def test_a_sheet_joins_the_side_that_it_is_dropped_on(served, browse):
    page = browse(served.link + "start")
    transfer = page.evaluate_handle(
        "text => { const t = new DataTransfer(); t.items.add(new File([text], 'a')); return t }",
        STAT_BLOCK,
    )
    page.dispatch_event("main", "dragover", {"dataTransfer": transfer})
    page.get_by_text("Add to foes").dispatch_event("drop", {"dataTransfer": transfer})
    assert cast(page) == [("Mara", "foes")]


def test_a_scenario_is_read_with_the_sheets_that_come_with_it(builder):
    scenario = 'ruleset = "close-combat"\n[[fighter]]\nsheet = "party/Mara.txt"\nside = "us"\n'
    other = STAT_BLOCK.replace("Mara", "Tamara")
    choose_files(builder, mara_txt=STAT_BLOCK, tamara_txt=other, inn_toml=scenario)
    expect(builder.get_by_label("Remove Tamara")).to_be_visible()
    assert cast(builder) == [("Mara", "us"), ("Tamara", "party")]


def test_a_scenario_dropped_into_a_draft_is_kept_whole_or_told_of(builder):
    field(builder, "fighter/0/name").fill("Mara")
    builder.get_by_label("Defence model").first.select_option(label="contest")
    builder.evaluate(HAND_OVER, ["drop", "cellar.toml", CELLAR])
    expect(builder.locator("#told")).to_contain_text('defence model ("separate")')
    expect(builder.locator("#told")).to_contain_text("the new one is Mara (2)")
    scenario = downloaded(builder)
    assert [scenario[key] for key in ("name", "time_limit", "walls", "hold", "rulings")] == [
        "The cellar",
        30,
        [[3, 3]],
        [{"by": "Mara (2)", "on": "Rat"}],
        {"defence_model": "contest", "weight_cap": 4},
    ]


def test_a_draft_outlives_its_tab_and_is_not_replaced_without_asking(builder, served):
    field(builder, "name").fill("Friday")
    settled(builder)
    page = builder.context.new_page()
    builder.close()
    page.goto(served.link + "build")
    expect(field(page, "name")).to_have_value("Friday")

    page.goto(served.link + "start")
    page.evaluate(HAND_OVER, ["drop", "mara.txt", STAT_BLOCK])
    page.get_by_role("button", name="Add to Friday").click()
    assert cast(page) == [("Mara", "party")]

    page.goto(served.link + "start")
    page.get_by_label("Edit a copy of tavern").click()
    expect(page.get_by_role("dialog")).to_contain_text("Friday")
    assert accessibility_faults(page) == []
    page.get_by_role("button", name="Open as a new draft").click()
    expect(field(page, "name")).to_have_value("Tavern")

    page.goto(served.link + "start")
    page.locator("#drafts").get_by_role("link", name="Friday").click()
    expect(page.locator(".fighter-card .title b")).to_have_text(["Mara"])


def test_half_a_row_or_a_wrong_value_is_refused_in_the_words_of_the_form(builder):
    fault = builder.locator("#fault span")
    builder.get_by_label("Add to skills").first.click()
    builder.keyboard.type("judo")
    expect(fault).to_have_text(
        "Fighter 1, Skills, Judo: This is blank. Fill it in, or remove its row."
    )
    builder.get_by_label("Value in skills").fill("lots")
    expect(fault).to_contain_text("'lots' will not do: give a whole number.")
    builder.get_by_label("Value in skills").fill("14")
    builder.get_by_label("Add to skills").first.click()
    builder.keyboard.type("Judo")
    expect(fault).to_contain_text("Judo is listed twice")
    builder.get_by_label("Remove", exact=True).last.click()

    builder.get_by_text("Place and surprise").last.click()
    field(builder, "fighter/1/at").fill("3")
    builder.get_by_text("Place and surprise").last.click()
    builder.get_by_role("button", name="Start the fight").click()
    expect(fault).to_contain_text("Fighter 2, Hex: '3' will not do: give two numbers")
    expect(field(builder, "fighter/1/at")).to_be_focused()


def test_a_removal_is_undone(builder):
    field(builder, "fighter/0/st").fill("17")
    settled(builder)
    builder.get_by_label("Remove Fighter 1").click()
    builder.locator("#told").get_by_role("button", name="Undo").click()
    assert downloaded(builder)["fighter"][0] == {"name": "Fighter 1", "side": "party", "st": 17}


def test_enter_twice_on_start_makes_one_fight_and_leaves_no_draft(builder, served):
    field(builder, "name").fill("Only once")
    builder.get_by_role("button", name="Start the fight").focus()
    builder.keyboard.press("Enter")
    builder.keyboard.press("Enter")
    builder.wait_for_url("**/fights/*")
    assert [each["title"] for each in served.api.get("fights").json()].count("Only once") == 1
    builder.goto(served.link + "start")
    expect(builder.locator("#drafts")).to_be_hidden()


def test_a_switch_shows_what_holds_if_it_is_left_alone(builder):
    expect(builder.locator("#scenario")).to_contain_text("one contest")
    builder.get_by_text("Switches", exact=True).click()
    cap, model = field(builder, "rulings/weight_cap"), field(builder, "rulings/defence_model")
    expect(cap).to_have_attribute("placeholder", "none (default)")
    field(builder, "rulings/preset").select_option(label="tempered")
    expect(cap).to_have_attribute("placeholder", "4 (preset)")
    field(builder, "rulings/preset").select_option(label="third-edition")
    expect(model.locator("option:checked")).to_have_text("separate (preset)")
    expect(builder.locator("#scenario")).to_contain_text("rolled separately")


def test_a_weight_in_kilograms_is_shown_rounded(builder):
    choose_files(builder, a_toml='ruleset="close-combat"\nfighter=[{name="Bo", weight="91 kg"}]')
    builder.locator(".fighter-card .title", has_text="Bo").click()
    expect(field(builder, "fighter/0/weight")).to_have_value("200.6")


def test_a_group_is_placed_whole_or_one_at_a_time(builder):
    field(builder, "fighter/1/count").fill("3")
    builder.get_by_role("radio", name="Fighter 2 \N{MULTIPLICATION SIGN}3").check()
    click_hex(builder, 2, 0)
    first, group = downloaded(builder)["fighter"]
    assert (group["count"], group["at"]) == (3, [first["at"][0] + 2, first["at"][1]])
    builder.get_by_role("radio", name="Fighter 2 3").check()
    click_hex(builder, -1, 0)
    assert downloaded(builder)["fighter"][3]["at"] == [first["at"][0] - 1, first["at"][1]]


@pytest.mark.parametrize(("ruleset", "first"), [("Close combat", "Fighter"), ("Brawling", "Hero")])
def test_every_fold_of_the_form_is_accessible(builder, ruleset, first):
    builder.get_by_role("radio", name=ruleset).check()
    expect(builder.locator(".fighter-card").first).to_contain_text(first)
    settled(builder)
    builder.evaluate("document.querySelectorAll('details').forEach((fold) => (fold.open = true))")
    assert accessibility_faults(builder) == []


def test_a_creature_with_a_trait_of_the_gms_own_is_built_behind_cover(builder):
    builder.get_by_text("Your own gear and traits").click()
    builder.locator(".settings").get_by_label("Add to traits").click()
    builder.keyboard.type("Wary")
    builder.get_by_label("Add to rows").click()
    builder.keyboard.type("dodge")
    builder.get_by_label("Value in rows").fill("1")
    builder.get_by_label("Add to traits").first.click()
    builder.keyboard.type("Wary 2")
    builder.get_by_text("Body and natural attacks").first.click()
    field(builder, "fighter/0/body").select_option("serpent")
    builder.get_by_label("Add to natural attacks").first.click()
    builder.keyboard.type("fangs")
    field(builder, "fighter/0/natural/0/attack").fill("1d+2 imp")
    builder.get_by_text("Wounds and condition").first.click()
    field(builder, "fighter/0/wounds").fill("3")
    card = builder.locator(".fighter-card > details > summary").first
    expect(card).to_contain_text("HP 7/10")
    expect(card).to_contain_text("fangs 10 (1d6+2)")
    builder.get_by_role("radio", name="Cover").check()
    click_hex(builder, 0, 1)
    scenario = downloaded(builder)
    assert scenario["trait"] == [{"name": "Wary", "rows": {"dodge": 1}}]
    assert (scenario["fighter"][0]["traits"], len(scenario["cover"])) == (["Wary 2"], 1)


def test_orders_are_given_and_follow_a_new_name(builder):
    party = builder.locator(".side-orders").first
    party.get_by_text("Orders, routing and captures").click()
    party.get_by_label("Add to orders").click()
    builder.keyboard.type("take alive")
    party.get_by_label("Must take alive").last.fill("Fighter 2")
    party.get_by_label("Routs at").last.fill("1")
    builder.get_by_text("Orders and giving up").first.click()
    builder.locator(".entry").first.get_by_label("Add to orders").click()
    builder.keyboard.type("target Fighter 2")
    field(builder, "fighter/1/name").fill("Maud")
    builder.locator(".side-name").first.fill("watch")
    expect(field(builder, "fighter/0/orders/0")).to_have_value("target Maud")
    scenario = downloaded(builder)
    assert scenario["fighter"][0] == {
        "name": "Fighter 1",
        "side": "watch",
        "orders": ["target Maud"],
    }
    assert scenario["side"] == [
        {"name": "watch", "orders": ["take alive"], "routs_at": 1, "captures": "Maud"}
    ]


def test_plans_and_priorities_follow_a_new_name(builder):
    follows = ["punch {}", "punch {}'s head", "takedown {} with Cy if down"]
    stays = ["punch Head (2)", "punch Head (2) at head", "kick if the foe is down", "oppose: trip"]
    al = {"name": "Al", "side": "a", "priorities": ["kick head"]}
    al["plan"] = [line.format("Head") for line in follows] + stays
    foes = [{"name": name, "side": "b"} for name in ("Head", "Head (2)", "Down", "Trip")]
    fighters = [al, {"name": "Cy", "side": "a"}, *foes]
    choose_files(builder, a_toml=tomli_w.dumps({"ruleset": "close-combat", "fighter": fighters}))
    for at, old, new in ((2, "Head", "Maud"), (4, "Down", "Di"), (5, "Trip", "Tom")):
        builder.locator(".fighter-card").nth(at).locator("summary").first.click()
        expect(name := field(builder, f"fighter/{at}/name")).to_have_value(old)
        name.fill(new)
        name.blur()
    al = downloaded(builder)["fighter"][0]
    assert al["plan"] == [line.format("Maud") for line in follows] + stays
    assert al["priorities"] == ["kick Maud"]


def test_a_placeholder_stays_only_if_something_names_him(builder):
    field(builder, "name").fill("Fighter 1 goes to town")
    party = builder.locator(".side-orders").first
    party.get_by_text("Orders, routing and captures").click()
    party.get_by_label("Must take alive").last.fill("fighter 2")
    choose_files(builder, mara_txt=STAT_BLOCK)
    expect(builder.locator(".fighter-card", has_text="Mara")).to_be_visible()
    assert [name for name, _ in cast(builder)] == ["Fighter 2", "Mara"]


def test_a_card_counts_only_the_omissions_that_could_change_this_fight(builder):
    omission = '{ what = "Resistant to Poison", matters_if = ["poison"] }'
    notes = f'left_out = ["Resistant to Poison"], omissions = [{omission}]'
    bo = f'{{ name = "Bo", side = "party", {notes} }}'
    choose_files(builder, a_toml=f'ruleset = "close-combat"\nfighter = [{bo}]')
    card = builder.locator(".fighter-card", has=builder.get_by_text("Bo", exact=True))
    card.locator("summary").first.click()
    expect(card).to_contain_text("of no account in this fight (1)")
    expect(card.locator(".title")).not_to_contain_text("left out")
    venom = '{ name = "venom", effects = [{ damage = "1d tox" }] }'
    adder = f'{{ name = "Adder", side = "foes", powers = [{venom}] }}'
    choose_files(builder, b_toml=f'ruleset = "close-combat"\nfighter = [{adder}]')
    expect(card.locator(".title")).to_contain_text("1 left out")
    expect(builder.locator(".fighter-card").last).to_contain_text("Powers: venom")


def test_a_card_shows_what_was_left_out_of_its_sheet(builder):
    missing = ["Fireball", "Invisibility"]
    choose_files(
        builder, a_toml=f'ruleset="close-combat"\nfighter=[{{name="Bo",left_out={missing}}}]'
    )
    builder.get_by_text("2 left out").click()
    expect(builder.locator(".left-out li")).to_have_text(missing)
    assert downloaded(builder)["fighter"][0]["left_out"] == missing


def test_a_side_is_saved_as_a_party_and_brought_into_another_draft(builder, served):
    field(builder, "fighter/0/name").fill("Mara")
    builder.once("dialog", lambda asked: asked.accept("The Regulars"))
    builder.get_by_role("button", name="Save the party").click()
    expect(builder.locator("#told")).to_contain_text("is saved")

    builder.get_by_role("button", name="New draft").click()
    expect(builder.locator("#told")).to_contain_text("is kept")
    field(builder, "fighter/1/name").fill("Rat")
    settled(builder)
    builder.get_by_label("Bring in a saved party").select_option(label="The Regulars")
    expect(builder.locator(".fighter-card .title b")).to_have_text(["Mara", "Rat"])
    assert cast(builder) == [("Mara", "party"), ("Rat", "foes")]

    party = next(each for each in served.api.get("parties").json() if "Regulars" in each["name"])
    builder.goto(f"{served.link}build?party={party['id']}")
    builder.get_by_role("button", name="Open as a new draft").click()
    builder.get_by_label("Add a fighter").last.click()
    builder.get_by_role("button", name="Start the fight").click()
    builder.wait_for_url("**/fights/*")
    assert (
        builder.url.rpartition("/")[2] == served.api.get(f"parties/{party['id']}").json()["fight"]
    )


def test_a_newcomer_joins_a_side_unless_he_is_given_another(served, browse):
    fight = Caller.start(served.client, duel())
    page = browse(served.link + fight.page)
    page.get_by_role("button", name="Add a fighter").click()
    page.get_by_role("button", name="Bring in").click()
    expect(page.locator(".card")).to_have_count(3)
    assert fight.fighter("Fighter 1")["side"] == "locals"


def test_a_roster_dropped_on_a_fight_joins_it(served, browse):
    fight = Caller.start(served.client, duel())
    page = browse(served.link + fight.page)
    page.evaluate(HAND_OVER, ["drop", "watch.csv", "name,side,st\nAda,watch,11\nBo,watch,12\n"])
    page.get_by_role("button", name="Bring in").click()
    expect(page.locator(".card")).to_have_count(4)
    assert fight.fighter("Bo")["side"] == "watch"
