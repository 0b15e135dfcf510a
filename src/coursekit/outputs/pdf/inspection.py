"""Finds what is wrong with a compiled document, in TeX's log and on its pages."""

import re
from collections.abc import Iterator
from pathlib import Path

import pymupdf

_MILLIMETRE = 72 / 25.4
# The frame of styles/text.tex: A4, and at the foot only the page number.
_PAPER = (210 * _MILLIMETRE, 297 * _MILLIMETRE)
_SIDE, _TOP_AND_BOTTOM = 28 * _MILLIMETRE, 12 * _MILLIMETRE
_TOLERANCE = 3  # Points: hanging punctuation and slanted letters stick out by design.

_COMPLAINT = re.compile(
    r"^(?:Missing character: .*|Overfull \\[hv]box .*|! .*|\S+\.tex:\d+: .*"
    r"|LaTeX Font Warning: Font shape .*"
    r"|LaTeX Warning: (?:.*undefined|.*multiply|Float too large).*)",
    re.MULTILINE,
)


def _origin(complaint: str, source: list[str]) -> str:
    """The page of the course and the LaTeX that a complaint is about, if it gives a line."""
    found = re.search(r"(?:lines? |\.tex:)(\d+)", complaint)
    before = source[: int(found[1])] if found else []
    pages = [line.removeprefix("% Page: ") for line in before if line.startswith("% Page: ")]
    return f"\n    in {pages[-1]}, near: {' '.join(before[-2:])[-200:]}" if pages else ""


def log_faults(tex: Path) -> list[str]:
    log = tex.with_suffix(".log").read_text(encoding="utf-8", errors="replace")
    source = tex.read_text(encoding="utf-8").splitlines()
    return [found + _origin(found, source) for found in dict.fromkeys(_COMPLAINT.findall(log))]


def _page_faults(page: pymupdf.Page) -> Iterator[str]:
    if max(abs(page.rect.width - _PAPER[0]), abs(page.rect.height - _PAPER[1])) > 1:
        yield "not A4"
    side = _SIDE - _TOLERANCE
    frame = page.rect + pymupdf.Rect(side, _TOP_AND_BOTTOM, -side, -_TOP_AND_BOTTOM)
    for kind, bounds in page.get_bboxlog():
        # The bounds of text are those of its fonts' largest glyphs: words are measured below.
        if "text" not in kind and not frame.contains(pymupdf.Rect(bounds)):
            yield f"a drawing is past the margin ({kind})"
    for *bounds, word, _, _, _ in page.get_text("words", clip=pymupdf.INFINITE_RECT()):
        if not frame.contains(pymupdf.Rect(bounds)):
            yield f"{word!r} is past the margin"
    for link in page.get_links():
        if link["kind"] != pymupdf.LINK_URI and link.get("page", -1) < 0:
            yield f"the link on {page.get_textbox(link['from'])!r} leads nowhere"


def page_faults(pdf: Path) -> list[str]:
    with pymupdf.open(pdf) as document:
        return [
            f"page {number}: {fault}"
            for number, page in enumerate(document.pages(), start=1)
            for fault in dict.fromkeys(_page_faults(page))
        ]
