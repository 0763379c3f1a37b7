"""Runs axe-core on a page."""

from axe_playwright_python.sync_playwright import Axe

from tests.support.waiting import settled

_AXE = Axe()
# A page with no script has no `data-theme`, and follows the system at once.
_HAS_THEME = "(name) => ((document.documentElement.dataset.theme ?? name) === 'dark') === (name === 'dark')"
# Describing each element that passes would take as long as the checks.
_VIOLATIONS = "async (only) => (await axe.run({ ...only, resultTypes: ['violations'] })).violations"


def assert_accessible(visitor):
    """axe-core finds no violation on what the visitor sees now, in either theme."""
    page = visitor.page
    if not page.evaluate("'axe' in window"):
        page.evaluate(_AXE.axe_script)
    for theme, only in (("light", {}), ("dark", {"runOnly": ["color-contrast"]})):
        page.emulate_media(color_scheme=theme)
        page.wait_for_function(_HAS_THEME, arg=theme)
        found = settled(page, _VIOLATIONS, only)
        assert not found, (
            theme,
            [(fault["id"], [node["html"] for node in fault["nodes"]]) for fault in found],
        )
