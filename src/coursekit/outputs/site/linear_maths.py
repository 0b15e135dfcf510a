"""A formula as one line of plain text, from the MathML that KaTeX gives."""

import re
from xml.etree import ElementTree

_SCRIPTS = {
    "_": dict(zip("0123456789+−aeijkmnptx", "₀₁₂₃₄₅₆₇₈₉₊₋ₐₑᵢⱼₖₘₙₚₜₓ", strict=True)),
    "^": dict(zip("0123456789+−knT′∗⋆", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ᵏⁿᵀ′**", strict=True)),
}


def _grouped(text: str) -> str:
    return text if re.fullmatch(r"[\w,]+|.", text) else f"({text})"


def _script(mark: str, text: str) -> str:
    raised, letters = _SCRIPTS[mark], text.replace(" ", "")
    if set(letters) <= raised.keys():
        return "".join(raised[letter] for letter in letters)
    return mark + _grouped(text)


def _linear(node: ElementTree.Element) -> str:
    parts = [_linear(child) for child in node]
    match node.tag.rpartition("}")[2], parts:
        case "annotation", _:
            return ""
        case "mo", [] if node.text and node.text in "=≤≥<>≈≠∈→⇒⟹⟺+":
            return f" {node.text} "
        case "mo", [] if node.get("separator"):
            return f"{node.text} "
        case "mspace", _:
            return " "
        case "mfrac", [top, bottom]:
            return f"{_grouped(top)}/{_grouped(bottom)}"
        case "msqrt", _:
            return "√" + _grouped("".join(parts))
        case "msub" | "munder", [base, index]:
            return base + _script("_", index)
        case "msup", [base, power]:
            return base + _script("^", power)
        case "msubsup" | "munderover", [base, index, power]:
            return base + _script("_", index) + _script("^", power)
        case "mtable", _:
            return " ; ".join(parts)
        case "mtr", _:
            return " ".join(parts)
    return re.sub("[\u2061-\u2064]", "", node.text or "") + "".join(parts)


def on_one_line(katex: str) -> str:
    """(a + b)/2, xₖ₊₁. A formula that KaTeX refused has no HTML, and gives nothing."""
    mathml = re.search("<math.*?</math>", katex, re.DOTALL)
    return _linear(ElementTree.fromstring(mathml[0])) if mathml else ""
