"""Playwright's `expect`, made quicker on long pages.

Each time that `expect` looks and finds no element, it describes the whole page for its error
message, which takes most of a second. Waiting for the element first spares that.
"""

from playwright import sync_api

# The assertions that can pass only once their element is in this state.
NEEDED_STATES = {
    "to_be_visible": "visible",
    "to_contain_text": "attached",
    "to_have_text": "attached",
    "to_have_attribute": "attached",
    "to_have_js_property": "attached",
    "to_have_value": "attached",
}


class Assertions:
    """The assertions of Playwright about one locator."""

    def __init__(self, locator):
        self.locator = locator

    def __getattr__(self, name):
        assertion = getattr(sync_api.expect(self.locator), name)

        def wait_and_assert(*arguments, **options):
            expects_no_element = arguments == ([],)
            if name in NEEDED_STATES and not expects_no_element:
                self.locator.first.wait_for(state=NEEDED_STATES[name])
            assertion(*arguments, **options)

        return wait_and_assert


def expect(locator):
    """As in `expect(page.locator("h1")).to_have_text("Woods")`."""
    return Assertions(locator)
