"""Runs what the site offers for download, from a scratch folder, as a reader would."""

import multiprocessing
import os
import re
import shutil

import nbformat
import pytest
from bs4 import BeautifulSoup
from jupyter_client.manager import start_new_kernel
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from nbclient import NotebookClient

from coursekit.maths import Formula, render
from system.hosting import SITE_DIR

LESSONS = sorted(page.stem for page in SITE_DIR.glob("cours/*.html"))
EXAMPLES = sorted(
    page.relative_to(SITE_DIR).as_posix() for page in SITE_DIR.glob("galerie/*/[0-9]*.html")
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


@pytest.fixture(scope="module")
def execute(tmp_path_factory):
    """Starting a kernel costs more than most notebooks, so one is emptied between them."""
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    environment.pop("MPLBACKEND", None)
    manager, client = start_new_kernel(cwd=tmp_path_factory.mktemp("reader"), env=environment)
    reset = "%reset -f\n__import__('numpy').set_printoptions(precision=8, suppress=False)"

    def run(notebook):
        notebook.cells.insert(0, nbformat.v4.new_code_cell(reset))
        runner = NotebookClient(notebook, km=manager, timeout=300)
        runner.kc = client
        for index, cell in enumerate(notebook.cells):
            runner.execute_cell(cell, index)
        return [cell.outputs for cell in notebook.cells[1:] if cell.cell_type == "code"]

    yield run
    client.stop_channels()
    manager.shutdown_kernel(now=True)


def test_there_is_something_to_download(site_dir):
    assert LESSONS
    assert EXAMPLES


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_lesson_notebook_reads_and_runs_like_its_page(execute, lesson):
    path = f"cours/{lesson}.html"
    page = soup(path)
    notebook = nbformat.read(download(path, page, ".ipynb"), as_version=4)
    nbformat.validate(notebook)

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

    printed = ["".join(output.text for output in outputs).rstrip() for outputs in execute(notebook)]
    outputs = [cell.select_one(".cell-output pre") for cell in page.select("div.cell")]
    assert [text.strip() for text in printed] == [
        out.text.strip() if out else "" for out in outputs
    ]


@pytest.mark.parametrize("path", EXAMPLES)
def test_a_gallery_notebook_runs_and_shows_its_figures(execute, path):
    page = soup(path)
    notebook = nbformat.read(download(path, page, ".ipynb"), as_version=4)
    assert leaks(rendered(notebook)) == []
    outputs = [output for cell in execute(notebook) for output in cell]
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []
    pictures = [output for output in outputs if "image/png" in output.get("data", {})]
    assert len(pictures) == len(page.select("figure img"))


@pytest.mark.parametrize("path", EXAMPLES)
def test_a_gallery_script_runs_alone(tmp_path, monkeypatch, path):
    """Each in a process of its own, forked from one that has paid for the slow imports."""
    script = shutil.copy(download(path, soup(path), ".py"), tmp_path)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MPLBACKEND", "agg")
    forks = multiprocessing.get_context("forkserver")
    forks.set_forkserver_preload(["pytest", "matplotlib.pyplot"])
    launch = f"import runpy; runpy.run_path({script!r}, run_name='__main__')"
    process = forks.Process(target=exec, args=(launch, {}))
    process.start()
    process.join()
    assert process.exitcode == 0
