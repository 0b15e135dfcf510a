"""Runs the R tabs of a built site and compares what they print with their Python twins.

Usage: python -m coursekit.checks.r_tabs _build/html
"""

import re
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path

from bs4 import BeautifulSoup
from bs4.filter import SoupStrainer

_NUMBER = re.compile(r"(?<![\w.])-?\d+\.?\d*(?:e[-+]?\d+)?")


@dataclass(frozen=True)
class Tab:
    page: Path
    code: str
    python_output: str

    def fault(self) -> str | None:
        run = subprocess.run(
            ["Rscript", "--vanilla", "--default-packages=stats,utils", "-"],
            input=f"options(warn = 2)\n{self.code}\n",
            capture_output=True,
            encoding="utf-8",
            timeout=120,
            check=False,
        )
        if run.returncode == 0 and same_numbers(self.python_output, run.stdout):
            return None
        return (
            f"{self.page}: this R tab fails or disagrees with Python\n{self.code}\n"
            f"--- Python\n{self.python_output}\n--- R\n{run.stdout}{run.stderr}"
        )


def same_numbers(python_output: str, r_output: str) -> bool:
    """Whether both print the same numbers, to the digits of the shorter writing."""
    r_output = re.sub(r"\[\d*,?\d*\]", "", r_output)  # R's row and column indices
    ours, theirs = ([Decimal(n) for n in _NUMBER.findall(o)] for o in (python_output, r_output))
    return 0 < len(ours) == len(theirs) and all(map(_agree, ours, theirs))


def _agree(a: Decimal, b: Decimal) -> bool:
    last_digit = max(int(a.as_tuple().exponent), int(b.as_tuple().exponent))
    if last_digit == 0:  # An integer is exact: 16 steps are not 17, nor is 0 a rounded 0.3.
        return a == b
    return abs(a - b) <= Decimal(10) ** last_digit


def tabs(page: Path) -> Iterator[Tab]:
    html = page.read_text(encoding="utf-8")
    if "in-code" not in html:
        return
    boxes = SoupStrainer(class_=re.compile(r"\bin-code\b"))
    for box in BeautifulSoup(html, "html.parser", parse_only=boxes).select(".in-code"):
        printed = "".join(block.get_text() for block in box.select(".cell-output pre"))
        for block in box.select(".highlight-r pre"):
            yield Tab(page, block.get_text(), printed)


if __name__ == "__main__":
    found = [tab for page in sorted(Path(sys.argv[1]).rglob("*.html")) for tab in tabs(page)]
    faults = [fault for tab in found if (fault := tab.fault())]
    print("\n\n".join([*faults, f"{len(found)} R tabs run, {len(faults)} wrong."]))
    sys.exit(bool(faults))
