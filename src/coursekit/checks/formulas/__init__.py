"""Evaluates the pages' own LaTeX on seeded instances. README.md explains how."""

from coursekit.checks.formulas.companions import passage
from coursekit.checks.formulas.reading import Text

__all__ = ["Text", "passage"]
