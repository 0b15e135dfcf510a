import pytest

from coursekit.markup.maths import Formula, render
from coursekit.outputs.site.passages import first_paragraph, passages, plain_text


@pytest.mark.parametrize(
    ("tex", "text"),
    [
        (r"x_{k+1} = x_k - \alpha \nabla f(x_k)", "xₖ₊₁ = xₖ−α∇f(xₖ)"),
        (r"\frac{a+b}{2} < \sqrt{\kappa}", "(a + b)/2 < √κ"),
        (r"e^{-y} x^2", "e^(−y)x²"),
    ],
)
def test_a_formula_reads_on_one_line(tex, text):
    (formula,) = render([Formula(tex)])
    assert plain_text(f"Soit <b>{formula['html']}</b>.") == f"Soit {text}."


PAGE = """<section id="a" class="x"><h1>Titre<a class="headerlink">¶</a></h1>
<div class="box overview"><p>Niveau</p></div><p>Avant <em>tout</em>.</p>
<div class="box exercise" id="ex-1"><p class="box-title">Exercice
<span class="box-level">facile</span></p><p>Énoncé</p></div>
<details class="box hint"><summary class="box-title">Indice</summary></details>
<dl class="py"><dt class="sig" id="m.f">f(x)</dt><dd><p>Calcule</p></dd></dl>
<p>Après</p></section>"""


def test_text_goes_to_the_nearest_thing_that_a_result_can_link_to():
    assert [(p.anchor, p.title, p.text) for p in passages(PAGE)] == [
        ("a", "Titre", "Niveau Avant tout. Après"),
        ("ex-1", "Exercice", "Énoncé Indice"),
        ("m.f", "m.f", "Calcule"),
    ]


def test_the_first_paragraph_is_outside_any_box():
    assert first_paragraph(PAGE) == "Avant tout."
