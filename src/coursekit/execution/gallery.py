"""Fits sphinx-gallery to the course: figures saved by name, French pages, nothing left behind."""

import re
import shutil
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config

from coursekit.nodes import cell
from coursekit.paths import GALLERY_PAGES, gallery_sources, lessons, page_script

DPI = 220

# sphinx-gallery's downloads cannot install thalweg: the page offers ours, under its title.
_DOWNLOAD_NOTE = re.compile(
    r"(?s)\.\. only:: html\n\n +\.\. note::\n +:class: sphx-glr-download-link-note.*?\.\n\n"
)
_FOOTER = ".. _sphx_glr_download_"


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


def _share_the_work(app: Sphinx) -> None:
    """Workers take seconds to start: only a gallery that mostly has to run again repays them."""
    scripts = len(list(gallery_sources(app.srcdir).glob("*/*.py")))
    up_to_date = len(list((app.srcdir / GALLERY_PAGES).glob("*/*.py.md5")))
    if scripts - up_to_date > 10 and not app.config.draft_only:
        app.config.sphinx_gallery_conf["parallel"] = 2


def _translate(app: Sphinx, docname: str, source: list[str]) -> None:
    if docname == f"{GALLERY_PAGES}/index":
        # An empty tag list, under the same id in each part.
        source[0] = re.sub(r"\.\. raw:: html\s+<div id=.sg-tag-list.*\n", "", source[0])
    script = page_script(app.srcdir, docname)
    if script is None:
        return
    source[0] = _DOWNLOAD_NOTE.sub("", source[0]).partition(_FOOTER)[0]
    chapter = re.match(r"\d+", script.stem)
    if chapter and int(chapter[0]) in lessons(app.env):
        source[0] += f"Cet exemple accompagne le :chapter:`{int(chapter[0])}`.\n"


def _note_code(app: Sphinx, page: nodes.document) -> None:
    """Just before each block, which sphinx-gallery later breaks into tokens."""
    if page_script(app.srcdir, app.env.docname) is None:
        return
    for block in list(page.findall(nodes.literal_block)):
        if block.get("language") == "Python":
            note = nodes.comment(example_code=block.astext().strip("\n"))
            block.parent.insert(block.parent.index(block), note)


def runnable_content(page: nodes.document) -> nodes.document:
    """A copy of an example's page, with its code as cells and without what running them shows."""
    content = page.deepcopy()
    for node in list(content.findall(nodes.Element)):
        if "example_code" in node:
            node.parent[node.parent.index(node) + 1] = cell(code=node["example_code"], data={})
        elif {"sphx-glr-script-out", "gallery-figure"} & set(node["classes"]):
            node.parent.remove(node)
        elif isinstance(node, nodes.line_block) and not node.astext():
            node.parent.remove(node)  # sphinx-gallery's spacer, after a final figure.
    return content


def setup(app: Sphinx) -> None:
    app.connect("config-inited", _remove_orphans)
    # After the builder has noted the settings, so that this one does not make it rewrite the site.
    app.connect("builder-inited", _share_the_work, priority=100)
    app.connect("source-read", _translate)
    app.connect("doctree-read", _note_code)
