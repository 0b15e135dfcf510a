"""Each chapter defines its terms in docs/glossary/NN.yml; the glossary gathers them."""

import unicodedata
from pathlib import Path

import yaml
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.domains.std import make_glossary_term
from sphinx.environment import BuildEnvironment
from sphinx.util.docutils import SphinxDirective

from coursekit.markup.references import chapter_reference, reference
from coursekit.markup.typography import typeset
from coursekit.paths import chapter_number
from coursekit.sphinx_internals import PageStore

_files_gathered = PageStore[list[Path]]("glossary_files")


def term_files(env: BuildEnvironment) -> list[Path]:
    return sorted((env.srcdir / "glossary").glob("*.yml"))


def read_terms(file: Path) -> list[dict[str, str]]:
    """Entries with `term`, `english`, `definition`, and maybe `also`."""
    return yaml.load(file.read_text(encoding="utf-8"), yaml.BaseLoader)


class _TermsDirective(SphinxDirective):
    def terms(self, file: Path) -> list[dict[str, str]]:
        self.env.note_dependency(file)
        try:
            return read_terms(file)
        except (OSError, yaml.YAMLError) as error:
            raise self.error(f"cannot read {file}: {error}") from error


class KeyTerms(_TermsDirective):
    def run(self) -> list[nodes.Node]:
        file = self.env.srcdir / "glossary" / f"{chapter_number(self.env.docname):02}.yml"
        paragraph = nodes.paragraph("", "", nodes.strong("", "Mots-clés : "), classes=["key-terms"])
        self.set_source_info(paragraph)
        for entry in self.terms(file):
            link = reference("term", entry["term"], entry["term"], self.env.docname)
            paragraph += [link, nodes.Text(", ")]
        paragraph[-1] = nodes.Text(".")
        return [paragraph]


class CourseGlossary(_TermsDirective):
    def run(self) -> list[nodes.Node]:
        _files_gathered(self.env)[self.env.docname] = term_files(self.env)
        entries = [
            (entry, int(file.stem)) for file in term_files(self.env) for entry in self.terms(file)
        ]
        entries.sort(key=lambda item: _without_accents(item[0]["term"]))
        items = [self._item(entry, chapter) for entry, chapter in entries]
        return [nodes.definition_list("", *items, classes=["glossary"])]

    def _item(self, entry: dict[str, str], chapter: int) -> nodes.definition_list_item:
        source, line = self.get_source_info()
        term = make_glossary_term(
            self.env,
            [nodes.Text(typeset(entry["term"]))],
            None,
            source or "",
            line or 0,
            node_id=None,
            document=self.state.document,
        )
        names = nodes.paragraph(classes=["other-names"])
        if "also" in entry:
            names += nodes.Text(f"On dit aussi : {entry['also']}. ")
        names += [
            nodes.Text("En anglais : "),
            nodes.emphasis("", entry["english"], classes=["english", "language-en"]),
            nodes.Text(". Voir le "),
            chapter_reference(self, str(chapter)),
            nodes.Text("."),
        ]
        definition = nodes.definition("", *self.parse_text_to_nodes(entry["definition"]), names)
        return nodes.definition_list_item("", term, definition)


def _without_accents(term: str) -> bytes:
    return unicodedata.normalize("NFKD", term.lower()).encode("ascii", "ignore")


def _notice_new_files(app: Sphinx, env: BuildEnvironment, *_: object) -> set[str]:
    stale = {name for name, files in _files_gathered(env).items() if files != term_files(env)}
    return stale & env.found_docs


def setup(app: Sphinx) -> None:
    app.add_directive("key-terms", KeyTerms)
    app.add_directive("course-glossary", CourseGlossary)
    app.connect("env-get-outdated", _notice_new_files)
