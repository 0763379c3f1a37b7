"""Runs axe-core on a page."""

from axe_playwright_python.sync_playwright import Axe

_AXE = Axe()
# A page with no script has no `data-theme`, and follows the system at once.
_HAS_THEME = "(name) => ((document.documentElement.dataset.theme ?? name) === 'dark') === (name === 'dark')"


def assert_accessible(visitor):
    """axe-core finds no violation on what the visitor sees now, in either theme."""
    page = visitor.page
    if not page.evaluate("'axe' in window"):
        page.evaluate(_AXE.axe_script)
    for theme, only in (("light", {}), ("dark", {"runOnly": ["color-contrast"]})):
        page.emulate_media(color_scheme=theme)
        page.wait_for_function(_HAS_THEME, arg=theme)
        found = page.evaluate("(options) => axe.run(options).then((result) => result.violations)", only)
        assert not found, (
            theme,
            [(fault["id"], [node["html"] for node in fault["nodes"]]) for fault in found],
        )
