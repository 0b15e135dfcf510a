"""French typography: one kind of apostrophe, and spaces that keep punctuation on its line."""

import re

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.transforms import SphinxTransform

from thalweg.french import SPACE, THIN

_VERBATIM = (nodes.FixedTextElement, nodes.literal, nodes.math, nodes.raw, addnodes.desc_signature)
_RULES = [
    (re.compile("'"), "’"),
    (re.compile(" -- "), " : "),  # How Sphinx introduces a parameter's description.
    (re.compile(r"[ \n]+(?=[:»])|(?<=«)[ \n]+"), SPACE),
    (re.compile(r"[ \n]+(?=[;?!%])|(?<=\d) (?=\d{3}\b)"), THIN),
    (re.compile(r"(?<=§) |(?<=\d) (?=h\b|min\b)|(?<=\d\u00a0h) (?=\d)"), SPACE),
]


def typeset(text: str) -> str:
    for pattern, replacement in _RULES:
        text = pattern.sub(replacement, text)
    return text


def _typeset_tree(element: nodes.Element) -> None:
    if isinstance(element, nodes.image) and "alt" in element:
        element["alt"] = typeset(element["alt"])
    if isinstance(element, addnodes.pending_xref) and element["reftype"] == "term":
        element["reftarget"] = typeset(element["reftarget"])
    for index, child in enumerate(element.children):
        if isinstance(child, nodes.Text):
            element[index] = nodes.Text(typeset(child))
        elif isinstance(child, nodes.Element) and not isinstance(child, _VERBATIM):
            _typeset_tree(child)


class Typeset(SphinxTransform):
    default_priority = 750

    def apply(self, **kwargs: object) -> None:
        _typeset_tree(self.document)


def setup(app: Sphinx) -> None:
    app.add_transform(Typeset)
