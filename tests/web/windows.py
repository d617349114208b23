"""Browser windows. A page loads three times as fast in a used one, so tests take turns at them."""

from playwright.sync_api import Error

from tests.web.harness import new_context

LAPTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 375, "height": 740}, "is_mobile": True, "has_touch": True}

# How the names start of those parts of a page that change nothing which `wipe` cannot undo.
_HARMLESS = (
    *("locator", "get_by_", "keyboard", "mouse", "touchscreen", "dispatch_event", "evaluate"),
    *("goto", "reload", "url", "title", "expect_", "wait_for_", "set_viewport_size"),
)
_EMPTY_THE_STORAGE = """async () => {
    localStorage.clear();
    sessionStorage.clear();
    for (const { name } of await indexedDB.databases())
        await new Promise((done) => (indexedDB.deleteDatabase(name).onsuccess = done));
}"""


def watch(page):
    """A list that gains each error of the page's scripts, and each request to another host."""

    def note_if_foreign(request):
        if not request.url.startswith(("http://127.0.0.1:", "blob:", "data:")):
            faults.append(request.url)

    faults = []
    page.on("pageerror", faults.append)
    page.on("request", note_if_foreign)
    return faults


class Window:
    """A page in a profile of its own, which knows whether it can be made as good as new."""

    def __init__(self, browser, phone):
        self.phone = phone
        self._device = PHONE if phone else LAPTOP
        self._page = new_context(browser, **self._device).new_page()
        self.faults = watch(self._page)
        self._altered = False
        self._hosts = set()
        self._page.on("framenavigated", lambda frame: self._hosts.update(frame.url.split("/")[2:3]))

    def __getattr__(self, name):
        self._altered |= not name.startswith(_HARMLESS)
        return getattr(self._page, name)

    def cdp_session(self):
        return self.context.new_cdp_session(self._page)

    def wipe(self):
        """Remove every trace of a test, and say whether that could be done."""
        if self._altered or len(self._hosts) != 1 or self._page.context.pages != [self._page]:
            return False
        try:
            # A page stores things as it is left, so its storage is emptied from another.
            self._page.goto(f"http://{self._hosts.pop()}/no-such-page")
            self._page.evaluate(_EMPTY_THE_STORAGE)
        except Error:  # its server has stopped
            return False
        if self._page.viewport_size != self._device["viewport"]:
            self._page.set_viewport_size(self._device["viewport"])
        self._hosts.clear()
        self.faults.clear()
        return True


class Windows:
    """A browser's windows. One that cannot be wiped after a test is closed."""

    def __init__(self, browser):
        self._browser = browser
        self._idle = {False: [], True: []}

    def borrow(self, phone):
        idle = self._idle[phone]
        return idle.pop() if idle else Window(self._browser, phone)

    def give_back(self, window):
        if window.wipe():
            self._idle[window.phone].append(window)
        else:
            window.context.close()
