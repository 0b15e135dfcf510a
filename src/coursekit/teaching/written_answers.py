"""Room for what a reader writes: a field on the page, a cell in the notebook."""

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.writers.html5 import HTML5Translator


class written_answer(nodes.comment):
    """Attributes: `name`, which keys the stored text and the notebook's cell; `label`; `optional`.

    As a comment, it is left out of the PDFs.
    """


def _visit(writer: HTML5Translator, node: written_answer) -> None:
    """hand_in's script adds the field: without it, nothing would keep the text."""
    data = {f"data-{key}": node[key] for key in ("name", "label", "optional") if key in node}
    writer.body.append(writer.starttag(node, "div", "</div>\n", CLASS="written-answer", **data))
    raise nodes.SkipNode


def setup(app: Sphinx) -> None:
    app.add_node(written_answer, html=(_visit, None))
