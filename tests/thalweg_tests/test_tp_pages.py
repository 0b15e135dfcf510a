"""Whatever the checker accepts makes the handout's experiments print what the solution prints."""

import contextlib
import functools
import io
import re
from pathlib import Path

import pytest

from thalweg import tp
from thalweg_tests.tp_answers import RIGHT, answer

pytestmark = pytest.mark.filterwarnings("ignore:the matrix subclass")

HANDOUTS = [
    path.read_text(encoding="utf-8")
    for path in sorted(Path(__file__).parents[2].glob("docs/tp/tp*.md"))
    if "corrige" not in path.name
]
CELL = re.compile(r"^```\{(?:python|starter)\} ?(\S*)\n(.*?)^```", re.MULTILINE | re.DOTALL)
# The update reaches the page through the next task.
USED_BY = {"mise-a-jour": "bfgs"}
PRINTED_NOWHERE = {"hessienne"}
# These repeat an experiment at a higher cost, or run thalweg's own methods.
SHORTENED = {
    "in (10, 100, 1000)": "in (10, 100)",
    '("newton", "gradient")': "()",
    "range(5)) / 5": "range(1))",
    "in (5, 50, 500)": "in (5, 50)",
}


def printed(answers):
    """The output of the experiments that use these tasks; the page solves the others."""
    [page] = [text for text in HANDOUTS if f"{{starter}} {min(answers)}\n" in text]
    awaited = [f'tp.ready("{USED_BY.get(task, task)}"' for task in answers]
    names = {"__name__": "__main__"}
    with contextlib.redirect_stdout(io.StringIO()) as output:
        for task, code in CELL.findall(page):
            if "tp.ready" in code and not any(call in code for call in awaited):
                continue
            for long, short in SHORTENED.items():
                code = code.replace(long, short)
            exec(code, names)
            if answers.get(task):
                names[re.match(r"def (\w+)", code)[1]] = answers[task]
    return output.getvalue()


@functools.cache
def solution(*tasks):
    text = printed(dict.fromkeys(tasks))
    assert text.count("\n") >= 2
    assert "attend" not in text
    return text


@pytest.mark.parametrize(
    ("task", "edit"),
    [(task, edit) for task in RIGHT if task not in PRINTED_NOWHERE for edit in RIGHT[task]],
)
def test_an_accepted_answer_prints_what_the_solution_prints(task, edit):
    function = answer(task, *edit)
    remark = tp.check(task, function).message
    if "print" in remark:
        assert any("print(" in part for part in edit)
    elif "mêmes lots" in remark:
        assert printed({task: function}) != solution(task)
    else:
        assert printed({task: function}) == solution(task)


@pytest.mark.parametrize(
    "edits",
    [
        {
            "descente": ("yield x", "yield tuple(x)", "    while", "    yield x\n    while"),
            "arret": ("old = x", "old = x.copy() - x"),
        },
        {
            "projection": ("return ", "return list(", ", 0)", ", 0))", "len(v)", "v.size"),
            "gradient-projete": ("x - step * f.grad(x)", "list(1.0 * x - step * f.grad(x))"),
        },
    ],
)
def test_answers_in_different_styles_work_together(edits):
    answers = {task: answer(task, *edit) for task, edit in edits.items()}
    assert printed(answers) == solution(*edits)
