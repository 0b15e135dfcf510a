"""Cuts a page's HTML into plain-text passages, for the search index and the page's description."""

import re
from dataclasses import dataclass, field
from html import escape
from html.parser import HTMLParser
from xml.etree import ElementTree

_SCRIPTS = {
    "_": dict(zip("0123456789+−aeijkmnptx", "₀₁₂₃₄₅₆₇₈₉₊₋ₐₑᵢⱼₖₘₙₚₜₓ", strict=True)),
    "^": dict(zip("0123456789+−knT′∗⋆", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ᵏⁿᵀ′**", strict=True)),
}
_VOID = {"br", "col", "hr", "img", "input", "link", "meta", "source", "wbr"}
_BLOCKS = {"p", "div", "li", "dt", "dd", "td", "th", "summary", "figcaption", "caption", "br"}
_SKIPPED = {
    *("headerlink", "eqno", "script-link", "toctree-wrapper", "backrefs", "cell-output"),
    *("sphx-glr-thumbnails", "sphx-glr-script-out"),
}


def _grouped(text: str) -> str:
    return text if re.fullmatch(r"[\w,]+|.", text) else f"({text})"


def _script(mark: str, text: str) -> str:
    raised, letters = _SCRIPTS[mark], text.replace(" ", "")
    if set(letters) <= raised.keys():
        return "".join(raised[letter] for letter in letters)
    return mark + _grouped(text)


def _linear(node: ElementTree.Element) -> str:
    """A MathML formula on one line: (a + b)/2, xₖ₊₁."""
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


def span_end(html: str) -> int:
    """Where the span that opened just before `html` ends."""
    depth = 1
    for tag in re.finditer("<span|</span>", html):
        depth += 1 if tag[0] == "<span" else -1
        if depth == 0:
            return tag.end()
    raise ValueError("a span is never closed")


def _without_katex(html: str) -> str:
    """Formulas are most of a lesson's HTML: replacing them first makes parsing quick."""
    first, *formulas = html.split('<span class="katex">')
    pieces = [first]
    for formula in formulas:
        mathml = formula[formula.index("<math") : formula.index("</math>") + len("</math>")]
        pieces += [escape(_linear(ElementTree.fromstring(mathml))), formula[span_end(formula) :]]
    return "".join(pieces)


@dataclass
class Passage:
    """What a result links to: a section, a statement, an exercise, a term or an API entry."""

    anchor: str
    title: str = ""
    text: str = ""
    code: str = ""
    other_names: str = ""


@dataclass
class _Open:
    """An open element, with the passage and the field that receive its text."""

    passage: Passage
    sink: str | None
    in_prose: bool = False
    classes: set[str] = field(default_factory=set)
    tag: str = ""


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.passages = [Passage("")]
        self.paragraphs: list[str] = []
        self.stack = [_Open(self.passages[0], "text")]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _BLOCKS:
            self.handle_data(" ")
        if tag in _VOID:
            return
        attributes = dict(attrs)
        anchor, classes = attributes.get("id"), set((attributes.get("class") or "").split())
        parent = self.stack[-1]
        opened = _Open(parent.passage, parent.sink, parent.in_prose, classes, tag)
        self.stack.append(opened)
        if parent.sink is None or classes & _SKIPPED or tag in ("script", "style"):
            opened.sink = None
            return

        is_definition = tag == "dd" and parent.classes & {"glossary", "py"}
        is_solution = classes & {"hint", "solution"} and self.passages[-1].anchor.startswith("ex-")
        if anchor and (tag in ("section", "dt") or classes & {"box", "citation"}):
            opened.passage = Passage(anchor)
            self.passages.append(opened.passage)
        elif is_definition or is_solution:
            opened.passage = self.passages[-1]

        is_heading = re.fullmatch(r"h\d", tag) or "box-title" in classes or "label" in classes
        if tag == "dt" and anchor and "sig" in classes:
            opened.passage.title, opened.sink = anchor, "code"
        elif (tag == "dt" and anchor) or (is_heading and not opened.passage.title):
            opened.sink = "title"
        elif "box-level" in classes:
            opened.sink = None
        elif tag == "pre":
            opened.sink = "code"
        elif "other-names" in classes:
            opened.sink = "other_names"
        elif tag == "p" and parent.tag == "section" and "rubric" not in classes:
            opened.in_prose = True
            self.paragraphs.append("")

    def handle_endtag(self, tag: str) -> None:
        if tag not in _VOID and len(self.stack) > 1:
            self.stack.pop()

    def handle_data(self, data: str) -> None:
        opened = self.stack[-1]
        if opened.sink:
            vars(opened.passage)[opened.sink] += data
            if opened.in_prose:
                self.paragraphs[-1] += data


def _tidy(text: str) -> str:
    return re.sub(r"[ \n\t]+", " ", text).strip()


def _read(html: str) -> _Reader:
    reader = _Reader()
    reader.feed(_without_katex(html))
    return reader


def passages(html: str) -> list[Passage]:
    return [
        Passage(**{name: _tidy(value) for name, value in vars(passage).items()})
        for passage in _read(html).passages
        if passage.title
    ]


def first_paragraph(html: str) -> str:
    """The first paragraph outside any box, or nothing."""
    return next(filter(None, map(_tidy, _read(html).paragraphs)), "")


def plain_text(html: str) -> str:
    return _tidy(_read(html).passages[0].text)
