"""From a formula's LaTeX to its clauses: chains such as a ≤ b = c, perhaps under a condition."""

import functools
import re
from collections.abc import Iterator
from dataclasses import dataclass

from lark import Lark, LarkError, Token, Tree

from coursekit import tex

Node = Tree[Token]

_TOKEN = re.compile(r"\\(?:begin|end|text)\{[^{}]*\}|\\[A-Za-z]+|\\.|\S")
_REWRITTEN = [
    (r"(?<=\d)\\,(?=\d{3})", ""),
    (r"(?<=\d)\{,\}", "."),
    (r"\\(left|right)\.|\\(left|right|[bB]igg?[lr]?|textstyle|displaystyle)(?![a-z])", ""),
    (r"\\\\\[[\d.]+[a-z]+\]", r"\\\\"),
    (r"\\(begin|end)\{aligned\}|(?<!\\)\\[,;! ]|\\q?quad|\{\}", " "),
    (r"\\[dt]frac", r"\\frac"),
    (r"\\(le|ge|ne)q(?![a-z])", r"\\\1"),
    (r"\\simeq", r"\\approx"),
    (r"\\l(floor|ceil)(.*?)\\r\1", r"\\\1{\2}"),
    (r"\\operatorname\{(\w+)\}", r"\\\1 "),
    (r"\\partial (\w)/\\partial (?:x_)?(\w)", r"\\partial_\2 \1"),
    (r"\\frac\{\\partial (\w)\}\{\\partial (?:x_)?(\w)\}", r"\\partial_\2 \1"),
    (r"\\text\{\s*(\w+)[\s.]*\}", r"\\text{\1}"),
    (r"\\%", "/100"),
    (r"(?<![\w\\])(\w)_1 \+ \\dots \+ \1_([A-Za-hj-z])", r"(\\sum_{i=1}^\2 \1_i)"),
    (
        r"\(\s*\\begin\{smallmatrix\}(.*?)\\end\{smallmatrix\}\s*\)",
        r"\\begin{pmatrix}\1\\end{pmatrix}",
    ),
    (r"\^\{\*(\d)\}", r"^*^\1"),
    (r"^\s*(\w|\\[a-z]+)\s*\\mapsto|[.,;]\s*($|(?=\\end\{cases\}))", ""),
    # A list such as x_0, …, x_K reads as the terms that it shows, and so does a series.
    (r"^([^(\[]*),\s*\\dots(?![a-z])", r"\1"),
    (r"\+\s*\\cdots\s*$", ""),
    (r"(\\[lg]e|[<>=])\s*\\dots\s*\1", r"\1"),
    # An interval, open or not at either end, reads as its two ends.
    (r"(^|\\in\b)\s*\{?\s*[\[\]]([^;\[\]]+;[^;\[\]]+)[\[\]]\s*\}?", r"\1 [\2]"),
]
_ARGUMENTS = {r"\frac": 2} | dict.fromkeys(
    [
        "^",
        "_",
        r"\sqrt",
        r"\norm",
        r"\abs",
        r"\hat",
        r"\bar",
        r"\tilde",
        r"\dot",
        r"\mathcal",
        r"\mathrm",
    ],
    1,
)
_CONTINUES_A_ROW = re.compile(r"[-+=<>/]|\\(le|ge|approx|pm|mp|cdot|times|longrightarrow)$")
_OPENS, _CLOSES = re.compile(r"[({\[]|\\\{|\\begin"), re.compile(r"[)}\]]|\\\}|\\end")
_CONDITIONAL = (r"\text{si}", r"\text{pour}")
_RELATION = re.compile(r"[=<>]|\\(leq?|geq?|neq?|approx|simeq|succ(eq)?|prec(eq)?)(?![a-z])")


@dataclass(frozen=True)
class Clause:
    """`chain` is None if `source` is outside the grammar. A lone expression has no relation."""

    source: str
    chain: Node | None
    condition: Node | None = None

    @property
    def is_relation(self) -> bool:
        return len(self.chain.children) > 1 if self.chain else bool(_RELATION.search(self.source))


@functools.cache
def _parser() -> Lark:
    return Lark.open("grammar.lark", rel_to=__file__, start="chain", parser="lalr")


def _take(pending: list[str]) -> list[str]:
    """The next token or group, with braces around the arguments that TeX lets go without."""
    taken = [pending.pop()]
    if taken == ["{"]:
        while pending and pending[-1] != "}":
            taken += _take(pending)
        return [*taken, pending.pop()] if pending else taken
    for _ in range(_ARGUMENTS.get(taken[0], 0)):
        argument = _take(pending) if pending else []
        taken += argument if argument[:1] == ["{"] else ["{", *argument, "}"]
    return taken


def _tokens(latex: str) -> list[str]:
    latex = tex.without_marks(latex)
    for pattern, replacement in _REWRITTEN:
        latex = re.sub(pattern, replacement, latex)
    pending, groups = _TOKEN.findall(latex)[::-1], []
    while pending:
        groups.append(_take(pending))
    # Braces around a whole formula only keep it on one line.
    if len(groups) == 1 and groups[0][0] == "{":
        return groups[0][1:-1]
    return [token for group in groups for token in group]


def _pieces(tokens: list[str]) -> Iterator[tuple[str, str]]:
    """Cut at commas, words and new rows. Each piece comes with what came before it."""
    depth, separator, piece = 0, "", ""
    for index, token in enumerate(tokens):
        depth += bool(_OPENS.match(token)) - bool(_CLOSES.match(token))
        if depth == 0 and token in ("&", "\\\\"):
            following = next((later for later in tokens[index + 1 :] if later != "&"), "")
            if token == "&" or _CONTINUES_A_ROW.match(following):
                continue
        if depth == 0 and (token in (",", "\\\\") or token.startswith(r"\text{")):
            yield separator, piece
            separator, piece = token, ""
        else:
            piece += f"{token} " if re.fullmatch(r"\\[A-Za-z]+", token) else token
    yield separator, piece


def _parse(source: str) -> Node | None:
    try:
        return _parser().parse(source)
    except LarkError:
        return None


@functools.cache
def clauses(latex: str) -> tuple[Clause, ...]:
    found: list[Clause] = []
    for separator, piece in _pieces(_tokens(latex)):
        source = piece.removesuffix(".")
        if source and separator in _CONDITIONAL and found:
            claim, condition = found.pop(), _parse(source)
            found.append(
                Clause(f"{claim.source} si {source}", condition and claim.chain, condition)
            )
        elif source:
            found.append(Clause(source, _parse(source)))
    return tuple(found)


def flat(node: Node | Token) -> str:
    """The letters and digits of a subscript: what `x_{0}` adds to the name `x_0`."""
    return node if isinstance(node, Token) else "".join(map(flat, node.children))


def lone(node: Node, kind: str) -> Node | None:
    """The node of this kind that `node` amounts to, if it holds nothing else."""
    while node.data != kind:
        if len(node.children) != 1 or not isinstance(node.children[0], Tree):
            return None
        node = node.children[0]
    return node
