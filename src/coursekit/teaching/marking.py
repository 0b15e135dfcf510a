"""{marked}: an exam question, its solution and its marking scheme, from which all totals follow."""

import re
from collections import defaultdict
from fractions import Fraction

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.transforms import SphinxTransform
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective

from coursekit.nodes import make_box
from thalweg import french

logger = logging.getLogger(__name__)

FULL_MARKS = 20
_CRITERION = re.compile(r"(\d+(?:[.,]\d+)?)\s*:\s*")


def _points(marks: Fraction, template: str = "{}") -> nodes.inline:
    text = f"{french.number(float(marks), 'g')}{french.SPACE}point{'s' if marks >= 2 else ''}"
    return nodes.inline("", template.format(text), classes=["given", "marks"])


class Marked(SphinxDirective):
    """The question, `---`, the solution, `---`, then a list of `- 0.5 : what earns it`."""

    has_content = True

    def run(self) -> list[nodes.Node]:
        cuts = [index for index, line in enumerate(self.content) if line.strip() == "---"]
        if len(cuts) != 2:
            raise self.error("two '---' lines must separate question, solution and marking scheme")
        question = self._parse(0, cuts[0])
        if not question or not isinstance(question[0], nodes.paragraph):
            raise self.error("a question starts with a paragraph")
        scheme = self._parse(cuts[1] + 1, len(self.content))
        if len(scheme) != 1 or not isinstance(scheme[0], nodes.bullet_list):
            raise self.error("a marking scheme is one list")
        question[0]["marks"] = sum(map(self._read_marks, scheme[0].children))
        solution = make_box("solution", "Corrigé", folded=True)
        self.set_source_info(solution)
        solution.extend(self._parse(cuts[0] + 1, cuts[1]))
        solution.extend([nodes.paragraph("", "", nodes.strong("", "Barème")), *scheme])
        return [*question, solution]

    def _parse(self, start: int, stop: int) -> list[nodes.Node]:
        holder = nodes.Element()
        self.state.nested_parse(self.content[start:stop], self.content_offset + start, holder)
        return list(holder.children)

    def _read_marks(self, criterion: nodes.Node) -> Fraction:
        text = criterion.next_node(nodes.Text)
        match = _CRITERION.match(text or "")
        if text is None or match is None:
            raise self.error(f"write '- 0.5 : what earns it', not {criterion.astext()!r}")
        marks = Fraction(match[1].replace(",", "."))
        text.parent.replace(text, [_points(marks), nodes.Text(f" : {text[match.end() :]}")])
        return marks


class SumMarks(SphinxTransform):
    """Numbers the questions of each section, and writes the sums in its title and the header."""

    default_priority = 590

    def apply(self, **kwargs: object) -> None:
        exercises: dict[nodes.Element, list[nodes.paragraph]] = defaultdict(list)
        paragraphs = list(self.document.findall(nodes.paragraph))
        for question in paragraphs:
            if "marks" in question:
                exercises[question.parent].append(question)
        total = Fraction(0)
        for section, questions in exercises.items():
            for number, question in enumerate(questions, start=1):
                marks = _points(question["marks"], " ({}) ")
                question[:0] = [nodes.strong("", f"{number}.", classes=["given"]), marks]
            subtotal = sum((question["marks"] for question in questions), Fraction(0))
            next(section.findall(nodes.title)).append(_points(subtotal, " ({})"))
            total += subtotal
        for header in paragraphs:
            if "paper" in header:
                header.append(_points(total, " Le sujet est noté sur {}."))
                if total != FULL_MARKS:
                    message = "the marks add up to %g, not %d"
                    logger.warning(message, total, FULL_MARKS, location=header)


def setup(app: Sphinx) -> None:
    app.add_directive("marked", Marked)
    app.add_transform(SumMarks)
