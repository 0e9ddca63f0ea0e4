"""The two ways through a journey: by touch, and by keyboard alone.

Each takes Playwright locators, works them as a person would, and adds to `problems` whatever
would hinder that person on the way.
"""

from pathlib import Path

from playwright.sync_api import Error, expect

SCRIPT = Path(__file__).with_suffix(".js")
MOST_KEYS = 150
PATIENCE_MS = 30_000


class Hands:
    def __init__(self, problems):
        self._problems = problems

    def follow(self, within, name, **options):
        self.press(within.get_by_role("link", name=name, **options).first)

    def push(self, within, name, **options):
        self.press(within.get_by_role("button", name=name, **options).first)

    def write(self, field, text):
        """Replaces what the field holds."""
        self._enter(field)
        keyboard = field.page.keyboard
        keyboard.press("ControlOrMeta+a")
        # Only the last letter is a key of its own, which keeps long texts quick.
        keyboard.insert_text(text[:-1])
        keyboard.type(text[-1])

    def _note(self, page, fault):
        if fault:
            self._problems.append(f"{page.url}: {fault}")

    def _settle(self, page):
        while True:
            try:
                state = page.evaluate("patience => hands.settled(patience)", PATIENCE_MS)
                break
            except Error as error:
                if "context was destroyed" not in error.message:
                    raise
        assert not state.get("stuck"), f"{page.url} never finished answering a press."
        self._note(page, state["spills"] and "the page scrolls sideways")
        return state


class Touch(Hands):
    """Every target must be 44 px each way."""

    def press(self, control):
        fault = control.evaluate("each => (hands.expectClick(), hands.sizeFault(each))")
        self._note(control.page, fault)
        control.tap()
        self._settle(control.page)

    def dismiss(self, button):
        self.press(button)

    def set_date(self, field, date):
        # The phone's date picker is no part of the page.
        field.fill(date.isoformat())

    def _enter(self, field):
        self.press(field)


class Keyboard(Hands):
    """The focus must be in sight at every stop, and must outlast every press."""

    def press(self, control):
        target = self._enter(control)
        # The arrow that reaches a radio button has chosen it already.
        if key := target.evaluate("each => hands.keyFor(each)"):
            self._strike(control.page, key, control)

    def dismiss(self, button):
        """Closes what `button` would close."""
        self._strike(button.page, "Escape", button)
        expect(button).to_be_hidden()

    def set_date(self, field, date):
        self._enter(field)
        field.page.keyboard.type(f"{date:%m%d%Y}")

    def _strike(self, page, key, control):
        page.keyboard.press(key)
        if self._settle(page)["isFocusLost"]:
            self._note(page, f"the focus is lost after {key} on {control}")

    def _enter(self, control):
        control.wait_for()
        page, target = control.page, control.element_handle()
        for count in range(MOST_KEYS):
            key, fault = target.evaluate("(each, moved) => hands.wayTo(each, moved)", count > 0)
            self._note(page, fault)
            if not key:
                return target
            page.keyboard.press(key)
        raise AssertionError(f"{MOST_KEYS} keys don't reach {control}.")
