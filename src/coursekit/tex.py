"""Text operations on TeX formulas."""

import re
from collections.abc import Callable

FROM_SUPERSCRIPT = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
_UNIT = r"(?!\d*\s*(?:em|ex|pt|mu|cm|mm)\b)"
_TOKEN = re.compile(r"\\[A-Za-z]+|\\.|.", re.DOTALL)
_COMMAND = re.compile(r"\\[A-Za-z]+")


def replace_macro(formula: str, name: str, replacement: Callable[[str], str]) -> str:
    r"""Replace each `\name{argument}`, whose argument may itself hold braces."""
    opening = f"\\{name}{{"
    before, found, rest = formula.partition(opening)
    if not found:
        return formula
    depth = 1
    for index, character in enumerate(rest):
        depth += {"{": 1, "}": -1}.get(character, 0)
        if depth == 0:
            replaced = replacement(rest[:index])
            return before + replaced + replace_macro(rest[index + 1 :], name, replacement)
    return formula  # Unbalanced: KaTeX will say so.


def frenchify(formula: str) -> str:
    """Decimal commas, digits grouped by three, and room around the semicolon of (a ; b)."""
    formula = re.sub(
        r"(?<![\d.}])\d{5,}", lambda match: f"{int(match[0]):,}".replace(",", r"\,"), formula
    )
    formula = re.sub(rf"(?<=\d)\.(?=\d){_UNIT}", "{,}", formula)
    return re.sub(r"(?<![\\,])\s;\s", r"\\,;\\,", formula)


def marked(computed: str) -> str:
    """Tell the formula checks that the build computed this part, and that nobody typed it."""
    return f"⟦{computed}⟧"


def without_marks(formula: str) -> str:
    return re.sub("[⟦⟧]", "", formula)


def is_computed(formula: str) -> bool:
    return bool(re.fullmatch(r"[\s.,;]*⟦[^⟧]*⟧[\s.,;]*", formula))


def typed_figures(formula: str) -> list[re.Match[str]]:
    """The digits, signs and inequalities outside computed parts, spacing and the mark of x⁺."""
    found = re.finditer(r"⟦[^⟧]*⟧|\\\\\[.*?\]|[_^]\+|(\d|[-+<>]|\\[lg]e(?=q?(?![a-z])))", formula)
    return [match for match in found if match[1]]


def split_mark(formula: str) -> tuple[str, str]:
    """The reason in a first line '% unchecked: the reason', and the formula without that line."""
    mark = re.match(r"\s*% unchecked: *(\S.*)\n", formula)
    return (mark[1], formula[mark.end() :]) if mark else ("", formula)


def _take_argument(pending: list[str]) -> list[str]:
    while pending[-1].isspace():
        pending.pop()
    if pending[-1] != "{":
        return [pending.pop()]
    taken, depth = [pending.pop()], 1
    while depth:
        taken.append(pending.pop())
        depth += {"{": 1, "}": -1}.get(taken[-1], 0)
    return taken[1:-1]


def expand(formula: str, macros: dict[str, str]) -> str:
    """`formula` on one line, with standard commands only: it works wherever it is pasted."""
    pending = _TOKEN.findall(re.sub(r"(?<!\\)%.*", "", formula))[::-1]
    done: list[str] = []
    while pending:
        token = pending.pop()
        if token in macros:
            pieces = re.split(r"#(\d)", macros[token])
            count = max(map(int, pieces[1::2]), default=0)
            try:
                arguments = [_take_argument(pending) for _ in range(count)]
            except IndexError:
                return "".join(done) + "{"  # Left unbalanced, for KaTeX to say so.
            for index, piece in reversed(list(enumerate(pieces))):
                pending += (arguments[int(piece) - 1] if index % 2 else _TOKEN.findall(piece))[::-1]
            continue
        if done and token.isalpha() and _COMMAND.fullmatch(done[-1]):
            done.append(" ")
        done.append(token)
    return re.sub(r"\s+", " ", "".join(done)).strip()
