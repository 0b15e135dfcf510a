"""What an author who knows Sphinx and MyST-NB types works everywhere, or is refused at its line."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat import v4
from PIL import Image

from coursekit.execution.pins import in_french
from coursekit_tests.conftest import FixtureSite

PAGES = Path(__file__).with_name("myst_pages")
CELLS, JUPYTER, MARKUP = "cours/05-cellules", "cours/06-jupyter", "cours/07-balises"
CHECK = """from coursekit.checks.formulas import passage

@passage("On part")
def halves(text):
    pass
"""


def ipynb(*cells):
    """In Colab's older format, for a kernel that only its author has."""
    kernel = {"name": "conda-env-cours", "display_name": "Cours", "language": "python"}
    notebook = v4.new_notebook(cells=list(cells), metadata={"kernelspec": kernel})
    notebook.nbformat_minor = 0
    for cell in notebook.cells:
        del cell["id"]
    return nbformat.writes(notebook)


def words(element):
    return " ".join(element.get_text().split())


def place(site, page, text):
    [file] = site.folder.glob(f"docs/{page}.*")
    before, found, _ = file.read_text(encoding="utf-8").partition(text)
    assert found
    return f"{file}:{before.count(chr(10)) + 1}: "


def downloaded(site, page):
    return nbformat.read(site.folder / f"html/notebooks/{page}.ipynb", as_version=4)


def prose(notebook):
    return "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")


def empty_site(folder):
    site = FixtureSite(folder)
    for name in ("cours/04-pas.md", "annexes.md"):
        (folder / "docs" / name).unlink()
    index = "# Essai\n\n```{toctree}\n:glob:\n:numbered:\n\ncours/*\n```\n"
    (folder / "docs/index.md").write_text(f"{index}\n```{{toctree}}\ngalerie/index\n```\n")
    return site


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    site = empty_site(tmp_path_factory.mktemp("myst"))
    lessons = site.folder / "docs/cours"
    shutil.copy(PAGES / "05-cellules.md", lessons)
    markup = (PAGES / "07-balises.md").read_text(encoding="utf-8")
    (lessons / "07-balises.md").write_text(markup, encoding="utf-8-sig", newline="\r\n")
    for name in ("carré.png", "carre.jpg"):
        Image.new("RGB", (300, 100), "teal").save(lessons / name)
    code = "from thalweg.problems import bowl\nprint(bowl.x0[0])"
    stale = v4.new_output("stream", name="stdout", text="périmé")
    jupyter = ipynb(
        v4.new_markdown_cell("# Jupyter"),
        v4.new_code_cell(code, outputs=[stale]),
        v4.new_markdown_cell("On part\nde {eval}`bowl.x0[1]`.\n\nEt $\\frac12 + \\frac12 = 1$."),
    )
    (lessons / "06-jupyter.ipynb").write_text(jupyter, encoding="utf-8-sig", newline="\r\n")
    site.succeed()
    return site


@pytest.fixture(scope="module")
def book(site):
    site.succeed("pdf")
    return (site.folder / "pdf/tex/cours-avec-solutions.tex").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("printed", "shown"),
    [
        *[("-0.750", "−0,750"), ("1e-06", "10⁻⁶"), ("97.5%", "97,5\u202f%"), ("16", "16")],
        *[(text, text) for text in ("007", "1.2.3", "[1.5, 2]", "nan", "")],
    ],
)
def test_only_a_number_is_put_in_french(printed, shown):
    assert in_french(printed) == shown


def test_computed_values_read_in_french_everywhere(site, book):
    sentence = "l’abscisse vaut −0,750, loin de 123 456 et de 2,5 × 10"
    text = words(site.page(CELLS).article)
    assert sentence in text
    assert "Le secret est 42, la méthode v1.2" in text
    notebook = " ".join(prose(downloaded(site, CELLS)).split())
    assert sentence in notebook
    assert r"$$\displaystyle x_1 = 4{,}625 \tag{5.1}$$" in notebook
    assert r"loin de 123\,456" in book
    assert r"x_1 = 4{,}625\tag{5.1}" in book


