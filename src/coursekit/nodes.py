"""The doctree nodes that the course adds, and their HTML."""

from collections.abc import Iterable, Iterator, Sequence

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.writers.html5 import HTML5Translator


class box(nodes.General, nodes.Element):
    """A titled frame. Attributes: `kind`, `folded`, and `data` for the page's scripts."""

    @property
    def title(self) -> "box_title":
        first = self[0]
        assert isinstance(first, box_title)
        return first


class box_title(nodes.Part, nodes.TextElement):
    """The first child of a box."""


class cell(nodes.General, nodes.Element):
    """Python that the reader sees (`code`), followed by what it prints."""


class hidden_code(nodes.Invisible, nodes.Element):
    """Python that only feeds the page's values (`code`). Removed once it has run."""


def ancestors(node: nodes.Node) -> Iterator[nodes.Element]:
    while node.parent is not None:
        node = node.parent
        yield node


def make_box(
    kind: str, heading: str, name: list[nodes.Node] | None = None, *, folded: bool = False
) -> box:
    title = box_title("", "", nodes.inline("", heading, classes=["box-kind"]))
    if name:
        title += [nodes.Text(" "), nodes.inline("", "", *name, classes=["box-name"])]
    return box("", title, kind=kind, folded=folded, data={})


def table_content(
    headings: Iterable[str], rows: Iterable[Iterable[nodes.Node]], widths: Sequence[int]
) -> nodes.tgroup:
    """What a table node holds; each cell of `rows` is one inline node."""

    def row(entries: Iterable[nodes.Node]) -> nodes.row:
        return nodes.row("", *(nodes.entry("", nodes.paragraph("", "", node)) for node in entries))

    columns = [nodes.colspec(colwidth=width) for width in widths]
    head = nodes.thead("", row(map(nodes.Text, headings)))
    return nodes.tgroup("", *columns, head, nodes.tbody("", *map(row, rows)), cols=len(columns))


def _open(writer: HTML5Translator, node: nodes.Element, tag: str, classes: str) -> None:
    values: dict[str, object] = node.get("data", {})
    data = {f"data-{key}": str(value) for key, value in values.items()}
    writer.body.append(writer.starttag(node, tag, "\n", False, CLASS=classes, **data))
    writer.context.append(f"</{tag}>\n")


def _close(writer: HTML5Translator, node: nodes.Element) -> None:
    writer.body.append(writer.context.pop())


def _visit_box(writer: HTML5Translator, node: box) -> None:
    _open(writer, node, "details" if node["folded"] else "div", f"box {node['kind']}")


def _visit_box_title(writer: HTML5Translator, node: box_title) -> None:
    _open(writer, node, "summary" if node.parent["folded"] else "p", "box-title")


def _visit_cell(writer: HTML5Translator, node: cell) -> None:
    _open(writer, node, "div", "cell")


def setup(app: Sphinx) -> None:
    app.add_node(box, html=(_visit_box, _close))
    app.add_node(box_title, html=(_visit_box_title, _close))
    app.add_node(cell, html=(_visit_cell, _close))
