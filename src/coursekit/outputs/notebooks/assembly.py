"""Groups Markdown and code into the cells of a notebook."""

import base64
import mimetypes
from collections.abc import Iterable
from pathlib import Path

import nbformat
from docutils import nodes
from nbformat import NotebookNode, v4
from sphinx.application import Sphinx

from coursekit.outputs.notebooks.blocks import Blocks, Code, Piece, Prose
from coursekit.outputs.notebooks.sources import needed_packages
from coursekit.outputs.wheel import requirements, wheel

_METADATA = {
    "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
    "language_info": {"name": "python"},
}
# Colab folds a cell behind the title on its first line.
_COLAB_TITLE = "# @title"
_INSTALLER = Path(__file__).with_name("installer.py")


def _code_cell(code: Code) -> NotebookNode:
    cell = v4.new_code_cell(code.source, outputs=list(code.outputs))
    if code.folded:
        cell.metadata.jupyter = {"source_hidden": True}
    if code.source.startswith(_COLAB_TITLE):
        cell.metadata.cellView = "form"
    if code.raises:
        cell.metadata.tags = ["raises-exception"]
    return cell


def _markdown_cell(text: str, pictures: dict[str, Path]) -> NotebookNode:
    cell = v4.new_markdown_cell(text)
    attachments = {
        name: {mimetypes.guess_type(name)[0]: base64.b64encode(file.read_bytes()).decode()}
        for name, file in pictures.items()
        if f"(attachment:{name})" in text
    }
    if attachments:
        cell.attachments = attachments
    return cell


def _merge(pieces: list[Piece]) -> list[Piece]:
    merged: list[Piece] = []
    for piece in pieces:
        last = merged[-1] if merged else None
        if (
            isinstance(piece, Prose)
            and isinstance(last, Prose)
            and not (piece.opens_cell or last.name)
        ):
            merged[-1] = Prose(f"{last.text}\n\n{piece.text}")
        else:
            merged.append(piece)
    return merged


def _notice(app: Sphinx, blocks: Blocks) -> Prose:
    course = blocks.inline.link(f"*{app.config.project}*", "")
    return Prose(
        f"Ce notebook est tiré du cours {course}. Exécutez ses cellules dans l’ordre, à commencer "
        "par la suivante, qui est repliée\u00a0: elle contient `thalweg`, le paquet du cours, et "
        "installe ce qui manque."
    )


def _installation(needed: list[str]) -> Code:
    """It holds the wheel, so that the notebook needs neither the site nor this edition of it."""
    package = wheel()
    installer = _INSTALLER.read_text(encoding="utf-8").split('"""', 2)[2].strip()
    # The wheel takes a single line, far from the call, which a traceback would quote.
    source = (
        f"{_COLAB_TITLE} Installation : exécutez cette cellule en premier\n"
        f"# La ligne suivante est le fichier {package.name}, en base 64.\n"
        f'_wheel = "{base64.b64encode(package.content).decode()}"\n\n\n'
        f"{installer}\n\n\n"
        f"_install(_wheel, {package.digest!r}, {package.python!r}, {needed!r})\n"
        "del _install, _wheel"
    )
    return Code(source, folded=True, name="installation")


def to_notebook(app: Sphinx, docname: str, content: Iterable[nodes.Node]) -> NotebookNode:
    """The notebook of resolved nodes that belong to the page `docname`.

    Each cell becomes a code cell. A node that has no Markdown form raises UnfitError.
    """
    blocks = Blocks(app, docname)
    pieces = blocks.convert(content)
    packages = {name for p in pieces if isinstance(p, Code) for name in needed_packages(p.source)}
    needed = requirements(docname, (f"import {name}" for name in packages))
    pieces[1:1] = [_notice(app, blocks), _installation(needed)]
    notebook = v4.new_notebook(metadata=_METADATA)
    for index, piece in enumerate(_merge(pieces)):
        if isinstance(piece, Code):
            cell = _code_cell(piece)
        else:
            cell = _markdown_cell(piece.text, blocks.inline.attachments)
        cell.id = piece.name or f"cellule-{index}"
        notebook.cells.append(cell)
    return notebook


def write_notebook(notebook: NotebookNode, file: Path) -> None:
    nbformat.validate(notebook)
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(v4.writes(notebook, split_lines=False) + "\n", encoding="utf-8")
