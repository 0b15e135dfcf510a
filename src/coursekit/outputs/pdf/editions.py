"""Adapts a page to paper, and takes the answers and hints out of a subject."""

import re
from collections.abc import Callable

from docutils import nodes
from sphinx.environment import BuildEnvironment

from coursekit.markup.statements import numbered_name
from coursekit.nodes import box
from coursekit.outputs.pdf.inline import destination
from coursekit.paths import chapter_number
from thalweg.french import SPACE

_ANSWERS = ("solution", "answer")


def _remove(tree: nodes.Element, unwanted: Callable[[nodes.Element], bool]) -> None:
    for node in list(tree.findall(nodes.Element)):
        if unwanted(node):
            node.parent.remove(node)


def _printed_name(env: BuildEnvironment, page: str, anchor: str) -> str | None:
    chapter = chapter_number(page)
    if chapter is None or anchor.startswith("equation-"):
        return None
    if section := env.toc_secnumbers[page].get(f"#{anchor}"):
        return f"§{SPACE}{'.'.join(map(str, section))}"
    return numbered_name(env, page, anchor) or f"chapitre{SPACE}{chapter}"


def _name_targets(tree: nodes.Element, env: BuildEnvironment, page: str) -> None:
    """Paper cannot be clicked: « cette borne » becomes « cette borne (théorème 5.3) »."""
    for link in list(tree.findall(nodes.reference)):
        place = destination(page, link)
        name = place and _printed_name(env, *place)
        if name and name.split()[-1] not in re.findall(r"\d+(?:\.\d+)*", link.astext()):
            link.parent.insert(link.parent.index(link) + 1, nodes.Text(f" ({name})"))


def fit_for_paper(tree: nodes.Element, env: BuildEnvironment, page: str) -> None:
    for lab in [node for node in tree.findall(box) if node["kind"] == "lab"]:
        figures = list(lab.findall(nodes.figure))
        figures[0]["ids"] += lab["ids"]
        lab.parent.replace(lab, figures)
    hidden = {"screen-only"} if env.config.site_url else {"screen-only", "script-link"}
    _remove(tree, lambda node: not hidden.isdisjoint(node["classes"]))
    _name_targets(tree, env, page)


def remove_answers(tree: nodes.Element) -> None:
    _remove(tree, lambda node: isinstance(node, box) and node["kind"] in _ANSWERS)
    for item in tree.findall(nodes.list_item):
        item["classes"] = [name for name in item["classes"] if name != "correct"]


def set_hints_apart(tree: nodes.Element) -> None:
    """Moves them to a last section, on a leaf of its own, which the lecturer may withhold."""
    page = next(tree.findall(nodes.section))
    hints, exercise = [], ""
    for node in list(page.findall(box)):
        if node["kind"] == "exercise":
            exercise = node.title[0].astext()
        elif node["kind"] == "hint":
            node.parent.remove(node)
            if exercise:
                node.title[0] = nodes.inline("", exercise, classes=["box-kind"])
            hints.append(node)
    if hints:
        footnotes = tree.children[tree.index(page) + 1 :]
        del tree[tree.index(page) + 1 :]
        page += footnotes
        words = (child.deepcopy() for child in page[0].children)
        title = nodes.title("", f"Indications{SPACE}· ", *words)
        page += nodes.section("", title, *hints, own_leaf=True)
