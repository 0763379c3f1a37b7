"""No text is split or cut, on any screen, in either language, at any size."""

import pytest

from tests.support.tours import NAMES, TOURS, Tourist
from tests.support.whole_words import SPOILT_TEXT, spoilt_text


@pytest.mark.parametrize("language", NAMES)
@pytest.mark.parametrize("tour", TOURS)
def test_all_text_can_be_read_whole(server, visit, tour, language):
    faults = [
        f"{screen}, {fault}"
        for screen, visitor in tour(Tourist(server, visit, language))
        for fault in spoilt_text(visitor)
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
