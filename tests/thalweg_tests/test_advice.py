"""A beginner's mistakes, through every entry point; and the bugs that only look like them."""

import math
import sys
import traceback
import warnings

import numpy as np
import pytest

import thalweg
from thalweg import autodiff, differences, least_squares, minimize, stochastic

START = [-1.0, 2.0]
THREE = np.ones(3)


def bowl(x):
    return x @ x


def slope(x):
    return 2 * x


def written(body, parameters="x"):
    """A function typed in a console: its source cannot be read back."""
    names = {"math": math, "np": np, "THREE": THREE}
    with warnings.catch_warnings(action="ignore", category=SyntaxWarning):
        exec(compile(f"def mine({parameters}):\n    {body}", "<console>", "exec"), names)
    return names["mine"]


def train(fun, batch_jac):
    return stochastic.minimize(stochastic.FiniteSum(fun, batch_jac, 4), START, step=0.1)


ENTRIES = {
    "minimize": lambda f: minimize(f, START),
    "jac=True": lambda f: minimize(f, START, jac=True),
    "jac": lambda f: minimize(bowl, START, jac=f),
    "hess": lambda f: minimize(bowl, START, jac=slope, hess=f, method="newton"),
    "bounds": lambda f: minimize(f, START, bounds=(-5, 5)),
    "bounds, jac": lambda f: minimize(bowl, START, jac=f, bounds=(-5, 5)),
    "constrained": lambda f: minimize(f, START, constraints={"type": "eq", "fun": sum}),
    "constraint": lambda f: minimize(bowl, START, constraints={"type": "eq", "fun": f}),
    "constraint's jac": lambda f: minimize(
        bowl, START, constraints={"type": "eq", "fun": sum, "jac": f}
    ),
    "least_squares": lambda f: least_squares(f, START),
    "least_squares on a bound": lambda f: least_squares(f, START, bounds=(-5, 2)),
    "least_squares' jac": lambda f: least_squares(slope, START, jac=f),
    "diagnose": lambda f: thalweg.diagnose(f, START),
    "diagnose, bounds": lambda f: thalweg.diagnose(f, START, bounds=(-5, 5)),
    "multistart": lambda f: thalweg.multistart(f, [START]),
    "as_scipy": lambda f: thalweg.as_scipy()(f, START),
    "check_gradient": lambda f: thalweg.check_gradient(f, slope, START),
    "check_gradient's jac": lambda f: thalweg.check_gradient(bowl, f, START),
    "differences": lambda f: differences.gradient(f, START),
    "stochastic": lambda f: train(f, lambda x, indices: slope(x)),
}
# These read a Jacobian that is undefined at the start as NaN, and say so in their status.
WITHOUT_DOMAIN_ERRORS = {"constraint's jac", "least_squares' jac"}

MISTAKES = [
    (written("return x**2 + y**2", "x, y"), TypeError, "x, y = v"),
    (written("return 1", ""), TypeError, "def f(x)"),
    (written("return math.exp(x)"), TypeError, "np.exp(x)"),
    (written("return x[0] + math.sin(2 * x**2)"), TypeError, "math.exp(x[0])"),
    (written("return 1 if x > 0 else 0"), ValueError, "x[0] > 0"),
    (written("return max(x - 1, 0)"), ValueError, "np.maximum"),
    (written("return x[0] + x[2] + x[3]"), IndexError, "lit 4 coordonnées"),
    (written("a, b, c = x; return math.log(a)"), ValueError, "lit 3 coordonnées"),
    (written("[a] = x; return a"), ValueError, "lit 1 coordonnée,"),
    (written("return sum((x - THREE) ** 2)"), ValueError, "en demande 3"),
    (written("return x @ np.ones((3, 3)) @ x"), ValueError, "en demande 3"),
    (written("return np.dot(THREE, x)"), ValueError, "en demande 3"),
    (written("return x[0]^2"), TypeError, "x**2"),
    (written("return sum(x^2)"), TypeError, "x**2"),
    (written("return float(x[0])^2"), TypeError, "x**2"),
    (written("return 2(x[0] - 1)"), TypeError, "manque un signe *"),
    (written("return x[0] + 0.5(x[0] - 1)"), TypeError, "manque un signe *"),
    (written("return x[0](x[1] - 1)"), TypeError, "manque un signe *"),
    (written("a, b = x; return (a - 1)(b - 1)"), TypeError, "manque un signe *"),
    (written("a, b = x; return b + a(b - 1)"), TypeError, "a * (…)"),
    (written("return x(0) ** 2"), TypeError, "x[0]"),
]
OUTSIDE = [
    (written("return math.log(x[0])"), ValueError, "hors de son domaine"),
    (written("return math.sqrt(x[0])"), ValueError, "hors de son domaine"),
    (written("return math.acos(x[1])"), ValueError, "hors de son domaine"),
    (written("return math.atanh(x[1])"), ValueError, "hors de son domaine"),
    (written("return math.log1p(-x[1])"), ValueError, "hors de son domaine"),
    (written("return math.exp(1000 * x[1])"), OverflowError, "plus grand nombre"),
    (written("return 1 / math.sin(x[0] + 1)"), ZeroDivisionError, "dénominateur"),
]
UNRELATED = [
    "return THREE[3]",
    "return np.ones(2)[2]",
    "return x[len(x)]",
    "return sum(x[i + 1] for i in range(len(x)))",
    "return x[2] * np.ones(2)[2]",
    "a, b = THREE",
    "return THREE + np.ones(2)",
    "return np.append(x, 1) - x",
    "return math.exp(THREE)",
    "return 1 if THREE > 0 else 0",
    "return math.log(-1)",
    "return x[0] + 1 / 0",
    "return (lambda a, b: a)(x)",
    "sum = 0; return sum(x)",
    "return x.size()",
    "return {1} ^ 2",
    "return undefined",
    "raise ValueError('math domain error')",
    "while np.isnan(x[0]): pass\n    return math.log(x[0])",
]


