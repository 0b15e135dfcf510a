"""All that the course asks of Sphinx beyond its public API. Reread it before upgrading Sphinx.

Before upgrading sphinx-gallery, whose version is pinned too, reread execution/script_runs.py.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import sphinx
from sphinx.application import Sphinx
from sphinx.builders import Builder
from sphinx.environment import BuildEnvironment
from sphinx.environment.collectors.toctree import TocTreeCollector
from sphinx.errors import VersionRequirementError
from sphinx.util.typing import ExtensionMetadata
from sphinx.writers.html5 import HTML5Translator

SPHINX_RELEASE = (9, 0)
# Raise it when what a PageStore holds changes shape: saved environments are then discarded.
ENV_VERSION = 1

T = TypeVar("T")


def _stores(env: BuildEnvironment) -> dict[str, dict[str, Any]]:
    return vars(env).setdefault("coursekit_stores", {})


@dataclass(frozen=True)
class PageStore(Generic[T]):
    """A value for each page, kept between builds until that page is read again or removed."""

    name: str

    def __call__(self, env: BuildEnvironment) -> dict[str, T]:
        return _stores(env).setdefault(self.name, {})


def _forget_page(app: Sphinx, env: BuildEnvironment, docname: str) -> None:
    for store in _stores(env).values():
        store.pop(docname, None)


def current_builder(env: BuildEnvironment) -> Builder:
    """A post-transform needs it to make a link, and is only given the environment."""
    return env._app.builder


def writes_whole_page(translator: HTML5Translator) -> bool:
    """Sphinx also runs a translator on fragments for the templates, such as titles."""
    return translator.document.settings is translator.builder.docsettings


def replace_section_numbering(assign: Callable[[BuildEnvironment], list[str]]) -> None:
    """Sphinx has no hook between numbering the sections and numbering the figures after them.

    `assign` fills `env.toc_secnumbers`, and returns the pages whose numbers changed.
    """
    TocTreeCollector.assign_section_numbers = staticmethod(assign)  # type: ignore[method-assign, assignment]


def setup(app: Sphinx) -> ExtensionMetadata:
    if sphinx.version_info[:2] != SPHINX_RELEASE:
        release = ".".join(map(str, SPHINX_RELEASE))
        raise VersionRequirementError(
            f"{release}, and no later: check {__file__} against Sphinx {sphinx.__version__}, "
            "then change its SPHINX_RELEASE"
        )
    app.connect("env-purge-doc", _forget_page)
    return {"env_version": ENV_VERSION}
