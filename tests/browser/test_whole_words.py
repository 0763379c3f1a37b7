"""No text is split or cut, on any screen, in either language, at any size."""

from pathlib import Path

import pytest

from tests.support.tours import NAMES, TOURS, Tourist

SPOILT_TEXT = (Path(__file__).parents[1] / "support/spoilt-text.js").read_text()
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


def at_each_size(visitor):
    for width, height, percent in SIZES:
        visitor.page.set_viewport_size({"width": width, "height": height})
        # Chromium takes this only once for each session.
        session = visitor.page.context.new_cdp_session(visitor.page)
        session.send("Page.setFontSizes", {"fontSizes": {"standard": 16 * percent // 100}})
        visitor.page.wait_for_function(
            "(size) => getComputedStyle(document.documentElement).fontSize === size",
            arg=f"{16 * percent // 100}px",
        )
        visitor.page.evaluate(
            "new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))"
        )
        yield f"{width}×{height} at {percent}%"


@pytest.mark.parametrize("language", NAMES)
@pytest.mark.parametrize("tour", TOURS)
def test_all_text_can_be_read_whole(server, visit, tour, language):
    faults = [
        f"{screen}, {size}, {fault}"
        for screen, visitor in tour(Tourist(server, visit, language))
        for size in at_each_size(visitor)
        for fault in visitor.page.evaluate(SPOILT_TEXT)
    ]
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize(
    ("style", "fault"),
    [
        ("p { width: 1em }", "split: Finding"),
        ("p { width: 1em; overflow: hidden; white-space: nowrap }", "cut: Finding"),
        ("p { position: fixed; top: 0 }", "under the toolbar: Finding"),
        ("select { width: 2em }", "cut: Choice"),
    ],
)
def test_the_check_finds_each_kind_of_fault(browser, style, fault):
    page = browser.new_page()
    page.set_content(
        f"""<style>.toolbar {{ height: 44px }} p {{ overflow-wrap: anywhere }} {style}</style>
        <div class="toolbar"></div><main style="position: fixed; inset: 44px 0 0"><p>Finding</p>
        <select><option>Choice</select></main>"""
    )
    assert page.evaluate(SPOILT_TEXT) == [fault]
    page.close()
