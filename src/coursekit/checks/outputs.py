"""Compares what each cell prints, and each {eval} and {glue}, with docs/checks/<page>.out.

`make pin` writes it. There, `...` stands for any text: write it over digits that depend on
rounding or on the platform.
"""

import difflib
import doctest
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from docutils import nodes
from docutils.utils import get_source_line

from coursekit.checks.faults import Fault
from coursekit.nodes import ancestors
from coursekit.paths import companion_file, page_script

_HEADING = re.compile(r"^=== .*\n", re.MULTILINE)
# What our cells and sphinx-gallery call a cell's output.
_OUTPUTS = {"cell-output", "sphx-glr-script-out"}


@dataclass(frozen=True)
class Output:
    """`last_line` is that of the cell's code, or the role that shows the value."""

    text: str
    last_line: str
    location: str

    def matches(self, expected: str) -> bool:
        return doctest.OutputChecker().check_output(expected, self.text, doctest.ELLIPSIS)


def _lines(text: str) -> str:
    return "".join(f"{row.rstrip()}\n" for row in text.strip("\n").splitlines())


def _text(node: nodes.Node) -> str:
    """As `astext`, with a table's rows on a line each."""
    if isinstance(node, nodes.row):
        return " | ".join(entry.astext() for entry in node.children)
    if isinstance(node, nodes.Text | nodes.TextElement):
        return node.astext()
    return "\n".join(filter(None, map(_text, node.children)))


def _outputs(document: nodes.document, script: Path | None) -> Iterator[Output]:
    code = ""
    for block in document.findall(nodes.Element):
        if any("computed" in parent for parent in ancestors(block)):
            continue
        if "computed" in block:
            where = "{}:{}".format(*get_source_line(block))
            yield Output(_lines(_text(block)), " ".join(block["computed"].split()), where)
            continue
        if not isinstance(block, nodes.literal_block):
            continue
        if not any(_OUTPUTS & set(node["classes"]) for node in (block, *ancestors(block))):
            code = block.astext().strip()
            continue
        path, line = get_source_line(block)
        if script:
            source = script.read_text(encoding="utf-8-sig")
            path, line = str(script), source.count("\n", 0, max(source.find(code), 0)) + 1
        yield Output(_lines(block.astext()), code.rpartition("\n")[2].strip(), f"{path}:{line}")


class PageOutputs:
    def __init__(self, srcdir: Path, docname: str, document: nodes.document) -> None:
        self.file = companion_file(srcdir, docname, ".out")
        self.outputs = list(_outputs(document, page_script(srcdir, docname)))
        pinned = self.file.read_text(encoding="utf-8") if self.file.exists() else ""
        self.expected = _HEADING.split(pinned)[1:]

    def faults(self) -> list[Fault]:
        remedy = "if that is right, run `make pin`"
        if len(self.outputs) != len(self.expected):
            new = [out for out in self.outputs if not any(map(out.matches, self.expected))]
            counts = f"{len(self.outputs)} cells print and {len(self.expected)} are pinned"
            printed = f". This one prints:\n{new[0].text}" if new else ""
            where = new[0].location if new else f"{self.file}:1"
            return [Fault(where, "changed", f"{counts}; {remedy}{printed}")]
        return [
            Fault(
                out.location, "changed", f"this cell's output changed; {remedy}\n{_diff(was, out)}"
            )
            for out, was in zip(self.outputs, self.expected, strict=True)
            if not out.matches(was)
        ]

    def pin(self) -> None:
        """An expected text that still matches keeps its `...`."""
        self.file.unlink(missing_ok=True)
        if self.outputs:
            self.file.parent.mkdir(parents=True, exist_ok=True)
            texts = (
                f"=== {out.last_line}\n{next(filter(out.matches, self.expected), out.text)}"
                for out in self.outputs
            )
            self.file.write_text("".join(texts), encoding="utf-8")


def _diff(expected: str, output: Output) -> str:
    rows = (expected.splitlines(), output.text.splitlines())
    return "\n".join(difflib.unified_diff(*rows, "pinned", "printed", lineterm=""))
