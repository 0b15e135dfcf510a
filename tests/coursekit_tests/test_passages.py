import pytest
from docutils import nodes
from sphinx import addnodes

from coursekit.markup.maths import Formula, render
from coursekit.nodes import make_box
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
    maths = nodes.math("", tex, html=formula["html"])
    assert plain_text(nodes.paragraph("", "Soit ", maths, nodes.Text("."))) == f"Soit {text}."


@pytest.fixture
def page():
    overview = make_box("overview", "Aperçu")
    overview += nodes.paragraph("", "Niveau")
    exercise = make_box("exercise", "Exercice")
    exercise["ids"] = ["ex-1"]
    exercise.title.append(nodes.inline("", "facile", classes=["box-level"]))
    exercise += nodes.paragraph("", "Énoncé")
    function = addnodes.desc(
        "",
        addnodes.desc_signature("", "f(x)", ids=["m.f"]),
        addnodes.desc_content("", nodes.paragraph("", "Calcule")),
    )
    return nodes.section(
        "",
        nodes.title("", "Titre"),
        overview,
        nodes.paragraph("", "Avant ", nodes.emphasis("", "tout"), nodes.Text(".")),
        exercise,
        make_box("hint", "Indice", folded=True),
        function,
        nodes.paragraph("", "Après"),
        ids=["a"],
    )


def test_text_goes_to_the_nearest_thing_that_a_result_can_link_to(page):
    assert [(p.anchor, p.title, p.text) for p in passages(page, {"": "4. "})] == [
        ("a", "4. Titre", "Aperçu Niveau Avant tout. Après"),
        ("ex-1", "Exercice", "Énoncé Indice"),
        ("m.f", "m.f", "Calcule"),
    ]


def test_the_first_paragraph_is_outside_any_box(page):
    assert first_paragraph(page) == "Avant tout."
