"""sphinx-proof and sphinx-exercise parse and number statements; this sets them in French boxes."""

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.transforms import SphinxTransform
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util import logging
from sphinx_exercise.nodes import exercise_subtitle, is_exercise_node, is_solution_node

from coursekit.nodes import box, make_box
from thalweg.french import SPACE

logger = logging.getLogger(__name__)

NAMES = {
    "definition": "définition",
    "theorem": "théorème",
    "proposition": "proposition",
    "lemma": "lemme",
    "corollary": "corollaire",
    "example": "exemple",
    "remark": "remarque",
    "algorithm": "algorithme",
    "exercise": "exercice",
    "figure": "figure",
    "table": "tableau",
}
LEVELS = ("facile", "moyen", "difficile")


def is_statement(node: nodes.Node) -> bool:
    from_sphinx_proof = isinstance(node, nodes.Element) and "realtype" in node
    return from_sphinx_proof or is_exercise_node(node) or is_solution_node(node)


def statement_kind(node: nodes.Node) -> str:
    """The kind of the box that a statement will become; nothing for any other node."""
    if not is_statement(node):
        return ""
    assert isinstance(node, nodes.Element)
    return "solution" if is_solution_node(node) else node.get("realtype", "exercise")


def numbered_name(env: BuildEnvironment, docname: str, anchor: str) -> str | None:
    """« théorème 5.3 » or « figure 4.2 », for an element that has a number."""
    for counter, numbers in env.toc_fignumbers.get(docname, {}).items():
        if anchor in numbers:
            statement = getattr(env, "proof_list", {}).get(anchor)
            kind = statement["realtype"] if statement and counter == "theorem" else counter
            return f"{NAMES[kind]}{SPACE}{'.'.join(map(str, numbers[anchor]))}"
    return None


def as_box(env: BuildEnvironment, node: nodes.Element) -> box:
    title, *content = node.children
    if is_solution_node(node):
        framed = make_box("solution", "Solution", folded=True)
    else:
        kind = node.get("realtype", "exercise")
        named = title if "realtype" in node else title.next_node(exercise_subtitle)
        heading = numbered_name(env, node["docname"], node["label"]) or NAMES[kind]
        framed = make_box(kind, heading.capitalize(), list(named.children) if named else None)
        for level in set(LEVELS) & set(node["classes"]):
            badge = nodes.inline("", level, classes=["box-level", level])
            framed.title.extend([nodes.Text(" "), badge])
    framed["ids"] = [] if is_solution_node(node) else list(dict.fromkeys(node["ids"]))
    framed["docname"] = node["docname"]
    framed.source, framed.line = node.source, node.line
    framed.extend(content)
    return framed


class TidyStatements(SphinxTransform):
    """Drops the untitled section, with the same id everywhere, that wraps a statement's text."""

    default_priority = 100

    def apply(self, **kwargs: object) -> None:
        labels = self.env.domains.standard_domain
        for node in list(self.document.findall(is_statement)):
            assert isinstance(node, nodes.Element)
            node[1:] = list(node[1].children)
            node["docname"] = self.env.docname
            if "realtype" in node and self.env.docname not in node["label"]:
                labels.anonlabels[node["label"]] = self.env.docname, node["label"]
            if is_exercise_node(node) and not set(LEVELS) & set(node["classes"]):
                where = node[-1]
                logger.warning("an exercise needs :class: %s", " or ".join(LEVELS), location=where)


class FrameStatements(SphinxPostTransform):
    default_priority = 3  # Before sphinx-exercise's, which then find nothing to do.

    def run(self, **kwargs: object) -> None:
        for node in reversed(list(self.document.findall(is_statement))):
            assert isinstance(node, nodes.Element)
            node.parent.replace(node, as_box(self.env, node))


def _lighten_registry(app: Sphinx, document: nodes.document) -> None:
    """Its nodes, unused here, would drag every lesson's doctree into the pickled environment."""
    for entry in getattr(app.env, "sphinx_exercise_registry", {}).values():
        entry["node"] = None


def setup(app: Sphinx) -> None:
    app.add_transform(TidyStatements)
    app.add_post_transform(FrameStatements)
    app.connect("doctree-read", _lighten_registry)
