"""Changes one digit or one sign on a page, and asks whether the page's checks notice."""

import copy
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from coursekit import tex
from coursekit.checks.faults import Fault
from coursekit.checks.formulas import slack
from coursekit.checks.formulas.passages import Formula
from coursekit.checks.formulas.verification import STATEMENTS, Checked
from coursekit.checks.outputs import PageOutputs
from coursekit.checks.pages import PageChecks

_WORKED = {"example", "solution", "question"}
_OPPOSITES = {"+": "-", "-": "+", "−": "+", "<": ">", ">": "<", r"\le": r"\ge", r"\ge": r"\le"}
_PRINTED_FIGURE = re.compile(r"\d|[-+−](?=\d)")


def category(formula: Formula) -> str:
    frames = set(formula.frames)
    if "proof" in frames:
        return "proofs"
    if frames & STATEMENTS:
        return "statements"
    return "worked results" if frames & _WORKED else "other formulas"


def figures(formula: Formula) -> list[re.Match[str]]:
    """Those of a choice are left out: changed, a wrong choice is still wrong."""
    return tex.typed_figures(formula.latex) if formula.choice is None else []


@dataclass(frozen=True)
class Site:
    """A digit, a sign or an inequality, whether or not a check covers it.

    `faults` checks the page with another text in place of the one that holds `figure`.
    """

    category: str
    location: str
    figure: re.Match[str]
    faults: Callable[[str], list[Fault]]

    def mutants(self) -> list[str]:
        old, text, (start, end) = self.figure[0], self.figure.string, self.figure.span()
        others = [_OPPOSITES[old]] if old in _OPPOSITES else "0123456789".replace(old, "")
        return [text[:start] + new + text[end:] for new in others]


def _with_formula(checked: Checked, old: Formula, pinned: slack.Pins, latex: str) -> list[Fault]:
    formulas = [replace(old, latex=latex) if f is old else f for f in checked.passage.formulas]
    return Checked.run(replace(checked.passage, formulas=formulas), checked.check).faults(pinned)


def _with_output(page: PageOutputs, index: int, text: str) -> list[Fault]:
    mutant = copy.copy(page)
    mutant.outputs = list(page.outputs)
    mutant.outputs[index] = replace(page.outputs[index], text=text)
    return mutant.faults()


def sites(page: PageChecks) -> Iterator[Site]:
    pinned = slack.read(page.formulas.slack_file)
    for checked in page.formulas.checked:
        for formula in checked.passage.formulas:
            faults = partial(_with_formula, checked, formula, pinned)
            for figure in figures(formula):
                yield Site(category(formula), formula.location, figure, faults)
    for index, output in enumerate(page.outputs.outputs):
        faults = partial(_with_output, page.outputs, index)
        for figure in _PRINTED_FIGURE.finditer(output.text):
            yield Site("outputs", output.location, figure, faults)
