"""Fits Sphinx's own markup to the course: admonitions become boxes, and HTML comments go."""

import re

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.transforms import SphinxTransform

from coursekit.nodes import make_box

# For each admonition, the kind and the heading of its box. {hint} and {attention} are ours.
_ADMONITIONS = {
    "admonition": ("note", ""),
    "note": ("note", "Note"),
    "tip": ("note", "Conseil"),
    "seealso": ("note", "Voir aussi"),
    "important": ("takeaway", "Important"),
    "warning": ("attention", "Attention"),
    "caution": ("attention", "Attention"),
    "danger": ("attention", "Danger"),
    "error": ("attention", "Erreur"),
}
_HTML_COMMENT = re.compile(r"\s*(<!--((?!-->).)*-->\s*)+", re.DOTALL)


def _frame(admonition: nodes.Element, document: nodes.document) -> None:
    styles = (name for name in admonition["classes"] if name in _ADMONITIONS)
    kind, heading = _ADMONITIONS[admonition.tagname]
    framed = make_box(kind, heading, folded="dropdown" in admonition["classes"])
    content = list(admonition.children)
    if not heading:
        framed["kind"] = _ADMONITIONS[next(styles, "note")][0]
        framed.title[0] = nodes.inline("", "", *content.pop(0).children, classes=["box-kind"])
    framed.extend(content)
    framed.source, framed.line = admonition.source, admonition.line
    admonition["classes"] = []
    admonition.replace_self(framed)
    document.ids.update(dict.fromkeys(framed["ids"], framed))


class FitStandardMarkup(SphinxTransform):
    default_priority = 110  # Before a label passes to the element that follows it.

    def apply(self, **kwargs: object) -> None:
        for node in reversed(list(self.document.findall(nodes.Element))):
            if node.tagname in _ADMONITIONS:
                _frame(node, self.document)
            elif isinstance(node, nodes.raw) and _HTML_COMMENT.fullmatch(node.astext()):
                node.parent.remove(node)
            elif isinstance(node, nodes.abbreviation) and node.get("explanation"):
                # Neither a phone nor paper has a tooltip.
                explanation = nodes.Text(f" ({node.attributes.pop('explanation')})")
                node.parent.insert(node.parent.index(node) + 1, explanation)
            elif isinstance(node, nodes.image):
                node["classes"].append("no-scaled-link")


def _mark_note_numbers(app: Sphinx, document: nodes.document) -> None:
    """The formula checks would take them for results."""
    for node in document.findall(nodes.Element):
        if isinstance(node, nodes.footnote_reference):
            node["classes"].append("given")
        elif isinstance(node, nodes.footnote):
            next(node.findall(nodes.label))["classes"].append("given")


def setup(app: Sphinx) -> None:
    app.add_transform(FitStandardMarkup)
    app.connect("doctree-read", _mark_note_numbers)
