"""Writes the running text of a resolved doctree as the Markdown that Jupyter reads."""

import re
from collections.abc import Iterable
from pathlib import Path
from urllib.parse import quote, urljoin, urlsplit

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.errors import ExtensionError

from coursekit.tex import expand

_ENTITIES = {"<": "&lt;", "$": "<span>$</span>"}


class UnfitError(ExtensionError):
    def __init__(self, message: str, node: nodes.Node) -> None:
        super().__init__(message)
        self.node = node


def unknown(docname: str, node: nodes.Node) -> UnfitError:
    return UnfitError(
        f"{docname}: a notebook cannot hold a <{type(node).__name__}> node "
        f"({node.astext()[:60]!r}); teach it to coursekit.outputs.notebooks",
        node,
    )


def escape(text: str) -> str:
    text = re.sub(r"[\\`*_|~]|&(?=#?\w+;)|(?<=\])\(", r"\\\g<0>", text.replace("\n", " "))
    return re.sub(r"[<$]", lambda match: _ENTITIES[match[0]], text)


def _surround(text: str, opening: str, closing: str) -> str:
    """Markdown ignores a delimiter that has a space on its inner side."""
    core = text.strip()
    return text.replace(core, f"{opening}{core}{closing}", 1) if core else text


def _bracketed(text: str) -> str:
    return "[" + text.replace("[", "&#91;").replace("]", "&#93;") + "]"


class Inline:
    """`attachments` collects the pictures met on the way."""

    def __init__(self, app: Sphinx, docname: str) -> None:
        self.app, self.docname = app, docname
        self.attachments: dict[str, Path] = {}
        site = app.config.site_url
        self.page_url = f"{site}/{quote(docname)}.html" if site else ""

    def formula(self, node: nodes.Element) -> str:
        return expand(node.astext(), self.app.config.math_macros)

    def link(self, text: str, target: str) -> str:
        """A relative link would lead nowhere from a downloaded file."""
        address = urljoin(self.page_url, target)
        if not urlsplit(address).scheme:
            return text
        return f"{_bracketed(text)}({quote(address, safe='%/:?#&=@+,;')})"

    def file(self, node: nodes.image) -> Path:
        # By now the HTML writer may have changed `uri`.
        return Path(self.app.srcdir, node["candidates"]["*"])

    def image(self, node: nodes.image) -> str:
        file = self.file(node)
        name = re.sub(r"[^\w.-]", "-", file.name, flags=re.ASCII)
        while self.attachments.setdefault(name, file) != file:
            name = f"autre-{name}"
        return f"!{_bracketed(escape(node.get('alt', '')))}(attachment:{name})"

    def text(self, children: Iterable[nodes.Node], *, in_table: bool = False) -> str:
        return "".join(self._node(child, in_table) for child in children)

    def _node(self, node: nodes.Node, in_table: bool) -> str:
        match node:
            case nodes.Text():
                return escape(node.astext())
            case nodes.math():
                tex = self.formula(node)
                if in_table:
                    tex = tex.replace(r"\|", r"\Vert{}").replace("|", r"\vert{}")
                return f"${tex}$"
            case nodes.literal():
                code = node.astext().replace("\n", " ").replace("|", r"\|" if in_table else "|")
                return f"`` {code} ``" if "`" in code else f"`{code}`"
            case nodes.image():
                return self.image(node)
            case nodes.comment() | addnodes.index():
                return ""
        inner = self.text(node.children, in_table=in_table)
        match node:
            case nodes.strong():
                return _surround(inner, "**", "**")
            case nodes.emphasis() | nodes.title_reference():
                return _surround(inner, "*", "*")
            case nodes.superscript() | nodes.footnote_reference():
                return f"<sup>{inner}</sup>"
            case nodes.subscript():
                return f"<sub>{inner}</sub>"
            case addnodes.download_reference() if "filename" in node:
                return self.link(
                    inner, f"{'../' * self.docname.count('/')}_downloads/{node['filename']}"
                )
            case nodes.reference():
                return self.link(inner, node.get("refuri", f"#{node.get('refid', '')}"))
            case nodes.inline() | nodes.target() | nodes.abbreviation():
                return inner
            case nodes.raw() if node["format"] in ("html", "latex"):
                return node.astext().strip() if node["format"] == "html" else ""
        raise unknown(self.docname, node)
