"""Turns the inline nodes of a resolved doctree into LaTeX, links included."""

import re
from collections.abc import Iterable
from urllib.parse import quote

from docutils import nodes
from sphinx.util import logging

from coursekit.outputs.pdf import text

logger = logging.getLogger(__name__)

PAGE_MARK = "%"  # Starts the address of a page of the site.

# Where inline code may break: between the words of a name or a path, or inside an endless word.
_HINGE = re.compile(r"(?<=\w\w[._(/])(?=[^\W\d]{3})|(?<=[^\W_]{10})(?=[^\W_]{10})")
_STYLED = {
    "box-kind": "boxkind",
    "box-name": "boxname",
    "box-level": "boxlevel",
    "sheet-time": "aside",
    "marks": "aside",
    "script-link": "mbox",
}

Place = tuple[str, str]  # A page, and an anchor in it or "".


def unknown(docname: str, node: nodes.Node) -> str:
    where = node if node.line else docname
    logger.warning("the PDF cannot print a %s node", type(node).__name__, location=where)
    return ""


def destination(docname: str, link: nodes.reference) -> Place | None:
    if "refid" in link:
        return docname, link["refid"]
    address = link.get("refuri", "")
    if address and not address.startswith((PAGE_MARK, "#")):
        return None
    page, _, anchor = address.removeprefix(PAGE_MARK).partition("#")
    return page or docname, anchor


class Links:
    """Knows which links stay inside a document, and names their targets."""

    def __init__(self, trees: dict[str, nodes.document], site_url: str) -> None:
        self.site_url = site_url
        wanted = {
            destination(page, link)
            for page, tree in trees.items()
            for link in tree.findall(nodes.reference)
        }
        present = [(page, "") for page in trees] + [
            (page, anchor)
            for page, tree in trees.items()
            for node in tree.findall(nodes.Element)
            for anchor in node["ids"]
        ]
        linked = (place for place in dict.fromkeys(present) if place in wanted)
        self.names = {place: f"target.{number}" for number, place in enumerate(linked)}

    def anchors(self, page: str, ids: Iterable[str]) -> str:
        names = (self.names.get((page, anchor)) for anchor in ids)
        return "".join(rf"\anchor{{{name}}}" for name in names if name)

    def link(self, docname: str, link: nodes.reference, words: str) -> str:
        place = destination(docname, link)
        if place is None:
            url = link["refuri"]
        elif place in self.names:
            is_term = place[1].startswith("term-")
            return rf"\{'termlink' if is_term else 'innerlink'}{{{self.names[place]}}}{{{words}}}"
        elif self.site_url:
            url = f"{self.site_url}/{quote(place[0])}.html#{quote(place[1])}".removesuffix("#")
        else:
            return words
        return rf"\outerlink{{{text.address(url)}}}{{{words}}}"


class Inline:
    def __init__(self, docname: str, links: Links) -> None:
        self.docname = docname
        self.links = links

    def anchors(self, node: nodes.Element) -> str:
        return self.links.anchors(self.docname, node["ids"])

    def convert(self, children: Iterable[nodes.Node]) -> str:
        return "".join(
            self.anchors(child) + self._element(child)
            if isinstance(child, nodes.Element)
            else text.prose(child.astext())
            for child in children
        )

    def _element(self, node: nodes.Element) -> str:
        match node:
            case nodes.math():
                return rf"\({' '.join(node.astext().split())}\)"
            case nodes.literal():
                pieces = _HINGE.split(node.astext())
                return r"\code{" + r"\codehinge{}".join(map(text.code, pieces)) + "}"
            case nodes.raw():
                is_line_break = node["format"] == "html" and node.astext().startswith("<br")
                return r"\newline{}" if is_line_break else ""
            case nodes.comment() | nodes.system_message():
                return ""
        words = self.convert(node.children)
        match node:
            case nodes.reference():
                return self.links.link(self.docname, node, words)
            case nodes.strong():
                return rf"\textbf{{{words}}}"
            case nodes.emphasis() | nodes.title_reference():
                return rf"\emph{{{words}}}"
            case nodes.superscript() | nodes.subscript():
                return rf"\text{node.tagname}{{{words}}}"
            case nodes.footnote_reference():
                return rf"\notemark{{{words}}}"
            case nodes.inline():
                styles = [name for name in node["classes"] if name in _STYLED]
                return rf"\{_STYLED[styles[0]]}{{{words}}}" if styles else words
            case nodes.target() | nodes.abbreviation() | nodes.Invisible():
                return words
        return unknown(self.docname, node)
