import re
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from thalweg import Status, tp
from thalweg.problems import rosenbrock, valley
from thalweg.tp.comparison import Comparison
from thalweg_tests.tp_answers import RIGHT, WRONG, answer

COMPARED = {name: task for name, task in tp.TASKS.items() if isinstance(task, Comparison)}


def test_every_task_has_several_right_and_wrong_answers():
    for task in tp.TASKS:
        assert len(RIGHT[task]) >= 2
        assert len(WRONG[task]) >= 5


@pytest.mark.parametrize(
    ("task", "edit"), [(task, edit) for task, edits in RIGHT.items() for edit in [(), *edits]]
)
def test_a_right_answer_passes_in_silence(task, edit, capsys):
    report = tp.check(task, answer(task, *edit))
    assert report.ok, report
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("task", "names", "edit"),
    [(task, names, edit) for task, entries in WRONG.items() for names, *edit in entries],
)
def test_a_wrong_answer_is_named(task, names, edit):
    report = tp.check(task, answer(task, *edit))
    assert report.mistakes == tuple(names.split()), report
    assert not report


@pytest.mark.parametrize("name", COMPARED)
def test_the_problems_tell_every_known_mistake_apart(name):
    task = COMPARED[name]
    for slip in {*task.slips, *task.shape_slips} - {*task.endless_slips}:
        report = tp.check(name, lambda *arguments, slip=slip: task.model((slip,), *arguments))
        assert report.mistakes == (slip.partition(":")[0],)


@settings(derandomize=True, deadline=None, max_examples=25)
@given(
    st.sampled_from(["descente", "adam", "gradient-projete"]), st.floats(1.01, 1.9), st.booleans()
)
def test_a_wrong_step_length_is_never_taken_for_a_known_mistake(task, factor, uphill):
    edit = ("- step", f"{'+' if uphill else '-'} {factor} * step")
    assert tp.check(task, answer(task, *edit)).mistakes == ("unknown",)


def test_an_unknown_mistake_shows_the_first_iterate_that_differs():
    edit = ("while True", "for k in itertools.count(1)", "step *", "step * (1 + (k >= 3)) *")
    message = tp.check("descente", answer("descente", *edit)).message
    assert "rang 3" in message
    expected, got = (line.partition(":")[2] for line in message.splitlines()[-2:])
    assert expected != got


def test_an_exception_shows_the_students_line_and_not_numpys():
    message = tp.check("newton", answer("newton", "f.hess(x)", "0 * f.hess(x)")).message
    assert "ligne 4" in message
    assert "x = x - np.linalg.solve(0 * f.hess(x), f.grad(x))" in message
    assert "LinAlgError" in message


@pytest.mark.parametrize(
    ("task", "edit", "advice"),
    [
        ("hessienne", ("x**2", "x^2"), "puissance"),
        ("hessienne", ("400 * y", "x(y)"), "x * (…)"),
        ("descente", ("f.grad", "f.gradient"), "f.grad(x)"),
        ("bfgs", ("-H @ g", "-H * g"), "H @ g"),
        ("bfgs", ("x, d)", "x, d, 1.0)"), "quatrième argument"),
        ("bfgs", ("def answer", "def armijo(f, x, d, c): ...\ndef answer"), "d, 0.0001"),
        ("armijo", ("@ d", "* d"), "produit scalaire"),
        ("projection", ("np.maximum", "max"), "np.maximum"),
        ("mise-a-jour", ("len(s)", "2"), "toute dimension"),
        ("logistique", ("X.T", "X"), "transposée"),
        ("adam", ("np.sqrt", "__import__('math').sqrt"), "module math"),
    ],
)
def test_numpys_usual_complaints_are_explained(task, edit, advice):
    assert advice in tp.check(task, answer(task, *edit)).message


def test_an_unknown_mistake_shows_data_to_redo_by_hand():
    update = tp.check("mise-a-jour", answer("mise-a-jour", "+ r *", "- r *")).message
    assert all(f"  {name} = (" in update for name in "Hsy")
    penalty = tp.check("penalite", answer("penalite", "rho * (", "rho / 2 * (")).message
    assert penalty.splitlines()[-1].replace("\xa0", " ").replace("\u202f", " ").endswith("; 0)")


def test_a_counterexample_can_be_redone_from_its_text_alone():
    message = tp.check("descente", answer("descente", "step *", "step**2 *")).message
    assert "f(x) = ½ (x − a)ᵀA(x − a)" in message
    data = message[message.index("  A =") :].replace(",", ".").replace("−", "-")
    data = re.sub(r"Le premier itéré.*", "", data)
    found = np.array(re.findall(r"-?[\d.]+", data), dtype=float)
    A, a, x, step, expected, _ = np.split(found, [4, 6, 8, 9, 11])
    assert x - step * (A.reshape(2, 2) @ (x - a)) == pytest.approx(expected, rel=1e-3)


@pytest.mark.parametrize(
    ("task", "edit"),
    [(task, edit) for task in WRONG for names, *edit in WRONG[task] if names == "unknown"],
)
def test_every_counterexample_gives_its_function_and_arguments(task, edit):
    message = tp.check(task, answer(task, *edit)).message
    arguments = COMPARED[task].cases()[0].arguments
    assert all(f"  {name} = " in message for name in arguments.keys() - {"f", "project"})
    assert "f" not in arguments or re.search(r"Essai : f\(x.*\) = ", message)


def test_an_experiment_that_waits_says_why(capsys):
    assert not tp.ready("descente", answer("descente", "x - step", "x + step"))
    assert "Erreur de signe" in capsys.readouterr().out


@pytest.mark.parametrize(
    "body",
    [
        "while True: pass",
        "while True:\n     try: step = f(x) + 1\n     except: pass",
        "return [k for k in itertools.count()]",
        "return sum(map(f, itertools.repeat(x)))",
    ],
)
def test_a_runaway_loop_is_stopped_and_the_tracer_put_back(body):
    before = sys.gettrace()
    function = answer("descente", None, f"def answer(f, x, step):\n    {body}\n")
    assert tp.check("descente", function).mistakes == ("runaway",)
    assert sys.gettrace() is before


@pytest.mark.parametrize("task", tp.TASKS)
def test_an_unfinished_answer_gets_a_kind_word(task, capsys):
    def starter(*arguments):
        raise NotImplementedError

    assert "à vous de jouer" in str(tp.check(task, starter))
    assert not tp.ready(task, starter)
    assert "attend starter" in capsys.readouterr().out


def test_a_misused_checker_says_how_to_call_it():
    with pytest.raises(ValueError, match="descente, arret"):
        tp.check("gradient", print)
    with pytest.raises(TypeError, match="sans parenthèses"):
        tp.check("descente", answer("descente")(None, None, 1))


@pytest.mark.parametrize("edit", RIGHT["descente"][:5])
def test_an_accepted_method_runs_like_thalwegs_own(edit):
    mine = tp.solve(valley(10), answer("descente", *edit), step=0.05)
    theirs = valley(10).solve(method="gradient", step=0.05, tol=1e-6)
    assert (mine.status, mine.nit) == (Status.CONVERGED, theirs.nit)


def test_an_accepted_bfgs_solves_rosenbrock():
    assert tp.solve(rosenbrock, answer("bfgs")).x == pytest.approx([1, 1], abs=1e-6)
