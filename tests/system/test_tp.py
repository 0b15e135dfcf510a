"""The TP as a student meets them: in Jupyter, and in the page."""

import nbformat
import pytest
from playwright.sync_api import expect

from system import inspection
from system.computers import execute  # noqa: F401
from system.hosting import Host
from system.test_notebooks import leaks, notebook_at, rendered, soup
from system.test_offline import disconnect, visit
from system.test_python_cells import run, write

NAMES = ["tp1-pas", "tp2-newton-bfgs", "tp3-logistique", "tp4-contraintes"]
HANDOUT = "tp/tp1-pas.html"
PREFIX = "optimisation-iterative:"
DESCENT = (
    "def descent(f, x, step):\n    while True:\n        x = x - step * f.grad(x)\n        yield x"
)
# Markdown would renumber, swallow or restyle each of these lines.
ANSWER = """\
1. Si a<b et c>d, alors 2*x*y décroît, `ici` &amp; _là_.
3. <img src=x onerror="document.title='pris'"> [1](2)
# pas un titre
---
[1]: ma note"""


def code_of(notebook):
    return [cell.source for cell in notebook.cells if cell.cell_type == "code"]


@pytest.mark.parametrize("name", NAMES)
def test_the_starter_notebook_is_kind_and_the_solved_one_is_accepted(execute, name):  # noqa: F811
    starter, solved = (notebook_at(f"tp/{name}{end}.html") for end in ("", "-corrige"))
    pairs = list(zip(code_of(starter), code_of(solved), strict=True))
    blanks = [blank for blank, full in pairs if blank != full]
    assert len(blanks) >= 3
    assert all("raise NotImplementedError" in blank for blank in blanks)
    text = rendered(starter).get_text()
    assert text.count("Votre réponse") == text.count("Question\xa0") - len(blanks)
    assert "Barème" not in text
    fields = [place["data-name"] for place in soup(f"tp/{name}.html").select(".written-answer")]
    assert fields == [cell.id for cell in starter.cells if "Double-cliquez" in cell.source]
    assert soup(f"tp/{name}-corrige.html").select(".written-answer") == []

    for notebook, verdict in ((starter, "à vous de jouer."), (solved, ": acceptée.")):
        assert leaks(rendered(notebook)) == []
        outputs = [output for cell in execute(notebook) for output in cell]
        assert {output.get("name") for output in outputs} == {"stdout"}
        printed = "".join(output.text for output in outputs)
        assert printed.count(verdict) == len(blanks)
        assert ("Cette expérience attend" in printed) == (notebook is starter)


def test_a_student_works_through_a_task_in_the_page(new_context, site_url):
    page = new_context(**inspection.PHONE).new_page()
    page.goto(f"{site_url}tp/tp1-pas.html")
    answer, checker, experiment = (page.locator(".cell").nth(index) for index in (1, 2, 3))
    assert "à vous de jouer" in run(checker)
    for line, expected in [
        ("x = x + step * f.grad(x)", "Erreur de signe"),
        ("while True: pass", "Une boucle semble"),
        ("x = x - step * grad(x)", "ligne 3\xa0:\n  x = x - step * grad(x)"),
        ("x = x - step * f.grad(x)", "acceptée"),
    ]:
        write(answer, f"def descent(f, x, step):\n    while True:\n        {line}\n        yield x")
        assert expected in run(checker)
    assert "convergence 138" in run(experiment)


def answer_field(page, number):
    return page.get_by_label(f"Votre réponse à la question {number}")


def hand_in(page):
    with page.expect_download() as download:
        page.get_by_role("button", name="Télécharger mon TP").click()
    notebook = nbformat.read(download.value.path(), as_version=4)
    nbformat.validate(notebook)
    return download.value.suggested_filename, notebook


