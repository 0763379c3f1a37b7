"""Finds the text that is split or cut on a screen, at each size."""

from pathlib import Path

from tests.support.waiting import drawn

SPOILT_TEXT = Path(__file__).with_name("spoilt-text.js").read_text()
# The width and height of the screen, and the size of its text in percent. The last is the tours' own.
SIZES = [
    (320, 568, 100),
    (320, 568, 200),
    (568, 320, 100),
    (390, 780, 125),
    (390, 780, 200),
    (1100, 700, 200),
    (1100, 700, 100),
    (390, 780, 100),
]


def spoilt_text(visitor):
    faults = []
    for width, height, percent in SIZES:
        visitor.page.set_viewport_size({"width": width, "height": height})
        # Chromium takes this only once for each session.
        session = visitor.page.context.new_cdp_session(visitor.page)
        session.send("Page.setFontSizes", {"fontSizes": {"standard": 16 * percent // 100}})
        visitor.page.wait_for_function(
            "(size) => getComputedStyle(document.documentElement).fontSize === size",
            arg=f"{16 * percent // 100}px",
        )
        drawn(visitor.page)
        faults += [f"{width}×{height} at {percent}%, {fault}" for fault in visitor.page.evaluate(SPOILT_TEXT)]
    return faults
