"""Gathers a check's readings over its instances into faults, and a standing for each formula."""

import functools
import statistics
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from coursekit import tex
from coursekit.checks.faults import Fault
from coursekit.checks.formulas import relations
from coursekit.checks.formulas.links import EVALUATION_ERRORS, Link
from coursekit.checks.formulas.passages import Formula, Passage
from coursekit.checks.formulas.reading import Place, Reading
from coursekit.checks.formulas.symbols import Definition
from coursekit.checks.formulas.syntax import clauses


@dataclass
class Findings:
    """`unsaid` are the values of `says` that the page lacks. `slack` has each formula's tested
    links, and `untested` says why a clause is not.
    """

    instances: int = 0
    faults: list[Fault] = field(default_factory=list)
    unsaid: list[Fault] = field(default_factory=list)
    slack: dict[Formula, list[str]] = field(default_factory=lambda: defaultdict(list))
    tested: set[Place] = field(default_factory=set)
    untested: dict[Place, str] = field(default_factory=dict)
    decides_key: bool = False

    def is_tested(self, formula: Formula) -> bool:
        return all((formula, rank) in self.tested for rank in range(len(clauses(formula.latex))))


def shown(value: Any) -> str:
    if isinstance(value, Definition):
        return f"as line {value.line} defines it"
    try:
        return " ".join(np.array2string(np.asarray(value) + 0.0, precision=6, threshold=9).split())
    except (TypeError, ValueError):
        return "…"


def gather(passage: Passage, readings: list[Reading]) -> Findings:
    findings = Findings(len(readings))
    used = {definition for reading in readings for definition in reading.used}
    for formula in passage.formulas:
        for rank in range(len(clauses(formula.latex))):
            place = formula, rank
            runs = [reading.links[place] for reading in readings if place in reading.links]
            if runs:
                _gather_clause(findings, place, runs, used)
            elif any(place in reading.taken for reading in readings):
                findings.tested.add(place)
            elif any(formula in reading.skipped for reading in readings):
                findings.untested[place] = "skipped"
    for position in sorted({position for reading in readings for position in reading.stretches}):
        _match(
            findings, passage, [r.stretches[position] for r in readings if position in r.stretches]
        )
    _check_key(findings, passage, readings)
    findings.slack = {f: findings.slack[f] for f in passage.formulas if f in findings.slack}
    return findings


def _gather_clause(
    findings: Findings, place: Place, runs: list[list[Link | None]], used: set[Definition]
) -> None:
    formula, reasons = place[0], []
    for rank, column in enumerate(zip(*runs, strict=True), start=1):
        tried = [link for link in column if link]
        refuted = [link for link in tried if link.comparison and not link.comparison.holds]
        if refuted:
            findings.faults.append(_refutation(formula, rank, refuted[0], len(refuted), len(tried)))
        if not tried:
            reasons.append("no instance meets its condition")
        elif errors := [link.error for link in tried if link.error]:
            reasons.append(errors[0])
        elif tried[0].definition is None:
            findings.slack[formula].append(_slack(tried))
        elif not any(link.definition in used for link in tried):
            reasons.append("it defines a symbol that no tested formula uses")
    if reasons:
        findings.untested[place] = reasons[0]
    else:
        findings.tested.add(place)


def _refutation(formula: Formula, rank: int, link: Link, failures: int, total: int) -> Fault:
    left, right = map(shown, link.sides)
    symbols = [(name, shown(value)) for name, value in link.used.items()]
    where = "".join(f"\n    {name}: {value}" for name, value in symbols if value != "…")
    message = (
        f"${formula}$ is false on {failures} of {total} instances. "
        f"Counterexample to link {rank}: {left} {link.relation} {right}{where}"
    )
    return Fault(formula.location, "refuted", message)


def _slack(tried: list[Link]) -> str:
    comparisons = [link.comparison for link in tried if link.comparison]
    measures = [[c.gap for c in comparisons], [c.ratio for c in comparisons]]
    known = [[value for value in values if value is not None] for values in measures]
    return " ".join([tried[0].relation, *(f"{statistics.fmean(v):.4g}" for v in known if v)])


def _equal(written: Any, expected: Any) -> bool:
    try:
        same_shape = np.shape(np.squeeze(written)) == np.shape(np.squeeze(expected))
        return same_shape and relations.compare(written, "=", expected).holds
    except EVALUATION_ERRORS:
        return False


def _match(findings: Findings, passage: Passage, stretches: list[Any]) -> None:
    """Pair the computed values with the page's expressions, in order, leaving out the fewest."""
    places, expected = list(stretches[0].expressions), stretches[0].expected

    @functools.cache
    def pairs(i: int, j: int) -> tuple[tuple[int, int], ...]:
        if i == len(expected) or j == len(places):
            return ()
        if all(_equal(s.expressions[places[j]], s.expected[i]) for s in stretches):
            return ((i, j), *pairs(i + 1, j + 1))
        return max(pairs(i, j + 1), pairs(i + 1, j), key=len)

    matched = dict(pairs(0, 0))
    for formula, rank in (places[j] for j in matched.values()):
        findings.tested.add((formula, rank))
        # Pinned, or a changed value could pass for said by a later formula of the same value.
        if tex.typed_figures(formula.latex):
            findings.slack[formula].append("said")
    for i in sorted(set(range(len(expected))) - matched.keys()):
        after = max((j for earlier, j in matched.items() if earlier < i), default=-1)
        before = min((j for later, j in matched.items() if later > i), default=len(places))
        values = {place: stretches[0].expressions[place] for place in places[after + 1 : before]}
        suspects = sorted(values, key=lambda place: not tex.typed_figures(place[0].latex))
        instead = "".join(f"\n    ${p[0]}$ gives {_shown_or_why(values[p])}" for p in suspects)
        message = f"the page should say {shown(expected[i])} (value {i + 1} of `says`){instead}"
        location = suspects[0][0].location if suspects else passage.location
        findings.unsaid.append(Fault(location, "refuted", message))


def _shown_or_why(value: Any) -> str:
    return f"nothing: {value}" if isinstance(value, Exception) else shown(value)


def _check_key(findings: Findings, passage: Passage, readings: list[Reading]) -> None:
    keys = [reading.key for reading in readings if reading.key is not None]
    findings.decides_key = bool(keys)
    for rank, (ticked, *verdicts) in enumerate(zip(passage.key, *keys, strict=True), start=1):
        if keys and ticked != all(verdicts):
            message = (
                f"choice {rank} is {'ticked' if ticked else 'not ticked'}, "
                f"and is right on {sum(verdicts)} of {len(verdicts)} instances"
            )
            findings.faults.append(Fault(passage.location, "refuted", message))
