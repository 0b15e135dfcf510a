from coursekit.markup.maths import Formula, render
from coursekit.outputs.site.theme.body import adapt


def test_exponents_are_raised_in_text_only():
    untouched = '<pre>10⁻⁶</pre><a title="10⁻⁶">x²</a>'
    assert adapt(f"3 × 10⁻²⁰ {untouched}") == f"3 × 10<sup>−20</sup> {untouched}"


def test_only_short_formulas_are_kept_on_one_line():
    formulas = render([Formula(r"\alpha > 0"), Formula(r"f(x + d) \le f(x) + c\,f'(x)\,d")])
    spans = [f'<span class="math" translate="no">{formula["html"]}</span>' for formula in formulas]
    marked = ["may-break" not in adapt(span) for span in spans]
    assert marked == [True, False]


def test_images_load_lazily_unless_they_say_otherwise():
    assert adapt('<img src="a"><img loading="eager">') == (
        '<img loading="lazy" src="a"><img loading="eager">'
    )
