"""Offers each lesson, and any other page that shows Python code, as a Jupyter notebook."""

from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from coursekit.execution.gallery import runnable_content
from coursekit.nodes import cell
from coursekit.outputs.notebooks.assembly import to_notebook, write_notebook
from coursekit.outputs.page_files import remove_with_their_pages
from coursekit.paths import chapter_number, page_script

__all__ = ["notebook_path", "to_notebook"]

FOLDER = "notebooks"


def notebook_path(docname: str) -> str:
    """Where a page's notebook is, from the site's root."""
    return f"{FOLDER}/{docname}.ipynb"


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
    if chapter_number(page) is not None or doctree.next_node(cell) is not None:
        write_notebook(to_notebook(app, page, doctree.children), app.outdir / path)
        context["downloads"] = [
            {"label": "Notebook Jupyter", "url": path},
            *context.get("downloads", []),
        ]


def setup(app: Sphinx) -> None:
    app.connect("html-page-context", _offer, priority=600)
    remove_with_their_pages(app, FOLDER)
