"""Has MyST-NB run every cell of a notebook in its place, and tell the true line of each."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

import nbformat
from docutils import nodes
from myst_nb.core.execute import ExecutionError
from myst_nb.core.execute.inline import ModifiedNotebookClient
from myst_nb.core.read import create_nb_reader
from myst_nb.core.render import strip_ansi
from myst_nb.sphinx_ import Parser
from myst_parser.parsers.sphinx_ import MystParser
from nbclient.exceptions import CellExecutionError, DeadKernelError
from nbformat import NotebookNode, v4
from sphinx.application import Sphinx
from sphinx.util import logging

from coursekit.execution.gallery import DPI
from coursekit.markup.jupyter_cells import LAYOUT_TAGS, lay_out, rendered_cells
from coursekit.paths import THALWEG

logger = logging.getLogger(__name__)

_KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
_PREPARATION = "__import__('runpy').run_path({!r})['prepare']({!r}, {})".format(
    str(Path(__file__).with_name("kernel.py")), str(THALWEG.parent), DPI
)
_ALREADY_READ = ("nbformat.reads", {"as_version": 4})
# MyST-NB, then MyST, each add one to a line of the notebook's `source_map`.
_MAP_OFFSET = 2


def _first_lines(notebook: NotebookNode, text: str) -> Iterator[int]:
    """Where each cell's source starts in the file. Jupyter writes one line of it per line."""
    if "source_map" not in notebook.metadata or text.lstrip().startswith("{"):
        for found in re.finditer(r'"source"\s*:\s*\[?\s*', text):
            yield text.count("\n", 0, found.end()) + 1
        return
    lines = text.splitlines()
    for cell, start in zip(notebook.cells, notebook.metadata.source_map, strict=True):
        first = cell.source.partition("\n")[0].strip()
        yield next((n for n in range(start, len(lines)) if lines[n].strip() == first), start) + 1


def _prepare(notebook: NotebookNode, text: str, path: Path) -> None:
    """Stored outputs and the author's own kernel say nothing about this tree's thalweg."""
    for cell, line in zip(notebook.cells, _first_lines(notebook, text), strict=False):
        cell.metadata.first_line = line
        if cell.cell_type != "code":
            continue
        cell.outputs, cell.execution_count = [], None
        tags = [tag.replace("_", "-") for tag in cell.metadata.get("tags", [])]
        if "skip-execution" in tags:
            logger.warning(
                "this cell is never run: drop its skip-execution tag", location=f"{path}:{line}"
            )
        # MyST-NB would run a removed cell late or never, and leave no trace of it to download.
        cell.metadata.layout = [tag for tag in tags if tag in LAYOUT_TAGS]
        cell.metadata.tags = [tag for tag in tags if tag not in LAYOUT_TAGS]
    notebook.cells.insert(
        0, v4.new_code_cell(_PREPARATION, metadata={"tags": ["remove-cell"], "first_line": 1})
    )
    # Other tools' settings would be read as the page's text.
    kept = {
        key: value
        for key, value in notebook.metadata.items()
        if key in ("myst", "mystnb") or not isinstance(value, dict)
    }
    kept.get("mystnb", {}).pop("execution_mode", None)
    starts = [cell.metadata.first_line - _MAP_OFFSET for cell in notebook.cells]
    notebook.metadata = nbformat.from_dict(kept | {"kernelspec": _KERNEL, "source_map": starts})
    _, current = nbformat.validator.normalize(notebook | {"nbformat_minor": v4.nbformat_minor})
    notebook.update(current)


def _failure(
    notebook: NotebookNode, document: nodes.document, error: BaseException
) -> tuple[str, int]:
    """What stopped the kernel, and where: in the first cell that the page does not hold."""
    done = max((node["cell_index"] for node in rendered_cells(document)), default=0)
    cell = next(c for c in notebook.cells[done + 1 :] if c.cell_type == "code" and c.source.strip())
    if not isinstance(error, CellExecutionError):
        return str(error).partition("\n")[0], cell.metadata.first_line
    frame = re.search(r"Cell In\[\d+\], line (\d+)", strip_ansi(error.traceback))
    line = cell.metadata.first_line + (int(frame[1]) - 1 if frame else 0)
    return f"{error.ename}: {error.evalue}", line


class PageParser(Parser):
    def parse(self, inputstring: str, document: nodes.document) -> None:
        env = document.settings.env
        path, settings = Path(env.doc2path(env.docname)), env.mystnb_config
        reader = create_nb_reader(str(path), env.myst_config, settings, inputstring)
        if reader is None:
            super().parse(inputstring, document)
            lay_out(document, [])
            return
        try:
            notebook = reader.read(inputstring)
        except Exception as error:  # JSON's, YAML's, nbformat's and MyST-NB's share no base.
            self._give_up(document, f"this notebook cannot be read: {error}", f"{path}:1")
            return
        _prepare(notebook, inputstring, path)
        for cell in notebook.cells:
            if "load" in cell.metadata:
                env.note_dependency(path.parent / cell.metadata.load)
        env.mystnb_config = settings.copy(custom_formats={path.suffix: _ALREADY_READ})
        try:
            super().parse(json.dumps(notebook, default=str), document)
        except (ExecutionError, DeadKernelError) as error:
            reason, line = _failure(notebook, document, error.__cause__ or error)
            self._give_up(document, f"the page's code failed: {reason}", f"{path}:{line}")
            del document["nb_renderer"]
        finally:
            env.mystnb_config = settings
        lay_out(document, notebook.cells)

    def _give_up(self, document: nodes.document, reason: str, where: str) -> None:
        logger.warning("%s", reason, location=where)
        MystParser.parse(self, "", document)  # MyST's transforms need a parse that has ended.


def setup(app: Sphinx) -> None:
    app.setup_extension("myst_nb")
    # The kernel's timing decides where printed text is cut. nbclient joins the pieces as they are;
    # MyST-NB's own `nb_merge_streams` would end a line at each cut.
    ModifiedNotebookClient.coalesce_streams = True
    app.add_source_parser(PageParser, override=True)
