"""Numbers a chapter after its file's name.

Sphinx starts each toctree again from 1; the course starts from 0 and runs on through its parts.
"""

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from coursekit.nodes import ancestors
from coursekit.paths import lessons
from coursekit.sphinx_internals import replace_section_numbering


def _assign_section_numbers(env: BuildEnvironment) -> list[str]:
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
    replace_section_numbering(_assign_section_numbers)
