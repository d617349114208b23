"""The GM says in the builder what a spell does, and Tussle remembers it."""

from playwright.sync_api import expect

from tests.files.conversion.test_powers import hexer
from tests.web.harness import accessibility_faults
from tests.web.preparing.test_building import choose_files, downloaded, settled


def test_an_effect_is_said_once_and_serves_the_next_import(served, browse):
    page = browse(served.link + "build")
    settled(page)
    choose_files(page, odo_gcs=hexer())
    panel, form = page.locator("#undescribed"), page.locator("#describing")
    panel.get_by_role("button", name="Hex").click()
    form.get_by_label("Damage", exact=True).fill("lots")
    form.get_by_role("button", name="Use it").click()
    expect(form.get_by_role("alert")).to_contain_text("is not damage")
    form.get_by_label("Kind of effect").select_option("condition")
    form.get_by_label("Condition", exact=True).select_option("dazed")
    assert accessibility_faults(page) == []
    form.get_by_role("button", name="Use it").click()
    expect(panel.get_by_role("button", name="Hex")).to_be_hidden()
    table = {"name": "Hex", "effects": [{"condition": "dazed"}]}
    assert downloaded(page)["power"] == [table]

    page.locator("#clear").click()
    expect(panel).to_be_hidden()
    choose_files(page, odo_gcs=hexer())
    expect(panel).to_be_visible()
    assert downloaded(page)["power"] == [table]