def test_tags_fold_and_remove(site, book):
    page = site.page(CELLS).article
    assert list(map(words, page.select(".cell summary"))) == [
        "Code",
        "Résultat",
        "Code et résultat",
    ]
    for removed in ("41", "MUET", "<table>"):
        assert removed not in page.get_text()
    assert "MUET" not in book
    assert words(page.select(".cell-output")[-1]).startswith("ValueError: invalid literal")


def test_printed_text_is_whole_wherever_the_kernel_cut_it(site):
    printed = site.page(CELLS).article.select(".cell-output")[-2]
    assert printed.get_text().strip() == "un mot\n\n  suite"


def test_figures_and_tables_reach_the_site_and_the_book(site, book):
    page = site.page(CELLS).article
    assert [image["alt"] for image in page("img")] == ["La norme décroît.", "Une droite."]
    assert [words(entry) for entry in page("table")[1]("td")] == ["1,75", "x"]
    chapter = book.split(f"% Page: {CELLS}")[1].split("% Page:")[0]
    assert chapter.count(r"\illustration") == chapter.count(r"\begin{wholetable}") == 2
    assert r"\legend{Figure~5.2}{La droite \(y = x\).}" in chapter


def test_the_download_runs_without_myst_nb(site):
    notebook = downloaded(site, CELLS)

    def kinds():
        code = [cell for cell in notebook.cells if cell.cell_type == "code"]
        return [["image/png" in out.get("data", {}) for out in cell.outputs] for cell in code[4:8]]

    assert "myst_nb" not in json.dumps(notebook)
    assert kinds() == [[True], [False], [False], [False]]
    NotebookClient(notebook).execute()
    assert kinds() == [[True], [False], [False], [False]]


def test_an_ipynb_is_run_again(site):
    page = site.page(JUPYTER).article
    assert words(page.select_one(".cell-output")) == "10.0"
    assert "On part de 10,0." in words(page)


def test_ordinary_markup_reaches_all_three_outputs(site, book):
    page, notebook = site.page(MARKUP).article, prose(downloaded(site, MARKUP))
    headings = ["Note", "Attention", "Conseil", "Mon titre"]
    assert list(map(words, page.select(".box-title"))) == headings
    for text in (*headings, "TD (travaux dirigés)", "Sur deux paragraphes.", "Une citation."):
        assert text in words(page)
        assert text in notebook
        assert text in book
    assert "invisible" not in str(page) + notebook
    assert notebook.count("(attachment:") == book.split(MARKUP)[-1].count(r"\illustration") == 3
    assert "Une note<sup>1</sup>" in notebook
    assert "<sup>1</sup> Avec $x^2$." in notebook
    assert r"Une note\notemark{1}" in book
    assert r"\notemark{1}~Avec \(x^2\)." in book


def test_a_change_in_thalweg_or_in_a_formula_fails_the_doctests_at_its_line(site):
    checks = site.folder / f"docs/checks/{JUPYTER}.py"
    checks.parent.mkdir(parents=True, exist_ok=True)
    checks.write_text(CHECK)
    pin = [sys.executable, "-m", "coursekit.checks", "pin", site.folder / "doctrees"]
    subprocess.run([*pin, "--docs", site.folder / "docs"], check=True)
    site.succeed("doctest")
    with (
        site.edited("src/thalweg/problems/course.py", "x0=[10, 10]", "x0=[20, 20]"),
        site.edited("src/thalweg/problems/course.py", "4 * x[0] + 3", "4 * x[0] + 2"),
        site.edited(f"docs/{JUPYTER}.ipynb", "frac12 = 1", "frac12 = 2"),
    ):
        run = site.build("doctest")
        assert run.returncode != 0
        for page, text in [
            (CELLS, "{glue:text}"),
            (CELLS, "{glue:math}"),
            (JUPYTER, "from thalweg"),
            (JUPYTER, "{eval}"),
            (JUPYTER, "frac12 = 2"),
        ]:
            assert place(site, page, text) in run.stdout, run.stdout


