"""Turns MyST-NB's cells into nodes that the site, the PDF and the notebooks all know."""

from collections.abc import Iterator, Sequence

from docutils import nodes
from IPython.core.inputtransformer2 import TransformerManager
from nbformat import NotebookNode
from sphinx.application import Sphinx
from sphinx.writers.html5 import HTML5Translator

from coursekit.markup.code_blocks import listing
from coursekit.markup.jupyter_values import choose_forms, computed, is_picture, refuse
from coursekit.nodes import make_box

LAYOUT_TAGS = {
    f"{action}-{part}" for action in ("hide", "remove") for part in ("cell", "input", "output")
}


class jupyter_cell(nodes.General, nodes.Element):
    """A MyST-NB cell (`code`), which ran in the page's kernel, and what its tags let be seen.

    Its outputs have the attribute `is_result`. `folded` and `raises` are for its notebook.
    """


def as_python(code: str) -> str:
    """A cell's code, with its magics written as calls so that it parses."""
    return TransformerManager().transform_cell(code)


def rendered_cells(document: nodes.document) -> list[nodes.container]:
    return [n for n in document.findall(nodes.container) if n.get("nb_element") == "cell_code"]


def _part(rendered: nodes.Element, name: str) -> nodes.Element | None:
    parts = (child for child in rendered.children if isinstance(child, nodes.Element))
    return next((part for part in parts if part.get("nb_element") == name), None)


def _folded(heading: str, content: list[nodes.Element]) -> list[nodes.Element]:
    fold = make_box("folded", heading, folded=True)
    fold += content
    return [fold] if content else []


def _outputs(outputs: nodes.Element, last_line: str) -> Iterator[nodes.Element]:
    choose_forms(outputs, last_line)
    for output in outputs.children:
        assert isinstance(output, nodes.Element)
        if "stderr" in output["classes"]:
            refuse(
                output,
                f"this cell warns: {output.astext().strip()}\nMend it, or tag it remove-stderr",
            )
        elif "traceback" in output["classes"]:
            # Its other lines name files of the machine that built the page.
            error = output.astext().strip().rpartition("\n")[2]
            yield computed(listing(error, "text", "cell-output"), last_line, output)
        elif isinstance(output, nodes.literal_block) and "computed" not in output:
            printed = listing(output.astext().rstrip(), "text", "cell-output")
            yield computed(printed, last_line, output)
        else:
            yield output


def _cell(rendered: nodes.Element, source: NotebookNode) -> jupyter_cell:
    code, tags = source.source.strip("\n"), set(source.metadata.layout)
    shown: list[nodes.Element] = []
    if _part(rendered, "cell_code_source") and not tags & {"remove-cell", "remove-input"}:
        shown.append(
            listing(code, "ipython3" if code.startswith("%") or "\n%" in code else "python")
        )
    outputs, results = _part(rendered, "cell_code_output"), []
    if outputs and not tags & {"remove-cell", "remove-output"}:
        results = list(_outputs(outputs, code.strip().rpartition("\n")[2].strip()))
    for result in results:
        result["is_result"] = True
    node = jupyter_cell(
        code=code,
        folded=not shown or bool(tags & {"hide-cell", "hide-input"}),
        raises="raises-exception" in source.metadata.tags,
    )
    if "hide-cell" in tags:
        node += _folded("Code et résultat" if results else "Code", shown + results)
    else:
        node += _folded("Code", shown) if "hide-input" in tags else shown
        node += _folded("Résultat", results) if "hide-output" in tags else results
    node.source, node.line = rendered.source, rendered.line
    return node


def lay_out(document: nodes.document, cells: Sequence[NotebookNode]) -> None:
    for rendered in rendered_cells(document):
        rendered.parent.replace(rendered, _cell(rendered, cells[rendered["cell_index"]]))
    choose_forms(document, "{eval} or {glue}")
    for image in document.findall(is_picture):
        assert isinstance(image, nodes.image)
        if not image.get("alt"):
            refuse(
                image,
                "this figure needs a description: `mystnb: {image: {alt: …}}` in its cell's "
                "metadata, or :alt: in a {glue:figure}",
            )


def _visit(writer: HTML5Translator, node: jupyter_cell) -> None:
    if not node.children and not node["ids"]:
        raise nodes.SkipNode
    writer.body.append(writer.starttag(node, "div", CLASS="cell jupyter"))


def _depart(writer: HTML5Translator, node: jupyter_cell) -> None:
    writer.body.append("</div>\n")


def setup(app: Sphinx) -> None:
    app.add_node(jupyter_cell, html=(_visit, _depart))
