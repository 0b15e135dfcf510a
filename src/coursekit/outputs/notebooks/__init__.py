"""Offers each lesson, and any other page that shows Python code, as a Jupyter notebook."""

from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util import logging

from coursekit.execution.gallery import runnable_content
from coursekit.markup.jupyter_cells import jupyter_cell
from coursekit.nodes import cell
from coursekit.outputs.notebooks.assembly import to_notebook, write_notebook
from coursekit.outputs.notebooks.inline import UnfitError
from coursekit.outputs.page_files import remove_with_their_pages
from coursekit.paths import chapter_number, page_script

__all__ = ["has_notebook", "notebook_path", "to_notebook"]

logger = logging.getLogger(__name__)

FOLDER = "notebooks"


def notebook_path(docname: str) -> str:
    """Where a page's notebook is, from the site's root."""
    return f"{FOLDER}/{docname}.ipynb"


def has_notebook(docname: str, content: nodes.document) -> bool:
    code = content.next_node(lambda node: isinstance(node, cell | jupyter_cell))
    return chapter_number(docname) is not None or code is not None


def _offer(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: nodes.document | None
) -> None:
    """Written with its page, from the same tree, so that it is exactly as fresh."""
    path = notebook_path(page)
    (app.outdir / path).unlink(missing_ok=True)
    if doctree is None:
        return
    if page_script(app.srcdir, page):
        doctree = runnable_content(doctree)
    if not has_notebook(page, doctree):
        return
    try:
        write_notebook(to_notebook(app, page, doctree.children), app.outdir / path)
    except UnfitError as error:
        logger.warning("%s", error, location=error.node)
        return
    link = {"label": "Notebook Jupyter", "url": path}
    context["downloads"] = [link, *context.get("downloads", [])]


def setup(app: Sphinx) -> None:
    app.connect("html-page-context", _offer, priority=600)
    remove_with_their_pages(app, FOLDER)
