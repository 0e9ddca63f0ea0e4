"""Shows surveyed pages to a browser, and reports what would hinder a reader."""

from pathlib import Path

from axe_playwright_python.base import AXE_SCRIPT

from rules.tests.browser.hall import Hall

STANDARDS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
COLOUR_RULES = ["color-contrast", "link-in-text-block"]
NARROW, PHONE, DESKTOP = 320, 390, 1280
HEIGHT, TEXT_PX = 568, 16
LOADING = ".htmx-request, .htmx-swapping, .htmx-settling"


class Stage(Hall):
    """Gives the browser the surveyed reply once. The site answers whatever that goes on to ask."""

    next_page = None

    def _answer(self, environ, start_response):
        if environ.get("HTTP_SEC_FETCH_DEST") != "document":
            return super()._answer(environ, start_response)
        start_response("200 OK", list(self.next_page.headers.items()))
        return [self.next_page.html]


class Inspector:
    """Loads each page once, in one tab, and changes the screen around it."""

    def __init__(self, tab, stage, names):
        self.tab, self.stage, self.names = tab, stage, names
        self._devtools = tab.context.new_cdp_session(tab)
        self._text = 1
        tab.add_init_script(AXE_SCRIPT)
        tab.add_init_script(path=Path(__file__).with_suffix(".js"))

    def faults_of(self, page, width=NARROW, taps=()):
        """`taps` are selectors for what to open first."""
        self.load(page, width, taps)
        faults = {}
        for circumstance, found in self._checks():
            for fault in found:
                faults.setdefault(fault, f"{page.name}\n  {circumstance}: {fault}")
        return list(faults.values())

    def load(self, page, width, taps=()):
        self.stage.next_page = page
        cookies = {"sessionid": ""} | page.cookies
        self.tab.context.add_cookies(
            [{"name": name, "value": cookies[name], "url": self.stage.url} for name in cookies]
        )
        self.resize(width)
        self.tab.emulate_media(color_scheme="light")
        self.tab.goto(page.url)
        for selector in taps:
            self.tab.locator(selector).first.click()
        self._wait_for_fragments()

    def resize(self, width, text=1):
        """`text` is the browser's own setting for text size, which media queries follow too."""
        if (size := {"width": width, "height": HEIGHT}) != self.tab.viewport_size:
            self.tab.set_viewport_size(size)
        if text != self._text:
            self._text = text
            self._devtools.send("Page.setFontSizes", {"fontSizes": {"standard": TEXT_PX * text}})

    def _checks(self):
        # A folded mark's target overlaps the text beside it.
        if self.tab.evaluate("!!document.querySelector('details.mark')"):
            yield "folded", self._violations(["target-size"])
        self.tab.evaluate("inspector.unfold()")
        yield "light", self._violations(STANDARDS)
        self.tab.emulate_media(color_scheme="dark")
        yield "dark", self._violations(COLOUR_RULES)
        # From here on only layout is read, so the browser needn't paint.
        self.tab.evaluate("document.documentElement.style.opacity = 0")
        yield "at 320 px", self._spills(NARROW)
        yield "at 200% text", self._spills(PHONE, text=2)
        self.tab.evaluate("names => inspector.lengthen(names)", self.names)
        yield "at 200% text with long names", self._spills(PHONE, text=2)
        # Some browsers enlarge text without telling media queries.
        self.tab.evaluate("document.documentElement.style.fontSize = '200%'")
        yield "at 200% root size with long names", self._spills(PHONE)
        self.tab.evaluate("document.documentElement.style.fontSize = ''")
        yield "at 320 px with long names", self._spills(NARROW)

    def _spills(self, width, text=1):
        self.resize(width, text)
        return self.tab.evaluate("inspector.spills()")

    def _violations(self, rules):
        return self.tab.evaluate("rules => inspector.violations(rules)", rules)

    def _wait_for_fragments(self):
        # Asking first saves loading Playwright's selector engine into most pages.
        if self.tab.evaluate("loading => !!document.querySelector(loading)", LOADING):
            self.tab.locator(LOADING).first.wait_for(state="detached")
