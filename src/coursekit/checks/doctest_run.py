"""Makes `make doctest` and `make draft` run the formula checks of the pages that they read."""

from sphinx.application import Sphinx
from sphinx.builders import Builder
from sphinx.util import logging

from coursekit.checks.formulas.verification import PageVerification
from coursekit.paths import is_repeated

logger = logging.getLogger(__name__)


def _verify(app: Sphinx, builder: Builder) -> None:
    if builder.name != "doctest":
        return
    for docname in sorted(app.env.found_docs):
        if is_repeated(docname, app.env.found_docs):
            continue
        page = PageVerification(app.srcdir, docname, app.env.get_doctree(docname))
        # The slack is that of the published exams: another variant has other numbers.
        for fault in page.faults(slack_too=not app.config.exam_seed):
            logger.warning("%s", fault.message, location=fault.location)


def setup(app: Sphinx) -> None:
    app.connect("write-started", _verify)
