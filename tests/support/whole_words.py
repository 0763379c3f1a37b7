"""Finds the text that is split or cut on a screen, at each size."""

from pathlib import Path

from tests.support.waiting import drawn

SPOILT_TEXT = Path(__file__).with_name("spoilt-text.js").read_text()
# By the size of the text in percent, the widths and heights of the screen. The last is the tours' own.
SIZES = {
    200: [(390, 780), (320, 568), (1100, 700)],
    125: [(390, 780)],
    100: [(320, 568), (568, 320), (1100, 700), (390, 780)],
}


def spoilt_text(visitor):
    faults, page = [], visitor.page
    for percent, screens in SIZES.items():
        for width, height in screens:
            page.set_viewport_size({"width": width, "height": height})
            if (width, height) == screens[0]:
                set_text_size(page, 16 * percent // 100)
            drawn(page)
            faults += [f"{width}×{height} at {percent}%, {fault}" for fault in page.evaluate(SPOILT_TEXT)]
    # So much resizing can leave a phone's page zoomed in, where a click misses.
    page.context.new_cdp_session(page).send("Emulation.resetPageScaleFactor")
    return faults


def set_text_size(page, pixels):
    # Chromium takes this only once for each session.
    page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": pixels}})
    page.wait_for_function(
        "(size) => getComputedStyle(document.documentElement).fontSize === size", arg=f"{pixels}px"
    )
