"""Fits autodoc to thalweg, which it documents in the process that also runs the pages."""

import re
from contextlib import suppress
from typing import Any

from sphinx.application import Sphinx

_CODE_OR_BAR = re.compile(r"(``.*?``|>>> .*)|\|")
_documented: list[Any] = []


def _escape_bars(
    app: Sphinx, kind: str, name: str, obj: object, options: object, lines: list[str]
) -> None:
    """Docstrings write an absolute value as |x|, which rST reads as a substitution."""
    lines[:] = [_CODE_OR_BAR.sub(lambda match: match[1] or r"\|", line) for line in lines]


def _note_documented(app: Sphinx, obj: Any, bound_method: bool) -> None:
    _documented.append(getattr(obj, "__func__", obj))


def _restore_signatures(app: Sphinx, document: object) -> None:
    """autodoc leaves texts in place of the default values, which later pages and checks read."""
    while _documented:
        with suppress(AttributeError):
            del _documented.pop().__signature__


def setup(app: Sphinx) -> None:
    app.setup_extension("sphinx.ext.autodoc")
    app.connect("autodoc-process-docstring", _escape_bars)
    app.connect("autodoc-before-process-signature", _note_documented)
    app.connect("doctree-read", _restore_signatures)
