"""Runs a page's checks, and requires each display and each multiple choice to be accounted for."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from coursekit import tex
from coursekit.checks.faults import Fault
from coursekit.checks.formulas import slack
from coursekit.checks.formulas.companions import Check, load
from coursekit.checks.formulas.findings import Findings
from coursekit.checks.formulas.passages import Formula, Passage
from coursekit.checks.formulas.syntax import clauses
from coursekit.paths import companion_file

STATEMENTS = {"theorem", "proposition", "lemma", "corollary"}
_LIMIT = re.compile(r"\\to(?![a-z])(?!\s*\\R)")


@dataclass
class Checked:
    """A passage, with its check if it has one."""

    passage: Passage
    check: Check | None
    findings: Findings

    @classmethod
    def run(cls, passage: Passage, check: Check | None) -> "Checked":
        return cls(passage, check, check.run(passage) if check else Findings())

    def why_untested(self, formula: Formula) -> str:
        ranks = range(len(clauses(formula.latex)))
        reasons = (self.findings.untested.get((formula, rank)) for rank in ranks)
        default = "no `says` or `take` covers it" if self.check else "its passage has no check"
        return next(filter(None, reasons), default)

    def is_statement_tested(self) -> bool:
        """All its displays or, without any, its last relation; and it concludes with no limit."""
        stated = [f for f in self.passage.formulas if STATEMENTS & set(f.frames)]
        relations = [f for f in stated if any(c.is_relation for c in clauses(f.latex))]
        if displays := [formula for formula in stated if formula.displayed]:
            return all(formula in self.findings.slack for formula in displays)
        has_limit = any(_LIMIT.search(formula.latex) for formula in stated)
        return bool(relations) and relations[-1] in self.findings.slack and not has_limit

    def pins(self) -> list[str]:
        return [slack.STATEMENT_TESTED] * self.is_statement_tested() + slack.lines(self.findings)

    def faults(self, pinned: slack.Pins | None) -> list[Fault]:
        """The first kind of fault hides the next, which it would cause. None: slack aside."""
        change = (
            self._change(pinned.get(self.check.anchor, []))
            if pinned is not None and self.check
            else None
        )
        unsaid = self.findings.unsaid
        if unsaid and change:
            # The pins know which formula used to say that value.
            unsaid = [replace(unsaid[0], location=change.location), *unsaid[1:]]
        return (
            self.findings.faults + unsaid or list(self._unaccounted()) or [*filter(None, [change])]
        )

    def _change(self, before: list[str]) -> Fault | None:
        change = slack.first_change(self.passage, self.findings, before)
        if not change and slack.STATEMENT_TESTED in before and not self.is_statement_tested():
            return Fault(self.passage.location, "unchecked", "no longer tested: run `make pin`")
        return change

    def _unaccounted(self) -> Iterator[Fault]:
        for formula in self.passage.formulas:
            is_exempt = formula.unchecked or tex.is_computed(formula.latex)
            if formula.displayed and not is_exempt and not self.findings.is_tested(formula):
                message = (
                    f"the display ${formula}$ is not tested: {self.why_untested(formula)}. "
                    "Check it (see AUTHORING.md), or start it with '% unchecked: the reason'"
                )
                yield Fault(formula.location, "unchecked", message)
        if self.passage.key and not self.findings.decides_key and not self.passage.unchecked:
            message = "decide this question's key with `keys`, or give it ':unchecked: the reason'"
            yield Fault(self.passage.location, "unchecked", message)


class PageFormulas:
    def __init__(self, srcdir: Path, docname: str, found: list[Passage]) -> None:
        self.slack_file = companion_file(srcdir, docname, ".slack")
        self._stray: list[Fault] = []
        checks: dict[int, Check] = {}
        for check in load(srcdir, docname):
            try:
                other = checks.setdefault(id(check.find(found)), check)
                if other is not check:
                    raise LookupError(f"its passage already has the check {other.anchor!r}")
            except LookupError as error:
                self._stray.append(Fault(check.location, "unchecked", str(error)))
        self.checked = [Checked.run(passage, checks.get(id(passage))) for passage in found]

    def faults(self, *, slack_too: bool = True) -> list[Fault]:
        pinned = slack.read(self.slack_file) if slack_too else None
        faults = self._stray + [fault for c in self.checked for fault in c.faults(pinned)]
        for anchor in (pinned or {}).keys() - {c.check.anchor for c in self.checked if c.check}:
            message = f"the check of {anchor!r} is gone: restore it, or run `make pin`"
            faults.append(Fault(f"{self.slack_file}:1", "unchecked", message))
        return faults

    def pin(self) -> None:
        pins = {c.check.anchor: c.pins() for c in self.checked if c.check and c.pins()}
        if pins:
            slack.write(self.slack_file, pins)
        else:
            self.slack_file.unlink(missing_ok=True)
