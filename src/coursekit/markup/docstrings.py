"""Lets thalweg's docstrings write an absolute value as |x|, which rST reads as a substitution."""

import re

from sphinx.application import Sphinx

_CODE_OR_BAR = re.compile(r"(``.*?``|>>> .*)|\|")


def _escape_bars(
    app: Sphinx, kind: str, name: str, obj: object, options: object, lines: list[str]
) -> None:
    lines[:] = [_CODE_OR_BAR.sub(lambda match: match[1] or r"\|", line) for line in lines]


def setup(app: Sphinx) -> None:
    app.setup_extension("sphinx.ext.autodoc")
    app.connect("autodoc-process-docstring", _escape_bars)
