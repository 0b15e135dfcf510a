"""Numbers a chapter after its file's name.

Sphinx starts each toctree again from 1; the course starts from 0 and runs on through its parts.
"""

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.environment.collectors.toctree import TocTreeCollector

from coursekit.nodes import ancestors
from coursekit.paths import lessons


def _assign_section_numbers(collector: TocTreeCollector, env: BuildEnvironment) -> list[str]:
    previous, env.toc_secnumbers = env.toc_secnumbers, {}
    for chapter, docname in lessons(env).items():
        numbers = env.toc_secnumbers[docname] = {}
        sections = 0
        for link in env.tocs[docname].findall(nodes.reference):
            depth = sum(isinstance(node, nodes.bullet_list) for node in ancestors(link))
            sections += depth == 2
            number = {1: (chapter,), 2: (chapter, sections)}.get(depth, ())
            numbers[link["anchorname"]] = number
            link["secnumber"] = list(number) or None
        env.titles[docname]["secnumber"] = [chapter]
    return [name for name, numbers in env.toc_secnumbers.items() if numbers != previous.get(name)]


def setup(app: Sphinx) -> None:
    # Sphinx has no hook between numbering the sections and numbering the figures after them.
    TocTreeCollector.assign_section_numbers = _assign_section_numbers  # type: ignore[method-assign, assignment]
