"""Changes one digit or one sign of a page's formula, and asks whether its checks notice."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random

from coursekit import tex
from coursekit.checks.formulas import slack
from coursekit.checks.formulas.passages import Formula
from coursekit.checks.formulas.verification import STATEMENTS, Checked

_WORKED = {"example", "solution", "question"}
_OPPOSITES = {"+": "-", "-": "+", "<": ">", ">": "<", r"\le": r"\ge", r"\ge": r"\le"}


def category(formula: Formula) -> str:
    frames = set(formula.frames)
    if "proof" in frames:
        return "proofs"
    if frames & STATEMENTS:
        return "statements"
    return "worked results" if frames & _WORKED else "other formulas"


def changed(figure: str, random: Random) -> str:
    """Another digit, or the opposite sign."""
    return _OPPOSITES.get(figure) or random.choice("0123456789".replace(figure, ""))


@dataclass(frozen=True)
class Site:
    """A digit, a sign or an inequality that the author typed, whether or not a check covers it."""

    checked: Checked
    formula: Formula
    figure: re.Match[str]

    def mutant(self, random: Random) -> Formula:
        latex, (start, end) = self.formula.latex, self.figure.span()
        new = changed(self.figure[0], random)
        return replace(self.formula, latex=latex[:start] + new + latex[end:])

    def noticed(self, mutant: Formula, pinned: slack.Pins) -> str:
        """The kind of the first fault, or nothing if the mutant survives."""
        passage = self.checked.passage
        formulas = [mutant if formula is self.formula else formula for formula in passage.formulas]
        again = Checked.run(replace(passage, formulas=formulas), self.checked.check)
        return next((fault.kind for fault in again.faults(pinned)), "")


def sites(checked: Checked) -> Iterator[Site]:
    for formula in checked.passage.formulas:
        # A wrong choice stays wrong when it is changed.
        if formula.choice is None:
            yield from (Site(checked, formula, f) for f in tex.typed_figures(formula.latex))
