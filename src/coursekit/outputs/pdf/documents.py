"""Which PDFs exist, which pages each one holds, and where their files go."""

from dataclasses import dataclass
from pathlib import Path

from sphinx import addnodes
from sphinx.environment import BuildEnvironment

from coursekit.digests import text_digest
from coursekit.execution.freshness import page_stamps as page_stamps
from coursekit.paths import SOLVED, chapter_number

STYLES = Path(__file__).with_name("styles")
# Under the folder of the PDFs.
TEX = "tex"
FIGURES = "figures"
STAMPS = f"{TEX}/stamps.json"

_SHEETS = ("enseigner/td", "enseigner/examen", "tp/tp")
_HANDOUTS = ("enseigner/notebook",)  # One edition only.
_ANNEXES = ("annexes/memo", "annexes/notations", "annexes/glossaire", "annexes/bibliographie")


@dataclass(frozen=True)
class Part:
    caption: str
    pages: tuple[str, ...]


@dataclass(frozen=True)
class Document:
    name: str
    parts: tuple[Part, ...]
    solutions: bool
    subject: str = ""  # The page of a sheet's subject; a book has none.
    is_handout: bool = False

    @property
    def sheet_label(self) -> str:
        return "document" if self.is_handout else "corrigé" if self.solutions else "sujet"

    @property
    def pages(self) -> list[str]:
        return [page for part in self.parts for page in part.pages]

    @property
    def file(self) -> str:
        return f"{self.name}.pdf"


def is_printed(page: str) -> bool:
    in_book = chapter_number(page) is not None or page in _ANNEXES
    return in_book or page.startswith(_SHEETS + _HANDOUTS)


def _book_parts(env: BuildEnvironment) -> tuple[Part, ...]:
    parts = []
    for toctree in env.tocs[env.config.root_doc].findall(addnodes.toctree):
        chapters = [page for page in toctree["includefiles"] if chapter_number(page) is not None]
        parts.append(Part(toctree["caption"] or "", tuple(chapters)))
    parts.append(Part("Annexes", tuple(page for page in _ANNEXES if page in env.all_docs)))
    return tuple(part for part in parts if part.pages)


def documents(env: BuildEnvironment) -> list[Document]:
    parts = _book_parts(env)
    found = [
        Document("cours-avec-solutions", parts, solutions=True),
        Document("cours-sans-solutions", parts, solutions=False),
    ]
    for page in sorted(env.all_docs):
        name = page.rpartition("/")[2]
        if page.startswith(_HANDOUTS):
            alone = (Part("", (page,)),)
            found.append(Document(name, alone, solutions=True, subject=page, is_handout=True))
        elif page.startswith(_SHEETS) and not page.endswith(SOLVED):
            solved = page + SOLVED if page + SOLVED in env.all_docs else page
            found += [
                Document(f"{name}-sujet", (Part("", (page,)),), solutions=False, subject=page),
                Document(name + SOLVED, (Part("", (solved,)),), solutions=True, subject=page),
            ]
    return found


def stamps(env: BuildEnvironment) -> dict[str, str]:
    """For each document, a digest of all that it depends on, known without writing it."""
    pages = page_stamps(env)
    styles = [file.read_bytes() for file in sorted(STYLES.iterdir())]
    shared = (styles, env.config.site_url, env.config.project, env.config.author)
    return {
        document.name: text_digest(
            repr((shared, document, [pages[page] for page in document.pages]))
        )
        for document in documents(env)
    }
