r"""{exam} draws a paper's numbers from `exam_seed`; `\var{expression}` shows one in a formula.

A `{val}` pins one literal, which cannot hold for every seed. These values are exact instead, and
the tests check every variant that a seed can draw.
"""

import os
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment import BuildEnvironment
from sphinx.errors import ConfigError
from sphinx.transforms import SphinxTransform
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective

from coursekit import tex
from coursekit.paths import location
from coursekit.sphinx_internals import PageStore
from coursekit.teaching import first_exam, second_exam
from coursekit.teaching.exact import to_tex
from thalweg.french import SPACE

logger = logging.getLogger(__name__)

PAPERS = {"first": first_exam.EXERCISES, "second": second_exam.EXERCISES}

_seeds_used = PageStore[int]("exam_seeds")


def draw(paper: str, seed: int) -> dict[str, Any]:
    """The values of each exercise of a paper, by the name under which its page knows it."""
    return {name: exercise.draw(seed) for name, exercise in PAPERS[paper].items()}


class Exam(SphinxDirective):
    """The header of a paper; its argument is a key of PAPERS."""

    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        if self.arguments[0] not in PAPERS:
            raise self.error(f"the papers are: {', '.join(PAPERS)}")
        seed = _seeds_used(self.env)[self.env.docname] = self.config.exam_seed
        variant = nodes.strong("", f"Variante{SPACE}{seed}.", classes=["given"])
        header = nodes.paragraph("", "", variant, paper=self.arguments[0], classes=["exam-header"])
        self.set_source_info(header)
        return [header]


class FillVariant(SphinxTransform):
    default_priority = 595  # Before the page is run and searched for typed numbers.

    def apply(self, **kwargs: object) -> None:
        header = self.document.next_node(lambda n: isinstance(n, nodes.paragraph) and "paper" in n)
        if not isinstance(header, nodes.paragraph):
            return
        self._values = draw(header["paper"], self.config.exam_seed)
        for node in list(self.document.findall(nodes.Element)):
            if isinstance(node, nodes.math | nodes.math_block):
                self._fill(node)

    def _fill(self, node: nodes.Element) -> None:
        def show(expression: str) -> str:
            try:
                return rf"\given{{{to_tex(eval(expression, self._values))}}}"
            except Exception as error:
                where = location(self.env, node, expression)
                logger.warning("cannot show %s: %s", expression, error, location=where)
                return "?"

        node[:] = [nodes.Text(tex.replace_macro(node.astext(), "var", show))]


def _read_seed(app: Sphinx, config: Config) -> None:
    seed = str(config.exam_seed).strip() or "0"
    if not seed.isdecimal() or len(seed) > 9:
        raise ConfigError(f"EXAM_SEED must be a whole number of at most 9 digits, not {seed!r}")
    config.exam_seed = int(seed)


def _papers_of_another_seed(app: Sphinx, env: BuildEnvironment, *_: object) -> set[str]:
    """Only these are read again: as an "env" setting, the seed would rebuild the whole site."""
    stale = {name for name, seed in _seeds_used(env).items() if seed != app.config.exam_seed}
    return stale & env.found_docs


def setup(app: Sphinx) -> None:
    app.add_config_value("exam_seed", os.environ.get("EXAM_SEED", ""), "", types=(str, int))
    app.connect("config-inited", _read_seed)
    app.connect("env-get-outdated", _papers_of_another_seed)
    app.add_directive("exam", Exam)
    app.add_transform(FillVariant)
