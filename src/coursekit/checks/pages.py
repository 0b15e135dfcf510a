"""The checks of a page that has been read: its formulas and its cells' outputs.

They run with the doctests, so that `make html` does not pay for them.
"""

from collections.abc import Container
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.builders import Builder
from sphinx.util import logging

from coursekit.checks.faults import Fault
from coursekit.checks.formulas.passages import passages
from coursekit.checks.formulas.verification import PageFormulas
from coursekit.checks.outputs import PageOutputs
from coursekit.paths import SOLVED

logger = logging.getLogger(__name__)


class PageChecks:
    def __init__(
        self, srcdir: Path, docname: str, document: nodes.document, docnames: Container[str]
    ) -> None:
        # A TP's formulas are all on the page of its solutions too, and are checked there.
        found = [] if docname + SOLVED in docnames else passages(document)
        self.formulas = PageFormulas(srcdir, docname, found)
        self.outputs = PageOutputs(srcdir, docname, document)

    def faults(self) -> list[Fault]:
        return self.formulas.faults() + self.outputs.faults()


def _check(app: Sphinx, builder: Builder) -> None:
    if builder.name != "doctest":
        return
    docnames = app.env.found_docs
    for docname in sorted(docnames):
        page = PageChecks(app.srcdir, docname, app.env.get_doctree(docname), docnames)
        for fault in page.faults():
            logger.warning("%s", fault.message, location=fault.location)


def setup(app: Sphinx) -> None:
    app.connect("write-started", _check)
