"""{gallery-figure}: embeds in a lesson a figure that a gallery script drew."""

from pathlib import Path
from typing import ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from PIL import Image
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective
from sphinx.util.typing import OptionSpec

from coursekit.execution.gallery import figure_file
from coursekit.markup.references import reference
from coursekit.markup.typography import typeset
from coursekit.paths import GALLERY_PAGES, find_script, script_page
from coursekit.sphinx_internals import PageStore

# For each page, the alternative text that it gives to each figure file.
descriptions = PageStore[dict[str, str]]("figure_descriptions")


class GalleryFigure(SphinxDirective):
    required_arguments = 1
    has_content = True
    option_spec: ClassVar[OptionSpec] = {
        "name": directives.unchanged_required,
        "alt": directives.unchanged_required,
    }

    def run(self) -> list[nodes.Node]:
        script_name, _, name = self.arguments[0].partition("/")
        try:
            script = find_script(self.env.srcdir, script_name)
        except FileNotFoundError as error:
            raise self.error(f"missing figure: {error}") from error
        self.env.note_dependency(script)
        file = figure_file(self.env.srcdir / GALLERY_PAGES, script, name)
        if not file.exists():
            raise self.error(f"missing figure: {script.name} drew none named {name!r}")
        content = self.parse_content_to_nodes()
        if "alt" not in self.options or len(content) != 1:
            raise self.error("a figure needs :alt: and a caption of one paragraph")
        alt = " ".join(self.options["alt"].split())
        descriptions(self.env).setdefault(self.env.docname, {})[file.name] = typeset(alt)

        link = reference("doc", f"/{script_page(script)}", "Voir le script", self.env.docname)
        link_span = nodes.inline("", "", link, classes=["script-link"])
        caption = nodes.caption("", "", *content[0].children, nodes.Text(" "), link_span)
        image = nodes.image(uri="/" + file.relative_to(self.env.srcdir).as_posix(), alt=alt)
        figure = nodes.figure("", image, caption, classes=["gallery-figure"])
        for node in (figure, image, caption):
            self.set_source_info(node)
        self.add_name(figure)
        if not figure["ids"]:
            self.state.document.set_id(figure)
        return [figure]


def _prepare_images(app: Sphinx, document: nodes.document, docname: str) -> None:
    """Lazy loading, with the size given so that the text does not jump when a figure arrives."""
    if app.builder.format != "html":
        return
    described = {file: alt for page in descriptions(app.env).values() for file, alt in page.items()}
    for image in document.findall(nodes.image):
        file = Path(app.srcdir, image["uri"])
        image["loading"] = "lazy"
        if file.suffix == ".png" and file.exists():
            with Image.open(file) as picture:
                image["width"], image["height"] = map(str, picture.size)
            image["classes"].append("no-scaled-link")
        if docname.startswith(f"{GALLERY_PAGES}/") and file.name in described:
            image["alt"] = described[file.name]


def setup(app: Sphinx) -> None:
    app.add_directive("gallery-figure", GalleryFigure)
    app.connect("doctree-resolved", _prepare_images)
