"""What one test does in a window, the next cannot see."""

import pytest

from tests.web.windows import LAPTOP, Windows

pytestmark = pytest.mark.installed_only

STORE = """async () => {
    addEventListener("pagehide", () => (localStorage.left = sessionStorage.left = "behind"));
    await new Promise((done) => (indexedDB.open("left").onsuccess = done));
}"""
STORED = "async () => [{ ...localStorage }, { ...sessionStorage }, await indexedDB.databases()]"


def test_a_window_is_lent_again_with_nothing_stored_unless_it_was_altered(served, chromium):
    windows = Windows(chromium)
    first = windows.borrow(phone=False)
    first.goto(served.link + "rules")
    first.evaluate(STORE)
    first.set_viewport_size({"width": 320, "height": 700})
    windows.give_back(first)

    second = windows.borrow(phone=False)
    second.goto(served.link + "rules")
    assert second is first
    assert second.evaluate(STORED) == [{}, {}, []]
    assert second.evaluate("innerWidth") == LAPTOP["viewport"]["width"]
    second.emulate_media(color_scheme="dark")
    windows.give_back(second)

    third = windows.borrow(phone=False)
    assert third is not second
    windows.give_back(third)
