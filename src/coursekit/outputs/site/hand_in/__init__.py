"""On a TP's handout: fields for the written answers, and the reader's work as a notebook."""

from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from coursekit.digests import files_digest
from coursekit.outputs.notebooks import notebook_path
from coursekit.outputs.site.browser import bundle_digest, esbuild
from coursekit.teaching.written_answers import written_answer

SOURCES = Path(__file__).parent
FOLDER = "tp"  # Under _static.


def _bundle(app: Sphinx) -> None:
    if app.builder.format == "html":
        entries = (SOURCES / "hand-in.js", SOURCES / "hand-in.css")
        esbuild(*entries, f"--outdir={app.outdir / '_static' / FOLDER}")


def _load(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: nodes.document | None
) -> None:
    if doctree is None or doctree.next_node(written_answer) is None:
        return
    path = notebook_path(page)
    # Named by its content, so that the offline copy is the one that matches the page.
    address = f"{context['pathto'](path, 1)}?v={files_digest(app.outdir / path)[:8]}"
    attributes: dict[str, Any] = {"data-offline": address, "data-handout": Path(page).name}
    app.add_css_file(f"{FOLDER}/hand-in.css", priority=600)
    app.add_js_file(f"{FOLDER}/hand-in.js", loading_method="defer", **attributes)


def setup(app: Sphinx) -> None:
    # Pages name the bundle by its content.
    app.add_config_value("hand_in_digest", bundle_digest(SOURCES), "html")
    app.connect("builder-inited", _bundle)
    # After the notebook is written.
    app.connect("html-page-context", _load, priority=650)
