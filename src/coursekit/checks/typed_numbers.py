"""Flags the numbers that look computed and were typed, since nothing would see them drift."""

import ast
import math
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from docutils import nodes
from sphinx import addnodes
from sphinx.environment import BuildEnvironment
from sphinx.util import logging

from coursekit import tex
from coursekit.markup.jupyter_cells import jupyter_cell
from coursekit.nodes import ancestors
from coursekit.paths import location, page_script

logger = logging.getLogger(__name__)

_NUMBER = re.compile(
    r"(?<![\w.])(?P<whole>\d+(?:[ \u00a0\u202f]\d{3}(?!\d))*)(?:(?P<mark>[.,])(?P<decimals>\d+))?"
    r"(?:e(?P<exponent>[-+]?\d+))?"
)
_POWER = re.compile(r"\s*[×·]\s*10(?:\^\{?(-?\d+)\}?|([⁻⁰¹²³⁴-⁹]+))")
_COUNTED = re.compile(r"\s+(itérations|pas|étapes|évaluations|époques|mises à jour|appels)\b")
_ROUGHLY = re.compile(r"(≈|\benviron)\s*[-−]?\s*$")
_CITED = re.compile(
    r"(§|\bp\.|\b(sections?|chapitres?|théorèmes?|lemmes?|algorithmes?|formules?|version))\s*"
    r"([\d.]+(,|\set|\sà)\s+)*$",
    re.IGNORECASE,
)
_NOT_PROSE = (
    nodes.literal_block,
    nodes.doctest_block,
    nodes.comment,
    nodes.raw,
    nodes.footnote_reference,
    nodes.label,
    nodes.math,
    nodes.math_block,
    nodes.system_message,
    addnodes.download_reference,
    addnodes.desc_signature,
)


def literals(sources: Iterable[str]) -> set[float]:
    """The numbers written in some Python code: the page's givens."""
    found: set[float] = set()
    for source in sources:
        try:
            tree = ast.parse(source)
        except SyntaxError:
            continue  # Reported when the code ran.
        found.update(
            node.value
            for node in ast.walk(tree)
            if isinstance(node, ast.Constant) and isinstance(node.value, int | float)
        )
    return found


def suspects(text: str, givens: set[float]) -> Iterator[str]:
    """The numbers of `text` that look like results."""
    text = _POWER.sub(lambda m: "e" + (m[1] or m[2].translate(tex.FROM_SUPERSCRIPT)), text)
    for match in _NUMBER.finditer(text):
        before, after = text[: match.start()], text[match.end() :]
        whole, decimals = re.sub(r"\D", "", match["whole"]), match["decimals"] or ""
        value = float(f"{whole}.{decimals}e{match['exponent'] or 0}")
        significant = len((whole + decimals).strip("0"))
        is_integer = not decimals and not match["exponent"]
        if _CITED.search(before[-60:]):
            continue
        if _ROUGHLY.search(before[-20:]) and (not is_integer or significant >= 2):
            yield match[0]
        elif any(math.isclose(value, given, rel_tol=1e-12) for given in givens):
            continue
        elif not is_integer:
            if significant >= 2:
                yield match[0]
        elif _COUNTED.match(after):
            if value > 1:
                yield match[0]
        elif (
            len(whole) >= 3 and significant >= 2 and not re.fullmatch(r"(1[6-9]|20)\d\d", match[0])
        ):
            yield match[0]


def formula_as_text(formula: str) -> str:
    for macro in ("val", "given"):
        formula = tex.replace_macro(formula, macro, lambda _: " x ")
    formula = re.sub(r"\[[\d.]+(em|ex|pt)\]|_\{[^{}]*\}", " ", formula)
    formula = re.sub(r"(?<=\d)\\,(?=\d{3})", "", formula).replace("{,}", ".")
    formula = re.sub(r"\\(approx|simeq)\b", "≈", re.sub(r"\\(times|cdot)\b", "×", formula))
    formula = re.sub(r"\\[dt]?frac(\d)(\d)", r" \1 \2 ", formula)
    return re.sub(r"\\[a-zA-Z]+|&", " ", formula)


def _is_prose(text: nodes.Text) -> bool:
    for node in ancestors(text):
        if isinstance(node, _NOT_PROSE) or {"value", "given"} & set(node["classes"]):
            return False
        if isinstance(node, addnodes.pending_xref) and not node.get("refexplicit"):
            return False
        if isinstance(node, nodes.reference) and node.get("refuri") == node.astext():
            return False
    return True


def _passages(document: nodes.document) -> Iterator[tuple[nodes.Node, str]]:
    for node in document.findall():
        if isinstance(node, nodes.Text) and _is_prose(node):
            yield node.parent, node.astext()
        elif isinstance(node, nodes.math | nodes.math_block):
            yield node, formula_as_text(node["written"])
        elif isinstance(node, nodes.image):
            yield node, node.get("alt", "")


def check_typed_numbers(env: BuildEnvironment, document: nodes.document, code: list[str]) -> None:
    scripts = [Path(env.srcdir, path) for path in env.dependencies.get(env.docname, ())]
    if own_script := page_script(env.srcdir, env.docname):
        scripts.append(own_script)
    code = code + [path.read_text("utf-8-sig") for path in scripts if path.suffix == ".py"]
    givens = literals(code)
    has_kernel = document.next_node(jupyter_cell) is not None
    remedy = "{eval}`expression`" if has_kernel else "{val}`expression -> literal`"
    for node, text in _passages(document):
        if isinstance(node, nodes.math | nodes.math_block) and (comma := re.search(r"\d,\d", text)):
            logger.warning(
                "%r is ambiguous in maths: write a decimal as 0.5, a pair as (0 ; 5), "
                "a list as 0, 5",
                comma[0],
                location=location(env, node, comma[0]),
            )
            continue
        for number in suspects(text, givens):
            logger.warning(
                "%s looks computed: write %s, or {given}`…` for an outside fact",
                number,
                remedy,
                location=location(env, node, number.partition("e")[0]),
            )
