"""What a kernel computes for a page: a cell's displays, {eval} and {glue}.

Each gets one form, the same everywhere, and the attribute `computed`, which names it in the pins.
"""

import re
from collections.abc import Callable
from typing import Any, TypeVar

from bs4 import BeautifulSoup
from docutils import nodes
from docutils.utils import get_source_line
from myst_nb.ext.eval import EvalRoleAny
from myst_nb.ext.glue.directives import PasteMarkdownDirective, PasteMathDirective
from myst_nb.ext.glue.roles import PasteMarkdownRole, PasteRoleAny, PasteTextRole
from myst_nb.ext.glue.utils import PendingGlueReference
from sphinx.application import Sphinx
from sphinx.util import logging

from coursekit.execution.pins import in_french
from coursekit.markup.code_blocks import listing
from coursekit.nodes import table_content
from coursekit.paths import locate

logger = logging.getLogger(__name__)

_Node = TypeVar("_Node", bound=nodes.Element)
_Role = Callable[..., tuple[list[nodes.Node], list[nodes.system_message]]]

_PICTURES = ("image/png", "image/jpeg")
_RICH_TEXT = ("text/markdown", "text/latex")
# What Python prints of an object that has no text: <Figure size …>, [<Line2D at 0x…>].
_NO_TEXT = re.compile(r"\A<(Figure|IPython)\b.*>\Z| at 0x[0-9a-f]+>")


def refuse(node: nodes.Element, message: str) -> None:
    logger.warning("%s", message, location="{}:{}".format(*get_source_line(node)))


def computed(node: _Node, name: str, origin: nodes.Element) -> _Node:
    node["computed"] = name
    node["classes"].append("value")
    node.source, node.line = get_source_line(origin)
    return node


def is_picture(node: nodes.Node) -> bool:
    return isinstance(node, nodes.image) and "drawn" in node


def _table(html: str) -> nodes.table | None:
    """A grid of plain cells, as pandas and thalweg write them."""
    soup = BeautifulSoup(html, "html.parser")
    rows = [[entry.get_text().strip() for entry in row(["th", "td"])] for row in soup("tr")]
    if (
        len(soup("table")) != 1
        or len(set(map(len, rows))) != 1
        or soup.select("[colspan], [rowspan]")
    ):
        return None
    has_head = not soup("tr")[0]("td")
    body = [[nodes.Text(in_french(entry)) for entry in row] for row in rows[has_head:]]
    content = table_content(rows[0], body, [1] * len(rows[0]))
    if not has_head:
        content.remove(next(content.findall(nodes.thead)))
    return nodes.table("", content, classes=["colwidths-auto"])


def _form(bundle: nodes.Element, name: str) -> list[nodes.Node]:
    forms = {form["mime_type"]: form for form in bundle.children if isinstance(form, nodes.Element)}
    in_text = isinstance(bundle.parent, nodes.TextElement)
    for kind in _PICTURES:
        if kind in forms:
            image = next(forms[kind].findall(nodes.image))
            image["drawn"] = True
            image.source, image.line = get_source_line(bundle)
            return [image]
    content = next((forms[kind].children for kind in _RICH_TEXT if kind in forms), [])
    if not content and not in_text and "text/html" in forms:
        table = _table(forms["text/html"].astext())
        content = [table] if table else []
    if content:
        return content if in_text else [computed(nodes.container("", *content), name, bundle)]
    text = forms["text/plain"].astext() if "text/plain" in forms else ""
    if "text/plain" not in forms or _NO_TEXT.search(text):
        if forms:
            refuse(
                bundle,
                f"the page cannot show {text or ', '.join(forms)}: display text, Markdown, Math, "
                "a plain table or a PNG, or end the cell with `;` to display nothing",
            )
        return []
    if in_text:
        return [nodes.Text(in_french(text))]
    return [computed(listing(text, "text", "cell-output"), name, bundle)]


def choose_forms(tree: nodes.Element, name: str) -> None:
    """MyST-NB keeps every form of a value, for each builder to choose differently."""
    for node in list(tree.findall(nodes.Element)):
        if node.get("nb_element") == "mime_bundle":
            node.parent.replace(node, _form(node, name))
        elif isinstance(node, PendingGlueReference):
            refuse(node, "a value from another page would not follow it: compute it on this page")
            node.parent.remove(node)
        elif "pasted-text" in node["classes"]:
            node[:] = [nodes.Text(in_french(node.astext()))]


def _computing_role(role: _Role) -> _Role:
    def run(
        name: str, rawtext: str, text: str, lineno: int, inliner: Any, *options: Any
    ) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        place = nodes.inline()
        place.line = lineno
        written = f"{{{name}}}`{text}`"
        place.source, place.line = locate(inliner.document.settings.env, place, written)
        content, messages = role(name, rawtext, text, place.line, inliner, *options)
        return [computed(nodes.inline("", "", *content), written, place)], messages

    return run


def _computing_directive(directive: type[Any]) -> type[Any]:
    class Computing(directive):
        def run(self) -> list[nodes.Node]:
            node = nodes.container("", *super().run())
            node.source, node.line = self.source, self.line
            return [computed(node, f"{{{self.name}}} {self.arguments[0]}", node)]

    return Computing


def setup(app: Sphinx) -> None:
    app.setup_extension("myst_nb")
    app.add_role("eval", _computing_role(EvalRoleAny()), override=True)
    app.add_role("glue", _computing_role(PasteRoleAny()), override=True)
    roles = {"": PasteRoleAny, "any": PasteRoleAny, "text": PasteTextRole, "md": PasteMarkdownRole}
    for name, role in roles.items():
        app.add_role_to_domain("glue", name, _computing_role(role()), override=True)
    for name, directive in {"md": PasteMarkdownDirective, "math": PasteMathDirective}.items():
        app.add_directive_to_domain("glue", name, _computing_directive(directive), override=True)
