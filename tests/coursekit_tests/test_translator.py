"""What the theme adds to Sphinx's HTML."""

import pytest

from coursekit.markup.maths import Formula, render
from coursekit.outputs.site.theme.translator import with_breaks

ADDED = """# Annexes

## De $a$ à $b$

Soit l'$x$, ($y$) ; puis $y$, $y$, et $z$ seul.

3 × 10⁻²⁰, x² et `10⁻⁶`.

| a |
|---|
| b |
"""


@pytest.fixture(scope="module")
def page(fixture_site):
    with fixture_site.edited("docs/annexes.md", "# Annexes\n", ADDED):
        fixture_site.succeed()
    page = fixture_site.page("annexes")
    for formula in page.select("span.math"):
        formula.string = formula.annotation.text
    return page


def test_punctuation_stays_with_its_formula(page):
    paragraph = page.select_one("#de-a-a-b > p")
    assert paragraph.text == "Soit l’x, (y)\u202f; puis y, y, et z seul."
    bound = [span.text for span in paragraph.select(".unbroken")]
    assert bound == ["l’x,", "(y)\u202f;", "y,", "y,", "z"]


def test_exponents_are_raised_in_prose_only(page):
    paragraph = page.select("#de-a-a-b > p")[1]
    assert [sup.text for sup in paragraph.select("sup")] == ["−20"]
    assert paragraph.text == "3 × 10−20, x² et 10⁻⁶."


def test_a_table_can_scroll(page):
    assert page.table.parent["class"] == ["table-scroll"]


def test_screen_readers_get_valid_roles_and_languages(page):
    assert page.select_one(".citation")["role"] == "listitem"
    assert page.select_one("em.english")["lang"] == "en"
    assert {link["aria-hidden"] for link in page.select(".headerlink")} == {"true"}


def test_images_load_lazily(fixture_site):
    assert fixture_site.page("cours/04-pas").figure.img["loading"] == "lazy"


def test_only_short_formulas_are_kept_on_one_line():
    formulas = render([Formula(r"\alpha > 0"), Formula(r"f(x + d) \le f(x) + c\,f'(x)\,d")])
    assert ["may-break" in with_breaks(formula["html"]) for formula in formulas] == [False, True]
