import json
from types import SimpleNamespace

import pytest
from bs4 import BeautifulSoup
from docutils import nodes
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from sphinx.errors import ExtensionError

from coursekit.outputs.notebooks import to_notebook
from coursekit.tex import expand

MACROS = {r"\R": r"\mathbb{R}", r"\norm": r"\lVert #1\rVert", r"\T": r"{\mathsf{T}}"}


def markdown(node, site_url=""):
    config = SimpleNamespace(site_url=site_url, repository_url="", project="", math_macros=MACROS)
    app = SimpleNamespace(config=config, env=SimpleNamespace(toc_secnumbers={}, toc_fignumbers={}))
    return to_notebook(app, "cours/04-pas", [node])["cells"][0]["source"].rpartition("\n\n")[0]


@pytest.mark.parametrize(
    ("formula", "expanded"),
    [
        (r"\R^n \Rightarrow x^\T A", r"\mathbb{R}^n \Rightarrow x^{\mathsf{T}} A"),
        (r"\norm{x_{k} / \norm{y}}z", r"\lVert x_{k} / \lVert y\rVert\rVert z"),
        (r"\norm x + \norm{\{a\}}", r"\lVert x\rVert + \lVert \{a\}\rVert"),
        ("a \\\\R % note\n b", r"a \\R b"),
    ],
)
def test_macros_are_expanded(formula, expanded):
    assert expand(formula, MACROS) == expanded


@settings(derandomize=True, deadline=None)
@given(st.text("a1 .)(*_`<>[]#-+&;\\$|~!", min_size=1).map(lambda text: " ".join(text.split())))
def test_text_stays_text(text):
    shown = MarkdownIt("commonmark").render(markdown(nodes.paragraph("", text)))
    assert BeautifulSoup(shown, "html.parser").get_text().strip() == text


def test_links_are_absolute_or_plain_text():
    link = nodes.paragraph("", "", nodes.reference("", "ici", refuri="05-suite.html#a"))
    assert markdown(link) == "ici"
    assert markdown(link, "http://localhost/c") == "[ici](http://localhost/c/cours/05-suite.html#a)"


@pytest.mark.parametrize("node", [nodes.sidebar(), nodes.paragraph("", "", nodes.problematic())])
def test_an_unknown_node_fails_the_build(node):
    with pytest.raises(ExtensionError, match="cours/04-pas: a notebook cannot hold"):
        markdown(node)


def test_a_lesson_becomes_a_notebook_that_follows_its_source(fixture_site):
    file = fixture_site.folder / "html/notebooks/cours/04-pas.ipynb"
    cells = json.loads(file.read_text(encoding="utf-8"))["cells"]
    text = " ".join(" ".join(cell["source"] for cell in cells).split())
    for expected in (
        "# 4. Le pas",
        "il faut 76 itérations",
        r"$$\lVert x\rVert \le 0{,}5 \tag{4.1}$$",
        "**Figure 4.1.** En 59 itérations",
        "> **Théorème 4.2** · Le seuil $2/L$",
        "<summary><b>Démonstration</b></summary> On diagonalise.",
        "```python def gradient_descent(",
        "```r cat(",
    ):
        assert expected in text
    installation, code = [cell for cell in cells if cell["cell_type"] == "code"]
    assert installation["metadata"] == {"jupyter": {"source_hidden": True}, "cellView": "form"}
    assert (code["source"], code["outputs"]) == ('print(f"{2 / 50:.2f}")', [])

    with fixture_site.edited("docs/cours/04-pas.md", "On diagonalise", "On calcule"):
        fixture_site.succeed()
    assert "On calcule" in file.read_text(encoding="utf-8")
