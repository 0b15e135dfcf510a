"""Python in the page: the reader edits a page's cells and runs them in Pyodide.

`scripts/` is the page's side, and `runtime/` is the Python that runs in the browser.
"""

from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config

from coursekit.digests import text_digest
from coursekit.nodes import box, cell
from coursekit.outputs.site.playground import assets
from coursekit.outputs.site.playground.runtime.dependencies import Cell, Page
from coursekit.paths import stored_name

# Lists all the reader's code, so that what was written on a page that is gone stays in reach.
READINGS_PAGE = "annexes/lectures"


def fingerprints(sources: list[str]) -> list[str]:
    """The names under which edits are saved (see STORAGE.md): changing them orphans every edit."""

    def identity(index: int, source: str) -> str:
        # Twins can only be told apart by their place, which holds while no cell changes.
        return source if sources.count(source) == 1 else "\0".join([str(index), *sources])

    return [text_digest(identity(*pair))[:12] for pair in enumerate(sources)]


def _in_solution(node: nodes.Element | None) -> bool:
    if node is None:
        return False
    return (isinstance(node, box) and node["kind"] == "solution") or _in_solution(node.parent)


def _describe_cells(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    if app.builder.format != "html":
        return
    cells = list(doctree.findall(cell))
    page = Page([Cell(node["code"], node["code"], _in_solution(node)) for node in cells])
    names = fingerprints([node["code"] for node in cells])
    for index, node in enumerate(cells):
        node["data"] = node.get("data", {}) | {"cell": names[index]}
        if missing := page.missing(index):
            node["data"]["missing"] = " ".join(sorted(missing))


def _track_sources(app: Sphinx, config: Config) -> None:
    config.playground_digest = assets.digest()


def _install(app: Sphinx) -> None:
    if app.builder.format == "html":
        assets.install(app.outdir / "_static" / "python", app.config.playground_digest)


def _load(
    app: Sphinx, page: str, template: str, context: object, doctree: nodes.document | None
) -> None:
    if page == READINGS_PAGE:
        name = "*"
    elif doctree is not None and doctree.next_node(cell) is not None:
        name = stored_name(page)
    else:
        return
    attributes: dict[str, Any] = {"data-page": name}
    app.add_css_file("python/buttons.css", priority=600)
    app.add_js_file("python/buttons.js", loading_method="defer", **attributes)


def setup(app: Sphinx) -> None:
    app.add_config_value("playground_digest", "", "html")
    app.connect("config-inited", _track_sources)
    app.connect("builder-inited", _install)
    app.connect("doctree-resolved", _describe_cells, priority=900)
    app.connect("html-page-context", _load)
