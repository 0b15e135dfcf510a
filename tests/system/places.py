"""Where the reader is in a real lesson, for the tests of Back and of « Reprendre »."""

import pytest

LESSON = "cours/04-pas-fixe.html"
OTHER_LESSON = "cours/09-newton.html"
PHONE = {"width": 360, "height": 740}
DESKTOP = {"width": 1280, "height": 800}
ANY_SCREEN = pytest.mark.parametrize("screen", [PHONE, DESKTOP], ids=["phone", "desktop"])

_SETTLE = """async () => {
    const frame = () => new Promise(requestAnimationFrame);
    await frame();
    await document.fonts.ready;
    for (let count = 0; count < 3; count++) await frame();
}"""


def settle(page):
    page.wait_for_load_state()
    page.evaluate(_SETTLE)


def height_of(locator):
    """How far an element is below the top of the screen."""
    settle(locator.page)
    return locator.evaluate("node => node.getBoundingClientRect().top")


def scroll_to(locator, share=0.25):
    """Brings an element to that share of the screen's height."""
    settle(locator.page)
    locator.evaluate(
        "(node, share) => scrollBy(0, node.getBoundingClientRect().top - share * innerHeight + 2)",
        share,
    )
    settle(locator.page)


def open_solution_citing(page, href):
    """Opens the last solution with R code and a link that matches, and returns both."""
    link = f"a.reference[href{href}]"
    solution = page.locator(f".solution:has({link}):has([role=tab])").last
    solution.locator("> summary").click()
    return solution, solution.locator(link).first
