"""{section}`4 Le pas optimal` links a lesson's section by its title, and shows its number."""

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util import logging
from sphinx.util.docutils import SphinxRole
from sphinx.util.nodes import make_refnode

from coursekit.execution.freshness import gathers_from_lessons
from coursekit.markup.typography import typeset
from coursekit.paths import lessons, location
from coursekit.sphinx_internals import current_builder

logger = logging.getLogger(__name__)


class section_link(nodes.Inline, nodes.Element):
    pass


class Section(SphinxRole):
    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        gathers_from_lessons(self.env)
        chapter, _, title = self.text.partition(" ")
        node = section_link(chapter=chapter, title=typeset(title), docname=self.env.docname)
        self.set_source_info(node)
        node["where"] = location(self.env, node, self.text)
        return [node], []


class LinkSections(SphinxPostTransform):
    default_priority = 2

    def run(self, **kwargs: object) -> None:
        for node in list(self.document.findall(section_link)):
            node.replace_self(self._link(node))

    def _link(self, node: section_link) -> nodes.Node:
        by_number = {str(number): docname for number, docname in lessons(self.env).items()}
        lesson = by_number.get(node["chapter"])
        for entry in self.env.tocs[lesson].findall(nodes.reference) if lesson else ():
            if lesson and entry.astext() == node["title"] and entry.get("secnumber"):
                text = nodes.Text(typeset("§ " + ".".join(map(str, entry["secnumber"]))))
                anchor = entry["anchorname"].removeprefix("#")
                builder = current_builder(self.env)
                return make_refnode(builder, node["docname"], lesson, anchor, text, node["title"])
        if lesson or not self.config.draft_only:
            message = "chapter %s has no section titled %r"
            logger.warning(message, node["chapter"], node["title"], location=node["where"])
        return nodes.Text(node["title"])


def setup(app: Sphinx) -> None:
    app.add_role("section", Section())
    app.add_post_transform(LinkSections)
