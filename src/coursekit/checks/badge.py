"""Tells the reader which statements the formula checks test, and that a test is not a proof."""

from docutils import nodes
from sphinx.application import Sphinx

from coursekit.checks.formulas import slack
from coursekit.nodes import box
from coursekit.paths import companion_file

NOTE = "Formules testées sur des exemples numériques, ce qui ne remplace pas une démonstration."


def _depend_on_pins(app: Sphinx, document: nodes.document) -> None:
    file = companion_file(app.srcdir, app.env.docname, ".slack")
    if file.exists():
        app.env.note_dependency(file)


def _add_notes(app: Sphinx, document: nodes.document, docname: str) -> None:
    if app.builder.format != "html":
        return
    pins = slack.read(companion_file(app.srcdir, docname, ".slack"))
    for statement in document.findall(box):
        if any(slack.STATEMENT_TESTED in pins.get(anchor, ()) for anchor in statement["ids"]):
            statement += nodes.paragraph("", NOTE, classes=["tested"])


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", _depend_on_pins)
    app.connect("doctree-resolved", _add_notes)
