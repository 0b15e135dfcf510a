"""Turns the blocks of a resolved doctree into a flat run of Markdown and code."""

import base64
import html
import itertools
import mimetypes
import re
import string
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from docutils import nodes
from nbformat import NotebookNode, v4
from sphinx.application import Sphinx

from coursekit.markup.jupyter_cells import jupyter_cell
from coursekit.nodes import box, cell
from coursekit.outputs.notebooks.inline import Inline, UnfitError, unknown
from coursekit.outputs.notebooks.sources import downloadable, needed_packages
from coursekit.outputs.wheel import DISTRIBUTIONS
from coursekit.teaching.written_answers import written_answer


@dataclass(frozen=True)
class Prose:
    """With a `name`, it has a cell to itself, whose id that is."""

    text: str
    opens_cell: bool = False
    name: str = ""


@dataclass(frozen=True)
class Code:
    source: str
    outputs: tuple[NotebookNode, ...] = ()
    folded: bool = False
    name: str = ""
    raises: bool = False


Piece = Prose | Code


def _wrap(pieces: list[Piece], frame: Callable[[str, bool], str]) -> list[Piece]:
    """Frame each stretch of prose, told whether it is the first: no frame can hold a code cell."""
    wrapped: list[Piece] = []
    for is_prose, group in itertools.groupby(pieces, lambda piece: isinstance(piece, Prose)):
        if is_prose:
            text = "\n\n".join(piece.text for piece in group if isinstance(piece, Prose))
            wrapped.append(Prose(frame(text, not wrapped)))
        else:
            wrapped += group
    return wrapped


def _quote(text: str, first: bool = True) -> str:
    return "\n".join(f"> {line}".rstrip() for line in text.split("\n"))


def _item(pieces: list[Piece], marker: str) -> list[Piece]:
    indented = "\n" + " " * len(marker)
    return _wrap(
        pieces, lambda text, first: marker + text.replace("\n", indented) if first else text
    )


def _in_new_cell(pieces: list[Piece]) -> list[Piece]:
    return [replace(p, opens_cell=True) if isinstance(p, Prose) else p for p in pieces]


