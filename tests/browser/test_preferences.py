"""The page follows what people have set in their browser and system."""

from playwright.sync_api import expect

from tests.support.positions import speed_position

# What a translator would be given.
TRANSLATED = """() => {
    const copy = document.body.cloneNode(true);
    for (const kept of copy.querySelectorAll("[translate=no]")) kept.remove();
    return copy.textContent;
}"""


def test_in_forced_colours_a_choice_shows_its_words_and_whether_it_is_chosen(server, visit):
    ada = visit(server.url, forced_colors="active")
    expect(ada.page.get_by_role("radio", name="A friend")).to_have_css("opacity", "0")
    backgrounds = ada.page.locator(".paper .choices").first.locator("span")
    chosen, other = backgrounds.evaluate_all(
        "(all) => all.map((one) => getComputedStyle(one).backgroundColor)"
    )
    assert chosen != other
    expect(ada.button("Play")).to_have_css("border-top-style", "solid")


def test_more_contrast_leaves_no_soft_text(server, visit):
    ada = visit(server.url, contrast="more")
    ink = ada.page.locator(".paper").evaluate("(paper) => getComputedStyle(paper).color")
    expect(ada.page.locator(".about-opponent")).to_have_css("color", ink)


def test_names_and_key_labels_are_kept_from_the_translator_in_sentences_too(sit_down):
    ada, bo = sit_down(speed_position(["5S", "9H"], ["6C 7C KC", "2D JS"]), name="Ada")
    bo.send("pause")
    ada.sees("Bo paused the game.")
    offered = ada.page.evaluate(TRANSLATED)
    assert " paused the game." in offered
    assert [word for word in ("Ada", "Bo", "Space") if word in offered] == []
