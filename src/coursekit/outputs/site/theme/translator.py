"""Sphinx's HTML, adapted to a phone's width, to French typography and to screen readers."""

import re
from contextlib import suppress
from typing import Any

from docutils import nodes
from sphinx.builders import Builder
from sphinx.writers.html5 import HTML5Translator

from coursekit.nodes import ancestors, is_listing
from coursekit.sphinx_internals import writes_whole_page
from thalweg.french import SPACE

# Symbols in the longest formula that is never split across lines: a third of a phone's line.
SHORT_FORMULA = 12
_PIECE = '<span class="katex-base">'
_OPENING = re.compile(r"(\(|«[\u00a0\u202f]|\w*’)*\Z")
_LONGEST_OPENING = len("(lorsqu’")
_CLOSING = re.compile(r"([.,)…-]|[\u00a0\u202f][;:?!»%])*")
_EXPONENT = re.compile(r"(?<=10)([⁻⁰¹²³⁴-⁹]+)")
_LOWERED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "−0123456789")


def with_breaks(katex: str) -> str:
    """KaTeX's HTML, with the places marked where a long formula may go to the next line."""
    mathml = katex.partition("<annotation")[0]
    symbols = re.sub(r"&\w+;", "<", re.sub(r"<[^>]*>|[\s\u2061]", "", mathml))
    if len(symbols) <= SHORT_FORMULA:
        return katex
    return katex.replace(f"</span>{_PIECE}", f'</span><span class="may-break"></span>{_PIECE}')


def _is_verbatim(node: nodes.Node) -> bool:
    return isinstance(node, nodes.literal) or is_listing(node)


class _Punctuation:
    """Browsers break lines all around KaTeX's pieces, which strands a comma or an « l’ ».

    So each formula takes them from the texts beside it. The doctree stays as it is, since the
    notebook and the search index are made from it next.
    """

    def __init__(self, document: nodes.document) -> None:
        # By id, since equal texts are equal keys.
        self._left: dict[int, str] = {}
        self.around = {
            formula: (self._take_opening(formula), self._take_closing(formula))
            for formula in document.findall(nodes.math)
        }

    def left_of(self, text: nodes.Text) -> str:
        """What the formulas have not taken."""
        return self._left.get(id(text), text.astext())

    def _take_opening(self, formula: nodes.math) -> str:
        before = formula.previous_sibling()
        if not isinstance(before, nodes.Text):
            return ""
        text = self.left_of(before)
        opening = _OPENING.search(text, max(len(text) - _LONGEST_OPENING, 0))
        assert opening
        self._left[id(before)] = text[: opening.start()]
        return opening[0]

    def _take_closing(self, formula: nodes.math) -> str:
        after = formula.next_node(descend=False, siblings=True)
        if not isinstance(after, nodes.Text):
            return ""
        closing = _CLOSING.match(after.astext())
        assert closing
        self._left[id(after)] = closing.string[closing.end() :]
        return closing[0]


class CourseTranslator(HTML5Translator):
    def __init__(self, document: nodes.document, builder: Builder) -> None:
        super().__init__(document, builder)
        self._punctuation = _Punctuation(document) if writes_whole_page(self) else None

    def visit_math(self, node: nodes.math, math_env: str = "") -> None:
        if self._punctuation is None:
            return super().visit_math(node)
        opening, closing = self._punctuation.around[node]
        formula = node.copy()
        formula["html"] = with_breaks(node["html"])
        self.body.append(f'<span class="unbroken">{self.encode(opening)}')
        with suppress(nodes.SkipNode):
            super().visit_math(formula)
        self.body.append(f"{self.encode(closing)}</span>")
        raise nodes.SkipNode

    def visit_Text(self, node: nodes.Text) -> None:
        """The text fonts have ¹, ² and ³ only, so 10⁻²⁰ would mix two typefaces."""
        if self._punctuation is None:
            return super().visit_Text(node)
        pieces = _EXPONENT.split(self._punctuation.left_of(node))
        if pieces[1:] and any(map(_is_verbatim, ancestors(node))):
            return super().visit_Text(node)
        for index, piece in enumerate(pieces):
            if index % 2:
                self.body.append(f"<sup>{piece.translate(_LOWERED)}</sup>")
            else:
                super().visit_Text(nodes.Text(piece))

    def visit_table(self, node: nodes.table) -> None:
        self.body.append('<div class="table-scroll">')
        super().visit_table(node)

    def depart_table(self, node: nodes.table) -> None:
        super().depart_table(node)
        self.body.append("</div>\n")

    def depart_field_name(self, node: nodes.field_name) -> None:
        self.body.append(f'<span class="colon">{SPACE}:</span></dt>\n')

    def add_permalink_ref(self, node: nodes.Element, title: str) -> None:
        """It would be read as part of its heading, which the page's contents already link to."""
        if node["ids"]:
            self.body.append(
                '<a class="headerlink" aria-hidden="true" tabindex="-1" '
                f'href="#{node["ids"][0]}" title="{title}">{self.config.html_permalinks_icon}</a>'
            )

    def starttag(self, node: nodes.Element, tagname: str, *args: Any, **attributes: Any) -> str:
        """Two of docutils' and Sphinx's roles break ARIA's rules."""
        if attributes.get("role") == "doc-biblioentry":
            attributes["role"] = "listitem"
        elif attributes.get("ROLE") == "heading":
            attributes["aria-level"] = 3
        return super().starttag(node, tagname, *args, **attributes)
