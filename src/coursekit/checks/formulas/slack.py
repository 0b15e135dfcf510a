"""The pinned slack of a page's tested links, docs/checks/<page>.slack.

A weakened bound is still true on every instance: only the room that it leaves gives it away.
Comparisons ignore what follows `#`, which is there for whoever reads the file's differences.
"""

import difflib
import itertools
import math
from pathlib import Path

from coursekit.checks.faults import Fault
from coursekit.checks.formulas.findings import Findings
from coursekit.checks.formulas.passages import Passage

HEADER = "# Written by `make pin`. For each link: its relation, then its mean gap and ratio.\n"
# Four digits are written, so two roundings of one value differ by less than this.
TOLERANCE = 2e-3
STATEMENT_TESTED = "statement tested"

Pins = dict[str, list[str]]


def lines(findings: Findings) -> list[str]:
    return [f"{' | '.join(links)}  # {formula}" for formula, links in findings.slack.items()]


def read(file: Path) -> Pins:
    """The lines under each `[anchor]`."""
    blocks = file.read_text(encoding="utf-8").split("\n\n")[1:] if file.exists() else []
    return {head[1:-1]: rest for head, *rest in map(str.splitlines, blocks)}


def write(file: Path, pins: Pins) -> None:
    blocks = ["".join(f"{line}\n" for line in [f"[{name}]", *rest]) for name, rest in pins.items()]
    file.write_text("\n".join([HEADER, *blocks]), encoding="utf-8")


def _same_word(now: str, pinned: str) -> bool:
    try:
        return math.isclose(float(now), float(pinned), rel_tol=TOLERANCE)
    except ValueError:
        return now == pinned


def _same(now: str, pinned: str) -> bool:
    words = [line.partition("  # ")[0].split() for line in (now, pinned)]
    return len(words[0]) == len(words[1]) and all(map(_same_word, *words))


def first_change(passage: Passage, findings: Findings, pinned: list[str]) -> Fault | None:
    pinned = [line for line in pinned if line != STATEMENT_TESTED]
    rows = itertools.zip_longest(findings.slack, lines(findings), pinned, fillvalue="")
    for formula, now, before in rows:
        if now and before and _same(now, before):
            continue
        remedy = "if the page is right, run `make pin`"
        was = before.partition("  # ")[2]
        # The formula that was pinned may be the one that can no longer be evaluated.
        reasons = {f: why for (f, _), why in findings.untested.items()}
        untested = (f for f in passage.formulas if f not in findings.slack)
        lost = {str(f): (f, reasons.get(f, "it is not what its check says")) for f in untested}
        [nearest] = difflib.get_close_matches(was, [*lost, str(formula)], n=1, cutoff=0)
        if len(findings.slack) < len(pinned) and nearest in lost:
            formula, why = lost[nearest]
            message = f"${formula}$ is no longer tested: {why}; {remedy}"
            return Fault(formula.location, "unchecked", message)
        message = f"the slack has changed; {remedy}\n    pinned: {before}\n    now:    {now}"
        return Fault(
            passage.location if isinstance(formula, str) else formula.location, "changed", message
        )
    return None
