"""Looking a rule up in real Chromium."""

from playwright.sync_api import expect

from tests.web.harness import accessibility_faults


def test_the_rules_are_grouped_and_searched_as_you_type(served, browse):
    page = browse(served.link + "rules")
    holds = page.locator(".rule-groups section", has=page.get_by_role("heading", name="Holds"))
    expect(holds).to_contain_text("The pin")
    assert accessibility_faults(page) == []
    for words, title in {"choke": "Strangling", "stun": "Injury", "retreat": "Defence"}.items():
        page.get_by_role("searchbox").fill(words)
        expect(page.get_by_role("heading", level=1)).to_contain_text(words)
        expect(page.locator(".rule-hits")).to_contain_text(title)
    assert accessibility_faults(page) == []
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text("Defence")
    assert accessibility_faults(page) == []
    page.get_by_role("searchbox").fill("<i>xyzzy")
    expect(page.get_by_role("heading", level=1)).to_have_text("No rule on “<i>xyzzy”")


def test_the_pop_up_is_searched_without_leaving_the_page(served, browse):
    page = browse(served.link + "build")
    page.locator(".fighter-card").first.wait_for()
    page.get_by_role("link", name="Rules").click()
    pop_up = page.get_by_role("dialog", name="Rules")
    pop_up.get_by_role("searchbox").fill("choking")
    pop_up.locator(".rule-hits").get_by_role("link", name="Strangling").click()
    expect(pop_up.get_by_role("heading", level=1)).to_have_text("Strangling")
    assert accessibility_faults(page) == []
    assert "/build" in page.url
