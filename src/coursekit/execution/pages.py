"""Runs a page's code in reading order, fills in its values, and leaves a doctest for each."""

import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager

import matplotlib
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.transforms import SphinxTransform
from sphinx.util import logging

from coursekit import tex
from coursekit.checks.typed_numbers import check_typed_numbers
from coursekit.execution.pins import Pin, Shown
from coursekit.execution.session import Session
from coursekit.markup.code_blocks import listing
from coursekit.markup.jupyter_cells import as_python, jupyter_cell
from coursekit.markup.questions import prepare_marking
from coursekit.nodes import ancestors, box, cell, hidden_code
from coursekit.paths import locate

logger = logging.getLogger(__name__)


def _close_figures() -> bool:
    """Whether any was open. Importing pyplot would cost a second to the pages that never do."""
    pyplot = sys.modules.get("matplotlib.pyplot")
    if pyplot is None or not pyplot.get_fignums():
        return False
    pyplot.close("all")
    return True


class _Page:
    def __init__(self, env: BuildEnvironment) -> None:
        self.env = env
        self.session = Session(env.srcdir)
        self.code: list[str] = []
        self.doctests: list[nodes.comment] = []

    @contextmanager
    def _reporting(self, path: str, line: int) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__)
            lines = [frame.lineno for frame in frames if frame.filename == path]
            reason = "".join(traceback.format_exception_only(error)).strip()
            raised_in = f"{frames[-1].filename}:{frames[-1].lineno}"
            logger.warning(
                "the page's code failed: %s (raised in %s)",
                reason,
                raised_in,
                location=f"{path}:{lines[0] if lines else line}",
            )

    def _add_doctest(self, test: str, path: str, line: int) -> None:
        if not self.doctests:
            test = (
                ">>> from coursekit.execution.session import Session\n"
                f">>> page = Session({str(self.env.srcdir)!r})\n{test}"
            )
        node = nodes.comment(testnodetype="doctest", groups=["pins"], test=test, options={})
        node.source, node.line = path, line
        self.doctests.append(node)

    def run_block(self, node: cell | hidden_code) -> None:
        code, shown = node["code"], isinstance(node, cell)
        path, line = locate(self.env, node, code)
        self.code.append(code)
        self._add_doctest(f">>> _ = page.run({code!r}, {shown})", path, line)
        with self._reporting(path, line):
            printed = self.session.run(code, shown, path, line).rstrip()
            if shown and printed:
                node.append(listing(printed, "text", "cell-output"))
        if _close_figures() and shown:
            logger.warning(
                "a {python} block cannot show a plot: draw it in a gallery script and embed it "
                "with {gallery-figure}, or in a {code-cell} of a MyST-NB page",
                location=f"{path}:{line}",
            )

    def show(self, node: nodes.Element, source: str) -> Shown:
        path, line = locate(self.env, node, source)
        with self._reporting(path, line):
            pin = Pin.parse(source)
            self.code.append(pin.expression)
            test = f">>> page.check({pin.expression!r}, {pin.literal!r})\n{pin.literal}"
            self._add_doctest(test, path, line)
            return pin.show(self.session.evaluate(pin.expression))
        return Shown("?", "?", False)

    def fill_formula(self, node: nodes.Element) -> None:
        if any("computed" in parent for parent in ancestors(node)):
            node["unchecked"], node["written"], node["filled"] = "", "", tex.marked(node.astext())
            node[:] = [nodes.Text(tex.frenchify(node.astext()))]
            return
        node["unchecked"], node["written"] = tex.split_mark(node.astext())
        formula = tex.replace_macro(node["written"], "val", lambda pin: self._tex(node, pin))
        node["filled"] = tex.replace_macro(
            formula, "given", lambda given: tex.marked(f"{{{given}}}")
        )
        node[:] = [nodes.Text(tex.frenchify(tex.without_marks(node["filled"])))]

    def _tex(self, node: nodes.Element, source: str) -> str:
        return tex.marked(f"{{{self.show(node, source).tex}}}")

    def fill_answer(self, node: box) -> None:
        self.show(node, node["pin"])
        with self._reporting(*locate(self.env, node, node["pin"])):
            prepare_marking(node, self.session.evaluate)


class RunPage(SphinxTransform):
    default_priority = 600

    def apply(self, **kwargs: object) -> None:
        page = _Page(self.env)
        for node in list(self.document.findall(nodes.Element)):
            if isinstance(node, cell | hidden_code):
                page.run_block(node)
            elif isinstance(node, jupyter_cell):
                page.code.append(as_python(node["code"]))
            elif isinstance(node, nodes.math | nodes.math_block):
                page.fill_formula(node)
            elif isinstance(node, box) and "pin" in node:
                page.fill_answer(node)
            elif "pin" in node:
                node[:] = [nodes.Text(page.show(node, node["pin"]).text)]
        for node in list(self.document.findall(hidden_code)):
            node.replace_self(nodes.comment())  # Keeps a label that was set just before it.
        for script in page.session.scripts:
            self.env.note_dependency(script)
        check_typed_numbers(self.env, self.document, page.code)
        self.document.extend(page.doctests)


def setup(app: Sphinx) -> None:
    matplotlib.use("agg")  # A block that calls plt.show() must not wait on a window.
    app.add_transform(RunPage)