# What is typed, the part of it whose line is reported, and words of the remedy.
REFUSED = [
    (">>> 1 + 1\n2", ">>>", "{doctest}"),
    ("```{python}\nfrom thalweg import plot\nplot.figure('a')\n```", "import plot", "gallery"),
    ("```{python}\nimport pytest\n```", "{python}\nimport pytest", "could not install pytest"),
    ("```{code-block} python\nprint(1)\n```", "print(1)", "never run"),
    ("```{literalinclude} /notes.txt\n```", "{literalinclude}", "{source}"),
    ("```{code-block} sh\n:caption: Titre\nls\n```", ":caption:", "in a sentence"),
    ("Un mot\nen <b>gras.", "<b>", "use MyST"),
    ("<div>Un bloc</div>", "<div>", "use MyST"),
    ("![absente](absente.png)", "absente", "under docs/"),
    ("![dessin](/dessin.svg)", "dessin", "PNG or JPEG"),
    ("```{sidebar} Titre\nÀ côté.\n```", "{sidebar}", "<sidebar>"),
    ("$$\n\\begin{align} a &= b \\end{align}\n$$", "begin{align}", "aligned"),
    ("\\begin{equation} a \\end{equation}", "begin{equation}", "between $$"),
    ("Soit $α$.", "α", r"\alpha"),
    ("Bravo 🎉", "Bravo", "emoji"),
    (":::{hint}\nVoyez[^n].\n:::\n\n[^n]: Ici.", "Voyez", "in the text"),
]
REFUSED_IN_NOTEBOOK = [
    (v4.new_markdown_cell("# Jupyter\n\nIl faut\nbien 59 pas."), "59 pas", "{eval}"),
    (v4.new_markdown_cell("Soit\n$\\fracc12$."), "fracc", "bad LaTeX"),
    (v4.new_markdown_cell("Soit\n{eval}`inconnu`."), "inconnu", "NameError"),
    (v4.new_markdown_cell("{glue}`08-refus.md::a`"), "08-refus", "on this page"),
    (v4.new_code_cell("import warnings\nwarnings.warn('a')"), "import warnings", "remove-stderr"),
    (v4.new_code_cell("object()"), "object()", "`;`"),
    (v4.new_code_cell("from thalweg import plot\nplot.figure('a');"), "import plot", "alt"),
    (v4.new_code_cell("pass", metadata={"tags": ["skip-execution"]}), '"pass"', "never run"),
    (v4.new_code_cell("a = 1\na / 0", metadata={"tags": ["remove-cell"]}), "a / 0", "ZeroDivision"),
]


@pytest.fixture(scope="module")
def refusals(tmp_path_factory):
    site = empty_site(tmp_path_factory.mktemp("refusals"))
    docs = site.folder / "docs"
    (docs / "notes.txt").write_text("Des notes.")
    (docs / "dessin.svg").write_text("<svg/>")
    page = "\n\n".join(["# Refus", *(typed for typed, _, _ in REFUSED)])
    (docs / "cours/08-refus.md").write_text(page, encoding="utf-8")
    notebook = ipynb(*(cell for cell, _, _ in REFUSED_IN_NOTEBOOK))
    (docs / "cours/09-refus.ipynb").write_text(notebook, encoding="utf-8")
    (docs / "cours/10-refus.ipynb").write_text("<<<<<<< HEAD")
    run = site.build()
    assert run.returncode == 1, run.stdout
    assert "Traceback" not in run.stdout
    return site, re.split(r"\n(?=/)", run.stdout)


@pytest.mark.parametrize(
    ("page", "text", "remedy"),
    [("cours/08-refus", *case[1:]) for case in REFUSED]
    + [("cours/09-refus", *case[1:]) for case in REFUSED_IN_NOTEBOOK]
    + [("cours/10-refus", "<<<", "cannot be read")],
)
def test_the_rest_is_refused_at_its_line_with_the_remedy(refusals, page, text, remedy):
    site, warnings = refusals
    there = [warning for warning in warnings if warning.startswith(place(site, page, text))]
    assert any(remedy in warning for warning in there), "\n".join(warnings)
