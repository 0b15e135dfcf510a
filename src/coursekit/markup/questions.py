"""Self-tests and interview questions: their markup, and what the page needs to mark an answer."""

import math
import re
from collections.abc import Callable
from typing import Any, ClassVar

import numpy as np
from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.application import Sphinx
from sphinx.util.typing import OptionSpec

from coursekit.digests import text_digest
from coursekit.execution.pins import EXACT, Pin
from coursekit.markup.boxes import HEADINGS, Box
from coursekit.nodes import box, make_box
from coursekit.paths import stored_name
from thalweg import french

_CHOICE = re.compile(r"\[([ x])\]\s*")


class Question(Box):
    """A question, `---`, its folded answer, then perhaps `---` and a list of classic mistakes."""

    option_spec: ClassVar[OptionSpec] = {
        "answer": directives.unchanged_required,
        "rounded": directives.flag,
        "unchecked": directives.unchanged_required,
    }

    def run(self) -> list[nodes.Node]:
        cuts = [index for index, line in enumerate(self.content) if line.strip() == "---"]
        if len(cuts) not in (1, 2):
            raise self.error("write a question, a line '---', then its answer")
        node = self.frame(*self.arguments)
        self.fill(node, stop=cuts[0])
        self._mark_choices(node)
        node["unchecked"] = self.options.get("unchecked", "")
        node["data"]["question"] = self._stored_name(cuts[0])
        if "answer" in self.options:
            node["pin"], node["rounded"] = self.options["answer"], "rounded" in self.options
            if node["rounded"]:
                node += self._rounding_instruction()
        answer = make_box("answer", HEADINGS["answer"], folded=True)
        node += answer
        self.fill(answer, cuts[0] + 1, cuts[1] if cuts[1:] else None)
        if cuts[1:]:
            answer += self._mistakes(cuts[1] + 1)
        return [node]

    def _stored_name(self, stop: int) -> str:
        """Under which the reader's answer is saved (see STORAGE.md). It ignores the key."""
        wording = " ".join(_CHOICE.sub("", " ".join(self.content[:stop])).split())
        return f"{stored_name(self.env.docname)}:{text_digest(wording)[:12]}"

    def _mark_choices(self, node: box) -> None:
        for item in node.findall(nodes.list_item):
            text = item.next_node(nodes.Text)
            if text and (mark := _CHOICE.match(text)):
                text.parent.replace(text, nodes.Text(text[mark.end() :]))
                item.parent["classes"] = ["choices"]
                item["classes"] += ["correct"] if mark[1] == "x" else []
        for choices in node.findall(nodes.bullet_list):
            marked = any("correct" in item["classes"] for item in choices.findall(nodes.list_item))
            if "choices" in choices["classes"] and not marked:
                raise self.error("mark the right choice with [x]")

    def _rounding_instruction(self) -> nodes.paragraph:
        """Written from the pin, so that the question asks for the digits that are marked."""
        try:
            pin = Pin.parse(self.options["answer"])
            digits = pin.last_digit()
        except ValueError as error:
            raise self.error(str(error)) from error
        unit = "l’unité" if digits == 0 else f"{french.number(10.0**digits, '.0e')} près"
        if -digits > 0 and not re.search("[e%]", pin.literal):
            unit = f"{-digits} décimale{'s' * (-digits > 1)}"
        return nodes.paragraph(
            "", "", nodes.inline("", f"Arrondissez à {unit}.", classes=["given"])
        )

    def _mistakes(self, start: int) -> list[nodes.Node]:
        parsed = nodes.Element()
        self.fill(parsed, start)
        found = parsed.next_node(nodes.bullet_list)
        if "answer" not in self.options or found is None or not all(map(_value_of, found.children)):
            raise self.error(
                "after a second '---', list the mistakes on a numeric :answer:, each as "
                "'- {val}`expression -> literal` : its explanation'"
            )
        found["classes"].append("mistakes")
        heading = "Erreurs classiques" if len(found) > 1 else "Erreur classique"
        return [nodes.paragraph("", "", nodes.strong("", heading)), found]


def _value_of(mistake: nodes.Node) -> nodes.inline | None:
    value = mistake.next_node(nodes.inline)
    return value if value is not None and "pin" in value else None


def prepare_marking(question: box, evaluate: Callable[[str], Any]) -> None:
    """Give the page the answer, how it is rounded, and the value that each mistake leads to."""

    def number(pin: Pin) -> float:
        return float(np.asarray(evaluate(pin.expression)).item())

    pin = Pin.parse(question["pin"])
    expected, data = pin.expected(), question["data"]
    data["answer"] = repr(expected)
    if pin.literal.endswith("%"):
        data["percent"] = "true"
    if question["rounded"]:
        data["unit"] = repr(10.0 ** pin.last_digit())
    elif not math.isclose(number(pin), expected, rel_tol=EXACT):
        raise ValueError(
            f"the answer is {number(pin)!r}, not exactly {pin.literal}: "
            "write its exact value, or add :rounded: to ask for these digits"
        )

    margin = float(data.get("unit", 0)) / 2
    taken, mistakes = [expected], []
    for found in question.findall(nodes.bullet_list):
        for mistake in found.children if "mistakes" in found["classes"] else ():
            value = _value_of(mistake)
            assert value is not None
            wrong = number(Pin.parse(value["pin"]))
            if any(math.isclose(wrong, other, rel_tol=EXACT, abs_tol=margin) for other in taken):
                raise ValueError(
                    f"the mistake {value['pin']!r} gives a value that is already taken"
                )
            taken.append(wrong)
            mistakes.append(repr(wrong))
    if mistakes:
        data["mistakes"] = " ".join(mistakes)


def setup(app: Sphinx) -> None:
    app.add_directive("question", Question)
    app.add_directive("interview", Question)
