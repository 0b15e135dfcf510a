"""Lays out a table so that its columns share the line and never run past it."""

import re
from collections.abc import Callable

from docutils import nodes

_LINE = 84  # Characters.
_GUTTER = 3
_UNBROKEN_LINES = 14
_ALIGNMENTS = {"text-right": r"\raggedleft", "text-center": r"\centering"}


def _printed(entry: nodes.Element) -> str:
    """Text about as long as the cell once typeset, with spaces where it may break."""
    pieces = []
    for piece in entry.findall(nodes.Text):
        if isinstance(piece.parent, nodes.math):
            symbols = re.sub(r"\\(?:[td]?frac|left|right|[bB]ig+[lr]?|text\w*|math\w+)", "", piece)
            symbols = re.sub(r"\\(?:arg)?(min|max|log|exp|diag|prox|sign)", r"\1", symbols)
            symbols = re.sub(r"[{}^_\s]", "", re.sub(r"\\[a-zA-Z]+|\\.", "m", symbols))
            pieces.append(re.sub(r"[=<>+-]", "mm ", symbols) + "m" * (len(symbols) // 5))
        elif isinstance(piece.parent, nodes.literal):
            pieces.append(piece + "m" * (len(piece) // 6))
        else:
            pieces.append(piece.astext())
    return "".join(pieces)


def shares(columns: list[list[str]]) -> list[float]:
    """Each column gets its longest word, then a part of what is left according to its need."""
    least = [max(len(word) for cell in cells for word in cell.split(" ")) + 1 for cells in columns]
    most = [max(map(len, cells)) + 1 for cells in columns]
    widths = [float(width) for width in least]
    for _ in range(_LINE - _GUTTER * (len(columns) - 1) - sum(least)):
        cramped = [index for index, width in enumerate(widths) if width < most[index]]
        if cramped:
            widths[max(cramped, key=lambda index: most[index] / widths[index] ** 2)] += 1
    return [width / sum(widths) for width in widths]


def table(
    node: nodes.table, content: Callable[[nodes.Element], str], caption: str, *, in_box: bool
) -> str:
    rows = [list(row.findall(nodes.entry)) for row in node.findall(nodes.row)]
    printed = [[_printed(entry) for entry in row] for row in rows]
    widths = shares([list(column) for column in zip(*printed, strict=True)])
    height = sum(
        max(1 + len(cell) // (width * _LINE) for cell, width in zip(row, widths, strict=True))
        for row in printed
    )
    is_long = height > _UNBROKEN_LINES and not in_box
    columns = ""
    for entry, width in zip(rows[0], widths, strict=True):
        alignments = [_ALIGNMENTS[name] for name in entry["classes"] if name in _ALIGNMENTS]
        alignment = alignments[0] if alignments else r"\raggedright"
        columns += rf"{'F' if is_long else 'N'}{{{width - 0.0005:.3f}}}{{{alignment}}}"
    head, body = "", []
    for row in rows:
        if isinstance(row[0].parent.parent, nodes.thead):
            head += " & ".join(rf"\tablehead{{{content(entry)}}}" for entry in row)
            head += r" \tabularnewline\midrule "
        else:
            body.append(" & ".join(map(content, row)) + r" \tabularnewline")
    environment = "brokentable" if is_long else "wholetable"
    opening = rf"\begin{{{environment}}}{{{len(widths)}}}{{{columns}}}{{{caption}}}{{{head}}}"
    return "\n".join([opening, "\\rowgap\n".join(body), rf"\end{{{environment}}}"])
