"""What the lesson markup gives in HTML."""


def test_statements_are_numbered_by_chapter_in_french(fixture_site):
    page = fixture_site.page("cours/04-pas")
    headings = [span.text.replace("\u00a0", " ") for span in page.select(".box-kind")]
    assert {"Définition 4.1", "Théorème 4.2", "Démonstration", "Exercice 4.1"} <= set(headings)
    assert [box["class"][1] for box in page.select("details.box")] == [
        "proof",
        "answer",
        "answer",
        "hint",
        "solution",
    ]


def test_links_read_as_prose(fixture_site):
    text = fixture_site.page("annexes").text.replace("\u00a0", " ")
    assert "Voir le théorème 4.2, l’exercice 4.1 et la figure 4.1." in text


def test_maths_is_rendered_with_computed_values(fixture_site):
    page = fixture_site.page("cours/04-pas")
    formulas = [annotation.text for annotation in page.select(".katex annotation")]
    assert r"x_1 = {\left(5{,}7\,;\,8{,}0\right)}" in formulas


def test_a_numeric_question_carries_its_computed_answer(fixture_site):
    question = fixture_site.page("cours/04-pas").select_one(".question")
    assert (question["data-answer"], question.get("data-unit")) == ("0.04", None)


def test_a_figure_has_its_description_and_its_script(fixture_site):
    figure = fixture_site.page("cours/04-pas").select_one("figure")
    assert figure.img["alt"] == "La norme du gradient décroît."
    assert figure.select_one(".script-link a")["href"] == "../galerie/1-part/04_walk.html"
