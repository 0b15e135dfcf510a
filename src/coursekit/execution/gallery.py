"""Fits sphinx-gallery to the course: figures saved by name, French pages, nothing left behind."""

import re
import shutil
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.transforms import SphinxTransform
from sphinx.util import logging

from coursekit.execution.carried_files import files_beside, unpacking_code
from coursekit.execution.script_results import Results
from coursekit.markup.references import reference
from coursekit.nodes import cell
from coursekit.paths import GALLERY_PAGES, gallery_sources, lessons, page_script
from thalweg.french import SPACE

logger = logging.getLogger(__name__)

DPI = 220

# sphinx-gallery's downloads cannot install thalweg: the page offers ours, under its title.
_DOWNLOADS = {"sphx-glr-download-link-note", "sphx-glr-footer"}
_FOOTER_LABEL = "sphx_glr_download_"
_DATA_TITLE = "# @title Données de l’exemple\n"  # Colab folds a cell behind such a line.
_INDEX = f"{GALLERY_PAGES}/index"


def figure_file(pages: Path, script: Path, name: str) -> Path:
    return pages / script.parent.name / "images" / f"{script.stem}--{name}.png"


def save_named_figures(block: Any, block_vars: dict[str, Any], conf: dict[str, Any]) -> str:
    """sphinx-gallery's scraper: its own names follow the figures' order, which edits change."""
    import matplotlib.pyplot as plt

    script, srcdir = Path(block_vars["src_file"]), Path(conf["src_dir"])
    numbered = block_vars["image_path_iterator"]
    if len(numbered) == 0:
        pattern = figure_file(srcdir / GALLERY_PAGES, script, "*")
        for stale in pattern.parent.glob(pattern.name):
            stale.unlink()
    rst = ""
    try:
        for figure in map(plt.figure, plt.get_fignums()):
            name = str(figure.get_label())
            target = figure_file(srcdir / GALLERY_PAGES, script, name)
            if not re.fullmatch(r"[a-z0-9_-]+", name) or target.exists():
                raise ValueError(
                    f"{script}:{block.lineno}: each figure needs its own ASCII name, "
                    f"as in plot.figure('deux-pas'); got {name!r}"
                )
            figure.savefig(target, dpi=DPI)
            shutil.copyfile(target, next(numbered))  # The thumbnail is made from this one.
            rst += (
                f"\n.. figure:: /{target.relative_to(srcdir).as_posix()}\n"
                "   :figclass: gallery-figure\n"
                "   :alt: Figure tracée par le code qui précède.\n"
            )
    finally:
        plt.close("all")
    return rst


def _remove_orphans(app: Sphinx, config: Config) -> None:
    pages, sources = app.srcdir / GALLERY_PAGES, gallery_sources(app.srcdir)
    for part in pages.glob("*/"):
        if not (sources / part.name).exists():
            shutil.rmtree(part)
    for copy in pages.glob("*/*.py"):
        if not (sources / copy.relative_to(pages)).exists():
            figures = figure_file(pages, copy, "*")
            for path in [*copy.parent.glob(f"{copy.stem}.*"), *figures.parent.glob(figures.name)]:
                path.unlink()


def _drop_byte_order_marks(app: Sphinx, docname: str, source: list[str]) -> None:
    """sphinx-gallery joins the parts' headers without decoding theirs."""
    if docname == _INDEX:
        source[0] = source[0].replace("\N{BYTE ORDER MARK}", "")


class FitGeneratedPages(SphinxTransform):
    default_priority = 10  # Before Sphinx collects labels and downloads, or anything is typeset.

    def apply(self, **kwargs: object) -> None:
        if self.env.docname == _INDEX:
            for raw in list(self.document.findall(nodes.raw)):
                if "sg-tag-list" in raw.astext():  # Empty, and under the same id in each part.
                    raw.parent.remove(raw)
        if script := page_script(self.env.srcdir, self.env.docname):
            self._remove_downloads()
            self._replace_footer_label(self._link_to_chapter(script))

    def _remove_downloads(self) -> None:
        for only in list(self.document.findall(addnodes.only)):
            if any(_DOWNLOADS & set(node["classes"]) for node in only.findall(nodes.Element)):
                only.parent.remove(only)

    def _replace_footer_label(self, ending: list[nodes.Node]) -> None:
        for target in list(self.document.findall(nodes.target)):
            for name in target["names"]:
                if name.startswith(_FOOTER_LABEL):
                    del self.document.nametypes[name]
                    del self.document.ids[self.document.nameids.pop(name)]
                    target.parent.replace(target, ending)

    def _link_to_chapter(self, script: Path) -> list[nodes.Node]:
        digits = re.match(r"\d+", script.stem)
        if not digits or (chapter := int(digits[0])) not in lessons(self.env):
            return []
        lesson = lessons(self.env)[chapter]
        link = reference("doc", f"/{lesson}", f"chapitre{SPACE}{chapter}", self.env.docname)
        words = nodes.Text("Cet exemple accompagne le ")
        return [nodes.paragraph("", "", words, link, nodes.Text("."))]


def _note_code(app: Sphinx, page: nodes.document) -> None:
    """Just before each block, which sphinx-gallery later breaks into tokens."""
    script = page_script(app.srcdir, app.env.docname)
    if script is None:
        return
    results = Results(app.srcdir, script)
    for file in set(results.data_files()) - set(files_beside(results).values()):
        message = "readers could not get %s: move it into this script's folder"
        logger.warning(message, file, location=f"{script}:1")
    unpacking = unpacking_code(results, in_notebook=True)
    for block in list(page.findall(nodes.literal_block)):
        if block.get("language") == "Python":
            note = nodes.comment(example_code=block.astext().strip("\n"), unpacking=unpacking)
            block.parent.insert(block.parent.index(block), note)
            unpacking = ""


def runnable_content(page: nodes.document) -> nodes.document:
    """A copy of an example's page, with its code as cells and without what running them shows."""
    content = page.deepcopy()
    for node in list(content.findall(nodes.Element)):
        if "example_code" in node:
            node.parent[node.parent.index(node) + 1] = cell(code=node["example_code"], data={})
            if node["unpacking"]:
                node.parent.replace(node, cell(code=_DATA_TITLE + node["unpacking"], data={}))
        elif {"sphx-glr-script-out", "gallery-figure"} & set(node["classes"]):
            node.parent.remove(node)
        elif isinstance(node, nodes.line_block) and not node.astext():
            node.parent.remove(node)  # sphinx-gallery's spacer, after a final figure.
    return content


def setup(app: Sphinx) -> None:
    app.connect("config-inited", _remove_orphans)
    app.connect("source-read", _drop_byte_order_marks)
    app.add_transform(FitGeneratedPages)
    app.connect("doctree-read", _note_code)
