import pytest
from docutils import nodes

from coursekit.markup.questions import prepare_marking
from coursekit.nodes import make_box


def marking(answer, *mistakes, rounded=False):
    question = make_box("question", "Question")
    question["pin"], question["rounded"] = answer, rounded
    items = [nodes.list_item("", nodes.inline(pin=pin)) for pin in mistakes]
    question += nodes.bullet_list("", *items, classes=["mistakes"])
    prepare_marking(question, eval)
    return question["data"]


def test_an_exact_answer_is_its_literal_whatever_floating_point_leaves():
    assert marking("0.1 * 3 -> 0.3", "1 / 4 -> 1/4") == {"answer": "0.3", "mistakes": "0.25"}


def test_a_rounded_answer_carries_the_unit_of_its_last_digit():
    assert marking("2 / 3 -> 0.67", rounded=True) == {"answer": "0.67", "unit": "0.01"}


@pytest.mark.parametrize(
    ("pins", "rounded"),
    [
        (["1 / 2 -> 0.5", "2 / 4 -> 1/2"], False),
        (["2 / 3 -> 0.67", "0.672 -> 0.672"], True),
        (["1 -> 1", "2 -> 2", "4 / 2 -> 2"], False),
    ],
)
def test_a_mistake_cannot_share_its_value(pins, rounded):
    with pytest.raises(ValueError, match="already taken"):
        marking(*pins, rounded=rounded)
