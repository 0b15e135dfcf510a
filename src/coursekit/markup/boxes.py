"""The directives that frame a passage: callouts, folds, labs and a lesson's overview."""

from typing import ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective
from sphinx.util.typing import OptionSpec

from coursekit.markup.references import chapter_reference
from coursekit.nodes import box, make_box

HEADINGS = {
    "takeaway": "À retenir",
    "attention": "Attention",
    "pitfall": "Piège",
    "without": "Sans cette hypothèse",
    "failure": "Échec voulu",
    "guess": "À votre avis ?",
    "hint": "Indication",
    "proof": "Démonstration",
    "answer": "Réponse",
    "folded": "Détails",
    "question": "Question",
    "interview": "En entretien",
    "lab": "À vous d’essayer",
    "overview": "Dans ce chapitre",
}
_FOLDED = ("hint", "proof", "answer", "folded")


class Box(SphinxDirective):
    has_content = True
    optional_arguments = 1
    final_argument_whitespace = True

    def frame(self, title: str = "") -> box:
        kind = self.name.removeprefix("prf:")
        name = self.parse_inline(title, lineno=self.lineno)[0] if title else None
        node = make_box(kind, HEADINGS[kind], name, folded=kind in _FOLDED)
        if kind in ("answer", "folded") and name:
            node.title[:] = [nodes.inline("", "", *name, classes=["box-kind"])]
        self.set_source_info(node)
        return node

    def fill(self, node: nodes.Element, start: int = 0, stop: int | None = None) -> None:
        self.state.nested_parse(self.content[start:stop], self.content_offset + start, node)

    def run(self) -> list[nodes.Node]:
        self.assert_has_content()
        node = self.frame(*self.arguments)
        self.fill(node)
        return [node]


class Lab(Box):
    required_arguments = 1
    optional_arguments = 0

    def run(self) -> list[nodes.Node]:
        node = self.frame()
        node["data"]["lab"] = self.arguments[0]
        self.fill(node)
        if not node.next_node(nodes.figure):
            raise self.error("a lab needs a {gallery-figure}, for print and without JavaScript")
        return [node]


class Overview(Box):
    optional_arguments = 0
    option_spec: ClassVar[OptionSpec] = dict.fromkeys(
        ("level", "duration", "requires"), directives.unchanged
    )

    def run(self) -> list[nodes.Node]:
        if not {"level", "duration"} <= self.options.keys():
            raise self.error("an overview needs :level: and :duration:")
        node = self.frame()
        node["duration"] = self.options["duration"]
        facts = nodes.paragraph(classes=["facts"])
        for label, key in (("Niveau", "level"), ("Durée", "duration")):
            facts += [nodes.strong("", f"{label} : "), nodes.Text(f"{self.options[key]} · ")]
        facts += nodes.strong("", "Prérequis : ")
        requires = (self.options.get("requires") or "aucun").split(",")
        for index, required in enumerate(map(str.strip, requires)):
            facts += nodes.Text(", " if index else "")
            is_chapter = required.isdigit()
            facts += chapter_reference(self, required) if is_chapter else nodes.Text(required)
        node += facts
        self.fill(node)
        return [node]


def setup(app: Sphinx) -> None:
    app.setup_extension("coursekit.markup.statements")
    special = {"lab": Lab, "overview": Overview}
    for kind in HEADINGS.keys() - {"proof", "question", "interview"}:
        app.add_directive(kind, special.get(kind, Box), override=True)
    app.add_directive_to_domain("prf", "proof", Box)
