"""The course's outline, read from the home page's toctrees, for the menu and « Mes lectures »."""

from dataclasses import dataclass
from typing import Any

from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from coursekit.digests import text_digest
from coursekit.paths import chapter_number
from coursekit.sphinx_internals import PageStore

READINGS = "annexes/lectures"
_outline_shown = PageStore[str]("outline_digests")


@dataclass(frozen=True)
class Entry:
    page: str
    title: str
    chapter: int | None


@dataclass(frozen=True)
class Part:
    caption: str
    entries: list[Entry]


def _parts(env: BuildEnvironment, parent: str) -> list[Part]:
    parts = [
        Part(
            tree.get("caption") or "",
            [
                Entry(page, title or env.titles[page].astext(), chapter_number(page))
                for title, page in tree["entries"]
                if page in env.titles
            ],
        )
        for tree in env.tocs[parent].findall(addnodes.toctree)
    ]
    return [part for part in parts if part.entries]


def _exercises(env: BuildEnvironment) -> dict[str, dict[str, tuple[int, ...]]]:
    """Each page's exercises: their anchors and numbers."""
    numbers = env.toc_fignumbers.items()
    return {page: kinds["exercise"] for page, kinds in numbers if "exercise" in kinds}


def add_to_context(app: Sphinx, page: str, template: str, context: dict[str, Any], _: Any) -> None:
    context["parts"] = _parts(app.env, app.config.root_doc)
    context["chapter"] = chapter_number(page)
    if page == READINGS:
        context["exercises"] = _exercises(app.env)


def outdated_pages(app: Sphinx, env: BuildEnvironment) -> list[str]:
    """Sphinx leaves a page alone when another changes, but every page shows the outline."""
    order = sorted(env.toctree_includes.items())
    outline = text_digest(repr((_parts(env, app.config.root_doc), order, _titles(env))))
    current = dict.fromkeys(env.found_docs, outline)
    if READINGS in current:
        current[READINGS] = text_digest(repr((outline, sorted(_exercises(env).items()))))
    shown = _outline_shown(env)
    outdated = sorted(page for page, digest in current.items() if shown.get(page) != digest)
    shown.update(current)
    return outdated


def _titles(env: BuildEnvironment) -> list[tuple[str, str]]:
    return sorted((page, title.astext()) for page, title in env.titles.items())
