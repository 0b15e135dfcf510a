"""Links that read as French prose: « le théorème 5.3 », « l’exercice 4.2 », « au chapitre 5 »."""

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util.docutils import ReferenceRole, SphinxDirective, SphinxRole
from sphinx.util.nodes import make_refnode

from coursekit.markup.statements import numbered_name
from coursekit.paths import lessons
from coursekit.sphinx_internals import current_builder
from thalweg.french import SPACE


def reference(kind: str, target: str, text: str, docname: str) -> addnodes.pending_xref:
    """A `doc`, `ref` or `term` link with a text of our own."""
    return addnodes.pending_xref(
        "",
        nodes.inline("", text),
        refdomain="std",
        reftype=kind,
        reftarget=target,
        refdoc=docname,
        refexplicit=True,
        refwarn=True,
    )


def chapter_reference(
    markup: SphinxDirective | SphinxRole, number: str, text: str = ""
) -> addnodes.pending_xref:
    by_number = {str(key): docname for key, docname in lessons(markup.env).items()}
    target = "/" + by_number.get(number.lstrip("0") or "0", f"cours/{number}")
    node = reference("doc", target, text or f"chapitre{SPACE}{number}", markup.env.docname)
    markup.set_source_info(node)
    return node


class Chapter(ReferenceRole):
    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        text = self.title if self.has_explicit_title else ""
        return [chapter_reference(self, self.target, text)], []


class NameNumberedTargets(SphinxPostTransform):
    default_priority = 4

    def run(self, **kwargs: object) -> None:
        labels = self.env.domains.standard_domain.anonlabels
        for node in list(self.document.findall(addnodes.pending_xref)):
            if node.get("refdomain") != "std" or node["reftype"] not in ("ref", "numref"):
                continue
            docname, anchor = labels.get(node["reftarget"], ("", ""))
            name = numbered_name(self.env, docname, anchor)
            if name is None or node.get("refexplicit"):
                continue
            opens_paragraph = node.parent.astext().startswith(node.astext())
            text = nodes.inline("", name.capitalize() if opens_paragraph else name)
            builder = current_builder(self.env)
            node.replace_self(make_refnode(builder, node["refdoc"], docname, anchor, text))


def setup(app: Sphinx) -> None:
    app.add_role("chapter", Chapter())
    app.add_post_transform(NameNumberedTargets)
