"""Refuses, as a page is read, the markup that the site, the PDF or a notebook would get wrong."""

import re
from pathlib import Path
from urllib.parse import urlsplit

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util import logging

from coursekit.nodes import ancestors, box
from coursekit.outputs.notebooks import has_notebook
from coursekit.outputs.pdf.documents import is_printed
from coursekit.paths import location, page_script

logger = logging.getLogger(__name__)

# The nodes of docutils and Sphinx that both outputs/pdf and outputs/notebooks write, or that are
# resolved before then. An extension answers for its own.
_PORTABLE = (
    *(nodes.document, nodes.section, nodes.title, nodes.paragraph, nodes.rubric, nodes.transition),
    *(nodes.container, nodes.compound, nodes.block_quote, nodes.literal_block, nodes.doctest_block),
    *(nodes.bullet_list, nodes.enumerated_list, nodes.list_item, nodes.math, nodes.math_block),
    *(nodes.definition_list, nodes.definition_list_item, nodes.term, nodes.definition),
    *(nodes.table, nodes.tgroup, nodes.colspec, nodes.thead, nodes.tbody, nodes.row, nodes.entry),
    *(nodes.figure, nodes.image, nodes.caption, nodes.legend, nodes.raw, nodes.meta),
    *(nodes.footnote, nodes.footnote_reference, nodes.label, nodes.Invisible),
    *(nodes.inline, nodes.strong, nodes.emphasis, nodes.literal, nodes.title_reference),
    *(nodes.subscript, nodes.superscript, nodes.abbreviation, nodes.reference),
    *(addnodes.pending_xref, addnodes.toctree, addnodes.only),
)
_STANDARD = (nodes.__name__, addnodes.__name__)
# These are reprinted on other pages, or left out of an edition.
_TRAVELLING = {"exercise", "hint", "solution", "answer", "interview"}
_LINE_BREAK = re.compile(r"<br\s*/?>\s*|\\\\\n")
_EMOJI = re.compile("[\U0001f000-\U0001faff]")
_PICTURES = (".png", ".jpg", ".jpeg")


def _is_prompt(node: nodes.Node) -> bool:
    """Markdown reads `>>>` as three quotations, one inside the other."""
    for _ in ">>>":
        if not isinstance(node, nodes.block_quote) or not node.children:
            return False
        node = node.children[0]
    return True


def _misread(node: nodes.Element) -> str | None:
    """What no output shows as its author meant."""
    if _is_prompt(node):
        return "Markdown reads >>> as a quotation: put the session in a {doctest} block"
    if isinstance(node, nodes.paragraph) and any(
        isinstance(child, nodes.Text) and "\\begin{" in child for child in node.children
    ):
        return "this formula is shown as text: put it between $$ and $$"
    if isinstance(node, nodes.footnote_reference) and _TRAVELLING & {
        parent["kind"] if isinstance(parent, box) else "" for parent in ancestors(node)
    }:
        return "exercises and answers are reprinted without footnotes: put this one in the text"
    return None


def _image_fault(env: BuildEnvironment, image: nodes.image) -> str | None:
    uri = image["uri"]
    if urlsplit(uri).scheme or not Path(env.srcdir, uri).is_file():
        return "this image is not a file of the course: save it under docs/ and give its path"
    if not uri.lower().endswith(_PICTURES):
        return "the PDF cannot print this image: convert it to PNG or JPEG"
    holder = image.parent.parent if isinstance(image.parent, nodes.paragraph) else image.parent
    if isinstance(holder, nodes.TextElement | nodes.entry):
        return "the PDF cannot print an image in a link, a title, a table or a role: use {figure}"
    return None


def _unportable(env: BuildEnvironment, node: nodes.Element) -> str | None:
    if type(node).__module__ in _STANDARD and not isinstance(node, _PORTABLE):
        return (
            f"the PDF and the notebook cannot hold a <{node.tagname}>: "
            "use a paragraph, a list or one of the boxes of AUTHORING.md"
        )
    match node:
        case nodes.image():
            return _image_fault(env, node)
        case nodes.raw():
            in_text = isinstance(node.parent, nodes.TextElement)
            if not (in_text and _LINE_BREAK.fullmatch(node.astext())):
                return (
                    f"raw {node['format']} does not reach the site, the PDF and the notebook "
                    "alike: use MyST ({sub}, {kbd}, {figure}, {folded}…)"
                )
        case nodes.caption() if not isinstance(node.parent, nodes.figure):
            return "only a figure or a table has a caption: introduce this block in a sentence"
        case nodes.table():
            for entry in node.findall(nodes.entry):
                is_text = all(isinstance(child, nodes.paragraph) for child in entry.children)
                if entry.get("morecols") or entry.get("morerows") or not is_text:
                    return "a table's cells hold text and span nothing: simplify this table"
    if any(isinstance(child, nodes.Text) and _EMOJI.search(child) for child in node.children):
        return "the PDF's fonts have no emoji: write a word"
    return None


def _refuse(env: BuildEnvironment, parent: nodes.Element, is_exported: bool) -> None:
    """What is refused leaves the page, so that no writer stumbles on it."""
    for node in list(parent.children):
        if not isinstance(node, nodes.Element) or isinstance(
            node, nodes.system_message | nodes.problematic | nodes.Invisible
        ):
            continue
        if fault := _misread(node) or (is_exported and _unportable(env, node)):
            written = node["uri"].rpartition("/")[2] if "uri" in node else node.astext()
            if isinstance(node, nodes.footnote_reference):
                written = node.rawsource
            logger.warning("%s", fault, location=location(env, node, written))
            if isinstance(node, nodes.title | nodes.caption | nodes.paragraph):
                node.clear()
            else:
                parent.remove(node)
        else:
            _refuse(env, node, is_exported)


def _check(app: Sphinx, document: nodes.document) -> None:
    docname = app.env.docname
    if page_script(app.srcdir, docname) is None:
        _refuse(app.env, document, is_printed(docname) or has_notebook(docname, document))


def setup(app: Sphinx) -> None:
    # Once Sphinx has taken the front matter and found the images.
    app.connect("doctree-read", _check, priority=900)