@pytest.mark.parametrize("entry", ENTRIES)
def test_a_mistake_keeps_its_type_and_its_line_and_gains_a_remedy(entry):
    for function, kind, remedy in MISTAKES + OUTSIDE * (entry not in WITHOUT_DOMAIN_ERRORS):
        with pytest.raises(kind) as caught:
            ENTRIES[entry](function)
        error = caught.value
        assert remedy in str(error)
        assert type(error) is type(error.__cause__) is kind
        assert str(error).count("Python dit") == 1
        assert str(error).endswith(str(error.__cause__))
        files = [frame.filename for frame in traceback.extract_tb(error.__traceback__)]
        assert ("<console>" in files) == (function.__code__.co_argcount == 1)


@pytest.mark.parametrize("entry", sorted(ENTRIES.keys() - WITHOUT_DOMAIN_ERRORS))
def test_an_unrelated_bug_surfaces_unchanged(entry):
    tracer = sys.gettrace()
    for function in map(written, UNRELATED):
        with pytest.raises(Exception) as direct:  # noqa: PT011
            function(np.array(START))
        with pytest.raises(direct.type) as caught:
            ENTRIES[entry](function)
        assert (str(caught.value), caught.value.__cause__) == (str(direct.value), None)
    assert sys.gettrace() is tracer


@pytest.mark.parametrize("entry", ENTRIES)
def test_a_missing_return_is_named(entry):
    with pytest.raises((TypeError, ValueError), match="manque sans doute un return"):
        ENTRIES[entry](written("x @ x"))


@pytest.mark.parametrize("entry", [e for e in ENTRIES if "jac" not in e or e == "jac=True"])
def test_a_value_in_place_of_the_function_is_named(entry):
    with pytest.raises(TypeError, match="doit être une fonction"):
        ENTRIES[entry](5.0)


@pytest.mark.parametrize(
    ("attempt", "remedy"),
    [
        (lambda: minimize(bowl, START, step=0.1), 'options={"step": 0.1}'),
        (lambda: minimize(bowl, START, lr=1, max_iter=5), 'options={"step": 1, "maxiter": 5}'),
        (lambda: minimize(bowl, START, beta=0.9), 'options={"beta": 0.9}'),
        (lambda: minimize(bowl, START, grad=slope), "jac=…"),
        (lambda: minimize(bowl, START, methode="cg"), "method=…"),
        (lambda: minimize(bowl, START, verbose=True), "Choisissez parmi fun, x0"),
        (lambda: minimize(bowl), "x0=…"),
        (lambda: minimize(bowl, START, options={"step", 0.1}), "dictionnaire"),
        (lambda: minimize(bowl, START, slope), "jac=…"),
        (lambda: minimize(lambda x, a, b: a, START, args=1), "Complétez le tuple args"),
        (lambda: minimize(lambda x, a: a, START, args=1, jac=slope), "jac reçoit x, puis"),
        (lambda: minimize(START, bowl), "la fonction d’abord"),
        (lambda: minimize(written("return 0,5 * x[0]"), START), "0.5, et non 0,5"),
        (lambda: least_squares(slope, START, damping=1), 'options={"damping": 1}'),
        (lambda: thalweg.multistart(bowl, [START], maxiter=5), 'options={"maxiter": 5}'),
        (lambda: thalweg.diagnose(bowl, START, gradient=slope), "jac=…"),
        (lambda: stochastic.minimize(None, START), "step=…"),
        (lambda: train(bowl, slope), "def batch_jac(x, indices)"),
        (lambda: train(bowl, written("return x^2", "x, i")), "batch_jac contient"),
        (lambda: train(bowl, written("2 * x", "x, i")), "batch_jac a renvoyé None"),
        (lambda: autodiff.grad(written("return x * y", "x, y"))(START), "x, y = v"),
        (lambda: autodiff.forward_gradient(written("return x[2]"), START), "lit 3"),
    ],
)
def test_a_faulty_call_is_given_its_remedy(attempt, remedy):
    with pytest.raises((TypeError, ValueError, IndexError)) as caught:
        attempt()
    assert remedy in str(caught.value)


def test_a_function_that_fails_by_its_own_state_is_not_blamed_on_the_start():
    pending = [THREE[:2]]
    with pytest.raises(IndexError) as caught:
        minimize(lambda x: pending.pop()[2] if pending else 0, START)
    assert caught.value.__cause__ is None


def test_the_enquiry_prints_nothing(capsys):
    with pytest.raises(IndexError, match="lit 3"):
        minimize(written("print('appel'); return x[2]"), START)
    assert capsys.readouterr().out == "appel\n"


def test_an_inner_start_outside_its_domain_still_shortens_the_outer_step():
    def outer(x):
        return minimize(lambda y: (y[0] - 1) ** 2 + 10 * x[0] - math.log(x[0] + 0 * y[0]), 0).fun

    assert minimize(outer, 0.5).x == pytest.approx([0.1], abs=1e-4)
