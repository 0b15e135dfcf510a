"""`sphinx-build -b pdf`: writes one self-contained .tex per document, for the driver to compile.

Each page is resolved on its own, as for the site, so both show the same numbers and words.
Sphinx's LaTeX builder would merge the pages and leave the numbering to TeX.
"""

import hashlib
import json
import re
from collections.abc import Set
from pathlib import Path

from docutils import nodes
from sphinx.builders import Builder
from sphinx.util.display import status_iterator

from coursekit.outputs.pdf import text
from coursekit.outputs.pdf.blocks import Blocks, environment
from coursekit.outputs.pdf.documents import (
    FIGURES,
    STAMPS,
    STYLES,
    TEX,
    Document,
    documents,
    stamps,
)
from coursekit.outputs.pdf.editions import fit_for_paper, remove_answers, set_hints_apart
from coursekit.outputs.pdf.inline import PAGE_MARK, Inline, Links


def _definition(name: str, body: str) -> str:
    count = max(map(int, re.findall(r"(?<!\\)#(\d)", body)), default=0)
    parameters = "".join(f"#{number + 1}" for number in range(count))
    return rf"\protected\def{name}{parameters}{{{body}}}"


def _part_heading(caption: str) -> str:
    numbered = re.fullmatch(r"([IVX]+)\. (.+)", caption)
    number, title = numbered.groups() if numbered else ("", caption)
    return rf"\bookpart{{{number}}}{{{text.prose(title)}}}" if title else ""


class PdfBuilder(Builder):
    name = "pdf"
    format = "pdf"

    def get_outdated_docs(self) -> str:
        return "all documents"

    def get_target_uri(self, docname: str, typ: str | None = None) -> str:
        return PAGE_MARK + docname

    def get_relative_uri(self, from_: str, to: str, typ: str | None = None) -> str:
        return self.get_target_uri(to)

    def write_documents(self, docnames: Set[str]) -> None:
        """A PDF is deleted as soon as its source changes: one that exists is up to date."""
        folder = self.outdir / TEX
        (folder / FIGURES).mkdir(parents=True, exist_ok=True)
        self._pages: dict[str, nodes.document] = {}
        self._figures: set[str] = set()
        wanted = documents(self.env)
        for document in status_iterator(
            wanted, "writing LaTeX... ", length=len(wanted), stringify_func=lambda d: d.name
        ):
            source, latex = folder / f"{document.name}.tex", self._latex(document)
            if not source.exists() or source.read_text(encoding="utf-8") != latex:
                (self.outdir / document.file).unlink(missing_ok=True)
                source.write_text(latex, encoding="utf-8")
        kept = self._figures | {document.name for document in wanted}
        for pattern in ("*.pdf", f"{TEX}/*.tex", f"{TEX}/{FIGURES}/*"):
            for file in self.outdir.glob(pattern):
                if file.stem not in kept:
                    file.unlink()
        (self.outdir / STAMPS).write_text(json.dumps(stamps(self.env)))

    def _tree(self, page: str, document: Document) -> nodes.document:
        if page not in self._pages:
            self._pages[page] = self.env.get_and_resolve_doctree(page, self, tags=self.tags)
            fit_for_paper(self._pages[page], self.env, page)
        if document.solutions:
            return self._pages[page]
        subject = self._pages[page].deepcopy()
        remove_answers(subject)
        if document.subject:
            set_hints_apart(subject)
        return subject

    def _figure_name(self, image: nodes.image) -> str:
        """Named after its content, so that the .tex changes when a figure does."""
        file = Path(self.srcdir, image["uri"])
        content = file.read_bytes()
        name = hashlib.sha256(content).hexdigest()[:16]
        copy = self.outdir / TEX / FIGURES / f"{name}{file.suffix}"
        if not copy.exists():
            copy.write_bytes(content)
        self._figures.add(name)
        return f"{FIGURES}/{name}.pdf"

    def _settings(self, document: Document) -> dict[str, str]:
        if document.subject:
            title = self.env.titles[document.subject].astext()
            edition = document.sheet_label.capitalize()
        else:
            title = self.config.project
            edition = f"Édition {'avec' if document.solutions else 'sans'} les solutions"
        site = self.config.site_url
        return {
            r"\coursename": text.prose(self.config.project),
            r"\courseauthor": text.prose(self.config.author),
            r"\courseaddress": site
            and rf"\outerlink{{{text.address(site)}}}{{{text.prose(site)}}}",
            r"\editionname": edition,
            r"\plaintitle": text.bookmark(f"{title} ({edition.lower()})"),
        }

    def _latex(self, document: Document) -> str:
        trees = {page: self._tree(page, document) for page in document.pages}
        links = Links(trees, self.config.site_url)
        body = [_definition(*macro) for macro in self.config.math_macros.items()] + [r"\opening"]
        for part in document.parts:
            body.append(_part_heading(part.caption))
            for page in part.pages:
                blocks = Blocks(self.env, Inline(page, links), self._figure_name)
                body += [f"% Page: {page}", blocks.convert(trees[page].children)]
        layout = "sheet" if document.subject else "book"
        return "\n".join(
            [
                *(rf"\def{name}{{{value}}}" for name, value in self._settings(document).items()),
                *(
                    (STYLES / f"{name}.tex").read_text(encoding="utf-8")
                    for name in ("text", "boxes", "listings", "exhibits", layout)
                ),
                environment("document", "\n\n".join(body)),
            ]
        )
