"""Links the site to the PDFs in the folder beside it, as long as they match the sources."""

import json
import shutil
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util.docutils import SphinxDirective
from sphinx.util.osutil import relative_uri

from coursekit.outputs.pdf.documents import STAMPS, Document, documents, stamps
from coursekit.sphinx_internals import PageStore
from thalweg.french import SPACE

FOLDER = "pdf"
_listing_pages = PageStore[bool]("pdf_listing_pages")


class pdf_downloads(nodes.General, nodes.Element):
    """Stands for the links until the page is written. Attribute: `sheets`."""


class PdfDownloads(SphinxDirective):
    """Links to the two books; with the argument `all`, to every sheet too."""

    optional_arguments = 1

    def run(self) -> list[nodes.Node]:
        if self.arguments not in ([], ["all"]):
            raise self.error("pdf-downloads takes no argument, or 'all'")
        _listing_pages(self.env)[self.env.docname] = True
        return [pdf_downloads(sheets=bool(self.arguments))]


def _offered(app: Sphinx) -> list[Document]:
    return getattr(app.builder, "offered_pdfs", [])


def _record(app: Sphinx) -> Path:
    return app.doctreedir / f"offered-{app.outdir.name}.json"


def _sizes(app: Sphinx) -> dict[str, int]:
    return {d.name: (app.outdir / FOLDER / d.file).stat().st_size for d in _offered(app)}


def _current(built: Path, env: BuildEnvironment) -> list[Document]:
    if not (built / STAMPS).exists():
        return []
    then, now = json.loads((built / STAMPS).read_text()), stamps(env)
    return [
        document
        for document in documents(env)
        if then.get(document.name) == now[document.name] and (built / document.file).exists()
    ]


def _publish(app: Sphinx, env: BuildEnvironment) -> Iterable[str]:
    """Copies the current PDFs into the site, and names the pages whose links change."""
    if app.builder.format != "html":
        return []
    built, published = app.outdir.parent / FOLDER, app.outdir / FOLDER
    offered = vars(app.builder)["offered_pdfs"] = _current(built, env)
    shutil.rmtree(published, ignore_errors=True)
    for document in offered:
        published.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(built / document.file, published / document.file)
    record = _record(app)
    if record.exists() and json.loads(record.read_text()) == _sizes(app):
        return []
    record.unlink(missing_ok=True)
    sheets = {page for document in documents(env) if document.subject for page in document.pages}
    return sorted((sheets | _listing_pages(env).keys()) & env.found_docs)


def _remember(app: Sphinx, exception: Exception | None) -> None:
    if exception is None and app.builder.format == "html":
        _record(app).write_text(json.dumps(_sizes(app)))


def _offer(app: Sphinx, page: str, template: str, context: dict[str, Any], _: Any) -> None:
    links = [
        {
            "label": f"{document.sheet_label.capitalize()} en PDF",
            "url": f"{FOLDER}/{document.file}",
        }
        for document in _offered(app)
        if document.subject and page in document.pages
    ]
    if links:
        context["downloads"] = [*context.get("downloads", []), *links]


def _lines(app: Sphinx, page: str, sheets: bool) -> list[nodes.paragraph]:
    def link(document: Document, words: str) -> nodes.reference:
        address = relative_uri(app.builder.get_target_uri(page), f"{FOLDER}/{document.file}")
        return nodes.reference("", words, refuri=address, internal=True)

    lines: dict[str, nodes.paragraph] = {}
    for document in _offered(app):
        if not document.subject:
            words = f"Le cours {'avec' if document.solutions else 'sans'} les solutions"
            size = max(1, round(_sizes(app)[document.name] / 1e6))
            details = nodes.Text(f" (PDF, {size}{SPACE}Mo)")
            lines[document.name] = nodes.paragraph("", "", link(document, words), details)
        elif sheets:
            title = app.env.titles[document.subject].astext()
            line = lines.setdefault(document.subject, nodes.paragraph("", title))
            line += [nodes.Text(f"{SPACE}· "), link(document, f"{document.sheet_label} en PDF")]
    return list(lines.values())


def _list_links(app: Sphinx, tree: nodes.document, page: str) -> None:
    for node in list(tree.findall(pdf_downloads)):
        items = [nodes.list_item("", line) for line in _lines(app, page, node["sheets"])]
        links = nodes.bullet_list("", *items, classes=["pdf-downloads"])
        node.replace_self(links if items else nodes.comment())


def setup(app: Sphinx) -> None:
    app.add_directive("pdf-downloads", PdfDownloads)
    # After the numbering, which the stamps depend on.
    app.connect("env-get-updated", _publish, priority=900)
    app.connect("doctree-resolved", _list_links)
    app.connect("html-page-context", _offer, priority=700)
    app.connect("build-finished", _remember)
