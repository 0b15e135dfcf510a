"""Flags code that a page shows and that no check runs."""

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util import logging

from coursekit.nodes import ancestors
from coursekit.paths import location, page_script

logger = logging.getLogger(__name__)

_SHELLS = ("sh", "bash", "shell", "console")


def _is_run(block: nodes.Element) -> bool:
    if isinstance(block, nodes.doctest_block) or "testnodetype" in block:
        return "skipif" not in block and "+SKIP" not in block.get("test", block.astext())
    is_output = any("computed" in parent for parent in ancestors(block))
    return bool(block.get("verified")) or is_output or block.get("language") in _SHELLS


def _check(app: Sphinx, document: nodes.document) -> None:
    generated = page_script(app.srcdir, app.env.docname) is not None
    for block in document.findall(nodes.FixedTextElement):
        if not isinstance(block, nodes.literal_block | nodes.doctest_block) or _is_run(block):
            continue
        if isinstance(block.parent, nodes.system_message):
            continue
        # sphinx-gallery writes a script's cells as "Python" and their output as "none".
        if generated and block.get("language") in ("Python", "none", "pytb"):
            continue
        logger.warning(
            "this code is shown but never run: use {python}, {r}, {source} or {doctest}, "
            "a {code-cell} on a MyST-NB page, or `console` for a command",
            location=location(app.env, block, block.astext()),
        )


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", _check)
