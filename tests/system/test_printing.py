"""What Chromium really puts on paper."""

import pymupdf
import pytest
from playwright.sync_api import expect

from system.sample import LESSON
from system.test_pdf import parse, sentences, squeezed

EXAM, SHEET = "enseigner/examen1.html", "enseigner/td2-pas.html"
HINTS, SOLUTIONS = "les indications", "les solutions"
IN_THE_SAMPLE = {
    "proof": "diagonalise",
    "hint": "Divisez",
    "other hint": "Patience",
    "answer": "vers le bas",
    "python": "print(",
    "r": "cat(",
    "other solution": "est fait",
}


def printed(page):
    with pymupdf.open(stream=page.pdf(format="A4")) as paper:
        return squeezed("".join(sheet.get_text() for sheet in paper))


def sample_on_paper(page):
    text = printed(page)
    return {name for name, words in IN_THE_SAMPLE.items() if squeezed(words) in text}


def share_printed(page, file):
    """For the hints, then the solutions: how much of their wording is on paper, from 0 to 1."""
    source, text = parse(file), printed(page)
    kinds = [[box.extract() for box in source.select(kind)] for kind in (".hint", ".solution")]
    rest = squeezed(source.get_text())
    phrases = [{p for box in boxes for p in sentences(box) if p not in rest} for boxes in kinds]
    return [sum(p in text for p in kind) / max(len(kind), 1) for kind in phrases]


def test_a_lesson_prints_its_proofs_and_only_the_answers_asked_for(page, sample_url):
    page.goto(sample_url + LESSON)
    assert sample_on_paper(page) == {"proof"}
    text = printed(page)
    controls = ("Copier", "Page suivante", "Votre réponse", "impression", "Solution", "Indication")
    assert [words for words in controls if squeezed(words) in text] == []

    page.locator(".solution > summary").first.click()
    assert sample_on_paper(page) == {"proof", "python", "r"}
    page.get_by_label(HINTS).check()
    page.get_by_label(SOLUTIONS).check()
    assert sample_on_paper(page) == IN_THE_SAMPLE.keys()
    page.get_by_label(SOLUTIONS).uncheck()
    assert sample_on_paper(page) == {"proof", "python", "r", "hint", "other hint"}
    expect(page.locator("details[open]")).to_have_count(1)


def test_without_javascript_a_lesson_prints_its_proofs_and_no_answer(new_context, sample_url):
    page = new_context(java_script_enabled=False).new_page()
    page.goto(sample_url + LESSON)
    assert sample_on_paper(page) == {"proof"}


@pytest.mark.parametrize("scripts", [True, False])
@pytest.mark.parametrize("subject", [EXAM, SHEET])
def test_a_subject_prints_no_help_even_if_some_was_left_open(
    new_context, site_dir, site_url, subject, scripts
):
    page = new_context(java_script_enabled=scripts).new_page()
    page.goto(site_url + subject)
    for summary in page.locator("details.box > summary").all()[:3]:
        summary.click()
    assert share_printed(page, site_dir / subject) == [0, 0]
    text = printed(page)
    assert [word for word in ("Barème", "Corrigé", "Solution", "Indication") if word in text] == []
    assert "Calculez" in text


def test_a_lecturer_prints_the_hints_and_the_solutions(page, site_dir, site_url):
    page.goto(site_url + SHEET)
    page.get_by_label(HINTS).check()
    assert share_printed(page, site_dir / SHEET) == [1, 0]
    page.get_by_label(SOLUTIONS).check()
    assert share_printed(page, site_dir / SHEET) == [1, 1]

    page.goto(site_url + EXAM)
    expect(page.get_by_label(HINTS)).to_have_count(0)
    page.get_by_label(SOLUTIONS).check()
    assert printed(page).count("Barème") == page.locator(".solution").count()


def test_a_tp_prints_its_answers_from_the_corrige_only(page, site_dir, site_url):
    solved = "tp/tp1-pas-corrige.html"
    page.goto(site_url + "tp/tp1-pas.html")
    assert share_printed(page, site_dir / solved) == [0, 0]
    page.goto(site_url + solved)
    assert share_printed(page, site_dir / solved) == [0, 1]
