"""The markup for code and values: {compute}, {python}, {r}, {source}, {val} and {given}."""

import ast
import inspect
import pkgutil
import textwrap

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.transforms import SphinxTransform
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective, SphinxRole

from coursekit.nodes import cell, hidden_code, make_box

logger = logging.getLogger(__name__)


def listing(code: str, language: str, *classes: str) -> nodes.literal_block:
    """A code block that a check runs, or that comes from running one."""
    return nodes.literal_block(code, code, language=language, classes=list(classes), verified=True)


class _CodeDirective(SphinxDirective):
    has_content = True

    def build(self, code: str) -> nodes.Element:
        raise NotImplementedError

    def run(self) -> list[nodes.Node]:
        self.assert_has_content()
        node = self.build("\n".join(self.content).strip("\n"))
        self.set_source_info(node)
        return [node]


class Compute(_CodeDirective):
    def build(self, code: str) -> nodes.Element:
        return hidden_code(code=code)


class Python(_CodeDirective):
    def build(self, code: str) -> nodes.Element:
        return cell("", listing(code, "python"), code=code, data={})


class R(_CodeDirective):
    def build(self, code: str) -> nodes.Element:
        return listing(code, "r")


class Source(SphinxDirective):
    """Shows a function or class of the package, without the docstrings that the lesson retells."""

    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        try:
            source = textwrap.dedent(inspect.getsource(pkgutil.resolve_name(self.arguments[0])))
        except (ImportError, AttributeError, TypeError) as error:
            raise self.error(f"no source for {self.arguments[0]}: {error}") from error
        lines = source.splitlines()
        dropped: set[int] = set()
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.FunctionDef | ast.ClassDef) and ast.get_docstring(node):
                docstring = node.body[0]
                dropped.update(range(docstring.lineno - 1, docstring.end_lineno or 0))
        code = "\n".join(line for index, line in enumerate(lines) if index not in dropped)
        return [listing(code, "python", "source")]


class Value(SphinxRole):
    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        node = nodes.inline("", "?", classes=["value"], pin=self.text)
        self.set_source_info(node)
        return [node], []


class Given(SphinxRole):
    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        return [nodes.inline("", self.text, classes=["given"])], []


class PairTabs(SphinxTransform):
    """Joins an {r} block and the {python} block before it into the « En code » box."""

    default_priority = 400

    def apply(self, **kwargs: object) -> None:
        for block in list(self.document.findall(nodes.literal_block)):
            if block.get("language") != "r" or not block.get("verified"):
                continue
            parent = block.parent
            index = parent.index(block)
            twin = parent[index - 1] if index else None
            if not isinstance(twin, cell):
                logger.warning("an {r} block must follow its {python} twin", location=block)
                continue
            parent.remove(block)
            tabs = make_box("in-code", "En code")
            parent.replace(twin, tabs)
            for label, content in (("Python", twin), ("R", block)):
                heading = nodes.paragraph("", label, classes=["tab-label"])
                tabs += nodes.container("", heading, content, classes=["tab"], is_div=True)


def setup(app: Sphinx) -> None:
    app.add_directive("compute", Compute)
    app.add_directive("python", Python)
    app.add_directive("r", R)
    app.add_directive("source", Source)
    app.add_role("val", Value())
    app.add_role("given", Given())
    app.add_transform(PairTabs)
