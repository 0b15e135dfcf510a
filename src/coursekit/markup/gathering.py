"""Reprints passages of the lessons on another page, such as their interview questions."""

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util.docutils import SphinxDirective

from coursekit.execution.freshness import gathers_from_lessons
from coursekit.markup.references import reference
from coursekit.nodes import box
from coursekit.paths import lessons


def reprint(passage: nodes.Element, docname: str) -> nodes.Element:
    """A copy of a lesson's passage for the page `docname`; its anchors stay in the lesson."""
    copy = passage.deepcopy()
    for node in copy.findall(nodes.Element):
        node["ids"], node["names"] = [], []
        if isinstance(node, addnodes.pending_xref):
            node["refdoc"] = docname
        elif isinstance(node, nodes.target):
            node.attributes.pop("refid", None)
    return copy


class interview_questions(nodes.General, nodes.Element):
    pass


class InterviewQuestions(SphinxDirective):
    """The {interview} boxes of the chapters whose numbers are given."""

    required_arguments = 1
    final_argument_whitespace = True

    def run(self) -> list[nodes.Node]:
        gathers_from_lessons(self.env)
        chapters = [int(number) for number in self.arguments[0].split()]
        return [interview_questions(chapters=chapters, docname=self.env.docname)]


class GatherInterviewQuestions(SphinxPostTransform):
    default_priority = 2

    def run(self, **kwargs: object) -> None:
        for placeholder in list(self.document.findall(interview_questions)):
            gathered: list[nodes.Node] = []
            for number, lesson in lessons(self.env).items():
                if number in placeholder["chapters"]:
                    gathered += self._questions(number, lesson, placeholder["docname"])
            placeholder.replace_self(gathered)

    def _questions(self, number: int, lesson: str, docname: str) -> list[nodes.Element]:
        doctree = self.env.get_doctree(lesson)
        found = [node for node in doctree.findall(box) if node["kind"] == "interview"]
        questions = [reprint(node, docname) for node in found]
        for question in questions:
            assert isinstance(question, box)
            link = reference("doc", f"/{lesson}", f"Chapitre {number}", docname)
            question.title[0] = nodes.inline("", "", link, classes=["box-kind"])
        return questions


def setup(app: Sphinx) -> None:
    app.add_directive("interview-questions", InterviewQuestions)
    app.add_post_transform(GatherInterviewQuestions)