class Blocks:
    def __init__(self, app: Sphinx, docname: str) -> None:
        self.docname = docname
        self.inline = Inline(app, docname)
        self.section_numbers = app.env.toc_secnumbers.get(docname, {})
        self.numbers = app.env.toc_fignumbers.get(docname, {})
        self.depth = 0

    def convert(self, children: Iterable[nodes.Node]) -> list[Piece]:
        return [piece for child in children for piece in self._node(child)]

    def _node(self, node: nodes.Node) -> list[Piece]:
        match node:
            case cell():
                printed = tuple(map(self._output, node.children[1:]))
                fingerprint = node["data"].get("cell")
                name = f"code-{fingerprint}" if fingerprint else ""
                return [Code(self._source(node), printed, name=name)]
            case jupyter_cell():
                return self._jupyter_cell(node)
            case nodes.footnote():
                label, *content = node.children
                mark = f"<sup>{label.astext()}</sup> "
                return _wrap(self.convert(content), lambda text, first: mark * first + text)
            case written_answer():
                text = f"**{node['label']}**\n\nDouble-cliquez ici pour écrire."
                return [Prose(text, opens_cell=True, name=node["name"])]
            case box():
                return self._box(node)
            case nodes.section():
                return self._section(node)
            case nodes.paragraph():
                return self._paragraph(node)
            case nodes.rubric() | nodes.term():
                return [Prose(f"**{self.inline.text(node.children).strip()}**")]
            case nodes.math_block():
                number = self._number("displaymath", node)
                tag = rf" \tag{{{number}}}" if number else ""
                return [Prose(f"$${self.inline.formula(node)}{tag}$$")]
            case nodes.literal_block() | nodes.doctest_block():
                return [self._listing(node)]
            case nodes.bullet_list() | nodes.enumerated_list():
                return self._list(node)
            case nodes.figure():
                return self.convert(node.children)
            case nodes.caption():
                return [Prose(self._caption("Figure", "figure", node))]
            case nodes.image():
                return [Prose(self.inline.image(node))]
            case nodes.table():
                return self._table(node)
            case nodes.block_quote():
                return _wrap(self.convert(node.children), _quote)
            case nodes.transition():
                return [Prose("---")]
            case nodes.Invisible() | nodes.meta():
                return []
            case (
                nodes.container()
                | nodes.compound()
                | nodes.legend()
                | nodes.definition_list()
                | nodes.definition_list_item()
                | nodes.definition()
            ):
                return self.convert(node.children)
        raise unknown(self.docname, node)

    def _source(self, node: cell | jupyter_cell) -> str:
        source = downloadable(node["code"])
        if unknown := sorted(needed_packages(source) - DISTRIBUTIONS.keys()):
            raise UnfitError(
                f"{self.docname}: readers could not install {', '.join(unknown)}; "
                "add it to coursekit.outputs.wheel.DISTRIBUTIONS",
                node,
            )
        return source

    def _output(self, node: nodes.Node) -> NotebookNode:
        if isinstance(node, nodes.figure):
            return self._output(node[0])
        if isinstance(node, nodes.literal_block):
            return v4.new_output("stream", name="stdout", text=f"{node.astext()}\n")
        if isinstance(node, nodes.image):
            file = self.inline.file(node)
            picture = base64.b64encode(file.read_bytes()).decode()
            data = {mimetypes.guess_type(file)[0]: picture, "text/plain": node.get("alt", "")}
            return v4.new_output("display_data", data)
        text = "\n\n".join(piece.text for piece in self._node(node) if isinstance(piece, Prose))
        return v4.new_output("display_data", {"text/markdown": text})

    def _jupyter_cell(self, node: jupyter_cell) -> list[Piece]:
        """Even a removed cell is kept, folded: the next ones need it."""
        results = [child for child in node.findall(nodes.Element) if "is_result" in child]
        outputs = tuple(map(self._output, results))
        code = Code(self._source(node), outputs, node["folded"], raises=node["raises"])
        captions = (part for figure in node.findall(nodes.figure) for part in figure.children[1:])
        return [code, *self.convert(captions)]

    def _number(self, counter: str, node: nodes.Element) -> str:
        numbers = self.numbers.get(counter, {})
        found = next((numbers[anchor] for anchor in node["ids"] if anchor in numbers), ())
        return ".".join(map(str, found))

    def _caption(self, kind: str, counter: str, node: nodes.Element) -> str:
        # Without an address, « Voir le script » would point at nothing.
        kept = [
            child
            for child in node.children
            if self.inline.page_url
            or not (isinstance(child, nodes.inline) and "script-link" in child["classes"])
        ]
        number = self._number(counter, node.parent)
        return (f"**{kind} {number}.** " if number else "") + self.inline.text(kept).strip()

    def _section(self, node: nodes.section) -> list[Piece]:
        title, *content = node.children
        anchor = f"#{node['ids'][0]}" if self.depth and node["ids"] else ""
        number = ".".join(map(str, self.section_numbers.get(anchor) or ()))
        self.depth += 1
        words = ["#" * self.depth, number and f"{number}.", self.inline.text(title.children)]
        pieces = [Prose(" ".join(filter(None, words)), opens_cell=True), *self.convert(content)]
        self.depth -= 1
        return pieces

    def _paragraph(self, node: nodes.paragraph) -> list[Piece]:
        text = self.inline.text(node.children).strip()
        if "tab-label" in node["classes"]:
            return [] if text == "Python" else [Prose(f"**En {text}**")]
        # What would otherwise start a list, a heading or a quotation.
        text = re.sub(r"^(\d+)(?=[.)](?: |$))|^(?=[-+#>])", lambda match: f"{match[0]}\\", text)
        return [Prose(text)] if text else []

    def _listing(self, node: nodes.Element) -> Prose:
        code = node.astext()
        fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", code))])
        language = node.get("language", "none").replace("none", "text")
        return Prose(f"{fence}{language}\n{code}\n{fence}")

    def _list(self, node: nodes.Element) -> list[Piece]:
        pieces: list[Piece] = []
        for index, item in enumerate(node.children):
            content = self.convert(item.children) or [Prose("")]
            if "choices" in node["classes"]:
                pieces += _item(content, f"({string.ascii_lowercase[index]}) ")
            elif isinstance(node, nodes.enumerated_list):
                pieces += _item(content, f"{node.get('start', 1) + index}. ")
            else:
                pieces += _item(content, "- ")
        return pieces

    def _entry(self, entry: nodes.Node) -> str:
        assert isinstance(entry, nodes.Element)
        if entry.get("morecols") or entry.get("morerows"):
            raise unknown(self.docname, entry)
        for child in entry.children:
            if not isinstance(child, nodes.paragraph):
                raise unknown(self.docname, child)
        return "<br>".join(self.inline.text(p.children, in_table=True) for p in entry.children)

    def _table(self, node: nodes.table) -> list[Piece]:
        rows = [list(map(self._entry, row.children)) for row in node.findall(nodes.row)]
        if node.next_node(nodes.thead) is None:
            rows.insert(0, [""] * len(rows[0]))
        rows.insert(1, ["---"] * len(rows[0]))
        titles = [child for child in node.children if isinstance(child, nodes.title)]
        return [
            *(Prose(self._caption("Tableau", "table", title)) for title in titles),
            Prose("\n".join(f"| {' | '.join(row)} |" for row in rows)),
        ]

    def _box(self, node: box) -> list[Piece]:
        content = self.convert(node.children[1:])
        if node["kind"] == "in-code":
            return content
        if node["kind"] == "lab":
            page = self.inline.link("la page du cours", f"#labo-{node['data']['lab']}")
            content.insert(0, Prose(f"*Cette figure se manipule sur {page}.*"))
        if node["folded"]:
            return self._fold(node, content)
        kind, *rest = (child for child in node.title.children if child.astext().strip())
        heading = [f"**{self.inline.text([kind])}**", *(self.inline.text([part]) for part in rest)]
        return _in_new_cell(_wrap([Prose(" · ".join(heading)), *content], _quote))

    def _fold(self, node: box, content: list[Piece]) -> list[Piece]:
        # Markdown is not read inside <summary>, but formulas are.
        summary = "".join(
            f"${self.inline.formula(text.parent)}$"
            if isinstance(text.parent, nodes.math)
            else html.escape(text.astext(), quote=False)
            for text in node.title.findall(nodes.Text)
        )

        def frame(text: str, first: bool) -> str:
            title = summary if first else f"{summary} (suite)"
            return f"<details><summary><b>{title}</b></summary>\n\n{text}\n\n</details>"

        if not content or isinstance(content[0], Code):
            content = [Prose("Dépliez la cellule suivante."), *content]
        # A solution keeps its answer to itself until it is run.
        hidden = [
            replace(p, folded=True, outputs=()) if isinstance(p, Code) else p for p in content
        ]
        return _wrap(hidden, frame)
