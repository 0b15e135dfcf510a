"""The course on paper: a builder that writes LaTeX, and the site's links to the compiled PDFs."""

from sphinx.application import Sphinx

from coursekit.outputs.pdf.builder import PdfBuilder


def setup(app: Sphinx) -> None:
    app.add_builder(PdfBuilder)
    app.setup_extension("coursekit.outputs.pdf.downloads")