def test_work_done_in_the_page_is_handed_in_offline_and_runs(new_context, site_dir, execute):  # noqa: F811
    page = new_context(service_workers="allow", **inspection.PHONE).new_page()
    with Host(site_dir) as host:
        visit(page, host.url + HANDOUT)
        write(page.locator(".cell").nth(1), DESCENT)
        answer_field(page, 2).fill(ANSWER)
        answer_field(page, 4).fill("On a $x_k * y_k < 1$.")
        page.get_by_label("Vos essais et remarques").fill("Le double va plus vite.")
        page.get_by_label("Votre nom").fill(" Zoé d’Arc/../b ")
        disconnect(page, host)
        page.reload()
        expect(answer_field(page, 2)).to_have_value(ANSWER)
        file, notebook = hand_in(page)
    assert file == "tp1-pas-Zoé-d-Arc-b.ipynb"
    expect(page.locator(".hand-in")).to_contain_text("Il y manque 1 réponse rédigée.")
    assert page.locator(".written-answer img").count() == 0

    shown = rendered(notebook)
    assert [formula.text for formula in shown.select(".math")].count("x_k * y_k < 1") == 1
    text = shown.get_text()
    order = ["Zoé d’Arc/../b", "Question\xa02", ANSWER, "Question\xa03", "Le double va plus vite."]
    assert sorted(order, key=text.index) == order
    assert not any(cell.get("outputs") for cell in notebook.cells)
    printed = "".join(output.text for cell in execute(notebook) for output in cell)
    assert (printed.count(": acceptée."), printed.count("à vous de jouer.")) == (1, 2)
    assert "convergence 138" in printed


def test_what_was_written_on_an_earlier_handout_is_handed_in_too(page, site_url):
    page.goto(site_url + HANDOUT)
    stored = {
        "code:v1:tp/tp1-pas:000000000000": "ancien = '''\n```\n'''",
        "written:tp1-pas-question-9": "Une question retirée.",
        "code:v1:tp/tp2-newton-bfgs:000000000000": "ailleurs = 1",
        "written:tp2-newton-bfgs-question-3": "ailleurs aussi",
    }
    for key, value in stored.items():
        page.evaluate("entry => localStorage.setItem(...entry)", [PREFIX + key, value])
    file, notebook = hand_in(page)
    assert file == "tp1-pas.ipynb"
    expect(page.locator(".hand-in")).to_contain_text("manque votre nom et 3 réponses")
    appendix = rendered(notebook).get_text().partition("version précédente")[2]
    assert [value in appendix for value in stored.values()] == [True, True, False, False]
    assert code_of(notebook) == code_of(notebook_at(HANDOUT))


@pytest.mark.parametrize(
    "refusal",
    [
        "Object.defineProperty(window, 'localStorage', { get() { throw new Error('blocked') } })",
        "Storage.prototype.setItem = () => { throw new Error('full') }",
    ],
)
def test_work_that_cannot_be_saved_says_so_and_is_still_handed_in(page, site_url, refusal):
    page.add_init_script(refusal)
    page.goto(site_url + HANDOUT)
    write(page.locator(".cell").nth(1), DESCENT)
    answer_field(page, 2).fill("Le seuil.")
    expect(page.locator(".written-answer").first).to_contain_text("n’a pas pu enregistrer")
    page.evaluate("dispatchEvent(new Event('pageshow'))")
    _, notebook = hand_in(page)
    assert DESCENT in code_of(notebook)
    assert "Le seuil." in rendered(notebook).get_text()


def test_two_tabs_keep_each_other_s_answers(new_context, site_url):
    context = new_context()
    one, two = context.new_page(), context.new_page()
    for tab in (one, two):
        tab.goto(site_url + HANDOUT)
    answer_field(one, 2).fill("Début")
    expect(answer_field(two, 2)).to_have_value("Début")
    answer_field(two, 2).fill("Début et fin")
    answer_field(two, 4).fill("Autre")
    expect(answer_field(one, 4)).to_have_value("Autre")
    expect(answer_field(one, 2)).to_have_value("Début et fin")
    answer_field(one, 4).fill("")
    expect(answer_field(two, 4)).to_have_value("")


def test_a_long_answer_is_read_whole_on_screen_and_on_paper(new_context, site_url):
    page = new_context(**inspection.PHONE).new_page()
    page.goto(site_url + HANDOUT)
    field = answer_field(page, 2)
    field.fill("Une longue réponse. " * 80 + "Dernier mot.")
    assert field.evaluate("field => field.scrollHeight <= field.clientHeight")
    page.get_by_label("Votre nom").fill("Zoé")
    page.emulate_media(media="print")
    on_paper = page.locator("main").inner_text()
    assert "Dernier mot." in on_paper
    assert "Zoé" in on_paper


def test_a_download_that_fails_says_so_and_can_be_tried_again(page, site_url):
    page.goto(site_url + HANDOUT)
    page.route("**/*.ipynb?*", lambda route: route.abort(), times=1)
    page.get_by_role("button", name="Télécharger mon TP").click()
    expect(page.locator(".hand-in")).to_contain_text("Téléchargement impossible")
    assert hand_in(page)[0] == "tp1-pas.ipynb"
