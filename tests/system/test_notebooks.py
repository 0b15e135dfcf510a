"""Runs the site's notebooks, on computers that only have the site."""

import re

import nbformat
import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from coursekit.markup.maths import Formula, render
from system.computers import execute  # noqa: F401
from system.hosting import SITE_DIR

LESSONS = sorted(page.stem for page in SITE_DIR.glob("cours/*.html"))
EXAMPLES = sorted(
    page.relative_to(SITE_DIR).as_posix() for page in SITE_DIR.glob("galerie/*/[0-9]*.html")
)
# test_tp.py runs the TP's.
OTHER_PAGES = sorted(
    page
    for file in SITE_DIR.glob("notebooks/**/*.ipynb")
    if not (
        page := file.relative_to(SITE_DIR / "notebooks").with_suffix(".html").as_posix()
    ).startswith(("cours/", "galerie/", "tp/tp"))
)
MARKUP = re.compile(r"\{[\w:-]+\}`|:[\w:-]+:`|:::|^\.\. |```|\*\*|\$|\\[a-zA-Z]+|\]\(|\|-", re.M)
MARKDOWN = MarkdownIt("commonmark").enable("table").use(dollarmath_plugin, double_inline=True)


def soup(path):
    return BeautifulSoup((SITE_DIR / path).read_text(encoding="utf-8"), "html.parser")


def download(path, page, suffix):
    links = page.select(f"a[download][href$='{suffix}']")
    assert len(links) == 1, f"{path} should offer one {suffix} file"
    return (SITE_DIR / path).parent / links[0]["href"]


def rendered(notebook):
    """The notebook's text, as a Markdown viewer shows it."""
    sources = [cell.source for cell in notebook.cells if cell.cell_type == "markdown"]
    return BeautifulSoup("".join(map(MARKDOWN.render, sources)), "html.parser")


def leaks(shown):
    """Markup left in the text, and formulas that need more than standard TeX."""
    formulas = [Formula(node.extract().get_text(), True) for node in shown.select(".math")]
    errors = [result["error"] for result in render(formulas) if "error" in result]
    for code in shown.select("pre"):
        code.extract()
    for code in shown.select("code"):
        code.replace_with("`code`")
    text = shown.get_text()
    return errors + [text[max(m.start() - 30, 0) : m.end() + 30] for m in MARKUP.finditer(text)]


def notebook_at(path):
    notebook = nbformat.read(download(path, soup(path), ".ipynb"), as_version=4)
    nbformat.validate(notebook)
    return notebook


def assert_prints_like(page, outputs):
    """A MyST-NB page may also draw, and hide cells that its notebook keeps."""
    printed = ["".join(output.get("text", "") for output in cell).strip() for cell in outputs]
    shown = page.select("div.cell .cell-output pre")
    assert list(filter(None, printed)) == [output.text.strip() for output in shown]


def test_there_is_something_to_download(site_dir):
    assert LESSONS
    assert EXAMPLES
    assert OTHER_PAGES


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_lesson_notebook_reads_and_runs_like_its_page(execute, lesson):  # noqa: F811
    path = f"cours/{lesson}.html"
    page = soup(path)
    notebook = notebook_at(path)

    shown = rendered(notebook)
    attached = {name for cell in notebook.cells for name in cell.get("attachments", {})}
    figures = [image["src"].rpartition("/")[2] for image in page.select("figure img")]
    assert [image["src"] for image in shown("img")] == [f"attachment:{name}" for name in figures]
    assert attached == set(figures)
    assert len(shown("table")) == len(page.select("article table"))
    assert all(link["href"].startswith("http") for link in shown("a"))
    text = shown.get_text()
    numbered = page.select(".box:is(.theorem, .proposition, .exercise) > p > .box-kind")
    assert [kind.text for kind in numbered if kind.text not in text] == []
    assert leaks(shown) == []

    assert_prints_like(page, execute(notebook))


@pytest.mark.parametrize("path", OTHER_PAGES)
def test_any_other_notebook_runs_like_its_page(execute, path):  # noqa: F811
    assert_prints_like(soup(path), execute(notebook_at(path)))


@pytest.mark.parametrize("path", EXAMPLES)
def test_a_gallery_notebook_runs_and_shows_its_figures(execute, path):  # noqa: F811
    page = soup(path)
    notebook = notebook_at(path)
    assert leaks(rendered(notebook)) == []
    outputs = [output for cell in execute(notebook) for output in cell]
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []
    pictures = [output for output in outputs if "image/png" in output.get("data", {})]
    assert len(pictures) == len(page.select("figure img"))
