"""The live figures: checks their names, bundles them, and loads each on the page that holds it."""

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util import logging

from coursekit.nodes import box
from coursekit.outputs.site.browser import bundle_digest
from coursekit.outputs.site.labs.bundle import SOURCES, bundle, lab_names
from coursekit.paths import location

logger = logging.getLogger(__name__)


def _labs(doctree: nodes.document) -> list[box]:
    return [node for node in doctree.findall(box) if node["kind"] == "lab"]


def _check_and_anchor(app: Sphinx, doctree: nodes.document) -> None:
    known, seen = lab_names(), set()
    for node in _labs(doctree):
        name = node["data"]["lab"]
        where = location(app.env, node, f"{{lab}} {name}")
        if name not in known:
            logger.warning(
                "unknown lab %r; choose among %s", name, ", ".join(known), location=where
            )
        elif name in seen:
            logger.warning("the lab %r is already on this page", name, location=where)
        seen.add(name)
        # Shared links end with the box's id.
        node["ids"].append(f"labo-{name}")


def _track_sources(app: Sphinx, config: Config) -> None:
    """Pages link to their scripts by checksum, so they are written again when a script changes."""
    config.labs_digest = bundle_digest(SOURCES)


def _install(app: Sphinx) -> None:
    if app.builder.format == "html":
        bundle(app.outdir / "_static" / "labs")


def _load(
    app: Sphinx, page: str, template: str, context: object, doctree: nodes.document | None
) -> None:
    names = {node["data"]["lab"] for node in _labs(doctree)} if doctree else set()
    if names:
        app.add_css_file("labs/labs.css", priority=600)
    for name in sorted(names):
        app.add_js_file(f"labs/{name}.js", loading_method="defer")


def setup(app: Sphinx) -> None:
    app.add_config_value("labs_digest", "", "html")
    app.connect("config-inited", _track_sources)
    app.connect("builder-inited", _install)
    app.connect("doctree-read", _check_and_anchor)
    app.connect("html-page-context", _load)
