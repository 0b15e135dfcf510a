"""Last touches to a page's HTML, which apply to whatever extension wrote it."""

import re
from typing import Any

from sphinx.application import Sphinx

from coursekit.outputs.site.passages import span_end

# Symbols in the longest formula that is never split across lines: a third of a phone's line.
SHORT_FORMULA = 12
_INLINE_FORMULA = '<span class="math" translate="no"'
_PIECE = '<span class="katex-base">'
_OPENING = re.compile(r"(\(|«[\u00a0\u202f]|\w*’)+\Z")
_CLOSING = re.compile(r"([.,)…-]|[\u00a0\u202f][;:?!»%])+")
_VERBATIM = r'<(pre|code|math|script|textarea)\b.*?</\1>|="[^"]*"'
_EXPONENT = re.compile(rf"{_VERBATIM}|10(?P<exponent>[⁻⁰¹²³⁴-⁹]+)", re.DOTALL)
_LOWERED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "−0123456789")
_REPLACEMENTS = {
    "<table": '<div class="table-scroll"><table',
    "</table>": "</table></div>",
    '<em class="english">': '<em class="english" lang="en">',
    '<span class="colon">:': '<span class="colon">\u00a0:',
    "</strong> -- ": "</strong>\u00a0: ",
    "</em>) -- ": "</em>)\u00a0: ",
    # It would be read as part of its heading, which the page's contents already link to.
    '<a class="headerlink"': '<a class="headerlink" aria-hidden="true" tabindex="-1"',
    # Two of docutils' and Sphinx's roles break ARIA's rules.
    'role="doc-biblioentry"': 'role="listitem"',
    'class="caption" role="heading"': 'class="caption" role="heading" aria-level="3"',
}


def _with_breaks(formula: str) -> str:
    mathml = formula.partition("<annotation")[0]
    symbols = re.sub(r"&\w+;", "<", re.sub(r"<[^>]*>|[\s\u2061]", "", mathml))
    if len(symbols) <= SHORT_FORMULA:
        return formula
    return formula.replace(f"</span>{_PIECE}", f'</span><span class="may-break"></span>{_PIECE}')


def _bind_formulas(html: str) -> str:
    """Browsers break lines all around KaTeX's pieces, which strands a comma or an « l’ »."""
    before, *formulas = html.split(_INLINE_FORMULA)
    pieces = []
    for text in formulas:
        end = span_end(text)
        opening = _OPENING.search(before, max(len(before) - 8, 0))
        closing = _CLOSING.match(text, end)
        start, stop = opening.start() if opening else len(before), closing.end() if closing else end
        formula = _with_breaks(_INLINE_FORMULA + text[:end])
        pieces += [before[:start], '<span class="unbroken">', before[start:], formula]
        pieces += [text[end:stop], "</span>"]
        before = text[stop:]
    return "".join(pieces) + before


def _raise_exponent(match: re.Match[str]) -> str:
    """The text fonts have ¹, ² and ³ only, so 10⁻²⁰ would mix two typefaces."""
    exponent = match["exponent"]
    return f"10<sup>{exponent.translate(_LOWERED)}</sup>" if exponent else match[0]


def adapt(html: str) -> str:
    for old, new in _REPLACEMENTS.items():
        html = html.replace(old, new)
    html = re.sub(r"<img\b(?![^>]*\bloading=)", '<img loading="lazy"', html)
    return _EXPONENT.sub(_raise_exponent, _bind_formulas(html))


def adapt_in_context(app: Sphinx, page: str, name: str, context: dict[str, Any], _: Any) -> None:
    context["body"] = adapt(context.get("body", ""))
